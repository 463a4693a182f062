//! Follows a short stretch between two decisions face by face. Where it has one small roll, that is several times
//! quicker than leaving the roll undecided.

use smallvec::SmallVec;

use super::budget::{self, Solving};
use super::node_keys::Round;
use super::run::{Run, RunKind};
use super::states::States;
use super::variables::{Numbers, Variable};
use crate::game::procedure::chain::{Chain, Edge, Meter};
use crate::games::script::code::{Address, Code, Instruction};
use crate::games::script::machine::Surroundings;
use crate::games::script::runtime::Value;

/// A stretch is no longer enumerated once its roll has had more results than this.
const MOST_RESULTS: usize = 12;

/// The count of rolls of a stretch that is not to be enumerated, as one with a loop is not.
const MANY: u8 = 2;

pub type Edges = SmallVec<[Edge; MOST_RESULTS]>;

/// By address: the most rolls, up to `MANY`, on any way from there to a decision or to the end of its function.
pub struct RollCounts(Vec<u8>);

impl RollCounts {
    pub fn of(code: &Code) -> Self {
        let mut counts = vec![MANY; code.instructions.len()];
        // A function may call one that comes later in the code, so each pass can bring more counts down.
        let mut has_changed = !code.decisions.is_clear();
        while std::mem::take(&mut has_changed) {
            for (address, instruction) in code.instructions.iter().enumerate().rev() {
                let own = match *instruction {
                    Instruction::Call { function, .. } => counts[code.functions[function].start],
                    _ => instruction.is_roll().into(),
                };
                let later = instruction
                    .successors(address)
                    .map(|next| if next > address { counts[next] } else { MANY });
                let count = if code.decisions.contains(address) {
                    0
                } else {
                    MANY.min(own + later.max().unwrap_or(0))
                };
                has_changed |= std::mem::replace(&mut counts[address], count) != count;
            }
        }
        Self(counts)
    }

    fn allows(&self, address: Address, calls: &[Address]) -> bool {
        calls.iter().map(|&call| self.0[call + 1]).sum::<u8>() + self.0[address] < MANY
    }
}

impl States<'_, '_> {
    /// Where the machine's run leads from this address, if it is such a stretch.
    pub(super) fn enumerate(
        &mut self,
        start: Address,
        round: Round,
        chain: &mut Chain,
    ) -> Solving<Option<Edges>> {
        if !self.roll_counts.allows(start, self.solver.machine.calls()) {
            return Ok(None);
        }
        let address = self.run_to_roll(start)?;
        let Some((rolled, result)) = self.roll_at(address)? else {
            let address =
                self.run_to_roll(address + usize::from(self.solver.code.instructions[address].is_roll()))?;
            return Ok(Some(Edges::from_slice(&[(self.node_here(address, round, chain)?, 1.0)])));
        };
        if result.column.chances.len() > MOST_RESULTS {
            self.roll_counts.0[start] = MANY;
        }
        let (after, mut edges) =
            (self.solver.machine.continuation(address + 1, self.solver.code), Edges::new());
        for (row, &chance) in result.column.chances.iter().enumerate() {
            self.solver.machine.resume(&after);
            self.solver.machine.set(rolled, self.solver.interner.value(result.value_in_row(row)));
            let stop = self.run_to_roll(address + 1)?;
            let node = self.node_here(stop, round, chain)?;
            match edges.iter_mut().take(MOST_RESULTS).find(|(known, _)| *known == node) {
                Some((_, known)) => *known += chance,
                None => edges.push((node, chance)),
            }
        }
        self.spend(budget::RUN_OPERATIONS * result.column.chances.len() as u64, chain)?;
        Ok(Some(edges))
    }

    /// Or to a decision, or to the end.
    fn run_to_roll(&mut self, address: Address) -> Solving<Address> {
        let code = self.solver.code;
        let stops = |address: Address, instruction: &Instruction| {
            instruction.is_roll() || code.decisions.contains(address)
        };
        Ok(self.solver.machine.run_to(stops, address, &mut Surroundings::of_a_solve())?)
    }

    /// Makes the roll at this address, if there is one. Unless its result is certain, it gives that with its register.
    fn roll_at(&mut self, address: Address) -> Solving<Option<(u32, Variable)>> {
        let solver = &mut *self.solver;
        let instruction = &solver.code.instructions[address];
        let Some(register) = instruction.destination().filter(|_| instruction.is_roll()) else {
            return Ok(None);
        };
        let outer_variables = solver.variables.enter();
        let run =
            &mut Run { end: address + 1, depth: solver.machine.depth(), kind: RunKind::Other, left_out: 0.0 };
        solver.run(address, false, run)?;
        // A result that no rule reads is not written, so its register may hold an earlier variable.
        let is_read = solver.code.liveness.is_live(register, address + 1);
        let result = match *solver.machine.value(register) {
            Value::Random(number) if is_read => Some((register, solver.variables.get(number).clone())),
            _ => None,
        };
        solver.variables.leave(outer_variables);
        Ok(result)
    }

    /// The node at which the machine stands, with nothing random.
    fn node_here(&mut self, address: Address, round: Round, chain: &mut Chain) -> Solving<u32> {
        let at = self.solver.machine.continuation(address, self.solver.code);
        let mut key = Numbers::from_slice(&self.head(round, &at));
        at.values.iter().for_each(|value| key.push(self.solver.interner.id(value)));
        self.node(&key, chain)
    }
}
