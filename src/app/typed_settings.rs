//! Splits a field that holds several `KEY=VALUE`, in which both keys and values may have spaces.

use std::collections::HashSet;

use itertools::Itertools;

use crate::input::{Error, Result};
use crate::keys::{Key, Shape, walk};
use crate::text::{QUOTES, fold, fold_name, narrow, shorten, thousands};

/// Each gap is tried as the end of a value, so the work grows faster than the text.
const CHARACTER_LIMIT: usize = 4000;

/// The command's flags, without their dashes, which a phone may turn into one long one.
const FLAGS: [&str; 2] = ["set", "vary"];
const DASHES: [char; 3] = ['-', '–', '—'];

/// The names and words by which a key is told from the value before it. All are folded.
#[derive(Default)]
pub struct Vocabulary {
    /// What a key may be, or have before a dot.
    names: HashSet<String>,
    words: HashSet<String>,
}

impl Vocabulary {
    pub fn add_name(&mut self, name: &str) {
        self.names.insert(fold_name(name));
    }

    pub fn add_keys(&mut self, keys: &[Key]) {
        for (_, key) in walk(keys) {
            self.add_name(&key.name);
            if let Some(short) = key.short_name {
                self.add_name(short.name);
            }
            if let Shape::Word(words) | Shape::Name(words) = &key.shape {
                self.words.extend(words.iter().map(|word| fold(word)));
            }
        }
    }

    fn has_key(&self, typed: &str) -> bool {
        let key = fold_name(typed);
        self.names.contains(&key) || key.match_indices('.').any(|(dot, _)| self.names.contains(&key[..dot]))
    }

    /// Whether a value, or the last of a list, is a single word or a known phrase.
    fn is_likely_value(&self, typed: &str) -> bool {
        let last = typed.rsplit(',').next().unwrap_or(typed).trim();
        !last.contains(' ') || self.words.contains(&fold(last))
    }
}

enum Token {
    /// What has no gap in it, or stands in quotes or brackets.
    Word(String),
    /// Spaces, commas and semicolons.
    Gap(String),
    Equals,
}

/// Each setting as `KEY=VALUE`, with no quotes.
pub fn split(typed: &str, vocabulary: &Vocabulary) -> Result<Vec<String>> {
    if typed.chars().count() > CHARACTER_LIMIT {
        return Err(Error::new(format!(
            "this is over the limit of {} characters",
            thousands(CHARACTER_LIMIT as u64)
        )));
    }
    let tokens = tokens(&narrow(typed));
    let mut parts = tokens.split(|token| matches!(token, Token::Equals)).map(trimmed).peekable();
    let mut key = text(parts.next().unwrap_or_default());
    if parts.peek().is_none() && !key.is_empty() {
        return Err(missing_value(&key));
    }
    let mut settings = Vec::new();
    while let Some(part) = parts.next() {
        let (value, next_key) = match parts.peek() {
            Some(_) => value_and_next_key(&key, part, vocabulary)?,
            None => (text(part), String::new()),
        };
        if key.is_empty() {
            return Err(Error::new("a key is missing before =").hint("write KEY=VALUE"));
        }
        if value.is_empty() {
            return Err(missing_value(&key));
        }
        settings.push(format!("{key}={value}"));
        key = next_key;
    }
    Ok(settings)
}

fn missing_value(key: &str) -> Error {
    Error::new(format!("`{}` has no value", shorten(key))).hint("write KEY=VALUE")
}

/// One way to read what stands between two equals signs.
struct Reading {
    value: String,
    gap: String,
    next_key: String,
}

/// Divides what stands between two equals signs at one of its gaps.
fn value_and_next_key(key: &str, part: &[Token], vocabulary: &Vocabulary) -> Result<(String, String)> {
    let gaps = part.iter().positions(|token| matches!(token, Token::Gap(_)));
    let reading = |gap: usize| Reading {
        value: text(trimmed(&part[..gap])),
        gap: text(&part[gap..=gap]),
        next_key: text(trimmed(&part[gap + 1..])),
    };
    let mut readings = gaps.map(reading).collect_vec();
    prefer(&mut readings, |reading| vocabulary.has_key(&reading.next_key));
    prefer(&mut readings, |reading| reading.gap.contains(';'));
    prefer(&mut readings, |reading| vocabulary.is_likely_value(&reading.value));
    prefer(&mut readings, |reading| reading.gap.contains(", "));

    // If no key is known, the last reading leads to a complaint about that key.
    let last = readings.pop().ok_or_else(|| missing_value(key))?;
    match readings.iter().find(|other| other.next_key != last.next_key && vocabulary.has_key(&other.next_key))
    {
        Some(other) => {
            let [key, one, another] = [key, &other.next_key, &last.next_key].map(shorten);
            Err(Error::new(format!("the key after `{key}` could be `{one}` or `{another}`"))
                .hint("put a semicolon before the one that you mean"))
        }
        None => Ok((last.value, last.next_key)),
    }
}

/// Keeps only the readings that pass a test, if any does.
fn prefer(readings: &mut Vec<Reading>, passes: impl Fn(&Reading) -> bool) {
    if readings.iter().any(&passes) {
        readings.retain(passes);
    }
}

fn trimmed(tokens: &[Token]) -> &[Token] {
    match tokens {
        [Token::Gap(_), rest @ ..] | [rest @ .., Token::Gap(_)] => trimmed(rest),
        _ => tokens,
    }
}

