//! What a built-in game tells the search for its best doctrine, and the keys that give its sides aims and cards.

use super::{AIMS, Aim, Metric, PLAY_BY, PlayNotes, Player};
use crate::input::{Fields, Result};
use crate::keys::{Key, Shape, long_text, table_of, unread};
use crate::text::join;

/// What advice calls the play of a built-in game's side that has no card.
pub const OWN_DOCTRINE: &str = "The scenario's doctrine";

/// A game whose best play is searched for, among the lines that its cards may have.
pub trait Doctrines {
    /// In the order of a card's lines. They hold only what a player may choose, and no option of the rules.
    fn topics(&self, player: usize, scope: LineScope) -> Vec<CardTopic>;

    /// About how long one fight takes with a card, as a multiple of a small one. A search has that many times fewer.
    fn trial_cost(&self) -> u64;

    /// The player that this aim is likeliest to be for.
    fn likely_player(&self, _: &Aim) -> usize {
        0
    }

    /// Whether a card's other lines leave this one nothing to settle.
    fn is_moot(&self, _line: &str, _others: &[String]) -> bool {
        false
    }

    /// A habit of the scenario's doctrine whose cost the advice is to measure.
    fn benchmark(&self) -> Option<Benchmark> {
        None
    }
}

/// Which lines a search may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineScope {
    /// Those that a player can carry out with orders, in a fight that is under way.
    Orders,
    /// Those that a person at the table can follow.
    Card,
    /// Also those that take a computer.
    All,
}

/// One matter that a card may settle.
#[derive(PartialEq)]
pub struct CardTopic {
    /// A card has one of them at most.
    pub lines: Vec<String>,
    /// The line that says what the scenario does already, if that is worth saying.
    pub usual: Option<String>,
}

pub struct Benchmark {
    /// As a plural subject: "Fixed parcels of 4".
    pub habit: String,
    /// What it is held against, in words and as a card's line.
    pub better: &'static str,
    pub line: String,
}

/// What a player may do between two rounds. The first option is to give no order.
pub struct OrderOptions {
    pub question: String,
    pub situation: String,
    /// Each option's name, and the orders that carry it out.
    pub options: Vec<(String, Vec<String>)>,
}

/// The sides of a built-in game.
pub struct Sides {
    /// Each side's name, and its aim unless the scenario gives another.
    pub usual_aims: &'static [(&'static str, &'static str)],
    /// In TOML, for starters.
    pub example_aim: &'static str,
    pub example_card: &'static str,
}

impl Sides {
    /// The declarations of [`AIMS`] and [`PLAY_BY`].
    pub fn keys(&self) -> [Key; 2] {
        let usual = join(self.usual_aims.iter().map(|(_, aim)| format!("`{aim}`")), "or");
        let aim_help =
            format!("What a side wants, for advice. It changes no fight. The usual aim is {usual}.");
        let card_help = "A card for a side to play by, as a list of its lines. What it does not mention stays as the other keys have it.";
        let [aims, cards] = side_keys(self.usual_aims, &aim_help, card_help);
        [Key { example: Some(self.example_aim), ..aims }, Key { example: Some(self.example_card), ..cards }]
    }

    pub fn read(&self, scenario: Fields, metrics: &[Metric]) -> Result<Vec<Player>> {
        let mut players = Vec::new();
        for &(side, aim) in self.usual_aims {
            players.push(Player { side: side.to_owned(), aim: Aim::parse(aim, metrics)?, card: None });
        }
        Player::read_all(&mut players, scenario.get(AIMS), scenario.get(PLAY_BY), metrics)?;
        Ok(players)
    }
}

/// The declarations of [`AIMS`] and [`PLAY_BY`] for a script's sides.
pub fn script_side_keys(players: &[Player]) -> [Key; 2] {
    fn with_aim(player: &Player) -> (&str, &str) {
        (&player.side, player.aim.as_ref().map_or(Aim::FIRST, |aim| &aim.text))
    }
    let aims: Vec<_> = players.iter().map(with_aim).collect();
    let aim_help = "What a side wants, in place of the script's aim for it.";
    let card_help = "A card for a side to play by in place of its best play, as a list of its lines.";
    side_keys(&aims, aim_help, card_help)
}

fn side_keys(usual_aims: &[(&str, &str)], aim_help: &str, card_help: &str) -> [Key; 2] {
    let names: Vec<&str> = usual_aims.iter().map(|&(side, _)| side).collect();
    let aim = |side: usize| long_text().default(usual_aims[side].1).named("", aim_help);
    let card = |_| unread(Shape::list(Shape::Text, 0..=usize::MAX)).optional().named("", card_help);
    let aims = table_of(&names, aim).named(AIMS, aim_help);
    let cards = table_of(&names, card).named(PLAY_BY, card_help);
    [aims.default_empty().not_on_form().key().clone(), cards.default_empty().not_on_form().key().clone()]
}

/// Says which cards these players have.
pub fn card_notes(players: &[Player]) -> PlayNotes {
    let quoted = |player: &Player| {
        Some(format!("a card for the {} (“{}”)", player.side, player.card_lines()?.join(" ")))
    };
    let cards: Vec<String> = players.iter().filter_map(quoted).collect();
    let summary = if cards.is_empty() { String::new() } else { format!("Played by {}.", join(cards, "and")) };
    PlayNotes { summary, ..PlayNotes::default() }
}
