//! Every layout and kind of dice, and budgets.

use std::collections::BTreeMap;

use super::*;
use crate::dice::{ScriptedDice, Seed};
use crate::input::argument;

pub fn make_tables(booklet: &str, trials: u64) -> Result<Tables> {
    let mut booklet = Booklet::read(&toml(booklet), &NoFiles)?;
    booklet.restyle(&TableStyle::default(), &[])?;
    Plan::new(&booklet, &NoFiles)?.compile(SAMPLER, trials)
}

fn scenario(name: &str, case: TableCase) -> crate::scenario::Scenario {
    let mut draft = Draft::open(name, None, &NoFiles).unwrap();
    let at = case.at().map(|(axis, value)| format!("{axis}={value}")).join(" ");
    settings(&at).iter().for_each(|setting| draft.set(setting, &NoFiles).unwrap());
    draft.build(&NoFiles).unwrap()
}

/// Every way in which the individual dice can fall, as a player would type it.
fn throws(dice: TableDice) -> Vec<Vec<String>> {
    let each = |count, faces: std::ops::RangeInclusive<u32>| {
        (0..count).map(move |_| faces.clone()).multi_cartesian_product()
    };
    match dice {
        TableDice::D10 => (0..10).map(|face| vec![face.to_string()]).collect(),
        TableDice::D100 => each(2, 0..=9).map(|faces| faces.iter().map(u32::to_string).collect()).collect(),
        TableDice::D66 => each(2, 1..=6).map(|faces| vec![faces.iter().join("")]).collect(),
        TableDice::Total { count, sides } => {
            each(count, 1..=sides).map(|faces| vec![faces.iter().join("+")]).collect()
        }
    }
}

/// The chance of each outcome, found by typing in every possible throw, and every further one that it needs.
fn chances_by_typing(case: TableCase) -> BTreeMap<Vec<i64>, f64> {
    let (throws, mut chances) = (throws(case.dice), BTreeMap::new());
    let mut unfinished = vec![(Vec::new(), 0, 1.0)];
    while let Some((typed, thrown, chance)) = unfinished.pop() {
        let roll = case.roll(&typed, &mut Seed::new(1).trial(1)).unwrap().roll;
        if thrown == case.reader().throws(roll) {
            *chances.entry(case.reader().outcome(roll)).or_default() += chance;
            continue;
        }
        for throw in &throws {
            let typed = typed.iter().cloned().chain(throw.iter().map(|face| argument("", "die", face)));
            unfinished.push((typed.collect_vec(), thrown + 1, chance / throws.len() as f64));
        }
    }
    chances
}

/// Checks that the tables survive saving, and that each stated error is what rolling on them gives.
fn check_errors(name: &str, tables: &Tables, trials: u64) {
    assert_eq!(
        Tables::from_json(Source::new("saved", serde_json::to_string(tables).unwrap())).unwrap(),
        *tables
    );
    for case in tables.cases() {
        let odds = SAMPLER.best(&*scenario(name, case).game, SampleSize::Trials(trials)).unwrap();
        let rolled = chances_by_typing(case);
        let (stated, form) = (&case.variant.error, format!("{} on {}", tables.layout, tables.dice));
        let mut worst_chance_error = 0.0_f64;
        for (position, metric) in case.page.metrics.iter().enumerate() {
            let (_, source) = odds.metrics.iter().find(|(other, _)| other.name == metric.name).unwrap();
            let table = || rolled.iter().map(|(outcome, chance)| (outcome[position], *chance));
            let chance_error = |holds: &dyn Fn(i64) -> bool| {
                let on_table: f64 =
                    table().filter(|&(value, _)| holds(value)).map(|(_, chance)| chance).sum();
                (on_table - source.chance(holds).value).abs()
            };
            if metric.role.is_effect() || !metric.is_number() {
                for value in 0..=10 {
                    worst_chance_error = worst_chance_error.max(chance_error(&|other| other == value));
                }
            }
            if metric == case.page.result() && metric.is_number() {
                let table_mean: f64 = table().map(|(value, chance)| value as f64 * chance).sum();
                let bias = table_mean / source.mean().value - 1.0;
                let distance: f64 = (0..300).map(|most| chance_error(&|value| value <= most)).sum();
                assert!((bias - stated.bias).abs() < 1e-5, "{form}");
                assert!((distance - stated.distance).abs() < 1e-5, "{form}");
                assert!(bias.abs() <= tables.layout.tolerance(), "{form}: {bias}");
            }
        }
        assert!((worst_chance_error - stated.chance).abs() < 1e-5, "{form}");
    }
}

#[test]
fn the_printed_errors_are_those_of_typing_in_every_possible_throw() {
    let forms =
        ["d6", "2d6", "d10", "d20", "d66"].into_iter().flat_map(|dice| [("classic", dice), ("crt", dice)]);
    for (layout, dice) in forms.chain([("percentile", "d100"), ("crt", "3d6")]) {
        for (name, vary) in [
            ("convoy", "vary.skipper = [1, 2]; modifier = 'skipper'"),
            ("siege", "vary.ratio = ['1:1', '2:1']; columns = 'ratio'"),
            ("reinforcement", "vary.tactics = 2"),
        ] {
            let booklet = format!("scenario = '{name}'; layout = '{layout}'; dice = '{dice}'; {vary}");
            check_errors(name, &make_tables(&booklet, 2000).unwrap(), 2000);
        }
    }
    check_errors("convoy", &make_tables("scenario = 'convoy'; dice = '3d6'", 2000).unwrap(), 2000);
}

