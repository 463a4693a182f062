use itertools::Itertools;

use super::*;
use crate::dice::{Dice, Die, ScriptedDice, Seed, enumerate_rolls};
use crate::game::{AnyGame, ExactOutcomes, TrialSource};
use crate::input::Error;
use crate::testing::TwoDice;

fn sampler(seed: u64) -> Sampler<'static> {
    Sampler::new(seed, &NoProgress)
}

fn odds(game: &dyn TrialSource, seed: u64, trials: u64) -> Odds {
    sampler(seed).odds(game, SampleSize::Trials(trials)).unwrap()
}

#[test]
fn sampling_finds_the_known_odds() {
    let odds = odds(&TwoDice::plus(0), 1, 100_000);
    let (_, totals) = odds.headline();
    for total in 2..=12 {
        let chance = totals.chance(|value| value == total);
        assert!(
            (chance.value - (6 - (total - 7).abs()) as f64 / 36.0).abs() < 2.0 * chance.margin,
            "{total}"
        );
    }
    assert!((totals.sd().value - (35.0f64 / 6.0).sqrt()).abs() < 2.0 * totals.sd().margin);
    assert_eq!(
        [5.0, 25.0, 50.0, 75.0, 95.0].map(|percent| totals.percentile(percent).value),
        [3, 5, 7, 9, 11]
    );
}

#[test]
fn the_intervals_contain_the_true_value_about_95_times_in_100() {
    let game = TwoDice::plus(0);
    let mut held = [0; 3];
    for seed in 0..1000 {
        let odds = odds(&game, seed, 400);
        let (_, totals) = odds.headline();
        let figures = [
            (totals.mean(), 7.0),
            (totals.sd(), (35.0f64 / 6.0).sqrt()),
            (totals.chance(|total| total >= 8), 15.0 / 36.0),
        ];
        for (held, (figure, true_value)) in held.iter_mut().zip(figures) {
            *held += i32::from((figure.value - true_value).abs() <= figure.margin);
        }
    }
    assert!(held.iter().all(|held| (930..=972).contains(held)), "{held:?}");
}

#[test]
fn threads_make_no_difference_even_to_where_a_precise_run_stops() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            sampler(3).odds(&TwoDice::plus(0), SampleSize::Precision(Precision::Absolute(0.006))).unwrap()
        })
    };
    let alone = on(1);
    assert_eq!(on(5), alone);
    assert!((0.0055..=0.006).contains(&alone.headline().1.mean().margin));
}

#[test]
fn a_stream_gives_each_trial_once_in_order_and_extremes_record_their_first_trial() {
    // These bonuses put the totals on both sides of each end of the tally's array.
    for bonus in [-7, 4090] {
        let (game, mut totals) = (TwoDice::plus(bonus), Vec::new());
        let streamed = sampler(1).stream(&game, SampleSize::Trials(150_001), |outcomes| {
            assert_eq!(outcomes.first_trial, totals.len() as u64 + 1);
            totals.extend(outcomes.rows().map(|row| row[0]));
            Ok::<_, Error>(())
        });
        let odds = odds(&game, 1, 150_001);
        assert_eq!((totals.len(), streamed.unwrap()), (150_001, odds.clone()));
        let first = |total| (total, totals.iter().position(|&other| other == total).unwrap() as u64 + 1);
        assert_eq!(
            [odds.headline().1.lowest(), odds.headline().1.highest()],
            [first(bonus + 2), first(bonus + 12)]
        );
        assert_eq!(game.run(Seed::new(1), 777..778).unwrap().values[0], totals[776]);
    }
}

#[test]
fn a_position_has_odds_of_its_own_and_is_unchanged_by_fighting_the_next_round() {
    let (game, mut dice) = (TwoDice::plus(0), ScriptedDice::new("round=6; round=1; round=5"));
    let half = std::sync::Arc::new(game)
        .begin(&mut dice, &mut |_| {})
        .unwrap()
        .next(&mut dice, &mut |_| {})
        .unwrap();
    // It keeps its game alive, so it can be sent to another thread.
    let half = std::thread::spawn(move || half).join().unwrap();
    assert_eq!(half.next(&mut dice, &mut |_| {}).unwrap().outcome(), [7, 0]);
    assert_eq!(half.next(&mut dice, &mut |_| {}).unwrap().outcome(), [11, 1]);
    assert_eq!(odds(&*half, 1, 1000).headline().1.lowest().0, 7);
}

