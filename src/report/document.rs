//! A report before it has a format. All of its strings are plain text, which each format escapes.

use crate::game::{Grid, Line};
use crate::odds::Estimate;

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
    Grid(Grid),
    Histogram(Histogram),
    Means(Means),
    Curves(Curves),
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
