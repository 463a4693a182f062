//! The form for a script's inputs.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::forms::Field;
use super::{CallContext, setups};
use crate::game::ScriptInput;
use crate::input::Result;
use crate::keys::Shape;
use crate::scenario::scenario_with_script;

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

/// Each army has a group of its own. Plain inputs that follow each other share one.
fn groups(inputs: &[ScriptInput]) -> Vec<FieldGroup> {
    let mut groups: Vec<FieldGroup> = Vec::new();
    for ScriptInput { key, .. } in inputs {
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
