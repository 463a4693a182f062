//! The kinds of unit, and regiments made of them.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::KIND;
use super::names::{NameAndState, of_state};
use super::terms::{ITERATION_LIMIT, UnitType};
use crate::games::reinforcement::{self, Call};
use crate::input::{Node, Result};
use crate::keys::{Declaration, Key, Keys, Shape, flag, keys, names, number, table, text, unread, whole};
use crate::text::{fold, shorten, thousands};

const KIND_LIMIT: usize = 1000;
pub const UNIT_LIMIT: u64 = 1_000_000_000_000;

/// The most power or distance. Sums of such numbers stay far from overflow.
const MAGNITUDE_LIMIT: f64 = 1e12;

keys! {
    /// A kind of unit in the rules file, where its key is its name.
    struct KindKeys {
        /// Decides how well the kind does in each phase.
        unit_type as "type": UnitType = UnitType::declare().label("Unit type").on_main_form(),
        /// The strength of one unit. Infantry has 1.
        power: f64 = number(0.0..=MAGNITUDE_LIMIT).on_main_form(),
    }

    /// A kind of unit that a scenario adds.
    struct AddedKindKeys {
        /// What regiments call this kind in their `units`.
        name: String = text().label("Kind").on_main_form(),
        unit_type as "type": UnitType = KindKeys::declarations().unit_type.clone(),
        power: f64 = KindKeys::declarations().power.clone(),
    }

    pub struct RegimentKeys {
        /// What the log calls the regiment.
        name: String = text().on_main_form(),
        /// How many units it has of each kind. The usual kinds are infantry, archers, cavalry, artillery and fleet.
        units: Node = unit_counts(),
        /// How far it is from its base, in the map's own unit. Each 50 costs a point of morale.
        distance: f64 = number(0.0..=MAGNITUDE_LIMIT).map(f64::trunc).default(0).label("Distance from base"),
        /// It arrives after this many iterations. A side's first regiment must be there from the start.
        joins_after: u32 = whole(0..=ITERATION_LIMIT).default(0).example("3").label("Joins after iteration"),
        /// Whether it is at sea. A battle between two leading fleets is a naval one.
        naval: bool = flag().default(false).label("A fleet"),
        /// In place of `joins_after`: it comes only if this call for reinforcements succeeds. The keys are
        /// those of a `reinforcement` scenario.
        call: Option<Node> = unread(Shape::Table(reinforcement::CALL_KEYS.clone()))
            .optional()
            .example("{ administration = 7, units = [{ walk = 5 }] }")
            .not_on_form(),
        /// The state that it serves.
        state: Option<String> = text().optional().example("'Avaria'").not_on_form(),
        /// Its id on a map.
        id: Option<String> = text().optional().example("'1:0'").not_on_form(),
    }
}

/// A kind of unit as a rules file has it, to be put into a roster.
pub fn kind_of_unit() -> Declaration<Node> {
    table::<KindKeys>().unread()
}

/// The key under which a scenario lists more kinds of unit, for [`Roster::with`].
pub fn added_kinds() -> Declaration<Option<Node>> {
    table::<AddedKindKeys>()
        .any_number()
        .unread()
        .optional()
        .example("[{ name = 'dragons', type = 'aviation', power = 40 }]")
}

/// The key that has a count for some kinds of unit, for [`Roster::units`].
pub fn unit_counts() -> Declaration<Node> {
    let count = unit_count().default(0);
    let built_in = KIND.numbers.entries_at(&["roster"]);
    let known = built_in.map(|kind| Key { name: kind.key().to_owned(), ..count.key().clone() }).collect();
    unread(Shape::Map { known, entry: count.into_shape().into() })
}

fn unit_count() -> Declaration<u64> {
    let limit = thousands(UNIT_LIMIT);
    whole(0..=UNIT_LIMIT)
        .hint(format!("use a whole number from 0 to the limit of {limit}, with no separators"))
}

#[derive(Clone)]
pub struct UnitKind {
    pub name: String,
    pub unit_type: UnitType,
    pub power: f64,
}

/// The kinds of unit in a battle, by folded name. A kind's number is its position here.
pub struct Roster(IndexMap<String, UnitKind>);

impl Roster {
    /// The roster of a rules file.
    pub(super) fn declare() -> Declaration<Self> {
        let named = |kind: KindKeys, node: &Node| {
            Ok(UnitKind { name: node.key().to_owned(), unit_type: kind.unit_type, power: kind.power })
        };
        table().then(named).by_name().then(|kinds, node| Self(kinds).within_limit(node))
    }

    /// Adds a scenario's own kinds, which replace any of the same name.
    pub fn with(mut self, added: &Node) -> Result<Self> {
        let mut seen = HashSet::new();
        for item in added.items() {
            let AddedKindKeys { name, unit_type, power } = AddedKindKeys::read(item)?;
            if !seen.insert(fold(&name)) {
                let error = item
                    .entry("name")
                    .unwrap_or(item)
                    .error(format!("the roster has `{}` twice", shorten(&name)));
                return Err(error.hint("rename one; names match in any letter case"));
            }
            self.0.insert(fold(&name), UnitKind { name, unit_type, power });
        }
        self.within_limit(added)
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

    /// Reads the units of the regiment called `name`, as each kind's number and count.
    pub fn units(&self, listed: &Node, name: &str) -> Result<Vec<(usize, u64)>> {
        let count = unit_count();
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
            units.push((kind, count.read(entry)?));
        }
        units.retain(|&(_, count)| count > 0);
        units.sort_unstable();
        if units.is_empty() {
            return Err(listed
                .error(format!("{} has no units", shorten(name)))
                .hint("give it some, or leave it out"));
        }
        Ok(units)
    }

    pub fn kind(&self, number: usize) -> &UnitKind {
        &self.0[number]
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.0.get_index_of(&fold(name))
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
    pub fn has_key(name: &str) -> bool {
        names(RegimentKeys::keys()).contains(&fold(name).as_str())
    }

    pub fn read(node: &Node, roster: &Roster) -> Result<Self> {
        if let Some(stray) =
            node.unknown_entry(&names(RegimentKeys::keys())).filter(|entry| roster.has(entry.key()))
        {
            return Err(stray.misplaced(format!("it belongs under `units`, as in units.{}", stray.key())));
        }
        let RegimentKeys { name, units, distance, joins_after, naval, call, state, id } =
            RegimentKeys::read(node)?;
        let has_joins_after = node.entry("joins_after").is_some_and(|given| given.as_text() != Some(""));
        if let Some(call) = call.as_ref().filter(|_| has_joins_after) {
            return Err(call
                .key_error("this regiment has both a `call` and `joins_after`")
                .hint("keep one: the call decides when it comes"));
        }
        let units = roster.units(&units, &name)?;
        let call = call.as_ref().map(Call::from_table).transpose()?;
        Ok(Self { state, id, distance, is_naval: naval, joins_after, call, ..Self::new(&name, units) })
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
        self.units.iter().map(|(_, count)| count).sum()
    }

    pub fn name_and_state(&self) -> NameAndState<'_> {
        (&self.name, self.state.as_deref())
    }

    /// Its name, and its state's if it has one.
    pub fn full_name(&self) -> String {
        of_state(&self.name, self.state.as_deref())
    }
}
