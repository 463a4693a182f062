//! Draws documents as text for a terminal. Colours are always written, and the caller strips them
//! where they do not belong.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;

use super::document::{Block, CumulativeRow, Document, HexMap, Histogram, margin_start};
use crate::game::{Level, Line, TextGrid, Tone};
use crate::text::{printable, shorten};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const WARNING: Style = AnsiColor::Yellow.on_default();
const FIRST_SERIES: Style = AnsiColor::Cyan.on_default();
const SECOND_SERIES: Style = AnsiColor::Yellow.on_default();

/// A wider cell runs over its column, so that one long name does not widen every row.
const MAX_COLUMN_WIDTH: usize = 60;

const MAX_CHART_WIDTH: usize = 80;
const MIN_BAR_WIDTH: usize = 4;

#[derive(Clone, Copy)]
pub struct TextRenderer {
    /// Paragraphs wrap at this many characters.
    pub width: usize,
}

impl TextRenderer {
    /// Longer lines are hard to read, however wide the window.
    pub const MAX_WIDTH: usize = 100;

    pub fn document(self, document: &Document) -> String {
        self.paragraph(&document.title, BOLD, 0) + &self.blocks(&document.blocks)
    }

    pub fn blocks(self, blocks: &[Block]) -> String {
        let mut text = String::new();
        let mut previous = None;
        for block in blocks {
            let Some(drawn) = self.block(block) else { continue };
            if needs_blank_line(previous, block) {
                text.push('\n');
            }
            text += &drawn;
            previous = Some(block);
        }
        text
    }

    /// `None` for a block that a terminal leaves out.
    fn block(self, block: &Block) -> Option<String> {
        Some(match block {
            Block::Heading(text) => self.paragraph(text, BOLD.underline(), 0),
            Block::Verdict(text) => self.paragraph(text, BOLD, 0),
            Block::Text(text) => self.paragraph(text, PLAIN, 0),
            Block::Aside(text) => self.paragraph(text, DIM, 0),
            Block::Warning(text) => self.paragraph(text, WARNING, 0),
            Block::Command { purpose, command } => {
                format!("{}:\n  {DIM}{}{DIM:#}\n", printable(purpose), printable(command))
            }
            Block::Log(lines) => lines.iter().map(|line| self.log_line(line)).collect(),
            Block::Card { title, lines } => self.card(title, lines),
            Block::Grid(cells) => grid(cells),
            Block::Histogram(chart) => match &chart.cumulative {
                Some(rows) => self.cumulative_histogram(chart, rows),
                None => self.histogram(chart),
            },
            Block::HexMap(map) => self.hex_map(map),
            Block::BarChart(_)
            | Block::Curves(_)
            | Block::WorldMap(_)
            | Block::Timeline(_)
            | Block::ForHost(..) => return None,
        })
    }

    fn log_line(self, line: &Line) -> String {
        let style = colour(line.tone);
        match line.level {
            Level::Heading => format!("\n{}", self.paragraph(&line.text, style.bold(), 0)),
            level => self.paragraph(&line.text, style, 2 * level as usize),
        }
    }

    fn card(self, title: &str, lines: &[String]) -> String {
        let numbered = (1..).zip(lines).map(|(number, line): (usize, _)| {
            let number = format!("{number:>3}. ");
            self.wrapped(line, PLAIN, &number, &" ".repeat(number.len()))
        });
        self.paragraph(title, BOLD, 0) + &numbered.collect::<String>()
    }

    fn paragraph(self, text: &str, style: Style, indent: usize) -> String {
        /// The rest of a wrapped log line is set in further, so that it is not taken for a new line.
        const HANGING_INDENT: usize = 4;
        let first_indent = " ".repeat(indent);
        let later_indent = " ".repeat(if indent > 0 { indent + HANGING_INDENT } else { 0 });
        self.wrapped(text, style, &first_indent, &later_indent)
    }

