//! The keys of the campaign's rules file. `rules/campaign.toml` says what each means.

use std::sync::LazyLock;

use indexmap::IndexMap;

use crate::game::words;
use crate::games::battle;
use crate::games::reinforcement::{Morale, Rights};
use crate::input::{Node, Result, Source, parse};
use crate::keys::{
    self, Declaration, Key, Keys, RuleSets, flag, keys, number, read_rules, table, table_of, whole,
};

pub const RULES_FILE: &str = include_str!("../../rules/campaign.toml");

pub static BUILT_IN: LazyLock<Node> =
    LazyLock::new(|| parse(Source::new("the campaign rules", RULES_FILE)).expect("the built-in rules parse"));

words!(Per { Sector "sector", Force "force" });

keys! {
    pub struct Numbers {
        contracts: IndexMap<String, ContractType> = table().by_name(),
        sectors: SectorRules = table(),
        facilities: IndexMap<String, FacilityKind> = table().by_name(),
        weekly: Vec<WeeklyRolls> = table_of(&Morale::WORDS, |_| table()),
        required: Vec<i32> = table_of(&Rights::WORDS, |_| percent()),
        morale: MoraleRoll = table(),
        battles: FoughtBattleRules = table(),
        recovery: Recovery = table(),
        advice: AdviceThresholds = table(),
    }


    pub struct RuleSet {
        opening: Negotiation = table(),
        later: Negotiation = table(),
        weekly: bool = flag(),
        call_from_the_field: bool = flag(),
        call_again: bool = flag(),
    }

    pub struct Negotiation {
        rolls: i32 = count(),
        points: i32 = count(),
        per: Per = Per::declare(),
    }

    pub struct ContractType {
        chances: Vec<i32> = percent().list(1..=100, "1 to 100 numbers"),
        days: Vec<i32> = count().list(1..=100, "1 to 100 numbers"),
        allied_objectives: f64 = factor(),
        enemy_objectives: f64 = factor(),
        enemy_others: f64 = factor(),
        rout_ends_it: bool = flag(),
    }

    pub struct SectorRules {
        forces: i32 = whole(1..=100),
        hexes_per_force: i32 = whole(1..=1000),
        latest_day: i32 = count(),
    }

    pub struct FacilityKind {
        chance: i32 = small(),
        support: i32 = count(),
    }

    pub struct WeeklyRolls {
        rolls: f64 = factor(),
        chance: i32 = small(),
    }

    pub struct MoraleRoll {
        record: RecordModifiers = table(),
        enemy: IndexMap<String, i32> = small().by_name(),
        steps: Vec<i32> = small().list(4..=4, "4 totals"),
        reinforced: i32 = percent(),
        absence: i32 = small(),
    }

    pub struct RecordModifiers {
        triumphant: i32 = small(),
        winning: i32 = small(),
        even: i32 = small(),
        losing: i32 = small(),
    }

    pub struct FoughtBattleRules {
        rout_iterations: u32 = whole(1..=100),
        troops_per_unit: u64 = whole(1..=100_000),
        armor: Node = battle::kind_of_unit(),
        power_per_skill: f64 = factor(),
        complication_on: i32 = small(),
        complication: f64 = factor(),
    }

    pub struct AdviceThresholds {
        least_gain: f64 = share(),
        gain_if_scarce: f64 = share(),
        nearly_as_good: f64 = share(),
        days_to_spare: i32 = count(),
    }

    pub struct Recovery {
        troops_a_day: f64 = share(),
        fatigue_a_week: i32 = count(),
        free_fatigue: i32 = count(),
        power_per_fatigue: f64 = share(),
        most_for_fatigue: f64 = share(),
    }
}

pub fn rules_keys() -> Vec<Key> {
    keys::rules_keys::<Numbers, RuleSet>()
}

/// The numbers, and the rule set of this name. A name that is not listed gets the first set.
pub fn read(rules_file: &Node, rule_set: &str) -> Result<(Numbers, RuleSet)> {
    let sets = RuleSets::of(rules_file)?;
    sets.check_all::<RuleSet>()?;
    let set = sets.find(rule_set).unwrap_or(sets.first());
    Ok((read_rules(rules_file)?, RuleSet::read(&sets.completed(set))?))
}

fn small() -> Declaration<i32> {
    whole(-100..=100)
}

pub fn percent() -> Declaration<i32> {
    whole(0..=100)
}

/// Of days, points or rolls.
pub fn count() -> Declaration<i32> {
    whole(0..=100)
}

fn factor() -> Declaration<f64> {
    number(0.0..=10.0)
}

fn share() -> Declaration<f64> {
    number(0.0..=1.0)
}