#[test]
fn a_comparison_pairs_its_trials_so_that_shared_luck_cancels() {
    let [plain, same, better] = [0, 0, 1].map(TwoDice::plus);
    let all = Comparison::run(
        &[("plain", &plain), ("same", &same), ("better", &better)],
        sampler(1),
        SampleSize::Trials(20_000),
        false,
    )
    .unwrap();
    assert_eq!(all.odds[2], odds(&better, 1, 20_000));
    assert!(all.differences[0].iter().all(|difference| !difference.is_beyond_noise()));
    let [total, _, win] = all.differences[1][..] else { panic!("a number and two words make three figures") };
    assert_eq!(total, Estimate::new(1.0, Estimate::share(0, 20_000).margin));
    assert!(win.is_beyond_noise() && (win.value - 1.0 / 6.0).abs() < 2.0 * win.margin);
}

#[test]
fn luck_splits_the_results_below_level_and_above() {
    let luck = Luck::of(10, &TwoDice::plus(0), 1).unwrap();
    assert_eq!(
        [luck.below, luck.level, luck.above].map(|share| (36.0 * share.value).round()),
        [30.0, 3.0, 3.0]
    );
}

#[test]
fn a_run_past_the_limit_is_refused_at_once() {
    let refusal = |size| sampler(1).odds(&TwoDice::plus(0), size).unwrap_err().to_string();
    assert!(refusal(SampleSize::Trials(TRIAL_LIMIT + 1)).contains("limit of 100,000,000,000"));
    assert!(refusal(SampleSize::Precision(Precision::Relative(1e-9))).contains("limit of 100,000,000,000"));
    assert!(refusal(SampleSize::Trials(0)).contains("at least one"));
}

#[test]
fn few_trials_claim_no_certainty() {
    let single = odds(&TwoDice::plus(0), 1, 1);
    assert!(!single.headline().1.sd().is_known() && !single.headline().1.mean().is_known());
    assert!(!Estimate::rounds(crate::game::RoundTotals { all: 3, squares: 9 }, 1).is_known());
    for counts in [vec![(4, 2, 1)], vec![(4, 1, 1), (6, 1, 2)]] {
        assert!(Distribution::new(counts).sd().margin > 0.5);
    }
}

#[test]
fn a_ratio_and_a_difference_of_two_stay_within_their_limits() {
    let ratio = |trials: &[(i64, i64)]| {
        let mut ratio = RatioEstimator::default();
        trials.iter().for_each(|&(part, whole)| ratio.add(part, whole));
        ratio.estimate()
    };
    assert_eq!(ratio(&[(3, 9)]), None);
    let [rare, usual] =
        [[(0, 9), (0, 9), (5, 9)], [(9, 9), (9, 9), (8, 9)]].map(|trials| ratio(&trials).unwrap());
    for share in [rare, usual] {
        let [low, high] = share.interval();
        assert!(0.0 < low && low < share.value && share.value < high && high < 1.0, "{share:?}");
    }
    assert!(usual.minus_independent(rare).interval()[1] < 1.0);
}

#[test]
fn exact_figures_have_no_rounding_error() {
    let sixths = |values: &[i64]| Distribution::exact(values.iter().map(|&value| (value, 1.0 / 6.0)));
    let die = sixths(&[1, 2, 3, 4, 5, 6]);
    assert_eq!((die.mean().value, die.percentile(50.0).value, die.chance(|_| true).value), (3.5, 3, 1.0));
    assert_eq!(sixths(&[-1, -1, -1, -1, 2, 2]).mean().value, 0.0);
    let large = sixths(&[0, 0, 0, 1, 1, 1].map(|value| value + 1_000_000_000_000));
    assert_eq!((large.mean().value, large.sd().value), (1_000_000_000_000.5, 0.5));

    let all_but_certain = Distribution::exact([(0, 1e-40), (1, 1.0)].into_iter());
    assert!(all_but_certain.mean().value < 1.0);
    assert_eq!(
        all_but_certain.chances().map(|(value, chance)| (value, chance.value)).collect_vec(),
        [(0, 1e-40), (1, 1.0_f64.next_down())]
    );
}

