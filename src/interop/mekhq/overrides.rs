//! Builds a call from a save's values, with the user's settings laid over them.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::CallKeys;
use super::teams::Team;
use crate::games::reinforcement::{Call, KIND};
use crate::input::{Node, Place, Result, parse_argument};
use crate::keys::{names, walk};
use crate::scenario::{Draft, NoFiles, Setting};
use crate::text::fold;

/// A value that went into the odds.
#[derive(Clone, Serialize)]
pub struct UsedValue {
    pub value: Value,
    /// `save`, `estimate`, `not found` or [`Self::OVERRIDDEN`].
    pub from: &'static str,
}

impl UsedValue {
    /// The source of a value that the user has set.
    pub const OVERRIDDEN: &str = "--set";

    fn from_save(key: &str, value: &Value) -> Self {
        match value {
            Value::Null => Self { value: fallback(key), from: "not found" },
            _ if key == "units" => Self { value: value.clone(), from: "estimate" },
            _ => Self { value: value.clone(), from: "save" },
        }
    }
}

/// The value to use for a key that the save does not give. It is null if the key can be left out.
fn fallback(key: &str) -> Value {
    // A save that does not mention fatigue is played without it.
    if key == "fatigue_rate" {
        return 0.into();
    }
    let declared = walk(&KIND.keys).into_iter().find(|(path, _)| path == key);
    declared.and_then(|(_, key)| key.default().cloned()).unwrap_or_default()
}

pub(super) struct SavedCall {
    pub call: Call,
    /// If false, its units are placeholders, and its turn of arrival means nothing.
    pub is_speed_known: bool,
}

/// The user's settings. `TEAM.KEY=VALUE` is for one team, and any other is for all.
pub(super) struct Overrides {
    for_all: Vec<Setting>,
    /// In the order of the save's teams.
    by_team: Vec<Vec<Setting>>,
}

impl Overrides {
    pub fn new(settings: &[Setting], teams: &[Team]) -> Result<Self> {
        let mut overrides = Self { for_all: Vec::new(), by_team: vec![Vec::new(); teams.len()] };
        for setting in settings {
            let key = fold(&setting.key);
            if key.split_once('.').is_none_or(|(first, _)| names(&KIND.keys).contains(&first)) {
                overrides.for_all.push(setting.clone());
                continue;
            }
            let matches =
                teams.iter().enumerate().filter_map(|(index, team)| Some((index, key_within(team, &key)?)));
            let Ok((team, key)) = matches.exactly_one() else {
                let all = teams.iter().map(|team| format!("{} ({})", team.name, team.id)).join(", ");
                let error = setting.value.error("this does not start with one team's name or id");
                return Err(error.hint(format!("the teams are {all}")));
            };
            overrides.by_team[team].push(Setting { key: key.to_owned(), value: setting.value.clone() });
        }
        Ok(overrides)
    }

    /// The settings for all teams, followed by those for this one.
    fn settings(&self, team: Option<usize>) -> impl Iterator<Item = &Setting> {
        self.for_all.iter().chain(team.into_iter().flat_map(|team| &self.by_team[team]))
    }

    /// Whether a key is set for this team alone.
    pub fn is_set_for(&self, team: usize, key: &str) -> bool {
        self.by_team[team].iter().any(|setting| setting.key == key)
    }

    /// Whether the save's value of a key no longer applies. The administrator's experience goes with the
    /// target number, so it is dropped if the user sets that.
    fn is_outdated(&self, key: &str, team: Option<usize>) -> bool {
        key == "admin_experience" && self.settings(team).any(|setting| fold(&setting.key) == "administration")
    }

    /// The save's values with their sources, for a report. A setting of another key is listed too if it `is_listed`.
    pub fn used(
        &self,
        saved: &CallKeys,
        team: Option<usize>,
        is_listed: impl Fn(&str) -> bool,
    ) -> IndexMap<String, UsedValue> {
        let mut used: IndexMap<_, _> =
            saved.iter().map(|(key, value)| (key.clone(), UsedValue::from_save(key, value))).collect();
        for setting in self.settings(team) {
            let key = fold(&setting.key);
            if saved.contains_key(&key) || is_listed(&key) {
                used.insert(key, UsedValue { value: setting.value.to_json(), from: UsedValue::OVERRIDDEN });
            }
        }
        used.retain(|key, value| value.from == UsedValue::OVERRIDDEN || !self.is_outdated(key, team));
        used
    }

    /// The call that these `layers` of saved values give, later ones and then the settings taking precedence.
    pub fn call(&self, layers: &[&CallKeys], team: Option<usize>) -> Result<SavedCall> {
        let mut settings = Vec::new();
        for (key, value) in layers.iter().copied().flatten() {
            let value = UsedValue::from_save(key, value).value;
            if !value.is_null() && !self.is_outdated(key, team) {
                settings.push(Setting { key: key.clone(), value: node_from_save(key, &value)? });
            }
        }
        settings.extend(self.settings(team).cloned());

        // Outside a contract there are no support points, which must not stop the call.
        let placeholders = json!({"game": KIND.name, "support_points": 1000, "units": [{"walk": 0}]});
        let mut draft = Draft::new(node_from_save("the call", &placeholders)?);
        for setting in &settings {
            draft.set(setting, &NoFiles)?;
        }
        let mut keys = settings.iter().map(|setting| fold(&setting.key));
        Ok(SavedCall {
            call: Call::read(draft.fields()?, &KIND.numbers)?,
            is_speed_known: keys.any(|key| key == "units" || key.ends_with("walk")),
        })
    }
}

/// The rest of a dotted key that starts with the team's name or id.
fn key_within<'k>(team: &Team, key: &'k str) -> Option<&'k str> {
    [fold(&team.name), team.id.to_string()].iter().find_map(|name| key.strip_prefix(name)?.strip_prefix('.'))
}

fn node_from_save(key: &str, value: &Value) -> Result<Node> {
    parse_argument(key, &value.to_string(), &Place::Argument("the save".into()))
}
