//! What a save holds that bears on a call for reinforcements.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use super::contracts::{self, Open};
use super::people::{Person, Skills};
use super::teams::{self, Team};
use super::xml::Element;
use crate::games::reinforcement::Skill;
use crate::input::Result;
use crate::text::{fold, shorten};

/// Its JSON is a promise: add, but never rename or remove. Words in capitals are the save's own.
#[derive(Serialize)]
pub struct Save {
    /// MekHQ's.
    pub version: String,
    pub name: String,
    pub date: Option<String>,
    pub rules: String,
    pub own_skill: Option<String>,
    pub options: Options,
    pub counts: Counts,
    pub senior_admin_command: Option<Person>,
    pub admin_transport: Vec<Person>,
    pub combat_teams: Vec<Team>,
    pub contract_offers: Vec<Offer>,
    pub warnings: Vec<String>,
    /// What was looked for and not found.
    pub missing: Vec<String>,
    #[serde(skip)]
    pub(super) open: Vec<Open>,
    /// Each force's leader, by the force's id.
    #[serde(skip)]
    pub(super) commanders: HashMap<i32, Person>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub strat_con_play_type: Option<String>,
    pub reinforcement_base_target_number: Option<i32>,
    pub use_fatigue: Option<bool>,
    pub fatigue_rate: Option<i32>,
    pub unit_rating_method: Option<String>,
}

#[derive(Serialize)]
pub struct Counts {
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
pub struct Offer {
    pub id: Option<i32>,
    pub name: String,
    pub command_rights: Option<String>,
    pub ally_skill: Option<String>,
    pub enemy_skill: Option<String>,
    pub morale_level: Option<String>,
    pub required_combat_teams: Option<i32>,
    /// Before any facility.
    #[serde(rename = "target_if_accepted")]
    pub target_if_accepted: Option<i32>,
    #[serde(skip)]
    pub(super) keys: Map<String, Value>,
}

/// The rule set of a version, and whether that release had numbers of its own.
pub(super) fn rules_of(version: &str) -> Option<(&'static str, bool)> {
    let mut parts = version.split(|mark: char| !mark.is_ascii_digit()).map(|part| part.parse::<u32>().ok());
    Some(match [parts.next()??, parts.next()??, parts.next().flatten().unwrap_or(0)] {
        [0, ..50, _] | [0, 50, ..2] => ("legacy", false),
        [0, 50, 2..5] => ("amended", true),
        [0, 50, 5..7] => ("current", true),
        _ => ("current", false),
    })
}

impl Save {
    /// `rules` overrides the rule set that goes with the save's version.
    pub fn open(name: &str, bytes: Vec<u8>, rules: Option<&str>) -> Result<Self> {
        let parts = "info|campaignOptions|skillTypes|humanResources|personnel|forces|formations|lances|combatTeams|units|parts|missions|contractMarket";
        let root = &Element::parse(name, bytes, |part| {
            part.is(parts) || part.descendants().iter().any(|one| one.is("contract"))
        })?;
        let (version, mut warnings, mut missing) = (root.attribute("version"), Vec::new(), Vec::new());
        let (own_rules, is_adjusted) = rules_of(version).unwrap_or_else(|| {
            missing.push("MekHQ's version, so the current rules are used".to_owned());
            ("current", false)
        });
        let rules = rules.map_or(own_rules.to_owned(), fold);
        warnings.extend(is_adjusted.then(|| {
            format!(
                "MekHQ {} had numbers of its own, so its target may differ from these rules'.",
                shorten(version)
            )
        }));
        warnings.extend((rules == "current").then(|| "Injuries, age and some abilities shift attributes, so MekHQ's figure may differ for such a person.".to_owned()));

        let option = |name: &str| format!("campaignOptions/{name}");
        let options = Options {
            strat_con_play_type: root.word(&option("stratConPlayType")),
            reinforcement_base_target_number: root.number(&option("reinforcementBaseTargetNumber")),
            use_fatigue: root.flag(&option("useFatigue")),
            fatigue_rate: root.number(&option("fatigueRate")),
            unit_rating_method: root.word(&option("unitRatingMethod")),
        };
        let odd_play = options.strat_con_play_type.as_ref().filter(|kind| *kind != "NORMAL");
        warnings.extend(odd_play.map(|kind| {
            format!("The play type is {}, not NORMAL, so calls may work otherwise or be free.", shorten(kind))
        }));

        let skills = Skills::read(root, rules == "current", &mut missing);
        let people = [root.all("humanResources/personnel/person"), root.all("personnel/person")].concat();
        let people = people.into_iter().map(|person| skills.person(person)).collect_vec();
        let in_branch = |branch| people.iter().filter(move |person| person.administers(branch)).cloned();
        let skill = |person: &Person| Reverse(person.administration.map(|skill| skill.total));
        let combat_teams = teams::read(root, &people, &mut missing);
        let odd_roles = combat_teams.iter().filter(|team| team.known_role().is_none());
        warnings.extend(odd_roles.map(|team| {
            format!("{} has the unknown role `{}`, which is taken as defend.", team.name, shorten(&team.role))
        }));
        let active = contracts::active(root);
        let open = contracts::open_scenarios(&active);
        let offer = |offer: &Element| Offer {
            id: offer.attribute("id").parse().ok(),
            name: offer.text("name").unwrap_or_default().to_owned(),
            command_rights: offer.word("commandRights"),
            ally_skill: offer.word("allySkill"),
            enemy_skill: offer.word("enemySkill"),
            morale_level: offer.word("moraleLevel"),
            required_combat_teams: offer.number("requiredCombatTeams|requiredLances"),
            target_if_accepted: None,
            keys: contracts::keys(offer),
        };
        let senior_admin_command = in_branch("COMMAND")
            .min_by_key(|person| (Reverse((person.rank, person.rank_level)), skill(person)));
        for person in senior_admin_command.iter().chain(combat_teams.iter().flat_map(|team| &team.leader)) {
            missing.extend(person.gaps.iter().map(|gap| format!("{}'s {gap}", person.name)));
        }
        Ok(Self {
            version: version.to_owned(),
            name: root.text("info/name").unwrap_or("MekHQ campaign").to_owned(),
            date: root.text("info/calendar").map(str::to_owned),
            own_skill: root.word("info/reputation/averageSkillLevel"),
            counts: Counts {
                personnel: people.len(),
                active_personnel: people.iter().filter(|person| person.is_active).count(),
                units: root.all("units/unit").len(),
                forces: teams::forces(root).len(),
                combat_teams: combat_teams.len(),
                active_contracts: active.len(),
                open_scenarios: open.len(),
            },
            senior_admin_command,
            admin_transport: in_branch("TRANSPORT").sorted_by_key(skill).collect(),
            contract_offers: root.all("contractMarket/mission").into_iter().map(offer).collect(),
            commanders: teams::commanders(root, &people)
                .chain(combat_teams.iter().filter_map(|team| Some((team.id, team.leader.clone()?))))
                .collect(),
            rules,
            options,
            combat_teams,
            warnings,
            missing,
            open,
        })
    }

