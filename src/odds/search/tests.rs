use super::*;
use crate::game::TrialSource;
use crate::odds::{Estimate, Goal, NoProgress, Sampler};
use crate::testing::TwoDice;

fn goals(typed: &[&str], chances: &[f64]) -> Vec<Goal> {
    Goal::parse_all("", typed, chances, TwoDice::plus(0).columns()).unwrap()
}

fn least_bonus(typed: &[&str], chances: &[f64], values: u64) -> SearchResult {
    let goals = goals(typed, chances);
    let measurer = Measurer { goals: &goals, sampler: Sampler::new(1, &NoProgress), trials: 4000 };
    let measure = &mut |bonus, effort| {
        Ok(measurer.measure(&TwoDice::plus(bonus as i64), effort)?.map(|(found, _)| found))
    };
    SearchResult::search(&goals, values, measure).unwrap()
}

/// Searches for a mean of 1 among exact figures that each take this much work.
fn search_curve(values: u64, work: f64, curve: fn(f64) -> f64) -> SearchResult {
    let measure = &mut |value, _| {
        Ok(Some(Measurement {
            endless: None,
            figures: vec![Estimate::new(curve(value as f64), 0.0)],
            trials: 0,
            work,
        }))
    };
    SearchResult::search(&goals(&["total>=1"], &[]), values, measure).unwrap()
}

#[test]
fn a_search_finds_the_least_value_that_reaches_a_chance_or_a_mean() {
    // Two dice make 4 or more in 33 of 36 throws, and 5 or more in 30.
    assert_eq!(least_bonus(&["result=win"], &[0.9], 10).least, Some(4));
    assert_eq!(least_bonus(&["total>107"], &[0.9], 1 << 40).least, Some(104));
    assert_eq!(least_bonus(&["total>=5000.5"], &[], 1 << 40).least, Some(4994));
    assert_eq!(least_bonus(&["total<=8"], &[], 10).least, Some(0));
}

#[test]
fn a_search_reports_uncertain_answers_and_unreachable_goals() {
    let close = least_bonus(&["total>=10"], &[], 20);
    assert_eq!((close.perhaps(), close.surely(), close.dips().count()), (Some(3), Some(4), 0));
    let far = least_bonus(&["total>=500"], &[], 30);
    assert_eq!((far.least, far.perhaps(), far.untried_count(), far.best()), (None, None, 0, 29));
    let unprovable = least_bonus(&["result=win"], &[1.0], 10);
    assert_eq!((unprovable.least, unprovable.surely()), (Some(6), None));
}

#[test]
fn screening_spends_few_trials_on_hopeless_values_and_all_on_the_answer() {
    let found = least_bonus(&["total=300"], &[0.125], 1000);
    assert_eq!((found.least, found.untried_count(), found.fails_again().is_some()), (Some(292), 0, true));
    assert_eq!([found.tried[&0].trials, found.tried[&292].trials], [200, 4000]);
}

#[test]
fn one_chance_is_for_all_the_conditions_in_the_same_fight() {
    // With +2, each holds in 26 of 36 throws, and both in 16.
    let both = ["result=win", "total<=10"];
    assert_eq!(least_bonus(&both, &[0.65], 10).least, None);
    assert_eq!(least_bonus(&both, &[0.65, 0.65], 10).least, Some(2));
    assert_eq!(least_bonus(&["total>=9.5", "total>=7.5"], &[], 10).least, Some(3));
    let refusal = Goal::parse_all("", &both, &[0.5; 3], TwoDice::plus(0).columns()).err().unwrap();
    assert!(refusal.to_string().contains("3 chances for 2 goals"));
}

#[test]
fn a_tie_meets_only_a_goal_that_allows_it() {
    for (sign, is_met) in [(">=", true), ("<=", true), (">", false), ("<", false)] {
        for (level, figure) in [("7", 7.0), ("0", 0.0), ("0.3", 0.1 + 0.2), ("-0.3", -0.1 - 0.2)] {
            let goal = &goals(&[&format!("total{sign}{level}")], &[])[0];
            assert_eq!(goal.surplus(figure) >= 0.0, is_met, "{}", goal.name);
        }
    }
    assert!(goals(&["result=win"], &[33.3 / 100.0])[0].surplus(0.333) == 0.0);
    assert!(goals(&["result=win"], &[1.0])[0].surplus(1.0_f64.next_down()) < 0.0);
}

#[test]
fn every_value_is_tried_where_they_are_cheap_or_few() {
    for (values, work) in [(2000, 0.0005), (64, 10.0)] {
        let found = search_curve(values, work, |value| f64::from(value == 41.0));
        assert_eq!((found.least, found.untried_count()), (Some(41), 0));
    }
    let found = search_curve(40, 0.001, |value| if value <= 12.0 { value / 10.0 } else { 0.0 });
    assert_eq!((found.least, found.fails_again(), found.tried.len()), (Some(10), Some(13), 40));
    assert!(found.dips().eq([Dip { goal: 0, from: 12, to: 13 }]));
}

#[test]
fn costly_values_are_probed_below_the_first_answer_and_around_a_peak() {
    let window =
        search_curve(1 << 40, 0.005, |value| f64::from((12e3..13e3).contains(&value) || value > 22e3));
    assert_eq!((window.least, window.fails_again().is_some()), (Some(12_000), true));
    assert!(window.untried_count() > 10_000);

    let spike = search_curve(1_000_000, 1.0, |value| 1.0 - (value - 77_777.0).abs() / 1e6);
    assert_eq!(spike.least, Some(77_777));

    let cliff = search_curve(1 << 40, 0.01, |value| match value {
        ..12e3 => 0.0,
        ..12_010.0 => 1.0,
        ..14e3 => 0.9,
        _ => value / 22e3,
    });
    assert_eq!(cliff.least, Some(12_000));

    let rising = search_curve(1 << 40, 1.0, |value| value / 5000.0);
    assert_eq!((rising.least, rising.dips().count()), (Some(5000), 0));
    assert!(rising.tried.len() < 50);
}
