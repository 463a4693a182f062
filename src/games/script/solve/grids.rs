//! Keeps the nodes that two independent results lead to as a grid, which all the states that lead there share.

use smallvec::SmallVec;

use super::budget::{self, Solving};
use super::interner::Id;
use super::snapshot::Snapshot;
use super::states::States;
use super::tuples::Tuples;
use super::variables::Numbers;
use crate::game::procedure::chain::{Chain, Edge, Meter};
use crate::games::script::code::Address;

/// In a cell that no round has led to yet.
const NO_NODE: u32 = u32::MAX;

#[derive(Default)]
pub struct Grids {
    /// What each grid is of: an address, the number of keys, and values with the sides of their random variables.
    templates: Tuples,
    /// For each grid, the values of the variables in each row, and in each column.
    sides: Vec<[Tuples; 2]>,
    cell_bytes: usize,
}

impl Grids {
    pub fn bytes(&self) -> usize {
        self.templates.bytes() + self.cell_bytes
    }
}

impl States<'_, '_> {
    /// The columns of the grid are the rows of the snapshot's largest factor, and its rows are those of all the others.
    pub(super) fn set_product(
        &mut self,
        node: usize,
        head: [u32; 2],
        snapshot: &Snapshot,
        at: Address,
        chain: &mut Chain,
    ) -> Solving<()> {
        let in_columns = match snapshot.factor_count {
            2 => 1,
            count => {
                (0..count).max_by_key(|&factor| snapshot.chances(factor).len()).expect("there are factors")
            }
        };
        let side_of = |number: usize| usize::from(snapshot.variables[number].factor == in_columns);
        let mut template = Numbers::from_slice(&head);
        template.extend(snapshot.values.iter().map(|value| self.solver.interner.id(value)));
        template.extend((0..snapshot.variables.len()).map(|number| side_of(number) as u32));
        let (grid, is_new) = self.grids.templates.insert(&template);
        if is_new {
            chain.grids.push(Vec::new());
            self.grids.sides.push(Default::default());
        }
        let members: [Numbers; 2] = [0, 1].map(|side| {
            (0..snapshot.variables.len() as u32).filter(|&number| side_of(number as usize) == side).collect()
        });
        let rows = self.grid_side(grid, 0, snapshot, &members[0], at)?;
        let columns = self.grid_side(grid, 1, snapshot, &members[1], at)?;
        self.spend((rows.len() * columns.len()) as u64 / 4, chain)?;

        let width = columns.iter().map(|&(column, _)| column as usize + 1).max().unwrap_or(0);
        chain.grids[grid].resize(self.grids.sides[grid][0].len(), Vec::new());
        for &(row, _) in &rows {
            let mut cells = std::mem::take(&mut chain.grids[grid][row as usize]);
            self.grids.cell_bytes += 4 * width.saturating_sub(cells.len());
            cells.resize(width.max(cells.len()), NO_NODE);
            for &(column, _) in &columns {
                if cells[column as usize] == NO_NODE {
                    let sides = [(0, row), (1, column)]
                        .map(|(side, place)| self.grids.sides[grid][side].get(place as usize));
                    let value_of = |number: u32| {
                        let side = side_of(number as usize);
                        sides[side][members[side]
                            .iter()
                            .position(|&member| member == number)
                            .expect("it is on its side")]
                    };
                    let mut key = Numbers::from_slice(&head);
                    for value in &snapshot.values {
                        key.push(self.solver.interner.id_with(value, &value_of)?);
                    }
                    cells[column as usize] = self.node(&key, chain)?;
                }
            }
            chain.grids[grid][row as usize] = cells;
        }
        chain.set_product(node, grid, &rows, &columns);
        Ok(())
    }

    /// The rows or the columns of a grid that these of a snapshot's variables come to, with their chances.
    fn grid_side(
        &mut self,
        grid: usize,
        side: usize,
        snapshot: &Snapshot,
        members: &[u32],
        at: Address,
    ) -> Solving<Vec<Edge>> {
        let known = &mut self.grids.sides[grid][side];
        let bytes_before = known.bytes();
        let variables = || members.iter().map(|&number| &snapshot.variables[number as usize]);
        let factor = snapshot.variables[members[0] as usize].factor;
        let edges: Vec<Edge> = if variables().all(|variable| variable.factor == factor) {
            let edge = |(row, &chance): (usize, &f64)| {
                let values: SmallVec<[Id; 4]> =
                    variables().map(|variable| variable.value_in_row(row)).collect();
                (known.insert(&values).0 as u32, chance)
            };
            snapshot.chances(factor).iter().enumerate().map(edge).collect()
        } else {
            let rows = self.solver.rows(&snapshot.of_variables(members), at)?;
            rows.iter().map(|(values, chance)| (known.insert(values).0 as u32, chance)).collect()
        };
        self.grids.cell_bytes += known.bytes() - bytes_before;
        self.solver.spend(budget::CASE_OPERATIONS * edges.len() as u64, at)?;
        Ok(edges)
    }
}
