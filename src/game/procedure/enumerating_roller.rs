//! The table of an exact solve: each action has every one of its results in turn.

use std::any::Any;
use std::hash::Hash;
use std::rc::Rc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashMapExt};
use indexmap::IndexMap;

use super::roller::{CachedCall, Halt, Kept, Pool, Roller, RuleResult, Shots};
use super::spread::{Roll, Spread};
use crate::dice::{EnumeratingDice, each_fall};

/// What running the rules once costs, beside their own operations.
const RUN: u64 = 20;

/// What keeping a result costs, beside one for each byte. It makes the budget a limit on memory too.
const KEEPING: u64 = 150;

/// A roll that may be repeated without end is followed until it is this long and this unlikely.
const NEGLIGIBLE: (usize, f64) = (16, 1e-15);

type Answers = Rc<[(Rc<dyn Any>, f64)]>;

/// What has been worked out so far.
pub struct Memory {
    spreads: HashMap<Roll, Rc<Spread>>,
    /// None while it is being worked out.
    calls: HashMap<Vec<u8>, Option<Answers>>,
    operations_left: u64,
}

impl Memory {
    pub fn new(operations: u64) -> Self {
        Self { spreads: HashMap::new(), calls: HashMap::new(), operations_left: operations }
    }

    pub fn spend(&mut self, operations: u64) -> RuleResult<()> {
        self.operations_left = self.operations_left.checked_sub(operations).ok_or(Halt::TooLarge)?;
        Ok(())
    }

    /// Every result of the `rules`, once for each identity, with its chance.
    pub fn results<I: Hash + Eq, T>(
        &mut self,
        mut rules: impl FnMut(&mut dyn Roller) -> RuleResult<(I, T)>,
    ) -> RuleResult<IndexMap<I, (T, f64), RandomState>> {
        let mut results = IndexMap::default();
        each_fall(|falls| {
            self.spend(RUN)?;
            match rules(&mut EnumeratingRoller { falls, memory: self }) {
                Ok((identity, result)) => {
                    results.entry(identity).or_insert((result, 0.0)).1 += falls.likelihood()
                }
                Err(Halt::Negligible) => {}
                Err(halt) => return Err(halt),
            }
            Ok(())
        })?;
        if results.is_empty() { Err(Halt::TooLarge) } else { Ok(results) }
    }

    /// For rules that roll no dice.
    pub fn settle<T>(&mut self, mut rules: impl FnMut(&mut dyn Roller) -> RuleResult<T>) -> RuleResult<T> {
        Ok(self
            .results(|table| Ok(((), rules(table)?)))?
            .swap_remove_index(0)
            .expect("there is a result")
            .1
            .0)
    }
}

struct EnumeratingRoller<'a> {
    falls: &'a mut EnumeratingDice,
    memory: &'a mut Memory,
}

impl EnumeratingRoller<'_> {
    fn pick<'w, T>(&mut self, ways: &'w [(T, f64)]) -> RuleResult<&'w T> {
        let way = self.falls.pick(ways);
        match self.falls.depth() > NEGLIGIBLE.0 && self.falls.likelihood() < NEGLIGIBLE.1 {
            true => Err(Halt::Negligible),
            false => Ok(way),
        }
    }

    fn spread(&mut self, roll: Roll) -> RuleResult<Rc<Spread>> {
        if let Some(known) = self.memory.spreads.get(&roll) {
            return Ok(known.clone());
        }
        self.spend(roll.cost() as u64)?;
        let spread = Rc::new(roll.spread());
        self.spend(KEEPING + 40 * spread.len() as u64)?;
        self.memory.spreads.insert(roll, spread.clone());
        Ok(spread)
    }
}

impl Roller for EnumeratingRoller<'_> {
    fn total(&mut self, pool: Pool, _: &str) -> RuleResult<i64> {
        self.spread(Roll::Total(pool)).and_then(|spread| Ok(self.pick(&spread)?[0]))
    }

    fn keep(&mut self, pool: Pool, kept: Kept, _: &str) -> RuleResult<Vec<i64>> {
        self.spread(Roll::Keep(pool, kept)).and_then(|spread| self.pick(&spread).cloned())
    }

    fn hits(&mut self, shots: &[Shots], _: &str) -> RuleResult<i64> {
        self.spread(Roll::Hits(shots.to_vec())).and_then(|spread| Ok(self.pick(&spread)?[0]))
    }

    fn draw(&mut self, cup: &[u32], _: &dyn Fn(usize) -> String, _: &str) -> RuleResult<usize> {
        let all: f64 = cup.iter().copied().map(f64::from).sum();
        let kinds = cup.iter().map(|&chits| f64::from(chits) / all).enumerate().filter(|kind| kind.1 > 0.0);
        self.pick(&kinds.collect::<Vec<_>>()).copied()
    }

    fn is_solving(&self) -> bool {
        true
    }

    fn recall(
        &mut self,
        question: &[u8],
        run: &mut dyn FnMut(&mut dyn Roller) -> RuleResult<CachedCall>,
    ) -> RuleResult<Rc<dyn Any>> {
        let answers = match self.memory.calls.get(question) {
            Some(Some(known)) => known.clone(),
            // It has called itself, as a die that is rolled again does.
            Some(None) => return run(self).map(|answer| answer.1),
            None => {
                self.memory.calls.insert(question.to_vec(), None);
                let results = self.memory.results(run)?;
                self.spend(
                    question.len() as u64
                        + results.keys().map(|bytes| KEEPING + 4 * bytes.len() as u64).sum::<u64>(),
                )?;
                let answers: Answers = results.into_values().collect();
                self.memory.calls.insert(question.to_vec(), Some(answers.clone()));
                answers
            }
        };
        self.pick(&answers).cloned()
    }

    fn spend(&mut self, operations: u64) -> RuleResult<()> {
        self.memory.spend(operations)
    }
}
