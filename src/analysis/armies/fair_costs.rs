//! The costs at which every kind of unit does as well as the others, on average.

use itertools::Itertools;

use super::duels::{Chances, Duels};
use super::prices::PricedKind;
use crate::input::Result;

/// A kind whose score is this near a half has a fair cost.
const TOLERANCE: f64 = 0.002;

const MOST_ITERATIONS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FairCost {
    At(f64),
    /// It is still too weak at the cost at which the points buy the most that an army may have.
    Below(f64),
    /// It is still too strong when the points buy only one.
    Above(f64),
    /// It never wins, or meets no kind that does.
    None,
}

/// Against the other kinds that are `counted`.
pub fn score_of(kind: usize, chances: &Chances, counted: &[bool]) -> Option<f64> {
    let others = (0..chances.len()).filter(|&other| other != kind && counted[other]);
    let results = others
        .flat_map(|other| [chances[kind][other], chances[other][kind].map(|chance| 1.0 - chance)])
        .flatten()
        .collect_vec();
    (!results.is_empty()).then(|| results.iter().sum::<f64>() / results.len() as f64)
}

/// For each kind, whether it ever wins. One that does not, such as a transport, would only hand the others a free win.
pub fn kinds_that_win(chances: &Chances) -> Vec<bool> {
    /// A chance of 1 may be short by this much floating-point error.
    const ROUNDING: f64 = 1e-14;
    let wins_against = |kind: usize, other: usize| {
        chances[kind][other].is_some_and(|chance| chance > 0.0)
            || chances[other][kind].is_some_and(|chance| chance < 1.0 - ROUNDING)
    };
    (0..chances.len())
        .map(|kind| (0..chances.len()).any(|other| other != kind && wins_against(kind, other)))
        .collect()
}

pub struct FairCosts {
    pub costs: Vec<FairCost>,
    pub chances: Chances,
    pub is_settled: bool,
}

impl FairCosts {
    /// Raises the cost of each kind that scores over a half, and lowers the others. A kind's step grows while it goes one
    /// way, and is halved when it turns (Rprop). The costs keep their geometric mean, since only their ratios matter.
    pub fn find(kinds: &[PricedKind], points: f64, chances: &Chances, duels: &mut Duels) -> Result<Self> {
        const FIRST_STEP: f64 = 0.12;
        const LARGEST_STEP: f64 = 0.5;
        const GROWTH: f64 = 1.2;

        let wins = kinds_that_win(chances);
        let members = (0..kinds.len())
            .filter(|&kind| wins[kind] && score_of(kind, chances, &wins).is_some())
            .collect_vec();

        let mut costs = kinds.iter().map(|kind| kind.cost.value()).collect_vec();
        let lowest = |kind: usize| points / kinds[kind].most as f64;
        let (mut steps, mut chances) = (vec![0.0_f64; kinds.len()], chances.clone());
        let surplus =
            |kind: usize, chances: &Chances| score_of(kind, chances, &wins).map_or(0.0, |score| score - 0.5);
        let is_stuck = |kind: usize, cost: f64, surplus: f64| {
            surplus < -TOLERANCE && cost <= lowest(kind) || surplus > TOLERANCE && cost >= points
        };
        let is_settled = |costs: &[f64], chances: &Chances| {
            members.iter().all(|&kind| {
                surplus(kind, chances).abs() <= TOLERANCE
                    || is_stuck(kind, costs[kind], surplus(kind, chances))
            })
        };
        for _ in 0..MOST_ITERATIONS {
            if is_settled(&costs, &chances) {
                break;
            }
            for &kind in &members {
                let (step, way) = (steps[kind], surplus(kind, &chances).signum());
                let size = if step == 0.0 {
                    FIRST_STEP
                } else if step.signum() == way {
                    GROWTH * step.abs()
                } else {
                    step.abs() / 2.0
                };
                steps[kind] = way * size.min(LARGEST_STEP);
                costs[kind] *= libm::exp(steps[kind]);
            }
            let drift =
                members.iter().map(|&kind| libm::log(costs[kind] / kinds[kind].cost.value())).sum::<f64>()
                    / members.len() as f64;
            members
                .iter()
                .for_each(|&kind| costs[kind] = (costs[kind] / libm::exp(drift)).clamp(lowest(kind), points));
            chances = duels.chances(&costs.iter().map(|cost| points / cost).collect_vec())?;
        }

        let fair_cost = |(kind, &cost): (usize, &f64)| match surplus(kind, &chances) {
            _ if !members.contains(&kind) => FairCost::None,
            surplus if !is_stuck(kind, cost, surplus) => FairCost::At(cost),
            ..0.0 => FairCost::Below(cost),
            _ => FairCost::Above(cost),
        };
        Ok(Self {
            costs: costs.iter().enumerate().map(fair_cost).collect(),
            is_settled: is_settled(&costs, &chances),
            chances,
        })
    }
}
