//! Builds a [`World`] from the sections of a map file. The `…Json` types have the generator's own keys.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::cells::CellCentres;
use super::file::{MapFile, MapSection};
use super::model::{Burg, MapRegiment, PoliticalState, River, RosterEntry, World};
use crate::input::{Error, Result};

/// Counts are JavaScript numbers, which hold every whole number below this exactly.
const UNIT_COUNT_LIMIT: f64 = 1e15;

impl World {
    /// A map without regiments is an error.
    pub fn read(file: &MapFile) -> Result<Self> {
        let settings = MapSettings::read(file)?;
        let mut world = Self {
            name: settings.map_name.to_owned(),
            version: file.version().to_owned(),
            year: settings.year(),
            era: text_or_empty(&settings.options["eraShort"]),
            distance_unit: settings.distance_unit.to_owned(),
            distance_scale: settings.distance_scale,
            roster: settings.roster(),
            states: Vec::new(),
            regiments: Vec::new(),
            cell_count: None,
            biome_names: read_biome_names(file)?,
            burgs: read_burgs(file)?,
            rivers: read_rivers(file),
            cell_rivers: file.numbers(MapSection::CELL_RIVERS)?,
        };
        for (state, texts) in read_states(file)? {
            for text in texts {
                let index = world.regiments.len();
                world.regiments.push(read_regiment(file, &state, index, text)?);
            }
            world.states.push(state);
        }
        if world.regiments.is_empty() {
            return Err(no_regiments(file));
        }
        world.locate_regiments(file)?;
        Ok(world)
    }

    /// Finds the cell under each regiment, and gives the regiment that cell's biome and burg.
    fn locate_regiments(&mut self, file: &MapFile) -> Result<()> {
        let cell_biomes = file.numbers(MapSection::CELL_BIOMES)?;
        let cell_burgs = file.numbers(MapSection::CELL_BURGS)?;
        // If the count differs from the file's, the rebuilt cells have the wrong ids.
        let centres =
            Some(CellCentres::rebuild(file)?).filter(|centres| centres.count() == cell_biomes.len());
        self.cell_count = centres.as_ref().map(CellCentres::count);

        for regiment in &mut self.regiments {
            let cell = match &centres {
                Some(centres) => centres.nearest_cell(regiment.position()),
                None => regiment.stored_cell,
            };
            let Some(&biome) = cell_biomes.get(cell) else {
                return Err(file.section_error(MapSection::CELL_BIOMES, format!("there is no cell {cell}")));
            };
            regiment.cell = cell;
            regiment.biome = biome;
            let burg_id = cell_burgs.get(cell).map_or(0, |&id| id as usize);
            if let Some(Some(burg)) = self.burgs.get(burg_id) {
                regiment.burg = burg_id;
                regiment.walls = burg.walls;
                regiment.citadel = burg.citadel;
            }
        }
        Ok(())
    }
}

/// Each regiment's JSON, as a slice of the file's text, in the order of [`World::regiments`].
pub fn regiment_texts(file: &MapFile) -> Result<Vec<&str>> {
    Ok(read_states(file)?.into_iter().flat_map(|(_, texts)| texts).collect())
}

fn no_regiments(file: &MapFile) -> Error {
    Error::new(format!("{} has no regiments", file.name))
        .hint("in the generator (1.3 or later), use Tools, Regenerate, Military, and save the map again")
}

/// The settings section. Its fields are separated by `|`, and one of them is a JSON object of options.
struct MapSettings<'a> {
    distance_unit: &'a str,
    distance_scale: f64,
    options: Value,
    map_name: &'a str,
}

impl<'a> MapSettings<'a> {
    const DISTANCE_UNIT_FIELD: usize = 0;
    const DISTANCE_SCALE_FIELD: usize = 1;
    /// The map's name is the field after this.
    const OPTIONS_FIELD: usize = 19;

