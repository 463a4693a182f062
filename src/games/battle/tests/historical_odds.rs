//! The headline odds of the `historical` rules, from seeded battles. `tests/reference/history.rs` scores
//! them against real ones.

use super::*;
use crate::dice::Seed;
use crate::games::battle::terms::{Ending, Winner};

const TRIALS: u64 = 4000;

const WALLS: &str = "terrain.walls = true";
const CITADEL: &str = "terrain = { walls = true, citadel = true }";

struct Trial {
    winner: Side,
    ending: Ending,
    losses: BySide<u8>,
}

struct Sample(Vec<Trial>);

impl Sample {
    /// Every battle must have a winner, and its loser must have lost men.
    fn of(attackers: &str, defenders: &str, keys: &str) -> Self {
        let keys = format!("rules = 'historical'; {}; {keys}", sides(attackers, defenders));
        let game = try_battle(&keys, "").unwrap();
        let trial = |number| {
            let mut dice = Seed::new(1).trial(number);
            let mut state = game.start(&mut dice, &mut Silent);
            game.fight_on(&mut state, &mut dice);
            let (winner, ending) = state.field.result();
            assert_ne!(winner, Winner::Neither, "{keys}");
            let winner = winner.side().unwrap();
            let losses = BySide::from_fn(|side| state.field.forces[side].losses());
            assert!(losses[winner.enemy()] > 0, "{keys}");
            Trial { winner, ending, losses }
        };
        Self((1..=TRIALS).map(trial).collect())
    }

    fn of_infantry(attackers: u32, keys: &str) -> Self {
        Self::of(&format!("infantry = {attackers}"), "infantry = 1000", keys)
    }

    fn mean(&self, figure: impl Fn(&Trial) -> f64) -> f64 {
        self.0.iter().map(figure).sum::<f64>() / TRIALS as f64
    }

    fn wins(&self, side: Side) -> f64 {
        self.mean(|trial| (trial.winner == side).into())
    }

    fn losses(&self, side: Side) -> f64 {
        self.mean(|trial| trial.losses[side].into())
    }

    fn wiped_out(&self) -> f64 {
        self.mean(|trial| (trial.ending == Ending::Annihilation).into())
    }

    fn median(&self, figure: impl Fn(&Trial) -> u8) -> u8 {
        self.0.iter().map(figure).sorted().nth(self.0.len() / 2).unwrap()
    }
}

#[track_caller]
fn assert_within(range: std::ops::RangeInclusive<f64>, found: impl Into<f64>) {
    let found = found.into();
    assert!(range.contains(&found), "{found} is not in {range:?}");
}

#[test]
fn the_median_winner_and_loser_lose_what_real_ones_did() {
    let battles = Sample::of_infantry(1300, "");
    assert_within(5.0..=12.0, battles.median(|trial| trial.losses[trial.winner]));
    assert_within(15.0..=28.0, battles.median(|trial| trial.losses[trial.winner.enemy()]));
}

#[test]
fn three_to_one_wins_four_times_in_five_with_any_units_on_either_side() {
    // Each has a strength of 1,200 times the scale.
    let armies = |scale: u32| {
        [
            format!("infantry = {}", 1200 * scale),
            format!("archers = {}", 1200 * scale),
            format!("cavalry = {}", 600 * scale),
            format!("infantry = {}, cavalry = {}, artillery = {}", 600 * scale, 150 * scale, 25 * scale),
        ]
    };
    for (strong, weak) in armies(3).iter().cartesian_product(&armies(1)) {
        assert_within(0.8..=0.95, Sample::of(strong, weak, "").wins(Side::Attackers));
        assert_within(0.8..=0.95, Sample::of(weak, strong, "").wins(Side::Defenders));
    }
}

#[test]
fn more_strength_wins_more_often_in_every_type_of_battle() {
    for keys in ["", WALLS, "type = 'ambush'", "type = 'landing'", "type = 'naval'"] {
        let wins = [500, 800, 1000, 1200, 1600, 2200, 3000, 5000].map(|attackers| {
            Sample::of(&format!("archers = {attackers}"), "archers = 1000", keys).wins(Side::Attackers)
        });
        assert!(wins.is_sorted(), "{keys}: {wins:?}");
    }
}

#[test]
fn ten_to_one_costs_the_winner_little_and_leaves_most_of_the_loser() {
    let battles = Sample::of_infantry(10_000, "");
    assert_within(0.0..=3.0, battles.losses(Side::Attackers));
    assert_within(8.0..=35.0, battles.losses(Side::Defenders));
}

#[test]
fn a_storm_needs_three_to_one_and_costs_the_attackers_dearly() {
    let [field, walls, citadel] = ["", WALLS, CITADEL].map(|keys| Sample::of_infantry(3000, keys));
    assert_within(0.42..=0.58, walls.wins(Side::Attackers));
    assert_within(0.2..=walls.wins(Side::Attackers) - 0.05, citadel.wins(Side::Attackers));
    assert!(walls.losses(Side::Attackers) > 2.0 * field.losses(Side::Attackers));
}

#[test]
fn twice_the_strength_usually_wins_and_loses_less_in_every_type_of_battle() {
    for (keys, kind, count) in [
        ("type = 'naval'", "fleet", 3),
        ("type = 'naval'", "fleet", 15),
        ("type = 'landing'", "infantry", 200),
        ("type = 'ambush'", "infantry", 25_000),
        ("", "aviation", 50),
    ] {
        for side in Side::ALL {
            let units =
                BySide::from_fn(|one| format!("{kind} = {}", if one == side { 2 * count } else { count }));
            let battles = Sample::of(&units.attackers, &units.defenders, keys);
            assert_within(0.55..=0.85, battles.wins(side));
            assert_within(0.0..=0.15, battles.wiped_out());
            assert!(battles.losses(side) < battles.losses(side.enemy()), "{keys}: {side}");
        }
    }
}

#[test]
fn morale_of_60_is_a_clear_handicap_but_not_hopeless() {
    for side in Side::ALL {
        let keys = format!("morale.{side} = 60");
        assert_within(0.2..=0.4, Sample::of_infantry(1000, &keys).wins(side));
        assert_within(
            0.2..=0.4,
            Sample::of("fleet = 20", "fleet = 20", &format!("type = 'naval'; {keys}")).wins(side),
        );
    }
}
