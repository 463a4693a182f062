//! The keys of a call for reinforcements.

use serde_json::Value;

use super::shape::{Key, changes, either, flag, rule_set, some_of, table, text, whole, word};
use crate::games::reinforcement::{KIND, Morale, POINT_LIMIT, Rights, Role, Skill, UnitKind};

pub fn keys() -> Vec<Key<'static>> {
    let most = i64::from(POINT_LIMIT);
    let level_or = |words| either(whole(-100..=100), word(words));
    let options = KIND.numbers.entry("rule_sets").and_then(|sets| sets.entry("amended"));
    let unit = table([
        ("name", "For the reader", text()),
        ("walk!", "Its walking points", whole(0..=1000)),
        ("jump", "Its jumping points", whole(0..=1000)),
        ("kind", "How its points make its speed", word(UnitKind::WORDS)),
        ("carried", "It does not slow the force", flag()),
    ]);
    vec![
        rule_set(&KIND.numbers),
        ("options", "Changes to the rule set", options.map_or(Value::Null, changes)),
        ("administration", "The administrator's target number", level_or(["unskilled", "absent"])),
        ("admin_experience", "The administrator's, under the current rules", word(Skill::WORDS)),
        ("allied_facilities", "In the sector", whole(0..=most)),
        ("enemy_facilities", "In the sector", whole(0..=most)),
        ("enemy_skill", "As in the contract", word(Skill::WORDS)),
        ("employer_skill", "As in the contract", word(Skill::WORDS)),
        ("own_skill", "Only with Campaign Operations reputation", word(Skill::WORDS)),
        ("command_rights", "As in the contract", word(Rights::WORDS)),
        ("role", "The force's", word(Role::WORDS)),
        ("scenario_chance", "The sector's, in percent", whole(0..=100)),
        ("morale", "The enemy's", word(Morale::WORDS)),
        ("tactics", "The level of the force's leader", level_or(["none", "no_leader"])),
        ("strategy", "Of the commander in the battle", whole(-100..=100)),
        ("support_points", "In hand", whole(-most..=most)),
        ("victory_points", "In hand", whole(-most..=most)),
        ("fatigue_rate", "0 to play without fatigue", whole(0..=1000)),
        ("units!", "The slowest sets the force's speed", some_of(unit)),
        ("extra_support", "Points spent on the target number, under the current rules", whole(0..=most)),
        ("instant", "Spend a point to arrive on turn 1, under the current rules", flag()),
        ("coordinator", "The administrator is one, under the current rules", flag()),
        ("edge", "The leader spends Edge, under the current rules", flag()),
        ("leader_attributes", "Intelligence + Willpower, for a leader without Tactics", whole(0..=100)),
    ]
}

/// Some of them, for a file in which they mean the same.
pub fn some(names: &[&str]) -> impl Iterator<Item = Key<'static>> {
    keys().into_iter().filter(|key| names.contains(&key.0.trim_end_matches('!')))
}
