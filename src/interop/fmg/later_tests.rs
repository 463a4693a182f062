//! Writing a battle into the maps of version 1.152 and later.

use itertools::Itertools;
use serde_json::{Value, json};

use super::tests::{fought, sections, set_up};
use crate::scenario::NoFiles;
use crate::world::LoadedMap;
use crate::world::tests::{ISLES, LATER_ISLES, changed, isles_of_version, regiments_json};

const STATES: usize = 14;
const MARKERS: usize = 35;
const EVENTS: usize = 56;

/// A section, without the half surrogate pairs that a `Value` cannot hold.
fn section(map: &[u8], number: usize) -> Value {
    super::tests::json(&sections(map)[number].replace("\\udc23", "?"))
}

fn warnings(map: &str) -> String {
    LoadedMap::read("isles.map", map.into()).unwrap().warnings().into_iter().map(|one| one.message).join("\n")
}

/// The event that a battle between 1:0 and 3:0 adds, and its index.
fn added_event(map: &str) -> (usize, Value) {
    let events = section(&fought(map.as_bytes(), "1:0", "3:0").0, EVENTS);
    events.as_array().unwrap().iter().cloned().find_position(|event| event["type"] == "battle").unwrap()
}

#[test]
fn each_version_gets_its_own_form_of_marker_and_no_change_to_its_notes_or_picture() {
    for (version, icon, tags, changed_sections) in [
        ("1.152.0", "⚔️", Value::Null, &[STATES, MARKERS][..]),
        ("1.154.0", "glyph-2694-fe0f", Value::Null, &[STATES, MARKERS]),
        ("1.155.0", "glyph-2694-fe0f", json!([]), &[STATES, MARKERS]),
        ("1.158.0", "glyph-2694-fe0f", json!([]), &[STATES, MARKERS]),
        ("1.159.0", "glyph-2694-fe0f", json!([]), &[STATES, MARKERS, EVENTS]),
    ] {
        let map = isles_of_version(version).replace("Stonegate", "Stone & <gate>");
        let (after, record) = fought(map.as_bytes(), "1:0", "3:0");
        let pairs = sections(map.as_bytes()).into_iter().zip_eq(sections(&after));
        assert_eq!(pairs.positions(|(old, new)| old != new).collect_vec(), changed_sections, "{version}");

        let marker = &section(&after, MARKERS)[1];
        assert_eq!([&marker["i"], &marker["icon"], &marker["tags"]], [&json!(5), &json!(icon), &tags]);
        assert_eq!(marker["name"], "Battle of Stone & <gate>");
        assert!(marker["note"].as_str().unwrap().starts_with("Battle of Stone &amp; &lt;gate&gt;, 412 LW."));
        assert_eq!(
            regiments_json(after).unwrap()[3]["units"],
            record["defenders"]["regiments"][0]["survivors"]
        );
    }
}

