//! The campaign's numbers, checked once. `rules/campaign.toml` says what each means.

use std::sync::LazyLock;

use indexmap::IndexMap;

use crate::game::words;
use crate::games::reinforcement::{Morale, Rights};
use crate::input::{Node, Result, Source, parse, table};
use crate::text::fold;

pub const RULES_FILE: &str = include_str!("../../rules/campaign.toml");

pub static BUILT_IN: LazyLock<Node> =
    LazyLock::new(|| parse(Source::new("the campaign rules", RULES_FILE)).expect("the built-in rules parse"));

words!(Per { Sector "sector", Force "force" });

table!(Numbers besides "version", "rule_sets" {
    contracts: IndexMap<String, ContractType> = |node| named(node, ContractType::read),
    sectors: Sectors = Sectors::read,
    facilities: IndexMap<String, FacilityKind> = |node| named(node, FacilityKind::read),
    weekly: Vec<Weekly> = |node: &Node| node.each_of(&Morale::WORDS, Weekly::read),
    required: Vec<i32> = |node: &Node| node.each_of(&Rights::WORDS, percent),
    morale: MoraleRoll = MoraleRoll::read,
    battles: Battles = Battles::read,
    recovery: Recovery = Recovery::read,
});

table!(Regime {
    opening: Negotiation = Negotiation::read,
    later: Negotiation = Negotiation::read,
    weekly: bool = Node::flag,
    call_from_the_field: bool = Node::flag,
    call_again: bool = Node::flag,
});
table!(Negotiation { rolls: i32 = percent, points: i32 = percent, per: Per = Per::read });
table!(ContractType {
    chances: Vec<i32> = |node| some(node, percent),
    days: Vec<i32> = |node| some(node, percent),
    allied_objectives: f64 = factor,
    enemy_objectives: f64 = factor,
    enemy_others: f64 = factor,
    rout_ends_it: bool = Node::flag,
});
table!(Sectors {
    forces: i32 = |node: &Node| node.whole(1..=100),
    hexes_per_force: i32 = |node: &Node| node.whole(1..=1000),
    latest_day: i32 = percent,
});
table!(FacilityKind { chance: i32 = small, support: i32 = percent });
table!(Weekly { rolls: f64 = factor, chance: i32 = small });
table!(MoraleRoll {
    record: Record = Record::read,
    enemy: IndexMap<String, i32> = |node| named(node, small),
    steps: Vec<i32> = |node: &Node| node.list(4..=4, "4 totals")?.iter().map(small).collect::<Result<_>>(),
    reinforced: i32 = percent,
    absence: i32 = small,
});
table!(Record { triumphant: i32 = small, winning: i32 = small, even: i32 = small, losing: i32 = small });
table!(Battles {
    rout_iterations: u32 = |node: &Node| node.whole(1..=100),
    troops_per_unit: u64 = |node: &Node| node.whole(1..=100_000),
    armor: Node = |node: &Node| Result::Ok(node.clone()),
    power_per_skill: f64 = factor,
    complication_on: i32 = small,
    complication: f64 = factor,
});
table!(Recovery {
    troops_a_day: f64 = share,
    fatigue_a_week: i32 = percent,
    free_fatigue: i32 = percent,
    power_per_fatigue: f64 = share,
    most_for_fatigue: f64 = share,
});

/// The numbers, and how they are under a rule set. One that is not listed goes as the first does.
pub fn read(all: &Node, rule_set: &str) -> Result<(Numbers, Regime)> {
    let sets: Vec<&Node> = all.entry("rule_sets").unwrap_or(all).entries()?.collect();
    let regime = |set: &Node| {
        let mut keys = sets[0].clone();
        keys.overlay(set);
        Regime::read(&keys)
    };
    sets.iter().try_for_each(|set| regime(set).map(drop))?;
    Ok((
        Numbers::read(all)?,
        regime(sets.iter().find(|set| fold(set.key()) == rule_set).unwrap_or(&sets[0]))?,
    ))
}

fn small(node: &Node) -> Result<i32> {
    node.whole(-100..=100)
}

pub fn percent(node: &Node) -> Result<i32> {
    node.whole(0..=100)
}

fn factor(node: &Node) -> Result<f64> {
    node.number(0.0..=10.0)
}

fn share(node: &Node) -> Result<f64> {
    node.number(0.0..=1.0)
}

fn some<T>(node: &Node, read: impl Fn(&Node) -> Result<T>) -> Result<Vec<T>> {
    node.list(1..=100, "1 to 100 numbers")?.iter().map(read).collect()
}

fn named<T>(node: &Node, read: impl Fn(&Node) -> Result<T>) -> Result<IndexMap<String, T>> {
    node.entries()?.map(|entry| Ok((fold(entry.key()), read(entry)?))).collect()
}
