//! Draws charts as inline SVG. Lengths are in the units of each chart's `viewBox`, and y runs downwards.

use itertools::Itertools;
use maud::{Markup, html};

use crate::game::Tone;
use crate::odds::Estimate;
use crate::report::document::{BarChart, Curves, HexMap, Histogram};

/// A chart with more columns than this takes the whole width of the page.
const MAX_NARROW_COLUMNS: usize = 12;
const NARROW_WIDTH: f64 = 370.0;
const WIDE_WIDTH: f64 = 760.0;
const TOP_MARGIN: f64 = 10.0;
/// Between the y axis and its labels.
const Y_LABEL_GAP: f64 = 6.0;
/// From the middle of a label down to its baseline.
const HALF_TEXT_HEIGHT: f64 = 4.0;
/// From the x axis down to the baseline of its labels.
const X_LABEL_DROP: f64 = 15.0;

/// A coordinate, without digits that no screen shows.
fn rounded(coordinate: f64) -> String {
    format!("{coordinate:.1}")
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their decimal fractions, that divides `top` into at most
/// `max_ticks` parts.
fn tick_step(top: f64, max_ticks: f64) -> f64 {
    /// Enough for any chance that is shown, and for any whole-number metric.
    const EXPONENTS: std::ops::Range<i32> = -6..40;
    let mut steps = EXPONENTS.flat_map(|exponent| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(exponent)));
    steps.find(|step| top / step <= max_ticks).unwrap_or(top)
}

/// A horizontal grid line, with its label to the left.
fn grid_line(left: f64, right: f64, y: f64, label: &str) -> Markup {
    html! {
        line.rule x1=(left) x2=(right) y1=(rounded(y)) y2=(rounded(y)) {}
        text x=(left - Y_LABEL_GAP) y=(rounded(y + HALF_TEXT_HEIGHT)) text-anchor="end" { (label) }
    }
}

fn legend<'a>(names: impl Iterator<Item = &'a String>) -> Markup {
    html! { @for (index, name) in names.enumerate() { span.key.{"series" (index)} { (name) } } }
}

/// Columns with their confidence intervals. A second series hangs below the first. `footer` goes under them.
pub fn histogram(chart: &Histogram, footer: Option<Markup>) -> Markup {
    const LEFT_MARGIN: f64 = 38.0;
    /// The height of the strip that holds the bins' labels.
    const LABEL_STRIP: f64 = 22.0;
    const NARROW_PLOT_HEIGHT: f64 = 120.0;
    const WIDE_PLOT_HEIGHT: f64 = 200.0;
    /// Each plot of a pair is lower by this factor.
    const PAIR_SCALE: f64 = 0.7;
    /// The share of its bin's width that a column fills.
    const COLUMN_FILL: f64 = 0.84;
    const MAX_COLUMN_WIDTH: f64 = 64.0;
    const CHARACTER_WIDTH: f64 = 6.5;
    const LABEL_PADDING: f64 = 6.0;
    /// Ticks are rounded to millionths, which removes floating-point noise from their labels.
    const TICK_PRECISION: f64 = 1e6;

    let is_wide = chart.bins.len() > MAX_NARROW_COLUMNS;
    let is_pair = chart.series.len() > 1;
    let (width, full_height) =
        if is_wide { (WIDE_WIDTH, WIDE_PLOT_HEIGHT) } else { (NARROW_WIDTH, NARROW_PLOT_HEIGHT) };
    let (plot_height, max_ticks) = if is_pair { (full_height * PAIR_SCALE, 3.0) } else { (full_height, 5.0) };
    let axis_y = TOP_MARGIN + plot_height;
    let height = axis_y + LABEL_STRIP + if is_pair { plot_height + TOP_MARGIN } else { 0.0 };

    let step = tick_step(chart.tallest(), max_ticks);
    let tick_count = (chart.tallest() / step).ceil() as u32;
    let top_percent = step * f64::from(tick_count);
    let tick_percent = |tick: u32| (f64::from(tick) * step * TICK_PRECISION).round() / TICK_PRECISION;
    let column_height = |percent: f64| percent.clamp(0.0, top_percent) / top_percent * plot_height;
    let y = |series: usize, percent: f64| match series {
        0 => axis_y - column_height(percent),
        _ => axis_y + LABEL_STRIP + column_height(percent),
    };

    let bin_width = (width - LEFT_MARGIN) / chart.bins.len() as f64;
    let column_width = (COLUMN_FILL * bin_width).min(MAX_COLUMN_WIDTH);
    let centre = |bin: usize| LEFT_MARGIN + bin_width * (bin as f64 + 0.5);
    let longest_label = chart.bins.iter().map(|label| label.chars().count()).max().unwrap_or(1);
    let bins_per_label =
        ((CHARACTER_WIDTH * longest_label as f64 + LABEL_PADDING) / bin_width).ceil() as usize;

    let column = |series: usize, bin: usize, chance: Estimate| {
        let top = y(series, chance.value).min(y(series, 0.0));
        let [low, high] = chance.interval().map(|end| rounded(y(series, end)));
        html! {
            rect.{"series" (series)} x=(rounded(centre(bin) - column_width / 2.0)) width=(rounded(column_width))
                y=(rounded(top)) height=(rounded(column_height(chance.value))) {
                title { (chart.bins[bin]) ": " (chance.with_unit("%")) }
            }
            line.interval x1=(rounded(centre(bin))) x2=(rounded(centre(bin))) y1=(low) y2=(high) {}
        }
    };
    html! {
        figure.wide[is_wide] {
            figcaption {
                (chart.title)
                @if is_pair { (legend(chart.series.iter().map(|series| &series.name))) }
            }
            svg viewBox={"0 0 " (width) " " (height)} role="img" aria-label={"Chance of each result: " (chart.title)} {
                @for (index, series) in chart.series.iter().enumerate() {
                    @for percent in (0..=tick_count).map(tick_percent) {
                        (grid_line(LEFT_MARGIN, width, y(index, percent), &format!("{percent}%")))
                    }
                    @for (bin, &chance) in series.chances.iter().enumerate() { (column(index, bin, chance)) }
                }
                @for (bin, label) in chart.bins.iter().enumerate().step_by(bins_per_label) {
                    text x=(rounded(centre(bin))) y=(axis_y + X_LABEL_DROP) text-anchor="middle" { (label) }
                }
            }
            @if let Some(footer) = footer { (footer) }
        }
    }
}