#[test]
fn every_percentile_cell_really_occurred_and_every_mean_is_as_near_as_it_can_be() {
    let tables = make_tables(
        "scenario = 'convoy'; layout = 'percentile'; vary = { pack = [1, 4], skipper = [0, 2] }",
        20_000,
    )
    .unwrap();
    for case in tables.cases() {
        let trials = scenario("convoy", case).game.run(Seed::new(1), 1..20_001).unwrap();
        for line in case.variant.column.iter().chain(&case.variant.follow_up) {
            assert!(trials.rows().any(|row| row == line.value), "{:?}", line.value);
        }
        assert!(case.variant.column.windows(2).all(|pair| pair[0].value < pair[1].value));
        for (name, means) in &case.variant.error.means {
            assert!(
                (means.table - means.source).abs() <= (0.01 * means.source).max(0.005) + 1e-6,
                "{name}: {means:?}"
            );
        }
    }
}

#[test]
fn a_result_under_one_percent_comes_by_a_follow_up_roll() {
    let tables =
        make_tables("scenario = 'reinforcement'; layout = 'percentile'; vary.administration = 0", 1).unwrap();
    let case = tables.cases().next().unwrap();
    let failed: f64 = chances_by_typing(case).iter().filter(|one| one.0[0] == 3).map(|one| one.1).sum();
    assert!((failed - 1.0 / 1296.0).abs() < 5e-5, "{failed}");
    let roll = case
        .roll(&[], &mut ScriptedDice::new("the table=0; the table=0; the table=0; the table=7"))
        .unwrap()
        .roll;
    assert_eq!(
        (roll, case.reader().outcome(roll)[0], case.variant.error.trials),
        (TableRoll::new(&[0, 7]), 3, 0)
    );
}

#[test]
fn dice_are_read_in_their_usual_notations() {
    let [two, three, sixty_six] = ["2D6", "3 d6", "d66"].map(|text| TableDice::parse(text).unwrap());
    assert_eq!(
        (two.ways(), three.ways()[7], three.highest()),
        (vec![1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], 27, 18)
    );
    assert_eq!([5, 6, 35, 36].map(|face| sixty_six.number(face)), [16, 21, 66, 71]);
    assert_eq!(
        ["1d10", "d%", "d1", "0d6", "5d6", "4d20", "d6+1", ""].map(TableDice::parse)[..],
        [&[Some(TableDice::D10), Some(TableDice::D100)][..], &[None; 6]].concat()
    );
}

#[test]
fn a_combat_results_table_scales_the_attackers_to_each_of_its_odds() {
    let tables = make_tables("scenario = 'battle'; layout = 'crt'", 500).unwrap();
    let columns = tables.cases().map(|case| case.variant.at["ratio"].as_str()).join(" ");
    assert_eq!(columns, "1:3 1:2 2:3 1:1 3:2 2:1 3:1 4:1 5:1");
    assert!(tables.pages[0].notes[0].contains("in the proportions of 2,600 infantry, 800 archers"));
    // The defenders come to 4,300 and the attackers to 4,540, so each of their stacks grows by 8,600 / 4,540.
    let doubled = scenario("battle", tables.find(&settings("ratio=2:1")).unwrap());
    assert!(doubled.summary().starts_with("Red Host (7,330 strong)"), "{}", doubled.summary());
}

#[test]
fn a_budget_gets_the_smallest_table_within_it_or_says_what_budget_would_do() {
    let make_tables = |keys: &str| {
        make_tables(
            &format!("scenario = 'convoy'; modifier = 'skipper'; vary.skipper = '0..2'; {keys}"),
            3000,
        )
    };
    let chosen = make_tables("budget = { distance = 0.7, chance = '1%' }").unwrap();
    assert!(
        chosen.cases().all(|case| case.variant.error.distance <= 0.7 && case.variant.error.chance <= 0.01)
    );
    for (layout, dice) in ["classic", "crt"].into_iter().cartesian_product(TableDice::COMMON) {
        let other =
            make_tables(&format!("budget = 'distance=0.7,chance=1%'; layout = '{layout}'; dice = '{dice}'"));
        assert!(other.is_err() || other.is_ok_and(|other| other.size() >= chosen.size()));
    }
    assert!(make_tables("budget.distance = 5").unwrap().size() < chosen.size());
    assert!(
        make_tables("budget.distance = 0")
            .unwrap_err()
            .to_string()
            .contains("the most accurate, percentile on d100, needs distance=0.")
    );
    assert!(make_tables("budget.bias = 3").unwrap_err().to_string().contains("use a percentage"));
}

#[test]
fn nearly_equal_rows_are_printed_once_and_keep_their_own_errors() {
    let booklet = "scenario = 'reinforcement'; layout = 'crt'; dice = 'd6'; metrics = 'result'; \
        rows = 'scenario_chance'; vary.scenario_chance = [30, 31, 100]";
    let tables = make_tables(booklet, 1).unwrap();
    assert_eq!(tables.pages[0].row_groups().iter().map(|group| group.names().count()).collect_vec(), [2, 1]);
    check_errors("reinforcement", &tables, 1);
}

#[test]
fn a_column_with_a_gap_a_repeat_or_a_short_outcome_is_refused() {
    let tables = make_tables("scenario = 'battle'; layout = 'crt'", 100).unwrap();
    let damages: [fn(&mut Variant); 5] = [
        |one| (_, one.follow_up, one.follow_up_throws) = (one.column.pop(), Vec::new(), 0),
        |one| one.follow_up_throws = 9,
        |one| one.column.push(one.column[0].clone()),
        |one| _ = one.column[0].value.pop(),
        |one| one.column[0].to = 99,
    ];
    for damage in damages {
        let mut tables = tables.clone();
        damage(&mut tables.pages[0].rows[0].variants[0]);
        assert!(
            Tables::from_json(Source::new("saved", serde_json::to_string(&tables).unwrap()))
                .unwrap_err()
                .to_string()
                .contains("is damaged")
        );
    }
}
