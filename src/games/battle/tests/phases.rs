//! Every case in the choice of type and phases, checked by the exact chance of each result.

use std::collections::BTreeMap;

use super::*;
use crate::dice::enumerate_rolls;
use crate::input::argument;

/// Each phase's multipliers for melee, ranged, mounted, machinery, naval, armored, aviation and magical
/// units, and then its rate.
const WIKI: &str = "
    skirmish     0.2   2.4   0.1   3     1     0.2   1.8   1.8   0.1
    melee        2     1.2   1.5   0.5   0.2   2     0.8   0.8   0.2
    pursue       1     1     4     0.05  1     1     1.5   0.6   0.3
    retreat      0.1   0.01  0.5   0.01  0.2   0.1   0.8   0.05  0.3
    shelling     0     0.2   0     2     2     0     0.1   0.5   0.1
    boarding     1     0.5   0.5   0     0.5   0.4   0     0.2   0.2
    chase        0     0.02  0     0.5   0.1   0     0.1   0.3   0.03
    withdrawal   0     0.15  0     1     1     0     0.15  0.5   0.03
    blockade     0.25  0.25  0.2   0.5   0.2   0.1   0.25  0.25  0
    sheltering   0.3   0.5   0.2   0.5   0.2   0.1   0.25  0.25  0
    sortie       2     0.5   1.2   0.2   0.1   0.5   1     1     0.1
    bombardment  0.2   0.5   0.2   3     1     0.5   1     1     0.05
    storming     1     0.6   0.5   1     0.1   0.1   0.5   0.5   0.2
    defense      2     3     1     1     0.1   1     0.5   1     0.2
    looting      1.6   1.6   0.5   0.2   0.02  0.2   0.1   0.3   0.5
    surrendering 0.1   0.1   0.05  0.01  0.01  0.02  0.1   0.3   0.5
    surprise     2     2.4   1     1     1     1     0.8   1.2   0.3
    shock        0.5   0.5   0.5   0.4   0.3   0.1   0.4   0.5   0.3
    landing      0.8   0.6   0.6   0.5   0.5   0.5   0.5   0.6   0.3
    flee         0.1   0.01  0.5   0.01  0.5   0.1   0.2   0.05  0
    waiting      0.05  0.5   0.05  0.5   2     0.05  0.5   0.5   0
    maneuvering  0     0.1   0.1   0.2   0     0     1     0.2   0.1
    dogfight     0     0.1   0     0.1   0     0     2     0.1   0.2";

/// The rows that differ under the `app` rules.
const APP: &str = "
    chase        0     0.15  0     1     1     0     0.15  0.5   0.03
    withdrawal   0     0.02  0     0.5   0.1   0     0.1   0.3   0.03
    surrendering 0.1   0.1   0.05  0.01  0.01  0.02  0.01  0.03  0.5
    maneuvering  0     0.1   0     0.2   0     0     1     0.2   0.1";

fn phase(word: &str) -> Phase {
    Phase::read(&argument("", "phase", word)).unwrap()
}

#[test]
fn every_multiplier_and_rate_of_both_rule_sets() {
    for (rules, rows) in [("wiki", WIKI.to_owned()), ("app", format!("{WIKI}{APP}"))] {
        let rows = rows.trim().lines().map(|line| line.split_whitespace().collect_vec());
        let rows: BTreeMap<&str, Vec<f64>> =
            rows.map(|row| (row[0], row[1..].iter().map(|cell| cell.parse().unwrap()).collect())).collect();
        assert_eq!(rows.len(), 23);
        for (column, unit) in
            ["melee", "ranged", "mounted", "machinery", "naval", "armored", "aviation", "magical"]
                .iter()
                .enumerate()
        {
            let mut fight = open(
                &format!(
                    "rules = '{rules}'; type = 'naval'; {}",
                    sides(&format!("{unit} = 1"), "infantry = 1")
                ),
                "",
            );
            for (name, row) in &rows {
                assert_eq!(
                    fight.set_phases(phase(name), Phase::Melee).strengths()[0],
                    row[column],
                    "{rules}: {unit} in {name}"
                );
                assert_eq!(fight.game.numbers.phases[phase(name) as usize].rate, row[8], "{rules}: {name}");
            }
        }
    }
}

