//! Writes TOML files that are safe to print.

use std::ops::Range;

use serde::ser::Error as _;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::sorting::SharedSort;
use crate::text::{is_unprintable, printable_json};

/// A table as TOML, with escapes for the unprintable characters that TOML allows raw.
pub fn to_toml(table: &Value) -> Result<String, toml::ser::Error> {
    let text = toml::to_string(table)?;
    let parsed = DeValue::Table(DeTable::parse(&text).map_err(toml::ser::Error::custom)?.into_inner());
    let mut strings = Vec::new();
    collect_strings(&parsed, 0..0, &mut strings);
    strings.retain(|(_, string)| string.contains(is_unprintable));
    strings.shared_sort_by_key(|(span, _)| span.start);

    // A literal string has no escapes, so each is written again as JSON's, which is TOML's basic string too.
    let (mut escaped, mut copied) = (String::new(), 0);
    for (span, string) in strings {
        if text[span.clone()].contains(|character| character > ' ' && is_unprintable(character)) {
            escaped += &text[copied..span.start];
            escaped += &printable_json(Value::from(string).to_string());
            copied = span.end;
        }
    }
    Ok(escaped + &text[copied..])
}

/// Adds each key and text in a value, with its place.
fn collect_strings<'a>(value: &'a DeValue, span: Range<usize>, strings: &mut Vec<(Range<usize>, &'a str)>) {
    match value {
        DeValue::String(string) => strings.push((span, string)),
        DeValue::Array(items) => {
            items.iter().for_each(|item| collect_strings(item.get_ref(), item.span(), strings))
        }
        DeValue::Table(table) => {
            for (key, entry) in table {
                strings.push((key.span(), key.get_ref()));
                collect_strings(entry.get_ref(), entry.span(), strings);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn unprintable_characters_are_escaped_and_read_back_the_same() {
        let table = json!({"sides": [{"name": "\"A\"\u{9b}", "units": {"b\u{202e}": 1}}], "script": "c\nd"});
        let text = to_toml(&table).unwrap();
        assert!(!text.replace('\n', "").contains(is_unprintable) && text.contains("c\nd"), "{text}");
        assert_eq!(toml::from_str::<Value>(&text).unwrap(), table);
    }
}
