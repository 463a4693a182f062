//! Limits the time and the memory that odds may take.

/// The most results that odds may have.
pub const MOST_RESULTS: usize = 2_000_000;

/// The most numbers in all of those results together.
const MOST_NUMBERS: usize = 24_000_000;

/// What a list costs to allocate, apart from its numbers.
const COST_OF_A_LIST: u64 = 8;

/// Counts operations, of about 5 ns each. A method gives `None` where the work must be given up.
pub struct Budget {
    most: u64,
    spent: u64,
}

impl Budget {
    pub fn new(most: u64) -> Self {
        Self { most, spent: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn spend(&mut self, operations: u64) -> Option<()> {
        self.expect(operations)?;
        self.spent += operations;
        Some(())
    }

    /// Gives up early on work that is known to be coming.
    pub fn expect(&self, operations: u64) -> Option<()> {
        (operations <= self.most - self.spent).then_some(())
    }

    /// Gives up early if so many more `steps` would not fit, each like the one that began at `spent_before`.
    pub fn expect_more_steps(&self, steps: usize, spent_before: u64) -> Option<()> {
        self.expect((self.spent - spent_before).saturating_mul(steps as u64))
    }

    /// Pays for so many `results`, each a list of this `length`.
    pub fn spend_on_results(&mut self, results: usize, length: usize) -> Option<()> {
        check_size(results, length)?;
        self.spend(results as u64 * (COST_OF_A_LIST + length as u64))
    }
}

pub fn check_size(results: usize, length: usize) -> Option<()> {
    (results <= MOST_RESULTS && results.saturating_mul(length) <= MOST_NUMBERS).then_some(())
}
