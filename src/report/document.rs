//! A report before it has a format. All of its strings are plain text, which each format escapes.

use std::collections::HashMap;

use crate::game::{Line, TextGrid, Tone};
use crate::odds::Estimate;

/// A chance in percent, to the digits that it has and at most one decimal.
pub fn percent(chance: Estimate) -> String {
    match chance.value {
        0.0 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        _ => format!("{}%", Estimate { margin: chance.margin.max(0.1), ..chance }.rounded()),
    }
}

pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    Text(String),
    /// The point of the report.
    Verdict(String),
    /// Small print.
    Aside(String),
    Warning(String),
    /// A command to copy, and what it does.
    Command(String, String),
    Log(Vec<Line>),
    Grid(TextGrid),
    Histogram(Histogram),
    Means(Means),
    Curves(Curves),
    Hexes(Hexes),
}

/// One distribution, or two back to back.
pub struct Histogram {
    pub title: String,
    pub bins: Vec<String>,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    /// For each bin, in percent.
    pub chances: Vec<Estimate>,
}

impl Histogram {
    /// For the formats that cannot draw.
    pub fn as_grid(&self) -> TextGrid {
        let names =
            self.series.iter().map(|series| if series.name.is_empty() { "Chance" } else { &series.name });
        let row = |(bin, name): (usize, &String)| {
            [name.clone()]
                .into_iter()
                .chain(self.series.iter().map(|series| percent(series.chances[bin])))
                .collect()
        };
        TextGrid::new(
            [self.title.as_str()].into_iter().chain(names),
            self.bins.iter().enumerate().map(row),
            [0],
        )
    }

    pub fn tallest(&self) -> f64 {
        self.series.iter().flat_map(|series| &series.chances).map(|chance| chance.value).fold(0.0, f64::max)
    }
}

/// One figure of several fights. It repeats a grid, so only formats that can draw show it.
pub struct Means {
    pub title: String,
    pub bars: Vec<(String, Estimate)>,
}

/// A figure round by round. It repeats a log, so only formats that can draw show it.
pub struct Curves {
    pub title: String,
    /// What the rounds, from 1, are called.
    pub along: String,
    pub series: Vec<(String, Vec<f64>)>,
}

/// A rectangle of hexes, with every second row set half a hex to the right.
pub struct Hexes {
    pub title: String,
    /// The headings of the columns. Rows are numbered from 1.
    pub columns: Vec<char>,
    pub rows: usize,
    /// By column and row.
    pub marks: HashMap<(usize, usize), Mark>,
}

pub struct Mark {
    /// A few letters and digits.
    pub code: String,
    pub meaning: String,
    pub tone: Tone,
}

impl Hexes {
    /// In characters, with `paint` to dress each mark.
    pub fn drawn(&self, paint: impl Fn(&Mark, String) -> String) -> String {
        let head: String = self.columns.iter().map(|name| format!("{name:^4}")).collect();
        let row = |row: usize| {
            let hex = |column| {
                self.marks
                    .get(&(column, row))
                    .map_or(" ·  ".to_owned(), |mark| paint(mark, format!("{:^4}", mark.code)))
            };
            format!(
                "{:>2} {}{}",
                row + 1,
                ["", "  "][row % 2],
                (0..self.columns.len()).map(hex).collect::<String>()
            )
        };
        [format!("   {head}")]
            .into_iter()
            .chain((0..self.rows).map(row))
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }
}