#[test]
fn strength_is_count_times_power_times_multiplier_times_any_factor() {
    let units =
        sides("infantry = 1, archers = 10, cavalry = 100, artillery = 1000, fleet = 10000", "infantry = 100");
    let mut fight = open(&format!("{units}; strength_factor.defenders = 1.5"), "");
    assert_eq!(
        fight.set_phases(Phase::Melee, Phase::Melee).strengths(),
        [2.0 + 12.0 + 300.0 + 6000.0 + 100_000.0, 300.0]
    );
}

/// Each result with its chance, such as "melee/melee 0.2, skirmish/skirmish 0.8".
fn chances(results: Vec<(String, f64)>) -> String {
    let totals = results.into_iter().into_grouping_map().sum();
    totals
        .into_iter()
        .sorted_by(|a, b| a.0.cmp(&b.0))
        .map(|(result, chance)| format!("{result} {}", (chance * 1e6).round() / 1e6))
        .join(", ")
}

fn at_the_start(keys: &str, read: impl Fn(&BattleState) -> String) -> String {
    let game = battle(keys);
    chances(enumerate_rolls(|dice| read(&game.start(dice, &mut Silent))))
}

fn pair(phases: BySide<Phase>) -> String {
    format!("{}/{}", phases.attackers, phases.defenders)
}

#[test]
fn the_first_line_that_holds_chooses_the_type() {
    let chosen = |attackers: &str, defenders: &str, more: &str| {
        let keys = format!(
            "attackers = [{{ name = 'A', {attackers} }}]; defenders = [{{ name = 'D', {defenders} }}]; {more}"
        );
        at_the_start(&keys, |state| state.field.battle_type.to_string())
    };
    let (foot, ships, marines) = (
        "units.infantry = 9",
        "naval = true, units.fleet = 9",
        "naval = true, units = { fleet = 9, infantry = 1 }",
    );
    let (wings, carrier, fort) =
        ("units.aviation = 9", "naval = true, units.aviation = 9", "terrain = { walls = true, biome = 9 }");
    assert_eq!(chosen(carrier, carrier, fort), "naval 1");
    assert_eq!(chosen(carrier, wings, fort), "air 1");
    assert_eq!(chosen(wings, "units = { aviation = 9, infantry = 1 }", ""), "field 1");
    assert_eq!(chosen(marines, foot, fort), "landing 1");
    assert_eq!(chosen(ships, foot, fort), "siege 1");
    assert_eq!(chosen(foot, foot, "terrain.citadel = true"), "siege 1");
    assert_eq!(chosen(foot, ships, "terrain.walls = true"), "field 1");
    for biome in 0..=13 {
        let [wiki, app] = if matches!(biome, 5..=9 | 12) {
            ["ambush 0.2, field 0.8", "ambush 0.1, field 0.9"]
        } else {
            ["field 1"; 2]
        };
        assert_eq!(chosen(foot, foot, &format!("terrain.biome = {biome}")), wiki);
        assert_eq!(chosen(foot, foot, &format!("terrain.biome = {biome}; rules = 'app'")), app);
    }
    assert_eq!(chosen(foot, foot, &format!("type = 'air'; {fort}")), "air 1");
}

#[test]
fn only_the_leads_choose_the_type() {
    let side =
        "[{ name = 'Wing', units.aviation = 1 }, { name = 'Foot', naval = true, units.infantry = 900 }]";
    assert_eq!(
        at_the_start(&format!("attackers = {side}; defenders = {side}"), |state| state
            .field
            .battle_type
            .to_string()),
        "air 1"
    );
}

#[test]
fn defect_7_a_kind_with_no_units_does_not_make_a_landing() {
    let keys = "attackers = [{ name = 'A', naval = true, units = { fleet = 9, infantry = 0 } }]";
    assert_eq!(at_the_start(keys, |state| state.field.battle_type.to_string()), "field 1");
}

fn opening(keys: &str) -> String {
    at_the_start(keys, |state| pair(state.field.phases()))
}

#[test]
fn every_line_of_the_opening_table() {
    assert_eq!(opening("type = 'field'"), "skirmish/skirmish 1");
    let half_ranged =
        "attackers = [{ name = 'A', units.archers = 1000 }, { name = 'B', units.archers = 5000 }]";
    assert_eq!(opening(&format!("rules = 'app'; {half_ranged}")), "melee/melee 0.1, skirmish/skirmish 0.9");
    assert_eq!(opening("type = 'naval'"), "shelling/shelling 1");
    let guns_behind = "defenders = [{ name = 'D', units.infantry = 9 }, { name = 'E', units.artillery = 9 }]";
    assert_eq!(opening(&format!("type = 'siege'; {guns_behind}")), "blockade/sheltering 1");
    let guns = sides("infantry = 9", "artillery = 1");
    assert_eq!(
        opening(&format!("type = 'siege'; {guns}")),
        "blockade/bombardment 0.9, blockade/sheltering 0.1"
    );
    assert_eq!(opening("type = 'landing'"), "landing/defense 0.5, landing/shock 0.5");
    assert_eq!(opening("type = 'air'"), "maneuvering/maneuvering 1");
}

