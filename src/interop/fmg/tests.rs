//! Setting up battles on a small map, and writing their results into it.

use std::sync::Arc;

use base64::Engine;
use itertools::Itertools;
use serde_json::Value;

use super::editor::total_label;
use super::*;
use crate::dice::Seed;
use crate::games::battle::BySide;
use crate::input::{Result, UNPACKED_LIMIT, gzip};
use crate::scenario::{File, Loader, NoFiles, Setting};
use crate::world::LoadedMap;
use crate::world::tests::{ISLES, base64, changed, regiments_json, with_changed_line_ends};
use crate::world::{MapFile, World};

/// Each side is a list of regiments, separated by commas.
pub fn set_up(map: &[u8], attackers: &str, defenders: &str) -> Result<MapBattle> {
    let map = Arc::new(LoadedMap::read("isles.map", map.to_vec())?);
    MapBattle::from_names(map, &BySide::new(attackers.split(',').collect(), defenders.split(',').collect()))
}

/// Fights six iterations of a field battle. Gives the map after it, and the battle's record.
fn fight(battle: &MapBattle) -> (Vec<u8>, Value) {
    let settings = [Setting::parse("--set", "type=field").unwrap()];
    let game = battle.draft_with(&settings, &NoFiles).unwrap().build(&NoFiles).unwrap().game;
    let mut dice = Seed::new(1).trial(1);
    let mut position = game.begin(&mut dice, &mut |_| {}).unwrap();
    for _ in 0..6 {
        position = position.next(&mut dice, &mut |_| {}).unwrap();
    }
    let account = position.account().unwrap();
    let written = battle.write_result(battle_record(Some(&account)).unwrap()).unwrap();
    (written, account.details.to_json())
}

pub fn fought(map: &[u8], attackers: &str, defenders: &str) -> (Vec<u8>, Value) {
    fight(&set_up(map, attackers, defenders).unwrap())
}

pub fn sections(map: &[u8]) -> Vec<&str> {
    str::from_utf8(map).unwrap().split("\r\n").collect()
}

pub fn json(section: &str) -> Value {
    serde_json::from_str(section).unwrap()
}

#[test]
fn the_bytes_from_a_loader_become_a_world_that_outlives_its_file() {
    struct OneMap;
    impl Loader for OneMap {
        fn load_bytes(&self, path: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
            Ok(Some(File { name: path.to_owned(), bytes: gzip(ISLES.as_bytes()) }))
        }
    }
    let File { name, bytes } = OneMap.load_bytes("isles.map.gz", None, UNPACKED_LIMIT).unwrap().unwrap();
    let world = Arc::new(World::read(&MapFile::open(&name, bytes).unwrap()).unwrap());
    // This compiles only if a world is `Send + Sync + 'static`, as anything that a game holds must be.
    let summary = std::thread::spawn(move || (world.name.clone(), world.regiments.len()));
    assert_eq!(summary.join().unwrap(), ("Two Isles".to_owned(), 8));
}

#[test]
fn writing_a_result_leaves_the_loaded_map_as_it_was() {
    let map = Arc::new(LoadedMap::read("isles.map", ISLES.into()).unwrap());
    for (attacker, defender) in [("1:0", "3:0"), ("3:0", "1:0")] {
        let battle =
            MapBattle::from_names(map.clone(), &BySide::new(vec![attacker], vec![defender])).unwrap();
        assert_eq!(fight(&battle), fought(ISLES.as_bytes(), attacker, defender));
    }
}

#[test]
fn changed_line_ends_are_counted_and_repaired() {
    let open = |text: &str| MapFile::open("isles.map", text.into()).unwrap();
    assert_eq!(count_changed_line_ends(&open(ISLES)), 0);
    for changed in with_changed_line_ends() {
        assert!(count_changed_line_ends(&open(&changed)) > 0);
        assert_eq!(repair_line_ends(&open(&changed)), ISLES.as_bytes());

        let warnings = LoadedMap::read("isles.map", changed.into()).unwrap().warnings();
        assert!(warnings[0].message.contains("line ends") && !warnings[0].message.contains("sandtable"));
    }
}

