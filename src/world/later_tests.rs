//! Reading the maps of version 1.152 and later, and maps with flaws.

use itertools::Itertools;

use super::cells::Lattice;
use super::tests::{ISLES, LATER_ISLES, base64, changed, isles_of_version, read, regiments_json};
use super::*;
use crate::input::argument;

fn guards_infantry(map: &str) -> u64 {
    read(map).unwrap().regiments[1].units["infantry"]
}

#[test]
fn versions_are_ordered_as_the_generator_orders_them() {
    let ordered =
        ["0.9b", "1.61", "1.73.1", "1.732", "1.99.12", "1.108.11", "1.157.0", "1.160.9", "1.161.0", "2.0.0"];
    let versions = ordered.map(|text| Version::parse(text).unwrap());
    assert!(versions.iter().tuple_windows().all(|(earlier, later)| earlier < later));
    assert_eq!(versions.iter().position(|version| version.is_newer_than_known()), Some(8));
    assert_eq!(["", "v", "1", "1.", "[object]"].map(Version::parse), [None; 5]);
}

#[test]
fn every_later_version_gives_the_same_world() {
    for version in ["1.152.0", "1.156.1", "1.157.0", "1.160.0", "1.175.2"] {
        let world = read(isles_of_version(version)).unwrap();
        assert_eq!((world.name.as_str(), world.date().as_deref()), ("Two Isles", Some("412 LW")));
        assert_eq!(
            (world.distance_unit.as_str(), world.distance_scale, world.cell_count()),
            ("km", 10.0, Some(18))
        );
        let mut expected = regiments_json(ISLES).unwrap();
        if version >= "1.157" {
            (expected[0]["units"]["levies"], expected[0]["total"]) = (250.into(), 2880.into());
        }
        assert_eq!(serde_json::to_value(&world.regiments).unwrap(), expected, "{version}");
        assert_eq!(world.regiment_flaws, [""; 0]);
    }
}

