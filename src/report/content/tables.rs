//! The wording of dice tables, shared by every format that prints them.

use itertools::Itertools;

use super::fight::outcome;
use crate::game::{Grid, Label, Metric, Role};
use crate::report::{Block, Document};
use crate::tables::{At, Entry, Fidelity, MEAN_TOLERANCE, Page, Roll, Row, Span, Tables, Variant};
use crate::text::{count, join, minus, signed, thousands};

/// The labels of some axes' values, as a heading.
pub fn heading(tables: &Tables, at: &At) -> String {
    tables.labels(at).map(|label| label.text.as_str()).join(" · ")
}

/// A page's labels, less any that is only its axis's default.
pub fn page_labels<'a>(tables: &'a Tables, page: &'a Page) -> Vec<&'a Label> {
    let is_default = |(axis, value): &(&String, &String)| {
        tables.axes.get(*axis).is_some_and(|axis| axis.default.as_ref() == Some(value))
    };
    page.at
        .iter()
        .filter(|at| !is_default(at))
        .filter_map(|(axis, value)| tables.label(axis, value))
        .filter(|label| !label.text.is_empty())
        .collect()
}

pub fn page_title(tables: &Tables, page: &Page) -> String {
    let labels = page_labels(tables, page).into_iter().map(|label| &label.text);
    [&page.section].into_iter().chain(labels).filter(|part| !part.is_empty()).join(" · ")
}

/// The other names of a row, such as a boat's classes.
pub fn other_names(tables: &Tables, at: &At) -> String {
    tables.labels(at).flat_map(|label| &label.also).join(", ")
}

pub fn range(span: &Span) -> String {
    if span.from == span.to {
        format!("{:02}", span.from)
    } else {
        format!("{:02}–{:02}", span.from, span.to)
    }
}

/// An effect's ranges in the order of the rolls, each with its value.
pub fn ranges(variant: &Variant, metric: &Metric) -> Vec<(i64, String)> {
    let spans = variant.effects.get(&metric.name).into_iter().flatten().chunk_by(|span| span.value);
    spans.into_iter().map(|(value, spans)| (value, spans.map(range).join(", "))).collect()
}

/// Whether any effect on the page can be more than 1, so that each range must say how many.
pub fn has_counts(page: &Page) -> bool {
    page.rows
        .iter()
        .flat_map(|row| &row.variants)
        .flat_map(|variant| variant.effects.values().flatten())
        .any(|span| span.value != 1)
}

/// A figure with its sign, unless it rounds to nothing.
fn plus_minus(figure: f64, decimals: usize) -> String {
    let text = format!("{figure:+.decimals$}");
    if text.contains(|digit| matches!(digit, '1'..='9')) { minus(text) } else { text[1..].to_owned() }
}

/// The columns that state a variant's error: a heading, what it means, and how to word the figure.
pub struct ErrorColumn<'a> {
    pub heading: String,
    pub help: String,
    pub figure: Box<dyn Fn(&Fidelity) -> String + 'a>,
}

pub fn error_columns(tables: &Tables) -> Vec<ErrorColumn<'_>> {
    let mut columns = Vec::new();
    for metric in tables.cell_metrics() {
        let (heading, what) = (metric.heading.clone(), &metric.prose);
        if metric.role == Role::Result {
            columns.push(ErrorColumn {
                heading: "Dist.".to_owned(),
                help: format!("by how many {what}, on average, the row is off when its results are lined up with the true ones (the earth mover's distance)"),
                figure: Box::new(|error| format!("{:.1}", error.distance)),
            });
            let figure = |error: &Fidelity| {
                format!("{}%{}", plus_minus(100.0 * error.bias, 1), if is_off(error) { "*" } else { "" })
            };
            columns.push(ErrorColumn {
                heading,
                help: format!("the error in mean {what}"),
                figure: Box::new(figure),
            });
        } else {
            let figure = |error: &Fidelity| {
                error
                    .means
                    .get(&metric.name)
                    .map(|means| plus_minus(means.table - means.source, 2))
                    .unwrap_or_default()
            };
            columns.push(ErrorColumn {
                heading,
                help: format!("the error in mean {what}"),
                figure: Box::new(figure),
            });
        }
    }
    columns.extend(tables.effect_metrics().next().map(|_| ErrorColumn {
        heading: "Eff.".to_owned(),
        help: "the worst error in an effect's chance, in percentage points".to_owned(),
        figure: Box::new(|error| format!("{:.1}", 100.0 * error.chance)),
    }));
    columns
}

