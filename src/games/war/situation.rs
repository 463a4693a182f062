//! What can be read off a war as it stands: who holds what, and how strong each force and burg is.

use super::calendar::Season;
use super::force::{Force, Task};
use super::numbers::Numbers;
use super::setup::War;
use super::state::WarState;
use super::troops::{Stack, Troops};
use crate::games::battle::Side;
use crate::world::{BurgId, CellId};

/// The regiment of a burg's militia, which is none of the map's.
const NO_REGIMENT: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub war: &'a War,
    pub state: &'a WarState,
}

impl<'a> Situation<'a> {
    pub fn numbers(self) -> &'a Numbers {
        &self.war.rules.numbers
    }

    pub fn cell_of(self, burg: BurgId) -> CellId {
        self.war.atlas().burg(burg).cell
    }

    /// The burg in a cell, if it is in the war.
    pub fn burg_in(self, cell: CellId) -> Option<BurgId> {
        Some(self.war.atlas().cells[cell].burg).filter(|&burg| self.state.holders[burg] != 0)
    }

    pub fn holder(self, burg: BurgId) -> Option<Side> {
        self.war.theatre.sides[self.state.holders[burg]]
    }

    pub fn holds(self, side: Side, burg: BurgId) -> bool {
        self.holder(burg) == Some(side)
    }

    pub fn held_by(self, side: Side) -> impl Iterator<Item = BurgId> + Clone + 'a {
        self.war.theatre.burgs.iter().copied().filter(move |&burg| self.holds(side, burg))
    }

    /// Land is held by whoever holds its burg.
    pub fn holds_land(self, side: Side, cell: CellId) -> bool {
        self.holds(side, self.war.theatre.districts[cell])
    }

    pub fn is_occupied(self, burg: BurgId) -> bool {
        self.holder(burg) != self.war.theatre.home_side(burg)
    }

    /// Whether it has walls or a citadel.
    pub fn is_fortress(self, burg: BurgId) -> bool {
        let burg = self.war.atlas().burg(burg);
        burg.walls || burg.citadel
    }

    /// The fortress of its own side in which an army stands.
    pub fn shelter_of(self, army: &Force) -> Option<BurgId> {
        self.burg_in(army.cell).filter(|&burg| self.holds(army.side, burg) && self.is_fortress(burg))
    }

    pub fn is_besieged(self, army: &Force) -> bool {
        self.shelter_of(army).is_some_and(|burg| self.state.siege_of(burg).is_some())
    }

    pub fn is_in_quarters(self, army: &Force) -> bool {
        !army.is_moving() && self.burg_in(army.cell).is_some_and(|burg| self.holds(army.side, burg))
    }

    /// How hard the winter is in a cell today.
    pub fn winter(self, cell: CellId) -> f64 {
        if self.state.season == Season::Winter { self.war.rules.winter_in(cell) } else { 0.0 }
    }

    pub fn power(self, force: &Force) -> f64 {
        force.troops.strength() * force.vigor * self.war.strength_factor[force.side]
    }

    pub fn total_power(self, forces: impl Iterator<Item = &'a Force>) -> f64 {
        forces.map(|force| self.power(force)).sum()
    }

    pub fn armies_in(self, side: Side, cell: CellId) -> impl Iterator<Item = &'a Force> + Clone {
        self.state.armies_of(side).filter(move |army| army.cell == cell)
    }

    /// Townspeople do not fight for an occupier.
    pub fn militia(self, burg: BurgId) -> Troops {
        let kind = self.war.rules.foot_soldiers;
        kind.map(|kind| Stack::new(&self.war.rules, NO_REGIMENT, kind, self.militia_heads(burg)))
            .into_iter()
            .collect()
    }

    pub fn militia_heads(self, burg: BurgId) -> u64 {
        let rule = &self.numbers().sieges;
        let fewest = if self.is_fortress(burg) { rule.least_militia } else { 0.0 };
        let heads = (self.war.atlas().townspeople(burg) * rule.militia).max(fewest);
        if self.is_occupied(burg) { 0 } else { (heads as u64).min(crate::games::battle::UNIT_LIMIT) }
    }

    /// The strength of a burg's militia and garrison.
    pub fn own_defence(self, burg: BurgId) -> f64 {
        let rules = &self.war.rules;
        let militia =
            rules.foot_soldiers.map_or(0.0, |kind| rules.kind(kind).power) * self.militia_heads(burg) as f64;
        let garrison = self.state.garrisons.get(&burg).map_or(0.0, Troops::strength);
        (militia + garrison) * self.holder(burg).map_or(1.0, |side| self.war.strength_factor[side])
    }

    /// The same, with any armies of its side that are in it.
    pub fn defence(self, burg: BurgId) -> f64 {
        let inside = self.holder(burg).map(|side| self.total_power(self.armies_in(side, self.cell_of(burg))));
        self.own_defence(burg) + inside.unwrap_or(0.0)
    }

    /// The days that a burg holds out by its works alone.
    pub fn days_to_take(self, burg: BurgId) -> f64 {
        let (rule, facts) = (&self.numbers().sieges, self.war.atlas().burg(burg));
        let works = f64::from(facts.walls) * rule.walls_days + f64::from(facts.citadel) * rule.citadel_days;
        if self.is_fortress(burg) { works } else { rule.open_days }
    }

    pub fn is_blockaded(self, port: BurgId) -> bool {
        let is_on_station = |fleet: &Force| fleet.task == Task::Blockade(port) && !fleet.is_moving();
        self.holder(port).is_some_and(|side| self.state.fleets_of(side.enemy()).any(is_on_station))
    }

    /// The side's ports on the water that a cell is in, each with its haven.
    pub fn ports(self, side: Side, water: CellId) -> impl Iterator<Item = (BurgId, CellId)> + Clone + 'a {
        let havens =
            self.held_by(side).filter_map(move |burg| Some((burg, self.war.atlas().burg(burg).haven?)));
        havens.filter(move |&(_, haven)| self.war.rules.sea().connects(haven, water))
    }

    /// The port of its own side at which a fleet lies.
    pub fn harbour_of(self, fleet: &Force) -> Option<BurgId> {
        let atlas = self.war.atlas();
        let mut ashore = atlas.graph.neighbours(fleet.cell).filter_map(|cell| self.burg_in(cell));
        ashore.find(|&burg| atlas.burg(burg).haven == Some(fleet.cell) && self.holds(fleet.side, burg))
    }

    /// The most troops that a fleet can carry.
    pub fn capacity(self, fleet: &Force) -> u64 {
        fleet.troops.ships().saturating_mul(self.numbers().sea.troops_a_ship)
    }

    /// The strength of a side's fleets on the water that a cell is in.
    pub fn sea_power(self, side: Side, water: CellId) -> f64 {
        self.total_power(
            self.state.fleets_of(side).filter(|fleet| self.war.rules.sea().connects(fleet.cell, water)),
        )
    }

    /// The burg that a cell is spoken of by: that of its district, or else the nearest in the war.
    pub fn burg_near(self, cell: CellId) -> BurgId {
        let theatre = &self.war.theatre;
        let nearest = || self.war.atlas().nearest_burg(theatre.burgs.iter().copied(), cell);
        Some(theatre.districts[cell])
            .filter(|&burg| burg != 0)
            .or_else(nearest)
            .expect("each side has a burg")
    }
}

/// The item with the lowest score, and the first of any that tie.
pub fn least_by<T>(items: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    items.map(|item| (score(&item), item)).min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, item)| item)
}
