//! A call for reinforcements, and the keys by which a scenario gives one.

use std::sync::{Arc, LazyLock};

use super::KIND;
use super::about::METRICS;
use super::card::SIDES;
use super::numbers::{CallOptions, CallRules, small};
use super::speed::{Unit, speed, units};
use super::terms::{Morale, Rights, Role, Skill};
use crate::dice::D6;
use crate::game::Player;
use crate::input::{Error, Fields, Node, Result, whole_number};
use crate::keys::{Declaration, Key, Keys, Shape, flag, keys, names, rule_set, rule_set_changes, whole};
use crate::text::minus;

/// The most points or facilities.
pub const POINT_LIMIT: i32 = 1_000_000;

keys! {
    pub struct RuleKeys {
        /// The rule set.
        rules: Node = rule_set(&KIND.numbers).on_main_form(),
        /// Changes to single options of that rule set.
        options: Node = rule_set_changes::<CallOptions>(&KIND.numbers).example("{ evasion_base = 12 }").not_on_form(),
    }

    /// All that bears on a call, apart from its rules and the force's speed. To add a key, declare it
    /// here, and use `call.situation.KEY` in its rule.
    #[derive(Clone, Copy)]
    pub struct Situation {
        /// The role of the force that is called. MekHQ's newer names `maneuver`, `frontline` and `patrol` work too.
        role: Role = Role::declare_with_newer_names().default("defend").on_main_form(),
        /// The senior administrator's Administration skill, as a target number.
        administration: Administration = Administration::declare().default(7).on_main_form(),
        /// The Tactics level of the force's leader, which helps it to evade the enemy.
        tactics: Tactics = Tactics::declare().default("none").on_main_form(),
        /// The contract's command rights.
        command_rights: Rights = Rights::declare().default("independent").on_main_form(),
        /// The enemy's morale.
        morale: Morale = Morale::declare().default("stalemate").label("Enemy's morale").on_main_form(),
        /// The enemy's skill, as in the contract.
        enemy_skill: Skill = Skill::declare().default("regular").label("Enemy's skill").on_main_form(),
        /// The employer's skill, as in the contract.
        employer_skill: Skill = Skill::declare().default("regular").label("Employer's skill").on_main_form(),
        /// The allied facilities in the sector, found or not.
        allied_facilities: i32 = whole(0..=POINT_LIMIT).default(0).on_main_form(),
        /// The enemy facilities in the sector, found or not.
        enemy_facilities: i32 = whole(0..=POINT_LIMIT).default(0).on_main_form(),
        /// The sector's scenario chance in percent, without the enemy's morale.
        scenario_chance: i32 = whole(0..=100).default(30).label("Scenario chance (%)").on_main_form(),
        /// The support points that you have.
        support_points: i32 = whole(-POINT_LIMIT..=POINT_LIMIT).default(1).on_main_form(),
        /// The victory points that you have. Under the `legacy` and `proposed` rules, one can pay for the call.
        victory_points: i32 = whole(-POINT_LIMIT..=POINT_LIMIT).default(0),
        /// The Strategy level of the commander who is in the battle. Each level saves a turn.
        strategy: i32 = small().default(0),
        /// Your own unit's skill. Give it only if you use Campaign Operations reputation. Under independent
        /// command rights, it takes the place of the employer's.
        own_skill: Option<Skill> = Skill::declare().optional().otherwise("not used").example("'green'").label("Your own skill"),
        /// The fatigue that evading costs each crew member. Use 0 to play without fatigue.
        fatigue_rate: i32 = whole(0..=1000).default(1),
        /// Under the `current` rules: the administrator's experience.
        admin_experience: Option<Skill> =
            Skill::declare().optional().otherwise("from the target number").example("'regular'").label("Administrator's experience"),
        /// Under the `current` rules: more support points to spend, each of which takes 2 off the target number.
        extra_support: i32 = whole(0..=POINT_LIMIT).default(0).example("1"),
        /// Under the `current` rules: spend one more support point to arrive on turn 1.
        instant: bool = flag().default(false),
        /// Under the `current` rules: the administrator has the Coordinator ability.
        coordinator: bool = flag().default(false),
        /// Under the `current` rules: the leader spends Edge on a failed evasion.
        edge: bool = flag().default(false),
        /// Under the `current` rules: the leader's Intelligence plus Willpower, for a leader without Tactics.
        leader_attributes: i32 = whole(0..=100).default(10).label("Leader's attributes"),
    }

    pub struct UnitKeys {
        /// The force's units. The slowest sets its speed.
        units: Vec<Unit> = units(),
    }
}

