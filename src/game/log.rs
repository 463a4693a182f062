//! The account of a fight, as lines that any format can show.

use serde::Serialize;

/// Where the rules tell what happens. A line is only worded if somebody is reading.
pub trait Log {
    fn write(&mut self, line: impl FnOnce() -> Line);
}

/// The log of a trial that nobody reads. It compiles to nothing.
pub struct Silent;

impl Log for Silent {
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
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

impl Level {
    pub fn line(self, text: impl Into<String>) -> Line {
        Line { level: self, tone: Tone::Plain, text: text.into() }
    }
}

impl Line {
    /// The line in this tone, if `applies`.
    pub fn toned(self, tone: Tone, applies: bool) -> Self {
        if applies { Self { tone, ..self } } else { self }
    }
}
