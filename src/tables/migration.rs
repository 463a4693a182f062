//! Brings saved tables of an earlier version up to the current one. Every roll keeps its result.

use super::{Span, TableDice, Tables, Variant};
use crate::game::MetricRole;

/// Version 1 gave this bias where the true mean was 0, or nearly so.
const BIAS_LIMIT: f64 = 9.99;

/// Version 1 has no key that version 2 lacks, so it is read with the same types and then corrected.
pub fn from_version_1(tables: &mut Tables) {
    tables.version = Tables::VERSION;
    for page in &mut tables.pages {
        for variant in page.rows.iter_mut().flat_map(|row| &mut row.variants) {
            variant.follow_up_throws = usize::from(!variant.follow_up.is_empty());
            variant.error.mean_is_near_zero = variant.error.bias.abs() >= BIAS_LIMIT;
            for reward in page.metrics.iter().filter(|metric| metric.role == MetricRole::Reward) {
                swap_throws(tables.dice, variant, &reward.name);
            }
        }
    }
}

/// Version 1 read a reward with the first throw in front, unlike the other effects.
fn swap_throws(dice: TableDice, variant: &mut Variant, effect: &str) {
    let Some(ranges) = variant.effects.get_mut(effect) else { return };
    let by_number = dice.series(2).into_iter().map(|(faces, _)| {
        let old_number = dice.joined_number(&[faces[1], faces[0]]);
        (dice.joined_number(&faces), Span::containing(ranges, old_number).map(|span| span.value))
    });
    *ranges = Span::joined_with_gaps(by_number);
}