#[test]
fn defect_3_an_ambush_opens_with_its_surprise_unless_the_rules_are_the_apps() {
    assert_eq!(
        [opening("type = 'ambush'"), opening("type = 'ambush'; rules = 'app'")],
        ["shock/surprise 1", "melee/melee 1"]
    );
}

/// The chances of the next phases. `facts` may give the iterations `n`, the ratio of strengths `R`, each
/// side's morale `Ma` and `Md`, and their nominal losses `La` and `Ld`.
fn next_with(units: &str, battle_type: &str, previous: &str, facts: &str) -> String {
    let mut fight = open(&format!("type = 'naval'; {units}"), "");
    let (attackers, defenders) = previous.split_once('/').unwrap();
    fight.set_phases(phase(attackers), phase(defenders));
    let fact = |name: &str, usual: f64| {
        facts
            .split(' ')
            .find_map(|fact| fact.strip_prefix(name)?.strip_prefix('='))
            .map_or(usual, |value| value.parse().unwrap())
    };
    let field = &mut fight.state.field;
    field.battle_type =
        crate::games::battle::terms::BattleType::read(&argument("", "type", battle_type)).unwrap();
    field.iterations = fact("n", 1.0) as u32;
    for (side, [morale, loss]) in Side::ALL.into_iter().zip([["Ma", "La"], ["Md", "Ld"]]) {
        (field.forces[side].morale, field.forces[side].nominal_loss) = (fact(morale, 100.0), fact(loss, 0.0));
    }
    chances(enumerate_rolls(|dice| {
        pair(Fighting::of(&fight.game, &mut fight.state, dice, &mut Silent).picker().next(fact("R", 1.0)))
    }))
}

fn assert_lines(battle_type: &str, lines: &[(&str, &str, &str)]) {
    for (previous, facts, expected) in lines {
        assert_eq!(next_with("", battle_type, previous, facts), *expected, "after {previous}, with {facts}");
    }
}

/// Lines 1 and 2 of a field battle, which ambushes and air battles share.
fn assert_retreats(battle_type: &str, steady: &str) {
    let [fighting, both] = [
        format!("{steady}/{steady}"),
        format!("{steady}/{steady} 0.3, pursue/retreat 0.3, retreat/pursue 0.4"),
    ];
    assert_lines(
        battle_type,
        &[
            (&fighting, "Ma=15 Md=12.5", &both),
            (&fighting, "Ma=0 Md=0", "retreat/pursue 1"),
            ("retreat/pursue", "Ma=25 Md=25", &format!("{fighting} 1")),
        ],
    );
}

#[test]
fn every_line_of_a_field_battle() {
    assert_retreats("field", "melee");
    assert_lines(
        "field",
        &[
            ("skirmish/skirmish", "n=3", "melee/melee 0.5, skirmish/skirmish 0.5"),
            ("skirmish/skirmish", "n=8", "melee/melee 1"),
            ("skirmish/skirmish", "Md=0", "pursue/retreat 1"),
            ("skirmish/melee", "", "melee/melee 1"),
        ],
    );
    let quarter_ranged =
        "attackers = [{ name = 'A', units.infantry = 500 }, { name = 'B', units.archers = 500 }]";
    assert_eq!(
        next_with(quarter_ranged, "field", "skirmish/skirmish", "n=4"),
        "melee/melee 0.45, skirmish/skirmish 0.55"
    );
}

#[test]
fn every_line_of_a_naval_battle() {
    assert_lines(
        "naval",
        &[
            ("withdrawal/shelling", "R=9", "withdrawal/chase 1"),
            ("chase/shelling", "R=0.1", "chase/withdrawal 1"),
            ("boarding/shelling", "R=0.1", "boarding/boarding 1"),
            ("shelling/shelling", "R=0.49", "withdrawal/chase 1"),
            ("shelling/shelling", "R=0.5 La=0.3 Ld=0.9", "shelling/shelling 0.7, withdrawal/chase 0.3"),
            ("shelling/shelling", "R=2.01", "chase/withdrawal 1"),
            ("shelling/shelling", "R=2 La=0.9 Ld=0.2", "chase/withdrawal 0.2, shelling/shelling 0.8"),
            ("shelling/shelling", "n=4 La=0.9 Ld=0.9", "boarding/boarding 0.3, shelling/shelling 0.7"),
            ("shelling/boarding", "Ma=0 Md=0", "shelling/shelling 1"),
        ],
    );
}

