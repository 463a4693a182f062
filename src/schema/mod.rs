//! Describes the files that users write, from the declarations of their keys: as a JSON Schema for an
//! editor, as a starter that explains every key, and as the tables of keys in the docs.

#[cfg(test)]
mod docs;
mod json_schema;
mod prose;
mod starter;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde_json::Value;

use crate::campaign::{self, Starter};
use crate::flotilla;
use crate::game::{AnyGame, GameKind, ScriptInterface, script_side_keys};
use crate::games::{GAMES, script};
use crate::input::Result;
use crate::keys::{Key, Shape, house_rules};
use crate::scenario::{Bundled, BundledKind, Draft, Loader, scenario_keys, script_scenario_keys};
use crate::tables::Booklet;
use crate::text::fold;

/// The JSON Schema of a `booklet`, of the starter of a `campaign` or a `flotilla`, of house rules such as `convoy-rules`, or of
/// the game of any scenario or script.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn of(name: &str, loader: &dyn Loader) -> Result<Value> {
    let (what, keys) = file_keys(name, loader)?;
    Ok(json_schema::of_file(&what, &keys))
}

/// The keys that can be set in such a file, each with its default, and what it means and takes.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn listed(name: &str, loader: &dyn Loader) -> Result<Vec<(String, String)>> {
    let common = script_scenario_keys();
    let (_, keys) = file_keys(name, loader)?;
    let own = keys.iter().filter(|key| common.iter().all(|other| other.name != key.name));
    let entry = |key: &Key| {
        let default = prose::if_missing(key)
            .filter(|default| !default.is_empty())
            .map(|default| format!(" (default: {default})"));
        let meaning = format!("{} Values: {}.", prose::sentence(&key.help), prose::values_of(key));
        (format!("{}{}", key.name, default.unwrap_or_default()).replace('`', ""), meaning.replace('`', ""))
    };
    Ok(own.map(entry).collect())
}

/// What the file is called, and its keys.
fn file_keys(name: &str, loader: &dyn Loader) -> Result<(String, Vec<Key>)> {
    let folded = fold(name);
    if let Some(game) = GAMES.iter().find(|game| folded == format!("{}_rules", game.name)) {
        return Ok((format!("{} house rules", game.name), game_house_rules(game)));
    }
    let (what, keys) = match folded.as_str() {
        "booklet" => ("booklet", Booklet::keys()),
        "campaign" => ("campaign starter", Starter::keys().to_vec()),
        "flotilla" => ("flotilla starter", flotilla::starter_keys()),
        "campaign_rules" => {
            ("campaign house rules", house_rules(&campaign::rules_keys(), &campaign::BUILT_IN))
        }
        _ => {
            let mut draft = Draft::open(name, None, loader)?;
            let scenario = draft.build(loader)?;
            let keys = match scenario.kind.name == script::KIND.name {
                true => script_keys(&*scenario.game, &*draft.build_with_choices(loader)?.game),
                false => game_keys(scenario.kind),
            };
            return Ok((format!("{} scenario", scenario.name), keys));
        }
    };
    Ok((what.to_owned(), keys))
}

fn script_keys(game: &dyn AnyGame, with_choices: &dyn AnyGame) -> Vec<Key> {
    let inputs = game.inputs().iter().map(|input| input.key.clone());
    let sequels = game.interface().map(ScriptInterface::sequel_keys).unwrap_or_default();
    let sides = (!with_choices.players().is_empty()).then(|| script_side_keys(with_choices.players()));
    // A script's own input wins over a key of the same name.
    let all =
        script_scenario_keys().into_iter().chain(inputs).chain(sequels).chain(sides.into_iter().flatten());
    all.unique_by(|key| key.name.clone()).collect()
}

fn game_house_rules(game: &GameKind) -> Vec<Key> {
    house_rules(&(game.rules_keys)(), &game.numbers)
}

/// A built-in game's keys, with the common ones narrowed to what they can be for that game.
fn game_keys(game: &GameKind) -> Vec<Key> {
    let narrowed = |key: Key| match key.name.as_str() {
        "game" => {
            Key { shape: Shape::word([game.name]), help: "Whose rules the fight follows.".to_owned(), ..key }
        }
        "house_rules" => Key { shape: Shape::Text.or(Shape::Table(game_house_rules(game))), ..key },
        _ => key,
    };
    scenario_keys(game).into_iter().map(narrowed).collect()
}

/// A scenario's TOML, with a comment on every key that its game has.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn explained(scenario: &str, game: &GameKind) -> String {
    starter::explained(scenario, &game_keys(game))
}

/// A bundled file as a user gets it to edit. The starter of a game, a campaign or a flotilla explains every key.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn starter_text(bundled: &Bundled) -> String {
    let keys = match GAMES.iter().find(|game| game.name == bundled.name) {
        Some(game) => game_keys(game),
        None if bundled.kind == BundledKind::Campaign => Starter::keys().to_vec(),
        None if bundled.kind == BundledKind::Flotilla => flotilla::starter_keys(),
        None => return bundled.text.to_owned(),
    };
    starter::explained(bundled.text, &keys)
}
