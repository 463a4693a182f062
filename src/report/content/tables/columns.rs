//! The layouts that have a column of whole outcomes for each variant, set out as panels.

use std::ptr;

use itertools::Itertools;

use super::accuracy::error_columns;
use super::classic::scale;
use super::{group_names, range};
use crate::game::{Metric, MetricRole, TextGrid};
use crate::report::Block;
use crate::tables::{Layout, OutcomeColumn, Page, RowGroup, Span, TableDice, TableRoll, Tables, Variant};
use crate::text::{capital, join};

/// About how many characters of a table fit across a printed page.
pub const PAGE_WIDTH: usize = 125;

/// The most lines in a column that fit a page, and the most that are worth folding to fill its width.
const LINES: (usize, usize) = (52, 24);

pub struct Panel {
    /// With its other names.
    pub name: (String, String),
    pub head: Vec<String>,
    pub lines: Vec<Vec<Cell>>,
    /// Each a heading and then a figure for each column, or for each pair of them.
    pub errors: Vec<Vec<String>>,
    /// If each variant has rolls of its own, how many pairs of columns it is folded into.
    pub folds: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    pub is_roll: bool,
    /// Which of the first metric's words it is, for colour.
    pub word: Option<i64>,
    pub is_loss: bool,
    pub is_marked: bool,
}

/// Writes outcomes briefly.
pub struct Shorthand<'a> {
    metrics: &'a [Metric],
    /// Whether words stand alone, and so have room to be spelled out.
    is_plain: bool,
}

/// The shortest start of a name that none of the `others` has.
fn initials(name: &str, others: &[String]) -> String {
    let ends = name.char_indices().skip(1).map(|letter| letter.0).chain([name.len()]);
    let is_its_own = |start: &&str| {
        others.iter().all(|other| other == name || !other.to_lowercase().starts_with(&start.to_lowercase()))
    };
    capital(ends.map(|end| &name[..end]).find(is_its_own).unwrap_or(name))
}

impl<'a> Shorthand<'a> {
    pub fn new(page: &'a Page) -> Self {
        Self { metrics: &page.metrics, is_plain: page.metrics.len() == 1 }
    }

    fn word(&self, metric: &Metric, value: i64) -> String {
        let all = (0..metric.words.len() as i64).map(|word| metric.show(word)).collect_vec();
        if self.is_plain { capital(&metric.show(value)) } else { initials(&metric.show(value), &all) }
    }

    fn effect(&self, metric: &Metric) -> String {
        let all =
            self.metrics.iter().filter(|metric| metric.role.is_effect()).map(|metric| metric.heading.clone());
        if metric.role == MetricRole::Loss {
            metric.heading.clone()
        } else {
            initials(&metric.heading, &all.collect_vec())
        }
    }

    pub fn write(&self, outcome: &[i64]) -> String {
        let all = || self.metrics.iter().zip(outcome.iter().copied());
        let words = all().filter(|one| !one.0.is_number()).map(|(metric, value)| self.word(metric, value));
        let numbers = all()
            .filter(|one| one.0.is_number() && !one.0.role.is_effect())
            .map(|(metric, value)| metric.show(value))
            .join("/");
        let effects = all().filter(|one| one.0.role.is_effect() && one.1 != 0).map(|(metric, value)| {
            if value == 1 { self.effect(metric) } else { format!("{value}{}", self.effect(metric)) }
        });
        words.chain([numbers]).chain(effects).filter(|part| !part.is_empty()).join(" ")
    }

    /// How to read a cell.
    pub fn key(&self) -> String {
        let words = self.metrics.iter().filter(|metric| !metric.is_number()).map(|metric| {
            let each = (0..metric.words.len() as i64)
                .map(|word| format!("{} {}", self.word(metric, word), metric.show(word)));
            if self.is_plain {
                format!("the {}", metric.prose)
            } else {
                format!("the {} ({})", metric.prose, each.format(", "))
            }
        });
        let (effects, numbers): (Vec<_>, Vec<_>) = self
            .metrics
            .iter()
            .filter(|metric| metric.is_number())
            .partition(|metric| metric.role.is_effect());
        let numbers = numbers.iter().map(|metric| &metric.prose).join(" / ");
        let effects =
            effects.iter().map(|metric| format!("{} {}", self.effect(metric), metric.prose)).join(", ");
        let effects =
            (!effects.is_empty()).then(|| format!("any effects, with their number if over one ({effects})"));
        format!(
            "A cell gives {}.",
            words.chain([numbers]).chain(effects).filter(|part| !part.is_empty()).format("; then ")
        )
    }
}

