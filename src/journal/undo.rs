//! Undo by JSON Patch (RFC 6902): each entry stores the edits that turn the state after its order into
//! the state before. Undoing therefore runs no rule, and still works when a release changes the rules.

use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, PatchOperation, RemoveOperation};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// A patch is kept as text, and parsed only when it is applied, so that a long save opens quickly.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct UndoPatch(Box<RawValue>);

impl UndoPatch {
    /// The patch that changes nothing.
    pub fn empty() -> Self {
        Self::of(&json_patch::Patch::default())
    }

    /// Stands in for a patch that was lost. Applying it fails.
    pub fn unusable() -> Self {
        Self(RawValue::NULL.to_owned())
    }

    /// The patch that turns `after` back into `before`.
    pub fn between<T: Serialize>(before: &T, after: &T) -> Self {
        UndoPatchBuilder::default().finish(before, after)
    }

    fn of(patch: &json_patch::Patch) -> Self {
        Self(to_raw_value(patch).expect("a patch is JSON"))
    }

    /// The state before the order, or `None` if the patch is malformed or does not fit `state`.
    pub fn apply(&self, mut state: Value) -> Option<Value> {
        let patch: json_patch::Patch = serde_json::from_str(self.0.get()).ok()?;
        json_patch::patch(&mut state, &patch).ok()?;
        Some(state)
    }
}

/// Makes a patch part by part. Only the items of a list that differ are turned into JSON.
#[derive(Default)]
pub struct UndoPatchBuilder(Vec<PatchOperation>);

impl UndoPatchBuilder {
    /// Adds the edits to the list under this key of the state.
    pub fn list<T: PartialEq + Serialize>(mut self, key: &str, before: &[T], after: &[T]) -> Self {
        let item = |index: usize| PointerBuf::from_tokens([key.to_owned(), index.to_string()]);
        let is_same = |(old, new): &(&T, &T)| old == new;
        let start = before.iter().zip(after).take_while(is_same).count();
        let (before, after) = (&before[start..], &after[start..]);
        let same_at_the_end = before.iter().rev().zip(after.iter().rev()).take_while(is_same).count();
        let (before, after) =
            (&before[..before.len() - same_at_the_end], &after[..after.len() - same_at_the_end]);

        if before.len() == after.len() {
            for (index, (old, new)) in
                (start..).zip(before.iter().zip(after)).filter(|(_, pair)| !is_same(pair))
            {
                self.add_differences(&item(index), old, new);
            }
            return self;
        }
        for _ in after {
            self.0.push(PatchOperation::Remove(RemoveOperation { path: item(start) }));
        }
        for (index, old) in (start..).zip(before) {
            self.0.push(PatchOperation::Add(AddOperation { path: item(index), value: to_json_value(old) }));
        }
        self
    }

    /// Adds the edits to the rest of the state. The lists that have been added must be empty in both.
    pub fn finish<T: Serialize>(mut self, before: &T, after: &T) -> UndoPatch {
        self.add_differences(&PointerBuf::new(), before, after);
        UndoPatch::of(&json_patch::Patch(self.0))
    }

    fn add_differences<T: Serialize>(&mut self, within: &PointerBuf, before: &T, after: &T) {
        for mut edit in json_patch::diff(&to_json_value(after), &to_json_value(before)).0 {
            let path = match &mut edit {
                PatchOperation::Add(add) => &mut add.path,
                PatchOperation::Remove(remove) => &mut remove.path,
                PatchOperation::Replace(replace) => &mut replace.path,
                _ => unreachable!("a diff only adds, removes and replaces"),
            };
            *path = within.concat(path);
            self.0.push(edit);
        }
    }
}

pub fn to_json_value(state: &impl Serialize) -> Value {
    serde_json::to_value(state).expect("a state is JSON")
}

/// Goes by way of text, as a save does, so that the app holds only one reader for each state.
pub fn from_json_value<State: DeserializeOwned>(state: &Value) -> Option<State> {
    serde_json::from_str(&state.to_string()).ok()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_patch_of_a_list_restores_it_after_any_change() {
        let lists = (0..=4)
            .flat_map(|length| std::iter::repeat_n([[1, 1], [1, 2]], length).multi_cartesian_product());
        for (before, after) in lists.clone().cartesian_product(lists) {
            let patch = UndoPatchBuilder::default()
                .list("all", &before, &after)
                .finish(&json!({"day": 1}), &json!({"day": 2}));
            assert_eq!(patch.apply(json!({"all": after, "day": 2})), Some(json!({"all": before, "day": 1})));
        }
    }

    #[test]
    fn taking_one_item_out_of_a_long_list_stores_that_item_alone() {
        let before = (0..1000).collect_vec();
        let patch = UndoPatchBuilder::default().list("all", &before, &before[1..]).finish(&(), &());
        assert_eq!(patch.0.get(), r#"[{"op":"add","path":"/all/0","value":0}]"#);
    }
}
