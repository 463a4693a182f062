//! The flotilla's title, its date, and the keys that hold for every attack.

use itertools::Itertools;
use serde_json::{Value, json};

use super::keys::StandingKeys;
use super::state::{Conditions, FlotillaState};
use crate::games::convoy::{self, NumberKeys};
use crate::input::{Error, Node, Result};
use crate::keys::{Keys, read_rules};
use crate::scenario::{self, Draft, HOUSE_RULES, KeyPath, Loader, NoFiles, Setting};
use crate::text::{fold, shorten};

/// The keys that are the flotilla's, and no attack's.
const OWN_KEYS: [&str; 2] = ["title", "date"];

/// The keys that a convoy scenario cannot do without.
const REQUIRED_KEYS: [&str; 3] = ["target", "war_period", "torpedo"];

/// A value that takes a key away, so that it has its default again. An empty value does so too.
const USUAL: &str = "usual";

/// The setting with the contents of any file of house rules that it names, so that a save needs no other file.
pub fn with_house_rules_inline(setting: Setting, loader: &dyn Loader) -> Result<Setting> {
    let file = setting
        .value
        .as_text()
        .filter(|name| fold(&setting.key) == HOUSE_RULES && !is_empty(&setting.value) && fold(name) != USUAL);
    let Some(file) = file else { return Ok(setting) };
    Ok(Setting { value: scenario::open(file, Some(setting.value.place()), &[], loader)?, ..setting })
}

impl Conditions {
    /// As the keys of a scenario that lacks only its game and its boats.
    pub fn keys(&self) -> Value {
        let mut keys = json!({"target": self.target, "war_period": self.war_period, "torpedo": self.torpedo, "rules": self.rules});
        for (key, value) in &self.options {
            keys[key] = value.clone();
        }
        keys
    }

    /// The convoy game's numbers, with any house rules.
    pub(super) fn numbers(&self) -> Result<NumberKeys> {
        match self.options.get(HOUSE_RULES) {
            Some(changes) => read_rules(&convoy::KIND.numbers.overlaid(&Node::from_json(
                HOUSE_RULES,
                HOUSE_RULES,
                changes,
            ))),
            None => read_rules(&convoy::KIND.numbers),
        }
    }
}

impl FlotillaState {
    /// A flotilla with no boats. `keys` are [`StandingKeys`], with any house rules written in.
    pub(super) fn with_keys(keys: &Node) -> Result<Self> {
        let StandingKeys { title, date, target, war_period, torpedo, rules, .. } = StandingKeys::read(keys)?;
        // The game itself checks the rule set, the doctrine and the house rules.
        let any_attack = json!({"game": convoy::KIND.name, "target": target, "war_period": war_period, "torpedo": torpedo, "boats": [{"rating": "1-1-1"}]});
        let others = keys.without(&OWN_KEYS).without(&REQUIRED_KEYS);
        Draft::new(Node::from_json("", "", &any_attack).with_entries(&others)).build(&NoFiles)?;

        let others = others.without(&["rules"]);
        let options = others
            .entries()?
            .filter(|entry| !is_empty(entry))
            .map(|entry| (fold(entry.key()), entry.to_json()))
            .collect();
        let conditions =
            Conditions { target, war_period, torpedo, rules: rules.text()?.to_lowercase(), options };
        Ok(Self { title, today: date, conditions, boats: Vec::new(), attacks: Vec::new() })
    }

    /// Its [`StandingKeys`], as they are now.
    pub fn standing_keys(&self) -> Value {
        let mut keys = self.conditions.keys();
        keys["title"] = self.title.clone().into();
        keys["date"] = json!(self.today);
        keys
    }

    /// Any file of house rules must have been [written in](with_house_rules_inline).
    pub(super) fn set(&mut self, settings: &[Setting]) -> Result<()> {
        let mut keys = Node::from_json("the flotilla", "", &self.standing_keys());
        for setting in settings {
            apply(setting, &mut keys)?;
        }
        let Self { title, today, conditions, .. } = Self::with_keys(&keys)?;
        (self.title, self.today, self.conditions) = (title, today, conditions);
        self.check_classes()
    }
}

/// Changes one of the [`StandingKeys`], which may go by its short name.
pub(super) fn apply(setting: &Setting, keys: &mut Node) -> Result<()> {
    let path = KeyPath::new(&setting.key, &convoy::KIND);
    let steps = path.steps().iter().map(|step| fold(step)).collect_vec();
    if steps[0] == "boats" && keys.entry("boats").is_none() {
        return Err(of_a_boat(setting));
    }
    let value = setting.value.as_text().map(fold);
    if is_optional(&steps[0]) && matches!(value.as_deref(), Some(USUAL | "")) {
        keys.remove(&steps);
        return Ok(());
    }
    setting.apply(keys, path.steps(), &[])
}

fn is_empty(value: &Node) -> bool {
    match value.as_text() {
        Some(text) => ["", "none"].contains(&fold(text).as_str()),
        None => value.entries_at(&[]).next().is_none(),
    }
}

/// The title, the date and the war period have no usual value to go back to.
fn is_optional(key: &str) -> bool {
    StandingKeys::keys().iter().any(|own| own.name == key)
        && !OWN_KEYS.contains(&key)
        && !REQUIRED_KEYS.contains(&key)
}

/// The error for a setting that would change a boat behind the roster's back.
pub(super) fn of_a_boat(setting: &Setting) -> Error {
    let error = setting
        .value
        .error(format!("`{}` belongs to a boat, and the roster gives it", shorten(&setting.key)));
    error
        .hint("change the boat in the roster")
        .command_hint("change the boat, as in `flotilla change U-47 skipper=2`")
}
