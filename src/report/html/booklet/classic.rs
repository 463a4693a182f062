//! The HTML of the classic layout: its rows of cells, each with its lines.

use std::collections::BTreeMap;

use itertools::Itertools;
use maud::{Markup, html};

use super::pagination::{PAGE_WIDTH, Part, SMALL, TextStyle};
use crate::game::{Metric, MetricRole};
use crate::report::content::tables::classic::{self, EffectRange, LineText, RowSegment, has_counts};
use crate::report::content::tables::{self as words, Highlight};
use crate::tables::{Page, Row, RowGroup, TableReader, TableRoll, Tables};
use crate::text::signed;

/// The type of a line's ranges, where each is for one, and where they have counts and so are many.
const RANGES: TextStyle = TextStyle { size: 12, line_height: 15 };
const COUNTED_RANGES: TextStyle = TextStyle { size: 9, line_height: 11 };

const NAME: TextStyle = TextStyle { size: 11, line_height: 13 };
const NAME_WIDTHS: [usize; 2] = [64, 180];
const MODIFIER_WIDTH: usize = 34;
const CELL_PADDING: usize = 6;
const RANGE_GAP: usize = 6;

/// The widths of columns are chosen from this many of their lines.
const SAMPLED_LINES: usize = 20;

/// A column is widened by a multiple of this step, up to a limit, at a time.
const WIDTH_STEP: usize = 6;
const MAX_ADDITION: usize = 90;

/// The height of the numbers over a row, of each of its metrics, and of the rules around it.
const ROLLS_HEIGHT: usize = 13;
const METRIC_HEIGHT: usize = 14;
const ROW_RULES: usize = 3;

/// The padding and the rule of a line, and the gap after a row's last.
const LINE_RULES: usize = 3;
const ROW_GAP: usize = 3;

/// The first throw is drawn dark and the second light, everywhere.
pub fn die(is_first: bool, number: Option<u32>) -> Markup {
    html! { span.die.first[is_first] { @if let Some(number) = number { (number) } } }
}

/// Writes one page's rows, with columns that line up from each to the next.
pub struct RowWriter<'a> {
    tables: &'a Tables,
    page: &'a Page,
    has_counts: bool,
    name_width: usize,
    /// By the address of a row of the page, and then by variant.
    texts: BTreeMap<*const Row, Vec<LineText>>,
    /// By the metrics in a row's cells, and then by effect.
    widths: BTreeMap<Vec<&'a String>, Vec<usize>>,
}

impl<'a> RowWriter<'a> {
    pub fn new(tables: &'a Tables, page: &'a Page) -> Self {
        let texts_of = |row: &Row| {
            let reader = |variant| TableReader { dice: tables.dice, metrics: &page.metrics, row, variant };
            (
                std::ptr::from_ref(row),
                row.variants.iter().map(|variant| LineText::new(page, reader(variant))).collect(),
            )
        };
        let variants =
            page.rows.iter().flat_map(|row| &row.variants).map(|variant| words::heading(tables, &variant.at));
        let in_cells =
            page.rows.iter().flat_map(|row| page.cell_metrics(row)).map(|metric| metric.heading.clone());
        let widest =
            variants.chain(in_cells).map(|name| NAME.width(&name) + 2 * CELL_PADDING).max().unwrap_or(0);
        let mut writer = Self {
            tables,
            page,
            has_counts: has_counts(page),
            name_width: widest.clamp(NAME_WIDTHS[0], NAME_WIDTHS[1]),
            texts: page.rows.iter().map(texts_of).collect(),
            widths: BTreeMap::new(),
        };
        for row in &page.rows {
            let in_cells = row.cells.keys().collect_vec();
            if !writer.widths.contains_key(&in_cells) {
                writer.widths.insert(in_cells, writer.effect_widths(row));
            }
        }
        writer
    }

