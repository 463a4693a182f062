//! Reading and searching a small map. The tests of writing one share its helpers.

use base64::Engine;
use itertools::Itertools;
use serde_json::Value;

use super::*;
use crate::input::{Result, argument, gzip};

/// Sixteen grid points. The first column is sea. The second is coast, which adds two more cells.
pub const ISLES: &str = include_str!("../../tests/fixtures/isles.map");

/// The same world as version 1.160 would save it, with levies in regiment 1:0, a war, and half surrogate pairs.
pub const LATER_ISLES: &str = include_str!("../../tests/fixtures/isles-1.160.map");

/// The later map under another version number. Before 1.157 it has the first map's troops.
pub fn isles_of_version(version: &str) -> String {
    let mut sections = LATER_ISLES.split("\r\n").collect_vec();
    if version < "1.157" {
        sections[14] = ISLES.split("\r\n").nth(14).unwrap();
    }
    if version < "1.159" {
        sections.truncate(56);
    }
    sections.join("\r\n").replacen("1.160.0", version, 1)
}

/// The map with one piece of its text replaced.
pub fn changed(map: &str, old: &str, new: &str) -> String {
    assert!(map.contains(old), "{old}");
    map.replacen(old, new, 1)
}

pub fn read(bytes: impl Into<Vec<u8>>) -> Result<World> {
    World::read(&MapFile::open("isles.map", bytes.into())?)
}

pub fn regiments_json(bytes: impl Into<Vec<u8>>) -> Result<Value> {
    Ok(serde_json::to_value(read(bytes)?.regiments).unwrap())
}

pub fn base64(text: &str) -> String {
    let escaped = percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC);
    base64::prelude::BASE64_STANDARD.encode(escaped.to_string())
}

/// The map with every line end made LF, and with every one made CRLF.
pub fn with_changed_line_ends() -> [String; 2] {
    let all_lf = ISLES.replace("\r\n", "\n");
    let all_crlf = all_lf.replace('\n', "\r\n");
    [all_lf, all_crlf]
}

#[test]
fn a_map_reads_the_same_in_every_container_and_with_any_line_ends() {
    let containers = [
        gzip(ISLES.as_bytes()),
        base64(ISLES).into(),
        gzip(base64(ISLES).as_bytes()),
        format!("\u{feff}{ISLES}\r\n").into(),
    ];
    for bytes in containers.into_iter().chain(with_changed_line_ends().map(String::into_bytes)) {
        assert_eq!(regiments_json(bytes).unwrap(), regiments_json(ISLES).unwrap());
    }
}

#[test]
fn any_distance_from_the_coast_can_be_read() {
    let inland = |distance: i32| ISLES.replacen("-1,1,2,3,", &format!("-1,1,2,{distance},"), 1);
    assert_ne!(inland(i32::MIN), ISLES);
    assert_eq!(regiments_json(inland(i32::MIN)).unwrap(), regiments_json(ISLES).unwrap());
}

#[test]
fn the_settings_are_read_when_the_options_contain_their_separator() {
    let world = read(ISLES).unwrap();
    assert_eq!(
        (world.name.as_str(), world.year, world.era.as_str(), world.cell_count()),
        ("Two Isles", Some(412.0), "LW", Some(18))
    );
    assert_eq!(world.states.iter().map(|state| state.id).collect_vec(), [1, 3]);
}

#[test]
fn a_regiment_is_found_by_its_id_or_by_words_of_its_name() {
    let world = read(ISLES).unwrap();
    let found = |typed: &str| world.find_regiment(&argument("", "regiment", typed)).map(MapRegiment::code);
    for typed in
        ["1:2", "royal guard", "Guard", "avaria:2", "1:Royal", "Avaria Royal", "Royal Guard of Avaria"]
    {
        assert_eq!(found(typed).unwrap(), "1:2", "{typed}");
    }
    assert_eq!(found("BÖRLAND 1st").unwrap(), "3:0");
}

#[test]
fn a_curly_apostrophe_finds_a_straight_one_and_the_other_way_round() {
    for (on_the_map, typed) in [("King's Guard", "King’s Guard"), ("King’s Guard", "King's Guard")] {
        // The longer name has all the same words, so only a match of the whole name tells them apart.
        let map = ISLES.replace("Royal Guard", on_the_map).replace("Marsh Watch", "King's Guardians");
        let world = read(map).unwrap();
        assert_eq!(world.find_regiment(&argument("", "regiment", typed)).unwrap().code(), "1:2");
        assert_eq!(world.filter_regiments(&[], Some(typed)).unwrap().len(), 2);
    }
}

#[test]
fn each_invalid_file_is_refused_with_its_cause() {
    let packed = gzip(ISLES.as_bytes());
    for (bytes, cause) in [
        (b"{\"cells\": []}".to_vec(), "not a Fantasy Map Generator map"),
        (b"name|rank|number".to_vec(), "not a Fantasy Map Generator map"),
        (b"\x89PNG\r\n\x1a\n0000000000000000000000000000".to_vec(), "not a Fantasy Map Generator map"),
        (packed[..packed.len() / 2].to_vec(), "cut off"),
        (format!("{ISLES}\r\n[[1027.").into(), "cut off"),
        (base64(ISLES).as_bytes()[..1001].to_vec(), "cut off"),
        (ISLES.replace("\"military\":[{\"i\"", "\"gone\":[{\"i\"").into(), "has no regiments"),
        (ISLES.replace("|{\"year\"", "|[{\"year\"").replace("1.108.11", "1.22").into(), "has no regiments"),
        (ISLES.replace("|{\"year\"", "|[{\"year\"").into(), "version 1.108.11: section 1, the settings"),
        (ISLES.replace("\"bx\":51", "\"bx\":[").into(), "version 1.108.11: section 14"),
        (ISLES.replace("\"u\":", "\"v\":").into(), "regiment 1:0 (1st Regiment of Avaria) is left out"),
        (changed(LATER_ISLES, "1.160.0", "[object]").into(), "has `[object]` in its version field"),
        (changed(LATER_ISLES, "1.160.0", "1.160").into(), "has `1.160` in its version field"),
        (changed(LATER_ISLES, "\"scale\":1000", "\"scale\":0").into(), "the population rate"),
    ] {
        let error = regiments_json(bytes).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("Regenerate"), "{cause}: {error}");
    }
}

#[test]
fn a_map_cut_anywhere_up_to_its_markers_says_so() {
    let markers_end = ISLES.find("\"y\":1}]").unwrap() + 7;
    for length in (9..markers_end).chain([0, ISLES.len() - 1]) {
        let error = regiments_json(&ISLES.as_bytes()[..length])
            .err()
            .unwrap_or_else(|| panic!("{length} passed"))
            .to_string();
        assert!(error.contains("cut off"), "{length}: {error}");
    }
}

#[test]
fn only_the_command_is_told_of_map_list() {
    let error = read(ISLES).unwrap().find_regiment(&argument("", "regiment", "Zouaves")).err().unwrap();
    assert!(error.for_command().contains("sandtable map list"), "{error}");
    assert!(!error.to_string().contains("sandtable"), "{error}");
}

#[test]
fn a_damaged_list_of_rivers_matters_only_on_a_river() {
    let world = read(ISLES.replace(r#""name":"Ald""#, r#""name":7"#)).unwrap();
    let place = |code: &str| world.place_name(world.find_regiment(&argument("", "regiment", code)).unwrap());
    assert_eq!(place("3:4").unwrap(), Some("Stonegate"));
    assert!(place("3:1").unwrap_err().cause().contains("section 32"));
}
