//! The values that a script works with. A list or a map is shared until it is changed.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::fault::{Ran, SIZE_LIMIT, too_large};
use super::store::Word;

#[derive(Clone, Debug, Default)]
#[repr(u64)]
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

/// Most armies and hands fit without an allocation of their own.
pub type Values = SmallVec<[Value; 8]>;

/// A list, a map or a range.
#[derive(Debug)]
pub struct Items {
    pub shape: Shape,
    values: Values,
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
        let mut shared = Items::empty(shape);
        let items = Rc::get_mut(&mut shared).expect("it is new");
        values.into_iter().for_each(|value| {
            items.size = items.size.wrapping_add(value.size());
            items.values.push(value);
        });
        items.check_size().map(|()| Self::Items(shared))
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

    pub fn set_part(&mut self, place: usize, item: Self) -> Ran<()> {
        self.change_part(place, |part| part.replace_with(item))
    }

    /// An assignment, in the form that a change takes.
    #[inline(always)]
    pub fn replace_with(&mut self, other: Self) -> Ran<()> {
        *self = other;
        Ok(())
    }

    /// Changes a list or a map in any way.
    pub fn change_items<T>(&mut self, change: impl FnOnce(&mut Shape, &mut Values) -> T) -> Ran<T> {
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
    #[inline(always)]
    pub fn push_in_place(&mut self, item: Self) -> Option<()> {
        let items = self.own_items().filter(|items| matches!(items.shape, Shape::List))?;
        items.size = Some(items.size + item.size()).filter(|&size| fits(size))?;
        items.values.push(item);
        Some(())
    }

    /// Replaces the item at a place, if there is room for the new one and no other value shares this one.
    #[inline(always)]
    pub fn set_part_in_place(&mut self, place: usize, item: Self) -> Option<()> {
        let items = self.own_items()?;
        let part = items.values.get_mut(place)?;
        items.size = Some(items.size - part.size() + item.size()).filter(|&size| fits(size))?;
        *part = item;
        Some(())
    }

    /// Makes this a short list of numbers. If it is a list of its own already, that saves allocating one.
    #[inline]
    pub fn set_to_wholes(&mut self, wholes: &[i64]) {
        match self.own_items() {
            Some(Items { shape: Shape::List, values, size, .. }) if values.len() == wholes.len() => {
                for (value, &whole) in values.iter_mut().zip(wholes) {
                    *value = Self::Whole(whole);
                }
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
        if Rc::strong_count(items) > 1 {
            *items = items.copy();
        }
        self.own_items().expect("it is no longer shared")
    }
}

#[inline(always)]
fn fits(size: Size) -> bool {
    size % RANDOM <= SIZE_LIMIT as Size
}

fn empty_size(shape: &Shape) -> Size {
    if matches!(shape, Shape::Map(_)) { EMPTY_MAP_SIZE } else { 1 }
}

impl Items {
    #[inline(always)]
    fn empty(shape: Shape) -> Rc<Self> {
        Rc::new(Self { size: empty_size(&shape), shape, values: Values::new(), interned: Cell::new(0) })
    }

    #[inline(never)]
    fn copy(&self) -> Rc<Self> {
        let mut copy = Self::empty(self.shape.clone());
        let items = Rc::get_mut(&mut copy).expect("it is new");
        items.size = self.size;
        items.values.extend(
            self.values.iter().map(|value| {
                if let &Value::Whole(whole) = value { Value::Whole(whole) } else { value.clone() }
            }),
        );
        copy
    }

    #[inline(always)]
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    fn measure(&mut self) -> Ran<()> {
        self.size = self.values.iter().map(Value::size).fold(empty_size(&self.shape), Size::wrapping_add);
        self.check_size()
    }

    #[inline(always)]
    fn check_size(&self) -> Ran<()> {
        if fits(self.size) { Ok(()) } else { Err(too_large().into()) }
    }
}
