//! Finds the file of keys that a name stands for: the user's own, or a bundled one.

use super::bundled::{BUNDLED, Bundled, BundledKind};
use super::file_kinds::kind_of_keys;
use super::loader::Loader;
use super::scripted::{is_a_script, scenario_naming};
use crate::games::dice;
use crate::input::{Error, FILE_LIMIT, FileKind, Node, Place, Result, parse};
use crate::text::{nearest, shorten};

/// Parses the file of this name or, if there is none, the bundled one of the first of the `kinds` that has
/// it. `named_at` is where the name was written. A script is opened as a scenario that names it, and
/// dice as one that rolls them.
pub fn open(
    name: &str,
    named_at: Option<&Place>,
    kinds: &[BundledKind],
    loader: &dyn Loader,
) -> Result<Node> {
    let wanted = kinds.first().map_or(FileKind::HouseRules, |&kind| file_kind(kind));
    let source = match loader.load(name, named_at.and_then(Place::file), wanted)? {
        Some(file) if is_a_script(&file.name) && kinds.contains(&BundledKind::Script) => {
            return Ok(scenario_naming(&file.name));
        }
        Some(file) if is_a_script(&file.name) => return Err(FileKind::Script.in_place_of(wanted, name)),
        Some(file) => file,
        None => match kinds.iter().find_map(|&kind| Bundled::find(name, kind)) {
            Some(bundled) if bundled.kind == BundledKind::Script => return Ok(scenario_naming(bundled.name)),
            Some(bundled) => bundled.source(),
            None if kinds.contains(&BundledKind::Scenario) && is_dice(name, named_at, loader) => {
                return Ok(Node::from_json("the scenario", "", &dice::scenario_of(name)));
            }
            None => return Err(not_found(name, named_at, kinds, loader)),
        },
    };
    let node = parse(source)?;
    let found = kind_of_keys(&node);
    if ![wanted, FileKind::Keys].contains(&found) && !kinds.iter().any(|&kind| file_kind(kind) == found) {
        return Err(found.in_place_of(wanted, name));
    }
    node.check_version()?;
    Ok(node)
}

/// Whether a name that no file has stands for dice. It does not if a folder has it.
fn is_dice(name: &str, named_at: Option<&Place>, loader: &dyn Loader) -> bool {
    loader.dice_questions().is_ok_and(|questions| (questions.looks_like_dice)(name))
        && !loader.is_folder(name, named_at.and_then(Place::file))
}

fn file_kind(bundled: BundledKind) -> FileKind {
    match bundled {
        BundledKind::Scenario => FileKind::Scenario,
        BundledKind::Script => FileKind::Script,
        BundledKind::Booklet => FileKind::Booklet,
        BundledKind::Campaign => FileKind::Starter,
        BundledKind::Flotilla => FileKind::FlotillaStarter,
    }
}

fn not_found(name: &str, named_at: Option<&Place>, kinds: &[BundledKind], loader: &dyn Loader) -> Error {
    let named_in = named_at.and_then(Place::file);
    let is_folder = loader.is_folder(name, named_in);
    let mut error = if is_folder {
        Error::folder(name)
    } else {
        Error::new(format!("there is no file `{}`", shorten(name)))
    };
    if let Some(place) = named_at {
        error = error.at(place);
    }
    let extensions = FileKind::Keys.extensions().chain(FileKind::Script.extensions());
    let mut with_extension = extensions.map(|extension| format!("{name}{extension}"));
    let is_there = |file: &String| matches!(loader.load_bytes(file, named_in, FILE_LIMIT), Ok(Some(_)));
    if let Some(file) = with_extension.find(is_there) {
        return error.hint(format!("did you mean `{file}`?"));
    }
    if is_folder {
        return error;
    }
    let bundled = BUNDLED.iter().filter(|bundled| kinds.contains(&bundled.kind)).map(|bundled| bundled.name);
    match (nearest(name, bundled), named_in) {
        (Some(near), _) => error.hint(format!("did you mean the bundled `{near}`?")),
        (None, Some(file)) => error.hint(format!("check the name; a path starts from the folder of {file}")),
        (None, None) => error
            .hint("check the name")
            .command_hint("check the name and the folder; `sandtable new` lists what is bundled"),
    }
}
