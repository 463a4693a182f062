//! A call for reinforcements, as in MekHQ's StratCon.

mod call;
mod numbers;
mod odds;
mod setup;
mod speed;
mod story;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock, OnceLock};

pub use numbers::{CallRules, small};
use numbers::{Numbers, Options};
pub use odds::CallOdds;
pub use setup::{Administration, Call, POINT_LIMIT, RuleKeys, Situation, Tactics, UnitKeys};
pub use speed::{Unit, speed};
pub use terms::{CallOutcome, CallResult, Morale, Rights, Role, Skill};

use crate::dice::Dice;
use crate::game::{self, Describe, Game, GameKind, Label, Level, Log, Metric};
use crate::input::{Source, parse};
use crate::keys;
use crate::text::{capital, minus};

const RULES_FILE: &str = include_str!("../../../rules/reinforcement.toml");

pub static KIND: GameKind = GameKind {
    name: "reinforcement",
    rules_file: RULES_FILE,
    numbers: LazyLock::new(|| {
        parse(Source::new("the reinforcement rules", RULES_FILE)).expect("the built-in rules parse")
    }),
    rules_keys: keys::rules_keys::<Numbers, Options>,
    keys: LazyLock::new(setup::all_keys),
    axes: OnceLock::new(),
    set_up: |scenario, numbers| Ok(Arc::new(Call::read(scenario, numbers)?)),
};

/// In the order that `outcome` writes them.
static METRICS: LazyLock<[Metric; 4]> = LazyLock::new(|| {
    [
        Metric::of_words("result", &CallResult::WORDS)
            .with_role(game::MetricRole::Result)
            .with_help("Whether the force comes. If it is intercepted, it has a battle of its own."),
        Metric::number("arrival_turn", "arrival turn (0 if none)", "Turn", game::MetricRole::Follower)
            .with_help("The turn on which the force comes; 0 if it does not."),
        Metric::number("support_spent", "support points spent", "Points", game::MetricRole::Omitted),
        Metric::number("fatigue", "fatigue", "Fatigue", game::MetricRole::Omitted),
    ]
});

impl Describe for Call {
    fn metrics(&self) -> &[Metric] {
        &*METRICS
    }

    fn summary(&self) -> String {
        let facts = [
            self.target().map(|target| format!("target number {}", minus(target.total()))),
            self.target()
                .and(self.interception_chance())
                .map(|chance| format!("interception chance {}%", chance.total().clamp(0, 100))),
        ];
        let force = format!(
            "A force of speed {} in the {} role, under the {} rules",
            self.speed, self.role, self.rules.name
        );
        [force]
            .into_iter()
            .chain(self.rules.changes.iter().cloned())
            .chain(facts.into_iter().flatten())
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn conditions(&self) -> Vec<String> {
        [format!("the {} rules", self.rules.name)]
            .into_iter()
            .chain(self.rules.changes.iter().cloned())
            .collect()
    }

    fn notes(&self) -> Vec<String> {
        let is_idle = (self.extra_support > 0 || self.instant) && !self.rules.options.extras;
        let idle = is_idle
            .then(|| format!("The {} rules have no extra support or instant arrival.", self.rules.name));
        self.obstacle()
            .map(|obstacle| format!("The call cannot be made: {obstacle}."))
            .into_iter()
            .chain(idle)
            .collect()
    }

    fn label(&self, axis: &str) -> Option<Label> {
        match axis {
            "role" => Some(Label::new(self.role.word(), format!("{} role", capital(self.role.word())))),
            "scenario_chance" => {
                Some(Label::new(self.scenario_chance, format!("Scenario chance {}%", self.scenario_chance)))
            }
            "tactics" if self.tactics == Tactics::Untrained => Some(Label::new("none", "No Tactics")),
            _ => None,
        }
    }

    fn workings(&self) -> Vec<String> {
        let risk = self
            .target()
            .and(self.interception_chance())
            .map(|chance| format!("Interception chance {}%", chance.total().clamp(0, 100)));
        let evasion = risk.as_ref().and(self.evasion_target()).map(|target| format!("Evasion on {target}"));
        self.target()
            .map(|target| story::target(target).text)
            .into_iter()
            .chain(risk)
            .chain(evasion)
            .chain([story::journey(
                self,
                None,
                self.is_instant(),
                if self.is_instant() { 1 } else { self.turn(1) },
            )
            .text])
            .collect()
    }

    fn noun(&self) -> &str {
        "call"
    }

    fn is_exact(&self) -> bool {
        true
    }
}

impl Game for Call {
    type State = Option<CallOutcome>;

    fn start(&self, _: &mut impl Dice, _: &mut impl Log) -> Option<CallOutcome> {
        None
    }

    fn step(&self, state: &mut Option<CallOutcome>, dice: &mut impl Dice, log: &mut impl Log) {
        log.write(|| Level::Heading.line("The call"));
        *state = Some(self.make(dice, log));
    }

    fn is_over(&self, state: &Option<CallOutcome>) -> bool {
        state.is_some()
    }

    fn outcome(&self, state: &Option<CallOutcome>, values: &mut [i64]) {
        let CallOutcome { answer, turn, support_spent, fatigue, .. } = state.unwrap_or(CallOutcome::NONE);
        values.copy_from_slice(&[answer as i64, turn.into(), support_spent.into(), fatigue.into()]);
    }
}
