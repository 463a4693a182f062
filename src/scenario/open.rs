//! Finds the file of keys that a name stands for: the user's own, or a bundled one.

use super::bundled::{BUNDLED, Bundled, BundledKind};
use super::loader::Loader;
use super::scripted::{is_a_script, scenario_naming};
use crate::input::{Error, FileKind, Node, Place, Result, parse};
use crate::text::{nearest, shorten};

/// Parses the file of this name or, if there is none, the bundled one of the first of the `kinds` that has
/// it. `named_at` is where the name was written. A script is opened as a scenario that names it.
pub fn open(
    name: &str,
    named_at: Option<&Place>,
    kinds: &[BundledKind],
    loader: &dyn Loader,
) -> Result<Node> {
    let source = match loader.load(name, named_at.and_then(Place::file))? {
        Some(file) if is_a_script(&file.name) && kinds.contains(&BundledKind::Script) => {
            return Ok(scenario_naming(&file.name));
        }
        Some(file) => file,
        None => match kinds.iter().find_map(|&kind| Bundled::find(name, kind)) {
            Some(bundled) if bundled.kind == BundledKind::Script => return Ok(scenario_naming(bundled.name)),
            Some(bundled) => bundled.source(),
            None => return Err(not_found(name, named_at, kinds, loader)),
        },
    };
    let node = parse(source)?;
    node.check_version()?;
    Ok(node)
}

fn not_found(name: &str, named_at: Option<&Place>, kinds: &[BundledKind], loader: &dyn Loader) -> Error {
    let mut error = Error::new(format!("there is no file `{}`", shorten(name)));
    if let Some(place) = named_at {
        error = error.at(place);
    }
    let named_in = named_at.and_then(Place::file);
    let extensions = FileKind::Keys.extensions().chain(FileKind::Script.extensions());
    let mut with_extension = extensions.map(|extension| format!("{name}{extension}"));
    if let Some(file) = with_extension.find(|file| matches!(loader.load(file, named_in), Ok(Some(_)))) {
        return error.hint(format!("did you mean `{file}`?"));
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
