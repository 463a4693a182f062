//! Tells a file's kind by what it holds, so that one of the wrong kind is named, and none is written over.

use crate::games::GAMES;
use crate::input::{FileKind, Node, SCHEMA_KEY, ZIP_SIGNATURE, is_gzip, text_of_head, unpacked_head};
use crate::text::fold;
use crate::world::{base64_head, starts_like_a_map};

/// The kind that a file's first bytes show, whatever its name. Files that users type have no such sign.
pub fn kind_by_signature(head: &[u8]) -> Option<FileKind> {
    /// An `.xlsx` or `.ods` workbook is a zip archive, in which one of these names comes early.
    const WORKBOOK_PARTS: [&str; 3] = ["xl/", "[Content_Types].xml", "opendocument.spreadsheet"];
    if is_gzip(head) {
        return kind_by_signature(&unpacked_head(head));
    }
    if head.starts_with(ZIP_SIGNATURE) {
        let archive = String::from_utf8_lossy(head);
        return WORKBOOK_PARTS.iter().any(|part| archive.contains(part)).then_some(FileKind::Workbook);
    }
    let text = text_of_head(head);
    let opening = text.trim_start();
    if is_a_map(&text) || base64_head(text.as_bytes()).is_some_and(|head| is_a_map(&text_of_head(&head))) {
        Some(FileKind::Map)
    } else if opening.starts_with("<!DOCTYPE html>") {
        Some(FileKind::Report)
    } else if opening.starts_with('<') && ["<campaign ", "<campaign>"].iter().any(|tag| text.contains(tag)) {
        Some(FileKind::MekhqSave)
    } else {
        FileKind::tagged(&text)
    }
}

/// A CSV file may have `|` between its cells too, but its first line is no version and notice.
fn is_a_map(text: &str) -> bool {
    let mut fields = text.lines().next().unwrap_or_default().split('|');
    let (Some(version), Some(notice)) = (fields.next(), fields.next()) else { return false };
    let is_a_version = version.starts_with(|first: char| first.is_ascii_digit()) && version.contains('.');
    let is_a_header = notice.contains("Fantasy-Map-Generator") || is_a_version && notice.trim().contains(' ');
    starts_like_a_map(text.as_bytes()) && is_a_header
}

/// What a file of keys is for, or [`FileKind::Keys`] if its keys do not show that.
pub fn kind_of_keys(file: &Node) -> FileKind {
    let has = |key| file.entry(key).is_some();
    if file.entries_at(&["sides"]).any(|side| side.entry("card").is_some()) {
        FileKind::Cards
    } else if has("game") && has("summary") && has("notes") {
        FileKind::Report
    } else if has("game") {
        FileKind::Scenario
    } else if has("sections") || has("scenario") {
        FileKind::Booklet
    } else if has("contract") {
        FileKind::Starter
    } else if has("boats") && has("date") {
        FileKind::FlotillaStarter
    } else if GAMES.iter().any(|game| changes_numbers(file, &game.numbers)) {
        FileKind::HouseRules
    } else {
        FileKind::Keys
    }
}

/// Whether a file has nothing but keys of these numbers.
pub fn changes_numbers(file: &Node, numbers: &Node) -> bool {
    let is_content = |entry: &&Node| !["version", SCHEMA_KEY].contains(&fold(entry.key()).as_str());
    let mut entries = file.entries_at(&[]).filter(is_content).peekable();
    entries.peek().is_some() && entries.all(|entry| numbers.entry(entry.key()).is_some())
}