#[test]
fn every_line_of_a_siege() {
    assert_lines(
        "siege",
        &[
            ("retreat/sortie", "Md=0", "retreat/sortie 1"),
            ("looting/surrendering", "R=0.1 Ma=0", "looting/surrendering 1"),
            ("blockade/sheltering", "R=0.9 Ma=18 Md=0", "looting/surrendering 0.6, retreat/pursue 0.4"),
            ("blockade/sheltering", "Ma=0", "blockade/sheltering 1"),
            ("blockade/sheltering", "R=3 Md=12", "looting/surrendering 0.2, storming/defense 0.8"),
            ("storming/defense", "R=1.5", "blockade/sheltering 0.75, storming/defense 0.25"),
        ],
    );
    let siege = |attackers: i32, defenders: i32, previous: &str| {
        let guns = |guns| format!("infantry = 9, artillery = {guns}");
        next_with(&sides(&guns(attackers), &guns(defenders)), "siege", previous, "Md=28")
    };
    assert_eq!(siege(2, 1, "storming/defense"), "blockade/sheltering 1");
    assert_eq!(siege(0, 1, "blockade/sheltering"), "blockade/bombardment 0.9, blockade/sheltering 0.1");
    assert_eq!(siege(1, 0, "blockade/sortie"), "blockade/sheltering 0.1, bombardment/sheltering 0.9");
    assert!(!siege(1, 1, "blockade/sheltering").contains("sortie"));
    assert_eq!(
        siege(2, 1, "blockade/sheltering"),
        "blockade/bombardment 0.081, blockade/sheltering 0.009, blockade/sortie 0.01, \
         bombardment/bombardment 0.729, bombardment/sheltering 0.081, bombardment/sortie 0.09"
    );
}

#[test]
fn every_line_of_an_ambush() {
    assert_retreats("ambush", "melee");
    assert_lines(
        "ambush",
        &[
            ("shock/surprise", "R=0.5 n=3", "melee/melee 0.3, shock/surprise 0.7"),
            ("melee/surprise", "R=2 Ma=0", "retreat/pursue 0.4, shock/surprise 0.6"),
            ("shock/surprise", "R=inf", "melee/melee 1"),
            ("shock/melee", "R=0", "melee/melee 1"),
        ],
    );
}

#[test]
fn every_line_of_a_landing() {
    assert_lines(
        "landing",
        &[
            ("landing/waiting", "", "flee/waiting 1"),
            ("melee/pursue", "", "flee/pursue 0.3, flee/waiting 0.7"),
            ("landing/retreat", "Ma=0", "pursue/retreat 1"),
            ("landing/shock", "Ma=0", "landing/shock 0.5, melee/shock 0.5"),
            ("landing/defense", "n=2", "melee/defense 1"),
            ("melee/defense", "Ma=30 Md=20", "flee/pursue 0.25, melee/melee 0.6, pursue/retreat 0.15"),
        ],
    );
}

#[test]
fn every_line_of_an_air_battle() {
    assert_retreats("air", "dogfight");
    assert_lines(
        "air",
        &[
            ("maneuvering/dogfight", "n=3", "dogfight/dogfight 0.3, maneuvering/maneuvering 0.7"),
            ("maneuvering/maneuvering", "Ma=0", "retreat/pursue 1"),
            ("dogfight/maneuvering", "", "dogfight/dogfight 1"),
        ],
    );
}

#[test]
fn each_type_has_its_name() {
    let name = |keys: &str| {
        let game = battle(keys);
        chances(enumerate_rolls(|dice| {
            crate::games::battle::record::name(&game, &game.start(dice, &mut Silent))
        }))
    };
    let names = ["field", "naval", "siege", "ambush", "landing", "air"]
        .map(|word| name(&format!("place = 'Ald'; type = '{word}'")));
    let expected = [
        "Battle of Ald 1",
        "Naval Battle of Ald 1",
        "Siege of Ald 1",
        "Ald Ambush 1",
        "Ald Landing 1",
        "Ald Air Battle 0.8, Ald Dogfight 0.2",
    ];
    assert_eq!(names, expected);
    assert_eq!(name("type = 'siege'"), "Siege 1");
}
