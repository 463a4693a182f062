//! A key's declaration as plain data.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::input::{Node, number, whole_number};
use crate::text::{capital, fold};

#[derive(Clone, Debug)]
pub struct Key {
    pub name: String,
    /// What it means, in a sentence or two.
    pub help: String,
    pub shape: Shape,
    pub if_missing: IfMissing,
    /// A value in TOML, for a starter to show in place of the default.
    pub example: Option<&'static str>,
    pub short_name: Option<ShortName>,
    /// A key beside this one that says the same thing another way. A file may give only one of them.
    pub alternative: Option<&'static str>,
    pub mention: Mention,
    /// What the app calls it, if not by its name.
    pub label: Option<String>,
    pub placement: Placement,
    /// The values that the app offers, each with its label. If there are none, the shape decides.
    pub choices: Vec<(String, String)>,
    /// Other values that its reader takes, each with the word that it stands for.
    pub synonyms: Vec<(String, &'static str)>,
}

/// The values that a key takes, in their usual spelling. Readers accept other spellings too.
#[derive(Clone, Debug)]
pub enum Shape {
    Any,
    Text,
    Flag,
    Whole(RangeInclusive<i64>),
    Number(RangeInclusive<f64>),
    /// A percentage or a fraction.
    Share,
    /// Text such as `D6+1`, with the wording of its limits.
    Dice(String),
    /// One of these words.
    Word(Vec<String>),
    /// One of these names from a game's rules, or one that house rules add.
    Name(Vec<String>),
    Either(Vec<Shape>),
    List {
        item: Box<Shape>,
        length: RangeInclusive<usize>,
        /// In house rules, what may stand under an item's number to change that item alone.
        item_change: Option<Box<Shape>>,
    },
    /// A table with these keys and no others.
    Table(Vec<Key>),
    /// A table whose keys the user chooses. Some are `known` already.
    Map {
        known: Vec<Key>,
        entry: Box<Shape>,
    },
}

/// What holds if a key is left out.
#[derive(Clone, Debug, PartialEq)]
pub enum IfMissing {
    Required,
    Default(Value),
    /// It keeps the value that the rules give it. This is the built-in one.
    Inherited(Value),
    /// The game decides. This says how, in a word or two, or is empty if nothing happens.
    Described(&'static str),
}

/// The name by which `--set`, `--vary` and booklets know a key, without the tables around it.
#[derive(Clone, Copy, Debug)]
pub struct ShortName {
    pub name: &'static str,
    /// Its heading as an axis of a table.
    pub title: &'static str,
    /// Whether it says how many there are of a list's item, such as the boats in a pack.
    pub is_item_count: bool,
}

/// How a report's summary mentions a value other than the default.
#[derive(Clone, Copy, Debug)]
pub enum Mention {
    NameAndValue,
    As(&'static str),
    Never,
}

/// Where the app's form shows a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Main,
    /// Under "More".
    More,
    Hidden,
}

impl Key {
    /// A key that must be given, with nothing else said of it.
    pub fn new(name: &str, shape: Shape) -> Self {
        Self {
            name: name.to_owned(),
            help: String::new(),
            shape,
            if_missing: IfMissing::Required,
            example: None,
            short_name: None,
            alternative: None,
            mention: Mention::NameAndValue,
            label: None,
            placement: Placement::More,
            choices: Vec::new(),
            synonyms: Vec::new(),
        }
    }

    pub fn label(&self) -> String {
        self.label.clone().unwrap_or_else(|| capital(&self.name.replace('_', " ")))
    }

    /// The value that holds if the key is left out, where that is a plain value.
    pub fn default(&self) -> Option<&Value> {
        match &self.if_missing {
            IfMissing::Default(value) | IfMissing::Inherited(value) => Some(value),
            IfMissing::Required | IfMissing::Described(_) => None,
        }
    }

