//! Opens a save. A file that cannot be opened is refused as another kind of file, as a save from a later
//! release, or as damaged.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::file::SaveFile;
use super::long_game::LongGame;
use super::migration::{Undo, migrate};
use crate::input::{Error, Place, Result, Source, json_fault, parse};

/// The keys that every version has.
#[derive(Deserialize)]
struct SaveHeader {
    format: Option<String>,
    version: Option<u32>,
}

/// Reads and checks a save, and the set-up that its starter describes.
pub fn open<G: LongGame>(source: Source, undo: Undo) -> Result<(G, SaveFile<G::State>)> {
    let source = Arc::new(source);
    // Nearly every save is of the current version, so try that first and parse the text only once.
    let (setup, file) = match read::<G::State>(&source) {
        Ok(file) if file.format == G::FORMAT && file.version == G::VERSION => {
            (read_setup::<G>(&file.starter, &source)?, file)
        }
        not_current => {
            if !is_earlier_version::<G>(&source)? {
                return Err(not_current.err().unwrap_or_else(|| damaged(&source, "its version is wrong")));
            }
            open_earlier_version(&source, undo)?
        }
    };
    setup.check(&file.state).map_err(|cause| damaged(&source, cause))?;
    if file.journal.is_empty() {
        return Err(damaged(&source, "its journal is empty"));
    }
    Ok((setup, file))
}

fn open_earlier_version<G: LongGame>(source: &Arc<Source>, undo: Undo) -> Result<(G, SaveFile<G::State>)> {
    let file = read::<Value>(source)?;
    let setup = read_setup(&file.starter, source)?;
    let file = migrate(&setup, file, undo).map_err(|cause| damaged(source, &cause))?;
    Ok((setup, file))
}

/// Goes by the header alone. Another kind of file, or a save of a later version, is an error.
fn is_earlier_version<G: LongGame>(source: &Source) -> Result<bool> {
    let Ok(header) = serde_json::from_str::<SaveHeader>(&source.text) else {
        // A save that was cut off is empty, or still opens with a brace.
        let text = source.text.trim();
        let may_be_a_save = text.is_empty() || text.starts_with('{');
        return if may_be_a_save { Ok(false) } else { Err(not_a_save::<G>(source)) };
    };
    if header.format.as_deref() != Some(G::FORMAT) {
        return Err(not_a_save::<G>(source));
    }
    match header.version {
        Some(version) if version > G::VERSION => {
            Err(Error::new(format!("{} has version {version}, from a later Sandtable", source.name))
                .hint(format!("this one reads version {}; update Sandtable", G::VERSION)))
        }
        Some(version) => Ok((1..G::VERSION).contains(&version)),
        None => Ok(false),
    }
}

fn read<S: DeserializeOwned>(source: &Arc<Source>) -> Result<SaveFile<S>> {
    serde_json::from_str(&source.text).map_err(|error| {
        let (cause, offset) = json_fault(&source.text, &error);
        damaged(source, &cause).at(&Place::File(source.clone(), offset))
    })
}

fn read_setup<G: LongGame>(starter: &Value, source: &Source) -> Result<G> {
    parse(Source::new("its starter", starter.to_string()))
        .and_then(G::from_starter)
        .map_err(|error| damaged(source, error.cause()))
}

fn damaged(source: &Source, cause: &str) -> Error {
    Error::new(format!("{} is damaged: {cause}", source.name))
        .hint("it has been left as it is; correct it, or go back to a copy")
}

fn not_a_save<G: LongGame>(source: &Source) -> Error {
    let noun = G::NOUN;
    Error::new(format!("{} is not a Sandtable {noun}", source.name))
        .hint(format!("choose a saved {noun}, or start a new one"))
        .command_hint(format!("start one with `sandtable {noun} new`"))
}