impl Default for Situation {
    /// Every key at its declared default.
    fn default() -> Self {
        static DEFAULTS: LazyLock<Situation> =
            LazyLock::new(|| Situation::read(&Node::empty_table()).expect("every key has a default"));
        *DEFAULTS
    }
}

/// The keys of a call. One that is a scenario of its own may have an aim and a card too.
pub static CALL_KEYS: LazyLock<Vec<Key>> =
    LazyLock::new(|| [RuleKeys::keys(), Situation::keys(), UnitKeys::keys()].concat());

/// The senior administrator's skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Administration {
    Target(i32),
    Unskilled,
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    Level(i32),
    Untrained,
    NoLeader,
}

/// A small number, or one of two words.
fn number_or<T: Copy + Send + Sync + 'static>(
    from_number: fn(i32) -> T,
    words: [(&'static str, T); 2],
) -> Declaration<T> {
    let number = small();
    let [first, second] = words.map(|(word, _)| word);
    Declaration::new(number.key().shape.clone().or(Shape::word([first, second])), move |node| {
        if node.as_text().and_then(whole_number).is_some() {
            return number.read(node).map(from_number);
        }
        match node.word([first, second]) {
            Ok(index) => Ok(words[index].1),
            Err(error) => Err(error.hint(format!("use a whole number, \"{first}\" or \"{second}\""))),
        }
    })
}

impl Administration {
    /// A skill's target number as MekHQ shows it, "8+". One that every roll makes is "target −2", not "−2+".
    pub fn target_label(target: i32) -> String {
        if target < D6.totals(2).lowest { format!("target {}", minus(target)) } else { format!("{target}+") }
    }

    /// Takes "8+" too, as MekHQ shows it.
    fn declare() -> Declaration<Self> {
        let plain = number_or(Self::Target, [("unskilled", Self::Unskilled), ("absent", Self::Absent)]);
        let declared = Declaration::new(plain.key().shape.clone(), move |node| match node.as_text() {
            Some(text) => plain.read(&node.with_text(text.trim_end_matches('+'))),
            None => plain.read(node),
        });
        declared.choices((2..=12).map(|target| (target, Self::target_label(target))))
    }
}

impl Tactics {
    fn declare() -> Declaration<Self> {
        number_or(Self::Level, [("none", Self::Untrained), ("no_leader", Self::NoLeader)])
            .choices((0..=10).map(|level| (level, level)))
    }
}

/// One call, ready to be made.
#[derive(Clone)]
pub struct Call {
    pub rules: Arc<CallRules>,
    pub situation: Situation,
    /// That of the force's slowest unit.
    pub speed: i32,
    /// Empty for a call that a campaign makes.
    pub players: Vec<Player>,
}

impl Call {
    /// `numbers` is the rules file, with any house rules laid over it.
    pub fn read(scenario: Fields, numbers: &Node) -> Result<Self> {
        let RuleKeys { rules, options } = RuleKeys::from_fields(scenario)?;
        let rules = CallRules::read(numbers, &rules, &options)?;
        let situation = Situation::from_fields(scenario)?;
        let speed = speed(&UnitKeys::from_fields(scenario)?.units, &rules);
        let mut call = Self { rules: Arc::new(rules), situation, speed, players: Vec::new() };
        if let Err(error) = call.check_extra_support() {
            return Err(error.at(scenario.need("extra_support")?.place()).clash());
        }
        let players = SIDES.read(scenario, &*METRICS)?;
        call.play_by(players[0].card.as_deref().unwrap_or_default())?;
        Ok(Self { players, ..call })
    }

    pub(super) fn check_extra_support(&self) -> Result<()> {
        let extra = self.extra_points();
        if extra > 0 && extra >= self.situation.support_points {
            return Err(Error::new(format!("there are not enough support points for {extra} extra"))
                .hint("the call itself takes one, so `extra_support` must be under `support_points`"));
        }
        Ok(())
    }

    /// Reads a table that has only a call's keys, under the built-in rules.
    pub fn from_table(table: &Node) -> Result<Self> {
        Self::read(table.fields(&names(&CALL_KEYS))?, &KIND.numbers)
    }
}
