//! Finds a key that has been written under the wrong heading.
//!
//! In TOML a key belongs to the heading above it, so one that is added at the end of a file lands in the
//! last table. "Unknown key" would be true of it, but no help.

use super::key::{Key, Shape};
use crate::input::{Node, Result};
use crate::text::fold;

/// Refuses a key in one of the file's tables that belongs at the top, or in another table.
/// Keys that belong nowhere are left for the reader to refuse.
pub fn refuse_misplaced(file: &Node, top: &[Key]) -> Result<()> {
    check_tables_in(file, top, file, top)
}

fn check_tables_in(table: &Node, keys: &[Key], file: &Node, top: &[Key]) -> Result<()> {
    for key in keys.iter().filter(|key| !key.shape.keys().is_empty()) {
        for inner in table.entry(&key.name).map_or(&[][..], Node::items) {
            check_table(inner, key.shape.keys(), file, top)?;
            check_tables_in(inner, key.shape.keys(), file, top)?;
        }
    }
    Ok(())
}

fn check_table(table: &Node, own: &[Key], file: &Node, top: &[Key]) -> Result<()> {
    for entry in table.entries().into_iter().flatten() {
        let name = fold(entry.key());
        let is_among = |keys: &[Key]| keys.iter().any(|key| key.name == name);
        if is_among(own) {
            continue;
        }
        if is_among(top) {
            return Err(entry.misplaced(match file.entry(&name) {
                Some(_) => "it belongs to the file as a whole, and is given above the first [heading] too",
                None => "it belongs to the file as a whole: in TOML, move it above the first [heading]",
            }));
        }
        if let Some(home) = top.iter().find(|key| matches!(&key.shape, Shape::Table(keys) if is_among(keys)))
        {
            return Err(entry.misplaced(format!("it belongs under [{}]", home.name)));
        }
    }
    Ok(())
}
