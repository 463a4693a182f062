//! A distribution as the fit sees it: counts from 0, and what each cell would cost.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::odds::Distribution;

pub type Cost = i128;

/// The share of the trials that one way of the dice stands for. Whole-number costs keep the search exact.
pub const WAY: Cost = 10_000_000;

/// The cost of a sum that is one outside its range. No saving in distance can pay for it.
pub const MISS: Cost = 1 << 64;

/// How far a shared row may misstate the chance of no result at all. Distance takes 0 and 1 for
/// near neighbours, but players do not.
const NOTHING_TOLERANCE: f64 = 0.2;

/// The mean without its freaks, where a quarter of it comes from results that no cell can stand for.
fn steady(all: &Distribution) -> Option<f64> {
    let (mean, [low, high]) = (all.mean().value, [1.0, 99.0].map(|percent| all.percentile(percent).value));
    let steady: f64 = all.shares().map(|(value, share)| value.clamp(low, high) as f64 * share).sum();
    ((mean - steady).abs() > 0.25 * mean.abs().max((high - low) as f64 / 4.0)).then_some(steady)
}

/// The mean to keep. Keeping a freakish one would falsify every cell, so the table owns up to a bias.
fn aim(all: &Distribution) -> f64 {
    steady(all).unwrap_or(all.mean().value)
}

/// The values that cells may take: `least`, and up to `steps` times `step` more.
#[derive(Clone, Copy)]
pub struct Scale {
    least: i64,
    pub step: i64,
    pub steps: i64,
}

impl Scale {
    /// Beyond this many values, cells are round numbers.
    const FINEST: i64 = 500;

    pub fn holding<'a>(all: impl Iterator<Item = &'a Distribution> + Clone) -> Self {
        let span = |ends: &dyn Fn(&Distribution) -> [i64; 2]| {
            all.clone().flat_map(ends).minmax().into_option().unwrap_or((0, 0))
        };
        let (mut least, mut most) = span(&|one| [one.lowest().0, one.highest().0]);
        if most - least > Self::FINEST {
            // A few freak values should not coarsen the rest, as long as the mean stays in reach.
            (least, most) = span(&|one| {
                let ends = if steady(one).is_some() { [1.0, 99.0] } else { [0.1, 99.9] };
                let ([low, high], mean) =
                    (ends.map(|percent| one.percentile(percent).value), aim(one) as i64);
                [low.min(mean - 1).max(one.lowest().0), high.max(mean + 1).min(one.highest().0)]
            });
        }
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|step| step * 10_i64.pow(power)));
        let step = steps.find(|step| (most - least) / step <= Self::FINEST).unwrap_or(1);
        let least = least.div_euclid(step) * step;
        Self { least, step, steps: (most - least + step - 1) / step }
    }

    /// One that holds both, if it need be no coarser than either.
    pub fn joined(self, other: Self) -> Option<Self> {
        let least = self.least.min(other.least);
        let steps = (self.value(self.steps).max(other.value(other.steps)) - least) / self.step;
        (self.step == other.step && steps <= 2 * Self::FINEST).then_some(Self { least, steps, ..self })
    }

    pub fn value(self, cell: i64) -> i64 {
        self.least + self.step * cell
    }

    /// The nearest cell.
    pub fn cell(self, value: i64) -> i64 {
        (value - self.least + self.step / 2).div_euclid(self.step).clamp(0, self.steps)
    }
}

pub struct Target {
    /// By face.
    pub ways: Vec<i64>,
    /// By face and by cell: the work of moving that face's slice of the trials to the cell.
    /// Cells rise, so these add up to the earth mover's distance.
    costs: Vec<Vec<Cost>>,
    /// The sums of ways times cells whose mean is within tolerance, or else the nearest one.
    pub sums: RangeInclusive<i64>,
    /// The cell that stands for 0, if there is one, and its chance.
    nothing: Option<(i64, f64)>,
    /// The cells of its lowest and highest values.
    seen: RangeInclusive<i64>,
    /// A distance too small to notice: a whole cell, or less for a narrow distribution.
    pub slack: Cost,
}

