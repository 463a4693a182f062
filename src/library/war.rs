//! Wars on a map, years of them, and a game master's own changes to a map.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde_json::json;

use super::render::render;
use super::{Map, Scenario, named, sampler};
use crate::analysis::HistoryPlan;
use crate::games::war::{self, MAP_KEY};
use crate::input::{Error, Node};
use crate::interop::fmg::{self, write_chronicle};
use crate::report::{HistoryReport, StatesReport};
use crate::scenario::{Draft, NoFiles, OnMap, Setting};

impl Map {
    /// The list that `sandtable map states` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the map's land cannot be read, or the format is unknown or only for tables.
    pub fn render_states(&self, format: &str) -> Result<String, Error> {
        render(&StatesReport { atlas: self.0.atlas()?, with_cells: false, with_burgs: false }, format)
    }

    /// The war between some states, each given by its name or its number. The first of each side leads.
    ///
    /// ```
    /// let map = sandtable::Map::sample();
    /// let war = map.war(&["Avaria"], &["Belmont"])?.with("goal", "conquest")?;
    /// println!("{:?}", war.sample(1, 20)?.chance("winner", "attackers"));
    ///
    /// let fight = war.resolve(1, 1)?;
    /// assert!(fight.log().contains("Avaria declares war on Belmont"));
    /// let after = sandtable::Map::read("after.map", map.with_result(&fight)?)?;
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a state is not found, is named twice or has no burg, or if the attackers have no way to the defenders.
    pub fn war(&self, attackers: &[&str], defenders: &[&str]) -> Result<Scenario, Error> {
        let keys = json!({"game": war::KIND.name, MAP_KEY: self.0.file.name, "attackers": attackers, "defenders": defenders});
        Scenario::on_map(Draft::new(Node::from_json("the war", "", &keys)), Some(OnMap(self.0.clone())))
    }

    /// Years of wars between its states. Each of the `keys` is a name and a value, as for `sandtable war history --set`.
    ///
    /// ```
    /// let history = sandtable::Map::sample().history(&[("years", "20")], 1)?;
    /// assert!(history.render("markdown")?.starts_with("# The wars of Aldermark"));
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a key is not valid, or the map's land cannot be read.
    pub fn history(&self, keys: &[(&str, &str)], seed: u64) -> Result<History, Error> {
        let settings = keys.iter().map(|(key, value)| Setting::parse("", &format!("{key}={value}")));
        let plan = HistoryPlan::read(&settings.collect::<Result<Vec<_>, _>>()?, &NoFiles)?;
        Ok(History { wars: Arc::new(AssertUnwindSafe(plan.run(self.0.clone(), sampler(seed))?)), seed })
    }

    /// Starts a list of changes to the map.
    ///
    /// ```
    /// let mut changes = sandtable::Map::sample().changes()?;
    /// changes.take_losses("1:0", "15%")?.move_regiment("1:0", "Ashford")?;
    /// let after = sandtable::Map::read("after.map", changes.map_file()?)?;
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the map's land cannot be read.
    pub fn changes(&self) -> Result<MapChanges, Error> {
        fmg::MapChanges::new(self.0.clone()).map(MapChanges)
    }
}

/// Years of wars on a [`Map`].
#[derive(Clone)]
pub struct History {
    /// It never changes, so a panic cannot leave it half changed.
    wars: Arc<AssertUnwindSafe<war::History>>,
    seed: u64,
}

impl History {
    /// The report that `sandtable war history` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        render(&HistoryReport { history: &self.wars, seed: self.seed, replay: None }, format)
    }

    /// The bytes of a new map file, with the world as these wars leave it.
    ///
    /// # Errors
    /// If the map is a view-only copy.
    pub fn map_file(&self) -> Result<Vec<u8>, Error> {
        write_chronicle(&self.wars.chronicle)
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.wars.chronicle.wars.iter().map(|war| &war.name)).finish()
    }
}

/// A game master's own changes to a [`Map`]. Everything is named as for `sandtable map move`, `give` and `losses`.
/// A change that fails leaves the others as they were.
pub struct MapChanges(fmg::MapChanges);

impl MapChanges {
    /// Moves a regiment to a burg, to another regiment, or to a point such as `640,380`.
    ///
    /// # Errors
    /// If either is not found, or the regiment cannot stand there.
    pub fn move_regiment(&mut self, regiment: &str, to: &str) -> Result<&mut Self, Error> {
        self.0.move_regiment(&named("regiment", regiment), &named("to", to)).map(|()| self)
    }

    /// Hands a burg, and the land round it, to a state. A province's full name hands over all of that.
    ///
    /// # Errors
    /// If either is not found, or the state has the burg already.
    pub fn give_burg(&mut self, burg: &str, to: &str) -> Result<&mut Self, Error> {
        self.0.give_burg(&named("burg", burg), &named("to", to)).map(|()| self)
    }

    /// Takes a regiment's losses, such as `300`, `15%` or `200 infantry, 10% cavalry`.
    ///
    /// # Errors
    /// If the regiment is not found, has had its losses already, or has fewer units than these.
    pub fn take_losses(&mut self, regiment: &str, losses: &str) -> Result<&mut Self, Error> {
        self.0.take_losses(&named("regiment", regiment), &named("losses", losses)).map(|()| self)
    }

    /// What has been done so far, in a sentence each.
    pub fn news(&self) -> &[String] {
        &self.0.news
    }

    /// The bytes of a new map file, with these changes in it.
    ///
    /// # Errors
    /// If the map is a view-only copy.
    pub fn map_file(&self) -> Result<Vec<u8>, Error> {
        self.0.write()
    }
}

impl fmt::Debug for MapChanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MapChanges").field(&self.0.news).finish()
    }
}
