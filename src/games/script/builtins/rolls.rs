//! Functions that roll dice or draw chits. Each makes a request.

use itertools::Itertools;

use super::Action::Roll;
use super::dice::{dice_count, pool};
use super::request::Request;
use super::{Arguments, Builtin};
use crate::dice::pool::Keep;
use crate::games::script::runtime::{Ran, Shape, Store, Value};
use crate::input::Error;

const COUNT_USAGE: &str =
    "count(3 * d6, #{ hits: 4..=6, criticals: 6 }), or count(dice) for dice with symbols";

const DEAL_USAGE: &str = "deal(#{ attack: 12, guard: 8 }, 5), or with a list of cards";

pub static ALL: &[Builtin] = &[
    Builtin::new(
        "roll",
        1..=1,
        r#"roll(2 * d6) or roll(d10, "morale")"#,
        Roll(|given, _| Ok(Request::Total(given[0].clone()))),
    ),
    Builtin::new("highest", 2..=2, "highest(2, 3 * d6)", Roll(|given, _| picked(Keep::Highest, given)))
        .reading_dice(1),
    Builtin::new("lowest", 2..=2, "lowest(1, 2 * d6)", Roll(|given, _| picked(Keep::Lowest, given)))
        .reading_dice(1),
    Builtin::new(
        "faces",
        1..=1,
        "faces(3 * d6)",
        Roll(|given, _| Ok(Request::Faces(given[0].clone(), None))),
    )
    .reading_dice(0),
    Builtin::new(
        "hits",
        1..=1,
        "hits(at_least(5, 3 * d6)), or with a list of such dice",
        Roll(|given, _| Ok(Request::Hits(given[0].clone()))),
    )
    .reading_dice(0),
    Builtin::new("count", 1..=2, COUNT_USAGE, Roll(counted)).reading_dice(0),
    Builtin::new(
        "draw",
        1..=1,
        "draw(#{ hit: 3, miss: 7 }), or with a list of chits",
        Roll(|given, _| Ok(Request::Draw(given[0].clone()))),
    ),
    Builtin::new(
        "deal",
        2..=2,
        DEAL_USAGE,
        Roll(|given, _| Ok(Request::Deal(given[0].clone(), hand_size(given)?))),
    ),
    Builtin::new(
        "shuffle",
        1..=1,
        "deck = shuffle(deck)",
        Roll(|given, _| Ok(Request::Deal(given[0].clone(), given.list(0)?.len() as u32))),
    ),
];

/// What a solve has in place of `deal`, where it can.
pub static DEAL_IN_ANY_ORDER: Builtin = Builtin::new(
    "deal",
    2..=2,
    DEAL_USAGE,
    Roll(|given, _| Ok(Request::DealInAnyOrder(given[0].clone(), hand_size(given)?))),
);

fn picked(which: fn(u32) -> Keep, given: Arguments) -> Ran<Request> {
    Ok(Request::Faces(given[1].clone(), Some(which(dice_count(given.whole(0)?)))))
}

fn counted(given: Arguments, store: &mut Store) -> Ran<Request> {
    if given.count() == 2 {
        return Ok(Request::Counts(given[0].clone(), given[1].clone()));
    }
    let symbols = pool(&given[0], store)?.symbols().iter().map(|symbol| store.word(symbol)).collect_vec();
    if symbols.is_empty() {
        return Err(Error::new("these dice have no symbols to count")
            .hint(format!("write {COUNT_USAGE}"))
            .into());
    }
    let kinds = Value::items(Shape::map(symbols.clone()), symbols.into_iter().map(Value::Word))?;
    Ok(Request::Counts(given[0].clone(), kinds))
}

fn hand_size(given: Arguments) -> Ran<u32> {
    match given.whole(1)? {
        cards @ 0.. => Ok(dice_count(cards)),
        cards => Err(Error::new(format!("a hand cannot have {cards} cards"))
            .hint("keep it in range with max(0, …)")
            .into()),
    }
}
