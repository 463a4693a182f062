//! Every rule of the flotilla, with recorded results or scripted dice.

mod attacks;
mod roster;
mod sharing;
mod typed_results;

use itertools::Itertools;

use super::*;
use crate::input::{Node, Result, Source, argument};
use crate::scenario::{NoFiles, Setting};
use crate::testing::{laid_over, toml};

/// The starter that each test changes.
const PLAIN: &str = "
    date = 1940-08-01
    boats = [
        { name = 'U-1', class = 'VIIC' }, { name = 'U-2', class = 'VIIC', skipper = 1 },
        { name = 'U-3', rating = '4-2-3', skipper = 2, crew = 'green' },
    ]";

fn start(keys: &str) -> Flotilla {
    Flotilla::start(&laid_over(toml(PLAIN), keys), 1).unwrap_or_else(|error| panic!("{error}")).0
}

fn text(typed: &str) -> Node {
    argument("", "it", typed)
}

fn result(typed: &str) -> TypedResult {
    TypedResult::read(&text(typed)).unwrap_or_else(|error| panic!("{typed}: {error}"))
}

fn setting(key: &str, value: &str) -> Setting {
    Setting { key: key.to_owned(), value: text(value) }
}

fn engage(flotilla: &Flotilla, boats: &[usize], settings: &[Setting]) -> Result<Engagement> {
    Engagement::new(flotilla.state(), boats, settings, flotilla.next_seed(), &NoFiles)
}

fn record(flotilla: &mut Flotilla, results: &[(usize, &str)]) -> Result<()> {
    let (boats, typed): (Vec<_>, Vec<_>) = results.iter().map(|&(boat, typed)| (boat, result(typed))).unzip();
    let order = engage(flotilla, &boats, &[])?.recorded(&typed, Vec::new())?;
    flotilla.order(&order).map(drop)
}

fn correct(flotilla: &mut Flotilla, attack: usize, boat: usize, typed: &str) -> Result<()> {
    flotilla.order(&Order::Correct { attack, results: vec![(boat, result(typed))] }).map(drop)
}

/// Each boat's state, skipper and tons.
fn standing(flotilla: &Flotilla) -> String {
    let state = flotilla.state();
    let boats = state.boats.iter().zip(state.scores());
    boats.map(|(boat, score)| format!("{} {} {}", boat.state, boat.skipper, score.tons)).join(", ")
}

fn reopened(save: &str) -> Result<Flotilla> {
    Flotilla::from_json(Source::new("flotilla.json", save))
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = result.err().unwrap_or_else(|| panic!("nothing was refused for: {cause}")).to_string();
    assert!(error.contains(cause), "{error}");
}
