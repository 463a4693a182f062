use itertools::Itertools;

use super::*;
use crate::games::GAMES;
use crate::input::Result;

/// Files by name.
struct Folder(&'static [(&'static str, &'static str)]);

impl Loader for Folder {
    fn load_bytes(&self, path: &str, _: Option<&str>, _: usize) -> Result<Option<crate::scenario::File>> {
        Ok(self
            .0
            .iter()
            .find(|file| file.0 == path)
            .map(|file| File { name: file.0.into(), bytes: file.1.into() }))
    }
}

const FOLDER: Folder = Folder(&[
    ("mine.toml", "classes.Mine = '9-9-9'\nclasses.Yours = '8-8-8'"),
    ("slip.toml", "\n[promotion]\ntons = 'lots'"),
    ("gameless.toml", "torpedo = 1"),
    ("loose.toml", "game = 'convoy'\nskipper = 1"),
]);

fn summary(name: &str, settings: &[&str]) -> String {
    let build = || {
        let mut draft = Draft::open(name, None, &FOLDER)?;
        settings.iter().try_for_each(|setting| draft.set(&Setting::parse("--set", setting)?, &FOLDER))?;
        draft.build(&FOLDER)
    };
    build().map_or_else(|error| error.for_command(), |scenario| scenario.summary())
}

#[test]
fn every_bundled_scenario_is_valid_and_each_game_has_a_starter() {
    for bundled in BUNDLED.iter().filter(|bundled| bundled.kind == BundledKind::Scenario) {
        Draft::open(bundled.name, None, &NoFiles).unwrap().build(&NoFiles).unwrap();
    }
    assert!(GAMES.iter().all(|game| Bundled::find(game.name, BundledKind::Scenario).is_some()));
}

#[test]
fn a_short_name_sets_what_its_dotted_key_does() {
    let expected =
        "3 × IXB (5-3-3, skipper +2) against a small convoy (C1), war period 1, torpedo −1, parcel = 2.";
    assert_eq!(summary("CONVOY", &["Class=ixb", "skipper=2", "pack=3", "target=C1", "parcel=2"]), expected);
    let dotted =
        ["boats.0.class=IXB", "boats[0].skipper=2", "boats.*.count=3", "target=c1", "doctrine.parcel=2"];
    assert_eq!(summary("convoy", &dotted), expected);
}

#[test]
fn a_setting_may_be_a_list_in_toml_or_json() {
    let expected = summary("convoy", &["class=IIC", "skipper=0"]);
    assert_eq!(summary("convoy", &["boats=[{class='IIC'}]"]), expected);
    assert_eq!(summary("convoy", &[r#"boats=[{"class":"IIC"}]"#]), expected);
}

#[test]
fn house_rules_come_from_a_file_or_a_setting_or_both_and_are_owned_up_to() {
    assert!(
        summary("convoy", &["house_rules=mine.toml", "class=mine"])
            .ends_with("with house rules (mine.toml).")
    );
    assert!(
        summary("convoy", &["house_rules.classes.VIIC=1-2-3", "class=VIIC"]).starts_with("One VIIC (1-2-3")
    );
    assert_eq!(summary("convoy", &["house_rules=mine.toml", "house_rules=None"]), summary("convoy", &[]));
    let both = summary("convoy", &["house_rules=mine.toml", "house_rules.classes.Mine=7-7-7", "class=yours"]);
    assert!(both.starts_with("One Yours (8-8-8") && both.ends_with("(mine.toml, changed)."), "{both}");
}

#[test]
fn a_slip_is_blamed_on_the_file_or_argument_that_holds_it() {
    for (name, settings, start, hint) in [
        ("convoy", &["house_rules=slip.toml"][..], "slip.toml:3:8: `tons` cannot be `lots`", "whole number"),
        (
            "convoy",
            &["house_rules=none.toml"],
            "--set house_rules=none.toml: there is no file",
            "check the name",
        ),
        ("convoy", &["skiper=1"], "--set skiper=1: unknown key", "did you mean `skipper`?"),
        ("wolfpack", &["pack=4"], "--set pack=4: `pack` is unclear", "boats.0.count"),
        ("convoy", &["torpedo"], "--set torpedo: the value is missing", "KEY=VALUE"),
        ("convoy", &["game=chess"], "--set game=chess: `game` cannot be", "convoy"),
        ("loose.toml", &[], "loose.toml:2:1: unknown key", "under `boats`"),
        ("mine.toml", &[], "mine.toml is a file of house rules", "--set house_rules"),
        ("gameless.toml", &[], "gameless.toml:1:1: `game` is missing", "sandtable new"),
        ("convoi", &[], "there is no file", "the bundled `convoy`"),
    ] {
        let error = summary(name, settings);
        assert!(error.starts_with(start) && error.contains(hint), "{error}");
    }
}

#[test]
fn a_variation_takes_lists_ranges_and_steps() {
    let values = |argument: &str| {
        Variation::parse("--vary", argument)
            .map(|all| (0..all.values.len()).map(|value| all.name(value)).join(" "))
    };
    assert_eq!(values("torpedo=-1..1,2").unwrap(), "-1 0 1 2");
    assert_eq!(values("pack=10..2:4").unwrap(), "10 6 2");
    assert_eq!(values("rating=4-2-3, 5-3-3").unwrap(), "4-2-3 5-3-3");
    assert_eq!(values("house_rules.counters.destroyer_1.asw=1-3,2..3").unwrap(), "1-3 2 3");
    assert_eq!(values("factor=1..1.3:0.1").unwrap(), "1 1.1 1.2 1.3");
    assert!(values("pack=1..9:0").is_err() && values("factor=1..1.5").is_err());
    assert!(values("pack=1..999999999999").unwrap_err().to_string().contains("limit of 100,000"));
}

#[test]
fn commas_that_mark_thousands_are_not_taken_to_separate_values() {
    let count = |values: &str| Variation::parse("", &format!("men={values}")).map(|all| all.values.len());
    for values in [
        "1,000,2,000",
        "1,000",
        "500,1,000",
        "1,500,2,250",
        "1,500, 2,500",
        "100,000",
        "1,000..3,000:500",
        "1,500..2,500",
    ] {
        assert!(count(values).unwrap_err().to_string().contains("one number or two"), "{values}");
    }
    for (values, expected) in
        [("50,100,150", 3), ("300,100,200", 3), ("100,10,1", 3), ("200, 5, 100", 3), ("10,100..300:100", 4)]
    {
        assert_eq!(count(values).unwrap(), expected, "{values}");
    }
    assert!(count("[1,000,2,000]").unwrap_err().to_string().contains("a thousand as 1000"));

    let in_file = |list: &str| {
        let file = crate::testing::toml(&format!("men = {list}"));
        Variation::read("men", file.entry("men").unwrap()).is_ok()
    };
    assert_eq!(["[1,500, 2,500]", "[1, 500, 2, 500]", "[200,5,100]"].map(in_file), [false, true, true]);
}

#[test]
fn a_name_in_brackets_is_text_and_a_list_with_a_slip_is_still_an_error() {
    let value =
        |setting| Setting::parse("", setting).map(|setting| setting.value.as_text().map(str::to_owned));
    for setting in [
        "title=[Red]Host",
        "title=[Red]",
        "title=[1944]",
        "title={draft}",
        "title=\"Red\" Host",
        "attackers.0.name=[1]",
        "unit=[Red] Host",
    ] {
        assert_eq!(value(setting).unwrap().as_deref(), setting.split('=').nth(1), "{setting}");
    }
    assert_eq!(value("title=\"Red\"").unwrap().as_deref(), Some("Red"));
    assert_eq!(value("state=[1, 2]").unwrap(), None);
    assert!(value("boats=[{class=IIC}]").unwrap_err().to_string().contains("no straight quotes"));
    assert_eq!(Variation::parse("", "title=[Red]Host,[Blue]Host").unwrap().name(1), "[Blue]Host");
}

#[test]
fn an_items_number_starts_a_list_except_in_house_rules() {
    let keys =
        ["roster.0.name=ogres", "roster.0.type=melee", "roster.0.power=9", "attackers.0.units.ogres=5"];
    let listed = ["roster=[{name='ogres',type='melee',power=9}]", keys[3]];
    assert_eq!(summary("battle", &keys), summary("battle", &listed));
    assert!(!summary("battle", &keys).contains("hint"));
    assert!(summary("battle", &["roster.1.name=ogres"]).contains("`roster` has no item `1`"));
    assert!(summary("convoy", &["house_rules.shot.damage.0.sunk=4"]).ends_with("with house rules."));
}

#[test]
fn full_width_letters_and_digits_are_read_as_plain_ones() {
    assert_eq!(summary("battle", &["game=ｂａｔｔｌｅ"]), summary("battle", &[]));
    assert_eq!(
        summary("convoy", &["ｐａｃｋ=３", "class=ＩＸＢ"]),
        summary("convoy", &["pack=3", "class=IXB"])
    );
    assert!(!summary("convoy", &["game=戦闘戦闘戦闘"]).contains("did you mean"));
}
