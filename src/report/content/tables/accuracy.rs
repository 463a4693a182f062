//! What tables say of their own error.

use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::tables::{Accuracy, Layout, Page, TableCase, Tables, Variant};
use crate::text::{count, join, minus, thousands};

/// A figure with its sign, unless it rounds to nothing.
fn plus_minus(figure: f64, decimals: usize) -> String {
    let text = format!("{figure:+.decimals$}");
    if text.contains(|digit| matches!(digit, '1'..='9')) { minus(text) } else { text[1..].to_owned() }
}

/// One figure of a case's error.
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

    /// The worst among cases that are printed as one.
    pub fn worst(&self, cases: &[&Variant]) -> String {
        let figures = cases.iter().map(|case| (self.figure)(&case.error));
        figures.max_by(|a, b| a.abs().total_cmp(&b.abs())).map(&self.show).unwrap_or_default()
    }
}

pub fn error_columns<'a>(tables: &'a Tables, page: &'a Page) -> Vec<ErrorColumn<'a>> {
    let (result, what) = (page.result(), &page.result().prose);
    let decimals = 1 + usize::from(tables.layout == Layout::Percentile);
    let bias = move |bias: f64| {
        format!("{}%{}", plus_minus(100.0 * bias, 1), if is_off(tables, result, bias) { "*" } else { "" })
    };
    let mut columns = match result.is_number() {
        true => vec![
            ErrorColumn::new(
                "Dist.",
                format!(
                    "the average gap in {what} when the table's results are lined up with the true ones (the earth mover's distance)"
                ),
                |error| error.distance,
                move |distance| format!("{distance:.decimals$}"),
            ),
            ErrorColumn::new(&result.heading, format!("the error in mean {what}"), |error| error.bias, bias),
        ],
        false => vec![
            ErrorColumn::new(
                "Dist.",
                format!("the share of rolls that would have to give another {what} for the table to be true"),
                |error| error.distance,
                |distance| format!("{:.1}%", 100.0 * distance),
            ),
            ErrorColumn::new(
                "Bias",
                format!("the error in how often the {what} is {}, as a share of the truth", result.show(0)),
                |error| error.bias,
                bias,
            ),
        ],
    };
    let others = page.cell_metrics().filter(|metric| metric.role != MetricRole::Result && metric.is_number());
    columns.extend(others.map(|metric| {
        let miss =
            |error: &Accuracy| error.means.get(&metric.name).map_or(0.0, |means| means.table - means.source);
        ErrorColumn::new(&metric.heading, format!("the error in mean {}", metric.prose), miss, |miss| {
            plus_minus(miss, if miss.abs() < 1.0 { 2 } else { 1 })
        })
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

/// Those of every page, each once.
pub fn all_error_columns(tables: &Tables) -> impl Iterator<Item = ErrorColumn<'_>> {
    let pages = tables.pages.iter().dedup_by(|a, b| a.metrics == b.metrics);
    pages.flat_map(|page| error_columns(tables, page)).unique_by(|column| column.help.clone())
}

/// What a page's chance error is about.
fn chances(page: &Page) -> String {
    let words = page.metrics.iter().filter(|metric| !metric.is_number()).map(|metric| metric.prose.as_str());
    let kinds = words.chain(page.effect_metrics().next().map(|_| "effect")).collect_vec();
    match kinds.is_empty() {
        true => format!("the chance of reaching any given {}", page.result().prose),
        false => format!("the chance of any {}", join(kinds, "or")),
    }
}

fn is_off(tables: &Tables, result: &Metric, bias: f64) -> bool {
    result.is_number() && bias.abs() > tables.layout.tolerance()
}

/// Explains the mark on a mean that is out of tolerance, if the page has one.
pub fn off_note(tables: &Tables, page: &Page) -> Option<String> {
    let mut variants = page.rows.iter().flat_map(|row| &row.variants);
    variants.any(|variant| is_off(tables, page.result(), variant.error.bias)).then(|| {
        format!(
            "* The mean is over {:.0}% off: the dice are too coarse for it, it rests on a few freak results, or a budget allows it.",
            100.0 * tables.layout.tolerance()
        )
    })
}

pub fn method(tables: &Tables) -> String {
    method_for(tables, tables.entries())
}

pub fn method_for<'a>(tables: &Tables, entries: impl Iterator<Item = TableCase<'a>>) -> String {
    let trials = entries.map(|entry| entry.variant.error.trials).filter(|&trials| trials > 0);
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
    let by_result = tables.entries().chunk_by(|entry| &entry.page.result().name);
    let sentence = |entries: Vec<TableCase>| {
        let (page, errors) = (entries[0].page, entries.iter().map(|entry| &entry.variant.error));
        let worst = |figure: fn(&Accuracy) -> f64| {
            100.0 * errors.clone().map(|error| figure(error).abs()).fold(0.0, f64::max)
        };
        let (cases, what) = (count(entries.len() as u64, "case"), &page.result().prose);
        let chance = format!("{} is within {:.1} points", chances(page), worst(|error| error.chance));
        let means = match errors.clone().filter(|error| is_off(tables, page.result(), error.bias)).count() {
            _ if !page.result().is_number() => return format!("Over {cases}, {chance}."),
            0 => format!("within {:.1}%", worst(|error| error.bias)),
            off => format!(
                "within {:.0}% in all but {off} (marked *, at worst {:.1}%)",
                100.0 * tables.layout.tolerance(),
                worst(|error| error.bias)
            ),
        };
        let distance = errors.map(|error| error.distance).sum::<f64>() / entries.len() as f64;
        format!(
            "Over {cases}, the mean of {what} is {means}, and {chance}. The average distance is {distance:.2}."
        )
    };
    by_result.into_iter().map(|(_, entries)| sentence(entries.collect())).join(" ")
}

/// Warns when the source's own noise is as large as the errors that the tables aim for.
pub fn too_few_trials(tables: &Tables) -> Option<String> {
    /// With fewer, a chance can be 2 points out.
    const FOR_CHANCES: f64 = 2500.0;
    let sampled = tables.entries().filter(|entry| entry.variant.error.trials > 0);
    let needs = sampled.filter_map(|entry| {
        let error = &entry.variant.error;
        // Beside a small mean, what counts is the least step that the dice can make.
        let step = 0.5 / f64::from(tables.dice.ways().iter().sum::<u32>());
        let excess = error.means.get(&entry.page.result().name).map_or(0.0, |means| {
            means.margin.unwrap_or(0.0) / (tables.layout.tolerance() * means.source.abs()).max(step)
        });
        let needed = (error.trials as f64 * excess * excess).max(FOR_CHANCES);
        (needed > error.trials as f64).then_some(needed)
    });
    let (cases, needed) = needs.fold((0_u64, 0.0), |(cases, most), needed| (cases + 1, needed.max(most)));
    let round = 10_f64.powi(needed.log10() as i32);
    (cases > 0).then(|| {
        format!(
            "In {}, there are too few trials: the source may itself be off by more than the errors shown. About {} each would do.",
            count(cases, "case"),
            thousands(((needed / round).ceil() * round) as u64)
        )
    })
}
