//! How results name the files behind them. People share results, and a path can show whose computer it is on.

use super::common_keys::HOUSE_RULES;
use crate::games::war::MAP_KEY;
use crate::text::fold;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// A path without its folders.
pub fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// A path with only as many of its folders as tell it from the `others`.
pub fn short_name<'a>(path: &'a str, others: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let ends_in = |other: &str, ending: &str| {
        other.strip_suffix(ending).is_some_and(|folder| folder.is_empty() || folder.ends_with(SEPARATORS))
    };
    let mut endings = path.rmatch_indices(SEPARATORS).map(|(at, _)| &path[at + 1..]);
    endings
        .find(|ending| !others.clone().any(|other| other != path && ends_in(other, ending)))
        .unwrap_or(path)
}

/// Whether a scenario's key takes the path of a file.
pub fn names_a_file(key: &str) -> bool {
    [HOUSE_RULES, "game", MAP_KEY].contains(&fold(key).as_str())
}
