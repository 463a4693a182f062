//! Lifts a region: runs it for each case of the random variables that it reads, and makes variables of its results.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Solver;
use super::budget::{self, Solving};
use super::cases::{Effect, Site};
use super::cells::Cell;
use super::columns::Column;
use super::extend::all_left_out;
use super::interner::{Id, placeholder};
use super::lifted::Outputs;
use super::regions::Region;
use super::run::Run;
use super::variables::{Joined, Numbers, ValueList, Variable};
use crate::games::script::machine::Surroundings;
use crate::games::script::runtime::operators::Operator;
use crate::games::script::runtime::{Fault, Value};

/// The cases between one estimate of the work that is left and the next.
const ESTIMATE_INTERVAL: usize = 4096;

/// The cases of what a region reads.
pub(super) struct Cases {
    /// The values of the cells at its start.
    templates: SmallVec<[Value; 4]>,
    /// The random variables in those: the number of each, and its values.
    read: SmallVec<[(u32, ValueList); 4]>,
    /// The join that has the cases, unless they are just the classes of one column.
    pub joined: Option<Joined>,
    pub factor: u32,
    pub column: Rc<Column>,
}

impl Solver<'_> {
    pub(super) fn lift(&mut self, region: &Region, cells: &[Cell], run: &mut Run) -> Solving<()> {
        self.spend(budget::REGION_OPERATIONS, region.start)?;
        self.machine.store.operations += 1;
        let site = self.site(region, cells);
        let (mut templates, mut read) = (SmallVec::<[Value; 4]>::new(), Numbers::new());
        for cell in site.cells_at(region.start, self.code) {
            // A sum starts from 0, so that the region's results are the same whatever it has been.
            let value = if cell.is_sum { &Value::Whole(0) } else { cell.get(&self.machine) };
            self.variables.find_in(value, &mut read);
            templates.push(value.clone());
        }
        let roots = self.roots(site);
        let mut outputs = if read.is_empty() {
            let mut key = SmallVec::<[u32; 8]>::from_slice(&[site.id, region.start as u32]);
            templates.iter().for_each(|value| key.push(self.interner.id(value)));
            let effect = self.effect(site, &key)?;
            self.outputs_of(&effect, run)?
        } else if region.rolls {
            let cases = self.cases(site, templates, &read, run)?;
            let mut effects = Vec::with_capacity(cases.column.class_count);
            self.for_each_case(site, &cases, |solver, key| {
                solver.effect(site, key).map(|effect| effects.push(effect))
            })?;
            self.random_outputs(site, &cases, &effects, run)?
        } else {
            let cases = self.cases(site, templates, &read, run)?;
            let outputs = self.outputs_without_dice(site, &cases)?;
            outputs.iter().map(|output| self.value_of(output, cases.factor)).collect()
        };
        self.restore(roots);
        for (cell, output) in site.cells_at(region.end, self.code).zip(&mut outputs) {
            if cell.is_sum {
                *output = self.added_to(cell.get(&self.machine).clone(), output)?;
            }
            cell.set(&mut self.machine, std::mem::take(output))
                .map_err(|fault| self.machine.placed(fault, region.start))?;
        }
        Ok(())
    }

    /// A sum's new value, from its old one and what the region has made of 0.
    fn added_to(&mut self, old: Value, change: &Value) -> Solving<Value> {
        let mut add = |change: &Value| {
            // A fraction may have been rounded otherwise, and a text joined to the 0.
            let Value::Whole(_) = change else { return Err(Fault::Misuse) };
            Operator::Add.apply(&old, change, &mut self.machine.store)
        };
        let &Value::Random(number) = change else { return Ok(add(change)?) };
        let Variable { factor, column, values } = self.variables.get(number).clone();
        let mut sums = SmallVec::<[Id; 16]>::new();
        for &change in values.values.iter() {
            let sum = add(&self.interner.value(change))?;
            sums.push(self.interner.id(&sum));
        }
        let values = self.variables.value_list(&sums);
        Ok(self.variables.add(Variable { factor, column, values }))
    }

    /// The outputs of a region that reads nothing random. It is no branch, so it has not paused.
    fn outputs_of(&mut self, effect: &Effect, run: &mut Run) -> Solving<SmallVec<[Value; 4]>> {
        Ok(match effect {
            Effect::Certain(values) => values.iter().map(|&value| self.interner.value(value)).collect(),
            Effect::Random(random) => {
                run.left_out += random.left_out;
                self.instantiate(&random.result.as_ref().ok_or_else(all_left_out)?.1)?
            }
        })
    }

    fn cases(
        &mut self,
        site: Site,
        templates: SmallVec<[Value; 4]>,
        read: &[u32],
        run: &Run,
    ) -> Solving<Cases> {
        let Variable { factor, column, .. } = self.variables.get(read[0]).clone();
        let is_one_column = read.iter().all(|&number| self.variables.are_one_column(number, read[0]));
        let values = read.iter().map(|&number| (number, self.variables.get(number).values.clone())).collect();
        if is_one_column && !site.region.rolls {
            return Ok(Cases { templates, read: values, joined: None, factor, column });
        }

        // What the region overwrites need not be kept.
        for cell in site.cells_at(site.region.end, self.code) {
            if cell.get(&self.machine).has_random() {
                cell.set(&mut self.machine, Value::Nothing)?;
            }
        }
        let live = self.live_variables(site.region.end, run);
        let joined = self.join(read, &live, site.region.start)?;
        let factor = self.variables.new_factor();
        self.variables.keep_only(&live);
        joined.kept.iter().for_each(|&(number, column)| {
            self.variables.move_to(number, factor, joined.join.kept[column].clone())
        });
        Ok(Cases { templates, read: values, column: joined.join.cases.clone(), joined: Some(joined), factor })
    }

    /// Where the same dice are rolled in many states, the same cases come up again and again. So the outputs for all
    /// the cases together are remembered too, for as long as that pays.
    fn outputs_without_dice(&mut self, site: Site, cases: &Cases) -> Solving<Outputs> {
        let key = self.lifted.is_worth_trying(site.region.start).then(|| {
            let mut key = SmallVec::<[u32; 16]>::from_slice(&[site.id, cases.column.id]);
            let place = |number: u32| {
                cases.read.iter().position(|(own, _)| *own == number).expect("it was found") as u32
            };
            for template in &cases.templates {
                key.push(self.interner.id_with(template, &|number| placeholder(place(number))).ok()?);
            }
            key.extend(cases.read.iter().map(|(_, values)| values.id));
            key.extend(cases.joined.iter().flat_map(|joined| joined.read.iter().copied()));
            Some(key)
        });
        let key = key.flatten();
        if let Some(outputs) = key.as_ref().and_then(|key| self.lifted.get(site.region.start, key)) {
            return Ok(outputs);
        }

        let mut values = Vec::with_capacity(cases.column.class_count);
        let (start, end) = (site.region.start, site.region.end);
        let [inputs, outputs]: [SmallVec<[&Cell; 4]>; 2] =
            [start, end].map(|address| site.cells_at(address, self.code).collect());
        let is_run_afresh = self.is_run_afresh(site.region);
        self.for_each_case(site, cases, |solver, key| {
            if is_run_afresh {
                solver.machine.renew_allowance();
                for (cell, &value) in inputs.iter().zip(&key[2..]) {
                    cell.set(&mut solver.machine, solver.interner.value(value))?;
                }
                solver.machine.run(start, end, &mut Surroundings::of_a_solve())?;
                outputs.iter().for_each(|cell| values.push(solver.interner.id(cell.get(&solver.machine))));
            } else if let Effect::Certain(outputs) = solver.effect(site, key)? {
                outputs.iter().for_each(|&value| values.push(value));
            }
            Ok(())
        })?;
        let outputs = self.certain_outputs(cases, &values);
        if let Some(key) = key {
            self.lifted.insert(&key, &outputs, cases.column.classes.len());
        }
        Ok(outputs)
    }

    /// Gives `take` the key of each case.
    #[inline]
    fn for_each_case(
        &mut self,
        site: Site,
        cases: &Cases,
        mut take: impl FnMut(&mut Self, &[u32]) -> Solving<()>,
    ) -> Solving<()> {
        let (spent, deadline) = (self.machine.store.operations, self.machine.deadline);
        // Each case has an allowance of its own.
        self.machine.deadline = u64::MAX;
        let (start, count) = (site.region.start, cases.column.class_count);
        self.spend(budget::CASE_OPERATIONS * count as u64, start)?;
        let mut key = SmallVec::<[u32; 8]>::from_slice(&[site.id, start as u32]);
        key.extend(
            cases.templates.iter().map(|value| if value.has_random() { 0 } else { self.interner.id(value) }),
        );
        let random: SmallVec<[(usize, &Value); 4]> =
            (2..).zip(&cases.templates).filter(|(_, value)| value.has_random()).collect();
        let mut usage = None;
        for case in 0..count {
            let value_of = |number: u32| {
                let place = cases.read.iter().position(|(own, _)| *own == number).expect("it was found");
                let class = cases
                    .joined
                    .as_ref()
                    .map_or(case, |joined| joined.join.read[joined.read[place] as usize][case] as usize);
                cases.read[place].1.values[class]
            };
            for &(place, template) in &random {
                key[place] = self
                    .interner
                    .id_with(template, &value_of)
                    .map_err(|fault| self.machine.placed(fault, start))?;
            }
            take(self, &key)?;
            // The first cases fill the caches, so they are no guide to the rest.
            if case % ESTIMATE_INTERVAL == ESTIMATE_INTERVAL - 1 {
                match usage {
                    Some(since) => {
                        self.extrapolate(since, case + 1 - ESTIMATE_INTERVAL, count - case, start)?
                    }
                    None => usage = Some(self.usage()),
                }
            }
        }
        self.machine.deadline = deadline.saturating_add(self.machine.store.operations - spent);
        Ok(())
    }

    /// `values` has the outputs of one case after another.
    pub(super) fn certain_outputs(&mut self, cases: &Cases, values: &[Id]) -> Outputs {
        let width = values.len() / cases.column.class_count;
        // If nothing else is kept of the join, its rows can be merged now.
        if width == 1 && cases.joined.as_ref().is_some_and(|joined| joined.kept.is_empty()) {
            return Outputs::from_iter([self.marginal(&cases.column, values)]);
        }
        (0..width)
            .map(|output| self.output(&cases.column, values[output..].iter().step_by(width).copied()))
            .collect()
    }
}
