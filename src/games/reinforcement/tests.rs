//! Every step of a call, with scripted dice.

use super::*;
use crate::dice::ScriptedDice;
use crate::game::Line;
use crate::input::Result;
use crate::odds::{NoProgress, SampleSize, Sampler};
use crate::testing::{laid_over, toml};

/// With nothing changed: a target of 7, a 30% chance of interception, and speed 5.
fn read(keys: &str) -> Result<Call> {
    Call::read(
        crate::testing::checked(&laid_over(toml("units = [{ walk = 5 }]"), keys), &KIND)?,
        &KIND.numbers,
    )
}

/// Makes a call, and returns the result, the turn, the points spent and the fatigue.
fn call(keys: &str, script: &str) -> String {
    let mut dice = ScriptedDice::new(script);
    let outcome = read(keys).unwrap().make(&mut dice, &mut |_: Line| {});
    assert_eq!(dice.left(), [""; 0], "the rules never asked for these");
    format!("{} {} {} {}", outcome.result, outcome.turn, outcome.support_spent, outcome.fatigue)
}

fn assert_calls(calls: &[(&str, &str, &str)]) {
    for (keys, script, expected) in calls {
        assert_eq!(call(keys, script), *expected, "{keys} with {script}");
    }
}

#[test]
fn a_reserve_or_a_force_with_nobody_to_ask_fails_for_nothing() {
    assert_calls(&[
        ("role = 'reserve'; rules = 'legacy'", "", "failed 0 0 0"),
        ("administration = 'absent'", "", "failed 0 0 0"),
        ("administration = 'absent'; rules = 'legacy'", "", "arrived 6 1 0"),
        ("administration = 'absent'; rules = 'current'", "check=7", "arrived 5 1 0"),
    ]);
}

#[test]
fn with_no_support_point_a_victory_point_pays_or_a_legacy_fight_force_comes_free() {
    assert_calls(&[
        ("support_points = 0; victory_points = 3", "", "failed 0 0 0"),
        ("support_points = 0; victory_points = 1; rules = 'proposed'", "check=3", "failed 0 1 0"),
        ("support_points = -1; victory_points = 1; rules = 'legacy'; role = 'fight'", "", "arrived 6 1 0"),
        ("support_points = 0; rules = 'legacy'; role = 'fight'", "", "arrived 6 0 0"),
        ("support_points = 0; rules = 'legacy'", "", "failed 0 0 0"),
        ("support_points = 0; rules = 'proposed'; role = 'fight'", "", "failed 0 0 0"),
    ]);
}

#[test]
fn the_extras_are_paid_for_and_never_refunded_and_count_only_where_the_rules_have_them() {
    let extras = "support_points = 3; extra_support = 2; instant = true; coordinator = true";
    assert_eq!(call(&format!("{extras}; rules = 'current'"), "check=3"), "arrived 1 4 0");
    assert_eq!(call(&format!("{extras}; rules = 'current'"), "check=2"), "failed 0 4 0");
    assert_eq!(call(extras, "check=7"), "arrived 4 1 0");
    assert_eq!(
        call("rules = 'current'; instant = true", "check=3; interception=99; delay=1"),
        "delayed 10 2 0"
    );
}

#[test]
fn an_unskilled_administrator_wastes_the_point() {
    assert_eq!(call("administration = 'unskilled'", ""), "failed 0 1 0");
}

#[test]
fn the_check_passes_on_its_target_and_a_kept_2_always_fails() {
    assert_calls(&[
        ("", "check=7", "arrived 4 1 0"),
        ("", "check=6; interception=31", "failed 0 1 0"),
        ("administration = 0", "check=2", "failed 0 1 0"),
        ("administration = 0", "check=3", "arrived 4 1 0"),
        ("administration = 13", "check=12; interception=31", "failed 0 1 0"),
        ("role = 'maneuver'", "check=2; second=7", "arrived 4 1 0"),
        ("role = 'fight'", "check=7; second=2", "arrived 4 1 0"),
        ("role = 'fight'; rules = 'current'", "check=2; second=2", "failed 0 1 0"),
        ("role = 'auxiliary'", "check=7", "arrived 4 1 0"),
        ("role = 'auxiliary'; rules = 'current'", "check=3; second=8", "arrived 5 1 0"),
    ]);
}

#[test]
fn the_enemy_is_met_after_a_miss_or_under_the_proposal_after_a_pass() {
    assert_calls(&[
        ("", "check=6; interception=30", "intercepted 0 1 0"),
        ("rules = 'proposed'", "check=6", "failed 0 1 0"),
        ("rules = 'proposed'", "check=7; interception=30", "intercepted 0 1 0"),
        ("rules = 'proposed'", "check=7; interception=31", "arrived 6 1 0"),
        ("rules = 'current'", "check=6; interception=31; delay=2", "delayed 15 1 0"),
        ("morale = 'routed'; scenario_chance = 100", "check=6", "failed 0 1 0"),
    ]);
    for (morale, chance) in [
        ("critical", 20),
        ("weakened", 25),
        ("stalemate", 30),
        ("advancing", 35),
        ("dominating", 50),
        ("overwhelming", 80),
    ] {
        let result =
            |roll: i32| call(&format!("morale = '{morale}'"), &format!("check=3; interception={roll}"));
        assert_eq!([result(chance), result(chance + 1)], ["intercepted 0 1 0", "failed 0 1 0"], "{morale}");
    }
}