fn text(tokens: &[Token]) -> String {
    let pieces = tokens.iter().map(|token| match token {
        Token::Word(text) | Token::Gap(text) => text,
        Token::Equals => "=",
    });
    pieces.collect()
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn ends_word(character: char) -> bool {
    is_gap(character) || character == '='
}

fn tokens(mut rest: &str) -> Vec<Token> {
    let boundary = || Token::Gap(";".to_owned());
    let mut found = Vec::new();
    while let Some(first) = rest.chars().next() {
        if first == '=' {
            found.push(Token::Equals);
            rest = &rest[1..];
        } else if is_gap(first) {
            let (gap, after) = rest.split_at(rest.find(|next| !is_gap(next)).unwrap_or(rest.len()));
            found.push(Token::Gap(gap.replace(char::is_whitespace, " ").chars().dedup().collect()));
            rest = after;
        } else if let Some((inside, after)) = quoted(rest) {
            let is_value = matches!(found[..], [.., Token::Equals] | [.., Token::Equals, Token::Gap(_)]);
            match inside.split_once('=').filter(|_| !is_value) {
                Some((key, value)) => {
                    let [key, value] = [key, value].map(|text| Token::Word(text.trim().to_owned()));
                    found.extend([boundary(), key, Token::Equals, value, boundary()]);
                }
                None => found.push(Token::Word(inside.to_owned())),
            }
            rest = after;
        } else {
            let length = bracketed_length(rest).or_else(|| rest.find(ends_word)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            if word.starts_with(DASHES) && FLAGS.contains(&word.trim_start_matches(DASHES)) {
                found.push(boundary());
                rest = after.trim_start_matches('=');
            } else {
                found.push(Token::Word(word.to_owned()));
                rest = after;
            }
        }
    }
    found
}

/// What stands inside the quotes that a text starts with, and what follows them. An apostrophe closes nothing.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix(QUOTES)?;
    let mut splits = rest.match_indices(QUOTES).map(|(at, quote)| (&rest[..at], &rest[at + quote.len()..]));
    splits.find(|(_, after)| after.chars().next().is_none_or(|next| ends_word(next) || next == '.'))
}

/// The length of the list or table that a text starts with, if it is closed.
fn bracketed_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, character) in text.char_indices() {
        match character {
            '[' | '{' => depth += 1,
            _ if depth == 0 => return None,
            ']' | '}' if depth == 1 => return Some(at + 1),
            ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reinforcement::KIND;

    fn read(typed: &str) -> String {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add_keys(&KIND.keys);
        for team in
            ["Mek Lance I (combat)", "Kell's Own", "Lance", "Green Lance", "Lance 1", "1", "St. Ives, A"]
        {
            vocabulary.add_name(team);
        }
        split(typed, &vocabulary).map_or_else(|error| error.to_string(), |settings| settings.join(" | "))
    }

    #[test]
    fn keys_and_values_may_have_spaces_however_they_are_quoted_and_separated() {
        for typed in [
            "enemy_skill=ultra green Mek Lance I (combat).tactics=3",
            " enemy_skill = ultra  green,Mek Lance I (combat).tactics = 3; ",
            "enemy_skill=\"ultra green\";\"Mek Lance I (combat)\".tactics='3'",
            "--set “enemy_skill=ultra green” —set ‘Mek Lance I (combat).tactics=3’",
            "--set=enemy_skill=„ultra green“, 'Mek Lance I (combat).tactics'=3",
        ] {
            assert_eq!(read(typed), "enemy_skill=ultra green | Mek Lance I (combat).tactics=3", "{typed}");
        }
        assert_eq!(read("  "), "");
    }

    #[test]
    fn a_key_is_told_from_the_value_before_it() {
        for (typed, expected) in [
            ("role=fight Lance 1.walk=4", "role=fight | Lance 1.walk=4"),
            ("role=fight enemy skill=green", "role=fight | enemy skill=green"),
            ("edge=yes Kell’s Own.walk=4", "edge=yes | Kell’s Own.walk=4"),
            ("edge=yes St. Ives, A.walk=4", "edge=yes | St. Ives, A.walk=4"),
            ("title = 'a=b' edge=no", "title=a=b | edge=no"),
            ("tactics=0, 1,2 walk=3..5", "tactics=0, 1,2 | walk=3..5"),
            ("tactics=0,1 Mek Lnce.walk=3", "tactics=0,1 | Mek Lnce.walk=3"),
            ("units=[{walk=4, jump=2}] edge=no", "units=[{walk=4, jump=2}] | edge=no"),
        ] {
            assert_eq!(read(typed), expected);
        }
    }

    #[test]
    fn what_is_ambiguous_or_incomplete_is_asked_about() {
        assert!(
            read("enemy_skill=ultra green Lance.walk=4")
                .contains("could be `green Lance.walk` or `Lance.walk`")
        );
        assert_eq!(read("enemy_skill=ultra green; Lance.walk=4"), "enemy_skill=ultra green | Lance.walk=4");
        for typed in ["tactics", "tactics=", "tactics= edge=no"] {
            assert!(read(typed).starts_with("`tactics` has no value"), "{typed}");
        }
        assert!(read("=3").starts_with("a key is missing"));
        assert!(read(&"a=1 ".repeat(2000)).contains("limit"));
    }
}
