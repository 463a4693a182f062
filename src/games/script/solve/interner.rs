//! Gives each distinct value a number, by which a solve compares and stores it.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::tuples::Tuples;
use super::value_table::ValueTable;
use crate::games::script::runtime::{Items, Keys, PlainDice, Ran, Shape, Value, Values, Word};

/// Its two low bits say what the others are: a place in the interner, a whole number, a word, or one of a few constants.
pub type Id = u32;

const STORED: Id = 0;
const WHOLE: Id = 1;
const WORD: Id = 2;
const CONSTANT: Id = 3;
const SMALL_WHOLES: std::ops::Range<i64> = -(1 << 29)..1 << 29;

pub const NOTHING: Id = CONSTANT;

/// The number of the value that stands for a random variable.
pub fn placeholder(variable: u32) -> Id {
    (FIRST_PLACEHOLDER + variable) << 2 | CONSTANT
}

/// The constants before these are nothing, false and true.
const FIRST_PLACEHOLDER: u32 = 3;

/// What a stored value is. It is the first word of its key.
#[derive(Clone, Copy)]
pub enum Tag {
    List,
    Map,
    OpenRange,
    ClosedRange,
    Whole,
    Fraction,
    Above,
    Pool,
    Dice,
    AtLeast,
    AtMost,
    Unread,
}

impl Tag {
    /// In the order of their numbers.
    pub const ALL: [Self; 12] = [
        Self::List,
        Self::Map,
        Self::OpenRange,
        Self::ClosedRange,
        Self::Whole,
        Self::Fraction,
        Self::Above,
        Self::Pool,
        Self::Dice,
        Self::AtLeast,
        Self::AtMost,
        Self::Unread,
    ];
}

pub type Key = SmallVec<[u32; 16]>;

/// Where a value is in the interner, unless its number says all of it.
#[inline(always)]
pub fn stored_place(id: Id) -> Option<usize> {
    (id & 3 == STORED).then_some(id as usize >> 2)
}

/// The number of a value that is not stored.
#[inline(always)]
pub fn immediate_id(value: &Value) -> Option<Id> {
    Some(match *value {
        Value::Whole(whole) if SMALL_WHOLES.contains(&whole) => (whole as Id) << 2 | WHOLE,
        Value::Word(Word(word)) => word << 2 | WORD,
        Value::Nothing => NOTHING,
        Value::Random(variable) => placeholder(variable),
        Value::Flag(flag) => (1 + Id::from(flag)) << 2 | CONSTANT,
        _ => return None,
    })
}

#[inline(always)]
pub fn immediate_value(id: Id) -> Value {
    match (id & 3, id >> 2) {
        (WHOLE, _) => Value::Whole((id.cast_signed() >> 2).into()),
        (WORD, word) => Value::Word(Word(word)),
        (_, 0) => Value::Nothing,
        (_, variable @ FIRST_PLACEHOLDER..) => Value::Random(variable - FIRST_PLACEHOLDER),
        (_, flag) => Value::Flag(flag == 2),
    }
}

fn shape_tag(shape: &Shape) -> Tag {
    match shape {
        Shape::List => Tag::List,
        Shape::Range { is_inclusive: false } => Tag::OpenRange,
        Shape::Range { is_inclusive: true } => Tag::ClosedRange,
        Shape::Map(_) => Tag::Map,
    }
}

/// The key of a stored value. That of a map goes on with its list of keys, and that of any items with their numbers.
pub fn plain_key(value: &Value) -> Key {
    let halves = |tag: Tag, bits: u64| -> Key { smallvec![tag as u32, bits as u32, (bits >> 32) as u32] };
    let dice = |tag: Tag, PlainDice { count, sides }, target: i32| -> Key {
        smallvec![tag as u32, count.into(), sides.into(), target.cast_unsigned()]
    };
    match *value {
        Value::Items(ref items) => smallvec![shape_tag(&items.shape) as u32],
        Value::Whole(whole) => halves(Tag::Whole, whole.cast_unsigned()),
        Value::Fraction(fraction) => halves(Tag::Fraction, fraction.to_bits()),
        Value::Above(number) => halves(Tag::Above, number.cast_unsigned()),
        Value::Pool(index) => halves(Tag::Pool, index.into()),
        Value::Dice(plain) => dice(Tag::Dice, plain, 0),
        Value::AtLeast(plain, least) => dice(Tag::AtLeast, plain, least),
        Value::AtMost(plain, most) => dice(Tag::AtMost, plain, most),
        _ => smallvec![Tag::Unread as u32],
    }
}

