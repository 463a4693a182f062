//! The bundled convoy booklet in the classic layout, and how booklets are expanded into cases.

mod layouts;

use std::sync::LazyLock;

use itertools::Itertools;

use super::*;
use crate::input::{Result, Source};
use crate::odds::{NoProgress, Odds, SampleSize, Sampler};
use crate::scenario::{Draft, NoFiles, Setting, Variation};
use crate::testing::toml;

const SAMPLER: Sampler = Sampler::new(1, &NoProgress);
const TRIALS: u64 = 4000;

fn varied(mut booklet: Booklet, variations: &[&str]) -> Result<Booklet> {
    booklet
        .vary(&variations.iter().map(|one| Variation::parse("--vary", one)).collect::<Result<Vec<_>>>()?)?;
    Ok(booklet)
}

/// Every target, skipper and pack size of the bundled booklet, for its weakest and strongest boat.
static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let narrowed = ["war_period=3", "torpedo=1", "rating=2-1-2,5-3-3"];
    let booklet = varied(Booklet::open("convoy", &NoFiles).unwrap(), &narrowed).unwrap();
    Plan::new(&booklet, &NoFiles).unwrap().compile(SAMPLER, TRIALS).unwrap()
});

fn settings(at: &str) -> Vec<Setting> {
    at.split_whitespace().map(|one| Setting::parse("--at", one).unwrap()).collect()
}

fn source_odds(case: TableCase) -> Odds {
    let mut draft = Draft::open("convoy", None, &NoFiles).unwrap();
    for setting in settings(&case.at().map(|(axis, value)| format!("{axis}={value}")).join(" ")) {
        draft.set(&setting, &NoFiles).unwrap();
    }
    SAMPLER.odds(&*draft.build(&NoFiles).unwrap().game, SampleSize::Trials(TRIALS)).unwrap()
}

/// A metric's value on each of the hundred rolls.
fn rolled(case: TableCase, name: &str) -> Vec<i64> {
    let metric = case.page.metrics.iter().position(|metric| metric.name == name).unwrap();
    case.reader().rolls().into_iter().map(|(roll, _)| case.reader().outcome(roll)[metric]).collect()
}

const EFFECTS: [&str; 5] = ["boats_spotted", "boats_damaged", "boats_rtb", "boats_sunk", "boats_promoted"];

#[test]
fn the_bundled_booklet_has_every_case_once() {
    let booklet = Booklet::open("convoy", &NoFiles).unwrap();
    let plan = Plan::new(&booklet, &NoFiles).unwrap();
    let (periods_and_torpedoes, boats_and_skippers, targets_and_packs) = (6, 4 * 3, 3 + 3 + 5);
    assert_eq!(plan.outline.cases(), periods_and_torpedoes * boats_and_skippers * targets_and_packs);
    assert_eq!(plan.notes, [""; 0]);
}

#[test]
fn every_line_is_within_tolerance_and_states_its_true_error() {
    assert_eq!(TABLES.cases().count(), 2 * 3 * 11);
    for case in TABLES.cases() {
        let (odds, error) = (source_odds(case), &case.variant.error);
        let source = |name: &str| &odds.metrics.iter().find(|metric| metric.0.name == name).unwrap().1;
        let mean = |name: &str| rolled(case, name).iter().sum::<i64>() as f64 / 100.0;
        let gap = |name: &str, holds: &dyn Fn(i64) -> bool| {
            let on_the_table = rolled(case, name).into_iter().filter(|&value| holds(value)).count();
            (on_the_table as f64 / 100.0 - source(name).chance(holds).value).abs()
        };
        let distance: f64 = (0..400).map(|most| gap("tons", &|tons| tons <= most)).sum();
        let bias = mean("tons") / source("tons").mean().value - 1.0;
        let chances = EFFECTS.iter().cartesian_product(0..=10);
        let chance = chances.map(|(name, boats)| gap(name, &|value| value == boats)).fold(0.0, f64::max);

        let at = case.at().collect_vec();
        assert!(bias.abs() <= 0.03 && chance <= 0.0100001, "{at:?}: {bias}, {chance}");
        assert!((mean("ships_sunk") - source("ships_sunk").mean().value).abs() < 0.2, "{at:?}");
        for (stated, found) in [(error.distance, distance), (error.bias, bias), (error.chance, chance)] {
            assert!((stated - found).abs() < 1e-5, "{at:?}: {stated} against {found}");
        }
    }
}

