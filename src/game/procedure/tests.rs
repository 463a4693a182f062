//! The distributions against brute force, and the solver against chains with known answers.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::distribution::PoolRoll;
use super::*;
use crate::game::NoProgress;

fn pool(count: u32, sides: u32) -> Pool {
    Pool { count, sides }
}

/// Compares a roll's distribution with a count over every combination of faces, each read by `result`.
fn check(roll: PoolRoll, dice: &[Pool], result: impl Fn(Vec<i64>) -> Vec<i64>) {
    let dice = dice.iter().flat_map(|pool| (0..pool.count).map(|_| 1..=i64::from(pool.sides)));
    let combinations = dice.multi_cartesian_product().map(result).collect_vec();
    let distribution = roll.distribution();
    let counted: BTreeMap<_, _> = combinations.iter().counts().into_iter().collect();
    assert_eq!(
        distribution.iter().map(|(result, _)| result).sorted().collect_vec(),
        counted.keys().copied().collect_vec()
    );
    for (result, chance) in &distribution {
        assert!((chance - counted[result] as f64 / combinations.len() as f64).abs() < 1e-14, "{result:?}");
    }
}

#[test]
fn every_distribution_agrees_with_brute_force() {
    for dice in (0..=5).cartesian_product([1, 2, 6]).map(|(count, sides)| pool(count, sides)) {
        check(PoolRoll::Total(dice), &[dice], |faces| vec![faces.iter().sum()]);
        for kept in 0..=6 {
            check(PoolRoll::Keep(dice, Kept::Highest(kept)), &[dice], |faces| {
                faces.into_iter().sorted().rev().take(kept as usize).collect()
            });
            check(PoolRoll::Keep(dice, Kept::Lowest(kept)), &[dice], |faces| {
                faces.into_iter().sorted().take(kept as usize).collect()
            });
        }
    }
    for (least, most) in [(5, 2), (1, 0), (7, 10)] {
        let shots = vec![
            Shots { pool: pool(2, 6), faces: least..=i64::MAX },
            Shots { pool: pool(2, 10), faces: i64::MIN..=most },
        ];
        check(PoolRoll::Hits(shots), &[pool(2, 6), pool(2, 10)], |faces| {
            let hits = faces
                .iter()
                .enumerate()
                .filter(|&(die, &face)| if die < 2 { face >= least } else { face <= most });
            vec![hits.count() as i64]
        });
    }
}

/// A marker that goes up on a 5 or 6 and down on a 1, until it reaches 0 or 10.
struct Track(i64);

impl Procedure for Track {
    type State = i64;

    fn start(&self, _: &mut dyn Roller) -> RuleResult<i64> {
        Ok(self.0)
    }

    fn one_round(&self, place: &i64, roller: &mut dyn Roller) -> RuleResult<i64> {
        Ok(place + [-1, 0, 0, 0, 1, 1][roller.total(pool(1, 6), "")? as usize - 1])
    }

    fn is_over(&self, place: &i64, _: &mut dyn Roller) -> RuleResult<bool> {
        Ok([0, 10].contains(place))
    }

    fn outcome(&self, place: &i64, _: &mut dyn Roller) -> RuleResult<Vec<i64>> {
        Ok(vec![*place])
    }
}

#[test]
fn states_that_lead_back_to_one_another_give_the_gamblers_ruin() {
    for start in 1..10 {
        let ExactOutcomes { outcomes, rounds, .. } =
            markov_chain::solve(&Track(start), None, None, 100, &NoProgress).unwrap().exact().unwrap();
        let top = (1.0 - 0.5_f64.powi(start as i32)) / (1.0 - 0.5_f64.powi(10));
        assert_eq!(outcomes[1].0, [10]);
        assert!((outcomes[1].1 - top).abs() < 1e-14 && (outcomes[0].1 + top - 1.0).abs() < 1e-14);
        // The marker gains a sixth of a step in the mean round.
        assert!((rounds.unwrap() - 6.0 * (10.0 * top - start as f64)).abs() < 1e-12);
    }
}

#[test]
fn a_last_round_ends_the_fight_where_it_stands() {
    let ExactOutcomes { outcomes, rounds, .. } =
        markov_chain::solve(&Track(1), None, Some(2), 100, &NoProgress).unwrap().exact().unwrap();
    let in_36ths = outcomes.iter().map(|(place, chance)| (place[0], (36.0 * chance).round())).collect_vec();
    assert_eq!(in_36ths, [(0, 9.0), (1, 11.0), (2, 12.0), (3, 4.0)]);
    assert!((rounds.unwrap() - 11.0 / 6.0).abs() < 1e-14);
}

#[test]
fn a_solve_gives_up_past_its_limit_of_states() {
    assert!(matches!(markov_chain::solve(&Track(5), None, None, 11, &NoProgress), Ok(Solution::Exact(_))));
    assert!(matches!(markov_chain::solve(&Track(5), None, None, 10, &NoProgress), Ok(Solution::TooLarge(_))));
}
