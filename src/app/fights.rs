//! The call that shows how a fight stands after its orders.

use itertools::Itertools;
use serde::Serialize;

use super::replay::{Replay, StoredFight, ValuesByMetric};
use super::{CallContext, setups};
use crate::game::board::Board;
use crate::game::{Metric, MetricRole};
use crate::games::convoy::{BoatRecord, CombatRecord};
use crate::input::Result;
use crate::odds::Luck;
use crate::report::{Block, fight, html};
use crate::text::capital;

const OUTCOME_HAS_CHANGED: &str =
    "This was first fought in another version of Sandtable, where it came out otherwise.";

/// One metric of a fight's outcome.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MetricView {
    name: String,
    heading: String,
    text: String,
    /// None for a word.
    number: Option<i64>,
    /// A number that is 0 is not worth a mention.
    is_notable: bool,
    is_loss: bool,
}

impl MetricView {
    fn new(metric: &Metric, value: i64) -> Self {
        Self {
            name: metric.name.clone(),
            heading: metric.heading.clone(),
            text: capital(&metric.show(value)),
            number: metric.is_number().then_some(value),
            is_notable: value != 0 || !metric.is_number(),
            is_loss: metric.role == MetricRole::Loss,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightView {
    summary: String,
    outcome: Vec<MetricView>,
    verdict: String,
    /// To read aloud.
    story: Option<String>,
    /// Each boat's own result so far, in a convoy attack.
    boats: Vec<BoatRecord>,
    luck: Option<String>,
    /// As HTML.
    log: String,
    /// From before the last order, and from after each of its rounds.
    boards: Vec<Board>,
    rounds: u32,
    is_over: bool,
    can_go_on: bool,
    /// For the app to store with the fight.
    seen: ValuesByMetric,
    warnings: Vec<String>,
}

pub fn fight(stored: StoredFight, context: &CallContext) -> Result<FightView> {
    let scenario = setups::scenario(&stored.setup, context)?;
    let game = &*scenario.game;
    let metrics = game.metrics();
    let Replay { position, log, boards, rounds } = stored.replay(&scenario.game)?;
    let outcome = position.outcome();
    let is_over = position.is_over();
    let values = || metrics.iter().zip(outcome.iter().copied());

    // The odds say nothing of a fight that the player has changed.
    let luck = match is_over && !stored.is_overruled() {
        true => Some(Luck::of(outcome[0], game, stored.seed)?),
        false => None,
    };
    let main_values = values().filter(|(metric, _)| !metric.is_minor);
    let warning = stored.outcome_has_changed(metrics, &outcome).then(|| OUTCOME_HAS_CHANGED.to_owned());
    let log_blocks = fight::log(&log).into_iter().chain(fight::curves(&log).map(Block::Curves)).collect_vec();
    let account = position.account();
    let combat = account.as_ref().and_then(|account| account.details::<CombatRecord>());
    Ok(FightView {
        summary: scenario.summary(),
        outcome: values().map(|(metric, value)| MetricView::new(metric, value)).collect(),
        verdict: fight::outcome(values()),
        boats: combat.map(|combat| combat.boats.clone()).unwrap_or_default(),
        story: account.filter(|_| is_over).and_then(|account| account.story).map(|story| story.text),
        luck: luck.map(|luck| fight::luck(&metrics[0], &luck, game.noun())),
        log: html::fragment(&log_blocks),
        boards,
        rounds,
        is_over,
        can_go_on: position.can_go_on(),
        seen: main_values.map(|(metric, value)| (metric.name.clone(), value)).collect(),
        warnings: Vec::from_iter(warning),
    })
}
