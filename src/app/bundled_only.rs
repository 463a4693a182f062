//! The loader for starters and set-ups, which name no file: `open` copies a script or house rules into a set-up.

use super::CallContext;
use crate::games::dice::DiceQuestions;
use crate::games::script::Scripts;
use crate::input::{FileKind, Result, Source};
use crate::scenario::{File, Loader};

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

    /// The trait's own method is what reaches the decoders.
    fn load(&self, _: &str, _: Option<&str>, _: FileKind) -> Result<Option<Source>> {
        Ok(None)
    }
}
