//! Which armies are tried. Where there are too many to try all, it is a local search: points move from kind to kind
//! in ever smaller steps, and then the best few armies are each changed by a unit or two.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_integer::Integer;
use rayon::prelude::*;

use super::candidates::Budget;
use super::prices::{Army, Points, PricedKind, cost_of};
use super::scoring::{Score, Scorer};
use crate::dice::Measure;
use crate::game::SolveBudget;
use crate::input::{Error, Result};
use crate::odds::Progress;
use crate::text::thousands;

/// Every army is tried if that should take no more than this, in a script's operations: about six seconds on one core.
const WORK_FOR_ALL: u64 = 1_200_000_000;

/// A local search stops here.
const WORK_LIMIT: u64 = 3 * WORK_FOR_ALL;

/// The most armies that can all be tried on request.
const ARMY_LIMIT: usize = 1_000_000;

/// So few are all tried, and solved in full, whatever that takes.
const FEW_ARMIES: usize = 30;

/// The armies that are tried side by side, between two looks at the work.
const ARMIES_AT_ONCE: usize = 16;

/// The search ends when so many of the best armies have had every small change tried.
const BEST_EXPANDED: usize = 10;

/// The search for the cheapest army looks at its cost and the next ones, so many in all.
const RUNNERS_UP_STEPS: i128 = 3;

/// Trials cannot tell apart armies that differ by less than this share of the points.
const FINEST_SAMPLED_STEP: i128 = 200;

/// Gives `None` for an army that the game does not allow.
pub type ScoreArmy<'a> = &'a (dyn Fn(&[u64], Scorer) -> Result<Option<Score>> + Sync);

pub struct ArmySearch<'a> {
    kinds: &'a [PricedKind],
    measure: &'a Measure,
    score: ScoreArmy<'a>,
    scorer: Scorer,
    progress: &'a dyn Progress,
    /// Whether every army must be tried, however long it takes.
    tries_all: bool,
    pub tried: BTreeMap<Army, Option<Score>>,
    work: u64,
}

impl<'a> ArmySearch<'a> {
    pub fn new(
        kinds: &'a [PricedKind],
        measure: &'a Measure,
        score: ScoreArmy<'a>,
        seed: u64,
        progress: &'a dyn Progress,
        tries_all: bool,
    ) -> Self {
        let scorer = Scorer::for_search(seed, if tries_all { SolveBudget::Full } else { SolveBudget::Brief });
        Self { kinds, measure, score, scorer, progress, tries_all, tried: BTreeMap::new(), work: 0 }
    }

