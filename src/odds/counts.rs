//! What a run has counted so far, of one fight or of several that share their dice.

use itertools::Itertools;

use super::{Estimate, Given, Odds, Statistic, Tally};
use crate::game::{OutcomeBatch, RoundTotals, TrialSource};
use crate::input::{Error, Result};
use crate::text::count;

/// A round of a small built-in fight takes about as long as this many of a script's operations.
const OPERATIONS_PER_ROUND: u64 = 10;

/// The counts of one fight's trials.
#[derive(Clone)]
pub(super) struct FightCounts {
    /// Of the trials that ended and met the conditions.
    tally: Tally,
    tallied: u64,
    ended: u64,
    endless: u64,
    rounds: RoundTotals,
    /// In a script's operations.
    work: u64,
}

impl FightCounts {
    fn new(fight: &dyn TrialSource) -> Self {
        let tally = Tally::new(fight.columns().len());
        Self { tally, tallied: 0, ended: 0, endless: 0, rounds: RoundTotals::default(), work: 0 }
    }

    fn add_batch(&mut self, batch: &OutcomeBatch, cost: u64, given: &Given) {
        let ended = batch.rows().len() as u64;
        if given.is_nothing() {
            self.tally.add_batch(batch);
            self.tallied += ended;
        } else {
            let met = batch.numbered_rows().filter(|(_, row)| given.is_met_by(row)).collect_vec();
            self.tally.add_rows(met.iter().copied());
            self.tallied += met.len() as u64;
        }
        self.ended += ended;
        self.endless += batch.endless.len() as u64;
        self.rounds = self.rounds + batch.rounds;
        self.work += match batch.operations {
            // Setting a fight up counts as a round.
            0 => (batch.rounds.all + ended) * cost * OPERATIONS_PER_ROUND,
            counted => counted,
        };
    }

    fn merge(self, other: Self) -> Self {
        Self {
            tally: self.tally.merge(other.tally),
            tallied: self.tallied + other.tallied,
            ended: self.ended + other.ended,
            endless: self.endless + other.endless,
            rounds: self.rounds + other.rounds,
            work: self.work + other.work,
        }
    }

    pub fn has_none_ended(&self) -> bool {
        self.ended == 0
    }

    pub fn tallied(&self) -> u64 {
        self.tallied
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// It is an error if no trial ended, or none met the conditions.
    pub fn odds(&self, fight: &dyn TrialSource, seed: u64, given: &Given) -> Result<Odds> {
        if self.has_none_ended() {
            return Err(self.never_ended(seed));
        }
        let trials = self.ended + self.endless;
        let metrics = fight.columns().iter().cloned().zip(self.tally.clone().distributions()).collect();
        let has_rounds = given.is_nothing() && fight.about().is_some_and(|game| game.counts_rounds());
        Ok(Odds {
            rounds: has_rounds.then(|| Estimate::rounds(self.rounds, self.ended)),
            endless: (self.endless > 0).then(|| Estimate::share(self.endless, trials)),
            given: given.sampled(self.tallied, self.ended)?,
            ..Odds::counted(seed, trials, metrics)
        })
    }

    pub fn never_ended(&self, seed: u64) -> Error {
        let trials = count(self.endless, "trial");
        let error = Error::new(format!("in {trials}, the fight was never over at the limit on rounds"))
            .hint("make sure that it can end")
            .command_hint("make sure that it can end, or raise --limit rounds=N");
        error.fault().in_trial(seed, 1)
    }
}

/// The fights of one run, which are all fought with the same dice.
#[derive(Clone, Copy)]
pub(super) struct Fights<'a> {
    pub all: &'a [&'a dyn TrialSource],
    /// What errors call them. One fight alone has no name.
    pub names: &'a [&'a str],
    /// The figures in which each fight after the first is compared with the first, trial by trial.
    pub compared: &'a [Statistic],
}

impl<'a> Fights<'a> {
    pub fn one(fight: &'a &'a dyn TrialSource) -> Self {
        Self { all: std::slice::from_ref(fight), names: &[""], compared: &[] }
    }
}

pub(super) struct RunCounts {
    pub trials: u64,
    pub fights: Vec<FightCounts>,
    /// A column for each later fight and each figure that is compared.
    differences: Tally,
}

impl RunCounts {
    pub fn new(fights: Fights) -> Self {
        Self {
            trials: 0,
            fights: fights.all.iter().map(|&fight| FightCounts::new(fight)).collect(),
            differences: Tally::new((fights.all.len() - 1) * fights.compared.len()),
        }
    }

    /// Counts a batch of each fight, all of the same trials.
    pub fn add_batches(&mut self, fights: Fights, batches: &[OutcomeBatch], given: &Given) {
        let first = &batches[0];
        self.trials += (first.rows().len() + first.endless.len()) as u64;
        for ((counts, fight), batch) in self.fights.iter_mut().zip(fights.all).zip(batches) {
            counts.add_batch(batch, fight.cost(), given);
        }
        if fights.compared.is_empty() || !self.is_paired() {
            return;
        }
        let mut differences = Vec::new();
        for (index, first_row) in first.rows().enumerate() {
            differences.clear();
            for batch in &batches[1..] {
                let row = &batch.values[index * batch.width..][..batch.width];
                differences.extend(
                    fights.compared.iter().map(|figure| figure.in_trial(row) - figure.in_trial(first_row)),
                );
            }
            self.differences.add(&differences, first.first_trial + index as u64, |_| {});
        }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            trials: self.trials + other.trials,
            fights: self.fights.into_iter().zip(other.fights).map(|(one, other)| one.merge(other)).collect(),
            differences: self.differences.merge(other.differences),
        }
    }

    /// Whether every trial of every fight was tallied, so that each has a partner in the first fight.
    fn is_paired(&self) -> bool {
        self.fights.iter().all(|counts| counts.tallied == self.trials)
    }

    /// The mean of each column of differences, if the trials are paired.
    pub fn paired_differences(&self) -> Option<Vec<Estimate>> {
        self.is_paired()
            .then(|| self.differences.clone().distributions().map(|column| column.mean()).collect())
    }

    pub fn work(&self) -> u64 {
        self.fights.iter().map(FightCounts::work).sum()
    }
}
