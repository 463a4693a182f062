//! The values that a script works with. A list or a map is shared until it is changed.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::fault::{Ran, SIZE_LIMIT, too_large};
use super::store::Word;

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Nothing,
    Flag(bool),
    Whole(i64),
    /// Never a whole number, unless it is too large for a float to hold every one.
    Fraction(f64),
    Word(Word),
    Dice(PlainDice),
    AtLeast(PlainDice, i32),
    AtMost(PlainDice, i32),
    /// Any other dice, by their place in the store.
    Pool(u32),
    Items(Rc<Items>),
    /// Only in a solve: stands for a value that no rule reads, so that states which differ in it merge.
    Unread,
    /// Only in a solve: a counter that has passed this number, the highest that it is compared with.
    Above(i64),
    /// Only in a solve: a random variable, by its number.
    Random(u32),
}

/// Like dice that are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlainDice {
    pub count: u16,
    pub sides: u16,
}

/// A list, a map or a range.
#[derive(Clone, Debug)]
pub struct Items {
    pub shape: Shape,
    values: SmallVec<[Value; 4]>,
    size: Size,
    /// Its number in a solve, or 0 if it has none yet.
    pub interned: Cell<u32>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    List,
    Map(Rc<Keys>),
    /// The values are its start, its end and its step.
    Range {
        is_inclusive: bool,
    },
}

/// A map's keys, in the order in which they were written.
#[derive(Debug)]
pub struct Keys {
    pub words: Vec<Word>,
    /// As [`Items::interned`].
    pub interned: Cell<u32>,
}

impl Shape {
    pub fn map(words: Vec<Word>) -> Self {
        Self::Map(Rc::new(Keys { words, interned: Cell::new(0) }))
    }
}

/// Three counts in one number, so that one addition keeps them all up to date: the items in a value, and of
/// those the random variables, and the stand-ins.
type Size = u64;
const RANDOM: Size = 1 << 32;
const STAND_IN: Size = 1 << 48;

/// A map takes the room of this many items, however little it holds.
const EMPTY_MAP_SIZE: Size = 8;

impl Value {
    pub fn list(values: impl IntoIterator<Item = Self>) -> Ran<Self> {
        Self::items(Shape::List, values)
    }

    #[inline]
    pub fn items(shape: Shape, values: impl IntoIterator<Item = Self>) -> Ran<Self> {
        let mut items =
            Items { shape, values: values.into_iter().collect(), size: 0, interned: Cell::new(0) };
        items.measure()?;
        Ok(Self::Items(Rc::new(items)))
    }

    /// A whole number if it is one, and otherwise a fraction.
    pub fn number(number: f64) -> Self {
        /// Up to here a float holds every whole number.
        const EXACT_LIMIT: f64 = 9e15;
        if number.fract() == 0.0 && number.abs() < EXACT_LIMIT {
            Self::Whole(number as i64)
        } else {
            Self::Fraction(number)
        }
    }

    #[inline(always)]
    fn size(&self) -> Size {
        match self {
            Self::Items(items) => items.size,
            Self::Random(_) => 1 + RANDOM,
            Self::Unread | Self::Above(_) => 1 + STAND_IN,
            _ => 1,
        }
    }

    /// How many items it holds, at any depth.
    pub fn item_count(&self) -> u64 {
        self.size() % RANDOM
    }

    /// Whether it is a random variable, or holds one.
    #[inline(always)]
    pub fn has_random(&self) -> bool {
        match self {
            Self::Items(items) => items.size % STAND_IN >= RANDOM,
            other => matches!(other, Self::Random(_)),
        }
    }