#[test]
fn evasion_takes_a_leader_and_brings_a_delay_and_fatigue() {
    for (keys, rolls, expected) in [
        ("tactics = 'no_leader'", "", "failed 0 1 0"),
        ("tactics = 2; fatigue_rate = 3; role = 'scout'", "evasion=7; delay=1", "delayed 8 1 3"),
        ("tactics = 2; edge = true", "evasion=6", "intercepted 0 1 0"),
        ("tactics = 0", "evasion=9; delay=2", "delayed 12 1 1"),
        ("tactics = 7", "evasion=2; delay=1", "delayed 8 1 1"),
        ("tactics = 2; options.evasion_base = 12", "evasion=9", "intercepted 0 1 0"),
        ("rules = 'current'; leader_attributes = 14", "evasion=8; delay=1", "delayed 10 1 1"),
        ("rules = 'current'; leader_attributes = 14", "evasion=7", "intercepted 0 1 0"),
        ("rules = 'current'; tactics = 2; edge = true", "evasion=6; Edge=7; delay=1", "delayed 10 1 1"),
        ("rules = 'current'; tactics = 2; edge = true", "evasion=6; Edge=6", "intercepted 0 1 0"),
    ] {
        assert_eq!(call(keys, &format!("check=3; interception=1; {rolls}")), expected, "{keys}");
    }
}

#[test]
fn every_term_of_both_target_numbers() {
    let target = |keys: &str| read(keys).unwrap().target().unwrap().total();
    let rights = |rules: &str| {
        ["independent", "liaison", "house", "integrated"]
            .map(|rights| target(&format!("rules = '{rules}'; command_rights = '{rights}'")))
    };
    assert_eq!([rights("amended"), rights("current")], [[7, 6, 5, 5], [8, 7, 8, 8]]);
    for (keys, skill, flat) in [
        ("allied_facilities = 3; enemy_facilities = 1", 5, 8),
        ("enemy_skill = 'legendary'; employer_skill = 'ultra_green'", 13, 12),
        ("own_skill = 'elite'", 5, 8),
        ("own_skill = 'elite'; command_rights = 'liaison'", 6, 7),
        ("morale = 'routed'", 7, 5),
        ("morale = 'dominating'", 7, 10),
        ("admin_experience = 'legendary'", 7, 4),
        ("coordinator = true; options.base_target = 9", 7, 9),
    ] {
        assert_eq!([target(keys), target(&format!("{keys}; rules = 'current'"))], [skill, flat], "{keys}");
    }
    let flat = |administration: &str| {
        target(&format!("rules = 'current'; coordinator = true; administration = '{administration}'"))
    };
    assert_eq!(
        ["11", "10", "9", "8+", "7", "6", "5", "2", "unskilled", "absent"].map(flat),
        [9, 9, 8, 8, 7, 6, 5, 5, 6, 7]
    );
}

#[test]
fn atlases_griffins_and_ostscouts_arrive_on_turns_7_3_and_2() {
    let lances = ["{ walk = 3 }", "{ walk = 5, jump = 5 }", "{ walk = 8, jump = 8 }"];
    assert_eq!(lances.map(|unit| read(&format!("units = [{unit}]")).unwrap().turn(1)), [7, 3, 2]);
}

#[test]
fn the_turn_for_every_speed_and_each_way_of_delaying() {
    let turns = |keys: &str, times| {
        (1..=9)
            .map(|walk| read(&format!("{keys}; units = [{{ walk = {walk} }}]")).unwrap().turn(times))
            .collect::<Vec<_>>()
    };
    assert_eq!(turns("rules = 'legacy'", 1), [30, 15, 10, 7, 6, 5, 4, 3, 3]);
    assert_eq!(turns("", 1), [20, 10, 7, 5, 4, 3, 3, 2, 2]);
    assert_eq!(turns("rules = 'current'", 1), [25, 12, 8, 6, 5, 4, 3, 3, 2]);
    assert_eq!(turns("strategy = 3", 2)[2..6], [8, 4, 2, 2]);
    assert_eq!(turns("strategy = 3; rules = 'current'", 2)[2..6], [13, 9, 7, 5]);
}

