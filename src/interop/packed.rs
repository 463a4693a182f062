//! Files that may be gzipped.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::input::{Error, Result};

/// The most bytes in a map or a save, after unpacking.
pub const UNPACKED_LIMIT: usize = 512 << 20;

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub fn gunzip(name: &str, packed: &[u8]) -> Result<Vec<u8>> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::cut_off(name, "its gzip data ends early"),
        _ => Error::new(format!("{name} is damaged: {error}")).hint("save or copy it again"),
    };
    // Measuring first means that a file which unpacks to too much takes no memory.
    let size = io::copy(&mut MultiGzDecoder::new(packed).take(UNPACKED_LIMIT as u64 + 1), &mut io::sink())
        .map_err(failed)?;
    if size > UNPACKED_LIMIT as u64 {
        return Err(Error::new(format!("{name} unpacks to over the limit of {} MiB", UNPACKED_LIMIT >> 20)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}
