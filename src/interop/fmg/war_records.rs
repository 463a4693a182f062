//! Writes the story of wars into a map: markers, notes, and the chronicle and campaigns or, from version 1.159, the events.

use itertools::Itertools;
use serde_json::{Value, json};

use super::diplomacy::{CAMPAIGNS_KEY, DIPLOMACY_KEY};
use super::editor::MapEditor;
use super::events::{Events, battle_tags};
use super::markers::Marker;
use super::notes::escaped;
use super::world_changes::Change;
use crate::games::battle::{BattleType, Side};
use crate::games::war::{Chronicle, Date, Engagement, Event, WarRecord};
use crate::input::Result;
use crate::sorting::SharedSort;
use crate::text::thousands;
use crate::world::{Atlas, CellId, OWN_WAR_TAG, RawJson, StateId, Succession};

/// One item of a map's history: a war, or something that a game master has done.
pub struct Entry<'a> {
    pub title: String,
    /// Plain text.
    pub lines: Vec<String>,
    pub end: Date,
    pub states: Vec<StateId>,
    pub war: Option<(&'a WarRecord, &'a Atlas)>,
}

/// One war is told in full. Of many, each has only its summary.
pub fn entries_of(chronicle: &Chronicle) -> Vec<Entry<'_>> {
    let entry = |war| {
        let war: &WarRecord = war;
        let events = war.record.events.iter().map(|event| dated(event, &chronicle.atlas));
        Entry {
            title: war.name.clone(),
            lines: if chronicle.wars.len() == 1 { events.collect() } else { vec![war.summary.clone()] },
            end: war.end,
            states: war.coalitions.all(),
            war: Some((war, &*chronicle.atlas)),
        }
    };
    chronicle.wars.iter().map(entry).collect()
}

fn dated(event: &Event, atlas: &Atlas) -> String {
    format!("{}. {}", event.date.in_full(&atlas.world), event.text)
}

fn engagements(war: &WarRecord) -> impl Iterator<Item = (&Event, &Engagement, CellId)> {
    war.record.events.iter().filter_map(|event| Some((event, event.engagement.as_ref()?, event.cell?)))
}

/// One war has a marker for each battle and siege. Many would bury the map, so each has one for its last battle.
/// Markers in one cell would hide each other, so they are one, whose note tells of all.
pub fn markers(chronicle: &Chronicle) -> Vec<Marker> {
    let atlas = &chronicle.atlas;
    let is_siege = |engagement: &Engagement| engagement.battle_type == BattleType::Siege;
    let mut marked = Vec::new();
    for war in &chronicle.wars {
        let all = engagements(war).map(|(event, engagement, cell)| (cell, war, event, engagement));
        match chronicle.wars.len() {
            1 => marked.extend(all),
            _ => marked.extend(all.filter(|(.., engagement)| !is_siege(engagement)).last()),
        }
    }
    marked.shared_sort_by_key(|&(cell, ..)| cell);
    let marker = |here: &[(CellId, &WarRecord, &Event, &Engagement)]| {
        let &(cell, .., chief) =
            here.iter().find(|(.., engagement)| !is_siege(engagement)).unwrap_or(&here[0]);
        let mut paragraphs =
            here.iter().map(|(_, war, event, _)| escaped(&format!("{}, {}", war.name, dated(event, atlas))));
        Marker {
            position: atlas.graph.centres[cell],
            cell,
            is_siege: is_siege(chief),
            name: chief.name.clone(),
            note: paragraphs.join("<br><br>"),
        }
    };
    marked.chunk_by(|a, b| a.0 == b.0).map(marker).collect()
}

pub fn extend_regiment_notes(
    editor: &mut MapEditor,
    Change { atlas, before, after }: Change,
    war: &WarRecord,
) {
    let years = war.start.years_to(war.end, &atlas.world);
    for ((regiment, was), is) in editor.world.regiments.iter().zip(&before.regiments).zip(&after.regiments) {
        if was.units != is.units {
            let [before, after] = [was, is].map(|regiment| thousands(regiment.heads()));
            let text = format!(
                "{} ({years}): it went to war {before} strong, and came out {after} strong.",
                war.name
            );
            editor.extend_regiment_note(regiment, &escaped(&text));
        }
    }
}

