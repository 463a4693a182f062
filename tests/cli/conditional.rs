//! Odds among the fights that meet a condition, and the chances of at least and at most a value.

use super::*;

const TWO_DICE: &str = r#"
const BONUS = input("bonus", 0, 0..=9, "");
metric("total", "");
metric("first", "");
fn start() { #{ total: 0, first: 0 } }
fn one_round(fight) {
    fight.first = roll(d6);
    fight.total = fight.first + roll(d6) + BONUS;
    fight
}
fn is_over(fight) { fight.total > 0 }
fn outcome(fight) { fight }
"#;

fn folder() -> TestFolder {
    let folder = TestFolder::new();
    folder.write("dice.rhai", TWO_DICE);
    folder
}

fn is_near(figure: &Value, wanted: f64) -> bool {
    (figure.as_f64().unwrap() - wanted).abs() < 1e-12
}

#[test]
fn exact_odds_are_among_the_fights_that_meet_every_condition() {
    let folder = folder();
    let odds = folder.json("odds dice.rhai --given total>=10");
    assert!(is_near(&odds["given"]["chance"], 1.0 / 6.0));
    assert!(is_near(&odds["metrics"]["first"]["distribution"]["6"], 0.5));
    let both = folder.json("odds dice.rhai --given total>=10 --given first<6");
    assert!(is_near(&both["given"]["chance"], 1.0 / 12.0));
    assert!(is_near(&both["metrics"]["total"]["mean"], 31.0 / 3.0));

    let compared = folder.json("compare dice.rhai --vary bonus=0,1 --given total=12");
    assert!(is_near(&compared["scenarios"][1]["differences"]["first"]["difference"], -0.5));
}

#[test]
fn a_run_its_file_of_trials_and_that_file_read_back_agree() {
    let folder = TestFolder::new();
    let run = "odds convoy --seed 3 --trials 2000";
    let sampled = folder.json(&format!("{run} --given tons>=10"));
    folder.run(&format!("{run} -o all.csv"));
    folder.run(&format!("{run} --given tons>=10 -o some.csv"));
    let met = folder.read("some.csv").lines().count() - 1;
    assert!(0 < met && met < 2000);
    assert_eq!((&sampled["trials"], &sampled["given"]["trials"]), (&2000.into(), &met.into()));

    let recorded = folder.json("odds all.csv --given tons>=10");
    assert_eq!(recorded["given"], sampled["given"]);
    for odds in [recorded, folder.json("odds some.csv")] {
        assert_eq!(
            odds["metrics"]["ships_sunk"]["distribution"],
            sampled["metrics"]["ships_sunk"]["distribution"]
        );
    }
}

#[test]
fn a_condition_that_is_mistyped_or_never_met_is_refused() {
    let folder = folder();
    folder.assert_refused("odds dice.rhai --given totl>3", "did you mean `total`");
    folder.assert_refused("odds dice.rhai --given total>12", "it never happens that the total is over 12");
    folder.assert_refused("odds dice.rhai --given total>12 --sample --trials 50", "in 50 trials, it never");
    folder.assert_refused("compare dice.rhai --vary bonus=1,0 --given total>12", "bonus=0: it never");
}

#[test]
fn a_distribution_gives_the_chances_of_at_least_and_at_most() {
    let folder = folder();
    let total = &folder.json("odds dice.rhai")["metrics"]["total"];
    assert!(is_near(&total["at_least"]["10"], 6.0 / 36.0) && is_near(&total["at_most"]["10"], 33.0 / 36.0));
    assert_eq!((&total["at_least"]["2"], &total["at_most"]["12"]), (&1.0.into(), &1.0.into()));
    let report = folder.run("odds dice.rhai --format markdown");
    assert!(report.contains("| 10 | 8.3% | 16.7% | 91.7% |"), "{report}");
}
