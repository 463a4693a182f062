//! Reads a map's settings: fields separated by `|` up to version 1.151, and one JSON object since.

use std::ops::Range;

use serde_json::Value;

use super::cells::Lattice;
use super::file::{MapFile, MapSection};
use super::model::RosterEntry;
use super::raw_json::{RawJson, RawObject};
use crate::input::{Error, Result};
use crate::text::shorten;

#[derive(Default)]
pub struct Settings {
    pub map_name: String,
    pub year: Option<f64>,
    /// The era's abbreviation.
    pub era: String,
    pub distance_unit: String,
    pub distance_scale: f64,
    /// How many people a population point stands for.
    pub population_rate: Option<f64>,
    /// What that is multiplied by in a burg.
    pub urbanisation: Option<f64>,
    /// Of the map's top and bottom edges.
    pub latitudes: Option<[f64; 2]>,
    pub roster: Vec<RosterEntry>,
    pub lattice: Lattice,
    /// Where the JSON list of the groups of burgs lies in the file's text.
    pub burg_groups: Option<Range<usize>>,
    pub is_view_only: bool,
}

impl Settings {
    pub fn read(file: &MapFile) -> Result<Self> {
        if file.has_json_settings() { Self::from_json(file) } else { Self::from_fields(file) }
    }

    fn from_json(file: &MapFile) -> Result<Self> {
        let settings = file.json::<RawJson>(MapSection::SETTINGS)?.keys();
        let (lore, units, graph) =
            (settings.object("lore"), settings.object("units"), settings.object("graph"));
        let (calendar, distance) = (lore.object("calendar"), units.object("distance"));
        let Some(kinds) = settings.object("military").list("units") else {
            return Err(file.section_error(MapSection::SETTINGS, "it lists no kinds of unit"));
        };
        Ok(Self {
            map_name: lore.name("name"),
            year: calendar.number("year"),
            era: calendar.name("eraShort"),
            distance_unit: distance.text("unit"),
            distance_scale: distance_scale(file, distance.number("scale"))?,
            population_rate: units.object("population").number("scale"),
            urbanisation: units.object("population").object("urbanization").number("rate"),
            latitudes: latitudes(&settings.object("geography").object("coordinates")),
            roster: read_roster(file, kinds)?,
            lattice: Lattice { sampling: graph.text("sampling"), jitter: graph.number("jitter") },
            burg_groups: burg_groups(file, &settings),
            is_view_only: settings.flag("viewOnly"),
        })
    }

    fn from_fields(file: &MapFile) -> Result<Self> {
        const DISTANCE_UNIT: usize = 0;
        const DISTANCE_SCALE: usize = 1;
        const POPULATION_RATE: usize = 12;
        const URBANISATION: usize = 13;
        /// A JSON object. The map's name is the field after it.
        const OPTIONS: usize = 19;

        let fields: Vec<&str> = file.section(MapSection::SETTINGS)?.splitn(OPTIONS + 1, '|').collect();
        // The options were added in the same version as regiments. Before it, this field was a list of winds.
        let Some(from_options) = fields.get(OPTIONS).filter(|rest| rest.starts_with('{')) else {
            return Err(no_options(file));
        };
        // A `|` inside the options is not escaped, so only the JSON parser can tell where they end.
        let mut parser = serde_json::Deserializer::from_str(from_options).into_iter::<RawJson>();
        let options = parser.next().transpose();
        let options = options.map_err(|error| file.json_error(MapSection::SETTINGS, &error))?;
        let options = options.and_then(RawJson::object).unwrap_or_default();
        let after_options = &from_options[parser.byte_offset()..];

        Ok(Self {
            map_name: after_options.split('|').nth(1).unwrap_or_default().to_owned(),
            year: options.number("year"),
            era: options.name("eraShort"),
            distance_unit: fields[DISTANCE_UNIT].to_owned(),
            distance_scale: distance_scale(file, RawJson(fields[DISTANCE_SCALE]).number())?,
            population_rate: RawJson(fields[POPULATION_RATE]).number(),
            urbanisation: RawJson(fields[URBANISATION]).number(),
            latitudes: latitudes(&RawJson(file.section(MapSection::COORDINATES)?).keys()),
            roster: read_roster(file, options.list("military").unwrap_or_default())?,
            burg_groups: burg_groups(file, &options),
            ..Self::default()
        })
    }
}

fn burg_groups(file: &MapFile, options: &RawObject) -> Option<Range<usize>> {
    options.object("burgs").get("groups").map(|groups| file.span(groups.0))
}

fn latitudes(coordinates: &RawObject) -> Option<[f64; 2]> {
    coordinates.point("latN", "latS")
}

fn no_options(file: &MapFile) -> Error {
    if file.predates_regiments() {
        let message =
            format!("{} has no regiments: version {} had none", file.name, shorten(file.version_text()));
        return Error::new(message).hint("load it in a newer generator, and save it under a new name");
    }
    file.section_error(MapSection::SETTINGS, "it has no options")
}

fn distance_scale(file: &MapFile, scale: Option<f64>) -> Result<f64> {
    let invalid = || file.section_error(MapSection::SETTINGS, "the distance scale is not a number");
    scale.filter(|&scale| scale >= 0.0).ok_or_else(invalid)
}

fn read_roster(file: &MapFile, kinds: Vec<RawJson>) -> Result<Vec<RosterEntry>> {
    let read_kind = |kind: RawObject| {
        let name = kind.text("name");
        let as_written = |value: RawJson| serde_json::from_str(value.0).unwrap_or_default();
        let power = match kind.get("power") {
            Some(power) => as_written(power),
            None if kind.get("attack").is_some() => Value::from(power_from_traits(&kind)),
            // A version that has neither key has changed how strength is given, so the crew would be wrong.
            None if file.is_newer_than_known() => {
                let cause = format!("`{}` has no power and no attack", shorten(&name));
                return Err(file.section_error(MapSection::SETTINGS, cause));
            }
            // The oldest maps use the crew for it.
            None => kind.get("crew").map(as_written).unwrap_or_default(),
        };
        Ok(RosterEntry { name, unit_type: kind.text("type"), power })
    };
    kinds.into_iter().filter_map(RawJson::object).map(read_kind).collect()
}

/// The generator's own single figure for a kind that has traits, as kinds do from version 1.159.
fn power_from_traits(kind: &RawObject) -> Option<f64> {
    /// In km/h.
    const INFANTRY_SPEED: f64 = 4.3;
    /// In metres.
    const RANGE_THAT_DOUBLES_POWER: f64 = 680.0;

    let fighting = (kind.number("attack")? + kind.number("defense")?) / 2.0;
    let mobility = ((kind.number("speed")? + INFANTRY_SPEED) / (2.0 * INFANTRY_SPEED)).sqrt();
    let reach = 1.0 + kind.number("range")?.max(0.0) / RANGE_THAT_DOUBLES_POWER;
    Some(fighting * mobility * reach * kind.number("morale")?.max(0.0))
}
