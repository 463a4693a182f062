//! An aim's figure in one fight of the many that a search sets up.

use std::ops::Range;

use crate::dice::Worth;
use crate::game::{Aim, AnyGame, NoProgress, Solution, SolveBudget};
use crate::input::Result;
use crate::odds::{TRIAL_LIMIT, paired_figures};

/// What reading a scenario and its script counts as, in a script's operations of about 5 ns.
const READING_OPERATIONS: u64 = 700_000;

/// What a small built-in fight counts as.
const OPERATIONS_PER_WEIGHT: u64 = 150;

/// A search gives a fight as many trials as take this much work, within these bounds.
const SEARCH_OPERATIONS: u64 = 10_000_000;
const SEARCH_TRIALS: Range<u64> = 300..10_000;

#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub figure: Worth,
    /// 0 if the figure is exact.
    pub trials: u64,
    /// In a script's operations. It is counted and not timed, so that a search is the same on any machine.
    pub work: u64,
}

#[derive(Clone, Copy)]
pub struct Scorer {
    pub seed: u64,
    /// `None` to sample without trying to solve.
    pub budget: Option<SolveBudget>,
    /// `None` for a search's few trials, which no run of odds uses. They cannot then flatter the figure that is reported.
    pub trials: Option<u64>,
}

impl Scorer {
    pub fn for_search(seed: u64, budget: SolveBudget) -> Self {
        Self { seed, budget: Some(budget), trials: None }
    }

    /// `None` for a mean if some fights never end, and if the game does not allow one of the fights in a row.
    pub fn score(self, game: &dyn AnyGame, aim: &Aim) -> Result<Option<Score>> {
        let solution = match self.budget.map(|budget| game.solve(budget, &NoProgress)).transpose() {
            Err(error) if error.is_clash() => return Ok(None),
            solution => solution?,
        };
        if let Some(Solution::Exact(odds)) = solution {
            let work = READING_OPERATIONS + odds.operations;
            return Ok(aim.exact_figure(&odds, None).map(|figure| Score {
                figure: Worth::exact(figure),
                trials: 0,
                work,
            }));
        }
        let operations = game.weight() * OPERATIONS_PER_WEIGHT;
        let (first, trials) = match self.trials {
            Some(trials) => (1, trials),
            None => (
                TRIAL_LIMIT + 1,
                (SEARCH_OPERATIONS / operations).clamp(SEARCH_TRIALS.start, SEARCH_TRIALS.end),
            ),
        };
        let figures = paired_figures(&[game], aim, self.seed, first..first + trials, &NoProgress)?;
        let work = READING_OPERATIONS.saturating_add(trials.saturating_mul(operations));
        Ok(Some(Score { figure: figures[0].figure.worth(), trials, work }))
    }
}
