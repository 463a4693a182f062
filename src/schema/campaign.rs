//! The keys of a campaign's starter.

use super::battle;
use super::reinforcement::some;
use super::shape::{Key, changes, either, flag, keys_at, list, table, text, whole, word};
use crate::campaign::{BUILT_IN, Owner};
use crate::games;

pub fn keys() -> Vec<Key<'static>> {
    let named = |path: &[&str]| word(keys_at(&BUILT_IN, path));
    let rules = |numbers| either(text(), changes(numbers));
    let house_rules = table([
        ("reinforcement", "", rules(&games::reinforcement::KIND.numbers)),
        ("campaign", "", rules(&BUILT_IN)),
        ("battle", "", rules(&games::battle::KIND.numbers)),
    ]);
    let contract = [
        ("type!", "It decides the sectors and the objectives", named(&["contracts"])),
        ("start!", "Its first day, such as 3025-01-03", text()),
        ("end", "Give this or `months`", text()),
        ("months", "Give this or `end`", whole(1..=1200)),
        ("required_forces!", "How many the employer asks for", whole(1..=100)),
        ("enemy", "It bears on the enemy's morale", named(&["morale", "enemy"])),
    ];
    let duty = word(["command", "transport"]);
    let person = [
        ("name!", "For the log", text()),
        ("role!", "Command makes the calls, and transport earns points", either(duty.clone(), list(duty))),
        ("rank", "The highest in command makes the calls", whole(0..=1000)),
        ("administration!", "The target number", either(whole(-100..=100), word(["unskilled"]))),
        ("active", "False for somebody who is away", flag()),
    ];
    let force = [
        ("name!", "What orders call it", text()),
        ("leader", "For the log", text()),
        ("edge", "Points of Edge, under the current rules", whole(0..=100)),
        ("troops", "What it fields in a fought battle", battle::units()),
    ];
    let facility = table([
        ("kind", "Drawn if left out", named(&["facilities"])),
        ("owner!", "At the start", word(Owner::WORDS)),
        ("objective", "The contract turns on it", flag()),
        ("hex", "Such as \"C4\". Drawn if left out", text()),
    ]);
    let sector = table([
        ("name", "What orders call it", text()),
        ("required_forces", "Its share of the contract's", whole(1..=100)),
        ("width", "In hexes", whole(1..=26)),
        ("height", "In hexes", whole(1..=26)),
        ("scenario_chance", "In percent", whole(0..=100)),
        ("deployment_days", "How long a deployed force is away", whole(0..=100)),
        ("facilities", "Generated if left out", list(facility)),
    ]);
    let with = |own: &[Key<'static>], shared| table(own.iter().cloned().chain(some(shared)));
    let own = [
        ("fatigue_rate", "0 to play without fatigue", whole(0..=100)),
        ("house_rules", "Files or tables of changes to the numbers", house_rules),
        battle::roster(),
        ("contract!", "Its terms", with(&contract, &["command_rights", "employer_skill", "enemy_skill"])),
        ("staff", "The administrators", list(with(&person, &["admin_experience", "coordinator"]))),
        (
            "forces!",
            "Your lances",
            list(with(&force, &["role", "tactics", "strategy", "leader_attributes", "units"])),
        ),
        ("sectors", "Generated if left out", list(sector)),
    ];
    some(&["rules", "options", "own_skill"]).chain(own).collect()
}
