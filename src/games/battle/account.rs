//! The closing account of a battle: a paragraph that a game master can read aloud, and the survivors.

use itertools::Itertools;

use super::army::Army;
use super::grids::survivors_grid;
use super::record::{BattleRecord, SideRecord, totals};
use super::roster::Regiment;
use super::setup::Battle;
use super::state::{BattleState, HistoryEntry};
use super::story;
use super::terms::{BySide, Phase, Side};
use crate::game::{Account, Story};
use crate::text::{count, join, thousands};

/// More regiments than this are counted, and not named.
const MOST_NAMES: usize = 3;

/// Enough to read aloud in a minute.
const MOST_EVENTS: usize = 7;

/// A event of this many iterations lasts "for a long while".
const LONG_EVENT: u32 = 6;

pub fn account(game: &Battle, state: &BattleState) -> Account {
    let record = BattleRecord::new(game, state);
    let armies = state.armies(game);
    let mut sentences = vec![opening_sentence(armies, state)];
    sentences.extend(fighting_sentences(armies, &state.field.history));
    sentences.extend(result_sentences(&record));
    Account {
        story: Some(Story { title: record.name.clone(), text: sentences.join(" ") }),
        grids: Side::ALL.map(|side| survivors_grid(&record.sides[side], side, true)).into(),
        details: Box::new(record),
    }
}

/// A few regiments by their names, or more by their number. A state that they all share is named once.
pub fn names<'a>(regiments: impl Iterator<Item = &'a Regiment>) -> String {
    let regiments = regiments.collect_vec();
    let shared_state =
        regiments.iter().map(|regiment| regiment.state.as_ref()).all_equal_value().ok().flatten();
    let names = if regiments.len() > MOST_NAMES {
        count(regiments.len() as u64, "regiment")
    } else if shared_state.is_some() {
        join(regiments.iter().map(|regiment| &regiment.name), "and")
    } else {
        join(regiments.iter().map(|regiment| regiment.full_name()), "and")
    };
    match shared_state {
        Some(state) => format!("{names} of {state}"),
        None => names,
    }
}

/// Who attacked whom. It names only the regiments that were there from the start.
fn opening_sentence(armies: &BySide<Army>, state: &BattleState) -> String {
    let [attackers, defenders] = Side::ALL.map(|side| {
        let mut late = state.field.forces[side].absent();
        for entry in &state.field.history {
            if let HistoryEntry::Joined(joined, regiment) = *entry
                && joined == side
            {
                late.insert(regiment);
            }
        }
        let regiments = armies[side].regiments.iter().enumerate();
        let present = regiments.filter(|(index, _)| !late.contains(index)).map(|(_, regiment)| regiment);
        let heads: u64 = present.clone().map(Regiment::heads).sum();
        format!("{}, {} strong", names(present), thousands(heads))
    });
    format!("{attackers}, attacked {defenders}.")
}

/// One thing that happened in the fighting, worded as a clause.
struct NotableEvent {
    text: String,
    is_long: bool,
}

/// `None` for a pair of phases that has no wording, such as both sides in pursuit.
fn describe_phases(phases: BySide<Phase>) -> Option<&'static str> {
    use Phase::*;
    Some(match (phases.attackers, phases.defenders) {
        (Flee, _) => "the attackers fled to their ships",
        (Looting, _) | (_, Surrendering) => "the defense collapsed, and the place was sacked",
        (Storming, _) => "the attackers stormed the walls",
        (_, Sortie) => "the defenders sallied out",
        (_, Surprise) => "the defenders fell on them from hiding",
        (Landing, Shock) => "the attackers came ashore, and caught the defenders unready",
        (Landing, _) => "the attackers came ashore against a ready defense",
        (Retreat, _) => "the attackers fell back under pursuit",
        (Withdrawal, _) => "the attackers made off, and were chased",
        (_, Retreat) => "the defenders fell back under pursuit",
        (_, Withdrawal) => "the defenders made off, and were chased",
        (Bombardment, Bombardment) => "the engines of both sides pounded each other",
        (Bombardment, _) => "the attackers bombarded the walls",
        (Blockade, Bombardment) => "the attackers closed the roads, under fire from the walls",
        (Blockade, _) => "the attackers closed the roads",
        (Boarding, _) | (_, Boarding) => "the ships closed and boarded",
        (Shelling, _) => "the fleets traded fire",
        (Dogfight, _) | (_, Dogfight) => "they tangled in a dogfight",
        (Maneuvering, _) => "they circled for position",
        (Melee, _) | (_, Melee) => "the lines met hand to hand",
        (Skirmish, _) => "the two sides skirmished from afar",
        _ => return None,
    })
}

