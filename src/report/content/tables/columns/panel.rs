//! Lays printed columns out side by side, in grids that fit the page's width. Text and HTML both print these.

use itertools::Itertools;

use super::printed_column::{ColumnLine, PrintedColumn, RollStage, axis_title};
use crate::game::MetricRole;
use crate::report::content::tables::shorthand::Shorthand;
use crate::report::content::tables::{Highlight, follow_up_note, range};
use crate::sorting::SharedSorted;
use crate::tables::{Layout, Page, RowGroup, Span, TableReader, Tables};
use crate::text::capital;

/// The most lines that fit on a page.
const PAGE_LINES: usize = 52;

/// A column of up to this many lines is short. A longer one is wrapped if the page has width to spare.
const SHORT_COLUMN_LINES: usize = 24;

/// A panel with a line for each outcome may have twice the lines of its longest column, up to this many.
const MAX_OUTCOME_LINES: usize = 12;

/// Widths in characters: the narrowest cell, the gap between cells, the first column, which names the lines,
/// and the range of rolls before a paired cell, with its gaps.
const MIN_CELL_WIDTH: usize = 5;
const CELL_GAP: usize = 2;
const LINE_NAME_WIDTH: usize = 16;
const ROLLS_WIDTH: usize = 10;

/// As many columns as fit side by side.
pub struct ColumnPanel {
    pub head: Vec<String>,
    pub lines: Vec<Vec<PanelCell>>,
    /// The follow-ups of a CRT's columns.
    pub notes: Vec<String>,
    style: PanelStyle,
}

#[derive(Clone, Default)]
pub struct PanelCell {
    pub text: String,
    /// Whether it names its line, as a range of rolls usually does.
    pub is_heading: bool,
    /// The first metric's value, if that is a word. It chooses the cell's colour.
    pub word: Option<i64>,
    pub is_loss: bool,
    pub is_highlighted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PanelStyle {
    /// A line for each range of rolls, with each column's outcome.
    ByRoll,
    /// A line for each outcome, with the rolls that give it in each column.
    ByOutcome,
    /// Each column has its own rolls beside its outcomes, and is wrapped into this many such pairs.
    Paired { pairs: usize },
}

/// A group's columns, in the style that is shortest, and in as many panels as their width needs.
pub fn panels(
    tables: &Tables,
    page: &Page,
    group: &RowGroup,
    width: usize,
    highlight: Highlight,
) -> Vec<ColumnPanel> {
    let writer =
        PanelWriter { tables, page, shorthand: Shorthand::new(page), axis_title: axis_title(tables, group) };
    let columns = PrintedColumn::all(tables, group, highlight);
    let (style, most_columns) = writer.choose_style(&columns, width);
    // Share the columns out evenly, so that the last panel is not left with just one.
    let panel_count = columns.len().div_ceil(most_columns.max(1));
    columns
        .chunks(columns.len().div_ceil(panel_count))
        .map(|columns| writer.panel(group, columns, style))
        .collect()
}

impl ColumnPanel {
    pub fn is_paired(&self) -> bool {
        matches!(self.style, PanelStyle::Paired { .. })
    }

    pub fn is_long(&self) -> bool {
        self.lines.len() > SHORT_COLUMN_LINES
    }
}

struct PanelWriter<'a> {
    tables: &'a Tables,
    page: &'a Page,
    shorthand: Shorthand<'a>,
    axis_title: &'a str,
}

