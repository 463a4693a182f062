use super::*;
use crate::dice::{ScriptedDice, Seed};
use crate::game::{AnyGame, TrialSource};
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
fn the_intervals_hold_the_truth_about_95_times_in_100() {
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
        for (held, (figure, truth)) in held.iter_mut().zip(figures) {
            *held += i32::from((figure.value - truth).abs() <= figure.margin);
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
fn a_stream_gives_each_trial_once_in_order_and_the_extremes_name_their_first() {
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
fn a_position_has_odds_of_its_own_and_is_unchanged_by_going_on() {
    let (game, mut dice) = (TwoDice::plus(0), ScriptedDice::new("round=6; round=1; round=5"));
    let half = std::sync::Arc::new(game)
        .begin(&mut dice, &mut |_| {})
        .unwrap()
        .next(&mut dice, &mut |_| {})
        .unwrap();
    // It keeps its game alive, so it can outlive this thread's.
    let half = std::thread::spawn(move || half).join().unwrap();
    assert_eq!(half.next(&mut dice, &mut |_| {}).unwrap().outcome(), [7, 0]);
    assert_eq!(half.next(&mut dice, &mut |_| {}).unwrap().outcome(), [11, 1]);
    assert_eq!(odds(&*half, 1, 1000).headline().1.lowest().0, 7);
}

#[test]
fn a_comparison_pairs_its_trials_so_that_shared_luck_cancels() {
    let [plain, same, better] = [0, 0, 1].map(TwoDice::plus);
    let all =
        Comparison::run(&[&plain, &same, &better], sampler(1), SampleSize::Trials(20_000), false).unwrap();
    assert_eq!(all.odds[2], odds(&better, 1, 20_000));
    assert!(all.differences[0].iter().all(|difference| !difference.is_beyond_noise()));
    let [total, _, win] = all.differences[1][..] else { panic!("a number and two words make three figures") };
    assert_eq!(total, Estimate { value: 1.0, ..Estimate::share(0, 20_000) });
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
fn a_figure_is_printed_to_the_first_digit_of_its_margin() {
    let shown = |value, margin| Estimate { value, margin }.to_string();
    assert_eq!(shown(7.9321, 0.048), "7.93 ± 0.05");
    assert_eq!(shown(48.44, 0.097), "48.4 ± 0.1");
    assert_eq!(shown(-0.001, 0.2), "0.0 ± 0.2");
    assert_eq!(shown(3.0, f64::INFINITY), "3 ± ?");
    assert!(Estimate::share(0, 1000).margin > 0.003, "never seen is not impossible");
}

fn least_bonus(goal: &str, chance: Option<f64>, values: u64) -> SearchResult {
    let goal = Goal::parse(goal, chance, TwoDice::plus(0).columns()).unwrap();
    SearchResult::search(&goal, values, |bonus| {
        Ok(goal.figure(&odds(&TwoDice::plus(bonus as i64), 1, 20_000)))
    })
    .unwrap()
}

#[test]
fn a_search_finds_the_least_value_that_reaches_a_chance_or_a_mean() {
    // Two dice make 4 or more in 33 of 36 throws, and 5 or more in 30.
    assert_eq!(least_bonus("result=win", Some(0.9), 10).least, Some(4));
    assert_eq!(least_bonus("total>107", Some(0.9), 1 << 40).least, Some(104));
    assert_eq!(least_bonus("total>=5000.5", None, 1 << 40).least, Some(4994));
    assert_eq!(least_bonus("total=9", Some(0.15), 10).least, Some(2));
    let strict = Goal::parse("total>7", None, TwoDice::plus(0).columns()).unwrap();
    assert!(strict.lead(Estimate { value: 7.0, margin: 0.0 }) < 0.0);
    assert_eq!(least_bonus("total<=8", None, 10).least, Some(0));
    assert!(least_bonus("total>=5000.5", None, 1 << 40).tried.len() < 30);
}

#[test]
fn a_search_says_what_is_in_doubt_and_what_is_out_of_reach() {
    let close = least_bonus("total>=10", None, 100);
    assert_eq!((close.perhaps, close.surely), (Some(3), Some(4)));
    let far = least_bonus("total>=500", None, 100);
    assert_eq!((far.least, far.perhaps, far.tried.keys().last()), (None, None, Some(&99)));
}