pub fn write<'a>(editor: &mut MapEditor<'a>, states: &[RawJson<'a>], entries: &[Entry]) -> Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    if let Some(events) = Events::read(editor.file)? {
        return write_events(editor, events, entries);
    }
    // The generator shows its chronicle as HTML.
    let item = |entry: &Entry| {
        json!([&entry.title].into_iter().chain(&entry.lines).map(|text| escaped(text)).collect_vec())
    };
    append_to_list(editor, states[0], DIPLOMACY_KEY, &entries.iter().map(item).join(","));

    let wars = entries.iter().filter_map(|entry| Some(entry.war?.0));
    let by_leader = wars
        .flat_map(|war| Side::ALL.map(|side| (war.coalitions.leader(side), campaign(war))))
        .into_group_map();
    for (leader, campaigns) in by_leader {
        append_to_list(editor, states[leader], CAMPAIGNS_KEY, &campaigns.iter().join(","));
    }
    Ok(())
}

fn append_to_list<'a>(editor: &mut MapEditor<'a>, owner: RawJson<'a>, key: &str, items: &str) {
    match owner.keys().get(key).filter(|list| list.list().is_some()) {
        Some(list) => editor.splicer.append_to_json(list.0, items),
        None if owner.object().is_some() => editor.splicer.set_key(owner, key, format!("[{items}]")),
        None => {}
    }
}

/// The generator puts a campaign's name into notes as it is, so that has no sign that would open a tag.
fn campaign(war: &WarRecord) -> Value {
    let [attacker, defender] = Side::ALL.map(|side| war.coalitions.leader(side));
    let name = war.name.replace('<', "&lt;");
    json!({"name": name, "start": war.start.year(), "end": war.end.year(), "attacker": attacker, "defender": defender, "tags": [OWN_WAR_TAG]})
}

/// None has an `auto` key, since the generator may delete an event that does.
fn write_events<'a>(editor: &mut MapEditor<'a>, mut events: Events<'a>, entries: &[Entry]) -> Result<()> {
    let (file, mut added) = (editor.file, Vec::new());
    for entry in entries {
        let (id, note) =
            (events.new_id(file)?, entry.lines.iter().map(|line| escaped(line)).join("<br><br>"));
        let custom = |name: &str, note: String, states: &[StateId]| json!({"type": "custom", "name": name, "start": entry.end, "end": entry.end, "states": states, "note": note, "tags": []});
        let Some((war, atlas)) = entry.war else {
            added.push(with(custom(&entry.title, note, &entry.states), "i", id));
            continue;
        };
        let sides = &war.coalitions.states;
        added.push(json!({
            "type": "war", "name": war.name, "start": war.start, "end": war.end,
            "attackers": sides.attackers, "defenders": sides.defenders, "note": note, "tags": ["war", OWN_WAR_TAG], "i": id,
        }));
        let leaders = Side::ALL.map(|side| war.coalitions.leader(side));
        let peace = custom(&format!("End of the {}", war.name), escaped(&war.terms), &leaders);
        let annexations = war.successions.iter().filter_map(|&succession| {
            let Succession::Annexed { state, by } = succession else { return None };
            let note = escaped(&succession.in_words(atlas, true));
            Some(custom(&format!("Annexation of {}", atlas.state_name(state)), note, &[by, state]))
        });
        for part in engagements(war)
            .map(|engagement| battle_event(atlas, engagement))
            .chain([peace])
            .chain(annexations)
        {
            added.push(with(with(part, "parent", id), "i", events.new_id(file)?));
        }
    }
    events.insert(editor, added)
}

fn with(mut event: Value, key: &str, id: u64) -> Value {
    event[key] = id.into();
    event
}

fn battle_event(atlas: &Atlas, (event, engagement, cell): (&Event, &Engagement, CellId)) -> Value {
    let winner = if engagement.is_won_by_attacker { Side::Attackers } else { Side::Defenders };
    let [x, y] = atlas.graph.centres[cell];
    json!({
        "type": "battle",
        "name": engagement.name,
        "start": engagement.began,
        "end": event.date,
        "cell": cell,
        "x": x,
        "y": y,
        "attackers": [engagement.states.attackers],
        "defenders": [engagement.states.defenders],
        "winner": winner,
        "status": Side::ALL.map(|side| format!("{side} {}", if side == winner { "victory" } else { "defeat" })),
        "note": escaped(&event.text),
        "tags": battle_tags(engagement.battle_type),
    })
}