/// Whether the mean is out of tolerance, which happens only where no ten whole numbers are in it.
pub fn is_off(error: &Fidelity) -> bool {
    error.bias.abs() > MEAN_TOLERANCE
}

pub fn off_note() -> String {
    format!(
        "* No ten whole numbers have a mean within {:.0}% of so small a figure; these are the nearest.",
        100.0 * MEAN_TOLERANCE
    )
}

pub fn method(tables: &Tables) -> String {
    format!(
        "Fitted to {} simulated {}s for each case, seed {}.",
        thousands(tables.trials),
        tables.noun,
        tables.seed
    )
}

/// The error of the whole booklet, in a sentence or two.
pub fn accuracy(tables: &Tables) -> String {
    let errors = tables.entries().map(|entry| &entry.variant.error).collect_vec();
    let worst = |figure: fn(&Fidelity) -> f64| {
        100.0 * errors.iter().map(|error| figure(error).abs()).fold(0.0, f64::max)
    };
    let distance = errors.iter().map(|error| error.distance).sum::<f64>() / errors.len() as f64;
    let result = tables.cell_metrics().next().map_or("", |metric| &metric.prose);
    let means = match errors.iter().filter(|error| is_off(error)).count() {
        0 => format!("mean {result} are within {:.1}%", worst(|error| error.bias)),
        off => format!(
            "mean {result} are within {:.0}% in all but {off} (marked *, at worst {:.1}%)",
            100.0 * MEAN_TOLERANCE,
            worst(|error| error.bias)
        ),
    };
    let cases = count(errors.len() as u64, "case");
    format!(
        "Over {cases}, {means}, and each effect's chance is within {:.1} points. The average distance is {distance:.2} {result}.",
        worst(|error| error.chance)
    )
}

/// Warns when the simulation's own noise is as large as the errors that are printed.
pub fn too_few_trials(tables: &Tables) -> Option<String> {
    let result = tables.cell_metrics().next()?;
    let means = tables.entries().filter_map(|entry| entry.variant.error.means.get(&result.name));
    let is_noisy = means
        .into_iter()
        .any(|means| means.margin.is_none_or(|margin| margin > MEAN_TOLERANCE * means.source.abs()));
    is_noisy.then(|| {
        format!(
            "With {} a case, the simulation may itself be off by more than the errors shown.",
            count(tables.trials, "trial")
        )
    })
}

pub fn names<'a>(metrics: impl Iterator<Item = &'a Metric>) -> String {
    join(metrics.map(|metric| &metric.heading), "and")
}

fn instructions(tables: &Tables) -> Vec<Block> {
    let effects = |is_reward: bool| {
        names(tables.effect_metrics().filter(|metric| (metric.role == Role::Reward) == is_reward))
    };
    let mut steps = vec![format!(
        "Roll two d10, each 0 to 9. The first die plus the modifier gives {}.",
        names(tables.cell_metrics())
    )];
    steps.extend(
        [(effects(false), "second"), (effects(true), "first")]
            .into_iter()
            .filter(|step| !step.0.is_empty())
            .map(|(names, tens)| {
                format!("For {names}, read the unmodified dice as 00 to 99, with the {tens} die as tens.")
            }),
    );
    let errors = error_columns(tables)
        .iter()
        .map(|column| format!("{} is {}", column.heading, column.help))
        .join("; ");
    vec![
        Block::Text(steps.join(" ")),
        Block::Aside(format!(
            "{} {} The last columns are each line's error: {errors}.",
            method(tables),
            accuracy(tables)
        )),
    ]
}

fn cells(tables: &Tables, row: &Row) -> Grid {
    let lines =
        tables.cell_metrics().filter_map(|metric| Some((metric, row.cells.get(&metric.name)?))).collect_vec();
    let rolls = 0..lines.first().map_or(0, |line| line.1.len());
    let line = |(metric, cells): &(&Metric, &Vec<i64>)| {
        [metric.heading.clone()].into_iter().chain(cells.iter().map(|&cell| metric.show(cell))).collect()
    };
    Grid {
        head: ["Roll".to_owned()].into_iter().chain(rolls.map(|roll| roll.to_string())).collect(),
        rows: lines.iter().map(line).collect(),
        words: vec![0],
        tones: Vec::new(),
    }
}

