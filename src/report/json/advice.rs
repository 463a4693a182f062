//! Advice for programs. It is also the file of its cards.

use serde_json::{Map, Value, json};

use super::envelope::VERSION;
use crate::analysis::PlayAdvice;
use crate::dice::Worth;
use crate::game::{ChoiceGrid, SideAdvice};

pub fn advice(advice: &PlayAdvice) -> Value {
    let sides: Map<_, _> = advice.sides.iter().map(|own| (own.side.clone(), side(own))).collect();
    let game = &advice.scenario.game;
    json!({
        "version": VERSION,
        "game": advice.scenario.name,
        "summary": advice.scenario.summary(),
        "notes": ([game.notes(), game.play_notes().warnings].concat()),
        "exact": advice.is_exact(),
        "trials": advice.sides.iter().map(|side| side.trials).max(),
        "seed": advice.seed,
        "sides": sides,
    })
}

fn side(advice: &SideAdvice) -> Value {
    let interval = |Worth { value, margin }| [value - margin, value + margin];
    let grid = |ChoiceGrid { title, grid, key }: &ChoiceGrid| json!({"title": title, "head": grid.head, "rows": grid.rows, "key": key});
    json!({
        "aim": advice.aim.text,
        "best": advice.best.value,
        "best_interval": interval(advice.best),
        "first": advice.first.value,
        "first_interval": interval(advice.first),
        "card": {
            "lines": advice.card,
            "figure": advice.card_figure.value,
            "interval": interval(advice.card_figure),
        },
        "given_card": advice.given_card.map(|worth| json!({"figure": worth.value, "interval": interval(worth)})),
        "findings": advice.findings,
        "grids": advice.grids.iter().map(grid).collect::<Vec<_>>(),
    })
}
