//! Arithmetic and comparison.

use std::cmp::Ordering;
use std::mem::discriminant;

use super::display::{kind_name, shown};
use super::fault::{Fault, Ran};
use super::store::Store;
use super::value::{PlainDice, Shape, Value};
use crate::dice::pool::{FaceSet, POOL_LIMIT, Pool};
use crate::input::Error;

/// Thirds and tenths are not exact in a float. Numbers that are this near, for their size, are the same.
const TOLERANCE: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Smaller,
    Larger,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

use Operator::*;

const SIGNS: [(&str, Operator); 14] = [
    ("+", Add),
    ("-", Subtract),
    ("*", Multiply),
    ("/", Divide),
    ("%", Remainder),
    ("**", Power),
    ("min", Smaller),
    ("max", Larger),
    ("==", Equal),
    ("!=", NotEqual),
    ("<", Less),
    ("<=", AtMost),
    (">", Greater),
    (">=", AtLeast),
];

impl Operator {
    pub fn with_sign(sign: &str) -> Option<Self> {
        SIGNS.iter().find(|known| known.0 == sign).map(|known| known.1)
    }

    pub fn sign(self) -> &'static str {
        SIGNS[self as usize].0
    }

    pub fn is_comparison(self) -> bool {
        self as u8 >= Equal as u8
    }

    pub fn apply(self, left: &Value, right: &Value, store: &mut Store) -> Ran<Value> {
        let whole = if let (&Value::Whole(left), &Value::Whole(right)) = (left, right) {
            self.on_wholes(left, right)
        } else {
            None
        };
        let common = whole.map(Value::Whole).or_else(|| self.holds_plainly(left, right).map(Value::Flag));
        common.map_or_else(|| self.on_other_values(left, right, store), Ok)
    }

    /// The result of arithmetic on whole numbers, if it is a whole number too.
    #[inline(always)]
    pub fn on_wholes(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Add => left.checked_add(right),
            Subtract => left.checked_sub(right),
            Multiply => left.checked_mul(right),
            Divide => (left.checked_rem(right)? == 0).then(|| left / right),
            Remainder => left.checked_rem(right),
            Power => left.checked_pow(right.try_into().ok()?),
            Smaller => Some(left.min(right)),
            Larger => Some(left.max(right)),
            _ => None,
        }
    }

    /// Whether a comparison holds, if it is of two whole numbers or of two words.
    #[inline(always)]
    pub fn holds_plainly(self, left: &Value, right: &Value) -> Option<bool> {
        match (left, right) {
            (Value::Whole(left), Value::Whole(right)) => self.holds_for(left, right),
            (Value::Word(left), Value::Word(right)) if matches!(self, Equal | NotEqual) => {
                Some((left == right) == (self == Equal))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn holds_for<T: Ord>(self, left: T, right: T) -> Option<bool> {
        match self {
            Equal => Some(left == right),
            NotEqual => Some(left != right),
            Less => Some(left < right),
            AtMost => Some(left <= right),
            Greater => Some(left > right),
            AtLeast => Some(left >= right),
            _ => None,
        }
    }

    /// The dice of `3 * d6`.
    #[inline(always)]
    pub fn on_plain_dice(self, left: &Value, right: &Value) -> Option<PlainDice> {
        let (Multiply, &Value::Whole(times), &Value::Dice(dice)) = (self, left, right) else { return None };
        let count =
            times.checked_mul(dice.count.into()).filter(|count| (0..=POOL_LIMIT.into()).contains(count))?;
        Some(PlainDice { count: count as u16, ..dice })
    }

    fn on_other_values(self, left: &Value, right: &Value, store: &mut Store) -> Ran<Value> {
        if self.is_comparison() {
            return self.compare(left, right, store).map(Value::Flag);
        }
        if let (Some(one), Some(other)) = (left.as_number(), right.as_number()) {
            let are_whole = matches!((left, right), (Value::Whole(_), Value::Whole(_)));
            return self.on_numbers(one, other, are_whole).map_err(|fault| match fault {
                Fault::Misuse => {
                    let sum = format!("{} {} {}", shown(left, store), self.sign(), shown(right, store));
                    Error::new(format!("this has no answer that a script can hold: {sum}")).into()
                }
                other => other,
            });
        }
        match (self, left, right) {
            (Divide, ..) if !left.is_dice() && !right.is_dice() => {
                Err(Error::new("only numbers can be divided").into())
            }
            // Not the other way round, so that `fight.steps += d6` is stopped where it is written.
            (Add, dice, &Value::Whole(number)) if dice.is_dice() => {
                Ok(store.new_pool(pool_of(dice, store)?.plus_number(number)?))
            }
            (Subtract, dice, &Value::Whole(number)) if dice.is_dice() => {
                Ok(store.new_pool(pool_of(dice, store)?.plus_number(number.saturating_neg())?))
            }
            (Add, ..) => add(left, right, store),
            (Multiply, dice, &Value::Whole(times)) | (Multiply, &Value::Whole(times), dice) => {
                let pool = pool_of(dice, store)?.times(times)?;
                Ok(match *dice {
                    Value::Dice(plain) => Value::Dice(PlainDice { count: pool.count() as u16, ..plain }),
                    _ => store.new_pool(pool),
                })
            }
            _ => Err(Fault::Misuse),
        }
    }

    fn on_numbers(self, one: f64, other: f64, are_whole: bool) -> Ran<Value> {
        let (result, scale) = match self {
            Divide | Remainder if other == 0.0 => {
                return Err(Error::new("this divides by 0").hint("test for 0 with `if` first").into());
            }
            Smaller => return Ok(Value::number(one.min(other))),
            Larger => return Ok(Value::number(one.max(other))),
            Divide => (one / other, 0.0),
            // Whole numbers come here only if they overflow.
            _ if are_whole && (self != Power || other >= 0.0) => return Err(Fault::Misuse),
            Add => (one + other, one.abs()),
            Subtract => (one - other, one.abs()),
            Multiply => (one * other, 0.0),
            Remainder => (one % other, one.abs()),
            // The library's own gives the same digits on every machine.
            _ => (libm::pow(one, other), 0.0),
        };
        if !result.is_finite() {
            return Err(Fault::Misuse);
        }
        let is_whole =
            !are_whole && (result - result.round()).abs() <= TOLERANCE * result.abs().max(scale).min(1e9);
        Ok(Value::number(if is_whole { result.round() } else { result }))
    }

    fn compare(self, left: &Value, right: &Value, store: &mut Store) -> Ran<bool> {
        let is_counter = matches!(left, Value::Above(_)) || matches!(right, Value::Above(_));
        if matches!(self, Equal | NotEqual) && !is_counter {
            if !are_alike(left, right) {
                return Err(unlike(left, right, store).into());
            }
            return Ok(are_equal(left, right, store)? == (self == Equal));
        }
        Ok(self.holds_for(order(left, right, store)?, Ordering::Equal) == Some(true))
    }
}

/// Adds to a counter that is only compared with numbers up to `most`, or that is not read at all.
pub fn count_up_to(counter: &Value, step: &Value, most: Option<i64>) -> Ran<Value> {
    match (counter, step, most) {
        (Value::Unread | Value::Whole(_), Value::Whole(_) | Value::Fraction(_), None) => Ok(Value::Unread),
        (Value::Above(_), Value::Whole(0..), _) => Ok(counter.clone()),
        (&Value::Whole(count), &Value::Whole(step), Some(most)) => {
            let count = count.checked_add(step).ok_or(Fault::Misuse)?;
            Ok(if count > most { Value::Above(most) } else { Value::Whole(count) })
        }
        _ => Err(Fault::Misuse),
    }
}

/// Any dice as a pool.
pub fn pool_of(dice: &Value, store: &Store) -> Ran<Pool> {
    let (plain, target) = match *dice {
        Value::Pool(index) => return Ok(store.pool(index).clone()),
        Value::Dice(plain) => (plain, None),
        Value::AtLeast(plain, least) => (plain, Some(least.into()..=i64::MAX)),
        Value::AtMost(plain, most) => (plain, Some(i64::MIN..=most.into())),
        _ => return Err(Fault::Misuse),
    };
    let pool = Pool::new(plain.count.into(), plain.sides.into())?;
    match target {
        Some(faces) => Ok(pool.with_target(FaceSet::Numbers(vec![faces]))?),
        None => Ok(pool),
    }
}

fn add(left: &Value, right: &Value, store: &mut Store) -> Ran<Value> {
    store.count_items((left.item_count() + right.item_count()) as usize);
    if let (Some(first), Some(second)) = (left.as_list(), right.as_list()) {
        return Value::list(first.iter().chain(second).cloned());
    }
    if let (Some(_), Some((keys, items))) = (left.as_map(), right.as_map()) {
        let mut merged = left.clone();
        for (&key, item) in keys.iter().zip(items) {
            set_key(&mut merged, key, item.clone(), store)?;
        }
        return Ok(merged);
    }
    match (left, right) {
        (Value::Word(_), _) => join([left, right], store),
        (Value::Whole(_) | Value::Fraction(_), Value::Word(_)) => join([left, right], store),
        _ => {
            let pool = pool_of(left, store)?.plus(&pool_of(right, store)?)?;
            Ok(store.new_pool(pool))
        }
    }
}

/// Gives a map's key a value, and adds the key at the end if it is new.
pub fn set_key(map: &mut Value, key: super::Word, item: Value, store: &mut Store) -> Ran<()> {
    let (keys, _) = map.as_map().ok_or(Fault::Misuse)?;
    store.count_items(keys.len());
    if let Some(place) = keys.iter().position(|&own| own == key) {
        return map.set_part(place, item);
    }
    let longer = Shape::map([keys, &[key]].concat());
    map.change_items(|shape, items| {
        *shape = longer;
        items.push(item);
    })
}

/// Some values, one after another, as a text.
pub fn join<'a>(parts: impl IntoIterator<Item = &'a Value>, store: &mut Store) -> Ran<Value> {
    let mut text = String::with_capacity(64);
    for part in parts {
        match part {
            Value::Word(word) => text += store.text(*word),
            _ if part.has_stand_in() => return Err(Fault::Misuse),
            _ => text += &shown(part, store),
        }
        if text.len() > super::fault::TEXT_LIMIT {
            break;
        }
    }
    store.new_text(&text)
}

/// Whether it makes sense to ask if they are equal.
pub fn are_alike(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Items(left), Value::Items(right)) => discriminant(&left.shape) == discriminant(&right.shape),
        (Value::Whole(_) | Value::Fraction(_), Value::Whole(_) | Value::Fraction(_)) => true,
        _ => discriminant(left) == discriminant(right) && !left.is_dice(),
    }
}

