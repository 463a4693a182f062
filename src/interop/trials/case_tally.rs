//! What is kept of one case's trials: a tally of each column, and a sample of whole outcomes.

use std::cmp::Ordering;

use crate::odds::{Distribution, JointOdds, JointTally, Tally};
use crate::tables::SourceOdds;

/// About how many values the samples of all the cases hold together.
const TOTAL_SAMPLE_VALUES: usize = 1 << 20;

/// The least and most rows that one case's sample has room for, however many cases there are.
const MIN_SAMPLE_ROWS: usize = 500;
const MAX_SAMPLE_ROWS: usize = 20_000;

pub struct CaseTally {
    /// Those that have results.
    pub rows: u64,
    /// The other rows, whose trials never ended.
    pub endless: u64,
    by_column: Tally,
    /// By column: how many different values it has had.
    distinct_values: Vec<usize>,
    joint: JointTally,
    /// The first row with each of a column's first few values, one after another. The sample may miss them.
    examples: Vec<i64>,
    /// By column: the rows with its least and its greatest value, which the sample may miss too.
    extremes: Vec<[Vec<i64>; 2]>,
}

impl CaseTally {
    pub fn new(columns: usize) -> Self {
        Self {
            rows: 0,
            endless: 0,
            by_column: Tally::compact(columns),
            distinct_values: vec![0; columns],
            joint: JointTally::new(JointTally::DEFAULT_LIMIT),
            examples: Vec::new(),
            extremes: vec![Default::default(); columns],
        }
    }

    /// Counts a row. `cases` is how many cases share the memory. Calls `on_new_value` with each column whose
    /// value this case has not had before.
    #[inline]
    pub fn add(&mut self, outcome: &[i64], cases: usize, mut on_new_value: impl FnMut(usize)) {
        self.rows += 1;
        let mut is_example = false;
        self.by_column.add(outcome, self.rows + self.endless, |column| {
            self.distinct_values[column] += 1;
            is_example |= self.distinct_values[column] <= SourceOdds::FEW_VALUES;
            for (row, sign) in self.extremes[column].iter_mut().zip([Ordering::Less, Ordering::Greater]) {
                if row.get(column).is_none_or(|extreme| outcome[column].cmp(extreme) == sign) {
                    outcome.clone_into(row);
                }
            }
            on_new_value(column);
        });
        if is_example {
            self.examples.extend(outcome);
        }
        if self.joint.add(outcome, self.rows) {
            // The joint tally stores one more value with each outcome.
            let room =
                (TOTAL_SAMPLE_VALUES / cases / (outcome.len() + 1)).clamp(MIN_SAMPLE_ROWS, MAX_SAMPLE_ROWS);
            if self.joint.kept() > room as u64 {
                self.joint.halve();
            }
        }
    }

    /// By column.
    pub fn distributions(&self) -> Vec<Distribution> {
        self.by_column.clone().distributions().collect()
    }

    pub fn joint_odds(&self) -> JointOdds {
        let examples = self.examples.chunks(self.distinct_values.len()).map(<[i64]>::to_vec);
        self.joint.odds(self.rows).with_examples(examples.chain(self.extremes.concat()))
    }
}