    fn read(file: &'a MapFile) -> Result<Self> {
        let section = file.section(MapSection::SETTINGS)?;
        let fields: Vec<&str> = section.splitn(Self::OPTIONS_FIELD + 1, '|').collect();
        // The options were added in the same version as regiments. Before it, this field was a list of winds.
        let Some(from_options) = fields.get(Self::OPTIONS_FIELD).filter(|rest| rest.starts_with('{')) else {
            return Err(no_regiments(file));
        };

        // A `|` inside the options is not escaped, so only the JSON parser can tell where they end.
        let mut parser = serde_json::Deserializer::from_str(from_options).into_iter::<Value>();
        let options = parser.next().transpose();
        let options = options.map_err(|error| file.section_error(MapSection::SETTINGS, error))?;
        let after_options = &from_options[parser.byte_offset()..];

        let distance_scale = match fields[Self::DISTANCE_SCALE_FIELD].parse::<f64>() {
            Ok(scale) if scale.is_finite() && scale >= 0.0 => scale,
            _ => return Err(file.section_error(MapSection::SETTINGS, "the distance scale is not a number")),
        };
        Ok(Self {
            distance_unit: fields[Self::DISTANCE_UNIT_FIELD],
            distance_scale,
            options: options.unwrap_or_default(),
            map_name: after_options.split('|').nth(1).unwrap_or_default(),
        })
    }

    /// The file may give it as a number or as text.
    fn year(&self) -> Option<f64> {
        let year = &self.options["year"];
        year.as_f64().or_else(|| year.as_str()?.parse().ok())
    }

    fn roster(&self) -> Vec<RosterEntry> {
        let Some(kinds) = self.options["military"].as_array() else { return Vec::new() };
        let entry = |kind: &Value| RosterEntry {
            name: text_or_empty(&kind["name"]),
            unit_type: text_or_empty(&kind["type"]),
            // The oldest maps have no power, and use the crew for it.
            power: kind.get("power").unwrap_or(&kind["crew"]).clone(),
        };
        kinds.iter().map(entry).collect()
    }
}

/// Newer maps have a JSON list of biomes. Older ones have `colours|habitability|names`, each with commas.
fn read_biome_names(file: &MapFile) -> Result<Vec<String>> {
    const NAMES_FIELD: usize = 2;
    let section = file.section(MapSection::BIOME_NAMES)?;
    if section.starts_with('[') {
        let biomes: Vec<Value> = file.json(MapSection::BIOME_NAMES)?;
        return Ok(biomes.iter().map(|biome| text_or_empty(&biome["name"])).collect());
    }
    let names = section.split('|').nth(NAMES_FIELD).unwrap_or_default();
    Ok(names.split(',').map(str::to_owned).collect())
}

#[derive(Deserialize)]
#[serde(expecting = "a burg")]
struct BurgJson {
    #[serde(default)]
    name: String,
    x: f64,
    y: f64,
    #[serde(default, deserialize_with = "deserialize_flag")]
    walls: bool,
    #[serde(default, deserialize_with = "deserialize_flag")]
    citadel: bool,
}

fn read_burgs(file: &MapFile) -> Result<Vec<Option<Burg>>> {
    let mut burgs = Vec::new();
    // Parsing one burg at a time keeps only one tree of JSON in memory.
    for (id, text) in file.json::<Vec<&RawValue>>(MapSection::BURGS)?.into_iter().enumerate() {
        let json: Value = file.parse(MapSection::BURGS, text.get())?;
        if json.get("x").is_none() || is_flag_set(&json["removed"]) {
            burgs.push(None);
            continue;
        }
        let BurgJson { name, x, y, walls, citadel } =
            BurgJson::deserialize(json).map_err(|error| file.section_error(MapSection::BURGS, error))?;
        burgs.push((id > 0).then_some(Burg { name, position: [x, y], walls, citadel }));
    }
    Ok(burgs)
}

