//! A script's values, and what can be done with them.

pub mod display;
pub mod fault;
mod json;
pub mod operators;
mod portable;
mod store;
mod value;

pub use fault::{Fault, Ran};
pub use portable::PortableValue;
pub use store::{Store, Word};
pub use value::{Items, Keys, PlainDice, Shape, Value, Values};
