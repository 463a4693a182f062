//! The [`Roller`] of an exact solve, which tries every result of each action in turn. It caches the
//! distributions of rolls, and stops the solve when its budget is spent.

use std::hash::Hash;
use std::rc::Rc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashMapExt};
use indexmap::IndexMap;

use super::roller::{Halt, Roller, RuleResult};
use crate::dice::pool::{self, Pool, PoolOdds, Reading};
use crate::dice::{EnumeratingDice, try_for_each_path};

/// What running the rules once costs, on top of their own operations.
const COST_OF_A_RUN: u64 = 20;

/// Caching costs operations in proportion to the memory that it takes, so the budget limits memory too.
const COST_OF_A_CACHE_ENTRY: u64 = 150;
const COST_OF_A_ROLL_RESULT: u64 = 40;

/// About how many of a pool's operations take as long as one of the rules'.
const POOL_OPERATIONS_PER_OPERATION: u64 = 4;

/// A roll may be repeated without end. So a path is dropped once it has more choices than this, and is
/// also less likely than [`NEGLIGIBLE_CHANCE`].
const NEGLIGIBLE_DEPTH: usize = 16;
const NEGLIGIBLE_CHANCE: f64 = 1e-15;

/// What a solve does with a path of negligible chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RarePaths {
    Drop,
    Follow,
}

/// A throw or a deal.
#[derive(PartialEq, Eq, Hash)]
enum Action {
    Throw(Pool, Reading),
    Deal(Vec<u32>, u32),
}

/// Runs rules for every result of their dice, with the caches and the budget of one solve.
pub struct Enumerator {
    distributions: HashMap<Action, Rc<PoolOdds>>,
    pub operations_left: u64,
    rare_paths: RarePaths,
    pub has_dropped_a_path: bool,
}

impl Enumerator {
    pub fn new(operations: u64, rare_paths: RarePaths) -> Self {
        Self {
            distributions: HashMap::new(),
            operations_left: operations,
            rare_paths,
            has_dropped_a_path: false,
        }
    }

    pub fn spend(&mut self, operations: u64) -> RuleResult<()> {
        self.operations_left = self.operations_left.checked_sub(operations).ok_or(Halt::TooLarge)?;
        Ok(())
    }

    /// Every result of the `rules`, with its chance. They return a key and a value, and results with
    /// equal keys are merged.
    pub fn results<K: Hash + Eq, T>(
        &mut self,
        mut rules: impl FnMut(&mut dyn Roller) -> RuleResult<(K, T)>,
    ) -> RuleResult<IndexMap<K, (T, f64), RandomState>> {
        let mut results = IndexMap::default();
        try_for_each_path(|dice| {
            self.spend(COST_OF_A_RUN)?;
            match rules(&mut EnumeratingRoller { dice, enumerator: self }) {
                Ok((key, value)) => {
                    let (_, chance) = results.entry(key).or_insert((value, 0.0));
                    *chance += dice.path_chance();
                }
                Err(Halt::Negligible) => self.has_dropped_a_path = true,
                Err(halt) => return Err(halt),
            }
            Ok(())
        })?;
        if results.is_empty() { Err(Halt::TooLarge) } else { Ok(results) }
    }
}

struct EnumeratingRoller<'a> {
    dice: &'a mut EnumeratingDice,
    enumerator: &'a mut Enumerator,
}

impl EnumeratingRoller<'_> {
    /// Branches on a list of results, each with its chance.
    fn pick<'r, T>(&mut self, results: &'r [(T, f64)]) -> RuleResult<&'r T> {
        let result = self.dice.pick(results);
        if self.dice.depth() > NEGLIGIBLE_DEPTH && self.dice.path_chance() < NEGLIGIBLE_CHANCE {
            match self.enumerator.rare_paths {
                RarePaths::Drop => return Err(Halt::Negligible),
                // A path that never ends must run out of budget.
                RarePaths::Follow => self.enumerator.spend(COST_OF_A_RUN)?,
            }
        }
        Ok(result)
    }

    fn odds(&mut self, action: Action) -> RuleResult<Rc<PoolOdds>> {
        if let Some(cached) = self.enumerator.distributions.get(&action) {
            return Ok(cached.clone());
        }
        let most_operations = self.enumerator.operations_left.saturating_mul(POOL_OPERATIONS_PER_OPERATION);
        let odds = match &action {
            Action::Throw(pool, reading) => pool.odds(reading, most_operations)?,
            Action::Deal(deck, cards) => pool::deal_odds(deck, *cards, most_operations)?,
        };
        let odds = Rc::new(odds.ok_or(Halt::TooLarge)?);
        self.enumerator.spend(odds.operations / POOL_OPERATIONS_PER_OPERATION)?;
        self.enumerator.spend(COST_OF_A_CACHE_ENTRY + COST_OF_A_ROLL_RESULT * odds.results.len() as u64)?;
        self.enumerator.has_dropped_a_path |= odds.is_truncated;
        self.enumerator.distributions.insert(action, odds.clone());
        Ok(odds)
    }
}

impl Roller for EnumeratingRoller<'_> {
    fn throw(&mut self, pool: &Pool, reading: &Reading, _: &str) -> RuleResult<Vec<i64>> {
        let odds = self.odds(Action::Throw(pool.clone(), reading.clone()))?;
        self.pick(&odds.results).cloned()
    }

    fn deal(
        &mut self,
        deck: &[u32],
        cards: u32,
        _: &dyn Fn(usize) -> String,
        _: &str,
    ) -> RuleResult<Vec<u32>> {
        let odds = self.odds(Action::Deal(deck.to_vec(), cards))?;
        Ok(self.pick(&odds.results)?.iter().map(|&held| held as u32).collect())
    }

    fn draw(&mut self, cup: &[u32], _: &dyn Fn(usize) -> String, _: &str) -> RuleResult<usize> {
        let total: f64 = cup.iter().copied().map(f64::from).sum();
        let chances = cup.iter().map(|&chits| f64::from(chits) / total);
        let kinds: Vec<_> = chances.enumerate().filter(|&(_, chance)| chance > 0.0).collect();
        self.pick(&kinds).copied()
    }
}
