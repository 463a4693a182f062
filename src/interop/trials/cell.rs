//! Parses one cell, allowing for the ways in which spreadsheets write numbers.

use unicode_normalization::UnicodeNormalization;

use crate::game::Label;
use crate::input::{number, whole_number};
use crate::text::{capital, signs};

/// A number may have 15 digits. No real count has more, and a float holds that many exactly.
const MAX_DIGITS: usize = 15;
pub const NUMBER_LIMIT: f64 = 10_u64.pow(MAX_DIGITS as u32) as f64;

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// These mark thousands in some countries, and never decimals.
const THOUSANDS_MARKS: [char; 3] = [' ', '’', '\''];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

pub enum CellValue {
    Number(f64),
    /// Such as `1.000`, which is 1 or 1000. This has the value with a decimal mark.
    Ambiguous(f64),
    TooLarge,
    /// Such as `3 4`.
    SeveralNumbers,
    Word,
}

/// The fast path, for a cell that has only digits.
#[inline]
pub fn digits(text: &[u8]) -> Option<i64> {
    let add = |sum: i64, digit: &u8| digit.is_ascii_digit().then(|| 10 * sum + i64::from(digit - b'0'));
    (1..=MAX_DIGITS).contains(&text.len()).then(|| text.iter().try_fold(0, add))?
}

pub fn is_numeric(text: &[u8]) -> bool {
    !matches!(read(&String::from_utf8_lossy(text), None), CellValue::Word)
}

/// The text's value as `1,234.5` is written, and as `1.234,5` is.
fn both_readings(text: &str) -> (Option<f64>, Option<f64>) {
    (parse(text, ',', '.'), parse(text, '.', ','))
}

/// The decimal mark that a cell shows its file to have, as `62,5` and `1.250.000` both show a comma.
pub fn shown_mark(text: &[u8]) -> Option<DecimalMark> {
    match both_readings(&without_symbols(&String::from_utf8_lossy(text))) {
        (Some(_), None) => Some(DecimalMark::Point),
        (None, Some(_)) => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// Tries both conventions. If both fit, the file's decimal mark decides.
pub fn read(text: &str, mark: Option<DecimalMark>) -> CellValue {
    let text = without_symbols(text);
    let readings = match (both_readings(&text), mark) {
        ((Some(number), _), Some(DecimalMark::Point)) | ((_, Some(number)), Some(DecimalMark::Comma)) => {
            (Some(number), None)
        }
        (readings, _) => readings,
    };
    match readings {
        (Some(one), Some(other)) if one != other => {
            CellValue::Ambiguous(if one.abs() < other.abs() { one } else { other })
        }
        (Some(number), _) | (_, Some(number)) if number.abs() < NUMBER_LIMIT => CellValue::Number(number),
        (None, None) if text.contains(' ') && text.split_whitespace().all(|part| number(part).is_some()) => {
            CellValue::SeveralNumbers
        }
        (None, None) => CellValue::Word,
        _ => CellValue::TooLarge,
    }
}

/// Takes off a currency or a percent sign, and leaves any sign directly before the digits.
fn without_symbols(text: &str) -> String {
    let is_symbol = |character| CURRENCIES.contains(&character) || matches!(character, '%' | ' ');
    let text: String = text.nfkc().collect();
    let text = text.trim();
    // Spreadsheets put a negative sum of money in brackets. Without a currency, `(1)` may be a combat result.
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if let Some(money) = bracketed.filter(|inside| inside.contains(CURRENCIES)) {
        return format!("-{}", money.trim_matches(is_symbol));
    }
    let text = text.trim_matches(is_symbol);
    match text.strip_prefix(['-', '−', '–']) {
        Some(size) => format!("-{}", size.trim_start_matches(is_symbol)),
        None => text.to_owned(),
    }
}

/// The number under one convention, if any thousands marks stand between groups of three digits.
fn parse(text: &str, group_mark: char, decimal_mark: char) -> Option<f64> {
    let is_mark = |character| character == group_mark || THOUSANDS_MARKS.contains(&character);
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    if whole.contains(is_mark) {
        let mut groups = whole.trim_start_matches(['+', '-']).split(is_mark);
        let first = groups.next()?;
        if !(1..=3).contains(&first.len()) || first.starts_with('0') || groups.any(|group| group.len() != 3) {
            return None;
        }
    }
    let point = if fraction.is_empty() { "" } else { "." };
    number(&format!("{}{point}{fraction}", whole.replace(is_mark, "")))
}

/// The letters after a number, as in `12 t`.
pub fn unit(text: &str) -> Option<&str> {
    let (figure, unit) = text.split_at(text.find(char::is_alphabetic)?);
    (is_numeric(figure.as_bytes()) && !unit.contains(char::is_numeric)).then_some(unit)
}

/// What is the same in all spellings of a word. Phones add a capital letter and a full stop by themselves.
pub fn spelling_key(word: &str) -> String {
    let word: String = word.nfkc().collect();
    word.strip_suffix('.').unwrap_or(&word).to_lowercase()
}

/// The label for a cell in an axis's column.
pub fn label(heading: &str, text: &str) -> Label {
    let number = whole_number(&text.nfkc().collect::<String>());
    let value = number.map_or_else(|| text.nfc().collect(), |number| number.to_string());
    Label::new(&value, format!("{} {}", capital(&heading.replace('_', " ")), signs(&value)))
}