/// Unlike things are not equal. Two maps are equal whatever the order of their keys.
#[inline]
pub fn are_equal(left: &Value, right: &Value, store: &mut Store) -> Ran<bool> {
    match (left, right) {
        (Value::Word(left), Value::Word(right)) => Ok(left == right),
        (Value::Whole(left), Value::Whole(right)) => Ok(left == right),
        _ if left.has_stand_in() || right.has_stand_in() => Err(Fault::Misuse),
        _ => Ok(are_the_same(left, right, store)),
    }
}

fn are_the_same(left: &Value, right: &Value, store: &mut Store) -> bool {
    match (left, right) {
        (Value::Items(one), Value::Items(other)) => {
            let (ours, theirs) = (one.values(), other.values());
            store.count_items(ours.len());
            match (left.as_map(), left.as_range()) {
                _ if ours.len() != theirs.len() || !are_alike(left, right) => false,
                (Some((keys, _)), _) => keys.iter().zip(ours).all(|(&key, item)| {
                    store.count_items(keys.len() / 8);
                    right.part(&Value::Word(key)).is_some_and(|(_, theirs)| are_the_same(item, theirs, store))
                }),
                (_, Some(range)) => Some(range) == right.as_range(),
                _ => ours.iter().zip(theirs).all(|(item, theirs)| are_the_same(item, theirs, store)),
            }
        }
        (Value::Nothing, Value::Nothing) => true,
        (Value::Word(left), Value::Word(right)) => left == right,
        _ if left.is_dice() && right.is_dice() => pool_of(left, store).ok() == pool_of(right, store).ok(),
        _ => are_alike(left, right) && order(left, right, store).is_ok_and(Ordering::is_eq),
    }
}

