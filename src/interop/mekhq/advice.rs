//! Makes each team's call to each open scenario, from the save's values and the user's.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use super::MekhqSave;
use super::contracts::OpenScenario;
use super::teams::Team;
use crate::campaign::Candidate;
use crate::games::reinforcement::{Call, CallOdds, KIND, Role};
use crate::input::{Place, Result, parse_argument};
use crate::keys::names;
use crate::scenario::{Draft, NoFiles, Setting};
use crate::text::fold;

/// Its JSON is a promise: add, but never rename or remove.
#[derive(Serialize)]
pub struct Advice {
    #[serde(flatten)]
    pub save: MekhqSave,
    /// The values that every call shares.
    pub values: IndexMap<String, Used>,
    /// Each team's own, as the teams are listed.
    pub team_values: Vec<IndexMap<String, Used>>,
    pub by_turn: i32,
    pub scenarios: Vec<Briefing>,
}

/// A value that went into the odds.
#[derive(Clone, Serialize)]
pub struct Used {
    pub value: Value,
    /// `save`, `--set`, `estimate` or `not found`.
    pub from: &'static str,
}

#[derive(Serialize)]
pub struct Briefing {
    pub name: String,
    pub contract: String,
    pub sector: String,
    pub battle: Option<String>,
    pub required: bool,
    pub values: IndexMap<String, Used>,
    pub notes: Vec<String>,
    pub forces: Vec<Candidate>,
}

/// What stands in for a value that was not found: a scenario's own default.
fn usual(key: &str) -> Value {
    match key {
        "options.base_target" => 7.into(),
        "support_points" => 1.into(),
        "scenario_chance" => 30.into(),
        "victory_points" | "strategy" | "fatigue_rate" => 0.into(),
        "command_rights" => "independent".into(),
        "morale" => "stalemate".into(),
        "employer_skill" | "enemy_skill" => "regular".into(),
        _ => Value::Null,
    }
}

/// The user's settings, each with the team that it is for, if it is for only one.
struct Overrides(Vec<(Option<usize>, Setting)>);

impl Overrides {
    fn new(settings: &[Setting], teams: &[Team]) -> Result<Self> {
        let sorted = |setting: &Setting| {
            let first = fold(setting.key.split('.').next().unwrap_or_default());
            let own = |(number, team): (usize, &Team)| {
                let key = [fold(&team.name), team.id.to_string()].iter().find_map(|name| {
                    Some(fold(&setting.key).strip_prefix(name)?.strip_prefix('.')?.to_owned())
                })?;
                Some((Some(number), Setting { key, value: setting.value.clone() }))
            };
            match teams.iter().enumerate().filter_map(own).exactly_one() {
                _ if !setting.key.contains('.') || names(&KIND.keys).contains(&first.as_str()) => {
                    Ok((None, setting.clone()))
                }
                Ok(own) => Ok(own),
                Err(_) => {
                    let all = teams.iter().map(|team| format!("{} ({})", team.name, team.id)).join(", ");
                    Err(setting
                        .value
                        .error("this does not start with one team's name or id")
                        .hint(format!("the teams are {all}")))
                }
            }
        };
        settings.iter().map(sorted).collect::<Result<_>>().map(Self)
    }

    fn of(&self, team: Option<usize>) -> impl Iterator<Item = &Setting> {
        [None]
            .into_iter()
            .chain(team.map(Some))
            .flat_map(|whose| self.0.iter().filter(move |one| one.0 == whose))
            .map(|one| &one.1)
    }

    /// The save's values, with those settings that change one of them or that `are_shown` here.
    fn used(
        &self,
        keys: &Map<String, Value>,
        team: Option<usize>,
        are_shown: impl Fn(&str) -> bool,
    ) -> IndexMap<String, Used> {
        let found = |(key, value): (&String, &Value)| match value {
            Value::Null => (key.clone(), Used { value: usual(key), from: "not found" }),
            _ => (
                key.clone(),
                Used { value: value.clone(), from: if key == "units" { "estimate" } else { "save" } },
            ),
        };
        let mut used: IndexMap<_, _> = keys.iter().map(found).collect();
        for Setting { key, value } in self
            .of(team)
            .filter(|setting| keys.contains_key(&fold(&setting.key)) || are_shown(&fold(&setting.key)))
        {
            used.insert(fold(key), Used { value: value.to_json(), from: "--set" });
        }
        if used.get("administration").is_some_and(|given| given.from == "--set") {
            used.retain(|key, value| key != "admin_experience" || value.from == "--set");
        }
        used
    }

    /// The call, and whether its speed is known.
    fn attempt(&self, layers: &[&Map<String, Value>], team: Option<usize>) -> Result<(Call, bool)> {
        let place = Place::Argument("the save".into());
        let node = |key: &str, value: &Value| parse_argument(key, &value.to_string(), &place);
        let mut draft = Draft::new(parse_argument(
            "the call",
            "{ game = 'reinforcement', support_points = 1000, units = [{ walk = 0 }] }",
            &place,
        )?);
        let or_usual = |key: &str, value: &Value| if value.is_null() { usual(key) } else { value.clone() };
        let saved = layers
            .iter()
            .copied()
            .flatten()
            .map(|(key, value)| (key, or_usual(key, value)))
            .filter(|(_, value)| !value.is_null());
        let saved: Vec<Setting> = saved
            .map(|(key, value)| node(key, &value).map(|value| Setting { key: key.clone(), value }))
            .try_collect()?;
        // The experience in the save goes with the save's own target number.
        let is_stale = self.of(team).any(|setting| fold(&setting.key) == "administration");
        let all = || {
            saved
                .iter()
                .filter(|setting| !(is_stale && setting.key == "admin_experience"))
                .chain(self.of(team))
        };
        all().try_for_each(|setting| draft.set(setting, &NoFiles))?;

        let attempt = Call::read(draft.fields()?, &KIND.numbers)?;
        Ok((
            attempt,
            all().any(|setting| fold(&setting.key) == "units" || fold(&setting.key).ends_with("walk")),
        ))
    }
}

