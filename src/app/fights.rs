//! The call that shows how a fight stands after its orders.

use itertools::Itertools;
use serde::Serialize;

use super::choices::ChoiceView;
use super::replay::{Replay, replay};
use super::replay_dice::OpenChoice;
use super::stored_fight::{StoredFight, ValuesByMetric, order_to_choose};
use super::war_view::WarView;
use super::{CallContext, setups};
use crate::game::board::Board;
use crate::game::{Account, Line, Metric, MetricRole};
use crate::games::convoy::{BoatRecord, CombatRecord};
use crate::input::Result;
use crate::odds::Luck;
use crate::report::{Block, choices, fight, html};
use crate::scenario::Scenario;
use crate::text::capital;

const OUTCOME_HAS_CHANGED: &str =
    "This was first fought in another version of Sandtable, where it came out otherwise.";

const CHOICES_DO_NOT_FIT: &str = "The choices that were stored with this fight no longer fit it, so it goes on from the first that does not.";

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

/// The choice that a fight waits for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenChoiceView {
    choice: ChoiceView,
    /// What has happened since the player's last choice, as HTML.
    news: String,
    /// How many of the fight's orders lead here. An option's orders take the place of the rest.
    orders_kept: usize,
}

impl OpenChoiceView {
    fn new(OpenChoice { choice, unfit_order, .. }: &OpenChoice, news: &[Line], stored: &StoredFight) -> Self {
        let orders = (0..choice.options.len()).map(|option| vec![order_to_choose(choice, option)]);
        Self {
            choice: ChoiceView::new(choice, orders),
            news: html::fragment(&fight::log(news)),
            orders_kept: unfit_order.unwrap_or(stored.orders.len()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightView {
    summary: String,
    /// Empty while the fight waits for a choice.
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
    open_choice: Option<OpenChoiceView>,
    /// What the player's choices cost, as HTML, once the fight is over.
    costs: Option<String>,
    /// For the app to store with the fight.
    seen: ValuesByMetric,
    warnings: Vec<String>,
    war: Option<WarView>,
}

pub fn fight(stored: StoredFight, context: &CallContext) -> Result<FightView> {
    let scenario = setups::scenario(&stored.setup, context)?;
    let replayed = replay(&stored, &scenario.game, context.host.cache())?;
    // The odds say nothing of a fight that the player has changed.
    let luck = match replayed.open.is_none() && replayed.position.is_over() && !stored.is_overruled() {
        true => Some(Luck::of(replayed.position.outcome()[0], &*scenario.game, stored.seed)?),
        false => None,
    };
    let account = replayed.position.account();
    Ok(view(&stored, &scenario, replayed, account, luck, None))
}

pub fn view(
    stored: &StoredFight,
    scenario: &Scenario,
    replayed: Replay,
    account: Option<Account>,
    luck: Option<Luck>,
    war: Option<WarView>,
) -> FightView {
    let game = &*scenario.game;
    let metrics = game.metrics();
    let Replay { position, log, boards, rounds, made, log_length_at_last_choice, open } = replayed;
    let outcome = if open.is_some() { Vec::new() } else { position.outcome() };
    let is_over = open.is_none() && position.is_over();
    let values = || metrics.iter().zip(outcome.iter().copied());

    let main_values = values().filter(|(metric, _)| !metric.is_minor);
    let warnings = [
        (stored.outcome_has_changed(metrics, &outcome), OUTCOME_HAS_CHANGED),
        (open.as_ref().is_some_and(|open| open.unfit_order.is_some()), CHOICES_DO_NOT_FIT),
    ];
    let log_blocks = fight::log(&log).into_iter().chain(fight::curves(&log).map(Block::Curves)).collect_vec();
    let combat = account.as_ref().and_then(|account| account.details::<CombatRecord>());
    FightView {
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
        open_choice: open.map(|open| OpenChoiceView::new(&open, &log[log_length_at_last_choice..], stored)),
        costs: (is_over && !made.is_empty()).then(|| html::fragment(&choices::costs(&made))),
        seen: main_values.map(|(metric, value)| (metric.name.clone(), value)).collect(),
        warnings: warnings.iter().filter(|(applies, _)| *applies).map(|&(_, text)| text.to_owned()).collect(),
        war,
    }
}
