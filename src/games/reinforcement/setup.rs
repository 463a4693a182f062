//! A call for reinforcements, and how a scenario gives one.

use std::sync::Arc;

use super::numbers::{CallRules, small};
use super::terms::{Morale, Rights, Role, Skill, UnitKind};
use crate::input::{Fields, Node, Result, whole_number};

pub const KEYS: [&str; 24] = [
    "rules",
    "options",
    "administration",
    "admin_experience",
    "allied_facilities",
    "enemy_facilities",
    "enemy_skill",
    "employer_skill",
    "own_skill",
    "command_rights",
    "role",
    "scenario_chance",
    "morale",
    "tactics",
    "strategy",
    "support_points",
    "victory_points",
    "fatigue_rate",
    "units",
    "extra_support",
    "instant",
    "coordinator",
    "edge",
    "leader_attributes",
];

/// The most points or facilities.
pub const POINT_LIMIT: i32 = 1_000_000;

/// The senior administrator's skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Administration {
    Target(i32),
    Unskilled,
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    Level(i32),
    Untrained,
    NoLeader,
}

/// A small number, or which of some words.
fn number_or(node: &Node, words: [&str; 2]) -> Result<std::result::Result<i32, usize>> {
    match node.as_text().and_then(whole_number) {
        Some(_) => small(node).map(Ok),
        None => node
            .word(words)
            .map(Err)
            .map_err(|error| error.hint(format!("use a whole number, \"{}\" or \"{}\"", words[0], words[1]))),
    }
}

impl Administration {
    /// Takes "8+" too, as MekHQ shows it.
    pub fn read(node: &Node) -> Result<Self> {
        let node =
            node.as_text().map_or_else(|| node.clone(), |text| node.with_text(text.trim_end_matches('+')));
        Ok(number_or(&node, ["unskilled", "absent"])?
            .map_or_else(|word| [Self::Unskilled, Self::Absent][word], Self::Target))
    }
}

impl Tactics {
    pub fn read(node: &Node) -> Result<Self> {
        Ok(number_or(node, ["none", "no_leader"])?
            .map_or_else(|word| [Self::Untrained, Self::NoLeader][word], Self::Level))
    }
}

/// The speed of a force's slowest unit that is not carried.
pub fn speed(units: &Node, rules: &CallRules) -> Result<i32> {
    let mut speeds = Vec::new();
    for unit in units.list(1..=usize::MAX, "one unit or more, such as [{ walk = 5, jump = 5 }]")? {
        let fields =
            unit.without_scenario_keys(&KEYS)?.fields(&["name", "walk", "jump", "kind", "carried"])?;
        let points = |node: &Node| node.whole(0..=1000);
        fields.read("name", Node::text)?;
        let (walk, jump) = (points(fields.need("walk")?)?, fields.read("jump", points)?.unwrap_or(0));
        let kind = fields.read("kind", UnitKind::read)?.unwrap_or(UnitKind::Ground);
        speeds.extend((!fields.is_set("carried")?).then(|| unit_speed(walk, jump, kind, rules)));
    }
    speeds
        .into_iter()
        .min()
        .ok_or_else(|| units.error("every unit is carried").hint("at least one must move by itself"))
}

fn unit_speed(walk: i32, jump: i32, kind: UnitKind, rules: &CallRules) -> i32 {
    let speed = match kind {
        _ if jump == 0 => walk,
        UnitKind::Infantry => jump,
        _ => walk + 1,
    };
    (speed * if kind == UnitKind::Aerospace { rules.options.aerospace_factor } else { 1 }).max(1)
}

/// One call, with all that bears on it. The extras count only if the rules have them.
#[derive(Clone)]
pub struct Call {
    pub rules: Arc<CallRules>,
    pub administration: Administration,
    pub admin_experience: Option<Skill>,
    pub allied_facilities: i32,
    pub enemy_facilities: i32,
    pub enemy_skill: Skill,
    pub employer_skill: Skill,
    pub own_skill: Option<Skill>,
    pub command_rights: Rights,
    pub role: Role,
    pub scenario_chance: i32,
    pub morale: Morale,
    pub tactics: Tactics,
    pub strategy: i32,
    pub support_points: i32,
    pub victory_points: i32,
    pub fatigue_rate: i32,
    pub speed: i32,
    pub extra_support: i32,
    pub instant: bool,
    pub coordinator: bool,
    pub edge: bool,
    pub leader_attributes: i32,
}

impl Call {
    pub fn read(scenario: Fields, numbers: &Node) -> Result<Self> {
        let options = scenario.read("options", |options| options.without_scenario_keys(&KEYS))?;
        let rules = CallRules::read(numbers, scenario.get("rules"), options)?;
        let number = |key, least: i32, most: i32, usual| {
            Ok(scenario.read(key, |node| node.whole(least..=most))?.unwrap_or(usual))
        };
        let skill = |key| scenario.read(key, Skill::read);
        let (support_points, extra_support) = (
            number("support_points", -POINT_LIMIT, POINT_LIMIT, 1)?,
            number("extra_support", 0, POINT_LIMIT, 0)?,
        );
        if let Some(extra) = scenario
            .get("extra_support")
            .filter(|_| rules.options.extras && extra_support > 0 && extra_support >= support_points)
        {
            let error = extra.error(format!("there are not enough support points for {extra_support} extra"));
            return Err(error
                .hint("the call itself takes one, so `extra_support` must be under `support_points`")
                .clash());
        }
        Ok(Self {
            administration: scenario
                .read("administration", Administration::read)?
                .unwrap_or(Administration::Target(7)),
            admin_experience: skill("admin_experience")?,
            allied_facilities: number("allied_facilities", 0, POINT_LIMIT, 0)?,
            enemy_facilities: number("enemy_facilities", 0, POINT_LIMIT, 0)?,
            enemy_skill: skill("enemy_skill")?.unwrap_or(Skill::Regular),
            employer_skill: skill("employer_skill")?.unwrap_or(Skill::Regular),
            own_skill: skill("own_skill")?,
            command_rights: scenario.read("command_rights", Rights::read)?.unwrap_or(Rights::Independent),
            role: scenario.read("role", Role::named)?.unwrap_or(Role::Defend),
            scenario_chance: number("scenario_chance", 0, 100, 30)?,
            morale: scenario.read("morale", Morale::read)?.unwrap_or(Morale::Stalemate),
            tactics: scenario.read("tactics", Tactics::read)?.unwrap_or(Tactics::Untrained),
            strategy: number("strategy", -100, 100, 0)?,
            support_points,
            victory_points: number("victory_points", -POINT_LIMIT, POINT_LIMIT, 0)?,
            fatigue_rate: number("fatigue_rate", 0, 1000, 1)?,
            speed: speed(scenario.need("units")?, &rules)?,
            extra_support,
            instant: scenario.is_set("instant")?,
            coordinator: scenario.is_set("coordinator")?,
            edge: scenario.is_set("edge")?,
            leader_attributes: number("leader_attributes", 0, 100, 10)?,
            rules: Arc::new(rules),
        })
    }
}
