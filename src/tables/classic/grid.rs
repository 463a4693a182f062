//! One line while it is being made: the outcome of every pair of throws.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;

use super::cell_metrics::{cell_of, has_cell};
use super::split::CaseSplit;
use crate::sorting::SharedSorted;
use crate::tables::fit_settings::{FitSettings, WORD_TOLERANCE};
use crate::tables::follow_up::{FollowUp, Trigger};
use crate::tables::rare::ROUNDING;
use crate::tables::representatives::Quota;
use crate::tables::{Span, Variant, accuracy};

/// The most rolls at which a range is tried out.
pub const MAX_STARTS: usize = 100;

/// Errors in a chance that are under a quarter of a point are no reason to prefer one range to another.
pub const CHANCE_RESOLUTION: f64 = 0.0025;

#[derive(Clone)]
pub struct GridRoll<'a> {
    pub number: u32,
    /// Less what the follow-up takes from it.
    pub chance: f64,
    /// The row's cell for it.
    pub cell: &'a [i64],
    /// A value for each metric. Effects are 0 until they are placed.
    pub outcome: Vec<i64>,
    /// The outcome whose own result it has, if the case's split gave it one.
    pub own_result: Option<&'a [i64]>,
}

pub struct RollGrid<'a> {
    pub settings: &'a FitSettings,
    pub cell_metrics: &'a [usize],
    pub case: &'a CaseSplit<'a>,
    /// In the order of their numbers.
    pub rolls: Vec<GridRoll<'a>>,
}

impl<'a> RollGrid<'a> {
    /// A grid with its cells and own results. `cells` starts at the line's modifier.
    pub fn new(
        settings: &'a FitSettings,
        cell_metrics: &'a [usize],
        case: &'a CaseSplit,
        cells: &[&'a [i64]],
    ) -> Self {
        let dice = settings.form.dice;
        let roll = |(faces, chance): (Vec<usize>, f64)| {
            // The first throw chooses the cell, and is read last.
            let (cell, mut outcome) = (cells[faces[1]], vec![0; settings.metrics.len()]);
            for (&metric, &value) in cell_metrics.iter().zip(cell) {
                outcome[metric] = value;
            }
            GridRoll { number: dice.joined_number(&faces), chance, cell, outcome, own_result: None }
        };
        let mut rolls = dice.series(2).into_iter().map(roll).collect_vec();
        let again = &mut rolls[..case.again_rolls];
        let share_left = 1.0 - case.follow_up.chance() / again.iter().map(|roll| roll.chance).sum::<f64>();
        for roll in again {
            roll.chance *= share_left.max(0.0);
        }
        let mut grid = Self { settings, cell_metrics, case, rolls };
        grid.place_own_results();
        grid
    }

    /// Every outcome of the line, with its chance. One may be listed more than once.
    pub fn quotas(&self) -> impl Iterator<Item = Quota<'_>> {
        let of_rolls = self.rolls.iter().map(|roll| Quota { outcome: &roll.outcome, chance: roll.chance });
        of_rolls.chain(self.case.follow_up.given.iter().copied())
    }

    pub fn mean_error(&self, metric: usize) -> f64 {
        let mean: f64 = self.quotas().map(|quota| quota.chance * quota.outcome[metric] as f64).sum();
        mean - self.case.follow_up.reachable_mean(self.case.source, metric)
    }

    /// Whether the main result's mean is outside its tolerance.
    pub fn is_mean_off(&self) -> bool {
        let (settings, result) = (self.settings, self.settings.result());
        settings.metrics[result].is_number()
            && self.mean_error(result).abs() > settings.allowed_mean_error(self.case.source, result)
    }

    /// The own results take one run of numbers. They replace different cells according to where the run starts,
    /// so it starts where the means stay within tolerance and the distance is least.
    fn place_own_results(&mut self) {
        if self.case.own_results.is_empty() {
            return;
        }
        let (settings, source, lead) = (self.settings, self.case.source, self.cell_metrics[0]);
        let numbers = settings.plain_numbers().map(|metric| (metric, self.mean_error(metric))).collect_vec();
        let mut chances = BTreeMap::new();
        for quota in self.quotas() {
            *chances.entry(quota.outcome[lead]).or_default() += quota.chance;
        }
        let errors_before = accuracy::chance_errors(&chances, &source.distributions[lead]);

        // The lead's excess over its tolerance comes first, then the distance, and then the other means' excess.
        let cost = |run: &[(usize, &[i64])]| -> [f64; 3] {
            let excess = |&(metric, error_before): &(usize, f64)| {
                let change = |&(roll, outcome): &(usize, &[i64])| {
                    self.rolls[roll].chance * (outcome[metric] - self.rolls[roll].outcome[metric]) as f64
                };
                let error = error_before + run.iter().map(change).sum::<f64>();
                (error.abs() - settings.allowed_mean_error(source, metric)).max(0.0)
            };
            let mut errors = errors_before.clone();
            for &(roll, outcome) in run {
                let roll = &self.rolls[roll];
                *errors.entry(roll.outcome[lead]).or_default() -= roll.chance;
                *errors.entry(outcome[lead]).or_default() += roll.chance;
            }
            let total_excess = |of_lead: bool| {
                numbers.iter().filter(|(metric, _)| (*metric == lead) == of_lead).map(excess).sum()
            };
            [total_excess(true), accuracy::distance(&errors), total_excess(false)]
        };
        // On even dice, runs that start a whole die apart replace the same cells.
        let dice = settings.form.dice;
        let most_starts = if dice.ways().iter().all_equal() { dice.faces() } else { MAX_STARTS };
        let starts = (self.case.again_rolls..self.rolls.len()).take(most_starts);
        let runs = starts
            .map(|start| self.run_from(start))
            .min_set_by_key(|(_, chance_error)| (chance_error / CHANCE_RESOLUTION) as u64);
        // Rounded, so that equal costs tie and the first such run is taken.
        let costs =
            runs.into_iter().map(|(run, _)| (cost(&run).map(|cost| (cost / ROUNDING).round() as u128), run));
        let Some((_, run)) = costs.min_by_key(|(cost, _)| *cost) else { return };
        for (roll, outcome) in run {
            let roll = &mut self.rolls[roll];
            for &metric in self.cell_metrics {
                roll.outcome[metric] = outcome[metric];
            }
            roll.own_result = Some(outcome);
        }
    }