    /// A flag, a whole number or a synonym as the app's form has it: `true` for "yes", or 1 for "+1".
    pub fn form_value(&self, given: &Value) -> Option<Value> {
        let given = Node::from_json(&self.name, "", given);
        let text = given.as_text()?;
        match self.shape {
            Shape::Flag => given.flag().ok().map(Value::from),
            Shape::Whole(_) => whole_number(text).map(Value::from),
            _ => {
                let typed = whole_number(text).map_or_else(|| fold(text), |number| number.to_string());
                self.synonyms.iter().find(|(synonym, _)| *synonym == typed).map(|&(_, word)| word.into())
            }
        }
    }

    /// The one spelling of a valid flag, number or word. Other shapes have none.
    fn canonical(&self, value: &Node) -> Option<String> {
        match self.shape {
            Shape::Flag => value.flag().ok().map(|flag| flag.to_string()),
            // Adding 0 turns −0 into 0.
            Shape::Whole(_) | Shape::Number(_) => {
                number(value.as_text()?).map(|number| (number + 0.0).to_string())
            }
            Shape::Word(_) => value.text().ok().map(fold),
            _ => None,
        }
    }
}

impl Shape {
    pub fn word<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Word(words.into_iter().map(str::to_owned).collect())
    }

    pub fn list(item: Self, length: RangeInclusive<usize>) -> Self {
        Self::List { item: item.into(), length, item_change: None }
    }

    /// A table whose keys the user chooses, each with a value of this shape.
    pub fn map(entry: Self) -> Self {
        Self::Map { known: Vec::new(), entry: entry.into() }
    }

    pub fn or(self, other: Self) -> Self {
        Self::Either(vec![self, other])
    }

    /// The keys of a table, or of each table in a list. Any other shape has none.
    pub fn keys(&self) -> &[Key] {
        match self {
            Self::Table(keys) => keys,
            Self::List { item, .. } => item.keys(),
            _ => &[],
        }
    }
}

pub fn names(keys: &[Key]) -> Vec<&str> {
    keys.iter().map(|key| key.name.as_str()).collect()
}

/// Every key at any depth, parents first, with its dotted path. In a path, `*` is every item of a list.
pub fn walk(keys: &[Key]) -> Vec<(String, &Key)> {
    let mut all = Vec::new();
    for key in keys {
        all.push((key.name.clone(), key));
        let separator = if matches!(key.shape, Shape::List { .. }) { ".*." } else { "." };
        for (path, inner) in walk(key.shape.keys()) {
            all.push((format!("{}{separator}{path}", key.name), inner));
        }
    }
    all
}

/// The names of the keys, at any depth, that are alternatives to the key of this name.
pub fn alternatives<'a>(keys: &'a [Key], name: &str) -> Vec<&'a str> {
    let mut found = Vec::new();
    for key in keys {
        match key.alternative {
            Some(other) if key.name == name => found.push(other),
            Some(other) if other == name => found.push(&key.name),
            _ => found.extend(alternatives(key.shape.keys(), name)),
        }
    }
    found
}

/// Mentions each flag, number or word in the `given` table that differs from its value in `base`. Without
/// a `base`, it is compared with the key's default.
pub fn changed_values(keys: &[Key], given: &Node, base: Option<&Node>) -> Vec<String> {
    let mut mentions = Vec::new();
    for key in keys {
        let value_in = |table: &Node| key.canonical(table.entry(&key.name)?);
        let Some(value) = value_in(given) else { continue };
        let unchanged = match base {
            Some(base) => value_in(base),
            None => key.default().and_then(|default| key.canonical(&Node::from_json(&key.name, "", default))),
        };
        match key.mention {
            _ if unchanged.as_ref() == Some(&value) => {}
            Mention::NameAndValue => mentions.push(format!("{} = {value}", key.name)),
            Mention::As(wording) => mentions.push(wording.to_owned()),
            Mention::Never => {}
        }
    }
    mentions
}
