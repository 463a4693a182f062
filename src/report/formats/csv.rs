//! CSV of results, trials and tables, for spreadsheets and other programs.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use itertools::Itertools;

use crate::game::{Metric, MetricRole, OutcomeBatch};
use crate::report::format::{Format, ReportRenderer, TablesRenderer, TrialWriter};
use crate::report::sheet::Sheet;
use crate::tables::{Span, TableCase, Tables};

pub static CSV: Format = Format {
    name: "csv",
    aliases: &[],
    extension: "csv",
    label: "CSV",
    help: None,
    is_for_people: false,
    reports: Some(ReportRenderer::Sheet(write_sheet)),
    tables: Some(TablesRenderer::AllCases(|tables, _| {
        let bytes = write_tables(tables).expect("memory can be written to, and all rows are of one length");
        String::from_utf8(bytes).expect("every field is text")
    })),
    trials: Some(start_trials),
};

/// Text that a spreadsheet would take for a formula, a date or a time gets the apostrophe that marks it as text.
fn escape(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_date = text.contains(['-', '/', ':'])
        && text.chars().all(|character| character.is_ascii_digit() || "-/:".contains(character));
    let is_number = text.parse::<f64>().is_ok();
    if (is_formula || is_date) && !is_number { format!("'{text}").into() } else { text.into() }
}

fn write_row(writer: &mut csv::Writer<impl Write>, fields: &[impl AsRef<str>]) -> io::Result<()> {
    writer.write_record(fields.iter().map(|field| escape(field.as_ref()).into_owned())).map_err(io_error)
}

pub fn write_sheet(sheet: &Sheet) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in sheet {
        write_row(&mut writer, row).expect("memory can be written to");
    }
    String::from_utf8(writer.into_inner().expect("memory can be written to")).expect("every field is text")
}

/// Keeps the kind of a failed write, so that a closed pipe is still recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A range of unmodified rolls in one case, and the results that it gives.
struct RollRange<'a> {
    /// Which dice are read, and in which order.
    reading: &'static str,
    span: Span<Vec<(&'a Metric, i64)>>,
}

fn roll_ranges(case: TableCase<'_>) -> Vec<RollRange<'_>> {
    let TableCase { dice, page, row, variant, .. } = case;
    let mut ranges = Vec::new();

    // The classic layout has a cell for each face, and effects that read both dice.
    if !row.cells.is_empty() {
        let faces = (0..dice.faces()).map(|face| {
            let cell = face + variant.modifier as usize;
            let results = page.cell_metrics().map(|metric| (metric, row.cells[&metric.name][cell]));
            (dice.number(face), results.collect_vec())
        });
        ranges.extend(Span::joined(faces).map(|span| RollRange { reading: "first", span }));
    }
    for metric in page.effect_metrics() {
        let reading =
            if metric.role == MetricRole::Reward { "first then second" } else { "second then first" };
        for &Span { from, to, value } in variant.effects.get(&metric.name).into_iter().flatten() {
            ranges.push(RollRange { reading, span: Span { from, to, value: vec![(metric, value)] } });
        }
    }

    // The other layouts have a column of whole outcomes, and perhaps a follow-up roll.
    for (reading, spans) in [("first", &variant.column), ("follow-up", &variant.follow_up)] {
        for span in spans {
            let value = page.metrics.iter().zip(span.value.iter().copied()).collect();
            ranges.push(RollRange { reading, span: Span { from: span.from, to: span.to, value } });
        }
    }
    ranges
}

/// A row for each range of unmodified rolls of each case, which suits a look-up formula.
fn write_tables(tables: &Tables) -> io::Result<Vec<u8>> {
    let all_metrics = tables.pages.iter().flat_map(|page| &page.metrics);
    let metrics = all_metrics.map(|metric| metric.name.as_str()).unique().collect_vec();
    let axes = tables.axes.keys().map(String::as_str).filter(|&axis| axis != "section").collect_vec();

    let mut head = vec!["table", "section"];
    head.extend(&axes);
    head.extend(["dice", "roll", "from", "to"]);
    head.extend(&metrics);
    head.extend(["error_distance", "error_bias", "error_chance"]);
    let mut writer = csv::Writer::from_writer(Vec::new());
    write_row(&mut writer, &distinct_names(&head))?;

    for case in tables.cases() {
        let mut case_fields = vec![case.table.to_string(), case.page.section.clone()];
        for axis in &axes {
            let found = case.at().find(|(name, _)| name == axis);
            case_fields.push(found.map(|(_, value)| value.clone()).unwrap_or_default());
        }
        let error = &case.variant.error;
        for RollRange { reading, span } in roll_ranges(case) {
            let mut fields = case_fields.clone();
            fields.extend([tables.dice.to_string(), reading.to_owned()]);
            fields.extend([span.from.to_string(), span.to.to_string()]);
            for name in &metrics {
                let found = span.value.iter().find(|(metric, _)| metric.name == *name);
                fields.push(found.map(|(metric, value)| metric.spell(*value)).unwrap_or_default());
            }
            fields.extend([error.distance, error.bias, error.chance].map(|figure| figure.to_string()));
            write_row(&mut writer, &fields)?;
        }
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// Numbers the repeats of a name, since a user's axis or metric may be called `dice` or `from`.
fn distinct_names(names: &[&str]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut distinct = Vec::new();
    for &name in names {
        let mut candidate = name.to_owned();
        let mut copies = 1;
        while !taken.insert(candidate.clone()) {
            copies += 1;
            candidate = format!("{name}_{copies}");
        }
        distinct.push(candidate);
    }
    distinct
}

/// Writes a row for each trial: its number, and then every metric.
struct CsvTrialWriter<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// Each metric's words, escaped once. A metric of numbers has none.
    words: Vec<Vec<Cow<'a, str>>>,
}

fn start_trials<'a>(
    output: &'a mut dyn Write,
    metrics: &'a [Metric],
) -> io::Result<Box<dyn TrialWriter + 'a>> {
    /// Large enough that the system's writes cost little beside the formatting.
    const BUFFER_BYTES: usize = 1 << 16;
    let mut writer = csv::WriterBuilder::new().buffer_capacity(BUFFER_BYTES).from_writer(output);
    let mut head = vec!["trial"];
    head.extend(metrics.iter().map(|metric| metric.name.as_str()));
    write_row(&mut writer, &head)?;
    let words = metrics.iter().map(|metric| metric.words.iter().map(|word| escape(word)).collect()).collect();
    Ok(Box::new(CsvTrialWriter { writer, words }))
}

impl TrialWriter for CsvTrialWriter<'_> {
    fn write(&mut self, outcomes: &OutcomeBatch) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for (trial, row) in (outcomes.first_trial..).zip(outcomes.rows()) {
            self.writer.write_field(digits.format(trial)).map_err(io_error)?;
            for (words, &value) in self.words.iter().zip(row) {
                let field = words.get(value as usize).map_or_else(|| digits.format(value), Cow::as_ref);
                self.writer.write_field(field).map_err(io_error)?;
            }
            self.writer.write_record(None::<&str>).map_err(io_error)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
