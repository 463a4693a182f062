//! The closing account of a battle: a paragraph that a game master can read aloud, and the survivors.

use itertools::Itertools;

use super::army::Army;
use super::grids::survivors_grid;
use super::names::{NameAndState, all_names};
use super::record::{BattleRecord, RegimentRecord, SideRecord, totals};
use super::roster::Regiment;
use super::setup::Battle;
use super::state::{BattleState, Battlefield, HistoryEntry};
use super::story;
use super::terms::{BySide, Phase, Side};
use crate::game::{Account, Story};
use crate::text::thousands;

/// The most events that are told, apart from arrivals. It is enough to read aloud in a minute.
const MOST_EVENTS: usize = 7;

/// The most sentences that tell of one side's arrivals. The last also names all that came later.
const MOST_ARRIVALS: usize = 3;

/// An event of this many iterations lasts "for a long while".
const LONG_EVENT: u32 = 6;

pub fn account(game: &Battle, state: &BattleState) -> Account {
    let record = BattleRecord::new(game, state);
    let (armies, field) = (state.result_armies(game), state.result_field());
    let mut sentences = vec![opening_sentence(armies, field)];
    sentences.extend(fighting_sentences(armies, &field.history));
    sentences.extend(result_sentences(&record));
    Account {
        story: Some(Story { title: record.name.clone(), text: sentences.join(" ") }),
        grids: Side::ALL.map(|side| survivors_grid(&record.sides[side], side, true)).into(),
        details: Box::new(record),
    }
}

/// Who attacked whom. It names only the regiments that were there from the start.
fn opening_sentence(armies: &BySide<Army>, field: &Battlefield) -> String {
    let [attackers, defenders] = Side::ALL.map(|side| {
        let mut late = field.forces[side].absent();
        for entry in &field.history {
            if let HistoryEntry::Joined(joined, regiment) = *entry
                && joined == side
            {
                late.insert(regiment);
            }
        }
        let regiments = armies[side].regiments.iter().enumerate();
        let present = regiments.filter(|(index, _)| !late.contains(index)).map(|(_, regiment)| regiment);
        let heads: u64 = present.clone().map(Regiment::heads).sum();
        let names = all_names(&present.map(Regiment::name_and_state).collect_vec());
        format!("{names}, {} strong", thousands(heads))
    });
    format!("{attackers}, attacked {defenders}.")
}

/// One thing that happened in the fighting, worded as a clause.
struct NotableEvent {
    /// Where it is in the battle's history.
    position: usize,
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

/// What the phases have to tell, in order.
fn phase_events(history: &[HistoryEntry]) -> Vec<NotableEvent> {
    let mut events = Vec::new();
    let mut was_retreating = None;
    for (position, entry) in history.iter().enumerate() {
        let HistoryEntry::Fought(phases, iterations) = *entry else { continue };
        let retreating = Side::ALL.into_iter().find(|&side| phases[side] == Phase::Retreat);
        if let Some(side) = was_retreating
            && retreating != was_retreating
        {
            events.push(NotableEvent { position, text: format!("the {side} rallied"), is_long: false });
        }
        was_retreating = retreating;
        if let Some(text) = describe_phases(phases) {
            let is_long = iterations >= LONG_EVENT && phases.defenders != Phase::Surprise;
            events.push(NotableEvent { position, text: text.to_owned(), is_long });
        }
    }
    events
}

/// Each event is told only once. The last is always told, since it leads to the ending.
fn worth_telling(mut events: Vec<NotableEvent>) -> impl Iterator<Item = NotableEvent> {
    let last = events.pop();
    events.into_iter().unique_by(|event| event.text.clone()).take(MOST_EVENTS - 1).chain(last)
}

/// Regiments of one side whose arrival is told in one sentence.
struct Arrival<'a> {
    /// Where the first is in the battle's history.
    position: usize,
    regiments: Vec<NameAndState<'a>>,
    /// Whether there was no fighting between them.
    is_at_once: bool,
}

/// Tells of every regiment that joined a side after the first iteration.
fn arrival_events(army: &Army, side: Side, history: &[HistoryEntry]) -> Vec<NotableEvent> {
    let mut arrivals: Vec<Arrival> = Vec::new();
    let mut has_fought_since = false;
    for (position, entry) in history.iter().enumerate() {
        match *entry {
            HistoryEntry::Fought(..) => has_fought_since = true,
            HistoryEntry::Joined(joined, index) if joined == side => {
                let regiment = army.regiments[index].name_and_state();
                let starts_a_sentence = has_fought_since && arrivals.len() < MOST_ARRIVALS;
                match arrivals.last_mut() {
                    Some(last) if !starts_a_sentence => {
                        last.regiments.push(regiment);
                        last.is_at_once &= !has_fought_since;
                    }
                    _ => arrivals.push(Arrival { position, regiments: vec![regiment], is_at_once: true }),
                }
                has_fought_since = false;
            }
            HistoryEntry::Joined(..) => {}
        }
    }
    let event = |Arrival { position, regiments, is_at_once }| {
        let pace = if is_at_once { "" } else { ", one after another" };
        let text = format!("{} came to the aid of the {side}{pace}", all_names(&regiments));
        NotableEvent { position, text, is_long: false }
    };
    arrivals.into_iter().map(event).collect()
}

fn fighting_sentences(armies: &BySide<Army>, history: &[HistoryEntry]) -> Vec<String> {
    let mut events = worth_telling(phase_events(history)).collect_vec();
    for side in Side::ALL {
        events.extend(arrival_events(&armies[side], side, history));
    }
    events.sort_by_key(|event| event.position);
    // Two arrivals may read the same, and both are told.
    let is_arrival = |event: &NotableEvent| matches!(history[event.position], HistoryEntry::Joined(..));
    events.dedup_by(|a, b| a.text == b.text && !is_arrival(a));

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
    let absent = Side::ALL.iter().flat_map(|&side| &record.sides[side].absent);
    let absent = absent.map(RegimentRecord::name_and_state).collect_vec();
    if !absent.is_empty() {
        sentences.push(format!("{} did not come in time.", all_names(&absent)));
    }
    sentences
}