    fn budget(&self, points: Points) -> Budget<'a> {
        Budget { kinds: self.kinds, points }
    }

    /// It stops at the limit on work, unless the armies `are_needed`.
    fn try_armies(&mut self, armies: impl IntoIterator<Item = Army>, are_needed: bool) -> Result<()> {
        let is_new = |army: &Army| army.iter().any(|&count| count > 0) && !self.tried.contains_key(army);
        let armies = armies.into_iter().filter(is_new).unique().collect_vec();
        self.progress.expect(armies.len() as u64);
        for some in armies.chunks(ARMIES_AT_ONCE) {
            if are_needed || self.work < WORK_LIMIT {
                let scores: Vec<_> = some.par_iter().map(|army| (self.score)(army, self.scorer)).collect();
                for (army, score) in some.iter().zip(scores) {
                    let score = score?;
                    self.work += score.map_or(0, |score| score.work);
                    // A solve that gives up has taken long, and the next army's is likely to.
                    if score.is_some_and(|score| score.trials > 0)
                        && self.scorer.budget == Some(SolveBudget::Brief)
                    {
                        self.scorer.budget = None;
                    }
                    self.tried.insert(army.clone(), score);
                }
            }
            self.progress.advance(some.len() as u64);
        }
        Ok(())
    }

    /// The better figure comes first, and of two that are equal, the cheaper army.
    pub fn order(&self, (one, ours): &(&Army, Score), (other, theirs): &(&Army, Score)) -> Ordering {
        /// Exact figures that agree to so many parts differ only by floating-point error.
        const PRECISION: f64 = 1e11;
        let rank = |score: &Score| (self.measure.gain(score.figure.value, 0.0) * PRECISION).round() + 0.0;
        rank(theirs)
            .total_cmp(&rank(ours))
            .then_with(|| cost_of(one, self.kinds).cmp(&cost_of(other, self.kinds)))
    }

    pub fn scored(&self) -> impl Iterator<Item = (&Army, Score)> {
        self.tried.iter().filter_map(|(army, score)| Some((army, (*score)?)))
    }

    /// The best of the armies tried that these points pay for.
    pub fn best(&self, points: Points, count: usize) -> Vec<(Army, Score)> {
        let affordable = self.scored().filter(|(army, _)| self.budget(points).allows(army));
        affordable
            .k_smallest_by(count, |one, other| self.order(one, other))
            .map(|(army, score)| (army.clone(), score))
            .collect()
    }

    fn is_sampled(&self) -> bool {
        self.scored().any(|(_, score)| score.trials > 0)
    }

    /// Tries every army for these points if that is asked for or is quick, and says whether it has.
    fn try_all(&mut self, points: Points) -> Result<bool> {
        let untried = || self.budget(points).all().filter(|army| !self.tried.contains_key(army));
        let most = match self.work.checked_div(self.scored().count() as u64) {
            _ if self.tries_all => ARMY_LIMIT,
            // The armies tried so far spend all the points, and most others are smaller.
            Some(mean_work) => (3 * WORK_FOR_ALL / (2 * mean_work)) as usize,
            None if self.tried.is_empty() => FEW_ARMIES,
            // No army so far is allowed, and finding that out is quick.
            None => ARMY_LIMIT / 500,
        };
        let armies = untried().take(most + 1).collect_vec();
        if armies.len() > most && self.tries_all {
            let error = Error::new(format!(
                "there are more armies than the limit of {} for trying every one",
                thousands(ARMY_LIMIT as u64)
            ));
            return Err(error.hint("give fewer points or fewer kinds"));
        }
        if armies.len() > most {
            return Ok(false);
        }
        if self.tried.is_empty() {
            self.scorer.budget = Some(SolveBudget::Full);
        }
        self.try_armies(armies, true).map(|()| true)
    }

    /// Moves points from kind to kind while that helps, from a `share` of them down to a single unit's.
    fn climb(&mut self, points: Points, first_share: i128, is_done: impl Fn(&Score) -> bool) -> Result<()> {
        let (budget, mut step) = (self.budget(points), points.0 / first_share);
        let cheapest = self.kinds.iter().map(|kind| kind.cost.0).min().unwrap_or(1);
        while let Some((army, _)) = self.best(points, 1).pop().filter(|(_, score)| !is_done(score)) {
            self.try_armies(budget.exchanges(&army, Points(step)), false)?;
            if self.best(points, 1)[0].0 == army {
                if step <= cheapest || (self.is_sampled() && step <= points.0 / FINEST_SAMPLED_STEP) {
                    break;
                }
                step /= 2;
            }
        }
        Ok(())
    }

    /// Tries every small change to each of the best armies, until all of those have had that.
    fn refine(
        &mut self,
        points: Points,
        best_expanded: usize,
        is_done: impl Fn(&Score) -> bool,
    ) -> Result<()> {
        let dearest = self.kinds.iter().map(|kind| kind.cost.0).max().unwrap_or(1);
        if self.is_sampled() && dearest < points.0 / FINEST_SAMPLED_STEP {
            return Ok(());
        }
        let mut expanded = BTreeSet::new();
        loop {
            let best = self.best(points, best_expanded);
            let next = best.iter().find(|(army, _)| !expanded.contains(army));
            let Some((army, _)) = next.filter(|_| !is_done(&best[0].1)) else { return Ok(()) };
            self.try_armies(self.budget(points).small_exchanges(army), false)?;
            expanded.insert(army.clone());
        }
    }

    /// Looks for the best army for these points, and says whether it has tried every one.
    pub fn find_best(&mut self, points: Points) -> Result<bool> {
        if self.try_all(points)? {
            return Ok(true);
        }
        self.try_armies(self.budget(points).starts(), true)?;
        if self.try_all(points)? {
            return Ok(true);
        }
        self.climb(points, 4, |_| false)?;
        self.refine(points, BEST_EXPANDED, |_| false).map(|()| false)
    }

    /// The cost of the cheapest army so far that reaches the chance.
    fn least_cost(&self, chance: f64) -> Option<Points> {
        self.scored()
            .filter(|(_, score)| reaches(score, chance))
            .map(|(army, _)| cost_of(army, self.kinds))
            .min()
    }

    /// Whether a short search finds an army for these points that reaches the chance. It starts from the army that is `like`.
    fn is_enough(&mut self, points: Points, chance: f64, like: Points) -> Result<bool> {
        if let Some((army, _)) = self.best(like, 1).pop() {
            self.try_armies(self.budget(points).scaled(&army), true)?;
        }
        self.climb(points, 8, |score| reaches(score, chance))?;
        Ok(self.least_cost(chance).is_some_and(|cost| cost <= points))
    }

    /// Doubles the budget until an army reaches the chance, or it is `most`. Gives the last budget that fell short.
    fn double_budget(&mut self, chance: f64, most: Points) -> Result<Points> {
        let cheapest = self.kinds.iter().map(|kind| kind.cost).min().unwrap_or(Points(1));
        let (mut short, mut points) = (Points(0), cheapest.min(most));
        loop {
            self.try_armies(self.budget(points).starts(), true)?;
            if self.is_enough(points, chance, points)? {
                return Ok(short);
            }
            if points == most || (self.work >= WORK_LIMIT && !self.tries_all) {
                if !self.try_all(most)? {
                    self.refine(points, BEST_EXPANDED, |score| reaches(score, chance))?;
                }
                return Ok(short);
            }
            (short, points) = (points, Points(2 * points.0).min(most));
        }
    }

    /// Every army's cost is a multiple of this.
    fn cost_unit(&self) -> i128 {
        self.kinds.iter().fold(0, |gcd, kind| kind.cost.0.gcd(&gcd))
    }

    /// Narrows down the least budget that reaches the chance, between one that is `short` and one that is `enough`.
    fn bisect_budget(
        &mut self,
        chance: f64,
        Points(mut short): Points,
        mut enough: Points,
    ) -> Result<Points> {
        let unit = self.cost_unit();
        loop {
            let finest_step = if self.is_sampled() { unit.max(enough.0 / FINEST_SAMPLED_STEP) } else { unit };
            if enough.0 - short <= finest_step {
                return Ok(enough);
            }
            let middle = short.midpoint(enough.0) / unit * unit;
            if middle <= short || !self.is_enough(Points(middle), chance, enough)? {
                short = middle.max(short + 1);
            }
            enough = self.least_cost(chance).unwrap_or(enough);
        }
    }

    /// Looks for the cheapest army that reaches a chance, within some points. It says whether it has tried every army
    /// that costs no more, or every army if none is enough.
    pub fn find_cheapest(&mut self, chance: f64, most: Points) -> Result<bool> {
        let short = self.double_budget(chance, most)?;
        let Some(enough) = self.least_cost(chance) else { return self.try_all(most) };
        let (mut enough, unit) = (self.bisect_budget(chance, short, enough)?, self.cost_unit());
        let has_tried_all = self.try_all(enough)?;
        // The short searches may have missed a cheaper army.
        while let Some(cost) = self.least_cost(chance).filter(|&cost| cost <= enough) {
            enough = Points(cost.0 - unit);
            self.refine(enough, BEST_EXPANDED, |score| reaches(score, chance))?;
        }
        // These are for the runners-up.
        for more in 1..=RUNNERS_UP_STEPS {
            self.refine(Points(enough.0 + more * unit).min(most), 1, |_| false)?;
        }
        Ok(has_tried_all)
    }
}

pub fn reaches(score: &Score, chance: f64) -> bool {
    /// An exact chance that is short by less than this share differs only by floating-point error.
    const TIE: f64 = 1e-14;
    score.figure.value >= if chance < 1.0 { chance * (1.0 - TIE) } else { chance }
}
