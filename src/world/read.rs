//! Builds a [`World`] from the sections of a map file.

use super::file::{MapFile, MapSection};
use super::model::{PeoplePerPoint, World};
use super::places::{TerrainMap, read_biome_names, read_burgs, read_rivers};
use super::regiments::Armies;
use super::settings::Settings;
use super::version::Version;
use crate::input::Result;

const USUAL_POPULATION_RATE: f64 = 1000.0;

impl World {
    /// A map without regiments is an error.
    pub fn read(file: &MapFile) -> Result<Self> {
        let settings = Settings::read(file)?;
        let burgs = read_burgs(file)?;
        let terrain = TerrainMap::read(file, &settings.lattice, &burgs)?;
        let Armies { states, regiments, count_unit, flaws } =
            Armies::read(file, settings.population_rate, &terrain)?;
        let rural = settings.population_rate.unwrap_or(USUAL_POPULATION_RATE).max(0.0);
        Ok(Self {
            counts_years_backwards: file.is_from(Version::EVENTS),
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
            centres: terrain.centres,
            people_per_point: PeoplePerPoint {
                rural,
                urban: rural * settings.urbanisation.unwrap_or(1.0).max(0.0),
            },
            latitudes: settings.latitudes,
            biome_names: read_biome_names(file)?,
            burg_groups: settings.burg_groups,
            burgs,
            rivers: read_rivers(file),
            cell_rivers: file.numbers(MapSection::CELL_RIVERS)?,
        })
    }
}
