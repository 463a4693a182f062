//! The work and the memory that a solve may take, and why it gives up.

use foldhash::HashMap;

use super::Solver;
use crate::game::procedure::Limits;
use crate::games::script::code::Address;
use crate::games::script::runtime::Fault;

/// The memory that a solve may take, for each state that it may have.
const BYTES_PER_STATE: u64 = 700;

/// What the solve's own steps count as, in operations of about 5 ns.
pub const REGION_OPERATIONS: u64 = 80;
pub const CASE_OPERATIONS: u64 = 5;
pub const RUN_OPERATIONS: u64 = 20;
pub const ROW_OPERATIONS: u64 = 30;
pub const NODE_OPERATIONS: u64 = 150;
const CELLS_PER_OPERATION: u64 = 2;

/// The operations between one look at the memory and the progress, and the next.
const CHECK_INTERVAL: u64 = 200_000;

pub type Solving<T> = Result<T, Halt>;

pub enum Halt {
    Fault(Fault),
    TooLarge(Box<Excess>),
}

/// What there is too much of.
pub enum Excess {
    /// The ways in which the dice that an instruction depends on can fall: this many, if that is known.
    Ways(Option<f64>, Address),
    /// The falls of one roll.
    Roll(Address),
    States,
    Work(Address),
    Memory(Address),
    /// Calls go deeper than their limit too often to be left out.
    Depth,
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Excess> for Halt {
    fn from(excess: Excess) -> Self {
        Self::TooLarge(Box::new(excess))
    }
}

pub fn too_many_ways(ways: f64, at: Address) -> Halt {
    Excess::Ways(Some(ways), at).into()
}

pub struct Budget {
    pub states: u64,
    pub operations: u64,
    pub bytes: usize,
    /// What the solve has spent apart from the machine's operations and the work on columns.
    own_operations: u64,
    next_check: u64,
    /// The memory of the chain of states, and of the remembered results.
    pub chain_bytes: usize,
    pub remembered_bytes: usize,
    pub states_found: u64,
    /// For each long loop, the turns that it had left and the operations spent, when it was last looked at.
    loops: HashMap<Address, (i64, u64)>,
}

impl Budget {
    pub fn new(states: u64) -> Self {
        /// However few the states, this many states' worth is allowed for the rounds themselves.
        const LEAST_STATES: u64 = 20_000;
        let scale = states.max(LEAST_STATES);
        Self {
            states,
            operations: scale.saturating_mul(Limits::OPERATIONS_PER_STATE),
            bytes: usize::try_from(scale.saturating_mul(BYTES_PER_STATE)).unwrap_or(usize::MAX),
            own_operations: 0,
            next_check: 0,
            chain_bytes: 0,
            remembered_bytes: 0,
            states_found: 0,
            loops: HashMap::default(),
        }
    }

    /// The most cells in one table. A few tables may be held at once.
    pub fn most_cells(&self) -> usize {
        (self.bytes / 16).min(u32::MAX as usize)
    }
}

impl Solver<'_> {
    #[inline]
    pub(super) fn spent(&self) -> u64 {
        self.budget.own_operations
            + self.regions.work
            + self.machine.store.operations
            + self.columns.work / CELLS_PER_OPERATION
    }

    pub(super) fn operations_left(&self) -> u64 {
        self.budget.operations.saturating_sub(self.spent())
    }

    pub(super) fn bytes(&self) -> usize {
        let remembered = self.remembered.bytes() + self.budget.remembered_bytes;
        self.interner.bytes() + self.machine.store.bytes + self.budget.chain_bytes + remembered
    }

    /// Counts work for the instruction at this address.
    #[inline]
    pub(super) fn spend(&mut self, operations: u64, at: Address) -> Solving<()> {
        self.budget.own_operations += operations;
        if self.spent() < self.budget.next_check { Ok(()) } else { self.check_budget(at) }
    }

    #[cold]
    fn check_budget(&mut self, at: Address) -> Solving<()> {
        self.budget.next_check = self.spent() + CHECK_INTERVAL;
        if self.bytes() > self.budget.bytes {
            return Err(Excess::Memory(at).into());
        }
        if self.operations_left() == 0 {
            return Err(Excess::Work(at).into());
        }
        let Budget { states, states_found, operations, .. } = self.budget;
        let share = (self.spent() as f64 / operations as f64).max(states_found as f64 / states as f64);
        self.progress.explored(states_found, share);
        Ok(())
    }

    /// Gives up at once if there are too many cases to make a value for each.
    pub(super) fn expect_cases(&self, cases: f64, at: Address) -> Solving<()> {
        /// The least that a case takes.
        const CASE_BYTES: f64 = 100.0;
        if cases * CASE_BYTES > self.budget.bytes as f64 { Err(too_many_ways(cases, at)) } else { Ok(()) }
    }

    /// Gives up if the work that is left would not fit the budget, at the rate of that done since `start`.
    pub(super) fn extrapolate(&self, start: Usage, done: usize, left: usize, at: Address) -> Solving<()> {
        let times = left as f64 / done as f64;
        let operations = times * (self.spent() - start.operations) as f64;
        let bytes = times * self.bytes().saturating_sub(start.bytes) as f64;
        if operations > self.operations_left() as f64 || bytes > self.budget.bytes as f64 {
            return Err(too_many_ways((done + left) as f64, at));
        }
        Ok(())
    }

    /// Whether this much work is enough to judge the rest by.
    pub(super) fn is_a_fair_sample(&self, operations: u64) -> bool {
        const SAMPLES_IN_THE_BUDGET: u64 = 25;
        operations > self.budget.operations / SAMPLES_IN_THE_BUDGET
    }

    /// Whether to give up on an estimate that this much work is left. Estimates are rough, so it must be well over.
    pub(super) fn is_hopeless(&self, operations: f64) -> bool {
        const MARGIN: f64 = 2.0;
        operations > MARGIN * self.operations_left() as f64
    }

    /// Gives up if the turns that a loop has left would not fit the budget, at the rate of its latest turns.
    pub(super) fn check_loop(&mut self, at: Address, turns_left: i64) -> Solving<()> {
        let spent = self.spent();
        let (turns_before, spent_before) = *self.budget.loops.entry(at).or_insert((turns_left, spent));
        let is_same_run = turns_left < turns_before;
        if is_same_run && !self.is_a_fair_sample(spent - spent_before) {
            return Ok(());
        }
        self.budget.loops.insert(at, (turns_left, spent));
        let turns_done = (turns_before - turns_left) as f64;
        if is_same_run
            && turns_done > 1.0
            && self.is_hopeless((spent - spent_before) as f64 / turns_done * turns_left as f64)
        {
            return Err(Excess::Work(at).into());
        }
        Ok(())
    }

    pub(super) fn usage(&self) -> Usage {
        Usage { operations: self.spent(), bytes: self.bytes() }
    }
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub operations: u64,
    pub bytes: usize,
}
