//! Reads the parts of a save that affect a call for reinforcements, and lists what is odd or missing in them.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::administrators;
use super::contracts::{self, ActiveContract, ContractTerms, our_word};
use super::people::{MekhqPerson, PersonReader};
use super::teams::{self, Team, TeamReader};
use super::values::{CallValues, Reading, Unknown, ValueSource, or_default, or_null};
use super::version::MekhqVersion;
use super::xml::Element;
use crate::input::Result;
use crate::text::{fold, shorten};

/// The children of the save's root that are read. The rest are dropped during parsing, to save memory.
const NEEDED_ELEMENTS: &str = "info|campaignOptions|skillTypes|humanResources|personnel|forces|formations|lances|combatTeams|units|parts|missions|contractMarket";

/// MekHQ's base target number, where a campaign does not choose its own.
const DEFAULT_BASE_TARGET: i32 = 7;

/// Users rely on its JSON: add keys, but never rename or remove one. Words in capitals are the save's own.
#[derive(Serialize)]
pub struct MekhqSave {
    /// The version of MekHQ that wrote the save.
    pub version: String,
    pub name: String,
    pub date: Option<String>,
    /// The name of the rule set by which it was read.
    pub rules: String,
    pub own_skill: Option<String>,
    pub options: CampaignOptions,
    pub counts: SaveCounts,
    pub senior_admin_command: Option<MekhqPerson>,
    pub admin_transport: Vec<MekhqPerson>,
    pub combat_teams: Vec<Team>,
    pub warnings: Vec<String>,
    /// What was looked for, and not found or not understood.
    pub missing: Vec<String>,
    /// Those of the `warnings` that are about its rules.
    #[serde(skip)]
    pub(super) rule_warnings: Vec<String>,
    /// Whether all its odds rest on an assumption, which is among the `warnings` or the `missing`.
    #[serde(skip)]
    pub(super) has_assumptions: bool,
    /// The values that are the same for every call in the campaign.
    #[serde(skip)]
    pub(super) values: CallValues,
    #[serde(skip)]
    pub(super) contracts: Vec<ActiveContract>,
    #[serde(skip)]
    pub(super) offers: Vec<ContractTerms>,
    /// The ids of the forces that are in the field, in any sector.
    #[serde(skip)]
    pub(super) deployed_forces: HashSet<i32>,
    /// Each force's leader, by the force's id.
    #[serde(skip)]
    pub(super) commanders: HashMap<i32, MekhqPerson>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CampaignOptions {
    pub strat_con_play_type: Option<String>,
    #[serde(serialize_with = "or_null")]
    pub reinforcement_base_target_number: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub use_fatigue: Reading<bool>,
    #[serde(serialize_with = "or_null")]
    pub fatigue_rate: Reading<i32>,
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

fn is_needed(element: &Element) -> bool {
    element.is(NEEDED_ELEMENTS) || contracts::holds_contracts(element)
}

impl MekhqSave {
    /// `rules` overrides the rule set that goes with the save's version.
    pub fn open(name: &str, bytes: Vec<u8>, rules: Option<&str>) -> Result<Self> {
        let root = &Element::parse(name, bytes, is_needed)?;
        let version = MekhqVersion::parse(root.attribute("version"));
        let rules = fold(rules.unwrap_or(version.unwrap_or(MekhqVersion::NEWEST_KNOWN).rules()));

        let person_reader = PersonReader::new(root, rules == "current");
        let mut missing = person_reader.missing();
        let people = [root.all("humanResources/personnel/person"), root.all("personnel/person")].concat();
        let people = people.into_iter().map(|person| person_reader.read(person)).collect_vec();
        let senior = administrators::senior(&people, &mut missing);
        let team_reader = TeamReader::new(root, &people);
        let combat_teams = team_reader.teams(&mut missing);
        let contracts = contracts::active_contracts(root, &mut missing);
        let sectors = contracts.iter().flat_map(|contract| &contract.sectors);

        let mut save = Self {
            version: root.attribute("version").to_owned(),
            name: root.text("info/name").unwrap_or("MekHQ campaign").to_owned(),
            date: root.text("info/calendar").map(str::to_owned),
            rules,
            own_skill: root.uppercase("info/reputation/averageSkillLevel"),
            options: CampaignOptions::read(root),
            counts: SaveCounts {
                personnel: people.len(),
                active_personnel: people.iter().filter(|person| person.employment.is_active()).count(),
                units: root.all("units/unit").len(),
                forces: teams::all_forces(root).len(),
                combat_teams: combat_teams.len(),
                active_contracts: contracts.len(),
                open_scenarios: sectors.clone().map(|sector| sector.open_scenarios.len()).sum(),
            },
            senior_admin_command: senior.clone().ok().flatten().cloned(),
            admin_transport: administrators::for_transport(&people),
            commanders: team_reader.commanders(&combat_teams),
            combat_teams,
            warnings: Vec::new(),
            rule_warnings: Vec::new(),
            missing,
            has_assumptions: false,
            values: CallValues::default(),
            deployed_forces: sectors.flat_map(|sector| &sector.deployed_forces).copied().collect(),
            contracts,
            offers: contracts::offers(root),
        };
        save.values = save
            .rule_values(version)
            .with(&administrators::values(&senior))
            .with(&save.option_values(version));
        save.list_what_people_lack();
        save.add_warnings(version);
        Ok(save)
    }

    /// Whether facilities change the target number under its rules.
    pub fn counts_facilities(&self) -> bool {
        !["current", "legacy"].contains(&self.rules.as_str())
    }

    /// Covers the people who affect a call: the senior administrator, and the leaders of teams and primary forces.
    fn list_what_people_lack(&mut self) {
        let leaders = self.combat_teams.iter().filter_map(|team| team.leader.as_ref());
        let sectors = self.contracts.iter().flat_map(|contract| &contract.sectors);
        let scenarios = sectors.flat_map(|sector| &sector.open_scenarios);
        let commanders =
            scenarios.filter_map(|open| self.commanders.get(open.primary.first()?.as_ref().ok()?));
        let people = self.senior_admin_command.iter().chain(leaders).chain(commanders);
        for person in people.unique_by(|person| &person.id) {
            self.missing.extend(person.missing());
            self.has_assumptions |= !person.assumed_attributes().is_empty();
        }
        if let Some(senior) = &self.senior_admin_command
            && senior.employment.has_assumed_status()
        {
            self.missing.push(format!("{}'s status, so they are taken as active", senior.name));
            self.has_assumptions = true;
        }
    }

    /// Lists the reasons why MekHQ's own figures may differ from ours.
    fn add_warnings(&mut self, version: Option<MekhqVersion>) {
        let release = format!("MekHQ {}", shorten(&self.version));
        if version.is_some_and(MekhqVersion::had_other_numbers) {
            self.warnings.push(format!(
                "{release} had numbers of its own, so its target may differ from these rules'."
            ));
        }
        if version > Some(MekhqVersion::NEWEST_KNOWN) {
            self.warnings
                .push(format!("{release} is newer than any that Sandtable knows, so its rules may differ."));
        }
        if let Some(play_type) = &self.options.strat_con_play_type
            && play_type != "NORMAL"
        {
            let play_type = shorten(play_type);
            self.warnings.push(format!(
                "The play type is {play_type}, not NORMAL, so calls may work otherwise or be free."
            ));
        }
        self.rule_warnings = self.warnings.clone();
        let mut sectors = self.contracts.iter().flat_map(|contract| &contract.sectors);
        if let Some(cause) = sectors.find_map(|sector| sector.unknown_deployed_force.as_ref()) {
            self.warnings
                .push(cause.assumption("The id of a force in the field", "your team is not that force"));
        }
        self.has_assumptions |= !self.warnings.is_empty();

        self.warnings.extend(self.contracts.iter().filter_map(|contract| contract.assumption.clone()));
        if self.rules == "current" {
            let warning = "Injuries, age and some abilities shift attributes, so MekHQ's figure may differ for such a person.";
            self.warnings.push(warning.to_owned());
        }
        for team in &self.combat_teams {
            let name = &team.name;
            if let Err(Unknown::NotUnderstood(role)) = team.known_role() {
                self.warnings.push(format!("{name} has the unknown role `{role}`."));
            }
            if team.role == "FRONTLINE" && version == Some(MekhqVersion::FRONTLINE_MAY_FIGHT) {
                self.warnings.push(format!(
                    "{name}'s role FRONTLINE is read as defend, but in {release} it may be fight."
                ));
            }
        }
    }

    /// The rule set, and the campaign's change to it.
    fn rule_values(&self, version: Option<MekhqVersion>) -> CallValues {
        let mut values = CallValues::default();
        let unknown_version = match self.version.as_str() {
            "" => Unknown::NotFound,
            text => Unknown::not_understood(text),
        };
        values.add_saved("rules", version.map(|_| self.rules.as_str()).ok_or(unknown_version));
        if self.rules == "current" {
            let saved = self.options.reinforcement_base_target_number.clone();
            let source = match saved {
                Ok(_) => ValueSource::Save,
                Err(_) if version.is_some_and(|known| known < MekhqVersion::SAVES_BASE_TARGET) => {
                    ValueSource::Default
                }
                Err(_) => ValueSource::Assumed,
            };
            values.add("options.base_target", or_default(saved, DEFAULT_BASE_TARGET), source);
        }
        values
    }

    /// The values that depend on the campaign's other options.
    fn option_values(&self, version: Option<MekhqVersion>) -> CallValues {
        let options = &self.options;
        let mut values = CallValues::default();
        if self.rules != "current"
            && let Some(own_skill) = self.own_skill_value(version)
        {
            values.add_saved("own_skill", own_skill);
        }
        let source = if options.use_fatigue.is_ok() { ValueSource::Save } else { ValueSource::Default };
        let uses_fatigue = or_default(options.use_fatigue.clone(), false);
        let rate =
            uses_fatigue.and_then(|is_used| if is_used { options.fatigue_rate.clone() } else { Ok(0) });
        values.add("fatigue_rate", rate, source);
        values
    }

    /// `None` unless the unit is rated by Campaign Operations, or may be.
    fn own_skill_value(&self, version: Option<MekhqVersion>) -> Option<Reading<Value>> {
        let saved = self.own_skill.as_deref().ok_or(Unknown::NotFound);
        // Later versions have no such option.
        let should_have_method = version.is_some_and(|version| version.rules() != "current");
        match self.options.unit_rating_method.as_deref() {
            Some("CAMPAIGN_OPS") => Some(saved.and_then(|saved| our_word("own_skill", saved))),
            Some("NONE" | "FLD_MAN_MERCS_REV") => None,
            Some(method) => Some(Err(Unknown::not_understood(method))),
            None => (should_have_method && saved.is_ok()).then_some(Err(Unknown::NotFound)),
        }
    }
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
