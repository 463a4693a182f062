//! The table value. Every format prints this, and its JSON is the file that `roll` reads.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::game::{Label, Metric, Role};

/// A value for each of some axes.
pub type At = IndexMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub version: u32,
    pub layout: Layout,
    pub title: String,
    pub game: String,
    /// What one fight is called.
    pub noun: String,
    /// What the tables take for granted.
    pub assumptions: Vec<String>,
    pub seed: u64,
    /// For each case.
    pub trials: u64,
    pub axes: IndexMap<String, Axis>,
    /// Those that the tables give.
    pub metrics: Vec<Metric>,
    pub pages: Vec<Page>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// The first d10 and a modifier pick a cell, and both dice together give the effects.
    Classic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Axis {
    pub title: String,
    /// Other names that it answers to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// What `roll` takes when it is given no value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    pub values: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub section: String,
    pub at: At,
    /// Unusual options and warnings that hold for the page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Where one row cannot serve all of its variants, several in turn have the same `at`.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub at: At,
    /// By metric: its value for each modified roll, from 0.
    pub cells: IndexMap<String, Vec<i64>>,
    pub variants: Vec<Variant>,
}

/// One case: a row read with a modifier, and effects of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub at: At,
    pub modifier: u32,
    /// By metric: where it is not 0, on the number that [`Roll::number`] gives.
    pub effects: IndexMap<String, Vec<Span>>,
    pub error: Fidelity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Span {
    pub from: u8,
    pub to: u8,
    pub value: i64,
}

/// How far a variant's hundred rolls are from the trials that it was fitted to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fidelity {
    /// The earth mover's distance, in the result's own units.
    pub distance: f64,
    /// The error of the result's mean, as a share of the true one.
    pub bias: f64,
    /// The worst error in the chance of any value of any effect.
    pub chance: f64,
    pub means: IndexMap<String, Means>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Means {
    pub table: f64,
    pub source: f64,
    /// The 95% margin of the source's mean, if there were trials enough to tell.
    pub margin: Option<f64>,
}

/// Two d10, each from 0 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub first: u8,
    pub second: u8,
}

impl Roll {
    pub const FACES: usize = 10;
    pub const COUNT: usize = Self::FACES * Self::FACES;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..10).flat_map(|first| (0..10).map(move |second| Self { first, second }))
    }

    /// The dice as a number from 00 to 99. For most effects the second die is the tens, so that they
    /// spread over good cells and bad. For a reward it is the first, so that it comes with the best.
    pub fn number(self, role: Role) -> u8 {
        if role == Role::Reward { 10 * self.first + self.second } else { 10 * self.second + self.first }
    }
}

impl Row {
    /// What a roll gives for one metric. Rolling and measuring both read the table through this.
    pub fn read(&self, variant: &Variant, metric: &Metric, roll: Roll) -> i64 {
        if let Some(cells) = self.cells.get(&metric.name) {
            return cells[usize::from(roll.first) + variant.modifier as usize];
        }
        variant.span(metric, roll).map_or(0, |span| span.value)
    }
}

impl Variant {
    /// The range of an effect that a roll falls in.
    pub fn span(&self, metric: &Metric, roll: Roll) -> Option<&Span> {
        self.effects
            .get(&metric.name)?
            .iter()
            .find(|span| (span.from..=span.to).contains(&roll.number(metric.role)))
    }
}

impl Tables {
    pub const VERSION: u32 = 1;

    /// The metrics in the cells, the result first.
    pub fn cell_metrics(&self) -> impl Iterator<Item = &Metric> + Clone {
        self.with_roles(&[Role::Result, Role::Companion])
    }

    /// The effects, in the order that a player looks them up.
    pub fn effect_metrics(&self) -> impl Iterator<Item = &Metric> + Clone {
        self.with_roles(&[Role::Loss, Role::Effect, Role::Reward])
    }

    fn with_roles(&self, roles: &'static [Role]) -> impl Iterator<Item = &Metric> + Clone {
        roles.iter().flat_map(|role| self.metrics.iter().filter(move |metric| metric.role == *role))
    }

    /// The labels of some axes' values.
    pub fn labels<'a>(&'a self, at: &'a At) -> impl Iterator<Item = &'a Label> {
        at.iter().filter_map(|(axis, value)| self.label(axis, value))
    }

    pub fn label(&self, axis: &str, value: &str) -> Option<&Label> {
        self.axes.get(axis)?.values.iter().find(|label| label.value == value)
    }
}
