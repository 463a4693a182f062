//! A *Steel Wolves* flotilla, which keeps its boats from attack to attack.

use itertools::Itertools;

use super::render::render;
use super::{LibraryLoader, named};
use crate::flotilla::{self, BUNDLED_STARTER, Engagement, Order, TypedResult};
use crate::input::{Error, Node, Source, parse, parse_argument};
use crate::interop::roster;
use crate::report::{AttackReport, DiaryReport, RosterReport};
use crate::scenario::Setting;

/// Named boats that keep their damage, promotions and tonnage. Its save is the one that `sandtable flotilla` and the
/// app use. A method that fails changes nothing.
///
/// ```
/// let mut flotilla = sandtable::Flotilla::bundled(7);
/// flotilla.set(&[("date", "1941-03-01"), ("war_period", "2")])?;
/// flotilla.record(&[("U-96", "3 ships, 25 tons, damaged")], &[("target", "c1")])?;
/// assert_eq!(flotilla.tons(), 25);
///
/// flotilla.repair(&["U-96"])?;
/// flotilla.attack(&["U-47", "U-96"], &[])?;
/// println!("{}", flotilla.render_last_attack("text")?);
///
/// let mut reopened = sandtable::Flotilla::from_json(&flotilla.to_json())?;
/// reopened.undo()?;
/// assert_eq!(reopened.tons(), 25);
/// assert!(reopened.render_diary("html")?.contains("March 1941"));
/// # Ok::<(), sandtable::Error>(())
/// ```
pub struct Flotilla(flotilla::Flotilla);

fn settings(keys: &[(&str, &str)]) -> Result<Vec<Setting>, Error> {
    let setting = |&(key, value): &(&str, &str)| {
        Ok(Setting { key: key.to_owned(), value: parse_argument(key, value, named(key, value).place())? })
    };
    keys.iter().map(setting).collect()
}

impl Flotilla {
    /// Six ready boats. The seed gives all the rolls to come.
    pub fn bundled(seed: u64) -> Self {
        let starter = flotilla::open_starter(BUNDLED_STARTER, &[], &LibraryLoader);
        starter.and_then(|starter| Self::start(&starter, seed)).expect("the bundled starter is valid")
    }

    /// Starts from the TOML or JSON of a starter.
    ///
    /// # Errors
    /// If a key is unknown or a value is not allowed, or the house rules are the name of a file.
    pub fn from_starter(text: &str, seed: u64) -> Result<Self, Error> {
        Self::start(&parse(Source::new("the starter", text))?, seed)
    }

    fn start(starter: &Node, seed: u64) -> Result<Self, Error> {
        Ok(Self(flotilla::Flotilla::start(starter, seed)?.0))
    }

    /// Opens a save.
    ///
    /// # Errors
    /// If the text is not a flotilla's save, is damaged, or is from a later release.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        flotilla::Flotilla::from_json(Source::new("the save", text)).map(Self)
    }

    /// The save, with its whole journal.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// All that its boats have sunk, in thousands of tons.
    pub fn tons(&self) -> u64 {
        self.0.state().total().tons
    }

    /// Resolves an attack in full. The `keys`, such as `target`, are for this attack only.
    ///
    /// # Errors
    /// If a boat is unknown or cannot attack, or a key is not allowed.
    pub fn attack(&mut self, boats: &[&str], keys: &[(&str, &str)]) -> Result<(), Error> {
        let order = self.engage(&self.boats(boats)?, keys)?.resolve()?;
        self.give(&order)
    }

    /// Enters an attack from each boat's result, such as `3 ships, 23 tons, damaged`.
    ///
    /// # Errors
    /// As [`Self::attack`], or if a result cannot be read.
    pub fn record(&mut self, results: &[(&str, &str)], keys: &[(&str, &str)]) -> Result<(), Error> {
        let boats = self.boats(&results.iter().map(|&(boat, _)| boat).collect_vec())?;
        let typed: Vec<_> =
            results.iter().map(|(boat, result)| TypedResult::read(&named(boat, result))).try_collect()?;
        let order = self.engage(&boats, keys)?.recorded(&typed, Vec::new())?;
        self.give(&order)
    }

    /// Makes these boats ready. With none, it is every boat that needs it.
    ///
    /// # Errors
    /// If a boat is unknown, ready or sunk, or no boat needs a repair.
    pub fn repair(&mut self, boats: &[&str]) -> Result<(), Error> {
        self.give(&Order::Repair(self.boats(boats)?))
    }

    /// Changes keys that hold for every attack, such as `date` or `torpedo`.
    ///
    /// # Errors
    /// If a key is unknown, or a value is not allowed.
    pub fn set(&mut self, keys: &[(&str, &str)]) -> Result<(), Error> {
        self.give(&Order::Set(settings(keys)?))
    }

    /// Adds each boat of a roster in CSV, or changes it if the flotilla has its name.
    ///
    /// # Errors
    /// If a heading is unknown, or a cell is not allowed.
    pub fn import(&mut self, csv: &str) -> Result<(), Error> {
        self.give(&Order::Import(roster::read(Source::new("the roster", csv))?))
    }

    /// Takes the last order back.
    ///
    /// # Errors
    /// If there is none.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.0.undo().map(drop)
    }

    /// The roster and the score, as `sandtable flotilla status` writes them in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or is only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        render(&RosterReport(self.0.state()), format)
    }

    /// The war diary.
    ///
    /// # Errors
    /// As [`Self::render`].
    pub fn render_diary(&self, format: &str) -> Result<String, Error> {
        render(&DiaryReport(self.0.state()), format)
    }

    /// The last attack's results, boat by boat.
    ///
    /// # Errors
    /// If there has been no attack, or the format is unknown or is only for rows or tables.
    pub fn render_last_attack(&self, format: &str) -> Result<String, Error> {
        let state = self.0.state();
        render(&AttackReport { state, index: state.attack_numbered(None)?, log: &[] }, format)
    }

    fn boats(&self, names: &[&str]) -> Result<Vec<usize>, Error> {
        names.iter().map(|name| self.0.state().boat_named(&named("boat", name))).collect()
    }

    fn engage(&self, boats: &[usize], keys: &[(&str, &str)]) -> Result<Engagement, Error> {
        Engagement::new(self.0.state(), boats, &settings(keys)?, self.0.next_seed(), &LibraryLoader)
    }

    fn give(&mut self, order: &Order) -> Result<(), Error> {
        self.0.order(order).map(drop)
    }
}
