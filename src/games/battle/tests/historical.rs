//! Each rule that the `historical` set adds, and the keys `works` and `morale`.

use super::*;
use crate::dice::enumerate_rolls;
use crate::game::Describe;
use crate::games::battle::stacks::Stacks;
use crate::games::battle::terms::BattleType;
use crate::games::battle::terms::Phase::*;

const FLEETS: &str = "attackers = [{ name = 'A', naval = true, units.fleet = 10 }]
                      defenders = [{ name = 'D', naval = true, units.fleet = 10 }]";

/// Opens with a nerve of 0.2 for the attackers and 4.5 for the defenders, and then `script`.
fn historical(keys: &str, script: &str) -> TestBattle {
    open(
        &format!("rules = 'historical'; {keys}"),
        &format!("attackers' nerve=1; defenders' nerve=6; {script}"),
    )
}

fn set_morale(fight: &mut TestBattle, morale: [f64; 2]) {
    for side in Side::ALL {
        fight.state.field.forces[side].morale = morale[side as usize];
    }
}

#[test]
fn nerve_divides_the_morale_that_losses_cost_and_attackers_in_the_field_have_more() {
    // Each side loses 2%, which at a nerve of 1 would cost 8, besides the 1 for the iteration.
    let morale = |keys| historical(keys, "").set_phases(Melee, Melee).step("0.5").morale();
    assert_eq!(morale("type = 'ambush'"), [59.0, 97.222222]);
    assert_eq!(morale("type = 'field'"), [67.0, 97.222222]);
}

#[test]
fn odds_beyond_2_4_to_1_cost_morale_in_each_iteration_and_none_at_the_opening() {
    let morale = |attackers: u32| {
        let mut fight = historical(&sides(&format!("infantry = {attackers}"), "infantry = 1000"), "");
        assert_eq!(fight.morale(), [100.0; 2]);
        fight.set_phases(Melee, Melee).step("0").morale()
    };
    assert_eq!([morale(2400), morale(3400), morale(250)], [[99.0, 99.0], [99.0, 92.0], [87.8, 99.0]]);
}

#[test]
fn distance_costs_morale_by_the_heads_of_those_present() {
    let keys = "attackers = [{ name = 'A', units.infantry = 900, distance = 100 }, { name = 'B', units.infantry = 100, distance = 5000 },
                             { name = 'C', units.infantry = 5000, distance = 9000, joins_after = 1 }]";
    assert_eq!(historical(keys, "").morale(), [96.7, 100.0]);
}

#[test]
fn works_strengthen_the_defenders_in_the_field_an_ambush_and_a_landing() {
    let strengths = |keys: &str, script| historical(keys, script).set_phases(Melee, Melee).strengths();
    assert_eq!(strengths("", ""), [1000.0, 1000.0]);
    assert_eq!(strengths("works = 'prepared'", ""), [1000.0, 1200.0]);
    for (battle_type, script, expected) in [
        ("field", "", 1600.0),
        ("ambush", "", 1600.0),
        ("landing", "yes", 1600.0),
        ("siege", "", 1000.0),
        ("naval", "", 1000.0),
        ("air", "no", 1000.0),
    ] {
        let keys = format!("works = 'fortified'; type = '{battle_type}'");
        assert_eq!(strengths(&keys, script), [1000.0, expected], "{battle_type}");
    }
}

#[test]
fn walls_and_a_citadel_count_only_in_a_siege() {
    let garrison = |terrain: &str| historical(&format!("terrain = {{ {terrain} }}"), "").strengths()[1];
    assert_eq!(
        ["walls = true", "citadel = true", "walls = true, citadel = true"].map(garrison),
        [3000.0, 1500.0, 4500.0]
    );
    let mut fight = historical("terrain.walls = true", "");
    assert_eq!(fight.order("type field", "").strengths(), [950.0; 2]);
    assert!(fight.log_of("type siege").contains("fortifications multiply their strength by 3"));
}

#[test]
fn the_generators_rules_give_nothing_for_works_or_walls() {
    for rules in ["wiki", "app"] {
        for ground in ["works = 'fortified'; type = 'ambush'", "terrain = { walls = true, citadel = true }"] {
            let mut fight = open(&format!("rules = '{rules}'; {ground}"), "");
            assert_eq!(fight.set_phases(Melee, Melee).strengths(), [2000.0; 2]);
        }
    }
}

#[test]
fn a_note_says_when_a_key_has_no_effect() {
    let notes = |keys: &str| battle(keys).notes().join(" ");
    assert!(notes("works = 'prepared'").starts_with("works = prepared has no effect under these rules"));
    assert_eq!(
        notes("rules = 'historical'; works = 'prepared'; terrain.walls = true"),
        "works = prepared has no effect in a siege."
    );
    assert!(notes("rules = 'historical'; type = 'siege'").contains("have no walls"));
    assert!(notes(&format!("{FLEETS}; morale.attackers = 60")).starts_with("Fleets ignore morale"));
    assert_eq!(notes("rules = 'historical'; works = 'prepared'"), "");
    assert_eq!(notes(&format!("rules = 'historical'; {FLEETS}; morale.attackers = 60")), "");
    assert_eq!(notes("type = 'siege'"), "");
}