#[test]
fn a_regiment_has_its_note_extended_or_gets_one() {
    let (after, _) = fought(LATER_ISLES.as_bytes(), "1:0", "3:0");
    assert!(
        sections(&after)[STATES]
            .contains(r#""note":"Raised in 400. \udc23<br><br>Battle of Stonegate (412 LW): "#)
    );
    let defender = &section(&after, STATES)[3]["military"][0];
    assert!(defender["note"].as_str().unwrap().starts_with("Battle of Stonegate (412 LW): "));
}

#[test]
fn survivors_are_written_as_points_and_a_count_that_is_unchanged_keeps_its_text() {
    let map = changed(LATER_ISLES, r#""war mages":0.03,"fleet":0"#, r#""war mages":0.00025,"fleet":0.0"#);
    let (after, record) = fought(map.as_bytes(), "1:0", "3:0");
    let survivors = &record["attackers"]["regiments"][0]["survivors"];
    assert_eq!(survivors["war mages"], 1);
    assert!(sections(&after)[STATES].contains(r#""war mages":0.00025,"fleet":0.0"#));

    let regiment = &section(&after, STATES)[1]["military"][0];
    assert_eq!(regiment["u"]["infantry"], survivors["infantry"].as_f64().unwrap() / 1000.0);
    let points = regiment["u"].as_object().unwrap().values().map(|points| points.as_f64().unwrap());
    assert_eq!(regiment["a"], points.sum::<f64>());
}

#[test]
fn survivors_read_back_exactly_at_any_population_rate() {
    for rate in ["3", "70", "333.3", "1e7", "1e11"] {
        let map = changed(LATER_ISLES, r#""scale":1000"#, &format!(r#""scale":{rate}"#));
        let (after, record) = fought(map.as_bytes(), "1:0", "3:0");
        assert_eq!(
            regiments_json(after).unwrap()[3]["units"],
            record["defenders"]["regiments"][0]["survivors"]
        );
    }
}

#[test]
fn a_battle_becomes_an_event_of_its_war() {
    let (after, _) = fought(LATER_ISLES.as_bytes(), "1:0,1:2", "3:0");
    let mut event = section(&after, EVENTS)[2].take();
    assert_eq!(event["note"].take(), section(&after, MARKERS)[1]["note"]);
    let expected = json!({
        "i": 4, "type": "battle", "name": "Battle of Stonegate", "start": "412", "end": "412", "parent": 1,
        "cell": 7, "x": 51.0, "y": 30.0, "attackers": [1], "defenders": [3],
        "winner": null, "status": ["attackers victory", "defenders defeat"],
        "regiments": [{"state": 1, "i": 0}, {"state": 1, "i": 2}, {"state": 3, "i": 0}],
        "note": null, "tags": ["battle"],
    });
    assert_eq!(event, expected);
}

#[test]
fn events_stay_in_order_of_their_dates() {
    let place = |old: &str, new: &str| {
        let (index, event) = added_event(&changed(LATER_ISLES, old, new));
        (index, event["start"].as_str().unwrap().to_owned(), event["parent"].as_u64())
    };
    assert_eq!(place(r#""start":"1000""#, r#""start":"412-01-01""#), (3, "412".into(), Some(1)));
    assert_eq!(place(r#""start":"1000""#, r#""start":"412-02""#), (2, "412".into(), Some(1)));
    assert_eq!(place("411-11", "412-06-03"), (2, "412-06-03".into(), Some(1)));
    assert_eq!(place(r#""411-11""#, r#""411-11","end":"412""#), (2, "412".into(), None));
    assert_eq!(place(r#""attackers":[3]"#, r#""attackers":[2]"#), (2, "412".into(), None));
    assert_eq!(place(r#""year":412"#, r#""year":-21"#), (0, "-21".into(), None));
    assert_eq!(place(r#""year":412"#, r#""year":-3"#), (1, "-3".into(), None));

    let without_events = format!("{}\r\n[]", sections(LATER_ISLES.as_bytes())[..EVENTS].join("\r\n"));
    assert_eq!(added_event(&without_events).1["i"], 0);
}

#[test]
fn a_type_that_the_rules_lack_fights_as_melee_and_is_named_if_anyone_has_it() {
    let scenario = set_up(LATER_ISLES.as_bytes(), "1:0", "3:0").unwrap().scenario_json().unwrap();
    assert_eq!(scenario["roster"][0], json!({"name": "levies", "type": "melee", "power": 0.25}));
    assert!(warnings(LATER_ISLES).starts_with("levies fight as melee units"));
    assert_eq!(warnings(&isles_of_version("1.156.0")), "");
}

#[test]
fn a_version_that_is_newer_or_missing_is_warned_of() {
    assert!(warnings(&isles_of_version("1.161.0")).contains("version 1.161.0 of the generator"));
    assert!(!warnings(&isles_of_version("1.160.7")).contains("version"));
    assert!(warnings(&changed(ISLES, "1.108.11", "undefined")).contains("version field has `undefined`"));
}

#[test]
fn a_map_that_cannot_be_written_is_refused_before_the_battle() {
    let newer = isles_of_version("1.170.0");
    for (map, cause) in [
        (changed(LATER_ISLES, r#"{"graph""#, r#"{"viewOnly":true,"graph""#), "view-only"),
        (
            changed(LATER_ISLES, r#"{"i":3,"type""#, &format!(r#"{{"i":{},"type""#, u64::MAX)),
            "id is too large",
        ),
        (changed(&newer, r#"[{"i":4,"x""#, r#"[{"id":4,"x""#), "layout is not understood: section 35"),
        (newer.replace(r#""start""#, r#""from""#), "layout is not understood: section 56"),
    ] {
        let battle = set_up(map.as_bytes(), "1:0", "3:0").unwrap();
        let error = battle.check_writable(&battle.draft().unwrap().build(&NoFiles).unwrap()).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}
