//! The bundled convoy booklet in the classic layout, and how booklets are expanded into cases.

mod layouts;
mod possible;
mod typed_dice;

use std::sync::LazyLock;

use itertools::Itertools;

use super::*;
use crate::dice::Seed;
use crate::game::Metric;
use crate::input::{Result, Source};
use crate::odds::{NoProgress, Odds, SampleSize, Sampler};
use crate::scenario::{Draft, NoFiles, Scenario, Setting, Variation};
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
    let narrowed = ["war_period=3", "torpedo=1", "rating=2-1-2,5-3-3", "red_boxes=unknown"];
    let booklet = varied(Booklet::open("convoy", &NoFiles).unwrap(), &narrowed).unwrap();
    Plan::new(&booklet, &NoFiles).unwrap().compile(SAMPLER, TRIALS).unwrap()
});

fn settings(at: &str) -> Vec<Setting> {
    at.split_whitespace().map(|one| Setting::parse("--at", one).unwrap()).collect()
}

fn scenario_of(case: TableCase) -> Scenario {
    let mut draft = Draft::open("convoy", None, &NoFiles).unwrap();
    for setting in settings(&case.at().map(|(axis, value)| format!("{axis}={value}")).join(" ")) {
        draft.set(&setting, &NoFiles).unwrap();
    }
    draft.build(&NoFiles).unwrap()
}

fn source_odds(case: TableCase) -> Odds {
    SAMPLER.odds(&*scenario_of(case).game, SampleSize::Trials(TRIALS)).unwrap()
}

/// Every trial of a case, in only the metrics of its page.
fn trials_of(case: TableCase) -> Vec<Vec<i64>> {
    let game = scenario_of(case).game;
    let position =
        |metric: &Metric| game.metrics().iter().position(|other| other.name == metric.name).unwrap();
    let positions = case.page.metrics.iter().map(position).collect_vec();
    let trials = game.run(Seed::new(1), 1..TRIALS + 1).unwrap();
    trials.rows().map(|row| positions.iter().map(|&metric| row[metric]).collect()).collect()
}

/// A metric's value on each roll, with the roll's chance.
fn rolled(case: TableCase, name: &str) -> Vec<(i64, f64)> {
    let metric = case.page.metrics.iter().position(|metric| metric.name == name).unwrap();
    case.reader()
        .rolls()
        .into_iter()
        .map(|(roll, chance)| (case.reader().outcome(roll)[metric], chance))
        .collect()
}

const EFFECTS: [&str; 5] = ["boats_spotted", "boats_damaged", "boats_rtb", "boats_sunk", "boats_promoted"];

#[test]
fn the_bundled_booklet_has_every_case_once() {
    let booklet = Booklet::open("convoy", &NoFiles).unwrap();
    let plan = Plan::new(&booklet, &NoFiles).unwrap();
    // Periods 1 and 2 have up to two red boxes, and period 3 up to three. Each also has "unknown".
    let (torpedoes, periods_and_red_boxes, boats_and_skippers, targets_and_packs) =
        (2, 4 + 4 + 5, 4 * 3, 3 + 5 + 9);
    assert_eq!(
        plan.outline.cases(),
        torpedoes * periods_and_red_boxes * boats_and_skippers * targets_and_packs
    );
    assert_eq!(plan.notes, [""; 0]);
}