    /// A part for each of a group's rows. Only the first has the effects' headings, unless `repeats_headings`.
    pub fn rows(&self, group: &RowGroup, highlight: Highlight, repeats_headings: bool) -> Vec<Part> {
        let part = |(number, row): (usize, &Row)| {
            let widths = &self.widths[&row.cells.keys().collect_vec()];
            // The variant of this row that has the highlighted roll.
            let marked = highlight.and_then(|(highlighted, roll)| {
                let is_highlighted = |&line: &usize| {
                    group.cases(number, line).into_iter().any(|case| std::ptr::eq(case, highlighted))
                };
                Some(((0..row.variants.len()).find(is_highlighted)?, roll))
            });
            let marked_cell = marked.map(|(line, roll)| row.variants[line].modifier as usize + roll.first());
            let cells =
                classic::segments(self.page, row).into_iter().map(|segment| self.cells(segment, marked_cell));
            Part::joined(cells.chain([self.lines(row, widths, marked, number == 0 || repeats_headings)]))
        };
        group.rows().iter().enumerate().map(part).collect()
    }

    fn style(&self) -> TextStyle {
        if self.has_counts { COUNTED_RANGES } else { RANGES }
    }

    fn texts_of(&self, row: &Row) -> &[LineText] {
        &self.texts[&std::ptr::from_ref(row)]
    }

    /// With its count's mark and a gap. An arrow is as wide as two digits.
    fn range_width(&self, range: &EffectRange) -> usize {
        let count = if self.has_counts { range.count.to_string() } else { String::new() };
        let arrow = if range.has_own_result { " " } else { "" };
        self.style().width(&format!("{count}{}{arrow}", range.text)) + RANGE_GAP
    }

