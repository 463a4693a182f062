//! Random variables: the results of rolls, and what has been worked out from them, while they are still undecided.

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

impl Variable {
    pub fn in_factor(&self, factor: u32) -> Self {
        Self { factor, ..self.clone() }
    }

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

    /// As [`Self::output`], in a table of its own that has a row for each value.
    pub(super) fn marginal(&mut self, column: &Column, in_classes: &[Id]) -> Output {
        let (values, merged) = distinct(in_classes.iter().copied());
        if let [only] = values[..] {
            return Output::Certain(only);
        }
        let mut chances = vec![0.0; values.len()];
        column
            .classes
            .iter()
            .zip(column.chances.iter())
            .for_each(|(&class, chance)| chances[merged[class as usize] as usize] += chance);
        self.columns.work += column.classes.len() as u64;
        let column = self.columns.column(chances.into(), (0..values.len() as u32).collect(), values.len());
        Output::Random(column, self.variables.value_list(&values))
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
    /// A table of this many is made at once, where the values may need it.
    const MANY: usize = 256;
    let (count, _) = values.size_hint();
    let searched = if count > 2 * FEW { 0 } else { FEW };
    let mut different = Vec::with_capacity(count.min(MANY));
    let mut places = HashMap::with_capacity_and_hasher(
        if searched == 0 { count.min(MANY) } else { 0 },
        Default::default(),
    );
    let place_of = |value: Id| {
        let place = match different.iter().take(searched).position(|&own| own == value) {
            Some(place) => place as u32,
            None if different.len() < searched => different.len() as u32,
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