#[test]
fn every_line_is_within_tolerance_and_states_its_true_error() {
    assert_eq!(TABLES.cases().count(), 2 * 3 * 17);
    for case in TABLES.cases() {
        let (odds, error) = (source_odds(case), &case.variant.error);
        let source = |name: &str| &odds.metrics.iter().find(|metric| metric.0.name == name).unwrap().1;
        let mean =
            |name: &str| rolled(case, name).iter().map(|&(value, chance)| value as f64 * chance).sum::<f64>();
        let gap = |name: &str, holds: &dyn Fn(i64) -> bool| {
            let on_the_table = rolled(case, name).into_iter().filter(|&(value, _)| holds(value));
            (on_the_table.map(|(_, chance)| chance).sum::<f64>() - source(name).chance(holds).value).abs()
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
fn every_roll_is_an_attack_that_happened() {
    for case in TABLES.cases() {
        let (trials, at) = (trials_of(case), case.at().collect_vec());
        for outcome in case.reader().outcomes().keys() {
            assert!(trials.contains(outcome), "{at:?}: {outcome:?}");
            let &[tons, ships, .., promoted] = &outcome[..] else { panic!("{outcome:?}") };
            assert!(tons >= 23 * promoted && ships >= 3 * promoted, "{at:?}: {outcome:?}");
        }
        assert!(case.row.cells.values().all(|cells| cells.is_sorted()), "{at:?}: {:?}", case.row.cells);
    }
}

#[test]
fn a_lost_or_promoted_boat_sinks_about_what_such_boats_do() {
    let mut checked = 0;
    for (case, effect) in TABLES.cases().cartesian_product(["boats_sunk", "boats_promoted"]) {
        let effect = case.page.metrics.iter().position(|metric| metric.name == effect).unwrap();
        let tons_with_effect = |outcomes: Vec<(Vec<i64>, f64)>| {
            let with_effect = outcomes.into_iter().filter(|(outcome, _)| outcome[effect] > 0);
            let (sum, total) = with_effect.fold((0.0, 0.0), |(sum, total), (outcome, weight)| {
                (sum + outcome[0] as f64 * weight, total + weight)
            });
            (total > 0.0).then(|| sum / total)
        };
        let on_table = tons_with_effect(case.reader().outcomes().into_iter().collect());
        let in_trials = tons_with_effect(trials_of(case).into_iter().map(|outcome| (outcome, 1.0)).collect());
        if let Some((table, truth)) = on_table.zip(in_trials) {
            // One roll can give only one trial's tons, and few trials may have none near their mean.
            let with_effect = trials_of(case).into_iter().filter(|outcome| outcome[effect] > 0);
            let least_gap =
                with_effect.map(|outcome| (outcome[0] as f64 - truth).abs()).fold(f64::INFINITY, f64::min);
            assert!(
                (table - truth).abs() <= (0.2 * truth).max(1.0).max(least_gap + 1e-9),
                "{:?}: {table} against {truth}",
                case.at().collect_vec()
            );
            checked += 1;
        }
    }
    assert!(checked > TABLES.cases().count());
}

#[test]
fn a_line_has_a_cell_of_nothing_wherever_that_is_likely() {
    let booklet = varied(
        Booklet::open("convoy", &NoFiles).unwrap(),
        &["war_period=2", "torpedo=0", "target=loners", "pack=1", "red_boxes=unknown"],
    )
    .unwrap();
    let loners = Plan::new(&booklet, &NoFiles).unwrap().compile(SAMPLER, TRIALS).unwrap();
    let is_likely = |case: &TableCase| source_odds(*case).metrics[0].1.chance(|tons| tons == 0).value >= 0.1;
    let cases = loners.cases().chain(TABLES.cases()).filter(is_likely).collect_vec();
    assert!(cases.len() > 20);
    for case in cases {
        assert_eq!(
            case.row.cells["tons"][case.variant.modifier as usize],
            0,
            "{:?}",
            case.at().collect_vec()
        );
    }
}

#[test]
fn red_boxes_are_unknown_unless_a_roll_gives_them() {
    let narrowed = ["war_period=3", "torpedo=0", "target=c1", "rating=4-2-3", "skipper=0", "pack=1"];
    let booklet = varied(Booklet::open("convoy", &NoFiles).unwrap(), &narrowed).unwrap();
    let tables = Plan::new(&booklet, &NoFiles).unwrap().compile(SAMPLER, TRIALS).unwrap();
    let damaged = |at| tables.find(&settings(at)).unwrap().variant.error.means["boats_damaged"].table;
    assert_eq!(damaged(""), damaged("red_boxes=unknown"));
    assert_eq!(
        tables.printed_pages().map(|(_, page)| &page.at["red_boxes"]).collect_vec(),
        ["0", "1", "2", "3"]
    );
    assert!(damaged("red_boxes=0") + 0.03 < damaged("") && damaged("") + 0.03 < damaged("red_boxes=3"));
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
        assert_eq!(found(at).unwrap(), "1 1 2 3 5-3-3 c1 unknown");
    }
    for (at, cause) in [
        ("target=c1", "say which rating and skipper"),
        ("target=c1 pack=10", "pack can be 1, 2, 3, 4, 5 or 6"),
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
        (json[..json.len() / 2].to_owned(), "these tables are damaged"),
        (json.replacen(r#""version":2"#, r#""version":3"#, 1), "later Sandtable"),
        (json.replacen(r#""modifier":0"#, r#""modifier":40"#, 1), "needs 50 cells"),
        (json.replacen(r#""modifier":0"#, r#""modifier":0,"bonus":1"#, 1), "unknown key `bonus`"),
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
        ("vary.skipper = '0..1'; defaults.skipper = 2", "`skipper` never has this value"),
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
    let narrowed =
        ["war_period=2", "torpedo=0", "target=c1", "rating=4-2-3", "skipper=0", "pack=1..4", "red_boxes=1"];
    let tables = compiled(Booklet::open("convoy", &NoFiles).unwrap(), &narrowed);
    let sections = tables.cases().map(|case| (case.table, case.page.section.as_str())).collect_vec();
    assert_eq!(sections, [(1, "Single boat"), (2, "Wolfpack"), (2, "Wolfpack"), (2, "Wolfpack")]);
}

#[test]
fn a_booklet_is_narrowed_by_any_spelling_of_its_values() {
    let cases = |only: &str| {
        let mut booklet = Booklet::open("convoy", &NoFiles)?;
        booklet.narrow(&settings(only), &NoFiles)?;
        Plan::new(&booklet, &NoFiles).map(|plan| (plan.outline.cases(), plan.notes))
    };
    let (red_boxes, targets_and_packs) = (4, 3 + 5 + 9);
    assert_eq!(
        cases("war_period=1 torpedo=-1 class=viic skipper=+1").unwrap(),
        (red_boxes * targets_and_packs, vec![])
    );
    for (only, cause) in [
        ("perod=1", "no axis `perod`"),
        ("pack=11", "no pack `11`"),
        ("war_period=3 torpedo=-1", "no case has"),
    ] {
        assert!(cases(only).unwrap_err().to_string().contains(cause), "{only}");
    }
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
