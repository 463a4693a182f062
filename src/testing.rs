//! What the tests of several modules share.

#[path = "../tests/worlds/mod.rs"]
pub mod worlds;

use proptest::test_runner::{Config, RngSeed};

use crate::dice::{Dice, Die};
use crate::game::{Describe, Game, GameKind, Log, Metric, MetricRole};
use crate::input::{Fields, Node, Result, Source, parse};
use crate::keys::{names, refuse_misplaced};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// TOML, with semicolons for line breaks.
pub fn toml(keys: &str) -> Node {
    parse(Source::new("test.toml", keys.replace(';', "\n"))).unwrap_or_else(|error| panic!("{error}"))
}

pub fn laid_over(mut base: Node, changes: &str) -> Node {
    if !changes.trim_matches([';', ' ']).is_empty() {
        base.overlay(&toml(changes));
    }
    base
}

/// A scenario's keys, checked as they are before its game reads them.
pub fn checked<'a>(scenario: &'a Node, kind: &GameKind) -> Result<Fields<'a>> {
    refuse_misplaced(scenario, &kind.keys)?;
    scenario.fields(&names(&kind.keys))
}

/// A game whose odds are known: two d6, a round each, plus a bonus. A total of 8 or more wins.
pub struct TwoDice {
    bonus: i64,
    metrics: [Metric; 2],
}

impl TwoDice {
    pub fn plus(bonus: i64) -> Self {
        let result = Metric::of_words("result", &["loss", "win"]);
        Self { bonus, metrics: [Metric::number("total", "total", "Total", MetricRole::Result), result] }
    }
}

impl Describe for TwoDice {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn summary(&self) -> String {
        "Two dice".to_owned()
    }
}

impl Game for TwoDice {
    type State = (u8, i64);

    fn start(&self, _: &mut impl Dice, _: &mut impl Log) -> Self::State {
        (0, self.bonus)
    }

    fn step(&self, (rounds, total): &mut Self::State, dice: &mut impl Dice, _: &mut impl Log) {
        *rounds += 1;
        *total += i64::from(dice.roll(Die { sides: 6, lowest: 1 }, format_args!("round")));
    }

    fn is_over(&self, state: &Self::State) -> bool {
        state.0 == 2
    }

    fn outcome(&self, &(_, total): &Self::State, values: &mut [i64]) {
        values.copy_from_slice(&[total, (total >= 8).into()]);
    }
}