    /// Whether a solve has left out some of it.
    pub fn has_stand_in(&self) -> bool {
        self.size() >= STAND_IN
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Fraction(fraction) => Some(fraction),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::Items(items) if matches!(items.shape, Shape::List) => Some(&items.values),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_map(&self) -> Option<(&[Word], &[Self])> {
        let Self::Items(items) = self else { return None };
        if let Shape::Map(keys) = &items.shape { Some((&keys.words, &items.values)) } else { None }
    }

    /// The first number, the first number beyond the last, and the step.
    pub fn as_range(&self) -> Option<(i64, i64, i64)> {
        let Self::Items(items) = self else { return None };
        match (&items.shape, &items.values[..]) {
            (&Shape::Range { is_inclusive }, &[Self::Whole(start), Self::Whole(end), Self::Whole(step)]) => {
                Some((start, end.saturating_add(is_inclusive.into()), step))
            }
            _ => None,
        }
    }

    pub fn is_dice(&self) -> bool {
        matches!(self, Self::Dice(_) | Self::AtLeast(..) | Self::AtMost(..) | Self::Pool(_))
    }

    /// The place and the value of its item with this index or key.
    #[inline(always)]
    pub fn part(&self, key: &Self) -> Option<(usize, &Self)> {
        let Self::Items(items) = self else { return None };
        let place = match (&items.shape, key) {
            (Shape::Map(keys), Self::Word(word)) => keys.words.iter().position(|key| key == word)?,
            (Shape::List, &Self::Whole(index)) => usize::try_from(index).ok()?,
            _ => return None,
        };
        Some((place, items.values.get(place)?))
    }

    /// Changes the item at a place that [`Self::part`] has given.
    #[inline(always)]
    pub fn change_part<T>(&mut self, place: usize, change: impl FnOnce(&mut Self) -> Ran<T>) -> Ran<T> {
        let items = self.items_mut();
        let part = &mut items.values[place];
        let size_before = part.size();
        let result = change(part)?;
        items.size = items.size - size_before + part.size();
        items.check_size().map(|()| result)
    }

    /// Changes a list or a map in any way.
    pub fn change_items<T>(
        &mut self,
        change: impl FnOnce(&mut Shape, &mut SmallVec<[Self; 4]>) -> T,
    ) -> Ran<T> {
        let items = self.items_mut();
        let result = change(&mut items.shape, &mut items.values);
        items.measure().map(|()| result)
    }

    /// The whole number at a place that [`Self::part`] has given, if no other value shares this one.
    #[inline(always)]
    pub fn own_whole(&mut self, place: usize) -> Option<&mut i64> {
        let items = self.own_items()?;
        if let Value::Whole(whole) = items.values.get_mut(place)? { Some(whole) } else { None }
    }

    /// Adds an item, if this is a list that has room for it and that no other value shares.
    #[inline]
    pub fn push_in_place(&mut self, item: Self) -> bool {
        let Some(items) = self.own_items().filter(|items| matches!(items.shape, Shape::List)) else {
            return false;
        };
        let size = items.size + item.size();
        if size % RANDOM <= SIZE_LIMIT as Size {
            items.size = size;
            items.values.push(item);
        }
        size == items.size
    }

    /// Makes this a short list of numbers. If it is a list of its own already, that saves allocating one.
    #[inline]
    pub fn set_to_wholes(&mut self, wholes: &[i64]) {
        match self.own_items() {
            Some(Items { shape: Shape::List, values, size, .. }) if values.len() == wholes.len() => {
                values.iter_mut().zip(wholes).for_each(|(value, &whole)| *value = Self::Whole(whole));
                *size = 1 + wholes.len() as Size;
            }
            _ => *self = Self::list(wholes.iter().copied().map(Self::Whole)).expect("it is short"),
        }
    }

    #[inline(always)]
    fn own_items(&mut self) -> Option<&mut Items> {
        let Self::Items(items) = self else { return None };
        let items = Rc::get_mut(items)?;
        items.interned.set(0);
        Some(items)
    }

    /// Adds an item to a list.
    pub fn push(&mut self, item: Self) -> Ran<()> {
        let items = self.items_mut();
        items.size += item.size();
        items.values.push(item);
        items.check_size()
    }

    /// How many items a change to it would have to copy first.
    #[inline(always)]
    pub fn shared_length(&self) -> usize {
        match self {
            Self::Items(items) if Rc::strong_count(items) > 1 => items.values.len(),
            _ => 0,
        }
    }

    #[inline(always)]
    fn items_mut(&mut self) -> &mut Items {
        let Self::Items(items) = self else { unreachable!("only a list or a map is changed in part") };
        let items = Rc::make_mut(items);
        items.interned.set(0);
        items
    }
}

impl Items {
    #[inline(always)]
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline(always)]
    fn measure(&mut self) -> Ran<()> {
        let own = if matches!(self.shape, Shape::Map(_)) { EMPTY_MAP_SIZE } else { 1 };
        self.size = self.values.iter().map(Value::size).fold(own, Size::wrapping_add);
        self.check_size()
    }

    #[inline(always)]
    fn check_size(&self) -> Ran<()> {
        if self.size % RANDOM <= SIZE_LIMIT as Size { Ok(()) } else { Err(too_large().into()) }
    }
}
