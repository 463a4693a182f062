//! Reads a save's combat teams, with their leaders and an estimate of their units' movement.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::contracts::ContractId;
use super::people::MekhqPerson;
use super::skills::USUAL_ATTRIBUTES;
use super::values::{CallValues, Reading, Unknown, ValueSource, or_default};
use super::xml::{Element, breadth_first};
use crate::games::reinforcement::Role;

const COMMANDER_ID: &str = "forceCommanderID|formationCommanderID";

/// The keys that come from a team's leader.
const LEADER_KEYS: [&str; 3] = ["tactics", "leader_attributes", "edge"];

/// What MekHQ writes for an id that is not set.
const NO_ID: i32 = -1;

/// What the construction rules add to a wheeled vehicle's engine rating.
const WHEELED_SUSPENSION_FACTOR: i32 = 20;

/// The most walking MP that a scenario accepts.
const WALK_LIMIT: i32 = 1000;

#[derive(Serialize)]
pub struct Team {
    pub id: i32,
    pub name: String,
    /// As the save spells it.
    pub role: String,
    pub mission_id: ContractId,
    pub scenario_id: i32,
    pub leader: Option<MekhqPerson>,
    pub units: Vec<TeamUnit>,
    pub arrival_turn_at_strategy_0: Option<i32>,
    /// The scenario that it, or any force or unit in it, is assigned to.
    #[serde(skip)]
    pub(super) committed_to: Option<i32>,
    /// What is taken for granted when it is ranked, as notes.
    #[serde(skip)]
    pub(super) assumptions: Vec<String>,
    /// Whether it names a leader who is not in the save.
    #[serde(skip)]
    pub lacks_its_leader: bool,
    /// Whether it has units, and neither the save nor the user gives their movement.
    #[serde(skip)]
    pub lacks_movement: bool,
    /// Whether it lists a unit that is not in the save.
    #[serde(skip)]
    lacks_a_unit: bool,
}

#[derive(Serialize)]
pub struct TeamUnit {
    pub id: String,
    pub chassis: String,
    pub model: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub engine_rating: Option<i32>,
    pub tonnage: Option<i32>,
    /// Estimated by the construction rules, for the kinds of unit where they are known to apply.
    pub walk: Option<i32>,
    pub jump: Option<i32>,
}

/// Every force in the order of battle, at any depth.
pub fn all_forces(root: &Element) -> Vec<&Element> {
    root.all("forces|formations/force|formation").into_iter().flat_map(with_subforces).collect()
}

fn with_subforces(force: &Element) -> Vec<&Element> {
    breadth_first(force, |force| force.all("subforces|subFormations/force|formation"))
}

/// Finds a save's forces, units, parts and people by id, to put its teams together.
pub struct TeamReader<'a> {
    root: &'a Element,
    forces: HashMap<&'a str, &'a Element>,
    units: HashMap<&'a str, &'a Element>,
    parts_by_unit: HashMap<&'a str, Vec<&'a Element>>,
    people: HashMap<&'a str, &'a MekhqPerson>,
}

