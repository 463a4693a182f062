//! Charts of each row against the source that it was fitted to.

use itertools::Itertools;
use maud::{Markup, html};

use crate::game::Metric;
use crate::report::content::tables as words;
use crate::tables::{Page, Row, TableReader, Tables};

/// With more rows than this, the charts are folded away, and so are not printed unless opened.
const MANY: usize = 40;

/// A chart holds no more variants than it has colours.
const COLOURS: usize = 9;

const LEFT: f64 = 26.0;
const WIDE: f64 = 168.0;
const TOP: f64 = 5.0;
const HIGH: f64 = 80.0;

/// A variant's name, and the cumulative chances of its table and of its source.
type Curve<'a> = (String, Vec<(i64, f64)>, &'a [(i64, f64)]);

pub fn charts(tables: &Tables) -> Markup {
    let rows = tables.pages.iter().map(|page| page.rows.len()).sum::<usize>();
    html! {
        details.sheet #fit open[rows <= MANY] {
            summary { h2 { "Table against source" } }
            p.small {
                "For a number, each line is the chance of that much or less: the table in steps, and the source pale behind it. "
                "For words, each pair of bars has the table on the left and the source, pale, on the right."
            }
            div.fits { @for (number, page) in (1..).zip(&tables.pages) { @for row in &page.rows { (row_charts(tables, number, page, row)) } } }
        }
    }
}

fn row_charts(tables: &Tables, number: usize, page: &Page, row: &Row) -> Markup {
    let chances = row
        .variants
        .iter()
        .map(|variant| TableReader { dice: tables.dice, metrics: &page.metrics, row, variant }.chances())
        .collect_vec();
    let curves = |place: usize| {
        let each = row.variants.iter().zip(&chances).map(|(variant, chances)| {
            let table = chances[place].iter().scan(0.0, |passed, (&value, chance)| {
                *passed += chance;
                Some((value, *passed))
            });
            let source = variant.error.source.get(&page.metrics[place].name)?;
            Some((words::heading(tables, &variant.at), table.collect(), &source[..]))
        });
        each.collect::<Option<Vec<Curve>>>().unwrap_or_default()
    };
    html! {
        @for (place, metric) in page.metrics.iter().enumerate() { @for curves in curves(place).chunks(COLOURS) {
            @let title = format!("Table {number}, {}", words::heading(tables, &row.at));
            figure {
                figcaption { b { (title.trim_end_matches(", ")) } ": " (metric.prose) }
                svg viewBox="0 0 200 100" role="img" aria-label={(title) ": table against source"} {
                    @for percent in [0, 50, 100] {
                        line.rule x1=(LEFT) x2=(LEFT + WIDE) y1=(y(f64::from(percent) / 100.0)) y2=(y(f64::from(percent) / 100.0)) {}
                        text x=(LEFT - 3.0) y=(y(f64::from(percent) / 100.0) + 2.5) text-anchor="end" { (percent) "%" }
                    }
                    @if metric.is_number() { (steps(metric, curves)) } @else { (bars(curves)) }
                }
                p.legend {
                    @let names = if metric.is_number() { curves.iter().map(|curve| curve.0.clone()).collect_vec() }
                        else { (0..metric.words.len() as i64).map(|word| metric.show(word)).collect() };
                    @for (series, name) in names.iter().enumerate().filter(|name| !name.1.is_empty()) { span.{"series" (series % COLOURS)} { (name) } " " }
                }
            }
        } }
    }
}

fn y(chance: f64) -> f64 {
    (10.0 * (TOP + HIGH * (1.0 - chance))).round() / 10.0
}

fn steps(metric: &Metric, curves: &[Curve]) -> Markup {
    // The source's long thin tail would squeeze all the rest.
    let values = curves.iter().flat_map(|(_, table, source)| {
        table.iter().chain(source.iter().take_while_inclusive(|point| point.1 < 0.98))
    });
    let (least, most) = values.map(|point| point.0).minmax().into_option().unwrap_or((0, 0));
    let x = |value: i64| {
        (10.0
            * (LEFT
                + 4.0
                + (WIDE - 8.0) * (value.min(most) as f64 - least as f64)
                    / (most as f64 - least as f64).max(1.0)))
        .round()
            / 10.0
    };
    let path = |points: &[(i64, f64)]| {
        let steps = points
            .iter()
            .filter(|point| point.0 <= most)
            .map(|&(value, chance)| format!("H{}V{}", x(value), y(chance)));
        format!("M{LEFT} {}{}H{}", y(0.0), steps.format(""), LEFT + WIDE)
    };
    html! {
        @for (series, (_, _, source)) in curves.iter().enumerate() { path.source.{"series" (series)} d=(path(source)) {} }
        @for (series, (_, table, _)) in curves.iter().enumerate() { path.{"series" (series)} d=(path(table)) {} }
        @for value in [least, least.midpoint(most), most].into_iter().dedup() { text x=(x(value)) y="96" text-anchor="middle" { (metric.show(value)) } }
    }
}

fn bars(curves: &[Curve]) -> Markup {
    let slot = (WIDE / curves.len() as f64).min(40.0).floor();
    html! {
        @for (place, (name, table, source)) in curves.iter().enumerate() {
            @let left = LEFT + slot * place as f64;
            @for (side, points) in [&table[..], source].into_iter().enumerate() {
                @for (below, (word, chance)) in [0.0].into_iter().chain(points.iter().map(|point| point.1)).zip(points) {
                    rect.source[side == 1].{"series" (word.rem_euclid(COLOURS as i64))} x=(left + 2.0 + (slot / 2.0 - 2.0) * side as f64)
                        width=(slot / 2.0 - 2.0) y=(y(*chance)) height=(format!("{:.1}", (y(below) - y(*chance)).max(0.0))) {}
                }
            }
            text x=(left + slot / 2.0) y="96" text-anchor="middle" { (name.rsplit(' ').next().unwrap_or_default()) }
        }
    }
}
