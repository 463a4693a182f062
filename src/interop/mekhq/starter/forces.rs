//! A save's administrators and combat teams, as a starter's `staff` and `forces`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Chosen, Notes, distinct_names};
use crate::games::reinforcement::Role;
use crate::interop::mekhq::people::MekhqPerson;
use crate::interop::mekhq::save::MekhqSave;
use crate::interop::mekhq::teams::{Team, TeamUnit};
use crate::text::join;

/// For a unit whose movement or weight the save does not show: those of a medium 'Mech.
const USUAL_WALK: i32 = 4;
const USUAL_TONS: i32 = 50;

/// Gives a unit of the usual weight the troops that a starter's unit has.
const TROOPS_PER_TON: i32 = 2;

/// For an administrator whose target number cannot be worked out.
const USUAL_ADMINISTRATION: i32 = 7;

/// A starter takes no skill beyond this.
const SKILL_LIMIT: i32 = 100;

/// A team, with the name that the campaign knows it by.
pub struct NamedTeam<'a> {
    pub name: String,
    pub team: &'a Team,
}

pub fn staff(save: &MekhqSave, notes: &mut Notes) -> Value {
    let senior = save.senior_admin_command.iter().map(|person| (person, "command"));
    let transport = save.admin_transport.iter().map(|person| (person, "transport"));
    if save.senior_admin_command.is_none() {
        notes.add("No senior administrator is found in the save, so the campaign has none.");
    }
    if save.admin_transport.is_empty() {
        notes.add("No Admin/Transport staff are found in the save, so nobody negotiates for support points.");
    }
    senior.chain(transport).map(|(person, duty)| administrator(person, duty, notes)).collect()
}

fn administrator(person: &MekhqPerson, duty: &str, notes: &mut Notes) -> Value {
    let mut keys = json!({"name": person.name, "role": duty, "administration": "unskilled", "coordinator": person.coordinator});
    if let Some(skill) = &person.administration {
        let target = skill.target.clone().ok().filter(|target| target.abs() <= SKILL_LIMIT);
        let what = format!("{}'s target number for Administration", person.name);
        keys["administration"] = notes.or_assumed(target, USUAL_ADMINISTRATION, &what).into();
        if let Ok(experience) = skill.experience {
            keys["admin_experience"] = experience.word().into();
        }
    }
    keys
}

/// The teams that have units, and that no other contract has.
pub fn teams_for<'a>(save: &'a MekhqSave, chosen: Chosen, notes: &mut Notes) -> Vec<NamedTeam<'a>> {
    let is_elsewhere = |team: &Team| {
        let mut others = save.contracts.iter().filter(|other| !std::ptr::eq(&other.terms, chosen.terms));
        others.any(|other| other.terms.id.as_ref() == Some(&team.mission_id))
    };
    let (teams, left_out): (Vec<_>, Vec<_>) =
        save.combat_teams.iter().partition(|team| !team.units.is_empty() && !is_elsewhere(team));
    if !left_out.is_empty() {
        let names = join(left_out.iter().map(|team| &team.name), "and");
        notes.add(format!("A team with no units, or on another contract, is left out: {names}."));
    }
    let names = distinct_names(teams.iter().map(|team| team.name.as_str()));
    names.into_iter().zip(teams).map(|(name, team)| NamedTeam { name, team }).collect()
}

pub fn keys(teams: &[NamedTeam], notes: &mut Notes) -> Value {
    notes.add("Each team starts rested and at full strength, and its power goes by its tonnage. Movement is estimated from engines and jump jets.");
    let are_all_in_reserve = teams.iter().all(|named| named.team.known_role() == Ok(Role::Reserve));
    if are_all_in_reserve {
        notes.add("Every team is in reserve, where it could not fight, so each takes the defend role.");
    }
    let mut forces = teams.iter().map(|named| force(named, notes)).collect_vec();
    for force in forces.iter_mut().filter(|_| are_all_in_reserve) {
        force["role"] = Role::Defend.word().into();
    }
    forces.into()
}

fn force(NamedTeam { name, team }: &NamedTeam, notes: &mut Notes) -> Value {
    let values = team.values();
    let movement =
        |unit: &TeamUnit| json!({"walk": unit.walk.unwrap_or(USUAL_WALK), "jump": unit.jump.unwrap_or(0)});
    let tons: i64 = team.units.iter().map(|unit| i64::from(unit.tonnage.unwrap_or(USUAL_TONS))).sum();
    if team.units.iter().any(|unit| unit.walk.is_none()) {
        notes.add(format!("In {name}, a unit whose movement is not known has a walk of {USUAL_WALK}."));
    }
    if team.units.iter().any(|unit| unit.tonnage.is_none()) {
        notes.add(format!("In {name}, a unit whose weight is not known has {USUAL_TONS} tons."));
    }
    let mut keys = json!({
        "name": name,
        "role": notes.word(&values, "role", Role::Defend.word(), &format!("a known role for {name}")),
        "units": team.units.iter().map(movement).collect_vec(),
        "troops": {"armor": i64::from(TROOPS_PER_TON) * tons},
    });
    for key in ["tactics", "leader_attributes"] {
        if let Some(value) = values.get(key) {
            keys[key] = value.clone();
        }
    }
    if values.get("tactics").is_none() {
        notes.add(format!(
            "The save does not give the Tactics of {name}'s leader, so they are taken to have none."
        ));
    }
    if let Some(leader) = &team.leader {
        let strategy = leader.strategy.as_ref().map_or(Some(0), |skill| skill.total.clone().ok());
        let strategy = notes.or_assumed(strategy, 0, &format!("{}'s Strategy", leader.name));
        keys["leader"] = leader.name.clone().into();
        keys["strategy"] = strategy.clamp(-SKILL_LIMIT, SKILL_LIMIT).into();
        keys["edge"] = notes
            .or_assumed(leader.edge.clone().ok(), 0, &format!("{}'s Edge", leader.name))
            .clamp(0, SKILL_LIMIT)
            .into();
    }
    keys
}
