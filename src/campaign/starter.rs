//! What a campaign starts from, and what never changes in it: the contract, the staff and the forces.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use jiff::civil::Date;

use super::dates;
use super::numbers::{self, BUILT_IN, ContractType, Numbers, Regime};
use super::sectors::SectorPlan;
use crate::games::battle::{self, BattleRules};
use crate::games::reinforcement::{self, Administration, CallRules, Rights, Role, Skill, Tactics};
use crate::input::{Fields, Node, Result, argument};
use crate::scenario::{self, BundledKind, Loader, Setting};
use crate::text::{fold, shorten};

const KEYS: [&str; 12] = [
    "version",
    "title",
    "rules",
    "options",
    "own_skill",
    "fatigue_rate",
    "house_rules",
    "roster",
    "contract",
    "staff",
    "forces",
    "sectors",
];
const HOUSE_RULES: [&str; 3] = ["reinforcement", "campaign", "battle"];

/// A starter's keys, with any house rules written in, so that a save needs no other file.
#[derive(Clone)]
pub struct Starter(pub(super) Node);

impl Starter {
    pub fn open(name: &str, settings: &[Setting], loader: &dyn Loader) -> Result<Self> {
        let mut starter = Self(scenario::open(name, None, &[BundledKind::Campaign], loader)?);
        settings.iter().try_for_each(|setting| starter.set(setting))?;
        for part in HOUSE_RULES {
            if let Some(file) = starter
                .0
                .entry("house_rules")
                .and_then(|rules| rules.entry(part))
                .filter(|file| !file.is_table())
            {
                let rules = scenario::open(file.text()?, Some(file.place()), &[], loader)?;
                starter.set(&Setting { key: format!("house_rules.{part}"), value: rules })?;
            }
        }
        Ok(starter)
    }

    fn set(&mut self, setting: &Setting) -> Result<()> {
        let path = setting.key.split('.').map(str::to_owned).collect_vec();
        let replaces = match path.iter().map(|step| fold(step)).join(".").as_str() {
            "contract.months" => &["end"][..],
            "contract.end" => &["months"],
            _ => &[],
        };
        self.0.set(&path, &setting.value, replaces)
    }

    /// The same campaign under another rule set.
    pub fn under(&self, rule_set: &str) -> Result<CampaignSetup> {
        let mut starter = self.clone();
        starter.set(&Setting { key: "rules".to_owned(), value: argument(rule_set, "rules", rule_set) })?;
        CampaignSetup::read(&starter)
    }
}

pub struct CampaignSetup {
    pub title: String,
    pub rules: Arc<CallRules>,
    pub(super) numbers: Numbers,
    pub(super) regime: Regime,
    pub(super) battle_rules: BattleRules,
    pub has_house_rules: bool,
    pub contract: Contract,
    pub(super) own_skill: Option<Skill>,
    pub(super) fatigue_rate: i32,
    pub senior: Option<Person>,
    /// The most skilled first.
    pub(super) transport: Vec<Person>,
    pub forces: Vec<Force>,
    pub(super) sectors: Option<Vec<SectorPlan>>,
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
    rank: i32,
    /// Command, and transport.
    roles: [bool; 2],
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

/// A table's own keys. One that belongs at the top of the file is called misplaced.
pub(super) fn part<'a>(node: &'a Node, keys: &[&str]) -> Result<Fields<'a>> {
    node.without(&KEYS, "in TOML, move it above the first [heading]")?.fields(keys)
}

impl CampaignSetup {
    pub fn read(Starter(node): &Starter) -> Result<Self> {
        node.without(&["game"], "this is a scenario; `sandtable new campaign` prints a campaign's starter")?;
        let top = node.fields(&KEYS)?;
        let house_rules = top.read("house_rules", |rules| rules.fields(&HOUSE_RULES))?;
        let numbers_of = |part: &str, built_in: &Node| {
            let mut all = built_in.clone();
            house_rules.and_then(|rules| rules.get(part)).inspect(|changes| all.overlay(changes));
            all
        };
        let rules = CallRules::read(
            &numbers_of("reinforcement", &reinforcement::KIND.numbers),
            top.get("rules"),
            top.get("options"),
        )?;
        let (numbers, regime) = numbers::read(&numbers_of("campaign", &BUILT_IN), &rules.name)?;
        let mut battle_numbers = numbers_of("battle", &battle::KIND.numbers);
        battle_numbers.set(&["roster".to_owned(), "armor".to_owned()], &numbers.battles.armor, &[])?;
        let battle_rules = BattleRules::read(&battle_numbers, top.get("roster"))?;

        let staff =
            top.read("staff", |staff| staff.list(0..=1000, "at most 1,000 people"))?.unwrap_or_default();
        let staff = staff.iter().map(Person::read).flatten_ok().collect::<Result<Vec<_>>>()?;
        let in_role = |role: usize| staff.iter().filter(move |person| person.roles[role]).cloned();
        let listed = top.need("forces")?.list(1..=200, "1 to 200 forces")?;
        let forces = listed
            .iter()
            .map(|force| Force::read(force, &rules, &numbers, &battle_rules))
            .collect::<Result<Vec<_>>>()?;
        if let Some((force, node)) =
            forces.iter().zip(listed).duplicates_by(|(force, _)| fold(&force.name)).next()
        {
            return Err(node
                .error(format!("two forces are called {}", shorten(&force.name)))
                .hint("rename one"));
        }
        let contract = Contract::read(top.need("contract")?, &numbers)?;
        Ok(Self {
            title: top.read("title", Node::text)?.unwrap_or("Campaign").to_owned(),
            has_house_rules: house_rules.is_some(),
            own_skill: top.read("own_skill", Skill::read)?,
            fatigue_rate: top.read("fatigue_rate", numbers::percent)?.unwrap_or(1),
            senior: in_role(0).min_by_key(|person| (Reverse(person.rank), person.administration)),
            transport: in_role(1).sorted_by_key(|person| person.administration).collect(),
            sectors: top.read("sectors", |sectors| {
                SectorPlan::read_all(sectors, &numbers, contract.required_forces)
            })?,
            rules: Arc::new(rules),
            contract,
            numbers,
            regime,
            battle_rules,
            forces,
        })
    }

