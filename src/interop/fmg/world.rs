//! What a map says of its regiments, and of the ground that they stand on.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::cells::{Cells, squared_distance};
use super::file::{MapFile, Section};
use crate::input::{Error, Result};

pub struct World<'a> {
    pub file: &'a MapFile,
    pub name: String,
    pub year: Option<f64>,
    pub era: String,
    pub distance_unit: String,
    /// Distance units in a pixel.
    pub distance_scale: f64,
    pub roster: Vec<Kind>,
    pub states: Vec<State>,
    /// By state, and then as the map lists them.
    pub regiments: Vec<Regiment<'a>>,
    /// `None` if the cells could not be rebuilt, so that regiments stand where they were raised.
    pub cell_count: Option<usize>,
    biome_names: Vec<String>,
    burgs: Vec<Option<Burg>>,
    cell_rivers: Vec<i32>,
}

#[derive(Serialize)]
pub struct Kind {
    pub name: String,
    #[serde(rename = "type")]
    pub unit_type: String,
    pub power: Value,
}

#[derive(Serialize)]
pub struct State {
    pub id: u32,
    pub name: String,
}

/// Its JSON is a promise: add, but never rename or remove.
#[derive(Serialize)]
pub struct Regiment<'a> {
    pub state: u32,
    pub state_name: String,
    pub id: u32,
    pub name: String,
    pub units: IndexMap<String, u64>,
    pub total: u64,
    pub naval: bool,
    pub x: f64,
    pub y: f64,
    pub base_x: f64,
    pub base_y: f64,
    /// Where it was raised. Dragging a regiment never changes this.
    pub stored_cell: usize,
    pub cell: usize,
    pub burg: usize,
    pub walls: bool,
    pub citadel: bool,
    pub biome: i32,
    /// As it stands in the file.
    #[serde(skip)]
    pub(super) text: &'a str,
}

#[derive(Deserialize)]
struct Burg {
    #[serde(default)]
    name: String,
    x: f64,
    y: f64,
    #[serde(default, deserialize_with = "truth")]
    walls: bool,
    #[serde(default, deserialize_with = "truth")]
    citadel: bool,
}

/// The generator writes a flag as `true` or as a number.
fn is_true(value: &Value) -> bool {
    value == true || value.as_f64().is_some_and(|number| number != 0.0)
}

