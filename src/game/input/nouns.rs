//! Kinds of unit as players type them: in the singular or the plural, and in lists such as "3 tanks and 2 guns".

use itertools::Itertools;

use crate::input::{Node, Result};
use crate::text::{fold, fold_characters, narrow, shorten};

/// The position of the noun that is meant. One that is spelt just so wins over one in the other number.
pub fn find_noun(typed: &str, nouns: &[String]) -> Option<usize> {
    let plain = |word: &str| fold(&fold_characters(word));
    let (exact, typed) = (nouns.iter().position(|noun| fold(noun) == fold(typed)), plain(typed));
    let in_other_number = || {
        let is_it = |noun: &String| is_plural_of(&typed, &plain(noun)) || is_plural_of(&plain(noun), &typed);
        nouns.iter().positions(is_it).exactly_one().ok()
    };
    exact.or_else(|| nouns.iter().position(|noun| plain(noun) == typed)).or_else(in_other_number)
}

fn is_plural_of(plural: &str, singular: &str) -> bool {
    let takes_es = singular.ends_with(['s', 'x', 'z', 'h', 'o']);
    plural.strip_suffix('s') == Some(singular)
        || (takes_es && plural.strip_suffix("es") == Some(singular))
        || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
}

/// The items of a list, or the parts of a text with commas, semicolons, `+` or "and" between them. "none" has none.
pub(super) fn listed_words(node: &Node) -> Vec<Node> {
    let Some(text) = node.as_text() else { return node.items().to_vec() };
    if fold(text) == "none" {
        return Vec::new();
    }
    let text = narrow(text).replace([',', ';', '+', '&'], " and ");
    let words = text.split_whitespace().collect_vec();
    let parts = words.split(|word| fold(word) == "and").filter(|part| !part.is_empty());
    parts.map(|part| node.with_text(part.join(" "))).collect()
}

/// A count and its kind, from "3 tanks", "3 × tanks" or "tanks 3".
fn count_and_kind(text: &str) -> Option<(&str, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let kind = if text.starts_with(is_digit) {
        text.trim_start_matches(is_digit)
    } else {
        text.trim_end_matches(is_digit)
    };
    let count = text.strip_suffix(kind).or(text.strip_prefix(kind))?;
    let kind = kind.trim_matches([' ', '×', '*', ':', '=']);
    let kind = kind.strip_prefix("x ").or(kind.strip_suffix(" x")).unwrap_or(kind);
    // A count that starts with 0 is the rest of one such as 1,000.
    let is_sound = !count.is_empty() && !kind.is_empty() && (count.len() == 1 || !count.starts_with('0'));
    is_sound.then_some((count, kind))
}

/// "6 infantry 2 tanks" as two parts, unless it is one kind whose name has a number in it.
fn split_at_counts(text: &str, is_a_kind: impl Fn(&str) -> bool) -> Vec<String> {
    let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let words = text.split_whitespace().collect_vec();
    if !words.first().is_some_and(|word| is_count(word))
        || count_and_kind(text).is_some_and(|(_, kind)| is_a_kind(kind))
    {
        return vec![text.to_owned()];
    }
    words.chunk_by(|_, next| !is_count(next)).map(|part| part.join(" ")).collect()
}

/// An army that is written as text, or as a list of texts, as the entries of a table.
pub(super) fn counts_in_text(node: &Node, is_a_kind: impl Fn(&str) -> bool) -> Result<Vec<Node>> {
    const HINT: &str = "write it as \"3 infantry, 2 tanks\", or as { infantry = 3, tanks = 2 }";
    let mut entries = Vec::new();
    for listed in listed_words(node) {
        let text = listed.as_text().ok_or_else(|| node.refusal().hint(HINT))?;
        for part in split_at_counts(text.trim(), &is_a_kind) {
            let (count, kind) = count_and_kind(&part).ok_or_else(|| {
                node.error(format!("`{}` needs a count and a kind, and has `{}`", node.key(), shorten(&part)))
                    .hint(HINT)
            })?;
            entries.push(node.with_text(count).with_key(kind));
        }
    }
    Ok(entries)
}
