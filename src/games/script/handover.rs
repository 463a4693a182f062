//! What a finished fight hands to the next one. Each different handover gets a number, which an outcome can hold.

use std::sync::{Mutex, MutexGuard};

use indexmap::IndexSet;

use super::machine::{Machine, Surroundings};
use super::runtime::{Fault, PortableValue, Ran, Value};
use super::syntax::Position;
use crate::input::Error;

/// A fight that may come next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Successor {
    /// Its place among the fights in a row.
    pub stage: usize,
    /// The script's function that says whether it comes, and with which inputs.
    pub function: usize,
    pub at: Position,
}

pub struct Handovers {
    /// The first whose function gives a map is the one that comes.
    successors: Vec<Successor>,
    known: Mutex<IndexSet<(Successor, PortableValue)>>,
}

impl Handovers {
    /// The number of a fight that no other follows.
    const NONE: i64 = -1;

    pub fn new(successors: Vec<Successor>) -> Self {
        Self { successors, known: Mutex::default() }
    }

    fn known(&self) -> MutexGuard<'_, IndexSet<(Successor, PortableValue)>> {
        self.known.lock().expect("no panic can happen under this lock")
    }

    pub fn number_for(&self, fight: &Value, machine: &mut Machine) -> Ran<i64> {
        for &successor in &self.successors {
            let surroundings = &mut Surroundings::without_dice("what says who survives");
            match machine.call(successor.function, fight.clone(), surroundings)? {
                Value::Nothing => {}
                inputs if inputs.has_stand_in() => return Err(Fault::Misuse),
                inputs if inputs.as_map().is_some() => {
                    let inputs = PortableValue::of(&inputs, &machine.store);
                    return Ok(self.known().insert_full((successor, inputs)).0 as i64);
                }
                _ => {
                    let error = Error::new("this function gives no map of inputs")
                        .hint("end it with one such as #{ defenders: fight.defenders }, or with nothing if no fight follows");
                    return Err(machine.code.text.at(error, successor.at).into());
                }
            }
        }
        Ok(Self::NONE)
    }

    /// The fight that follows, and the inputs that the script gives it.
    pub fn get(&self, number: i64) -> Option<(Successor, serde_json::Value)> {
        let known = self.known();
        let (successor, inputs) = known.get_index(usize::try_from(number).ok()?)?;
        Some((*successor, inputs.to_json()))
    }
}
