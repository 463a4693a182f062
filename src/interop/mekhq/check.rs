//! The check that a call needs: its target number, and its odds for any team.

use itertools::Itertools;
use serde::Serialize;

use super::cases::{CaseResults, Cases};
use crate::game::Sum;
use crate::games::reinforcement::{Call, CheckOdds, Role};
use crate::text::{join, minus};

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Default, Serialize)]
pub struct CheckAdvice {
    /// `None` if there is no check, or its target is not known.
    pub target: Option<i32>,
    /// The lowest and the highest that the target could be.
    pub target_range: Option<[i32; 2]>,
    /// The target number term by term, or why there is none.
    pub target_sum: String,
    /// The unknown keys that make a difference to the target.
    pub depends_on: Vec<String>,
    /// The odds of the check with one roll, at each end of `target_range`.
    pub one_roll: Option<[CheckOdds; 2]>,
    /// The same with the better of two rolls, for the `best_of_two_roles`.
    pub best_of_two: Option<[CheckOdds; 2]>,
    pub best_of_two_roles: Vec<Role>,
    /// The lowest and the highest that the chance of interception could be, in percent.
    pub interception_range: Option<[i32; 2]>,
}

impl CheckAdvice {
    /// Leaves out the chance of interception, which needs a sector.
    pub(super) fn new(cases: &Cases) -> Self {
        let total = |call: &Call| call.target().map(|target| target.total());
        let CaseResults { results, depends_on } = cases.calculate(total, PartialEq::eq);
        let by_target = cases.calls().minmax_by_key(|call| total(call)).into_option();
        let Some((easiest, hardest)) = by_target.filter(|_| !results.is_empty()) else {
            return Self {
                target_sum: "The target number is not known".to_owned(),
                depends_on,
                ..Self::default()
            };
        };
        let Some((lowest, highest)) = total(easiest).zip(total(hardest)) else {
            return Self { target_sum: easiest.why_no_check().to_owned(), depends_on, ..Self::default() };
        };
        let odds = |rolls_twice| Some([easiest.check_odds(rolls_twice)?, hardest.check_odds(rolls_twice)?]);
        let best_of_two_roles = easiest.rules.options.best_of_two.clone();
        Self {
            target: (lowest == highest).then_some(lowest),
            target_range: Some([lowest, highest]),
            target_sum: easiest.target_text().filter(|_| lowest == highest).unwrap_or_else(|| {
                format!("Target number {} to {}: {}", minus(lowest), minus(highest), known_terms(cases))
            }),
            depends_on,
            one_roll: odds(false),
            best_of_two: odds(true).filter(|_| !best_of_two_roles.is_empty()),
            best_of_two_roles,
            interception_range: None,
        }
    }

    pub(super) fn in_a_sector(cases: &Cases) -> Self {
        let percents = cases.calls().filter(|call| call.target().is_some()).map(Call::interception_percent);
        let range = percents.map(Option::unwrap_or_default).minmax().into_option();
        Self { interception_range: range.map(Into::into), ..Self::new(cases) }
    }
}

/// The sum of the terms that are the same in every case, and the names of the others.
fn known_terms(cases: &Cases) -> String {
    let sums = cases.calls().filter_map(Call::target).collect_vec();
    let Sum(mut terms) = sums[0];
    let mut unknown_names = Vec::new();
    for (index, (value, name)) in terms.iter_mut().enumerate() {
        if sums.iter().any(|Sum(other)| other[index].0 != *value) {
            unknown_names.push(*name);
            *value = 0;
        }
    }
    format!("{}, before the {}", Sum(terms), join(unknown_names, "and"))
}
