//! What tables were fitted to, and a warning if that had too few trials.

use itertools::Itertools;

use crate::odds::{TRIAL_LIMIT, trials_for_margin};
use crate::tables::{TableCase, Tables};
use crate::text::{count, thousands};

pub fn method(tables: &Tables) -> String {
    method_for(tables, tables.cases())
}

/// Says what these cases were fitted to.
pub fn method_for<'a>(tables: &Tables, cases: impl Iterator<Item = TableCase<'a>>) -> String {
    let trials = cases.map(|case| case.variant.error.trials).filter(|&trials| trials > 0);
    let Some((least, most)) = trials.minmax().into_option() else {
        let source = if tables.seed.is_some() { "the exact odds" } else { "the chances that were given" };
        return format!("The results were fitted to {source}.");
    };
    let how_many =
        if least == most { thousands(most) } else { format!("{} to {}", thousands(least), thousands(most)) };
    match tables.seed {
        Some(seed) => format!(
            "The results were fitted to {how_many} simulated {}s for each case, with seed {seed}.",
            tables.noun
        ),
        None => format!("The results were fitted to {how_many} recorded {}s for each case.", tables.noun),
    }
}

/// The trials that a sampled case needs for its source's margins to be within the table's tolerance.
fn trials_needed(tables: &Tables, case: TableCase) -> f64 {
    /// With fewer, a chance's margin can be over 2 points.
    const MIN_TRIALS: f64 = 2500.0;
    let error = &case.variant.error;
    // A small mean need not be known better than half the least step that the dice can make.
    let half_step = 0.5 / f64::from(tables.dice.total_ways());
    let for_mean = error.means.get(&case.page.result().name).map_or(0.0, |means| {
        let size = if error.mean_is_near_zero { f64::INFINITY } else { means.source.abs() };
        let wanted = (tables.layout.tolerance() * size).max(half_step);
        trials_for_margin(wanted, means.margin.unwrap_or(0.0), error.trials as f64)
    });
    for_mean.max(MIN_TRIALS)
}

/// Warns if the source's sampling error is as large as the errors that the tables aim for.
pub fn too_few_trials(tables: &Tables) -> Option<String> {
    let (mut cases, mut most_needed) = (0_u64, 0.0_f64);
    for case in tables.cases().filter(|case| case.variant.error.trials > 0) {
        let needed = trials_needed(tables, case);
        if needed > case.variant.error.trials as f64 {
            cases += 1;
            most_needed = most_needed.max(needed);
        }
    }
    if cases == 0 {
        return None;
    }
    let warning = format!(
        "In {}, there are too few trials, so the real errors may be larger than those shown.",
        count(cases, "case")
    );
    if most_needed > TRIAL_LIMIT as f64 {
        return Some(warning);
    }
    // Round up to one significant digit.
    let unit = 10_f64.powi(most_needed.log10() as i32);
    let advised = thousands(((most_needed / unit).ceil() * unit) as u64);
    Some(format!("{warning} About {advised} trials for each case would be enough."))
}