    /// The keys that every call in the campaign has. A null is one that was not found.
    pub(super) fn keys(&self) -> Map<String, Value> {
        let (options, senior) = (&self.options, self.senior_admin_command.as_ref());
        let skill = senior.and_then(|senior| senior.administration);
        let uses_own_skill =
            options.unit_rating_method.as_deref() == Some("CAMPAIGN_OPS") && self.rules != "current";
        let own_skill =
            self.own_skill.as_deref().map(fold).filter(|word| Skill::WORDS.contains(&word.as_str()));
        let keys = [
            Some(("rules", self.rules.as_str().into())),
            (self.rules == "current")
                .then(|| ("options.base_target", options.reinforcement_base_target_number.into())),
            Some((
                "administration",
                skill.map_or((if senior.is_some() { "unskilled" } else { "absent" }).into(), |skill| {
                    skill.target.into()
                }),
            )),
            skill.map(|skill| ("admin_experience", skill.experience.word().into())),
            senior.map(|senior| ("coordinator", senior.coordinator.into())),
            uses_own_skill.then(|| ("own_skill", own_skill.into())),
            Some((
                "fatigue_rate",
                options
                    .use_fatigue
                    .and_then(|is_used| if is_used { options.fatigue_rate } else { Some(0) })
                    .into(),
            )),
        ];
        keys.into_iter().flatten().map(|(key, value): (&str, Value)| (key.to_owned(), value)).collect()
    }
}
