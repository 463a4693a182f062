//! What users type: TOML, JSON and command-line values, read into one tree that remembers where
//! each value came from, so that every error can point at it.

mod decode;
mod edit;
mod error;
mod file_kind;
mod gzip;
mod json_fault;
mod node;
mod parse;
mod read;
mod separators;
mod write;

pub use decode::{decode, decode_packed, text_of_head, utf8_reader};
pub use error::{Error, Place, Result, Source};
pub use file_kind::{FileKind, HEAD_BYTES, ZIP_SIGNATURE, opens_like_keys};
#[cfg(feature = "cli")]
pub use gzip::unpacked_size;
pub use gzip::{GZIP_LAYER_LIMIT, UNPACKED_LIMIT, gunzip, gzip, is_gzip, unpacked_head, unpacking_reader};
pub use json_fault::json_fault;
pub use node::Node;
pub use parse::{FILE_LIMIT, SCHEMA_KEY, argument, parse, parse_argument};
pub use read::{FORMAT_VERSION, Fields, check_name, cut_name, number, whole_number};
pub use write::to_toml;

#[cfg(test)]
mod tests;
