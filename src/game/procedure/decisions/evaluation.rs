//! The exact values of a cycle's present policy.
//!
//! Most transitions lead to an earlier member. So each member's value is a sum over a few *feedback* members, which the
//! others lead to, and only those need a matrix. The elimination never subtracts chances, so they keep their
//! precision.

use itertools::Itertools;

use super::cycle::{Cycle, Member};
use super::values::{Row, Values};

/// The most cells that an evaluation may take.
const MOST_CELLS: usize = 4_000_000;

/// Updating this many cells takes as long as one operation.
const CELLS_PER_OPERATION: u64 = 16;

pub struct Evaluation {
    /// The places of the feedback members, in order.
    feedback: Vec<usize>,
    /// A row for each member: its chance of coming next to each feedback member, its chance of leaving the cycle before
    /// that, and the values that leaving adds.
    cells: Vec<f64>,
    width: usize,
    /// In operations.
    pub work: u64,
}

impl Evaluation {
    /// `None` if the cycle is too large.
    pub fn of(cycle: &Cycle, values: &Values) -> Option<Self> {
        let mut is_feedback = vec![false; cycle.members.len()];
        for (place, (_, member)) in cycle.members.iter().enumerate() {
            let mut note = |node: u32| {
                if let Some(later) = cycle.place(node as usize).filter(|&other| other >= place) {
                    is_feedback[later] = true;
                }
            };
            match member {
                Member::Chance { edges, .. } => {
                    cycle.edges[edges.clone()].iter().for_each(|&(to, _)| note(to))
                }
                Member::Choice(decision) => decision.choice.targets.iter().copied().for_each(note),
            }
        }
        let feedback = is_feedback.into_iter().positions(|is_feedback| is_feedback).collect_vec();
        let (unknowns, width) = (feedback.len() as u64, feedback.len() + 1 + values.width);
        let cell_updates = 3 * cycle.sweep_work * width as u64 + unknowns.saturating_pow(3) / 3;
        let work = cycle.sweep_work + cell_updates / CELLS_PER_OPERATION;
        (cycle.members.len().saturating_mul(width) <= MOST_CELLS).then(|| Self {
            feedback,
            cells: Vec::new(),
            width,
            work,
        })
    }

    pub fn run(&mut self, cycle: &Cycle, values: &mut Values) {
        self.fill_rows(cycle, values);
        let (unknowns, width) = (self.feedback.len(), self.width);
        let mut matrix = self
            .feedback
            .iter()
            .flat_map(|place| &self.cells[place * width..][..width])
            .copied()
            .collect_vec();
        for pivot in 0..unknowns {
            let (row, later_rows) = matrix[pivot * width..].split_at_mut(width);
            let onward: f64 = row[pivot + 1..=unknowns].iter().sum();
            if onward > 0.0 {
                row[pivot + 1..].iter_mut().for_each(|cell| *cell /= onward);
            } else {
                // A fight that stays for ever is as one that leaves with the least.
                row[unknowns] = 1.0;
                row[unknowns + 1..].copy_from_slice(&values.endless);
            }
            for later in later_rows.chunks_exact_mut(width).filter(|later| later[pivot] > 0.0) {
                let through = later[pivot];
                add(&mut later[pivot + 1..], &row[pivot + 1..], through);
            }
        }
        let mut solved = Values::new(unknowns, values.width);
        for (unknown, row) in matrix.chunks_exact(width).enumerate().rev() {
            let mut sums = Row::from_slice(&row[unknowns + 1..]);
            (unknown + 1..unknowns).for_each(|later| solved.add_to(&mut sums, later, row[later]));
            solved.of_mut(unknown).copy_from_slice(&sums);
        }
        for (row, &(node, _)) in self.cells.chunks_exact(width).zip(&cycle.members) {
            for (column, value) in values.of_mut(node).iter_mut().enumerate() {
                let through_feedback =
                    (0..unknowns).map(|unknown| row[unknown] * solved.get(unknown, column));
                *value = row[unknowns + 1 + column] + through_feedback.sum::<f64>();
            }
        }
    }

    fn fill_rows(&mut self, cycle: &Cycle, values: &Values) {
        let (unknowns, width) = (self.feedback.len(), self.width);
        self.cells.clear();
        self.cells.resize(cycle.members.len() * width, 0.0);
        for (place, (_, member)) in cycle.members.iter().enumerate() {
            let (earlier_rows, rest) = self.cells.split_at_mut(place * width);
            let row = &mut rest[..width];
            if let Member::Chance { leaving, .. } = member {
                row[unknowns] = *leaving;
                row[unknowns + 1..].copy_from_slice(cycle.exit_values.of(place));
            }
            cycle.for_each_step(member, |to, share| match cycle.place(to) {
                None => {
                    row[unknowns] += share;
                    values.add_to(&mut row[unknowns + 1..], to, share);
                }
                Some(earlier) if earlier < place => {
                    add(row, &earlier_rows[earlier * width..][..width], share)
                }
                Some(later) => row[self.feedback.partition_point(|&own| own < later)] += share,
            });
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f64], row: &[f64], weight: f64) {
    sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += weight * cell);
}
