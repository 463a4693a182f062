//! What a change of borders writes, key by key. The war game's property tests check that whole wars leave sound maps.

use std::sync::Arc;

use serde_json::{Value, json};

use super::MapChanges;
use crate::input::argument;
use crate::testing::worlds::integrity::{
    BURGS, CELL_PROVINCES, EVENTS, LAYERS, MARKERS, PICTURE, PROVINCES, STATES, Sections,
};
use crate::testing::worlds::{Made, Plan};
use crate::world::LoadedMap;

/// Belmont has Millwick (4), its capital, with Thornholt (5) and Wolfstead (6) on either side.
fn world(version: &'static str) -> Made {
    let mut world = Made { version, ..Plan::plain(&"111111111222222222333 ".repeat(3)).make() };
    world.add_regiment(1, 25, json!({"infantry": 5000})).add_regiment(2, 34, json!({"infantry": 300}));
    world
}

fn after_giving(before: &str, burgs: &[&str]) -> Sections {
    let mut changes = MapChanges::new(Arc::new(LoadedMap::read("test.map", before.into()).unwrap())).unwrap();
    burgs
        .iter()
        .for_each(|burg| changes.give_burg(&argument("", "burg", burg), &argument("", "to", "1")).unwrap());
    let after = Sections::of(&String::from_utf8(changes.write().unwrap()).unwrap());
    after.assert_as_sound_as(&Sections::of(before));
    after
}

#[test]
fn the_checks_of_soundness_find_flaws() {
    let flaws = |change: fn(&mut Made)| {
        let mut world = world("1.147.1");
        change(&mut world);
        Sections::of(&world.text()).flaws().len()
    };
    assert_eq!(flaws(|_| {}), 0);
    assert_eq!(flaws(|world| world.burgs[2]["capital"] = 1.into()), 1);
    assert_eq!(flaws(|world| world.burgs[2]["state"] = 2.into()), 1);
    assert_eq!(flaws(|world| world.states[1]["diplomacy"][2] = "Enemy".into()), 2);
    assert!(flaws(|world| world.states[2]["removed"] = true.into()) > 1);
}