    pub(super) fn contract_type(&self) -> &ContractType {
        &self.numbers.contracts[&self.contract.kind]
    }
}

impl Contract {
    fn read(node: &Node, numbers: &Numbers) -> Result<Self> {
        let keys = [
            "type",
            "start",
            "end",
            "months",
            "required_forces",
            "command_rights",
            "employer_skill",
            "enemy_skill",
            "enemy",
        ];
        let fields = part(node, &keys)?;
        let start = dates::read(fields.need("start")?)?;
        let end = match (fields.get("end"), fields.get("months")) {
            (Some(end), Some(_)) => {
                return Err(end.key_error("the contract has both an `end` and `months`").hint("keep one"));
            }
            (Some(end), None) => Some(dates::read(end)?)
                .filter(|date| (start..=dates::months_after(start, 1200)).contains(date))
                .ok_or_else(|| end.refusal().hint("a contract ends after its start, and within 100 years"))?,
            (None, _) => dates::months_after(start, fields.need("months")?.whole(1..=1200)?),
        };
        let (types, enemies) = (&numbers.contracts, &numbers.morale.enemy);
        let kind = fields.need("type")?.word(types.keys().map(String::as_str))?;
        let skill = |key| Ok(fields.read(key, Skill::read)?.unwrap_or(Skill::Regular));
        Ok(Self {
            kind: types.keys()[kind].clone(),
            start,
            end,
            required_forces: fields.need("required_forces")?.whole(1..=100)?,
            rights: fields.read("command_rights", Rights::read)?.unwrap_or(Rights::Independent),
            employer_skill: skill("employer_skill")?,
            enemy_skill: skill("enemy_skill")?,
            enemy: enemies
                [fields.read("enemy", |enemy| enemy.word(enemies.keys().map(String::as_str)))?.unwrap_or(0)],
        })
    }
}

impl Person {
    /// `None` for one who is not active.
    fn read(node: &Node) -> Result<Option<Self>> {
        let fields = part(
            node,
            &["name", "role", "rank", "administration", "admin_experience", "coordinator", "active"],
        )?;
        let mut roles = [false; 2];
        for role in fields.need("role")?.items() {
            let word = fold(role.text()?);
            roles[role.with_text(word.trim_start_matches("admin/")).word(["command", "transport"])?] = true;
        }
        let given = fields.need("administration")?;
        let person = Self {
            name: fields.need("name")?.text()?.to_owned(),
            administration: Some(Administration::read(given)?)
                .filter(|skill| *skill != Administration::Absent)
                .ok_or_else(|| given.refusal().hint("for somebody who is away, write active = false"))?,
            experience: fields.read("admin_experience", Skill::read)?,
            is_coordinator: fields.is_set("coordinator")?,
            rank: fields.read("rank", |rank| rank.whole(0..=1000))?.unwrap_or(0),
            roles,
        };
        Ok(fields.read("active", Node::flag)?.unwrap_or(true).then_some(person))
    }
}

impl Force {
    fn read(node: &Node, rules: &CallRules, numbers: &Numbers, battle_rules: &BattleRules) -> Result<Self> {
        let fields = part(
            node,
            &[
                "name",
                "role",
                "leader",
                "tactics",
                "strategy",
                "edge",
                "leader_attributes",
                "units",
                "troops",
            ],
        )?;
        let (name, units) = (fields.need("name")?.text()?, fields.need("units")?);
        let speed = reinforcement::speed(units, rules)?;
        let mut usual = crate::input::parse_argument("troops", "{}", node.place())?;
        let armor = numbers.battles.troops_per_unit * units.items().len() as u64;
        usual.set(&["armor".to_owned()], &units.with_text(armor.to_string()), &[])?;
        Ok(Self {
            name: name.to_owned(),
            leader: fields.read("leader", Node::text)?.map(str::to_owned),
            role: fields.read("role", Role::named)?.unwrap_or(Role::Defend),
            tactics: fields.read("tactics", Tactics::read)?.unwrap_or(Tactics::Untrained),
            strategy: fields.read("strategy", |level| level.whole(-100..=100))?.unwrap_or(0),
            edge: fields.read("edge", numbers::percent)?.unwrap_or(0),
            attributes: fields.read("leader_attributes", numbers::percent)?.unwrap_or(10),
            troops: battle_rules.roster().units(fields.get("troops").unwrap_or(&usual), name)?,
            speed,
        })
    }
}