/// Horizontal bars from 0, each with its confidence interval. Positions are in percent of the width.
pub fn bar_chart(chart: &BarChart) -> Markup {
    const BAR_HEIGHT: u32 = 14;
    let (mut least, mut greatest) = (0.0_f64, 0.0_f64);
    for bar in &chart.bars {
        let [low, high] = bar.estimate.interval();
        least = least.min(bar.estimate.value);
        // The interval of a single trial is infinite.
        let finite_ends = [low, high, bar.estimate.value].into_iter().filter(|end| end.is_finite());
        greatest = finite_ends.fold(greatest, f64::max);
    }
    let span = (greatest - least).max(f64::MIN_POSITIVE);
    let x = |value: f64| (100.0 * (value - least) / span).clamp(0.0, 100.0);
    let drawn = |estimate: Estimate| {
        let (left, length) = (x(estimate.value.min(0.0)), (x(estimate.value) - x(0.0)).abs());
        let [low, high] = estimate.interval().map(|end| rounded(x(end)) + "%");
        html! {
            svg height=(BAR_HEIGHT) width="100%" aria-hidden="true" {
                rect.series0 x={(rounded(left)) "%"} width={(rounded(length)) "%"} height=(BAR_HEIGHT) {}
                line.interval x1=(low) x2=(high) y1=(BAR_HEIGHT / 2) y2=(BAR_HEIGHT / 2) {}
            }
        }
    };
    html! {
        figure {
            figcaption { (chart.title) }
            div.bars {
                @for bar in &chart.bars {
                    span { (bar.label) } (drawn(bar.estimate)) span { (bar.estimate.rounded()) }
                }
            }
        }
    }
}

