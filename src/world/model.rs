//! The model of a map's world: its states, their regiments, and the places where those stand.

use std::ops::Range;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::cells::CellCentres;
use super::counts::CountUnit;
use crate::input::Result;

/// An x and a y on the map, in pixels.
pub type MapPoint = [f64; 2];

pub fn squared_distance(a: MapPoint, b: MapPoint) -> f64 {
    let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
    dx * dx + dy * dy
}

pub struct World {
    pub name: String,
    /// The version of the generator that saved the map.
    pub version: String,
    pub year: Option<f64>,
    /// The era's abbreviation, which follows the year in a date.
    pub era: String,
    /// Whether a year before the era is shown as "45 BLW", and not as "-45 LW".
    pub(super) counts_years_backwards: bool,
    pub distance_unit: String,
    /// Distance units in a pixel.
    pub distance_scale: f64,
    /// Whether it is a copy that the generator will not edit or save.
    pub is_view_only: bool,
    pub roster: Vec<RosterEntry>,
    /// Without the neutral lands, and without states that have been removed.
    pub states: Vec<PoliticalState>,
    /// By state, and then in the map's own order.
    pub regiments: Vec<MapRegiment>,
    /// How the file writes the regiments' counts. In the model they are always troops.
    pub count_unit: CountUnit,
    /// A sentence for each regiment that is left out, or is not read as it is written.
    pub regiment_flaws: Vec<String>,
    /// `None` if the cells could not be rebuilt. Each regiment then has the cell where it was raised.
    pub(super) centres: Option<CellCentres>,
    /// How many people a population point stands for, in the country and in a burg.
    pub(super) people_per_point: PeoplePerPoint,
    /// The latitudes of the map's top and bottom edges.
    pub(super) latitudes: Option<[f64; 2]>,
    /// Where the JSON list of the groups of burgs lies in the file's text, from version 1.109.
    pub burg_groups: Option<Range<usize>>,
    /// By biome id.
    pub(super) biome_names: Vec<String>,
    /// By burg id. `None` for a removed burg, and for id 0, which means "no burg".
    pub(super) burgs: Vec<Option<Burg>>,
    /// The error is kept for later, since a damaged list matters only to a battle on a river.
    pub(super) rivers: Result<Vec<River>>,
    /// The id of each cell's river, or 0 if it has none.
    pub(super) cell_rivers: Vec<i32>,
}

#[derive(Clone, Copy)]
pub struct PeoplePerPoint {
    pub rural: f64,
    pub urban: f64,
}

/// A kind of unit in the map's military options.
#[derive(Clone, Serialize)]
pub struct RosterEntry {
    pub name: String,
    #[serde(rename = "type")]
    pub unit_type: String,
    /// As the file gives it, which may be as text or not at all, or else worked out from the kind's traits.
    pub power: Value,
}

/// A country. The generator calls it a state.
#[derive(Serialize)]
pub struct PoliticalState {
    pub id: u32,
    pub name: String,
}

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Clone, Serialize)]
pub struct MapRegiment {
    /// Where its JSON lies in the file's text.
    #[serde(skip)]
    pub span: Range<usize>,
    pub state: u32,
    pub state_name: String,
    /// Its number within its state.
    pub id: u32,
    /// Letters that tell apart the regiments of a state that have one number. Empty for any other.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id_suffix: String,
    pub name: String,
    /// The count of each kind of unit.
    pub units: IndexMap<String, u64>,
    pub total: u64,
    pub naval: bool,
    pub x: f64,
    pub y: f64,
    pub base_x: f64,
    pub base_y: f64,
    /// The cell where it was raised. Moving a regiment in the generator never changes this.
    pub stored_cell: usize,
    /// Of the cell where it stands now.
    #[serde(flatten)]
    pub terrain: Terrain,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Terrain {
    pub cell: usize,
    /// A burg's id, or 0 if there is none.
    pub burg: usize,
    pub walls: bool,
    pub citadel: bool,
    pub biome: i32,
}

/// A town or city.
pub struct Burg {
    pub name: String,
    pub position: Option<MapPoint>,
    pub walls: bool,
    pub citadel: bool,
    pub cell: Option<usize>,
    /// In population points.
    pub population: f64,
    pub is_port: bool,
}

pub struct River {
    pub id: i32,
    /// With its type, as in "Ald River".
    pub name: Option<String>,
}

impl World {
    /// `None` if the cells could not be rebuilt.
    pub fn cell_count(&self) -> Option<usize> {
        self.centres.as_ref().map(CellCentres::count)
    }

