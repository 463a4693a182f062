//! The wording of a table's error: the figures beside each case, a summary, and warnings.

use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::tables::{Accuracy, Layout, Page, TableCase, Tables, Variant};
use crate::text::{count, has_nonzero_digit, join, minus, thousands};

/// A figure with its sign, unless it rounds to 0.
fn plus_minus(figure: f64, decimals: usize) -> String {
    let text = format!("{figure:+.decimals$}");
    if has_nonzero_digit(&text) { minus(text) } else { text[1..].to_owned() }
}

/// One kind of error figure that is printed beside each case.
pub struct ErrorColumn<'a> {
    pub heading: String,
    pub help: String,
    figure: Box<dyn Fn(&Accuracy) -> f64 + 'a>,
    show: Box<dyn Fn(f64) -> String + 'a>,
}

impl<'a> ErrorColumn<'a> {
    fn new(
        heading: &str,
        help: String,
        figure: impl Fn(&Accuracy) -> f64 + 'a,
        show: impl Fn(f64) -> String + 'a,
    ) -> Self {
        Self { heading: heading.to_owned(), help, figure: Box::new(figure), show: Box::new(show) }
    }

    /// The worst figure among cases that are printed as one.
    pub fn worst(&self, cases: &[&Variant]) -> String {
        let figures = cases.iter().map(|case| (self.figure)(&case.error));
        figures.max_by(|a, b| a.abs().total_cmp(&b.abs())).map(&self.show).unwrap_or_default()
    }
}

pub fn error_columns<'a>(tables: &'a Tables, page: &'a Page) -> Vec<ErrorColumn<'a>> {
    let (result, what) = (page.result(), &page.result().prose);
    let decimals = 1 + usize::from(tables.layout == Layout::Percentile);
    let bias = move |bias: f64| {
        format!(
            "{}%{}",
            plus_minus(100.0 * bias, 1),
            if is_outside_tolerance(tables, result, bias) { "*" } else { "" }
        )
    };
    let mut columns = match result.is_number() {
        true => vec![
            ErrorColumn::new(
                "Dist.",
                format!(
                    "the average gap in {what} when the table's results are lined up with the true ones \
                     (the earth mover's distance)"
                ),
                |error| error.distance,
                move |distance| format!("{distance:.decimals$}"),
            ),
            ErrorColumn::new(&result.heading, format!("the error in mean {what}"), |error| error.bias, bias),
        ],
        false => vec![
            ErrorColumn::new(
                "Dist.",
                format!(
                    "the share of rolls that would have to give a different {what} for the table to be exact"
                ),
                |error| error.distance,
                |distance| format!("{:.1}%", 100.0 * distance),
            ),
            ErrorColumn::new(
                "Bias",
                format!(
                    "the error in how often the {what} is {}, as a share of the true chance",
                    result.show(0)
                ),
                |error| error.bias,
                bias,
            ),
        ],
    };
    let others = page.cell_metrics().filter(|metric| metric.role != MetricRole::Result && metric.is_number());
    columns.extend(others.map(|metric| {
        ErrorColumn::new(
            &metric.heading,
            format!("the error in mean {}", metric.prose),
            |error| error.mean_error(&metric.name),
            |error| plus_minus(error, if error.abs() < 1.0 { 2 } else { 1 }),
        )
    }));
    let chance = format!("the worst error in {}, in percentage points", chances(page));
    columns.push(ErrorColumn::new(
        "Pts",
        chance,
        |error| error.chance,
        |chance| format!("{:.1}", 100.0 * chance),
    ));
    columns
}

/// The error figures of every page, each once.
pub fn all_error_columns(tables: &Tables) -> impl Iterator<Item = ErrorColumn<'_>> {
    let pages = tables.pages.iter().dedup_by(|a, b| a.metrics == b.metrics);
    pages.flat_map(|page| error_columns(tables, page)).unique_by(|column| column.help.clone())
}

/// Describes the chances that a page's chance error is measured on.
fn chances(page: &Page) -> String {
    let words = page.metrics.iter().filter(|metric| !metric.is_number()).map(|metric| metric.prose.as_str());
    let kinds = words.chain(page.effect_metrics().next().map(|_| "effect")).collect_vec();
    match kinds.is_empty() {
        true => format!("the chance of reaching any given {}", page.result().prose),
        false => format!("the chance of any {}", join(kinds, "or")),
    }
}

fn is_outside_tolerance(tables: &Tables, result: &Metric, bias: f64) -> bool {
    result.is_number() && bias.abs() > tables.layout.tolerance()
}

