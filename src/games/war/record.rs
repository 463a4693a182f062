//! What a war leaves behind: its events and marches, and the chronicle that reports and maps are made from.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::calendar::Date;
use super::coalition::Coalitions;
use super::force::{Force, ForceId};
use super::state::SideState;
use super::treaty::Treaty;
use crate::game::{Level, Line, words};
use crate::games::battle::{BattleType, BySide, Side};
use crate::world::{Atlas, BurgId, CellId, LoadedMap, Politics, StateId, Succession};

#[derive(Clone, Default)]
pub struct Record {
    /// The last one in the log.
    pub heading: String,
    pub events: Vec<Event>,
    pub moves: Vec<Move>,
    /// Each time that a burg changed hands, with its new holder.
    pub occupations: Vec<(Date, BurgId, StateId)>,
    /// Not yet among the events, since they may go on. They are in the order of their dates.
    pub advances: Vec<Advance>,
}

/// The open burgs that one state has taken, with no other kind of event between them.
#[derive(Clone)]
pub struct Advance {
    pub state: StateId,
    pub is_won_back: bool,
    pub began: Date,
    pub burgs: Vec<BurgId>,
    pub event: Event,
}

words!(EventKind {
    Declaration "declaration", Invasion "invasion", Relief "relief", Withdrawal "withdrawal", Battle "battle", Surrender "surrender", Hardship "hardship",
    Siege "siege", Storm "storm", SiegeLifted "siege_lifted", Capture "capture", Sailing "sailing", Landing "landing",
    Blockade "blockade", Review "review", Order "order", Peace "peace",
});

#[derive(Clone)]
pub struct Event {
    pub date: Date,
    pub kind: EventKind,
    pub text: String,
    pub cell: Option<CellId>,
    /// The burg that it is told by.
    pub burg: Option<BurgId>,
    /// Who does it.
    pub side: Option<Side>,
    /// For a battle, and for the end of a siege.
    pub engagement: Option<Engagement>,
    /// Where every force stands after it.
    pub forces: Vec<ForceMark>,
}

#[derive(Clone)]
pub struct Engagement {
    /// Such as "Second Battle of Stonegate".
    pub name: String,
    pub battle_type: BattleType,
    pub began: Date,
    /// The attacker's first.
    pub states: BySide<StateId>,
    pub is_won_by_attacker: bool,
}

#[derive(Clone, Copy)]
pub struct ForceMark {
    pub id: ForceId,
    pub side: Side,
    pub state: StateId,
    pub cell: CellId,
    pub is_fleet: bool,
    pub heads: u64,
}

/// One step of one force.
#[derive(Clone, Copy)]
pub struct Move {
    pub date: Date,
    /// As it was before the step.
    pub force: ForceMark,
    pub from: CellId,
    pub to: CellId,
    /// Whether it is a fleet with an army aboard.
    pub is_carrying: bool,
}

impl ForceMark {
    pub fn of(force: &Force) -> Self {
        let &Force { id, side, state, cell, is_fleet, .. } = force;
        Self { id, side, state, cell, is_fleet, heads: force.troops.heads() }
    }
}

impl Move {
    pub fn of(force: &Force, to: CellId, date: Date) -> Self {
        Self { date, force: ForceMark::of(force), from: force.cell, to, is_carrying: force.cargo.is_some() }
    }
}

impl Event {
    pub fn line(&self) -> Line {
        Level::Event.line(format!("{}. {}", self.date.day_and_month(), self.text))
    }
}

/// One war, as far as it has gone.
pub struct WarRecord {
    pub name: String,
    pub coalitions: Coalitions,
    pub start: Date,
    /// Today, if it is not over.
    pub end: Date,
    /// The cells that the attackers claim.
    pub claim: Vec<CellId>,
    /// The cells of each burg's district, for the burgs that changed hands.
    pub districts: Vec<(BurgId, Vec<CellId>)>,
    pub record: Record,
    /// Where every force stands at `end`.
    pub forces: Vec<ForceMark>,
    pub sides: BySide<SideState>,
    pub treaty: Option<Treaty>,
    pub successions: Vec<Succession>,
    /// Each metric's name and value.
    pub outcome: Vec<(String, Value)>,
    /// A paragraph to read aloud.
    pub summary: String,
    /// The land that changes hands, in a sentence or two.
    pub terms: String,
}

/// The wars of a map, in the order of their ends, and the world that they leave.
pub struct Chronicle {
    pub map: Arc<LoadedMap>,
    pub atlas: Arc<Atlas>,
    pub wars: Vec<WarRecord>,
    pub after: Politics,
}

impl WarRecord {
    /// Users rely on it: add keys, but never rename or remove one.
    pub fn to_json(&self, atlas: &Atlas) -> Value {
        let states = |side: Side| -> Vec<Value> {
            self.coalitions.states[side]
                .iter()
                .map(|&id| json!({"id": id, "name": atlas.state_name(id)}))
                .collect()
        };
        let event = |event: &Event| {
            let name = event.engagement.as_ref().map(|engagement| &engagement.name);
            json!({"date": event.date, "kind": event.kind, "name": name, "side": event.side, "cell": event.cell, "burg": event.burg, "text": event.text})
        };
        let transfers = self.treaty.iter().flat_map(|treaty| &treaty.transfers);
        let ceded_burgs =
            transfers.filter(|&&(cell, _)| atlas.cells[cell].burg != 0).map(|&(cell, state)| {
                let burg = atlas.cells[cell].burg;
                json!({"id": burg, "name": atlas.burg(burg).name, "to": state})
            });
        let losses = BySide::from_fn(|side| {
            let SideState { killed, captured, lost_to_attrition, .. } = self.sides[side];
            json!({"battle": killed, "prisoners": captured, "attrition": lost_to_attrition})
        });
        json!({
            "name": self.name,
            "attackers": states(Side::Attackers),
            "defenders": states(Side::Defenders),
            "start": self.start,
            "end": self.end,
            "ending": self.treaty.as_ref().map(|treaty| treaty.ending),
            "outcome": serde_json::Map::from_iter(self.outcome.iter().cloned()),
            "losses": losses,
            "ceded_burgs": Vec::from_iter(ceded_burgs),
            "summary": self.summary,
            "events": Vec::from_iter(self.record.events.iter().map(event)),
        })
    }
}

/// As the `details` of one war's result.
impl Serialize for Chronicle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.wars.first().map(|war| war.to_json(&self.atlas)).serialize(serializer)
    }
}
