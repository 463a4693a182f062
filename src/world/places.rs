//! Reads what a battlefield is made of: the biomes, burgs and rivers, and which of them each cell has.

use serde::Deserialize;

use super::cells::{CellCentres, Lattice};
use super::file::{MapFile, MapSection};
use super::model::{Burg, MapPoint, River, Terrain};
use super::raw_json::{LossyText, RawJson};
use crate::input::{Result, cut_name};

/// Newer maps have a JSON list of biomes. Older ones have `colours|habitability|names`, each with commas.
pub fn read_biome_names(file: &MapFile) -> Result<Vec<String>> {
    const NAMES_FIELD: usize = 2;
    let section = file.section(MapSection::BIOME_NAMES)?;
    if section.starts_with('[') {
        let biomes = file.list(MapSection::BIOME_NAMES)?.into_iter();
        return Ok(biomes.map(|biome| biome.keys().name("name")).collect());
    }
    let names = section.split('|').nth(NAMES_FIELD).unwrap_or_default();
    Ok(names.split(',').map(|name| cut_name(name.to_owned())).collect())
}

/// By id. `None` for a removed burg, and for id 0, which means "no burg".
pub fn read_burgs(file: &MapFile) -> Result<Vec<Option<Burg>>> {
    let read_burg = |(id, json): (usize, RawJson)| {
        let burg = json.object().filter(|burg| id > 0 && burg.get("x").is_some() && !burg.flag("removed"))?;
        Some(Burg {
            name: burg.name("name"),
            position: burg.point("x", "y"),
            walls: burg.flag("walls"),
            citadel: burg.flag("citadel"),
            cell: burg.whole("cell"),
            population: burg.number("population").unwrap_or(0.0).max(0.0),
            is_port: burg.flag("port"),
        })
    };
    Ok(file.list(MapSection::BURGS)?.into_iter().enumerate().map(read_burg).collect())
}

#[derive(Deserialize)]
#[serde(expecting = "a river")]
struct RiverJson {
    #[serde(rename = "i")]
    id: i32,
    name: Option<LossyText>,
    #[serde(rename = "type")]
    river_type: Option<LossyText>,
}

pub fn read_rivers(file: &MapFile) -> Result<Vec<River>> {
    if !file.has(MapSection::RIVERS) {
        return Ok(Vec::new());
    }
    let river = |RiverJson { id, name, river_type }| {
        let river_type = river_type.map(|text| text.0).unwrap_or_default();
        River { id, name: name.map(|name| cut_name(format!("{} {river_type}", name.0))) }
    };
    Ok(file.json::<Vec<RiverJson>>(MapSection::RIVERS)?.into_iter().map(river).collect())
}

/// Finds the terrain under a point.
pub struct TerrainMap<'a> {
    /// `None` if the cells could not be rebuilt.
    pub centres: Option<CellCentres>,
    cell_biomes: Vec<i32>,
    cell_burgs: Vec<i32>,
    burgs: &'a [Option<Burg>],
}

impl<'a> TerrainMap<'a> {
    pub fn read(file: &MapFile, lattice: &Lattice, burgs: &'a [Option<Burg>]) -> Result<Self> {
        let cell_biomes = file.numbers(MapSection::CELL_BIOMES)?;
        let cell_burgs = file.numbers(MapSection::CELL_BURGS)?;
        let centres = CellCentres::rebuild(file, lattice)?;
        // If the count differs from the file's, the rebuilt cells have the wrong ids.
        let centres = (centres.count() == cell_biomes.len()).then_some(centres);
        Ok(Self { centres, cell_biomes, cell_burgs, burgs })
    }

    /// `stored_cell` is used if the cells could not be rebuilt. `None` if the map then has no such cell.
    pub fn under(&self, point: MapPoint, stored_cell: usize) -> Option<Terrain> {
        let cell = self.centres.as_ref().map_or(stored_cell, |centres| centres.nearest_cell(point));
        let open_country = Terrain { cell, biome: *self.cell_biomes.get(cell)?, ..Terrain::default() };
        let burg = self.cell_burgs.get(cell).map_or(0, |&id| id as usize);
        Some(match self.burgs.get(burg) {
            Some(&Some(Burg { walls, citadel, .. })) => Terrain { burg, walls, citadel, ..open_country },
            _ => open_country,
        })
    }
}
