//! The call that ranks a side's options in a fight that stands between two rounds.

use serde::{Deserialize, Serialize};

use super::choices::ChoiceView;
use super::forms::{Choices, spelled};
use super::replay::replay;
use super::stored_fight::{NEXT, StoredFight};
use super::{CallContext, field, setups};
use crate::analysis::{RankedOptions, rank_options};
use crate::dice::Seed;
use crate::game::{Player, Position};
use crate::input::Result;

const FIGHTS_ON: &str = "Unless an option ends the fight, the next round follows at once.";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RankingRequest {
    fight: StoredFight,
    /// None for the first.
    side: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RankingView {
    /// Those that could be advised.
    sides: Choices,
    side: String,
    /// None if the side has no aim, or nothing to choose here.
    choice: Option<ChoiceView>,
}

pub fn rank(RankingRequest { fight, side }: RankingRequest, context: &CallContext) -> Result<RankingView> {
    let scenario = setups::scenario(&fight.setup, context)?;
    let players = scenario.game.players();
    let side = side.or_else(|| players.first().map(|player| player.side.clone())).unwrap_or_default();
    let player = Player::named(players, &field("side", &side))?;
    let position = replay(&fight, &scenario.game, context.host.cache())?.position;
    let ranked = rank_options(&scenario, &*position, player, context.sampler(fight.seed))?;
    let choice = ranked.map(|ranked| choice_view(ranked, &*position, fight.seed)).transpose()?;
    Ok(RankingView { sides: spelled(players.iter().map(|player| &player.side)), side, choice })
}

fn choice_view(
    RankedOptions { choice, mut orders }: RankedOptions,
    position: &dyn Position,
    seed: u64,
) -> Result<ChoiceView> {
    for own_orders in &mut orders {
        if !is_over_after(own_orders, position, seed)? {
            own_orders.push(NEXT.to_owned());
        }
    }
    Ok(ChoiceView::new(&choice, orders).with_note(FIGHTS_ON))
}

fn is_over_after(orders: &[String], position: &dyn Position, seed: u64) -> Result<bool> {
    let Some((first, later)) = orders.split_first() else { return Ok(position.is_over()) };
    let after = position.after_order(first, &mut Seed::new(seed).trial(1), &mut |_| {})?;
    is_over_after(later, &*after, seed)
}
