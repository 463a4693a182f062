//! Runs a region for one case of what it reads, and remembers the result.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Solver;
use super::budget::{self, Excess, Halt, Solving};
use super::cells::Cell;
use super::interner::{Id, NOTHING};
use super::regions::Region;
use super::run::{Run, RunKind};
use super::snapshot::Snapshot;
use super::variables::{Variable, distinct};
use crate::games::script::builtins::Builtin;
use crate::games::script::code::{Address, Register};
use crate::games::script::machine::Surroundings;
use crate::games::script::runtime::{Fault, Value};

/// The most runs inside one another. The stack has room for this many.
const NESTING_LIMIT: usize = 150;

pub type Ids = SmallVec<[Id; 4]>;

/// What a region does in one case.
#[derive(Clone)]
pub enum Effect {
    /// It comes to its end, with these values in its outputs.
    Certain(Ids),
    Random(Rc<RandomEffect>),
}

pub struct RandomEffect {
    /// Where it has ended or paused, and the values of the cells that matter there. It is `None` if every fall of
    /// the dice was left out.
    pub result: Option<(Address, Snapshot)>,
    pub left_out: f64,
}

/// How well remembering a region's effects has paid.
#[derive(Clone, Copy, Default)]
pub struct Reuse {
    hits: u64,
    misses: u64,
    /// Of all the misses.
    operations: u64,
}

/// A region, with its cells as they are this time.
#[derive(Clone, Copy)]
pub struct Site<'s> {
    pub region: &'s Region,
    pub cells: &'s [Cell],
    /// It is the same whenever the region and the cells are.
    pub id: u32,
}

impl<'s> Site<'s> {
    /// The cells that matter at an address: at the end its outputs, and elsewhere those that are live.
    pub fn cells_at(
        self,
        address: Address,
        code: &'s crate::games::script::code::Code,
    ) -> impl Iterator<Item = &'s Cell> + Clone {
        let is_end = address == self.region.end;
        self.cells
            .iter()
            .filter(move |cell| (cell.is_changed || !is_end) && code.liveness.is_live(cell.root, address))
    }
}

