//! What stops a script, and the limits that make a stranger's script safe to run.

use itertools::Itertools;

use super::display::kind_name;
use super::store::Store;
use super::value::Value;
use crate::input::Error;
use crate::text::thousands;

/// The most items in one value.
pub const SIZE_LIMIT: usize = 2000;
pub const TEXT_LIMIT: usize = 10_000;
/// The most functions that may be under way at once.
pub const DEPTH_LIMIT: usize = 24;

pub const ROUND_HINT: &str = "make a fraction whole with round_down(…) or round_up(…)";
pub const ROLL_HINT: &str = "roll the dice first, as in roll(2 * d6) + 1";

pub type Ran<T> = Result<T, Fault>;

#[derive(Debug)]
pub enum Fault {
    /// A function or a sign was given the wrong kinds of value. The machine words this, and gives its place.
    Misuse,
    /// Calls went too deep. A solve may meet this on a run of rolls that is too rare to matter.
    TooDeep(Box<Error>),
    Error(Box<Error>),
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Error(Box::new(error))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.into_error()
    }
}

impl Fault {
    pub fn into_error(self) -> Error {
        match self {
            Self::Misuse => Error::new("this cannot be used with these values"),
            Self::TooDeep(error) | Self::Error(error) => *error,
        }
    }
}

#[cold]
pub fn too_large() -> Error {
    let (items, letters) = (thousands(SIZE_LIMIT as u64), thousands(TEXT_LIMIT as u64));
    Error::new(format!("this value is over the limit of {items} items or {letters} letters"))
        .hint("look for a list, map or text that keeps growing")
}

#[cold]
pub fn too_deep() -> Error {
    Error::new(format!("functions call one another deeper than the limit of {DEPTH_LIMIT}"))
        .hint("look for one that calls itself without end, or use a loop")
}

#[cold]
pub fn still_going(allowed: u64) -> Error {
    let cause =
        format!("the script is still going after the limit of {} operations in a round", thousands(allowed));
    Error::new(cause)
        .hint("look for a loop that never ends")
        .command_hint("look for a loop that never ends; the command can raise --limit operations=N")
}

#[cold]
pub fn wrong_kind(found: &Value, wanted: &str, store: &Store) -> Error {
    let error = Error::new(format!("this is: {}; it should be: {wanted}", kind_name(found, store)));
    match found {
        Value::Fraction(_) => error.hint(ROUND_HINT),
        _ if found.is_dice() => error.hint(ROLL_HINT),
        _ => error,
    }
}

/// The kinds of some arguments, as a list in words.
pub fn kind_names(arguments: &[&Value], store: &Store) -> String {
    match arguments {
        [] => "no arguments".to_owned(),
        _ => arguments.iter().map(|value| kind_name(value, store)).join(", "),
    }
}

/// The error for a function or a sign that cannot take these arguments. `usage` shows how it is called.
#[cold]
pub fn misuse(name: &str, usage: &str, arguments: &[&Value], store: &Store) -> Error {
    let error = Error::new(format!("`{name}` cannot be used with: {}", kind_names(arguments, store)));
    let has = |test: fn(&Value) -> bool| arguments.iter().any(|value| test(value));
    if has(|value| matches!(value, Value::Fraction(_))) {
        error.hint(ROUND_HINT)
    } else if has(Value::is_dice) && !usage.contains("d6") {
        error.hint(ROLL_HINT)
    } else if has(|value| matches!(value, Value::Nothing)) {
        error.hint("a function gives nothing back if its last line is not its result")
    } else if usage.is_empty() {
        error
    } else {
        error.hint(format!("write {usage}"))
    }
}
