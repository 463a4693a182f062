//! The keys of a flotilla's starter. Most mean what they do in a convoy scenario, and are declared there.

use jiff::civil::Date;

use super::state::{BoatState, Crew};
use crate::games::convoy::{self, BoatKeys, ConvoyKeys, Target};
use crate::input::{Node, Result};
use crate::journal::dates;
use crate::keys::{Declaration, Key, Keys, Shape, house_rules, keys, table, text, unread, version, whole};
use crate::text::fold;

pub const ROSTER_LIMIT: usize = 5000;

/// Far above any boat's score, in thousands of tons or in ships.
pub const SCORE_LIMIT: u32 = 1_000_000;

pub const IN_THOUSANDS: &str = "tons are in thousands, as on the counters: write 23 for 23,000";

keys! {
    /// Those that hold until the player changes them.
    pub struct StandingKeys {
        /// The heading of the flotilla's reports.
        title: String = text().default("The flotilla").on_main_form(),
        /// The date in the game, with the year first or the month in words. Each attack is entered under it.
        date: Date = date().default("1939-09-03").on_main_form(),
        /// What the boats attack, unless an attack names another target.
        target: Target = ConvoyKeys::declarations().target.clone().default("c2").not_on_form(),
        war_period: usize = ConvoyKeys::declarations().war_period.clone().default(1),
        torpedo: i32 = ConvoyKeys::declarations().torpedo.clone().default(0),
        rules: Node = ConvoyKeys::declarations().rules.clone().on_main_form(),
        _red_boxes as "red_boxes": Option<i32> = ConvoyKeys::declarations().red_boxes.clone().not_on_form(),
        _general_asw as "general_asw": Option<i32> = ConvoyKeys::declarations().general_asw.clone(),
        _doctrine as "doctrine": Node = ConvoyKeys::declarations().doctrine.clone(),
        /// Changes to the convoy game's numbers: a file, or a group of the same keys. The flotilla keeps a copy.
        _house_rules as "house_rules": Option<Node> = changed_numbers().optional().example("'my-rules.toml'").not_on_form(),
    }

    pub struct FileKeys {
        _version as "version": i64 = version(),
        /// The boats.
        boats: Vec<Node> = table::<RosterKeys>().unread().list(0..=ROSTER_LIMIT, "at most 5,000 boats").default(Vec::<u8>::new()),
    }

    pub struct RosterKeys {
        /// What your orders call the boat.
        name: String = text().on_main_form(),
        /// Its class. With a `rating`, it may be any name.
        class: Option<Node> = class(),
        /// Its attack, defense and tactical ratings, if its class is not one that Sandtable knows.
        rating: Option<Node> = unread(Shape::Text).optional().example("'5-3-3'"),
        skipper: i32 = skipper(),
        /// The skipper's name, for the war diary.
        commander: Option<String> = text().optional().example("'Lindemann'").on_main_form(),
        /// A green crew has +1 on its hit rolls and crash dives, and −1 to its defense.
        crew: Crew = with_synonyms(Crew::declare(), &CREW_SYNONYMS).default("regular").on_main_form(),
        /// A damaged boat starts its attacks damaged. One that is returning to base, or sunk, cannot attack.
        state: BoatState = with_synonyms(BoatState::declare(), &STATE_SYNONYMS).default("ready").on_main_form(),
        /// All that it has sunk so far, in thousands of tons.
        tons: Option<u32> = whole(0..=SCORE_LIMIT).hint(IN_THOUSANDS).optional().otherwise("0").example("42"),
        /// The number of ships that make up those tons.
        ships_sunk: Option<u32> = whole(0..=SCORE_LIMIT).optional().otherwise("0").example("7"),
        /// Anything else that you want to keep with it.
        notes: Option<String> = text().optional().example("'At Lorient'"),
    }
}

const CREW_SYNONYMS: [(&str, Crew); 6] = [
    ("trained", Crew::Regular),
    ("experienced", Crew::Regular),
    ("veteran", Crew::Regular),
    ("normal", Crew::Regular),
    ("inexperienced", Crew::Green),
    ("novice", Crew::Green),
];

const STATE_SYNONYMS: [(&str, BoatState); 5] = [
    ("ok", BoatState::Ready),
    ("active", BoatState::Ready),
    ("rtb", BoatState::Returning),
    ("returning_to_base", BoatState::Returning),
    ("lost", BoatState::Sunk),
];

/// Every key of a starter, with the version first and the boats last.
pub fn starter_keys() -> Vec<Key> {
    let (version, boats) = FileKeys::keys().split_at(1);
    [version, StandingKeys::keys(), boats].concat()
}

/// A month alone stands for its first day.
fn date() -> Declaration<Date> {
    Declaration::new(Shape::Text, read_date)
}

pub fn read_date(node: &Node) -> Result<Date> {
    let text = node.as_text().unwrap_or_default();
    let first_days = [format!("1 {text}"), format!("{text}-01")];
    dates::read(node).or_else(|error| {
        first_days.into_iter().find_map(|day| dates::read(&node.with_text(day)).ok()).ok_or(error)
    })
}

fn changed_numbers() -> Declaration<Node> {
    unread(Shape::Text.or(Shape::Table(house_rules(&(convoy::KIND.rules_keys)(), &convoy::KIND.numbers))))
}

/// As in a scenario, but it may stand beside a rating.
fn class() -> Declaration<Option<Node>> {
    let known = BoatKeys::declarations().class.key();
    unread(known.shape.clone()).choices(known.choices.clone()).optional().example("'VIIC'").on_main_form()
}

fn skipper() -> Declaration<i32> {
    BoatKeys::declarations()
        .skipper
        .clone()
        .hint("use the skipper's bonus: 0, 1 or 2. A name goes under `commander`")
}

fn with_synonyms<T: Copy + Send + Sync + 'static>(
    words: Declaration<T>,
    synonyms: &'static [(&str, T)],
) -> Declaration<T> {
    Declaration::new(words.key().shape.clone(), move |node| {
        let typed = fold(node.as_text().unwrap_or_default());
        synonyms
            .iter()
            .find(|(synonym, _)| *synonym == typed)
            .map_or_else(|| words.read(node), |&(_, value)| Ok(value))
    })
}