#[test]
fn points_are_multiplied_by_the_population_rate_and_rounded_up() {
    for (rate, points, troops) in [
        (10, "0.25", 3),
        (1000, "0.007", 7),
        (1000, "2", 2000),
        (100, "0.07", 7),
        (1000, "0.0070006", 8),
        (1, "4e2", 400),
    ] {
        let map = changed(LATER_ISLES, r#""scale":1000"#, &format!(r#""scale":{rate}"#));
        assert_eq!(
            guards_infantry(&changed(&map, r#""infantry":0.8"#, &format!(r#""infantry":{points}"#))),
            troops
        );
    }
}

#[test]
fn only_the_first_build_with_points_may_still_count_troops() {
    let with_troops = |version| changed(&isles_of_version("1.156.0"), "1.156.0", version);
    assert_eq!(guards_infantry(&with_troops("1.157.0")), 800);
    assert_eq!(guards_infantry(&with_troops("1.157.1")), 800_000);
    assert_eq!(
        guards_infantry(&changed(&with_troops("1.157.0"), r#""fleet":12"#, r#""fleet":1.2"#)),
        800_000
    );
}

#[test]
fn a_kind_has_its_power_or_else_what_its_traits_give() {
    let powers = |map: &str| {
        let roster = read(map).unwrap().roster;
        roster.iter().map(|kind| format!("{:.2}", kind.power.as_f64().unwrap())).collect_vec()
    };
    assert_eq!(powers(LATER_ISLES), ["0.25", "1.00", "0.75", "50.02", "6.50"]);
    assert_eq!(powers(&changed(LATER_ISLES, r#""attack":46"#, r#""power":7,"attack":46"#))[3], "7.00");
    assert_eq!(powers(&changed(LATER_ISLES, r#""range":160"#, r#""range":-160"#))[2], "0.61");
    assert_eq!(powers(&changed(LATER_ISLES, r#""morale":0.8"#, r#""morale":-1"#))[2], "0.00");
}

#[test]
fn the_lattice_and_the_jitter_decide_which_coastal_points_get_a_cell_between_them() {
    let gap = |sampling: &str, jitter| {
        format!("{:.3}", Lattice { sampling: sampling.to_owned(), jitter }.least_gap(10.0))
    };
    assert_eq!(
        [gap("", None), gap("diamond", Some(0.9)), gap("square", Some(0.4))],
        ["10.000", "10.000", "15.000"]
    );
    assert_eq!(
        [gap("hexFlat", None), gap("hexPointy", None), gap("triangle", Some(0.0))],
        ["10.746", "10.746", "16.670"]
    );

    // Points 20 apart are far enough at this spacing only when the jitter is low.
    let closer = changed(LATER_ISLES, r#""jitter":0.9"#, r#""jitter":0"#);
    assert_eq!(read(closer.as_str()).unwrap().cell_count(), None);
    assert_eq!(read(changed(&closer, r#""spacing":15"#, r#""spacing":8"#)).unwrap().cell_count(), Some(18));
}

#[test]
fn a_year_before_the_era_is_counted_backwards_from_the_version_that_does_so() {
    let date =
        |version| read(changed(&isles_of_version(version), r#""year":412"#, r#""year":-45"#)).unwrap().date();
    assert_eq!([date("1.158.0").unwrap(), date("1.159.0").unwrap()], ["-45 LW", "45 BLW"]);
}

#[test]
fn half_a_surrogate_pair_may_be_in_any_name() {
    let mut map = LATER_ISLES.to_owned();
    for name in ["Two Isles", "Avaria", "Royal Guard", "Stonegate", "Ald", "Marine"] {
        map = changed(&map, &format!("\"{name}\""), &format!("\"{name}\\ud83d\""));
    }
    let world = read(map).unwrap();
    assert!(world.regiments[1].full_name().starts_with("Royal Guard\u{fffd}"));
    assert!(world.place_name(&world.regiments[4]).unwrap().unwrap().starts_with("Ald\u{fffd}"));
}

#[test]
fn a_name_over_the_limit_is_cut() {
    let long = "é".repeat(5000);
    let world = read(LATER_ISLES.replace("Börland", &long).replace("Stonegate", &long)).unwrap();
    let regiment = &world.regiments[3];
    let cut = format!("{}…", "é".repeat(999));
    assert_eq!([regiment.state_name.as_str(), world.burg_name(regiment).unwrap()], [&cut, &cut]);
}

#[test]
fn a_newer_map_with_another_layout_is_said_not_to_be_understood() {
    let newer = isles_of_version("1.170.0");
    for (old, new) in [
        (r#""military":[{"#, r#""armies":[{"#),
        (r#""u":"#, r#""units":"#),
        (r#""military":{"#, r#""war":{"#),
        (r#""attack""#, r#""offense""#),
        (r#""population""#, r#""people""#),
        (r#"{"spacing""#, r#"{"step""#),
        (r#""points""#, r#""sites""#),
    ] {
        let error = read(newer.replace(old, new)).err().unwrap().to_string();
        assert!(error.contains("1.170.0") && error.contains("layout is not understood"), "{error}");
        assert!(error.contains("keep the map as it is"), "{error}");
    }
}

#[test]
fn an_older_map_opens_without_its_version() {
    let map = changed(ISLES, "1.108.11", "[object HTMLSpanElement]");
    assert_eq!(regiments_json(base64(&map)).unwrap(), regiments_json(ISLES).unwrap());
    assert_eq!(regiments_json(map).unwrap(), regiments_json(ISLES).unwrap());
}

#[test]
fn an_odd_count_is_read_as_the_nearest_that_makes_sense_and_is_reported() {
    for (written, troops) in [("-5", 0), ("12.5", 13), ("\"700\"", 700), ("\"many\"", 0), ("[1]", 0)] {
        let world = read(changed(ISLES, r#""infantry":800"#, &format!(r#""infantry":{written}"#))).unwrap();
        assert_eq!(world.regiments[1].total, troops);
        let flaw = format!("regiment 1:2 (Royal Guard of Avaria) has {written} infantry (read as {troops})");
        assert_eq!(world.regiment_flaws, [flaw]);
    }
}

#[test]
fn a_regiment_that_cannot_be_used_is_left_out_and_reported() {
    for (old, new, cause) in [
        (r#"{"i":2,"a":800"#, r#"{"i":null,"a":800"#, "no id"),
        (r#""x":70.0,"y":10.0"#, r#""x":null,"y":10.0"#, "no position"),
        (r#"{"infantry":800}"#, "null", "no list of units"),
        (r#""infantry":800"#, r#""infantry":1e15"#, "too large"),
    ] {
        let world = read(changed(ISLES, old, new)).unwrap();
        let [flaw] = &world.regiment_flaws[..] else { panic!("{new}") };
        assert!(flaw.contains("(Royal Guard of Avaria) is left out") && flaw.contains(cause), "{flaw}");
        assert_eq!(world.regiments.len(), 7);
    }
}

#[test]
fn regiments_that_share_an_id_are_told_apart_by_a_letter() {
    let world = read(changed(ISLES, r#"{"i":2,"a":800"#, r#"{"i":0,"a":800"#)).unwrap();
    let find = |typed: &str| world.find_regiment(&argument("", "regiment", typed));
    assert_eq!(find("Avaria:0b").unwrap().name, "Royal Guard");
    let error = find("1:0").err().unwrap().to_string();
    assert!(error.contains("1st Regiment of Avaria (1:0a) or Royal Guard of Avaria (1:0b)"), "{error}");

    let copies = r#"{"i":3,"x":1,"y":1,"u":{}},"#.repeat(800);
    let world = read(changed(ISLES, r#"{"i":3,"a":12"#, &format!(r#"{copies}{{"i":3,"a":12"#))).unwrap();
    assert!(world.regiments.iter().map(MapRegiment::code).all_unique());
}
