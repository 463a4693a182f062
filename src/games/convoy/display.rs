//! The combat display: the counters and the boats in each column.

use super::numbers::{COLUMN_LIMIT, Counter, Formation, ROW_LIMIT};
use super::rank::{Rank, ShipsAfloat, Targets};

/// The real columns, and an empty one beyond each flank.
const COLUMNS: usize = COLUMN_LIMIT + 2;
const COUNTERS: usize = COLUMN_LIMIT * ROW_LIMIT;

/// A counter that has been revealed. It may be a ship, an aircraft or a blank.
#[derive(Clone, Copy, Default)]
pub struct FaceUpCounter {
    pub values: Counter,
    /// An index in the war period's `kinds`.
    pub kind: u8,
    pub column: u8,
    /// Its index in `half_asw`: its column, or [`COVER`].
    asw_index: u8,
}

/// The index in `half_asw` for air cover, which counts against a boat in any column.
const COVER: usize = COLUMNS;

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

    /// In whole points, rounded up.
    #[inline(always)]
    pub fn strength(self) -> i32 {
        (i32::from(self.halves()) + 1) / 2
    }
}

/// Face-down counters affect nothing, so they are only counted, and drawn when they are revealed.
#[derive(Clone, Copy)]
pub struct CombatDisplay {
    /// How many face-down counters each column has. The real columns count from 1.
    pub face_down: [u8; COLUMNS],
    /// How many boats each column has.
    pub boats: [u8; COLUMNS],
    /// How many boats it takes to screen a column: one, or more than there can be if screening is off.
    boats_to_screen: u8,
    /// The ASW of each column's undamaged counters, and then the air cover, in half points.
    half_asw: [u16; COLUMNS + 1],
    afloat: [ShipsAfloat; COLUMNS],
    /// In the order revealed.
    ships: [FaceUpCounter; COUNTERS],
    revealed: usize,
}

impl CombatDisplay {
    pub fn new(formation: &Formation, screening: bool) -> Self {
        let mut face_down = [0; COLUMNS];
        face_down[1..=formation.width].fill(formation.counters);
        Self {
            face_down,
            boats: [0; COLUMNS],
            boats_to_screen: if screening { 1 } else { u8::MAX },
            half_asw: [0; COLUMNS + 1],
            afloat: [ShipsAfloat::EMPTY; COLUMNS],
            ships: [FaceUpCounter::default(); COUNTERS],
            revealed: 0,
        }
    }

    /// Turns up one of a column's face-down counters, and returns its number.
    #[inline(always)]
    pub fn turn_up(&mut self, column: usize, kind: u8, values: Counter, covers: bool) -> usize {
        let number = self.revealed;
        self.revealed += 1;
        self.face_down[column] -= 1;
        let asw_index = if covers { COVER } else { column };
        self.half_asw[asw_index] += u16::from(values.half_asw);
        self.ships[number] = FaceUpCounter { values, kind, column: column as u8, asw_index: asw_index as u8 };
        self.afloat[column].add(Rank::new(values.worth, number));
        number
    }

    #[inline(always)]
    pub fn ship(&self, number: usize) -> &FaceUpCounter {
        &self.ships[number]
    }

    /// A column's face-up counters, each with its rank if it is a ship that is still afloat.
    pub fn face_up(&self, column: usize) -> impl Iterator<Item = (&FaceUpCounter, Option<Rank>)> {
        let revealed = self.ships[..self.revealed].iter().enumerate();
        let in_column = revealed.filter(move |(_, counter)| usize::from(counter.column) == column);
        in_column.map(move |(number, counter)| {
            (counter, self.afloat[column].ships().find(|rank| rank.number() == number))
        })
    }

    /// The ships afloat in a boat's column and the adjacent ones, best target first.
    #[inline(always)]
    pub fn targets(&self, column: usize) -> Targets<'_> {
        Targets::new([&self.afloat[column - 1], &self.afloat[column], &self.afloat[column + 1]])
    }

    /// Damages or sinks a ship. Its ASW is lost with the first hit, whichever that is.
    #[inline(always)]
    pub fn strike(&mut self, target: Rank, sinks: bool) {
        let ship = self.ships[target.number()];
        self.afloat[usize::from(ship.column)].strike(target, sinks);
        self.half_asw[usize::from(ship.asw_index)] -=
            u16::from(ship.values.half_asw) * u16::from(!target.is_damaged());
    }

    #[inline(always)]
    fn is_screened(&self, column: usize) -> bool {
        self.boats[column] >= self.boats_to_screen
    }

    /// Another boat in an adjacent column screens off that column's ships.
    #[inline(always)]
    pub fn escorts(&self, column: usize) -> Escorts {
        let unscreened = |beside: usize| self.half_asw[beside] * u16::from(!self.is_screened(beside));
        Escorts {
            columns: [unscreened(column - 1), self.half_asw[column], unscreened(column + 1)],
            cover: self.half_asw[COVER],
        }
    }

    /// The adjacent columns whose ASW does not count, because another boat is in them.
    pub fn screened(&self, column: usize) -> impl Iterator<Item = usize> {
        [column - 1, column + 1]
            .into_iter()
            .filter(|&beside| self.is_screened(beside) && self.half_asw[beside] > 0)
    }
}