impl<'a> TeamReader<'a> {
    pub fn new(root: &'a Element, people: &'a [MekhqPerson]) -> Self {
        let by_id = |elements: Vec<&'a Element>| {
            elements.into_iter().map(|element| (element.attribute("id"), element)).collect()
        };
        let parts = root.all("parts/part").into_iter();
        Self {
            root,
            forces: by_id(all_forces(root)),
            units: by_id(root.all("units/unit")),
            parts_by_unit: parts.filter_map(|part| Some((part.text("unitId")?, part))).into_group_map(),
            people: people.iter().map(|person| (person.id.as_str(), person)).collect(),
        }
    }

    pub fn teams(&self, missing: &mut Vec<String>) -> Vec<Team> {
        let lances = self.root.all("lances|combatTeams/lance");
        lances.into_iter().filter_map(|lance| self.team(lance, missing)).collect()
    }

    /// The leader of every force, by the force's id. A scenario's primary force need not be a combat team.
    pub fn commanders(&self, teams: &[Team]) -> HashMap<i32, MekhqPerson> {
        let mut commanders = HashMap::new();
        for force in all_forces(self.root) {
            if let Ok(id) = force.attribute("id").parse()
                && let Some(commander) = self.person(force.text(COMMANDER_ID))
            {
                commanders.insert(id, commander);
            }
        }
        // A team may name a leader where its force does not.
        for team in teams {
            if let Some(leader) = &team.leader {
                commanders.insert(team.id, leader.clone());
            }
        }
        commanders
    }

    fn person(&self, id: Option<&str>) -> Option<MekhqPerson> {
        self.people.get(id?).copied().cloned()
    }

    /// A `<lance>` has a team's role and contract. Its name and its units are in the force that it names.
    fn team(&self, lance: &Element, missing: &mut Vec<String>) -> Option<Team> {
        let id = lance.text("forceId|formationId").unwrap_or_default();
        let Some(&force) = self.forces.get(id) else {
            missing.push(format!("force {id}, which a combat team names"));
            return None;
        };
        let name = force.text("name").map_or_else(|| format!("Force {id}"), str::to_owned);

        let forces = with_subforces(force);
        let unit_references = forces.iter().flat_map(|force| force.all("units/unit")).collect_vec();
        let find_unit = |reference: &&Element| self.units.get(reference.attribute("id")).copied();
        let units = unit_references.iter().filter_map(find_unit).collect_vec();
        let lacks_a_unit = units.len() < unit_references.len();
        if lacks_a_unit {
            missing.push(format!("a unit that {name} lists"));
        }

        let leader_ids = [force.text(COMMANDER_ID), lance.text("commanderId")];
        let leader = leader_ids.into_iter().find_map(|id| self.person(id));
        let lacks_its_leader = leader.is_none() && leader_ids.iter().any(Option::is_some);
        if lacks_its_leader {
            missing.push(format!("the leader of {name}"));
        }

        let mut assumptions = Vec::new();
        if leader.is_some() && force.text(COMMANDER_ID).is_some_and(|id| !self.people.contains_key(id)) {
            let what = format!("The commander that {name}'s force names");
            assumptions.push(Unknown::NotFound.assumption(&what, "the team has the leader shown"));
        }
        let mut assume_free = |what: &str, cause: &Unknown| {
            assumptions.push(cause.assumption(&format!("{name}'s {what}"), "the team is free to be called"));
        };
        if id.parse::<i32>().is_err() {
            assume_free("id", &Unknown::not_understood(id));
        }
        let scenario_id = |element: &&Element| or_default(element.number("scenarioId"), NO_ID);
        let scenario_ids = forces.iter().chain(&units).map(scenario_id).collect_vec();
        if let Some(cause) = scenario_ids.iter().find_map(|id| id.as_ref().err()) {
            missing.push(cause.describe(&format!("whether {name} is committed to a scenario")));
            assume_free("scenario", cause);
        }
        Some(Team {
            id: id.parse().unwrap_or(NO_ID),
            name,
            role: lance.uppercase("role").unwrap_or_default(),
            mission_id: lance.text("missionId").map_or(ContractId::NONE, ContractId::parse),
            scenario_id: force.number("scenarioId").unwrap_or(NO_ID),
            leader,
            committed_to: scenario_ids.iter().flatten().copied().find(|&id| id > 0),
            assumptions,
            lacks_its_leader,
            lacks_movement: false,
            lacks_a_unit,
            units: units.iter().map(|unit| self.unit(unit)).collect(),
            arrival_turn_at_strategy_0: None,
        })
    }

    fn unit(&self, unit: &Element) -> TeamUnit {
        let id = unit.attribute("id");
        let entity = |name| unit.first("entity").map_or("", |entity| entity.attribute(name)).to_owned();
        let parts = self.parts_by_unit.get(id).map_or(&[][..], Vec::as_slice);
        let engine = parts.iter().find(|part| part.has_type(".EnginePart"));
        let [engine_rating, tonnage] = ["engineRating", "unitTonnage"]
            .map(|name| engine?.number(name).ok().filter(|&number| number > 0));
        let kind = entity("type");
        let walk = estimate_walk(&kind, engine_rating, tonnage);
        let jump_jets = parts.iter().filter(|part| part.has_type(".JumpJet")).count();
        TeamUnit {
            id: id.to_owned(),
            chassis: entity("chassis"),
            model: entity("model"),
            kind,
            engine_rating,
            tonnage,
            walk,
            jump: walk.is_some().then_some(jump_jets as i32),
        }
    }
}