#[derive(Deserialize)]
#[serde(expecting = "a river")]
struct RiverJson {
    #[serde(rename = "i")]
    id: i32,
    name: Option<String>,
    #[serde(rename = "type")]
    river_type: Option<String>,
}

fn read_rivers(file: &MapFile) -> Result<Vec<River>> {
    if !file.has(MapSection::RIVERS) {
        return Ok(Vec::new());
    }
    let river = |RiverJson { id, name, river_type }| River {
        id,
        name: name.map(|name| format!("{name} {}", river_type.unwrap_or_default())),
    };
    Ok(file.json::<Vec<RiverJson>>(MapSection::RIVERS)?.into_iter().map(river).collect())
}

#[derive(Deserialize)]
#[serde(expecting = "a state")]
struct StateJson<'a> {
    #[serde(default)]
    name: String,
    #[serde(default, deserialize_with = "deserialize_flag")]
    removed: bool,
    #[serde(default, borrow)]
    military: Option<Vec<&'a RawValue>>,
}

/// Each state that still exists, with the JSON text of each of its regiments.
fn read_states(file: &MapFile) -> Result<Vec<(PoliticalState, Vec<&str>)>> {
    let texts: Vec<&RawValue> = file.json(MapSection::STATES)?;
    let mut states = Vec::new();
    // A state's id is its index, and index 0 holds the neutral lands.
    for (id, text) in (0..).zip(texts).skip(1) {
        let state: Option<StateJson> = file.parse(MapSection::STATES, text.get())?;
        if let Some(StateJson { name, removed: false, military }) = state {
            let regiments = military.into_iter().flatten().map(RawValue::get).collect();
            states.push((PoliticalState { id, name }, regiments));
        }
    }
    Ok(states)
}

#[derive(Deserialize)]
#[serde(expecting = "a regiment")]
struct RegimentJson {
    #[serde(rename = "i")]
    id: u32,
    #[serde(default)]
    name: String,
    #[serde(default, rename = "u")]
    units: IndexMap<String, Option<f64>>,
    #[serde(default, rename = "n", deserialize_with = "deserialize_flag")]
    naval: bool,
    x: f64,
    y: f64,
    #[serde(rename = "bx")]
    base_x: Option<f64>,
    #[serde(rename = "by")]
    base_y: Option<f64>,
    cell: Option<usize>,
}

/// Leaves the cell and its terrain for [`World::locate_regiments`] to fill in.
fn read_regiment(file: &MapFile, state: &PoliticalState, index: usize, text: &str) -> Result<MapRegiment> {
    let json: RegimentJson = file.parse(MapSection::STATES, text)?;
    let mut units = IndexMap::with_capacity(json.units.len());
    for (kind, count) in json.units {
        let count = count.unwrap_or(0.0);
        if !(0.0..UNIT_COUNT_LIMIT).contains(&count) || count.fract() != 0.0 {
            let cause = format!("regiment {}:{} has {count} {kind}", state.id, json.id);
            return Err(file.section_error(MapSection::STATES, cause));
        }
        units.insert(kind, count as u64);
    }
    Ok(MapRegiment {
        index,
        state: state.id,
        state_name: state.name.clone(),
        id: json.id,
        name: json.name,
        total: units.values().copied().fold(0, u64::saturating_add),
        units,
        naval: json.naval,
        x: json.x,
        y: json.y,
        base_x: json.base_x.unwrap_or(json.x),
        base_y: json.base_y.unwrap_or(json.y),
        stored_cell: json.cell.unwrap_or(0),
        cell: 0,
        burg: 0,
        walls: false,
        citadel: false,
        biome: 0,
    })
}

/// The generator writes a flag as `true` or as a number.
fn is_flag_set(value: &Value) -> bool {
    value == true || value.as_f64().is_some_and(|number| number != 0.0)
}

fn deserialize_flag<'de, D: Deserializer<'de>>(flag: D) -> std::result::Result<bool, D::Error> {
    Value::deserialize(flag).map(|value| is_flag_set(&value))
}

fn text_or_empty(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
