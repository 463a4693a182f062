//! The keys of the game's rules file. `rules/reinforcement.toml` says what each number means.

use super::terms::{
    Check, Delay, Interception, Morale, PlainFailure, Rights, Role, Rounding, Skill, UntrainedEvasion,
};
use crate::input::{Node, Result};
use crate::keys::{Declaration, Keys, RuleSets, flag, keys, read_rules, table, table_of, whole};
use crate::text::fold;

keys! {
    /// What a rule set is made of.
    pub struct CallOptions {
        /// The roll that a call needs: none, a check on the administrator's skill, or one on `base_target`.
        check: Check = Check::declare(),
        /// The target number of a flat check, before modifiers.
        base_target: i32 = small(),
        /// The roles that roll the check twice, and keep the better roll.
        best_of_two: Vec<Role> = Role::declare_with_newer_names().any_number(),
        /// When the enemy may intercept the force.
        interception: Interception = Interception::declare(),
        /// What comes of a missed check that meets no enemy.
        plain_failure: PlainFailure = PlainFailure::declare(),
        /// The target number to evade an interception, before the leader's Tactics.
        evasion_base: i32 = small(),
        /// Whether a leader without Tactics fails to evade, or rolls on `leader_attributes`.
        untrained_evasion: UntrainedEvasion = UntrainedEvasion::declare(),
        /// Whether a victory point can be spent as a support point.
        convert_victory: bool = flag(),
        /// Whether `extra_support`, `instant`, `coordinator` and `edge` count.
        extras: bool = flag(),
        /// The distance that a force has to cover. Divided by its speed, this gives the turns that it takes.
        arrival_scale: i32 = whole(1..=1000),
        /// How that number of turns is rounded.
        arrival_rounding: Rounding = Rounding::declare(),
        /// Whether a delay multiplies the turn of arrival, or the distance.
        delay_multiplies: Delay = Delay::declare(),
        /// Multiplies the speed of an aerospace unit.
        aerospace_factor: i32 = whole(1..=100),
    }

    /// What all rule sets share.
    pub struct Numbers {
        target: TargetRules = table(),
        experience: Vec<i32> = for_each(&Skill::WORDS[Skill::Green as usize..=Skill::Elite as usize]),
        interception: Vec<i32> = for_each(&Morale::WORDS[Morale::Critical as usize..]),
        evasion: EvasionRules = table().then(with_delays_in_order),
    }

    pub struct TargetRules {
        critical_failure: i32 = small(),
        facility: i32 = small(),
        coordinator: i32 = small(),
        extra_support: i32 = small(),
        skill_rights: Vec<i32> = for_each(&Rights::WORDS),
        flat_rights: Vec<i32> = for_each(&Rights::WORDS),
        par_administrator: Skill = Skill::declare(),
        par_enemy: Skill = Skill::declare(),
    }

    pub struct EvasionRules {
        untrained_base: i32 = small(),
        least_delay: i32 = delay_factor(),
        most_delay: i32 = delay_factor(),
    }
}

/// A target number, a modifier or a level.
pub fn small() -> Declaration<i32> {
    whole(-100..=100)
}

fn delay_factor() -> Declaration<i32> {
    whole(1..=20)
}

/// A small number for each of these words.
fn for_each(words: &[&str]) -> Declaration<Vec<i32>> {
    table_of(words, |_| small())
}

fn with_delays_in_order(evasion: EvasionRules, node: &Node) -> Result<EvasionRules> {
    match evasion.least_delay <= evasion.most_delay {
        true => Ok(evasion),
        false => Err(node.error("`most_delay` is under `least_delay`")),
    }
}

/// A rule set, with any options changed, and the numbers that all rule sets share.
pub struct CallRules {
    pub name: String,
    pub options: CallOptions,
    pub numbers: Numbers,
    /// The options that were changed, as they were given.
    pub changes: Vec<String>,
}

impl CallRules {
    /// `rules` is the rules file with any house rules, and `changes` a table of options.
    pub fn read(rules: &Node, chosen: &Node, changes: &Node) -> Result<Self> {
        let numbers = read_rules(rules)?;
        let sets = RuleSets::of(rules)?;
        sets.check_all::<CallOptions>()?;
        let set = sets.chosen(chosen)?;
        let options = CallOptions::read(&sets.completed(set).overlaid(changes))?;
        let changes = changes.entries()?.map(describe_option).collect();
        Ok(Self { name: fold(set.key()), options, numbers, changes })
    }

    /// The experience that an Administration target number stands for.
    pub fn experience(&self, target: i32) -> Skill {
        let best_grade = self.numbers.experience.iter().rposition(|&highest| target <= highest);
        best_grade.map_or(Skill::UltraGreen, |grade| Skill::ALL[Skill::Green as usize + grade])
    }
}

fn describe_option(option: &Node) -> String {
    let values: Vec<&str> = option.items().iter().filter_map(Node::as_text).collect();
    let value = if values.is_empty() { "none".to_owned() } else { values.join(" and ") };
    format!("{} = {value}", fold(option.key()))
}
