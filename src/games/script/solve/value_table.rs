//! The numbers that a solve has given to values, in a form that outlives it and that threads can share.

use super::interner::{Id, Key, Tag, immediate_id, immediate_value, plain_key, stored_place};
use super::tuples::Tuples;
use crate::games::script::runtime::{PlainDice, Shape, Value, Word};

/// Its words and pools are those of the solve's store.
pub struct ValueTable {
    pub(super) keys: Tuples,
    pub(super) key_lists: Tuples,
}

impl ValueTable {
    pub fn find(&self, value: &Value) -> Option<Id> {
        if let Some(id) = immediate_id(value) {
            return Some(id);
        }
        let mut key = plain_key(value);
        if let Value::Items(items) = value {
            if let Shape::Map(keys) = &items.shape {
                key.push(self.key_lists.find(&keys.words.iter().map(|word| word.0).collect::<Key>())? as u32);
            }
            for item in items.values() {
                key.push(self.find(item)?);
            }
        }
        Some((self.keys.find(&key)? as Id) << 2)
    }

    pub fn value(&self, id: Id) -> Value {
        let Some(place) = stored_place(id) else { return immediate_value(id) };
        let (&tag, rest) = self.keys.get(place).split_first().expect("a key has a tag");
        let bits = || u64::from(rest[0]) | u64::from(rest[1]) << 32;
        let dice = || PlainDice { count: rest[0] as u16, sides: rest[1] as u16 };
        let items = |shape, ids: &[Id]| {
            Value::items(shape, ids.iter().map(|&item| self.value(item))).expect("it was within the limits")
        };
        match Tag::ALL[tag as usize] {
            Tag::List => items(Shape::List, rest),
            Tag::Map => items(
                Shape::map(self.key_lists.get(rest[0] as usize).iter().copied().map(Word).collect()),
                &rest[1..],
            ),
            Tag::OpenRange => items(Shape::Range { is_inclusive: false }, rest),
            Tag::ClosedRange => items(Shape::Range { is_inclusive: true }, rest),
            Tag::Whole => Value::Whole(bits().cast_signed()),
            Tag::Fraction => Value::Fraction(f64::from_bits(bits())),
            Tag::Above => Value::Above(bits().cast_signed()),
            Tag::Pool => Value::Pool(bits() as u32),
            Tag::Dice => Value::Dice(dice()),
            Tag::AtLeast => Value::AtLeast(dice(), rest[2].cast_signed()),
            Tag::AtMost => Value::AtMost(dice(), rest[2].cast_signed()),
            Tag::Unread => Value::Unread,
        }
    }
}
