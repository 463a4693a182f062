//! Reads the parts of a save that affect a call for reinforcements, and lists what is odd or missing in them.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::CallKeys;
use super::contracts::{self, OpenScenario};
use super::people::{MekhqPerson, PersonReader};
use super::teams::{self, Team, TeamReader};
use super::xml::Element;
use crate::games::reinforcement::Skill;
use crate::input::Result;
use crate::text::{fold, shorten};

/// The children of the save's root that are read. The rest are dropped during parsing, to save memory.
const NEEDED_ELEMENTS: &str = "info|campaignOptions|skillTypes|humanResources|personnel|forces|formations|lances|combatTeams|units|parts|missions|contractMarket";

/// Users rely on its JSON: add keys, but never rename or remove one. Words in capitals are the save's own.
#[derive(Serialize)]
pub struct MekhqSave {
    /// The version of MekHQ that wrote the save.
    pub version: String,
    pub name: String,
    pub date: Option<String>,
    /// The name of the rule set that is used.
    pub rules: String,
    pub own_skill: Option<String>,
    pub options: CampaignOptions,
    pub counts: SaveCounts,
    pub senior_admin_command: Option<MekhqPerson>,
    pub admin_transport: Vec<MekhqPerson>,
    pub combat_teams: Vec<Team>,
    pub contract_offers: Vec<ContractOffer>,
    pub warnings: Vec<String>,
    /// What was looked for and not found.
    pub missing: Vec<String>,
    #[serde(skip)]
    pub(super) open: Vec<OpenScenario>,
    /// Each force's leader, by the force's id.
    #[serde(skip)]
    pub(super) commanders: HashMap<i32, MekhqPerson>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CampaignOptions {
    pub strat_con_play_type: Option<String>,
    pub reinforcement_base_target_number: Option<i32>,
    pub use_fatigue: Option<bool>,
    pub fatigue_rate: Option<i32>,
    pub unit_rating_method: Option<String>,
}

#[derive(Serialize)]
pub struct SaveCounts {
    pub personnel: usize,
    pub active_personnel: usize,
    pub units: usize,
    pub forces: usize,
    pub combat_teams: usize,
    pub active_contracts: usize,
    pub open_scenarios: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ContractOffer {
    pub id: Option<i32>,
    pub name: String,
    pub command_rights: Option<String>,
    pub ally_skill: Option<String>,
    pub enemy_skill: Option<String>,
    pub morale_level: Option<String>,
    pub required_combat_teams: Option<i32>,
    /// The target number of a call under this contract, without any facilities.
    #[serde(rename = "target_if_accepted")]
    pub target_if_accepted: Option<i32>,
    #[serde(skip)]
    pub(super) keys: CallKeys,
}

/// The rule set for a version of MekHQ, and whether that release's numbers differed from the rule set's.
pub(super) fn rules_of(version: &str) -> Option<(&'static str, bool)> {
    let mut numbers = version.split(|character: char| !character.is_ascii_digit());
    let mut next_number = || numbers.next()?.parse::<u32>().ok();
    let (major, minor, patch) = (next_number()?, next_number()?, next_number().unwrap_or(0));
    Some(match [major, minor, patch] {
        [0, ..50, _] | [0, 50, ..2] => ("legacy", false),
        [0, 50, 2..5] => ("amended", true),
        [0, 50, 5..7] => ("current", true),
        _ => ("current", false),
    })
}

fn is_needed(element: &Element) -> bool {
    element.is(NEEDED_ELEMENTS) || element.self_and_descendants().iter().any(|inner| inner.is("contract"))
}

impl MekhqSave {
    /// `rules` overrides the rule set that goes with the save's version.
    pub fn open(name: &str, bytes: Vec<u8>, rules: Option<&str>) -> Result<Self> {
        let root = &Element::parse(name, bytes, is_needed)?;
        let version = root.attribute("version");
        let mut missing = Vec::new();
        let (version_rules, had_other_numbers) = rules_of(version).unwrap_or_else(|| {
            missing.push("MekHQ's version, so the current rules are used".to_owned());
            ("current", false)
        });
        let rules = rules.map_or(version_rules.to_owned(), fold);

        let person_reader = PersonReader::new(root, rules == "current", &mut missing);
        let people = [root.all("humanResources/personnel/person"), root.all("personnel/person")].concat();
        let people = people.into_iter().map(|person| person_reader.read(person)).collect_vec();
        let team_reader = TeamReader::new(root, &people);
        let combat_teams = team_reader.teams(&mut missing);
        let senior_admin_command = senior_command_administrator(&people);
        let leaders = combat_teams.iter().filter_map(|team| team.leader.as_ref());
        for person in senior_admin_command.iter().chain(leaders) {
            missing.extend(person.missing.iter().map(|value| format!("{}'s {value}", person.name)));
        }

        let contracts = contracts::active_contracts(root);
        let open = contracts::open_scenarios(&contracts);
        let mut save = Self {
            version: version.to_owned(),
            name: root.text("info/name").unwrap_or("MekHQ campaign").to_owned(),
            date: root.text("info/calendar").map(str::to_owned),
            rules,
            own_skill: root.uppercase("info/reputation/averageSkillLevel"),
            options: CampaignOptions::read(root),
            counts: SaveCounts {
                personnel: people.len(),
                active_personnel: people.iter().filter(|person| person.is_active).count(),
                units: root.all("units/unit").len(),
                forces: teams::all_forces(root).len(),
                combat_teams: combat_teams.len(),
                active_contracts: contracts.len(),
                open_scenarios: open.len(),
            },
            senior_admin_command,
            admin_transport: transport_administrators(&people),
            contract_offers: root
                .all("contractMarket/mission")
                .into_iter()
                .map(ContractOffer::read)
                .collect(),
            commanders: team_reader.commanders(&combat_teams),
            combat_teams,
            warnings: Vec::new(),
            missing,
            open,
        };
        save.add_warnings(had_other_numbers);
        Ok(save)
    }

