//! The solver against chains with known answers.

use itertools::Itertools;

use super::*;
use crate::dice::pool::{Pool, Reading};
use crate::game::{ExactOutcomes, NoProgress};

/// A marker that goes up on a 5 or 6 and down on a 1, until it reaches 0 or 10.
struct Track(i64);

impl RustRules for Track {
    type State = i64;

    fn start(&self, _: &mut dyn Roller) -> RuleResult<i64> {
        Ok(self.0)
    }

    fn one_round(&self, place: &i64, roller: &mut dyn Roller) -> RuleResult<i64> {
        Ok(place + [-1, 0, 0, 0, 1, 1][roller.throw(&Pool::new(1, 6)?, &Reading::Total, "")?[0] as usize - 1])
    }

    fn is_over(&self, place: &i64) -> bool {
        [0, 10].contains(place)
    }

    fn outcome(&self, place: &i64) -> Result<Vec<i64>, Error> {
        Ok(vec![*place])
    }
}

fn solve(track: Track, rounds_left: Option<u64>, states: u64) -> Result<Solution, Error> {
    track.solve(
        None,
        &SolveTerms { limits: Limits { states, ..Limits::default() }, rounds_left, progress: &NoProgress },
    )
}

#[test]
fn states_that_lead_back_to_one_another_give_the_gamblers_ruin() {
    for start in 1..10 {
        let ExactOutcomes { outcomes, rounds, .. } = solve(Track(start), None, 100).unwrap().exact().unwrap();
        let top = (1.0 - 0.5_f64.powi(start as i32)) / (1.0 - 0.5_f64.powi(10));
        assert_eq!(outcomes[1].0, [10]);
        assert!((outcomes[1].1 - top).abs() < 1e-14 && (outcomes[0].1 + top - 1.0).abs() < 1e-14);
        // The marker gains a sixth of a step in the mean round.
        assert!((rounds.unwrap() - 6.0 * (10.0 * top - start as f64)).abs() < 1e-12);
    }
}

#[test]
fn a_last_round_ends_the_fight_where_it_stands() {
    let ExactOutcomes { outcomes, rounds, .. } = solve(Track(1), Some(2), 100).unwrap().exact().unwrap();
    let in_36ths = outcomes.iter().map(|(place, chance)| (place[0], (36.0 * chance).round())).collect_vec();
    assert_eq!(in_36ths, [(0, 9.0), (1, 11.0), (2, 12.0), (3, 4.0)]);
    assert!((rounds.unwrap() - 11.0 / 6.0).abs() < 1e-14);
}

#[test]
fn a_solve_gives_up_past_its_limit_of_states() {
    assert!(matches!(solve(Track(5), None, 11), Ok(Solution::Exact(_))));
    assert!(matches!(solve(Track(5), None, 10), Ok(Solution::TooLarge(_))));
}
