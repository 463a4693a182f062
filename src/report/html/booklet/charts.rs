//! The booklet's last section: SVG charts of each row against the source that it was fitted to.

use itertools::Itertools;
use maud::{Markup, html};

use crate::game::Metric;
use crate::report::content::tables as words;
use crate::tables::{Page, Row, TableReader, Tables};

/// With more rows than this, the charts are collapsed, and so are not printed unless opened.
const MAX_OPEN_ROWS: usize = 40;

/// With more rows than this, there are no charts. They would make the file several times larger.
const MAX_ROWS: usize = 400;

/// The style sheet's colours for series. A chart has no more variants than this.
const COLOURS: usize = 9;

/// The plot's area within a chart of 200 by 100, and the margin on each side of its lowest and highest
/// values.
const LEFT: f64 = 26.0;
const WIDTH: f64 = 168.0;
const TOP: f64 = 5.0;
const HEIGHT: f64 = 80.0;
const PADDING: f64 = 4.0;

/// The most width for one variant's pair of bars, and the gap before them.
const MAX_PAIR_WIDTH: f64 = 40.0;
const BAR_GAP: f64 = 2.0;

/// A source is drawn up to this cumulative chance. Its long thin tail would squeeze all the rest.
const TAIL_CHANCE: f64 = 0.98;

/// One variant's cumulative chances of one metric: each value, with the chance of that or less.
struct VariantCurves<'a> {
    name: String,
    table: Vec<(i64, f64)>,
    source: &'a [(i64, f64)],
}

pub fn charts(tables: &Tables) -> Markup {
    let rows = tables.printed_pages().map(|(_, page)| page.rows.len()).sum::<usize>();
    if rows > MAX_ROWS {
        return html! {};
    }
    html! {
        details.sheet #fit open[rows <= MAX_OPEN_ROWS] {
            summary { h2 { "Table against source" } }
            p.small {
                "For a number, each line is the chance of that much or less: the table in steps, and the source pale behind it. "
                "For words, each pair of bars has the table on the left and the source, pale, on the right."
            }
            div.fits { @for (number, page) in tables.printed_pages() { @for row in &page.rows { (row_charts(tables, number, page, row)) } } }
        }
    }
}

fn row_charts(tables: &Tables, number: usize, page: &Page, row: &Row) -> Markup {
    let reader = |variant| TableReader { dice: tables.dice, metrics: &page.metrics, row, variant };
    let chances = row.variants.iter().map(|variant| reader(variant).chances()).collect_vec();
    // Empty for a metric whose source is not saved with the tables.
    let curves_of = |metric: usize| {
        let mut curves = Vec::new();
        for (variant, chances) in row.variants.iter().zip(&chances) {
            let Some(source) = variant.error.source.get(&page.metrics[metric].name) else {
                return Vec::new();
            };
            let (mut table, mut cumulative) = (Vec::new(), 0.0);
            for (&value, chance) in &chances[metric] {
                cumulative += chance;
                table.push((value, cumulative));
            }
            curves.push(VariantCurves { name: words::heading(tables, &variant.at), table, source });
        }
        curves
    };
    let title = format!("Table {number}, {}", words::heading(tables, &row.at));
    html! {
        @for (position, metric) in page.metrics.iter().enumerate() {
            @for curves in curves_of(position).chunks(COLOURS) { (chart(&title, metric, curves)) }
        }
    }
}

fn chart(title: &str, metric: &Metric, curves: &[VariantCurves]) -> Markup {
    // Lines are coloured by variant, and bars by word.
    let legend: Vec<String> = if metric.is_number() {
        curves.iter().map(|curve| curve.name.clone()).collect()
    } else {
        (0..metric.words.len() as i64).map(|word| metric.show(word)).collect()
    };
    html! {
        figure {
            figcaption { b { (title.trim_end_matches(", ")) } ": " (metric.prose) }
            svg viewBox="0 0 200 100" role="img" aria-label={(title) ": table against source"} {
                @for percent in [0, 50, 100] {
                    @let level = y(f64::from(percent) / 100.0);
                    line.rule x1=(LEFT) x2=(LEFT + WIDTH) y1=(level) y2=(level) {}
                    text x=(LEFT - 3.0) y=(level + 2.5) text-anchor="end" { (percent) "%" }
                }
                @if metric.is_number() { (step_lines(metric, curves)) } @else { (stacked_bars(curves)) }
            }
            p.legend {
                @for (series, name) in legend.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
                    span.{"series" (series % COLOURS)} { (name) } " "
                }
            }
        }
    }
}

fn to_one_decimal(coordinate: f64) -> f64 {
    (10.0 * coordinate).round() / 10.0
}

fn y(chance: f64) -> f64 {
    to_one_decimal(TOP + HEIGHT * (1.0 - chance))
}

/// For a number: two cumulative distributions for each variant.
fn step_lines(metric: &Metric, curves: &[VariantCurves]) -> Markup {
    let points = curves.iter().flat_map(|curve| {
        curve
            .table
            .iter()
            .chain(curve.source.iter().take_while_inclusive(|(_, chance)| *chance < TAIL_CHANCE))
    });
    let (least, most) = points.map(|&(value, _)| value).minmax().into_option().unwrap_or((0, 0));
    let x = |value: i64| {
        let (offset, range) = (value.min(most) as f64 - least as f64, (most as f64 - least as f64).max(1.0));
        to_one_decimal(LEFT + PADDING + (WIDTH - 2.0 * PADDING) * offset / range)
    };
    let path = |points: &[(i64, f64)]| {
        let visible = points.iter().filter(|&&(value, _)| value <= most);
        let steps = visible.map(|&(value, chance)| format!("H{}V{}", x(value), y(chance))).join("");
        format!("M{LEFT} {}{steps}H{}", y(0.0), LEFT + WIDTH)
    };
    html! {
        @for (series, curve) in curves.iter().enumerate() { path.source.{"series" (series)} d=(path(curve.source)) {} }
        @for (series, curve) in curves.iter().enumerate() { path.{"series" (series)} d=(path(&curve.table)) {} }
        @for value in [least, least.midpoint(most), most].into_iter().dedup() {
            text x=(x(value)) y="96" text-anchor="middle" { (metric.show(value)) }
        }
    }
}

/// For words: two stacked bars for each variant, the table's and then the source's.
fn stacked_bars(curves: &[VariantCurves]) -> Markup {
    let pair_width = (WIDTH / curves.len() as f64).min(MAX_PAIR_WIDTH).floor();
    let bar_width = pair_width / 2.0 - BAR_GAP;
    let bar = |points: &[(i64, f64)], left: f64, is_source: bool| {
        let bottoms = [0.0].into_iter().chain(points.iter().map(|&(_, top)| top));
        html! {
            @for (bottom, &(word, top)) in bottoms.zip(points) {
                // Maud runs two classes together if an optional one comes first and a fixed one follows.
                rect.{"series" (word.rem_euclid(COLOURS as i64))}.source[is_source] x=(left) width=(bar_width)
                    y=(y(top)) height=(format!("{:.1}", (y(bottom) - y(top)).max(0.0))) {}
            }
        }
    };
    html! {
        @for (index, curve) in curves.iter().enumerate() {
            @let left = LEFT + pair_width * index as f64;
            (bar(&curve.table, left + BAR_GAP, false))
            (bar(curve.source, left + BAR_GAP + bar_width, true))
            // There is room only for the last word of the name.
            text x=(left + pair_width / 2.0) y="96" text-anchor="middle" { (curve.name.rsplit(' ').next().unwrap_or_default()) }
        }
    }
}