fn truth<'de, D: Deserializer<'de>>(value: D) -> std::result::Result<bool, D::Error> {
    Value::deserialize(value).map(|value| is_true(&value))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

impl<'a> World<'a> {
    pub fn read(file: &'a MapFile) -> Result<Self> {
        let (settings, options, name) = settings(file)?;
        let kind = |kind: &Value| Kind {
            name: text(&kind["name"]),
            unit_type: text(&kind["type"]),
            // The oldest maps have no power, and use the crew for it.
            power: kind.get("power").unwrap_or(&kind["crew"]).clone(),
        };
        let burg = |burg: Value| {
            let stands = burg.get("x").is_some() && !is_true(&burg["removed"]);
            stands
                .then(|| Burg::deserialize(burg))
                .transpose()
                .map_err(|error| file.unexpected(Section::BURGS, error))
        };
        let burgs = file.json::<Vec<&RawValue>>(Section::BURGS)?.into_iter();
        let scale = settings[1].parse().ok().filter(|scale: &f64| scale.is_finite() && *scale >= 0.0);
        let mut world = Self {
            file,
            name: name.to_owned(),
            year: options["year"].as_f64().or_else(|| options["year"].as_str()?.parse().ok()),
            era: text(&options["eraShort"]),
            distance_unit: settings[0].to_owned(),
            distance_scale: scale
                .ok_or_else(|| file.unexpected(Section::SETTINGS, "the distance scale is no number"))?,
            roster: options["military"].as_array().into_iter().flatten().map(kind).collect(),
            states: Vec::new(),
            regiments: Vec::new(),
            cell_count: None,
            biome_names: biome_names(file)?,
            burgs: burgs.map(|one| burg(file.parse(Section::BURGS, one.get())?)).collect::<Result<_>>()?,
            cell_rivers: file.numbers(Section::CELL_RIVERS)?,
        };
        world.read_states()?;
        if world.regiments.is_empty() {
            return Err(no_regiments(file));
        }
        world.find_the_ground()?;
        Ok(world)
    }

    fn read_states(&mut self) -> Result<()> {
        #[derive(Deserialize)]
        struct Listed<'a> {
            #[serde(default)]
            name: String,
            #[serde(default, deserialize_with = "truth")]
            removed: bool,
            #[serde(default, borrow)]
            military: Option<Vec<&'a RawValue>>,
        }
        let file = self.file;
        // The first is the neutrals.
        for (id, state) in (0..).zip(file.json::<Vec<&RawValue>>(Section::STATES)?).skip(1) {
            let state = file.parse::<Option<Listed>>(Section::STATES, state.get())?;
            let Some(Listed { name, removed: false, military }) = state else { continue };
            let state = State { id, name };
            for regiment in military.into_iter().flatten() {
                self.regiments.push(Regiment::read(file, &state, regiment.get())?);
            }
            self.states.push(state);
        }
        Ok(())
    }

    fn find_the_ground(&mut self) -> Result<()> {
        let (biomes, burgs) =
            (self.file.numbers(Section::CELL_BIOMES)?, self.file.numbers(Section::CELL_BURGS)?);
        let cells = Some(Cells::rebuild(self.file)?).filter(|cells| cells.count() == biomes.len());
        self.cell_count = cells.as_ref().map(Cells::count);
        for regiment in &mut self.regiments {
            regiment.cell =
                cells.as_ref().map_or(regiment.stored_cell, |cells| cells.nearest(regiment.position()));
            let lacking =
                || self.file.unexpected(Section::CELL_BIOMES, format!("there is no cell {}", regiment.cell));
            regiment.biome = *biomes.get(regiment.cell).ok_or_else(lacking)?;
            let number = burgs.get(regiment.cell).map_or(0, |&burg| burg as usize);
            if let Some(Some(burg)) = self.burgs.get(number).filter(|_| number > 0) {
                (regiment.burg, regiment.walls, regiment.citadel) = (number, burg.walls, burg.citadel);
            }
        }
        Ok(())
    }

    pub fn warnings(&self) -> Vec<String> {
        let warnings = [
            (
                self.file.changed_line_ends() > 0,
                "this map's line ends have been changed, so the generator may refuse it; `sandtable map repair` mends them",
            ),
            (
                self.cell_count.is_none(),
                "this map's cells could not be rebuilt, so each regiment has the terrain of where it was raised",
            ),
        ];
        warnings.into_iter().filter(|warning| warning.0).map(|warning| warning.1.to_owned()).collect()
    }

    pub fn biome_name(&self, regiment: &Regiment) -> String {
        let name = self.biome_names.get(regiment.biome as usize).filter(|name| !name.is_empty());
        name.map_or_else(|| format!("Biome {}", regiment.biome), String::clone)
    }

    pub fn burg_name(&self, regiment: &Regiment) -> Option<&str> {
        Some(&self.burgs.get(regiment.burg).filter(|_| regiment.burg > 0)?.as_ref()?.name)
    }

    /// The burg where a regiment stands, or else the river, or else the nearest burg.
    pub(super) fn place(&self, regiment: &Regiment) -> Result<Option<String>> {
        #[derive(Deserialize)]
        struct River {
            i: i32,
            name: Option<String>,
            r#type: Option<String>,
        }
        let river = match self.cell_rivers.get(regiment.cell) {
            Some(&id)
                if id > 0 && self.file.get(Section::RIVERS).is_some_and(|rivers| !rivers.is_empty()) =>
            {
                self.file.json::<Vec<River>>(Section::RIVERS)?.into_iter().find(|river| river.i == id)
            }
            _ => None,
        };
        let river =
            river.and_then(|river| Some(format!("{} {}", river.name?, river.r#type.unwrap_or_default())));
        let how_far = |burg: &Burg| squared_distance([burg.x, burg.y], regiment.position());
        let nearest = self.burgs.iter().skip(1).flatten().min_by(|a, b| how_far(a).total_cmp(&how_far(b)));
        let names = [self.burg_name(regiment), river.as_deref(), nearest.map(|burg| burg.name.as_str())];
        Ok(names.into_iter().flatten().map(str::trim).find(|name| !name.is_empty()).map(str::to_owned))
    }
}

fn no_regiments(file: &MapFile) -> Error {
    Error::new(format!("{} has no regiments", file.name))
        .hint("in the generator (1.3 or later), use Tools, Regenerate, Military, and save the map again")
}

/// The fields before the options, the options, and the map's name.
fn settings(file: &MapFile) -> Result<(Vec<&str>, Value, &str)> {
    const OPTIONS: usize = 19;
    let mut fields: Vec<&str> = file.section(Section::SETTINGS)?.splitn(OPTIONS + 1, '|').collect();
    // The options came with regiments. Before that, this field was a list of winds, or nothing.
    let rest = fields.split_off(fields.len().min(OPTIONS)).pop().filter(|rest| rest.starts_with('{'));
    let rest = rest.ok_or_else(|| no_regiments(file))?;
    // Nothing here is escaped, so only the JSON itself can say where it ends.
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
    let options = values.next().transpose().map_err(|error| file.unexpected(Section::SETTINGS, error))?;
    Ok((
        fields,
        options.unwrap_or_default(),
        rest[values.byte_offset()..].split('|').nth(1).unwrap_or_default(),
    ))
}

fn biome_names(file: &MapFile) -> Result<Vec<String>> {
    let section = file.section(Section::BIOME_NAMES)?;
    Ok(match section.starts_with('[') {
        true => {
            file.json::<Vec<Value>>(Section::BIOME_NAMES)?.iter().map(|biome| text(&biome["name"])).collect()
        }
        false => section.split('|').nth(2).unwrap_or_default().split(',').map(str::to_owned).collect(),
    })
}

impl<'a> Regiment<'a> {
    fn read(file: &MapFile, state: &State, text: &'a str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Listed {
            i: u32,
            #[serde(default)]
            name: String,
            #[serde(default)]
            u: IndexMap<String, Option<f64>>,
            #[serde(default, deserialize_with = "truth")]
            n: bool,
            x: f64,
            y: f64,
            bx: Option<f64>,
            by: Option<f64>,
            cell: Option<usize>,
        }
        let Listed { i, name, u, n, x, y, bx, by, cell } = file.parse(Section::STATES, text)?;
        let count = |(kind, count): (String, Option<f64>)| match count.unwrap_or(0.0) {
            count if (0.0..1e15).contains(&count) && count.fract() == 0.0 => Ok((kind, count as u64)),
            count => {
                Err(file.unexpected(Section::STATES, format!("regiment {}:{i} has {count} {kind}", state.id)))
            }
        };
        let units: IndexMap<String, u64> = u.into_iter().map(count).collect::<Result<_>>()?;
        Ok(Self {
            state: state.id,
            state_name: state.name.clone(),
            id: i,
            name,
            total: units.values().copied().fold(0, u64::saturating_add),
            units,
            naval: n,
            x,
            y,
            base_x: bx.unwrap_or(x),
            base_y: by.unwrap_or(y),
            stored_cell: cell.unwrap_or(0),
            cell: 0,
            burg: 0,
            walls: false,
            citadel: false,
            biome: 0,
            text,
        })
    }

    pub(super) fn position(&self) -> [f64; 2] {
        [self.x, self.y]
    }

    /// `STATE:ID`, by which users and scenarios name it.
    pub fn code(&self) -> String {
        format!("{}:{}", self.state, self.id)
    }

    pub(super) fn described(&self) -> String {
        format!("{} of {} ({})", self.name, self.state_name, self.code())
    }
}
