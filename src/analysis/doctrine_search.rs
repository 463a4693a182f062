//! Searches for the best card of a built-in game, by hill climbing on paired trials.
//!
//! Each step tries every change of one line, and picks among them by successive halving (Karnin, Koren and Somekh,
//! 2013): half of the candidates are dropped each time that the trials are doubled.

use std::ops::Range;

use crate::dice::Moments;
use crate::game::{Aim, CardTopic, TrialSource};
use crate::input::Result;
use crate::odds::{Sampler, TRIAL_LIMIT, paired_figures};
use crate::sorting::SharedSort;

/// How often a step doubles its trials.
const DOUBLINGS: u32 = 6;

/// Fewer trials than this say nothing of a candidate.
const FEWEST_TRIALS: u64 = 32;

/// A small search skips doublings to start with this many, since most lines change only a few fights in a hundred.
const ENOUGH_FIRST_TRIALS: u64 = 256;

/// Halving keeps this many, since the last few are often within noise of one another.
const FEWEST_KEPT: usize = 3;

/// The last candidate needs no more trials once it gains this many times its margin.
const CLEAR_GAIN: f64 = 2.0;

/// A climb ends after this many changes, even if there is more to gain.
const MOST_STEPS: usize = 12;

/// For each topic, its line if it has one.
pub type LinesByTopic = Vec<Option<String>>;

pub fn lines_of(card: &LinesByTopic) -> Vec<String> {
    card.iter().flatten().cloned().collect()
}

pub fn with_line(card: &LinesByTopic, topic: usize, line: Option<&String>) -> LinesByTopic {
    let mut changed = card.clone();
    changed[topic] = line.cloned();
    changed
}

/// Each step has trials of its own, and all lie beyond those that any figure is reported from.
fn first_trial(step: usize) -> u64 {
    (step as u64 + 1) * 2 * TRIAL_LIMIT
}

/// Trials for choosing among finished cards, which no step of a climb has seen.
pub fn held_out_trials(trials: u64) -> Range<u64> {
    first_trial(0)..first_trial(0) + trials.max(FEWEST_TRIALS)
}

/// Gives the fight in which the side plays by these lines.
pub type FightBuilder<'a> = &'a dyn Fn(&[String]) -> Result<Box<dyn TrialSource>>;

/// A card that differs in one line, and its gain so far.
struct Candidate {
    card: LinesByTopic,
    fight: Box<dyn TrialSource>,
    gain: Moments,
}

impl Candidate {
    fn least_gain(&self) -> f64 {
        self.gain.mean() - self.gain.margin()
    }

    fn most_gain(&self) -> f64 {
        self.gain.mean() + self.gain.margin()
    }
}

/// Drops those that cannot be the best, and then the worse half. `unseen` is what any of them may still gain from a
/// result that is too rare to have come up.
fn keep_better_half(candidates: &mut Vec<Candidate>, unseen: f64) {
    let kept = candidates.len().div_ceil(2).max(FEWEST_KEPT);
    let sure_gain = candidates.iter().map(Candidate::least_gain).fold(0.0, f64::max);
    candidates.retain(|candidate| candidate.most_gain() + unseen > sure_gain);
    candidates.shared_sort_by(|one, other| other.most_gain().total_cmp(&one.most_gain()));
    candidates.truncate(kept);
}

pub struct DoctrineSearch<'a> {
    pub topics: &'a [CardTopic],
    pub fight: FightBuilder<'a>,
    pub aim: &'a Aim,
    pub sampler: Sampler<'a>,
    /// The trials on which a change must prove itself.
    pub trials: u64,
}

impl DoctrineSearch<'_> {
    /// Improves a card for as long as some change of one line gains more than its margin.
    pub fn climb(&self, mut card: LinesByTopic, most_lines: usize) -> Result<LinesByTopic> {
        for step in 1..=MOST_STEPS {
            match self.best_change(&card, self.changes(&card, most_lines), step)? {
                Some(better) => card = better,
                None => break,
            }
        }
        self.without_idle_lines(card)
    }

    /// Every card that differs from this one on a single topic.
    fn changes(&self, card: &LinesByTopic, most_lines: usize) -> Vec<LinesByTopic> {
        let mut changes = Vec::new();
        for (index, topic) in self.topics.iter().enumerate() {
            let lines = topic.lines.iter().filter(|&line| topic.usual.as_ref() != Some(line));
            changes.extend(lines.map(Some).chain([None]).map(|line| with_line(card, index, line)));
        }
        changes.retain(|changed| changed != card && changed.iter().flatten().count() <= most_lines);
        changes
    }

    fn best_change(
        &self,
        card: &LinesByTopic,
        changes: Vec<LinesByTopic>,
        step: usize,
    ) -> Result<Option<LinesByTopic>> {
        let current = (self.fight)(&lines_of(card))?;
        let mut candidates = Vec::new();
        for card in changes {
            candidates.push(Candidate {
                fight: (self.fight)(&lines_of(&card))?,
                card,
                gain: Moments::default(),
            });
        }
        let (first, mut done) = (first_trial(step), 0);
        let first_stage = (self.trials / 8).clamp(FEWEST_TRIALS, ENOUGH_FIRST_TRIALS);
        for doublings_left in (0..=DOUBLINGS).rev() {
            let wanted = (self.trials >> doublings_left).max(first_stage);
            if wanted == done {
                continue;
            }
            let is_decided = match &candidates[..] {
                [] => true,
                [last] => done > 0 && last.gain.mean() > CLEAR_GAIN * last.gain.margin(),
                _ => false,
            };
            if is_decided {
                break;
            }
            let mut fights = vec![&*current];
            fights.extend(candidates.iter().map(|candidate| &*candidate.fight));
            let Sampler { seed, progress, .. } = self.sampler;
            let figures = paired_figures(&fights, self.aim, seed, first + done..first + wanted, progress)?;
            done = wanted;
            for (candidate, more) in candidates.iter_mut().zip(&figures[1..]) {
                candidate.gain.merge(more.gain);
            }
            // By the rule of three, a result that has not come up may have a chance of 3 in so many trials.
            let rare_result = figures[0].figure.deviation().max(1.0);
            keep_better_half(&mut candidates, 3.0 * rare_result / done as f64);
        }
        candidates.retain(|candidate| candidate.least_gain() > 0.0);
        let best = candidates.into_iter().min_by(|one, other| other.gain.mean().total_cmp(&one.gain.mean()));
        Ok(best.map(|candidate| candidate.card))
    }

    /// Drops each line that the card does as well without, since a later line may have taken over its work.
    fn without_idle_lines(&self, mut card: LinesByTopic) -> Result<LinesByTopic> {
        let Sampler { seed, progress, .. } = self.sampler;
        let trials = held_out_trials(self.trials);
        for topic in 0..card.len() {
            if card[topic].is_none() {
                continue;
            }
            let shorter = with_line(&card, topic, None);
            let (with, without) = ((self.fight)(&lines_of(&card))?, (self.fight)(&lines_of(&shorter))?);
            let figures = paired_figures(&[&*with, &*without], self.aim, seed, trials.clone(), progress)?;
            if figures[1].gain.mean() >= 0.0 {
                card = shorter;
            }
        }
        Ok(card)
    }
}
