//! Reads a script into a tree. Rhai parses it, and its tree is then lowered to a smaller one of our own.

mod calls;
mod lower;
mod parse;
mod statements;
mod text;
pub mod tree;

pub use lower::lower;
pub use parse::parse;
pub use text::{Position, ScriptText};
