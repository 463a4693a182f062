//! The search for a row, against brute force and known answers.

use itertools::Itertools;
use proptest::prelude::*;

use super::scale::Scale;
use super::search::{RowFit, best_row};
use super::sharing::Sharing;
use super::target::{Cost, FitTarget};
use crate::odds::Distribution;
use crate::tables::TableDice;
use crate::testing::seeded;

const TOLERANCE: f64 = 0.03;

/// A distribution with these counts of the values 0, 1, 2 and so on.
fn distribution(counts: &[u64]) -> Distribution {
    Distribution::new(
        (0..).zip(counts).filter(|&(_, &count)| count > 0).map(|(value, &count)| (value, count, 1)),
    )
}

fn targets(sources: &[Distribution], ways: &[u32], tolerance: f64) -> Vec<FitTarget> {
    let scale = sources.iter().map(Scale::covering).reduce(|a, b| a.joined(b).unwrap()).unwrap();
    let target = |source: &Distribution| {
        let (mut target, mean) = (FitTarget::new(source, scale, ways), source.mean().value);
        target.require_mean(mean, tolerance * mean);
        target
    };
    sources.iter().map(target).collect()
}

/// The values that all of these sources have, on a scale from 0.
fn possible(sources: &[Distribution], highest: i64) -> Vec<bool> {
    (0..=highest).map(|value| sources.iter().all(|source| source.first_trial(value).is_some())).collect()
}

fn best(sources: &[Distribution], targets: &[FitTarget]) -> Option<RowFit> {
    best_row(targets, &|some| possible(&sources[some], targets[0].highest_cell()), Cost::MAX)
}

/// The earth mover's distance of some cells, if their mean is within tolerance.
fn distance(cells: &[i64], ways: &[u32], source: &Distribution) -> Option<f64> {
    let total_ways = f64::from(ways.iter().sum::<u32>());
    let weighted_sum = |of: &dyn Fn(i64) -> i64| {
        ways.iter().zip(cells).map(|(&ways, &cell)| i64::from(ways) * of(cell)).sum::<i64>() as f64
    };
    let gap = |value: i64| {
        weighted_sum(&|cell| (cell <= value).into()) / total_ways
            - source.chance(|other| other <= value).value
    };
    let wanted = total_ways * source.mean().value;
    ((weighted_sum(&|cell| cell) - wanted).abs() <= (TOLERANCE * wanted).max(0.5))
        .then(|| (0..4).map(|value| gap(value).abs()).sum())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_fit_is_the_best_of_all_possible_rising_rows_and_modifiers(
        mut counts in prop::collection::vec(prop::collection::vec(1..997u64, 4), 1..=3),
        missing in prop::option::of(1..=2_usize),
        dice in prop::sample::select(vec!["d6", "d10", "2d4", "2d6", "3d3"]),
    ) {
        let ways = TableDice::parse(dice).unwrap().ways();
        if let Some(value) = missing {
            counts[0][value] = 0;
        }
        let by_mean = |a: &Distribution, b: &Distribution| a.mean().value.total_cmp(&b.mean().value);
        let sources = counts.iter().map(|counts| distribution(counts)).sorted_by(by_mean).collect_vec();
        let total = |cells: &[i64], modifiers: &[usize]| -> Option<f64> {
            let is_possible = |(source, &start): (&Distribution, &usize)| {
                cells[start..][..ways.len()].iter().all(|&cell| source.first_trial(cell).is_some())
            };
            sources.iter().zip(modifiers).all(is_possible).then_some(())?;
            sources.iter().zip(modifiers).map(|(source, &start)| distance(&cells[start..], &ways, source)).sum()
        };
        let mut least = f64::INFINITY;
        for later in (0..ways.len().min(10)).combinations_with_replacement(sources.len() - 1) {
            let modifiers = [&[0], &later[..]].concat();
            let rows = (0..4).combinations_with_replacement(modifiers[later.len()] + ways.len());
            least = rows.filter_map(|cells| total(&cells, &modifiers)).fold(least, f64::min);
        }

        prop_assume!(least.is_finite());
        let fit = best(&sources, &targets(&sources, &ways, TOLERANCE)).unwrap();
        let found = total(&fit.cells, &fit.modifiers).unwrap_or(f64::INFINITY);
        prop_assert!(fit.cells.is_sorted());
        prop_assert!((found - least).abs() < 1e-6, "{found} against {least}");
    }
}

#[test]
fn shifted_variants_share_a_row_and_distant_ones_do_not() {
    let sources = [0, 2, 5, 40, 41].map(|lowest| distribution(&[vec![0; lowest], vec![1; 10]].concat()));
    let rows = Sharing {
        targets: &targets(&sources, &[1; 10], TOLERANCE),
        distance_limit: None,
        possible_steps: &|some| possible(&sources[some], 50),
        is_acceptable: &|_, _, _| true,
    }
    .rows();
    assert_eq!(rows.iter().map(|row| row.modifiers.clone()).collect_vec(), [vec![0, 2, 5], vec![0, 1]]);
    assert_eq!(rows[0].cells, (0..15).collect_vec());
    assert!(rows.iter().all(|row| row.cost == 0));
}

#[test]
fn a_window_that_misstates_the_chance_of_zero_is_noticed() {
    let target = &targets(&[distribution(&[4, 0, 0, 6])], &[1; 10], TOLERANCE)[0];
    assert!(target.has_right_chance_of_zero(&[0, 0, 0, 0, 3, 3, 3, 3, 3, 3]));
    assert!(!target.has_right_chance_of_zero(&[0, 0, 3, 3, 3, 3, 3, 3, 3, 3]));
}

#[test]
fn a_required_zero_is_kept_even_where_another_cell_is_nearer() {
    let sources = [distribution(&[10, 90, 1])];
    let mut targets = targets(&sources, &[1; 4], 0.5);
    assert_eq!(best(&sources, &targets).unwrap().cells, [1, 1, 1, 1]);
    targets[0].require_zero();
    assert_eq!(best(&sources, &targets).unwrap().cells, [0, 1, 1, 1]);
}

#[test]
fn a_mean_too_small_for_the_tolerance_gets_the_nearest_cells() {
    let sources = [distribution(&[86, 14])];
    let fit = best(&sources, &targets(&sources, &[1; 10], TOLERANCE)).unwrap();
    assert_eq!(fit.cells, [0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
}
