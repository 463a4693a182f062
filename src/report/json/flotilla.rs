//! A flotilla's reports for programs. Unlike the keys of the save, these are a promise.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::envelope::VERSION;
use crate::flotilla::{BoatResult, FlotillaState};
use crate::game::Line;
use crate::games::convoy::METRICS;

pub fn status(state: &FlotillaState) -> Value {
    let boats = state.boats.iter().zip(state.scores()).map(|(boat, score)| {
        let mut keys = boat.keys(score);
        keys["attacks"] = score.attacks.into();
        keys["lost_on"] = json!(boat.lost_on);
        keys
    });
    let total = state.total();
    let mut status = json!({"version": VERSION, "title": state.title, "date": state.today});
    for (key, value) in state.conditions.keys().as_object().into_iter().flatten() {
        status[key] = value.clone();
    }
    for (key, figure) in [("tons", total.tons), ("ships_sunk", total.ships), ("attacks", total.attacks)] {
        status[key] = figure.into();
    }
    status["boats"] = boats.collect();
    status
}

/// The attack with this index.
fn attack_keys(state: &FlotillaState, index: usize) -> Value {
    let attack = &state.attacks[index];
    let boat = |result: &BoatResult| {
        json!({
            "name": state.boats[result.boat].name,
            "tons": result.tons,
            "ships_sunk": result.ships_sunk,
            "fate": result.fate,
            "spotted": result.spotted,
            "promoted": result.promoted,
            "ships": result.ships,
        })
    };
    let outcome: Map<_, _> = METRICS
        .iter()
        .zip(attack.outcome())
        .map(|(metric, value)| (metric.name.clone(), value.into()))
        .collect();
    json!({
        "version": VERSION,
        "attack": index + 1,
        "date": attack.date,
        "target": attack.target,
        "summary": attack.summary,
        "method": attack.method,
        "is_shared": attack.is_shared,
        "expected": {"tons": attack.expected.tons, "boats_sunk": attack.expected.boats_sunk},
        "outcome": outcome,
        "details": {"boats": attack.results.iter().map(boat).collect_vec()},
    })
}

pub fn attack(state: &FlotillaState, index: usize, log: &[Line]) -> Value {
    let mut keys = attack_keys(state, index);
    keys["log"] = json!(log);
    keys
}

/// The status, with the months, the luck and every attack.
pub fn diary(state: &FlotillaState) -> Value {
    let months = state.months().into_iter().map(|(month, (score, lost))| {
        json!({"month": month.strftime("%Y-%m").to_string(), "attacks": score.attacks, "ships_sunk": score.ships, "tons": score.tons, "boats_lost": lost})
    });
    let mut diary = status(state);
    diary["months"] = months.collect();
    diary["luck"] = json!(state.luck());
    diary["entries"] = (0..state.attacks.len()).map(|index| attack_keys(state, index)).collect();
    diary
}
