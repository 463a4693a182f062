use std::io::Write;

use base64::Engine;
use itertools::Itertools;
use serde_json::Value;

use super::*;
use crate::dice::Seed;
use crate::games::battle::{BattleRecord, BySide};
use crate::input::{Result, Source, argument, parse};
use crate::scenario::{Draft, NoFiles};

/// Sixteen grid points. The first column is sea and the second coast, which gains two more cells.
const ISLES: &str = include_str!("../../../tests/fixtures/isles.map");

fn open(bytes: impl Into<Vec<u8>>) -> Result<MapFile> {
    MapFile::open("isles.map", bytes.into())
}

fn listed(bytes: impl Into<Vec<u8>>) -> Result<Value> {
    Ok(serde_json::to_value(World::read(&open(bytes)?)?.regiments).unwrap())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn base64(text: &str) -> String {
    let escaped = percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC);
    base64::prelude::BASE64_STANDARD.encode(escaped.to_string())
}

fn engaged<T>(
    map: &[u8],
    attackers: &str,
    defenders: &str,
    work: impl FnOnce(&Engagement) -> Result<T>,
) -> Result<T> {
    let file = open(map)?;
    let typed = |names: &str| names.split(',').map(|name| argument(name, "regiment", name)).collect();
    work(&Engagement::new(&World::read(&file)?, &BySide::new(typed(attackers), typed(defenders)))?)
}

/// The map after a battle, and the battle's own record.
fn fought(map: &[u8], attackers: &str, defenders: &str) -> (Vec<u8>, Value) {
    let fight = |engagement: &Engagement| {
        let mut scenario = engagement.scenario()?;
        scenario["type"] = "field".into();
        let game = Draft::new(parse(Source::new("battle", scenario.to_string()))?).build(&NoFiles)?.game;
        let mut dice = Seed::new(1).trial(1);
        let mut position = game.begin(&mut dice, &mut |_| {}).unwrap();
        for _ in 0..6 {
            position = position.next(&mut dice, &mut |_| {}).unwrap();
        }
        let account = position.account().unwrap();
        Ok((engagement.apply(account.details::<BattleRecord>().unwrap())?, account.details.to_json()))
    };
    engaged(map, attackers, defenders, fight).unwrap_or_else(|error| panic!("{error}"))
}

fn sections(map: &[u8]) -> Vec<&str> {
    str::from_utf8(map).unwrap().split("\r\n").collect()
}

fn json(section: &str) -> Value {
    serde_json::from_str(section).unwrap()
}

#[test]
fn a_map_reads_the_same_in_every_container_and_with_any_line_ends() {
    let (all_lf, all_crlf) = (ISLES.replace("\r\n", "\n"), ISLES.replace("\r\n", "\n").replace('\n', "\r\n"));
    let forms = [
        gzip(ISLES.as_bytes()),
        base64(ISLES).into(),
        gzip(base64(ISLES).as_bytes()),
        format!("\u{feff}{ISLES}\r\n").into(),
    ];
    for form in forms.into_iter().chain([all_lf.clone().into(), all_crlf.clone().into()]) {
        assert_eq!(listed(form).unwrap(), listed(ISLES).unwrap());
    }
    assert_eq!(open(ISLES).unwrap().changed_line_ends(), 0);
    for changed in [all_lf, all_crlf] {
        assert!(open(changed.clone()).unwrap().changed_line_ends() > 0);
        assert_eq!(open(changed).unwrap().repaired(), ISLES.as_bytes());
    }
}

#[test]
fn any_distance_from_the_coast_can_be_read() {
    let inland = |distance: i32| ISLES.replacen("-1,1,2,3,", &format!("-1,1,2,{distance},"), 1);
    assert_ne!(inland(i32::MIN), ISLES);
    assert_eq!(listed(inland(i32::MIN)).unwrap(), listed(ISLES).unwrap());
}

#[test]
fn the_settings_survive_a_bar_inside_the_options() {
    let file = open(ISLES).unwrap();
    let world = World::read(&file).unwrap();
    assert_eq!(
        (world.name.as_str(), world.year, world.era.as_str(), world.cell_count),
        ("Two Isles", Some(412.0), "LW", Some(18))
    );
    assert_eq!(world.states.iter().map(|state| state.id).collect_vec(), [1, 3]);
}

