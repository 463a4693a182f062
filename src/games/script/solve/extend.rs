//! The outputs of a region that rolls dice. Each row of what it reads becomes a row for each way that it can go.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Solver;
use super::budget::{self, Solving};
use super::cases::{Effect, Site};
use super::columns::Partition;
use super::interner::Id;
use super::lift::Cases;
use super::loops::Start;
use super::run::Run;
use super::snapshot::Rows;
use super::variables::{Joined, Variable, distinct};
use crate::games::script::runtime::fault::too_deep;
use crate::games::script::runtime::{Fault, Value};

/// A row of the table that is extended.
struct BaseRow {
    /// Its row in the join.
    row: u32,
    chance: f64,
    /// Rows of one group have the same outcomes.
    group: u32,
}

impl Solver<'_> {
    pub(super) fn random_outputs(
        &mut self,
        site: Site,
        cases: &Cases,
        effects: &[Effect],
        run: &mut Run,
    ) -> Solving<SmallVec<[Value; 4]>> {
        let certain = effects
            .iter()
            .map(|effect| if let Effect::Certain(values) = effect { Some(values) } else { None });
        if let Some(certain) = certain.collect::<Option<Vec<_>>>() {
            let values: Vec<Id> = certain.into_iter().flatten().copied().collect();
            let outputs = self.certain_outputs(cases, &values);
            return Ok(outputs.iter().map(|output| self.value_of(output, cases.factor)).collect());
        }
        let joined = cases.joined.as_ref().expect("a region with dice has a join");
        let has_paused = |effect: &Effect| match effect {
            Effect::Random(random) => {
                random.result.as_ref().is_some_and(|(stop, _)| *stop != site.region.end)
            }
            Effect::Certain(_) => false,
        };
        let rows = (0..).zip(cases.column.chances.iter().zip(&cases.column.classes));
        let rows: Vec<BaseRow> =
            rows.map(|(row, (&chance, &case))| BaseRow { row, chance, group: case }).collect();
        for BaseRow { chance, group: case, .. } in &rows {
            if let Effect::Random(random) = &effects[*case as usize] {
                run.left_out += chance * random.left_out;
            }
        }
        if !effects.iter().any(has_paused) {
            let outcomes = effects.iter().map(|effect| Ok(self.outcomes(effect, site.region.start)?.1));
            let outcomes: Vec<_> = outcomes.collect::<Solving<_>>()?;
            return self.extend(site, joined, &rows, &outcomes);
        }

        // Cases may merge on their way to the end, unless a variable that is kept tells them apart.
        let kept = Partition::by(rows.len(), joined.join.kept.iter().map(|column| column.as_sorting()));
        let merges_cases = kept.first_rows.len() < effects.len();
        let start = |(row, &group): (&BaseRow, &u32)| Start {
            group: if merges_cases { group } else { row.group },
            case: row.group,
            chance: row.chance,
        };
        let starts: Vec<Start> = rows.iter().zip(&kept.classes).map(start).collect();
        let outcomes = self.run_to_end(site, &starts, effects, run)?;
        if !merges_cases {
            return self.extend(site, joined, &rows, &outcomes);
        }
        let groups = (0..).zip(&kept.first_rows).zip(kept.chances(&cases.column.chances));
        let groups: Vec<BaseRow> =
            groups.map(|((group, &row), chance)| BaseRow { row, chance, group }).collect();
        self.extend(site, joined, &groups, &outcomes)
    }

    /// Makes a table with a row for each outcome of each base row, and gives the region's outputs as its variables.
    fn extend(
        &mut self,
        site: Site,
        joined: &Joined,
        base: &[BaseRow],
        outcomes: &[Rc<Rows>],
    ) -> Solving<SmallVec<[Value; 4]>> {
        let width = site.cells_at(site.region.end, self.code).count();
        let row_count: f64 = base.iter().map(|base| outcomes[base.group as usize].chances.len() as f64).sum();
        if row_count * (joined.join.kept.len() + 2 * width + 3) as f64 > self.budget.most_cells() as f64 {
            return Err(budget::too_many_ways(row_count, site.region.start));
        }
        self.spend(row_count as u64 * (1 + 2 * width as u64), site.region.start)?;
        let (mut sources, mut chances, mut values) = (Vec::new(), Vec::new(), Vec::<Id>::new());
        for &BaseRow { row, chance, group } in base {
            let outcomes = &outcomes[group as usize];
            sources.extend(std::iter::repeat_n(row, outcomes.chances.len()));
            chances.extend(outcomes.chances.iter().map(|share| chance * share));
            values.extend(&outcomes.values);
        }
        // They add up to less than 1 if some falls were left out.
        let total: f64 = chances.iter().sum();
        if total == 0.0 {
            return Err(all_left_out().into());
        }
        let chances: Rc<[f64]> = chances.iter().map(|chance| chance / total).collect();

        let factor = self.variables.new_factor();
        for &(number, column) in &joined.kept {
            let (classes, values) =
                (&joined.join.kept[column].classes, self.variables.get(number).values.clone());
            let (values, classes) =
                distinct(sources.iter().map(|&row| values.values[classes[row as usize] as usize]));
            let column = self.columns.column(chances.clone(), classes, values.len());
            let values = self.variables.value_list(&values);
            self.variables.replace(number, Variable { factor, column, values });
        }
        let output = |output: usize| {
            let (values, classes) = distinct(values[output..].iter().step_by(width).copied());
            if let [only] = values[..] {
                return self.interner.value(only);
            }
            let column = self.columns.column(chances.clone(), classes, values.len());
            let values = self.variables.value_list(&values);
            self.variables.add(Variable { factor, column, values })
        };
        Ok((0..width).map(output).collect())
    }
}

/// Every fall of the dice went too deep.
pub fn all_left_out() -> Fault {
    Fault::TooDeep(Box::new(too_deep()))
}
