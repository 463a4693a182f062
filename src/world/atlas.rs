//! All that a war needs to know of a map and does not change: the land, its roads, and the names of its places.

use std::sync::Arc;

use itertools::Itertools;

use super::file::{MapFile, MapSection};
use super::graph::{CellGraph, CellId};
use super::model::{MapPoint, World};
use super::politics::Politics;
use super::raw_json::RawJson;
use super::roads::Roads;
use crate::input::{Error, Result};

// Each is an index into the map's own list. 0 stands for the unclaimed lands, no province and no burg.
pub type StateId = usize;
pub type ProvinceId = usize;
pub type BurgId = usize;

/// Marks the wars that Sandtable writes into a map.
pub const OWN_WAR_TAG: &str = "sandtable";

/// For a map that stores no temperatures, in °C.
const USUAL_TEMPERATURE: i32 = 10;

/// For a state whose colour is not a plain one.
const USUAL_COLOUR: &str = "#b8b8b8";

pub struct Atlas {
    pub world: Arc<World>,
    pub graph: CellGraph,
    pub cells: Vec<CellFacts>,
    pub roads: Roads,
    /// `None` for id 0, and for a burg that has been removed or is not on land.
    burgs: Vec<Option<BurgFacts>>,
    pub states: Vec<StateFacts>,
    pub provinces: Vec<ProvinceFacts>,
    /// The map's width and height, in pixels.
    pub size: MapPoint,
    /// The year in which the last war ended that Sandtable has written into it.
    pub last_peace: Option<i64>,
    /// Who holds what, as the file has it.
    pub politics: Politics,
}

#[derive(Clone, Copy)]
pub struct CellFacts {
    pub biome: u32,
    pub burg: BurgId,
    pub river: i32,
    /// Those who live outside its burg, in population points.
    pub population: f64,
    /// The year's mean, in °C.
    pub temperature: i32,
}

pub struct BurgFacts {
    pub name: String,
    pub cell: CellId,
    pub position: MapPoint,
    /// In population points.
    pub population: f64,
    pub walls: bool,
    pub citadel: bool,
    /// Where its ships lie, if it is a port.
    pub haven: Option<CellId>,
}

pub struct StateFacts {
    pub name: String,
    /// As `#rrggbb` or `#rgb`.
    pub colour: String,
    /// How much it wants to grow. It is about 1 to 5.
    pub expansionism: f64,
}

pub struct ProvinceFacts {
    pub name: String,
    /// With its form, as in "Framton County".
    pub full_name: String,
    pub centre: CellId,
    pub seat: BurgId,
}

impl Atlas {
    pub(super) fn read(file: &MapFile, world: Arc<World>) -> Result<Self> {
        let Some(centres) = &world.centres else {
            return Err(Error::new(format!("the cells of {} could not be rebuilt from its grid", file.name))
                .hint("if the generator can load the map, save it from there under a new name"));
        };
        let graph = CellGraph::new(centres);
        let burgs = read_burgs(&world, &graph);
        let count = centres.count();
        let biomes: Vec<u32> = file.cell_values(MapSection::CELL_BIOMES, count)?;
        let rivers: Vec<i32> = file.cell_values(MapSection::CELL_RIVERS, count)?;
        let populations: Vec<f64> = file.cell_values(MapSection::CELL_POPULATIONS, count)?;
        let temperatures = if file.has(MapSection::TEMPERATURES) {
            file.numbers(MapSection::TEMPERATURES)?
        } else {
            Vec::new()
        };
        let facts = |cell: CellId| CellFacts {
            biome: biomes[cell],
            burg: 0,
            river: rivers[cell],
            population: Some(populations[cell]).filter(|points| points.is_finite()).unwrap_or(0.0).max(0.0),
            temperature: *temperatures.get(centres.sites[cell].grid_point).unwrap_or(&USUAL_TEMPERATURE),
        };
        let mut cells = graph.cells().map(facts).collect_vec();
        for (id, burg) in burgs.iter().enumerate() {
            burg.iter().for_each(|burg| cells[burg.cell].burg = id);
        }

        let states = file.list(MapSection::STATES)?;
        let provinces = file.list(MapSection::PROVINCES)?;
        let wars = recorded_wars(file, &states)?;
        let mut atlas = Self {
            roads: Roads::read(file, &graph)?,
            size: read_size(file, &graph),
            last_peace: wars.iter().filter(|war| is_own_war(war)).filter_map(year_of_end).max(),
            politics: Politics::default(),
            states: states.iter().enumerate().map(state_facts).collect(),
            provinces: provinces.iter().map(|&json| province_facts(json)).collect(),
            world: world.clone(),
            graph,
            cells,
            burgs,
        };
        atlas.politics = Politics::read(file, &atlas, &states, &provinces)?;
        Ok(atlas)
    }

    pub fn has_burg(&self, id: BurgId) -> bool {
        self.burgs.get(id).is_some_and(Option::is_some)
    }

    /// The id must be one that this atlas gave.
    pub fn burg(&self, id: BurgId) -> &BurgFacts {
        self.burgs[id].as_ref().expect("the burg exists")
    }

    pub fn burg_ids(&self) -> impl Iterator<Item = BurgId> + Clone {
        self.burgs.iter().positions(Option::is_some)
    }

    /// One more than the highest id.
    pub fn burg_id_count(&self) -> usize {
        self.burgs.len()
    }

    pub fn state_name(&self, state: StateId) -> &str {
        &self.states[state].name
    }

    pub fn townspeople(&self, burg: BurgId) -> f64 {
        self.burg(burg).population * self.world.people_per_point.urban
    }

