//! Reads and changes the parts of lists and maps.

use std::mem::take;

use super::Machine;
use crate::games::script::builtins::lists::{below_zero, no_such_item};
use crate::games::script::code::{NewKey, Place, Step};
use crate::games::script::runtime::display::kind_name;
use crate::games::script::runtime::fault::wrong_kind;
use crate::games::script::runtime::operators::set_key;
use crate::games::script::runtime::{Fault, Ran, Store, Value, Word};
use crate::games::script::syntax::ScriptText;
use crate::games::script::syntax::tree::Access;
use crate::input::Error;
use crate::text::{nearest, shorten};

impl Machine<'_> {
    pub(super) fn get(&self, place: &Place) -> Ran<Value> {
        self.get_part(self.value(place.root), &place.steps)
    }

    fn get_part(&self, value: &Value, steps: &[Step]) -> Ran<Value> {
        let Some((step, rest)) = steps.split_first() else { return Ok(value.clone()) };
        let key = self.value(step.key);
        if let Some((_, part)) = value.part(key) {
            return self.get_part(part, rest);
        }
        // Rhai also has `list.len` without its brackets.
        if let (Some(items), &Value::Word(word), Access::Dot) = (value.as_list(), key, step.access)
            && self.store.text(word) == "len"
        {
            return self.get_part(&Value::Whole(items.len() as i64), rest);
        }
        let place =
            locate(value, key, step, &self.store).map_err(|error| self.code.text.at(error, step.at))?;
        let Value::Items(items) = value else { unreachable!("it has a part") };
        self.get_part(&items.values()[place], rest)
    }

    /// `change` is given the part, and the other registers.
    #[inline(always)]
    pub(super) fn change<T>(
        &mut self,
        place: &Place,
        change: impl FnOnce(&mut Value, &[Value], &mut Store) -> Ran<T>,
    ) -> Ran<T> {
        let mut root = take(&mut self.registers[place.root as usize]);
        let mut path = Path { registers: &self.registers, store: &mut self.store, text: &self.code.text };
        let result = path.change(&mut root, &place.steps, change);
        self.set(place.root, root);
        result
    }
}

/// What is needed to follow the steps of a place.
struct Path<'a> {
    registers: &'a [Value],
    store: &'a mut Store,
    text: &'a ScriptText,
}

impl Path<'_> {
    fn change<T>(
        &mut self,
        value: &mut Value,
        steps: &[Step],
        change: impl FnOnce(&mut Value, &[Value], &mut Store) -> Ran<T>,
    ) -> Ran<T> {
        let Some((step, rest)) = steps.split_first() else {
            return change(value, self.registers, self.store);
        };
        let key = &self.registers[step.key as usize];
        let place = match value.part(key) {
            Some((place, _)) => place,
            None => self.locate_or_add(value, key, step)?,
        };
        self.store.count_items(value.shared_length());
        value.change_part(place, |part| match rest {
            [] => change(part, self.registers, self.store),
            _ => self.change(part, rest, change),
        })
    }

    #[cold]
    fn locate_or_add(&mut self, value: &mut Value, key: &Value, step: &Step) -> Ran<usize> {
        let (Some((keys, _)), &Value::Word(word)) = (value.as_map(), key) else {
            return locate(value, key, step, self.store).map_err(|error| self.text.at(error, step.at).into());
        };
        let is_near = |&old: &Word| is_one_slip_apart(self.store.text(old), self.store.text(word));
        if step.new_key == NewKey::Refused || (step.new_key == NewKey::UnlessNear && keys.iter().any(is_near))
        {
            return Err(Fault::from(self.text.at(no_such_key(word, keys, true, self.store), step.at)));
        }
        let place = keys.len();
        set_key(value, word, Value::Nothing, self.store).map(|()| place)
    }
}

/// Keys that differ in a digit, such as `gun1` and `gun2`, are meant to differ.
fn is_one_slip_apart(one: &str, other: &str) -> bool {
    const SHORTEST_WORD: usize = 4;
    let is_word =
        |key: &str| key.len() >= SHORTEST_WORD && !key.contains(|letter: char| letter.is_ascii_digit());
    // One slip leaves one end alone. This saves most of the work.
    let share_an_end =
        one.chars().next() == other.chars().next() || one.chars().next_back() == other.chars().next_back();
    share_an_end
        && one.len().abs_diff(other.len()) <= 2
        && is_word(one)
        && is_word(other)
        && strsim::osa_distance(one, other) <= 1
}

/// The place of a part, or why there is none.
fn locate(value: &Value, key: &Value, step: &Step, store: &Store) -> Result<usize, Error> {
    if let Some((place, _)) = value.part(key) {
        return Ok(place);
    }
    Err(match (value.as_list(), value.as_map(), key) {
        (Some(items), _, &Value::Whole(index)) => match (items.len() as i64).checked_add(index) {
            Some(place @ 0..) if step.access == Access::FromEnd => return Ok(place as usize),
            _ if index < 0 && step.access != Access::FromEnd => below_zero(index),
            _ => no_such_item(items.len(), index),
        },
        (_, Some((keys, _)), &Value::Word(word)) => no_such_key(word, keys, false, store),
        (_, Some(_), _) => wrong_kind(key, "text", store),
        (_, _, &Value::Word(word)) if step.access == Access::Dot => {
            let kind = kind_name(value, store);
            Error::new(format!("this has no `{}`", shorten(store.text(word)))).hint(if kind == "list" {
                "a list has items, as in list[0], and list.len() counts them".to_owned()
            } else {
                format!("only a map has keys, and this is: {kind}")
            })
        }
        (Some(_), ..) => wrong_kind(key, "whole number", store),
        _ => wrong_kind(value, "list or map", store),
    })
}

fn no_such_key(key: Word, keys: &[Word], is_changed: bool, store: &Store) -> Error {
    let key = shorten(store.text(key));
    let to_add = format!("to add a key, write map[\"{key}\"] = …");
    let hint = match nearest(&key, keys.iter().map(|&key| store.text(key))) {
        Some(near) if is_changed => {
            format!("did you mean `{near}`? If not, give it a first value where the map is made")
        }
        Some(near) => format!("did you mean `{near}`?"),
        None if is_changed => format!("give it a first value, as `start` does for the fight; or, {to_add}"),
        None => "give it a first value, as `start` does for the fight".to_owned(),
    };
    Error::new(format!("this has no `{key}`")).hint(hint)
}