fn variants(tables: &Tables, row: &Row, has_counts: bool) -> Grid {
    let errors = error_columns(tables);
    let line = |variant: &Variant| {
        let effects = tables.effect_metrics().map(|metric| {
            let ranges = ranges(variant, metric)
                .into_iter()
                .map(|(value, range)| if has_counts { format!("{value}: {range}") } else { range });
            ranges.pad_using(1, |_| "–".to_owned()).collect_vec()
        });
        let columns = [vec![heading(tables, &variant.at)], vec![signed(variant.modifier)]]
            .into_iter()
            .chain(effects)
            .chain(errors.iter().map(|column| vec![(column.figure)(&variant.error)]))
            .collect_vec();
        let depth = columns.iter().map(Vec::len).max().unwrap_or(0);
        (0..depth).map(move |line| {
            columns.iter().map(|column| column.get(line).cloned().unwrap_or_default()).collect_vec()
        })
    };
    let head = ["", "Mod."].into_iter().chain(tables.effect_metrics().map(|metric| metric.heading.as_str()));
    let words = (0..head.clone().count()).collect();
    let head = head.chain(errors.iter().map(|column| column.heading.as_str())).map(str::to_owned).collect();
    Grid { tones: Vec::new(), words, head, rows: row.variants.iter().flat_map(line).collect() }
}

/// The tables as a plain document.
pub fn document(tables: &Tables) -> Document {
    let mut blocks = instructions(tables);
    blocks.extend(tables.assumptions.iter().cloned().map(Block::Aside));
    blocks.extend(too_few_trials(tables).map(Block::Warning));
    for (number, page) in (1..).zip(&tables.pages) {
        blocks.push(Block::Heading(
            format!("Table {number}: {}", page_title(tables, page)).trim_end_matches(": ").to_owned(),
        ));
        blocks.extend(page.notes.iter().cloned().map(Block::Warning));
        for row in &page.rows {
            let name = [heading(tables, &row.at), other_names(tables, &row.at)]
                .into_iter()
                .filter(|part| !part.is_empty())
                .join(": ");
            blocks.extend((!name.is_empty()).then_some(Block::Verdict(name)));
            blocks.extend([cells(tables, row), variants(tables, row, has_counts(page))].map(Block::Grid));
        }
    }
    blocks
        .extend(tables.entries().any(|entry| is_off(&entry.variant.error)).then(|| Block::Aside(off_note())));
    Document { title: tables.title.clone(), blocks }
}

/// How a roll was read, step by step.
pub fn reading(tables: &Tables, entry: Entry, roll: Roll) -> Vec<String> {
    let Entry { row, variant, .. } = entry;
    let cells = tables
        .cell_metrics()
        .map(|metric| format!("{} {}", metric.heading, metric.show(row.read(variant, metric, roll))));
    let total = u32::from(roll.first) + variant.modifier;
    let mut steps = vec![format!(
        "First die {} + modifier {} = {total}: {}.",
        roll.first,
        variant.modifier,
        cells.format(", ")
    )];
    for (is_reward, order) in [(false, "Second die, then first"), (true, "First die, then second")] {
        let metrics =
            tables.effect_metrics().filter(|metric| (metric.role == Role::Reward) == is_reward).collect_vec();
        let Some(number) = metrics.first().map(|metric| roll.number(metric.role)) else { continue };
        let met = metrics.iter().filter_map(|metric| {
            let span = variant.span(metric, roll)?;
            let how_many = if has_counts(entry.page) { format!(" {}", span.value) } else { String::new() };
            Some(format!("{}{how_many} ({})", metric.heading, range(span)))
        });
        let none = |_| format!("not {}", join(metrics.iter().map(|metric| &metric.heading), "or"));
        steps.push(format!("{order}, {number:02}: {}.", met.pad_using(1, none).format(", ")));
    }
    steps
}

/// A roll on saved tables.
pub fn rolled(tables: &Tables, entry: Entry, roll: Roll) -> Document {
    let case =
        [page_title(tables, entry.page), heading(tables, &entry.row.at), heading(tables, &entry.variant.at)];
    let mut blocks = vec![Block::Text(case.into_iter().filter(|part| !part.is_empty()).join(" · "))];
    blocks.extend(entry.page.notes.iter().cloned().map(Block::Warning));
    blocks.push(Block::Heading(format!("Dice: {} and {}", roll.first, roll.second)));
    blocks.extend(reading(tables, entry, roll).into_iter().map(Block::Text));
    blocks.push(Block::Verdict(outcome(
        tables.metrics.iter().map(|metric| (metric, entry.row.read(entry.variant, metric, roll))),
    )));
    Document { title: format!("{}, table {}", tables.title, entry.table), blocks }
}
