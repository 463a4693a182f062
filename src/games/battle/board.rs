//! The battle as it lies on the table.

use super::record::{BattleRecord, RegimentRecord};
use super::setup::Battle;
use super::state::State;
use super::terms::{BattleType, Side};
use super::{phases, story};
use crate::game::board::{Board, Control, Gauge, Panel, RegimentView};
use crate::text::capital;

pub fn board(game: &Battle, state: &State) -> Board {
    let (field, record) = (&state.field, BattleRecord::new(game, state));
    let strongest =
        field.forces.attackers.strength.max(field.forces.defenders.strength).max(f64::MIN_POSITIVE);
    let control = |name: &str, order, value: &str, options| Control {
        name: name.to_owned(),
        order,
        value: value.to_owned(),
        options,
    };
    let lane = |side: Side| {
        let (force, own) = (&field.forces[side], &record.sides[side]);
        let phases = phases::allowed(field.battle_type, side)
            .iter()
            .map(|phase| (phase.word().to_owned(), capital(phase.word())));
        let faces = game.numbers.die().faces().map(|face| (face.to_string(), story::die(game, face)));
        let gauge = |name: &str, text, share, order| Gauge { name: name.to_owned(), text, share, order };
        let troop = |regiment: &RegimentRecord, fate: Option<String>| RegimentView {
            name: regiment.name.clone(),
            is_absent: fate.is_none(),
            fate: fate.unwrap_or_else(|| "not arrived".to_owned()),
            units: regiment.kinds().map(|(kind, entered, left)| (kind.to_owned(), entered, left)).collect(),
        };
        let absent = own.absent.iter().map(|regiment| troop(regiment, None));
        Panel {
            name: side.heading().to_owned(),
            controls: vec![
                control("Phase", format!("phase {side}"), force.phase.word(), phases.collect()),
                control("Die", format!("die {side}"), &force.die.to_string(), faces.collect()),
            ],
            gauges: vec![
                gauge(
                    "Morale",
                    format!("{:.0}", force.morale),
                    force.morale / game.numbers.morale.most,
                    Some(format!("morale {side}")),
                ),
                gauge("Strength", story::amount(force.strength), force.strength / strongest, None),
                gauge("Lost", format!("{}%", own.losses), f64::from(own.losses) / 100.0, None),
            ],
            troops: own
                .regiments
                .iter()
                .map(|regiment| troop(regiment, Some(regiment.fate.told())))
                .chain(absent)
                .collect(),
            counters: Vec::new(),
        }
    };
    let types = BattleType::ALL.map(|one| (one.word().to_owned(), capital(one.noun())));
    Board {
        title: record.name.clone(),
        controls: vec![control("Type", "type".to_owned(), field.battle_type.word(), types.into())],
        lanes: Side::ALL.map(lane).into(),
    }
}
