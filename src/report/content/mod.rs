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

pub use compare::Contender;
pub use fight::Fought;

use super::Block;
use crate::odds::{Estimate, Odds};
use crate::scenario::Scenario;
use crate::text::{capital, count};

/// A chance in percent, to the digits that it has and at most one decimal.
pub(super) fn percent(chance: Estimate) -> String {
    match chance.value {
        0.0 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        _ => format!("{}%", Estimate { margin: chance.margin.max(0.1), ..chance }.rounded()),
    }
}

fn title(scenario: &Scenario, what: &str) -> String {
    scenario.title.clone().unwrap_or_else(|| capital(&format!("{} {what}", scenario.kind.name)))
}

fn introduction(scenario: &Scenario) -> Vec<Block> {
    let warnings = scenario.game.notes().into_iter().map(Block::Warning);
    [Block::Text(scenario.summary())].into_iter().chain(warnings).collect()
}

/// Says how the figures were come by. `each` is what follows the number of trials.
fn method(odds: &Odds, each: &str) -> Vec<Block> {
    /// Below this the intervals of rare results are too narrow.
    const FEW: u64 = 1000;
    if odds.is_exact() {
        return vec![Block::Aside("These odds are exact.".to_owned())];
    }
    let trials = count(odds.trials, "trial");
    let mut blocks =
        vec![Block::Aside(format!("{trials}{each}, seed {}. ± is a 95% confidence interval.", odds.seed))];
    blocks.extend(
        (odds.trials < FEW)
            .then(|| Block::Warning("With so few trials, rare results may be missing.".to_owned())),
    );
    blocks
}
