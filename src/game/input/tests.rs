use serde_json::{Value, json};

use super::*;
use crate::testing::toml;

fn words(text: &str) -> Vec<String> {
    text.split(' ').map(str::to_owned).collect()
}

/// Reads a value that is written in TOML. An error gives its cause.
fn read(kind: &InputKind, value: &str) -> std::result::Result<Value, String> {
    let file = toml(&format!("key = {value}"));
    kind.declaration().read(file.entry("key").unwrap()).map_err(|error| error.cause().to_owned())
}

fn field(name: &str, kind: InputKind, default: Value) -> InputField {
    InputField::new(name, "", kind, &default).unwrap()
}

#[test]
fn an_army_is_the_same_however_it_is_typed() {
    let army = InputKind::Counts {
        kinds: words("infantry tank aa_gun battery torpedoes"),
        allowed: 0..=9,
        labels: Default::default(),
    };
    let expected = json!({"infantry": 3, "tank": 2, "aa_gun": 1, "battery": 4, "torpedoes": 1});
    for typed in [
        "{ infantry = 3, tank = 2, aa_gun = 1, battery = 4, torpedoes = 1 }",
        "{ Tanks = 2, infantry = '3', 'AA guns' = 1, batteries = 4, torpedo = 1 }",
        "'3 infantry, 2 tanks, 1 AA gun, 4 batteries and 1 torpedo'",
        "'3infantry + 2 x tank + 1× aa-gun & 4 Batteries, 1 torpedo,'",
    ] {
        assert_eq!(read(&army, typed), Ok(expected.clone()), "{typed}");
    }
    assert_eq!(read(&army, "'none'"), read(&army, "{}"));
    for (typed, cause) in [
        ("{ tank = 1, tanks = 2 }", "`tank` is given twice"),
        ("'1 tank, 2 tanks'", "`tank` is given twice"),
        ("'2 ships'", "`key` has no kind `ships`"),
        ("'tanks'", "`key` needs a count and a kind, and has `tanks`"),
        ("'1,000 tanks'", "`key` needs a count and a kind, and has `1`"),
        ("'10 tanks'", "`tanks` cannot be `10`"),
    ] {
        assert_eq!(read(&army, typed), Err(cause.to_owned()));
    }
}

#[test]
fn a_kind_that_is_spelt_just_so_wins_over_a_plural() {
    assert_eq!(["guns", "gun"].map(|typed| find_noun(typed, &words("gun guns"))), [Some(1), Some(0)]);
}

#[test]
fn an_order_is_completed_and_a_set_is_not() {
    let (order, set) = (InputKind::Order(words("a gun tank")), InputKind::Set(words("a gun tank")));
    for typed in ["['tanks', 'Gun']", "'tank, gun'", "'tanks + guns'", "'tank and gun'"] {
        assert_eq!(read(&order, typed), Ok(json!(["tank", "gun", "a"])));
        assert_eq!(read(&set, typed), Ok(json!(["gun", "tank"])));
    }
    assert_eq!([read(&set, "'none'"), read(&set, "[]")], [Ok(json!([])), Ok(json!([]))]);
    assert_eq!(read(&set, "['gun', 'guns']"), Err("`gun` is listed twice".to_owned()));
    assert_eq!(
        read(&InputKind::Set(words("none hit_and_run")), "'none, hit and run'"),
        Ok(json!(["none", "hit_and_run"]))
    );
}

#[test]
fn dice_are_read_within_their_limits() {
    let dice =
        InputKind::Dice(DiceLimits { number: 1..=30, count: 1..=20, sides: vec![3, 6], modifier: 0..=20 });
    for (typed, value) in [
        ("30", json!(30)),
        ("'2'", json!(2)),
        ("'d3'", json!("D3")),
        ("' 1D6 + 0'", json!("D6")),
        ("'20d6+20'", json!("20D6+20")),
    ] {
        assert_eq!(read(&dice, typed), Ok(value));
    }
    for typed in [
        "0", "31", "1.5", "'D8'", "'21D6'", "'0D6+2'", "'D6+21'", "'D6-1'", "'D6+'", "'D6++1'", "'D'",
        "'D6+D3'", "true",
    ] {
        assert!(read(&dice, typed).is_err(), "{typed}");
    }
    assert_eq!(read(&InputKind::Dice(DiceLimits::or_number(0..=9)), "'3d8−1'"), Ok(json!("3D8-1")));
}

#[test]
fn a_decimal_may_have_a_comma_unless_that_could_mark_thousands() {
    let decimal = InputKind::Decimal(0.0..=9000.0);
    assert_eq!(
        ["2.5", "'2,5'", "3.0"].map(|typed| read(&decimal, typed).unwrap()),
        [json!(2.5), json!(2.5), json!(3)]
    );
    assert!(read(&decimal, "'2,500'").is_err() && read(&decimal, "-0.5").is_err());
}

#[test]
fn a_record_has_defaults_and_no_other_fields_and_a_list_has_a_length() {
    let fields = vec![
        field("skill", InputKind::Whole(2..=6), json!(3)),
        field("blast", InputKind::Flag, json!(false)),
    ];
    let (record, list) = (InputKind::Record(fields.clone()), InputKind::List { fields, length: 0..=2 });
    assert_eq!(read(&record, "{ Blast = 'yes' }"), Ok(json!({"skill": 3, "blast": true})));
    assert_eq!(read(&record, "{ skil = 4 }"), Err("unknown key `skil`".to_owned()));
    assert_eq!(read(&list, "{ skill = 4 }"), Ok(json!([{"skill": 4, "blast": false}])));
    assert_eq!(read(&list, "'none'"), Ok(json!([])));
    assert_eq!(read(&list, "[{}, {}, {}]"), Err("`key` cannot be a list of 3".to_owned()));
}

#[test]
fn an_army_may_lack_its_commas_or_have_its_counts_last_or_be_a_list_or_use_its_labels() {
    let labels = Labels::new([("spearman".to_owned(), ["spearman", "spearmen"].map(str::to_owned))]);
    let army = InputKind::Counts { kinds: words("spearman panzer_4"), allowed: 0..=9, labels: labels.into() };
    let read =
        |typed: serde_json::Value| army.declaration().read(&Node::from_json("army", "army", &typed)).unwrap();
    for typed in [
        json!("2 spearmen, 3 panzer 4"),
        json!("2 spearmen 3 panzer_4"),
        json!("Spearmen: 2, panzer 4 x 3"),
        json!(["2 spearmen", "3 panzer 4"]),
    ] {
        assert_eq!(read(typed.clone()), json!({"spearman": 2, "panzer_4": 3}), "{typed}");
    }
}

#[test]
fn a_roll_that_is_needed_may_have_its_plus() {
    let read =
        |typed| InputKind::Whole(2..=6).declaration().read(&Node::from_json("save", "save", &json!(typed)));
    assert_eq!([read("3+").unwrap(), read("4++").unwrap()], [3, 4]);
    assert_eq!(read("7+").unwrap_err().cause(), "`save` cannot be `7+`");
}
