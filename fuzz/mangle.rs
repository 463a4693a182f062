//! Changes that keep a file's syntax, and so reach the checks behind it.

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

/// Swaps a number for an awkward one, or empties a list or a text. `None` leaves it to libFuzzer.
pub fn mangled(bytes: &[u8], seed: usize) -> Option<Vec<u8>> {
    let from = (seed >> 8).checked_rem(bytes.len())?;
    let find = |from: usize, wanted: &dyn Fn(u8) -> bool| (from..bytes.len()).find(|&at| wanted(bytes[at]));
    let (start, end, new) = match seed % 8 {
        0..=2 => {
            let start = find(from, &|byte| byte.is_ascii_digit())?;
            let end = find(start, &|byte| !byte.is_ascii_digit() && byte != b'.').unwrap_or(bytes.len());
            (start, end, NUMBERS[(seed >> 3) % NUMBERS.len()])
        }
        3 => {
            let (start, mut depth) = (find(from, &|byte| b"[{".contains(&byte))?, 0);
            let end = (start..bytes.len()).find(|&at| {
                depth += i32::from(b"[{".contains(&bytes[at])) - i32::from(b"]}".contains(&bytes[at]));
                depth == 0
            })?;
            (start + 1, end, "")
        }
        4 => {
            let start = find(from, &|byte| byte == b'"')? + 1;
            (start, find(start, &|byte| byte == b'"')?, ["", "ß€İ"][(seed >> 3) % 2])
        }
        _ => return None,
    };
    Some([&bytes[..start], new.as_bytes(), &bytes[end..]].concat())
}