fn is_a_teams(key: &str) -> bool {
    ["role", "tactics", "leader_attributes", "edge", "walk", "jump"].contains(&key)
        || key.starts_with("units")
}

impl Advice {
    pub fn new(name: &str, bytes: Vec<u8>, settings: &[Setting], by_turn: i32) -> Result<Self> {
        let rules = settings
            .iter()
            .rfind(|setting| fold(&setting.key) == "rules")
            .and_then(|setting| setting.value.as_text());
        let mut save = MekhqSave::open(name, bytes, rules)?;
        let (overrides, shared) = (Overrides::new(settings, &save.combat_teams)?, save.keys());
        overrides.attempt(&[&shared], None)?;

        let mut team_values = Vec::new();
        for (number, team) in save.combat_teams.iter_mut().enumerate() {
            let (mut attempt, has_speed) = overrides.attempt(&[&shared, &team.keys()], Some(number))?;
            attempt.situation.strategy = 0;
            team.arrival_turn_at_strategy_0 = has_speed.then(|| attempt.undelayed_turn());
            let is_its_own = |key: &str| {
                is_a_teams(key)
                    || overrides.0.iter().any(|one| one.0 == Some(number) && fold(&one.1.key) == key)
            };
            team_values.push(overrides.used(&team.keys(), Some(number), is_its_own));
            if !has_speed && !team.units.is_empty() {
                save.missing.push(format!("the movement of {}, so its turn is left out: add --set {id}.walk=N and --set {id}.jump=N", team.name, id = team.id));
            }
        }
        for offer in &mut save.contract_offers {
            offer.target_if_accepted =
                overrides.attempt(&[&shared, &offer.keys], None)?.0.target().map(|target| target.total());
        }
        let scenarios: Vec<Briefing> =
            save.open.iter().map(|open| brief(open, &save, &overrides, by_turn)).try_collect()?;
        let is_shared = |key: &str| {
            !is_a_teams(key) && scenarios.iter().all(|scenario| !scenario.values.contains_key(key))
        };
        Ok(Self { values: overrides.used(&shared, None, is_shared), team_values, by_turn, scenarios, save })
    }
}

fn brief(open: &OpenScenario, save: &MekhqSave, overrides: &Overrides, by_turn: i32) -> Result<Briefing> {
    let (mut keys, mut notes, shared) = (open.keys.clone(), open.notes.clone(), save.keys());
    let primary = open.primary.first().map(|id| save.commanders.get(id));
    // Where facilities do not count, even their balance would only give hidden ones away.
    if ["current", "legacy"].contains(&save.rules.as_str()) {
        keys.retain(|key, _| !key.ends_with("_facilities"));
    }
    let strategy = primary.map_or(Some(0), |leader| Some(leader?.strategy.map_or(0, |skill| skill.total)));
    keys.insert("strategy".to_owned(), strategy.into());
    notes.extend(
        primary
            .is_none()
            .then(|| "It has no primary force yet, so these odds are with a Strategy of 0.".to_owned()),
    );

    let mut forces = Vec::new();
    for (number, team) in save.combat_teams.iter().enumerate() {
        let (attempt, has_speed) = overrides.attempt(&[&shared, &keys, &team.keys()], Some(number))?;
        let bars = [
            (team.is_committed || open.primary.contains(&team.id), "it is committed to a scenario"),
            (attempt.situation.role == Role::Reserve, "it is in reserve"),
            (team.units.is_empty(), "it has no units"),
            (open.failed.contains(&team.id), "it has failed a call to this scenario"),
            (open.elsewhere.contains(&team.id), "it is in the field in another sector"),
            (open.here.contains(&team.id) && save.rules == "current", "it is in the field"),
        ];
        let barred =
            bars.into_iter().find(|bar| bar.0).map(|bar| bar.1).or(attempt.obstacle()).map(str::to_owned);
        if barred.is_none() && open.contract_id.is_some_and(|id| id != team.mission_id) {
            notes.push(format!(
                "{} is ranked, but must first be assigned to this contract in MekHQ.",
                team.name
            ));
        }
        let odds = barred.is_none().then(|| CallOdds::of(&attempt, has_speed.then_some(by_turn)));
        forces.push(Candidate { force: team.name.clone(), odds, barred });
    }
    Ok(Briefing {
        name: open.name.clone(),
        contract: open.contract.clone(),
        sector: open.sector.clone(),
        battle: open.battle.clone(),
        required: open.is_required,
        values: overrides.used(&keys, None, |_| false),
        notes,
        forces: Candidate::ranked(forces.into_iter()),
    })
}
