//! The account of a fight, as lines that any format can show.

use serde::Serialize;

/// Where the rules tell what happens. A line is only worded if somebody is reading.
pub trait Log {
    /// Whether it is worth keeping anything for an account.
    const IS_READ: bool = true;

    fn write(&mut self, line: impl FnOnce() -> Line);
}

/// The log of a trial that nobody reads. It compiles to nothing.
pub struct Silent;

impl Log for Silent {
    const IS_READ: bool = false;

    #[inline(always)]
    fn write(&mut self, _: impl FnOnce() -> Line) {}
}

impl<F: FnMut(Line)> Log for F {
    fn write(&mut self, line: impl FnOnce() -> Line) {
        self(line());
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Line {
    pub level: Level,
    pub tone: Tone,
    pub text: String,
    /// The same as a row, for a line that is one of many alike.
    #[serde(skip)]
    pub cells: Vec<LogCell>,
}

#[derive(Clone, Debug)]
pub struct LogCell {
    pub heading: &'static str,
    pub text: String,
    pub is_word: bool,
    pub tone: Tone,
    /// A curve and its height here. Cells of one heading share a chart.
    pub plot: Option<(&'static str, f64)>,
}

impl LogCell {
    pub fn figure(heading: &'static str, text: impl ToString) -> Self {
        Self { heading, text: text.to_string(), is_word: false, tone: Tone::Plain, plot: None }
    }
}

/// How deep a line stands in the account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// A round, or another main part.
    Heading,
    /// Something that happens in the round, such as one side's turn.
    Event,
    /// One action of the event.
    Action,
    /// The arithmetic and the rolls behind the action.
    Detail,
}

/// Whether a line is good news for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

impl Level {
    pub fn line(self, text: impl Into<String>) -> Line {
        Line { level: self, tone: Tone::Plain, text: text.into(), cells: Vec::new() }
    }
}

impl Line {
    /// The line in this tone, if `applies`.
    pub fn toned(self, tone: Tone, applies: bool) -> Self {
        if applies { Self { tone, ..self } } else { self }
    }
}
