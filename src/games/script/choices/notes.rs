//! What a report says of how a script's sides play.

use itertools::Itertools;

use super::Rules;
use super::best_play::ExactPlay;
use crate::game::PlayNotes;
use crate::text::join;

const STANDOFF: &str = "Best play is not well defined here, since each side could wait for the other for ever. These figures are for one way of playing that neither side can better alone.";
const DISPUTED: &str = "Best play is not well defined here. There are several ways of playing that neither side can better alone, and the sides prefer different ones. These figures are for the one that is best for both together.";
const SEARCHED: &str = "The fight is too large to solve, so its best play is an estimate, found by sampling. A side may be able to do better.";

pub fn play_notes(rules: &Rules, exact: Option<&ExactPlay>) -> PlayNotes {
    let players = || rules.players.iter().enumerate();
    let best = players().filter(|&(player, _)| rules.plays_its_best(player));
    let best = best
        .filter_map(|(_, player)| Some(format!("{} ({})", player.side, player.aim.as_ref()?.text)))
        .collect_vec();
    let by_card = players()
        .filter(|(_, player)| player.card.is_some())
        .map(|(_, player)| player.side.clone())
        .collect_vec();
    let aimless = players()
        .filter(|(_, player)| player.aim.is_none() && player.card.is_none())
        .map(|(_, player)| &player.side);
    let aimless = aimless
        .chain(exact.into_iter().flat_map(|exact| &exact.model.sides_without_aim))
        .unique()
        .cloned()
        .collect_vec();

    let mut warnings = Vec::new();
    match exact {
        Some(exact) => {
            let doubts = [(exact.best.standoff(), STANDOFF), (exact.best.disputed_choice(), DISPUTED)];
            let warning = |(node, doubt): (Option<usize>, &str)| {
                Some(rules.script.source.text.warning(exact.position(rules, node?), doubt))
            };
            warnings.extend(doubts.into_iter().filter_map(warning));
            warnings.extend(exact.unused_lines.iter().map(|&(player, line)| {
                format!(
                    "Line {} of the card for {} never applies in this fight.",
                    line + 1,
                    rules.players[player].side
                )
            }));
        }
        None => warnings.extend((!best.is_empty()).then(|| SEARCHED.to_owned())),
    }
    let groups =
        [("Best play", best), ("Play by a card", by_card), ("With no aim, always the first option", aimless)];
    let mut sentences = groups
        .iter()
        .filter(|(_, sides)| !sides.is_empty())
        .map(|(play, sides)| format!("{play} for {}.", join(sides, "and")));
    let summary = if rules.players.is_empty() {
        "No side has an aim, so each takes the first option.".to_owned()
    } else {
        sentences.join(" ")
    };
    PlayNotes { summary, warnings }
}
