//! What a map's text may be wrapped in. The content decides, never the file's name.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use crate::input::{Error, Result};

/// The most bytes in a map, after unpacking.
pub const MAP_LIMIT: usize = 512 << 20;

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

pub fn cut_off(name: &str, sign: &str) -> Error {
    Error::new(format!("{name} is cut off: {sign}")).hint("save or copy the map again")
}

fn is_plain(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).iter().take(10).any(|&byte| byte == b'|')
}

impl Container {
    pub fn open(name: &str, mut bytes: Vec<u8>) -> Result<(Self, String)> {
        let mut container = Self::default();
        while bytes.starts_with(&[0x1f, 0x8b]) && container.gzips < DEPTH_LIMIT {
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

fn gunzip(name: &str, packed: &[u8]) -> Result<Vec<u8>> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => cut_off(name, "its gzip data ends early"),
        _ => Error::new(format!("{name} is damaged: {error}")).hint("save or copy the map again"),
    };
    // Measuring first means that a file which unpacks to too much takes no memory.
    let size = io::copy(&mut MultiGzDecoder::new(packed).take(MAP_LIMIT as u64 + 1), &mut io::sink())
        .map_err(failed)?;
    if size > MAP_LIMIT as u64 {
        return Err(Error::new(format!("{name} unpacks to over the limit of {} MiB", MAP_LIMIT >> 20)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}