    /// The rolls that the own results get from `start` on, and the worst error in their chances.
    fn run_from(&self, start: usize) -> (Vec<(usize, &'a [i64])>, f64) {
        let mut rolls = self.rolls.iter().enumerate().skip(start).peekable();
        let (mut run, mut due, mut worst_error) = (Vec::new(), 0.0, 0.0_f64);
        for quota in &self.case.own_results {
            due += quota.chance;
            while let Some((index, roll)) = rolls.next_if(|(_, roll)| roll.chance / 2.0 < due) {
                run.push((index, quota.outcome));
                due -= roll.chance;
            }
            worst_error = worst_error.max(due.abs());
        }
        (run, worst_error)
    }

    /// The finished line, without its name, its modifier and its error.
    pub fn variant(&self) -> Variant {
        let own_result = |roll: &GridRoll| {
            let is_own = roll.own_result.is_some() || !has_cell(&roll.outcome, self.cell_metrics, roll.cell);
            (roll.number, is_own.then(|| cell_of(&roll.outcome, self.cell_metrics)))
        };
        let mut effects = IndexMap::new();
        for (position, metric) in self.settings.metrics.iter().enumerate() {
            if !self.cell_metrics.contains(&position) {
                let values = self
                    .rolls
                    .iter()
                    .map(|roll| (roll.number, Some(roll.outcome[position]).filter(|&value| value != 0)));
                effects.insert(metric.name.clone(), Span::joined_with_gaps(values));
            }
        }
        let correction = self.mean_correction();
        let (again, follow_up) = match &correction {
            Some((rolls, follow_up)) => (*rolls, follow_up),
            None => (&self.rolls[..self.case.again_rolls], &self.case.follow_up),
        };
        Variant {
            effects,
            own_results: Span::joined_with_gaps(self.rolls.iter().map(own_result)),
            again: again.first().zip(again.last()).map(|(first, last)| [first.number, last.number]),
            follow_up: follow_up.ranges(None),
            follow_up_throws: follow_up.throws,
            ..Variant::default()
        }
    }

    /// If whole rolls are too coarse for the main result's mean: a follow-up that corrects it, and its rolls.
    fn mean_correction<'g>(&'g self) -> Option<(&'g [GridRoll<'a>], FollowUp<'a>)> {
        let (settings, source, result) = (self.settings, self.case.source, self.settings.result());
        let error = self.mean_error(result);
        if !self.is_mean_off() {
            return None;
        }
        let (follow_up, again) = (&self.case.follow_up, &self.rolls[..self.case.again_rolls]);
        let Some(first) = again.first() else {
            let triggers =
                self.rolls.iter().map(|roll| Trigger { chance: roll.chance, usual_outcome: &roll.outcome });
            let (roll, corrected) =
                follow_up.corrected(settings, source, error, &triggers.collect_vec(), WORD_TOLERANCE)?;
            return Some((&self.rolls[roll..=roll], corrected));
        };
        // The rolls that call for the follow-up may have no result to give up in the right direction. It then
        // moves to others, and first to those that are most like them.
        let correct_on = |rolls: &'g [GridRoll<'a>]| {
            let taken = if rolls[0].number == first.number { follow_up.chance() } else { 0.0 };
            let trigger = Trigger {
                chance: rolls.iter().map(|roll| roll.chance).sum::<f64>() + taken,
                usual_outcome: &rolls[0].outcome,
            };
            let error =
                error + follow_up.chance() * (first.outcome[result] - rolls[0].outcome[result]) as f64;
            let has_room = trigger.chance >= follow_up.chance();
            Some((
                rolls,
                has_room
                    .then(|| follow_up.corrected(settings, source, error, &[trigger], WORD_TOLERANCE))??
                    .1,
            ))
        };
        let differences =
            |rolls: &&[GridRoll]| rolls[0].outcome.iter().zip(&first.outcome).filter(|(a, b)| a != b).count();
        self.rolls.chunks_exact(again.len()).shared_sorted_by_key(differences).find_map(correct_on)
    }
}
