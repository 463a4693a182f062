//! Lays a battle out for the app: a panel for each side, with its controls, gauges and regiments.

use super::record::{BattleRecord, RegimentRecord, SideRecord, added_after_the_end};
use super::setup::Battle;
use super::state::{BattleState, Battlefield};
use super::terms::{BattleType, Side};
use super::{phases, story};
use crate::game::board::{Board, Control, Gauge, Panel, RegimentView};
use crate::text::capital;

pub fn board(game: &Battle, state: &BattleState) -> Board {
    let field = &state.field;
    let record = BattleRecord::new(game, state);
    let type_control = Control {
        name: "Type".to_owned(),
        order: "type".to_owned(),
        value: field.battle_type.word().to_owned(),
        options: BattleType::ALL.map(|option| (option.word().to_owned(), capital(option.noun()))).into(),
    };
    let panels = Side::ALL.map(|side| Panel {
        name: side.heading().to_owned(),
        controls: controls(game, field, side),
        gauges: gauges(game, state.result_field(), side, record.sides[side].losses),
        troops: regiment_views(&record.sides[side], &added_after_the_end(game, state, side)),
        counters: Vec::new(),
    });
    Board { title: record.name, controls: vec![type_control], panels: panels.into() }
}

fn controls(game: &Battle, field: &Battlefield, side: Side) -> Vec<Control> {
    let force = &field.forces[side];
    let phases = phases::allowed(field.battle_type, side).iter().map(|phase| phase.word());
    let phase = Control {
        name: "Phase".to_owned(),
        order: format!("phase {side}"),
        value: force.phase.word().to_owned(),
        options: phases.map(|word| (word.to_owned(), capital(word))).collect(),
    };
    let die = Control {
        name: "Die".to_owned(),
        order: format!("die {side}"),
        value: force.die.to_string(),
        options: game.numbers.die().faces().map(|face| (face.to_string(), story::die(game, face))).collect(),
    };
    vec![phase, die]
}

fn gauges(game: &Battle, field: &Battlefield, side: Side, losses: u8) -> Vec<Gauge> {
    let force = &field.forces[side];
    let gauge = |name: &str, text, share| Gauge { name: name.to_owned(), text, share, order: None };
    let morale = gauge("Morale", format!("{:.0}", force.morale), force.morale / game.numbers.morale.most);
    // Never 0, since it is a divisor.
    let strongest =
        field.forces.attackers.strength.max(field.forces.defenders.strength).max(f64::MIN_POSITIVE);
    vec![
        Gauge { order: Some(format!("morale {side}")), ..morale },
        gauge("Strength", story::amount(force.strength), force.strength / strongest),
        gauge("Lost", format!("{losses}%"), f64::from(losses) / 100.0),
    ]
}

fn regiment_views(side: &SideRecord, added_after_the_end: &[RegimentRecord]) -> Vec<RegimentView> {
    let view = |regiment: &RegimentRecord, absence: Option<&str>| RegimentView {
        name: regiment.name.clone(),
        is_absent: absence.is_some(),
        fate: absence.map_or_else(|| regiment.fate.told(), str::to_owned),
        units: regiment
            .kinds()
            .map(|(kind, entered, survivors)| (kind.to_owned(), entered, survivors))
            .collect(),
    };
    let present = side.regiments.iter().map(|regiment| view(regiment, None));
    let absent = side.absent.iter().map(|regiment| view(regiment, Some(story::NOT_ARRIVED)));
    let added = added_after_the_end.iter().map(|regiment| view(regiment, Some(story::NOT_FOUGHT)));
    present.chain(absent).chain(added).collect()
}
