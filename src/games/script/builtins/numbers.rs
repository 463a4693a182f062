//! Functions of numbers, and the signs that are seldom used.

use std::cmp::Ordering;

use super::Action::Compute;
use super::{Arguments, Builtin};
use crate::games::script::runtime::operators::{Operator, join};
use crate::games::script::runtime::{Fault, Ran, Shape, Store, Value};
use crate::input::Error;

pub static ALL: &[Builtin] = &[
    Builtin::new(
        "min",
        1..=1,
        "min(a, b) or min(list)",
        Compute(|given, store| extreme(given, Operator::Smaller, store)),
    ),
    Builtin::new(
        "max",
        1..=1,
        "max(a, b) or max(list)",
        Compute(|given, store| extreme(given, Operator::Larger, store)),
    ),
    Builtin::new(
        "round_down",
        1..=1,
        "round_down(7 / 2)",
        Compute(|given, _| rounded(&given[0], f64::floor)),
    ),
    Builtin::new("round_up", 1..=1, "round_up(7 / 2)", Compute(|given, _| rounded(&given[0], f64::ceil))),
    Builtin::new("abs", 1..=1, "abs(-2)", Compute(absolute)),
    Builtin::new("sign", 1..=1, "sign(-2)", Compute(|given, _| Ok(Value::Whole(sign(&given[0])? as i64)))),
    Builtin::new(
        "is_even",
        1..=1,
        "is_even(2)",
        Compute(|given, _| Ok(Value::Flag(given.whole(0)? % 2 == 0))),
    ),
    Builtin::new("is_odd", 1..=1, "is_odd(3)", Compute(|given, _| Ok(Value::Flag(given.whole(0)? % 2 != 0)))),
    Builtin::new("to_string", 1..=1, "to_string(3)", Compute(|given, store| join(given.iter(), store))),
    Builtin::new("range", 2..=3, "range(10, 0, -2)", Compute(|given, _| range(given, false))),
    Builtin::new("..", 2..=2, "", Compute(|given, _| range(given, false))),
    Builtin::new("..=", 2..=2, "", Compute(|given, _| range(given, true))),
    Builtin::new("-", 1..=1, "", Compute(|given, store| negated(&given[0], store))),
    Builtin::new("+", 1..=1, "", Compute(|given, _| sign(&given[0]).map(|_| given[0].clone()))),
    Builtin::new("!", 1..=1, "", Compute(not)),
    Builtin::new("&", 2..=2, "", Compute(|given, _| bitwise(given, |one, other| one & other))),
    Builtin::new("|", 2..=2, "", Compute(|given, _| bitwise(given, |one, other| one | other))),
];

/// Of a list. With two numbers, `min` and `max` are operators.
fn extreme(given: Arguments, pick: Operator, store: &mut Store) -> Ran<Value> {
    let numbers = given.list(0)?;
    store.count_items(numbers.len());
    let first =
        numbers.first().ok_or_else(|| Error::new("this list is empty").hint("test its len() first"))?;
    numbers.iter().try_fold(first.clone(), |best, number| pick.apply(&best, number, store))
}

fn rounded(number: &Value, round: fn(f64) -> f64) -> Ran<Value> {
    match *number {
        Value::Whole(whole) => Ok(Value::Whole(whole)),
        Value::Fraction(fraction) => Ok(Value::Whole(round(fraction) as i64)),
        _ => Err(Fault::Misuse),
    }
}

fn sign(number: &Value) -> Ran<Ordering> {
    number.as_number().map(|number| number.total_cmp(&0.0)).ok_or(Fault::Misuse)
}

fn negated(number: &Value, store: &mut Store) -> Ran<Value> {
    Operator::Subtract.apply(&Value::Whole(0), number, store)
}

fn absolute(given: Arguments, store: &mut Store) -> Ran<Value> {
    if sign(&given[0])?.is_lt() { negated(&given[0], store) } else { Ok(given[0].clone()) }
}

fn not(given: Arguments, _: &mut Store) -> Ran<Value> {
    if let Value::Flag(flag) = given[0] { Ok(Value::Flag(!flag)) } else { Err(Fault::Misuse) }
}

fn bitwise(given: Arguments, combine: fn(i64, i64) -> i64) -> Ran<Value> {
    match (&given[0], &given[1]) {
        (&Value::Flag(one), &Value::Flag(other)) => Ok(Value::Flag(combine(one.into(), other.into()) != 0)),
        _ => Ok(Value::Whole(combine(given.whole(0)?, given.whole(1)?))),
    }
}

fn range(given: Arguments, is_inclusive: bool) -> Ran<Value> {
    let step = if given.count() == 3 { given.whole(2)? } else { 1 };
    if step == 0 {
        return Err(Error::new("a range cannot go in steps of 0").into());
    }
    Value::items(Shape::Range { is_inclusive }, [given.whole(0)?, given.whole(1)?, step].map(Value::Whole))
}
