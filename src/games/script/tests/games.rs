//! The bundled games, against answers worked out in fractions by other means.

use super::*;
use crate::odds::{NoProgress, SampleSize, Sampler};
use crate::scenario::{Bundled, BundledKind};

pub fn game(name: &str, inputs: Value) -> Arc<dyn AnyGame> {
    let script = Bundled::find(name, BundledKind::Script).unwrap().source();
    Scripts::default().set_up(script, &Node::from_json("inputs", "", &inputs), &[]).unwrap()
}

fn check_winners(name: &str, inputs: Value, chances: &[f64]) -> Odds {
    let odds = solve(&*game(name, inputs)).unwrap().unwrap();
    for (word, chance) in (0..).zip(chances) {
        let found = odds.headline().1.chance(|value| value == word).value;
        assert!((found - chance).abs() < 1e-11, "{name}: {found} for {chance}");
    }
    odds
}

#[test]
fn risk_pairs_off_the_highest_dice_and_the_attackers_lose_ties() {
    let risk = game("risk", json!({"attackers": 3, "defenders": 2, "retreat_after": 1}));
    let dice = "attackers=3; attackers=6; attackers=4; defenders=4; defenders=5";
    assert_eq!(fight(&risk, dice).unwrap().0, [1, 2, 1]);
    check_winners("risk", json!({"attackers": 3, "defenders": 2}), &[6_610_505.0 / 10_077_696.0]);
    let even = check_winners("risk", json!({}), &[0.567_592_872_135]);
    assert!((even.rounds.unwrap().value - 8.213_407_158).abs() < 1e-9);
}

#[test]
fn artillery_lifts_one_infantry_and_losses_follow_the_order() {
    let inputs = json!({
        "attackers": {"infantry": 2, "artillery": 1}, "defenders": {"infantry": 2, "tanks": 1},
        "defenders_lose": ["tanks"], "retreat_after": 1,
    });
    let dice = "attackers=2; attackers=2; attackers=2; defenders=3; defenders=2; defenders=4";
    let (outcome, log) = fight(&game("axis-and-allies", inputs), dice).unwrap();
    assert_eq!(outcome, [3, 2, 1, 0]);
    assert_eq!(log.last().unwrap(), "The defenders have 1 infantry");
    let few = json!({"attackers": {"infantry": 2}, "defenders": {"infantry": 1}});
    check_winners("axis-and-allies", few, &[157.0 / 232.0, 125.0 / 464.0, 25.0 / 464.0]);
}

#[test]
fn a_dreadnought_absorbs_one_hit() {
    let pair = json!({"attackers": {"dreadnoughts": 1}, "defenders": {"cruisers": 1}});
    let dice = "attackers=4; defenders=7; attackers=4; defenders=10";
    assert_eq!(fight(&game("space-battle", pair), dice).unwrap().0, [1, 0, 1]);
    check_winners("space-battle", json!({}), &[0.685_864_631_625, 0.280_601_724_236]);
}

#[test]
fn a_chit_stays_out_of_the_cup() {
    let raid = game("bomber-raid", json!({"escort": 3, "legs": 2, "weather": "cloud"}));
    let dice = "fighters; fighters=5; fighters=4; fighters=6; fighters=1; flak; flak=12";
    let (outcome, log) = fight(&raid, dice).unwrap();
    assert_eq!(outcome, [5, 3]);
    assert!(log.contains(&"The leg: flak is drawn from 10 chits".to_owned()), "{log:?}");
}

#[test]
fn sampling_agrees_with_the_exact_odds_and_no_bundled_script_is_warned_of() {
    for name in ["script", "risk", "axis-and-allies", "space-battle", "bomber-raid"] {
        let game = game(name, json!({}));
        assert_eq!(game.notes(), [""; 0]);
        let exact = solve(&*game).unwrap().unwrap();
        let sampled = Sampler::new(1, &NoProgress).odds(&*game, SampleSize::Trials(3000)).unwrap();
        let means = |odds: &Odds| {
            odds.metrics.iter().map(|metric| metric.1.mean()).chain(odds.rounds).collect::<Vec<_>>()
        };
        for (exact, sampled) in means(&exact).into_iter().zip(means(&sampled)) {
            assert!((exact.value - sampled.value).abs() <= 2.0 * sampled.margin + 1e-12, "{name}");
        }
    }
}

#[test]
fn aircraft_alone_win_but_do_not_take_the_territory() {
    let taken = |attackers: Value, dice| {
        let inputs = json!({"attackers": attackers, "defenders": {"infantry": 1}});
        let (outcome, _) = fight(&game("axis-and-allies", inputs), dice).unwrap();
        (outcome[0], outcome[3])
    };
    assert_eq!(taken(json!({"fighters": 1}), "attackers=1; defenders=6"), (0, 0));
    assert_eq!(taken(json!({"tanks": 1}), "attackers=1; defenders=6"), (0, 1));
}