    fn wrapped(self, text: &str, style: Style, first_indent: &str, later_indent: &str) -> String {
        let options = textwrap::Options::new(self.width)
            .initial_indent(first_indent)
            .subsequent_indent(later_indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let text = printable(text);
        textwrap::wrap(&text, options).iter().map(|line| format!("{style}{line}{style:#}\n")).collect()
    }

    fn hex_map(self, map: &HexMap) -> String {
        let hexes = map.as_text(|mark, code| {
            let style = colour(mark.tone).bold();
            format!("{style}{code}{style:#}")
        });
        self.paragraph(&map.title, BOLD, 0) + &hexes
    }

    /// The chart's grid, with a bar after each row.
    fn cumulative_histogram(self, chart: &Histogram, rows: &[CumulativeRow]) -> String {
        let mut figures = TextGrid { words: Vec::new(), ..chart.as_grid() };
        figures.head[0].clear();
        let figures = grid(&figures);
        let (head, lines) = figures.split_once('\n').expect("a grid has a head");
        let room = self.width.min(MAX_CHART_WIDTH).saturating_sub(display_width(head) + 1);
        let tallest = rows.iter().map(|row| row.percent).fold(0.0, f64::max);

        let mut text = format!("{}{head}\n", self.paragraph(&chart.title, BOLD, 0));
        for (line, row) in lines.lines().zip(rows) {
            let bar = bar(row.percent / tallest * room.max(MIN_BAR_WIDTH) as f64);
            text += &format!("{line} {FIRST_SERIES}{bar}{FIRST_SERIES:#}\n");
        }
        text
    }

    /// A horizontal bar for each bin. Two series stand back to back, with the labels between them.
    fn histogram(self, chart: &Histogram) -> String {
        /// Room for a chance such as `100.0%`.
        const CHANCE_WIDTH: usize = 6;
        let labels = chart.bins.iter().map(|label| printable(label)).collect_vec();
        let label_width = column_width(labels.iter().map(|label| display_width(label)));
        let series_width =
            self.width.min(MAX_CHART_WIDTH).saturating_sub(label_width + 2) / chart.series.len();
        let bar_width = series_width.saturating_sub(CHANCE_WIDTH + 2).max(MIN_BAR_WIDTH);
        let length = |series: usize, bin: usize| {
            chart.series[series].chances[bin].value / chart.tallest() * bar_width as f64
        };
        let chance = |series: usize, bin: usize| &chart.series[series].texts[bin];
        let first = |text: String| format!("{FIRST_SERIES}{text}{FIRST_SERIES:#}");
        let second = |text: String| format!("{SECOND_SERIES}{text}{SECOND_SERIES:#}");

        let mut text = self.paragraph(&chart.title, BOLD, 0);
        if let [left, right] = chart.series.as_slice() {
            let left_width = bar_width + CHANCE_WIDTH + 1;
            let left_name = first(format!("{:>left_width$}", printable(&shorten(&left.name))));
            let right_name = second(printable(&shorten(&right.name)));
            text += &format!("{left_name} {:label_width$} {right_name}\n", "");
            for (bin, label) in labels.iter().enumerate() {
                let left_bar = first(format!("{:>bar_width$}", leftward_bar(length(0, bin))));
                let right_bar = second(format!("{:<bar_width$}", bar_in_halves(length(1, bin))));
                text += &format!(
                    "{:>CHANCE_WIDTH$} {left_bar} {label:^label_width$} {right_bar} {:>CHANCE_WIDTH$}\n",
                    chance(0, bin),
                    chance(1, bin)
                );
            }
        } else {
            for (bin, label) in labels.iter().enumerate() {
                let bar = first(bar(length(0, bin)));
                text += &format!("{label:>label_width$} {:>CHANCE_WIDTH$} {bar}\n", chance(0, bin));
            }
        }
        text
    }
}

fn needs_blank_line(previous: Option<&Block>, block: &Block) -> bool {
    let is_heading = |line: &Line| line.level == Level::Heading;
    if matches!(previous, Some(Block::Log(lines)) if lines.last().is_some_and(is_heading)) {
        return false;
    }
    let follows_figure = matches!(
        previous,
        Some(Block::Card { .. } | Block::Grid(_) | Block::Histogram(_) | Block::HexMap(_))
    );
    match block {
        Block::Aside(_) | Block::Warning(_) => false,
        Block::Text(_) | Block::Command { .. } => follows_figure,
        // A heading in a log brings its own blank line.
        Block::Log(lines) => follows_figure && !is_heading(&lines[0]),
        _ => true,
    }
}

fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
    }
}

/// A bar that is `length` characters long, to the nearest eighth.
fn bar(length: f64) -> String {
    let eighths = (8.0 * length).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Only half blocks come in both directions, so back-to-back bars are rounded to halves.
fn bar_in_halves(length: f64) -> String {
    bar((2.0 * length).round() / 2.0)
}

fn leftward_bar(length: f64) -> String {
    bar_in_halves(length).replace('▌', "▐").chars().rev().collect()
}

fn column_width(cell_widths: impl Iterator<Item = usize>) -> usize {
    cell_widths.filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
}

fn grid(grid: &TextGrid) -> String {
    let printable_row = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect_vec();
    let mut rows = grid.rows.iter().map(printable_row).collect_vec();
    add_shading(&mut rows, grid);
    for column in 0..grid.head.len() {
        align_margins(&mut rows, column);
    }
    rows.insert(0, printable_row(&grid.head));
    let width_of = |column: usize| column_width(rows.iter().map(|row| display_width(&row[column])));
    let widths = (0..grid.head.len()).map(width_of).collect_vec();

    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let mut cells = Vec::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let style = match index.checked_sub(1).map(|row| grid.shade(row, column)) {
                None => BOLD,
                Some(0) => colour(grid.tone(column)),
                Some(1..) => FIRST_SERIES,
                Some(_) => SECOND_SERIES,
            };
            let padding = " ".repeat(width.saturating_sub(display_width(cell)));
            cells.push(if grid.words.contains(&column) {
                format!("{style}{cell}{style:#}{padding}")
            } else {
                format!("{padding}{style}{cell}{style:#}")
            });
        }
        text += cells.join("  ").trim_end();
        text.push('\n');
    }
    text
}

/// Ends each cell of a shaded grid with a block, which is the darker the higher its figure. That shows without colours.
fn add_shading(rows: &mut [Vec<String>], grid: &TextGrid) {
    const BLOCKS: [&str; 7] = ["  ", "· ", "░ ", "░░", "▒▒", "▓▓", "██"];
    for (index, row) in rows.iter_mut().enumerate().filter(|_| !grid.shades.is_empty()) {
        for (column, cell) in row.iter_mut().enumerate().filter(|(column, _)| !grid.words.contains(column)) {
            let block = if cell.contains(char::is_numeric) {
                BLOCKS[(grid.shade(index, column) + 3) as usize]
            } else {
                BLOCKS[0]
            };
            *cell = format!("{cell} {block}");
        }
    }
}

/// Pads a column of figures so that their ± signs stand under one another.
fn align_margins(rows: &mut [Vec<String>], column: usize) {
    let margin_width = |cell: &str| margin_start(cell).map_or(0, |start| display_width(&cell[start..]));
    let widest = column_width(rows.iter().map(|row| margin_width(&row[column])));
    for row in rows {
        let padding = " ".repeat(widest.saturating_sub(margin_width(&row[column])));
        row[column] += &padding;
    }
}