#[test]
fn a_battle_takes_its_ground_from_where_the_lead_defender_stands_now() {
    let scenario = |map: &str, defender: &str| {
        engaged(map.as_bytes(), "1:0", defender, |battle| battle.scenario()).unwrap()
    };
    let town = scenario(ISLES, "3:0");
    assert_eq!(
        (&town["place"], town["terrain"].to_string()),
        (&"Stonegate".into(), r#"{"walls":true,"citadel":false,"biome":4}"#.to_owned())
    );
    // From (51, 30) to the bases at (51, 10.5) and (70, 70), at 10 km a pixel.
    assert_eq!([&town["attackers"][0]["distance"], &town["defenders"][0]["distance"]], [195, 442]);
    assert_eq!(town["roster"][3].to_string(), r#"{"name":"war mages","type":"magical","power":6.5}"#);
    assert_eq!(scenario(ISLES, "3:1")["place"], "Ald River");
    assert_eq!(scenario(ISLES, "3:4")["place"], "Stonegate", "the nearest burg that still stands");

    let unlike_its_grid = ISLES.replace(r#""spacing":15"#, r#""spacing":99"#);
    assert_eq!(scenario(&unlike_its_grid, "3:0")["terrain"]["biome"], 13, "the stored cell");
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
fn a_regiment_is_found_by_its_id_or_by_words_of_its_name() {
    let file = open(ISLES).unwrap();
    let world = World::read(&file).unwrap();
    let found = |typed: &str| world.regiment(&argument("", "regiment", typed)).map(Regiment::code);
    for typed in
        ["1:2", "royal guard", "Guard", "avaria:2", "1:Royal", "Avaria Royal", "Royal Guard of Avaria"]
    {
        assert_eq!(found(typed).unwrap(), "1:2", "{typed}");
    }
    assert_eq!(found("BÖRLAND 1st").unwrap(), "3:0");
}

#[test]
fn each_unfit_choice_is_refused_with_its_cause() {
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
        let error = engaged(ISLES.as_bytes(), attackers, defenders, |_| Ok(())).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn each_unfit_file_is_refused_with_its_cause() {
    let packed = gzip(ISLES.as_bytes());
    for (bytes, cause) in [
        (b"{\"cells\": []}".to_vec(), "not a Fantasy Map Generator map"),
        (b"name|rank|number".to_vec(), "not a Fantasy Map Generator map"),
        (b"\x89PNG\r\n\x1a\n0000000000000000000000000000".to_vec(), "not a Fantasy Map Generator map"),
        (packed[..packed.len() / 2].to_vec(), "cut off"),
        (format!("{ISLES}\r\n[[1027.").into(), "cut off"),
        (base64(ISLES).as_bytes()[..1001].to_vec(), "cut off"),
        (ISLES.replace("\"military\":[{\"i\"", "\"gone\":[{\"i\"").into(), "has no regiments"),
        (ISLES.replace("|{\"year\"", "|[{\"year\"").into(), "has no regiments"),
        (ISLES.replace("\"bx\":51", "\"bx\":[]").into(), "version 1.108.11: section 14"),
        (ISLES.replace("\"infantry\":800", "\"infantry\":-8").into(), "regiment 1:2 has -8 infantry"),
    ] {
        let error = listed(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_map_cut_anywhere_up_to_its_markers_says_so() {
    let markers_end = ISLES.find("\"y\":1}]").unwrap() + 7;
    for length in (9..markers_end).chain([0, ISLES.len() - 1]) {
        let error = listed(&ISLES.as_bytes()[..length])
            .err()
            .unwrap_or_else(|| panic!("{length} passed"))
            .to_string();
        assert!(error.contains("cut off"), "{length}: {error}");
    }
}

#[test]
fn a_battle_changes_its_regiments_notes_picture_and_markers_and_no_other_byte() {
    let (after, record) = fought(ISLES.as_bytes(), "1:0", "3:0");
    let (old, new) = (sections(ISLES.as_bytes()), sections(&after));
    assert_eq!(old.iter().zip_eq(&new).positions(|(old, new)| old != new).collect_vec(), [4, 5, 14, 35]);

    let left = |side: &str, kind: &str| record[side]["regiments"][0]["survivors"][kind].as_u64().unwrap();
    let (foot, bows, mages) =
        (left("attackers", "infantry"), left("attackers", "archers"), left("attackers", "war mages"));
    let (guards, wall) = (left("defenders", "infantry"), left("defenders", "archers"));
    assert!(foot < 2000 && guards < 900);
    let states = old[14]
        .replace(
            r#"2000,"archers":600,"war mages":30,"fleet":0"#,
            &format!(r#"{foot},"archers":{bows},"war mages":{mages},"fleet":0"#),
        )
        .replace(r#"900,"archers":500"#, &format!(r#"{guards},"archers":{wall}"#));
    let totals = |text: &str| {
        text.replace("2630", &(foot + bows + mages).to_string()).replace("1400", &(guards + wall).to_string())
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
fn names_stay_text_in_the_notes() {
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
fn a_fought_map_keeps_its_container_and_line_ends_and_can_be_fought_on_again() {
    let plain = String::from_utf8(fought(ISLES.as_bytes(), "1:0", "3:0").0).unwrap();
    let (packed, _) = fought(&gzip(base64(ISLES).as_bytes()), "1:0", "3:0");
    let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..])).unwrap();
    let escaped = base64::prelude::BASE64_STANDARD.decode(unpacked).unwrap();
    assert_eq!(percent_encoding::percent_decode(&escaped).decode_utf8().unwrap(), plain);
    assert_eq!(
        fought(ISLES.replace('\r', "").as_bytes(), "1:0", "3:0").0,
        plain.replace('\r', "").as_bytes()
    );

    let (again, record) = fought(plain.as_bytes(), "3:0", "1:0");
    assert_eq!(
        record["defenders"]["regiments"][0]["entered"]["infantry"],
        listed(plain).unwrap()[0]["units"]["infantry"]
    );
    assert_eq!(json(sections(&again)[35])[2]["i"], 6);
}

#[test]
fn a_layer_that_is_off_is_left_off_and_empty_lists_are_begun() {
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
fn a_marker_can_follow_the_highest_number() {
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
        .map(|total| write::label(total, false));
    assert_eq!(land, ["0", "99999", "100K", "999K", "1M", "1.3M", "123M", "1.2B"]);
    assert_eq!(
        [999, 1000, 1250, 12_500].map(|total| write::label(total, true)),
        ["999", "1K", "1.3K", "13K"]
    );
}
