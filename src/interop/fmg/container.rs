//! What a map's text may be wrapped in. The content decides, never the file's name.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use crate::input::{Error, Result, decode};
use crate::interop::packed::{gunzip, is_gzip};

/// A map that has been packed again and again is no map.
const DEPTH_LIMIT: usize = 4;

const BYTE_ORDER_MARK: &str = "\u{feff}";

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
    has_byte_order_mark: bool,
}

pub fn foreign(name: &str) -> Error {
    Error::new(format!("{name} is not a Fantasy Map Generator map"))
        .hint("in the generator, use Save, and then Machine")
}

fn is_plain(bytes: &[u8]) -> bool {
    bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes).iter().take(10).any(|&byte| byte == b'|')
}

impl Container {
    pub fn open(name: &str, mut bytes: Vec<u8>) -> Result<(Self, String)> {
        let mut container = Self::default();
        while is_gzip(&bytes) && container.gzips < DEPTH_LIMIT {
            bytes = gunzip(name, &bytes)?;
            container.gzips += 1;
        }
        if bytes.is_empty() {
            return Err(Error::cut_off(name, "it is empty"));
        }
        if !is_plain(&bytes) {
            bytes.retain(|byte| !byte.is_ascii_whitespace());
            let unescape = |bytes: &[u8]| {
                BASE64_STANDARD.decode(bytes).map(|escaped| percent_decode(&escaped).collect::<Vec<_>>())
            };
            if !bytes.get(..24).is_some_and(|start| unescape(start).is_ok_and(|start| is_plain(&start))) {
                return Err(foreign(name));
            }
            bytes =
                unescape(&bytes).map_err(|_| Error::cut_off(name, "its base64 does not come out whole"))?;
            container.is_base64 = true;
        }
        container.has_byte_order_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        let text = decode(name, &bytes).map_err(|error| error.hint("save it again from the generator"))?.text;
        Ok((container, text))
    }

    pub fn wrap(self, mut text: String) -> Vec<u8> {
        if self.has_byte_order_mark {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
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
