//! Puts what `serde_json` says of a saved file into a player's words.

use crate::text::shorten;

/// What is wrong with a text, and at which byte.
pub fn json_fault(text: &str, error: &serde_json::Error) -> (String, usize) {
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let cause = if error.is_eof() { "it ends too soon".to_owned() } else { reworded(cause) };
    (cause, line_start + error.column().saturating_sub(1))
}

/// The forms are those of `serde::de::Error`, which name Rust's types.
fn reworded(cause: &str) -> String {
    let (found, expected) = cause.rsplit_once(", expected ").unwrap_or((cause, ""));
    if found.starts_with("invalid value: integer") && !found.contains('-') {
        "this number is too large".to_owned()
    } else if found.starts_with("invalid value: integer") && expected.starts_with('i') {
        "this number is too far below 0".to_owned()
    } else if found.starts_with("invalid type") || found.starts_with("invalid value") {
        format!("this should be {}", kind_of_value(expected))
    } else if let Some(length) = found.strip_prefix("invalid length ") {
        format!("this cannot be a list of {length}")
    } else if let Some(key) = found.strip_prefix("missing field ") {
        format!("{key} is missing")
    } else if let Some(key) = found.strip_prefix("duplicate field ") {
        format!("{key} is given twice")
    } else if let Some(key) = found.strip_prefix("unknown field ") {
        format!("unknown key {}", shorten(key))
    } else if let Some(word) = found.strip_prefix("unknown variant ") {
        format!("{} should be {expected}", shorten(word))
    } else if found.starts_with("data did not match any variant") {
        "this is not a value that can stand here".to_owned()
    } else {
        cause.to_owned()
    }
}

fn kind_of_value(expected: &str) -> &str {
    match expected.strip_prefix("a ").unwrap_or(expected).split(' ').next().unwrap_or_default() {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number of 0 or more",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "f32" | "f64" => "a number",
        "boolean" => "true or false",
        "string" | "borrowed" | "character" | "enum" | "variant" | "unit" => "text in quotes",
        "sequence" | "tuple" => "a list",
        "struct" | "map" | "internally" | "adjacently" => "a group of keys",
        _ if expected.starts_with("an array") => "a list",
        // A reader of its own, such as that of dates, says it in words.
        _ => expected,
    }
}
