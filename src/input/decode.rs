//! Turns a file's bytes into text. Every reader goes through this.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::gzip::gunzip_up_to;
use super::{Error, Place, Result, Source, is_gzip};

/// Streams a file as UTF-8, without its byte-order mark. A file with a UTF-16 mark is converted.
/// Invalid UTF-8 passes through unchanged, so that the caller can say where it is.
pub fn utf8_reader<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The text of a whole file.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    let mut utf8 = Vec::with_capacity(bytes.len());
    utf8_reader(bytes).read_to_end(&mut utf8).expect("memory can be read");
    let invalid = match String::from_utf8(utf8) {
        Ok(text) => return Ok(Source::new(name, text)),
        Err(invalid) => invalid,
    };
    if invalid.utf8_error().error_len().is_none() {
        return Err(Error::cut_off(name, "it ends in the middle of a character"));
    }
    let before = invalid.as_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let place = Place::File(Source::new(name, before).into(), before.len());
    Err(Error::new("this is not UTF-8 text")
        .at(&place)
        .hint("save the file as plain text, with the encoding UTF-8. In Excel, that is CSV UTF-8"))
}

/// The text of a whole file that may be gzip, and must then unpack to at most `limit` bytes.
pub fn decode_packed(name: &str, bytes: &[u8], limit: usize) -> Result<Source> {
    if is_gzip(bytes) { decode(name, &gunzip_up_to(name, bytes, limit)?) } else { decode(name, bytes) }
}

/// The first bytes of a file as text. They may end inside a character, or be no text at all.
pub fn text_of_head(head: &[u8]) -> String {
    let mut utf8 = Vec::new();
    utf8_reader(head).read_to_end(&mut utf8).expect("memory can be read");
    String::from_utf8_lossy(&utf8).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_picks_the_encoding_and_is_dropped() {
        let marked = "\u{feff}Öland";
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in ["Öland".as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode("file", bytes).unwrap().text, "Öland");
        }
    }

    #[test]
    fn invalid_bytes_are_refused_with_their_place() {
        assert_eq!(decode("file", b"one\ntw\xf6 three").unwrap_err().line_and_column(), Some((2, 3)));
        assert!(decode("file", b"one \xc3").unwrap_err().cause().contains("cut off"));
    }
}
