//! What a side should do now, in a built-in game's fight that is under way.

use super::doctrine_search::{DoctrineSearch, lines_of};
use crate::dice::{Choice, ChoiceOption, Seed, Worth};
use crate::game::{Aim, LineScope, OrderOptions, Position, TrialSource};
use crate::input::Result;
use crate::odds::{Sampler, paired_figures};
use crate::scenario::Scenario;

/// These keep the work under a second on a phone's one thread. Each is for a fight of the least cost.
const SEARCH_TRIALS: u64 = 4096;
const ROLLOUTS_IN_ALL: u64 = 120_000;
const MOST_ROLLOUTS_EACH: u64 = 40_000;
const FEWEST_ROLLOUTS_EACH: u64 = 100;

pub struct RankedOptions {
    /// Its first option is to go on with no order.
    pub choice: Choice,
    /// For each option, the orders that carry it out.
    pub orders: Vec<Vec<String>>,
}

/// Values each option by rollouts on the same dice. In them the player goes on giving the best orders that a search
/// finds, and any other side keeps to its doctrine. `None` if the player has no aim, or nothing to choose here.
pub fn rank_options(
    scenario: &Scenario,
    position: &dyn Position,
    player: usize,
    sampler: Sampler,
) -> Result<Option<RankedOptions>> {
    let (Some(doctrines), Some(advised)) = (scenario.game.doctrines(), scenario.game.players().get(player))
    else {
        return Ok(None);
    };
    let (Some(aim), Some(OrderOptions { question, situation, options })) =
        (&advised.aim, position.options(player))
    else {
        return Ok(None);
    };
    let (names, orders): (Vec<_>, Vec<_>) = options.into_iter().unzip();

    let topics = doctrines.topics(player, LineScope::Orders);
    let fight = |lines: &[String]| Ok(position.playing_by(player, lines)? as Box<dyn TrialSource>);
    let search = DoctrineSearch {
        topics: &topics,
        fight: &fight,
        aim,
        sampler,
        trials: SEARCH_TRIALS / doctrines.trial_cost(),
    };
    let later_play = lines_of(&search.climb(vec![None; topics.len()], topics.len())?);

    let rollouts = ROLLOUTS_IN_ALL / (orders.len() as u64 * doctrines.trial_cost());
    let rollouts = rollouts.clamp(FEWEST_ROLLOUTS_EACH, MOST_ROLLOUTS_EACH);
    let mut options = Vec::new();
    for (name, orders) in names.into_iter().zip(&orders) {
        let mut after = position.playing_by(player, &later_play)?;
        for order in orders {
            after = after.after_order(order, &mut Seed::new(sampler.seed).trial(0), &mut |_| {})?;
        }
        let share = if orders.is_empty() { 1.0 } else { 0.0 };
        options.push(ChoiceOption { name, worth: Some(worth(&*after, aim, rollouts, sampler)?), share });
    }
    let measure = Some(aim.measure.clone());
    let choice =
        Choice { side: advised.side.clone(), question, situation, options, measure, is_secret: false };
    Ok(Some(RankedOptions { choice, orders }))
}

fn worth(position: &dyn Position, aim: &Aim, rollouts: u64, sampler: Sampler) -> Result<Worth> {
    if position.is_over() {
        return Ok(Worth::exact(aim.figure(&position.outcome())));
    }
    let figures = paired_figures(&[position], aim, sampler.seed, 1..rollouts + 1, sampler.progress)?;
    Ok(figures[0].figure.worth())
}
