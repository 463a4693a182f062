//! Works out a person's skill by the campaign's own table of skills.

use serde::Serialize;

use super::values::{Reading, Unknown, or_default, or_null};
use super::xml::{Element, is_one_of};
use crate::games::reinforcement::Skill;

/// An average score, whose modifier is 0. It stands in for an attribute that the save does not give.
pub const DEFAULT_ATTRIBUTE: i32 = 5;

/// The attributes that modify a skill whose row names none.
pub const USUAL_ATTRIBUTES: [&str; 2] = ["Intelligence", "Willpower"];

const ATTRIBUTES: [&str; 8] =
    ["Strength", "Body", "Reflexes", "Dexterity", "Intelligence", "Willpower", "Charisma", "Edge"];

/// Where Tactics counts down, a scenario's `tactics` is this number less the skill's target number.
const TACTICS_ZERO_TARGET: i32 = 9;

/// How good one person is at one skill.
#[derive(Clone, Serialize)]
pub struct SkillRating {
    #[serde(serialize_with = "or_null")]
    pub level: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub bonus: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub aging_modifier: Reading<i32>,
    /// Includes the modifiers for flaws.
    #[serde(serialize_with = "or_null")]
    pub attribute_modifier: Reading<i32>,
    /// The sum of the four numbers above.
    #[serde(serialize_with = "or_null")]
    pub total: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub target: Reading<i32>,
    #[serde(serialize_with = "or_null")]
    pub experience: Reading<Skill>,
    #[serde(skip)]
    counts_up: bool,
    /// Each of the person's own entries for it that could not be read, by name.
    #[serde(skip)]
    pub(super) unread: Vec<(&'static str, Unknown)>,
}

impl SkillRating {
    /// For a person who may or may not have the skill.
    fn unknown(cause: Unknown) -> Self {
        let number = || Err(cause.clone());
        Self {
            level: number(),
            bonus: number(),
            aging_modifier: number(),
            attribute_modifier: number(),
            total: number(),
            target: number(),
            experience: Err(cause),
            counts_up: false,
            unread: Vec::new(),
        }
    }

    /// The value of a scenario's `tactics` key.
    pub(super) fn as_tactics(&self) -> Reading<i32> {
        if self.counts_up { self.total.clone() } else { Ok(TACTICS_ZERO_TARGET - self.target.clone()?) }
    }
}

/// A skill's row in the campaign's table of skills.
pub struct SkillType {
    /// Its spellings in different versions, separated by `|`. Messages use the first.
    names: &'static str,
    /// Why the table has no row for it, if it has none.
    no_row: Option<Unknown>,
    base_target: Reading<i32>,
    /// Whether a person's total is added to the base target, and not subtracted.
    counts_up: Reading<bool>,
    /// The least total for each experience level, from green up.
    pub thresholds: Reading<Vec<i32>>,
    /// The attributes that modify it.
    pub attributes: Reading<Vec<&'static str>>,
}

impl SkillType {
    pub fn read(root: &Element, names: &'static str) -> Self {
        let row = find_skill(root.all("skillTypes/skillType"), "name", names);
        let row = row.and_then(|row| row.ok_or(Unknown::NotFound));
        Self {
            names,
            no_row: row.clone().err(),
            base_target: row.clone().and_then(|row| row.number("target")),
            counts_up: row.clone().and_then(|row| or_default(row.flag("isCountUp|countUp"), false)),
            attributes: row.clone().map_or(Ok(USUAL_ATTRIBUTES.to_vec()), linked_attributes),
            thresholds: row.and_then(thresholds),
        }
    }

    pub fn name(&self) -> &'static str {
        main_name(self.names)
    }

    /// What the table of skills does not give of it. `needed` names values of its row, each with any fault.
    pub fn missing(&self, needed: &[(&str, Option<Unknown>)]) -> Vec<String> {
        let name = self.name();
        if let Some(cause) = &self.no_row {
            return vec![cause.describe(&format!("{name} in the table of skills"))];
        }
        let causes = needed.iter().filter_map(|(what, cause)| Some((what, cause.as_ref()?)));
        causes
            .map(|(what, cause)| cause.describe(&format!("{what} of {name} in the table of skills")))
            .collect()
    }

    /// Why no target number can be worked out from its row, if none can.
    pub fn no_target(&self) -> Option<&Unknown> {
        self.base_target.as_ref().err().or(self.counts_up.as_ref().err())
    }

    /// What a person's attributes add to this skill.
    pub fn attributes_modifier(&self, person: &Element) -> Reading<i32> {
        self.attributes
            .clone()?
            .iter()
            .map(|name| attribute_score(person, name).map(attribute_modifier))
            .sum()
    }

