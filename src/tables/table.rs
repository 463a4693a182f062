//! Finished tables. Every format prints them from these types, and their JSON is the file that `roll` reads.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::TableDice;
use crate::game::{Label, Metric, MetricRole, words};

/// A value for each of some axes.
pub type At = IndexMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub format: String,
    pub version: u32,
    pub layout: Layout,
    pub dice: TableDice,
    pub title: String,
    /// None for a file of trials that no known game wrote.
    pub game: Option<String>,
    /// What one fight is called.
    pub noun: String,
    /// What the tables take for granted.
    pub assumptions: Vec<String>,
    /// None unless Sandtable simulated the trials.
    pub seed: Option<u64>,
    pub axes: IndexMap<String, Axis>,
    pub pages: Vec<Page>,
}

words!(
    /// `classic` has rows of cells that variants read with modifiers. The others give each variant
    /// a column of whole outcomes: `percentile` on 00 to 99, and `crt` on any dice.
    Layout { Classic "classic", Percentile "percentile", Crt "crt" }
);

impl Layout {
    /// How far a mean may be from the true one, as a share of it.
    pub fn tolerance(self) -> f64 {
        if self == Self::Percentile { 0.01 } else { 0.03 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Axis {
    pub title: String,
    /// Other names that it can be given by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// What `roll` takes when it is given no value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    /// Whether a heading names the default. One that is the game's own, such as one boat, goes without saying.
    #[serde(default, skip_serializing_if = "is_default")]
    pub default_is_shown: bool,
    pub values: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub section: String,
    pub at: At,
    /// Whether the formats for people leave it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unprinted: bool,
    /// Unusual options and warnings that hold for the page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// How the sides make their choices.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<PageCard>,
    /// The metrics that the page gives. Exactly one is the main result.
    pub metrics: Vec<Metric>,
    /// If some variants cannot share a row, consecutive rows have the same `at`.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PageCard {
    pub side: String,
    pub lines: Vec<String>,
    /// How it stands to the play that the table is for.
    pub note: String,
    /// The cases that it is for, if the side has other cards for the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only: Option<AxisValues>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AxisValues {
    pub axis: String,
    pub values: Vec<String>,
}

impl PageCard {
    pub fn title(&self, tables: &Tables) -> String {
        let title = crate::game::card::title(&self.side);
        let Some(AxisValues { axis, values }) = &self.only else { return title };
        let labels = values.iter().filter_map(|value| tables.label(axis, value));
        format!("{title}: {}", crate::text::join(labels.map(|label| &label.text), "or"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub at: At,
    /// In the classic layout, by metric: its value for each modified roll, from the lowest. The page's other
    /// metrics are effects.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub cells: IndexMap<String, Vec<i64>>,
    pub variants: Vec<Variant>,
}

/// One case: a modifier for its row and effects of its own, or else a column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub at: At,
    #[serde(default)]
    pub modifier: u32,
    /// By effect: the ranges in which it is not 0, on the number that [`super::TableRoll::number`] gives.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub effects: IndexMap<String, Vec<Span<i64>>>,
    /// Ranges of the same number whose values replace the cell's. They are in the order of the row's `cells`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_results: OutcomeColumn,
    /// The first and last values of the same number that call for the follow-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<[u32; 2]>,
    /// The outcome of each roll. A roll that is not listed calls for the follow-up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub column: OutcomeColumn,
    /// The outcomes of a further roll. In the classic layout, one that is not listed changes nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub follow_up: OutcomeColumn,
    /// How many throws of the dice the follow-up reads as one number. It is 0 if there is none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follow_up_throws: usize,
    pub error: Accuracy,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whole outcomes, each with a value for every metric of the page.
pub type OutcomeColumn = Vec<Span<Vec<i64>>>;

/// A range of rolls, with both ends included, and what it gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Span<T> {
    pub from: u32,
    pub to: u32,
    pub value: T,
}

impl<T: PartialEq> Span<T> {
    /// Spans from every roll in ascending order, with neighbours of equal value merged.
    pub fn joined(values: impl Iterator<Item = (u32, T)>) -> impl Iterator<Item = Self> {
        let spans = values.map(|(number, value)| Self { from: number, to: number, value });
        spans.coalesce(|a, b| if a.value == b.value { Ok(Self { to: b.to, ..a }) } else { Err((a, b)) })
    }

    /// The same, without the rolls that have no value.
    pub fn joined_with_gaps(values: impl Iterator<Item = (u32, Option<T>)>) -> Vec<Self> {
        let spans = Span::joined(values);
        spans.filter_map(|Span { from, to, value }| Some(Self { from, to, value: value? })).collect()
    }

    pub fn containing(spans: &[Self], number: u32) -> Option<&Self> {
        spans.iter().find(|span| (span.from..=span.to).contains(&number))
    }
}

/// How far all the rolls on a variant are from the source that it was fitted to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accuracy {
    /// The source's trials. 0 if it is exact.
    pub trials: u64,
    /// The earth mover's distance, in the result's own units. Any two words are 1 apart.
    pub distance: f64,
    /// The error of the result's mean, as a share of the true one. For words, the same for the first word's
    /// chance.
    pub bias: f64,
    /// Whether the result's true mean is too near 0 for a share of it to mean anything. `bias` is then a share
    /// of the mean absolute value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mean_is_near_zero: bool,
    /// The worst error in the chance of any word, or of any value of an effect. If the page has neither,
    /// the worst error in the cumulative chances of the first number that varies.
    pub chance: f64,
    /// None for tables of version 1, which did not measure it.
    pub joint: Option<JointAccuracy>,
    /// By metric, for each one that is a number.
    pub means: IndexMap<String, Means>,
    /// By metric, for the main result and for words: points of the source's cumulative distribution.
    pub source: IndexMap<String, Vec<(i64, f64)>>,
}

/// The errors that no metric shows when it is taken alone. Each is a chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JointAccuracy {
    /// That a roll gives an outcome that the source does not have.
    pub impossible: f64,
    /// The worst error in the chance that two events happen together. An event is a word, or a number's
    /// being above its median or not.
    pub together: f64,
    /// The true chance of the likeliest notable result that no roll gives.
    pub omitted: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Means {
    pub table: f64,
    pub source: f64,
    /// The 95% margin of the source's mean, if there were enough trials to estimate it.
    pub margin: Option<f64>,
}

impl Accuracy {
    /// The table's mean of a metric less the source's. It is 0 for a metric of words.
    pub fn mean_error(&self, metric: &str) -> f64 {
        self.means.get(metric).map_or(0.0, |means| means.table - means.source)
    }
}

impl Row {
    /// Whether two rows give the same result on every roll. Their names and errors may differ.
    pub fn has_same_results(&self, other: &Self) -> bool {
        let has_same_results = |(a, b): (&Variant, &Variant)| a.at == b.at && a.has_same_results(b);
        self.cells == other.cells
            && self.variants.len() == other.variants.len()
            && self.variants.iter().zip(&other.variants).all(has_same_results)
    }
}

impl Variant {
    /// Whether it is a classic line with anything that is read on two throws.
    pub fn has_ranges(&self) -> bool {
        !self.effects.is_empty() || self.replaces_cells()
    }

    /// Whether it is a classic line on which some roll may give something other than its cell.
    pub fn replaces_cells(&self) -> bool {
        !self.own_results.is_empty() || self.again.is_some()
    }

    pub fn has_same_results(&self, other: &Self) -> bool {
        (self.modifier, &self.effects, &self.own_results, self.again)
            == (other.modifier, &other.effects, &other.own_results, other.again)
            && (&self.column, &self.follow_up, self.follow_up_throws)
                == (&other.column, &other.follow_up, other.follow_up_throws)
    }
}

/// The position of the main result among the metrics.
pub fn result_of(metrics: &[Metric]) -> usize {
    metrics.iter().position(|metric| metric.role == MetricRole::Result).unwrap_or(0)
}

impl Page {
    pub fn result(&self) -> &Metric {
        &self.metrics[result_of(&self.metrics)]
    }

    /// The metrics in a row's cells, in the order of the cells.
    pub fn cell_metrics<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a Metric> + Clone {
        row.cells.keys().filter_map(|name| self.metrics.iter().find(|metric| metric.name == *name))
    }

    /// The metrics that a row's variants give by ranges, in the order that a player looks them up.
    pub fn effect_metrics<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a Metric> + Clone {
        let with_role = |role| self.metrics.iter().filter(move |metric| metric.role == role);
        let effects =
            [MetricRole::Loss, MetricRole::Effect, MetricRole::Reward].into_iter().flat_map(with_role);
        effects.filter(|metric| !row.cells.contains_key(&metric.name))
    }

    /// The rows as they are printed: grouped by name, with neighbouring names merged if their rows are equal.
    pub fn row_groups(&self) -> Vec<RowGroup<'_>> {
        let named = self.rows.chunk_by(|a, b| a.at == b.at).collect_vec();
        let are_alike = |a: &&[Row], b: &&[Row]| {
            a.len() == b.len() && a.iter().zip(*b).all(|(a, b)| a.has_same_results(b))
        };
        named.chunk_by(are_alike).map(|equal| RowGroup(equal.to_vec())).collect()
    }
}

/// Rows that are printed once, under one name or several. It holds the rows of each name.
pub struct RowGroup<'a>(Vec<&'a [Row]>);

impl<'a> RowGroup<'a> {
    pub fn rows(&self) -> &'a [Row] {
        self.0[0]
    }

    pub fn names(&self) -> impl Iterator<Item = &'a At> {
        self.0.iter().map(|rows| &rows[0].at)
    }

