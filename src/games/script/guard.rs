//! The limits that make a stranger's script safe to run, and what its names stand for.

use std::cell::Cell;
use std::collections::BTreeMap;

use rhai::{Dynamic, EvalAltResult, EvalContext, Position};
use scoped_tls_hkt::scoped_thread_local;

use super::pools::Pool;
use super::value::size;
use crate::game::procedure::Halt;
use crate::input::Error;
use crate::text::thousands;

pub type Ran<T> = Result<T, Box<EvalAltResult>>;

/// Carries a halt out through Rhai, which adds the place.
pub fn halt(halt: impl Into<Halt>) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(halt.into()), Position::NONE).into()
}

/// The most items in one value.
pub const SIZE_LIMIT: usize = 2000;
pub const TEXT_LIMIT: usize = 10_000;
/// The most variables in one function.
pub const VARIABLE_LIMIT: usize = 100;
/// The most functions that may be under way at once.
pub const DEPTH_LIMIT: usize = 24;
pub const NESTING_LIMIT: usize = 48;

/// What the top of a script has named. Functions see these, unlike Rhai's own.
pub type Constants = BTreeMap<String, Dynamic>;

scoped_thread_local!(pub static CONSTANTS: Constants);

thread_local! {
    /// Those done, and those allowed.
    static OPERATIONS: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

/// Runs `work` on an allowance of its own, and says how many operations it took.
pub fn counting<T>(allowed: Option<u64>, work: impl FnOnce() -> T) -> (T, u64) {
    let outer = OPERATIONS.get();
    OPERATIONS.set((0, allowed.unwrap_or(outer.1)));
    (work(), OPERATIONS.replace(outer).0)
}

/// Fails once more than the allowance and the `grace` are spent.
#[inline(always)]
fn spend_with(operations: u64, grace: u64) -> Result<(), Error> {
    let (done, allowed) = OPERATIONS.get();
    OPERATIONS.set((done + operations, allowed));
    if done + operations <= allowed.saturating_add(grace) { Ok(()) } else { Err(still_going(allowed)) }
}

#[cold]
fn still_going(allowed: u64) -> Error {
    let cause =
        format!("the script is still going after the limit of {} operations in a round", thousands(allowed));
    Error::new(cause)
        .hint("look for a loop that never ends")
        .command_hint("look for a loop that never ends; the command can raise --limit operations=N")
}

#[inline(always)]
pub fn spend(operations: u64) -> Ran<()> {
    spend_with(operations, 0).map_err(halt)
}

/// Rhai gives no place for this one, so the next use of a variable gets the first chance to complain.
pub fn on_operation(_: u64) -> Option<Dynamic> {
    spend_with(1, 1000).err().map(Dynamic::from)
}

pub fn too_large() -> Error {
    let (items, letters) = (thousands(SIZE_LIMIT as u64), thousands(TEXT_LIMIT as u64));
    Error::new(format!("this value is over the limit of {items} items or {letters} letters"))
        .hint("look for a list, map or text that keeps growing")
}

/// Rhai checks no size when a value is put inside itself, so each variable is checked as it is used.
pub fn on_variable(name: &str, _: usize, context: EvalContext) -> Ran<Option<Dynamic>> {
    let used = |value: &Dynamic| match size(value) {
        items @ ..=SIZE_LIMIT
            if !value.as_immutable_string_ref().is_ok_and(|text| text.len() > TEXT_LIMIT) =>
        {
            spend(items as u64 / 4)
        }
        _ => Err(halt(too_large())),
    };
    if let Some(value) = context.scope().get(name) {
        return used(value).map(|()| None);
    }
    if let Some(constant) = CONSTANTS.with(|constants| constants.get(name).cloned()) {
        return used(&constant).map(|()| Some(constant));
    }
    if name == "d66" {
        let error = Error::new("`d66` could be two dice or one");
        return Err(halt(error.hint("write 10 * roll(d6) + roll(d6), or d(66) for a die of 66 sides")));
    }
    let sides = name.strip_prefix(['d', 'D']).and_then(|sides| sides.parse().ok());
    sides.map(|sides| Pool::new(1, sides).map(Dynamic::from).map_err(halt)).transpose()
}
