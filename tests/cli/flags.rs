//! A flag is honoured, refused or noted, and never ignored.

use super::*;

const SIDES: &str = "--attacker 1:0 --defender 3:0";

#[test]
fn a_flag_that_would_have_no_effect_is_refused() {
    let folder = TestFolder::with_map_and_save();
    folder.write("runs.csv", "side,hits\na,1\nb,2\n");
    folder.run("campaign new --seed 3");
    for (line, cause) in [
        ("odds convoy --trials 10 --trials 20", "--trials is given more than once, as `10` and `20`"),
        ("resolve convoy --dice 1 --dice 2", "--dice is given more than once"),
        ("new convoy -o a.toml -o b.toml", "--output is given more than once"),
        ("campaign -f a.json status -f campaign.json", "--file is given more than once"),
        ("odds convoy --set torpedo=1 --set Torpedo=2", "given twice"),
        ("odds convoy --set skipper=1 --set boats.0.skipper=2", "given twice"),
        ("odds convoy --set class=IXB --set rating=4-2-3", "given twice"),
        ("odds convoy --set house_rules.promotion.tons=9 --set house_rules=none", "would overrule"),
        ("odds risk --limit states=5 --limit states=6", "given twice"),
        ("odds risk --sample --limit states=5", "--limit states does nothing"),
        ("find convoy --least pack --set pack=2 --goal tons=9", "would overrule"),
        ("odds convoy --limit states=5", "--limit does nothing"),
        ("compare convoy --set skipper=1 --vary boats.0.skipper=0,2", "would overrule"),
        ("compare convoy --vary house_rules.promotion.tons=9,10 --vary house_rules=none", "would overrule"),
        ("compare battle --vary attackers.0.units.infantry=1,000,2,000", "one number or two"),
        (
            "find battle --least attackers.0.units.infantry=1,000,2,000 --goal winner=attackers",
            "one number or two",
        ),
        ("tables loners --set skipper=1 --vary skipper=0,2", "would overrule"),
        ("tables convoy --limit states=5", "--limit does nothing"),
        ("tables runs.csv --limit states=5", "--limit does nothing"),
        ("tables runs.csv --axis side --ignore side", "both --axis and --ignore"),
        ("odds runs.csv --trials 100000", "--trials does nothing"),
        ("odds runs.csv --seed 1", "--seed does nothing"),
        ("odds runs.csv --sample", "--sample does nothing"),
        (&format!("map odds world.map {SIDES} --limit rounds=5"), "--limit does nothing"),
        ("mekhq my.cpnx --set morale=advancing --set morale=routed", "given twice"),
        ("campaign study --file campaign.json", "--file does nothing"),
        ("campaign study --set rules=current", "--rules"),
        ("campaign study --limit rounds=5", "--limit does nothing"),
        ("campaign reinforce 1 Baker --by-turn 3", "--by-turn does nothing"),
    ] {
        folder.assert_refused(line, cause);
    }
}

#[test]
fn changes_that_all_count_are_accepted() {
    let folder = TestFolder::new();
    folder.run("resolve convoy --seed 1 --seed 1 --set torpedo=1 --set torpedo=1");
    folder.run("resolve convoy --set boats.1.class=IXB --set skipper=1 --set boats.0.skipper=2");
    folder.run("resolve convoy --set skipper=1 --set boats.1.class=IXB --set boats.0.skipper=2");
}

#[test]
fn a_flag_that_only_the_result_shows_to_be_needless_gets_a_note() {
    let folder = TestFolder::new();
    for (line, expected) in [
        ("odds reinforcement --trials 50 --seed 1", "so --trials and --seed had no effect"),
        ("compare reinforcement base-nine --precision 1%", "so --precision had no effect"),
        ("tables risk --set attackers=2 --set defenders=1 --trials 50", "so --trials had no effect"),
        (
            "find risk --set defenders=1 --least attackers=1..3 --goal winner=attackers --chance 50% --seed 1",
            "so --seed had",
        ),
        ("odds loners --trials 50 --metric tons --format json", "no charts"),
    ] {
        let result = folder.run_with_input(line, "");
        assert!(result.status == Some(0) && result.errors.contains(expected), "{line}: {}", result.errors);
    }
    for line in ["odds reinforcement", "odds reinforcement --sample --trials 50", "odds loners --trials 50"] {
        assert_eq!(folder.run_with_input(line, "").errors, "", "{line}");
    }
}

#[test]
fn house_rules_change_the_kinds_of_a_maps_roster() {
    let folder = TestFolder::with_map_and_save();
    folder.run(&format!("map scenario world.map {SIDES} -o saved.json"));
    let mut edited: Value = serde_json::from_str(&folder.read("saved.json")).unwrap();
    let mut house_rules = String::new();
    for (index, kind) in edited["roster"].as_array_mut().unwrap().iter_mut().enumerate() {
        kind["power"] = (3 + 7 * index).into();
        house_rules += &format!("roster.{}.power = {}\n", kind["name"], kind["power"]);
    }
    folder.write("edited.json", edited.to_string());
    folder.write("house.toml", house_rules);

    let log = |line: &str| folder.json(&format!("{line} --seed 1"))["details"].clone();
    let expected = log("resolve edited.json");
    assert_ne!(log("resolve saved.json"), expected);
    assert_eq!(log("resolve saved.json --set house_rules=house.toml"), expected);
    assert_eq!(log(&format!("map fight world.map {SIDES} --set house_rules=house.toml")), expected);
}
