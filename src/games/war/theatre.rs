//! The lands of one war, as they are before it: the ways through them, and the district of each burg.

use itertools::Itertools;

use super::coalition::Coalitions;
use super::routes::Routes;
use super::rules::WarRules;
use crate::games::battle::{BySide, Side};
use crate::sorting::SharedSorted;
use crate::world::{BurgId, CellId, Politics, StateId};

pub struct Theatre {
    /// Through the lands of both sides, and those that no state claims.
    pub land: Routes,
    /// By cell, the burg with which it is held, or 0.
    pub districts: Vec<BurgId>,
    /// Those of both sides.
    pub burgs: Vec<BurgId>,
    /// By burg.
    pub towns: Vec<Town>,
    /// By state.
    pub sides: Vec<Option<Side>>,
}

/// What a war knows of a burg and its district.
#[derive(Clone, Default)]
pub struct Town {
    pub owner: StateId,
    pub cells: Vec<CellId>,
    pub people: f64,
    pub is_capital: bool,
    pub is_seat: bool,
    /// The burgs whose districts adjoin its own.
    pub neighbours: Vec<BurgId>,
    /// The nearest from each sea or lake.
    pub landings: Vec<Landing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    pub water: CellId,
    pub shore: CellId,
}

impl Theatre {
    pub fn new(rules: &WarRules, politics: &Politics, coalitions: &Coalitions) -> Self {
        let atlas = &rules.atlas;
        let sides = (0..politics.states.len()).map(|state| coalitions.side_of(state)).collect_vec();
        let is_at_war = |cell: CellId| sides[politics.owners[cell]].is_some();
        let mut theatre = Self {
            land: rules.land_routes(|cell| is_at_war(cell) || politics.owners[cell] == 0),
            districts: politics.districts(atlas, &coalitions.all()),
            burgs: atlas.burg_ids().filter(|&burg| is_at_war(atlas.burg(burg).cell)).collect(),
            towns: vec![Town::default(); atlas.burg_id_count()],
            sides,
        };
        for (cell, &burg) in theatre.districts.iter().enumerate().filter(|&(_, &burg)| burg != 0) {
            theatre.towns[burg].cells.push(cell);
        }
        for &burg in &theatre.burgs {
            theatre.towns[burg] = theatre.survey(rules, politics, burg);
        }
        theatre
    }

    fn survey(&self, rules: &WarRules, politics: &Politics, burg: BurgId) -> Town {
        let (atlas, graph) = (&rules.atlas, &rules.atlas.graph);
        let (cells, centre) = (self.towns[burg].cells.clone(), atlas.burg(burg).cell);
        let (owner, province) = (politics.owners[centre], politics.provinces[centre]);
        let around = cells.iter().flat_map(|&cell| graph.neighbours(cell)).map(|cell| self.districts[cell]);
        let shores = cells.iter().copied().filter(|&cell| self.land.connects(cell, centre));
        let landings = shores
            .filter_map(|shore| Some(Landing { water: graph.haven(shore)?, shore }))
            .shared_sorted_by(|a, b| {
                graph.distance(a.shore, centre).total_cmp(&graph.distance(b.shore, centre))
            })
            .unique_by(|landing| graph.features[landing.water]);
        Town {
            owner,
            people: cells.iter().map(|&cell| atlas.people(cell)).sum(),
            is_capital: politics.states[owner].capital == burg,
            is_seat: province != 0 && atlas.provinces[province].seat == burg,
            neighbours: around.filter(|&other| other != 0 && other != burg).unique().collect(),
            landings: landings.collect(),
            cells,
        }
    }

    /// The side that a burg was on when the war began.
    pub fn home_side(&self, burg: BurgId) -> Option<Side> {
        self.sides[self.towns[burg].owner]
    }

    /// Where a fleet that is in this cell can put troops ashore in a burg's district.
    pub fn landing(&self, rules: &WarRules, burg: BurgId, fleet: CellId) -> Option<Landing> {
        let features = &rules.atlas.graph.features;
        self.towns[burg].landings.iter().copied().find(|landing| features[landing.water] == features[fleet])
    }

    /// For each side, by burg, whether its troops could get there if nobody stood in their way.
    /// `fleets` are the cells of each side's fleets.
    pub fn reach(&self, rules: &WarRules, fleets: &BySide<Vec<CellId>>) -> BySide<Vec<bool>> {
        let cell = |burg: BurgId| rules.atlas.burg(burg).cell;
        BySide::from_fn(|side| {
            let own =
                self.burgs.iter().copied().filter(|&burg| self.home_side(burg) == Some(side)).collect_vec();
            let havens = own.iter().filter_map(|&burg| rules.atlas.burg(burg).haven).collect_vec();
            let has_port = |&&fleet: &&CellId| havens.iter().any(|&haven| rules.sea().connects(fleet, haven));
            let fleets = fleets[side].iter().filter(has_port).collect_vec();
            let can_land =
                |&burg: &BurgId| fleets.iter().any(|&&fleet| self.landing(rules, burg, fleet).is_some());
            let mut starts =
                own.iter().copied().chain(self.burgs.iter().copied().filter(can_land)).collect_vec();
            starts.dedup_by(|a, b| self.land.connects(cell(*a), cell(*b)));
            let mut reach = vec![false; self.towns.len()];
            for &burg in &self.burgs {
                reach[burg] = starts.iter().any(|&start| self.land.connects(cell(start), cell(burg)));
            }
            reach
        })
    }
}