#[test]
fn no_roll_gives_what_an_attack_cannot() {
    for case in TABLES.cases() {
        let boats: i64 = case.at().find(|at| at.0 == "pack").unwrap().1.parse().unwrap();
        let [tons, ships] = ["tons", "ships_sunk"].map(|name| rolled(case, name));
        let [spotted, damaged, rtb, sunk, promoted] = EFFECTS.map(|name| rolled(case, name));
        let at = case.at().collect_vec();
        assert!(tons.is_sorted() && ships.is_sorted(), "{at:?}");
        for roll in 0..100 {
            assert!((tons[roll] > 0) == (ships[roll] > 0) && ships[roll] <= tons[roll], "{at:?}");
            assert!(rtb[roll] <= damaged[roll], "{at:?}");
            assert!(sunk[roll] + spotted[roll].max(damaged[roll]).max(promoted[roll]) <= boats, "{at:?}");
        }
    }
}

#[test]
fn promotion_comes_with_the_best_rolls_and_loss_not_only_with_the_worst() {
    for case in TABLES.cases() {
        let [tons, sunk, promoted] = ["tons", "boats_sunk", "boats_promoted"].map(|name| rolled(case, name));
        let at = case.at().collect_vec();
        let lowest = promoted.iter().position(|&boats| boats > 0).unwrap_or(100);
        assert!((lowest..100).all(|roll| promoted[roll] > 0 || sunk[roll] > 0), "{at:?}");
        let losses = sunk.iter().positions(|&boats| boats > 0).collect_vec();
        assert!(losses.is_empty() || losses.iter().any(|&roll| tons[roll] > tons[0]), "{at:?}");
    }
}

#[test]
fn a_pack_of_2_and_a_pack_of_10_do_not_share_a_row() {
    let row =
        |pack| TABLES.find(&settings(&format!("target=c2 class=IXB skipper=2 pack={pack}"))).unwrap().row;
    assert_ne!(row(2).cells, row(10).cells);
}

#[test]
fn a_case_is_found_by_any_spelling_and_a_failed_lookup_lists_the_choices() {
    let found = |at| TABLES.find(&settings(at)).map(|case| case.at().map(|at| at.1).sorted().join(" "));
    for at in [
        "target=c1 rating=5-3-3 skipper=2",
        "Target=C1 class=ixc skipper=+2 pack=1",
        "boat=533 skipper=2 target=c1",
    ] {
        assert_eq!(found(at).unwrap(), "1 1 2 3 5-3-3 c1");
    }
    for (at, cause) in [
        ("target=c1", "say which rating and skipper"),
        ("target=c1 pack=10", "pack can be 1, 2, 4 or 6"),
        ("skiper=1", "did you mean `skipper`?"),
        ("class=IID", "no rating `IID`"),
    ] {
        assert!(found(at).unwrap_err().to_string().contains(cause), "{at}");
    }
}

#[test]
fn only_the_command_advises_flags_for_a_lookup_or_a_bad_file() {
    let undecided = TABLES.find(&settings("target=c1")).err().unwrap();
    assert_eq!(undecided.advice(), Some("choose rating=2-1-2|5-3-3 and skipper=0|1|2"));
    assert!(undecided.for_command().ends_with("add --at rating=2-1-2|5-3-3 --at skipper=0|1|2"));
    let not_tables = Tables::from_json(Source::new("saved.json", "[]")).unwrap_err();
    assert!(not_tables.for_command().contains("-o FILE.json") && !not_tables.to_string().contains("-o "));
}

