//! Reading, fighting on and repairing real maps from several versions of the generator.

use super::integrity::{EVENTS, MARKERS, NOTES, PICTURE, STATES, Sections};
use super::*;

pub const MAPS: [&str; 4] = ["donteia-1.61", "koberzar-1.99.12-lf", "pitviland-1.108.11", "sania-1.147.1"];

pub const LATER_MAPS: [&str; 4] = ["1.152", "1.156", "1.157", "1.160"];

pub fn later_map(version: &str) -> PathBuf {
    sample(&format!("later-maps/sania-{version}.map.gz"))
}

pub fn unpacked(path: &Path) -> String {
    std::io::read_to_string(flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap())).unwrap()
}

fn sections(text: &str) -> Vec<String> {
    Sections::of(text).0
}

pub fn regiments(map: &Path) -> Vec<Value> {
    sandtable(&format!("map list {}", quoted(map)))["regiments"].as_array().unwrap().clone()
}

#[test]
fn every_sample_map_reads_as_the_generator_reads_it() {
    for map in MAPS {
        let expected = std::fs::read(sample(&format!("maps/{map}.expected.json"))).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let found = sandtable(&format!("map list {}", quoted(&sample(&format!("maps/{map}.map.gz")))));
        // Regiments are compared one by one first, so that a failure shows which differs.
        for (found, expected) in
            found["regiments"].as_array().unwrap().iter().zip(expected["regiments"].as_array().unwrap())
        {
            assert!(holds(found, expected), "{map}: {found} against {expected}");
        }
        assert!(holds(&found, &expected), "{map}");
    }
}

#[test]
fn every_later_map_reads_as_the_one_that_it_was_made_from() {
    let original = std::fs::read(sample("maps/sania-1.147.1.expected.json")).unwrap();
    for version in LATER_MAPS {
        let mut expected: Value = serde_json::from_slice(&original).unwrap();
        let mut found = sandtable(&format!("map list {}", quoted(&later_map(version))));
        expected["version"] = format!("{version}.0").into();
        if version >= "1.157" {
            assert_eq!(found["roster"].as_array_mut().unwrap().remove(0)["type"], "levies");
            let first = &mut expected["regiments"][0];
            first["units"]["levies"] = 250.into();
            first["total"] = (first["total"].as_u64().unwrap() + 250).into();
        }
        if version >= "1.159" {
            for (number, kind) in expected["roster"].as_array_mut().unwrap().iter_mut().enumerate() {
                let power = &found["roster"][number]["power"];
                assert!((power.as_f64().unwrap() / kind["power"].as_f64().unwrap() - 1.0).abs() < 0.01);
                kind["power"] = power.clone();
            }
        }
        assert!(holds(&found, &expected), "{version}");
    }
}

#[test]
fn a_fought_later_map_keeps_its_picture_and_notes_and_can_be_fought_on_again() {
    let folder = tempfile::tempdir().unwrap();
    for version in LATER_MAPS {
        let mut before = later_map(version);
        for battle in ["first", "second"] {
            let after = folder.path().join(format!("{version}-{battle}.gz"));
            fight_and_check_regiments(&before, &after);
            let events = (version >= "1.159").then_some(EVENTS);
            let expected: Vec<usize> = [STATES, MARKERS].into_iter().chain(events).collect();
            assert_eq!(changed_sections(&before, &after), expected, "{version}");
            before = after;
        }
    }
}

#[test]
fn a_fought_sample_map_differs_only_where_it_should_and_can_be_fought_on_again() {
    let folder = tempfile::tempdir().unwrap();
    for map in MAPS {
        let mut before = sample(&format!("maps/{map}.map.gz"));
        for battle in ["first", "second"] {
            let after = folder.path().join(format!("{map}-{battle}.gz"));
            fight_and_check_regiments(&before, &after);
            check_changed_sections(&before, &after);
            before = after;
        }
    }
}

/// The first regiment on land attacks the last. They must have the report's survivors, and no other may change.
fn fight_and_check_regiments(before: &Path, after: &Path) {
    let old = regiments(before);
    let can_fight_on_land = |regiment: &Value| regiment["naval"] == false && regiment["total"] != 0;
    let attacker = old.iter().position(can_fight_on_land).unwrap();
    let defender = old.iter().rposition(can_fight_on_land).unwrap();
    let code = |index: usize| format!("{}:{}", old[index]["state"], old[index]["id"]);
    let fight = sandtable(&format!(
        "map fight {} --attacker {} --defender {} --seed 1 -o {}",
        quoted(before),
        code(attacker),
        code(defender),
        quoted(after)
    ));

    for (index, new) in regiments(after).iter().enumerate() {
        if index == attacker || index == defender {
            let side = if index == attacker { "attackers" } else { "defenders" };
            assert!(holds(&new["units"], &fight["details"][side]["regiments"][0]["survivors"]));
        } else {
            assert_eq!(*new, old[index]);
        }
    }
}

/// Also checks that each of them, but for the picture, is still JSON.
fn changed_sections(before: &Path, after: &Path) -> Vec<usize> {
    let (old, new) = (sections(&unpacked(before)), sections(&unpacked(after)));
    let changed: Vec<usize> =
        (0..old.len().max(new.len())).filter(|&number| old.get(number) != new.get(number)).collect();
    for &number in changed.iter().filter(|&&number| number != PICTURE) {
        // Some of the generator's own notes hold half a surrogate pair, which a `Value` cannot.
        serde_json::from_str::<serde::de::IgnoredAny>(&new[number]).unwrap();
    }
    changed
}

fn check_changed_sections(before: &Path, after: &Path) {
    let mut expected = vec![NOTES, PICTURE, STATES];
    if sections(&unpacked(before)).len() > MARKERS {
        expected.push(MARKERS);
    }
    assert_eq!(changed_sections(before, after), expected, "{}", after.display());
}

#[test]
fn repair_restores_the_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let repaired = |map: &Path, name: &str| {
        let output = folder.path().join(name);
        run(&format!("map repair {} -o {}", quoted(map), quoted(&output)));
        output
    };
    let lf = sample("maps/koberzar-1.99.12-lf.map.gz");
    assert!(unpacked(&repaired(&lf, "repaired.gz")) == sections(&unpacked(&lf)).join("\r\n"));

    let (saved, changed) = (unpacked(&sample("maps/sania-1.147.1.map.gz")), folder.path().join("git.map"));
    std::fs::write(&changed, saved.replace("\r\n", "\n")).unwrap();
    assert!(std::fs::read_to_string(repaired(&changed, "repaired.map")).unwrap() == saved);
}
