//! The form for a script's inputs.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::forms::{Field, Input, spelled};
use super::{CallContext, setups};
use crate::game::{self, Allowed};
use crate::input::Result;
use crate::text::capital;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptForm {
    title: String,
    groups: Vec<Group>,
    /// Every input's usual value.
    usual: Value,
    /// Each with its line and column.
    warnings: Vec<(usize, usize, String)>,
}

/// The kinds of an army under its name, or plain inputs under none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Group {
    title: String,
    fields: Vec<Field>,
}

fn group(game::ScriptInput { name, help, allowed, usual, .. }: &game::ScriptInput) -> Group {
    let label = |name: &str| capital(&name.replace('_', " "));
    let plain = |input, usual: String| Group {
        title: String::new(),
        fields: vec![Field { key: name.clone(), label: label(name), help: help.clone(), usual, input }],
    };
    match *allowed {
        Allowed::Whole(least, most) => plain(Input::Whole { least, most }, usual.to_string()),
        Allowed::Flag => plain(Input::Flag, usual.to_string()),
        Allowed::Word(ref words) => plain(
            Input::Choice { options: spelled(words.iter().map(String::as_str)) },
            usual.as_str().unwrap_or_default().to_owned(),
        ),
        Allowed::Order(ref words) => plain(Input::Text, words.join(", ")),
        Allowed::Counts(ref kinds, least, most) => {
            let field = |kind: &String| Field {
                key: format!("{name}.{kind}"),
                label: label(kind),
                help: String::new(),
                usual: least.to_string(),
                input: Input::Whole { least, most },
            };
            Group { title: label(name), fields: kinds.iter().map(field).collect() }
        }
    }
}

pub fn form(script: String, context: &CallContext) -> Result<ScriptForm> {
    let game = setups::scenario(&setups::of_script(&script), context)?.game;
    let groups = game.inputs().iter().map(group).coalesce(|mut one, mut next| {
        match one.title.is_empty() && next.title.is_empty() {
            true => {
                one.fields.append(&mut next.fields);
                Ok(one)
            }
            false => Err((one, next)),
        }
    });
    let placed = |note: &String| {
        let (_, line, column, text) = note.splitn(4, ':').collect_tuple()?;
        Some((line.parse().ok()?, column.parse().ok()?, text.trim().to_owned()))
    };
    Ok(ScriptForm {
        title: game.title().unwrap_or_default().to_owned(),
        groups: groups.collect(),
        usual: game.inputs().iter().map(|input| (input.name.clone(), input.usual.clone())).collect(),
        warnings: game.notes().iter().filter_map(placed).collect(),
    })
}
