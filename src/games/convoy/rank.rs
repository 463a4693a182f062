//! Which ship a boat fires at first, and each column's ships kept sorted in that order.
//!
//! A combat spends more time on mispredicted branches than on arithmetic. So each order of preference is
//! packed into one integer, and the lists are updated without branches, in a few vector instructions.

use super::numbers::{COLUMN_LIMIT, ROW_LIMIT};

/// A ship as a target. The greater rank is the better target, since the bits are the tie-breaks in order:
///
/// | Bits | Meaning |
/// |---|---|
/// | 8 to 15 | its worth, with the top bit flipped so that ranks compare as signed numbers |
/// | 7 | it is damaged |
/// | 6 | it is in the boat's own column |
/// | 0 to 5 | its number, inverted so that a ship that was revealed earlier is greater |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(i16);

impl Rank {
    /// Below every ship. It is also the sign bit.
    const NONE: Self = Self(i16::MIN);
    const DAMAGED: i16 = 1 << 7;
    const OWN_COLUMN: i16 = 1 << 6;
    const NUMBER_MASK: i16 = (COLUMN_LIMIT * ROW_LIMIT) as i16 - 1;

    /// An undamaged ship. A counter with a `worth` of 0 is not a target.
    #[inline(always)]
    pub fn new(worth: u8, number: usize) -> Self {
        Self((i16::from(worth) << 8 ^ Self::NONE.0) | (Self::NUMBER_MASK - number as i16))
    }

    /// How many counters were revealed before it.
    #[inline(always)]
    pub fn number(self) -> usize {
        (!self.0 & Self::NUMBER_MASK) as usize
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

/// A ship with the TDC marker that a boat has drawn for it. The greatest is fired at first.
///
/// From the high byte down, it holds the ship's worth, the marker (negated, since a lower one is better),
/// and the low byte of the ship's rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FiringSolution(u32);

impl FiringSolution {
    /// Makes the negated marker fit an unsigned byte.
    const MARKER_OFFSET: i32 = 128;

    #[inline(always)]
    pub fn new(target: Rank, marker: i32) -> Self {
        let marker_byte = (Self::MARKER_OFFSET - marker) as u32;
        Self(u32::from(target.worth()) << 16 | marker_byte << 8 | u32::from(target.0 as u8))
    }

    #[inline(always)]
    pub fn target(self) -> Rank {
        let worth = self.0 >> 8 & 0xff00;
        let tie_breaks = self.0 & 0xff;
        Rank(((worth | tie_breaks) as i16) ^ Rank::NONE.0)
    }

    #[inline(always)]
    pub fn marker(self) -> i32 {
        Self::MARKER_OFFSET - i32::from((self.0 >> 8) as u8)
    }
}

/// The ranks of the ships afloat in one column, best first. There is a sentinel at each end, so that every
/// entry has two neighbours.
#[derive(Clone, Copy)]
pub struct ShipsAfloat([i16; ROW_LIMIT + 2]);

impl ShipsAfloat {
    pub const EMPTY: Self = {
        let mut entries = [Rank::NONE.0; ROW_LIMIT + 2];
        entries[0] = i16::MAX;
        Self(entries)
    };

    /// Replaces every entry by a function of the one before it, itself, and the one after it.
    #[inline(always)]
    fn rewrite(&mut self, new: impl Fn(i16, i16, i16) -> i16) {
        let old = self.0;
        for index in 0..ROW_LIMIT {
            self.0[index + 1] = new(old[index], old[index + 1], old[index + 2]);
        }
    }

    /// Inserts a ship in order: better ships stay, and worse ones move down by one.
    #[inline(always)]
    pub fn add(&mut self, ship: Rank) {
        self.rewrite(|before, here, _| here.max(before.min(ship.0)));
    }

    pub fn ships(&self) -> impl Iterator<Item = Rank> {
        self.0[1..].iter().map(|&entry| Rank(entry)).filter(|rank| rank.worth() > 0)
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

/// Merges the sorted lists of a boat's own column and the two beside it, best ship first.
#[derive(Clone)]
pub struct Targets<'a> {
    columns: [&'a ShipsAfloat; 3],
    /// The index of each list's next ship.
    cursors: [usize; 3],
}

impl<'a> Targets<'a> {
    /// The boat's own column is the middle one.
    #[inline(always)]
    pub fn new(columns: [&'a ShipsAfloat; 3]) -> Self {
        Self { columns, cursors: [1; 3] }
    }
}

impl Iterator for Targets<'_> {
    type Item = Rank;

    #[inline(always)]
    fn next(&mut self) -> Option<Rank> {
        let head = |column: usize| self.columns[column].0[self.cursors[column]];
        let heads = [head(0), head(1) | Rank::OWN_COLUMN, head(2)];
        let best = Rank(heads[0].max(heads[1]).max(heads[2]));
        if best.worth() == 0 {
            return None;
        }
        for (cursor, head) in self.cursors.iter_mut().zip(heads) {
            *cursor += usize::from(head == best.0);
        }
        Some(best)
    }
}
