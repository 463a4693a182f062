//! Functions that put a choice to a side.

use smallvec::SmallVec;

use super::Action::Choose;
use super::{Arguments, Builtin};
use crate::games::script::runtime::fault::SIZE_LIMIT;
use crate::games::script::runtime::{Fault, Ran, Store, Value, Word};
use crate::input::Error;
use crate::text::thousands;

/// The most options that each side may have in a secret choice.
const SECRET_LIMIT: usize = 50;

const SECRET_USAGE: &str =
    r#"choose_in_secret("red", ["attack", "wait"], "blue", ["hold", "fall back"], "Which tactic?")"#;

pub static ALL: &[Builtin] = &[
    Builtin::new(
        "choose",
        2..=3,
        r#"choose("attackers", ["fight on", "retreat"], "Another round?")"#,
        Choose,
    )
    .yielding(),
    Builtin::new("choose_in_secret", 4..=5, SECRET_USAGE, Choose).yielding(),
];

/// A choice, as a script puts it.
pub struct Offer {
    /// One, or two for a secret choice.
    pub seats: SmallVec<[Seat; 2]>,
    pub reason: Option<Word>,
}

pub struct Seat {
    pub side: Word,
    pub options: SmallVec<[Value; 4]>,
}

/// The places of the arguments that name sides, in a call with so many arguments.
pub fn side_places(arguments: usize) -> impl Iterator<Item = usize> {
    (0..arguments / 2).map(|seat| 2 * seat)
}

/// The place of its reason, if it has one.
pub fn reason_place(arguments: usize) -> Option<usize> {
    (arguments % 2 == 1).then(|| arguments - 1)
}

impl Offer {
    pub fn read(given: Arguments, store: &mut Store) -> Ran<Self> {
        let word =
            |place: usize| if let Value::Word(word) = given[place] { Ok(word) } else { Err(Fault::Misuse) };
        let mut offer =
            Self { seats: SmallVec::new(), reason: reason_place(given.count()).map(word).transpose()? };
        for place in side_places(given.count()) {
            let options = options(&given[place + 1])?;
            store.count_items(options.len());
            offer.seats.push(Seat { side: word(place)?, options });
        }
        match &offer.seats[..] {
            [one, other] if one.side == other.side => {
                Err(Error::new("a side cannot keep a secret from itself")
                    .hint("name two different sides, or use `choose`")
                    .into())
            }
            [one, other] if one.options.len().max(other.options.len()) > SECRET_LIMIT => Err(Error::new(
                format!("this secret choice is over the limit of {SECRET_LIMIT} options for a side"),
            )
            .hint("offer fewer, in larger steps")
            .into()),
            _ => Ok(offer),
        }
    }

    /// What the script is given, if each seat takes the option with this index.
    pub fn result(&self, taken: [usize; 2]) -> Ran<Value> {
        match &self.seats[..] {
            [only] => Ok(only.options[taken[0]].clone()),
            seats => Value::list(seats.iter().zip(taken).map(|(seat, option)| seat.options[option].clone())),
        }
    }
}

fn options(list: &Value) -> Ran<SmallVec<[Value; 4]>> {
    let options: SmallVec<[Value; 4]> = match list.as_range() {
        Some((start, end, step)) => {
            let numbers = std::iter::successors(Some(start), |number| number.checked_add(step));
            let numbers = numbers.take_while(|&number| if step > 0 { number < end } else { number > end });
            numbers.take(SIZE_LIMIT + 1).map(Value::Whole).collect()
        }
        None => list.as_list().ok_or(Fault::Misuse)?.into(),
    };
    match options.len() {
        0 => Err(Error::new("there is no option to choose")
            .hint("ask only if the list has something in it")
            .into()),
        1..=SIZE_LIMIT => Ok(options),
        _ => Err(Error::new(format!(
            "this choice is over the limit of {} options",
            thousands(SIZE_LIMIT as u64)
        ))
        .hint("offer fewer, in larger steps")
        .into()),
    }
}
