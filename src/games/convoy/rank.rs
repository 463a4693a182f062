//! The order in which a boat wants ships, and the columns' ships kept in that order.
//!
//! A combat spends more time on mispredicted branches than on arithmetic, so these lists are kept
//! sorted with comparisons of every place at once, which compile to a few vector instructions.

use super::numbers::{COLUMN_LIMIT, ROW_LIMIT};

/// A ship as a target. Its bits are the tie-breaks in order, so that the greater rank is the better
/// target: worth, damaged, in the boat's own column, revealed earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(i16);

impl Rank {
    const NONE: Self = Self(i16::MIN);
    const DAMAGED: i16 = 1 << 7;
    const OWN_COLUMN: i16 = 1 << 6;
    const EARLINESS: i16 = (COLUMN_LIMIT * ROW_LIMIT) as i16 - 1;

    /// An intact ship, or with no worth something that is no target.
    #[inline(always)]
    pub fn new(worth: u8, number: usize) -> Self {
        Self((i16::from(worth) << 8 ^ Self::NONE.0) | (Self::EARLINESS - number as i16))
    }

    /// How many counters were revealed before it.
    #[inline(always)]
    pub fn number(self) -> usize {
        (!self.0 & Self::EARLINESS) as usize
    }

    #[inline(always)]
    pub fn worth(self) -> u8 {
        ((self.0 ^ Self::NONE.0) >> 8) as u8
    }

    #[inline(always)]
    pub fn is_damaged(self) -> bool {
        self.0 & Self::DAMAGED != 0
    }

    #[inline(always)]
    pub fn in_own_column(self) -> bool {
        self.0 & Self::OWN_COLUMN != 0
    }
}

/// A ship that a boat has drawn a TDC marker for. The greater is fired at first: by worth, then the
/// lower marker, then rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solution(u32);

impl Solution {
    #[inline(always)]
    pub fn new(target: Rank, marker: i32) -> Self {
        Self(u32::from(target.worth()) << 16 | ((128 - marker) as u32) << 8 | u32::from(target.0 as u8))
    }

    #[inline(always)]
    pub fn target(self) -> Rank {
        Rank(((self.0 >> 8 & 0xff00 | self.0 & 0xff) as i16) ^ Rank::NONE.0)
    }

    #[inline(always)]
    pub fn marker(self) -> i32 {
        128 - i32::from((self.0 >> 8) as u8)
    }
}

/// The ships afloat in one column, best first. They stand between two end marks, so that the list
/// can be read shifted by one place either way.
#[derive(Clone, Copy)]
pub struct Afloat([i16; ROW_LIMIT + 2]);

impl Afloat {
    pub const EMPTY: Self = {
        let mut places = [Rank::NONE.0; ROW_LIMIT + 2];
        places[0] = i16::MAX;
        Self(places)
    };

    /// Works every place out afresh, from what is before it, in it and after it.
    #[inline(always)]
    fn rewrite(&mut self, new: impl Fn(i16, i16, i16) -> i16) {
        let old = self.0;
        for at in 0..ROW_LIMIT {
            self.0[at + 1] = new(old[at], old[at + 1], old[at + 2]);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, ship: Rank) {
        self.rewrite(|before, here, _| here.max(before.min(ship.0)));
    }

    pub fn ships(&self) -> impl Iterator<Item = Rank> {
        self.0[1..].iter().map(|&place| Rank(place)).filter(|rank| rank.worth() > 0)
    }

    /// Takes a ship out, and puts it back as damaged unless it sinks.
    #[inline(always)]
    pub fn strike(&mut self, target: Rank, sinks: bool) {
        let ship = target.0 & !Rank::OWN_COLUMN;
        self.rewrite(|_, here, after| if here > ship { here } else { after });
        if !sinks {
            self.add(Rank(ship | Rank::DAMAGED));
        }
    }
}

/// The ships of a boat's own column and the two beside it, best first.
#[derive(Clone)]
pub struct Targets<'a> {
    columns: [&'a Afloat; 3],
    places: [usize; 3],
}

impl<'a> Targets<'a> {
    /// The boat's own column is the middle one.
    #[inline(always)]
    pub fn new(columns: [&'a Afloat; 3]) -> Self {
        Self { columns, places: [1; 3] }
    }
}

impl Iterator for Targets<'_> {
    type Item = Rank;

    #[inline(always)]
    fn next(&mut self) -> Option<Rank> {
        let head = |column: usize| self.columns[column].0[self.places[column]];
        let heads = [head(0), head(1) | Rank::OWN_COLUMN, head(2)];
        let best = Rank(heads[0].max(heads[1]).max(heads[2]));
        if best.worth() == 0 {
            return None;
        }
        for (place, head) in self.places.iter_mut().zip(heads) {
            *place += usize::from(head == best.0);
        }
        Some(best)
    }
}
