//! What never changes in a campaign: its rules, the contract, the staff and the forces.

use std::cmp::Reverse;
use std::sync::Arc;

use jiff::civil::Date;

use super::numbers::{self, BUILT_IN, ContractType, Numbers, RuleSet};
use super::opening::{Opening, OpeningReader};
use super::sector_plan::SectorPlan;
use super::starter_keys::{
    CampaignHouseRules, ContractKeys, Duty, ForceKeys, MONTH_LIMIT, PersonKeys, StarterKeys,
};
use crate::games::battle::{self, BattleRules};
use crate::games::reinforcement::{self, Administration, CallRules, Rights, Role, Skill, Tactics};
use crate::input::{Node, Result};
use crate::journal::dates;
use crate::keys::{Keys, refuse_misplaced};
use crate::sorting::SharedSorted;
use crate::text::{fold, shorten};

/// The kind of unit that a force fields if it lists no troops.
const ARMOR: &str = "armor";

pub struct CampaignSetup {
    pub title: String,
    pub rules: Arc<CallRules>,
    pub(super) numbers: Numbers,
    pub(super) rule_set: RuleSet,
    pub(super) battle_rules: BattleRules,
    pub has_house_rules: bool,
    pub contract: Contract,
    pub(super) own_skill: Option<Skill>,
    pub(super) fatigue_rate: i32,
    /// The administrator who makes the calls.
    pub senior: Option<Person>,
    /// Those who earn support points, the most skilled first.
    pub(super) transport: Vec<Person>,
    pub forces: Vec<Force>,
    pub(super) sectors: Option<Vec<SectorPlan>>,
    pub(super) opening: Opening,
    pub notes: Vec<String>,
}

pub struct Contract {
    pub kind: String,
    pub start: Date,
    pub end: Date,
    pub required_forces: i32,
    pub rights: Rights,
    pub employer_skill: Skill,
    pub enemy_skill: Skill,
    /// What the enemy's nature adds to its morale roll.
    pub(super) enemy: i32,
}

#[derive(Clone)]
pub struct Person {
    pub name: String,
    pub administration: Administration,
    pub(super) experience: Option<Skill>,
    pub(super) is_coordinator: bool,
}

pub struct Force {
    pub name: String,
    pub leader: Option<String>,
    pub(super) role: Role,
    pub tactics: Tactics,
    pub(super) strategy: i32,
    pub(super) edge: i32,
    pub(super) attributes: i32,
    pub speed: i32,
    /// At full strength, by their kinds' numbers in the roster.
    pub(super) troops: Vec<(usize, u64)>,
}

impl CampaignSetup {
    /// Reads a starter whose house rules are all tables.
    pub(super) fn from_keys(starter: &Node) -> Result<Self> {
        if let Some(game) = starter.entry("game") {
            let error = game.misplaced("this is a scenario, and not a campaign's starter");
            return Err(error
                .command_hint("this is a scenario; `sandtable new campaign` prints a campaign's starter"));
        }
        refuse_misplaced(starter, StarterKeys::keys())?;
        let keys = StarterKeys::read(starter)?;
        let has_house_rules = keys.house_rules.is_some();
        let house_rules =
            keys.house_rules.map_or_else(|| CampaignHouseRules::read(&Node::empty_table()), Ok)?;

        let call_numbers = reinforcement::KIND.numbers.overlaid(&house_rules.reinforcement);
        let rules = CallRules::read(&call_numbers, &keys.rules, &keys.options)?;
        let (numbers, rule_set) = numbers::read(&BUILT_IN.overlaid(&house_rules.campaign), &rules.name)?;
        let mut battle_numbers = battle::KIND.numbers.overlaid(&house_rules.battle);
        battle_numbers.set(&["roster".to_owned(), ARMOR.to_owned()], &numbers.battles.armor, &[])?;
        let battle_rules = BattleRules::read(&battle_numbers, keys.roster.as_ref())?;

        let forces = read_forces(&keys.forces, &rules, &numbers, &battle_rules)?;
        let contract = Contract::read(&keys.contract, &numbers)?;
        let sectors = keys
            .sectors
            .map(|listed| SectorPlan::read_all(&listed, &numbers, contract.required_forces))
            .transpose()?;
        let listed_sectors = sectors.as_deref().unwrap_or_default();
        let reader = OpeningReader {
            contract: &contract,
            forces: &forces,
            sectors: listed_sectors,
            placed: Vec::new(),
        };
        let opening = reader.read(keys.opening)?;
        let staff = keys.staff.unwrap_or_default();
        let on_duty =
            |duty| staff.iter().filter(move |person| person.active && person.duties.contains(&duty));
        let senior =
            on_duty(Duty::Command).min_by_key(|person| (Reverse(person.rank), person.administration));
        let transport = on_duty(Duty::Transport).shared_sorted_by_key(|person| person.administration);
        Ok(Self {
            title: keys.title,
            own_skill: keys.own_skill,
            fatigue_rate: keys.fatigue_rate,
            senior: senior.map(Person::new),
            transport: transport.map(Person::new).collect(),
            notes: keys.notes.unwrap_or_default(),
            sectors,
            opening,
            rules: Arc::new(rules),
            has_house_rules,
            contract,
            numbers,
            rule_set,
            battle_rules,
            forces,
        })
    }

