//! Results tables, and armies as counts of their kinds.

use itertools::Itertools;

use super::Action::Compute;
use super::{Arguments, Builtin};
use crate::games::script::runtime::display::shown;
use crate::games::script::runtime::operators::are_equal;
use crate::games::script::runtime::{Fault, Ran, Shape, Store, Value, Word};
use crate::input::Error;
use crate::text::shorten;

pub static ALL: &[Builtin] = &[
    Builtin::new("look_up", 2..=2, r#"look_up([[1..=4, "miss"], [5..=6, "hit"]], number)"#, Compute(look_up)),
    Builtin::new("lose", 3..=3, r#"army = lose(army, 2, ["infantry", "tanks"])"#, Compute(lose)),
    Builtin::new("total", 1..=1, "total(army), or with a list of numbers", Compute(total)),
    Builtin::new("label", 1..=2, r#"label("tank"), or label("tank", 2) for the plural"#, Compute(label))
        .yielding(),
    Builtin::new("without", 2..=2, "deck = without(deck, hand)", Compute(without)),
];

/// The first and the last number of a range that counts both its ends.
pub fn closed_range(range: &Value) -> Ran<Option<(i64, i64)>> {
    let (Value::Items(items), Some((start, end, _))) = (range, range.as_range()) else { return Ok(None) };
    if matches!(items.shape, Shape::Range { is_inclusive: true }) {
        return Ok(Some((start, end - 1)));
    }
    let error = Error::new("a range with two dots leaves its last number out");
    Err(error.hint("write ..= to count both ends, as in 1..=6").into())
}

/// How many there are of a kind in an army or a cup.
#[inline(always)]
pub fn count_of(kind: Word, count: &Value, store: &Store) -> Ran<u32> {
    match *count {
        Value::Whole(count @ 0..=1_000_000) => Ok(count as u32),
        _ => Err(bad_count(kind, count, store).into()),
    }
}

#[cold]
fn bad_count(kind: Word, count: &Value, store: &Store) -> Error {
    Error::new(format!(
        "there cannot be {} of `{}`",
        shorten(&shown(count, store)),
        shorten(store.text(kind))
    ))
    .hint("give each kind a whole number from 0 to a million")
}

fn table_row(row: &Value) -> Ran<(i64, i64, &Value)> {
    let misshapen = || {
        Error::new("a row of this table is not [NUMBERS, RESULT]")
            .hint(r#"write rows such as [1..=4, "miss"] or [6, "hit"]"#)
    };
    match row.as_list() {
        Some([Value::Whole(number), result]) => Ok((*number, *number, result)),
        Some([numbers, result]) => {
            let (first, last) = closed_range(numbers)?.ok_or_else(misshapen)?;
            Ok((first, last, result))
        }
        _ => Err(misshapen().into()),
    }
}

/// A number beyond either end reads that end's row, as on a printed table.
fn look_up(given: Arguments, store: &mut Store) -> Ran<Value> {
    let (rows, number) = (given.list(0)?, given.whole(1)?);
    store.count_items(4 * rows.len());
    let (mut least, mut most) = if rows.is_empty() { (number, number) } else { (i64::MAX, i64::MIN) };
    for row in rows {
        let (first, last, _) = table_row(row)?;
        (least, most) = (least.min(first), most.max(last));
    }
    let number = number.max(least).min(most);
    let mut found =
        rows.iter().flat_map(table_row).filter(|&(first, last, _)| (first..=last).contains(&number));
    match (found.next(), found.next()) {
        (Some((.., result)), None) => Ok(result.clone()),
        (first, _) => {
            let rows = if first.is_some() { "two rows" } else { "no row" };
            Err(Error::new(format!("this table has {rows} for {number}"))
                .hint("give each number one row")
                .into())
        }
    }
}

#[cold]
fn no_such_kind(what: &str, kind: &Value, kinds: &[Word], store: &Store) -> Fault {
    let kind = shown(kind, store);
    let error = Error::new(what.replace("KIND", &shorten(&kind)));
    error.choices(&kind, kinds.iter().map(|&kind| store.text(kind))).into()
}

fn lose(given: Arguments, store: &mut Store) -> Ran<Value> {
    let (kinds, _) = given[0].as_map().ok_or(Fault::Misuse)?;
    let (mut owed, order) = (given.whole(1)?.max(0), given.list(2)?);
    store.count_items(order.len() * (2 + kinds.len() / 8) + kinds.len());
    let mut army = given[0].clone();
    for kind in order {
        let Some((place, count)) = army.part(kind) else {
            return Err(no_such_kind(
                "the order of loss has `KIND`, and the army does not",
                kind,
                kinds,
                store,
            ));
        };
        let had = i64::from(count_of(kinds[place], count, store)?);
        let lost = had.min(owed);
        if lost > 0 {
            army.set_part(place, Value::Whole(had - lost))?;
            owed -= lost;
        }
    }
    Ok(army)
}

fn label(given: Arguments, store: &mut Store) -> Ran<Value> {
    let count = if given.count() == 2 { given.whole(1)? } else { 1 };
    let label = store.labels.for_count(&given.text(0, store)?, count);
    store.new_text(&label)
}

fn total(given: Arguments, store: &mut Store) -> Ran<Value> {
    let numbers = given[0].as_map().map_or_else(|| given.list(0), |(_, counts)| Ok(counts))?;
    store.count_items(numbers.len());
    let add = |sum: i64, number: &Value| {
        if let Value::Whole(whole) = *number { sum.checked_add(whole) } else { None }
    };
    let sum = numbers.iter().try_fold(0, add).map(Value::Whole);
    sum.ok_or_else(|| Error::new("`total` adds whole numbers, and this holds something else").into())
}

fn without(given: Arguments, store: &mut Store) -> Ran<Value> {
    let too_few = |card: &Value, store: &Store| {
        let error =
            Error::new(format!("the deck has too few of `{}` to take out", shorten(&shown(card, store))));
        Fault::from(error.hint("take out only what was dealt from it"))
    };
    let mut deck = given[0].clone();
    if let (Some((kinds, _)), Some((dealt_kinds, dealt))) = (given[0].as_map(), given[1].as_map()) {
        store.count_items(dealt.len() * (2 + kinds.len() / 8) + kinds.len());
        for (&kind, dealt) in dealt_kinds.iter().zip(dealt) {
            let card = Value::Word(kind);
            let missing = || no_such_kind("the hand has `KIND`, and the deck does not", &card, kinds, store);
            let (place, had) = deck.part(&card).ok_or_else(missing)?;
            let left = count_of(kind, had, store)?.checked_sub(count_of(kind, dealt, store)?);
            let left = left.ok_or_else(|| too_few(&card, store))?;
            deck.set_part(place, Value::Whole(left.into()))?;
        }
        return Ok(deck);
    }
    let mut cards = given.list(0)?.iter().collect_vec();
    for card in given.list(1)? {
        store.count_items(cards.len());
        let place = cards.iter().position(|own| are_equal(own, card, store).is_ok_and(|is_equal| is_equal));
        cards.remove(place.ok_or_else(|| too_few(card, store))?);
    }
    Value::list(cards.into_iter().cloned())
}
