//! A save's people and their skills.

use serde::Serialize;

use super::xml::Element;
use crate::games::reinforcement::Skill;

#[derive(Clone, Serialize)]
pub struct Person {
    pub id: String,
    pub name: String,
    pub rank: i32,
    pub intelligence: i32,
    pub willpower: i32,
    pub edge: i32,
    pub coordinator: bool,
    pub administration: Option<Ability>,
    pub tactics: Option<Ability>,
    pub strategy: Option<Ability>,
    #[serde(skip)]
    pub(super) rank_level: i32,
    #[serde(skip)]
    pub(super) is_active: bool,
    /// What the save does not give, and what stands in for it.
    #[serde(skip)]
    pub(super) gaps: Vec<String>,
    #[serde(skip)]
    roles: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Ability {
    pub level: i32,
    pub bonus: i32,
    /// With any flaws.
    pub attribute_modifier: i32,
    pub total: i32,
    pub target: i32,
    pub experience: Skill,
    #[serde(skip)]
    counts_up: bool,
}

impl Ability {
    /// What a scenario calls `tactics`.
    pub fn as_tactics(self) -> i32 {
        if self.counts_up { self.total } else { 9 - self.target }
    }
}

struct SkillType {
    names: &'static [&'static str],
    target: i32,
    counts_up: bool,
    /// The least totals, from green up.
    thresholds: [Option<i32>; 6],
}

/// Administration, Tactics and Strategy, as the save's own table has them.
pub struct Skills {
    types: [SkillType; 3],
    /// Whether attributes and flaws count.
    is_modern: bool,
}

impl Skills {
    pub fn read(root: &Element, is_modern: bool, missing: &mut Vec<String>) -> Self {
        let table = root.all("skillTypes/skillType");
        let types = [&["Administration"][..], &["Tactics", "Tactics/Any"], &["Strategy"]].map(|names| {
            let listed = table.iter().find(|listed| is_one_of(listed.text("name"), names));
            let Some((listed, target)) = listed.and_then(|listed| Some((listed, listed.number("target")?)))
            else {
                missing.push(format!("the skill type {}, so MekHQ's built-in one is used", names[0]));
                let counts_up = names[0] != "Administration";
                return SkillType {
                    names,
                    target: if counts_up { 0 } else { 10 },
                    counts_up,
                    thresholds: [Some(1), Some(3), Some(4), Some(5), None, None],
                };
            };
            let thresholds = ["greenLvl", "regLvl", "vetLvl", "eliteLvl", "heroicLvl", "legendaryLvl"]
                .map(|name| listed.number(name));
            SkillType { names, target, counts_up: listed.flag("isCountUp|countUp") == Some(true), thresholds }
        });
        Self { types, is_modern }
    }

    pub fn person(&self, person: &Element) -> Person {
        let [intelligence, willpower] = ["intelligence", "willpower"]
            .map(|name| person.number(&format!("atowAttributes/{name}")).unwrap_or(5));
        let lacks_attributes = ["intelligence", "willpower"]
            .iter()
            .any(|name| person.number(&format!("atowAttributes/{name}")).is_none());
        let mut gaps = Vec::from_iter(
            (self.is_modern && lacks_attributes)
                .then(|| "Intelligence or Willpower, so 5 is used".to_owned()),
        );
        let advantages = person.text("advantages").unwrap_or_default().to_lowercase();
        let has = |name: &str| advantages.split("::").any(|one| one.trim() == name);
        let for_all = modifier(intelligence) + modifier(willpower) - 4 * i32::from(has("flaw_illiterate"));
        let [administration, tactics, strategy] = [0, 1, 2].map(|number| {
            let kind = &self.types[number];
            let skill =
                person.all("skill").into_iter().find(|skill| is_one_of(skill.text("type"), kind.names))?;
            gaps.extend(
                skill.number("level").is_none().then(|| format!("level in {}, so 0 is used", kind.names[0])),
            );
            let (level, bonus) = (skill.number("level").unwrap_or(0), skill.number("bonus").unwrap_or(0));
            let attribute_modifier = i32::from(self.is_modern)
                * (for_all - 2 * i32::from(number == 0 && has("unofficial_loses_paperwork")));
            let total = level + bonus + attribute_modifier;
            let grade = kind.thresholds.iter().rposition(|least| least.is_some_and(|least| total >= least));
            Some(Ability {
                level,
                bonus,
                attribute_modifier,
                total,
                target: if kind.counts_up { kind.target + total } else { kind.target - total },
                experience: Skill::ALL[grade.map_or(0, |grade| grade + 1)],
                counts_up: kind.counts_up,
            })
        });
        let name = ["givenName", "surname"]
            .iter()
            .filter_map(|part| person.text(part))
            .collect::<Vec<_>>()
            .join(" ");
        Person {
            id: person.attribute("id").to_owned(),
            name: if name.is_empty() { format!("Person {}", person.attribute("id")) } else { name },
            rank: person.number("rank").unwrap_or(0),
            rank_level: person.number("rankLevel").unwrap_or(0),
            intelligence,
            willpower,
            edge: person.number("atowAttributes/currentEdge").unwrap_or(0),
            coordinator: has("admin_coordinator"),
            is_active: person.word("status").is_none_or(|status| status == "ACTIVE")
                && person.word("prisonerStatus").is_none_or(|status| status == "FREE"),
            gaps,
            roles: ["primaryRole", "secondaryRole"].iter().filter_map(|role| person.word(role)).collect(),
            administration,
            tactics,
            strategy,
        }
    }
}

fn is_one_of(name: Option<&str>, names: &[&str]) -> bool {
    name.is_some_and(|name| names.iter().any(|other| other.eq_ignore_ascii_case(name)))
}

pub(super) fn modifier(score: i32) -> i32 {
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

impl Person {
    /// Whether they are an active administrator of a branch, or of the one that replaced them all.
    pub(super) fn administers(&self, branch: &str) -> bool {
        self.is_active
            && self
                .roles
                .iter()
                .any(|role| role == "ADMINISTRATOR" || role.strip_prefix("ADMINISTRATOR_") == Some(branch))
    }
}
