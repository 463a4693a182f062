//! Reads a save's people, and works out the three skills that affect a call for reinforcements.

use serde::Serialize;

use super::xml::Element;
use crate::games::reinforcement::Skill;

/// An average score, whose modifier is 0. It stands in for an attribute that the save does not give.
const DEFAULT_ATTRIBUTE: i32 = 5;

/// The modifier to every skill, for the flaw Illiterate.
const ILLITERATE_MODIFIER: i32 = -4;

/// The modifier to Administration, for the flaw Loses Paperwork.
const LOSES_PAPERWORK_MODIFIER: i32 = -2;

/// Where Tactics counts down, a scenario's `tactics` is this number less the skill's target number.
const TACTICS_ZERO_TARGET: i32 = 9;

#[derive(Clone, Serialize)]
pub struct MekhqPerson {
    pub id: String,
    pub name: String,
    pub rank: i32,
    pub intelligence: i32,
    pub willpower: i32,
    pub edge: i32,
    pub coordinator: bool,
    pub administration: Option<SkillRating>,
    pub tactics: Option<SkillRating>,
    pub strategy: Option<SkillRating>,
    #[serde(skip)]
    pub(super) rank_level: i32,
    #[serde(skip)]
    pub(super) is_active: bool,
    /// Each value that the save does not give, and what is used instead.
    #[serde(skip)]
    pub(super) missing: Vec<String>,
    #[serde(skip)]
    roles: Vec<String>,
}

impl MekhqPerson {
    /// Whether they are an active administrator in a branch, such as `COMMAND`. Newer saves have one
    /// `ADMINISTRATOR` role, which counts for every branch.
    pub(super) fn administers(&self, branch: &str) -> bool {
        let is_in_branch =
            |role: &String| role == "ADMINISTRATOR" || role.strip_prefix("ADMINISTRATOR_") == Some(branch);
        self.is_active && self.roles.iter().any(is_in_branch)
    }
}

/// How good one person is at one skill.
#[derive(Clone, Copy, Serialize)]
pub struct SkillRating {
    pub level: i32,
    pub bonus: i32,
    /// Includes the modifiers for flaws.
    pub attribute_modifier: i32,
    /// The sum of the three numbers above.
    pub total: i32,
    pub target: i32,
    pub experience: Skill,
    #[serde(skip)]
    counts_up: bool,
}

impl SkillRating {
    /// The value of a scenario's `tactics` key.
    pub fn as_tactics(self) -> i32 {
        if self.counts_up { self.total } else { TACTICS_ZERO_TARGET - self.target }
    }
}

/// A skill's row in the campaign's table of skills.
struct SkillType {
    /// Its spellings in different versions. Messages use the first.
    names: &'static [&'static str],
    base_target: i32,
    /// Whether a person's total is added to the base target, and not subtracted.
    counts_up: bool,
    /// The least total for each experience level, from green to legendary.
    thresholds: [Option<i32>; 6],
}

impl SkillType {
    // MekHQ's built-in rows, for a save that lacks its own.
    const ADMINISTRATION: Self = Self::built_in(&["Administration"], 10, false);
    const TACTICS: Self = Self::built_in(&["Tactics", "Tactics/Any"], 0, true);
    const STRATEGY: Self = Self::built_in(&["Strategy"], 0, true);

