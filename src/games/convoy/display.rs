//! The combat display: the counters and the boats in each column.

use super::numbers::{COLUMN_LIMIT, Counter, Formation, ROW_LIMIT};

/// The real columns, and an empty one beyond each flank.
const COLUMNS: usize = COLUMN_LIMIT + 2;
const COUNTERS: usize = COLUMN_LIMIT * ROW_LIMIT;

/// A face-up counter.
#[derive(Clone, Copy, Default)]
pub struct Ship {
    pub values: Counter,
    pub kind: u8,
    pub column: u8,
    row: u8,
    /// Where its ASW counts: its column, or [`COVER`].
    guards: u8,
}

/// The place in `half_asw` of what counts from any column.
const COVER: usize = COLUMNS;

/// A ship as a target. Its bits are the tie-breaks in order, so that the greater rank is the better
/// target: worth, damaged, in the boat's own column, revealed earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank(u16);

impl Rank {
    const WORTH_SHIFT: u16 = 8;
    const DAMAGED: u16 = 1 << 7;
    const OWN_COLUMN: u16 = 1 << 6;
    const EARLINESS: u16 = COUNTERS as u16 - 1;

    /// How many counters were revealed before it.
    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(!self.0 & Self::EARLINESS)
    }

    #[inline(always)]
    pub fn worth(self) -> u16 {
        self.0 >> Self::WORTH_SHIFT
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

/// The ASW that bears on a boat, in half points.
#[derive(Clone, Copy)]
pub struct Escorts {
    /// From the column before the boat's, its own, and the one after.
    pub columns: [u16; 3],
    /// From aircraft and carriers.
    pub cover: u16,
}

impl Escorts {
    #[inline(always)]
    pub fn halves(self) -> u16 {
        self.columns.iter().sum::<u16>() + self.cover
    }

    #[inline(always)]
    pub fn strength(self) -> i32 {
        (i32::from(self.halves()) + 1) / 2
    }
}

/// Face-down counters affect nothing, so they are only counted, and drawn when they are revealed.
#[derive(Clone)]
pub struct Display {
    pub face_down: [u8; COLUMNS],
    pub boats: [u8; COLUMNS],
    /// Running totals for the intact counters.
    half_asw: [u16; COLUMNS + 1],
    /// The rank of each ship afloat, by column and row, and 0 for any other place.
    afloat: [[u16; ROW_LIMIT]; COLUMNS],
    /// In the order revealed.
    ships: [Ship; COUNTERS],
    revealed: usize,
}

impl Display {
    pub fn new(formation: &Formation) -> Self {
        let mut face_down = [0; COLUMNS];
        face_down[1..=formation.width].fill(formation.counters);
        Self {
            face_down,
            boats: [0; COLUMNS],
            half_asw: [0; COLUMNS + 1],
            afloat: [[0; ROW_LIMIT]; COLUMNS],
            ships: [Ship::default(); COUNTERS],
            revealed: 0,
        }
    }

    /// Turns up one of a column's face-down counters, and gives its number. One with no tons is no ship.
    #[inline(always)]
    pub fn turn_up(&mut self, column: usize, kind: u8, values: Counter, covers: bool) -> usize {
        let number = self.revealed;
        self.revealed += 1;
        self.face_down[column] -= 1;
        let row = self.face_down[column];
        let guards = if covers { COVER } else { column };
        self.half_asw[guards] += u16::from(values.half_asw);
        self.ships[number] = Ship { values, kind, column: column as u8, row, guards: guards as u8 };
        if values.tons > 0 {
            let rank = u16::from(values.worth) << Rank::WORTH_SHIFT | (Rank::EARLINESS - number as u16);
            self.afloat[column][usize::from(row)] = rank;
        }
        number
    }

    #[inline(always)]
    pub fn ship(&self, number: usize) -> &Ship {
        &self.ships[number]
    }

    /// The ships afloat in a boat's column and the adjacent ones, best target first.
    #[inline(always)]
    pub fn targets(&self, column: usize) -> impl Iterator<Item = Rank> + use<> {
        let mut near = [self.afloat[column - 1], self.afloat[column], self.afloat[column + 1]];
        near[1].iter_mut().for_each(|rank| *rank |= Rank::OWN_COLUMN);
        // Looking at every place each time has no branch to mispredict, and beats sorting so few.
        std::iter::from_fn(move || {
            let places = near.as_flattened_mut();
            let best = Rank(places.iter().copied().fold(0, u16::max));
            places.iter_mut().for_each(|rank| *rank = if *rank == best.0 { 0 } else { *rank });
            (best.worth() > 0).then_some(best)
        })
    }

    /// Damages or sinks a ship. Either way its ASW is lost.
    #[inline(always)]
    pub fn strike(&mut self, target: Rank, sinks: bool) {
        let ship = self.ships[target.number()];
        let place = &mut self.afloat[usize::from(ship.column)][usize::from(ship.row)];
        *place = if sinks { 0 } else { *place | Rank::DAMAGED };
        if !target.is_damaged() {
            self.half_asw[usize::from(ship.guards)] -= u16::from(ship.values.half_asw);
        }
    }

    /// Another boat in an adjacent column screens off that column's ships.
    #[inline(always)]
    pub fn escorts(&self, column: usize) -> Escorts {
        let unscreened = |beside: usize| if self.boats[beside] == 0 { self.half_asw[beside] } else { 0 };
        Escorts {
            columns: [unscreened(column - 1), self.half_asw[column], unscreened(column + 1)],
            cover: self.half_asw[COVER],
        }
    }

    /// The adjacent columns whose ASW a boat is spared by another's presence.
    pub fn screened(&self, column: usize) -> impl Iterator<Item = usize> {
        [column - 1, column + 1]
            .into_iter()
            .filter(|&beside| self.boats[beside] > 0 && self.half_asw[beside] > 0)
    }
}