pub struct Interner {
    /// What each stored value is made of.
    keys: Tuples,
    values: Vec<Value>,
    key_lists: Tuples,
    value_bytes: usize,
}

impl Default for Interner {
    fn default() -> Self {
        let (mut keys, mut key_lists) = (Tuples::default(), Tuples::default());
        // Number 0 stands for none.
        keys.insert(&[]);
        key_lists.insert(&[u32::MAX]);
        Self { keys, values: vec![Value::Nothing], key_lists, value_bytes: 0 }
    }
}

impl Interner {
    pub fn bytes(&self) -> usize {
        self.keys.bytes() + self.key_lists.bytes() + self.value_bytes
    }

    pub fn into_table(self) -> ValueTable {
        ValueTable { keys: self.keys, key_lists: self.key_lists }
    }

    #[inline(always)]
    pub fn value(&self, id: Id) -> Value {
        stored_place(id).map_or_else(|| immediate_value(id), |place| self.values[place].clone())
    }

    #[inline(always)]
    pub fn id(&mut self, value: &Value) -> Id {
        match value {
            Value::Items(items) if items.interned.get() != 0 => items.interned.get(),
            _ => immediate_id(value).unwrap_or_else(|| self.stored_id(value)),
        }
    }

    #[inline(never)]
    fn stored_id(&mut self, value: &Value) -> Id {
        let key = match value {
            Value::Items(items) => {
                let mut key = self.shape_key(&items.shape);
                items.values().iter().for_each(|item| key.push(self.id(item)));
                key
            }
            _ => plain_key(value),
        };
        let (place, is_new) = self.keys.insert(&key);
        if is_new {
            self.store(value.clone());
        }
        let id = (place as Id) << 2;
        if let Value::Items(items) = value {
            items.interned.set(id);
        }
        id
    }

    fn store(&mut self, value: Value) {
        /// What the allocator adds to a list or a map.
        const OVERHEAD: usize = 32;
        self.value_bytes += size_of::<Value>();
        if let Value::Items(items) = &value {
            self.value_bytes += size_of::<Items>()
                + OVERHEAD
                + size_of_val(items.values()).saturating_sub(size_of::<Values>() / 2);
        }
        self.values.push(value);
    }

    fn shape_key(&mut self, shape: &Shape) -> Key {
        match shape {
            Shape::Map(keys) => smallvec![Tag::Map as u32, self.key_list(keys)],
            _ => smallvec![shape_tag(shape) as u32],
        }
    }

    fn key_list(&mut self, keys: &Rc<Keys>) -> u32 {
        if keys.interned.get() == 0 {
            let words: Key = keys.words.iter().map(|word| word.0).collect();
            keys.interned.set(self.key_lists.insert(&words).0 as u32);
        }
        keys.interned.get()
    }

    /// The number of a value with each of its random variables replaced. It makes that value only if it is new.
    #[inline]
    pub fn id_with(&mut self, template: &Value, value_of: &impl Fn(u32) -> Id) -> Ran<Id> {
        match template {
            Value::Random(variable) => Ok(value_of(*variable)),
            Value::Items(items) if template.has_random() => self.items_id_with(items, value_of),
            _ => Ok(self.id(template)),
        }
    }

    fn items_id_with(&mut self, template: &Items, value_of: &impl Fn(u32) -> Id) -> Ran<Id> {
        let mut key = self.shape_key(&template.shape);
        let first_item = key.len();
        for item in template.values() {
            key.push(self.id_with(item, value_of)?);
        }
        if let Some(place) = self.keys.find(&key) {
            return Ok((place as Id) << 2);
        }
        let value =
            Value::items(template.shape.clone(), key[first_item..].iter().map(|&item| self.value(item)))?;
        let id = (self.keys.insert(&key).0 as Id) << 2;
        if let Value::Items(items) = &value {
            items.interned.set(id);
        }
        self.store(value);
        Ok(id)
    }
}
