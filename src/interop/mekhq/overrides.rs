//! Builds a call from a save's values, with the user's settings laid over them.

use itertools::Itertools;
use serde_json::{Value, json};

use super::teams::Team;
use super::values::{CallValues, UsedValue, ValueSource};
use crate::games::reinforcement::{CALL_KEYS, Call, KIND};
use crate::input::{Node, Place, Result, parse_argument};
use crate::keys::names;
use crate::scenario::{Draft, NoFiles, Setting};
use crate::text::{fold, fold_name};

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
            let key = fold_name(&setting.key);
            if key.split_once('.').is_none_or(|(first, _)| names(&CALL_KEYS).contains(&first)) {
                overrides.for_all.push(setting.clone());
                continue;
            }
            let matches =
                teams.iter().enumerate().filter_map(|(index, team)| Some((index, key_within(team, &key)?)));
            let Ok((team, key)) = matches.exactly_one() else {
                let all = teams.iter().map(|team| format!("{} ({})", team.name, team.id)).join(", ");
                let error = setting.value.error("this does not start with one team's name or id");
                return Err(match teams {
                    [] => error.hint("the save has no combat team"),
                    _ => error.hint(format!("the teams are {all}")),
                });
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
        saved: &CallValues,
        team: Option<usize>,
        is_listed: impl Fn(&str) -> bool,
    ) -> CallValues {
        let mut used = saved.0.clone();
        for setting in self.settings(team) {
            let key = fold(&setting.key);
            if saved.0.contains_key(&key) || is_listed(&key) {
                used.insert(key, UsedValue::new(setting.value.to_json(), ValueSource::Setting));
            }
        }
        used.retain(|key, value| value.from == ValueSource::Setting || !self.is_outdated(key, team));
        CallValues(used)
    }

    /// The keys whose values neither the save nor the user gives.
    pub fn unknown_keys(&self, saved: &CallValues, team: Option<usize>) -> Vec<String> {
        let used = self.used(saved, team, |_| false).0.into_iter();
        used.filter(|(_, used)| used.value.is_null()).map(|(key, _)| key).collect()
    }

    /// If not, a call's units are placeholders, and its turn of arrival means nothing.
    pub fn is_speed_known(&self, saved: &CallValues, team: usize) -> bool {
        let mut keys = self.settings(Some(team)).map(|setting| fold(&setting.key));
        saved.get("units").is_some() || keys.any(|key| key == "units" || key.ends_with("walk"))
    }

    /// The call that the saved values give, with the settings taking precedence. A value that is not known
    /// has its default, so take odds only from [`super::cases::Cases`].
    pub fn call(&self, saved: &CallValues, team: Option<usize>) -> Result<Call> {
        // Outside a contract there are no support points, which must not stop the call.
        let placeholders = json!({"game": KIND.name, "support_points": 1000, "units": [{"walk": 0}]});
        let mut draft = Draft::new(node_from_save("the call", &placeholders)?);
        for (key, UsedValue { value, .. }) in &saved.0 {
            if !value.is_null() && !self.is_outdated(key, team) {
                draft.set(&Setting { key: key.clone(), value: node_from_save(key, value)? }, &NoFiles)?;
            }
        }
        for setting in self.settings(team) {
            draft.set(setting, &NoFiles)?;
        }
        Call::read(draft.fields()?, &KIND.numbers)
    }
}

/// The rest of a dotted key that starts with the team's name or id.
fn key_within<'k>(team: &Team, key: &'k str) -> Option<&'k str> {
    [fold_name(&team.name), team.id.to_string()]
        .iter()
        .find_map(|name| key.strip_prefix(name)?.strip_prefix('.'))
}

fn node_from_save(key: &str, value: &Value) -> Result<Node> {
    parse_argument(key, &value.to_string(), &Place::Argument("the save".into()))
}
