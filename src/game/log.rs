//! The log of a fight, as lines that any format can show.

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use serde::Serialize;

/// Where the rules write what happens. A line is given as a closure, so that it costs nothing when the log is off.
pub trait Log {
    /// False if lines are discarded. Rules can then skip keeping what only the log needs.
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
    /// The same facts as a row of a grid, for a line that repeats each round.
    #[serde(skip)]
    pub cells: Vec<LogCell>,
    /// What the line tells of, for code that knows the game. Rules pay for it only when the log is read.
    #[serde(skip)]
    pub fact: Option<Fact>,
}

#[derive(Clone)]
pub struct Fact(Arc<dyn Any + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Fact")
    }
}

#[derive(Clone, Debug)]
pub struct LogCell {
    pub heading: &'static str,
    pub text: String,
    pub is_word: bool,
    pub tone: Tone,
    /// The name of a curve, and this round's value on it. Cells with the same heading share a chart.
    pub plot: Option<(&'static str, f64)>,
}

impl LogCell {
    pub fn figure(heading: &'static str, text: impl ToString) -> Self {
        Self { heading, text: text.to_string(), is_word: false, tone: Tone::Plain, plot: None }
    }
}

/// How far a line is indented in the log.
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
        Line { level: self, tone: Tone::Plain, text: text.into(), cells: Vec::new(), fact: None }
    }
}

impl Line {
    /// Its text, after two spaces for each level below a heading.
    pub fn indented(&self) -> String {
        format!("{}{}", "  ".repeat(self.level as usize), self.text)
    }

    pub fn with_fact(self, fact: impl Any + Send + Sync + RefUnwindSafe) -> Self {
        Self { fact: Some(Fact(Arc::new(fact))), ..self }
    }

    pub fn fact<T: Any>(&self) -> Option<&T> {
        (&*self.fact.as_ref()?.0 as &dyn Any).downcast_ref()
    }

    /// The line in this tone, if `applies`.
    pub fn toned(self, tone: Tone, applies: bool) -> Self {
        if applies { Self { tone, ..self } } else { self }
    }
}
