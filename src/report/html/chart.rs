//! Charts, as inline SVG.

use itertools::Itertools;
use maud::{Markup, html};

use crate::game::Tone;
use crate::odds::Estimate;
use crate::report::document::{Curves, Hexes, Histogram, Means};

/// A coordinate, without digits that no screen shows.
fn at(coordinate: f64) -> String {
    format!("{coordinate:.1}")
}

/// A round step that divides `top` into at most `most` parts.
fn tick(top: f64, most: f64) -> f64 {
    let mut steps = (-6..40).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
    steps.find(|step| top / step <= most).unwrap_or(top)
}

/// Columns with their confidence intervals. A second series hangs below the first.
pub fn histogram(chart: &Histogram) -> Markup {
    const LEFT: f64 = 38.0;
    const TOP: f64 = 10.0;
    const LABELS: f64 = 22.0;
    let is_wide = chart.bins.len() > 12;
    let is_pair = chart.series.len() > 1;
    let width = if is_wide { 760.0 } else { 370.0 };
    let reach = if is_wide { 200.0 } else { 120.0 } * if is_pair { 0.7 } else { 1.0 };
    let step = tick(chart.tallest(), if is_pair { 3.0 } else { 5.0 });
    let ticks = (chart.tallest() / step).ceil() as u32;
    let height =
        |percent: f64| percent.clamp(0.0, step * f64::from(ticks)) / (step * f64::from(ticks)) * reach;
    let y = |series: usize, percent: f64| match series {
        0 => TOP + reach - height(percent),
        _ => TOP + reach + LABELS + height(percent),
    };
    let slot = (width - LEFT) / chart.bins.len() as f64;
    let (bar, centre) = ((0.84 * slot).min(64.0), |bin: usize| LEFT + slot * (bin as f64 + 0.5));
    let longest = chart.bins.iter().map(|bin| bin.chars().count()).max().unwrap_or(1);
    let every = ((6.5 * longest as f64 + 6.0) / slot).ceil() as usize;
    let bottom = TOP + reach + LABELS + if is_pair { reach + TOP } else { 0.0 };

    html! {
        figure.wide[is_wide] {
            figcaption {
                (chart.title)
                @if is_pair { @for (number, series) in chart.series.iter().enumerate() { span.key.{"series" (number)} { (series.name) } } }
            }
            svg viewBox={"0 0 " (width) " " (bottom)} role="img" aria-label={"Chance of each result: " (chart.title)} {
                @for (number, series) in chart.series.iter().enumerate() {
                    @for percent in (0..=ticks).map(|tick| (f64::from(tick) * step * 1e6).round() / 1e6) {
                        line.rule x1=(LEFT) x2=(width) y1=(at(y(number, percent))) y2=(at(y(number, percent))) {}
                        text x=(LEFT - 6.0) y=(at(y(number, percent) + 4.0)) text-anchor="end" { (percent) "%" }
                    }
                    @for (bin, chance) in series.chances.iter().enumerate() {
                        rect.{"series" (number)} x=(at(centre(bin) - bar / 2.0)) width=(at(bar))
                            y=(at(y(number, chance.value).min(y(number, 0.0)))) height=(at(height(chance.value))) {
                            title { (chart.bins[bin]) ": " (chance.with_unit("%")) }
                        }
                        @let [low, high] = chance.interval().map(|end| at(y(number, end)));
                        line.interval x1=(at(centre(bin))) x2=(at(centre(bin))) y1=(low) y2=(high) {}
                    }
                }
                @for (bin, name) in chart.bins.iter().enumerate().step_by(every) {
                    text x=(at(centre(bin))) y=(TOP + reach + 15.0) text-anchor="middle" { (name) }
                }
            }
        }
    }
}

/// A bar for each scenario, from 0, with its confidence interval.
pub fn means(chart: &Means) -> Markup {
    let ends = || {
        chart
            .bars
            .iter()
            .flat_map(|bar| bar.1.interval().into_iter().chain([bar.1.value]))
            .filter(|end| end.is_finite())
    };
    let least = chart.bars.iter().map(|bar| bar.1.value).fold(0.0, f64::min);
    let span = (ends().fold(0.0, f64::max) - least).max(f64::MIN_POSITIVE);
    let x = |value: f64| (100.0 * (value - least) / span).clamp(0.0, 100.0);
    let bar = |mean: Estimate| {
        let [low, high] = mean.interval().map(|end| at(x(end)) + "%");
        html! {
            svg height="14" width="100%" aria-hidden="true" {
                rect.series0 x={(at(x(mean.value.min(0.0)))) "%"} width={(at((x(mean.value) - x(0.0)).abs())) "%"} height="14" {}
                line.interval x1=(low) x2=(high) y1="7" y2="7" {}
            }
        }
    };
    html! {
        figure {
            figcaption { (chart.title) }
            div.bars { @for (name, mean) in &chart.bars { span { (name) } (bar(*mean)) span { (mean.rounded()) } } }
        }
    }
}

