//! Mutations that keep a file's syntax valid, so that it gets past the parser to the checks of its values.

use std::ops::Range;

/// Small values, and those at the limits of the number types.
const NUMBERS: [&str; 14] = [
    "0",
    "1",
    "-1",
    "2",
    "99",
    "255",
    "0.5",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "1e308",
];

/// An empty text, and letters of several bytes whose other case has another length.
const TEXTS: [&str; 2] = ["", "ß€İ"];

/// Replaces a number or a text with an awkward one, or empties a list. `None` leaves the mutation to libFuzzer.
pub fn mutated(bytes: &[u8], seed: usize) -> Option<Vec<u8>> {
    // The seed's low bits choose the mutation, the next the new value, and the rest the place.
    let (kind, choice) = (seed % 8, seed >> 3);
    let from = (seed >> 8).checked_rem(bytes.len())?;
    let (old, new) = match kind {
        0..=2 => (next_number(bytes, from)?, NUMBERS[choice % NUMBERS.len()]),
        3 => (inside_next_brackets(bytes, from)?, ""),
        4 => (inside_next_quotes(bytes, from)?, TEXTS[choice % TEXTS.len()]),
        _ => return None,
    };
    Some([&bytes[..old.start], new.as_bytes(), &bytes[old.end..]].concat())
}

fn find(bytes: &[u8], from: usize, mut is_wanted: impl FnMut(u8) -> bool) -> Option<usize> {
    (from..bytes.len()).find(|&index| is_wanted(bytes[index]))
}

fn next_number(bytes: &[u8], from: usize) -> Option<Range<usize>> {
    let start = find(bytes, from, |byte| byte.is_ascii_digit())?;
    let end = find(bytes, start, |byte| !byte.is_ascii_digit() && byte != b'.').unwrap_or(bytes.len());
    Some(start..end)
}

fn inside_next_brackets(bytes: &[u8], from: usize) -> Option<Range<usize>> {
    let opening = find(bytes, from, |byte| b"[{".contains(&byte))?;
    let mut depth = 0;
    let closing = find(bytes, opening, |byte| {
        depth += i32::from(b"[{".contains(&byte)) - i32::from(b"]}".contains(&byte));
        depth == 0
    })?;
    Some(opening + 1..closing)
}

fn inside_next_quotes(bytes: &[u8], from: usize) -> Option<Range<usize>> {
    let start = find(bytes, from, |byte| byte == b'"')? + 1;
    Some(start..find(bytes, start, |byte| byte == b'"')?)
}