pub fn instructions(tables: &Tables) -> Vec<String> {
    let has_follow_up = tables.entries().any(|entry| !entry.variant.follow_up.is_empty());
    let steps = [
        Some(format!("Find the column that fits. Roll {}{}, and read across.", tables.dice, scale(tables.dice))),
        has_follow_up.then(|| "Where it says \"again\", roll once more and read the lines marked ↳, which hold the results too rare for one roll in a hundred.".to_owned()),
    ];
    steps.into_iter().flatten().collect()
}

/// Neighbouring variants that read the same, and the cases that they stand for.
struct Twins<'a> {
    heading: String,
    /// Whether the axis's name has been taken off the heading.
    is_bare: bool,
    cases: Vec<&'a Variant>,
    /// The first roll, or with `true` the follow-up, and its number.
    marks: Vec<(bool, u32)>,
}

impl<'a> Twins<'a> {
    /// Its lines, each of the first roll or of the follow-up. None stands for "roll again".
    fn lines(&self) -> Vec<(bool, Span<Option<&'a [i64]>>)> {
        let Variant { column, follow_up, .. } = self.cases[0];
        let lines = |spans: &'a OutcomeColumn, is_second| {
            spans.iter().map(move |span| {
                (is_second, Span { from: span.from, to: span.to, value: Some(&span.value[..]) })
            })
        };
        let again = column
            .first()
            .filter(|_| !follow_up.is_empty())
            .map(|first| (false, Span { from: 0, to: first.from.saturating_sub(1), value: None }));
        again.into_iter().chain(lines(follow_up, true)).chain(lines(column, false)).collect()
    }

    fn is_marked<T>(&self, is_second: bool, span: &Span<T>) -> bool {
        self.marks.iter().any(|mark| mark.0 == is_second && (span.from..=span.to).contains(&mark.1))
    }
}

struct Setter<'a> {
    dice: TableDice,
    shorthand: Shorthand<'a>,
}

