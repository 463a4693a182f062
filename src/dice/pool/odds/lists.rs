//! The odds of the list of kept faces.
//!
//! The combinatorial number system gives each sorted list a number, which is a sum of one term for each
//! place. So a list is worked out as a score is.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use itertools::Itertools;

use super::budget::{Budget, MOST_RESULTS, check_size};
use super::chances::product;
use super::mixture::{Batch, after_explosions, after_rerolls};
use super::ranking::{Ranking, dice_in};
use super::{Results, by_side};
use crate::dice::pool::{Part, Pool};

/// What it costs to sort a list and find it in a map, apart from its length.
const COST_OF_A_MERGE: u64 = 25;

/// Lists are numbered only if there are fewer than this, which fits an `i64`.
const MOST_LIST_NUMBERS: f64 = 1e18;

/// The chance of each list, in the order of [`Reading::Faces`](crate::dice::pool::Reading::Faces).
pub fn of_pool(pool: &Pool, negligible: f64, budget: &mut Budget) -> Option<Results> {
    let value = pool.face_values();
    let mut lists = no_dice();
    for part in pool.parts.iter().filter(|part| part.count() > 0) {
        let values = by_side(part, &value, budget)?;
        lists = joined(lists, of_part(part, &values, negligible, budget)?, budget)?;
    }
    lists.iter_mut().for_each(|(faces, _)| pool.sort_faces(faces));
    Some(lists)
}

fn no_dice() -> Results {
    vec![(Vec::new(), 1.0)]
}

fn of_part(part: &Part, values: &[Vec<i64>], negligible: f64, budget: &mut Budget) -> Option<Results> {
    let mixture =
        after_rerolls(part, |group, one, other| values[group][one] == values[group][other], budget)?;
    let mixture = after_explosions(part, mixture, negligible, budget)?;
    if let [(batches, _)] = &mixture[..] {
        return of_case(part, batches, values, budget);
    }
    let mut merged = MergedLists::default();
    for (batches, chance) in &mixture {
        for (faces, share) in of_case(part, batches, values, budget)? {
            merged.add_sorted(faces, product(*chance, share), budget)?;
        }
    }
    Some(merged.into_results())
}

fn of_case(part: &Part, batches: &[Batch], values: &[Vec<i64>], budget: &mut Budget) -> Option<Results> {
    let ranking = Ranking::new(batches, values, part.kept_places(dice_in(batches)), budget)?;
    let length = ranking.kept.len();
    let mut faces = Vec::new();
    let mut face_of_step = Vec::new();
    for step in &ranking.steps {
        if faces.last() != Some(&step.value) {
            faces.push(step.value);
        }
        face_of_step.push(faces.len() - 1);
    }

    // Like dice can show every one of these lists. Mixed dice may show far fewer.
    let lists: f64 = (1..=length).map(|place| (faces.len() - 1 + place) as f64 / place as f64).product();
    if batches.len() == 1 {
        check_size(lists as usize, length)?;
    } else if lists > MOST_RESULTS as f64 && part.keeps.is_empty() {
        return batches.chunks(1).try_fold(no_dice(), |lists, batch| {
            joined(lists, of_case(part, batch, values, budget)?, budget)
        });
    }
    (lists < MOST_LIST_NUMBERS).then_some(())?;

    let terms = list_number_terms(length, faces.len());
    let chances = ranking.chances(|step, place| terms[place][face_of_step[step]], budget)?;
    budget.spend_on_results(chances.len(), length)?;
    let list_numbered = |mut number: i64| {
        let mut list = vec![0; length];
        for (place, terms) in terms.iter().enumerate().rev() {
            let face = terms.partition_point(|&term| term <= number) - 1;
            number -= terms[face];
            list[place] = faces[face];
        }
        list
    };
    Some(chances.entries().map(|(number, chance)| (list_numbered(number), chance)).collect())
}

/// For each place and each face, the binomial coefficient C(face + place, place + 1), by Pascal's rule.
fn list_number_terms(places: usize, faces: usize) -> Vec<Vec<i64>> {
    let first = (0..faces as i64).collect_vec();
    let running_sums = |row: &Vec<i64>| {
        let add = |sum: &mut i64, term: &i64| {
            *sum += term;
            Some(*sum)
        };
        row.iter().scan(0, add).collect()
    };
    let mut rows = vec![first];
    while rows.len() < places {
        rows.push(running_sums(&rows[rows.len() - 1]));
    }
    rows.truncate(places);
    rows
}

/// The lists of two independent throws together.
fn joined(first: Results, second: Results, budget: &mut Budget) -> Option<Results> {
    if matches!(&first[..], [(faces, _)] if faces.is_empty()) {
        return Some(second);
    }
    budget.expect(COST_OF_A_MERGE * first.len() as u64 * second.len() as u64)?;
    let mut merged = MergedLists::default();
    for ((ours, chance), (theirs, share)) in first.iter().cartesian_product(&second) {
        merged.add_sorted([&ours[..], theirs].concat(), product(*chance, *share), budget)?;
    }
    Some(merged.into_results())
}

/// Adds up the chances of equal lists.
#[derive(Default)]
pub struct MergedLists(IndexMap<Vec<i64>, f64, RandomState>);

impl MergedLists {
    pub fn add(&mut self, list: Vec<i64>, chance: f64, budget: &mut Budget) -> Option<()> {
        budget.spend(COST_OF_A_MERGE + list.len() as u64)?;
        check_size(self.0.len(), list.len())?;
        *self.0.entry(list).or_insert(0.0) += chance;
        Some(())
    }

    fn add_sorted(&mut self, mut list: Vec<i64>, chance: f64, budget: &mut Budget) -> Option<()> {
        list.sort_unstable();
        self.add(list, chance, budget)
    }

    pub fn into_results(self) -> Results {
        self.0.into_iter().collect()
    }
}