/// A line for each series, on a y axis that starts at 0.
pub fn curves(chart: &Curves) -> Markup {
    const HEIGHT: f64 = 204.0;
    const LEFT: f64 = 48.0;
    const RIGHT: f64 = 362.0;
    const AXIS_Y: f64 = 170.0;
    /// From the x axis down to the baseline of its title.
    const X_TITLE_DROP: f64 = 31.0;
    const MAX_Y_TICKS: f64 = 5.0;
    const MAX_X_LABELS: f64 = 12.0;
    /// With more rounds than this, the dots would run together.
    const MAX_DOTTED_ROUNDS: usize = 40;

    let rounds = chart.series.iter().map(|series| series.values.len()).max().unwrap_or(0);
    let greatest = chart.series.iter().flat_map(|series| &series.values).copied().fold(1.0, f64::max);
    let step = tick_step(greatest, MAX_Y_TICKS);
    let tick_count = (greatest / step).ceil();
    let rounds_per_label = tick_step(rounds as f64, MAX_X_LABELS).max(1.0) as usize;
    let x = |round: usize| rounded(LEFT + (RIGHT - LEFT) * (round as f64 - 0.5) / rounds as f64);
    let y = |value: f64| AXIS_Y - (AXIS_Y - TOP_MARGIN) * value / (step * tick_count);
    let description = format!("{}, by {}", chart.title, chart.x_label.to_lowercase());
    html! {
        figure {
            figcaption { (chart.title) (legend(chart.series.iter().map(|series| &series.name))) }
            svg viewBox={"0 0 " (NARROW_WIDTH) " " (HEIGHT)} role="img" aria-label=(description) {
                @for value in (0..=tick_count as u32).map(|tick| f64::from(tick) * step) {
                    (grid_line(LEFT, RIGHT, y(value), &tick_label(value)))
                }
                @for round in (rounds_per_label..=rounds).step_by(rounds_per_label) {
                    text x=(x(round)) y=(AXIS_Y + X_LABEL_DROP) text-anchor="middle" { (round) }
                }
                text x=((LEFT + RIGHT) / 2.0) y=(AXIS_Y + X_TITLE_DROP) text-anchor="middle" { (chart.x_label) }
                @for (index, series) in chart.series.iter().enumerate() {
                    @let points = (1..).zip(&series.values).map(|(round, &value)| (x(round), rounded(y(value)))).collect_vec();
                    polyline.curve.{"series" (index)} points=(points.iter().map(|(x, y)| format!("{x},{y}")).join(" ")) {}
                    @if rounds <= MAX_DOTTED_ROUNDS {
                        @for (x, y) in &points { circle.{"series" (index)} cx=(x) cy=(y) r="2.5" {} }
                    }
                }
            }
        }
    }
}

/// To three decimals, or in scientific notation from a million up.
fn tick_label(value: f64) -> String {
    if value < 1e6 { ((value * 1e3).round() / 1e3).to_string() } else { format!("{value:.1e}") }
}

pub fn hex_map(map: &HexMap) -> Markup {
    /// The distances between the centres of neighbouring columns and rows.
    const COLUMN_PITCH: f64 = 28.0;
    const ROW_PITCH: f64 = 24.0;
    /// From a hex's centre to its top corner, where its outline starts.
    const RADIUS: f64 = 16.0;
    const OUTLINE: &str = "l14 8v16l-14 8l-14-8v-16z";
    /// The centre of the first hex, in columns and rows. It leaves room for the headings.
    const FIRST_CENTRE: (f64, f64) = (1.3, 1.4);
    /// The columns and rows that the headings and the shifted rows add to the size.
    const PADDING: (f64, f64) = (1.4, 1.2);
    const MAX_ZOOM: f64 = 1.3;
    /// From a hex's centre to the baselines of its mark, below, and of its name, above.
    const MARK_DROP: f64 = 6.0;
    const NAME_RISE: f64 = 5.0;

    let centre_x =
        |column: usize, row: usize| COLUMN_PITCH * (column as f64 + FIRST_CENTRE.0 + (row % 2) as f64 / 2.0);
    let centre_y = |row: usize| ROW_PITCH * (row as f64 + FIRST_CENTRE.1);
    let width = COLUMN_PITCH * (map.columns.len() as f64 + PADDING.0);
    let height = ROW_PITCH * (map.rows as f64 + PADDING.1);
    let hex = |column: usize, row: usize| {
        let (x, y) = (rounded(centre_x(column, row)), centre_y(row));
        let mark = map.marks.get(&(column, row));
        let tone = mark.map(|mark| mark.tone);
        html! {
            g.marked[mark.is_some()].good[tone == Some(Tone::Good)].bad[tone == Some(Tone::Bad)] {
                path d={"M" (x) " " (rounded(y - RADIUS)) (OUTLINE)} {}
                @if let Some(mark) = mark {
                    title { (mark.meaning) }
                    text x=(x) y=(rounded(y + MARK_DROP)) { (mark.code) }
                }
                text.place x=(x) y=(rounded(y - NAME_RISE)) { (map.columns[column]) (row + 1) }
            }
        }
    };
    html! {
        figure.wide[map.columns.len() > MAX_NARROW_COLUMNS] {
            figcaption { (map.title) }
            svg.hexes viewBox={"0 0 " (rounded(width)) " " (rounded(height))}
                style={"max-width:" (rounded(MAX_ZOOM * width)) "px"} role="img" aria-label=(map.title) {
                @for (column, name) in map.columns.iter().enumerate() {
                    text x=(rounded(centre_x(column, 0))) y="12" { (name) }
                }
                @for row in 0..map.rows {
                    text x="10" y=(rounded(centre_y(row) + HALF_TEXT_HEIGHT)) { (row + 1) }
                    @for column in 0..map.columns.len() { (hex(column, row)) }
                }
            }
        }
    }
}
