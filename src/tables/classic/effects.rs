//! Places a line's effects on its rolls, one effect after another.
//!
//! Each roll keeps the source's outcomes that agree with all that it has so far, and may take only a value that
//! one of those has. So whatever a roll ends with has really occurred. Within that, each value gets as many
//! rolls as its chance rounds to, in few ranges, and beside results like those that it has in the source.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cell_metrics::{cell_of, has_cell};
use super::grid::{CHANCE_RESOLUTION, MAX_STARTS, RollGrid};
use crate::game::MetricRole;
use crate::sorting::SharedSorted;

// A placing costs 1 for each printed range, and the following for its other faults.

/// For each [`CHANCE_RESOLUTION`] of error in the value's chance.
const CHANCE_COST: f64 = 10.0;

/// For each unit of error in the chance that the effect comes with a high value of another metric.
const TOGETHER_COST: f64 = 20.0;

/// For each standard deviation of error in the lead's mean where the value occurs.
const LEAD_MEAN_COST: f64 = 1.5;

/// For each run of rolls without the effect. Lower values need their room in one piece.
const GAP_COST: f64 = 0.8;

/// For each roll that is left with only one outcome, and so with no choice of later effects.
const SCARCITY_COST: f64 = 0.3;

/// By roll: the outcomes that it can still have.
type Possible<'a> = Vec<Vec<&'a [i64]>>;

pub fn place(grid: &mut RollGrid) {
    let (metrics, source) = (&grid.settings.metrics, grid.case.source);
    // Within a role the commonest goes first, since a rarer one that implies it must fit inside it.
    let mut effects = Vec::new();
    for role in [MetricRole::Reward, MetricRole::Loss, MetricRole::Effect] {
        let with_role = metrics.iter().positions(|metric| metric.role == role);
        let by_ranges = with_role.filter(|metric| !grid.cell_metrics.contains(metric));
        effects.extend(by_ranges.shared_sorted_by(|&a, &b| source.mean(b).total_cmp(&source.mean(a))));
    }
    if effects.is_empty() {
        return;
    }

    let (mut possible, mut placed) = (possible_outcomes(grid), grid.cell_metrics.to_vec());
    for (index, &effect) in effects.iter().enumerate() {
        let values = Placing::new(grid, &possible, effect, &placed, index + 1 == effects.len()).values();
        for ((roll, outcomes), value) in grid.rolls.iter_mut().zip(&mut possible).zip(values) {
            roll.outcome[effect] = value;
            outcomes.retain(|outcome| outcome[effect] == value);
        }
        placed.push(effect);
    }
}

/// For each roll, the outcomes that have its cell's values and are in the same classes as its own result.
fn possible_outcomes<'a>(grid: &RollGrid<'a>) -> Possible<'a> {
    let (classes, cell_metrics) = (&grid.case.classes, grid.cell_metrics);
    // Most outcomes have a lead value that no roll has, so those are dropped first.
    let leads =
        grid.rolls.iter().map(|roll| roll.outcome[cell_metrics[0]]).sorted_unstable().dedup().collect_vec();
    let outcomes = grid.case.source.outcomes.iter().map(|(outcome, _)| &outcome[..]);
    let outcomes =
        outcomes.filter(|outcome| leads.binary_search(&outcome[cell_metrics[0]]).is_ok()).collect_vec();

    let mut by_kind = BTreeMap::new();
    let mut outcomes_for = |cell: Vec<i64>, own_result: Option<&'a [i64]>| -> Vec<&'a [i64]> {
        let has_same_classes = |outcome: &&[i64]| {
            classes
                .iter()
                .all(|class| class.contains(outcome) == own_result.is_some_and(|own| class.contains(own)))
        };
        let matching = by_kind.entry((cell, own_result)).or_insert_with_key(|(cell, _)| {
            let with_cell = outcomes.iter().copied().filter(|outcome| has_cell(outcome, cell_metrics, cell));
            with_cell.filter(has_same_classes).collect_vec()
        });
        matching.clone()
    };
    grid.rolls
        .iter()
        .map(|roll| outcomes_for(cell_of(&roll.outcome, cell_metrics), roll.own_result))
        .collect()
}

/// What comes with one value of an effect. Each figure is a sum over outcomes, weighted by their chances.
#[derive(Clone, Default)]
struct ConditionalSums {
    chance: f64,
    lead: f64,
    /// By placed metric: the chance that it is above its median.
    high: Vec<f64>,
}

/// The choice of one effect's value on every roll.
struct Placing<'a> {
    grid: &'a RollGrid<'a>,
    effect: usize,
    /// The metrics that the rolls have already, each with its median. The lead is first.
    placed: Vec<(usize, i64)>,
    lead_sd: f64,
    /// By roll, and then by value: how many of the roll's outcomes have it.
    options: Vec<BTreeMap<i64, usize>>,
    /// In the source, by value.
    sums: BTreeMap<i64, ConditionalSums>,
    is_last: bool,
}

impl ConditionalSums {
    fn add(&mut self, placed: &[(usize, i64)], outcome: &[i64], chance: f64) {
        self.chance += chance;
        self.lead += chance * outcome[placed[0].0] as f64;
        self.high.resize(placed.len(), 0.0);
        for (high, &(metric, median)) in self.high.iter_mut().zip(placed) {
            *high += if outcome[metric] > median { chance } else { 0.0 };
        }
    }

    fn lead_mean(&self) -> Option<f64> {
        (self.chance > 0.0).then(|| self.lead / self.chance)
    }
}