#[test]
fn a_setting_cannot_change_an_id_and_only_the_command_is_told_of_flags() {
    let settings = [Setting::parse("--set", "attackers.0.id=1:2").unwrap()];
    let error =
        set_up(ISLES.as_bytes(), "1:0", "3:0").unwrap().draft_with(&settings, &NoFiles).err().unwrap();
    assert!(error.for_command().contains("--attacker"), "{error}");
    assert!(!error.advice().unwrap().contains("--"), "{error}");
}

#[test]
fn losses_go_to_the_chosen_regiment_when_another_has_its_id() {
    let map = ISLES.replace(r#"{"i":2,"a":800"#, r#"{"i":0,"a":800"#);
    assert_ne!(map, ISLES);
    let (after, _) = fought(map.as_bytes(), "Royal Guard", "3:0");
    let regiments = regiments_json(after).unwrap();
    assert_eq!(regiments[0]["total"], 2630);
    assert!(regiments[1]["total"].as_u64().unwrap() < 800);
}

#[test]
fn regiments_that_share_an_id_both_fight_and_each_keeps_its_own_note_and_label() {
    let map = changed(ISLES, r#"{"i":2,"a":800"#, r#"{"i":0,"a":800"#);
    let (after, record) = fought(map.as_bytes(), "1:0B,1:0a", "3:0");
    let regiments = regiments_json(after).unwrap();
    assert_eq!(regiments[1]["units"], record["attackers"]["regiments"][0]["survivors"]);
    assert_eq!(regiments[0]["units"]["archers"], record["attackers"]["regiments"][1]["survivors"]["archers"]);

    let (after, _) = fought(map.as_bytes(), "Royal Guard", "3:0");
    let first_note = |map: &[u8]| json(sections(map)[4])[0].clone();
    assert_eq!(first_note(&after), first_note(ISLES.as_bytes()));
    assert!(sections(&after)[5].contains(">2630<"));

    let own_note = r#"{"id":"regiment1-0","name":"👑 Royal Guard","legend":"Loyal."},{"id":"regiment3-1""#;
    let own_label = r#"<g id="regiment1-0" data-name="Royal Guard"><text>800</text></g><g id="regiment3-0">"#;
    let map =
        changed(&changed(&map, r#"{"id":"regiment3-1""#, own_note), r#"<g id="regiment3-0">"#, own_label);
    let (after, record) = fought(map.as_bytes(), "Royal Guard", "3:0");
    let survivors = &record["attackers"]["regiments"][0]["survivors"]["infantry"];
    assert_eq!(first_note(&after), first_note(ISLES.as_bytes()));
    assert!(json(sections(&after)[4])[1]["legend"].as_str().unwrap().starts_with("Loyal.<br><br>Battle of"));
    assert!(sections(&after)[5].contains(&format!("Guard\"><text>{survivors}<")));
    assert!(sections(&after)[5].contains(">2630<"));
}

#[test]
fn a_regiment_with_odd_counts_is_written_with_plain_ones() {
    let map = changed(
        ISLES,
        r#"2000,"archers":600,"war mages":30,"fleet":0"#,
        r#""2000","archers":599.5,"war mages":30,"fleet":-4"#,
    );
    assert_eq!(fought(map.as_bytes(), "1:0", "3:0"), fought(ISLES.as_bytes(), "1:0", "3:0"));
}

#[test]
fn a_battle_with_other_units_than_the_map_has_is_refused_before_it_is_fought() {
    let battle = set_up(ISLES.as_bytes(), "1:0,1:2", "3:0").unwrap();
    let check = |settings: &[&str]| {
        let settings = settings.iter().map(|typed| Setting::parse("--set", typed).unwrap()).collect_vec();
        battle.check_writable(&battle.draft_with(&settings, &NoFiles).unwrap().build(&NoFiles).unwrap())
    };
    check(&["attackers.1.joins_after=3", "attackers.0.name=Host", "strength_factor.attackers=2"]).unwrap();
    for settings in [
        &["ratio=3:1"][..],
        &["attackers.0.units.infantry=2001"],
        &["attackers.0.units.infantry=0"],
        &["defenders.0.units.fleet=1"],
        &["attackers.1.joins_after=3", "attackers.1.units.infantry=5"],
    ] {
        assert!(
            check(settings).unwrap_err().cause().contains("has other units than regiment"),
            "{settings:?}"
        );
    }
}

#[test]
fn a_battle_in_which_a_setting_has_replaced_a_regiment_is_not_written() {
    let battle = set_up(ISLES.as_bytes(), "1:0", "3:0").unwrap();
    for id in ["", ", id = '1:2'"] {
        let typed = format!("attackers.0={{ name = 'X', units = {{ infantry = 800 }}{id} }}");
        let draft = battle.draft_with(&[Setting::parse("--set", &typed).unwrap()], &NoFiles).unwrap();
        let error = battle.check_writable(&draft.build(&NoFiles).unwrap()).unwrap_err();
        assert!(error.cause().contains("(1:0) is not among the attackers"), "{error}");
    }
    assert!(battle.expand_order("add d 3:1 infantry=10").unwrap_err().cause().contains("cannot have an id"));
}

#[test]
fn the_markers_note_names_every_regiment_of_a_side() {
    let (map, _) = fought(ISLES.as_bytes(), "1:0,1:2", "3:0");
    let map = String::from_utf8(map).unwrap();
    assert!(map.contains("%. Regiments: 1st Regiment and Royal Guard of Avaria. Initial forces"));
}

#[test]
fn a_count_that_is_no_number_is_left_in_the_map() {
    let map = changed(ISLES, r#""fleet":0"#, r#""fleet":"1,958""#);
    assert!(sections(&fought(map.as_bytes(), "1:0", "3:0").0)[14].contains(r#""fleet":"1,958""#));
}

#[test]
fn a_battle_takes_its_terrain_from_where_the_lead_defender_stands_now() {
    let scenario =
        |map: &str, defender: &str| set_up(map.as_bytes(), "1:0", defender).unwrap().scenario_json().unwrap();
    let town = scenario(ISLES, "3:0");
    assert_eq!(
        (&town["place"], town["terrain"].to_string()),
        (&"Stonegate".into(), r#"{"walls":true,"citadel":false,"biome":"grassland"}"#.to_owned())
    );
    // From (51, 30) to the bases at (51, 10.5) and (70, 70), at 10 km a pixel.
    assert_eq!([&town["attackers"][0]["distance"], &town["defenders"][0]["distance"]], [195, 442]);
    assert_eq!(town["roster"][3].to_string(), r#"{"name":"war mages","type":"magical","power":6.5}"#);
    assert_eq!(scenario(ISLES, "3:1")["place"], "Ald River");
    assert_eq!(scenario(ISLES, "3:4")["place"], "Stonegate", "the nearest burg that still stands");

    let mismatched_grid = ISLES.replace(r#""spacing":15"#, r#""spacing":99"#);
    assert_eq!(scenario(&mismatched_grid, "3:0")["terrain"]["biome"], 13, "the stored cell");
    let flawed = ISLES.replace(r#""crew":100,"power":50"#, r#""power":null"#);
    assert_eq!(
        scenario(&flawed, "3:0")["roster"].as_array().unwrap().len(),
        3,
        "a flawed kind that nobody fields"
    );
    let oldest = ISLES.replace(r#""power":50,"#, "");
    assert_eq!(scenario(&oldest, "3:0")["roster"][2]["power"], 100, "the crew");
}

#[test]
fn each_invalid_choice_is_refused_with_its_cause() {
    for (attackers, defenders, cause) in [
        ("1st Regiment", "3:0", "1st Regiment of Avaria (1:0) or 1st Regiment of Börland (3:0)"),
        ("1:1", "3:0", "no regiment `1:1`"),
        ("2:0", "3:0", "no state `2`"),
        ("Royal Gaurd", "3:0", "did you mean Royal Guard of Avaria (1:2)?"),
        ("1:0", "1:2,3:0", "both leads are of Avaria"),
        ("1:0", "3:0,1:0", "is named twice"),
        ("1:0", "3:2", "Ghosts of Börland (3:2) has no units left"),
        ("1:0", "3:0,3:3", "has `cavalry`, which is not in the map's roster"),
    ] {
        let error = set_up(ISLES.as_bytes(), attackers, defenders).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_battle_changes_its_regiments_notes_picture_and_markers_and_no_other_byte() {
    let (after, record) = fought(ISLES.as_bytes(), "1:0", "3:0");
    let (old, new) = (sections(ISLES.as_bytes()), sections(&after));
    assert_eq!(old.iter().zip_eq(&new).positions(|(old, new)| old != new).collect_vec(), [4, 5, 14, 35]);

    let survivors =
        |side: &str, kind: &str| record[side]["regiments"][0]["survivors"][kind].as_u64().unwrap();
    let (infantry, archers, mages) = (
        survivors("attackers", "infantry"),
        survivors("attackers", "archers"),
        survivors("attackers", "war mages"),
    );
    let (defending_infantry, defending_archers) =
        (survivors("defenders", "infantry"), survivors("defenders", "archers"));
    assert!(infantry < 2000 && defending_infantry < 900);
    let states = old[14]
        .replace(
            r#"2000,"archers":600,"war mages":30,"fleet":0"#,
            &format!(r#"{infantry},"archers":{archers},"war mages":{mages},"fleet":0"#),
        )
        .replace(r#"900,"archers":500"#, &format!(r#"{defending_infantry},"archers":{defending_archers}"#));
    let totals = |text: &str| {
        text.replace("2630", &(infantry + archers + mages).to_string())
            .replace("1400", &(defending_infantry + defending_archers).to_string())
    };
    assert_eq!(new[14], totals(&states));

    let marker = r##"<svg id="marker5" viewBox="0 0 30 30" width="30" height="30" x="36" y="0"><circle cx="15" cy="15" r="10" fill="#fff" stroke="#000"/><text x="50%" y="52%" font-size="12px">⚔️</text></svg>"##;
    assert_eq!(new[5], totals(old[5]).replace("rescale=\"1\">", &format!("rescale=\"1\">{marker}")));
    assert_eq!(
        new[35],
        r#"[{"i":4,"x":1,"y":1},{"i":5,"x":51,"y":30,"cell":7,"icon":"⚔️","type":"battlefields","dy":52}]"#
    );
    insta::assert_snapshot!(new[4].replace("},{", "},\n{").replace("<br>", "<br>\n"), @r#"
    [{"id":"regiment1-0","name":"1st Regiment","legend":"Raised in 400.\r\nKnown as \"the First\"<br>
    <br>
    Battle of Stonegate (412 LW): a stalemate. The regiment took considerable losses. Initial forces: 2,000 infantry, 600 archers and 30 war mages. Casualties: 258 infantry, 75 archers and 4 war mages."},
    {"id":"regiment3-1","name":"Wolves"},
    {"id":"marker4","name":"Well","legend":""},
    {"id":"marker5","name":"Battle of Stonegate","legend":"Battle of Stonegate, 412 LW. 1st Regiment of Avaria attacked 1st Regiment of Börland. The field battle ended when the fighting was broken off. Verdict: a stalemate.<br>
    <br>
    Attackers lost 13%. Initial forces: 2,000 infantry, 600 archers and 30 war mages. Casualties: 258 infantry, 75 archers and 4 war mages.<br>
    Defenders lost 15%. Initial forces: 900 infantry and 500 archers. Casualties: 135 infantry and 81 archers.<br>
    <br>
    Phases, attackers / defenders:<br>
    Skirmish / skirmish (×4)<br>
    Melee / melee (×2)"}]
    "#);
}

#[test]
fn names_are_escaped_in_the_notes() {
    let map = ISLES.replace("\"Ald\"", r#""<i>A\nld</i>""#).replace("\"LW\"", "\"<LW>\"");
    let (after, _) = fought(map.as_bytes(), "1:0", "3:1");
    let notes = json(sections(&after)[4]);
    assert_eq!(notes[3]["name"], "Battle of &lt;i&gt;A\nld&lt;/i&gt; River");
    assert!(
        notes[3]["legend"]
            .as_str()
            .unwrap()
            .contains("&lt;b&gt;Wolves&lt;/b&gt; &amp; &quot;Co&quot; of Börland")
    );
    assert!(notes[1]["legend"].is_string() && !notes.to_string().replace("<br>", "").contains('<'));
}

#[test]
fn a_fought_map_keeps_its_container_has_the_right_line_ends_and_can_be_fought_on_again() {
    let plain = String::from_utf8(fought(ISLES.as_bytes(), "1:0", "3:0").0).unwrap();
    let (packed, _) = fought(&gzip(base64(ISLES).as_bytes()), "1:0", "3:0");
    let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..])).unwrap();
    let escaped = base64::prelude::BASE64_STANDARD.decode(unpacked).unwrap();
    assert_eq!(percent_encoding::percent_decode(&escaped).decode_utf8().unwrap(), plain);
    for wrong in with_changed_line_ends() {
        assert_eq!(fought(wrong.as_bytes(), "1:0", "3:0").0, plain.as_bytes());
    }
    let broken_label = changed(ISLES, ">2630<", ">26\r\n30<");
    assert_eq!(fought(broken_label.as_bytes(), "1:0", "3:0").0, plain.as_bytes());

    let (again, record) = fought(plain.as_bytes(), "3:0", "1:0");
    assert_eq!(
        record["defenders"]["regiments"][0]["entered"]["infantry"],
        regiments_json(plain).unwrap()[0]["units"]["infantry"]
    );
    assert_eq!(json(sections(&again)[35])[2]["i"], 6);
}

#[test]
fn a_layer_that_is_off_is_left_off_and_empty_lists_get_their_first_item() {
    let mut map = sections(ISLES.as_bytes());
    (map[4], map[5], map[35]) = ("[]", r#"<svg><g id="armies"/><g id="markers"/></svg>"#, "[]");
    let (after, _) = fought(map.join("\r\n").as_bytes(), "1:0", "3:0");
    let new = sections(&after);
    assert_eq!(
        (new[5], &json(new[4])[0]["id"], &json(new[35])[0]["i"]),
        (map[5], &"marker0".into(), &0.into())
    );
}

#[test]
fn a_map_from_before_marker_lists_gets_its_marker_in_the_picture() {
    let mut map = sections(ISLES.as_bytes())[..34].to_vec();
    (map[0], map[4], map[5]) =
        ("1.61|", r#"[{"id":"markerElement1"}]"#, r#"<svg><g id="defs-markers"></g><g id="markers"/></svg>"#);
    let (once, _) = fought(map.join("\r\n").as_bytes(), "1:0", "3:0");
    let (twice, _) = fought(&once, "1:0", "3:0");
    let new = sections(&twice);
    assert_eq!((new.len(), new[5].matches("<symbol id=\"marker_battlefield\"").count()), (34, 1));
    assert!(
        new[5].contains(r#"<g id="markers"><use id="markerElement3""#) && new[5].ends_with("/></g></svg>")
    );
    assert!(new[5].contains(r##"<use id="markerElement2" xlink:href="#marker_battlefield" data-id="#marker_battlefield" data-x="51" data-y="30" x="36" y="0""##));
    assert_eq!(json(new[4])[2]["id"], "markerElement3");
}

#[test]
fn a_new_marker_can_follow_one_with_the_highest_possible_number() {
    let last = u64::MAX;
    let map = ISLES
        .replace(r#"[{"i":4,"x""#, &format!(r#"[{{"i":{last},"x""#))
        .replace("marker4", &format!("marker{last}"));
    let after = fought(map.as_bytes(), "1:0", "3:0").0;
    assert_eq!(sections(&after)[4].matches("marker18446744073709551616").count(), 1);
}

#[test]
fn labels_are_shortened_as_the_generator_does() {
    let land = [0, 99_999, 100_000, 999_499, 1_000_000, 1_250_000, 123_456_789, 1_150_000_000]
        .map(|total| total_label(total, false));
    assert_eq!(land, ["0", "99999", "100K", "999K", "1M", "1.3M", "123M", "1.2B"]);
    assert_eq!([999, 1000, 1250, 12_500].map(|total| total_label(total, true)), ["999", "1K", "1.3K", "13K"]);
}
