//! Scenarios whose game is a script: a file, a bundled one, or text in the scenario itself.

use std::sync::Arc;

use super::{Bundled, BundledKind, Loader};
use crate::game::AnyGame;
use crate::games::script::{KEY, KIND};
use crate::input::{FileKind, Node, Result, Source};
use crate::text::{fold, shorten};

const KEYS: [&str; 4] = ["game", "version", "title", KEY];

pub fn is_a_script(name: &str) -> bool {
    FileKind::named(name) == Some(FileKind::Script)
}

/// A script's scenario with every input at its usual value.
pub fn scenario_of(script: &str) -> Node {
    Node::from_json("the scenario", "", &serde_json::json!({"game": script}))
}

fn named(scenario: &Node) -> &str {
    scenario.entry("game").and_then(Node::as_text).unwrap_or_default()
}

pub fn name(scenario: &Node) -> String {
    let name = named(scenario).rsplit(['/', '\\']).next().unwrap_or_default();
    match Bundled::find(name, BundledKind::Script) {
        Some(bundled) => bundled.name.to_owned(),
        None => FileKind::stem(name).to_owned(),
    }
}

pub fn script_of(scenario: &Node, loader: &dyn Loader) -> Result<Source> {
    let (name, game) = (named(scenario), scenario.entry("game").unwrap_or(scenario));
    match scenario.entry(KEY) {
        Some(text) if fold(name) == KIND.name => text
            .verbatim()
            .map(|text| Source::new(KEY, text))
            .ok_or_else(|| text.refusal().hint("give the script's text")),
        Some(text) => Err(text
            .key_error("this scenario names a script, and holds one too")
            .hint("write game = \"script\", or leave this key out")),
        None if is_a_script(name) => loader.load(name, game.place().file())?.ok_or_else(|| {
            game.error(format!("there is no file `{}`", shorten(name)))
                .hint("check the name; a path starts from the folder of the scenario")
        }),
        None => Bundled::find(name, BundledKind::Script).map(Bundled::source).ok_or_else(|| game.refusal()),
    }
}

pub fn game(scenario: &Node, loader: &dyn Loader) -> Result<Arc<dyn AnyGame>> {
    loader.scripts()?.set_up(script_of(scenario, loader)?, scenario, &KEYS)
}

/// Writes an input's usual value into a scenario that leaves it out, so that one part of it can be changed.
pub fn write_out(scenario: &mut Node, input: &str, loader: &dyn Loader) -> Result<()> {
    if scenario.entry(input).is_some() {
        return Ok(());
    }
    let game = game(scenario, loader)?;
    let input = game.inputs().iter().find(|one| one.name == fold(input));
    input.map_or(Ok(()), |input| {
        scenario.set(
            std::slice::from_ref(&input.name),
            &Node::from_json(&input.name, &input.name, &input.usual),
            &[],
        )
    })
}
