//! The call that swaps a script's two sides.

use serde::Serialize;
use serde_json::Value;

use super::bundled_only::BundledOnly;
use super::{CallContext, setups};
use crate::game::{InputKind, Labels, ScriptInput};
use crate::input::{Error, Node, Result};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Swapped {
    setup: Value,
    /// What the other side cannot have, and so is left out.
    dropped: Vec<String>,
}

/// The armies change sides. So does any other input that both have, unless it is at its default, which belongs to the role.
pub fn swap(mut setup: Value, context: &CallContext) -> Result<Swapped> {
    let interface =
        setups::draft(&setup).interface(&BundledOnly(context))?.filter(|interface| interface.sides.is_some());
    let interface = interface.ok_or_else(|| Error::new("this game has no sides to swap"))?;
    let (entries, mut dropped) = (setup.as_object_mut().expect("it has been read"), Vec::new());
    for [one, other] in interface.twins() {
        for (from, to) in [(one, other), (other, one)] {
            let moves = interface.is_a_side(from) || from.value != *from.default();
            match moves.then(|| fitted(from, to, &interface.labels, &mut dropped)).flatten() {
                Some(value) => entries.insert(to.key.name.clone(), value),
                None => entries.shift_remove(&to.key.name),
            };
        }
    }
    Ok(Swapped { setup, dropped })
}

/// The value of one input, as far as the other allows it.
fn fitted(from: &ScriptInput, to: &ScriptInput, labels: &Labels, dropped: &mut Vec<String>) -> Option<Value> {
    let mut value = from.value.clone();
    match (&mut value, &to.kind) {
        (Value::Object(counts), InputKind::Counts { kinds, .. }) => {
            let lost = counts.iter().filter(|(kind, count)| !kinds.contains(kind) && **count != 0);
            dropped.extend(lost.map(|(kind, count)| labels.counted(count.as_i64().unwrap_or(0), kind)));
            counts.retain(|kind, _| kinds.contains(kind));
        }
        (Value::Array(listed), InputKind::Order(words)) => {
            listed.retain(|word| words.iter().any(|own| word == own));
            // A word that only this side has keeps its usual place.
            for (place, word) in words.iter().enumerate() {
                if !listed.iter().any(|own| own == word) {
                    listed.insert(place.min(listed.len()), word.as_str().into());
                }
            }
        }
        (Value::Array(listed), InputKind::Set(words)) => {
            let (kept, lost): (Vec<_>, Vec<_>) =
                listed.drain(..).partition(|word| words.iter().any(|own| word == own));
            dropped.extend(lost.iter().filter_map(Value::as_str).map(|word| labels.singular(word)));
            *listed = kept;
        }
        _ => {}
    }
    let fits = to.with_value(&Node::from_json("", "", &value)).is_ok();
    dropped.extend((!fits).then(|| from.in_words(labels)));
    fits.then_some(value)
}
