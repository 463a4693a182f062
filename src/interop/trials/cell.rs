//! Parses one cell, allowing for the ways in which spreadsheets write numbers.

use unicode_normalization::UnicodeNormalization;

use crate::game::Label;
use crate::input::{number, whole_number};
use crate::text::{capital, signs};

/// A number may have 15 digits. No real count has more, and a float holds that many exactly.
const MAX_DIGITS: usize = 15;
const LIMIT: f64 = 10_u64.pow(MAX_DIGITS as u32) as f64;

pub enum CellValue {
    Number(f64),
    /// Such as `1.000`, which is 1 or 1000.
    Ambiguous,
    TooLarge,
    Word,
}

/// The fast path, for a cell that has only digits.
#[inline]
pub fn digits(text: &[u8]) -> Option<i64> {
    let add = |sum: i64, digit: &u8| digit.is_ascii_digit().then(|| 10 * sum + i64::from(digit - b'0'));
    (1..=MAX_DIGITS).contains(&text.len()).then(|| text.iter().try_fold(0, add))?
}

pub fn is_numeric(text: &[u8]) -> bool {
    !matches!(read(&String::from_utf8_lossy(text), b','), CellValue::Word)
}

/// Tries both conventions, `1,234.5` and `1.234,5`. If both fit and the file has commas between its cells,
/// the decimal mark is taken to be a point. With any other separator, the cell is ambiguous.
pub fn read(text: &str, separator: u8) -> CellValue {
    let text = text.replace([' ', '\u{a0}', '\u{202f}', '’'], "");
    let text = text.trim_matches(['$', '€', '£', '¥', '%']);
    let is_grouped_by = |whole: &str, mark: char| {
        let mut groups = whole.trim_start_matches(['+', '-', '−']).split(mark);
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3)
    };
    let parse_with = |group_mark: char, decimal_mark: char| {
        let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
        if whole.contains(group_mark) && !is_grouped_by(whole, group_mark) {
            return None;
        }
        let point = if fraction.is_empty() { "" } else { "." };
        number(&format!("{}{point}{fraction}", whole.replace(group_mark, "")))
    };
    match (parse_with(',', '.'), parse_with('.', ',')) {
        (Some(one), Some(other)) if one != other && separator != b',' => CellValue::Ambiguous,
        (Some(number), _) | (_, Some(number)) if number.abs() < LIMIT => CellValue::Number(number),
        (None, None) => CellValue::Word,
        _ => CellValue::TooLarge,
    }
}

/// The label for a cell in an axis's column.
pub fn label(heading: &str, text: &str) -> Label {
    let value = whole_number(text).map_or_else(|| text.nfkc().collect(), |number| number.to_string());
    Label::new(&value, format!("{} {}", capital(&heading.replace('_', " ")), signs(&value)))
}
