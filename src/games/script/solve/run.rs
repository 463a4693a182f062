//! Runs code whose registers may hold random variables.
//!
//! An instruction that does not look at one is left to the machine. Any other starts a region, which is lifted: run
//! for each case of the variables that it reads.

use super::Solver;
use super::budget::Solving;
use super::cells::{Cell, cells_of};
use super::regions::Region;
use super::variables::Numbers;
use crate::games::script::builtins::internal;
use crate::games::script::code::{Address, Instruction, Place, Register};
use crate::games::script::machine::Surroundings;
use crate::games::script::runtime::Value;

/// Past this many runs inside one another, a run pauses at a branch where it can, and does not go deeper.
const DEEP_NESTING: usize = 32;

/// A run of a region, or of a whole function.
pub struct Run {
    pub end: Address,
    /// The machine's depth of calls when it began.
    pub depth: usize,
    pub kind: RunKind,
    /// The chance of the falls of the dice that it has left out.
    pub left_out: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunKind {
    /// Of `one_round`, with the fight in this register.
    Round(Register),
    /// From the branch at this address.
    Branch(Address),
    Other,
}

/// The work that is left is estimated for a loop with this many turns to go.
const LONG_LOOP: i64 = 50;

/// A loop is lifted whole only if what it reads has at most this many cases.
const FEW_CASES: f64 = 2000.0;

impl Solver<'_> {
    /// Runs from this address, and gives the one at which it has ended or paused. If `is_region`, the first
    /// instruction is the start of what is being lifted, and so is simply run.
    pub(super) fn run(&mut self, mut address: Address, is_region: bool, run: &mut Run) -> Solving<Address> {
        if is_region {
            address = self.step(address)?;
        }
        while address != run.end || self.machine.depth() != run.depth {
            let Some(next) = self.advance(address, run)? else { break };
            address = next;
        }
        Ok(address)
    }

    #[inline]
    fn step(&mut self, address: Address) -> Solving<Address> {
        match self.code.instructions[address] {
            Instruction::Builtin { to, builtin, ref arguments } if builtin.rolls() => {
                let result = self.roll(builtin, arguments, address)?;
                self.machine.set(to, result);
                Ok(address + 1)
            }
            Instruction::NextItem { list, index, .. } if self.machine.value(list).has_random() => {
                let next = self.machine.step(address)?;
                // The loop's own copy of the list lets go of the item, so that it can be forgotten once it is used.
                if let Value::Whole(taken) = *self.machine.value(index)
                    && let Some((place, _)) = self.machine.value(list).part(&Value::Whole(taken - 1))
                {
                    self.machine.registers[list as usize].set_part(place, Value::Nothing)?;
                }
                Ok(next)
            }
            Instruction::CountDown { count, .. }
                if let Value::Whole(turns @ LONG_LOOP..) = *self.machine.value(count) =>
            {
                self.check_loop(address, turns)?;
                Ok(self.machine.step(address)?)
            }
            _ => Ok(self.machine.step(address)?),
        }
    }

    /// Runs one instruction or one region, and gives the address after it, unless the run is to pause here.
    #[inline]
    fn advance(&mut self, address: Address, run: &mut Run) -> Solving<Option<Address>> {
        let instruction = &self.code.instructions[address];
        let is_own_call = self.machine.depth() == run.depth;
        if run.kind == RunKind::Branch(address) && is_own_call {
            return Ok(None);
        }
        if self.code.decisions.contains(address) {
            return Ok(None);
        }
        let is_worth_remembering = instruction.is_roll()
            || matches!(instruction, Instruction::Call { .. } | Instruction::EnterLoop { .. });
        if !is_worth_remembering && (self.variables.is_empty() || !self.looks_at_random(instruction)) {
            return self.step(address).map(Some);
        }
        let Some(region) = self.regions.at(address) else { return self.step(address).map(Some) };
        let is_branch = instruction.branch_target().is_some();
        if region.decides {
            // A side knows how the dice have fallen, so each way becomes a node of its own.
            return if is_branch { Ok(None) } else { self.step(address).map(Some) };
        }
        if self.variables.is_empty() && self.is_run_afresh(&region) {
            self.machine.run(address, region.end, &mut Surroundings::of_a_solve())?;
            return Ok(Some(region.end));
        }
        let has_the_same_end = is_own_call && region.end == run.end && matches!(run.kind, RunKind::Branch(_));
        if is_branch && has_the_same_end && (region.is_cyclic || self.nesting > DEEP_NESTING) {
            return Ok(None);
        }

        let cells = cells_of(&region, &self.machine);
        let mut read = Numbers::new();
        for cell in cells.iter().filter(|cell| self.code.liveness.is_live(cell.root, address)) {
            self.variables.find_in(cell.get(&self.machine), &mut read);
        }
        let factors = self.variables.factors_of(&read).len();
        if let RunKind::Round(fight) = run.kind
            && (region.rolls || factors > 1)
            && is_own_call
            && self.should_pause_round(fight, address)?
        {
            return Ok(None);
        }
        // Two variables of one factor may still be independent, for all that the code does with them.
        let is_joint = read.iter().any(|&number| !self.variables.are_one_column(number, read[0]));
        let goes_inside = match instruction {
            Instruction::EnterLoop { .. } if self.is_a_small_sum(&region, &cells, &read) => false,
            Instruction::EnterLoop { .. } => is_joint || (factors > 0 && region.rolls),
            Instruction::Call { function, arguments, .. } if factors > 0 => {
                let function = &self.code.functions[*function];
                let is_partly_known =
                    |(argument, is_changed): (Register, bool)| match self.machine.value(argument) {
                        value @ Value::Items(_) => is_changed || value.has_random(),
                        _ => false,
                    };
                let mut arguments = arguments
                    .iter()
                    .map(|argument| argument.register)
                    .zip(function.changes_parameters.iter().copied());
                !function.is_recursive && (is_joint || arguments.any(is_partly_known))
            }
            _ => factors == 0 && !is_worth_remembering,
        };
        // Going inside keeps apart what is independent. Lifting would make one variable of the whole result.
        if goes_inside {
            return self.step(address).map(Some);
        }
        self.lift(&region, &cells, run).map(|()| Some(region.end))
    }

