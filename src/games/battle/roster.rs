//! The kinds of unit, and regiments made of them.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::terms::{ITERATION_LIMIT, UnitType};
use crate::games::reinforcement::{self, Call};
use crate::input::{Fields, Node, Result};
use crate::text::{fold, shorten, thousands};

const KIND_LIMIT: usize = 1000;
pub const UNIT_LIMIT: u64 = 1_000_000_000_000;

#[derive(Clone)]
pub struct Kind {
    pub name: String,
    pub unit_type: UnitType,
    pub power: f64,
}

impl Kind {
    fn read(name: &str, fields: Fields) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            unit_type: UnitType::read(fields.need("type")?)?,
            power: fields.need("power")?.number(0.0..=1e12)?,
        })
    }
}

/// By folded name.
pub struct Roster(IndexMap<String, Kind>);

impl Roster {
    pub(super) fn read(node: &Node) -> Result<Self> {
        let kind = |entry: &Node| {
            Ok((fold(entry.key()), Kind::read(entry.key(), entry.fields(&["type", "power"])?)?))
        };
        Self(node.entries()?.map(kind).collect::<Result<_>>()?).within_limit(node)
    }

    /// Adds a scenario's own kinds, which replace any of the same name.
    pub fn with(mut self, listed: &Node) -> Result<Self> {
        let mut named = HashSet::new();
        for item in listed.items() {
            let fields = item.fields(&["name", "type", "power"])?;
            let name = fields.need("name")?;
            let folded = fold(name.text()?);
            if !named.insert(folded.clone()) {
                let message = format!("the roster has `{}` twice", shorten(name.text()?));
                return Err(name.error(message).hint("rename one; names match in any letter case"));
            }
            self.0.insert(folded, Kind::read(name.text()?, fields)?);
        }
        self.within_limit(listed)
    }

    fn within_limit(self, node: &Node) -> Result<Self> {
        match self.0.len() {
            ..=KIND_LIMIT => Ok(self),
            _ => Err(node.key_error(format!(
                "there are more kinds of unit than the limit of {}",
                thousands(KIND_LIMIT as u64)
            ))),
        }
    }

    /// Reads the counts of some kinds, which belong to `name`.
    pub fn units(&self, listed: &Node, name: &str) -> Result<Vec<(usize, u64)>> {
        let mut units = Vec::new();
        for entry in listed.entries()? {
            let Some(kind) = self.0.get_index_of(&fold(entry.key())) else {
                let message = format!(
                    "{} has `{}`, which is not in the roster (a new kind goes under `roster`)",
                    shorten(name),
                    shorten(entry.key())
                );
                return Err(entry
                    .key_error(message)
                    .choices(entry.key(), self.0.values().map(|kind| kind.name.as_str())));
            };
            let limit = || {
                format!(
                    "use a whole number from 0 to the limit of {}, with no separators",
                    thousands(UNIT_LIMIT)
                )
            };
            units.push((kind, entry.whole(0..=UNIT_LIMIT).map_err(|error| error.hint(limit()))?));
        }
        units.retain(|unit| unit.1 > 0);
        units.sort_unstable();
        if units.is_empty() {
            return Err(listed
                .error(format!("{} has no units", shorten(name)))
                .hint("give it some, or leave it out"));
        }
        Ok(units)
    }

    pub fn kind(&self, number: usize) -> &Kind {
        &self.0[number]
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(&fold(name))
    }
}

#[derive(Clone)]
pub struct Regiment {
    pub name: String,
    /// Whom it serves.
    pub state: Option<String>,
    /// What a map knows it by.
    pub id: Option<String>,
    /// Each kind that it has any of, by its number in the roster.
    pub units: Vec<(usize, u64)>,
    pub distance: f64,
    pub is_naval: bool,
    pub joins_after: u32,
    /// The call for reinforcements that decides when it comes, if it does.
    pub call: Option<Call>,
    /// What its units' power is multiplied by.
    pub vigor: f64,
}

impl Regiment {
    pub const KEYS: [&str; 8] = ["name", "units", "distance", "naval", "joins_after", "call", "state", "id"];

    pub fn read(node: &Node, roster: &Roster) -> Result<Self> {
        if let Some(loose) = node.unknown_entry(&Self::KEYS).filter(|entry| roster.has(entry.key())) {
            node.without(&[loose.key()], &format!("it belongs under `units`, as in units.{}", loose.key()))?;
        }
        let fields = node.fields(&Self::KEYS)?;
        let name = fields.need("name")?.text()?;
        if let (Some(call), Some(_)) = (fields.get("call"), fields.get("joins_after")) {
            return Err(call
                .key_error("this regiment has both a `call` and `joins_after`")
                .hint("keep one: the call decides when it comes"));
        }
        let units = roster.units(fields.need("units")?, name)?;
        let label = |key| Ok(fields.read(key, Node::text)?.map(str::to_owned));
        Ok(Self {
            state: label("state")?,
            id: label("id")?,
            distance: fields.read("distance", |distance| distance.number(0.0..=1e12))?.unwrap_or(0.0).trunc(),
            is_naval: fields.is_set("naval")?,
            joins_after: fields.read("joins_after", |after| after.whole(0..=ITERATION_LIMIT))?.unwrap_or(0),
            call: fields.read("call", |call| {
                Call::read(call.fields(&reinforcement::KEYS)?, &reinforcement::KIND.numbers)
            })?,
            ..Self::new(name, units)
        })
    }

    pub fn new(name: &str, units: Vec<(usize, u64)>) -> Self {
        Self {
            name: name.to_owned(),
            state: None,
            id: None,
            units,
            distance: 0.0,
            is_naval: false,
            joins_after: 0,
            call: None,
            vigor: 1.0,
        }
    }

    pub fn is_late(&self) -> bool {
        self.joins_after > 0 || self.call.is_some()
    }

    pub fn heads(&self) -> u64 {
        self.units.iter().map(|unit| unit.1).sum()
    }

    /// Its name, and its state's if it has one.
    pub fn full_name(&self) -> String {
        self.state.as_ref().map_or_else(|| self.name.clone(), |state| format!("{} of {state}", self.name))
    }
}
