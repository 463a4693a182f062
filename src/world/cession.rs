//! What follows when land changes hands: provinces pass over or are split, capitals move, and states end.

use itertools::Itertools;

use super::atlas::{Atlas, BurgId, StateId};
use super::graph::CellId;
use super::politics::{Politics, Relation};

/// What became of a state that lost its capital.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Succession {
    CapitalMoved { state: StateId, to: BurgId },
    Annexed { state: StateId, by: StateId },
}

impl Succession {
    /// A sentence in the present tense, or in the past.
    pub fn in_words(self, atlas: &Atlas, is_past: bool) -> String {
        let (moves, becomes) = if is_past { ("moved", "became") } else { ("moves", "becomes") };
        match self {
            Self::CapitalMoved { state, to } => {
                format!("{} {moves} its capital to {}.", atlas.state_name(state), atlas.burg(to).name)
            }
            Self::Annexed { state, by } => {
                format!("{} {becomes} part of {}.", atlas.state_name(state), atlas.state_name(by))
            }
        }
    }
}

impl Politics {
    /// By cell, the burg whose district it is, or 0 if the cell is of none of the `states` or its state has no burg.
    /// Land is held by whoever holds its burg. A district keeps within the burg's province where it can.
    pub fn districts(&self, atlas: &Atlas, states: &[StateId]) -> Vec<BurgId> {
        let graph = &atlas.graph;
        let burgs =
            atlas.burg_ids().filter(|&burg| states.contains(&self.burg_owner(atlas, burg))).collect_vec();
        let mut districts = vec![0; self.owners.len()];
        let mut reached = burgs.iter().map(|&burg| atlas.burg(burg).cell).collect_vec();
        reached.iter().for_each(|&cell| districts[cell] = atlas.cells[cell].burg);
        for keeps_to_province in [true, false] {
            reached = graph.flood(&reached, |from, to| {
                let is_allowed = self.owners[to] == self.owners[from]
                    && (!keeps_to_province || self.provinces[to] == self.provinces[from]);
                let enters = is_allowed && districts[to] == 0;
                if enters {
                    districts[to] = districts[from];
                }
                enters
            });
        }
        // What is left are islands and exclaves with no burg.
        for &state in states {
            let left = self.cells_of(state).filter(|&cell| districts[cell] == 0).collect_vec();
            for piece in graph.components(&left) {
                let own = burgs.iter().copied().filter(|&burg| self.burg_owner(atlas, burg) == state);
                let nearest = atlas.nearest_burg(own, piece[0]).unwrap_or(0);
                piece.into_iter().for_each(|cell| districts[cell] = nearest);
            }
        }
        districts
    }

    /// Gives each cell to its state, and settles all that follows from that.
    pub fn cede(&mut self, atlas: &Atlas, transfers: &[(CellId, StateId)]) -> Vec<Succession> {
        let before = self.owners.clone();
        transfers.iter().for_each(|&(cell, state)| self.owners[cell] = state);
        let losers = transfers.iter().map(|&(cell, _)| before[cell]).filter(|&state| state != 0);
        let successions =
            losers.unique().filter_map(|state| self.replace_lost_capital(atlas, state)).collect();
        // A state that had no burg takes the first that it is given for its capital.
        for state in self.living().filter(|&state| self.states[state].capital == 0).collect_vec() {
            self.states[state].capital = self.largest_burg(atlas, state).unwrap_or(0);
        }
        self.settle_provinces(atlas, &before);
        self.move_lost_bases(atlas, &before);
        successions
    }

    /// A state that has no burg left passes whole to the holder of its capital.
    fn replace_lost_capital(&mut self, atlas: &Atlas, state: StateId) -> Option<Succession> {
        let capital = self.states[state].capital;
        if capital == 0 || self.holds_its_capital(atlas, state) {
            return None;
        }
        if let Some(to) = self.largest_burg(atlas, state) {
            self.states[state].capital = to;
            return Some(Succession::CapitalMoved { state, to });
        }
        let by = self.burg_owner(atlas, capital);
        let owners = self.owners.iter_mut().chain(&mut self.province_owners);
        let employers = self.regiments.iter_mut().map(|regiment| &mut regiment.state);
        owners.chain(employers).filter(|owner| **owner == state).for_each(|owner| *owner = by);
        (self.states[state].is_living, self.states[state].capital) = (false, 0);
        // A state that is gone has no vassals, allies or enemies.
        for other in self.living().collect_vec() {
            let relation = self.relation(other, state);
            if relation.is_binding() || relation == Relation::Enemy {
                self.set_relation(other, state, Relation::Neutral);
            }
        }
        Some(Succession::Annexed { state, by })
    }

    /// A province goes with its centre. Cells that are then another state's are in no province. `before` has the
    /// cells' earlier owners.
    pub fn settle_provinces(&mut self, atlas: &Atlas, before: &[StateId]) {
        let changed = atlas.graph.cells().filter(|&cell| self.owners[cell] != before[cell]);
        let touched = changed.map(|cell| self.provinces[cell]).filter(|&province| province != 0);
        let mut is_touched = vec![false; self.province_owners.len()];
        for province in touched.unique().collect_vec() {
            is_touched[province] = true;
            let centre = Some(atlas.provinces[province].centre);
            let centre = centre.filter(|&cell| self.provinces.get(cell) == Some(&province));
            let first_cell = || self.provinces.iter().position(|&own| own == province);
            self.province_owners[province] = centre.or_else(first_cell).map_or(0, |cell| self.owners[cell]);
        }
        for (province, &owner) in self.provinces.iter_mut().zip(&self.owners) {
            if *province != 0 && is_touched[*province] && self.province_owners[*province] != owner {
                *province = 0;
            }
        }
    }

    /// A regiment whose base has been lost is based at the nearest of its state's burgs, and a fleet at a port.
    fn move_lost_bases(&mut self, atlas: &Atlas, before: &[StateId]) {
        for index in 0..self.regiments.len() {
            let regiment = &self.regiments[index];
            let Some(cell) = atlas.cell_for(regiment.base, false) else { continue };
            if self.owners[cell] != before[cell] && self.owners[cell] != regiment.state {
                let home = self.nearest_home(atlas, regiment.state, cell, regiment.is_fleet);
                self.regiments[index].base = home.map_or(regiment.base, |home| atlas.position(home));
            }
        }
    }

    /// The cell of a state's burg that is nearest to a cell or, for a fleet, the haven of its nearest port.
    pub fn nearest_home(
        &self,
        atlas: &Atlas,
        state: StateId,
        near: CellId,
        is_fleet: bool,
    ) -> Option<CellId> {
        let home = |burg| if is_fleet { atlas.burg(burg).haven } else { Some(atlas.burg(burg).cell) };
        let graph = &atlas.graph;
        let homes = self.burgs_of(atlas, state).filter_map(home);
        // A fleet cannot leave its own water.
        let is_open =
            |&cell: &CellId| !is_fleet || graph.is_land(near) || graph.features[cell] == graph.features[near];
        graph.nearest_of(homes.filter(is_open), graph.centres[near])
    }
}
