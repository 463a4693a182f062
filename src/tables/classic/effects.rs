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

/// The costs of a placing, each as so many printed ranges: for each [`CHANCE_RESOLUTION`] of error in the
/// value's chance, beyond the best that can be had,
const CHANCE_COST: f64 = 10.0;
/// for each standard deviation by which another metric's mean is wrong where the value occurs,
const COMPANY_COST: f64 = 1.5;
/// and for each roll that is left with only one outcome, and so no choice of later effects.
const SCARCITY_COST: f64 = 0.3;
const GAP_COST: f64 = 0.3;

/// By roll: the outcomes that it can still have.
type Possible<'a> = Vec<Vec<&'a [i64]>>;

pub fn place(grid: &mut RollGrid) {
    let (metrics, source) = (&grid.settings.metrics, grid.case.source);
    // Within a role the commonest goes first, since a rarer one that implies it must fit inside it.
    let mut effects = Vec::new();
    for role in [MetricRole::Reward, MetricRole::Loss, MetricRole::Effect] {
        let with_role = metrics.iter().positions(|metric| metric.role == role);
        let by_ranges = with_role.filter(|metric| !grid.cell_metrics.contains(metric));
        effects.extend(by_ranges.sorted_by(|&a, &b| source.mean(b).total_cmp(&source.mean(a))));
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
    let mut by_kind = BTreeMap::new();
    let mut outcomes_for = |cell: Vec<i64>, own_result: Option<&'a [i64]>| -> Vec<&'a [i64]> {
        let has_same_classes = |outcome: &&[i64]| {
            classes
                .iter()
                .all(|class| class.contains(outcome) == own_result.is_some_and(|own| class.contains(own)))
        };
        let matching = by_kind.entry((cell, own_result)).or_insert_with_key(|(cell, _)| {
            let outcomes = grid.case.source.outcomes.iter().map(|(outcome, _)| &outcome[..]);
            outcomes
                .filter(|outcome| has_cell(outcome, cell_metrics, cell))
                .filter(has_same_classes)
                .collect_vec()
        });
        matching.clone()
    };
    grid.rolls
        .iter()
        .map(|roll| outcomes_for(cell_of(&roll.outcome, cell_metrics), roll.own_result))
        .collect()
}

/// The choice of one effect's value on every roll.
struct Placing<'a> {
    grid: &'a RollGrid<'a>,
    effect: usize,
    /// The metrics that the rolls have already, each with its standard deviation.
    placed: Vec<(usize, f64)>,
    /// By roll, and then by value: how many of the roll's outcomes have it.
    options: Vec<BTreeMap<i64, usize>>,
    /// By value: the source's mean of each placed metric where the effect has it.
    company: BTreeMap<i64, Vec<f64>>,
    is_last: bool,
}

impl<'a> Placing<'a> {
    fn new(grid: &'a RollGrid, possible: &Possible, effect: usize, placed: &[usize], is_last: bool) -> Self {
        let source = grid.case.source;
        let options = possible.iter().map(|outcomes| {
            outcomes.iter().map(|outcome| outcome[effect]).sorted_unstable().dedup_with_count()
        });
        let options = options.map(|counted| counted.map(|(count, value)| (value, count)).collect()).collect();
        let placed = placed.iter().map(|&metric| (metric, source.distributions[metric].sd().value));
        let placed = placed.filter(|&(_, sd)| sd > 0.0).collect_vec();

        let mut sums: BTreeMap<i64, (f64, Vec<f64>)> = BTreeMap::new();
        for (outcome, chance) in
            source.outcomes.iter().filter(|(outcome, chance)| outcome[effect] > 0 && *chance > 0.0)
        {
            let (total, sums) = sums.entry(outcome[effect]).or_insert_with(|| (0.0, vec![0.0; placed.len()]));
            *total += chance;
            for (sum, &(metric, _)) in sums.iter_mut().zip(&placed) {
                *sum += chance * outcome[metric] as f64;
            }
        }
        let means = |(value, (total, sums)): (i64, (f64, Vec<f64>))| {
            (value, sums.iter().map(|sum| sum / total).collect())
        };
        Self { grid, effect, placed, options, company: sums.into_iter().map(means).collect(), is_last }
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

    /// The rolls to raise to `value`, so as to add this chance.
    fn best_rolls(&self, values: &[i64], value: i64, chance: f64) -> Vec<usize> {
        let can_rise = |&roll: &usize| values[roll] < value && self.options[roll].contains_key(&value);
        let free = (0..values.len()).filter(can_rise).collect_vec();
        let mut best = (f64::INFINITY, Vec::new());
        for start in (0..free.len()).step_by(free.len().div_ceil(MAX_STARTS).max(1)) {
            let (mut rolls, mut due) = (Vec::new(), chance);
            for &roll in free[start..].iter().chain(&free[..start]) {
                if due <= self.grid.rolls[roll].chance / 2.0 {
                    break;
                }
                rolls.push(roll);
                due -= self.grid.rolls[roll].chance;
            }
            let chance_cost = CHANCE_COST * (due.abs() / CHANCE_RESOLUTION).floor();
            let cost = chance_cost + self.cost(values, value, &rolls);
            if cost < best.0 {
                best = (cost, rolls);
            }
        }
        best.1
    }

    fn cost(&self, values: &[i64], value: i64, raised: &[usize]) -> f64 {
        if raised.is_empty() {
            return 0.0;
        }
        let mut values = values.to_vec();
        for &roll in raised {
            values[roll] = value;
        }
        let ranges = values.iter().dedup().filter(|&&value| value != 0).count();
        // Ranges are kept together, so that the lower values have room in one piece.
        let gaps =
            values.iter().dedup_by(|a, b| (**a == 0) == (**b == 0)).filter(|&&value| value == 0).count();

        let with_value = self
            .grid
            .rolls
            .iter()
            .zip(&values)
            .filter(|(_, other)| **other == value)
            .map(|(roll, _)| roll)
            .collect_vec();
        let chance: f64 = with_value.iter().map(|roll| roll.chance).sum();
        let mut company_error = 0.0;
        for (&(metric, sd), wanted) in self.placed.iter().zip(self.company.get(&value).into_iter().flatten())
        {
            let sum: f64 = with_value.iter().map(|roll| roll.chance * roll.outcome[metric] as f64).sum();
            company_error += (sum / chance.max(f64::MIN_POSITIVE) - wanted).abs() / sd;
        }
        let scarcity: f64 = raised
            .iter()
            .filter(|_| !self.is_last)
            .map(|&roll| 1.0 / self.options[roll][&value] as f64)
            .sum();
        ranges as f64 + GAP_COST * gaps as f64 + COMPANY_COST * company_error + SCARCITY_COST * scarcity
    }
}