    const fn built_in(names: &'static [&'static str], base_target: i32, counts_up: bool) -> Self {
        Self { names, base_target, counts_up, thresholds: [Some(1), Some(3), Some(4), Some(5), None, None] }
    }

    /// The save's own row for a skill, or else the built-in one.
    fn read(root: &Element, built_in: Self, missing: &mut Vec<String>) -> Self {
        let row =
            root.all("skillTypes/skillType").into_iter().find(|row| built_in.is_named(row.text("name")));
        let Some((row, base_target)) = row.zip(row.and_then(|row| row.number("target"))) else {
            missing.push(format!("the skill type {}, so MekHQ's built-in one is used", built_in.names[0]));
            return built_in;
        };
        let levels = ["greenLvl", "regLvl", "vetLvl", "eliteLvl", "heroicLvl", "legendaryLvl"];
        Self {
            names: built_in.names,
            base_target,
            counts_up: row.flag("isCountUp|countUp") == Some(true),
            thresholds: levels.map(|level| row.number(level)),
        }
    }

    fn is_named(&self, name: Option<&str>) -> bool {
        name.is_some_and(|name| self.names.iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// `None` if the person does not have this skill.
    fn rating(
        &self,
        person: &Element,
        attribute_modifier: i32,
        missing: &mut Vec<String>,
    ) -> Option<SkillRating> {
        let skill = person.all("skill").into_iter().find(|skill| self.is_named(skill.text("type")))?;
        let level = skill.number("level").unwrap_or_else(|| {
            missing.push(format!("level in {}, so 0 is used", self.names[0]));
            0
        });
        let bonus = skill.number("bonus").unwrap_or(0);
        let total = level + bonus + attribute_modifier;
        Some(SkillRating {
            level,
            bonus,
            attribute_modifier,
            total,
            target: if self.counts_up { self.base_target + total } else { self.base_target - total },
            experience: self.experience(total),
            counts_up: self.counts_up,
        })
    }

    fn experience(&self, total: i32) -> Skill {
        let highest_reached =
            self.thresholds.iter().rposition(|least| least.is_some_and(|least| total >= least));
        // Ultra-green has no threshold, so the thresholds start at the second level.
        highest_reached.map_or(Skill::UltraGreen, |threshold| Skill::ALL[threshold + 1])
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
    pub fn new(root: &Element, uses_attributes: bool, missing: &mut Vec<String>) -> Self {
        Self {
            administration: SkillType::read(root, SkillType::ADMINISTRATION, missing),
            tactics: SkillType::read(root, SkillType::TACTICS, missing),
            strategy: SkillType::read(root, SkillType::STRATEGY, missing),
            uses_attributes,
        }
    }

    pub fn read(&self, person: &Element) -> MekhqPerson {
        let mut missing = Vec::new();
        let attributes =
            ["atowAttributes/intelligence", "atowAttributes/willpower"].map(|path| person.number(path));
        if self.uses_attributes && attributes.contains(&None) {
            missing.push(format!("Intelligence or Willpower, so {DEFAULT_ATTRIBUTE} is used"));
        }
        let [intelligence, willpower] = attributes.map(|score| score.unwrap_or(DEFAULT_ATTRIBUTE));

        // The save lists flaws among the advantages.
        let advantages = person.text("advantages").unwrap_or_default().to_lowercase();
        let has = |name: &str| advantages.split("::").any(|advantage| advantage.trim() == name);
        let (mut modifier, mut paperwork_modifier) = (0, 0);
        if self.uses_attributes {
            modifier = attribute_modifier(intelligence) + attribute_modifier(willpower);
            if has("flaw_illiterate") {
                modifier += ILLITERATE_MODIFIER;
            }
            if has("unofficial_loses_paperwork") {
                paperwork_modifier = LOSES_PAPERWORK_MODIFIER;
            }
        }

        MekhqPerson {
            id: person.attribute("id").to_owned(),
            name: full_name(person),
            rank: person.number("rank").unwrap_or(0),
            rank_level: person.number("rankLevel").unwrap_or(0),
            intelligence,
            willpower,
            edge: person.number("atowAttributes/currentEdge").unwrap_or(0),
            coordinator: has("admin_coordinator"),
            is_active: person.uppercase("status").is_none_or(|status| status == "ACTIVE")
                && person.uppercase("prisonerStatus").is_none_or(|status| status == "FREE"),
            roles: ["primaryRole", "secondaryRole"]
                .iter()
                .filter_map(|role| person.uppercase(role))
                .collect(),
            administration: self.administration.rating(person, modifier + paperwork_modifier, &mut missing),
            tactics: self.tactics.rating(person, modifier, &mut missing),
            strategy: self.strategy.rating(person, modifier, &mut missing),
            missing,
        }
    }
}

fn full_name(person: &Element) -> String {
    let parts: Vec<&str> = ["givenName", "surname"].iter().filter_map(|part| person.text(part)).collect();
    if parts.is_empty() { format!("Person {}", person.attribute("id")) } else { parts.join(" ") }
}

/// What an attribute's score adds to a skill, by MekHQ's table.
pub(super) fn attribute_modifier(score: i32) -> i32 {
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
