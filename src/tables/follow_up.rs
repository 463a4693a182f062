//! The follow-up: a further roll that a few of the usual rolls call for. It gives chances that are finer
//! than the usual dice can make, with as few throws as will do.

use itertools::izip;

use super::fit_settings::FitSettings;
use super::representatives::Quota;
use super::source_odds::CaseOdds;
use super::{OutcomeColumn, Span};

/// A result that is rarer than this is no reason for another throw, unless it matters to a mean.
pub const LEAST_CHANCE: f64 = 2e-5;

/// A follow-up is precise enough if each chance is within this share of itself, and if each mean is within
/// this share of its tolerance.
pub const CHANCE_PRECISION: f64 = 0.35;
pub const MEAN_PRECISION: f64 = 1.0 / 3.0;

/// How much a correction disturbs a table: the words and effects that it changes, whether it takes from a rare
/// result, how far it moves the main result, and how unlikely its outcome is. Less is better, in that order.
type Disturbance = (usize, bool, i64, f64);

/// The usual rolls that call for the follow-up.
#[derive(Clone, Copy)]
pub struct Trigger<'a> {
    pub chance: f64,
    /// What they give when the follow-up gives nothing else, or an outcome like that.
    pub usual_outcome: &'a [i64],
}

#[derive(Default)]
pub struct FollowUp<'a> {
    pub throws: usize,
    /// Each of its numbers, and the outcome that it gives, if any.
    by_number: Vec<(u32, Option<&'a [i64]>)>,
    /// The chance that the whole table then gives to each outcome that was asked for, in their order.
    pub given: Vec<Quota<'a>>,
    /// By metric: how much of its mean lies in outliers that are too rare even for a follow-up. A fit leaves
    /// that out, since it could be made up only by falsifying the other results.
    unreachable: Vec<f64>,
}