/// Walking MP by the construction rules. A save does not store it.
fn estimate_walk(kind: &str, engine_rating: Option<i32>, tonnage: Option<i32>) -> Option<i32> {
    let suspension_factor = match kind.to_lowercase().as_str() {
        "biped" | "quad" | "tripod" | "tracked" => 0,
        "wheeled" => WHEELED_SUSPENSION_FACTOR,
        _ => return None,
    };
    Some(((engine_rating? + suspension_factor) / tonnage?).min(WALK_LIMIT))
}

impl Team {
    /// Whether a key describes the team that is called, and not the campaign or the scenario.
    pub fn has_key(key: &str) -> bool {
        ["role", "walk", "jump"].contains(&key) || LEADER_KEYS.contains(&key) || key.starts_with("units")
    }

    pub(super) fn has_units(&self) -> bool {
        !self.units.is_empty() || self.lacks_a_unit
    }

    pub(super) fn known_role(&self) -> Reading<Role> {
        Ok(match self.role.as_str() {
            "FIGHTING" | "MANEUVER" => Role::Fight,
            "DEFENCE" | "FRONTLINE" => Role::Defend,
            "SCOUTING" | "PATROL" => Role::Scout,
            "TRAINING" | "CADRE" => Role::Training,
            "AUXILIARY" => Role::Auxiliary,
            "RESERVE" | "IN_RESERVE" | "UNASSIGNED" => Role::Reserve,
            "" => return Err(Unknown::NotFound),
            other => return Err(Unknown::not_understood(other)),
        })
    }

    /// The values that come from this team. `units` is left out unless every unit's movement is known.
    pub(super) fn values(&self) -> CallValues {
        let mut values = CallValues::default();
        values.add_saved("role", self.known_role().map(Role::word));
        if let Some(leader) = &self.leader {
            match &leader.tactics {
                Some(skill) => values.add_saved("tactics", skill.as_tactics()),
                None => values.add_saved("tactics", Ok("none")),
            }
            let attributes: Reading<i32> =
                [&leader.intelligence, &leader.willpower].into_iter().cloned().sum();
            let is_assumed = leader.assumed_attributes().iter().any(|name| USUAL_ATTRIBUTES.contains(name));
            let source = if is_assumed { ValueSource::Assumed } else { ValueSource::Save };
            values.add("leader_attributes", attributes, source);
            values.add_saved("edge", leader.edge.clone().map(|points| points > 0));
        } else if self.lacks_its_leader {
            for key in LEADER_KEYS {
                values.add_saved(key, Reading::<Value>::Err(Unknown::NotFound));
            }
        } else {
            values.add_saved("tactics", Ok("no_leader"));
        }
        let movement = |unit: &TeamUnit| Some(json!({"walk": unit.walk?, "jump": unit.jump?}));
        if let Some(units) = self.units.iter().map(movement).collect::<Option<Vec<Value>>>()
            && !units.is_empty()
            && !self.lacks_a_unit
        {
            values.add("units", Ok(units), ValueSource::Estimate);
        }
        values
    }
}
