//! Random variables: the results of rolls, and what has been worked out from them, while they are still undecided.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::budget::Solving;
use super::columns::{Column, Join, JoinInput};
use super::interner::Id;
use super::{Solver, budget};
use crate::games::script::code::Address;
use crate::games::script::runtime::{Ran, Value};

#[derive(Clone)]
pub struct Variable {
    /// Variables of different factors are independent. Those of one factor are columns of one table.
    pub factor: u32,
    pub column: Rc<Column>,
    /// Its value in each class of the column. No two are equal.
    pub values: ValueList,
}

/// Lists that have the same `id` are equal.
#[derive(Clone)]
pub struct ValueList {
    pub id: u32,
    pub values: Rc<[Id]>,
}

/// Some variables, by their numbers.
pub type Numbers = SmallVec<[u32; 8]>;

/// The random variables that values in the registers stand for.
#[derive(Default)]
pub struct Variables {
    by_number: Vec<Option<Variable>>,
    /// Those below this belong to the runs that the present one is a part of.
    first_own: usize,
    free: Vec<u32>,
    factors: u32,
    value_lists: u32,
}

/// What [`Variables::leave`] puts back.
pub struct OuterVariables(usize, Vec<u32>);

impl Variables {
    /// Starts a run that sees none of the present variables.
    pub fn enter(&mut self) -> OuterVariables {
        OuterVariables(
            std::mem::replace(&mut self.first_own, self.by_number.len()),
            std::mem::take(&mut self.free),
        )
    }

    pub fn leave(&mut self, OuterVariables(first_own, free): OuterVariables) {
        self.by_number.truncate(self.first_own);
        (self.first_own, self.free) = (first_own, free);
    }

    pub fn is_empty(&self) -> bool {
        self.by_number.len() == self.first_own
    }

    pub fn new_factor(&mut self) -> u32 {
        self.factors = self.factors.wrapping_add(1);
        self.factors
    }

    pub fn value_list(&mut self, values: &[Id]) -> ValueList {
        self.value_lists += 1;
        ValueList { id: self.value_lists, values: values.into() }
    }

    pub fn are_one_column(&self, one: u32, other: u32) -> bool {
        let (one, other) = (self.get(one), self.get(other));
        one.factor == other.factor && one.column.id == other.column.id
    }

    pub fn add(&mut self, variable: Variable) -> Value {
        let number = self.free.pop().unwrap_or_else(|| {
            self.by_number.push(None);
            self.by_number.len() as u32 - 1
        });
        self.by_number[number as usize] = Some(variable);
        Value::Random(number)
    }

    #[inline]
    pub fn get(&self, number: u32) -> &Variable {
        self.by_number[number as usize].as_ref().expect("only live variables are read")
    }

    /// Makes a variable a column of another table, whose classes are the same.
    pub fn move_to(&mut self, number: u32, factor: u32, column: Rc<Column>) {
        let variable = self.by_number[number as usize].as_mut().expect("only live variables are moved");
        (variable.factor, variable.column) = (factor, column);
    }

    pub fn replace(&mut self, number: u32, variable: Variable) {
        self.by_number[number as usize] = Some(variable);
    }

    pub fn keep_only(&mut self, live: &[u32]) {
        for (number, variable) in (0..).zip(&mut self.by_number).skip(self.first_own) {
            if variable.is_some() && !live.contains(&number) {
                *variable = None;
                self.free.push(number);
            }
        }
    }

    /// Adds the present run's variables in a value to those found already.
    #[inline]
    pub fn find_in(&self, value: &Value, found: &mut Numbers) {
        match value {
            &Value::Random(number) => {
                let is_own = number as usize >= self.first_own
                    && self.by_number.get(number as usize).is_some_and(Option::is_some);
                if is_own && !found.contains(&number) {
                    found.push(number);
                }
            }
            Value::Items(items) if value.has_random() => {
                items.values().iter().for_each(|item| self.find_in(item, found))
            }
            _ => {}
        }
    }

    /// The factors of some variables, in the order in which they come.
    pub fn factors_of(&self, numbers: &[u32]) -> Numbers {
        let mut factors = Numbers::new();
        for factor in numbers.iter().map(|&number| self.get(number).factor) {
            if !factors.contains(&factor) {
                factors.push(factor);
            }
        }
        factors
    }
}

/// A value with each of its random variables replaced.
pub fn with_variables(value: &Value, replace: &impl Fn(u32) -> Value) -> Ran<Value> {
    match value {
        &Value::Random(number) => Ok(replace(number)),
        Value::Items(items) if value.has_random() => {
            let values = items.values().iter().map(|item| with_variables(item, replace));
            Value::items(items.shape.clone(), values.collect::<Ran<SmallVec<[Value; 8]>>>()?)
        }
        _ => Ok(value.clone()),
    }
}

