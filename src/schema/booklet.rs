//! The keys of a booklet.

use serde_json::json;

use super::shape::{Key, either, list, number, open, table, text, word};
use crate::tables::{Layout, TableDice};

pub fn keys() -> Vec<Key<'static>> {
    let (any_keys, names) = (|| open([], json!({})), || either(text(), list(text())));
    let section = [
        ("title", "Its heading", text()),
        ("note", "Printed on each page", text()),
        ("scenario", "Where each case starts: a bundled name, a file or a table", either(text(), any_keys())),
        ("vary", "The axes: any key that --set takes, with its values", any_keys()),
        ("pages", "The order of the axes that make pages", names()),
        ("rows", "The axis whose values each have a row", text()),
        ("modifier", "The axis whose values share a row", text()),
        ("columns", "The axis whose values stand side by side", text()),
        ("metrics", "Those to give. The first number is the main result", names()),
    ];
    let budget = table([
        ("distance", "In the main result's own units", number(0.0..=1e12)),
        ("bias", "Of a mean, such as \"3%\"", text()),
        ("chance", "Of any chance, such as \"2%\"", text()),
    ]);
    let whole_booklet = [
        ("sections", "What stands above the first serves them all", list(table(section.clone()))),
        ("names", "What to call some axes", open([], text())),
        ("layout", "The kind of table", word(Layout::WORDS)),
        ("dice", "What it is rolled with", either(word(TableDice::USUAL.map(String::from)), text())),
        ("budget", "The most error that any case may have", either(budget, text())),
    ];
    section.into_iter().chain(whole_booklet).collect()
}
