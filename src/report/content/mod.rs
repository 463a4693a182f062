//! What each report says, whatever its format.

pub mod calls;
pub mod campaign;
pub mod compare;
pub mod fight;
pub mod find;
mod histogram;
pub mod map;
pub mod mekhq;
pub mod odds;
pub mod study;
pub mod tables;

pub use compare::NamedScenario;
pub use fight::FightResult;

use super::Block;
use crate::interop::trials::RecordedTrials;
use crate::odds::Odds;
use crate::scenario::Scenario;
use crate::text::{capital, count};

/// What a report is about: a scenario, or a file of trials.
pub struct ReportSubject {
    pub title: Option<String>,
    pub game: Option<String>,
    /// The game, as a heading has it.
    heading: String,
    pub summary: String,
    pub notes: Vec<String>,
    /// Whether its trials were read, and so have no seed.
    pub is_recorded: bool,
}

impl From<&Scenario> for ReportSubject {
    fn from(scenario: &Scenario) -> Self {
        Self {
            title: scenario.title.clone(),
            game: Some(scenario.name.clone()),
            heading: scenario.heading().to_owned(),
            summary: scenario.summary(),
            notes: scenario.game.notes(),
            is_recorded: false,
        }
    }
}

impl ReportSubject {
    pub fn recorded(recorded: &RecordedTrials, case: &str) -> Self {
        let summary =
            format!("The trials in {}{}{case}.", recorded.origin, if case.is_empty() { "" } else { ": " });
        Self {
            title: None,
            game: recorded.kind.map(|kind| kind.name.to_owned()),
            heading: recorded.kind.map_or("", |kind| kind.name).to_owned(),
            summary,
            notes: recorded.notes.clone(),
            is_recorded: true,
        }
    }

    fn title(&self, what: &str) -> String {
        self.title.clone().unwrap_or_else(|| capital(format!("{} {what}", self.heading).trim()))
    }

    fn introduction(&self) -> Vec<Block> {
        [Block::Text(self.summary.clone())]
            .into_iter()
            .chain(self.notes.iter().cloned().map(Block::Warning))
            .collect()
    }
}

/// Says how the figures were come by. `each` is what follows the number of trials, if they were simulated.
fn method(odds: &Odds, each: Option<&str>) -> Vec<Block> {
    /// Below this the intervals of rare results are too narrow.
    const FEW: u64 = 1000;
    if odds.is_exact() {
        return vec![Block::Aside("These odds are exact.".to_owned())];
    }
    let trials = count(odds.trials, "trial");
    let seed = each.map(|each| format!("{each}, seed {}", odds.seed)).unwrap_or_default();
    let mut blocks = vec![Block::Aside(format!("{trials}{seed}. ± is a 95% confidence interval."))];
    let too_large = "This fight has too many states to work out exactly, so it was sampled. --limit states=N allows more.";
    blocks.extend(odds.is_too_large.then(|| Block::Warning(too_large.to_owned())));
    blocks.extend(
        (odds.trials < FEW)
            .then(|| Block::Warning("With so few trials, rare results may be missing.".to_owned())),
    );
    blocks
}