#[test]
fn saved_tables_are_read_back_unchanged_and_damaged_ones_are_refused() {
    let json = serde_json::to_string(&*TABLES).unwrap();
    let read = |json: &str| Tables::from_json(Source::new("saved.json", json));
    assert_eq!(read(&json).unwrap(), *TABLES);
    for (damaged, cause) in [
        (json[..json.len() / 2].to_owned(), "not Sandtable tables"),
        (json.replacen(r#""version":1"#, r#""version":2"#, 1), "later Sandtable"),
        (json.replacen(r#""modifier":0"#, r#""modifier":40"#, 1), "needs 50 cells"),
        (json.replacen(r#""modifier":0"#, r#""modifier":0,"bonus":1"#, 1), "unknown field `bonus`"),
        (json.replacen(r#""boats_sunk":["#, r#""boats_lost":["#, 1), "lacks the effect"),
    ] {
        assert!(read(&damaged).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

fn plan(booklet: &str, variations: &[&str]) -> Result<(u64, usize, Vec<String>)> {
    let booklet = varied(Booklet::read(&toml(booklet), &NoFiles)?, variations)?;
    Plan::new(&booklet, &NoFiles).map(|plan| (plan.outline.cases(), plan.outline.pages.len(), plan.notes))
}

#[test]
fn varying_an_axis_leaves_out_invalid_and_repeated_cases_with_a_note() {
    let booklet = "scenario = 'convoy'; modifier = 'pack'; vary = { target = ['loners', 'c1'], pack = 1 }";
    assert_eq!(plan(booklet, &[]).unwrap(), (2, 2, vec![]));
    let (cases, _, notes) = plan(booklet, &["pack=1,2", "class=VIIB,VIIC"]).unwrap();
    assert_eq!(cases, 3);
    assert!(
        notes[0].starts_with("left out 2 impossible cases: only one boat")
            && notes[1].starts_with("left out 3 duplicate cases")
    );
}

#[test]
fn a_faulty_booklet_is_refused_before_any_trial() {
    for (keys, cause) in [
        ("vary = { target = 'loners', pack = [1, 2] }", "only one boat"),
        ("rows = 'skiper'; vary.skipper = '0..2'", "did you mean `skipper`?"),
        ("rows = 'pack'; modifier = 'pack'; vary.pack = [1, 2]", "both the rows and the modifier"),
        ("vary.weather = [1, 2]", "unknown key `weather`"),
        ("row = 'pack'", "did you mean `rows`?"),
        ("vary = { pack = '1..1000', torpedo = '1..1000' }", "1,000,000 cases, over the limit of 100,000"),
    ] {
        let error = plan(&format!("scenario = 'convoy'; {keys}"), &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
}

fn compiled(booklet: Booklet, variations: &[&str]) -> Tables {
    Plan::new(&varied(booklet, variations).unwrap(), &NoFiles).unwrap().compile(SAMPLER, 50).unwrap()
}

#[test]
fn a_varied_case_stays_in_the_section_that_suits_it() {
    let narrowed = ["war_period=2", "torpedo=0", "target=c1", "rating=4-2-3", "skipper=0", "pack=1..4"];
    let tables = compiled(Booklet::open("convoy", &NoFiles).unwrap(), &narrowed);
    let sections = tables.cases().map(|case| (case.table, case.page.section.as_str())).collect_vec();
    assert_eq!(sections, [(1, "Single boat"), (2, "Wolfpack"), (2, "Wolfpack"), (2, "Wolfpack")]);
}

#[test]
fn a_mistyped_value_is_an_error_even_among_good_ones() {
    assert!(
        plan("scenario = 'convoy'", &["target=c2,c3"]).unwrap_err().to_string().contains("cannot be `c3`")
    );
}

#[test]
fn sections_that_differ_only_in_their_scenarios_are_told_apart() {
    let sections = "[{ title = 'Calm', scenario.red_boxes = 0 }, { title = 'Hot', scenario.red_boxes = 3 }]";
    let tables = compiled(
        Booklet::read(&toml(&format!("scenario = 'convoy'; sections = {sections}")), &NoFiles).unwrap(),
        &[],
    );
    assert_eq!(tables.find(&settings("section=hot")).unwrap().page.notes, ["With red boxes 3."]);
}

#[test]
fn one_kind_of_boat_in_a_mixed_pack_can_be_the_modifier() {
    let tables = compiled(Booklet::open("wolfpack", &NoFiles).unwrap(), &["boats.1.count=1..3"]);
    assert_eq!((tables.pages.len(), tables.cases().count()), (1, 3));
    assert!(tables.pages[0].notes[0].contains("one VIIC"));
}
