//! Every roll is an outcome that the fight can have, and no error is larger than the dice force.

use proptest::prelude::*;

use super::*;
use crate::game::{ExactOutcomes, Metric, MetricRole};
use crate::odds::{Distribution, JointOdds, joint_distribution};
use crate::testing::seeded;

type Outcomes = Vec<(Vec<i64>, f64)>;

const FORMS: [(Layout, &str); 9] = [
    (Layout::Classic, "d10"),
    (Layout::Classic, "d6"),
    (Layout::Classic, "2d6"),
    (Layout::Classic, "d20"),
    (Layout::Crt, "d6"),
    (Layout::Crt, "d10"),
    (Layout::Crt, "2d6"),
    (Layout::Crt, "3d6"),
    (Layout::Percentile, "d100"),
];

fn number(name: &str, role: MetricRole) -> Metric {
    Metric::number(name, name, name, role)
}

fn words(name: &str, words: &[&str], role: MetricRole) -> Metric {
    Metric::of_words(name, words).with_role(role)
}

/// Tables with a line or a column for each of these exact cases. The weights need not add up to 1.
fn tables_of(metrics: &[Metric], cases: &[Outcomes], (layout, dice): (Layout, &str)) -> Tables {
    let section = Arrangement { variants: Some("case".to_owned()), ..Arrangement::default() };
    let mut outline = Outline::new(String::new(), metrics.to_vec(), vec![section]);
    for case in 0..cases.len() {
        let labels = [("case".to_owned(), crate::game::Label::new(case, case.to_string()))].into();
        outline.add(CaseDescription { labels, ..CaseDescription::default() });
    }
    let style = TableStyle { layout: Some(layout), dice: TableDice::parse(dice), budget: None };
    compile(&outline, &style, None, |case, _| Ok(source(&cases[case]))).unwrap()
}

fn normalised(outcomes: &Outcomes) -> Outcomes {
    let weighted = outcomes.iter().map(|(outcome, weight)| (&outcome[..], *weight));
    joint_distribution(weighted, &(0..outcomes[0].0.len()).collect_vec())
}

fn source(outcomes: &Outcomes) -> SourceOdds {
    let outcomes = normalised(outcomes);
    let distribution = |metric: usize| Distribution::exact(outcomes.iter().map(|one| (one.0[metric], one.1)));
    SourceOdds {
        distributions: (0..outcomes[0].0.len()).map(distribution).collect(),
        joint: JointOdds::exact(ExactOutcomes { outcomes, ..ExactOutcomes::default() }),
    }
}

fn rolled_outcomes(tables: &Tables, case: usize) -> Outcomes {
    tables.find(&settings(&format!("case={case}"))).unwrap().reader().outcomes().into_iter().collect()
}

fn mean(outcomes: &Outcomes, of: impl Fn(&[i64]) -> i64) -> f64 {
    normalised(outcomes).iter().map(|(outcome, chance)| of(outcome) as f64 * chance).sum()
}

fn chance(outcomes: &Outcomes, holds: impl Fn(&[i64]) -> bool) -> f64 {
    mean(outcomes, |outcome| holds(outcome).into())
}

