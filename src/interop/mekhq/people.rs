//! Reads a save's people, and finds the administrators among them.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::skills::{DEFAULT_ATTRIBUTE, SkillRating, SkillType, USUAL_ATTRIBUTES, attribute_score};
use super::values::{CallValues, Reading, Unknown, or_default, or_null};
use super::xml::Element;

/// The modifier to every skill, for the flaw Illiterate.
const ILLITERATE_MODIFIER: i32 = -4;

/// The modifier to Administration, for the flaw Loses Paperwork.
const LOSES_PAPERWORK_MODIFIER: i32 = -2;

#[derive(Clone, Serialize)]
pub struct MekhqPerson {
    pub id: String,
    pub name: String,
    #[serde(serialize_with = "or_null")]
    pub rank: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub intelligence: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub willpower: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub edge: Reading<i32>,
    pub coordinator: bool,
    pub administration: Option<SkillRating>,
    pub tactics: Option<SkillRating>,
    pub strategy: Option<SkillRating>,
    #[serde(skip)]
    rank_level: Reading<i32>,
    #[serde(skip)]
    pub(super) is_active: bool,
    /// Whether attributes count, and the save does not give theirs.
    #[serde(skip)]
    pub(super) has_assumed_attributes: bool,
    #[serde(skip)]
    roles: Vec<String>,
}

impl MekhqPerson {
    /// Whether they are an active administrator in a branch, such as `COMMAND`. Newer saves have one
    /// `ADMINISTRATOR` role, which counts for every branch.
    fn administers(&self, branch: &str) -> bool {
        let is_in_branch =
            |role: &String| role == "ADMINISTRATOR" || role.strip_prefix("ADMINISTRATOR_") == Some(branch);
        self.is_active && self.roles.iter().any(is_in_branch)
    }

    /// Whether they have an administrator's skill, and no role that can be read. The oldest saves number the roles.
    fn may_administer(&self) -> bool {
        self.is_active
            && self.administration.is_some()
            && self.roles.iter().all(|role| role.parse::<i32>().is_ok())
    }

    /// `None` if they lack the skill.
    fn administration_total(&self) -> Reading<Option<i32>> {
        self.administration.as_ref().map(|skill| skill.total.clone()).transpose()
    }

    fn full_rank(&self) -> Reading<(i32, i32)> {
        Ok((self.rank.clone()?, self.rank_level.clone()?))
    }

    /// Each of their values that the save does not give.
    pub(super) fn missing(&self) -> Vec<String> {
        let mut missing = Vec::new();
        if self.has_assumed_attributes {
            missing
                .push(format!("{}'s Intelligence or Willpower, so {DEFAULT_ATTRIBUTE} is used", self.name));
        }
        let skills = [
            ("Administration", &self.administration),
            ("Tactics", &self.tactics),
            ("Strategy", &self.strategy),
        ];
        for (name, skill) in skills {
            if let Some(SkillRating { total: Err(cause), .. }) = skill {
                missing.push(cause.describe(&format!("{}'s level in {name}", self.name)));
            }
        }
        missing
    }
}

/// Reads people by the campaign's own table of skills.
pub struct PersonReader<'a> {
    administration: SkillType<'a>,
    tactics: SkillType<'a>,
    strategy: SkillType<'a>,
    /// Whether attributes and flaws modify skills.
    uses_attributes: bool,
}

impl<'a> PersonReader<'a> {
    pub fn new(root: &'a Element, uses_attributes: bool) -> Self {
        Self {
            administration: SkillType::read(root, &["Administration"]),
            tactics: SkillType::read(root, &["Tactics", "Tactics/Any"]),
            strategy: SkillType::read(root, &["Strategy"]),
            uses_attributes,
        }
    }

    /// What a call needs of the table of skills, and the save does not give.
    pub fn missing(&self) -> Vec<String> {
        let mut missing = Vec::new();
        for skill in [&self.administration, &self.tactics] {
            if let Err(cause) = &skill.base_target {
                missing.push(
                    cause.describe(&format!("the target number of {} in the table of skills", skill.name())),
                );
            }
        }
        if let Err(cause) = &self.administration.thresholds {
            missing.push(cause.describe("the experience levels of Administration in the table of skills"));
        }
        missing
    }