impl Solver<'_> {
    /// Whether a region is simply run each time: it rolls nothing, and is trivial, or is short and has seldom met a case twice.
    #[inline]
    pub(super) fn is_run_afresh(&self, region: &Region) -> bool {
        const FAIR_SAMPLE: u64 = 20_000;
        const SHORT_OPERATIONS: u64 = 60;
        let Reuse { hits, misses, operations } = self.reuse[region.start];
        !region.rolls
            && (region.is_trivial
                || (misses > FAIR_SAMPLE && hits < misses && operations < SHORT_OPERATIONS * misses))
    }

    pub(super) fn site<'s>(&mut self, region: &'s Region, cells: &'s [Cell]) -> Site<'s> {
        // What is left out for being too deep depends on the depth.
        let depth = if self.has_recursion { self.machine.depth() } else { 0 };
        let mut key = SmallVec::<[u32; 16]>::from_slice(&[region.start as u32, depth as u32]);
        cells.iter().for_each(|cell| cell.describe(&mut self.interner, &mut key));
        Site { region, cells, id: self.sites.insert(&key).0 as u32 }
    }

    /// What the region does from some address in it. The `key` is the site's number, that address, and the value of
    /// each cell that matters there. It leaves any values in the cells.
    #[inline]
    pub(super) fn effect(&mut self, site: Site, key: &[u32]) -> Solving<Effect> {
        if let Some(effect) = self.remembered.get(key) {
            self.reuse[site.region.start].hits += 1;
            return Ok(effect.clone());
        }
        let spent = self.machine.store.operations;
        let effect = self.work_out_effect(site, key)?;
        let reuse = &mut self.reuse[site.region.start];
        (reuse.misses, reuse.operations) =
            (reuse.misses + 1, reuse.operations + (self.machine.store.operations - spent));
        if let Effect::Random(random) = &effect {
            self.budget.remembered_bytes +=
                random.result.as_ref().map_or(0, |(_, snapshot)| snapshot.bytes());
        }
        self.remembered.insert(key, effect.clone());
        Ok(effect)
    }

    fn work_out_effect(&mut self, site: Site, key: &[u32]) -> Solving<Effect> {
        let (address, code) = (key[1] as Address, self.code);
        for (cell, &value) in site.cells_at(address, code).zip(&key[2..]) {
            cell.set(&mut self.machine, self.interner.value(value))?;
        }
        self.spend(budget::RUN_OPERATIONS, address)?;
        let (spent, deadline) = (self.machine.store.operations, self.machine.deadline);
        self.machine.renew_allowance();
        let effect = if site.region.rolls {
            self.run_with_dice(site, address)?
        } else {
            self.machine.run(address, site.region.end, &mut Surroundings::of_a_solve())?;
            Effect::Certain(
                site.cells_at(site.region.end, code)
                    .map(|cell| self.interner.id(cell.get(&self.machine)))
                    .collect(),
            )
        };
        // A fight goes through only one case, so the run that this is a part of is not charged for them all.
        self.machine.deadline = deadline.saturating_add(self.machine.store.operations - spent);
        Ok(effect)
    }

    fn run_with_dice(&mut self, site: Site, address: Address) -> Solving<Effect> {
        if self.nesting >= NESTING_LIMIT {
            return Err(Excess::Depth.into());
        }
        let is_branch = self.code.instructions[address].branch_target().is_some();
        let kind = if is_branch { RunKind::Branch(address) } else { RunKind::Other };
        let mut run = Run { end: site.region.end, depth: self.machine.depth(), kind, left_out: 0.0 };
        let (outer_variables, outer_registers) =
            (self.variables.enter(), self.has_recursion.then(|| self.roots(site)));
        self.nesting += 1;
        let result = match self.run(address, true, &mut run) {
            Ok(stop) => {
                let values: SmallVec<[Value; 4]> =
                    site.cells_at(stop, self.code).map(|cell| cell.get(&self.machine).clone()).collect();
                Some((stop, self.snapshot(&values, address)?))
            }
            Err(Halt::Fault(Fault::TooDeep(_))) => {
                self.machine.unwind(run.depth);
                self.restore(outer_registers.into_iter().flatten());
                run.left_out = 1.0;
                None
            }
            Err(halt) => return Err(halt),
        };
        self.nesting -= 1;
        self.variables.leave(outer_variables);
        Ok(match &result {
            Some((stop, snapshot))
                if *stop == run.end && snapshot.variables.is_empty() && run.left_out == 0.0 =>
            {
                Effect::Certain(snapshot.values.iter().map(|value| self.interner.id(value)).collect())
            }
            _ => Effect::Random(Rc::new(RandomEffect { result, left_out: run.left_out })),
        })
    }

    /// The registers that a site's cells are in, with their values.
    pub(super) fn roots(&self, site: Site) -> SmallVec<[(Register, Value); 4]> {
        let mut roots = SmallVec::new();
        site.cells.iter().for_each(|cell| roots.push((cell.root, self.machine.value(cell.root).clone())));
        roots
    }

    pub(super) fn restore(&mut self, roots: impl IntoIterator<Item = (Register, Value)>) {
        roots.into_iter().for_each(|(register, value)| self.machine.set(register, value));
    }

    /// A roll's result, as a new random variable.
    pub(super) fn roll(
        &mut self,
        builtin: &Builtin,
        arguments: &[Register],
        address: Address,
    ) -> Solving<Value> {
        let (most_operations, spent) = (self.operations_left() / 2, self.machine.store.operations);
        let request = self.machine.request(builtin, arguments);
        let odds = request.and_then(|(request, _)| request.odds(most_operations, &mut self.machine.store));
        let odds = odds.map_err(|fault| self.machine.placed(fault, address))?.ok_or(Excess::Roll(address))?;
        self.machine.deadline = self.machine.deadline.saturating_add(self.machine.store.operations - spent);
        self.expect_cases(odds.results.len() as f64, address)?;
        self.is_truncated |= odds.is_truncated;

        let (values, classes) = distinct(odds.results.iter().map(|(result, _)| self.interner.id(result)));
        if values.len() <= 1 {
            return Ok(self.interner.value(values.first().copied().unwrap_or(NOTHING)));
        }
        let chances = odds.results.iter().map(|&(_, chance)| chance).collect();
        let column = self.columns.column(chances, classes, values.len());
        let factor = self.variables.new_factor();
        let values = self.variables.value_list(&values);
        Ok(self.variables.add(Variable { factor, column, values }))
    }
}
