//! Reads which boats an order is for.

use super::setup::Convoy;
use super::state::CombatState;
use super::story::BoatName;
use crate::game::OrderText;
use crate::input::{Error, Node, Result, whole_number};
use crate::text::{fold_compact, is_number_in_name, join};

/// The indices of the boats that the rest of the order names. With no name, it is all that remain.
pub fn boats_named(game: &Convoy, state: &CombatState, mut order: OrderText) -> Result<Vec<usize>> {
    if state.over {
        return Err(Error::new("the attack is over"));
    }
    if order.is_finished() {
        return Ok(state.remaining().into_iter().collect());
    }
    let typed = order.rest("boat");
    let mut boats = called(game, &typed)?;
    let first = BoatName(game, boats[0]);
    boats.retain(|&number| state.remaining().contains(number));
    match boats.len() {
        0 => Err(typed.error(format!("{first} has left the combat already"))),
        1 => Ok(boats),
        _ => {
            let numbers = join(boats.iter().map(|number| number + 1), "or");
            Err(typed.error("several boats have that name").hint(format!("give a number: {numbers}")))
        }
    }
}

/// The boat of this number, counted from 1, or else the boats of this name, or else those with this number in their
/// names. There is at least one.
fn called(game: &Convoy, typed: &Node) -> Result<Vec<usize>> {
    let text = typed.as_text().unwrap_or_default();
    if let Some(number) = whole_number(text).filter(|number| (1..=game.pack as i64).contains(number)) {
        return Ok(vec![number as usize - 1]);
    }
    let names: Vec<String> = (0..game.pack).map(|number| BoatName(game, number).to_string()).collect();
    let is_called = |&number: &usize| {
        let by_number = format!("boat {}", number + 1);
        let given = game.group_of(number).name.as_ref().unwrap_or(&by_number);
        [&names[number], given].iter().any(|name| fold_compact(name) == fold_compact(text))
    };
    let mut boats: Vec<usize> = (0..game.pack).filter(is_called).collect();
    if boats.is_empty() {
        boats.extend((0..game.pack).filter(|&number| is_number_in_name(text, &names[number])));
    }
    if boats.is_empty() {
        return Err(typed.refusal().choices(text, names.iter().map(String::as_str)));
    }
    Ok(boats)
}
