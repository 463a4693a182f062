//! The choices that the player makes in a fight: for which sides, from `--choose` or at a prompt, and those made so far.

use itertools::Itertools;

use super::choice_prompt::ask_for_choice;
use super::failure::CommandResult;
use super::option_names::OptionNames;
use super::options::{PlayArgs, flag_value, given_flags, refuse_flags};
use crate::dice::{Choice, MadeChoice};
use crate::game::{Describe, Player};
use crate::input::{Node, Result, argument};
use crate::report::choices::{question, side_name};
use crate::text::shell_quoted;
use crate::text::{count, join, shorten};

#[derive(Clone, Default)]
pub struct OwnChoices {
    /// Those that the player plays.
    sides: Vec<String>,
    /// The answers of `--choose`, one for each choice.
    given: Vec<Node>,
    /// Whether the player is asked for each choice after the given ones.
    pub asks: bool,
    pub made: Vec<MadeChoice>,
}

impl OwnChoices {
    pub fn new(play: &PlayArgs, game: &dyn Describe) -> Result<Self> {
        let (players, has_sides, has_list) = (game.players(), !play.side.is_empty(), play.choose.is_some());
        if !game.has_choices_in_rounds() {
            let flags = given_flags(&[("--side", has_sides), ("--choose", has_list)]);
            refuse_flags(&flags, "a fight in which no side is asked to choose")?;
            return Ok(Self::default());
        }
        let asks = play.ask || has_sides && !has_list;
        refuse_flags(
            &given_flags(&[("--short", play.short && asks)]),
            "a fight in which you are asked to choose",
        )?;
        let named = play.side.iter().map(|side| Player::named(players, &flag_value("side", side)));
        let mut played: Vec<usize> = named.try_collect()?;
        if played.is_empty() && (asks || has_list) {
            played.push(usual_player(players));
        }
        let sides = played.into_iter().unique().map(|player| players[player].side.clone()).collect();
        Ok(Self {
            sides,
            given: play.choose.as_deref().map(split).unwrap_or_default(),
            asks,
            made: Vec::new(),
        })
    }

    /// Whom the player plays, and how to answer. `None` if they will not be asked.
    pub fn introduction(&self, players: &[Player]) -> Option<String> {
        if !self.asks {
            return None;
        }
        let mut text = format!("You play {}.", join(self.sides.iter().map(|side| side_name(side)), "and"));
        let mut others = players.iter().map(|player| &player.side).filter(|side| !self.sides.contains(side));
        if let Some(other) = others.next() {
            text += &format!(" To play another side, give --side {}.", shell_quoted(other));
        }
        Some(text + " At a choice, type an option or its letter. Enter leaves it to Sandtable, and q quits.")
    }

    /// Whether this side's next choice is the player's.
    pub fn is_next_for(&self, side: &str) -> bool {
        (self.asks || self.made.len() < self.given.len()) && self.sides.iter().any(|own| own == side)
    }

    /// The index of the option that the player takes. `None` leaves it to the game's own play.
    pub fn make(&mut self, choice: &Choice) -> CommandResult<Option<usize>> {
        let answer = match self.given.get(self.made.len()) {
            Some(given) => self.read_given(given, choice)?,
            None => ask_for_choice(choice)?,
        };
        self.made.push(MadeChoice { choice: choice.clone(), answer });
        Ok(answer)
    }

    fn read_given(&self, given: &Node, choice: &Choice) -> Result<Option<usize>> {
        if text(given).is_empty() {
            return Ok(None);
        }
        OptionNames::of(choice).read(text(given)).map(Some).ok_or_else(|| {
            let (typed, number) = (shorten(text(given)), self.made.len() + 1);
            let cause =
                format!("`{typed}` does not name one option of choice {number}, “{}”", question(choice));
            given.error(cause).choices(text(given), choice.options.iter().map(|option| option.name.as_str()))
        })
    }

    /// Refuses answers that the fight did not need, since the list was then meant for another fight.
    pub fn refuse_unused(&self) -> Result<()> {
        let unused =
            self.given.iter().skip(self.made.len()).filter(|given| !text(given).is_empty()).collect_vec();
        let Some(first) = unused.first() else { return Ok(()) };
        let error =
            first.error(format!("the fight ended with {} left over", count(unused.len() as u64, "choice")));
        Err(error
            .hint("give one option for each choice, in the order of the log, with the seed of their fight"))
    }
}

/// The flags that make these choices again, each after a space.
pub fn flags_to_repeat(made: &[MadeChoice]) -> String {
    if made.is_empty() {
        return String::new();
    }
    let sides = made.iter().map(|one| &one.choice.side).unique();
    let side_flags = sides.map(|side| format!(" --side {}", shell_quoted(side))).join("");
    let answer = |one: &MadeChoice| match one.answer {
        Some(option) => OptionNames::of(&one.choice).in_list(option).to_owned(),
        None => String::new(),
    };
    format!("{side_flags} --choose {}", shell_quoted(&made.iter().map(answer).join(",")))
}

/// The first player that would otherwise play its best, or else the first.
fn usual_player(players: &[Player]) -> usize {
    players.iter().position(|player| player.aim.is_some() && player.card.is_none()).unwrap_or(0)
}

fn split(typed: &str) -> Vec<Node> {
    let whole = argument(&format!("--choose {typed}"), "choice", "");
    typed.split(',').map(|answer| whole.with_text(answer)).collect()
}

fn text(given: &Node) -> &str {
    given.as_text().unwrap_or_default()
}
