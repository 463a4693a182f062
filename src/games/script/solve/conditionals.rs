//! The conditional distributions of an option's results, given each fall of the dice that the side saw.

use std::rc::Rc;

use itertools::Itertools;

use super::columns::Partition;
use super::tuples::TupleMap;
use super::variables::{Numbers, Variable};
use crate::game::procedure::chain::Edge;
use crate::games::script::runtime::Value;
use crate::sorting::SharedSort;

/// The most that are remembered.
const MOST_REMEMBERED: usize = 500;

/// Chances that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-14;

/// It names rows of a table, and so holds for any values that the table's columns may have.
pub struct Conditional {
    /// A row for each different result.
    pub end_rows: Vec<u32>,
    /// The different distributions, over the indices of those.
    pub distributions: Vec<Vec<Edge>>,
    /// For each fall: a row that has it, and the index of its distribution.
    pub falls: Vec<(u32, u32)>,
}

/// The same dice are rolled in many states, so the work on their rows is remembered.
#[derive(Default)]
pub struct Conditionals {
    remembered: TupleMap<Rc<Conditional>>,
    count: usize,
}

impl Conditionals {
    /// The `variables` are of one table, and are those of the `dice` and of the `results`.
    pub fn of(&mut self, variables: &[Variable], dice: &[Value], results: &[Value]) -> Rc<Conditional> {
        let numbers = [dice, results].map(|values| {
            let mut numbers = Numbers::new();
            values.iter().for_each(|value| find_numbers(value, &mut numbers));
            numbers
        });
        let columns = |part: usize| numbers[part].iter().map(|&number| &variables[number as usize].column);
        let key: Numbers =
            columns(0).chain(columns(1)).map(|column| column.id).chain([dice.len() as u32]).collect();
        if let Some(remembered) = self.remembered.get(&key) {
            return remembered.clone();
        }
        let chances = &variables[0].column.chances;
        let [falls, ends] =
            [0, 1].map(|part| Partition::by(chances.len(), columns(part).map(|column| column.as_sorting())));
        let conditional = Rc::new(Conditional::new(chances, &falls, ends));
        if self.count == MOST_REMEMBERED {
            *self = Self::default();
        }
        self.count += 1;
        self.remembered.insert(&key, conditional.clone());
        conditional
    }
}

impl Conditional {
    fn new(chances: &[f64], falls: &Partition, ends: Partition) -> Self {
        let totals = falls.chances(chances);
        let mut by_fall = vec![Vec::new(); totals.len()];
        for (chance, (&fall, &end)) in chances.iter().zip(falls.classes.iter().zip(&ends.classes)) {
            by_fall[fall as usize].push((end, chance / totals[fall as usize]));
        }
        by_fall.iter_mut().for_each(|edges: &mut Vec<Edge>| edges.shared_sort_by_key(|&(end, _)| end));

        let is_same =
            |(one, other): (&Edge, &Edge)| one.0 == other.0 && (one.1 - other.1).abs() <= ROUNDING * one.1;
        let mut distributions: Vec<Vec<Edge>> = Vec::new();
        let index = |edges: Vec<Edge>| {
            let known = distributions
                .iter()
                .position(|own| own.len() == edges.len() && own.iter().zip(&edges).all(is_same));
            known.unwrap_or_else(|| {
                distributions.push(edges);
                distributions.len() - 1
            }) as u32
        };
        let falls = falls.first_rows.iter().copied().zip(by_fall.into_iter().map(index)).collect_vec();
        Self { end_rows: ends.first_rows, distributions, falls }
    }
}

fn find_numbers(value: &Value, numbers: &mut Numbers) {
    match value {
        &Value::Random(number) => numbers.push(number),
        Value::Items(items) if value.has_random() => {
            items.values().iter().for_each(|item| find_numbers(item, numbers))
        }
        _ => {}
    }
}
