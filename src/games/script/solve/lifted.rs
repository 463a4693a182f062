//! Remembers a region's outputs for a whole set of cases.

use smallvec::SmallVec;

use super::tuples::TupleMap;
use super::variables::Output;
use crate::games::script::code::Address;

/// All is forgotten when its tables have this many rows. An entry counts as `ENTRY_ROWS` more than it has.
const MOST_ROWS: usize = 2_000_000;
const ENTRY_ROWS: usize = 16;

/// A region starts with this credit. A miss costs 1 and a hit earns `HIT_CREDIT`, and with none left it is not tried.
const FIRST_CREDIT: i64 = 256;
const HIT_CREDIT: i64 = 4;

pub type Outputs = SmallVec<[Output; 2]>;

pub struct Lifted {
    outputs: TupleMap<Outputs>,
    rows: usize,
    /// By the region's address.
    credits: Vec<i64>,
}

impl Lifted {
    pub fn new(instructions: usize) -> Self {
        Self { outputs: TupleMap::default(), rows: 0, credits: vec![FIRST_CREDIT; instructions] }
    }

    pub fn is_worth_trying(&self, region: Address) -> bool {
        self.credits[region] > 0
    }

    pub fn get(&mut self, region: Address, key: &[u32]) -> Option<Outputs> {
        let found = self.outputs.get(key).cloned();
        self.credits[region] += if found.is_some() { HIT_CREDIT } else { -1 };
        found
    }

    /// The outputs are columns of a table with this many rows.
    pub fn insert(&mut self, key: &[u32], outputs: &Outputs, rows: usize) {
        self.rows += ENTRY_ROWS + rows * outputs.len();
        if self.rows > MOST_ROWS {
            (self.outputs, self.rows) = (TupleMap::default(), 0);
        } else {
            self.outputs.insert(key, outputs.clone());
        }
    }
}
