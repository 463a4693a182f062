//! Trials and tables, for spreadsheets and other programs.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use itertools::Itertools;

use crate::game::{Metric, MetricRole, OutcomeBatch};
use crate::tables::{Span, TableCase, Tables};

/// Text that a spreadsheet would take for a formula, a date or a time gets the apostrophe that marks it as text.
fn as_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_date = text.contains(['-', '/', ':'])
        && text.chars().all(|mark| mark.is_ascii_digit() || "-/:".contains(mark));
    if (is_formula || is_date) && text.parse::<f64>().is_err() {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// How the dice are read, and the range of that reading with some metrics' values.
type Line<'a> = (&'static str, Span<Vec<(&'a Metric, i64)>>);

fn lines(entry: TableCase<'_>) -> Vec<Line<'_>> {
    let TableCase { dice, page, row, variant, .. } = entry;
    let faces = (0..dice.faces()).filter(|_| !row.cells.is_empty()).map(|face| {
        let cells = page
            .cell_metrics()
            .map(|metric| (metric, row.cells[&metric.name][face + variant.modifier as usize]));
        (dice.number(face), cells.collect_vec())
    });
    let effects = page.effect_metrics().flat_map(|metric| {
        let read = if metric.role == MetricRole::Reward { "first then second" } else { "second then first" };
        let spans = variant.effects.get(&metric.name).into_iter().flatten();
        spans
            .map(move |span| (read, Span { from: span.from, to: span.to, value: vec![(metric, span.value)] }))
    });
    let columns = [("first", &variant.column), ("follow-up", &variant.follow_up)].into_iter().flat_map(
        |(read, spans)| {
            spans.iter().map(move |span| {
                (
                    read,
                    Span {
                        from: span.from,
                        to: span.to,
                        value: page.metrics.iter().zip(span.value.iter().copied()).collect(),
                    },
                )
            })
        },
    );
    Span::joined(faces).map(|span| ("first", span)).chain(effects).chain(columns).collect()
}

/// A line for each range of unmodified rolls of each case, which suits a look-up formula.
pub fn tables(tables: &Tables) -> String {
    write_tables(tables)
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .expect("memory takes any line, and all are as long")
}

fn write_tables(tables: &Tables) -> io::Result<Vec<u8>> {
    let metrics = tables
        .pages
        .iter()
        .flat_map(|page| &page.metrics)
        .map(|metric| metric.name.as_str())
        .unique()
        .collect_vec();
    let head = ["table", "section"]
        .into_iter()
        .chain(tables.axes.keys().map(String::as_str).filter(|axis| *axis != "section"));
    let head = head.chain(["dice", "roll", "from", "to"]).chain(metrics.iter().copied()).chain([
        "error_distance",
        "error_bias",
        "error_chance",
    ]);
    // A user's column may have one of these names already.
    let mut taken = HashSet::new();
    let head = head.filter_map(|name| {
        (1..)
            .map(|count| if count == 1 { name.to_owned() } else { format!("{name}_{count}") })
            .find(|name| taken.insert(name.clone()))
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(head.map(|name| as_text(&name).into_owned())).map_err(cause)?;
    for entry in tables.entries() {
        let at = tables
            .axes
            .keys()
            .filter(|axis| *axis != "section")
            .map(|axis| entry.at().find(|at| at.0 == axis).map_or("", |at| at.1));
        let case = [entry.table.to_string(), entry.page.section.clone()]
            .into_iter()
            .chain(at.map(str::to_owned))
            .collect_vec();
        let error = &entry.variant.error;
        for (read, span) in lines(entry) {
            let values = metrics.iter().map(|name| {
                span.value
                    .iter()
                    .find(|one| one.0.name == *name)
                    .map_or(String::new(), |(metric, value)| metric.spell(*value))
            });
            let roll = [tables.dice.to_string(), read.to_owned(), span.from.to_string(), span.to.to_string()];
            let line = case
                .iter()
                .cloned()
                .chain(roll)
                .chain(values)
                .chain([error.distance, error.bias, error.chance].map(|figure| figure.to_string()));
            writer.write_record(line.map(|text| as_text(&text).into_owned())).map_err(cause)?;
        }
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// Writes trials as they come, so that any number of them fits in memory.
pub struct TrialWriter<'a, W: Write> {
    writer: csv::Writer<W>,
    /// By metric.
    words: Vec<Vec<Cow<'a, str>>>,
}

impl<'a, W: Write> TrialWriter<'a, W> {
    pub fn new(output: W, metrics: &'a [Metric]) -> io::Result<Self> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(output);
        writer
            .write_record(
                ["trial"]
                    .into_iter()
                    .chain(metrics.iter().map(|metric| metric.name.as_str()))
                    .map(|name| as_text(name).into_owned()),
            )
            .map_err(cause)?;
        Ok(Self {
            writer,
            words: metrics
                .iter()
                .map(|metric| metric.words.iter().map(|word| as_text(word)).collect())
                .collect(),
        })
    }

    pub fn write(&mut self, outcomes: &OutcomeBatch) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for (trial, row) in (outcomes.first_trial..).zip(outcomes.rows()) {
            self.writer.write_field(digits.format(trial)).map_err(cause)?;
            for (words, &value) in self.words.iter().zip(row) {
                self.writer
                    .write_field(words.get(value as usize).map_or_else(|| digits.format(value), Cow::as_ref))
                    .map_err(cause)?;
            }
            self.writer.write_record(None::<&str>).map_err(cause)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Keeps the kind of a failed write, so that a closed pipe is still known as one.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
