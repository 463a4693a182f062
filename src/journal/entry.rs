//! One entry of a journal, and the log that is collected for it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::recording_dice::RecordingDice;
use super::undo::UndoPatch;
use crate::game::{Level, Line, Log};

/// One order, and all that came of it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JournalEntry {
    /// The game's date when the order was given.
    pub date: Date,
    pub order: String,
    /// Each line is indented by two spaces for each level below a heading.
    pub log: Vec<String>,
    /// Every roll, separated by semicolons.
    pub rolls: String,
    pub(super) undo: UndoPatch,
}

impl JournalEntry {
    pub(super) fn new(
        date: Date,
        order: String,
        lines: &[Line],
        dice: RecordingDice,
        undo: UndoPatch,
    ) -> Self {
        Self { date, order, log: lines.iter().map(Line::indented).collect(), rolls: dice.into_text(), undo }
    }
}

/// A log that keeps its lines and shows each as it comes. It drops a heading that has nothing under it,
/// such as that of a day on which nothing happens.
pub struct EntryLog<'a> {
    lines: Vec<Line>,
    /// The latest heading, until a line follows it.
    pending_heading: Option<Line>,
    show: &'a mut dyn FnMut(&Line),
}

impl<'a> EntryLog<'a> {
    pub fn new(show: &'a mut dyn FnMut(&Line)) -> Self {
        Self { lines: Vec::new(), pending_heading: None, show }
    }

    pub fn into_lines(self) -> Vec<Line> {
        self.lines
    }

    fn keep(&mut self, line: Line) {
        (self.show)(&line);
        self.lines.push(line);
    }
}

impl Log for EntryLog<'_> {
    fn write(&mut self, line: impl FnOnce() -> Line) {
        let line = line();
        if line.level == Level::Heading {
            self.pending_heading = Some(line);
            return;
        }
        if let Some(heading) = self.pending_heading.take() {
            self.keep(heading);
        }
        self.keep(line);
    }
}
