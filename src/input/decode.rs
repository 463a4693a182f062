//! Turns a file's bytes into text. Every reader goes through this.

use std::io::{self, Cursor, Read};

use super::gzip::gunzip_up_to;
use super::{Error, Place, Result, Source, is_gzip};

/// How much UTF-16 is converted at a time. It is even, so that only the last block can end inside a unit.
const BLOCK_BYTES: u64 = 8 << 10;

/// Streams a file as UTF-8, without its byte-order mark. A file with a UTF-16 mark is converted.
/// Invalid UTF-8 passes through unchanged, so that the caller can say where it is.
pub fn utf8_reader<'a>(mut bytes: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    // A converter that adds a mark to a text that has one leaves two.
    let (mark_bytes, unit): (_, Option<UnitOfBytes>) = match start[..] {
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, 0xff, 0xfe] => (4, Some(u16::from_le_bytes)),
        [0xfe, 0xff, 0xfe, 0xff] => (4, Some(u16::from_be_bytes)),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let bytes = Box::new(Cursor::new(start.split_off(mark_bytes)).chain(bytes));
    Ok(match unit {
        Some(unit) => Box::new(Utf16Reader { bytes, unit, block: Vec::new(), text: Cursor::default() }),
        None => bytes,
    })
}

type UnitOfBytes = fn([u8; 2]) -> u16;

/// Streams UTF-16 as UTF-8, with U+FFFD for whatever is invalid. `encoding_rs` would do this too, but it
/// brings the tables of all its other encodings into the app.
struct Utf16Reader<'a> {
    bytes: Box<dyn Read + 'a>,
    unit: UnitOfBytes,
    /// What has been read and not yet converted.
    block: Vec<u8>,
    text: Cursor<String>,
}

impl Utf16Reader<'_> {
    fn convert_block(&mut self) -> io::Result<()> {
        let added = self.bytes.by_ref().take(BLOCK_BYTES).read_to_end(&mut self.block)?;
        let (pairs, odd_byte) = self.block.as_chunks();
        let mut units: Vec<u16> = pairs.iter().copied().map(self.unit).collect();
        // The first half of a surrogate pair waits for the second.
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        let mut text = String::from_utf16_lossy(&units);
        let is_inside_character = units.len() < pairs.len() || !odd_byte.is_empty();
        self.block.drain(..2 * units.len());
        if is_inside_character && (added as u64) < BLOCK_BYTES {
            self.block.clear();
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.text = Cursor::new(text);
        Ok(())
    }
}

impl Read for Utf16Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            self.convert_block()?;
        }
        self.text.read(buffer)
    }
}

fn to_utf8(bytes: &[u8]) -> Vec<u8> {
    let mut utf8 = Vec::with_capacity(bytes.len());
    utf8_reader(bytes).and_then(|mut text| text.read_to_end(&mut utf8)).expect("memory can be read");
    utf8
}

/// The text of a whole file.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    let invalid = match String::from_utf8(to_utf8(bytes)) {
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
    String::from_utf8_lossy(&to_utf8(head)).into_owned()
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

    fn little_endian(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn a_doubled_utf16_mark_is_dropped() {
        assert_eq!(text_of_head(&little_endian("\u{feff}\u{feff}one")), "one");
    }

    #[test]
    fn a_character_may_lie_across_two_blocks() {
        for start in ["", "a"] {
            let text = format!("{start}{}", "🎲".repeat(BLOCK_BYTES as usize));
            assert_eq!(text_of_head(&little_endian(&format!("\u{feff}{text}"))), text);
        }
    }

    #[test]
    fn invalid_utf16_is_replaced() {
        assert_eq!(text_of_head(b"\xff\xfe\x3c\xd8a\0\xb2\xdf"), "\u{fffd}a\u{fffd}");
        for length in [0, 1, BLOCK_BYTES as usize / 2 - 1, BLOCK_BYTES as usize / 2] {
            let kept = "a".repeat(length);
            let whole = little_endian(&format!("\u{feff}{kept}🎲"));
            for lost in 1..4 {
                assert_eq!(text_of_head(&whole[..whole.len() - lost]), format!("{kept}\u{fffd}"));
            }
        }
    }

    #[test]
    fn invalid_bytes_are_refused_with_their_place() {
        assert_eq!(decode("file", b"one\ntw\xf6 three").unwrap_err().line_and_column(), Some((2, 3)));
        assert!(decode("file", b"one \xc3").unwrap_err().cause().contains("cut off"));
    }
}
