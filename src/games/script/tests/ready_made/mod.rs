//! Each rule of the ready-made games, with scripted dice.

mod axis_and_allies;
mod others;
mod twilight_imperium;
mod wh40k;

use itertools::Itertools;

use super::games::game;
use super::*;
use crate::scenario::{Bundled, BundledKind};
use crate::testing::toml;

/// The inputs are TOML, with semicolons between the keys.
fn set_up(name: &str, inputs: &str) -> Result<Arc<dyn AnyGame>> {
    Scripts::default().set_up(
        Bundled::find(name, BundledKind::Script).unwrap().source(),
        &toml(&format!("version = 1; {inputs}")),
        &["version"],
    )
}

/// Each of the `throws` is a part of its reason, a colon, and its faces. It gives each metric's value.
fn fought(name: &str, inputs: &str, throws: &str) -> String {
    let rolls = |throw: &str| {
        let (reason, faces) = throw.split_once(':').unwrap();
        faces.split_whitespace().map(|face| format!("{}={face}", reason.trim())).collect_vec()
    };
    let game = set_up(name, inputs).unwrap();
    let (outcome, _) = fight(&game, &throws.split_terminator(';').flat_map(rolls).join(";")).unwrap();
    game.metrics().iter().zip(outcome).map(|(metric, value)| metric.spell(value)).join(" ")
}

fn refusal(name: &str, inputs: &str) -> String {
    set_up(name, inputs).err().expect("it is refused").cause().to_owned()
}

/// The mean of the metric with this index.
fn mean(name: &str, inputs: &str, metric: usize) -> f64 {
    solve(&*set_up(name, inputs).unwrap()).unwrap().unwrap().metrics[metric].1.mean().value
}

#[test]
fn no_ready_made_game_has_a_choice_unless_it_is_asked_for() {
    for bundled in crate::scenario::BUNDLED.iter().filter(|bundled| bundled.is_ready_made) {
        let game = game(bundled.name, json!({}));
        assert_eq!(
            (game.players().len(), game.play_notes().summary, game.notes()),
            (0, String::new(), Vec::new())
        );
        assert_eq!(game.title(), bundled.title());
    }
}

#[test]
fn an_aim_turns_the_usual_choice_on_and_is_refused_for_a_side_that_has_none() {
    let game = "axis-and-allies-1942";
    assert_eq!(set_up(game, "aims.attackers = 'taken=yes'").unwrap().players().len(), 1);
    assert!(refusal(game, "aims.defenders = 'winner=defenders'").contains("`defenders`"));
}

#[test]
fn a_script_that_has_no_inputs_for_advice_keeps_a_side_whose_choice_is_off() {
    let script =
        one_round(r#"const ON = input("on", false, "");"#, r#"if ON { choose("red", [1, 2]) } else { 1 }"#);
    assert_eq!(super::set_up(&script, json!({})).unwrap().players().len(), 1);
}

#[test]
fn a_fleet_cannot_attack_the_survivors_of_a_land_battle() {
    let waves =
        "attackers = '1 infantry'; defenders = '4 infantry'; waves = [{ attackers = '2 battleships' }]";
    let error = solve(&*set_up("axis-and-allies-1942", waves).unwrap()).unwrap_err();
    assert_eq!(error.cause(), "in wave 2: land units cannot defend at sea");
}

/// The lines that set up each later fight, with each roll made so many times.
fn later_fights(name: &str, inputs: &str, throws: &[(&str, usize)]) -> Vec<String> {
    let rolls = throws.iter().flat_map(|&(roll, times)| std::iter::repeat_n(roll, times)).join(";");
    let (_, log) = fight(&set_up(name, inputs).unwrap(), &rolls).unwrap();
    let is_a_heading = |line: &String| line.starts_with("Wave") || line == "The counterattack";
    log.into_iter().tuple_windows().filter(|(line, _)| is_a_heading(line)).map(|(_, next)| next).collect()
}

#[test]
fn what_belongs_to_one_attack_does_not_pass_to_the_next() {
    let risk = "attackers = 1; defenders = 1; attackers_each = 2; defenders_highest = 1";
    let (win, loss) = ([("attackers=6", 1), ("defenders=1", 1)], [("attackers=1", 1), ("defenders=6", 1)]);
    assert_eq!(
        later_fights("risk-variants", &format!("{risk}; counterattack.attackers = 1"), &[win, loss].concat()),
        ["Attackers 1; defenders 1"]
    );
    assert_eq!(
        later_fights(
            "risk-variants",
            &format!("{risk}; retreat_after = 1; waves = [{{}}]"),
            &[loss, loss].concat()
        ),
        ["Attackers 1; defenders 1; defenders highest 1"]
    );
    let volleys = "attacks = 1; ap = -3; lethal_hits = true; waves = [{ attacks = 1 }]";
    let wave = &later_fights("wh40k", volleys, &[("hit=1", 2)])[0];
    assert!(!wave.contains("AP") && !wave.contains("lethal"), "{wave}");
}

#[test]
fn a_beaten_side_keeps_its_space_cannon_for_the_counterattack() {
    let inputs = "attackers = '1 cruiser'; defenders = '1 pds'; counterattack.attackers = '1 fighter'";
    assert_eq!(
        later_fights("twilight-imperium", inputs, &[("cannon=1", 1), ("cannon=10", 1)]),
        ["Attackers 1 fighter, 1 PDS; defenders 1 cruiser"]
    );
}