    /// Whether a region only adds up what a few cases give, as when dice are paired off. Its results are then likely
    /// to be the same in many states.
    fn is_a_small_sum(&self, region: &Region, cells: &[Cell], read: &[u32]) -> bool {
        let is_output = |cell: &&Cell| cell.is_changed && self.code.liveness.is_live(cell.root, region.end);
        let cases: f64 =
            read.iter().map(|&number| self.variables.get(number).column.class_count as f64).product();
        !region.rolls
            && cases <= FEW_CASES
            && self.lifted.is_worth_trying(region.start)
            && cells.iter().filter(is_output).all(|cell| cell.is_sum)
    }

    /// Whether an instruction may need the value of a random variable, and not merely move it.
    #[inline]
    fn looks_at_random(&self, instruction: &Instruction) -> bool {
        let is_random = |register: &Register| matches!(self.machine.value(*register), Value::Random(_));
        let has_random = |register: &Register| self.machine.value(*register).has_random();
        match instruction {
            Instruction::Binary { left, right, .. } => has_random(left) || has_random(right),
            Instruction::Branch { test, .. } | Instruction::CountDown { count: test, .. } => has_random(test),
            Instruction::Push { list, .. } => is_random(list),
            Instruction::NextItem { list, index, .. } => is_random(list) || is_random(index),
            Instruction::Get { place, .. } | Instruction::Set { place, .. } => self.follow(place).is_err(),
            Instruction::Update { place, by, .. } | Instruction::Count { place, by, .. } => {
                has_random(by) || self.follow(place).map_or(true, |part| part.is_some_and(Value::has_random))
            }
            Instruction::Change { builtin, place, arguments, .. } => match self.follow(place) {
                Ok(Some(Value::Random(_))) | Err(()) => true,
                Ok(part) => {
                    !builtin.ignores_items
                        && (part.is_some_and(Value::has_random) || arguments.iter().any(has_random))
                }
            },
            Instruction::Builtin { builtin, .. }
                if [&internal::LIST, &internal::MAP, &internal::HOLDS_RANDOM]
                    .iter()
                    .any(|moving| builtin.is(moving)) =>
            {
                false
            }
            Instruction::Builtin { builtin, arguments, .. } if builtin.ignores_items => {
                is_random(&arguments[0])
            }
            Instruction::Builtin { arguments, .. } | Instruction::UnknownCall { arguments, .. } => {
                arguments.iter().any(has_random)
            }
            _ => false,
        }
    }

    /// The part at a place, if it has one. It fails if the way there depends on a random variable.
    fn follow(&self, place: &Place) -> Result<Option<&Value>, ()> {
        let mut value = self.machine.value(place.root);
        for (taken, step) in place.steps.iter().enumerate() {
            let key = self.machine.value(step.key);
            match value.part(key) {
                Some((_, part)) => value = part,
                // It is an error, a new key, or an index from the end.
                None => {
                    let rest = &place.steps[taken..];
                    let is_new_key = rest.len() == 1 && value.as_map().is_some();
                    let has_random_key = rest.iter().any(|step| self.machine.value(step.key).has_random());
                    return if has_random_key || (value.has_random() && !is_new_key) {
                        Err(())
                    } else {
                        Ok(None)
                    };
                }
            }
        }
        Ok(Some(value))
    }

    /// The run's variables that may be read from this address on, in this call or in those that it will return to.
    pub(super) fn live_variables(&self, address: Address, run: &Run) -> Numbers {
        let mut live = Numbers::new();
        self.code.for_each_live(&self.machine.calls()[run.depth..], address, |_, register| {
            self.variables.find_in(self.machine.value(register), &mut live);
        });
        self.seen_variables.iter().for_each(|seen| self.variables.find_in(seen, &mut live));
        live
    }
}
