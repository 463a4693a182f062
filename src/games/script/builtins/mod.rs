//! The functions that every script has. Each is declared once, with its name, its usage and what it does.

pub mod choices;
pub mod declarations;
pub mod dice;
mod input_kinds;
mod inputs;
pub mod internal;
pub mod lists;
mod numbers;
pub mod plain_rolls;
pub mod request;
pub mod rolls;
mod tables;

use std::ops::{Index, RangeInclusive};

use self::declarations::Declared;
use self::request::Request;
use super::runtime::{Fault, Ran, Store, Value};

pub struct Builtin {
    pub name: &'static str,
    pub arguments: RangeInclusive<usize>,
    /// How it is called, for a script that calls it otherwise.
    pub usage: &'static str,
    pub action: Action,
    /// Whether it only moves or counts the items of its first argument, and never looks at one.
    pub ignores_items: bool,
    /// The place of its argument that is dice which it counts or picks from.
    pub reads_dice: Option<usize>,
    /// Whether a script's own function of this name wins even where it is called with a dot.
    pub yields: bool,
}

pub type Computation = fn(Arguments, &mut Store) -> Ran<Value>;

#[derive(Clone, Copy)]
pub enum Action {
    /// Gives a result that depends on its arguments alone.
    Compute(Computation),
    /// Changes its first argument, and is given the others.
    Change(fn(&mut Value, Arguments, &mut Store) -> Ran<Value>),
    /// Says what to roll. Its last argument may be a reason, which it is not given.
    Roll(fn(Arguments, &mut Store) -> Ran<Request>),
    /// Puts a choice to a side, or to two.
    Choose,
    Declare(fn(Arguments, &mut Store, &mut Declared) -> Ran<Value>),
}

impl Builtin {
    const fn new(
        name: &'static str,
        arguments: RangeInclusive<usize>,
        usage: &'static str,
        action: Action,
    ) -> Self {
        Self { name, arguments, usage, action, ignores_items: false, reads_dice: None, yields: false }
    }

    const fn yielding(self) -> Self {
        Self { yields: true, ..self }
    }

    const fn ignoring_items(self) -> Self {
        Self { ignores_items: true, ..self }
    }

    const fn reading_dice(self, place: usize) -> Self {
        Self { reads_dice: Some(place), ..self }
    }

    /// Those that a script can name.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        [
            declarations::ALL,
            inputs::ALL,
            input_kinds::ALL,
            dice::ALL,
            rolls::ALL,
            choices::ALL,
            tables::ALL,
            numbers::ALL,
            lists::ALL,
        ]
        .into_iter()
        .flatten()
    }

    /// The one with this name that takes this many arguments.
    pub fn find(name: &str, arguments: usize) -> Option<&'static Self> {
        let takes = |builtin: &Self| {
            let may_have_reason = builtin.rolls() && arguments > 0;
            builtin.arguments.contains(&arguments)
                || (may_have_reason && builtin.arguments.contains(&(arguments - 1)))
        };
        Self::all().find(|builtin| builtin.name == name && takes(builtin))
    }

    pub fn rolls(&self) -> bool {
        matches!(self.action, Action::Roll(_))
    }

    pub fn chooses(&self) -> bool {
        matches!(self.action, Action::Choose)
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A call's arguments, read where they lie in the registers.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub registers: &'a [Value],
    pub places: &'a [u32],
}

impl Index<usize> for Arguments<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, argument: usize) -> &Value {
        &self.registers[self.places[argument] as usize]
    }
}

impl<'a> Arguments<'a> {
    pub fn count(self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = &'a Value> + Clone {
        self.places.iter().map(|&place| &self.registers[place as usize])
    }

    #[inline(always)]
    fn whole(self, argument: usize) -> Ran<i64> {
        if let Value::Whole(whole) = self[argument] { Ok(whole) } else { Err(Fault::Misuse) }
    }

    #[inline(always)]
    fn list(self, argument: usize) -> Ran<&'a [Value]> {
        self.registers[self.places[argument] as usize].as_list().ok_or(Fault::Misuse)
    }

    fn text(self, argument: usize, store: &Store) -> Ran<String> {
        if let Value::Word(word) = self[argument] {
            Ok(store.text(word).to_owned())
        } else {
            Err(Fault::Misuse)
        }
    }
}