impl Setter<'_> {
    fn roll<T>(&self, is_second: bool, span: &Span<T>, is_marked: bool) -> Cell {
        let is_any = (span.from, span.to) == (self.dice.number(0), self.dice.highest());
        let text = if is_any { "any".to_owned() } else { range(span, |number| self.dice.show(number)) };
        Cell {
            text: if is_second { format!("↳ {text}") } else { text },
            is_roll: true,
            is_marked,
            ..Cell::default()
        }
    }

    fn outcome(&self, outcome: Option<&[i64]>, is_marked: bool) -> Cell {
        let Some(outcome) = outcome else {
            return Cell { text: "again".to_owned(), is_marked, ..Cell::default() };
        };
        let metrics = self.shorthand.metrics;
        Cell {
            text: self.shorthand.write(outcome),
            is_roll: false,
            word: (!metrics[0].is_number()).then_some(outcome[0]),
            is_loss: metrics
                .iter()
                .zip(outcome)
                .any(|(metric, &value)| metric.role == MetricRole::Loss && value != 0),
            is_marked,
        }
    }

    /// A line for each roll, or for each run of rolls that no column tells apart.
    fn by_roll(&self, columns: &[Twins]) -> Vec<Vec<Cell>> {
        let outcomes = |number| {
            columns
                .iter()
                .map(|twins| Span::containing(&twins.cases[0].column, number).map(|span| &span.value[..]))
                .collect_vec()
        };
        let numbers = (0..self.dice.faces()).map(|face| self.dice.number(face));
        let line = |span: Span<Vec<Option<&[i64]>>>| {
            let cells = columns
                .iter()
                .zip(&span.value)
                .map(|(twins, &outcome)| self.outcome(outcome, twins.is_marked(false, &span)));
            [self.roll(false, &span, false)].into_iter().chain(cells).collect()
        };
        Span::joined(numbers.map(|number| (number, outcomes(number)))).map(line).collect()
    }

    /// A line for each outcome, with the rolls that give it.
    fn by_outcome(&self, columns: &[Twins]) -> Vec<Vec<Cell>> {
        let kinds = columns
            .iter()
            .flat_map(Twins::lines)
            .map(|(is_second, span)| (span.value.is_none(), is_second, span.value));
        let line = |(_, is_second, outcome): (bool, bool, Option<&[i64]>)| {
            let cell = |twins: &Twins| match twins
                .lines()
                .into_iter()
                .find(|line| (line.0, line.1.value) == (is_second, outcome))
            {
                Some((_, span)) => {
                    Cell { is_roll: false, ..self.roll(false, &span, twins.is_marked(is_second, &span)) }
                }
                None => Cell { text: "–".to_owned(), ..Cell::default() },
            };
            let name = self.outcome(outcome, false);
            let name = Cell {
                text: if is_second { format!("↳ {}", name.text) } else { name.text },
                is_roll: true,
                ..name
            };
            [name].into_iter().chain(columns.iter().map(cell)).collect()
        };
        kinds.sorted_by_key(|kind| (kind.1, kind.0, kind.2)).dedup().map(line).collect()
    }

    /// Each column with rolls of its own.
    fn paired(&self, columns: &[Twins], folds: usize) -> Vec<Vec<Cell>> {
        let pairs = |twins: &Twins| {
            let pair = |(is_second, span): (bool, Span<Option<&[i64]>>)| {
                let is_marked = twins.is_marked(is_second, &span);
                [self.roll(is_second, &span, is_marked), self.outcome(span.value, is_marked)]
            };
            twins.lines().into_iter().map(pair).collect_vec()
        };
        let columns = columns.iter().map(pairs).collect_vec();
        let depth = columns.iter().map(Vec::len).max().unwrap_or(0).div_ceil(folds);
        let line = |line: usize| {
            let places = columns.iter().cartesian_product(0..folds);
            places
                .flat_map(|(column, fold)| column.get(fold * depth + line).cloned().unwrap_or_default())
                .collect()
        };
        (0..depth).map(line).collect()
    }
}