    /// All who live in a cell, in its burg and outside it.
    pub fn people(&self, cell: CellId) -> f64 {
        let CellFacts { burg, population, .. } = self.cells[cell];
        population * self.world.people_per_point.rural + if burg == 0 { 0.0 } else { self.townspeople(burg) }
    }

    /// The cell whose centre is nearest.
    pub fn cell_at(&self, point: MapPoint) -> CellId {
        self.world.centres.as_ref().expect("an atlas has cells").nearest_cell(point)
    }

    /// The nearest land or, for a fleet, the nearest water.
    pub fn cell_for(&self, point: MapPoint, is_fleet: bool) -> Option<CellId> {
        let suits = |&cell: &CellId| self.graph.is_land(cell) != is_fleet;
        let under = Some(self.cell_at(point)).filter(suits);
        under.or_else(|| self.graph.nearest_of(self.graph.cells().filter(suits), point))
    }

    /// Where something in a cell is drawn: at its burg, or else at its centre.
    pub fn position(&self, cell: CellId) -> MapPoint {
        match self.cells[cell].burg {
            0 => self.graph.centres[cell],
            burg => self.burg(burg).position,
        }
    }

    pub fn is_south_of_equator(&self, cell: CellId) -> bool {
        let share = self.graph.centres[cell][1] / self.size[1];
        self.world.latitudes.is_some_and(|[top, bottom]| top + (bottom - top) * share < 0.0)
    }

    /// The one of the `burgs` that is nearest to a cell, as the crow flies.
    pub fn nearest_burg(&self, burgs: impl Iterator<Item = BurgId>, cell: CellId) -> Option<BurgId> {
        let cells = burgs.map(|burg| self.burg(burg).cell);
        self.graph.nearest_of(cells, self.graph.centres[cell]).map(|nearest| self.cells[nearest].burg)
    }
}

/// A cell has one burg at most, so any later one in it is left out.
fn read_burgs(world: &World, graph: &CellGraph) -> Vec<Option<BurgFacts>> {
    let mut has_burg = vec![false; graph.centres.len()];
    let facts = |(id, burg): (BurgId, &Option<super::model::Burg>)| {
        let burg = burg.as_ref()?;
        let cell = burg.cell.filter(|&cell| graph.cells().contains(&cell) && graph.is_land(cell))?;
        (!std::mem::replace(&mut has_burg[cell], true)).then(|| BurgFacts {
            name: name_or(burg.name.clone(), "Burg", id),
            cell,
            position: burg.position.unwrap_or(graph.centres[cell]),
            population: burg.population,
            walls: burg.walls,
            citadel: burg.citadel,
            haven: graph.haven(cell).filter(|_| burg.is_port),
        })
    };
    world.burgs.iter().enumerate().map(facts).collect()
}

fn name_or(name: String, noun: &str, id: usize) -> String {
    if name.trim().is_empty() { format!("{noun} {id}") } else { name }
}

fn state_facts((id, json): (StateId, &RawJson)) -> StateFacts {
    let state = json.keys();
    // A colour goes into pages, so nothing else may pass for one.
    let is_plain = |colour: &String| {
        let digits = colour.strip_prefix('#').unwrap_or_default();
        [3, 6].contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    StateFacts {
        name: name_or(state.name("name"), "State", id),
        colour: Some(state.text("color")).filter(is_plain).unwrap_or_else(|| USUAL_COLOUR.to_owned()),
        expansionism: state.number("expansionism").unwrap_or(1.0).max(0.0),
    }
}

fn province_facts(json: RawJson) -> ProvinceFacts {
    let province = json.keys();
    let name = name_or(province.name("name"), "Province", province.whole("i").unwrap_or(0));
    ProvinceFacts {
        full_name: Some(province.name("fullName"))
            .filter(|full| !full.trim().is_empty())
            .unwrap_or(name.clone()),
        name,
        centre: province.whole("center").unwrap_or(0),
        seat: province.whole("burg").unwrap_or(0),
    }
}

/// From the header, or else as far as the cells reach.
fn read_size(file: &MapFile, graph: &CellGraph) -> MapPoint {
    const WIDTH_FIELD: usize = 4;
    let fields = file.get(MapSection::HEADER).unwrap_or_default().split('|').collect_vec();
    [0, 1].map(|axis| {
        let given = fields.get(WIDTH_FIELD + axis).and_then(|field| RawJson(field).number());
        let reach = || graph.centres.iter().map(|centre| centre[axis]).fold(1.0, f64::max);
        given.filter(|&size| size >= 1.0).unwrap_or_else(reach)
    })
}

/// Wars are in the states' campaigns, or from version 1.159 among the events.
fn recorded_wars<'a>(file: &'a MapFile, states: &[RawJson<'a>]) -> Result<Vec<RawJson<'a>>> {
    let campaigns = states.iter().flat_map(|state| state.keys().list("campaigns").unwrap_or_default());
    let events =
        file.list(MapSection::EVENTS)?.into_iter().filter(|event| event.keys().text("type") == "war");
    Ok(campaigns.chain(events).collect())
}

fn year_of_end(war: &RawJson) -> Option<i64> {
    let end = war.keys().get("end")?.0.trim_matches('"');
    let digits = end.char_indices().take_while(|&(at, sign)| at == 0 || sign.is_ascii_digit()).count();
    end.get(..digits)?.parse().ok()
}

fn is_own_war(war: &RawJson) -> bool {
    war.keys().list("tags").unwrap_or_default().iter().any(|tag| tag.text().as_deref() == Some(OWN_WAR_TAG))
}
