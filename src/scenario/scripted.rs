//! Scenarios whose game is a script: a file, a bundled one, or text in the scenario itself.

use std::sync::Arc;

use super::bundled::{Bundled, BundledKind};
use super::common_keys::script_scenario_keys;
use super::loader::Loader;
use crate::game::{AnyGame, InputKind, ScriptInput, ScriptInterface};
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

/// What the scenario's script declares. Its inputs need not go together yet.
pub fn interface(scenario: &Node, loader: &dyn Loader) -> Result<ScriptInterface> {
    loader.scripts()?.interface(script_of(scenario, loader)?, scenario, &names(&script_scenario_keys()))
}

fn part_at<'a>(scenario: &'a Node, path: &[String]) -> Option<&'a Node> {
    path.iter().try_fold(scenario, |node, step| {
        node.entry(step).or_else(|| node.items().get(step.parse::<usize>().ok()?))
    })
}

/// Makes a scenario ready for a change to one part of an input, and gives the path to that part.
pub fn prepare_part(scenario: &mut Node, path: &[String], loader: &dyn Loader) -> Result<Vec<String>> {
    let mut path = path.to_vec();
    if part_at(scenario, &path).is_some() {
        return Ok(path);
    }
    let is_whole = scenario.entry(&path[0]).is_some_and(|given| given.as_text().is_none());
    let interface = match interface(scenario, loader) {
        // This change may mend it.
        Err(_) if is_whole => return Ok(path),
        interface => interface?,
    };
    // The whole value must stand in the scenario, and not as text such as "3 tanks".
    if let Some(ScriptInput { key, value, .. }) = interface.input(&fold(&path[0])).filter(|_| !is_whole) {
        let name = &key.name;
        let whole = scenario
            .entry(name)
            .map_or_else(|| Node::from_json(name, name, value), |given| given.with_json(value));
        scenario.set(std::slice::from_ref(name), &whole, &[])?;
    }
    let (kind, way) = path.split_last_mut().expect("it has two steps or more");
    let input = interface.input(&fold(&way[way.len() - 1]));
    // The same holds for an army in a later fight.
    if let Some((input, given)) =
        input.zip(part_at(scenario, way)).filter(|(_, given)| given.as_text().is_some())
    {
        scenario.set(way, &given.with_json(&input.with_value(given)?.value), &[])?;
    }
    // `tanks` must replace a `tank` that is there.
    if let Some(InputKind::Counts { kinds, labels, .. }) = input.map(|input| &input.kind)
        && let Some((meant, army)) = labels.find_kind(kind, kinds).zip(part_at(scenario, way))
        && let Some(entry) =
            army.entries_at(&[]).find(|entry| labels.find_kind(entry.key(), kinds) == Some(meant))
    {
        entry.key().clone_into(kind);
    }
    Ok(path)
}