impl<'a> FollowUp<'a> {
    /// The follow-up with the fewest throws that is precise enough, or else the one with the most.
    pub fn new(settings: &FitSettings, source: &CaseOdds, wanted: &[Quota<'a>], trigger: Trigger) -> Self {
        Self::with_precision(settings, source, wanted, trigger, MEAN_PRECISION)
    }

    /// This follow-up, changed so as to remove an `error` in the main result's mean, and the index of the trigger
    /// that then calls for it. Some chance moves to another outcome, from a trigger's usual outcome or from one
    /// that the follow-up gives. It takes the move that changes least else, and that
    /// changes the chance of a word or an effect by no more than `most_between_words`.
    pub fn corrected(
        &self,
        settings: &FitSettings,
        source: &'a CaseOdds,
        error: f64,
        triggers: &[Trigger],
        most_between_words: f64,
    ) -> Option<(usize, Self)> {
        let result = settings.result();
        // A follow-up that gives outcomes already has only one trigger, so the indices of those come after it.
        let usual = triggers
            .iter()
            .map(|trigger| Quota { outcome: trigger.usual_outcome, chance: trigger.chance - self.chance() });
        let mut best: Option<(Disturbance, usize, Quota)> = None;
        for (index, donor) in usual.chain(self.given.iter().copied()).enumerate() {
            for (outcome, outcome_chance) in &source.outcomes {
                let step = outcome[result] - donor.outcome[result];
                let moved = -error / step as f64;
                if moved <= 0.0 || moved >= donor.chance {
                    continue;
                }
                let pairs = izip!(&settings.metrics, outcome, donor.outcome);
                let changed_chances = pairs
                    .filter(|(metric, a, b)| a != b && (!metric.is_number() || metric.role.is_effect()))
                    .count();
                // A rare result gives up chance only as a last resort, and never most of it.
                let is_from_rare = index >= triggers.len();
                let most_moved = if is_from_rare { CHANCE_PRECISION * donor.chance } else { donor.chance };
                if changed_chances > 0 && moved > most_moved.min(most_between_words) {
                    continue;
                }
                let disturbance = (changed_chances, is_from_rare, step.abs(), -outcome_chance);
                if best.is_none_or(|(least, ..)| disturbance < least) {
                    best = Some((disturbance, index, Quota { outcome, chance: moved }));
                }
            }
        }
        let (_, donor, gained) = best?;

        // The cells were fitted to what the follow-up gives, and not to what was asked of it.
        let mut wanted = [&self.given[..], &[gained]].concat();
        if let Some(given) = donor.checked_sub(triggers.len()) {
            wanted[given].chance -= gained.chance;
        }
        let trigger_index = donor.min(triggers.len() - 1);
        // Nothing is fitted after this, so it may use all of the mean's tolerance.
        let corrected = Self::with_precision(settings, source, &wanted, triggers[trigger_index], 1.0);
        (corrected.throws > 0).then_some((trigger_index, corrected))
    }

    fn with_precision(
        settings: &FitSettings,
        source: &CaseOdds,
        wanted: &[Quota<'a>],
        trigger: Trigger,
        mean_precision: f64,
    ) -> Self {
        if wanted.is_empty() {
            return Self::default();
        }
        let most_throws = settings.form.dice.most_follow_up_throws();
        let finest = Self::with_throws(settings, wanted, trigger, most_throws);
        // How much of a metric's mean a follow-up lacks.
        let shortfall = |follow_up: &Self, metric: usize| -> f64 {
            let above_usual = |quota: &Quota| (quota.outcome[metric] - trigger.usual_outcome[metric]) as f64;
            wanted
                .iter()
                .zip(&follow_up.given)
                .map(|(wanted, given)| (wanted.chance - given.chance) * above_usual(wanted))
                .sum()
        };
        let mut unreachable = vec![0.0; settings.metrics.len()];
        for metric in settings.plain_numbers() {
            if shortfall(&finest, metric).abs() > settings.allowed_mean_error(source, metric) {
                unreachable[metric] = shortfall(&finest, metric);
            }
        }
        let is_precise = |follow_up: &Self| {
            let has_chance = |(wanted, given, finest): (&Quota, &Quota, &Quota)| {
                let is_excused = wanted.chance < LEAST_CHANCE || finest.chance == 0.0;
                is_excused || (given.chance - wanted.chance).abs() <= CHANCE_PRECISION * wanted.chance
            };
            let has_mean = |metric: usize| {
                let error = shortfall(follow_up, metric) - unreachable[metric];
                error.abs() <= mean_precision * settings.allowed_mean_error(source, metric)
            };
            izip!(wanted, &follow_up.given, &finest.given).all(has_chance)
                && settings.plain_numbers().all(has_mean)
        };
        let coarser = (1..most_throws)
            .map(|throws| Self::with_throws(settings, wanted, trigger, throws))
            .find(is_precise);
        let chosen = Some(coarser.unwrap_or(finest)).filter(|chosen| chosen.chance() > 0.0);
        Self { unreachable, ..chosen.unwrap_or_default() }
    }

    /// Gives each outcome in turn the next numbers, for as long as that brings its chance nearer.
    fn with_throws(settings: &FitSettings, wanted: &[Quota<'a>], trigger: Trigger, throws: usize) -> Self {
        let dice = settings.form.dice;
        let mut rolls = dice
            .series(throws)
            .into_iter()
            .map(|(faces, chance)| (dice.joined_number(&faces), chance * trigger.chance))
            .peekable();
        let mut follow_up = Self { throws, ..Self::default() };
        for &Quota { outcome, chance: wanted_chance } in wanted {
            let mut given = 0.0;
            while let Some((number, chance)) =
                rolls.next_if(|(_, chance)| given + chance / 2.0 <= wanted_chance)
            {
                follow_up.by_number.push((number, Some(outcome)));
                given += chance;
            }
            follow_up.given.push(Quota { outcome, chance: given });
        }
        follow_up.by_number.extend(rolls.map(|(number, _)| (number, None)));
        follow_up
    }

    /// The chance that the whole table gives one of its outcomes.
    pub fn chance(&self) -> f64 {
        self.given.iter().map(|quota| quota.chance).sum()
    }

    /// Whether some of its numbers give none of its outcomes.
    pub fn has_numbers_left(&self) -> bool {
        self.by_number.iter().any(|(_, outcome)| outcome.is_none())
    }

    /// The mean of a metric that the whole table should have.
    pub fn reachable_mean(&self, source: &CaseOdds, metric: usize) -> f64 {
        source.mean(metric) - self.unreachable.get(metric).unwrap_or(&0.0)
    }

    /// Its ranges. The numbers that give nothing are left out, or else give `usual_outcome`.
    pub fn ranges(&self, usual_outcome: Option<&[i64]>) -> OutcomeColumn {
        let outcomes = self
            .by_number
            .iter()
            .map(|&(number, outcome)| (number, outcome.or(usual_outcome).map(<[i64]>::to_vec)));
        Span::joined_with_gaps(outcomes)
    }
}
