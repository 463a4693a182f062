//! The loader for starters and set-ups, which name no file: `open` copies a script or house rules into a set-up.

use std::sync::Arc;

use super::CallContext;
use crate::game::AnyGame;
use crate::games::dice::DiceQuestions;
use crate::games::script::Scripts;
use crate::games::war;
use crate::input::{Fields, FileKind, Node, Result, Source};
use crate::scenario::{File, Loader};
use crate::world::LoadedMap;

/// Has the call's script engine, but none of its files. The first screen's calls use no other loader, which
/// keeps the tables of text encodings (about 150 kB gzipped) out of the app's first download.
pub struct BundledOnly<'a>(pub &'a CallContext<'a>);

impl Loader for BundledOnly<'_> {
    fn dice_questions(&self) -> Result<DiceQuestions> {
        self.0.dice_questions()
    }

    fn scripts(&self) -> Result<Scripts> {
        self.0.scripts()
    }

    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok(None)
    }

    fn map(&self, _: &Node) -> Result<Arc<LoadedMap>> {
        Err(war::needs_its_map())
    }

    fn war(&self, _: Fields, _: &Node) -> Result<Arc<dyn AnyGame>> {
        Err(war::needs_its_map())
    }

    /// The trait's own method is what reaches the decoders.
    fn load(&self, _: &str, _: Option<&str>, _: FileKind) -> Result<Option<Source>> {
        Ok(None)
    }
}
