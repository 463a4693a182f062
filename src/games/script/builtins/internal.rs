//! Functions that the compiler writes into a script, and that a script cannot name.

use super::Action::Compute;
use super::{Arguments, Builtin};
use crate::games::script::runtime::display::shown;
use crate::games::script::runtime::fault::{ROUND_HINT, wrong_kind};
use crate::games::script::runtime::operators::{are_alike, are_equal, join, unlike};
use crate::games::script::runtime::{Fault, Ran, Shape, Store, Value};
use crate::input::Error;

pub static LIST: Builtin =
    Builtin::new("[]", 0..=usize::MAX, "", Compute(|given, _| Value::list(given.iter().cloned())));

/// Its first argument is a map with the keys, and the others are the values.
pub static MAP: Builtin = Builtin::new("#{}", 1..=usize::MAX, "", Compute(map));

/// Text in backticks.
pub static TEXT: Builtin =
    Builtin::new("``", 0..=usize::MAX, "", Compute(|given, store| join(given.iter(), store)));

/// Whether its first argument fits any of the others, which are one case of a `switch`.
pub static FITS_CASE: Builtin = Builtin::new("switch", 1..=usize::MAX, "", Compute(fits_case));

/// Fails if its first argument is unlike all the others, which are every case of a `switch`.
pub static CHECK_CASES: Builtin = Builtin::new("switch", 1..=usize::MAX, "", Compute(check_cases));

pub static IS_NOTHING: Builtin = Builtin::new("==", 1..=1, "", Compute(is_nothing)).ignoring_items();

/// Whether a list or a map holds random variables, as it can only in a solve.
pub static HOLDS_RANDOM: Builtin =
    Builtin::new("holds_random", 1..=1, "", Compute(holds_random)).ignoring_items();

/// How many numbers there are from one to just before another, and from one to another.
pub static OPEN_SPAN: Builtin = Builtin::new("..", 2..=2, "", Compute(|given, _| span(given, 0)));
pub static CLOSED_SPAN: Builtin = Builtin::new("..=", 2..=2, "", Compute(|given, _| span(given, 1)));

/// Whether what a function of `sort` gives means that its first item goes first.
pub static GOES_FIRST: Builtin = Builtin::new("goes_first", 1..=1, "", Compute(goes_first));

/// Fails unless it is given a list.
pub static CHECK_LIST: Builtin = Builtin::new("check_list", 1..=1, "", Compute(check_list)).ignoring_items();

pub static THROW: Builtin =
    Builtin::new("throw", 1..=1, "", Compute(|given, store| Err(Error::new(shown(&given[0], store)).into())));

/// Those that `syntax/library.rhai` calls by name.
pub static FOR_THE_LIBRARY: [&Builtin; 2] = [&GOES_FIRST, &CHECK_LIST];

fn map(given: Arguments, _: &mut Store) -> Ran<Value> {
    let Value::Items(template) = &given[0] else { return Err(Fault::Misuse) };
    Value::items(template.shape.clone(), given.iter().skip(1).cloned())
}

fn fits_case(given: Arguments, store: &mut Store) -> Ran<Value> {
    let value = &given[0];
    for case in given.iter().skip(1) {
        let fits = match (case.as_range(), value) {
            (Some((start, end, _)), Value::Whole(number)) => (start..end).contains(number),
            (Some(_), &Value::Fraction(number)) => fraction_fits(number, case),
            _ => are_equal(value, case, store)?,
        };
        if fits {
            return Ok(Value::Flag(true));
        }
    }
    Ok(Value::Flag(false))
}

fn fraction_fits(number: f64, range: &Value) -> bool {
    let (Value::Items(items), Some((start, end, _))) = (range, range.as_range()) else { return false };
    let is_inclusive = matches!(items.shape, Shape::Range { is_inclusive: true });
    (start as f64..(end - i64::from(is_inclusive)) as f64).contains(&number)
}

fn check_cases(given: Arguments, store: &mut Store) -> Ran<Value> {
    let (value, number) = (&given[0], Value::Whole(0));
    let cases = given.iter().skip(1).map(|case| if case.as_range().is_some() { &number } else { case });
    let Some(first) = cases.clone().next() else { return Ok(Value::Nothing) };
    if !cases.clone().any(|case| are_alike(value, case)) {
        return Err(unlike(value, first, store).into());
    }
    // 2.5 falls between the cases 2 and 3, which is seldom meant.
    let has_only_whole_cases = given.iter().skip(1).all(|case| matches!(case, Value::Whole(_)));
    if matches!(value, Value::Fraction(_)) && has_only_whole_cases {
        let cause = format!("this is {}, and every case is a whole number", shown(value, store));
        return Err(Error::new(cause).hint(ROUND_HINT).into());
    }
    Ok(Value::Nothing)
}

fn is_nothing(given: Arguments, _: &mut Store) -> Ran<Value> {
    match given[0] {
        Value::Unread => Err(Fault::Misuse),
        ref value => Ok(Value::Flag(matches!(value, Value::Nothing))),
    }
}

fn holds_random(given: Arguments, _: &mut Store) -> Ran<Value> {
    Ok(Value::Flag(matches!(given[0], Value::Items(_)) && given[0].has_random()))
}

fn span(given: Arguments, extra: i64) -> Ran<Value> {
    Ok(Value::Whole(given.whole(1)?.saturating_sub(given.whole(0)?).saturating_add(extra).max(0)))
}

fn goes_first(given: Arguments, _: &mut Store) -> Ran<Value> {
    match (&given[0], given[0].as_number()) {
        (Value::Flag(flag), _) => Ok(Value::Flag(*flag)),
        (_, Some(number)) => Ok(Value::Flag(number < 0.0)),
        _ => {
            Err(Error::new("this order gives no number").hint("write sort(|a, b| a.speed - b.speed)").into())
        }
    }
}

fn check_list(given: Arguments, store: &mut Store) -> Ran<Value> {
    match given[0].as_list() {
        Some(_) => Ok(Value::Nothing),
        None if given[0].as_map().is_some() => {
            Err(wrong_kind(&given[0], "list", store).hint("take its keys() or its values()").into())
        }
        None => Err(wrong_kind(&given[0], "list", store).into()),
    }
}
