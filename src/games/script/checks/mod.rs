//! Finds, before any fight, the slips that would give wrong odds in silence.

mod copies;
mod idle_lines;
mod log_lines;
mod throws;
mod words;

pub use log_lines::warnings;

use super::code::{Address, Code, Source, Statement};
use super::syntax::Position;
use crate::game::ScriptInput;
use crate::input::{Error, Result};

/// A slip, and where it is.
type Slip = (Position, Error);

/// A `say` is no part of the `code`. It gives the first slip in the script.
pub fn check(source: &Source, inputs: &[ScriptInput], code: &Code, statements: &[Statement]) -> Result<()> {
    let tree = &source.tree;
    let slips = [
        log_lines::effect_in_say(tree),
        copies::lost_change(tree, code, statements),
        idle_lines::dropped_value(tree),
        idle_lines::idle_let(tree),
        throws::read_twice(tree, code, statements),
        words::impossible_word(tree, inputs),
    ];
    match slips.into_iter().flatten().min_by_key(|(position, _)| *position) {
        Some((position, error)) => Err(source.text.at(error, position)),
        None => Ok(()),
    }
}

/// What a search of the code does at an instruction.
enum Visit {
    Found,
    /// Nothing beyond it counts.
    Stop,
    GoOn,
}

/// An instruction that may run after this one, in the same call, at which `visit` finds what it looks for.
fn find_after(code: &Code, start: Address, mut visit: impl FnMut(Address) -> Visit) -> Option<Address> {
    let mut seen = fixedbitset::FixedBitSet::with_capacity(code.instructions.len());
    let mut waiting = Vec::from_iter(code.instructions[start].successors(start));
    while let Some(address) = waiting.pop() {
        if !seen.put(address) {
            match visit(address) {
                Visit::Found => return Some(address),
                Visit::Stop => {}
                Visit::GoOn => waiting.extend(code.instructions[address].successors(address)),
            }
        }
    }
    None
}
