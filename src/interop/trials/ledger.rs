//! What is kept of one case's rows: every metric's tally, and a fair sample of whole outcomes.

use crate::odds::{Distribution, Tally};
use crate::tables::SourceOdds;

/// About how many values the samples of all cases hold together, and the least and most rows in one.
const ROOM: usize = 1 << 20;
const SAMPLE: (usize, usize) = (500, 20_000);

pub struct Ledger {
    pub rows: u64,
    tally: Tally,
    /// By column, how many different values it has had.
    values: Vec<usize>,
    /// Rows, each after its rank. A row is kept while its rank is at least `cut`, and each step of
    /// that keeps half.
    sample: Vec<i64>,
    cut: i64,
    /// The first row with each value.
    examples: Vec<i64>,
}

/// The heads before the first tail, on a coin that the row's number fixes (SplitMix64's finaliser).
fn rank(row: u64) -> i64 {
    let mix = |word: u64, shift: u32, factor: u64| (word ^ (word >> shift)).wrapping_mul(factor);
    let word = mix(
        mix(row.wrapping_mul(0x9e37_79b9_7f4a_7c15), 30, 0xbf58_476d_1ce4_e5b9),
        27,
        0x94d0_49bb_1331_11eb,
    );
    word.leading_zeros().into()
}

impl Ledger {
    pub fn new(width: usize) -> Self {
        Self {
            rows: 0,
            tally: Tally::sparing(width),
            values: vec![0; width],
            sample: Vec::new(),
            cut: 0,
            examples: Vec::new(),
        }
    }

    /// `is_new` is told of each column whose value this case has not had before.
    #[inline]
    pub fn add(&mut self, outcome: &[i64], cases: usize, mut is_new: impl FnMut(usize)) {
        self.rows += 1;
        let mut is_an_example = false;
        self.tally.add(outcome, self.rows, |column| {
            self.values[column] += 1;
            is_an_example |= self.values[column] <= SourceOdds::FEW_VALUES;
            is_new(column);
        });
        if is_an_example {
            self.examples.extend(outcome);
        }
        if rank(self.rows) >= self.cut {
            self.sample.push(rank(self.rows));
            self.sample.extend(outcome);
            let width = outcome.len() + 1;
            if self.sample.len() > width * (ROOM / cases / width).clamp(SAMPLE.0, SAMPLE.1) {
                self.cut += 1;
                self.sample =
                    self.sample.chunks(width).filter(|row| row[0] >= self.cut).flatten().copied().collect();
            }
        }
    }

    /// By column.
    pub fn distributions(&self) -> Vec<Distribution> {
        self.tally.clone().distributions().collect()
    }

    /// In these `columns`, each with the new number of each of its words.
    pub fn truth(&self, columns: &[(usize, Vec<i64>)]) -> SourceOdds {
        let renumber =
            |words: &[i64], value: i64| if words.is_empty() { value } else { words[value as usize] };
        let (all, width): (Vec<_>, _) = (self.distributions(), self.values.len());
        let distribution = |(column, words): &(usize, Vec<i64>)| {
            let all: &Distribution = &all[*column];
            Distribution::new(
                all.counts().map(|(value, count, first)| (renumber(words, value), count, first)),
            )
        };
        let rows = self
            .sample
            .chunks(width + 1)
            .map(|row| (&row[1..], 1.0))
            .chain(self.examples.chunks(width).map(|row| (row, 0.0)));
        let outcome =
            |row: &[i64]| columns.iter().map(|(column, words)| renumber(words, row[*column])).collect();
        SourceOdds {
            trials: self.rows,
            distributions: columns.iter().map(distribution).collect(),
            outcomes: rows.map(|(row, weight)| (outcome(row), weight)).collect(),
        }
    }
}