    /// An effect's ranges, as many to a line as fit in this width.
    fn wrap<'r>(&self, ranges: &'r [EffectRange], width: usize) -> Vec<Vec<&'r EffectRange>> {
        let lines = super::pagination::next_fit(ranges.iter().map(|range| self.range_width(range)), width);
        let by_line = ranges.iter().zip(lines).chunk_by(|(_, line)| *line);
        by_line.into_iter().map(|(_, ranges)| ranges.map(|(range, _)| range).collect()).collect()
    }

    /// The width of each effect's column, for the rows that have the same effects as this one. Each starts with
    /// room for one range. The rest goes to whichever columns must widen for the lines to get shorter, and is
    /// then shared out.
    fn effect_widths(&self, row: &Row) -> Vec<usize> {
        let alike = self.page.rows.iter().filter(|other| other.cells.keys().eq(row.cells.keys()));
        let lines = alike.flat_map(|row| self.texts_of(row)).collect_vec();
        let least_width = |(effect, metric): (usize, &Metric)| {
            let ranges =
                lines.iter().flat_map(|line| &line.ranges[effect]).map(|range| self.range_width(range));
            ranges.fold(SMALL.width(&metric.heading).min(NAME_WIDTHS[0]) + CELL_PADDING, usize::max)
        };
        let mut widths = self.page.effect_metrics(row).enumerate().map(least_width).collect_vec();
        let room = PAGE_WIDTH - self.name_width - MODIFIER_WIDTH;
        // Squaring favours the tallest cells, which decide the height of their lines.
        let cost = |effect: usize, width: usize| -> usize {
            lines
                .iter()
                .step_by(lines.len().div_ceil(SAMPLED_LINES))
                .map(|line| self.wrap(&line.ranges[effect], width).len().pow(2))
                .sum()
        };
        loop {
            let spare = room.saturating_sub(widths.iter().sum());
            let additions = (0..widths.len())
                .cartesian_product((WIDTH_STEP..=spare.min(MAX_ADDITION)).step_by(WIDTH_STEP));
            let gain = |&(effect, added): &(usize, usize)| {
                1000 * (cost(effect, widths[effect]) - cost(effect, widths[effect] + added)) / added
            };
            match additions.max_by_key(gain).filter(|addition| gain(addition) > 0) {
                Some((effect, added)) => widths[effect] += added,
                None => return widths.iter().map(|width| width + spare / widths.len()).collect(),
            }
        }
    }

    fn cells(&self, RowSegment { positions, lines }: RowSegment, marked_cell: Option<usize>) -> Part {
        let heights = lines.iter().map(|(metric, _)| {
            NAME.height(&metric.heading, self.name_width - CELL_PADDING).max(METRIC_HEIGHT)
        });
        let height = ROLLS_HEIGHT + heights.sum::<usize>() + ROW_RULES;
        let markup = html! {
            table.cells {
                colgroup { col style={"--width:" (self.name_width) "px"}; }
                thead { tr {
                    th.name scope="row" { (die(true, None)) " + mod." }
                    @for position in positions.clone() { th scope="col" { (self.tables.dice.number(position)) } }
                } }
                tbody { @for (metric, cells) in lines {
                    tr.result[metric.role == MetricRole::Result].words[!metric.is_number()] {
                        th.name scope="row" { (metric.heading) }
                        @for (position, &cell) in positions.clone().zip(cells) {
                            @let is_nothing = cell == 0 && (metric.is_number() || metric.role.is_effect());
                            @if is_nothing || marked_cell == Some(position) {
                                td.nil[is_nothing].marked[marked_cell == Some(position)] { (metric.show(cell)) }
                            } @else { td { (metric.show(cell)) } }
                        }
                    }
                } }
            }
        };
        Part { markup, height }
    }

    /// `marked` is a variant's index, and a roll to highlight on it.
    fn lines(
        &self,
        row: &Row,
        widths: &[usize],
        marked: Option<(usize, TableRoll)>,
        has_headings: bool,
    ) -> Part {
        let effects = self.page.effect_metrics(row).collect_vec();
        let heading_heights = effects
            .iter()
            .zip(widths)
            .map(|(metric, width)| SMALL.height(&metric.heading, width - CELL_PADDING));
        let heading_height =
            if has_headings { heading_heights.fold(SMALL.line_height, usize::max) + LINE_RULES } else { 0 };
        let lines = (0..row.variants.len()).map(|line| {
            self.line(row, line, widths, marked.filter(|(marked, _)| *marked == line).map(|(_, roll)| roll))
        });
        Part::joined(lines).wrapped(heading_height + ROW_GAP, |lines| html! {
            table.lines.counts[self.has_counts] {
                colgroup {
                    @for width in [self.name_width, MODIFIER_WIDTH].iter().chain(widths) { col style={"--width:" (width) "px"}; }
                    @if effects.is_empty() { col; }
                }
                @if has_headings { thead { tr {
                    @if effects.is_empty() { td.name {} } @else { th.name { (die(false, None)) (die(true, None)) } }
                    th scope="col" { "Mod." }
                    @for metric in &effects { th scope="col" { (metric.heading) } }
                    @if effects.is_empty() { td {} }
                } } }
                tbody { (lines) }
            }
        })
    }

    fn line(&self, row: &Row, line: usize, widths: &[usize], roll: Option<TableRoll>) -> Part {
        let (variant, text) = (&row.variants[line], &self.texts_of(row)[line]);
        let reader = TableReader { dice: self.tables.dice, metrics: &self.page.metrics, row, variant };
        let name = words::heading(self.tables, &variant.at);
        let wrapped =
            text.ranges.iter().zip(widths).map(|(ranges, &width)| self.wrap(ranges, width)).collect_vec();
        let most_lines = wrapped.iter().map(Vec::len).fold(1, usize::max);
        let mut height = (most_lines * self.style().line_height)
            .max(NAME.height(&name, self.name_width - CELL_PADDING))
            + LINE_RULES;

        let notes = text.notes.join(" ");
        if !notes.is_empty() {
            height += SMALL.height(&notes, PAGE_WIDTH - self.name_width - MODIFIER_WIDTH - CELL_PADDING)
                + LINE_RULES;
        }
        let markup = html! {
            tr {
                th.name scope="row" { (name) }
                td.modifier.marked[roll.is_some()] { (signed(variant.modifier)) }
                @for (metric, lines) in self.page.effect_metrics(row).zip(&wrapped) {
                    td.loss[metric.role == MetricRole::Loss].marked[roll.is_some_and(|roll| reader.effect(metric, roll).is_some())] {
                        @if lines.is_empty() { span.nil { "–" } }
                        @for ranges in lines { div { @for range in ranges { span { @if self.has_counts { b { (range.count) } } (range.text) } " " } } }
                    }
                }
                @if wrapped.is_empty() { td {} }
            }
            @if !notes.is_empty() { tr.note { td colspan="2" {} td colspan=(wrapped.len().max(1)) { (notes) } } }
        };
        Part { markup, height }
    }
}
