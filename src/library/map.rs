//! Maps of Azgaar's Fantasy Map Generator, and battles between their regiments.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::render::render;
use super::{Fight, Scenario};
use crate::games::battle::BySide;
use crate::games::war::Chronicle;
use crate::input::Error;
use crate::interop::fmg::{MapBattle, battle_record, write_chronicle};
use crate::report::RegimentsReport;
use crate::scenario::{SAMPLE_MAP, SAMPLE_MAP_NAME};
use crate::world::LoadedMap;
use crate::world::MapRegiment;

/// A world that was saved by Azgaar's Fantasy Map Generator.
///
/// ```
/// use sandtable::Map;
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/isles.map");
/// let map = Map::read("isles.map", std::fs::read(path)?)?;
/// for regiment in map.regiments() {
///     println!("{} {} of {}", regiment.id(), regiment.name(), regiment.state());
/// }
///
/// let fight = map.battle(&["1:0"], &["3:0"])?.resolve(1, 1)?;
/// let after = Map::read("after.map", map.with_result(&fight)?)?;
///
/// let heads = |map: &Map| map.regiments().map(|regiment| regiment.total()).sum::<u64>();
/// assert!(heads(&after) < heads(&map));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Map(pub(super) Arc<LoadedMap>);

impl Map {
    /// Reads the bytes of a `.map` or `.gz` file. `name` is what errors call it.
    ///
    /// # Errors
    /// If they are not a map that Sandtable can read.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self, Error> {
        Ok(Self(Arc::new(LoadedMap::read(name, bytes)?)))
    }

    /// The small world that is built in.
    pub fn sample() -> Self {
        Self::read(SAMPLE_MAP_NAME, SAMPLE_MAP.into()).expect("the sample map is sound")
    }

    /// The world's name.
    pub fn name(&self) -> &str {
        &self.0.world().name
    }

    /// Flaws in the map that do not stop a battle.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().into_iter().map(|warning| warning.message).collect()
    }

    /// Every regiment, state by state.
    pub fn regiments(&self) -> impl Iterator<Item = Regiment<'_>> {
        self.0.world().regiments.iter().map(Regiment)
    }

    /// The battle between some regiments, each given by its [`Regiment::id`] or its name. The first of each
    /// side is its lead, and the battle is fought where the defenders' lead stands.
    ///
    /// # Errors
    /// If a regiment is not found, has no units or is named twice, or the leads are of one state.
    pub fn battle(&self, attackers: &[&str], defenders: &[&str]) -> Result<Scenario, Error> {
        let names = BySide::new(attackers.to_vec(), defenders.to_vec());
        Scenario::new(MapBattle::from_names(self.0.clone(), &names)?.draft()?)
    }

    /// The bytes of a new map file, with a battle's survivors, notes and marker in it, or with all that a war
    /// has changed.
    ///
    /// # Errors
    /// If the fight is neither a war on this map nor a battle between its regiments, with the units that they have on
    /// it, or if the map is a view-only copy.
    pub fn with_result(&self, fight: &Fight) -> Result<Vec<u8>, Error> {
        let account = fight.account();
        if let Some(chronicle) = account.as_ref().and_then(|account| account.details::<Chronicle>()) {
            if chronicle.map.file.text() != self.0.file.text() {
                return Err(Error::new("this war was fought on another map").hint("write it into that one"));
            }
            return write_chronicle(chronicle);
        }
        let record = battle_record(account.as_ref())?;
        MapBattle::from_record(self.0.clone(), record)?.write_result(record)
    }

    /// The list that `sandtable map list` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        let world = self.0.world();
        render(&RegimentsReport { world, regiments: &world.regiments.iter().collect_vec() }, format)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Map").field(&self.name()).finish()
    }
}

/// One regiment or fleet on a [`Map`].
#[derive(Clone, Copy)]
pub struct Regiment<'a>(&'a MapRegiment);

impl<'a> Regiment<'a> {
    /// Its state's number and its own, such as `3:0`. Regiments that share both have a letter too: `3:0a`, `3:0b`.
    pub fn id(self) -> String {
        self.0.code()
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The name of its state.
    pub fn state(self) -> &'a str {
        &self.0.state_name
    }

    /// Each kind of unit that it has, with the count.
    pub fn units(self) -> impl Iterator<Item = (&'a str, u64)> {
        self.0.fielded_units()
    }

    /// How many units it has in all.
    pub fn total(self) -> u64 {
        self.0.total
    }

    /// Whether it is a fleet.
    pub fn is_naval(self) -> bool {
        self.0.naval
    }

    /// Where it stands, as x and y in the map's pixels.
    pub fn position(self) -> [f64; 2] {
        self.0.position()
    }
}

impl fmt::Debug for Regiment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Regiment").field(&self.0.full_name()).finish()
    }
}
