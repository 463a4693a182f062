//! One kind of unit against another at equal points.
//!
//! Points seldom buy a whole number of units. A side with points for 3.4 units has 3 in 60% of its fights and 4 in the
//! rest, so that on average it spends them all.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::scoring::{Score, Scorer};
use crate::game::SolveBudget;
use crate::input::Result;
use crate::odds::Progress;

/// The attackers' kind and count, and the defenders'.
pub type Duel = [(usize, u64); 2];

/// Gives `None` for a duel that the game does not allow.
pub type ScoreDuel<'a> = &'a (dyn Fn(Duel, Scorer) -> Result<Option<Score>> + Sync);

/// The attackers' chance, by their kind and then the defenders'. There is none where the two cannot meet.
pub type Chances = Vec<Vec<Option<f64>>>;

pub struct Duels<'a> {
    score: ScoreDuel<'a>,
    scorer: Scorer,
    progress: &'a dyn Progress,
    known: BTreeMap<Duel, Option<Score>>,
}

/// The whole counts either side of a number of units, each with its share of the fights.
fn whole_counts(units: f64) -> impl Iterator<Item = (u64, f64)> + Clone {
    /// A share this small is only floating-point error.
    const LEAST_SHARE: f64 = 1e-9;
    /// With so many, one more makes no difference.
    const MANY: f64 = 500.0;
    let units = if units >= MANY { units.round() } else { units };
    [(units as u64, 1.0 - units.fract()), (units as u64 + 1, units.fract())]
        .into_iter()
        .filter(|&(_, share)| share > LEAST_SHARE)
}

impl<'a> Duels<'a> {
    pub fn new(score: ScoreDuel<'a>, seed: u64, progress: &'a dyn Progress) -> Self {
        Self { score, scorer: Scorer::for_search(seed, SolveBudget::Brief), progress, known: BTreeMap::new() }
    }

    /// `units` is how many the points buy of each kind.
    pub fn chances(&mut self, units: &[f64]) -> Result<Chances> {
        let fights = |attacker: usize, defender: usize| {
            let pairs = iproduct!(whole_counts(units[attacker]), whole_counts(units[defender]));
            pairs.map(move |((ours, our_share), (theirs, their_share))| {
                ([(attacker, ours), (defender, theirs)], our_share * their_share)
            })
        };
        let kinds = 0..units.len();
        let all = iproduct!(kinds.clone(), kinds.clone())
            .flat_map(|(attacker, defender)| fights(attacker, defender));
        let new = all.map(|(duel, _)| duel).filter(|duel| !self.known.contains_key(duel)).collect_vec();
        self.progress.expect(new.len() as u64);
        let score = |&duel: &Duel| (self.score)(duel, self.scorer).inspect(|_| self.progress.advance(1));
        for (&duel, score) in new.iter().zip(new.par_iter().map(score).collect::<Vec<_>>()) {
            self.known.insert(duel, score?);
        }
        let chance = |attacker, defender| {
            fights(attacker, defender)
                .map(|(duel, share)| Some(share * self.known[&duel]?.figure.value))
                .sum()
        };
        Ok(kinds
            .clone()
            .map(|attacker| kinds.clone().map(|defender| chance(attacker, defender)).collect())
            .collect())
    }

    /// The widest margin of error of any duel. It is 0 if all were solved exactly.
    pub fn margin(&self) -> f64 {
        self.known.values().flatten().map(|score| score.figure.margin).fold(0.0, f64::max)
    }

    pub fn is_exact(&self) -> bool {
        self.known.values().flatten().all(|score| score.trials == 0)
    }
}
