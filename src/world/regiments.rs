//! Reads the states and their regiments. A flaw in one regiment is reported, and the rest are still read.

use indexmap::IndexMap;
use itertools::Itertools;

use super::counts::CountUnit;
use super::file::{MapFile, MapSection};
use super::model::{MapRegiment, PoliticalState};
use super::places::TerrainMap;
use super::raw_json::{RawJson, RawObject};
use crate::input::{Error, Result};
use crate::text::{join, shorten, thousands};

/// The generator's key for a regiment's count of each kind of unit.
pub const UNITS_KEY: &str = "u";

pub struct Armies {
    pub states: Vec<PoliticalState>,
    pub regiments: Vec<MapRegiment>,
    pub count_unit: CountUnit,
    /// A sentence for each regiment that is left out, or is not read as it is written.
    pub flaws: Vec<String>,
}

/// A regiment's JSON, with the state that lists it.
struct Listed<'a> {
    state: &'a PoliticalState,
    json: RawJson<'a>,
    keys: RawObject<'a>,
}

impl Armies {
    /// A map without regiments is an error.
    pub fn read(file: &MapFile, population_rate: Option<f64>, terrain: &TerrainMap) -> Result<Self> {
        let (states, lists): (Vec<_>, Vec<_>) = read_states(file)?.into_iter().unzip();
        let mut listed = Vec::new();
        for (state, list) in states.iter().zip(lists) {
            listed.extend(list.into_iter().map(|json| Listed { state, json, keys: json.keys() }));
        }
        let written_counts = listed.iter().flat_map(Listed::written_counts).collect_vec();
        let count_unit = CountUnit::of(file, population_rate, &written_counts)?;

        let (mut regiments, mut flaws) = (Vec::new(), Vec::new());
        for one in &listed {
            match one.read(file, count_unit, terrain) {
                Ok((regiment, odd_counts)) => {
                    if !odd_counts.is_empty() {
                        flaws.push(format!("{} has {}", one.description(), join(odd_counts, "and")));
                    }
                    regiments.push(regiment);
                }
                Err(cause) => flaws.push(format!("{} is left out: {cause}", one.description())),
            }
        }
        // In a version that is not known, so many flaws mean that regiments are written in a new way.
        let is_new_form = file.is_newer_than_known() && flaws.len() > listed.len() / 2;
        if let Some(flaw) = flaws.first().filter(|_| regiments.is_empty() || is_new_form) {
            return Err(file.section_error(MapSection::STATES, flaw));
        }
        if regiments.is_empty() {
            return Err(no_regiments(file));
        }
        flaws.extend(tell_apart_shared_ids(&mut regiments));
        Ok(Self { states, regiments, count_unit, flaws })
    }
}

fn no_regiments(file: &MapFile) -> Error {
    if file.is_newer_than_known() {
        return file.section_error(MapSection::STATES, "no state lists any regiments");
    }
    Error::new(format!("{} has no regiments", file.name))
        .hint("add some in the generator, under Tools and then Military, and save the map again")
}

/// Each state that still exists, with the JSON of each of its regiments.
fn read_states(file: &MapFile) -> Result<Vec<(PoliticalState, Vec<RawJson<'_>>)>> {
    let mut states = Vec::new();
    // A state's id is its index, and index 0 holds the neutral lands.
    for (id, json) in (0..).zip(file.list(MapSection::STATES)?).skip(1) {
        let Some(state) = json.object().filter(|state| !state.flag("removed")) else { continue };
        // Anything but a list is read as one regiment, so that it is reported.
        let military = state.get("military").filter(|military| !military.is_null());
        let regiments = military.map(|json| json.list().unwrap_or_else(|| vec![json])).unwrap_or_default();
        states.push((PoliticalState { id, name: state.name("name") }, regiments));
    }
    Ok(states)
}

impl Listed<'_> {
    fn written_counts(&self) -> Vec<f64> {
        self.keys.object(UNITS_KEY).entries().filter_map(|(_, count)| count.number()).collect()
    }

    /// How a flaw names it: "regiment 1:2 (Royal Guard of Avaria)".
    fn description(&self) -> String {
        let (name, state) = (self.keys.name("name"), shorten(&self.state.name));
        let full_name =
            if name.is_empty() { format!("of {state}") } else { format!("({} of {state})", shorten(&name)) };
        match self.keys.whole::<u32>("i") {
            Some(id) => format!("regiment {}:{id} {full_name}", self.state.id),
            None => format!("a regiment {full_name}"),
        }
    }

    /// Gives the regiment and words for each of its odd counts, or else why it cannot be used.
    fn read(
        &self,
        file: &MapFile,
        count_unit: CountUnit,
        terrain: &TerrainMap,
    ) -> std::result::Result<(MapRegiment, Vec<String>), &'static str> {
        let keys = &self.keys;
        let id = keys.whole("i").ok_or("it has no id")?;
        let base = keys.point("bx", "by");
        let [x, y] = keys.point("x", "y").ok_or("it has no position")?;
        let [base_x, base_y] = base.unwrap_or([x, y]);
        let stored_cell = keys.whole("cell").unwrap_or(0);

        let (mut units, mut odd_counts) = (IndexMap::new(), Vec::new());
        let written_units = keys.get(UNITS_KEY).and_then(RawJson::object).ok_or("it has no list of units")?;
        for (kind, json) in written_units.entries() {
            let count = count_unit.read(json).ok_or("one of its counts is too large")?;
            if count.is_odd {
                let (written, troops) = (shorten(json.0), thousands(count.troops));
                odd_counts.push(format!("{written} {} (read as {troops})", shorten(kind)));
            }
            units.insert(kind.to_owned(), count.troops);
        }
        let regiment = MapRegiment {
            span: file.span(self.json.0),
            state: self.state.id,
            state_name: self.state.name.clone(),
            id,
            id_suffix: String::new(),
            name: keys.name("name"),
            total: units.values().copied().fold(0, u64::saturating_add),
            units,
            naval: keys.flag("n"),
            x,
            y,
            base_x,
            base_y,
            stored_cell,
            terrain: terrain
                .under([x, y], stored_cell)
                .ok_or("it stands in a cell that the map does not have")?,
        };
        Ok((regiment, odd_counts))
    }
}

/// Gives a suffix to each regiment that shares its id, as happens when one state absorbs another.
/// Returns a sentence for each id that is shared.
fn tell_apart_shared_ids(regiments: &mut [MapRegiment]) -> Vec<String> {
    let mut by_code: IndexMap<String, Vec<&mut MapRegiment>> = IndexMap::new();
    for regiment in regiments {
        by_code.entry(regiment.code()).or_default().push(regiment);
    }
    let mut flaws = Vec::new();
    for (code, sharing) in by_code.into_iter().filter(|(_, sharing)| sharing.len() > 1) {
        let count = sharing.len();
        for (number, regiment) in sharing.into_iter().enumerate() {
            regiment.id_suffix = letters(number);
        }
        let conjunction = if count == 2 { "and" } else { "to" };
        flaws.push(format!(
            "{count} regiments share the id {code}, so they are called {code}a {conjunction} {code}{}",
            letters(count - 1)
        ));
    }
    flaws
}

/// Counts from 0 as a spreadsheet names its columns: a to z, and then aa.
fn letters(number: usize) -> String {
    let last = char::from(b'a' + (number % 26) as u8);
    match number / 26 {
        0 => last.to_string(),
        higher => format!("{}{last}", letters(higher - 1)),
    }
}
