//! The named figures in which a fight ends.

use serde::{Deserialize, Serialize};

use crate::text::{capital, minus};

/// One figure of an outcome: a whole number, or one of a few words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metric {
    /// Its key in JSON and CSV: `ships_sunk`.
    pub name: String,
    /// Its name in a sentence: "ships sunk".
    pub prose: String,
    /// Its heading where space is short: "Ships".
    pub heading: String,
    /// What it means, for the key to a booklet.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub help: String,
    /// The words that it can be. Empty for a number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<String>,
    pub role: MetricRole,
    /// Whether a brief report can do without it.
    #[serde(skip)]
    pub is_minor: bool,
}

/// The part that a metric plays in a dice table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MetricRole {
    /// The main result, to which a row's cells are fitted.
    Result,
    /// Shares each cell with the result, and rises with it.
    Companion,
    /// Shares each cell with the result, but need not rise with it.
    Follower,
    /// The worst effect, such as losing a boat. Its rolls are chosen first, and other effects avoid them.
    Loss,
    /// An effect: a yes-or-no result that is read from a range of rolls, apart from the cells.
    Effect,
    /// An effect that comes only with a row's best results.
    Reward,
    /// Left out of tables, unless they give whole outcomes or it is asked for.
    Omitted,
}

impl MetricRole {
    pub fn is_effect(self) -> bool {
        matches!(self, Self::Loss | Self::Effect | Self::Reward)
    }
}

impl Metric {
    pub fn number(name: &str, prose: &str, heading: &str, role: MetricRole) -> Self {
        Self {
            name: name.to_owned(),
            prose: prose.to_owned(),
            heading: heading.to_owned(),
            help: String::new(),
            words: Vec::new(),
            role,
            is_minor: false,
        }
    }

    pub fn of_words(name: &str, words: &[&str]) -> Self {
        Self {
            words: words.iter().map(|&word| word.to_owned()).collect(),
            ..Self::number(name, name, &capital(name), MetricRole::Omitted)
        }
    }

    pub fn with_role(self, role: MetricRole) -> Self {
        Self { role, ..self }
    }

    pub fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }

    /// Its name is then no noun, as with "taken".
    pub fn is_yes_or_no(&self) -> bool {
        self.words == ["no", "yes"] || self.words == ["yes", "no"]
    }

    pub fn is_number(&self) -> bool {
        self.words.is_empty()
    }

    /// The word for a value, if this is a metric of words.
    pub fn word(&self, value: i64) -> Option<&str> {
        self.words.get(usize::try_from(value).ok()?).map(String::as_str)
    }

    /// The value that stands for a word, if it is one of this metric's.
    pub fn value_of(&self, word: &str) -> Option<i64> {
        self.words.iter().position(|own| own == word).map(|index| index as i64)
    }

    /// A value as JSON and CSV spell it.
    pub fn spell(&self, value: i64) -> String {
        self.word(value).map_or_else(|| value.to_string(), str::to_owned)
    }

    /// A value as a reader sees it.
    pub fn show(&self, value: i64) -> String {
        self.word(value).map_or_else(|| minus(value), |word| word.replace('_', " "))
    }
}
