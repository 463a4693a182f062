//! Changes to a scenario from outside its file: one value for a key, or several to try in turn.

use super::common_keys::{HOUSE_RULES, scenario_keys};
use super::file_names::{names_a_file, short_name};
use super::grouped_digits::refuse_grouped_digits;
use super::range::NumberRange;
use crate::game::AIMS;
use crate::games::GAMES;
use crate::input::{Error, Node, Place, Result, parse_argument};
use crate::keys::{Key, Shape, walk};
use crate::text::{fold, shorten, thousands};

/// A value for a key.
#[derive(Clone, Debug)]
pub struct Setting {
    pub key: String,
    pub value: Node,
}

impl Setting {
    /// Reads `KEY=VALUE`, as given to `flag`. The flag is only for errors to quote, and may be empty.
    pub fn parse(flag: &str, argument: &str) -> Result<Self> {
        let (key, value, place) = split(flag, argument, "KEY=VALUE, with no space between them")?;
        let value = match read_value(key, value, &place)? {
            // A script may give an input of its own the name of a built-in game's key.
            list if list.as_text().is_none()
                && takes_text(key)
                && (key.contains('.') || fold(key) == TITLE) =>
            {
                list.with_text(value.trim())
            }
            value => value,
        };
        Ok(Self { key: key.to_owned(), value })
    }

    /// Puts the value at `path` in a scenario or a starter, and drops the keys that it `replaces`.
    pub fn apply(&self, keys: &mut Node, path: &[String], replaces: &[&str]) -> Result<()> {
        if fold(&path[0]) == HOUSE_RULES {
            keys.set_in_overlay(path, &self.value, replaces)
        } else {
            keys.set(path, &self.value, replaces)
        }
    }
}

const TITLE: &str = "title";

/// A name such as `[Red]Host` opens as a list does, but is text. A list with a slip in it is still an error.
fn read_value(key: &str, text: &str, place: &Place) -> Result<Node> {
    parse_argument(key, text, place).or_else(|error| {
        let is_text = takes_text(key) || goes_on_after_its_bracket(text.trim());
        if is_text { Ok(parse_argument(key, "", place)?.with_text(text.trim())) } else { Err(error) }
    })
}

/// Whether a dotted key ends in one that a built-in game declares as plain text.
fn takes_text(key: &str) -> bool {
    let name = fold(key.rsplit('.').next().unwrap_or(key));
    let is_that = |declared: &Key| declared.name == name && matches!(declared.shape, Shape::Text);
    // The keys of the aims are sides, whose names are also those of lists, such as `boats`.
    let has_that =
        |keys: Vec<Key>| walk(&keys).into_iter().any(|(path, key)| !path.starts_with(AIMS) && is_that(key));
    GAMES.iter().any(|game| has_that(scenario_keys(game)))
}

fn goes_on_after_its_bracket(text: &str) -> bool {
    let closing = if text.starts_with('[') {
        ']'
    } else if text.starts_with('{') {
        '}'
    } else {
        '"'
    };
    let after = text[1..].split_once(closing).map_or("", |(_, after)| after.trim_start());
    after.starts_with(char::is_alphanumeric)
}

/// Splits an argument at its `=`. `form` says how it should be written.
fn split<'a>(flag: &str, argument: &'a str, form: &str) -> Result<(&'a str, &'a str, Place)> {
    /// No scenario nests this deep, and paths are walked by recursion.
    const STEP_LIMIT: usize = 16;
    let place = Place::Argument(format!("{flag} {argument}").trim().into());
    let problem = match argument.split_once('=') {
        Some((key, _)) if key.split(['.', '[']).count() > STEP_LIMIT => "the key has too many parts",
        Some((key, _)) if key.split('.').any(|step| step.trim().is_empty()) => {
            "the key, or a part of it, is missing"
        }
        Some((key, value)) if !value.trim().is_empty() => return Ok((key.trim(), value, place)),
        _ => "the value is missing",
    };
    Err(Error::new(problem).at(&place).hint(format!("write {form}")))
}

/// Several values for a key.
#[derive(Clone, Debug)]
pub struct Variation {
    pub key: String,
    pub values: Vec<Node>,
}

impl Variation {
    /// The most values of a key, and the most cases in a booklet.
    pub const LIMIT: usize = 100_000;

    /// Reads `KEY=A,B,C`, where any value may be a range: `0..2`, or `2..10:2` for every second.
    pub fn parse(flag: &str, argument: &str) -> Result<Self> {
        let (key, values, place) = split(flag, argument, "KEY=A,B or KEY=FIRST..LAST, with no spaces")?;
        let list = if values.trim_start().starts_with(['{', '"']) {
            parse_argument(key, &format!("[{values}]"), &place)
                .or_else(|error| read_value(key, values, &place).map_err(|_| error))?
        } else {
            read_value(key, values, &place)?
        };
        Self::read(key, &list)
    }

    /// Reads a list of values, or a text with commas between them.
    pub fn read(key: &str, node: &Node) -> Result<Self> {
        refuse_grouped_digits(node)?;
        let mut values = Vec::new();
        for item in node.comma_separated() {
            // In house rules "1-3" is one value: a number to be rolled.
            let is_rolled =
                fold(key).starts_with(HOUSE_RULES) && !item.as_text().is_some_and(|text| text.contains(".."));
            let range = if is_rolled { None } else { NumberRange::read(&item)? };
            match range {
                Some(range) => {
                    let indices = (0..range.count()).take(Self::LIMIT + 1);
                    values.extend(indices.map(|index| item.with_text(range.get(index))));
                }
                None => values.push(item),
            }
            if values.len() > Self::LIMIT {
                let limit = thousands(Self::LIMIT as u64);
                return Err(
                    node.error(format!("`{}` has more values than the limit of {limit}", shorten(key)))
                );
            }
        }
        match values.is_empty() {
            true => Err(node.refusal().hint("give one value or more")),
            false => Ok(Self { key: key.to_owned(), values }),
        }
    }

    /// One of the values as typed, or by its number if it is a list or a table. A file goes without its folders.
    pub fn name(&self, value: usize) -> String {
        match self.values[value].as_text() {
            Some(path) if names_a_file(&self.key) => {
                short_name(path, self.values.iter().filter_map(Node::as_text)).to_owned()
            }
            Some(text) => text.to_owned(),
            None => format!("#{}", value + 1),
        }
    }

    pub fn setting(&self, value: usize) -> Setting {
        Setting { key: self.key.clone(), value: self.values[value].clone() }
    }

    /// Each key with its first value.
    #[cfg(feature = "cli")]
    pub fn first_settings(variations: &[Self]) -> Vec<Setting> {
        variations.iter().map(|variation| variation.setting(0)).collect()
    }
}

impl From<Setting> for Variation {
    fn from(setting: Setting) -> Self {
        Self { key: setting.key, values: vec![setting.value] }
    }
}