#[test]
fn the_summary_names_works_morale_and_the_walls_that_count() {
    let summary = |keys| battle(keys).summary();
    assert!(
        summary("works = 'prepared'; morale.defenders = 60")
            .ends_with("prepared works, defenders' morale 60")
    );
    assert!(summary("type = 'siege'; terrain.walls = true").ends_with("a siege"));
    assert!(
        summary("type = 'siege'; terrain.walls = true; rules = 'historical'")
            .ends_with("a siege, walls, historical rules")
    );
}

#[test]
fn a_siege_is_stormed_until_a_side_breaks_whatever_the_odds() {
    let after = |attackers: u32, morale, script| {
        let armies = sides(&format!("infantry = {attackers}"), "infantry = 1000");
        let mut fight = historical(&format!("terrain.walls = true; {armies}"), "");
        assert_eq!(fight.phases(), "storming/defense");
        set_morale(&mut fight, morale);
        fight.step(script).phases()
    };
    assert_eq!(after(2000, [100.0, 100.0], "0"), "storming/defense");
    assert_eq!(after(6000, [20.0, 100.0], "0; yes"), "retreat/pursue");
    assert_eq!(after(2000, [100.0, 20.0], "0; yes"), "looting/surrendering");
}

#[test]
fn a_fleet_withdraws_by_its_morale_even_from_boarding() {
    let after = |keys: &str, phase, morale, script| {
        let mut fight = historical(&format!("{FLEETS}; {keys}"), "");
        set_morale(&mut fight, morale);
        fight.set_phases(phase, phase).step(script).phases()
    };
    assert_eq!(after("strength_factor.attackers = 3", Shelling, [100.0, 100.0], "0"), "shelling/shelling");
    assert_eq!(after("", Shelling, [20.0, 100.0], "0; yes"), "withdrawal/chase");
    assert_eq!(after("", Boarding, [100.0, 20.0], "0; yes"), "chase/withdrawal");
    assert_eq!(after("", Boarding, [100.0, 20.0], "0; no"), "boarding/boarding");
}

#[test]
fn a_fleet_neither_springs_nor_suffers_an_ambush() {
    let can_be_an_ambush = |keys: &str| {
        let game = battle(&format!("terrain.biome = 'taiga'; {keys}"));
        let types = enumerate_rolls(|dice| game.start(dice, &mut Silent).field.battle_type);
        types.iter().any(|&(battle_type, _)| battle_type == BattleType::Ambush)
    };
    assert!(can_be_an_ambush("rules = 'historical'"));
    for side in Side::ALL {
        let fleet = format!("{side} = [{{ name = 'F', naval = true, units.fleet = 9 }}]");
        assert!(can_be_an_ambush(&fleet));
        assert!(!can_be_an_ambush(&format!("rules = 'historical'; {fleet}")));
    }
}

#[test]
fn surprise_lasts_one_iteration() {
    let mut fight = historical("type = 'ambush'", "");
    assert_eq!(fight.phases(), "shock/surprise");
    assert_eq!(fight.step("0").phases(), "melee/melee");
}

#[test]
fn a_routed_side_has_lost_at_least_a_fiftieth_rounded_up() {
    let routed = |heads: u32, script| {
        let units = format!("infantry = {heads}");
        let mut fight = historical(&sides(&units, &units), "");
        set_morale(&mut fight, [0.0, 100.0]);
        fight.set_phases(Retreat, Pursue).step(script);
        (fight.heads(), fight.end())
    };
    assert_eq!(routed(1000, "0"), ([980.0, 1000.0], "defenders by rout".into()));
    assert_eq!(routed(3, "0"), ([2.0, 3.0], "defenders by rout".into()));
    assert_eq!(routed(1, "0"), ([0.0, 1.0], "defenders by annihilation".into()));
    // The pursuit takes ten elevenths of 6%, which is more than enough.
    assert_eq!(routed(1100, "0.5").0, [1040.0, 1094.0]);
}

#[test]
fn stragglers_come_from_each_stack_by_its_size() {
    let left = |counts: [f64; 4], stragglers| {
        let mut stacks: Stacks = counts.into_iter().collect();
        stacks.remove_in_proportion(stragglers);
        stacks.all().to_vec()
    };
    assert_eq!(left([3.0, 600.0, 0.0, 400.0], 20.0), [3.0, 588.0, 0.0, 392.0]);
    assert_eq!(left([1.0; 4], 3.0).iter().sum::<f64>(), 1.0);
}

#[test]
fn a_given_morale_replaces_the_opening_one_under_every_rule_set() {
    let keys = "morale.attackers = 60; type = 'ambush'
                attackers = [{ name = 'A', units.infantry = 9000, distance = 500 }]
                defenders = [{ name = 'D', units.infantry = 9000, distance = 100 }]";
    for mut fight in [open(keys, ""), open(&format!("rules = 'app'; {keys}"), ""), historical(keys, "")] {
        assert_eq!(fight.morale(), [60.0, 98.0]);
        assert_eq!(fight.order("add attackers Late infantry=10", "").morale()[0], 60.0);
        assert_eq!(fight.order("morale attackers 30", "").order("type naval", "").morale()[0], 30.0);
    }
}
