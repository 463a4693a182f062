//! Packs and unpacks gzip, with a limit on the unpacked size.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::{Error, HEAD_BYTES, Result};

/// The most bytes in a map or a save, after unpacking.
pub const UNPACKED_LIMIT: usize = 512 << 20;

/// A gzip file can unpack to itself, so the number of layers needs a limit.
pub const GZIP_LAYER_LIMIT: usize = 4;

/// The first two bytes of every gzip file (RFC 1952).
const MAGIC_NUMBER: [u8; 2] = [0x1f, 0x8b];

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written to")
}

/// Streams a file, and unpacks it if it is gzip. It has no limit, so it is for readers that keep little.
pub fn unpacking_reader<'a>(mut bytes: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    bytes.by_ref().take(MAGIC_NUMBER.len() as u64).read_to_end(&mut start)?;
    let is_packed = is_gzip(&start);
    let whole = io::Cursor::new(start).chain(bytes);
    Ok(if is_packed { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) })
}

pub fn gunzip(name: &str, packed: &[u8]) -> Result<Vec<u8>> {
    gunzip_up_to(name, packed, UNPACKED_LIMIT)
}

pub(super) fn gunzip_up_to(name: &str, packed: &[u8], limit: usize) -> Result<Vec<u8>> {
    // The first pass only counts bytes, so that a file which is over the limit takes no memory.
    let size = unpacked_size(name, packed, limit)?;
    if size > limit {
        return Err(Error::new(format!("{name} unpacks to over the limit of {} MiB", limit >> 20)));
    }
    let mut bytes = Vec::with_capacity(size);
    MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(|error| damaged(name, error))?;
    Ok(bytes)
}

/// Counts no further than one byte past the `limit`.
pub fn unpacked_size(name: &str, packed: &[u8], limit: usize) -> Result<usize> {
    let mut limited = MultiGzDecoder::new(packed).take(limit as u64 + 1);
    let size = io::copy(&mut limited, &mut io::sink()).map_err(|error| damaged(name, error))?;
    Ok(size as usize)
}

fn damaged(name: &str, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::cut_off(name, "its gzip data ends early"),
        _ => Error::new(format!("{name} is damaged: {error}")).hint("save or copy it again"),
    }
}

/// The first bytes of a file that may be packed, from as much of it as has been read. They are never gzip.
pub fn unpacked_head(head: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = Cow::Borrowed(head);
    for _ in 0..=GZIP_LAYER_LIMIT {
        if !is_gzip(&bytes) {
            return bytes;
        }
        let mut inner = Vec::new();
        // The packed data is cut off, so an error is usual. What came before it is kept.
        let _ = MultiGzDecoder::new(&*bytes).take(HEAD_BYTES as u64).read_to_end(&mut inner);
        bytes = Cow::Owned(inner);
    }
    Cow::Borrowed(&[])
}
