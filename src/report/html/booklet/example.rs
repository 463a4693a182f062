//! Chooses the case and the roll for the worked example on a booklet's cover.

use crate::game::MetricRole;
use crate::report::content::tables::classic::has_counts;
use crate::tables::{TableCase, TableRoll, Tables};

/// The example is from among the booklet's first cases.
const CANDIDATE_CASES: usize = 36;

/// A row with this many variants shows well enough how they share it.
const ENOUGH_VARIANTS: usize = 3;

/// How well an example teaches. Higher is better, and earlier fields matter more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ExampleMerit {
    needs_no_follow_up: bool,
    has_nonzero_cell: bool,
    has_one_ordinary_effect: bool,
    /// The two rolls differ, so that their order shows, and the first is not in the top fifth.
    is_ordinary_roll: bool,
    has_modifier: bool,
    needs_no_counts: bool,
    has_no_notes: bool,
    variants: usize,
    is_middle_variant: bool,
}

impl ExampleMerit {
    fn of(case: TableCase, roll: TableRoll, needs_no_counts: bool) -> Self {
        let values = case.page.metrics.iter().zip(case.reader().outcome(roll));
        let nonzero_roles = values.filter(|(_, value)| *value != 0).map(|(metric, _)| metric.role);
        let (effects, cells): (Vec<_>, Vec<_>) = nonzero_roles.partition(|role| role.is_effect());
        let variants = &case.row.variants;
        Self {
            needs_no_follow_up: !case.reader().calls_for_follow_up(roll),
            has_nonzero_cell: !cells.is_empty(),
            has_one_ordinary_effect: effects == [MetricRole::Effect],
            is_ordinary_roll: roll.first() != roll.faces[1] && roll.first() < case.dice.faces() * 4 / 5,
            has_modifier: case.variant.modifier > 0,
            needs_no_counts,
            has_no_notes: variants.iter().all(|variant| variant.follow_up.is_empty()),
            variants: variants.len().min(ENOUGH_VARIANTS),
            is_middle_variant: std::ptr::eq(&variants[variants.len() / 2], case.variant),
        }
    }
}

/// A case and a roll that have something to show at every step.
pub fn choose(tables: &Tables) -> Option<(TableCase<'_>, TableRoll)> {
    let candidates = tables.printed_cases().take(CANDIDATE_CASES).flat_map(|case| {
        let needs_no_counts = !has_counts(case.page);
        case.reader().rolls().into_iter().map(move |(roll, _)| (case, roll, needs_no_counts))
    });
    let (case, roll, _) = candidates
        .max_by_key(|&(case, roll, needs_no_counts)| ExampleMerit::of(case, roll, needs_no_counts))?;
    Some((case, roll))
}
