//! The form for a script's inputs.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::forms::Field;
use super::{CallContext, setups};
use crate::game::ScriptInput;
use crate::input::Result;
use crate::keys::{Key, Shape};
use crate::scenario::scenario_with_script;
use crate::text::{capital, fold};

/// A longer description does not fit above a field on a phone.
const MOST_LABEL_CHARACTERS: usize = 30;
const MOST_LABEL_WORDS: usize = 4;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptForm {
    title: String,
    groups: Vec<FieldGroup>,
    /// Every input's usual value.
    usual: Value,
    /// Each with its line and column.
    warnings: Vec<(usize, usize, String)>,
}

/// The kinds of an army under its name, or plain inputs under none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FieldGroup {
    title: String,
    fields: Vec<Field>,
}

/// An input's description as a label, if it is a short phrase.
fn description_as_label(key: &Key) -> Option<String> {
    let phrase = key.help.trim_end_matches(['.', ':']);
    let is_short = phrase.chars().count() <= MOST_LABEL_CHARACTERS
        && (1..=MOST_LABEL_WORDS).contains(&phrase.split_whitespace().count());
    let has_clauses = phrase.contains([',', ';']) || phrase.contains(". ");
    (is_short && !has_clauses).then(|| capital(phrase))
}

/// The inputs' keys, with a short description as the label in place of the help, unless another input could have
/// that label too.
fn labelled_keys(inputs: &[ScriptInput]) -> Vec<Key> {
    let mut keys = Vec::new();
    for ScriptInput { key, .. } in inputs {
        let others = inputs.iter().map(|other| &other.key).filter(|other| other.name != key.name);
        let mut taken = others.flat_map(|other| [Some(other.label()), description_as_label(other)]).flatten();
        keys.push(match description_as_label(key) {
            Some(label) if taken.all(|other| fold(&other) != fold(&label)) => {
                Key { label: Some(label), help: String::new(), ..key.clone() }
            }
            _ => key.clone(),
        });
    }
    keys
}

/// Each army has a group of its own. Plain inputs that follow each other share one.
fn groups(inputs: &[ScriptInput]) -> Vec<FieldGroup> {
    let mut groups: Vec<FieldGroup> = Vec::new();
    for key in &labelled_keys(inputs) {
        if let Shape::Table(kinds) = &key.shape {
            let fields = kinds.iter().filter_map(|kind| Field::of(kind, &format!("{}.", key.name)));
            groups.push(FieldGroup { title: key.label(), fields: fields.collect() });
            continue;
        }
        let field = Field::of(key, "");
        match groups.last_mut() {
            Some(group) if group.title.is_empty() => group.fields.extend(field),
            _ => groups.push(FieldGroup { title: String::new(), fields: Vec::from_iter(field) }),
        }
    }
    groups
}

/// Splits a warning of the form `FILE:LINE:COLUMN: TEXT`.
fn with_place(warning: &str) -> Option<(usize, usize, String)> {
    let (_, line, column, text) = warning.splitn(4, ':').collect_tuple()?;
    Some((line.parse().ok()?, column.parse().ok()?, text.trim().to_owned()))
}

pub fn form(script: String, context: &CallContext) -> Result<ScriptForm> {
    let game = setups::scenario(&scenario_with_script(&script), context)?.game;
    Ok(ScriptForm {
        title: game.title().unwrap_or_default().to_owned(),
        groups: groups(game.inputs()),
        usual: game.inputs().iter().map(|input| (input.key.name.clone(), input.default().clone())).collect(),
        warnings: game.notes().iter().filter_map(|warning| with_place(warning)).collect(),
    })
}
