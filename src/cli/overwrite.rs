//! Which files an output may replace. Results can be worked out again, but what a user has made cannot.

use std::path::Path;

use super::destination::is_stream;
use super::files::head_of;
use crate::analysis::identify;
use crate::input::{Error, FILE_LIMIT, FileKind, Result, text_of_head, unpacked_head};

/// The kind of the file at `path`, if it is one that a user has made or played.
pub fn users_work(path: &Path) -> Option<FileKind> {
    let head = if is_stream(path) { Vec::new() } else { head_of(path, FILE_LIMIT) };
    if head.is_empty() {
        return None;
    }
    let name = path.to_string_lossy();
    match identify(&name, &head)? {
        FileKind::Report | FileKind::Cards | FileKind::SavedTables | FileKind::Trials => None,
        FileKind::Keys if is_own_json(&text_of_head(&unpacked_head(&head))) => None,
        kind => Some(kind),
    }
}

/// Whether text is JSON that Sandtable wrote: results, which open with their version and have no spaces, or a
/// Foundry table. Any other JSON may be a user's own, with a slip in it that hides its kind.
fn is_own_json(text: &str) -> bool {
    let is_a_foundry_table = text.contains("\"formula\"") && text.contains("\"results\"");
    is_a_foundry_table
        || ["{\"version\":1,\"", "{\"format_version\":"].iter().any(|start| text.starts_with(start))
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
