//! What a map's text may be wrapped in. The content decides, never the file's name.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use crate::input::{Error, Result};
use crate::interop::packed::{cut_off, gunzip, is_gzip};

/// A map that has been packed again and again is no map.
const DEPTH_LIMIT: usize = 4;

/// What JavaScript's `encodeURIComponent` escapes.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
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
    gzips: usize,
    is_base64: bool,
}

pub fn foreign(name: &str) -> Error {
    Error::new(format!("{name} is not a Fantasy Map Generator map"))
        .hint("in the generator, use Save, and then Machine")
}

fn is_plain(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).iter().take(10).any(|&byte| byte == b'|')
}

impl Container {
    pub fn open(name: &str, mut bytes: Vec<u8>) -> Result<(Self, String)> {
        let mut container = Self::default();
        while is_gzip(&bytes) && container.gzips < DEPTH_LIMIT {
            bytes = gunzip(name, &bytes)?;
            container.gzips += 1;
        }
        if bytes.is_empty() {
            return Err(cut_off(name, "it is empty"));
        }
        if !is_plain(&bytes) {
            bytes.retain(|byte| !byte.is_ascii_whitespace());
            let decode = |bytes: &[u8]| {
                BASE64_STANDARD.decode(bytes).map(|escaped| percent_decode(&escaped).collect::<Vec<_>>())
            };
            if !bytes.get(..24).is_some_and(|start| decode(start).is_ok_and(|start| is_plain(&start))) {
                return Err(foreign(name));
            }
            bytes = decode(&bytes).map_err(|_| cut_off(name, "its base64 does not come out whole"))?;
            container.is_base64 = true;
        }
        let text = String::from_utf8(bytes).map_err(|error| match error.utf8_error().error_len() {
            None => cut_off(name, "it ends in the middle of a character"),
            Some(_) => Error::new(format!("{name} is not UTF-8 text"))
                .hint("an editor may have changed it; save it again from the generator"),
        })?;
        Ok((container, text))
    }

    pub fn wrap(self, text: String) -> Vec<u8> {
        let text = if self.is_base64 {
            BASE64_STANDARD.encode(utf8_percent_encode(&text, ESCAPED).to_string())
        } else {
            text
        };
        (0..self.gzips).fold(text.into_bytes(), |bytes, _| {
            let mut packer = GzEncoder::new(Vec::new(), Compression::default());
            packer.write_all(&bytes).and_then(|()| packer.finish()).expect("memory can be written to")
        })
    }
}
