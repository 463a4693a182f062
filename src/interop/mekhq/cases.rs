//! Stands in for values that are not known, with one call for each combination of what they could be.

use std::collections::HashMap;

use itertools::Itertools;

use super::overrides::Overrides;
use super::values::CallValues;
use crate::games::reinforcement::{Administration, Call, Morale, Rights, Role, Situation, Skill, Tactics};
use crate::input::Result;

/// With more combinations than this, so little is known that no figure is given.
const CASE_LIMIT: usize = 256;

/// So large that no larger number would change the odds.
const EXTREME: i32 = 100;

/// The keys that are tried although they have no natural bound. No figure is given where one makes a difference.
const UNBOUNDED_KEYS: [&str; 3] = ["administration", "allied_facilities", "enemy_facilities"];

/// Gives one key of a call one of the values that it could have.
type Guess = Box<dyn Fn(&mut Situation)>;

fn each<T: Copy + 'static>(values: impl IntoIterator<Item = T>, set: fn(&mut Situation, T)) -> Vec<Guess> {
    values.into_iter().map(|value| Box::new(move |call: &mut Situation| set(call, value)) as Guess).collect()
}

/// What to try for a key that is not known. Most keys move one roll in one direction, so the ends of their
/// scales give the ends of every range. Empty if no figure can be given without the key.
fn guesses(key: &str, has_leader: bool) -> Vec<Guess> {
    let skills = [Skill::UltraGreen, Skill::Legendary];
    let (amounts, levels, flags) = ([0, EXTREME], [-EXTREME, EXTREME], [false, true]);
    let callable_roles = Role::ALL.into_iter().filter(|&role| role != Role::Reserve);
    let tactics = levels.map(Tactics::Level).into_iter().chain((!has_leader).then_some(Tactics::NoLeader));
    match key {
        "morale" => each(Morale::ALL, |call, morale| call.morale = morale),
        "command_rights" => each(Rights::ALL, |call, rights| call.command_rights = rights),
        "role" => each(callable_roles, |call, role| call.role = role),
        "enemy_skill" => each(skills, |call, skill| call.enemy_skill = skill),
        "employer_skill" => each(skills, |call, skill| call.employer_skill = skill),
        "own_skill" => each(skills, |call, skill| call.own_skill = Some(skill)),
        "admin_experience" => each(skills, |call, skill| call.admin_experience = Some(skill)),
        "allied_facilities" => each(amounts, |call, count| call.allied_facilities = count),
        "enemy_facilities" => each(amounts, |call, count| call.enemy_facilities = count),
        "administration" => each(levels, |call, target| call.administration = Administration::Target(target)),
        "tactics" => each(tactics, |call, tactics| call.tactics = tactics),
        "scenario_chance" => each(amounts, |call, percent| call.scenario_chance = percent),
        "leader_attributes" => each(amounts, |call, score| call.leader_attributes = score),
        "support_points" => each(amounts, |call, points| call.support_points = points),
        "victory_points" => each(amounts, |call, points| call.victory_points = points),
        "edge" => each(flags, |call, has_edge| call.edge = has_edge),
        "coordinator" => each(flags, |call, has_ability| call.coordinator = has_ability),
        // These change no chance of a result.
        "fatigue_rate" | "strategy" => each([()], |_, ()| {}),
        _ => Vec::new(),
    }
}

/// The calls that some values could make.
pub struct Cases {
    /// The keys whose values are not known, each with what is tried for it.
    unknown: Vec<(String, Vec<Guess>)>,
    /// Each call, with the index of its guess for each of those keys. Empty if no figure can be given.
    calls: Vec<(Vec<usize>, Call)>,
}

/// What a calculation gives over all the cases.
pub struct CaseResults<T> {
    /// Empty if no figure can be given.
    pub results: Vec<T>,
    /// The unknown keys that make a difference to it.
    pub depends_on: Vec<String>,
}

impl Cases {
    pub fn new(values: &CallValues, overrides: &Overrides, team: Option<usize>) -> Result<Self> {
        let known = overrides.call(values, team)?;
        let has_leader = values.get("edge").or(values.get("leader_attributes")).is_some();
        let with_guesses = |key: String| {
            let guesses = guesses(&key, has_leader);
            (key, guesses)
        };
        let unknown = overrides.unknown_keys(values, team).into_iter().map(with_guesses).collect_vec();

        let combinations = unknown.iter().map(|(_, guesses)| 0..guesses.len()).multi_cartesian_product();
        let mut calls = Vec::new();
        for combination in combinations.take(CASE_LIMIT + 1) {
            let mut call = known.clone();
            for ((_, guesses), &index) in unknown.iter().zip(&combination) {
                guesses[index](&mut call.situation);
            }
            calls.push((combination, call));
        }
        if calls.len() > CASE_LIMIT {
            calls.clear();
        }
        Ok(Self { unknown, calls })
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().map(|(_, call)| call)
    }

    pub fn is_unknown(&self, key: &str) -> bool {
        self.unknown.iter().any(|(unknown, _)| unknown == key)
    }

    /// Runs a calculation on each call. `is_same` tells whether two of its results are alike.
    pub fn calculate<T>(
        &self,
        result_of: impl Fn(&Call) -> T,
        is_same: impl Fn(&T, &T) -> bool,
    ) -> CaseResults<T> {
        let mut results = self.calls().map(result_of).collect_vec();
        // A key makes a difference if two cases that agree in every other key have different results.
        let makes_a_difference = |index: usize| {
            let mut by_other_keys = HashMap::new();
            self.calls.iter().zip(&results).any(|((combination, _), result)| {
                let other_keys = (&combination[..index], &combination[index + 1..]);
                !is_same(by_other_keys.entry(other_keys).or_insert(result), result)
            })
        };
        let mut depends_on = Vec::new();
        for (index, (key, guesses)) in self.unknown.iter().enumerate() {
            // With no case to go by, any key may make a difference unless one guess does for it.
            let may_matter = self.calls.is_empty() && guesses.len() != 1;
            if may_matter || makes_a_difference(index) {
                depends_on.push(key.clone());
            }
        }
        if depends_on.iter().any(|key| UNBOUNDED_KEYS.contains(&key.as_str())) {
            results.clear();
        }
        CaseResults { results, depends_on }
    }
}