impl<'a> Placing<'a> {
    fn new(grid: &'a RollGrid, possible: &Possible, effect: usize, placed: &[usize], is_last: bool) -> Self {
        let source = grid.case.source;
        let mut options = vec![BTreeMap::new(); possible.len()];
        for (counts, outcomes) in options.iter_mut().zip(possible) {
            for outcome in outcomes {
                *counts.entry(outcome[effect]).or_default() += 1;
            }
        }
        let lead_sd = source.distributions[placed[0]].sd().value.max(f64::MIN_POSITIVE);
        let placed = placed.iter().map(|&metric| (metric, source.median(metric))).collect_vec();
        let mut sums: BTreeMap<i64, ConditionalSums> = BTreeMap::new();
        for (outcome, chance) in source.outcomes.iter().filter(|(outcome, _)| outcome[effect] > 0) {
            sums.entry(outcome[effect]).or_default().add(&placed, outcome, *chance);
        }
        Self { grid, effect, placed, lead_sd, options, sums, is_last }
    }

    /// Every roll starts at the least value that it can have. Each value, from the highest down, then raises
    /// enough rolls for the chance of "this value or more" to be right.
    fn values(&self) -> Vec<i64> {
        let mut values =
            self.options.iter().map(|options| options.keys().next().copied().unwrap_or(0)).collect_vec();
        let shares = self.grid.case.source.distributions[self.effect]
            .shares()
            .filter(|&(value, _)| value > 0)
            .collect_vec();
        let mut wanted = 0.0;
        for (value, share) in shares.into_iter().rev() {
            wanted += share;
            let by_follow_up =
                self.grid.case.follow_up.given.iter().map(|quota| (quota.outcome[self.effect], quota.chance));
            let by_rolls = values.iter().zip(&self.grid.rolls).map(|(&value, roll)| (value, roll.chance));
            let given: f64 = by_rolls
                .chain(by_follow_up)
                .filter(|&(other, _)| other >= value)
                .map(|(_, chance)| chance)
                .sum();
            for roll in self.best_rolls(&values, value, wanted - given) {
                values[roll] = value;
            }
        }
        values
    }

    /// The rolls to raise to `value`, so as to add this chance. They are the best run of the rolls that can be.
    fn best_rolls(&self, values: &[i64], value: i64, chance: f64) -> Vec<usize> {
        let can_rise = |&roll: &usize| values[roll] < value && self.options[roll].contains_key(&value);
        let free = (0..values.len()).filter(can_rise).collect_vec();
        let run_from = |start: usize| {
            let (mut rolls, mut due) = (Vec::new(), chance);
            for &roll in free[start..].iter().chain(&free[..start]) {
                if due <= self.grid.rolls[roll].chance / 2.0 {
                    break;
                }
                rolls.push(roll);
                due -= self.grid.rolls[roll].chance;
            }
            (rolls, CHANCE_COST * (due.abs() / CHANCE_RESOLUTION).floor())
        };

        // What the higher values have left wrong, for this one to make up.
        let mut high_due = vec![0.0; self.placed.len()];
        let given = self.sums_over((0..values.len()).filter(|&roll| values[roll] >= value));
        for (sums, sign) in self.sums.range(value..).map(|(_, sums)| (sums, 1.0)).chain([(&given, -1.0)]) {
            for (due, high) in high_due.iter_mut().zip(&sums.high) {
                *due += sign * high;
            }
        }

        let runs = (0..free.len()).step_by(free.len().div_ceil(MAX_STARTS).max(1)).map(run_from);
        let costs = runs.map(|(rolls, chance_cost)| {
            (
                chance_cost
                    + self.printing_cost(values, value, &rolls)
                    + self.association_cost(value, &rolls, &high_due),
                rolls,
            )
        });
        costs.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, rolls)| rolls).unwrap_or_default()
    }

    fn sums_over(&self, rolls: impl Iterator<Item = usize>) -> ConditionalSums {
        let mut sums = ConditionalSums::default();
        for roll in rolls.map(|roll| &self.grid.rolls[roll]) {
            sums.add(&self.placed, &roll.outcome, roll.chance);
        }
        sums
    }

    /// The ranges that there will be if these rolls are raised, and those that this may cause later.
    fn printing_cost(&self, values: &[i64], value: i64, raised: &[usize]) -> f64 {
        let mut values = values.to_vec();
        for &roll in raised {
            values[roll] = value;
        }
        let ranges = values.iter().dedup().filter(|&&value| value != 0).count();
        let gaps = values.iter().map(|&value| value == 0).dedup().filter(|&is_gap| is_gap).count();
        let scarcity: f64 = raised
            .iter()
            .filter(|_| !self.is_last)
            .map(|&roll| 1.0 / self.options[roll][&value] as f64)
            .sum();
        ranges as f64 + GAP_COST * gaps as f64 + SCARCITY_COST * scarcity
    }

    fn association_cost(&self, value: i64, raised: &[usize], high_due: &[f64]) -> f64 {
        let sums = self.sums_over(raised.iter().copied());
        let together_error: f64 = high_due.iter().zip(&sums.high).map(|(due, high)| (due - high).abs()).sum();
        let means = sums.lead_mean().zip(self.sums.get(&value).and_then(ConditionalSums::lead_mean));
        let lead_error = means.map_or(0.0, |(table, source)| (table - source).abs() / self.lead_sd);
        TOGETHER_COST * together_error + LEAD_MEAN_COST * lead_error
    }
}
