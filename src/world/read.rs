//! Builds a [`World`] from the sections of a map file.

use super::file::{MapFile, MapSection};
use super::model::World;
use super::places::{TerrainMap, read_biome_names, read_burgs, read_rivers};
use super::regiments::Armies;
use super::settings::Settings;
use super::version::Version;
use crate::input::Result;

impl World {
    /// A map without regiments is an error.
    pub fn read(file: &MapFile) -> Result<Self> {
        let settings = Settings::read(file)?;
        let burgs = read_burgs(file)?;
        let terrain = TerrainMap::read(file, &settings.lattice, &burgs)?;
        let Armies { states, regiments, count_unit, flaws } =
            Armies::read(file, settings.population_rate, &terrain)?;
        Ok(Self {
            date: settings.year.map(|year| date(file, year, &settings.era)),
            name: settings.map_name,
            version: file.version_text().to_owned(),
            year: settings.year,
            era: settings.era,
            distance_unit: settings.distance_unit,
            distance_scale: settings.distance_scale,
            is_view_only: settings.is_view_only,
            roster: settings.roster,
            states,
            regiments,
            count_unit,
            regiment_flaws: flaws,
            cell_count: terrain.cell_count(),
            biome_names: read_biome_names(file)?,
            burgs,
            rivers: read_rivers(file),
            cell_rivers: file.numbers(MapSection::CELL_RIVERS)?,
        })
    }
}

/// As the map's version of the generator shows it: "412 LW", or "45 BLW" for a year before the era.
fn date(file: &MapFile, year: f64, era: &str) -> String {
    if year < 0.0 && file.is_from(Version::EVENTS) {
        format!("{} B{era}", -year)
    } else {
        format!("{year} {era}").trim().to_owned()
    }
}
