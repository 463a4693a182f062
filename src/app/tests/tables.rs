//! Making tables, viewing a case and rolling on it.

use itertools::Itertools;

use super::*;

/// `changes` are laid over a request for tables from the files.
pub fn build(changes: Value, files: &[Upload]) -> std::result::Result<String, Value> {
    let mut request = json!({
        "origin": {"from": "files"}, "layout": "", "dice": "", "budget": "", "trials": 100, "only": {}, "vary": "",
        "axes": [], "ignore": [], "results": [], "words": [], "weight": null, "round": false
    });
    request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    make("build", &request, files)
}

fn from_csv(changes: Value, csv: &str) -> String {
    build(changes, &[(1, "a.csv", csv)]).unwrap()
}

fn from_setup(game: &str, mut changes: Value) -> std::result::Result<String, Value> {
    let setup = ask("catalog", &Value::Null).unwrap()["starters"][game].take();
    changes["origin"] = json!({"from": "setup", "setup": setup});
    build(changes, &[])
}

fn look(tables: &str, at: Value, dice: &str) -> std::result::Result<Value, Value> {
    Worker::default().ask("look", &json!({"at": at, "seed": 1, "dice": dice}), &[(1, "t.json", tables)])
}

fn roll(tables: &str, dice: &str) -> Value {
    look(tables, json!([]), dice).unwrap_or_else(|problem| problem)
}

fn warnings(tables: &str) -> String {
    roll(tables, "")["warnings"].to_string()
}

/// Hits from 0 to 4, and a word for each row.
fn trials(rows: usize, word: impl Fn(usize) -> &'static str) -> String {
    format!("Hits,Sunk\n{}", (0..rows).map(|row| format!("{},{}\n", row * 7 % 5, word(row))).join(""))
}

fn yes_or_no(row: usize) -> &'static str {
    if row.is_multiple_of(3) { "yes" } else { "no" }
}

#[test]
fn a_lone_digit_is_a_whole_percentile_roll_and_a_die_that_is_added_is_named() {
    let tables = from_csv(json!({"layout": "percentile"}), &trials(60, yes_or_no));
    for (typed, number) in
        [("7", "07"), (" ７ ", "07"), ("07", "07"), ("0", "00"), ("7 3", "73"), ("7;3", "73")]
    {
        let view = roll(&tables, typed);
        assert_eq!(view["rolled"], json!([number]), "{typed}");
        assert_eq!(view["steps"].as_array().unwrap().len(), 1, "{typed}");
    }
    let view = roll(&tables, "7,");
    let ones = view["rolled"][0].as_str().unwrap().strip_prefix('7').unwrap();
    assert_eq!(view["steps"][0], format!("Rolled for you: the ones die ({ones})."));
    assert!(!roll(&tables, "")["steps"].to_string().contains("for you"));
}

#[test]
fn two_dice_make_one_throw_unless_they_could_be_two() {
    let one_throw = from_csv(json!({"dice": "2d6"}), &format!("Hits\n{}", "0\n1\n1\n0\n".repeat(9)));
    for typed in ["3 4", "1 6", "3+4", "7"] {
        assert_eq!(roll(&one_throw, typed)["rolled"], json!(["7"]), "{typed}");
    }

    assert_eq!(
        roll(&one_throw, "10 2")["steps"][0],
        "This roll takes one throw of 2d6, so your second is not used."
    );
    assert!(roll(&one_throw, "3,4")["hint"].as_str().unwrap().starts_with("give 3+4 for one throw"));

    let two_throws = from_csv(json!({"dice": "2d6"}), &trials(60, yes_or_no));
    assert_eq!(roll(&two_throws, "3 4")["hint"], "give 3+4 for one throw, or 3,4 for two");
    assert_eq!(roll(&two_throws, "3 4, 9")["rolled"], json!(["7", "9"]));
    let view = roll(&two_throws, "1 6");
    assert_eq!(view["rolled"][0], "7");
    let second = view["rolled"][1].as_str().unwrap();
    assert_eq!(view["steps"][0], format!("Rolled for you: the second throw ({second})."));

    let problem = roll(&two_throws, "1");
    assert_eq!([&problem["cause"], &problem["key"]], ["“1” is not a roll of 2d6", "dice"]);
}

