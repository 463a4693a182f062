//! Scenarios whose game is a script: a file, a bundled one, or text in the scenario itself.

use std::sync::Arc;

use super::bundled::{Bundled, BundledKind};
use super::common_keys::script_scenario_keys;
use super::loader::Loader;
use crate::game::AnyGame;
use crate::games::script::{KEY, KIND};
use crate::input::{Error, FORMAT_VERSION, FileKind, Node, Result, Source};
use crate::keys::names;
use crate::text::{fold, shorten};

pub fn is_a_script(name: &str) -> bool {
    FileKind::named(name) == Some(FileKind::Script)
}

/// A scenario that holds this text of a script, with every input at its default.
pub fn scenario_with_script(text: &str) -> serde_json::Value {
    serde_json::json!({"version": FORMAT_VERSION, "game": KIND.name, KEY: text})
}

/// A scenario that names a script, with every input at its default.
pub fn scenario_naming(script: &str) -> Node {
    Node::from_json("the scenario", "", &serde_json::json!({"game": script}))
}

fn game_name(scenario: &Node) -> &str {
    scenario.entry("game").and_then(Node::as_text).unwrap_or_default()
}

/// What results call the script: its name without folder or extension.
pub fn name(scenario: &Node) -> String {
    let name = game_name(scenario).rsplit(['/', '\\']).next().unwrap_or_default();
    match Bundled::find(name, BundledKind::Script) {
        Some(bundled) => bundled.name.to_owned(),
        None => FileKind::stem(name).to_owned(),
    }
}

/// The text of the scenario's script.
pub fn script_of(scenario: &Node, loader: &dyn Loader) -> Result<Source> {
    let (name, game) = (game_name(scenario), scenario.entry("game").unwrap_or(scenario));
    match scenario.entry(KEY) {
        Some(text) if fold(name) == KIND.name => text
            .verbatim()
            .map(|text| Source::new(KEY, text))
            .ok_or_else(|| text.refusal().hint("give the script's text")),
        Some(text) => Err(text
            .key_error("this scenario names a script, and holds one too")
            .hint("write game = \"script\", or leave this key out")),
        None if is_a_script(name) => {
            loader.load(name, game.place().file(), FileKind::Script)?.ok_or_else(|| {
                if loader.is_folder(name, game.place().file()) {
                    return Error::folder(name).at(game.place());
                }
                game.error(format!("there is no file `{}`", shorten(name)))
                    .hint("check the name; a path starts from the folder of the scenario")
            })
        }
        None => Bundled::find(name, BundledKind::Script).map(Bundled::source).ok_or_else(|| game.refusal()),
    }
}

pub fn game(scenario: &Node, loader: &dyn Loader) -> Result<Arc<dyn AnyGame>> {
    loader.scripts()?.set_up(script_of(scenario, loader)?, scenario, &names(&script_scenario_keys()))
}

/// Writes an input's default into a scenario that leaves it out, so that one part of it can be changed.
pub fn insert_default(scenario: &mut Node, input: &str, loader: &dyn Loader) -> Result<()> {
    if scenario.entry(input).is_some() {
        return Ok(());
    }
    let game = game(scenario, loader)?;
    let Some(input) = game.inputs().iter().find(|declared| declared.key.name == fold(input)) else {
        return Ok(());
    };
    let name = &input.key.name;
    scenario.set(std::slice::from_ref(name), &Node::from_json(name, name, input.default()), &[])
}