/// A game in which one roll, with a bonus, decides everything but a little noise. Its metrics take few values
/// with gaps between, and so are tied to one another in ways that a table must learn.
fn small_game() -> impl Strategy<Value = (Vec<Metric>, Vec<Outcomes>)> {
    let values = prop::sample::select(vec![0_i64, 0, 0, 1, 2, 3, 5, 8, 10, 11, 40, 1000, -1, -7]);
    let results = prop::collection::vec((values, 0..3_i64, 0..3_i64, 0..4_i64, 0..6_i64), 8);
    let weights = prop::collection::vec(prop::sample::select(vec![0.002, 0.05, 0.3, 1.0, 1.0, 2.0, 3.0]), 6);
    let roles = prop::sample::select(vec![MetricRole::Effect, MetricRole::Loss, MetricRole::Reward]);
    (results, weights, roles, any::<bool>(), 1..=3_usize).prop_map(
        |(results, weights, role, is_word_first, cases)| {
            let [first, second] = if is_word_first {
                [MetricRole::Follower, MetricRole::Result]
            } else {
                [MetricRole::Result, MetricRole::Follower]
            };
            let metrics = vec![
                number("score", first),
                words("side", &["NE", "DR", "EX"], second),
                words("flag", &["no", "yes"], MetricRole::Effect),
                number("lost", role),
            ];
            let case = |bonus: usize| {
                let mut outcomes = Vec::new();
                for (&(score, side, flag, lost, noise), &weight) in results[bonus..].iter().zip(&weights) {
                    outcomes.push((vec![score, side, flag % 2, lost / 3], weight));
                    match noise {
                        0 => outcomes.push((vec![score, side, 1 - flag % 2, lost / 3], weight / 3.0)),
                        1 => outcomes.push((vec![score, side, flag % 2, 2], weight / 5.0)),
                        2 => outcomes.push((vec![score + 1, (side + 1) % 3, flag % 2, 0], weight / 2.0)),
                        _ => {}
                    }
                }
                outcomes
            };
            (metrics, (0..cases).map(case).collect())
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn in_every_layout_each_roll_can_happen_and_nothing_notable_is_lost((metrics, cases) in small_game()) {
        for form in FORMS {
            let tables = tables_of(&metrics, &cases, form);
            let saved = Source::new("saved", serde_json::to_string(&tables).unwrap());
            prop_assert_eq!(&Tables::from_json(saved).unwrap(), &tables);
            for (case, source) in cases.iter().enumerate() {
                let rolled = rolled_outcomes(&tables, case);
                for (outcome, _) in &rolled {
                    prop_assert!(source.iter().any(|(real, _)| real == outcome), "{form:?} gives {outcome:?}");
                }
                let has = |holds: &dyn Fn(&[i64]) -> bool, from: f64| chance(source, holds) < from || chance(&rolled, holds) > 0.0;
                prop_assert!((0..3).all(|word| has(&|outcome| outcome[1] == word, 0.001)), "{form:?} lacks a word");
                prop_assert!(has(&|outcome| outcome[2] == 1, 0.001), "{form:?} lacks the flag");
                if metrics[0].role == MetricRole::Result {
                    prop_assert!(has(&|outcome| outcome[0] == 0, 0.1), "{form:?} lacks a 0");
                }
                if metrics[0].role == MetricRole::Result {
                    let error = &tables.find(&settings(&format!("case={case}"))).unwrap().variant.error;
                    prop_assert!(error.bias.abs() <= form.0.tolerance(), "{form:?}, case {case}: {}", error.bias);
                }
                if form == (Layout::Classic, "d10") {
                    for (effect, value) in [2, 3].into_iter().cartesian_product(0..3) {
                        let [table, truth] = [&rolled, source].map(|odds| chance(odds, |outcome| outcome[effect] == value));
                        prop_assert!((table - truth).abs() <= 0.01 + 1e-9, "{effect}={value}: {table} against {truth}");
                    }
                }
            }
        }
    }

    #[test]
    fn in_every_layout_a_lone_number_keeps_its_mean(
        outcomes in prop::collection::vec(
            (prop::sample::select(vec![0_i64, 1, 2, 3, 6, 10, 25, 100, 1000]), prop::sample::select(vec![0.02, 0.1, 0.5, 1.0, 3.0])),
            2..6,
        ),
    ) {
        let source = outcomes.into_iter().map(|(value, weight)| (vec![value], weight)).collect_vec();
        for form in FORMS {
            let rolled = rolled_outcomes(&tables_of(&[number("loot", MetricRole::Result)], std::slice::from_ref(&source), form), 0);
            let [table, truth] = [&rolled, &source].map(|odds| mean(odds, |outcome| outcome[0]));
            prop_assert!((table - truth).abs() <= form.0.tolerance() * truth + 1e-9, "{form:?}: {table} against {truth}");
        }
    }
}

/// Red wins 15 times in 36, always with the flag, and 10 of those times with prisoners.
fn flag_game() -> (Vec<Metric>, Outcomes) {
    let yes_or_no = |name| words(name, &["no", "yes"], MetricRole::Effect);
    let metrics = vec![
        words("winner", &["red", "blue"], MetricRole::Result),
        yes_or_no("flag"),
        yes_or_no("prisoners"),
    ];
    (metrics, vec![(vec![1, 0, 0], 21.0), (vec![0, 1, 0], 5.0), (vec![0, 1, 1], 10.0)])
}

#[test]
fn an_effect_that_is_tied_to_the_result_is_in_its_cell() {
    let (metrics, outcomes) = flag_game();
    let tables = tables_of(&metrics, &[outcomes], FORMS[0]);
    let case = tables.cases().next().unwrap();
    assert_eq!(case.row.cells.keys().collect_vec(), ["winner", "flag", "prisoners"]);
    assert!(case.variant.effects.is_empty() && case.variant.error.chance <= 0.01);
}

#[test]
fn the_measured_error_shows_a_table_whose_metrics_are_right_only_one_at_a_time() {
    let (metrics, outcomes) = flag_game();
    let range = |from, to| vec![Span { from, to, value: 1 }];
    let variant = Variant {
        effects: [("flag".to_owned(), range(0, 41)), ("prisoners".to_owned(), range(0, 27))].into(),
        ..Variant::default()
    };
    let row = Row {
        at: At::new(),
        cells: [("winner".to_owned(), vec![0, 0, 0, 0, 1, 1, 1, 1, 1, 1])].into(),
        variants: Vec::new(),
    };
    let reader = TableReader { dice: TableDice::D10, metrics: &metrics, row: &row, variant: &variant };
    let error = accuracy::measure(reader, &source(&outcomes).select(&[0, 1, 2]));

    // Of the 42 rolls with the flag, 24 are blue's. Of red's 40 rolls, 22 have no flag.
    let joint = error.joint.unwrap();
    assert_eq!((error.chance, joint.impossible, joint.together), (0.016667, 0.46, 0.24));
}

#[test]
fn a_mean_of_zero_has_its_error_in_units_and_no_value_is_invented() {
    for form in FORMS {
        let tables =
            tables_of(&[number("net", MetricRole::Result)], &[vec![(vec![-1], 2.0), (vec![2], 1.0)]], form);
        assert_eq!(rolled_outcomes(&tables, 0).iter().map(|one| one.0[0]).collect_vec(), [-1, 2]);
        let error = &tables.cases().next().unwrap().variant.error;
        assert!(error.mean_is_near_zero && error.mean_error("net").abs() <= 0.04, "{form:?}: {error:?}");
    }
}

#[test]
fn even_odds_on_2d6_move_one_roll_out_of_order() {
    let metrics = [words("winner", &["red", "blue"], MetricRole::Result)];
    for layout in [Layout::Crt, Layout::Classic] {
        let tables = tables_of(&metrics, &[vec![(vec![0], 1.0), (vec![1], 1.0)]], (layout, "2d6"));
        let reader = tables.cases().next().unwrap().reader();
        let winners = reader.rolls().into_iter().map(|(roll, _)| reader.outcome(roll)[0]).collect_vec();
        assert_eq!((winners.len(), winners.iter().dedup().count()), (11, 4), "{winners:?}");
        assert!((chance(&rolled_outcomes(&tables, 0), |outcome| outcome[0] == 0) - 0.5).abs() < 1e-9);
    }
}

#[test]
fn a_jackpot_comes_by_a_follow_up_and_leaves_the_other_results_alone() {
    let outcomes = (1..=6).map(|loot| (vec![loot], 215.0 / 6.0)).chain([(vec![1000], 1.0)]).collect_vec();
    for form in FORMS {
        let rolled = rolled_outcomes(
            &tables_of(&[number("loot", MetricRole::Result)], std::slice::from_ref(&outcomes), form),
            0,
        );
        let bias = mean(&rolled, |outcome| outcome[0]) / mean(&outcomes, |outcome| outcome[0]) - 1.0;
        assert!(bias.abs() <= form.0.tolerance(), "{form:?}: {bias}");
        assert!((chance(&rolled, |outcome| outcome[0] <= 3) - 0.5).abs() <= 0.11, "{form:?}: {rolled:?}");
    }
}

#[test]
fn a_jackpot_too_rare_for_any_roll_is_left_out_and_the_error_says_so() {
    let outcomes =
        (1..=6).map(|loot| (vec![loot], 1e10)).chain([(vec![1_000_000_000_000], 1.0)]).collect_vec();
    for form in FORMS {
        let tables = tables_of(&[number("loot", MetricRole::Result)], std::slice::from_ref(&outcomes), form);
        assert!((mean(&rolled_outcomes(&tables, 0), |outcome| outcome[0]) - 3.5).abs() < 0.2, "{form:?}");
        assert!(tables.cases().next().unwrap().variant.error.bias < -0.8);
    }
}

#[test]
fn a_word_of_one_in_1296_has_exactly_that_chance_on_2d6() {
    let metrics = [words("result", &["turnover", "nothing", "down"], MetricRole::Result)];
    let tables = tables_of(
        &metrics,
        &[vec![(vec![0], 1.0), (vec![1], 539.0), (vec![2], 756.0)]],
        (Layout::Crt, "2d6"),
    );
    assert!((1296.0 * chance(&rolled_outcomes(&tables, 0), |outcome| outcome[0] == 0) - 1.0).abs() < 1e-9);
    assert_eq!(tables.cases().next().unwrap().variant.follow_up_throws, 1);
}

#[test]
fn cells_are_ordered_by_the_first_metric_that_varies() {
    let metrics = [number("rounds", MetricRole::Result), number("hits", MetricRole::Follower)];
    let outcomes = (0..10).map(|hits| (vec![1, hits * 7 % 10], 1.0)).collect_vec();
    for layout in [Layout::Classic, Layout::Crt] {
        let tables = tables_of(&metrics, std::slice::from_ref(&outcomes), (layout, "d10"));
        let reader = tables.cases().next().unwrap().reader();
        assert_eq!(
            reader.rolls().into_iter().map(|(roll, _)| reader.outcome(roll)[1]).collect_vec(),
            (0..10).collect_vec()
        );
    }
}

#[test]
fn more_words_than_faces_all_get_their_chance() {
    let names = (0..20).map(|word| format!("w{word}")).collect_vec();
    let metrics = [words("event", &names.iter().map(String::as_str).collect_vec(), MetricRole::Result)];
    let outcomes = (0..20).map(|word| (vec![word], 1.0)).collect_vec();
    for form in FORMS {
        let rolled = rolled_outcomes(&tables_of(&metrics, std::slice::from_ref(&outcomes), form), 0);
        assert_eq!(rolled.len(), 20, "{form:?}");
    }
}

#[test]
fn a_number_keeps_its_distribution_beside_more_words_than_faces() {
    for (places, loots) in
        [(7, vec![0, 0, 0, 0, 0, 60]), (12, vec![1, 2, 3, 4, 5, 6]), (30, vec![0, 0, 1, 9])]
    {
        let names = (0..places).map(|word| format!("w{word}")).collect_vec();
        let place = words("place", &names.iter().map(String::as_str).collect_vec(), MetricRole::Follower);
        let metrics = [number("loot", MetricRole::Result), place];
        let outcomes = loots
            .iter()
            .cartesian_product(0..places)
            .map(|(&loot, place)| (vec![loot, place], 1.0))
            .collect_vec();
        for form in FORMS {
            let rolled = rolled_outcomes(&tables_of(&metrics, std::slice::from_ref(&outcomes), form), 0);
            let [table, truth] = [&rolled, &outcomes].map(|odds| mean(odds, |outcome| outcome[0]));
            assert!((table / truth - 1.0).abs() <= form.0.tolerance(), "{places}, {form:?}: {table}");
            for &most in &loots {
                let [table, truth] =
                    [&rolled, &outcomes].map(|odds| chance(odds, |outcome| outcome[0] <= most));
                assert!((table - truth).abs() <= 0.15, "{places}, {form:?}: {table} for up to {most}");
            }
        }
    }
}

#[test]
fn a_mean_is_not_corrected_at_the_cost_of_an_effect() {
    let metrics = [
        number("loot", MetricRole::Result),
        words("caught", &["no", "yes"], MetricRole::Effect),
        words("hanged", &["no", "yes"], MetricRole::Effect),
    ];
    let outcomes = vec![
        (vec![1000, 0, 0], 2.0),
        (vec![10, 0, 0], 398.0),
        (vec![0, 0, 0], 400.0),
        (vec![-5, 1, 0], 196.0),
        (vec![-5, 1, 1], 4.0),
    ];
    let tables = tables_of(&metrics, &[outcomes], (Layout::Crt, "d6"));
    let error = &tables.cases().next().unwrap().variant.error;
    assert!(error.bias.abs() <= 0.03 && error.chance <= 0.5 / 6.0, "{error:?}");
}

#[test]
fn a_word_too_rare_for_any_roll_is_reported_as_left_out() {
    let metrics = [words("sky", &["clear", "meteor"], MetricRole::Result)];
    let tables = tables_of(&metrics, &[vec![(vec![0], 1e8 - 1.0), (vec![1], 1.0)]], (Layout::Crt, "d6"));
    let error = &tables.cases().next().unwrap().variant.error;
    assert_eq!((error.joint.unwrap().omitted, error.chance > 0.0), (1e-8, true));
}

#[test]
fn widely_spread_values_stay_real_and_keep_their_mean() {
    let outcomes = (0..1000).map(|step: i64| (vec![step * step * 1000 - 100_000_007], 1.0)).collect_vec();
    for dice in TableDice::COMMON {
        let tables = tables_of(
            &[number("gold", MetricRole::Result)],
            std::slice::from_ref(&outcomes),
            (Layout::Classic, &dice.to_string()),
        );
        let row = &tables.pages[0].rows[0];
        assert!(
            row.cells["gold"][0] < 0
                && row.cells["gold"].iter().all(|&cell| outcomes.iter().any(|one| one.0 == [cell]))
        );
        assert!(row.variants[0].error.bias.abs() <= 0.03);
    }
}