#[test]
fn a_force_moves_at_its_slowest_unit_that_is_not_carried() {
    let speed = |units: &str| read(&format!("rules = 'current'; units = [{units}]")).map(|call| call.speed);
    let each = [
        "{ walk = 0 }",
        "{ walk = 1, jump = 3, kind = 'infantry' }",
        "{ walk = 4, jump = 1, kind = 'aerospace' }",
        "{ walk = 9 }, { walk = 4 }, { walk = 1, carried = true }",
    ];
    assert_eq!(each.map(|units| speed(units).unwrap()), [1, 3, 10, 4]);
    assert!(speed("{ walk = 1, carried = true }").is_err() && speed("").is_err());
}

#[test]
fn a_scenario_outside_the_rules_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("administration = 'good'", "\"unskilled\" or \"absent\""),
        ("scenario_chance = 101", "from 0 to 100"),
        ("options.evasion = 9", "did you mean `evasion_base`?"),
        ("rules = 'current'; extra_support = 1", "under `support_points`"),
        ("enemy_skill = 'vetran'", "did you mean `veteran`?"),
    ] {
        assert!(read(keys).err().unwrap().to_string().contains(cause), "{keys}");
    }
}

#[test]
fn exact_odds_are_the_counts_of_the_dice_and_agree_with_sampling() {
    let call = read("administration = 9; role = 'fight'; tactics = 2").unwrap();
    let exact = Sampler::new(1, &NoProgress).solve(&call).unwrap().solved().unwrap();
    let sampled = Sampler::new(1, &NoProgress).odds(&call, SampleSize::Trials(100_000)).unwrap();
    // Of 1,296 double rolls, 620 pass, 675 miss and 1 is critical. Evasion on 7 is 21 in 36.
    let counts = [620.0, 675.0 * 0.3 * 21.0 / 36.0, 675.0 * 0.3 * 15.0 / 36.0, 1.0 + 675.0 * 0.7];
    for (result, count) in (0..).zip(counts) {
        let [exact, sampled] =
            [&exact, &sampled].map(|odds| odds.headline().1.chance(|value| value == result));
        assert!((exact.value - count / 1296.0).abs() < 1e-12 && exact.margin == 0.0);
        assert!((sampled.value - exact.value).abs() < 2.0 * sampled.margin);
    }
    let odds = CallOdds::of(&call, Some(8));
    assert!((odds.in_time.unwrap() - (counts[0] + counts[1] / 2.0) / 1296.0).abs() < 1e-12);
    assert_eq!((odds.turn, Vec::from_iter(odds.delayed_turns)), (Some(4), vec![8, 12]));
}

#[test]
fn a_card_says_what_is_paid_in_place_of_the_scenario() {
    let keys = |line: &str| {
        format!(
            "rules = 'current'; support_points = 4; extra_support = 1; instant = true; play_by.player = ['{line}']"
        )
    };
    for (line, script, expected) in [
        ("Keep to the scenarios own doctrine", "check=6", "arrived 1 3 0"),
        ("Pay nothing extra.", "check=8", "arrived 5 1 0"),
        ("Pay 2 extra to ease the check, and nothing for instant arrival.", "check=4", "arrived 5 3 0"),
        ("Pay for instant arrival, and nothing to ease the check.", "check=8", "arrived 1 2 0"),
        ("Pay 2 extra to ease the check, and pay for instant arrival.", "check=4", "arrived 1 4 0"),
    ] {
        assert_eq!(call(&keys(line), script), expected, "{line}");
    }
    let cut_short = read(&keys("Pay 2 extra to ease the check.")).err().unwrap();
    assert!(cut_short.to_string().contains("and nothing for instant arrival"), "{cut_short}");
    let too_much = read(&keys("Pay 4 extra to ease the check, and pay for instant arrival.")).err().unwrap();
    assert!(too_much.cause().contains("not enough support points"));
}

#[test]
fn advice_pays_for_a_point_only_while_it_gains_more_than_it_costs() {
    let advice = |points: i32, aim: &str| {
        let keys = format!("rules = 'current'; support_points = {points}; aims.player = '{aim}'");
        let call = read(&keys).unwrap();
        assert_eq!(call.target().unwrap().total(), 8);
        advice::advise(&call, "player", call.players[0].aim.as_ref().unwrap()).unwrap()
    };
    // Targets of 8, 6, 4 and 2 are made in 15, 26, 33 and 35 rolls of 36, so the points gain 11, 7 and 2.
    let paid = advice(9, "most 36*(result=arrived) - 5*support_spent");
    assert_eq!(paid.card, ["Pay 2 extra to ease the check, and nothing for instant arrival."]);
    assert_eq!((paid.first.value, paid.best.value, paid.grids[0].grid.rows.len()), (10.0, 18.0, 8));
    assert_eq!(advice(9, "most 36*(result=arrived) - 12*support_spent").card, ["Pay nothing extra."]);
    assert_eq!(advice(2, "arrival_turn=1").card, ["Pay for instant arrival, and nothing to ease the check."]);
    assert!(advice(1, "result=arrived").findings[0].contains("no support point to spare"));
}
