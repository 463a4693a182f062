//! The encodings around a map's text: gzip, base64 and a byte-order mark. They are detected from the bytes,
//! never from the file's name, and recorded so that a changed map can be saved in the same form.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use crate::input::{Error, GZIP_LAYER_LIMIT, Result, decode, gunzip, gzip, is_gzip};

/// A map's text opens with its version and a `|`, within this many bytes. It leaves room for the
/// `[object HTMLSpanElement]` that some maps have in place of a version.
const VERSION_BYTES: usize = 32;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// What JavaScript's `encodeURIComponent` escapes. The generator applies it before base64.
const URI_ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

#[derive(Clone, Copy, Default)]
pub struct Container {
    gzip_layers: usize,
    is_base64: bool,
    has_byte_order_mark: bool,
}

impl Container {
    /// Gives the encodings that a file has, and the text inside them.
    pub fn unpack(name: &str, mut bytes: Vec<u8>) -> Result<(Self, String)> {
        let mut container = Self::default();
        while is_gzip(&bytes) && container.gzip_layers < GZIP_LAYER_LIMIT {
            bytes = gunzip(name, &bytes)?;
            container.gzip_layers += 1;
        }
        if bytes.is_empty() {
            return Err(Error::cut_off(name, "it is empty"));
        }
        if !starts_like_a_map(&bytes) {
            bytes = unpack_base64(name, &bytes)?;
            container.is_base64 = true;
        }
        container.has_byte_order_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        let source = decode(name, &bytes).map_err(|error| error.hint("save it again from the generator"))?;
        Ok((container, source.text))
    }

    /// The reverse of [`Self::unpack`].
    pub fn pack(self, mut text: String) -> Vec<u8> {
        if self.has_byte_order_mark {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        if self.is_base64 {
            text = BASE64_STANDARD.encode(utf8_percent_encode(&text, URI_ESCAPED).to_string());
        }
        let mut bytes = text.into_bytes();
        for _ in 0..self.gzip_layers {
            bytes = gzip(&bytes);
        }
        bytes
    }
}

pub fn not_a_map(name: &str) -> Error {
    Error::new(format!("{name} is not a Fantasy Map Generator map"))
        .hint("in the generator, use Save, and then Machine")
}

pub fn starts_like_a_map(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
    text.iter().take(VERSION_BYTES).any(|&byte| byte == b'|')
}

/// The first bytes that base64 text holds: enough for a map's version and the notice after it.
pub fn base64_head(encoded: &[u8]) -> Option<Vec<u8>> {
    /// In whole groups of four.
    const CHARACTERS: usize = 200;
    from_base64(encoded, CHARACTERS)
}

fn from_base64(encoded: &[u8], most_characters: usize) -> Option<Vec<u8>> {
    let characters = encoded.iter().copied().filter(|byte| !byte.is_ascii_whitespace());
    let escaped = BASE64_STANDARD.decode(Vec::from_iter(characters.take(most_characters))).ok()?;
    Some(percent_decode(&escaped).collect())
}

fn unpack_base64(name: &str, encoded: &[u8]) -> Result<Vec<u8>> {
    // The start is tried alone, to tell a damaged map from a file of another kind.
    if !base64_head(encoded).is_some_and(|start| starts_like_a_map(&start)) {
        return Err(not_a_map(name));
    }
    from_base64(encoded, usize::MAX)
        .ok_or_else(|| Error::cut_off(name, "its base64 cannot be decoded to the end"))
}
