//! Says what any file is, for a host that is about to read it or to replace it.

use crate::campaign;
use crate::input::{FileKind, Result, Source, opens_like_keys, parse, text_of_head, unpacked_head};
use crate::scenario::{changes_numbers, kind_by_signature, kind_of_keys};

/// The kind of a file, from its first bytes or else its name. A file of keys is told apart only if `head`
/// holds all of it.
pub fn identify(name: &str, head: &[u8]) -> Option<FileKind> {
    if let Some(kind) = kind_by_signature(head) {
        return Some(kind);
    }
    let text = text_of_head(&unpacked_head(head));
    let by_name = FileKind::named(name);
    let by_content = match parse(Source::new(name, text.as_str())) {
        Ok(keys) if changes_numbers(&keys, &campaign::BUILT_IN) => Some(FileKind::HouseRules),
        Ok(keys) => Some(kind_of_keys(&keys)).filter(|&kind| kind != FileKind::Keys),
        // A spreadsheet's title and cells may hold any words.
        Err(_) if by_name == Some(FileKind::Trials) => None,
        Err(_) if is_a_scenario_with_a_slip(&text) => Some(FileKind::Scenario),
        Err(_) => text.contains("fn one_round(").then_some(FileKind::Script),
    };
    by_content.or(by_name).or_else(|| opens_like_keys(&text).then_some(FileKind::Keys))
}

fn is_a_scenario_with_a_slip(text: &str) -> bool {
    let sets_game = |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim() == "game");
    let is_output = ["\"summary\"", "\"pages\"", "\"journal\""].iter().any(|key| text.contains(key));
    text.lines().any(sets_game) || text.contains("\"game\":") && !is_output
}

/// Refuses a file that is known to be of another kind. Whatever else is wrong is for its reader to say.
pub fn check_kind(name: &str, head: &[u8], wanted: FileKind) -> Result<()> {
    match identify(name, head) {
        Some(found) if found != wanted && found != FileKind::Keys => Err(found.in_place_of(wanted, name)),
        _ => Ok(()),
    }
}
