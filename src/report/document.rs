//! A report before it has a format. All of its strings are plain text, which each format escapes.

use std::collections::HashMap;

use super::drawing::{Timeline, WorldMap};
use crate::game::{Line, TextGrid, Tone};
use crate::odds::Estimate;

/// Where a cell's margin starts, as in "35.9% ± 0.3", or its interval, as in "80% (49–94)".
pub fn margin_start(cell: &str) -> Option<usize> {
    let is_interval = |&start: &usize| {
        let ends = cell[start + 2..].strip_suffix(')').and_then(|range| range.split_once('–'));
        let figures = ends.map(|(low, high)| [cell[..start].trim_end_matches('%'), low, high]);
        figures.is_some_and(|figures| figures.iter().all(|figure| figure.parse::<f64>().is_ok()))
    };
    cell.find(" ± ").or_else(|| cell.find(" (").filter(is_interval))
}

pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Document {
    /// The document as the command shows it, with its advice on flags and commands.
    pub fn for_command(self) -> Self {
        Self { blocks: Block::all_for_command(self.blocks), ..self }
    }
}

pub enum Block {
    Heading(String),
    Text(String),
    /// The point of the report.
    Verdict(String),
    /// Small print.
    Aside(String),
    Warning(String),
    /// A command line to copy.
    Command {
        purpose: String,
        command: String,
    },
    /// What one host shows in place of the plain block before it. Only such a block may advise a flag, a
    /// command or one of the app's controls. Renderers skip it, so the library never shows it.
    ForHost(Audience, Box<Block>),
    Log(Vec<Line>),
    /// A doctrine card. Its lines are numbered, since the first that applies is the one to follow.
    Card {
        title: String,
        lines: Vec<String>,
    },
    Grid(TextGrid),
    Histogram(Histogram),
    BarChart(BarChart),
    Curves(Curves),
    HexMap(HexMap),
    WorldMap(Box<WorldMap>),
    Timeline(Timeline),
}

/// A host that has advice of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Command,
    App,
}

impl Block {
    /// This block, followed by the one that the command shows in its place.
    pub fn or_for_command(self, replacement: Self) -> [Self; 2] {
        [self, Self::ForHost(Audience::Command, Box::new(replacement))]
    }

    pub fn all_for_command(blocks: Vec<Self>) -> Vec<Self> {
        Self::all_for(Audience::Command, blocks)
    }

    /// Puts each of this host's [`Self::ForHost`] blocks in place of the plain block before it.
    pub fn all_for(host: Audience, blocks: Vec<Self>) -> Vec<Self> {
        let mut shown = Vec::new();
        for block in blocks {
            match block {
                Self::ForHost(audience, replacement) if audience == host => {
                    shown.pop();
                    shown.push(*replacement);
                }
                Self::ForHost(..) => {}
                plain => shown.push(plain),
            }
        }
        shown
    }
}

/// One distribution, or two back to back.
pub struct Histogram {
    pub title: String,
    /// The label of each bin.
    pub bins: Vec<String>,
    pub series: Vec<HistogramSeries>,
    /// For one distribution of a number. It may have narrower bins than the bars have.
    pub cumulative: Option<Vec<CumulativeRow>>,
}

/// A bin, with its chances as they are printed.
pub struct CumulativeRow {
    pub label: String,
    /// Its own chance, for drawing.
    pub percent: f64,
    pub chance: String,
    /// Of this bin or a higher one.
    pub at_least: String,
    /// Of this bin or a lower one.
    pub at_most: String,
}

pub struct HistogramSeries {
    /// Empty if it is the only series.
    pub name: String,
    /// For each bin, in percent.
    pub chances: Vec<Estimate>,
    /// The same, as printed beside the bars.
    pub texts: Vec<String>,
}

impl HistogramSeries {
    /// The most decimals of a printed chance.
    pub const DECIMALS: usize = 1;
}

impl Histogram {
    /// The same figures as a grid, for the formats that cannot draw.
    pub fn as_grid(&self) -> TextGrid {
        if let Some(rows) = &self.cumulative {
            let cells = |row: &CumulativeRow| {
                [&row.label, &row.chance, &row.at_least, &row.at_most].map(String::clone).to_vec()
            };
            return TextGrid::new(
                [&self.title, "Chance", "At least", "At most"],
                rows.iter().map(cells),
                [0],
            );
        }
        let mut head = vec![self.title.as_str()];
        for series in &self.series {
            head.push(if series.name.is_empty() { "Chance" } else { &series.name });
        }
        let rows = self.bins.iter().enumerate().map(|(bin, label)| {
            labelled_row(label, self.series.iter().map(|series| series.texts[bin].clone()))
        });
        TextGrid::new(head, rows, [0])
    }

    /// The greatest chance of any bin, in percent.
    pub fn tallest(&self) -> f64 {
        self.series.iter().flat_map(|series| &series.chances).map(|chance| chance.value).fold(0.0, f64::max)
    }
}

/// A grid's row: a label, and then the cells.
pub fn labelled_row(label: &str, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut row = vec![label.to_owned()];
    row.extend(cells);
    row
}

/// One figure of several scenarios. It repeats a grid, so only formats that can draw show it.
pub struct BarChart {
    pub title: String,
    pub bars: Vec<ChartBar>,
}

pub struct ChartBar {
    pub label: String,
    pub estimate: Estimate,
}

/// A line chart of a figure, round by round. It repeats a log, so only formats that can draw show it.
pub struct Curves {
    pub title: String,
    /// What a round is called. Rounds are numbered from 1.
    pub x_label: String,
    pub series: Vec<CurveSeries>,
}

pub struct CurveSeries {
    pub name: String,
    /// For each round.
    pub values: Vec<f64>,
}

/// A rectangle of hexes, with every second row set half a hex to the right.
pub struct HexMap {
    pub title: String,
    /// The headings of the columns. Rows are numbered from 1.
    pub columns: Vec<char>,
    pub rows: usize,
    /// By column and row.
    pub marks: HashMap<(usize, usize), HexMark>,
}

pub struct HexMark {
    /// The few characters that are drawn in the hex.
    pub code: String,
    pub meaning: String,
    pub tone: Tone,
}

impl HexMap {
    /// The map in characters, four to a hex. `style` may add colour to each mark's padded code.
    pub fn as_text(&self, style: impl Fn(&HexMark, String) -> String) -> String {
        let head: String = self.columns.iter().map(|name| format!("{name:^4}")).collect();
        let mut lines = vec![format!("   {head}")];
        for row in 0..self.rows {
            let indent = if row % 2 == 1 { "  " } else { "" };
            let mut line = format!("{:>2} {indent}", row + 1);
            for column in 0..self.columns.len() {
                match self.marks.get(&(column, row)) {
                    Some(mark) => line += &style(mark, format!("{:^4}", mark.code)),
                    None => line += " ·  ",
                }
            }
            lines.push(line);
        }
        lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
    }
}
