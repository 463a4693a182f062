use itertools::Itertools;
use proptest::prelude::*;

use super::MEAN_TOLERANCE;
use super::cells::{Target, best_row, share_rows};
use super::rising::Cost;
use crate::odds::Distribution;
use crate::testing::seeded;

/// From the count of each value, from 0.
fn distribution(counts: &[u64]) -> Distribution {
    Distribution::new((0..).zip(counts).filter(|bar| *bar.1 > 0).map(|(value, &count)| (value, count, 1)))
}

/// The earth mover's distance of ten cells, if their mean is as near as it must be.
fn distance(cells: &[i64], truth: &Distribution) -> Option<f64> {
    let (sum, wanted) = (cells.iter().sum::<i64>() as f64, 10.0 * truth.mean().value);
    let gap = |value: i64| {
        cells.iter().filter(|&&cell| cell <= value).count() as f64 / 10.0
            - truth.chance(|other| other <= value).value
    };
    ((sum - wanted).abs() <= (MEAN_TOLERANCE * wanted).max(0.5))
        .then(|| (0..8).map(|value| gap(value).abs()).sum())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_fit_is_the_best_of_all_rising_rows_and_modifiers(
        counts in prop::collection::vec(prop::collection::vec(1..997u64, 4), 1..=3),
    ) {
        let by_mean = |a: &Distribution, b: &Distribution| a.mean().value.total_cmp(&b.mean().value);
        let truths = counts.iter().map(|counts| distribution(counts)).sorted_by(by_mean).collect_vec();
        let total = |cells: &[i64], modifiers: &[usize]| -> Option<f64> {
            truths.iter().zip(modifiers).map(|(truth, &start)| distance(&cells[start..][..10], truth)).sum()
        };
        let mut least = f64::INFINITY;
        for later in (0..10).combinations_with_replacement(truths.len() - 1) {
            let modifiers = [&[0], &later[..]].concat();
            let rows = (0..4).combinations_with_replacement(modifiers[later.len()] + 10);
            least = rows.filter_map(|cells| total(&cells, &modifiers)).fold(least, f64::min);
        }

        prop_assume!(least.is_finite());
        let targets = truths.iter().map(|truth| Target::new(truth, MEAN_TOLERANCE)).collect_vec();
        let fit = best_row(&targets, Cost::MAX).unwrap();
        let found = total(&fit.cells, &fit.modifiers).unwrap_or(f64::INFINITY);
        prop_assert!(fit.cells.is_sorted());
        prop_assert!((found - least).abs() < 1e-6, "{found} against {least}");
    }
}

/// Ten values in a row, equally likely.
fn ten_from(lowest: usize) -> Target {
    Target::new(&distribution(&[vec![0; lowest], vec![1; 10]].concat()), MEAN_TOLERANCE)
}

#[test]
fn shifted_variants_share_a_row_and_distant_ones_do_not() {
    let rows = share_rows(&[0, 2, 5, 40, 41].map(ten_from));
    assert_eq!(rows.iter().map(|row| row.modifiers.clone()).collect_vec(), [vec![0, 2, 5], vec![0, 1]]);
    assert_eq!(rows[0].cells, (0..15).collect_vec());
    assert!(rows.iter().all(|row| row.cost == 0));
}

#[test]
fn a_row_that_would_hide_the_chance_of_nothing_is_not_shared() {
    let targets = [&[4, 0, 0, 6], &[0, 4, 2, 4]].map(|counts| Target::new(&distribution(counts), 0.2));
    assert!(best_row(&targets, Cost::MAX).is_some());
    assert_eq!(share_rows(&targets).len(), 2);
}

#[test]
fn a_mean_too_small_for_the_tolerance_gets_the_nearest_cells() {
    let fit = best_row(&[Target::new(&distribution(&[86, 14]), MEAN_TOLERANCE)], Cost::MAX).unwrap();
    assert_eq!(fit.cells, [0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
}