impl PanelWriter<'_> {
    /// The style for these columns, and how many of them then fit in `width` characters.
    fn choose_style(&self, columns: &[PrintedColumn], width: usize) -> (PanelStyle, usize) {
        let lines = columns.iter().flat_map(PrintedColumn::lines).collect_vec();
        let longest = columns.iter().map(|column| column.lines().len()).max().unwrap_or(0);
        let is_in_grid =
            |line: &&ColumnLine| line.stage == RollStage::First || self.tables.layout != Layout::Crt;
        let outcomes = lines.iter().filter(is_in_grid).filter_map(|line| line.span.value);
        let outcome_widths = outcomes.map(|outcome| self.shorthand.write(outcome).chars().count());
        let outcome_width = outcome_widths.fold(MIN_CELL_WIDTH, usize::max);
        let columns_that_fit =
            |cell_width: usize| width.saturating_sub(LINE_NAME_WIDTH) / (cell_width + CELL_GAP);

        let has_follow_up = lines.iter().any(|line| line.stage == RollStage::FollowUp);
        if self.tables.layout == Layout::Crt
            || !has_follow_up && self.lines_by_roll(columns).len() <= longest.min(SHORT_COLUMN_LINES)
        {
            return (PanelStyle::ByRoll, columns_that_fit(outcome_width));
        }
        let distinct_outcomes = lines.iter().map(|line| (line.stage, line.span.value)).unique().count();
        let lists_each_outcome_once = |column: &PrintedColumn| {
            column.lines().iter().map(|line| (line.stage, line.span.value)).all_unique()
        };
        if distinct_outcomes <= (2 * longest).min(MAX_OUTCOME_LINES)
            && columns.iter().all(lists_each_outcome_once)
        {
            return (PanelStyle::ByOutcome, columns_that_fit(MIN_CELL_WIDTH));
        }
        let pairs_that_fit = (width / (outcome_width + ROLLS_WIDTH)).max(1);
        let to_fit_height = longest.div_ceil(PAGE_LINES);
        let to_fill_width = (pairs_that_fit / columns.len()).min(longest.div_ceil(SHORT_COLUMN_LINES));
        let pairs = to_fit_height.max(to_fill_width);
        (PanelStyle::Paired { pairs }, pairs_that_fit / pairs)
    }

    fn panel(&self, group: &RowGroup, columns: &[PrintedColumn], style: PanelStyle) -> ColumnPanel {
        let (head, lines) = match style {
            PanelStyle::ByRoll => (self.head("Roll", columns), self.lines_by_roll(columns)),
            PanelStyle::ByOutcome => (self.head("Result", columns), self.lines_by_outcome(columns)),
            PanelStyle::Paired { pairs } => (paired_head(columns, pairs), self.paired_lines(columns, pairs)),
        };
        let note = |column: &PrintedColumn| {
            let (tables, variant) = (self.tables, column.cases[0]);
            let reader = TableReader {
                dice: tables.dice,
                metrics: &self.page.metrics,
                row: &group.rows()[0],
                variant,
            };
            let follow_up = follow_up_note(reader, &self.shorthand);
            match column.full_heading.as_str() {
                "" => format!("{}.", capital(&follow_up)),
                heading => format!("{heading}: {follow_up}."),
            }
        };
        let has_note = |column: &&PrintedColumn| {
            self.tables.layout == Layout::Crt && !column.cases[0].follow_up.is_empty()
        };
        ColumnPanel { head, lines, notes: columns.iter().filter(has_note).map(note).collect(), style }
    }

    /// The column headings, after a corner that says what the lines and the columns are.
    fn head(&self, lines_are: &str, columns: &[PrintedColumn]) -> Vec<String> {
        let corner = match self.axis_title {
            "" => lines_are.to_owned(),
            title => format!("{lines_are} \\ {title}"),
        };
        [corner].into_iter().chain(columns.iter().map(|column| column.short_heading.clone())).collect()
    }

    /// Neighbouring rolls share a line if they give the same outcomes in every column.
    fn lines_by_roll(&self, columns: &[PrintedColumn]) -> Vec<Vec<PanelCell>> {
        let dice = self.tables.dice;
        let outcomes = |number| columns.iter().map(|column| column.outcome(number)).collect_vec();
        let numbers = (0..dice.faces()).map(|face| dice.number(face));
        let mut lines = Vec::new();
        for span in Span::joined(numbers.map(|number| (number, outcomes(number)))) {
            let mut line =
                vec![PanelCell { text: self.rolls(&span), is_heading: true, ..PanelCell::default() }];
            for (column, &outcome) in columns.iter().zip(&span.value) {
                line.push(self.outcome_cell(outcome, column.is_highlighted(RollStage::First, &span)));
            }
            lines.push(line);
        }
        lines
    }

    fn lines_by_outcome(&self, columns: &[PrintedColumn]) -> Vec<Vec<PanelCell>> {
        let outcomes =
            columns.iter().flat_map(PrintedColumn::lines).map(|line| (line.stage, line.span.value));
        // "Roll again" comes after the first roll's outcomes, and just before the follow-up's.
        let outcomes =
            outcomes.shared_sorted_by_key(|&(stage, outcome)| (stage, outcome.is_none(), outcome)).dedup();
        let mut lines = Vec::new();
        for (stage, outcome) in outcomes {
            let name = self.outcome_cell(outcome, false);
            let mut line =
                vec![PanelCell { text: with_stage_mark(stage, name.text), is_heading: true, ..name }];
            for column in columns {
                let found =
                    column.lines().into_iter().find(|line| line.stage == stage && line.span.value == outcome);
                let (text, is_highlighted) = match found {
                    Some(ColumnLine { span, .. }) => (self.rolls(&span), column.is_highlighted(stage, &span)),
                    None => ("–".to_owned(), false),
                };
                line.push(PanelCell { text, is_highlighted, ..PanelCell::default() });
            }
            lines.push(line);
        }
        lines
    }

    fn paired_lines(&self, columns: &[PrintedColumn], pairs: usize) -> Vec<Vec<PanelCell>> {
        let longest = columns.iter().map(|column| column.lines().len()).max().unwrap_or(0);
        let height = longest.div_ceil(pairs);
        let mut lines = vec![Vec::new(); height];
        for column in columns {
            let mut cells = column.lines().into_iter().map(|ColumnLine { stage, span }| {
                let is_highlighted = column.is_highlighted(stage, &span);
                let text = with_stage_mark(stage, self.rolls(&span));
                let rolls = PanelCell { text, is_heading: true, is_highlighted, ..PanelCell::default() };
                [rolls, self.outcome_cell(span.value, is_highlighted)]
            });
            // Fill each pair from top to bottom, with blanks once the column runs out.
            for _ in 0..pairs {
                for line in &mut lines {
                    line.extend(cells.next().unwrap_or_default());
                }
            }
        }
        lines
    }

    fn rolls<T>(&self, span: &Span<T>) -> String {
        let dice = self.tables.dice;
        let is_every_roll = (span.from, span.to) == (dice.number(0), dice.highest());
        if is_every_roll { "any".to_owned() } else { range(span, |number| dice.show(number)) }
    }

    /// No outcome means "roll again".
    fn outcome_cell(&self, outcome: Option<&[i64]>, is_highlighted: bool) -> PanelCell {
        let Some(outcome) = outcome else {
            return PanelCell { text: "again".to_owned(), is_highlighted, ..PanelCell::default() };
        };
        let metrics = &self.page.metrics;
        PanelCell {
            text: self.shorthand.write(outcome),
            is_heading: false,
            word: (!metrics[0].is_number()).then_some(outcome[0]),
            is_loss: metrics
                .iter()
                .zip(outcome)
                .any(|(metric, &value)| metric.role == MetricRole::Loss && value != 0),
            is_highlighted,
        }
    }
}

fn paired_head(columns: &[PrintedColumn], pairs: usize) -> Vec<String> {
    let mut head = Vec::new();
    for column in columns {
        for _ in 0..pairs {
            head.extend(["Roll".to_owned(), column.full_heading.clone()]);
        }
    }
    head
}

fn with_stage_mark(stage: RollStage, text: String) -> String {
    match stage {
        RollStage::First => text,
        RollStage::FollowUp => format!("↳ {text}"),
    }
}
