//! Reads a save's people.

use itertools::Itertools;
use serde::Serialize;

use super::administrators::Employment;
use super::skills::{
    DEFAULT_ATTRIBUTE, SkillRating, SkillType, USUAL_ATTRIBUTES, attribute_score, saved_attribute,
};
use super::values::{Reading, Unknown, or_default, or_null};
use super::xml::{ADVANTAGES, Element};
use crate::input::cut_name;
use crate::text::join;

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
    pub(super) employment: Employment,
    /// Each attribute that counts and could not be read, by name.
    #[serde(skip)]
    unread_attributes: Vec<(&'static str, Unknown)>,
}

impl MekhqPerson {
    /// `None` if they lack the skill.
    pub(super) fn administration_total(&self) -> Reading<Option<i32>> {
        self.administration.as_ref().map(|skill| skill.total.clone()).transpose()
    }

    pub(super) fn full_rank(&self) -> Reading<(i32, i32)> {
        Ok((self.rank.clone()?, self.rank_level.clone()?))
    }

    /// The attributes that count, and that the save leaves out.
    pub(super) fn assumed_attributes(&self) -> Vec<&'static str> {
        let left_out = self.unread_attributes.iter().filter(|(_, cause)| *cause == Unknown::NotFound);
        left_out.map(|&(name, _)| name).collect()
    }

    /// Each of their values that the save does not give.
    pub(super) fn missing(&self) -> Vec<String> {
        let their = |what: &str| format!("{}'s {what}", self.name);
        let mut missing = Vec::new();
        let assumed = self.assumed_attributes();
        if !assumed.is_empty() {
            missing.push(format!("{}, so {DEFAULT_ATTRIBUTE} is used", their(&join(assumed, "or"))));
        }
        for (name, cause) in self.unread_attributes.iter().filter(|(_, cause)| *cause != Unknown::NotFound) {
            missing.push(cause.describe(&their(name)));
        }
        if let Err(cause) = &self.edge {
            missing.push(cause.describe(&their("points of Edge")));
        }
        let skills = [
            ("Administration", &self.administration),
            ("Tactics", &self.tactics),
            ("Strategy", &self.strategy),
        ];
        for (name, skill) in skills {
            for (entry, cause) in skill.iter().flat_map(|skill| &skill.unread) {
                missing.push(cause.describe(&their(&format!("{entry} in {name}"))));
            }
        }
        missing
    }
}

/// Reads people by the campaign's own table of skills.
pub struct PersonReader {
    administration: SkillType,
    tactics: SkillType,
    strategy: SkillType,
    /// Whether attributes and flaws modify skills.
    uses_attributes: bool,
}

impl PersonReader {
    pub fn new(root: &Element, uses_attributes: bool) -> Self {
        Self {
            administration: SkillType::read(root, "Administration"),
            tactics: SkillType::read(root, "Tactics|Tactics/Any"),
            strategy: SkillType::read(root, "Strategy"),
            uses_attributes,
        }
    }

    /// What a call needs of the table of skills, and the save does not give.
    pub fn missing(&self) -> Vec<String> {
        let Self { administration, tactics, strategy, uses_attributes } = self;
        let target = |skill: &SkillType| ("the target number", skill.no_target().cloned());
        let attributes = |skill: &SkillType| {
            ("the attributes", skill.attributes.clone().err().filter(|_| *uses_attributes))
        };
        let levels = ("the experience levels", administration.thresholds.clone().err());
        [
            administration.missing(&[target(administration), attributes(administration), levels]),
            tactics.missing(&[target(tactics), attributes(tactics)]),
            strategy.missing(&[attributes(strategy)]),
        ]
        .concat()
    }

    fn unread_attributes(&self, person: &Element) -> Vec<(&'static str, Unknown)> {
        if !self.uses_attributes {
            return Vec::new();
        }
        let skills = [&self.administration, &self.tactics, &self.strategy];
        let linked = skills.into_iter().flat_map(|skill| skill.attributes.iter().flatten().copied());
        let names = USUAL_ATTRIBUTES.into_iter().chain(linked).unique();
        names.filter_map(|name| Some((name, saved_attribute(person, name).err()?))).collect()
    }

    pub fn read(&self, person: &Element) -> MekhqPerson {
        // The save lists flaws among the advantages.
        let advantages = person.text(ADVANTAGES).unwrap_or_default().to_lowercase();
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
        MekhqPerson {
            id: person.attribute("id").to_owned(),
            name: cut_name(full_name(person)),
            rank: or_default(person.number("rank"), 0),
            rank_level: or_default(person.number("rankLevel"), 0),
            intelligence,
            willpower,
            unread_attributes: self.unread_attributes(person),
            edge: or_default(person.number("atowAttributes/currentEdge"), 0),
            coordinator: has("admin_coordinator"),
            employment: Employment::read(person),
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
