//! Adds to the list of events that a map has from version 1.159, which the generator's chronicle shows.

use itertools::Itertools;
use serde_json::{Value, json};

use super::editor::{MapEditor, next_id};
use super::notes;
use crate::games::battle::{BattleRecord, BattleType, BySide, Side};
use crate::input::Result;
use crate::world::{MapFile, MapRegiment, MapSection, RawJson, RawObject, Version};

/// A moment as events give it: `120`, `120-03`, `120-03-14` or `120-03-14T10:00`. The year may be negative.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub year: i64,
    /// The month, day and time, with the earliest for any that is left out.
    within_year: String,
}

impl Moment {
    pub fn parse(text: &str) -> Option<Self> {
        const START_OF_YEAR: &str = "-01-01T00:00";
        let year_end = text.match_indices('-').map(|(at, _)| at).find(|&at| at > 0).unwrap_or(text.len());
        let (year, given) = text.split_at(year_end);
        let left_out = START_OF_YEAR.get(given.len()..).unwrap_or_default();
        Some(Self { year: year.parse().ok()?, within_year: format!("{given}{left_out}") })
    }

    pub fn start_of(event: &RawObject) -> Option<Self> {
        Self::parse(&event.text("start"))
    }
}

/// A map's events, in order of their starts.
pub struct Events<'a> {
    pub texts: Vec<RawJson<'a>>,
    pub keys: Vec<RawObject<'a>>,
    next_id: u128,
}

impl<'a> Events<'a> {
    /// `None` if the map's version has none.
    pub fn read(file: &'a MapFile) -> Result<Option<Self>> {
        if !file.is_from(Version::EVENTS) || file.get(MapSection::EVENTS).is_none() {
            return Ok(None);
        }
        let texts = file.list(MapSection::EVENTS)?;
        let keys = texts.iter().map(|json| json.keys()).collect_vec();
        if keys.iter().any(|event| Moment::start_of(event).is_none()) && file.is_newer_than_known() {
            return Err(file.section_error(MapSection::EVENTS, "an event has no date"));
        }
        Ok(Some(Self { next_id: next_id(file, MapSection::EVENTS, &keys)?, texts, keys }))
    }

    pub fn new_id(&mut self, file: &MapFile) -> Result<u64> {
        self.next_id += 1;
        u64::try_from(self.next_id - 1)
            .map_err(|_| file.section_error(MapSection::EVENTS, "an event's id is too large"))
    }

    /// Puts each new event after all that start no later.
    pub fn insert(&self, editor: &mut MapEditor<'a>, mut events: Vec<Value>) -> Result<()> {
        let start = |event: &Value| event["start"].as_str().and_then(Moment::parse);
        events.sort_by_cached_key(start);
        let starts = self.keys.iter().map(Moment::start_of).collect_vec();
        for (later, mut run) in
            &events.iter().chunk_by(|event| starts.iter().position(|old| *old > start(event)))
        {
            match later {
                Some(later) => editor.splicer.insert_before(self.texts[later].0, run.join(",") + ","),
                None => editor.splicer.append_to_section(MapSection::EVENTS, &run.join(","))?,
            }
        }
        Ok(())
    }
}

/// `sides` are the map's regiments in the battle, each side's lead first. A map with no events is left as it is.
pub fn add_battle(
    editor: &mut MapEditor,
    record: &BattleRecord,
    sides: &BySide<Vec<&MapRegiment>>,
) -> Result<()> {
    let Some(year) = editor.world.year.map(|year| year as i64) else { return Ok(()) };
    let Some(mut events) = Events::read(editor.file)? else { return Ok(()) };
    let leads = [sides.attackers[0].state, sides.defenders[0].state];
    let war = events.keys.iter().rfind(|event| is_war_going_on(event, leads, year));
    // A map has only a year. A battle must still not come before its war, which may have begun in that year.
    let start = match war {
        Some(war) if Moment::start_of(war).is_some_and(|start| start.year == year) => war.text("start"),
        _ => year.to_string(),
    };
    let mut battle = battle_json(editor, record, sides, &start);
    if let Some(parent) = war.and_then(|war| war.whole::<u64>("i")) {
        battle["parent"] = parent.into();
    }
    battle["i"] = events.new_id(editor.file)?.into();
    events.insert(editor, vec![battle])
}

/// Whether the event is a war that has not ended, with these two states on opposite sides.
fn is_war_going_on(event: &RawObject, [one, other]: [u32; 2], year: i64) -> bool {
    let is_on = |side: Side, state: u32| {
        let states = event.list(side.word()).unwrap_or_default();
        states.iter().any(|listed| listed.number() == Some(f64::from(state)))
    };
    let has_begun = Moment::start_of(event).is_some_and(|start| start.year <= year);
    let are_opposed = Side::ALL.into_iter().any(|side| is_on(side, one) && is_on(side.enemy(), other));
    event.text("type") == "war" && has_begun && event.text("end").is_empty() && are_opposed
}

/// It has no `auto` key, since the generator may delete an event that does.
fn battle_json(
    editor: &MapEditor,
    record: &BattleRecord,
    sides: &BySide<Vec<&MapRegiment>>,
    start: &str,
) -> Value {
    let states = |side: Side| sides[side].iter().map(|regiment| regiment.state).unique().collect_vec();
    let regiments = sides.attackers.iter().chain(&sides.defenders).filter(|regiment| !regiment.shares_id());
    let regiments = regiments.map(|regiment| json!({"state": regiment.state, "i": regiment.id}));
    let battlefield = sides.defenders[0];
    json!({
        "type": "battle",
        "name": record.name,
        "start": start,
        "end": start,
        "cell": battlefield.terrain.cell,
        "x": battlefield.x,
        "y": battlefield.y,
        "attackers": states(Side::Attackers),
        "defenders": states(Side::Defenders),
        "winner": record.winner.side().map(Side::word),
        "status": Side::ALL.map(|side| notes::status(record, side)),
        "regiments": regiments.collect_vec(),
        "note": notes::battle_text(editor.world, record),
        "tags": battle_tags(record.battle_type),
    })
}

pub fn battle_tags(battle_type: BattleType) -> Vec<&'static str> {
    ["battle"].into_iter().chain((battle_type != BattleType::Field).then(|| battle_type.word())).collect()
}
