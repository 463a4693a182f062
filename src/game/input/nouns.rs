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

/// An army that is written as text, as the entries of a table.
pub(super) fn counts_in_text(node: &Node) -> Result<Vec<Node>> {
    let entry = |part: &Node| {
        let text = part.as_text().unwrap_or_default();
        let (count, kind) =
            text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
        let kind = kind.trim_start().trim_start_matches(['×', '*']).trim_start();
        let kind = kind.strip_prefix("x ").unwrap_or(kind);
        // A count that starts with 0 is the rest of one such as 1,000.
        if count.is_empty() || kind.is_empty() || (count.len() > 1 && count.starts_with('0')) {
            let cause = format!("`{}` needs a count and a kind, and has `{}`", node.key(), shorten(text));
            return Err(node
                .error(cause)
                .hint("write it as \"3 infantry, 2 tanks\", or as { infantry = 3, tanks = 2 }"));
        }
        Ok(node.with_text(count).with_key(kind))
    };
    listed_words(node).iter().map(entry).collect()
}
