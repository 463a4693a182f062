//! One case's distribution as costs for the search: what each cell would cost on each face of the dice, and
//! which sums of cells keep the mean within tolerance.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::scale::Scale;
use crate::odds::Distribution;
use crate::tables::fit_settings::NEGLIGIBLE_SDS;

/// Costs are whole numbers, which keeps the search exact.
pub type Cost = i128;

/// The cost of being one step off, for one of the equally likely ways in which the dice can fall.
pub const COST_PER_WAY: Cost = 10_000_000;

/// The cost of a sum that is one outside its allowed range. It is more than any saving in distance.
pub const SUM_PENALTY: Cost = 1 << 64;

/// How far a shared row may be off in the chance of a result of 0. Distance treats 0 and 1 as close, but
/// players do not.
const ZERO_CHANCE_TOLERANCE: f64 = 0.1;

/// The cases that share a row, each with its modifier, in ascending order of modifier. A case's window is
/// the cells that it can roll: one for each face, starting at its modifier.
pub type Windows<'a> = [(usize, &'a FitTarget)];

#[derive(Clone)]
pub struct FitTarget {
    scale: Scale,
    /// By face.
    pub ways: Vec<i64>,
    /// By face and by cell: the work of moving that face's quantile slice to the cell. For rising cells,
    /// these add up to the earth mover's distance.
    costs: Vec<Vec<Cost>>,
    /// The sums of ways × cell whose mean is within tolerance. If there is none, the nearest sum.
    pub allowed_sums: RangeInclusive<i64>,
    /// The cell whose value is 0, if there is one, and the chances of being below it and in it.
    zero: Option<(i64, f64, f64)>,
    /// A face, and the cell that it must have.
    pub fixed_face: Option<(usize, i64)>,
    /// A cost that is too small to notice: that of a small distance, and of no more than one step.
    pub negligible_cost: Cost,
}

impl FitTarget {
    /// A target that allows any mean.
    pub fn new(distribution: &Distribution, scale: Scale, ways: &[u32]) -> Self {
        let ways = ways.iter().map(|&ways| i64::from(ways)).collect_vec();
        let total_ways: i64 = ways.iter().sum();
        let step_cost = (COST_PER_WAY * Cost::from(total_ways)) as f64;

        let mut chances = vec![0.0; scale.steps as usize + 1];
        for (value, share) in distribution.shares() {
            chances[scale.cell(value) as usize] += share;
        }
        let zero_cell = scale.cell(0);
        let below_zero = chances[..zero_cell as usize].iter().sum();
        let negligible_steps = (NEGLIGIBLE_SDS * distribution.sd().value / scale.step as f64).min(1.0);
        Self {
            scale,
            costs: slice_costs(&chances, &ways, step_cost),
            ways,
            allowed_sums: 0..=total_ways * scale.steps,
            zero: (scale.value(zero_cell) == 0).then(|| (zero_cell, below_zero, chances[zero_cell as usize])),
            fixed_face: None,
            negligible_cost: (negligible_steps * step_cost) as Cost + 1,
        }
    }

    pub fn require_mean(&mut self, mean: f64, allowed_error: f64) {
        let sum_for = |mean: f64| self.scale.fractional_cell(mean) * self.total_ways() as f64;
        let (low, high) = (sum_for(mean - allowed_error).ceil(), sum_for(mean + allowed_error).floor());
        let nearest = sum_for(mean).round();
        let [low, high] = if low <= high { [low, high] } else { [nearest; 2] };
        let [low, high] = [low, high].map(|sum| (sum as i64).clamp(0, self.total_ways() * self.scale.steps));
        self.allowed_sums = low..=high;
    }

    pub fn without_required_mean(&self) -> Self {
        Self { allowed_sums: 0..=self.total_ways() * self.scale.steps, ..self.clone() }
    }

    /// Gives a 0 to the face whose slice has the middle of the chance of 0.
    pub fn require_zero(&mut self) {
        let Some((cell, below, chance)) = self.zero else { return };
        let middle = (below + chance / 2.0) * self.total_ways() as f64;
        let is_past_middle = |face: &usize| self.ways[..=*face].iter().sum::<i64>() as f64 >= middle;
        self.fixed_face = (0..self.faces()).find(is_past_middle).map(|face| (face, cell));
    }

    pub fn faces(&self) -> usize {
        self.ways.len()
    }

    /// Each face has one more cost than there are cells, and cells count from 0.
    pub fn highest_cell(&self) -> i64 {
        self.costs[0].len() as i64 - 2
    }

    /// The cost of a cell on a face. It is convex in `cell`.
    pub fn cost(&self, face: usize, cell: i64) -> Cost {
        self.costs[face][cell as usize]
    }

    /// The sum of ways × cell, over the window that starts with the first of these cells.
    pub fn weighted_sum(&self, cells: &[i64]) -> i64 {
        self.ways.iter().zip(cells).map(|(ways, cell)| ways * cell).sum()
    }

    pub fn nearest_allowed_sum(&self, sum: i64) -> i64 {
        sum.clamp(*self.allowed_sums.start(), *self.allowed_sums.end())
    }

    /// The cost of a window with this sum: 0 if the sum is allowed.
    pub fn sum_penalty(&self, sum: i64) -> Cost {
        SUM_PENALTY * Cost::from(sum - self.nearest_allowed_sum(sum)).pow(2)
    }

    /// The cost of being one step off on every face.
    pub fn step_cost(&self) -> Cost {
        COST_PER_WAY * Cost::from(self.total_ways())
    }

    fn total_ways(&self) -> i64 {
        self.ways.iter().sum()
    }

    /// Whether a window's cells give 0 about as often as the source.
    pub fn has_right_chance_of_zero(&self, cells: &[i64]) -> bool {
        self.zero.is_none_or(|(zero_cell, _, chance)| {
            let zeros = self.ways.iter().zip(cells).filter(|&(_, &cell)| cell == zero_cell);
            let zero_ways: i64 = zeros.map(|(ways, _)| ways).sum();
            (zero_ways as f64 / self.total_ways() as f64 - chance).abs() <= ZERO_CHANCE_TOLERANCE
        })
    }
}

/// [`FitTarget::costs`], from the chance of each cell. `step_cost` is what a chance of 1 comes to as a cost.
fn slice_costs(chances: &[f64], ways: &[i64], step_cost: f64) -> Vec<Vec<Cost>> {
    let (mut cumulative, mut total_chance) = (Vec::with_capacity(chances.len()), 0.0);
    for chance in chances {
        total_chance += chance;
        cumulative.push((total_chance * step_cost).round() as Cost);
    }
    let (mut by_face, mut slice_start) = (Vec::new(), 0);
    for &ways in ways {
        let slice_size = Cost::from(ways) * COST_PER_WAY;
        // By cell: how much of this face's slice is at or below it.
        let at_or_below = cumulative.iter().map(|cumulative| (cumulative - slice_start).clamp(0, slice_size));
        let mut cost: Cost = at_or_below.clone().map(|below| slice_size - below).sum();
        let mut costs = vec![cost];
        for below in at_or_below {
            // A step up moves the cell away from the part of the slice below it, and towards the rest.
            cost += below - (slice_size - below);
            costs.push(cost);
        }
        by_face.push(costs);
        slice_start += slice_size;
    }
    by_face
}
