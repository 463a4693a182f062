//! Packs and unpacks gzip, with a limit on the unpacked size.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::{Error, Result};

/// The most bytes in a map or a save, after unpacking.
pub const UNPACKED_LIMIT: usize = 512 << 20;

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
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::cut_off(name, "its gzip data ends early"),
        _ => Error::new(format!("{name} is damaged: {error}")).hint("save or copy it again"),
    };
    // The first pass only counts bytes, so that a file which is over the limit takes no memory.
    let mut limited = MultiGzDecoder::new(packed).take(UNPACKED_LIMIT as u64 + 1);
    let size = io::copy(&mut limited, &mut io::sink()).map_err(failed)?;
    if size > UNPACKED_LIMIT as u64 {
        return Err(Error::new(format!("{name} unpacks to over the limit of {} MiB", UNPACKED_LIMIT >> 20)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}