/// Explains the mark on a mean that is out of tolerance, if the page has one.
pub fn tolerance_footnote(tables: &Tables, page: &Page) -> Option<String> {
    let mut variants = page.rows.iter().flat_map(|row| &row.variants);
    variants.any(|variant| is_outside_tolerance(tables, page.result(), variant.error.bias)).then(|| {
        format!(
            "* The mean is over {:.0}% off: the dice are too coarse for it, much of it comes from a few \
             rare, extreme results, or a budget allows it.",
            100.0 * tables.layout.tolerance()
        )
    })
}

pub fn method(tables: &Tables) -> String {
    method_for(tables, tables.cases())
}

/// Says what these cases were fitted to.
pub fn method_for<'a>(tables: &Tables, cases: impl Iterator<Item = TableCase<'a>>) -> String {
    let trials = cases.map(|case| case.variant.error.trials).filter(|&trials| trials > 0);
    let Some((least, most)) = trials.minmax().into_option() else {
        return "Fitted to the exact odds.".to_owned();
    };
    let how_many =
        if least == most { thousands(most) } else { format!("{} to {}", thousands(least), thousands(most)) };
    match tables.seed {
        Some(seed) => format!("Fitted to {how_many} simulated {}s for each case, seed {seed}.", tables.noun),
        None => format!("Fitted to {how_many} recorded {}s for each case.", tables.noun),
    }
}

/// The error of the whole booklet, in a sentence or two for each result.
pub fn summary(tables: &Tables) -> String {
    let by_result = tables.cases().chunk_by(|case| &case.page.result().name);
    by_result.into_iter().map(|(_, cases)| summary_of(tables, &cases.collect_vec())).join(" ")
}

/// The summary for cases that have the same main result.
fn summary_of(tables: &Tables, cases: &[TableCase]) -> String {
    let (page, result) = (cases[0].page, cases[0].page.result());
    let errors = cases.iter().map(|case| &case.variant.error).collect_vec();
    let worst_percent = |figure: fn(&Accuracy) -> f64| {
        100.0 * errors.iter().map(|error| figure(error).abs()).fold(0.0, f64::max)
    };
    let how_many = count(cases.len() as u64, "case");
    let chance = format!("{} is within {:.1} points", chances(page), worst_percent(|error| error.chance));
    if !result.is_number() {
        return format!("Over {how_many}, {chance}.");
    }
    let (worst_bias, tolerance) = (worst_percent(|error| error.bias), 100.0 * tables.layout.tolerance());
    let means = match errors.iter().filter(|error| is_outside_tolerance(tables, result, error.bias)).count() {
        0 => format!("within {worst_bias:.1}%"),
        outside => {
            format!("within {tolerance:.0}% in all but {outside} (marked *, at worst {worst_bias:.1}%)")
        }
    };
    let distance = errors.iter().map(|error| error.distance).sum::<f64>() / errors.len() as f64;
    let what = &result.prose;
    format!(
        "Over {how_many}, the mean of {what} is {means}, and {chance}. The average distance is {distance:.2}."
    )
}

/// The trials that a sampled case needs for its source's margins to be within the table's tolerance.
fn trials_needed(tables: &Tables, case: TableCase) -> f64 {
    /// With fewer, a chance's margin can be over 2 points.
    const MIN_TRIALS: f64 = 2500.0;
    let error = &case.variant.error;
    // A small mean need not be known better than half the least step that the dice can make.
    let half_step = 0.5 / f64::from(tables.dice.total_ways());
    let margin_ratio = error.means.get(&case.page.result().name).map_or(0.0, |means| {
        means.margin.unwrap_or(0.0) / (tables.layout.tolerance() * means.source.abs()).max(half_step)
    });
    // Margins shrink with the square root of the trials.
    (error.trials as f64 * margin_ratio * margin_ratio).max(MIN_TRIALS)
}

/// Warns if the source's sampling error is as large as the errors that the tables aim for.
pub fn too_few_trials(tables: &Tables) -> Option<String> {
    let (mut cases, mut most_needed) = (0_u64, 0.0_f64);
    for case in tables.cases().filter(|case| case.variant.error.trials > 0) {
        let needed = trials_needed(tables, case);
        if needed > case.variant.error.trials as f64 {
            cases += 1;
            most_needed = most_needed.max(needed);
        }
    }
    if cases == 0 {
        return None;
    }
    // Round up to one significant digit.
    let unit = 10_f64.powi(most_needed.log10() as i32);
    let advised = thousands(((most_needed / unit).ceil() * unit) as u64);
    Some(format!(
        "In {}, there are too few trials, so the real errors may be larger than those shown. \
         About {advised} trials for each case would be enough.",
        count(cases, "case")
    ))
}
