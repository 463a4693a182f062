//! Changes to a scenario from outside its file: one value for a key, or several to try in turn.

use super::common_keys::HOUSE_RULES;
use super::grouped_digits::refuse_grouped_digits;
use super::range::NumberRange;
use crate::input::{Error, Node, Place, Result, parse_argument};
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
        Ok(Self { key: key.to_owned(), value: parse_argument(key, value, &place)? })
    }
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
        let values = if values.trim_start().starts_with(['{', '"']) {
            format!("[{values}]")
        } else {
            values.to_owned()
        };
        Self::read(key, &parse_argument(key, &values, &place)?)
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

    /// One of the values as typed, or by its number if it is a list or a table.
    pub fn name(&self, value: usize) -> String {
        self.values[value].as_text().map_or_else(|| format!("#{}", value + 1), str::to_owned)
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
