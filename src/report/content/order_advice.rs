//! The advice for one of a campaign's battles: each option's chance to win, and the order to give.

use itertools::Itertools;

use crate::campaign::{CallOption, Campaign, DeployOption, OrderAdvice, Recommendation};
use crate::dice::Worth;
use crate::game::TextGrid;
use crate::odds::{Estimate, chance_text};
use crate::report::{Block, Document};
use crate::text::{capital, count, signed};

/// To the nearest percent. The margin is given once, under the grid.
pub fn percent(chance: Worth) -> String {
    chance_text(Estimate::new(chance.value, chance.margin), 0)
}

fn exact_percent(chance: f64) -> String {
    if chance == 0.0 { "–".to_owned() } else { percent(Worth::exact(chance)) }
}

/// In percentage points, as the difference of the two chances as they are printed.
fn gain(call: &CallOption) -> i64 {
    let whole = |chance: f64| (100.0 * chance).round() as i64;
    whole(call.wins.value) - whole(call.wins.value - call.gain)
}

fn force_name(campaign: &Campaign, force: usize) -> &str {
    &campaign.state().forces[force].name
}

/// What is paid beyond the call's own point, as words to follow the force's name.
pub fn extras(call: &CallOption) -> String {
    let support =
        (call.payment.extra_support > 0).then(|| format!("{} extra support", call.payment.extra_support));
    let parts =
        support.into_iter().chain(call.payment.instant.then(|| "instant arrival".to_owned())).join(" and ");
    if parts.is_empty() { parts } else { format!(" with {parts}") }
}

fn called(campaign: &Campaign, call: &CallOption) -> String {
    format!("{}{}", force_name(campaign, call.force), extras(call))
}

fn price(call: &CallOption) -> String {
    match call.odds.cost {
        _ if call.odds.takes_victory_point => "a victory point".to_owned(),
        0 => "nothing".to_owned(),
        points => count(points.unsigned_abs(), "support point"),
    }
}

/// What a call costs, and what that buys.
fn purchase(call: &CallOption) -> String {
    let without = Worth { value: call.wins.value - call.gain, ..call.wins };
    let (price, from, to) = (price(call), percent(without), percent(call.wins));
    format!("for {price}, it takes the chance to win from {from} to {to}")
}

fn interception(call: &CallOption) -> Option<String> {
    let wins = percent(call.wins_if_intercepted?);
    Some(format!(
        "{} intercepted, and then wins its own battle {wins} of the time",
        exact_percent(call.odds.intercepted)
    ))
}

pub fn subject(campaign: &Campaign, advice: &OrderAdvice) -> String {
    match advice.scenario {
        Some(id) => format!("scenario {id}"),
        None => format!("the facility at {}", campaign.state().place(advice.sector, advice.hex)),
    }
}

/// The order to give, and why.
pub fn recommendation(campaign: &Campaign, advice: &OrderAdvice) -> String {
    let subject = subject(campaign, advice);
    match advice.recommendation {
        Recommendation::Deploy(index) => {
            let DeployOption { force, alone, call } = &advice.deployments[index];
            let mut text = format!(
                "Deploy {} to {subject}: it wins {} alone",
                force_name(campaign, *force),
                percent(*alone)
            );
            if let Some(call) = call {
                text += &format!(". Then call {}: {}", called(campaign, call), purchase(call));
            }
            if index > 0 {
                text += &format!(
                    ". That is nearly as good as {}, which stays free",
                    force_name(campaign, advice.deployments[0].force)
                );
            }
            if !advice.is_at_stake {
                text += ". No victory point or facility is at stake, but each win makes the enemy's morale likelier to fall";
            }
            text + "."
        }
        Recommendation::Call(index) => {
            let call = &advice.calls[index];
            format!(
                "Call {} to {subject}{}: {}.",
                force_name(campaign, call.force),
                extras(call),
                purchase(call)
            )
        }
        Recommendation::CallNobody => {
            let wins = advice.as_it_stands.map(percent).unwrap_or_default();
            let Some(best) = advice.calls.first() else {
                return format!("Fight {subject} as it stands: you win {wins}, and no force can be called.");
            };
            let why = if best.risk() > 0.0 { "its price and the risk of interception" } else { "its price" };
            format!(
                "Call nobody to {subject}: you win {wins} as it stands. The best call is {}, which is not worth {why}: {}.",
                called(campaign, best),
                purchase(best)
            )
        }
        Recommendation::StayAway => {
            let best = percent(advice.deployments[0].wins());
            format!("Stay away from {subject}: nothing is at stake, and your best chance to win is {best}.")
        }
        Recommendation::Wait => {
            let best = percent(advice.deployments[0].wins());
            format!(
                "Wait before you attack {subject}: your best chance to win is {best}, and your forces are recovering."
            )
        }
        Recommendation::NoForceIsFree => format!("No force is free for {subject}."),
    }
}

/// The recommendation, and for the command the order that carries it out.
pub fn verdict(campaign: &Campaign, advice: &OrderAdvice) -> [Block; 2] {
    let text = recommendation(campaign, advice);
    let typed = advice.order().map(|order| format!(" Give `{}`.", order.as_command(campaign.state())));
    Block::Verdict(text.clone()).or_for_command(Block::Verdict(text + &typed.unwrap_or_default()))
}

