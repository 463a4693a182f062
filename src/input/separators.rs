//! Explains a number that a parser has refused for its commas or spaces, such as `1,000`.

use super::{Error, number};
use crate::text::shorten;

const GROUP_DIGITS: usize = 3;

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ' ' | '.' | '\'')
}

/// The error for the value around an offset, if it is such a number. `mark` stands between a key and its value.
pub(super) fn number_with_separators(text: &str, at: usize, mark: char) -> Option<Error> {
    let typed = digits_around(text, at, mark).filter(|typed| number(typed).is_none())?;
    let groups: Vec<&str> = typed.split(is_separator).filter(|group| !group.is_empty()).collect();
    let (_, later_groups) = groups.split_first()?;

    let mut spellings = Vec::new();
    if later_groups.iter().all(|group| group.len() == GROUP_DIGITS) {
        spellings.push(format!("{} with no mark for thousands", groups.concat()));
    } else if later_groups.len() == 1 && typed.contains(',') {
        spellings.push(format!("{} for a fraction", groups.join(".")));
    }
    let has_leading_zero = later_groups.iter().any(|group| group.len() > 1 && group.starts_with('0'));
    if typed.contains(',') && !typed.contains('.') && !has_leading_zero {
        spellings.push(format!("[{}] for a list", groups.join(", ")));
    }
    let spellings: Vec<String> = spellings.iter().map(|spelling| shorten(spelling)).collect();
    let error = Error::new(format!("`{}` cannot be read as a number", shorten(typed)));
    (!spellings.is_empty()).then(|| error.hint(format!("write {}", spellings.join(", or "))))
}

/// A key's whole value, if it is only digits and separators, perhaps with a sign.
fn digits_around(text: &str, at: usize, mark: char) -> Option<&str> {
    let is_part = |character: char| character.is_ascii_digit() || is_separator(character);
    let before = text[..at].trim_end_matches(is_part).trim_end_matches(['-', '+']);
    let after = text[at..].trim_start_matches(['-', '+']).trim_start_matches(is_part);
    let value = text[before.len()..text.len() - after.len()].trim();
    let follows_a_key = before.trim_end().ends_with(mark);
    let is_all_of_it = after.is_empty() || after.starts_with(['\n', '#', '}']) || value.ends_with(',');
    let value = value.trim_end_matches(is_separator);
    let is_digits = value.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit());
    (follows_a_key && is_all_of_it && is_digits && value.contains(is_separator)).then_some(value)
}
