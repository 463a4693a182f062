//! Changes to a scenario from outside its file: one value for a key, or several to try in turn.

use itertools::Itertools;

use super::range::NumberRange;
use super::{Draft, HOUSE_RULES};
use crate::game::{GameKind, NamedAxis};
use crate::input::{Error, Node, Place, Result, parse_argument};
use crate::text::{capital, fold, shorten, thousands};

/// A dotted key, with the game's short names written out.
#[derive(Clone, Debug)]
pub struct KeyPath {
    path: Vec<String>,
}

impl KeyPath {
    pub fn new(typed: &str, kind: &GameKind) -> Self {
        let axis = kind.axes().iter().find(|axis| axis.name == fold(typed));
        let dotted = axis.map_or(typed, |axis| axis.key).replace('[', ".").replace(']', "");
        Self { path: dotted.split('.').map(|step| step.trim().to_owned()).collect() }
    }

    /// The same key as an axis would have it: in a list of one, the first item is every item.
    pub(super) fn among(mut self, scenario: &Node) -> Self {
        if let [list, item, ..] = &mut self.path[..]
            && item == "0"
            && scenario.entry(list).is_none_or(|list| list.items().len() == 1)
        {
            *item = "*".to_owned();
        }
        self
    }

    pub(super) fn path(&self) -> &[String] {
        &self.path
    }

    pub(super) fn is_within(&self, table: &str) -> bool {
        self.path.len() > 1 && fold(&self.path[0]) == table
    }

    /// The other keys that say the same thing as this one.
    pub fn synonyms(&self, kind: &GameKind) -> Vec<&'static str> {
        let last = self.path.last().map(|last| fold(last)).unwrap_or_default();
        let pairs = kind.synonyms.iter().filter(|pair| pair.contains(&last.as_str()));
        pairs.flatten().copied().filter(|key| *key != last).collect()
    }

    /// Whether setting this key would also set the `other`.
    pub fn holds(&self, other: &Self) -> bool {
        self.path.len() < other.path.len()
            && self.path.iter().zip(&other.path).all(|(ours, theirs)| fold(ours) == fold(theirs))
    }

    /// The game's axis that this key sets, however it was written.
    pub fn axis<'k>(&self, kind: &'k GameKind) -> Option<&'k NamedAxis> {
        let synonyms = self.synonyms(kind);
        let matches = |(theirs, ours): (&str, &String)| theirs == fold(ours) || synonyms.contains(&theirs);
        kind.axes().iter().find(|axis| {
            axis.key.split('.').count() == self.path.len() && axis.key.split('.').zip(&self.path).all(matches)
        })
    }

    /// The one name by which tables know it, and its title there.
    pub fn name_and_title(&self, kind: &GameKind) -> (String, String) {
        match self.axis(kind) {
            Some(axis) => (axis.name.to_owned(), axis.title.to_owned()),
            None => {
                let name = fold(&self.path.join("."));
                let title = capital(&name.trim_start_matches("house_rules.").replace(['_', '.'], " "));
                (name, title)
            }
        }
    }
}

/// A value for a key.
#[derive(Clone, Debug)]
pub struct Setting {
    pub key: String,
    pub value: Node,
}

impl Setting {
    /// Reads `KEY=VALUE`, as given to `flag`.
    pub fn parse(flag: &str, argument: &str) -> Result<Self> {
        let (key, value, place) = split(flag, argument, "KEY=VALUE, with no space between them")?;
        Ok(Self { key: key.to_owned(), value: parse_argument(key, value, &place)? })
    }
}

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
    /// The most values of a key, and the most configurations in a booklet.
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
        let listed: Vec<Node> = match node.as_text() {
            Some(text) => text
                .split(',')
                .filter(|item| !item.trim().is_empty())
                .map(|item| node.with_text(item))
                .collect(),
            None => node.items().to_vec(),
        };
        let mut values = Vec::new();
        for item in listed {
            // In house rules "1-3" is one value: a number to be rolled.
            let is_rolled =
                fold(key).starts_with(HOUSE_RULES) && !item.as_text().is_some_and(|text| text.contains(".."));
            match if is_rolled { None } else { NumberRange::read(&item)? } {
                Some(steps) => values.extend(
                    (0..steps.count()).take(Self::LIMIT + 1).map(|place| item.with_text(steps.get(place))),
                ),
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
}

/// Refuses a key that is varied twice, since the second list would silently undo the first.
pub fn one_for_each_key(variations: &[Variation], draft: &Draft) -> Result<()> {
    let kind = draft.kind()?;
    let mut twice = variations.iter().duplicates_by(|variation| draft.axis_name(&variation.key, kind));
    twice.next().map_or(Ok(()), |again| {
        Err(again.values[0]
            .error(format!("`{}` is varied twice", shorten(&again.key)))
            .hint("give all of its values in one list"))
    })
}

impl From<Setting> for Variation {
    fn from(setting: Setting) -> Self {
        Self { key: setting.key, values: vec![setting.value] }
    }
}
