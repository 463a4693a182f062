//! Holds the docs' tables of keys to the declarations.
//!
//! A page marks a table with `<!-- keys: FILE PATH -->` above it and `<!-- /keys -->` below. FILE is a name
//! that `sandtable schema` takes, or `scenario` for the keys of every scenario. PATH leads to a table inside it.
//! `UPDATE_EXPECT=1 cargo test docs_tables` rewrites the tables.

use std::collections::BTreeSet;
use std::path::Path;

use super::{file_keys, prose};
use crate::games::{GAMES, script};
use crate::keys::{Key, Shape, names, walk};
use crate::scenario::{Bundled, BundledKind, Draft, NoFiles, WithScripts, scenario_keys};

const START: &str = "<!-- keys: ";
const END: &str = "<!-- /keys -->";

/// A file's keys, without those that every scenario has.
fn own_keys(file: &str) -> Vec<Key> {
    match GAMES.iter().find(|game| game.name == file) {
        Some(game) => game.keys.clone(),
        None if file == "scenario" => scenario_keys(&script::KIND),
        None if Bundled::find(file, BundledKind::Script).is_some() => {
            let game = Draft::open(file, None, &WithScripts).unwrap().build(&WithScripts).unwrap().game;
            game.inputs()
                .iter()
                .map(|input| Key { help: prose::sentence(&input.key.help), ..input.key.clone() })
                .collect()
        }
        None => file_keys(file, &NoFiles).unwrap().1,
    }
}

fn keys_at(address: &str) -> Vec<Key> {
    let mut steps = address.split([' ', '.']);
    let top = own_keys(steps.next().unwrap());
    steps.fold(top, |keys, step| {
        keys.iter().find(|key| key.name == step).expect(address).shape.keys().to_vec()
    })
}

fn markdown(keys: &[Key]) -> String {
    let row = |key: &Key| {
        let values = match &key.shape {
            Shape::Any => "text, or a group of keys".to_owned(),
            _ if key.default().is_some_and(|default| prose::army(key, default).is_some()) => {
                prose::values_of(key)
            }
            Shape::Table(inner) if inner.len() <= 2 => {
                format!("a group with `{}`", names(inner).join("` and `"))
            }
            Shape::Whole(range) if range.start() == range.end() => range.start().to_string(),
            shape => prose::values(shape),
        };
        let if_missing = prose::if_missing(key).unwrap_or("(required)".to_owned());
        format!("| `{}` | {values} | {if_missing} | {} |\n", key.name, key.help)
    };
    format!(
        "| Key | Values | If left out | Meaning |\n|---|---|---|---|\n{}",
        keys.iter().map(row).collect::<String>()
    )
}

#[test]
fn the_docs_tables_of_keys_are_the_declared_ones() {
    let mut documented = BTreeSet::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let page = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        let mut parts = page.split(&format!("\n{START}")).map(str::to_owned).collect::<Vec<_>>();
        for part in &mut parts[1..] {
            let (address, rest) = part.split_once(" -->\n").unwrap();
            let keys = keys_at(address);
            documented.extend(keys.iter().map(|key| key.help.clone()));
            *part = format!("{address} -->\n{}{END}{}", markdown(&keys), rest.split_once(END).unwrap().1);
        }
        expect_test::expect_file![path].assert_eq(&parts.join(&format!("\n{START}")));
    }

    // Every key with help of its own stands in some table.
    for file in ["scenario", "convoy", "battle", "war", "reinforcement", "campaign", "flotilla", "booklet"] {
        for (path, key) in walk(&own_keys(file)) {
            assert!(
                key.help.is_empty() || documented.contains(&key.help),
                "no table of keys has {path} of {file}"
            );
        }
    }
}
