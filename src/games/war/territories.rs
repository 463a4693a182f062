//! The pieces in which land is claimed and ceded, and the rule that keeps borders connected.

use indexmap::IndexMap;
use itertools::Itertools;

use super::theatre::Theatre;
use crate::world::{Atlas, BurgId, CellId, Politics, ProvinceId, StateId};

/// A province or, in a capital's province and in land that has none, one burg's district.
pub struct Territory {
    pub owner: StateId,
    pub cells: Vec<CellId>,
    /// Whoever holds this burg holds the territory.
    pub key: BurgId,
    /// False for a province that has no burg, and so is held with one outside it.
    pub has_burg: bool,
    /// Whether it is the capital's district, or another in the same province.
    pub is_heartland: bool,
}

pub fn territories(atlas: &Atlas, politics: &Politics, theatre: &Theatre) -> Vec<Territory> {
    let is_heartland = |cell: CellId| {
        let capital = politics.states[politics.owners[cell]].capital;
        let province = politics.provinces[cell];
        theatre.districts[cell] == capital && province == 0
            || province != 0 && province == politics.provinces[atlas.burg(capital).cell]
    };
    let whole_province = |cell: CellId| if is_heartland(cell) { 0 } else { politics.provinces[cell] };
    let mut groups: IndexMap<(StateId, ProvinceId, BurgId), Vec<CellId>> = IndexMap::new();
    for cell in atlas.graph.cells().filter(|&cell| theatre.districts[cell] != 0) {
        // Land with no province goes with its burg, and so with that burg's province if it has one.
        let burg = theatre.districts[cell];
        let province =
            whole_province(if politics.provinces[cell] == 0 { atlas.burg(burg).cell } else { cell });
        groups
            .entry((politics.owners[cell], province, if province == 0 { burg } else { 0 }))
            .or_default()
            .push(cell);
    }
    let territory = |((owner, province, _), cells): ((_, ProvinceId, _), Vec<CellId>)| {
        let burgs = cells.iter().map(|&cell| atlas.cells[cell].burg).filter(|&burg| burg != 0);
        let rank = |&burg: &BurgId| (theatre.towns[burg].is_seat, atlas.townspeople(burg) as u64);
        let chief = burgs.max_by_key(rank);
        let key = chief.unwrap_or(theatre.districts[cells[0]]);
        let is_heartland = province == 0 && is_heartland(atlas.burg(key).cell);
        Territory { owner, key, has_burg: chief.is_some(), is_heartland, cells }
    };
    groups.into_iter().map(territory).collect()
}

/// How far a cession may break up the map.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BorderRule {
    /// The land must adjoin its new owner's, and leave its old owner's in one piece.
    Adjoining,
    /// It may also be a first foothold, in a part of a state that the new owner does not adjoin.
    Foothold,
    /// It may also cut the old owner's land in two.
    Any,
}

/// The owners of the cells while a peace is drawn up.
#[derive(Clone)]
pub struct Borders<'a> {
    pub atlas: &'a Atlas,
    pub politics: &'a Politics,
    pub owners: Vec<StateId>,
}

impl<'a> Borders<'a> {
    pub fn new(atlas: &'a Atlas, politics: &'a Politics) -> Self {
        Self { atlas, politics, owners: politics.owners.clone() }
    }

    pub fn adjoins(&self, cells: &[CellId], state: StateId) -> bool {
        cells
            .iter()
            .flat_map(|&cell| self.atlas.graph.neighbours(cell))
            .any(|other| self.owners[other] == state)
    }

    fn set(&mut self, cells: &[CellId], owner: StateId) {
        cells.iter().for_each(|&cell| self.owners[cell] = owner);
    }

    /// Gives a territory to a state, with any small part of its owner's land that this cuts off. It does nothing, and
    /// says so, if that would break up the map more than is `allowed`.
    pub fn cede(&mut self, territory: &Territory, to: StateId, allowed: BorderRule) -> bool {
        let (graph, from) = (&self.atlas.graph, territory.owner);
        let cells = territory.cells.iter().copied().filter(|&cell| self.owners[cell] == from).collect_vec();
        let pieces = graph.components(&cells);
        let key_cell = self.atlas.burg(territory.key).cell;
        let Some(main) = pieces.iter().max_by_key(|piece| (piece.contains(&key_cell), piece.len())) else {
            return false;
        };
        let is_adjoining = self.adjoins(main, to);
        if !is_adjoining && allowed == BorderRule::Adjoining {
            return false;
        }
        let own_land = graph.cells().filter(|&cell| self.owners[cell] == from).collect_vec();
        let parts = graph.components(&own_land);
        let part = parts.iter().find(|part| part.contains(&main[0])).expect("every cell is in a part");
        if !is_adjoining && allowed == BorderRule::Foothold && self.adjoins(part, to) {
            return false;
        }

        self.set(main, to);
        let cut_off = self.cut_off(part, from);
        let has_burg = |piece: &Vec<CellId>| piece.iter().any(|&cell| self.atlas.cells[cell].burg != 0);
        let (small, large): (Vec<_>, Vec<_>) =
            cut_off.into_iter().partition(|piece| piece.len() <= main.len() || !has_burg(piece));
        if !large.is_empty() && allowed != BorderRule::Any {
            self.set(main, from);
            return false;
        }
        self.set(&small.concat(), to);
        // Its islands go with it. Any other outlying piece would be an enclave.
        let is_whole_part =
            |piece: &&Vec<CellId>| parts.iter().any(|part| part[0] == piece[0] && part.len() == piece.len());
        pieces.iter().filter(is_whole_part).for_each(|island| self.set(island, to));
        true
    }

    /// Of what is left to a state of a `part` of its land, all but the piece with the capital, or else the largest.
    fn cut_off(&self, part: &[CellId], state: StateId) -> Vec<Vec<CellId>> {
        let left = part.iter().copied().filter(|&cell| self.owners[cell] == state).collect_vec();
        let mut pieces = self.atlas.graph.components(&left);
        let capital = self.atlas.burg(self.politics.states[state].capital).cell;
        pieces.sort_by_cached_key(|piece| (piece.contains(&capital), piece.len()));
        pieces.pop();
        pieces
    }

    /// Each cell that has changed hands, with its new owner.
    pub fn transfers(&self) -> Vec<(CellId, StateId)> {
        let changed =
            self.atlas.graph.cells().filter(|&cell| self.owners[cell] != self.politics.owners[cell]);
        changed.map(|cell| (cell, self.owners[cell])).collect()
    }
}