    /// The map's own year and era.
    pub fn date(&self) -> Option<String> {
        self.year.map(|year| self.year_and_era(year))
    }

    /// As the map's version of the generator shows them: "412 LW", or "45 BLW" for a year before the era.
    pub fn year_and_era(&self, year: f64) -> String {
        if year < 0.0 && self.counts_years_backwards {
            format!("{} B{}", -year, self.era)
        } else {
            format!("{year} {}", self.era).trim().to_owned()
        }
    }

    pub fn biome_name(&self, regiment: &MapRegiment) -> String {
        match self.biome_names.get(regiment.terrain.biome as usize) {
            Some(name) if !name.is_empty() => name.clone(),
            _ => format!("Biome {}", regiment.terrain.biome),
        }
    }

    /// The name of the burg where a regiment stands, if it stands in one.
    pub fn burg_name(&self, regiment: &MapRegiment) -> Option<&str> {
        let burg = self.burgs.get(regiment.terrain.burg)?.as_ref()?;
        Some(&burg.name)
    }

    /// The name of the burg where a regiment stands, or else of the river there, or else of the nearest burg.
    pub fn place_name(&self, regiment: &MapRegiment) -> Result<Option<&str>> {
        let nearest_burg = self.nearest_burg(regiment.position()).map(|burg| burg.name.as_str());
        let names = [self.burg_name(regiment), self.river_name(regiment.terrain.cell)?, nearest_burg];
        Ok(names.into_iter().flatten().map(str::trim).find(|name| !name.is_empty()))
    }

    /// The length of a straight line, in the map's distance unit.
    pub fn distance(&self, from: MapPoint, to: MapPoint) -> f64 {
        squared_distance(from, to).sqrt() * self.distance_scale
    }

    fn nearest_burg(&self, point: MapPoint) -> Option<&Burg> {
        let burgs = self
            .burgs
            .iter()
            .flatten()
            .filter_map(|burg| Some((burg, squared_distance(burg.position?, point))));
        burgs.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(burg, _)| burg)
    }

    pub fn river_name(&self, cell: usize) -> Result<Option<&str>> {
        let Some(&id) = self.cell_rivers.get(cell).filter(|&&id| id > 0) else { return Ok(None) };
        let rivers = self.rivers.as_ref().map_err(Clone::clone)?;
        Ok(rivers.iter().find(|river| river.id == id).and_then(|river| river.name.as_deref()))
    }
}

impl MapRegiment {
    pub fn position(&self) -> MapPoint {
        [self.x, self.y]
    }

    pub fn base(&self) -> MapPoint {
        [self.base_x, self.base_y]
    }

    /// Each kind of unit of which it has at least one, with the count.
    pub fn fielded_units(&self) -> impl Iterator<Item = (&str, u64)> {
        self.units.iter().map(|(kind, &count)| (kind.as_str(), count)).filter(|&(_, count)| count > 0)
    }

    /// `STATE:ID`, by which users and scenarios name it. No other regiment of the map has it.
    pub fn code(&self) -> String {
        format!("{}:{}{}", self.state, self.id, self.id_suffix)
    }

    /// Whether the generator has the same id for another regiment.
    pub fn shares_id(&self) -> bool {
        !self.id_suffix.is_empty()
    }

    /// How messages name it: "Royal Guard of Avaria (1:2)".
    pub fn full_name(&self) -> String {
        format!("{} of {} ({})", self.name, self.state_name, self.code())
    }
}
