//! Opens what a campaign starts from: a starter, or a MekHQ save.

use crate::campaign::Starter;
use crate::input::{Error, FileKind, Node, Result, parse};
use crate::interop::mekhq::{MekhqSave, starter_keys};
use crate::keys::names;
use crate::scenario::{self, Bundled, BundledKind, Loader, Setting};
use crate::text::fold;

/// The starter whose forces stand in for a save that has none.
const BUNDLED_FORCES: &str = "campaign";

/// The keys of a starter that go with its forces.
const FORCE_KEYS: [&str; 2] = ["forces", "roster"];

/// What a player may choose when a campaign starts from a MekHQ save.
#[derive(Default)]
pub struct SaveChoices<'a> {
    /// Its number, or a part of its name.
    pub contract: Option<Node>,
    /// The name of a starter, or of a file with only `forces`, to use in place of the save's teams.
    pub forces: Option<&'a str>,
}

pub fn starter_from_save(
    name: &str,
    bytes: Vec<u8>,
    choices: SaveChoices,
    settings: &[Setting],
    loader: &dyn Loader,
) -> Result<Starter> {
    let rules = settings.iter().rfind(|setting| fold(&setting.key) == "rules");
    let save = MekhqSave::open(name, bytes, rules.and_then(|setting| setting.value.as_text()))?;
    let mut keys = starter_keys(&save, choices.contract.as_ref(), choices.forces.is_none())?;
    let other_forces = match choices.forces {
        Some(file) => Some((
            scenario::open(file, None, &[BundledKind::Campaign], loader)?,
            "The forces are your own, and not the save's.",
        )),
        None if keys.get("forces").is_none() => {
            let bundled = Bundled::find(BUNDLED_FORCES, BundledKind::Campaign).expect("it is bundled");
            let note =
                "The save has no combat team for this contract, so the forces are Sandtable's bundled ones.";
            Some((parse(bundled.source())?, note))
        }
        None => None,
    };
    if let (Some((_, note)), Some(notes)) = (&other_forces, keys["notes"].as_array_mut()) {
        notes.insert(0, (*note).into());
    }
    let mut starter = Node::from_json(name, "", &keys);
    if let Some((file, _)) = other_forces {
        copy_forces(&file, &mut starter)?;
    }
    Starter::with_settings(starter, settings, loader)
}

fn copy_forces(file: &Node, starter: &mut Node) -> Result<()> {
    let fields = file.fields(&names(Starter::keys()))?;
    if fields.get("forces").is_none() {
        let hint = format!("give each under [[forces]], as in {}", FileKind::Starter.noun());
        return Err(Error::new("this file has no `forces`").at(file.place()).hint(hint));
    }
    for key in FORCE_KEYS {
        if let Some(value) = fields.get(key) {
            starter.set(&[key.to_owned()], value, &[])?;
        }
    }
    Ok(())
}
