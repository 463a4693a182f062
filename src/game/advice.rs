//! The sides that have choices, and the advice that each is given.

use super::{Aim, Metric, TextGrid};
use crate::dice::Worth;
use crate::input::{Node, Result};
use crate::text::{fold, shorten};

/// The scenario's key that replaces a side's aim: `aims.SIDE`.
pub const AIMS: &str = "aims";

/// The scenario's key that gives a side a card to play by: `play_by.SIDE`, a list of its lines.
pub const PLAY_BY: &str = "play_by";

/// The dotted key of a side's entry under [`AIMS`] or [`PLAY_BY`]. Dots in its own name, as in "U.S.", make no difference.
pub fn side_key(table: &str, side: &str) -> String {
    format!("{table}.{}", without_dots(side))
}

fn without_dots(side: &str) -> String {
    fold(&side.replace('.', ""))
}

pub fn is_same_side(one: &str, other: &str) -> bool {
    without_dots(one) == without_dots(other)
}

/// A side that has choices to make.
#[derive(Clone, Debug)]
pub struct Player {
    pub side: String,
    /// `None` if it takes the first option.
    pub aim: Option<Aim>,
    /// The lines that it plays by, if the scenario gives it a card. Errors point at their nodes.
    pub card: Option<Vec<Node>>,
}

impl Player {
    /// Gives the players the aims and the cards that a scenario has for them.
    pub fn read_all(
        players: &mut [Self],
        aims: Option<&Node>,
        cards: Option<&Node>,
        metrics: &[Metric],
    ) -> Result<()> {
        for (player, aim) in by_side(players, aims, "'most tons'")? {
            players[player].aim = Aim::read(aim, metrics)?;
        }
        for (player, card) in by_side(players, cards, "['its first line', 'its second']")? {
            card.items().iter().try_for_each(|line| line.text().map(drop))?;
            players[player].card = Some(card.items().to_vec());
        }
        Ok(())
    }

    /// The index of the player whose side this names.
    pub fn named(players: &[Self], side: &Node) -> Result<usize> {
        if players.is_empty() {
            return Err(side.error("no side has a choice to make in this game"));
        }
        side.word(players.iter().map(|player| player.side.as_str()))
    }

    /// The lines of its card, if it has one.
    pub fn card_lines(&self) -> Option<Vec<&str>> {
        Some(self.card.as_ref()?.iter().filter_map(Node::as_text).collect())
    }
}

/// The entries of a table whose keys are sides, each with its player's index.
fn by_side<'a>(players: &[Player], table: Option<&'a Node>, example: &str) -> Result<Vec<(usize, &'a Node)>> {
    let Some(table) = table else { return Ok(Vec::new()) };
    let Some(first) = players.first() else {
        return Err(table
            .key_error(format!("`{}` does nothing, since no side has a choice to make", table.key()))
            .hint("leave it out"));
    };
    if !table.is_table() {
        return Err(table.refusal().hint(format!(
            "say which side it is for, as in {}.{} = {example}",
            table.key(),
            first.side
        )));
    }
    let sides: Vec<&str> = players.iter().map(|player| player.side.as_str()).collect();
    let with_player = |entry: &'a Node| {
        let player = sides.iter().position(|side| is_same_side(side, entry.key())).ok_or_else(|| {
            let error = entry
                .key_error(format!("this game has no choices for a side called `{}`", shorten(entry.key())));
            error.choices(entry.key(), sides.iter().copied())
        })?;
        Ok((player, entry))
    };
    table.entries()?.map(with_player).collect()
}

/// What a report says of how a game's choices are made.
#[derive(Clone, Debug, Default)]
pub struct PlayNotes {
    /// A sentence that says how each side plays. It is empty if there is nothing to say.
    pub summary: String,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct AdviceTerms {
    /// The most lines on a card.
    pub lines: usize,
    /// For figures that are sampled.
    pub seed: u64,
    pub trials: u64,
}

impl AdviceTerms {
    pub const USUAL_LINES: usize = 6;
    pub const MOST_LINES: usize = 40;
    pub const USUAL_TRIALS: u64 = 100_000;
}

/// Each figure is the chance or the mean that the aim names.
#[derive(Clone, Debug)]
pub struct SideAdvice {
    pub side: String,
    pub aim: Aim,
    pub best: Worth,
    /// When it always takes the first option, or keeps to the scenario's own doctrine.
    pub first: Worth,
    /// What that play is called in a grid.
    pub first_name: &'static str,
    /// The card's lines, which [`PLAY_BY`] takes.
    pub card: Vec<String>,
    pub card_figure: Worth,
    /// By the card that the scenario gives the side, if it gives one.
    pub given_card: Option<Worth>,
    pub grids: Vec<ChoiceGrid>,
    /// What else was found, in sentences.
    pub findings: Vec<String>,
    /// The trials behind each figure, or 0 if they are exact.
    pub trials: u64,
}

impl SideAdvice {
    /// What a script's naive play is called.
    pub const FIRST_OPTION: &str = "Always the first option";
}

/// A grid that goes with the advice, such as the best option for each pair of two numbers.
#[derive(Clone, Debug)]
pub struct ChoiceGrid {
    pub title: String,
    pub grid: TextGrid,
    /// How to read it.
    pub key: String,
}
