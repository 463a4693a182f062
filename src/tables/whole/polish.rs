//! Swaps a column's outcomes for others, one cell at a time, until every mean is in tolerance and the
//! distributions are as near as it can get them.
//!
//! A mean that is out is fined a little at first and more with each sweep. Fined in full from the
//! start, it would be mended by whichever cell came first, and not by the one that can best afford it.

use std::ops::Range;

use itertools::Itertools;

use crate::game::MetricRole;
use crate::tables::compile::Fitter;
use crate::tables::source_odds::SourceOdds;

const FINES: [f64; 12] = [0.0, 0.2, 0.5, 1.0, 2.0, 4.0, 10.0, 30.0, 100.0, 1e3, 1e3, 1e3];

/// What it is worth for a cell to equal its neighbour, which saves a line. It only breaks near ties.
const NEATNESS: f64 = 0.004;

/// One metric: how the column stands against the truth.
struct Ledger {
    /// Those that the pool has, rising.
    values: Vec<i64>,
    /// By value: the column's chance less the truth's. For a number, of that value or less.
    surplus: Vec<f64>,
    /// For a number: the column's mean less the true one.
    drift: Option<f64>,
    /// How far a mean, or a word's chance, may be out.
    allowed: f64,
    /// What a unit of distance costs, and a unit beyond what is allowed.
    prices: (f64, f64),
    is_smooth: bool,
}

impl Ledger {
    fn add(&mut self, rank: usize, chance: f64) {
        let end = if self.drift.is_some() { self.values.len() } else { rank + 1 };
        self.surplus[rank..end].iter_mut().for_each(|surplus| *surplus += chance);
        self.drift = self.drift.map(|drift| drift + chance * self.values[rank] as f64);
    }

    /// By value: the cost of adding `chance` there, give or take a constant. The cell's `first` value is by rank.
    fn costs(&self, chance: f64, fine: f64, first: usize, costs: &mut Vec<f64>) {
        let fined = |error: f64| fine * self.prices.1 * (error.abs() - self.allowed).max(0.0);
        costs.clear();
        let Some(drift) = self.drift else {
            let cost = |error: f64| self.prices.0 * error.abs() + fined(error);
            return costs.extend(self.surplus.iter().map(|&surplus| cost(surplus + chance) - cost(surplus)));
        };
        let mut distance = 0.0;
        for (rank, (&value, surplus)) in self.values.iter().zip(&self.surplus).enumerate() {
            if self.is_smooth {
                distance = chance * (value - self.values[first]).abs() as f64;
            }
            costs.push(self.prices.0 * distance + fined(drift + chance * value as f64));
            let gap = self.values.get(rank + 1).map_or(0, |next| next - value);
            distance += gap as f64 * (surplus.abs() - (surplus + chance).abs());
        }
    }
}

pub struct Polish {
    ledgers: Vec<Ledger>,
    /// By outcome of the pool, and then by metric: its value's place in the ledger.
    ranks: Vec<usize>,
}

impl Polish {
    /// `settled` are outcomes that the table has already, with their chances. The `smooth` metrics
    /// keep near their first values, and not near their distributions.
    pub fn new(
        fitter: &Fitter,
        truth: &SourceOdds,
        pool: &[&[i64]],
        settled: &[(&[i64], f64)],
        smooth: &[usize],
    ) -> Self {
        let ways = fitter.form.dice.ways();
        let all = f64::from(ways.iter().sum::<u32>());
        let (least, most) = (f64::from(ways[0]) / all, f64::from(ways[ways.len() / 2]) / all);
        let ledger = |number: usize| {
            let (metric, all) = (&fitter.metrics[number], &truth.distributions[number]);
            let outcomes = pool.iter().chain(settled.iter().map(|settled| &settled.0));
            let values = outcomes.map(|outcome| outcome[number]).sorted_unstable().dedup().collect_vec();
            let (mut shares, mut passed) = (all.shares().peekable(), 0.0);
            let surplus = values.iter().map(|&value| {
                let mut own = 0.0;
                shares
                    .peeking_take_while(|bar| bar.0 <= value)
                    .for_each(|bar| (passed, own) = (passed + bar.1, bar.1));
                if metric.is_number() { -passed } else { -own }
            });
            let (mean, unit) = (all.mean().value, 1.0 / all.sd().value.max(0.01));
            let importance = match metric.role {
                MetricRole::Result => 1.0,
                role if role.is_effect() => 0.5,
                _ => 0.2,
            };
            let mut ledger = Ledger {
                surplus: surplus.collect(),
                drift: metric.is_number().then_some(-mean),
                // A shade under the tolerance, so that rounding cannot tip it over.
                allowed: if metric.is_number() {
                    (0.99 * fitter.tolerance() * mean.abs()).max(least / 2.0)
                } else {
                    most / 2.0
                },
                prices: if metric.is_number() { (importance * unit, unit) } else { (5.0, 1e3) },
                is_smooth: smooth.contains(&number),
                values,
            };
            for (outcome, chance) in settled {
                ledger.add(ledger.values.partition_point(|&value| value < outcome[number]), *chance);
            }
            ledger
        };
        let ledgers = (0..fitter.metrics.len()).map(ledger).collect_vec();
        let ranks = pool.iter().flat_map(|outcome| {
            ledgers
                .iter()
                .zip(*outcome)
                .map(|(ledger, own)| ledger.values.partition_point(|value| value < own))
        });
        Self { ranks: ranks.collect(), ledgers }
    }

    fn add(&mut self, outcome: usize, chance: f64) {
        let ranks = &self.ranks[outcome * self.ledgers.len()..];
        self.ledgers.iter_mut().zip(ranks).for_each(|(ledger, &rank)| ledger.add(rank, chance));
    }

    /// `cells` are places in the sorted pool. Each has its chance and the places within its `reach`.
    pub fn run(mut self, cells: &mut [usize], chances: &[f64], reach: &[Range<usize>]) {
        let (width, can_be_sorted) = (self.ledgers.len(), chances.iter().all_equal());
        cells.iter().zip(chances).for_each(|(&cell, &chance)| self.add(cell, chance));
        let (firsts, mut costs) = (cells.to_vec(), vec![Vec::new(); width]);
        for fine in FINES {
            for (cell, &chance) in chances.iter().enumerate() {
                self.add(cells[cell], -chance);
                for (ledger, costs, &first) in
                    itertools::izip!(&self.ledgers, &mut costs, &self.ranks[firsts[cell] * width..])
                {
                    ledger.costs(chance, fine, first, costs);
                }
                let neighbours =
                    [cell.checked_sub(1).map(|below| cells[below]), cells.get(cell + 1).copied()];
                let cost = |outcome: usize| {
                    let each =
                        costs.iter().zip(&self.ranks[outcome * width..]).map(|(costs, &rank)| costs[rank]);
                    each.sum::<f64>()
                        - if neighbours.contains(&Some(outcome)) { NEATNESS * chance } else { 0.0 }
                };
                let mut best = (cost(cells[cell]) - 1e-12, cells[cell]);
                let Range { mut start, mut end } = reach[cell];
                if !can_be_sorted {
                    (start, end) =
                        (neighbours[0].unwrap_or(start), neighbours[1].map_or(end, |above| above + 1));
                }
                for (cost, outcome) in (start..end).map(|outcome| (cost(outcome), outcome)) {
                    if cost < best.0 {
                        best = (cost, outcome);
                    }
                }
                cells[cell] = best.1;
                self.add(best.1, chance);
            }
            cells.sort_unstable();
        }
    }
}
