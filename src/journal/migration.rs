//! Brings a save of an earlier version up to the current one.
//!
//! The stored undo patches fit only the old shape of the state. So they are applied to the old JSON, from
//! the last to the first, which recovers every past state. The game migrates each of those states, and
//! the differences between the results are the new patches. A damaged patch does not stop the save from
//! opening: undo stops at that order, as it did before.

use serde_json::Value;

use super::file::SaveFile;
use super::long_game::LongGame;
use super::undo::{UndoPatch, from_json_value};

/// Whether the undo patches are migrated too, which takes far longer than the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Undo {
    Kept,
    Dropped,
}

/// The error says what is wrong with the save. Only two neighbouring states are held at a time.
pub fn migrate<G: LongGame>(
    setup: &G,
    old: SaveFile<Value>,
    undo: Undo,
) -> Result<SaveFile<G::State>, String> {
    let SaveFile { format, version, seed, state: old_state, starter, mut journal } = old;
    let state = migrate_state(setup, version, &old_state)
        .ok_or_else(|| format!("its state is not one of version {version}"))?;

    // The state after the entry in hand, in its old shape and its new one. `None` once a patch has failed.
    let mut after = (undo == Undo::Kept).then(|| (old_state, state.clone()));
    // The first entry begins the game, so there is no state before it.
    for entry in journal.iter_mut().skip(1).rev() {
        let old_patch = std::mem::replace(&mut entry.undo, UndoPatch::unusable());
        after = after.and_then(|(old_after, new_after)| {
            let old_before = old_patch.apply(old_after)?;
            let new_before = migrate_state(setup, version, &old_before)?;
            entry.undo = G::undo_patch(&new_before, &new_after);
            Some((old_before, new_before))
        });
    }
    Ok(SaveFile { format, version: G::VERSION, seed, state, starter, journal })
}

/// Goes through each version in turn. The result is read as a state, so that the patches are made from
/// the JSON that the state itself writes, which is what they will be applied to.
fn migrate_state<G: LongGame>(setup: &G, old_version: u32, old_state: &Value) -> Option<G::State> {
    let mut state = old_state.clone();
    for version in old_version..G::VERSION {
        state = setup.migrate(version, state)?;
    }
    from_json_value(&state)
}
