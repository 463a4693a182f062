//! Reports for a terminal. The colours are always written; the stream drops them where they do not belong.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;

use super::document::{Histogram, percent};
use super::{Block, Document};
use crate::game::{Level, Line, TextGrid, Tone};
use crate::text::{printable, shorten};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const WARNING: Style = AnsiColor::Yellow.on_default();
const SERIES: [Style; 2] = [AnsiColor::Cyan.on_default(), AnsiColor::Yellow.on_default()];

/// Writes for a terminal of some width.
#[derive(Clone, Copy)]
pub struct TextRenderer {
    pub width: usize,
}

/// For a file, which takes no colours.
pub fn plain(document: &Document) -> String {
    anstream::adapter::strip_str(&TextRenderer { width: TextRenderer::WIDEST }.document(document)).to_string()
}

impl TextRenderer {
    /// Longer lines are hard to read, however wide the window.
    pub const WIDEST: usize = 100;

    pub fn document(self, document: &Document) -> String {
        self.paragraph(&document.title, BOLD, 0) + &self.blocks(&document.blocks)
    }

    pub fn blocks(self, blocks: &[Block]) -> String {
        let mut text = String::new();
        let (mut after_figure, mut after_heading) = (false, false);
        for block in blocks {
            let (written, is_apart) = match block {
                Block::Heading(heading) => (self.paragraph(heading, BOLD.underline(), 0), true),
                Block::Verdict(verdict) => (self.paragraph(verdict, BOLD, 0), true),
                Block::Text(words) => (self.paragraph(words, PLAIN, 0), after_figure),
                Block::Aside(words) => (self.paragraph(words, DIM, 0), false),
                Block::Warning(words) => (self.paragraph(words, WARNING, 0), false),
                Block::Command(what, command) => {
                    (format!("{}:\n  {DIM}{}{DIM:#}\n", printable(what), printable(command)), after_figure)
                }
                Block::Log(lines) => (
                    lines.iter().map(|line| self.line(line)).collect(),
                    after_figure && lines[0].level != Level::Heading,
                ),
                Block::Grid(figures) => (grid(figures), true),
                Block::Histogram(chart) => (self.histogram(chart), true),
                Block::Hexes(map) => {
                    let drawn = map.drawn(|mark, code| format!("{0}{code}{0:#}", colour(mark.tone).bold()));
                    (self.paragraph(&map.title, BOLD, 0) + &drawn, true)
                }
                Block::Means(_) | Block::Curves(_) => continue,
            };
            text.extend([if is_apart && !after_heading { "\n" } else { "" }, &written]);
            after_heading = matches!(block, Block::Log(lines) if lines.last().is_some_and(|line| line.level == Level::Heading));
            after_figure = matches!(block, Block::Grid(_) | Block::Histogram(_) | Block::Hexes(_));
        }
        text
    }

    fn line(self, line: &Line) -> String {
        let style = colour(line.tone);
        match line.level {
            Level::Heading => format!("\n{}", self.paragraph(&line.text, style.bold(), 0)),
            level => self.paragraph(&line.text, style, 2 * level as usize),
        }
    }

    fn paragraph(self, text: &str, style: Style, indent: usize) -> String {
        let (first, later) = (" ".repeat(indent), " ".repeat(if indent > 0 { indent + 4 } else { 0 }));
        let options = textwrap::Options::new(self.width).initial_indent(&first).subsequent_indent(&later);
        let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&printable(text), options)
            .iter()
            .map(|line| format!("{style}{line}{style:#}\n"))
            .collect()
    }

    fn histogram(self, chart: &Histogram) -> String {
        const PERCENT: usize = 6;
        let bins = chart.bins.iter().map(|bin| printable(bin)).collect_vec();
        let label = bins.iter().map(|bin| display_width(bin)).max().unwrap_or(0);
        let room = (self.width.min(80).saturating_sub(label + 2) / chart.series.len())
            .saturating_sub(PERCENT + 2)
            .max(4);
        let length = |series: usize, bin: usize| {
            chart.series[series].chances[bin].value / chart.tallest() * room as f64
        };
        let chance = |series: usize, bin: usize| percent(chart.series[series].chances[bin]);
        let [first, second] = SERIES;

        let mut text = self.paragraph(&chart.title, BOLD, 0);
        if let [left, right] = chart.series.as_slice() {
            let [left, right] = [left, right].map(|series| printable(&shorten(&series.name)));
            text += &format!(
                "{first}{left:>0$}{first:#} {1:label$} {second}{right}{second:#}\n",
                room + PERCENT + 1,
                ""
            );
        }
        for (bin, name) in bins.iter().enumerate() {
            text += &if chart.series.len() == 1 {
                format!(
                    "{name:>label$} {:>PERCENT$} {first}{}{first:#}\n",
                    chance(0, bin),
                    bar(length(0, bin))
                )
            } else {
                let (left, right) = (bar_leftward(length(0, bin)), bar_halves(length(1, bin)));
                let (ours, theirs) = (chance(0, bin), chance(1, bin));
                format!(
                    "{ours:>PERCENT$} {first}{left:>room$}{first:#} {name:^label$} {second}{right:<room$}{second:#} {theirs:>PERCENT$}\n"
                )
            };
        }
        text
    }
}

fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
    }
}

fn bar(length: f64) -> String {
    let eighths = (8.0 * length).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Only half blocks come in both directions, so back-to-back bars keep to those.
fn bar_halves(length: f64) -> String {
    bar((2.0 * length).round() / 2.0)
}

fn bar_leftward(length: f64) -> String {
    bar_halves(length).replace('▌', "▐").chars().rev().collect()
}

fn grid(grid: &TextGrid) -> String {
    let safe = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect_vec();
    let mut rows = grid.rows.iter().map(safe).collect_vec();
    (0..grid.head.len()).for_each(|column| line_up_margins(&mut rows, column));
    rows.insert(0, safe(&grid.head));
    let widths = (0..grid.head.len())
        .map(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0))
        .collect_vec();
    let line = |(number, row): (usize, &Vec<String>)| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
            let (style, gap) = (
                if number == 0 { BOLD } else { colour(grid.tone(column)) },
                " ".repeat(width - display_width(text)),
            );
            if grid.words.contains(&column) {
                format!("{style}{text}{style:#}{gap}")
            } else {
                format!("{gap}{style}{text}{style:#}")
            }
        });
        format!("{}\n", cells.format("  ").to_string().trim_end())
    };
    rows.iter().enumerate().map(line).collect()
}

/// Pads a column of figures so that their ± signs stand under one another.
fn line_up_margins(rows: &mut [Vec<String>], column: usize) {
    let tail = |cell: &str| cell.find(" ± ").map_or(0, |at| display_width(&cell[at..]));
    let longest = rows.iter().map(|row| tail(&row[column])).max().unwrap_or(0);
    for row in rows {
        let padding = " ".repeat(longest - tail(&row[column]));
        row[column] += &padding;
    }
}
