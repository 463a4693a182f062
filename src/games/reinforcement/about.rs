//! How a call's set-up is described in reports and booklets.

use std::sync::LazyLock;

use super::setup::{Call, Situation, Tactics};
use super::terms::CallResult;
use super::{advice, story};
use crate::game::{
    AdviceTerms, Describe, Label, Metric, MetricRole, PlayNotes, Player, SideAdvice, SolveProgress,
    card_notes,
};
use crate::input::Result;
use crate::text::{capital, minus};

/// In the order that `Game::outcome` writes them.
pub static METRICS: LazyLock<[Metric; 4]> = LazyLock::new(|| {
    [
        Metric::of_words("result", &CallResult::WORDS)
            .with_role(MetricRole::Result)
            .with_help("Whether the force comes. If it is intercepted, it has a battle of its own."),
        Metric::number("arrival_turn", "arrival turn (0 if none)", "Turn", MetricRole::Follower)
            .with_help("The turn on which the force comes; 0 if it does not."),
        Metric::number("support_spent", "support points spent", "Points", MetricRole::Omitted),
        Metric::number("fatigue", "fatigue", "Fatigue", MetricRole::Omitted),
    ]
});

impl Call {
    /// The target number term by term, if there is a check that can be made.
    pub fn target_text(&self) -> Option<String> {
        self.target().map(|target| story::target(self, target).text)
    }

    /// The chance of interception in percent. `None` if there is no check, or the enemy is routed.
    pub fn interception_percent(&self) -> Option<i32> {
        self.target()?;
        Some(self.interception_chance()?.total().clamp(0, 100))
    }
}

impl Describe for Call {
    fn metrics(&self) -> &[Metric] {
        &*METRICS
    }

    fn summary(&self) -> String {
        let mut parts = vec![format!(
            "A force of speed {} in the {} role, under the {} rules",
            self.speed, self.situation.role, self.rules.name
        )];
        parts.extend_from_slice(&self.rules.changes);
        parts.extend(self.target().map(|target| format!("target number {}", minus(target.total()))));
        parts.extend(self.interception_percent().map(|percent| format!("interception chance {percent}%")));
        parts.join(", ")
    }

    fn conditions(&self) -> Vec<String> {
        let mut conditions = vec![format!("the {} rules", self.rules.name)];
        conditions.extend_from_slice(&self.rules.changes);
        conditions
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(obstacle) = self.obstacle() {
            notes.push(format!("The call cannot be made: {obstacle}."));
        }
        let asks_for_extras = self.situation.extra_support > 0 || self.situation.instant;
        if asks_for_extras && !self.rules.options.extras {
            notes.push(format!("The {} rules have no extra support or instant arrival.", self.rules.name));
        }
        notes
    }

    fn label(&self, axis: &str) -> Option<Label> {
        let Situation { role, scenario_chance, tactics, .. } = self.situation;
        match axis {
            "role" => Some(Label::new(role.word(), format!("{} role", capital(role.word())))),
            "scenario_chance" => {
                Some(Label::new(scenario_chance, format!("Scenario chance {scenario_chance}%")))
            }
            "tactics" if tactics == Tactics::Untrained => Some(Label::new("none", "No Tactics")),
            _ => None,
        }
    }

    fn workings(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.target_text());
        if let Some(percent) = self.interception_percent() {
            lines.push(format!("Interception chance {percent}%"));
            lines.extend(self.evasion_target().map(|target| format!("Evasion on {target}")));
        }
        let journey = if self.is_instant() {
            story::instant_arrival()
        } else {
            story::journey(self, None, self.undelayed_turn())
        };
        lines.push(journey.text);
        lines
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn play_notes(&self) -> PlayNotes {
        card_notes(&self.players)
    }

    fn advise(&self, player: usize, _: AdviceTerms, _: &dyn SolveProgress) -> Result<Option<SideAdvice>> {
        let Player { side, aim, .. } = &self.players[player];
        aim.as_ref().map(|aim| advice::advise(self, side, aim)).transpose()
    }

    fn noun(&self) -> &str {
        "call"
    }

    fn is_exact(&self) -> bool {
        true
    }
}
