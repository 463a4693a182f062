//! Fights in a row.

use super::games::game;
use super::*;
use crate::game::{NoProgress, SolveBudget};
use crate::odds::SampleSize;

/// One round, in which each attacker hits on a 4, and the defenders then kill one attacker if any are left.
const RAID: &str = r#"
const ATTACKERS = input("attackers", 1, 0..=9, ""); const DEFENDERS = input("defenders", 2, 1..=9, "");
const BONUS = input("bonus", 0, 0..=3, "");
metric("winner", ["attackers", "defenders"], ""); metric("lost", ""); metric("left", ""); add_up(["lost"]); stop_after(1);
fn start() { #{ attackers: ATTACKERS, defenders: DEFENDERS } }
fn one_round(fight) {
    fight.defenders = max(0, fight.defenders - hits(at_least(4 - BONUS, fight.attackers * d6), "raid"));
    if fight.defenders > 0 { fight.attackers = max(0, fight.attackers - 1); }
    fight
}
fn is_over(fight) { false }
fn outcome(fight) { #{ winner: if fight.defenders == 0 { "attackers" } else { "defenders" }, lost: ATTACKERS - fight.attackers, left: fight.defenders } }
fn next_wave(fight) { if fight.defenders > 0 { #{ defenders: fight.defenders } } }
fn counterattack(fight) { if fight.defenders == 0 { #{ attackers: 0, defenders: fight.attackers, bonus: 0 } } }
"#;

fn outcomes(game: &dyn AnyGame) -> Vec<(Vec<i64>, f64)> {
    game.solve(SolveBudget::Full, &NoProgress).unwrap().exact().unwrap().outcomes
}

#[test]
fn each_wave_meets_the_survivors_and_only_some_metrics_add_up() {
    let raids = set_up(RAID, json!({"waves": [{}, {}]})).unwrap();
    assert_eq!(
        outcomes(&*raids),
        [
            (vec![0, 1, 0, 2], 0.25),
            (vec![0, 2, 0, 3], 0.25),
            (vec![1, 3, 1, 3], 0.375),
            (vec![1, 3, 2, 3], 0.125)
        ]
    );
    let (outcome, log) = fight(&raids, "raid=4; raid=6").unwrap();
    assert_eq!(outcome, [0, 1, 0, 2]);
    assert_eq!(log[2..4], ["Wave 2", "Attackers 1; defenders 1"]);
}

#[test]
fn an_input_stays_as_it_was_and_an_army_that_is_given_joins_the_survivors() {
    let raids = set_up(RAID, json!({"waves": [{"attackers": 2, "bonus": 1, "defenders": 3}, {}]})).unwrap();
    // 1 is left and 3 join. Both later waves have two dice that hit on a 3.
    assert_eq!(fight(&raids, "raid=4; raid=3; raid=2; raid=3; raid=3").unwrap().0, [1, 3, 1, 3]);
}

#[test]
fn a_counterattack_comes_after_whichever_wave_wins_and_has_metrics_of_its_own() {
    let inputs = json!({"defenders": 1, "bonus": 2, "waves": {"attackers": 2}, "counterattack": [{"attackers": 1}, {}]});
    let raids = set_up(RAID, inputs).unwrap();
    let names: Vec<&str> = raids.metrics().iter().map(|metric| metric.name.as_str()).collect();
    assert_eq!(names.join(" "), "winner lost left counter_winner counter_lost counter_left waves_fought");
    assert_eq!(fight(&raids, "raid=2; raid=4").unwrap().0, [0, 0, 0, 0, 0, 0, 1]);
    assert_eq!(fight(&raids, "raid=1; raid=2; raid=1; raid=3; raid=4").unwrap().0, [0, 1, 0, 1, 2, 1, 2]);
    let (outcome, _) = fight(&raids, "raid=1; raid=1; raid=1").unwrap();
    assert_eq!(raids.metrics()[3].word(outcome[3]), Some("not_fought"));
}

#[test]
fn the_exact_odds_of_waves_agree_with_their_trials_and_with_a_fight_under_way() {
    let inputs = json!({
        "attackers": "2 infantry, 1 fighter", "defenders": "3 infantry, 1 AA gun",
        "waves": [{"attackers": "2 tanks"}], "counterattack": {"attackers": "1 tank"},
    });
    let waves = game("axis-and-allies-1942", inputs);
    let exact = solve(&*waves).unwrap().unwrap();
    let sampled = Sampler::new(1, &NoProgress).odds(&*waves, SampleSize::Trials(3000)).unwrap();
    for ((metric, exact), (_, sampled)) in exact.metrics.iter().zip(&sampled.metrics) {
        assert!(
            (exact.mean().value - sampled.mean().value).abs() < 2.0 * sampled.mean().margin,
            "{}",
            metric.name
        );
    }
    for seed in 1..=5 {
        let trial = waves.run(Seed::new(seed), 1..2).unwrap().values;
        assert_eq!(logged_fight(&waves, seed).unwrap().0, trial);
    }

    let raids = set_up(RAID, json!({"waves": [{}, {}]})).unwrap();
    let start = raids.begin(&mut ScriptedDice::new(""), &mut |_| {}).unwrap();
    let after_a_hit = start.next(&mut ScriptedDice::new("raid=5"), &mut |_| {}).unwrap();
    let odds = after_a_hit.solve(SolveBudget::Full, &NoProgress).unwrap().exact().unwrap();
    assert_eq!(odds.outcomes, [(vec![0, 1, 0, 2], 0.5), (vec![0, 2, 0, 3], 0.25), (vec![1, 3, 1, 3], 0.25)]);
}

#[test]
fn two_volleys_in_a_row_are_one_volley_of_two_profiles() {
    let second = json!({"attacks": "D6", "damage": "D3", "strength": 8});
    let [in_a_row, together] = [json!({"waves": [second]}), json!({"more_weapons": [second]})]
        .map(|inputs| solve(&*game("wh40k", inputs)).unwrap().unwrap());
    for metric in 0..3 {
        assert!(
            (in_a_row.metrics[metric].1.mean().value - together.metrics[metric].1.mean().value).abs() < 1e-12
        );
    }
}

#[test]
fn a_wave_that_cannot_be_fought_is_refused_with_the_cause() {
    let cause = |script: &str, inputs| {
        set_up(script, inputs).and_then(|game| solve(&*game)).unwrap_err().cause().to_owned()
    };
    assert_eq!(cause(RAID, json!({"waves": [{"attackerz": 1}]})), "unknown key `attackerz`");
    assert_eq!(cause(RAID, json!({"waves": [{"bonus": 4}]})), "`bonus` cannot be `4`");
    assert_eq!(cause(RAID, json!({"waves": 2})), "`waves` cannot be `2`");
    assert_eq!(cause(RAID, json!({"waves": [{"defenders": 9}]})), "in wave 2: `defenders` cannot be `10`");
    assert!(cause(RAID, json!({"waves": vec![json!({}); 21]})).contains("over the limit of 20"));
    let wave = || json!({"waves": [{}]});
    assert!(cause(&RAID.replace("fn next_wave", "fn other"), wave()).contains("does not say who survives"));
    let handing = |inputs: &str| RAID.replace("#{ defenders: fight.defenders }", inputs);
    assert_eq!(
        cause(&handing("#{ defender: 1 }"), wave()),
        "this function gives `defender`, which is no input"
    );
    assert_eq!(cause(&handing("fight.defenders"), wave()), "this function gives no map of inputs");
    assert_eq!(cause(&handing("#{ defenders: 0 }"), wave()), "`defenders` cannot be `0`");
}

#[test]
fn a_later_fight_gives_its_metrics_by_name_and_must_have_all_of_the_first_s() {
    let script = RAID
        .replace(r#"metric("lost", "");"#, r#"if BONUS == 3 { metric("extra", ""); } metric("lost", "");"#)
        .replace(
            "left: fight.defenders } }",
            "left: fight.defenders } + if BONUS == 3 { #{ extra: 7 } } else { #{} } }",
        );
    let raids = set_up(&script, json!({"waves": [{"bonus": 3}]})).unwrap();
    assert_eq!(outcomes(&*raids), [(vec![0, 1, 0, 2], 0.5), (vec![1, 2, 1, 2], 0.5)]);
    let lacking = set_up(&script, json!({"bonus": 3, "waves": [{"bonus": 0}]})).unwrap();
    assert_eq!(
        solve(&*lacking).unwrap_err().cause(),
        "wave 2 does not have the first fight's metric `extra`"
    );
}

#[test]
fn survivors_are_read_as_their_input_is_before_others_join_them() {
    let script = |survivors: &str| {
        let top = r#"const ARMY = input("army", #{ tank: 1, gun: 0 }, 0..=9, "");"#;
        format!("{} fn next_wave(fight) {{ #{{ army: {survivors} }} }}", one_round(top, "total(ARMY)"))
    };
    let raids = |survivors| set_up(&script(survivors), json!({"waves": [{"army": {"tank": 1}}]})).unwrap();
    assert_eq!(outcomes(&*raids("#{ tanks: 3 }")), [(vec![4, 2], 1.0)]);
    assert!(solve(&*raids("#{ tonk: 3 }")).unwrap_err().cause().contains("`tonk`"));
}

#[test]
fn every_fight_must_meet_the_requirements_that_are_not_for_the_first_alone() {
    let raids = |test: &str| {
        let script = format!(r#"{RAID} require({test}, "defenders", "too few");"#);
        solve(&*set_up(&script, json!({"waves": [{}]})).unwrap()).map(drop)
    };
    assert_eq!(raids("DEFENDERS > 1").unwrap_err().cause(), "in wave 2: too few");
    assert!(raids("DEFENDERS > 1 || !is_first_fight()").is_ok());
}

#[test]
fn a_function_that_the_rules_call_hands_nothing_over() {
    let script = format!("{} fn counterattack(hits) {{ hits + 1 }}", one_round("", "counterattack(1)"));
    assert!(set_up(&script, json!({})).unwrap().interface().unwrap().sequels.is_empty());
}