    /// `None` if the person is known not to have this skill.
    pub fn rating(&self, person: &Element, attribute_modifier: Reading<i32>) -> Option<SkillRating> {
        let skill = match (find_skill(person.all("skill"), "type", self.names), &self.no_row) {
            (Ok(skill), None) | (Ok(skill @ Some(_)), _) => skill?,
            // The save has another name for the skill, so nobody's lack of it is known.
            (_, Some(cause)) => return Some(SkillRating::unknown(cause.clone())),
            (Err(cause), None) => {
                let unread = vec![("skill", cause.clone())];
                return Some(SkillRating { unread, ..SkillRating::unknown(cause) });
            }
        };
        let level = skill.number("level");
        let [bonus, aging_modifier] =
            ["bonus", "agingModifier"].map(|path| or_default(skill.number(path), 0));
        let total: Reading<i32> =
            [&level, &bonus, &aging_modifier, &attribute_modifier].into_iter().cloned().sum();
        let entries = [("level", &level), ("bonus", &bonus), ("modifier for age", &aging_modifier)];
        Some(SkillRating {
            unread: entries
                .into_iter()
                .filter_map(|(name, entry)| Some((name, entry.clone().err()?)))
                .collect(),
            level,
            bonus,
            aging_modifier,
            attribute_modifier,
            target: total.clone().and_then(|total| self.target(total)),
            experience: total.clone().and_then(|total| self.experience(total)),
            total,
            counts_up: self.counts_up == Ok(true),
        })
    }

    fn target(&self, total: i32) -> Reading<i32> {
        let base = self.base_target.clone()?;
        Ok(if self.counts_up.clone()? { base + total } else { base - total })
    }

    fn experience(&self, total: i32) -> Reading<Skill> {
        let highest_reached = self.thresholds.clone()?.iter().rposition(|&least| total >= least);
        // Ultra-green has no threshold, so the thresholds start at the second level.
        Ok(highest_reached.map_or(Skill::UltraGreen, |threshold| Skill::ALL[threshold + 1]))
    }
}

/// The first of a skill's spellings, without any speciality: `Tactics` for `Tactics/Any`.
fn main_name(names: &str) -> &str {
    names.split(['|', '/']).next().unwrap_or_default()
}

/// The one of the `skills` that has one of the `names` at `path`. Failing that, it is not known whether the skill
/// is there if one has no name, or has a name that contains this one.
fn find_skill<'a>(skills: Vec<&'a Element>, path: &str, names: &str) -> Reading<Option<&'a Element>> {
    let found = skills.iter().find(|skill| skill.text(path).is_some_and(|name| is_one_of(names, name)));
    if found.is_none() {
        let wanted = main_name(names).to_lowercase();
        for skill in &skills {
            let name = skill.text(path).ok_or(Unknown::NotFound)?;
            if main_name(name).to_lowercase().contains(&wanted) {
                return Err(Unknown::not_understood(name));
            }
        }
    }
    Ok(found.copied())
}

fn linked_attributes(row: &Element) -> Reading<Vec<&'static str>> {
    let mut linked = Vec::new();
    for (path, usual) in ["firstAttribute", "secondAttribute"].into_iter().zip(USUAL_ATTRIBUTES) {
        let saved = row.text(path).unwrap_or(usual);
        if !saved.eq_ignore_ascii_case("NONE") {
            let known = ATTRIBUTES.into_iter().find(|name| name.eq_ignore_ascii_case(saved));
            linked.push(known.ok_or_else(|| Unknown::not_understood(saved))?);
        }
    }
    Ok(linked)
}

fn thresholds(row: &Element) -> Reading<Vec<i32>> {
    let in_every_version = ["greenLvl", "regLvl", "vetLvl", "eliteLvl"].map(|level| row.number(level));
    // Older versions have no such levels, so nobody reaches them.
    let in_later_versions =
        ["heroicLvl", "legendaryLvl"].map(|level| or_default(row.number(level), i32::MAX));
    in_every_version.into_iter().chain(in_later_versions).collect()
}

pub fn saved_attribute(person: &Element, name: &str) -> Reading<i32> {
    person.number(&format!("atowAttributes/{name}"))
}

pub fn attribute_score(person: &Element, name: &str) -> Reading<i32> {
    or_default(saved_attribute(person, name), DEFAULT_ATTRIBUTE)
}

/// What an attribute's score adds to a skill, by MekHQ's table.
pub fn attribute_modifier(score: i32) -> i32 {
    match score {
        ..=0 => -4,
        1 => -2,
        2 | 3 => -1,
        4..=6 => 0,
        7..=9 => 1,
        10 => 2,
        _ => (score / 3).min(5),
    }
}
