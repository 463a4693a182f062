//! Works out a person's skill by the campaign's own table of skills.

use serde::Serialize;

use super::values::{Reading, Unknown, or_default, or_null};
use super::xml::Element;
use crate::games::reinforcement::Skill;

/// An average score, whose modifier is 0. It stands in for an attribute that the save does not give.
pub const DEFAULT_ATTRIBUTE: i32 = 5;

/// The attributes that modify a skill whose row names none.
pub const USUAL_ATTRIBUTES: [&str; 2] = ["intelligence", "willpower"];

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
}

impl SkillRating {
    /// The value of a scenario's `tactics` key.
    pub(super) fn as_tactics(&self) -> Reading<i32> {
        if self.counts_up { self.total.clone() } else { Ok(TACTICS_ZERO_TARGET - self.target.clone()?) }
    }
}

/// A skill's row in the campaign's table of skills.
pub struct SkillType<'a> {
    /// Its spellings in different versions. Messages use the first.
    names: &'static [&'static str],
    pub base_target: Reading<i32>,
    /// Whether a person's total is added to the base target, and not subtracted.
    counts_up: Reading<bool>,
    /// The least total for each experience level, from green up.
    pub thresholds: Reading<Vec<i32>>,
    /// The attributes that modify it.
    attributes: Vec<&'a str>,
}

impl<'a> SkillType<'a> {
    pub fn read(root: &'a Element, names: &'static [&'static str]) -> Self {
        let row = root.all("skillTypes/skillType").into_iter().find(|row| is_one_of(names, row.text("name")));
        let row = row.ok_or(Unknown::NotFound);
        let attribute = |path, usual| row.as_ref().ok().and_then(|row| row.text(path)).unwrap_or(usual);
        let [first, second] = USUAL_ATTRIBUTES;
        let mut attributes = vec![attribute("firstAttribute", first), attribute("secondAttribute", second)];
        attributes.retain(|name| !name.eq_ignore_ascii_case("NONE"));
        Self {
            names,
            base_target: row.clone().and_then(|row| row.number("target")),
            counts_up: row.clone().and_then(|row| or_default(row.flag("isCountUp|countUp"), false)),
            thresholds: row.and_then(thresholds),
            attributes,
        }
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// What a person's attributes add to this skill.
    pub fn attributes_modifier(&self, person: &Element) -> Reading<i32> {
        self.attributes.iter().map(|name| attribute_score(person, name).map(attribute_modifier)).sum()
    }

    /// `None` if the person does not have this skill.
    pub fn rating(&self, person: &Element, attribute_modifier: Reading<i32>) -> Option<SkillRating> {
        let skill =
            person.all("skill").into_iter().find(|skill| is_one_of(self.names, skill.text("type")))?;
        let level = skill.number("level");
        let [bonus, aging_modifier] =
            ["bonus", "agingModifier"].map(|path| or_default(skill.number(path), 0));
        let total: Reading<i32> =
            [&level, &bonus, &aging_modifier, &attribute_modifier].into_iter().cloned().sum();
        Some(SkillRating {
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

fn is_one_of(names: &[&str], name: Option<&str>) -> bool {
    name.is_some_and(|name| names.iter().any(|own| own.eq_ignore_ascii_case(name)))
}

fn thresholds(row: &Element) -> Reading<Vec<i32>> {
    let in_every_version = ["greenLvl", "regLvl", "vetLvl", "eliteLvl"].map(|level| row.number(level));
    // Older versions have no such levels, so nobody reaches them.
    let in_later_versions =
        ["heroicLvl", "legendaryLvl"].map(|level| or_default(row.number(level), i32::MAX));
    in_every_version.into_iter().chain(in_later_versions).collect()
}

pub fn attribute_score(person: &Element, name: &str) -> Reading<i32> {
    or_default(person.number(&format!("atowAttributes/{name}")), DEFAULT_ATTRIBUTE)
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