/// A deployment's chances in one line.
pub fn deployment_in_brief(campaign: &Campaign, option: &DeployOption) -> String {
    let helped = option
        .call
        .as_ref()
        .map(|call| format!(", {} if you call {}", percent(call.wins), called(campaign, call)));
    format!("Wins {} alone{}", percent(option.alone), helped.unwrap_or_default())
}

/// A call's chances in one line.
pub fn call_in_brief(call: &CallOption) -> String {
    let risk = interception(call).map(|risk| format!("; {risk}")).unwrap_or_default();
    format!("You win {} ({}) for {}{risk}", percent(call.wins), signed(gain(call)), price(call))
}

fn deployments_grid(campaign: &Campaign, options: &[DeployOption]) -> TextGrid {
    let rows = options.iter().map(|DeployOption { force, alone, call }| {
        vec![
            force_name(campaign, *force).to_owned(),
            format!("{:.0}", campaign.state().power(&campaign.setup, *force)),
            percent(*alone),
            call.as_ref().map_or("–".to_owned(), |call| percent(call.wins)),
            call.as_ref().map_or("none".to_owned(), |call| called(campaign, call)),
        ]
    });
    TextGrid::new(["Deploy", "Power", "Wins alone", "With a call", "Advised call"], rows, [0, 4])
}

fn calls_grid(campaign: &Campaign, as_it_stands: Worth, calls: &[CallOption]) -> TextGrid {
    let nobody = ["Nobody", "0", &percent(as_it_stands), "–", "–", "–", "–"].map(str::to_owned).to_vec();
    let rows = calls.iter().map(|call| {
        vec![
            called(campaign, call),
            call.odds.cost.to_string(),
            percent(call.wins),
            signed(gain(call)),
            exact_percent(call.odds.arrived + call.odds.delayed),
            exact_percent(call.odds.intercepted),
            call.wins_if_intercepted.map_or("–".to_owned(), percent),
        ]
    });
    let head = ["Call", "Cost", "You win", "Gain", "Comes", "Intercepted", "Wins that"];
    TextGrid::new(head, std::iter::once(nobody).chain(rows), [0])
}

/// The options, and then the recommendation.
pub fn blocks(campaign: &Campaign, advice: &OrderAdvice) -> Vec<Block> {
    let state = campaign.state();
    let enemy = match state.scenario_at(advice.sector, advice.hex) {
        Some(index) => {
            format!("The enemy's power is {:.0}.", campaign.setup.enemy_power(&state.scenarios[index]))
        }
        None => {
            "The enemy is drawn when you deploy, so these chances are over all that it may be.".to_owned()
        }
    };
    let mut blocks = vec![Block::Heading(capital(&subject(campaign, advice))), Block::Text(enemy)];
    match advice.as_it_stands {
        Some(wins) => blocks.push(Block::Grid(calls_grid(campaign, wins, &advice.calls))),
        None if advice.deployments.is_empty() => {}
        None => blocks.push(Block::Grid(deployments_grid(campaign, &advice.deployments))),
    }
    blocks.extend(verdict(campaign, advice));
    blocks
}

/// How the figures were found, and what they mean.
pub fn method(campaign: &Campaign, advice: &[OrderAdvice]) -> Option<String> {
    let chances = advice.iter().flat_map(|one| {
        let of_deployments = one.deployments.iter().flat_map(|option| [option.alone, option.wins()]);
        of_deployments.chain(one.calls.iter().map(|call| call.wins)).chain(one.as_it_stands)
    });
    let margin = (100.0 * chances.map(|chance| chance.margin).reduce(f64::max)?).round().max(1.0);
    let price = advice[0].point_price;
    Some(format!(
        "Chances are good to about ± {margin}%. They count delay, interception and failure, and rest on Sandtable's own battles, with the \
         forces as they are today. With {} in hand, and about {} to come before the next negotiation, a call is advised if each of its \
         points adds {:.0}% to the chance to win, beyond the risk of losing an interception.",
        count(campaign.state().support_points.max(0).unsigned_abs(), "support point"),
        count(price.battles.round() as u64, "battle"),
        100.0 * price.least_gain
    ))
}

/// The [`method`], with a key to the grids.
pub fn small_print(campaign: &Campaign, advice: &[OrderAdvice]) -> Option<Block> {
    let has_calls = advice.iter().any(|one| !one.calls.is_empty());
    let key = if has_calls {
        " Gain is in percentage points, and Wins that is the chance that an intercepted force wins its own battle."
    } else {
        ""
    };
    Some(Block::Aside(method(campaign, advice)? + key))
}

pub fn document(campaign: &Campaign, advice: &[OrderAdvice]) -> Document {
    let mut blocks = advice.iter().flat_map(|one| self::blocks(campaign, one)).collect_vec();
    if advice.is_empty() {
        let is_over = campaign.state().success.is_some();
        blocks.push(Block::Verdict(
            if is_over {
                "The contract is over."
            } else {
                "There is no battle to advise on: let the days pass."
            }
            .to_owned(),
        ));
    }
    blocks.extend(small_print(campaign, advice));
    Document { title: format!("{}: advice for {}", campaign.setup.title, campaign.state().today), blocks }
}