/// A band's columns, in whichever arrangement is shortest, and in as many panels as their width takes.
/// `marked` lights up one reading.
pub fn panels(
    tables: &Tables,
    page: &Page,
    group: &RowGroup,
    width: usize,
    marked: Option<(&Variant, TableRoll)>,
) -> Vec<Panel> {
    let (setter, variants) =
        (Setter { dice: tables.dice, shorthand: Shorthand::new(page) }, &group.rows()[0].variants);
    let axis =
        variants[0].at.keys().next().and_then(|axis| tables.axes.get(axis)).map_or("", |axis| &axis.title);
    let numbered = variants.iter().enumerate().collect_vec();
    let twins = |run: &[(usize, &Variant)]| {
        let names = run.iter().map(|one| super::heading(tables, &one.1.at)).collect_vec();
        let short = names
            .iter()
            .map(|name| name.strip_prefix(axis).filter(|rest| rest.starts_with(' ')).unwrap_or(name).trim())
            .collect_vec();
        let cases = run.iter().flat_map(|one| group.cases(0, one.0)).collect_vec();
        let marks = marked.filter(|marked| cases.iter().any(|case| ptr::eq(*case, marked.0))).map_or(
            Vec::new(),
            |(variant, roll)| {
                let [first, second] = [roll.first, roll.second].map(|face| tables.dice.number(face));
                [(false, first)]
                    .into_iter()
                    .chain(Span::containing(&variant.column, first).is_none().then_some((true, second)))
                    .collect()
            },
        );
        let is_bare = short[0] != names[0];
        let heading = if let [first, _, .., last] = short[..] {
            format!("{first} to {last}")
        } else {
            join(short, "or")
        };
        Twins { is_bare, heading, cases, marks }
    };
    let columns = numbered.chunk_by(|a, b| a.1.has_same_results(b.1)).map(twins).collect_vec();

    let longest = columns.iter().map(|twins| twins.lines().len()).max().unwrap_or(0);
    let is_by_roll = tables.layout == Layout::Crt
        || variants.iter().all(|one| one.follow_up.is_empty())
            && setter.by_roll(&columns).len() <= longest.min(LINES.1);
    let kinds = columns.iter().flat_map(Twins::lines).map(|line| (line.0, line.1.value)).unique().count();
    let is_paired = !is_by_roll && kinds > 2 * longest.min(6);
    let outcomes = columns
        .iter()
        .flat_map(Twins::lines)
        .filter_map(|line| line.1.value)
        .filter(|_| is_by_roll || is_paired);
    let widest =
        outcomes.map(|outcome| setter.shorthand.write(outcome).chars().count()).max().unwrap_or(0).max(5);
    let room =
        (if is_paired { width / (widest + 10) } else { width.saturating_sub(16) / (widest + 2) }).max(1);
    let folds = is_paired
        .then(|| longest.div_ceil(LINES.0).max((room / columns.len()).min(longest.div_ceil(LINES.1))));
    let most = (room / folds.unwrap_or(1)).max(1);

    let errors = error_columns(tables, page);
    let panel = |columns: &[Twins]| {
        let named = |twins: &Twins| {
            if twins.is_bare { format!("{axis} {}", twins.heading) } else { twins.heading.clone() }
        };
        let corner = format!(
            "{}{}",
            if is_by_roll { "Roll" } else { "Result" },
            if axis.is_empty() { String::new() } else { format!(" \\ {axis}") }
        );
        Panel {
            name: group_names(tables, group),
            head: match folds {
                Some(folds) => columns
                    .iter()
                    .flat_map(|twins| std::iter::repeat_n(["Roll".to_owned(), named(twins)], folds).flatten())
                    .collect(),
                None => {
                    [corner].into_iter().chain(columns.iter().map(|twins| twins.heading.clone())).collect()
                }
            },
            lines: match folds {
                Some(folds) => setter.paired(columns, folds),
                None if is_by_roll => setter.by_roll(columns),
                None => setter.by_outcome(columns),
            },
            errors: errors
                .iter()
                .map(|error| {
                    [error.heading.clone()]
                        .into_iter()
                        .chain(columns.iter().map(|twins| error.worst(&twins.cases)))
                        .collect()
                })
                .collect(),
            folds,
        }
    };
    columns.chunks(columns.len().div_ceil(columns.len().div_ceil(most))).map(panel).collect()
}

impl Panel {
    /// Its errors as lines under its columns. A table without any needs only say so.
    pub fn error_lines(&self) -> Vec<Vec<String>> {
        let line = |line: &Vec<String>| match self.folds {
            Some(folds) => line[1..]
                .iter()
                .flat_map(|figure| {
                    [line[0].clone(), figure.clone()].into_iter().pad_using(2 * folds, |_| String::new())
                })
                .collect(),
            None => line.clone(),
        };
        let is_true = self
            .errors
            .iter()
            .flat_map(|line| &line[1..])
            .all(|figure| !figure.contains(|digit| matches!(digit, '1'..='9')));
        self.errors.iter().map(line).take(if is_true { 1 } else { usize::MAX }).collect()
    }
}

pub fn blocks(tables: &Tables, page: &Page, width: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    for panel in page.row_groups().iter().flat_map(|group| panels(tables, page, group, width, None)) {
        let name = [&panel.name.0, &panel.name.1].into_iter().filter(|part| !part.is_empty()).join(": ");
        blocks.extend((!name.is_empty()).then_some(Block::Verdict(name)));
        let lines = panel.lines.iter().map(|line| line.iter().map(|cell| cell.text.clone()).collect());
        let lines = lines.chain([vec![String::new(); panel.head.len()]]).chain(panel.error_lines());
        blocks.push(Block::Grid(TextGrid::new(&panel.head, lines, 0..panel.head.len())));
    }
    blocks
}