    /// Whether a rout of the enemy wins the contract at once.
    pub fn is_won_by_a_rout(&self) -> bool {
        self.contract_type().rout_ends_it
    }

    pub(super) fn contract_type(&self) -> &ContractType {
        &self.numbers.contracts[&self.contract.kind]
    }
}

impl Contract {
    fn read(node: &Node, numbers: &Numbers) -> Result<Self> {
        let keys = ContractKeys::read(node)?;
        let start = keys.start;
        let end = match (keys.end, keys.months) {
            (Some(end), _) if (start..=dates::months_after(start, MONTH_LIMIT)).contains(&end) => end,
            (Some(_), _) => {
                let error = node.entry("end").unwrap_or(node).refusal();
                return Err(error.hint("a contract ends after its start, and within 100 years"));
            }
            (None, Some(months)) => dates::months_after(start, months),
            (None, None) => return Err(node.missing("months")),
        };
        let kind = keys.kind.word(numbers.contracts.keys().map(String::as_str))?;
        let enemy = keys.enemy.word(numbers.morale.enemy.keys().map(String::as_str))?;
        Ok(Self {
            kind: numbers.contracts.keys()[kind].clone(),
            start,
            end,
            required_forces: keys.required_forces,
            rights: keys.command_rights,
            employer_skill: keys.employer_skill,
            enemy_skill: keys.enemy_skill,
            enemy: numbers.morale.enemy[enemy],
        })
    }
}

impl Person {
    fn new(keys: &PersonKeys) -> Self {
        Self {
            name: keys.name.clone(),
            administration: keys.administration,
            experience: keys.admin_experience,
            is_coordinator: keys.coordinator,
        }
    }
}

fn read_forces(
    listed: &[Node],
    rules: &CallRules,
    numbers: &Numbers,
    battle_rules: &BattleRules,
) -> Result<Vec<Force>> {
    let mut forces: Vec<Force> = Vec::new();
    for node in listed {
        let force = Force::read(node, rules, numbers, battle_rules)?;
        if forces.iter().any(|other| fold(&other.name) == fold(&force.name)) {
            return Err(node
                .error(format!("two forces are called {}", shorten(&force.name)))
                .hint("rename one"));
        }
        forces.push(force);
    }
    Ok(forces)
}

impl Force {
    fn read(node: &Node, rules: &CallRules, numbers: &Numbers, battle_rules: &BattleRules) -> Result<Self> {
        let keys = ForceKeys::read(node)?;
        let troops = match keys.troops {
            Some(troops) => troops,
            None => {
                let armor = numbers.battles.troops_per_unit * keys.units.len() as u64;
                Node::from_json("troops", "troops", &serde_json::json!({ARMOR: armor}))
            }
        };
        Ok(Self {
            troops: battle_rules.roster().units(&troops, &keys.name)?,
            speed: reinforcement::speed(&keys.units, rules),
            name: keys.name,
            leader: keys.leader,
            role: keys.role,
            tactics: keys.tactics,
            strategy: keys.strategy,
            edge: keys.edge,
            attributes: keys.leader_attributes,
        })
    }
}
