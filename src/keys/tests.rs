use super::*;
use crate::input::Result;
use crate::testing::toml;

keys! {
    #[derive(Debug, PartialEq)]
    struct Raid {
        /// How many bombers fly. The
        /// leader counts.
        bombers: u8 = whole(1..=12),
        sky as "type": usize = one_of(["day", "night"]).default("day"),
        escorted: bool = flag().default(false).mention("with an escort"),
        height: Option<f64> = number(0.0..=9.0).optional().otherwise("any"),
        feet: Option<u32> = whole(0..=30_000).alternative_to("height").optional(),
        weather: Weather = table().default_empty(),
        waves: Vec<Wave> = table().list(0..=2, "at most 2 waves").default([0; 0]),
    }

    #[derive(Debug, PartialEq)]
    struct Weather {
        cloud: i32 = whole(0..=8).default(3),
    }

    #[derive(Debug, PartialEq)]
    struct Wave {
        name: String = text(),
    }
}

fn read(keys: &str) -> Result<Raid> {
    refuse_misplaced(&toml(keys), Raid::keys())?;
    Raid::read(&toml(keys))
}

#[test]
fn a_key_is_read_from_the_file_or_else_from_its_default() {
    let plain = read("bombers = 12; height = ''").unwrap();
    let weather = Weather { cloud: 3 };
    assert_eq!(
        plain,
        Raid { bombers: 12, sky: 0, escorted: false, height: None, feet: None, weather, waves: vec![] }
    );

    let full = read(
        "Bombers = '1'; type = 'Night'; escorted = 'yes'; height = 2.5; weather.cloud = 0; waves.name = 'A'",
    );
    let (weather, waves) = (Weather { cloud: 0 }, vec![Wave { name: "A".into() }]);
    assert_eq!(
        full.unwrap(),
        Raid { bombers: 1, sky: 1, escorted: true, height: Some(2.5), feet: None, weather, waves }
    );
}

#[test]
fn a_file_that_breaks_its_declarations_is_refused_with_the_cause() {
    for (keys, cause) in [
        ("type = 'day'", "`bombers` is missing"),
        ("bombers = 13", "`bombers` cannot be `13`"),
        ("bombers = 1; sky = 'day'", "unknown key `sky`"),
        ("bombers = 1; weather.clouds = 1", "unknown key `clouds`"),
        ("bombers = 1; height = 1; feet = 1", "both `height` and `feet` are given"),
        (
            "bombers = 1; waves = [{ name = 'A' }, { name = 'B' }, { name = 'C' }]",
            "`waves` cannot be a list of 3",
        ),
        ("[[waves]]; name = 'A'; bombers = 1", "`bombers` is in the wrong place"),
        ("bombers = 1; [[waves]]; name = 'A'; cloud = 1", "`cloud` is in the wrong place"),
    ] {
        assert_eq!(read(keys).unwrap_err().cause(), cause);
    }
}

#[test]
fn a_declaration_describes_its_key() {
    let paths: Vec<String> = walk(Raid::keys()).into_iter().map(|(path, _)| path).collect();
    let expected = "bombers type escorted height feet weather weather.cloud waves waves.*.name";
    assert_eq!(paths.join(" "), expected);
    assert_eq!(Raid::keys()[0].help, "How many bombers fly. The leader counts.");
    assert_eq!(
        ["height", "feet", "type"].map(|name| alternatives(Raid::keys(), name)),
        [vec!["feet"], vec!["height"], vec![]]
    );
}

#[test]
fn only_a_value_that_differs_is_mentioned_however_it_is_spelled() {
    let from_defaults = |keys| changed_values(Raid::keys(), &toml(keys), None);
    assert_eq!(from_defaults("type = 'DAY'; escorted = 'no'"), [""; 0]);
    assert_eq!(from_defaults("type = 'Night'; escorted = 1"), ["type = night", "with an escort"]);
    assert_eq!(from_defaults("height = '2.50'; feet = ''"), ["height = 2.5"]);
    let base = toml("bombers = 2; height = 0");
    assert_eq!(
        changed_values(Raid::keys(), &toml("bombers = '+3'; height = '-0'"), Some(&base)),
        ["bombers = 3"]
    );
}