#[test]
fn a_word_that_may_be_a_slip_is_named_at_once() {
    for rows in [10, 600] {
        let csv = trials(rows, |row| if row == 4 { "yse" } else { yes_or_no(row) });
        let warnings = warnings(&from_csv(json!({}), &csv));
        assert!(warnings.contains("`yse` is in only 1 trial; is it a slip for `yes`?"), "{warnings}");
    }
}

#[test]
fn a_word_or_an_effect_that_no_roll_gives_is_named_at_once() {
    let tally = |header: &str, usual: &str, rare: &str| {
        let csv = format!("hits,{header},count\n0,{usual},500000\n3,{usual},400000\n3,{rare},1\n");
        warnings(&from_csv(json!({}), &csv))
    };
    assert!(tally("fate", "afloat", "captured").contains("leaves out fate `captured`."));
    assert!(tally("sunk", "0", "1").contains("leaves out sunk."));
    assert!(tally("sunk", "0", "1").contains("The column `count` is read as"));
    assert!(!warnings(&from_csv(json!({}), &trials(60, yes_or_no))).contains("no roll gives"));
}

#[test]
fn a_view_names_its_whole_case_and_the_values_that_have_none() {
    let only =
        json!({"war_period": "1", "torpedo": "0", "rating": "4-2-3", "skipper": "0", "red_boxes": "0"});
    let request =
        json!({"origin": {"from": "booklet", "name": "convoy"}, "only": only, "layout": "crt", "trials": 20});
    let tables = build(request, &[]).unwrap();
    let view =
        |target: &str, pack: &str| look(&tables, json!([["target", target], ["pack", pack]]), "").unwrap();
    let unavailable = |view: Value, axis: &str| {
        view["axes"].as_array().unwrap().iter().find(|one| one["name"] == axis).unwrap()["unavailable"]
            .clone()
    };
    assert_eq!(
        view("c1", "4")["fixed"],
        json!([
            ["War period", "1"],
            ["Torpedo", "+0"],
            ["Boat", "4-2-3"],
            ["Skipper", "+0"],
            ["Red boxes", "0"]
        ])
    );
    assert_eq!(unavailable(view("c1", "4"), "target"), json!(["loners"]));
    assert_eq!(unavailable(view("c1", "4"), "pack"), json!(["7", "8", "9", "10"]));
    assert_eq!(unavailable(view("c1", "1"), "target"), json!([]));
}

#[test]
fn several_keys_are_varied_from_one_field() {
    let vary = "enemy skill = ultra green, veteran Tactics=0..2";
    let view = roll(&from_setup("reinforcement", json!({"vary": vary, "layout": "crt"})).unwrap(), "");
    let options =
        view["axes"].as_array().unwrap().iter().map(|axis| axis["options"].as_array().unwrap().len());
    assert_eq!(options.collect_vec(), [2, 3]);
}

#[test]
fn a_varied_case_that_is_left_out_is_mentioned() {
    let tables = from_setup("convoy", json!({"vary": "target=loners,c1 pack=1,2", "layout": "crt"})).unwrap();
    assert!(warnings(&tables).contains("Left out 1 impossible case"), "{}", warnings(&tables));
}

#[test]
fn a_complaint_about_a_field_has_its_key() {
    for (changes, key) in [
        (json!({"layout": "round"}), "layout"),
        (json!({"dice": "d1"}), "dice"),
        (json!({"layout": "percentile", "dice": "2d6"}), "dice"),
        (json!({"budget": "small"}), "budget"),
        (json!({"budget": "bias=3"}), "budget"),
        (json!({"budget": "chance=0%", "layout": "crt", "dice": "d6"}), "budget"),
        (json!({"vary": "tactics"}), "vary"),
        (json!({"vary": "tactics=0,999"}), "vary"),
        (json!({"vary": "tactics=1 tatics=0,1"}), "vary"),
        (json!({"vary": "tactics=1 tactics=2"}), "vary"),
    ] {
        assert_eq!(from_setup("reinforcement", changes.clone()).unwrap_err()["key"], key, "{changes}");
    }
}
