//! CSV of results, trials and tables, for spreadsheets and other programs.

use std::collections::HashSet;
use std::io::{self, Write};

use itertools::Itertools;

use crate::game::Metric;
use crate::interop::trials::ENDLESS;
use crate::report::format::{Format, ReportRenderer, TablesRenderer, TrialWriter};
use crate::report::sheet::Sheet;
use crate::tables::{Span, TableCase, TableReader, TableRoll, Tables, Variant};
use crate::text::printable;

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

/// Spells out unprintable characters. Text that a spreadsheet would take for a formula, a date or a time gets the
/// apostrophe that marks it as text.
fn escape(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_date = text.contains(['-', '/', ':'])
        && text.chars().all(|character| character.is_ascii_digit() || "-/:".contains(character));
    let is_number = text.parse::<f64>().is_ok();
    if (is_formula || is_date) && !is_number { format!("'{text}") } else { text }
}

fn write_row(writer: &mut csv::Writer<impl Write>, fields: &[impl AsRef<str>]) -> io::Result<()> {
    writer.write_record(fields.iter().map(|field| escape(field.as_ref()))).map_err(io_error)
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

/// A range of unmodified rolls in one case, and the whole outcome that it gives. It has none if it calls for the
/// follow-up.
struct RollRange {
    /// Which throws are read, and in which order.
    reading: &'static str,
    span: Span<Option<Vec<i64>>>,
}

fn roll_ranges(case: TableCase) -> Vec<RollRange> {
    let (reader, dice) = (case.reader(), case.dice);
    // A classic line's follow-up may change nothing, so the roll that calls for it has an outcome too.
    let without_follow_up = Variant { follow_up: Vec::new(), ..case.variant.clone() };
    let usual = TableReader { variant: &without_follow_up, ..reader };
    let by_roll = dice.series(reader.usual_throws()).into_iter().map(|(faces, _)| {
        let roll = TableRoll::new(&faces);
        let calls_for_follow_up = reader.calls_for_follow_up(roll);
        let has_outcome = !calls_for_follow_up || case.variant.again.is_some();
        (dice.joined_number(&faces), (calls_for_follow_up, has_outcome.then(|| usual.outcome(roll))))
    });
    let mut ranges = Vec::new();
    for Span { from, to, value: (calls_for_follow_up, value) } in Span::joined(by_roll) {
        let reading = match (reader.usual_throws(), calls_for_follow_up) {
            (1, false) => "first",
            (1, true) => "first + follow-up",
            (_, false) => "first then second",
            (_, true) => "first then second + follow-up",
        };
        ranges.push(RollRange { reading, span: Span { from, to, value } });
    }
    let reading = ["follow-up", "follow-up of 2 throws", "follow-up of 3 throws", "follow-up of 4 throws"];
    for Span { from, to, value } in case.variant.follow_up.iter().cloned() {
        ranges.push(RollRange {
            reading: reading[case.variant.follow_up_throws - 1],
            span: Span { from, to, value: Some(value) },
        });
    }
    ranges
}

/// A row for each range of unmodified rolls of each case, which suits a look-up formula.
fn write_tables(tables: &Tables) -> io::Result<Vec<u8>> {
    let all_metrics = tables.pages.iter().flat_map(|page| &page.metrics);
    let metrics = all_metrics.map(|metric| metric.name.as_str()).unique().collect_vec();
    let axes = tables.axes.keys().map(String::as_str).filter(|&axis| axis != "section").collect_vec();

    let sides =
        tables.pages.iter().flat_map(|page| &page.cards).map(|card| &card.side).unique().collect_vec();
    let card_names = sides.iter().map(|side| format!("card_{side}")).collect_vec();

    let mut head = vec!["table", "section"];
    head.extend(&axes);
    head.extend(["dice", "roll", "from", "to"]);
    head.extend(&metrics);
    head.extend(["error_distance", "error_bias", "error_chance", "error_together"]);
    head.extend(card_names.iter().map(String::as_str));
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
                let found = case
                    .page
                    .metrics
                    .iter()
                    .zip(span.value.iter().flatten())
                    .find(|(metric, _)| metric.name == *name);
                fields.push(found.map(|(metric, value)| metric.spell(*value)).unwrap_or_default());
            }
            fields.extend([error.distance, error.bias, error.chance].map(|figure| figure.to_string()));
            fields.push(error.joint.map(|joint| joint.together.to_string()).unwrap_or_default());
            for &side in &sides {
                let card = case.cards().find(|card| card.side == *side);
                fields.push(card.map(|card| card.lines.join(" ")).unwrap_or_default());
            }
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

/// Writes a row for each trial: its number, and then every metric, or [`ENDLESS`] for each if it never ended.
struct CsvTrialWriter<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// Each metric's words, escaped once. A metric of numbers has none.
    words: Vec<Vec<String>>,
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
    fn write(&mut self, trial: u64, outcome: Option<&[i64]>) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        self.writer.write_field(digits.format(trial)).map_err(io_error)?;
        for (metric, words) in self.words.iter().enumerate() {
            let field = match outcome.map(|values| values[metric]) {
                Some(value) => words.get(value as usize).map_or_else(|| digits.format(value), String::as_str),
                None => ENDLESS,
            };
            self.writer.write_field(field).map_err(io_error)?;
        }
        self.writer.write_record(None::<&str>).map_err(io_error)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
