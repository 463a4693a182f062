//! The keys of a battle scenario.

use serde_json::Value;

use super::reinforcement;
use super::shape::{
    Key, either, flag, keys_at, list, number, open, rule_set, some_of, table, text, whole, word,
};
use crate::games::battle::{BattleType, Biome, KIND, UnitType};

pub fn roster() -> Key<'static> {
    let kind = table([
        ("name!", "What regiments call it", text()),
        ("type!", "It decides how the kind does in each phase", word(UnitType::WORDS)),
        ("power!", "Of one unit; infantry has 1", number(0.0..=1e12)),
    ]);
    ("roster", "More kinds of unit", list(kind))
}

pub fn units() -> Value {
    open(keys_at(&KIND.numbers, &["roster"]), whole(0..=1_000_000_000_000))
}

pub fn keys() -> Vec<Key<'static>> {
    let regiments = some_of(table([
        ("name!", "For the log", text()),
        ("units!", "How many it has of each kind", units()),
        ("distance", "From its base, which costs morale", number(0.0..=1e12)),
        ("naval", "It is a fleet", flag()),
        ("joins_after", "It arrives after this many iterations", whole(0..=10_000)),
        ("call", "It comes only if this call for reinforcements succeeds", table(reinforcement::keys())),
        ("state", "Whom it serves", text()),
        ("id", "What a map knows it by", text()),
    ]));
    let terrain = table([
        ("walls", "Walls make it a siege", flag()),
        ("citadel", "A citadel makes it a siege", flag()),
        ("biome", "Its name or its number", either(word(Biome::WORDS), whole(0..=65_535))),
    ]);
    let by_side = |shape: Value| table([("attackers", "", shape.clone()), ("defenders", "", shape)]);
    vec![
        rule_set(&KIND.numbers),
        ("type", "If left out, the leads and the terrain decide", word(BattleType::WORDS)),
        ("attackers!", "Their regiments. The first is the lead", regiments.clone()),
        ("defenders!", "Their regiments. The first is the lead", regiments),
        roster(),
        ("terrain", "The defenders' ground", terrain),
        ("rout_iterations", "A side is routed after this many iterations of retreat", whole(1..=10_000)),
        ("max_iterations", "The battle stops after this many", whole(1..=10_000)),
        ("place", "For the battle's name", text()),
        ("reroll_dice", "Roll the dice again for each iteration", flag()),
        (
            "withdraw_at",
            "A side leaves at this share of losses, such as \"40%\"",
            by_side(either(text(), number(0.0..=100.0))),
        ),
        ("strength_factor", "For walls, high ground or a great commander", by_side(number(0.001..=1000.0))),
        (
            "ratio",
            "Scale the attackers to these odds, such as \"3:2\"",
            either(text(), number(0.001..=1000.0)),
        ),
    ]
}