/// A join of the factors of some variables, and where each variable is in it.
pub struct Joined {
    pub join: Rc<Join>,
    /// For each variable that is read, its place in the join's `read`.
    pub read: Numbers,
    /// Each variable that is kept, with its place in the join's `kept`.
    pub kept: SmallVec<[(u32, usize); 8]>,
}

/// The joint distribution of some values, apart from any run.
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
        let variable =
            |(&number, factor): (&u32, u32)| Variable { factor, ..self.variables[number as usize].clone() };
        Self {
            values: (0..numbers.len() as u32).map(Value::Random).collect(),
            variables: numbers.iter().zip(renumbered).map(variable).collect(),
            factor_count: factors.len() as u32,
            rows: OnceCell::new(),
        }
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

impl Variable {
    #[inline(always)]
    pub fn value_in_row(&self, row: usize) -> Id {
        self.values.values[self.column.classes[row] as usize]
    }
}

impl Solver<'_> {
    /// Joins the factors of the variables that are `read`, and keeps those of the `live` ones that are in them.
    pub(super) fn join(&mut self, read: &[u32], live: &[u32], at: Address) -> Solving<Joined> {
        let factors = self.variables.factors_of(read);
        let mut tables: SmallVec<[SmallVec<[JoinInput; 4]>; 2]> =
            factors.iter().map(|_| SmallVec::new()).collect();
        let mut add = |number: u32, is_read: bool| {
            let Variable { factor, column, .. } = self.variables.get(number);
            let table = factors.iter().position(|own| own == factor)?;
            let inputs = &mut tables[table];
            let place = inputs.iter().position(|input| input.column.id == column.id).unwrap_or_else(|| {
                inputs.push(JoinInput { column: column.clone(), is_kept: false, is_read: false });
                inputs.len() - 1
            });
            *if is_read { &mut inputs[place].is_read } else { &mut inputs[place].is_kept } = true;
            Some((table, place))
        };
        let read: SmallVec<[_; 8]> = read.iter().filter_map(|&number| add(number, true)).collect();
        let kept: SmallVec<[_; 8]> =
            live.iter().filter_map(|&number| Some((number, add(number, false)?))).collect();
        let count_before = |(table, place): (usize, usize), counts: fn(&JoinInput) -> bool| {
            tables[..table]
                .iter()
                .flatten()
                .chain(&tables[table][..place])
                .filter(|input| counts(input))
                .count()
        };
        let read = read.into_iter().map(|input| count_before(input, |input| input.is_read) as u32).collect();
        let kept = kept
            .into_iter()
            .map(|(number, input)| (number, count_before(input, |input| input.is_kept)))
            .collect();
        let join = self
            .columns
            .join(&tables, self.budget.most_cells())
            .map_err(|rows| budget::too_many_ways(rows, at))?;
        Ok(Joined { join, read, kept })
    }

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
            return Ok(SmallVec::from_iter([self.variables.add(Variable { factor, ..variable.clone() })]));
        }
        let factors: Numbers = (0..snapshot.factor_count).map(|_| self.variables.new_factor()).collect();
        let add = |variable: &Variable| {
            self.variables.add(Variable { factor: factors[variable.factor as usize], ..variable.clone() })
        };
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
        let count: f64 = factors.iter().map(|chances| chances.len() as f64).product();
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

    /// What is `in_classes[class]` in each class of a column.
    pub(super) fn output(&mut self, column: &Rc<Column>, in_classes: impl Iterator<Item = Id>) -> Output {
        let (values, merged) = distinct(in_classes);
        let column = match values[..] {
            [only] => return Output::Certain(only),
            _ if values.len() == column.class_count => column.clone(),
            _ => self.columns.coarsen(column, &merged, values.len()),
        };
        Output::Random(column, self.variables.value_list(&values))
    }

    /// An output as a value, in a factor that has its column.
    pub(super) fn value_of(&mut self, output: &Output, factor: u32) -> Value {
        match output {
            Output::Certain(value) => self.interner.value(*value),
            Output::Random(column, values) => {
                self.variables.add(Variable { factor, column: column.clone(), values: values.clone() })
            }
        }
    }
}

/// A result of a region, over all its cases.
#[derive(Clone)]
pub enum Output {
    Certain(Id),
    Random(Rc<Column>, ValueList),
}

/// The different values in order, and the place of each value among those.
pub fn distinct(values: impl Iterator<Item = Id>) -> (Vec<Id>, Vec<u32>) {
    /// Up to here a search is quicker than a hash table.
    const FEW: usize = 24;
    let (mut different, mut places) = (Vec::with_capacity(FEW), HashMap::default());
    let place_of = |value: Id| {
        let place = match different.iter().take(FEW).position(|&own| own == value) {
            Some(place) => place as u32,
            None if different.len() < FEW => different.len() as u32,
            None => *places.entry(value).or_insert(different.len() as u32),
        };
        if place as usize == different.len() {
            different.push(value);
        }
        place
    };
    let places = values.map(place_of).collect();
    (different, places)
}