fn all_events(armies: &BySide<Army>, history: &[HistoryEntry]) -> Vec<NotableEvent> {
    let mut events = Vec::new();
    let mut was_retreating = None;
    for entry in history {
        match *entry {
            HistoryEntry::Fought(phases, iterations) => {
                let retreating = Side::ALL.into_iter().find(|&side| phases[side] == Phase::Retreat);
                if let Some(side) = was_retreating
                    && retreating != was_retreating
                {
                    events.push(NotableEvent { text: format!("the {side} rallied"), is_long: false });
                }
                was_retreating = retreating;
                if let Some(text) = describe_phases(phases) {
                    let is_long = iterations >= LONG_EVENT && phases.defenders != Phase::Surprise;
                    events.push(NotableEvent { text: text.to_owned(), is_long });
                }
            }
            HistoryEntry::Joined(side, regiment) => {
                let name = armies[side].regiments[regiment].full_name();
                events.push(NotableEvent {
                    text: format!("{name} came to the aid of the {side}"),
                    is_long: false,
                });
            }
        }
    }
    events
}

/// Each event is told only once. The last is always told, since it leads to the ending.
fn fighting_sentences(armies: &BySide<Army>, history: &[HistoryEntry]) -> Vec<String> {
    let mut earlier = all_events(armies, history);
    let last = earlier.pop();
    let distinct = earlier.into_iter().unique_by(|event| event.text.clone());
    let mut events = distinct.take(MOST_EVENTS - 1).chain(last).collect_vec();
    events.dedup_by(|a, b| a.text == b.text);

    let links = ["First"].into_iter().chain(["Then", "Next", "After that"].into_iter().cycle());
    let sentence = |(event, link): (NotableEvent, &str)| {
        let duration = if event.is_long { " for a long while" } else { "" };
        format!("{link} {}{duration}.", event.text)
    };
    events.into_iter().zip(links).map(sentence).collect()
}

/// As in "50 of 1,000 (5%)".
fn describe_losses(side: &SideRecord) -> String {
    let (entered, survivors) = totals(side.kinds());
    let mut text = format!("{} of {}", thousands(entered - survivors), thousands(entered));
    if (1..100).contains(&side.losses) {
        text += &format!(" ({}%)", side.losses);
    }
    text
}

fn result_sentences(record: &BattleRecord) -> Vec<String> {
    let [attackers, defenders] = Side::ALL.map(|side| describe_losses(&record.sides[side]));
    let agrees_with_winner = record.verdict.favoured_side() == record.winner.side();
    let subject = if agrees_with_winner { "It" } else { "Judged by the losses, it" };
    let mut sentences = vec![
        format!("In the end {}.", story::ending(record.winner, record.ending)),
        format!("The attackers lost {attackers}, and the defenders {defenders}."),
        format!("{subject} was {}.", record.verdict.told_by(None)),
    ];
    let absent = Side::ALL.iter().flat_map(|&side| &record.sides[side].absent).collect_vec();
    match absent[..] {
        [] => {}
        [regiment] => sentences.push(format!("{} did not come in time.", regiment.name)),
        _ => sentences.push(format!("{} regiments did not come in time.", absent.len())),
    }
    sentences
}
