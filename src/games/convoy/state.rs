//! All that changes during a combat.

use std::hint::select_unpredictable;
use std::num::NonZero;

use super::display::CombatDisplay;
use super::numbers::{CUPS, Columns, CrewModifiers, Cup, Formation, Numbers, Promotion, Rating};
use crate::game::Sum;

/// The most boats in a pack: one for each bit of a [`BoatSet`].
pub const BOAT_LIMIT: usize = 16;

/// Stands in place of a column for a boat that is in reserve, or has left. Real columns count from 1.
pub const NO_COLUMN: usize = 0;

#[derive(Clone, Copy)]
pub struct CombatState {
    /// The round being fought, or the last one that was. 0 before the first.
    pub round: u8,
    pub over: bool,
    pub red_boxes: i32,
    pub general_asw: i32,
    pub straggle: i32,
    /// Shots in this round that damaged or sank a ship.
    pub hits: i32,
    /// Whether `counterattack_needs_threat` spares the acting boat, since no shot of its turn so far could hit.
    pub is_spared: bool,
    pub ships_sunk: u16,
    /// Damaged and still afloat, on this display or an earlier one.
    pub ships_damaged: u16,
    /// In boat order. Entries beyond the last boat are unused.
    pub boats: [Boat; BOAT_LIMIT],
    /// A boat in neither of these has left the combat, or been sunk.
    pub in_columns: BoatSet,
    pub in_reserve: BoatSet,
    /// The boats that have an order for the next round, in place of their doctrine.
    pub ordered_inward: BoatSet,
    pub ordered_to_hold: BoatSet,
    /// The columns that have a free berth.
    pub open: Columns,
    pub cups: [Cup; CUPS.len()],
    pub display: CombatDisplay,
}

impl CombatState {
    /// The boats that are still in the combat.
    pub fn remaining(&self) -> BoatSet {
        BoatSet(self.in_columns.0 | self.in_reserve.0)
    }

    /// The margin of a counterattack on a boat, by escorts of this strength.
    #[inline(always)]
    pub fn margin(&self, number: usize, escorts: i32) -> Sum<6> {
        let boat = &self.boats[number];
        Sum([
            (escorts, "escorts"),
            (self.red_boxes, "red boxes"),
            (self.general_asw, "general ASW"),
            (-boat.rating.defense, "defense"),
            (-i32::from(boat.crew.defense), "green crew"),
            (-boat.skipper, "skipper"),
        ])
    }

    /// The margin that a boat in a column would face there now.
    pub fn margin_in_place(&self, number: usize) -> i32 {
        let escorts = self.display.escorts(self.boats[number].column.into());
        self.margin(number, escorts.strength()).total()
    }

    /// Where a boat in a column could move inward to, or [`NO_COLUMN`].
    #[inline(always)]
    pub fn inward_column(&self, formation: &Formation, number: usize) -> usize {
        formation.first_of(formation.columns[usize::from(self.boats[number].column)].inward & self.open)
    }

    /// Moves a boat to a column or to [`NO_COLUMN`], and updates which columns have a free berth.
    #[inline(always)]
    pub fn place(&mut self, formation: &Formation, number: usize, to: usize) {
        let Self { boats, display, open, in_columns, .. } = self;
        let columns = &formation.columns;
        let from = usize::from(std::mem::replace(&mut boats[number].column, to as u8));
        display.boats[from] -= u8::from(from != NO_COLUMN);
        display.boats[to] += u8::from(to != NO_COLUMN);
        *open |= columns[from].bit;
        let is_full = display.boats[to] == columns[to].berths;
        *open &= !select_unpredictable(is_full, columns[to].bit, 0);
        in_columns.set(number, to != NO_COLUMN);
    }

    /// Takes a boat out of the combat for good, from a column or from reserve.
    #[inline(always)]
    pub fn remove(&mut self, formation: &Formation, number: usize) {
        self.in_reserve.set(number, false);
        self.place(formation, number, NO_COLUMN);
    }

    pub fn new(formation: &Formation, numbers: &Numbers, boats: &[Boat], screening: bool) -> Self {
        let mut all = [Boat::default(); BOAT_LIMIT];
        all[..boats.len()].copy_from_slice(boats);
        Self {
            round: 0,
            over: false,
            red_boxes: 0,
            general_asw: 0,
            straggle: numbers.straggle.start,
            hits: 0,
            is_spared: false,
            ships_sunk: 0,
            ships_damaged: 0,
            boats: all,
            in_columns: BoatSet::EMPTY,
            ordered_inward: BoatSet::EMPTY,
            ordered_to_hold: BoatSet::EMPTY,
            in_reserve: BoatSet(u16::MAX >> (BOAT_LIMIT - boats.len())),
            open: formation.columns.iter().filter(|column| column.berths > 0).map(|column| column.bit).sum(),
            cups: numbers.period.cups,
            display: CombatDisplay::new(formation, screening),
        }
    }
}

/// A set of boats, as a bit for each. It yields their numbers in boat order.
#[derive(Clone, Copy)]
pub struct BoatSet(u16);

impl BoatSet {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn set(&mut self, number: usize, is_in: bool) {
        self.0 = self.0 & !(1 << number) | u16::from(is_in) << number;
    }

    #[inline(always)]
    pub fn contains(self, number: usize) -> bool {
        self.0 >> number & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl IntoIterator for BoatSet {
    type Item = usize;
    type IntoIter = BoatSetIter;

    fn into_iter(self) -> BoatSetIter {
        BoatSetIter(self.0)
    }
}

pub struct BoatSetIter(u16);

impl Iterator for BoatSetIter {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let number = NonZero::new(self.0)?.trailing_zeros();
        // Clears the lowest bit that is set.
        self.0 &= self.0 - 1;
        Some(number as usize)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Boat {
    pub rating: Rating,
    pub skipper: i32,
    pub crew: CrewModifiers,
    /// Its column, or [`NO_COLUMN`].
    pub column: u8,
    pub spotted: bool,
    /// Its points of damage.
    pub damage: u8,
    /// Whether it must return to base.
    pub rtb: bool,
    pub sunk: bool,
    /// Whether a result in this combat has sunk it or made it break off. A boat that started spotted or
    /// damaged is not out, and breaks off only at the end of its turn.
    pub out: bool,
    /// The ships that it has sunk, and their tons.
    pub ships: u16,
    pub tons: u16,
}

impl Boat {
    #[inline(always)]
    pub fn is_damaged(&self) -> bool {
        self.damage > 0
    }

    #[inline(always)]
    pub fn is_promoted(&self, rule: &Promotion) -> bool {
        !self.sunk & rule.is_earned(self.skipper, self.ships, self.tons)
    }
}
