//! A script's dice, as values that can be copied and packed.

use std::fmt;
use std::ops::RangeInclusive;

use crate::dice::pool::{self, FaceSet};
use crate::input::Result;

/// Dice whose faces count from 1.
#[derive(Clone, Copy)]
pub struct Pool {
    pub count: u32,
    pub sides: u32,
}

impl Pool {
    pub fn new(count: i64, sides: i64) -> Result<Self> {
        pool::Pool::new(count, sides).map(|_| Self { count: count as u32, sides: sides as u32 })
    }

    pub fn dice(self) -> pool::Pool {
        pool::Pool::new(self.count.into(), self.sides.into()).expect("it was checked")
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dice().fmt(f)
    }
}

/// Dice, and the faces on which they hit.
#[derive(Clone)]
pub struct Shots {
    pub pool: Pool,
    pub faces: RangeInclusive<i64>,
}

impl Shots {
    /// All of them as one pool.
    pub fn together(all: &[Self]) -> Result<pool::Pool> {
        let none = pool::Pool::new(0, 1)?.with_target(FaceSet::Numbers(Vec::new()))?;
        all.iter().try_fold(none, |together, shots| {
            together.plus(&shots.pool.dice().with_target(FaceSet::numbers(shots.faces.clone()))?)
        })
    }
}