    /// Lists the reasons why MekHQ's own figures may differ from ours.
    fn add_warnings(&mut self, had_other_numbers: bool) {
        if had_other_numbers {
            let version = shorten(&self.version);
            self.warnings.push(format!(
                "MekHQ {version} had numbers of its own, so its target may differ from these rules'."
            ));
        }
        if self.rules == "current" {
            let warning = "Injuries, age and some abilities shift attributes, so MekHQ's figure may differ for such a person.";
            self.warnings.push(warning.to_owned());
        }
        if let Some(play_type) = &self.options.strat_con_play_type
            && play_type != "NORMAL"
        {
            let play_type = shorten(play_type);
            self.warnings.push(format!(
                "The play type is {play_type}, not NORMAL, so calls may work otherwise or be free."
            ));
        }
        for team in self.combat_teams.iter().filter(|team| team.known_role().is_none()) {
            let (name, role) = (&team.name, shorten(&team.role));
            self.warnings.push(format!("{name} has the unknown role `{role}`, which is taken as defend."));
        }
    }

    /// The keys that are the same for every call in the campaign.
    pub(super) fn keys(&self) -> CallKeys {
        let options = &self.options;
        let mut keys = CallKeys::new();
        keys.insert("rules".into(), self.rules.as_str().into());
        if self.rules == "current" {
            keys.insert("options.base_target".into(), options.reinforcement_base_target_number.into());
        }

        if let Some(administrator) = &self.senior_admin_command {
            if let Some(skill) = administrator.administration {
                keys.insert("administration".into(), skill.target.into());
                keys.insert("admin_experience".into(), skill.experience.word().into());
            } else {
                keys.insert("administration".into(), "unskilled".into());
            }
            keys.insert("coordinator".into(), administrator.coordinator.into());
        } else {
            keys.insert("administration".into(), "absent".into());
        }

        if options.unit_rating_method.as_deref() == Some("CAMPAIGN_OPS") && self.rules != "current" {
            let word = self.own_skill.as_deref().map(fold);
            keys.insert("own_skill".into(), word.filter(|word| Skill::WORDS.contains(&word.as_str())).into());
        }
        let fatigue_rate = match options.use_fatigue {
            Some(true) => options.fatigue_rate.into(),
            Some(false) => 0.into(),
            None => Value::Null,
        };
        keys.insert("fatigue_rate".into(), fatigue_rate);
        keys
    }
}

fn administration_total(person: &MekhqPerson) -> Option<i32> {
    person.administration.map(|skill| skill.total)
}

/// The highest in rank, and then in skill. The first in the save wins a tie.
fn senior_command_administrator(people: &[MekhqPerson]) -> Option<MekhqPerson> {
    let seniority = |person: &MekhqPerson| (person.rank, person.rank_level, administration_total(person));
    let administrators = people.iter().filter(|person| person.administers("COMMAND"));
    administrators.min_by_key(|person| Reverse(seniority(person))).cloned()
}

/// The most skilled first.
fn transport_administrators(people: &[MekhqPerson]) -> Vec<MekhqPerson> {
    let administrators = people.iter().filter(|person| person.administers("TRANSPORT")).cloned();
    administrators.sorted_by_key(|person| Reverse(administration_total(person))).collect()
}

impl CampaignOptions {
    fn read(root: &Element) -> Self {
        let path = |name: &str| format!("campaignOptions/{name}");
        Self {
            strat_con_play_type: root.uppercase(&path("stratConPlayType")),
            reinforcement_base_target_number: root.number(&path("reinforcementBaseTargetNumber")),
            use_fatigue: root.flag(&path("useFatigue")),
            fatigue_rate: root.number(&path("fatigueRate")),
            unit_rating_method: root.uppercase(&path("unitRatingMethod")),
        }
    }
}

impl ContractOffer {
    fn read(offer: &Element) -> Self {
        Self {
            id: offer.attribute("id").parse().ok(),
            name: offer.text("name").unwrap_or_default().to_owned(),
            command_rights: offer.uppercase("commandRights"),
            ally_skill: offer.uppercase("allySkill"),
            enemy_skill: offer.uppercase("enemySkill"),
            morale_level: offer.uppercase("moraleLevel"),
            required_combat_teams: offer.number("requiredCombatTeams|requiredLances"),
            target_if_accepted: None,
            keys: contracts::contract_keys(offer),
        }
    }
}
