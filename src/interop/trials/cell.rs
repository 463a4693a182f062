//! Numbers, as spreadsheets spell them.

use unicode_normalization::UnicodeNormalization;

use crate::game::Label;
use crate::input::{number, whole_number};
use crate::text::{capital, signs};

/// No count is this large, and sums of many stay exact.
const LIMIT: f64 = 1e15;

pub enum Reading {
    Number(f64),
    /// Such as `1.000`, which is 1 or 1000.
    Ambiguous,
    TooLarge,
    Word,
}

/// The usual case, at speed.
#[inline]
pub fn digits(text: &[u8]) -> Option<i64> {
    let add = |sum: i64, digit: &u8| digit.is_ascii_digit().then(|| 10 * sum + i64::from(digit - b'0'));
    (1..=15).contains(&text.len()).then(|| text.iter().try_fold(0, add))?
}

pub fn is_numeric(text: &[u8]) -> bool {
    !matches!(read(&String::from_utf8_lossy(text), b','), Reading::Word)
}

/// A file with commas between its cells is from where the decimal mark is a point. Any other may be from anywhere.
pub fn read(text: &str, separator: u8) -> Reading {
    let text = text.replace([' ', '\u{a0}', '\u{202f}', '’'], "");
    let text = text.trim_matches(['$', '€', '£', '¥', '%']);
    let is_grouped_by = |whole: &str, mark: char| {
        let mut groups = whole.trim_start_matches(['+', '-', '−']).split(mark);
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3)
    };
    let spelled = |group: char, point: char| {
        let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
        let plain =
            format!("{}{}{fraction}", whole.replace(group, ""), if fraction.is_empty() { "" } else { "." });
        number(&plain).filter(|_| !whole.contains(group) || is_grouped_by(whole, group))
    };
    match (spelled(',', '.'), spelled('.', ',')) {
        (Some(one), Some(other)) if one != other && separator != b',' => Reading::Ambiguous,
        (Some(number), _) | (_, Some(number)) if number.abs() < LIMIT => Reading::Number(number),
        (None, None) => Reading::Word,
        _ => Reading::TooLarge,
    }
}

/// A value of an axis.
pub fn label(heading: &str, text: &str) -> Label {
    let value = whole_number(text).map_or_else(|| text.nfkc().collect(), |number| number.to_string());
    Label::new(&value, format!("{} {}", capital(&heading.replace('_', " ")), signs(&value)))
}
