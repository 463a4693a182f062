//! Reading a scenario and its house rules.

use super::*;

fn refusal(keys: &str, house_rules: &str) -> String {
    try_battle(keys, house_rules).err().unwrap_or_else(|| panic!("{keys}{house_rules} passed")).to_string()
}

#[test]
fn defect_9_a_kind_that_is_not_in_the_roster_is_refused_with_its_regiment() {
    let error =
        refusal("defenders = [{ name = 'D', units.infantry = 1 }, { name = 'Rear', units.dragons = 0 }]", "");
    assert!(error.contains("Rear has `dragons`, which is not in the roster"), "{error}");
}

#[test]
fn a_roster_adds_kinds_and_replaces_default_ones() {
    let roster = "roster = [{ name = 'Infantry', type = 'ranged', power = 0.5 }, { name = 'war mages', type = 'magical', power = 10 }]";
    assert_eq!(
        open(&format!("{roster}; {}", sides("infantry = 10", "War_Mages = 1, archers = 1")), "").strengths(),
        [12.0, 20.4]
    );
}

#[test]
fn house_rules_change_a_maps_roster_and_yield_to_any_other() {
    let read = |id: &str, house_rules: &str| {
        let keys = format!(
            "roster = [{{ name = 'infantry', type = 'ranged', power = 4 }}]; attackers = [{{ name = 'A', {id} units.infantry = 1 }}]"
        );
        try_battle(&keys, house_rules).unwrap()
    };
    let infantry = |battle: &Battle| {
        let kind = battle.numbers.roster.kind(0);
        (kind.unit_type.word(), kind.power)
    };
    // The house rule gives the usual power, which the map has changed.
    let house_rule = "roster.infantry.power = 1";
    assert_eq!(infantry(&read("id = '1:0',", "")), ("ranged", 4.0));
    assert_eq!(infantry(&read("id = '1:0',", house_rule)), ("ranged", 1.0));
    let own = read("", house_rule);
    assert_eq!(infantry(&own), ("ranged", 4.0));
    assert_eq!(own.changed_values, ["infantry as in the scenario and not the house rules"]);
}

#[test]
fn a_scenario_outside_the_rules_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("attackers = []", "one regiment or more"),
        ("attackers = [{ name = 'A', units.infantry = 0 }]", "A has no units"),
        ("attackers = [{ name = 'A', units.infantry = -1 }]", "from 0 to the limit"),
        ("attackers = [{ name = 'A', units.infantry = 1000000000001 }]", "limit of 1,000,000,000,000"),
        ("attackers = [{ name = 'A', units.infantry = 1, joins_after = 1 }]", "cannot arrive late"),
        ("attackers = [{ name = 'A', units.infantry = 1, distance = -1 }]", "from 0"),
        ("attackers = [{ name = 'A', infantry = 1 }]", "belongs under `units`"),
        ("attackers = [{ name = 'A', units.infantry = 1, type = 'siege' }]", "above the first [heading]"),
        ("attackers = [{ units.infantry = 1 }]", "`name` is missing"),
        ("type = 'seige'", "did you mean `siege`?"),
        ("rules = 'ap'", "did you mean `app`?"),
        ("terrain.biome = 'tiaga'", "did you mean `taiga`?"),
        ("rout_iterations = 0", "from 1 to 10000"),
        ("withdraw_at = '40%'", "which side"),
        ("morale.attackers = 101", "from 0 to 100"),
        ("morale = 60", "which side"),
        ("works = 'fortifed'", "did you mean `fortified`?"),
        ("strength_factor.defenders = 0", "from 0.001"),
        ("roster = [{ name = 'x', type = 'flying', power = 1 }]", "aviation"),
        ("roster = [{ name = 'x', type = 'melee', power = nan }]", "from 0"),
        (
            "roster = [{ name = 'x', type = 'melee', power = 1 }, { name = 'X', type = 'melee', power = 2 }]",
            "twice",
        ),
    ] {
        assert!(refusal(keys, "").contains(cause), "{keys}: {}", refusal(keys, ""));
    }
}

#[test]
fn the_limits_on_regiments_and_kinds_are_named() {
    let regiments = |count| format!("attackers = [{}]", "{ name = 'A', units.infantry = 1 },".repeat(count));
    assert!(try_battle(&regiments(9999), "").is_ok());
    assert!(refusal(&regiments(10_000), "").contains("limit of 10,000"));
    let kinds =
        (0..996).map(|number| format!("{{ name = 'k{number}', type = 'melee', power = 1 }}")).join(",");
    assert!(refusal(&format!("roster = [{kinds}]"), "").contains("limit of 1,000"));
}

#[test]
fn a_house_rule_holds_under_every_rule_set_and_an_unchanged_copy_changes_none() {
    let chance = |rules: &str, house_rules: &str| {
        try_battle(&format!("rules = '{rules}'"), house_rules).unwrap().numbers.ambush.chance
    };
    assert_eq!([chance("wiki", "ambush.chance = 0.5"), chance("app", "ambush.chance = 0.5")], [0.5; 2]);
    assert_eq!(chance("app", "ambush.chance = 0.20"), 0.1);
    assert_eq!(chance("app", "ambush.chance = 0.5; rule_sets.app.ambush.chance = 0.7"), 0.7);
    assert!(refusal("", "rule_sets.app.phases.chase.navel = 1").contains("did you mean `naval`?"));
}
