//! A value that belongs to no machine, so that it can be kept or sent to another thread.

use std::sync::Arc;

use itertools::Itertools;

use super::fault::Ran;
use super::store::Store;
use super::value::{PlainDice, Shape, Value};
use crate::dice::pool::Pool;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PortableValue {
    Nothing,
    Flag(bool),
    Whole(i64),
    /// By its bits.
    Fraction(u64),
    Text(Arc<str>),
    Dice(PlainDice),
    AtLeast(PlainDice, i32),
    AtMost(PlainDice, i32),
    Pool(Box<Pool>),
    List(Vec<Self>),
    Map(Vec<(Arc<str>, Self)>),
    Range {
        is_inclusive: bool,
        numbers: Vec<Self>,
    },
    Unread,
}

impl PortableValue {
    pub fn of(value: &Value, store: &Store) -> Self {
        match *value {
            Value::Nothing => Self::Nothing,
            Value::Flag(flag) => Self::Flag(flag),
            Value::Whole(whole) => Self::Whole(whole),
            Value::Fraction(fraction) => Self::Fraction(fraction.to_bits()),
            Value::Word(word) => Self::Text(store.shared_text(word)),
            Value::Dice(dice) => Self::Dice(dice),
            Value::AtLeast(dice, least) => Self::AtLeast(dice, least),
            Value::AtMost(dice, most) => Self::AtMost(dice, most),
            Value::Pool(index) => Self::Pool(Box::new(store.pool(index).clone())),
            Value::Unread | Value::Above(_) | Value::Random(_) => Self::Unread,
            Value::Items(ref items) => {
                let values = items.values().iter().map(|value| Self::of(value, store));
                match items.shape {
                    Shape::List => Self::List(values.collect()),
                    Shape::Range { is_inclusive } => Self::Range { is_inclusive, numbers: values.collect() },
                    Shape::Map(ref keys) => {
                        Self::Map(keys.words.iter().map(|&key| store.shared_text(key)).zip(values).collect())
                    }
                }
            }
        }
    }

    /// The letters of all its texts and keys.
    pub fn letters(&self) -> usize {
        let mut letters = 0;
        self.for_each_text(&mut |text| letters += text.len());
        letters
    }

    /// Its keys too.
    pub fn for_each_text(&self, visit: &mut impl FnMut(&str)) {
        match self {
            Self::Text(text) => visit(text),
            Self::List(items) => items.iter().for_each(|item| item.for_each_text(visit)),
            Self::Map(entries) => entries.iter().for_each(|(key, item)| {
                visit(key);
                item.for_each_text(visit);
            }),
            _ => {}
        }
    }

    pub fn to_value(&self, store: &mut Store) -> Ran<Value> {
        let (shape, items) = match *self {
            Self::Nothing => return Ok(Value::Nothing),
            Self::Flag(flag) => return Ok(Value::Flag(flag)),
            Self::Whole(whole) => return Ok(Value::Whole(whole)),
            Self::Fraction(bits) => return Ok(Value::number(f64::from_bits(bits))),
            Self::Text(ref text) => return Ok(Value::Word(store.word(text))),
            Self::Dice(dice) => return Ok(Value::Dice(dice)),
            Self::AtLeast(dice, least) => return Ok(Value::AtLeast(dice, least)),
            Self::AtMost(dice, most) => return Ok(Value::AtMost(dice, most)),
            Self::Pool(ref pool) => return Ok(store.new_pool(Pool::clone(pool))),
            Self::Unread => return Ok(Value::Unread),
            Self::List(ref items) => (Shape::List, items.iter().collect_vec()),
            Self::Range { is_inclusive, ref numbers } => {
                (Shape::Range { is_inclusive }, numbers.iter().collect())
            }
            Self::Map(ref entries) => {
                let keys = entries.iter().map(|(key, _)| store.word(key)).collect();
                (Shape::map(keys), entries.iter().map(|(_, item)| item).collect())
            }
        };
        let values: Vec<Value> = items.into_iter().map(|item| item.to_value(store)).try_collect()?;
        Value::items(shape, values)
    }
}
