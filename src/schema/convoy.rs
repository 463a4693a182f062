//! The keys of a convoy scenario.

use serde_json::json;

use super::shape::{Key, either, flag, keys_at, rule_set, some_of, table, text, whole, word};
use crate::games::convoy::{KIND, Target};

pub fn keys() -> Vec<Key<'static>> {
    let boat = table([
        (
            "rating",
            "Attack-defense-tactical. Give this or a class",
            json!({"type": "string", "examples": ["4-2-3"]}),
        ),
        ("class", "Give this or a rating", either(word(keys_at(&KIND.numbers, &["classes"])), text())),
        ("skipper", "The skipper's bonus", whole(0..=2)),
        ("count", "How many such boats there are", whole(1..=16)),
        ("name", "For the log", text()),
        ("spotted", "It starts spotted, and gets one turn", flag()),
        ("damaged", "It starts damaged, and gets one turn", flag()),
    ]);
    let doctrine = table([
        ("disengage_when_spotted", "A spotted boat breaks off", flag()),
        ("disengage_when_damaged", "A damaged boat breaks off", flag()),
        ("max_rounds", "The most rounds that a boat stays", whole(1..=3)),
        ("parcel", "Attack points for each target", whole(1..=9)),
        ("move_inward", "Work towards the convoy's middle between rounds", flag()),
        ("target_defense", "A ship's defense makes it harder to hit", flag()),
        ("divide_attack", "If false, every shot has the full attack rating", flag()),
        ("reattack_bonus", "Taken off each TDC marker in rounds 2 and 3", whole(0..=8)),
    ]);
    vec![
        rule_set(&KIND.numbers),
        ("target!", "Lone ships, a small convoy (c1) or a large one (c2)", word(Target::WORDS)),
        ("war_period!", "The cups of 4 and 5 are provisional", whole(1..=5)),
        ("torpedo!", "The torpedo value", whole(-1..=2)),
        ("boats!", "One entry for each kind of boat", some_of(boat)),
        ("red_boxes", "Drawn for each attack if left out", whole(0..=3)),
        ("general_asw", "The war period's level if left out", whole(0..=3)),
        ("doctrine", "How the boats fight", doctrine),
    ]
}
