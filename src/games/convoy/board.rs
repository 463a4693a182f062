//! Lays the combat display out for the app: a panel for each column, with its counters and boats.

use super::display::FaceUpCounter;
use super::rank::Rank;
use super::setup::Convoy;
use super::state::{Boat, CombatState};
use super::story::BoatName;
use crate::game::Tone;
use crate::game::board::{Board, Control, CounterView, Panel};
use crate::text::capital;

pub fn board(game: &Convoy, state: &CombatState) -> Board {
    Board {
        title: if state.round == 0 { "Start".to_owned() } else { format!("Round {}", state.round) },
        controls: Vec::from_iter((!state.over).then(|| break_off_control(game, state))),
        panels: (1..=game.formation.width).map(|column| column_panel(game, state, column)).collect(),
    }
}

/// Offers each boat that is still in the combat. It goes by number, since names need not differ.
fn break_off_control(game: &Convoy, state: &CombatState) -> Control {
    let option = |number: usize| ((number + 1).to_string(), BoatName(game, number).to_string());
    Control {
        name: "Break off".to_owned(),
        order: "leave".to_owned(),
        value: String::new(),
        options: state.remaining().into_iter().map(option).collect(),
    }
}

/// The face-up counters come first, then the face-down ones, and then the boats.
fn column_panel(game: &Convoy, state: &CombatState, column: usize) -> Panel {
    let mut counters = Vec::new();
    for (counter, afloat) in state.display.face_up(column) {
        counters.push(face_up_view(game, counter, afloat));
    }
    for _ in 0..state.display.face_down[column] {
        counters.push(plain_view(""));
    }
    for number in state.in_columns {
        let boat = &state.boats[number];
        if usize::from(boat.column) == column {
            counters.push(boat_view(game, number, boat));
        }
    }
    Panel { name: capital(&game.formation.columns[column].name), counters, ..Panel::default() }
}

fn plain_view(name: &str) -> CounterView {
    CounterView {
        name: name.to_owned(),
        figure: String::new(),
        state: String::new(),
        tone: Tone::Plain,
        is_own: false,
    }
}

fn face_up_view(game: &Convoy, counter: &FaceUpCounter, afloat: Option<Rank>) -> CounterView {
    let view = plain_view(&game.numbers.period.kinds[usize::from(counter.kind)].name);
    let tons = counter.values.tons;
    if tons == 0 {
        return view;
    }
    let (state, tone) = match afloat {
        None => ("sunk", Tone::Good),
        Some(ship) if ship.is_damaged() => ("damaged", Tone::Plain),
        Some(_) => ("", Tone::Plain),
    };
    CounterView { figure: format!("{tons} t"), state: state.to_owned(), tone, ..view }
}

fn boat_view(game: &Convoy, number: usize, boat: &Boat) -> CounterView {
    let mark = match (boat.is_damaged(), boat.spotted) {
        (true, _) => "damaged",
        (false, true) => "spotted",
        (false, false) => "",
    };
    CounterView {
        figure: boat.rating.to_string(),
        state: mark.to_owned(),
        is_own: true,
        ..plain_view(&BoatName(game, number).to_string())
    }
}
