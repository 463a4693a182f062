//! A row for each trial, for spreadsheets and other programs.

use std::io::{self, Write};

use crate::game::{Metric, Outcomes};

/// Writes trials as they come, so that any number of them fits in memory.
pub struct TrialWriter<'a, W: Write> {
    writer: csv::Writer<W>,
    metrics: &'a [Metric],
}

impl<'a, W: Write> TrialWriter<'a, W> {
    pub fn new(output: W, metrics: &'a [Metric]) -> io::Result<Self> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(output);
        writer
            .write_record(["trial"].into_iter().chain(metrics.iter().map(|metric| metric.name.as_str())))
            .map_err(cause)?;
        Ok(Self { writer, metrics })
    }

    pub fn write(&mut self, outcomes: &Outcomes) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for (trial, row) in (outcomes.first_trial..).zip(outcomes.rows()) {
            self.writer.write_field(digits.format(trial)).map_err(cause)?;
            for (metric, &value) in self.metrics.iter().zip(row) {
                self.writer
                    .write_field(metric.word(value).unwrap_or_else(|| digits.format(value)))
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
