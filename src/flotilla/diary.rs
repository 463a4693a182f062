//! The figures of the war diary, which all follow from the attacks.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::state::{Attack, Boat, BoatResult, FlotillaState};

/// With fewer attacks than this, their total is too skewed for a normal distribution to rank it.
const ATTACKS_TO_RANK: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub attacks: u64,
    pub ships: u64,
    pub tons: u64,
}

/// What the attacks have brought, beside what their odds gave. Users rely on its JSON.
#[derive(serde::Serialize)]
pub struct WarLuck {
    pub tons: u64,
    pub expected_tons: f64,
    pub boats_sunk: u64,
    pub expected_boats_sunk: f64,
    /// The share of wars with the same attacks that would sink less. It needs enough attacks.
    pub better_than: Option<f64>,
}

impl Score {
    fn add(&mut self, tons: u64, ships: u64) {
        *self = Self { attacks: self.attacks + 1, ships: self.ships + ships, tons: self.tons + tons };
    }

    /// With what a boat sank outside this flotilla's attacks.
    pub(super) fn with_earlier(self, boat: &Boat) -> Self {
        Self {
            tons: self.tons + u64::from(boat.earlier_tons),
            ships: self.ships + u64::from(boat.earlier_ships),
            ..self
        }
    }
}

impl FlotillaState {
    /// Every boat's result in every attack, each with its attack's number.
    pub fn all_results(&self) -> impl Iterator<Item = (usize, &Attack, &BoatResult)> {
        (1..)
            .zip(&self.attacks)
            .flat_map(|(number, attack)| attack.results.iter().map(move |result| (number, attack, result)))
    }

    /// For each boat, from this flotilla's attacks alone.
    pub(super) fn entered_scores(&self) -> Vec<Score> {
        let mut scores = vec![Score::default(); self.boats.len()];
        for (_, _, result) in self.all_results() {
            scores[result.boat].add(result.tons.into(), result.ships_sunk.into());
        }
        scores
    }

    /// For each boat, all that it has sunk.
    pub fn scores(&self) -> Vec<Score> {
        self.entered_scores()
            .into_iter()
            .zip(&self.boats)
            .map(|(score, boat)| score.with_earlier(boat))
            .collect()
    }

    /// What the boats sank outside this flotilla's attacks.
    pub fn earlier_score(&self) -> Score {
        self.boats.iter().fold(Score::default(), Score::with_earlier)
    }

    pub fn total(&self) -> Score {
        let mut total = self.earlier_score();
        self.attacks.iter().for_each(|attack| total.add(attack.tons(), attack.ships_sunk()));
        total
    }

    /// By the first day of each month that has an attack or a loss: its score, and the boats that were lost.
    pub fn months(&self) -> BTreeMap<Date, (Score, u64)> {
        let mut months: BTreeMap<Date, (Score, u64)> = BTreeMap::new();
        for attack in &self.attacks {
            months.entry(attack.date.first_of_month()).or_default().0.add(attack.tons(), attack.ships_sunk());
        }
        for date in self.boats.iter().filter_map(|boat| boat.lost_on) {
            months.entry(date.first_of_month()).or_default().1 += 1;
        }
        months
    }

    /// Attacks are independent, so their means and variances add.
    pub fn luck(&self) -> WarLuck {
        let sum =
            |figure: fn(&Attack) -> f64| self.attacks.iter().fold(0.0, |sum, attack| sum + figure(attack));
        let tons = self.attacks.iter().map(Attack::tons).sum();
        let expected_tons = sum(|attack| attack.expected.tons);
        let variance = sum(|attack| attack.expected.tons_deviation.powi(2));
        let can_rank = self.attacks.len() >= ATTACKS_TO_RANK && variance > 0.0;
        WarLuck {
            tons,
            expected_tons,
            boats_sunk: self.attacks.iter().map(Attack::boats_sunk).sum(),
            expected_boats_sunk: sum(|attack| attack.expected.boats_sunk),
            better_than: can_rank
                .then(|| 0.5 * libm::erfc((expected_tons - tons as f64) / (2.0 * variance).sqrt())),
        }
    }
}