#[test]
fn only_the_command_mentions_flags_when_a_goal_is_refused() {
    let refusal = |flag| Goal::parse(flag, &["result=win"], None, TwoDice::plus(0).columns()).err().unwrap();
    assert_eq!(
        refusal("").to_string(),
        "result=win: say how likely this should be\n  hint: give a chance, such as 80%"
    );
    assert_eq!(
        refusal("--goal").for_command(),
        "--goal result=win: say how likely this should be\n  hint: add --chance 80%"
    );
}

/// The exact outcomes of `TwoDice::plus(0)`, with one listed for each of the 36 rolls.
fn exact_joint_odds() -> JointOdds {
    let outcomes = enumerate_rolls(|dice| {
        let mut roll = || i64::from(dice.roll(Die { sides: 6, lowest: 1 }, format_args!("round")));
        let total = roll() + roll();
        vec![total, (total >= 8).into()]
    });
    JointOdds::exact(ExactOutcomes { outcomes, ..ExactOutcomes::default() })
}

/// The chance of a win with an even total, the chance of 10 or more given a win, and the mean of total − 6 ×
/// win.
fn joint_figures(joint: &JointOdds) -> [Estimate; 3] {
    let is_win = |outcome: &[i64]| outcome[1] == 1;
    [
        joint.chance(|outcome| is_win(outcome) && outcome[0] % 2 == 0),
        joint.chance_given(|outcome| outcome[0] >= 10, is_win).unwrap(),
        joint.mean(|outcome| (outcome[0] - 6 * outcome[1]) as f64),
    ]
}

#[test]
fn exact_joint_odds_give_chances_conditional_chances_and_means() {
    let joint = exact_joint_odds();
    assert_eq!(joint.coverage(), JointCoverage::Exact);
    assert_eq!(joint_figures(&joint), [9.0 / 36.0, 6.0 / 15.0, 4.5].map(Estimate::exact));
    assert_eq!(joint.chance_given(|_| true, |outcome| outcome == [7, 1]), None);

    let in_36ths = joint.outcomes().map(|(outcome, chance)| (outcome[0], (36.0 * chance).round() as i64));
    assert_eq!(in_36ths.collect_vec(), (2..=12).zip([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]).collect_vec());
    let results =
        joint.marginal(&[1]).into_iter().map(|(outcome, chance)| (outcome, (36.0 * chance).round()));
    assert_eq!(results.collect_vec(), [(vec![0], 21.0), (vec![1], 15.0)]);
}

#[test]
fn sampled_joint_odds_agree_with_the_exact_ones_and_with_each_metrics_own_odds() {
    let game = TwoDice::plus(0);
    let joint = sampler(1).joint_odds(&game, 50_000, JointTally::DEFAULT_LIMIT).unwrap();
    assert_eq!(joint.coverage(), JointCoverage::AllTrials(50_000));
    for (sampled, exact) in joint_figures(&joint).into_iter().zip(joint_figures(&exact_joint_odds())) {
        assert!(
            (sampled.value - exact.value).abs() < 2.0 * sampled.margin && sampled.margin < 0.02,
            "{sampled}"
        );
    }
    let separate = odds(&game, 1, 50_000);
    let (_, totals) = separate.headline();
    assert!(joint.outcomes().map(|(outcome, chance)| (outcome[0], chance)).eq(totals.shares()));
    let mean = joint.mean(|outcome| outcome[0] as f64);
    assert_eq!(mean.value, totals.mean().value);
    assert!((mean.margin - totals.mean().margin).abs() < 1e-12);
}

#[test]
fn threads_make_no_difference_to_joint_odds_even_when_they_are_a_sample() {
    for (limit, is_sample) in [(JointTally::DEFAULT_LIMIT, false), (100, true)] {
        let with_threads = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| sampler(3).joint_odds(&TwoDice::plus(0), 100_000, limit).unwrap())
        };
        let joint = with_threads(1);
        assert_eq!(with_threads(5), joint);
        assert_eq!(matches!(joint.coverage(), JointCoverage::Sample { trials: 100_000, .. }), is_sample);
    }
}

#[test]
fn an_example_is_listed_as_an_outcome_but_changes_no_figure() {
    let joint = sampler(1).joint_odds(&TwoDice::plus(0), 100, JointTally::DEFAULT_LIMIT).unwrap();
    let with_example = joint.clone().with_examples([vec![99, 1]]);
    assert_eq!(with_example.outcomes().last(), Some((&[99, 1][..], 0.0)));
    assert_eq!(joint_figures(&with_example), joint_figures(&joint));
}
