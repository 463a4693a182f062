//! Which files an output may replace. Results can be worked out again, but what a user has made cannot.

use std::path::Path;

use super::destination::is_stream;
use super::files::head_of;
use crate::analysis::identify;
use crate::input::{Error, FILE_LIMIT, FileKind, Result};

/// The kind of the file at `path`, if it is one that a user has made or played.
pub fn users_work(path: &Path) -> Option<FileKind> {
    let head = if is_stream(path) { Vec::new() } else { head_of(path, FILE_LIMIT) };
    if head.is_empty() {
        return None;
    }
    let name = path.to_string_lossy();
    match identify(&name, &head)? {
        FileKind::Report | FileKind::SavedTables | FileKind::Trials => None,
        // Results may be JSON, but are never TOML.
        FileKind::Keys if name.to_lowercase().contains(".json") => None,
        kind => Some(kind),
    }
}

/// Refuses to lose a user's work, unless `--force` is given.
pub fn check_replaceable(path: &Path, is_forced: bool) -> Result<()> {
    match users_work(path) {
        Some(kind) if !is_forced => {
            let error = Error::new(format!("{} is {}, and would be lost", path.display(), kind.noun()));
            let backup = if kind == FileKind::Map { " and keep a backup" } else { "" };
            Err(error.hint(format!("write to another file, or add --force to replace it{backup}")))
        }
        _ => Ok(()),
    }
}

/// For a new file that the user will edit or play, which replaces no file at all without `--force`.
pub fn check_unused(path: &Path, is_forced: bool) -> Result<()> {
    if path.is_file() && !is_stream(path) && !is_forced {
        let kind = users_work(path).map_or_else(String::new, |kind| format!(", and is {}", kind.noun()));
        let error = Error::new(format!("{} is already there{kind}", path.display()));
        return Err(error.hint("choose another name, or add --force to replace it"));
    }
    Ok(())
}