impl Target {
    /// `tolerance` is how far the mean may be off, as a share of it. Words have no mean to keep.
    pub fn new(distribution: &Distribution, scale: Scale, ways: &[u32], tolerance: Option<f64>) -> Self {
        let ways = ways.iter().map(|&ways| i64::from(ways)).collect_vec();
        let all: i64 = ways.iter().sum();
        let mut shares = vec![0.0; scale.steps as usize + 1];
        distribution.shares().for_each(|(value, share)| shares[scale.cell(value) as usize] += share);
        let at_most = shares.iter().scan(0.0, |passed, share| {
            *passed += share;
            Some((*passed * (WAY * Cost::from(all)) as f64).round() as Cost)
        });
        let at_most = at_most.collect_vec();

        let mut start = 0;
        let costs = ways.iter().map(|&ways| {
            let (from, size) = (start, Cost::from(ways) * WAY);
            start += size;
            // A step up takes the cell away from the part of its slice that lies below, and towards the rest.
            let below = at_most.iter().map(|at_most| (at_most - from).clamp(0, size));
            let mut costs = vec![below.clone().map(|below| size - below).sum()];
            below.for_each(|below| costs.push(costs[costs.len() - 1] + 2 * below - size));
            costs
        });
        let mean = aim(distribution);
        let sum = |mean: f64| (mean - scale.least as f64) / scale.step as f64 * all as f64;
        let sums = tolerance.map_or(0..=all * scale.steps, |tolerance| {
            let (low, high) =
                (sum(mean - tolerance * mean.abs()).ceil(), sum(mean + tolerance * mean.abs()).floor());
            if low <= high {
                low as i64..=high as i64
            } else {
                sum(mean).round() as i64..=sum(mean).round() as i64
            }
        });
        let nothing =
            (scale.value(scale.cell(0)) == 0).then(|| (scale.cell(0), shares[scale.cell(0) as usize]));
        let seen = scale.cell(distribution.lowest().0)..=scale.cell(distribution.highest().0);
        let slack = ((0.15 * distribution.sd().value / scale.step as f64).min(1.0)
            * (WAY * Cost::from(all)) as f64) as Cost
            + 1;
        Self { costs: costs.collect(), ways, sums, nothing, seen, slack }
    }

    pub fn faces(&self) -> usize {
        self.ways.len()
    }

    pub fn highest(&self) -> i64 {
        self.costs[0].len() as i64 - 2
    }

    /// Convex in `cell`.
    pub fn cost(&self, face: usize, cell: i64) -> Cost {
        self.costs[face][cell as usize]
    }

    /// The cost of the cells having this sum.
    pub fn miss(&self, sum: i64) -> Cost {
        MISS * Cost::from(sum - sum.clamp(*self.sums.start(), *self.sums.end())).pow(2)
    }

    /// What being a whole cell out on every face costs.
    pub fn unit(&self) -> Cost {
        WAY * Cost::from(self.ways.iter().sum::<i64>())
    }

    /// Whether the cells keep within what the trials gave, and give nothing about as often.
    pub fn is_plausible(&self, cells: &[i64]) -> bool {
        cells[..self.faces()].iter().all(|cell| self.seen.contains(cell))
            && self.nothing.is_none_or(|(nothing, chance)| {
                let blanks: i64 =
                    self.ways.iter().zip(cells).filter(|face| *face.1 == nothing).map(|face| face.0).sum();
                (blanks as f64 / self.ways.iter().sum::<i64>() as f64 - chance).abs() <= NOTHING_TOLERANCE
            })
    }
}

/// Targets with the cell at which each one's window starts, by rising start.
pub type Placed<'a> = [(usize, &'a Target)];
