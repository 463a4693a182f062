//! JSON Schemas, with which an editor completes and checks the files that users write.
//!
//! They know the usual spelling of each key and word, where the readers take many. Tests hold their
//! keys, and the words and ranges of those that have one shape, against the readers'.

mod battle;
mod booklet;
mod campaign;
mod convoy;
mod reinforcement;
mod shape;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};
use shape::{Key, changes, either, flag, list, table, text, whole, word};

use crate::game::{Allowed, GameKind, ScriptInput};
use crate::games;
use crate::input::{Result, SCHEMA_KEY};
use crate::scenario::{Draft, Loader};
use crate::text::fold;

/// The schema of a `booklet`, of a `campaign`'s starter, or of the game of any scenario or script.
pub fn of(name: &str, loader: &dyn Loader) -> Result<Value> {
    let title = || ("title", "It heads the reports", text());
    match fold(name).as_str() {
        "booklet" => return Ok(file("booklet", booklet::keys())),
        "campaign" => return Ok(file("campaign starter", [title()].into_iter().chain(campaign::keys()))),
        _ => {}
    }
    let scenario = Draft::open(name, None, loader)?.build(loader)?;
    let built_in: [(&GameKind, fn() -> _); 3] = [
        (&games::convoy::KIND, convoy::keys),
        (&games::battle::KIND, battle::keys),
        (&games::reinforcement::KIND, reinforcement::keys),
    ];
    let (game, own) = match built_in.into_iter().find(|game| game.0.name == scenario.kind.name) {
        Some((kind, keys)) => {
            let rules = either(text(), changes(&kind.numbers));
            (
                word([kind.name]),
                [keys(), vec![("house_rules", "A file or a table of changes to the numbers", rules)]]
                    .concat(),
            )
        }
        None => {
            let script = (games::script::KEY, "The script itself, if the game is \"script\"", text());
            (text(), scenario.game.inputs().iter().map(input).chain([script]).collect())
        }
    };
    let keys = [("game!", "Whose rules it is fought by", game), title()].into_iter().chain(own);
    Ok(file(&format!("{} scenario", scenario.name), keys))
}

fn file<'a>(what: &str, keys: impl IntoIterator<Item = Key<'a>>) -> Value {
    let first =
        [(SCHEMA_KEY, "Where this schema is", text()), ("version", "Of the file's format", whole(1..=1))];
    let mut schema = table(first.into_iter().chain(keys));
    schema[SCHEMA_KEY] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = json!(format!("Sandtable: {what}"));
    schema
}

fn input(input: &ScriptInput) -> Key<'_> {
    let mut shape = match &input.allowed {
        Allowed::Whole(least, most) => whole(*least..=*most),
        Allowed::Flag => flag(),
        Allowed::Word(words) => word(words.clone()),
        Allowed::Counts(kinds, least, most) => {
            table(kinds.iter().map(|kind| (&**kind, "", whole(*least..=*most))))
        }
        Allowed::Order(words) => list(word(words.clone())),
    };
    shape["default"] = input.usual.clone();
    (&input.name, &input.help, shape)
}
