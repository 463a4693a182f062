//! The joint distribution of some values, in a form that can be remembered and used again.

use std::cell::OnceCell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Solver;
use super::budget::{self, Solving};
use super::interner::Id;
use super::variables::{Joined, Numbers, Variable, distinct, with_variables};
use crate::games::script::code::Address;
use crate::games::script::runtime::{Ran, Value};

pub struct Snapshot {
    /// Their random variables are numbered as `variables` is.
    pub values: Vec<Value>,
    /// Their factors are numbered from 0, and each factor's rows all differ.
    pub variables: Vec<Variable>,
    pub factor_count: u32,
    rows: OnceCell<Rc<Rows>>,
}

/// Every way that some values can be, with its chance.
#[derive(Default)]
pub struct Rows {
    pub chances: Vec<f64>,
    /// The values of one row after another.
    pub values: Vec<Id>,
}

impl Rows {
    pub fn iter(&self) -> impl Iterator<Item = (&[Id], f64)> {
        let width = self.values.len().checked_div(self.chances.len()).unwrap_or(0);
        self.chances
            .iter()
            .enumerate()
            .map(move |(row, &chance)| (&self.values[row * width..][..width], chance))
    }
}

impl Snapshot {
    pub fn bytes(&self) -> usize {
        200 + self.variables.iter().map(|variable| 100 + 24 * variable.column.classes.len()).sum::<usize>()
    }

    /// The snapshot of some of its variables, which must be all those of their factors.
    pub fn of_variables(&self, numbers: &[u32]) -> Self {
        let (factors, renumbered) =
            distinct(numbers.iter().map(|&number| self.variables[number as usize].factor));
        let variable = |(&number, factor): (&u32, u32)| self.variables[number as usize].in_factor(factor);
        Self {
            values: (0..numbers.len() as u32).map(Value::Random).collect(),
            variables: numbers.iter().zip(renumbered).map(variable).collect(),
            factor_count: factors.len() as u32,
            rows: OnceCell::new(),
        }
    }

    pub fn row_count(&self) -> f64 {
        (0..self.factor_count).map(|factor| self.chances(factor).len() as f64).product()
    }

    /// The chance of each row of a factor.
    pub fn chances(&self, factor: u32) -> &[f64] {
        &self
            .variables
            .iter()
            .find(|variable| variable.factor == factor)
            .expect("a factor has a variable")
            .column
            .chances
    }
}

impl Solver<'_> {
    pub(super) fn snapshot(&mut self, values: &[Value], at: Address) -> Solving<Snapshot> {
        let mut numbers = Numbers::new();
        values.iter().for_each(|value| self.variables.find_in(value, &mut numbers));
        let mut variables: Vec<Variable> =
            numbers.iter().map(|&number| self.variables.get(number).clone()).collect();
        let place = |number: u32| numbers.iter().position(|&own| own == number).expect("it was found");
        let factors = self.variables.factors_of(&numbers);
        for (renumbered, factor) in (0..).zip(&factors) {
            let members: Numbers = numbers
                .iter()
                .copied()
                .filter(|&number| self.variables.get(number).factor == *factor)
                .collect();
            let is_merged = members
                .iter()
                .map(|&number| &self.variables.get(number).column)
                .any(|column| column.class_count == column.classes.len());
            if !is_merged {
                let Joined { join, kept, .. } = self.join(&members[..1], &members, at)?;
                kept.iter().for_each(|&(number, column)| {
                    variables[place(number)].column = join.kept[column].clone()
                });
            }
            members.iter().for_each(|&number| variables[place(number)].factor = renumbered);
        }
        let values =
            values.iter().map(|value| with_variables(value, &|number| Value::Random(place(number) as u32)));
        Ok(Snapshot {
            values: values.collect::<Ran<_>>()?,
            variables,
            factor_count: factors.len() as u32,
            rows: OnceCell::new(),
        })
    }

    /// The snapshot's values, with new variables that are independent of all others.
    pub(super) fn instantiate(&mut self, snapshot: &Snapshot) -> Ran<SmallVec<[Value; 4]>> {
        // Most snapshots are of one roll.
        if let ([Value::Random(_)], [variable]) = (&snapshot.values[..], &snapshot.variables[..]) {
            let factor = self.variables.new_factor();
            return Ok(SmallVec::from_iter([self.variables.add(variable.in_factor(factor))]));
        }
        let factors: Numbers = (0..snapshot.factor_count).map(|_| self.variables.new_factor()).collect();
        let add =
            |variable: &Variable| self.variables.add(variable.in_factor(factors[variable.factor as usize]));
        let added: SmallVec<[Value; 4]> = snapshot.variables.iter().map(add).collect();
        snapshot
            .values
            .iter()
            .map(|value| with_variables(value, &|number| added[number as usize].clone()))
            .collect()
    }

    /// Lists every combination of the rows of a snapshot's factors.
    pub(super) fn rows(&mut self, snapshot: &Snapshot, at: Address) -> Solving<Rc<Rows>> {
        if let Some(rows) = snapshot.rows.get() {
            return Ok(rows.clone());
        }
        let factors: SmallVec<[&[f64]; 4]> =
            (0..snapshot.factor_count).map(|factor| snapshot.chances(factor)).collect();
        let count = snapshot.row_count();
        self.expect_cases(count, at)?;
        let mut rows = Rows::default();
        let mut places: SmallVec<[usize; 4]> = factors.iter().map(|_| 0).collect();
        for _ in 0..count as usize {
            let value_of = |number: u32| {
                let variable = &snapshot.variables[number as usize];
                variable.value_in_row(places[variable.factor as usize])
            };
            for value in &snapshot.values {
                rows.values.push(self.interner.id_with(value, &value_of)?);
            }
            rows.chances.push(factors.iter().zip(&places).map(|(chances, &row)| chances[row]).product());
            for (place, chances) in places.iter_mut().zip(&factors) {
                *place = (*place + 1) % chances.len();
                if *place != 0 {
                    break;
                }
            }
            self.spend(budget::ROW_OPERATIONS, at)?;
        }
        Ok(snapshot.rows.get_or_init(|| Rc::new(rows)).clone())
    }
}
