//! What users type: TOML, JSON and command-line values, read into one tree that remembers where
//! each value came from, so that every error can point at it.

mod decode;
mod edit;
mod error;
mod file_kind;
mod gzip;
mod node;
mod parse;
mod read;
mod write;

pub use decode::{decode, utf8_reader};
pub use error::{Error, Place, Result, Source};
pub use file_kind::FileKind;
#[cfg(feature = "cli")]
pub use file_kind::HEAD_BYTES;
pub use gzip::{UNPACKED_LIMIT, gunzip, gzip, is_gzip, unpacking_reader};
pub use node::Node;
pub use parse::{FILE_LIMIT, SCHEMA_KEY, argument, json_fault, parse, parse_argument};
pub use read::{FORMAT_VERSION, Fields, check_name, number, whole_number};
pub use write::to_toml;

#[cfg(test)]
mod tests;
