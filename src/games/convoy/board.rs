//! The combat display as it lies on the table.

use super::setup::Convoy;
use super::state::State;
use crate::game::Tone;
use crate::game::board::{Board, CounterView, Panel};
use crate::text::capital;

pub fn board(game: &Convoy, state: &State) -> Board {
    let counter = |name: &str, figure, state: &str, tone| CounterView {
        name: name.to_owned(),
        figure,
        state: state.to_owned(),
        tone,
        is_own: false,
    };
    let lane = |column: usize| {
        let boats =
            state.in_columns.into_iter().filter(|&boat| usize::from(state.boats[boat].column) == column).map(
                |number| {
                    let boat = &state.boats[number];
                    let mark = [(boat.damaged, "damaged"), (boat.spotted, "spotted")]
                        .into_iter()
                        .find(|mark| mark.0)
                        .map_or("", |mark| mark.1);
                    CounterView {
                        is_own: true,
                        ..counter(&format!("boat {}", number + 1), boat.rating.to_string(), mark, Tone::Plain)
                    }
                },
            );
        let ships = state.display.face_up(column).map(|(ship, is_damaged)| {
            let (name, tons) = (&game.numbers.period.kinds[usize::from(ship.kind)].name, ship.values.tons);
            match is_damaged {
                _ if tons == 0 => counter(name, String::new(), "", Tone::Plain),
                None => counter(name, format!("{tons} t"), "sunk", Tone::Good),
                Some(is_damaged) => {
                    counter(name, format!("{tons} t"), if is_damaged { "damaged" } else { "" }, Tone::Plain)
                }
            }
        });
        let hidden =
            (0..state.display.face_down[column]).map(|_| counter("", String::new(), "", Tone::Plain));
        Panel {
            name: capital(&game.formation.columns[column].name),
            counters: ships.chain(hidden).chain(boats).collect(),
            ..Panel::default()
        }
    };
    Board {
        title: if state.round == 0 { "Start".to_owned() } else { format!("Round {}", state.round) },
        controls: Vec::new(),
        lanes: (1..=game.formation.width).map(lane).collect(),
    }
}