    pub fn read(&self, person: &Element) -> MekhqPerson {
        // The save lists flaws among the advantages.
        let advantages = person.text("advantages").unwrap_or_default().to_lowercase();
        let has = |name: &str| advantages.split("::").any(|advantage| advantage.trim() == name);
        let illiteracy = if has("flaw_illiterate") { ILLITERATE_MODIFIER } else { 0 };
        let paperwork = if has("unofficial_loses_paperwork") { LOSES_PAPERWORK_MODIFIER } else { 0 };
        let rating = |skill: &SkillType, for_flaws: i32| {
            let modifier = match self.uses_attributes {
                true => skill.attributes_modifier(person).map(|for_attributes| for_attributes + for_flaws),
                false => Ok(0),
            };
            skill.rating(person, modifier)
        };

        let [intelligence, willpower] = USUAL_ATTRIBUTES.map(|name| attribute_score(person, name));
        let is_left_out = |name: &&str| person.text(&format!("atowAttributes/{name}")).is_none();
        MekhqPerson {
            id: person.attribute("id").to_owned(),
            name: full_name(person),
            rank: or_default(person.number("rank"), 0),
            rank_level: or_default(person.number("rankLevel"), 0),
            intelligence,
            willpower,
            has_assumed_attributes: self.uses_attributes && USUAL_ATTRIBUTES.iter().any(is_left_out),
            edge: or_default(person.number("atowAttributes/currentEdge"), 0),
            coordinator: has("admin_coordinator"),
            is_active: person.uppercase("status").is_none_or(|status| status == "ACTIVE")
                && person.uppercase("prisonerStatus").is_none_or(|status| status == "FREE"),
            roles: ["primaryRole", "secondaryRole"]
                .iter()
                .filter_map(|role| person.uppercase(role))
                .collect(),
            administration: rating(&self.administration, illiteracy + paperwork),
            tactics: rating(&self.tactics, illiteracy),
            strategy: rating(&self.strategy, illiteracy),
        }
    }
}

fn full_name(person: &Element) -> String {
    let parts: Vec<&str> = ["givenName", "surname"].iter().filter_map(|part| person.text(part)).collect();
    if parts.is_empty() { format!("Person {}", person.attribute("id")) } else { parts.join(" ") }
}

/// The Admin/Command person who is highest in rank, and then in skill. The first in the save wins a tie.
pub fn senior_administrator(people: &[MekhqPerson]) -> Reading<Option<&MekhqPerson>> {
    if people.is_empty() || people.iter().any(MekhqPerson::may_administer) {
        return Err(Unknown::NotFound);
    }
    let administrators = people.iter().filter(|person| person.administers("COMMAND")).collect();
    let highest_in_rank = best_by(administrators, MekhqPerson::full_rank)?;
    Ok(best_by(highest_in_rank, MekhqPerson::administration_total)?.first().copied())
}

/// Those who tie for the highest value. One person alone is the best, even if their value is not known.
fn best_by<T: Ord>(
    people: Vec<&MekhqPerson>,
    value: impl Fn(&MekhqPerson) -> Reading<T>,
) -> Reading<Vec<&MekhqPerson>> {
    if people.len() > 1 {
        people.iter().try_for_each(|person| value(person).map(drop))?;
    }
    Ok(people.into_iter().max_set_by_key(|person| value(person).ok()))
}

/// The most skilled first.
pub fn transport_administrators(people: &[MekhqPerson]) -> Vec<MekhqPerson> {
    let administrators = people.iter().filter(|person| person.administers("TRANSPORT")).cloned();
    administrators.sorted_by_key(|person| Reverse(person.administration_total().ok().flatten())).collect()
}

/// The values that come from the senior administrator.
pub fn administrator_values(senior: &Reading<Option<&MekhqPerson>>) -> CallValues {
    let mut values = CallValues::default();
    match senior {
        Ok(None) => values.add_saved("administration", Ok("absent")),
        Ok(Some(person)) => {
            if let Some(skill) = &person.administration {
                values.add_saved("administration", skill.target.clone());
                values.add_saved("admin_experience", skill.experience.clone().map(|level| level.word()));
            } else {
                values.add_saved("administration", Ok("unskilled"));
            }
            values.add_saved("coordinator", Ok(person.coordinator));
        }
        Err(cause) => {
            for key in ["administration", "admin_experience", "coordinator"] {
                values.add_saved(key, Reading::<Value>::Err(cause.clone()));
            }
        }
    }
    values
}
