//! A script that has been read and checked: its four functions, run for a fight or for a solve.

use std::sync::OnceLock;

use super::code::{Code, Purpose, Source, generate};
use super::machine::{Machine, Surroundings};
use super::parts::{Part, Parts};
use super::runtime::{Fault, PortableValue, Ran, Value};
use super::solve;
use crate::game::Solution;
use crate::game::procedure::{Procedure, RandomRoller, Runner, SolveTerms};
use crate::input::{Error, Result};

/// The texts and pools that a run of fights has made are dropped when they take this much memory.
pub const STORE_BYTES: usize = 4 << 20;

pub struct Script {
    pub source: Source,
    pub parts: Parts,
    sampling: OnceLock<Code>,
    logging: OnceLock<Code>,
    /// The most operations in a round.
    pub allowance: u64,
}

impl Script {
    pub fn new(source: Source, parts: Parts, allowance: u64) -> Self {
        Self { source, parts, sampling: OnceLock::new(), logging: OnceLock::new(), allowance }
    }

    /// The code that fights run.
    pub fn code(&self, has_log: bool) -> &Code {
        let (code, purpose) =
            if has_log { (&self.logging, Purpose::Log) } else { (&self.sampling, Purpose::Sampling) };
        code.get_or_init(|| generate(&self.source, purpose).0)
    }
}

impl Procedure for Script {
    type State = PortableValue;

    fn runner(&self, has_log: bool) -> impl Runner<State = PortableValue> {
        ScriptRunner { script: self, machine: Machine::new(self.code(has_log), self.allowance) }
    }

    fn solve(&self, from: Option<&PortableValue>, terms: &SolveTerms) -> Result<Solution> {
        let solve = |has_shortcuts| {
            let (code, _) = generate(&self.source, Purpose::Solve { has_shortcuts });
            solve::solve(&code, &self.parts, from, terms)
        };
        // A fault may come from a shortcut that does not suit the script. A true one comes again without them.
        solve(true).or_else(|_| solve(false))
    }
}

struct ScriptRunner<'a> {
    script: &'a Script,
    machine: Machine<'a>,
}

impl ScriptRunner<'_> {
    #[inline(always)]
    fn with_dice(&mut self, part: Part, fight: Value, roller: &mut RandomRoller) -> Ran<Value> {
        let surroundings = &mut Surroundings { roller: Some(roller), dice_barred_in: None, declared: None };
        self.machine.call(self.script.parts.function(part), fight, surroundings)
    }
}

impl Runner for ScriptRunner<'_> {
    type State = PortableValue;
    type Fight = Value;
    type Fault = Fault;

    fn start(&mut self, roller: &mut RandomRoller) -> Ran<Value> {
        let fight = self.with_dice(Part::Start, Value::Nothing, roller)?;
        self.script.parts.check_start(&fight, &self.machine)?;
        Ok(fight)
    }

    #[inline(always)]
    fn one_round(&mut self, fight: Value, roller: &mut RandomRoller) -> Ran<Value> {
        let key_count = Parts::key_count(&fight);
        let fight = self.with_dice(Part::OneRound, fight, roller)?;
        self.script.parts.check_round(&fight, key_count, &self.machine).map(|()| fight)
    }

    #[inline(always)]
    fn is_over(&mut self, fight: &Value, roller: &mut RandomRoller) -> Ran<bool> {
        self.script.parts.is_over(fight, &mut self.machine, Some(roller))
    }

    fn outcome(&mut self, fight: &Value, roller: &mut RandomRoller) -> Ran<Vec<i64>> {
        self.script.parts.outcome(fight, &mut self.machine, Some(roller))
    }

    fn reset(&mut self) {
        if self.machine.store.bytes > STORE_BYTES {
            self.machine = Machine::new(self.machine.code, self.script.allowance);
        }
        self.machine.store.operations = 0;
    }

    fn operations(&self) -> u64 {
        self.machine.store.operations
    }

    fn save(&self, fight: &Value) -> PortableValue {
        PortableValue::of(fight, &self.machine.store)
    }

    fn load(&mut self, state: &PortableValue) -> Value {
        state.to_value(&mut self.machine.store).expect("it was within the limits when it was saved")
    }

    fn endless_error(&self, fight: &Value, cause: String) -> Error {
        self.script.parts.endless_error(fight, cause, &self.machine)
    }
}