    /// The cases that one printed line stands for.
    pub fn cases(&self, row: usize, variant: usize) -> Vec<&'a Variant> {
        self.0.iter().map(|rows| &rows[row].variants[variant]).collect()
    }
}

impl Tables {
    pub const FORMAT: &str = crate::input::FileKind::TABLES_TAG;
    pub const VERSION: u32 = 2;

    /// The pages that the formats for people give, each with its table's number. If all are unprinted, that is
    /// all of them.
    pub fn printed_pages(&self) -> impl Iterator<Item = (usize, &Page)> + Clone {
        let has_printed = self.pages.iter().any(|page| !page.unprinted);
        (1..).zip(&self.pages).filter(move |(_, page)| !(has_printed && page.unprinted))
    }

    /// Whether they were made from files of trials. Their assumptions then say how those were read.
    pub fn is_from_files(&self) -> bool {
        self.seed.is_none()
    }

    /// The labels of some axes' values.
    pub fn labels<'a>(&'a self, at: &'a At) -> impl Iterator<Item = &'a Label> {
        at.iter().filter_map(|(axis, value)| self.label(axis, value))
    }

    pub fn label(&self, axis: &str, value: &str) -> Option<&Label> {
        self.axes.get(axis)?.values.iter().find(|label| label.value == value)
    }

    /// How many entries there are to print.
    pub fn size(&self) -> usize {
        let mut size = 0;
        for row in self.pages.iter().flat_map(Page::row_groups).flat_map(|group| group.rows()) {
            size += row.cells.values().map(Vec::len).sum::<usize>();
            for variant in &row.variants {
                let ranges: usize = variant.effects.values().map(Vec::len).sum();
                let lines = variant.column.iter().chain(&variant.own_results).chain(&variant.follow_up);
                // One for the modifier, and one for each line's roll.
                size += 1 + ranges + lines.map(|span| 1 + span.value.len()).sum::<usize>();
            }
        }
        size
    }
}