#[test]
fn a_lost_capital_is_moved_and_both_states_get_new_figures() {
    let after = after_giving(&world("1.147.1").text(), &["Millwick"]);
    let (states, burgs) = (after.list(STATES), after.list(BURGS));
    let capital = states[2]["capital"].as_u64().unwrap() as usize;
    assert!(capital != 4 && burgs[capital]["capital"] == 1 && burgs[4]["capital"] == 0);
    assert_eq!(
        [&states[1]["burgs"], &states[2]["burgs"], &states[1]["urban"]],
        [&json!(4), &json!(2), &json!(64)]
    );
    assert_eq!(states[1]["cells"].as_u64().unwrap() + states[2]["cells"].as_u64().unwrap(), 54);
    assert_eq!((&after.list(PROVINCES)[2]["state"], &states[1]["provinces"]), (&json!(1), &json!([1, 2])));
    assert_eq!(states[0]["diplomacy"][0][0], "Avaria takes Millwick");
    assert_eq!(after.0[LAYERS], r#"{"active":["states","borders","military","markers"]}"#);
}

#[test]
fn a_state_with_no_burg_left_is_merged_and_keeps_its_name() {
    let mut world = world("1.160.0");
    world.relate(3, 2, "Vassal");
    let after = after_giving(&world.text(), &["4", "5", "6"]);
    let states = after.list(STATES);
    assert_eq!(
        [&states[2]["removed"], &states[2]["name"], &states[2]["military"]],
        [&json!(true), &json!("Belmont"), &json!([])]
    );
    let transferred = &after.regiments(1)[1];
    assert_eq!(
        [&transferred["i"], &transferred["state"], &transferred["a"]],
        [&json!(1), &json!(1), &json!(0.3)]
    );
    assert_eq!((&states[3]["neighbors"], &states[3]["diplomacy"][2]), (&json!([1]), &json!("Neutral")));
    assert_eq!((after.list(EVENTS).len(), &states[0]["diplomacy"]), (3, &json!([])));
}

#[test]
fn labels_are_freed_to_be_fitted_again() {
    let mut world = world("1.108.11");
    world.states[1]["label"] = json!({"text": "The Realm", "pathPoints": [[1, 2]], "dx": 3});
    world.states[2]["label"] = json!({"pathPoints": [[1, 2]]});
    let label = |state| format!(r#"<text fill="a" id="stateLabel{state}"><textPath>S</textPath></text>"#);
    let picture = format!("<svg><g>{}{}{}</g></svg>", label(1), label(2), label(3));
    let after = after_giving(&world.text().replace("<svg/>", &picture), &["5"]);
    let states = after.list(STATES);
    assert_eq!([&states[1]["label"], &states[2]["label"]], [&json!({"text": "The Realm"}), &Value::Null]);
    assert_eq!(after.0[PICTURE], format!("<svg><g>{}</g></svg>", label(3)));
}

fn after_a_war(version: &'static str) -> Sections {
    let mut world = world(version);
    world.relate(1, 2, "Enemy");
    world.states[1]["campaigns"] = json!([{"name": "Old War", "start": 400, "attacker": 1, "defender": 2}]);
    let map = crate::Map::read("test.map", world.text().into()).unwrap();
    let war = map.war(&["1"], &["2"]).and_then(|war| war.with("goal", "Millwick")?.resolve(1, 1)).unwrap();
    Sections::of(&String::from_utf8(map.with_result(&war).unwrap()).unwrap())
}

#[test]
fn a_war_goes_into_the_chronicle_and_the_campaigns_and_ends_in_peace() {
    let after = after_a_war("1.147.1");
    let states = after.list(STATES);
    assert_eq!([&states[0]["diplomacy"][0][0], &states[1]["diplomacy"][2]], ["Avaria–Belmont War", "Rival"]);
    let campaign = &states[2]["campaigns"][0];
    assert_eq!([&campaign["start"], &campaign["attacker"], &campaign["defender"]], [412, 1, 2]);
    assert_eq!((&states[1]["campaigns"][1], &states[1]["campaigns"][0]["end"]), (campaign, &campaign["end"]));
    assert!(after.list(MARKERS).iter().any(|marker| marker["cell"] == 34));
}

#[test]
fn in_a_later_map_a_war_is_an_event_and_the_parent_of_its_sieges() {
    let after = after_a_war("1.160.0");
    let events = after.list(EVENTS);
    let war = events.iter().find(|event| event["type"] == "war").unwrap();
    assert_eq!([&war["start"], &war["attackers"]], [&json!("412-03-01"), &json!([1])]);
    let siege = events.iter().find(|event| event["name"] == "Siege of Millwick").unwrap();
    assert_eq!((&siege["parent"], &after.list(STATES)[0]["diplomacy"]), (&war["i"], &json!([])));
}

#[test]
fn a_province_stays_whole_if_all_its_burgs_are_given_or_it_is_named() {
    let world = Plan::plain(&"111222222222222222222222 ".repeat(3)).make().armed();
    let (before, province) = (world.text(), world.provinces.last().unwrap());
    let is_inside = |burg: &&Value| {
        world.provinces_by_cell[burg["cell"].as_u64().unwrap() as usize] == world.provinces.len() - 1
    };
    let burgs: Vec<&str> =
        world.burgs.iter().skip(1).filter(is_inside).map(|burg| burg["name"].as_str().unwrap()).collect();
    assert!(burgs.len() > 1);
    for given in [burgs, vec![province["fullName"].as_str().unwrap()]] {
        let after = after_giving(&before, &given);
        assert_eq!(after.by_cell(CELL_PROVINCES), world.provinces_by_cell);
        assert_eq!(after.list(PROVINCES).last().unwrap()["state"], 1);
    }
}

#[test]
fn a_change_by_hand_is_dated_after_the_last_war() {
    let after_war = after_a_war("1.160.0");
    let events = after_giving(&after_war.0.join("\r\n"), &["Elderdale"]).list(EVENTS);
    assert!(events.iter().all(|event| event["end"].as_str() <= events.last().unwrap()["start"].as_str()));
    assert_eq!(events.last().unwrap()["name"], "Avaria takes Elderdale");
}
