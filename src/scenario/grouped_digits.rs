//! Refuses a list of values whose commas seem to mark thousands, as in `1,000,2,000`.

use crate::input::{Node, Place, Result, number};
use crate::text::shorten;

const GROUP_DIGITS: usize = 3;

/// A group such as `000` is no number of its own. One such as `500` is, so it counts only where the
/// list then goes both up and down, as `1,500,2,500` does and `50,100,150` does not.
pub fn refuse_grouped_digits(list: &Node) -> Result<()> {
    let Some(text) = list.as_text().or_else(|| unevenly_spaced_list(list)) else { return Ok(()) };
    let is_in_order = is_in_order(text);
    for (comma, _) in text.match_indices(',') {
        let (before, after) = (trailing_digits(&text[..comma]), leading_digits(&text[comma + 1..]));
        if before.is_empty() || after.len() != GROUP_DIGITS {
            continue;
        }
        let could_be_thousands = before.len() < GROUP_DIGITS && before != "0";
        if after.starts_with('0') || could_be_thousands && !is_in_order {
            let typed = shorten(&format!("{before},{after}"));
            let hint = "commas separate values: write numbers without them, as in 1000,2000, or put a space \
                        after each comma that separates";
            return Err(list.error(format!("`{typed}` could be one number or two")).hint(hint));
        }
    }
    Ok(())
}

/// The text of a file's list of numbers, if it has spaces after some commas, as `[1,500, 2,500]` has.
/// One with no spaces at all is as a program would write it, and is taken at its word.
fn unevenly_spaced_list(list: &Node) -> Option<&str> {
    let Place::File(source, offset) = list.place() else { return None };
    let (items, _) = source.text.get(*offset..)?.strip_prefix('[')?.split_once(']')?;
    let has_spaces = items.trim().contains(char::is_whitespace);
    (has_spaces && items.split(',').all(|item| item.trim().is_empty() || number(item).is_some()))
        .then_some(items)
}

fn leading_digits(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(|character: char| character.is_ascii_digit()).len()]
}

fn trailing_digits(text: &str) -> &str {
    &text[text.trim_end_matches(|character: char| character.is_ascii_digit()).len()..]
}

/// Whether the numbers and the ends of ranges only rise or only fall.
fn is_in_order(text: &str) -> bool {
    let mut numbers = Vec::new();
    for item in text.split(',') {
        let without_step = item.split_once(':').map_or(item, |(range, _)| range);
        numbers.extend(without_step.split("..").filter_map(number));
    }
    numbers.is_sorted() || numbers.iter().rev().is_sorted()
}
