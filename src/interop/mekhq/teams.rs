//! A save's combat teams, with their leaders and an estimate of their units' movement.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::people::Person;
use super::xml::Element;
use crate::games::reinforcement::Role;

const COMMANDER: &str = "forceCommanderID|formationCommanderID";

#[derive(Serialize)]
pub struct Team {
    pub id: i32,
    pub name: String,
    /// As the save spells it.
    pub role: String,
    pub mission_id: i32,
    pub scenario_id: i32,
    pub leader: Option<Person>,
    pub units: Vec<Unit>,
    pub arrival_turn_at_strategy_0: Option<i32>,
    /// Whether it, or any part of it, has a scenario.
    #[serde(skip)]
    pub(super) is_committed: bool,
}

#[derive(Serialize)]
pub struct Unit {
    pub id: String,
    pub chassis: String,
    pub model: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub engine_rating: Option<i32>,
    pub tonnage: Option<i32>,
    /// Estimated by the construction rules, where they are known to apply.
    pub walk: Option<i32>,
    pub jump: Option<i32>,
}

/// Every force of the tree.
pub fn forces(root: &Element) -> Vec<&Element> {
    root.all("forces|formations/force|formation").into_iter().flat_map(with_subforces).collect()
}

fn with_subforces(force: &Element) -> Vec<&Element> {
    let mut found = vec![force];
    for next in 0.. {
        let Some(&force) = found.get(next) else { break };
        found.extend(force.all("subforces|subFormations/force|formation"));
    }
    found
}

/// A primary force need not be a combat team, so any force's leader may be wanted.
pub fn commanders<'a>(root: &'a Element, people: &'a [Person]) -> impl Iterator<Item = (i32, Person)> + 'a {
    let people: HashMap<&str, &Person> = people.iter().map(|person| (person.id.as_str(), person)).collect();
    forces(root).into_iter().filter_map(move |force| {
        Some((force.attribute("id").parse().ok()?, (*people.get(force.text(COMMANDER)?)?).clone()))
    })
}

pub fn read(root: &Element, people: &[Person], missing: &mut Vec<String>) -> Vec<Team> {
    fn by_id(elements: Vec<&Element>) -> HashMap<&str, &Element> {
        elements.into_iter().map(|one| (one.attribute("id"), one)).collect()
    }
    let (forces, units) = (by_id(forces(root)), by_id(root.all("units/unit")));
    let people: HashMap<&str, &Person> = people.iter().map(|person| (person.id.as_str(), person)).collect();
    let parts = root
        .all("parts/part")
        .into_iter()
        .filter_map(|part| Some((part.text("unitId")?, part)))
        .into_group_map();
    let is_committed = |element: &&Element| element.number("scenarioId").is_some_and(|id| id > 0);
    let team = |lance: &Element| {
        let id = lance.text("forceId|formationId").unwrap_or_default();
        let Some(&force) = forces.get(id) else {
            missing.push(format!("force {id}, which a combat team names"));
            return None;
        };
        let family = with_subforces(force);
        let name = force.text("name").map_or_else(|| format!("Force {id}"), str::to_owned);
        let listed = family.iter().flat_map(|force| force.all("units/unit")).collect_vec();
        let own = listed.iter().filter_map(|unit| units.get(unit.attribute("id")).copied()).collect_vec();
        missing.extend(
            (own.len() < listed.len()).then(|| format!("a unit that {name} lists, which is left out")),
        );
        let named = [force.text(COMMANDER), lance.text("commanderId")];
        let leader = named.into_iter().find_map(|id| people.get(id?)).map(|&leader| leader.clone());
        missing.extend(
            (leader.is_none() && named != [None; 2])
                .then(|| format!("the leader of {name}, so it is taken to have none")),
        );
        Some(Team {
            id: id.parse().unwrap_or(-1),
            name,
            role: lance.word("role").unwrap_or_default(),
            mission_id: lance.number("missionId").unwrap_or(-1),
            scenario_id: force.number("scenarioId").unwrap_or(-1),
            leader,
            is_committed: family.iter().chain(&own).any(is_committed),
            units: own
                .iter()
                .map(|unit| Unit::read(unit, parts.get(unit.attribute("id")).map_or(&[], Vec::as_slice)))
                .collect(),
            arrival_turn_at_strategy_0: None,
        })
    };
    root.all("lances|combatTeams/lance").into_iter().filter_map(team).collect()
}

impl Unit {
    fn read(unit: &Element, parts: &[&Element]) -> Self {
        let entity = |name| unit.first("entity").map_or("", |entity| entity.attribute(name)).to_owned();
        let engine = parts.iter().find(|part| part.has_type(".EnginePart"));
        let [engine_rating, tonnage] =
            ["engineRating", "unitTonnage"].map(|name| engine?.number(name).filter(|&number| number > 0));
        let suspension = match entity("type").to_lowercase().as_str() {
            "biped" | "quad" | "tripod" | "tracked" => Some(0),
            "wheeled" => Some(20),
            _ => None,
        };
        let walk = engine_rating
            .zip(tonnage)
            .zip(suspension)
            .map(|((rating, tons), more)| ((rating + more) / tons).min(1000));
        Self {
            id: unit.attribute("id").to_owned(),
            chassis: entity("chassis"),
            model: entity("model"),
            kind: entity("type"),
            jump: walk.map(|_| parts.iter().filter(|part| part.has_type(".JumpJet")).count() as i32),
            engine_rating,
            tonnage,
            walk,
        }
    }
}

impl Team {
    /// `None` for a word that is not known.
    pub fn known_role(&self) -> Option<Role> {
        Some(match self.role.as_str() {
            "FIGHTING" | "MANEUVER" => Role::Fight,
            "DEFENCE" | "FRONTLINE" => Role::Defend,
            "SCOUTING" | "PATROL" => Role::Scout,
            "TRAINING" | "CADRE" => Role::Training,
            "AUXILIARY" => Role::Auxiliary,
            "RESERVE" | "IN_RESERVE" | "UNASSIGNED" => Role::Reserve,
            _ => return None,
        })
    }

    /// Its own keys of a call. They lack `units` if any unit's movement is not known.
    pub(super) fn keys(&self) -> Map<String, Value> {
        let mut keys = Map::new();
        let mut put = |key: &str, value: Value| drop(keys.insert(key.to_owned(), value));
        put("role", self.known_role().unwrap_or(Role::Defend).word().into());
        put(
            "tactics",
            self.leader.as_ref().map_or("no_leader".into(), |leader| {
                leader.tactics.map_or("none".into(), |skill| skill.as_tactics().into())
            }),
        );
        if let Some(leader) = &self.leader {
            put("leader_attributes", (leader.intelligence + leader.willpower).into());
            put("edge", (leader.edge > 0).into());
        }
        let units: Option<Vec<Value>> =
            self.units.iter().map(|unit| Some(json!({"walk": unit.walk?, "jump": unit.jump?}))).collect();
        units.filter(|units| !units.is_empty()).into_iter().for_each(|units| put("units", units.into()));
        keys
    }
}