/// Numbers go by their size, and texts by the alphabet.
#[inline]
pub fn order(left: &Value, right: &Value, store: &Store) -> Ran<Ordering> {
    match (left, right) {
        (Value::Whole(left), Value::Whole(right)) => Ok(left.cmp(right)),
        (Value::Flag(left), Value::Flag(right)) => Ok(left.cmp(right)),
        (&Value::Word(left), &Value::Word(right)) => Ok(store.text(left).cmp(store.text(right))),
        (Value::Above(passed), Value::Whole(number)) if passed >= number => Ok(Ordering::Greater),
        (Value::Whole(number), Value::Above(passed)) if passed >= number => Ok(Ordering::Less),
        _ => match (left.as_number(), right.as_number()) {
            (Some(one), Some(other)) if (one - other).abs() <= TOLERANCE * one.abs().min(1e9) => {
                Ok(Ordering::Equal)
            }
            (Some(one), Some(other)) => Ok(one.total_cmp(&other)),
            _ => Err(unlike(left, right, store).into()),
        },
    }
}

/// The error for two things that cannot be compared.
#[cold]
pub fn unlike(left: &Value, right: &Value, store: &Store) -> Error {
    let is_number = |value: &Value| value.as_number().is_some();
    let is_plain = |value: &Value| is_number(value) || matches!(value, Value::Word(_));
    // The error is about the one that is less plain.
    let (odd, other) =
        if is_number(left) || (is_plain(left) && !is_plain(right)) { (right, left) } else { (left, right) };
    let name = |value: &Value| match kind_name(value, store) {
        _ if is_number(value) => "a number".to_owned(),
        "true or false" => "yes or no".to_owned(),
        kind @ ("list" | "map" | "range") => format!("a {kind}"),
        kind => kind.to_owned(),
    };
    let hint = match kind_name(odd, store) {
        _ if odd.is_dice() || other.is_dice() => "roll them first, as in roll(d6) >= 5",
        "text" if shown(odd, store).parse::<f64>().is_ok() => "leave the quotes off the number",
        "text" => {
            "make the values that it can have all words or all numbers; or compare it as text, as in `${result}` == \"E\""
        }
        "true or false" => "test it by itself, as in `if NIGHT { … }` or `if !NIGHT { … }`",
        "list" => "take its first item, as in highest(1, 2 * d6)[0]",
        "map" => "take one of its keys, or its total(…)",
        "range" => "test whether a number is in it, as in `score in 7..=9`",
        _ => {
            "a function gives nothing back if its last line is not its result; to test for nothing, write == ()"
        }
    };
    let other = if matches!(odd, Value::Flag(_)) && is_plain(other) {
        "a number or a word".to_owned()
    } else {
        name(other)
    };
    Error::new(format!("{} cannot be compared with {other}", name(odd))).hint(hint)
}
