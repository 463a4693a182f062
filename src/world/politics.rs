//! All that wars change on a map: who holds the land, how the states stand to each other, and their regiments.

use indexmap::IndexMap;
use itertools::Itertools;

use super::atlas::{Atlas, BurgId, ProvinceId, StateId};
use super::file::{MapFile, MapSection};
use super::graph::CellId;
use super::model::{MapPoint, MapRegiment};
use super::raw_json::RawJson;
use crate::game::words;
use crate::input::Result;

words!(
    /// What one state is to another. `Vassal` means that it is the other's vassal.
    Relation {
        Ally "Ally", Friendly "Friendly", Neutral "Neutral", Suspicion "Suspicion", Rival "Rival",
        Enemy "Enemy", Unknown "Unknown", Vassal "Vassal", Suzerain "Suzerain",
    }
);

impl Relation {
    /// What the other state is to this one.
    pub fn reversed(self) -> Self {
        match self {
            Self::Vassal => Self::Suzerain,
            Self::Suzerain => Self::Vassal,
            mutual => mutual,
        }
    }

    /// Whether it binds the two to fight on one side.
    pub fn is_binding(self) -> bool {
        matches!(self, Self::Ally | Self::Vassal | Self::Suzerain)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Politics {
    /// By cell.
    pub owners: Vec<StateId>,
    /// By cell.
    pub provinces: Vec<ProvinceId>,
    /// By province. 0 for one that has been removed.
    pub province_owners: Vec<StateId>,
    pub states: Vec<StateStanding>,
    /// Those of the world, in its order, and then any that have been raised since.
    pub regiments: Vec<StandingRegiment>,
}

#[derive(Clone, Default, PartialEq)]
pub struct StateStanding {
    pub is_living: bool,
    /// 0 if it has no burg.
    pub capital: BurgId,
    /// By the other state. It may be too short.
    relations: Vec<Relation>,
}

#[derive(Clone, PartialEq)]
pub struct StandingRegiment {
    pub name: String,
    pub state: StateId,
    pub units: IndexMap<String, u64>,
    pub is_fleet: bool,
    pub position: MapPoint,
    pub base: MapPoint,
}

impl StandingRegiment {
    fn of(regiment: &MapRegiment) -> Self {
        Self {
            name: regiment.name.clone(),
            state: regiment.state as StateId,
            units: regiment.units.clone(),
            is_fleet: regiment.naval,
            position: regiment.position(),
            base: regiment.base(),
        }
    }

    pub fn heads(&self) -> u64 {
        self.units.values().copied().fold(0, u64::saturating_add)
    }
}

impl Politics {
    /// Like the generator, it takes a cell of a removed state or province to have none.
    pub(super) fn read(
        file: &MapFile,
        atlas: &Atlas,
        states: &[RawJson],
        provinces: &[RawJson],
    ) -> Result<Self> {
        let count = atlas.cells.len();
        let mut politics = Self {
            owners: file.cell_values(MapSection::CELL_STATES, count)?,
            provinces: file.cell_values(MapSection::CELL_PROVINCES, count)?,
            province_owners: Vec::new(),
            states: states.iter().enumerate().map(read_standing).collect(),
            regiments: atlas.world.regiments.iter().map(StandingRegiment::of).collect(),
        };
        let owner = |json: &RawJson| {
            let province = json.object().filter(|province| !province.flag("removed"))?;
            province.whole("state").filter(|&state| politics.is_living(state))
        };
        politics.province_owners = provinces.iter().map(|json| owner(json).unwrap_or(0)).collect();
        for cell in atlas.graph.cells() {
            if !politics.is_living(politics.owners[cell]) || !atlas.graph.is_land(cell) {
                politics.owners[cell] = 0;
            }
            if politics.province_owners.get(politics.provinces[cell]).is_none_or(|&owner| owner == 0) {
                politics.provinces[cell] = 0;
            }
        }
        for state in politics.living().collect_vec() {
            if !politics.holds_its_capital(atlas, state) {
                politics.states[state].capital = politics.largest_burg(atlas, state).unwrap_or(0);
            }
        }
        Ok(politics)
    }

    pub fn is_living(&self, state: StateId) -> bool {
        self.states.get(state).is_some_and(|state| state.is_living)
    }

    pub fn living(&self) -> impl Iterator<Item = StateId> + Clone {
        self.states.iter().positions(|state| state.is_living)
    }

    pub fn relation(&self, state: StateId, to: StateId) -> Relation {
        self.states[state].relations.get(to).copied().unwrap_or(Relation::Unknown)
    }

    /// Sets what a state is to another, and what the other is to it.
    pub fn set_relation(&mut self, state: StateId, to: StateId, relation: Relation) {
        let count = self.states.len();
        for (state, to, relation) in [(state, to, relation), (to, state, relation.reversed())] {
            let relations = &mut self.states[state].relations;
            relations.resize(count.max(relations.len()), Relation::Unknown);
            relations[to] = relation;
        }
    }

    pub fn cells_of(&self, state: StateId) -> impl Iterator<Item = CellId> + Clone {
        self.owners.iter().positions(move |&owner| owner == state)
    }

    pub fn burg_owner(&self, atlas: &Atlas, burg: BurgId) -> StateId {
        self.owners[atlas.burg(burg).cell]
    }

    pub fn burgs_of(&self, atlas: &Atlas, state: StateId) -> impl Iterator<Item = BurgId> + Clone {
        atlas.burg_ids().filter(move |&burg| self.burg_owner(atlas, burg) == state)
    }

    pub fn holds_its_capital(&self, atlas: &Atlas, state: StateId) -> bool {
        let capital = self.states[state].capital;
        atlas.has_burg(capital) && self.burg_owner(atlas, capital) == state
    }

    pub fn largest_burg(&self, atlas: &Atlas, state: StateId) -> Option<BurgId> {
        let population = |burg: BurgId| atlas.burg(burg).population;
        self.burgs_of(atlas, state).max_by(|&a, &b| population(a).total_cmp(&population(b)))
    }

    /// By state, the owners of the land that adjoins its own, in order. The unclaimed lands count as state 0.
    pub fn neighbours(&self, atlas: &Atlas) -> Vec<Vec<StateId>> {
        let graph = &atlas.graph;
        let mut neighbours = vec![Vec::new(); self.states.len()];
        for cell in graph.cells().filter(|&cell| graph.is_land(cell)) {
            let owner = self.owners[cell];
            let others = graph.neighbours(cell).filter(|&other| graph.is_land(other));
            neighbours[owner].extend(others.map(|other| self.owners[other]).filter(|&other| other != owner));
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        neighbours
    }

    /// By state.
    pub fn people(&self, atlas: &Atlas) -> Vec<f64> {
        let mut people = vec![0.0; self.states.len()];
        atlas.graph.cells().for_each(|cell| people[self.owners[cell]] += atlas.people(cell));
        people
    }

    pub fn regiments_of(&self, state: StateId) -> impl Iterator<Item = &StandingRegiment> + Clone {
        self.regiments.iter().filter(move |regiment| regiment.state == state)
    }

    /// The heads of all its regiments and fleets.
    pub fn troops(&self, state: StateId) -> u64 {
        self.regiments_of(state).map(StandingRegiment::heads).fold(0, u64::saturating_add)
    }
}

fn read_standing((id, json): (StateId, &RawJson)) -> StateStanding {
    let Some(state) = json.object().filter(|state| id > 0 && !state.flag("removed")) else {
        return StateStanding::default();
    };
    let relation = |json: RawJson| {
        let word = json.text().unwrap_or_default();
        Relation::ALL.into_iter().find(|relation| relation.word() == word).unwrap_or(Relation::Unknown)
    };
    StateStanding {
        is_living: true,
        capital: state.whole("capital").unwrap_or(0),
        relations: state.list("diplomacy").unwrap_or_default().into_iter().map(relation).collect(),
    }
}
