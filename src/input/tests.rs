use proptest::prelude::*;

use super::*;
use crate::testing::{seeded, toml};

fn argument(text: &str) -> Node {
    parse_argument("key", text, &Place::Argument("--set".into())).unwrap()
}

fn complaint(text: &str) -> String {
    let read = |node: Node| node.fields(&["torpedo", "target"])?.need("torpedo")?.whole(-1..=2);
    parse(Source::new("attack", text)).and_then(read).unwrap_err().to_string()
}

#[test]
fn a_complaint_gives_the_place_the_value_and_what_is_allowed() {
    let expected = "attack:2:11: `torpedo` cannot be `7`
  2 | torpedo = 7
                ^
  hint: use a whole number from -1 to 2";
    assert_eq!(complaint("target = 'c1'\r\ntorpedo = 7\r\n"), expected);
    assert!(complaint("{\n\n \"torpedo\": 1.5}").starts_with("attack:3:13: `torpedo` cannot be `1.5`"));
}

#[test]
fn each_kind_of_slip_is_named() {
    for (text, cause) in [
        ("torpedoe = 1", "did you mean `torpedo`?"),
        ("target = 'c1'", "`torpedo` is missing"),
        ("torpedo = 1\nTorpedo = 2", "attack:2:1: `Torpedo` is given twice"),
        (r#"{"torpedo": 1, "torpedo": 2}"#, "given twice"),
        ("torpedo = [1, 2]", "cannot be a list of 2"),
        ("target = c1 # small", "write \"c1\""),
        ("a = { rating = 4-2-3 }", "`4-2-3` has no straight quotes"),
        ("target = “c1”", "write \"c1\""),
        ("torpedo = 1,000", "write 1000 "),
        ("torpedo = -12 000 # many", "write -12000 "),
        ("a = { men = 1,000 }", "write 1000 "),
        ("a = { men = 1,500, guns = 2 }", "write 1500 "),
        ("torpedo = 1.000.000", "write 1000000 "),
        ("torpedo = 1,5", "write 1.5 "),
        (r#"{"torpedo": 1,000, "target": 2}"#, "write 1000 "),
        ("torpedo = 0, 1, 2", "write [0, 1, 2] for a list"),
        ("target = 1st", "write \"1st\""),
        ("target: 1", "not valid TOML"),
        (r#"{"torpedo": 1 "target": 2}"#, "not valid JSON"),
        ("# nothing\n", "empty"),
        ("```toml\ntorpedo = 1\n```", "code fence"),
        ("target = 1\rtorpedo\u{a0}= 9", "attack:2:11: `torpedo` cannot be `9`"),
    ] {
        assert!(complaint(text).contains(cause), "{text}: {}", complaint(text));
    }
}

#[test]
fn deep_nesting_and_great_size_are_refused() {
    let deep = "[".repeat(100_000);
    assert!(complaint(&format!("torpedo = {deep}")).contains("not valid TOML"));
    assert!(complaint(&format!("{{\"torpedo\": {deep}")).contains("not valid JSON"));
    assert!(complaint(&format!("{}a = 1", "a.".repeat(100_000))).contains("not valid TOML"));
    assert!(complaint(&"#".repeat(FILE_LIMIT + 1)).contains("limit of 4 MiB"));
}

#[test]
fn values_are_read_as_people_type_them() {
    assert_eq!(
        ["+1", " 1 ", "1.0", "−1", "1e0"].map(|text| argument(text).whole(-1..=1).unwrap()),
        [1, 1, 1, -1, 1]
    );
    assert_eq!(["Yes", "TRUE", "off"].map(|text| argument(text).flag().unwrap()), [true, true, false]);
    assert_eq!(argument("Light Merchant").word(["heavy_merchant", "light_merchant"]).unwrap(), 1);
    assert_eq!(
        ["1..3", "-1-2", "-3 to -1"].map(|text| argument(text).range_of(whole_number).unwrap()),
        [(1, 3), (-1, 2), (-3, -1)]
    );
    assert!(["nan", "inf", "1e99", "1,0", ""].iter().all(|text| argument(text).whole(0..=i64::MAX).is_err()));
    assert_eq!(["40%", "40", "0.4"].map(|text| argument(text).share().unwrap()), [0.4; 3]);
    assert!(["1", "0", "101%"].iter().all(|text| argument(text).share().is_err()));
    assert!(toml("'War Period' = 1").fields(&["war_period"]).unwrap().get("war_period").is_some());
}

#[test]
fn an_overlay_merges_tables_and_replaces_lists() {
    let mut base = toml("a = { x = 1, y = 2 }; b = [1, 2, 3]");
    base.overlay(&toml("A.y = 5; b = [4]"));
    assert_eq!(base, toml("a = { x = 1, y = 5 }; b = [4]"));

    let mut base = toml("b = [1, 2]");
    base.overlay(&toml("b.1 = 7"));
    assert_eq!(base, toml("b = [1, 7]"));
}

#[test]
fn a_path_sets_one_item_every_item_or_a_new_one() {
    let after = |path: &str| {
        let mut node = toml("boats = [{ skipper = 0 }, { skipper = 1 }]");
        node.set(&path.split('.').map(str::to_owned).collect::<Vec<_>>(), &argument("2"), &[])?;
        let boats = node.entry("boats").unwrap().items().iter();
        Ok::<String, Error>(boats.filter_map(|boat| boat.entry("skipper")?.as_text()).collect())
    };
    assert_eq!(
        ["boats.0.skipper", "boats.*.skipper", "boats.2.skipper"].map(|path| after(path).unwrap()),
        ["21", "22", "012"]
    );
    assert!(after("boats.3.skipper").unwrap_err().to_string().contains("a list of 2, counted from 0"));
    assert!(after("boats.0.skipper.x").unwrap_err().to_string().contains("is one value"));
}

#[test]
fn a_later_version_is_refused_as_such() {
    assert!(toml("version = 1").check_version().is_ok());
    assert!(toml("version = 2").check_version().unwrap_err().to_string().contains("update Sandtable"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_complaint_can_be_shown_and_holds_no_escape(text in r#"[\[\]{}"'=.,:a1é \n\x1b/#]{0,24}"#) {
        let shown = complaint(&text);
        prop_assert!(shown.starts_with("attack:") && !shown.contains('\x1b'), "{shown}");
    }
}
