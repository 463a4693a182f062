//! The game's numbers, checked once. `rules/reinforcement.toml` says what each means.

use super::terms::{
    Check, Delay, Interception, Morale, PlainFailure, Rights, Role, Rounding, Skill, UntrainedEvasion,
};
use crate::input::{Node, Result, table};
use crate::text::fold;

table!(Options {
    check: Check = Check::read,
    base_target: i32 = small,
    best_of_two: Vec<Role> = |roles: &Node| roles.items().iter().map(Role::named).collect::<Result<_>>(),
    interception: Interception = Interception::read,
    plain_failure: PlainFailure = PlainFailure::read,
    evasion_base: i32 = small,
    untrained_evasion: UntrainedEvasion = UntrainedEvasion::read,
    convert_victory: bool = Node::flag,
    extras: bool = Node::flag,
    arrival_scale: i32 = |node: &Node| node.whole(1..=1000),
    arrival_rounding: Rounding = Rounding::read,
    delay_multiplies: Delay = Delay::read,
    aerospace_factor: i32 = |node: &Node| node.whole(1..=100),
});

table!(Numbers besides "version", "rule_sets" {
    target: Target = Target::read,
    experience: Vec<i32> = |node: &Node| by_word(node, &Skill::WORDS[1..=Skill::Elite as usize]),
    interception: Vec<i32> = |node: &Node| by_word(node, &Morale::WORDS[1..]),
    evasion: Evasion = Evasion::read,
});

table!(Target {
    critical_failure: i32 = small,
    facility: i32 = small,
    coordinator: i32 = small,
    extra_support: i32 = small,
    skill_rights: Vec<i32> = |node: &Node| by_word(node, &Rights::WORDS),
    flat_rights: Vec<i32> = |node: &Node| by_word(node, &Rights::WORDS),
    par_administrator: Skill = Skill::read,
    par_enemy: Skill = Skill::read,
});

table!(Evasion { untrained_base: i32 = small, least_delay: i32 = factor, most_delay: i32 = factor });

pub fn small(node: &Node) -> Result<i32> {
    node.whole(-100..=100)
}

fn factor(node: &Node) -> Result<i32> {
    node.whole(1..=20)
}

fn by_word(node: &Node, words: &[&str]) -> Result<Vec<i32>> {
    node.each_of(words, small)
}

/// A rule set, with any options changed, and the numbers that all rule sets share.
pub struct CallRules {
    pub name: String,
    pub options: Options,
    pub numbers: Numbers,
    /// The options that were changed, as they were given.
    pub changes: Vec<String>,
}

impl CallRules {
    pub fn read(all: &Node, chosen: Option<&Node>, changes: Option<&Node>) -> Result<Self> {
        let numbers = Numbers::read(all)?;
        if numbers.evasion.most_delay < numbers.evasion.least_delay {
            return Err(all.entry("evasion").unwrap_or(all).error("`most_delay` is under `least_delay`"));
        }
        let sets: Vec<&Node> = all.entry("rule_sets").unwrap_or(all).entries()?.collect();
        let layered = |layers: &[Option<&Node>]| {
            let mut options = sets[0].clone();
            layers.iter().flatten().for_each(|layer| options.overlay(layer));
            Options::read(&options)
        };
        sets.iter().try_for_each(|set| layered(&[Some(set)]).map(drop))?;
        let set = sets[chosen.map_or(Ok(0), |chosen| chosen.word(sets.iter().map(|set| set.key())))?];
        let options = layered(&[Some(set), changes])?;
        let told = |option: &Node| {
            let values: Vec<&str> = option.items().iter().filter_map(Node::as_text).collect();
            format!(
                "{} = {}",
                fold(option.key()),
                if values.is_empty() { "none".to_owned() } else { values.join(" and ") }
            )
        };
        let changes = changes.map(Node::entries).transpose()?.into_iter().flatten().map(told).collect();
        Ok(Self { name: fold(set.key()), options, numbers, changes })
    }

    /// What an Administration target number stands for.
    pub fn experience(&self, target: i32) -> Skill {
        Skill::ALL[self
            .numbers
            .experience
            .iter()
            .rposition(|&highest| target <= highest)
            .map_or(0, |grade| grade + 1)]
    }
}
