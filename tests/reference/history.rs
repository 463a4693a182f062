//! Scores the `historical` battle rules against real battles, and prints the figures of `docs/battle.md`.
//!
//! The battles are from CDB90, the U.S. Army Concepts Analysis Agency's database, as cleaned by Jeffrey B.
//! Arnold (Open Data Commons Attribution licence).

use itertools::Itertools;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sandtable::Scenario;
use serde::Deserialize;

use super::*;

const TRIALS: u64 = 4000;
const RESAMPLES: usize = 1000;

/// A row of the file. An unknown number is `None`.
#[derive(Deserialize)]
struct RealBattle {
    works: String,
    winner: String,
    attackers: u64,
    attackers_cavalry: Option<u64>,
    attackers_guns: Option<u64>,
    defenders: u64,
    defenders_cavalry: Option<u64>,
    defenders_guns: Option<u64>,
}

/// Writes a side's units, from its men, cavalry and guns.
type Mapping = fn(u64, u64, u64) -> String;

/// The numbers were fitted with the first. The others show how much the choice matters.
const MAPPINGS: [(&str, Mapping); 3] = [
    ("Infantry, cavalry and guns", |men, cavalry, guns| {
        format!("infantry = {}, cavalry = {cavalry}, artillery = {guns}", men - cavalry)
    }),
    ("Without the guns", |men, cavalry, _| format!("infantry = {}, cavalry = {cavalry}", men - cavalry)),
    ("All men as infantry", |men, _, _| format!("infantry = {men}")),
];

/// What the rules make of one real battle.
struct Forecast {
    /// Of the attackers' chance. A real draw counts as no win for them.
    squared_error: f64,
    neither: f64,
    /// The chance of each whole percentage of losses.
    winner_losses: [f64; 101],
    loser_losses: [f64; 101],
}

fn real_battles() -> Vec<RealBattle> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/reference/history/battles.csv");
    csv::Reader::from_path(file).unwrap().into_deserialize().map(Result::unwrap).collect()
}

fn scenario(real: &RealBattle, mapping: Mapping) -> Scenario {
    let units =
        |men, cavalry: Option<u64>, guns: Option<u64>| mapping(men, cavalry.unwrap_or(0), guns.unwrap_or(0));
    let attackers = units(real.attackers, real.attackers_cavalry, real.attackers_guns);
    let defenders = units(real.defenders, real.defenders_cavalry, real.defenders_guns);
    let text = format!(
        "game = 'battle'\nrules = 'historical'\nworks = '{}'\n\
         attackers = [{{ name = 'A', units = {{ {attackers} }} }}]\n\
         defenders = [{{ name = 'D', units = {{ {defenders} }} }}]",
        real.works
    );
    Scenario::parse(&text).unwrap()
}

fn forecast(real: &RealBattle, mapping: Mapping, seed: u64) -> Forecast {
    let odds = scenario(real, mapping).sample_joint(seed, TRIALS).unwrap();
    let chance_of = |winner| odds.chance(|end| end.word("winner") == Some(winner)).value;
    let error = chance_of("attackers") - f64::from(real.winner == "attackers");
    let (mut winner_losses, mut loser_losses) = ([0.0; 101], [0.0; 101]);
    for (end, chance) in odds.outcomes() {
        let (winner, loser) = match end.word("winner").unwrap() {
            "attackers" => ("attacker_losses", "defender_losses"),
            "defenders" => ("defender_losses", "attacker_losses"),
            _ => continue,
        };
        winner_losses[end.number(winner).unwrap() as usize] += chance;
        loser_losses[end.number(loser).unwrap() as usize] += chance;
    }
    Forecast { squared_error: error * error, neither: chance_of("neither"), winner_losses, loser_losses }
}

fn mean(forecasts: &[Forecast], figure: impl Fn(&Forecast) -> f64) -> f64 {
    forecasts.iter().map(figure).sum::<f64>() / forecasts.len() as f64
}

/// Of all the battles' losses together.
fn quartiles(forecasts: &[Forecast], losses: fn(&Forecast) -> &[f64; 101]) -> [usize; 3] {
    let at_most = |percent: usize| mean(forecasts, |one| losses(one)[..=percent].iter().sum());
    [0.25, 0.5, 0.75].map(|share| (0..=100).find(|&percent| at_most(percent) >= share).unwrap())
}

/// The Brier scores of sets of as many battles, drawn from these with replacement. They are in order.
fn bootstrap(forecasts: &[Forecast]) -> Vec<f64> {
    let mut random = SplitMix64::seed_from_u64(1);
    let mut draw = || forecasts[(random.next_u64() % forecasts.len() as u64) as usize].squared_error;
    let scores =
        (0..RESAMPLES).map(|_| forecasts.iter().map(|_| draw()).sum::<f64>() / forecasts.len() as f64);
    scores.sorted_by(f64::total_cmp).collect()
}

#[test]
fn the_historical_rules_have_the_losses_and_upsets_of_real_battles() {
    let battles = real_battles();
    for (name, mapping) in MAPPINGS {
        let forecasts =
            battles.iter().zip(1..).map(|(real, seed)| forecast(real, mapping, seed)).collect_vec();
        let winner = quartiles(&forecasts, |one| &one.winner_losses);
        let loser = quartiles(&forecasts, |one| &one.loser_losses);
        let brier = mean(&forecasts, |one| one.squared_error);
        let neither = mean(&forecasts, |one| one.neither);
        let scores = bootstrap(&forecasts);
        let (low, high) = (scores[RESAMPLES / 20], scores[RESAMPLES - RESAMPLES / 20]);
        let passing = scores.partition_point(|&score| score <= 0.28);
        println!(
            "{name}: quartiles of losses {winner:?} for the winner and {loser:?} for the loser; no winner {neither:.4}; \
             Brier score {brier:.3} (90% interval {low:.3} to {high:.3}; 0.28 or less in {passing} of {RESAMPLES} resamples)"
        );
        let is_within = |found: [usize; 3], ranges: [(usize, usize); 3]| {
            found.iter().zip(ranges).all(|(found, (least, most))| (least..=most).contains(found))
        };
        assert!(is_within(winner, [(2, 6), (5, 12), (14, 20)]), "{name}");
        assert!(is_within(loser, [(9, 15), (15, 28), (30, 40)]), "{name}");
        assert!(brier <= 0.28 && neither < 0.01, "{name}");
    }
}