/// A line for each series, from 0.
pub fn curves(chart: &Curves) -> Markup {
    const LEFT: f64 = 48.0;
    const RIGHT: f64 = 362.0;
    const FLOOR: f64 = 170.0;
    let values = || chart.series.iter().map(|series| &series.1);
    let rounds = values().map(Vec::len).max().unwrap_or(0);
    let top = values().flatten().copied().fold(1.0, f64::max);
    let step = tick(top, 5.0);
    let ticks = (top / step).ceil();
    let x = |round: usize| at(LEFT + (RIGHT - LEFT) * (round as f64 - 0.5) / rounds as f64);
    let y = |value: f64| FLOOR - (FLOOR - 10.0) * value / (step * ticks);
    let every = tick(rounds as f64, 12.0).max(1.0) as usize;
    let label = |value: f64| {
        if value < 1e6 { format!("{}", (value * 1e3).round() / 1e3) } else { format!("{value:.1e}") }
    };
    html! {
        figure {
            figcaption {
                (chart.title)
                @for (number, series) in chart.series.iter().enumerate() { span.key.{"series" (number)} { (series.0) } }
            }
            svg viewBox="0 0 370 204" role="img" aria-label={(chart.title) ", by " (chart.along.to_lowercase())} {
                @for value in (0..=ticks as u32).map(|tick| f64::from(tick) * step) {
                    line.rule x1=(LEFT) x2=(RIGHT) y1=(at(y(value))) y2=(at(y(value))) {}
                    text x=(LEFT - 6.0) y=(at(y(value) + 4.0)) text-anchor="end" { (label(value)) }
                }
                @for round in (every..=rounds).step_by(every) {
                    text x=(x(round)) y=(FLOOR + 15.0) text-anchor="middle" { (round) }
                }
                text x=((LEFT + RIGHT) / 2.0) y=(FLOOR + 31.0) text-anchor="middle" { (chart.along) }
                @for (number, values) in values().enumerate() {
                    @let points = (1..).zip(values).map(|(round, &value)| (x(round), at(y(value)))).collect_vec();
                    polyline.curve.{"series" (number)} points=(points.iter().map(|(x, y)| format!("{x},{y}")).join(" ")) {}
                    @if rounds <= 40 { @for (x, y) in &points { circle.{"series" (number)} cx=(x) cy=(y) r="2.5" {} } }
                }
            }
        }
    }
}

pub fn hexes(map: &Hexes) -> Markup {
    const ACROSS: f64 = 28.0;
    const DOWN: f64 = 24.0;
    let centre = |column: usize, row: usize| {
        (ACROSS * (column as f64 + 1.3 + (row % 2) as f64 / 2.0), DOWN * (row as f64 + 1.4))
    };
    let (width, height) = (ACROSS * (map.columns.len() as f64 + 1.4), DOWN * (map.rows as f64 + 1.2));
    html! {
        figure.wide[map.columns.len() > 12] {
            figcaption { (map.title) }
            svg.hexes viewBox={"0 0 " (at(width)) " " (at(height))} style={"max-width:" (at(1.3 * width)) "px"} role="img" aria-label=(map.title) {
                @for (column, name) in map.columns.iter().enumerate() { text x=(at(centre(column, 0).0)) y="12" { (name) } }
                @for row in 0..map.rows {
                    text x="10" y=(at(centre(0, row).1 + 4.0)) { (row + 1) }
                    @for column in 0..map.columns.len() {
                        @let ((x, y), mark) = (centre(column, row), map.marks.get(&(column, row)));
                        @let tone = mark.map(|mark| mark.tone);
                        g.marked[mark.is_some()].good[tone == Some(Tone::Good)].bad[tone == Some(Tone::Bad)] {
                            path d={"M" (at(x)) " " (at(y - 16.0)) "l14 8v16l-14 8l-14-8v-16z"} {}
                            @if let Some(mark) = mark { title { (mark.meaning) } text x=(at(x)) y=(at(y + 6.0)) { (mark.code) } }
                            text.place x=(at(x)) y=(at(y - 5.0)) { (map.columns[column]) (row + 1) }
                        }
                    }
                }
            }
        }
    }
}
