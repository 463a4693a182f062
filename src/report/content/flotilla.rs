//! The reports of a flotilla: its roster, one attack, and its journal.

use itertools::Itertools;
use jiff::civil::Date;

use super::{fight, journal};
use crate::flotilla::{Attack, BoatResult, BoatState, Flotilla, FlotillaState, SunkShip};
use crate::game::{Line, TextGrid};
use crate::games::convoy::{METRICS, target_phrase};
use crate::journal::FIRST_ORDER;
use crate::report::{Block, Document};
use crate::scenario::HOUSE_RULES;
use crate::text::{capital, count, join, signed, thousands};

pub fn day(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// The date, and the keys that hold for every attack.
pub fn conditions(state: &FlotillaState) -> String {
    let conditions = &state.conditions;
    let mut parts = vec![
        format!("War period {}", conditions.war_period),
        format!("torpedo {}", signed(conditions.torpedo)),
        format!("{} rules", conditions.rules),
    ];
    for (key, value) in &conditions.options {
        let spelled = |key: &str, value: &serde_json::Value| {
            format!(
                "{} {}",
                key.replace('_', " "),
                value.as_str().map_or_else(|| value.to_string(), str::to_owned)
            )
        };
        match value.as_object() {
            Some(_) if key == HOUSE_RULES => parts.push("house rules".to_owned()),
            Some(table) => parts.extend(table.iter().map(|(key, value)| spelled(key, value))),
            None => parts.push(spelled(key, value)),
        }
    }
    format!("{}. {}.", day(state.today), parts.join(", "))
}

/// The score so far, in a sentence.
pub fn score(state: &FlotillaState) -> String {
    let total = state.total();
    let lost = state.boats.iter().filter(|boat| boat.state == BoatState::Sunk).count() as u64;
    format!(
        "{} t and {} sunk in all, after {}, with {} lost.",
        thousands(total.tons),
        count(total.ships, "ship"),
        count(total.attacks, "attack"),
        count(lost, "boat")
    )
}

/// What closes every order: the conditions, the score, and the boats that need a repair.
pub fn standing(state: &FlotillaState) -> Vec<Block> {
    let mut blocks = vec![Block::Verdict(score(state)), Block::Text(conditions(state))];
    let harmed = state.boats.iter().filter(|boat| boat.needs_repair());
    let harmed = join(harmed.map(|boat| format!("{} is {}", boat.name, boat.state)), "and");
    if !harmed.is_empty() {
        let with_command = Block::Text(format!("{harmed}: `repair BOAT`, or `repair --all`."));
        blocks.extend(Block::Text(format!("{harmed}.")).or_for_command(with_command));
    }
    blocks
}

/// The boats with these indices. A column that is empty for all of them is left out.
pub fn roster_grid(state: &FlotillaState, boats: impl Iterator<Item = usize>) -> TextGrid {
    const HEAD: [&str; 10] =
        ["Boat", "Tons", "Ships", "Attacks", "State", "Class", "Skipper", "Commander", "Crew", "Notes"];
    const FIGURES: [&str; 4] = ["Skipper", "Attacks", "Ships", "Tons"];
    let scores = state.scores();
    let row = |index: usize| {
        let (boat, score) = (&state.boats[index], scores[index]);
        [
            boat.name.clone(),
            thousands(score.tons),
            thousands(score.ships),
            thousands(score.attacks),
            boat.state.to_string(),
            boat.kind(),
            signed(boat.skipper),
            boat.commander.clone().unwrap_or_default(),
            if boat.is_green() { "green" } else { "" }.to_owned(),
            boat.notes.clone().unwrap_or_default(),
        ]
    };
    let rows = boats.map(row).collect_vec();
    let kept = (0..HEAD.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect_vec();
    let words = kept.iter().positions(|&column| !FIGURES.contains(&HEAD[column]));
    let kept_cells = |row: &[String; 10]| kept.iter().map(|&column| row[column].clone()).collect();
    TextGrid::new(kept.iter().map(|&column| HEAD[column]), rows.iter().map(kept_cells), words)
}

pub fn status(state: &FlotillaState) -> Document {
    let mut blocks = match state.boats.is_empty() {
        true => vec![Block::Text("The roster is empty.".to_owned())],
        false => vec![Block::Grid(roster_grid(state, 0..state.boats.len()))],
    };
    blocks.push(Block::Aside(format!(
        "Tons are in thousands. Unless it names another target, an attack is on {}.",
        target_phrase(state.conditions.target)
    )));
    blocks.extend(standing(state));
    Document { title: state.title.clone(), blocks }
}

/// The ships that a boat sank, as far as they are known.
pub fn ships(result: &BoatResult) -> String {
    let each = |ship: &SunkShip| format!("{} {} t", ship.kind.as_deref().unwrap_or("ship"), ship.tons);
    result.ships.iter().map(each).join(", ")
}

/// How an attack's tons stand to its odds.
pub fn against_the_odds(attack: &Attack) -> String {
    format!("Such an attack sinks {:.1} t on average.", attack.expected.tons)
}

pub const SHARED: &str = "The dice have shared the pack's totals among its boats.";

/// The attack with this index. The `log` is of how it went, and may be empty.
pub fn attack(state: &FlotillaState, index: usize, log: &[Line]) -> Document {
    let attack = &state.attacks[index];
    let rows = attack.results.iter().map(|result| {
        let name = state.boats[result.boat].name.clone();
        vec![name, result.tons.to_string(), result.ships_sunk.to_string(), capital(&result.fate_text())]
    });
    let mut blocks = vec![Block::Text(attack.summary.clone())];
    blocks.extend(fight::log(log));
    blocks.push(Block::Grid(TextGrid::new(["Boat", "Tons", "Ships", "Fate"], rows, [0, 3])));
    blocks.push(Block::Verdict(fight::outcome(METRICS.iter().zip(attack.outcome()))));
    blocks.push(Block::Text(against_the_odds(attack)));
    if attack.is_shared {
        let with_command = Block::Text(format!("{SHARED} To change that, give `correct BOAT=RESULT`."));
        blocks.extend(Block::Text(SHARED.to_owned()).or_for_command(with_command));
    }
    blocks.push(Block::Heading(state.title.clone()));
    blocks.extend(standing(state));
    Document { title: format!("Attack {}, {}", index + 1, day(attack.date)), blocks }
}

/// The last `count` entries.
pub fn journal(flotilla: &Flotilla, count: usize) -> Document {
    let wording = |order: &str| if order == FIRST_ORDER { "The start" } else { order }.to_owned();
    let entries = flotilla.latest_entries(count).iter().map(|entry| (entry, wording(&entry.order)));
    let lines = journal::lines(entries, false);
    Document { title: format!("{}: the journal", flotilla.state().title), blocks: fight::log(&lines) }
}
