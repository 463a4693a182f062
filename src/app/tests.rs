use std::collections::BTreeMap;

use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};

use super::*;

/// TypeScript declarations, by name.
pub struct Types {
    config: Config,
    declared: BTreeMap<String, String>,
    calls: Vec<String>,
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some()
            && self.declared.insert(T::ident(&self.config), T::decl(&self.config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

impl Types {
    pub fn call<Ask: TS + 'static, Reply: TS + 'static>(&mut self, name: &str) {
        self.visit::<Ask>();
        self.visit::<Reply>();
        self.calls.push(format!(
            "  {name}: {{ ask: {}; reply: {} }};\n",
            Ask::name(&self.config),
            Reply::name(&self.config)
        ));
    }
}

#[test]
fn the_apps_types_are_these() {
    let mut types = Types {
        config: Config::new().with_large_int("number"),
        declared: BTreeMap::new(),
        calls: Vec::new(),
    };
    declare(&mut types);
    types.visit::<Problem>();
    types.visit::<FileInfo>();
    let declared = types.declared.values().map(|declaration| format!("export {declaration}\n")).join("\n");
    let text = format!(
        "// Generated from src/app by: UPDATE_EXPECT=1 cargo test apps_types\n\n{declared}\nexport type Calls = {{\n{}}};\n",
        types.calls.concat()
    );
    expect_test::expect_file!["../../web/src/engine/types.ts"].assert_eq(&text);
}

struct NoHost;

impl Host for NoHost {
    fn read(&self, _: usize, _: u64, _: &mut [u8]) -> usize {
        0
    }

    fn give(&self, _: &[u8]) {}

    fn progress(&self, _: f64) {}

    fn scripts(&self) -> Option<Scripts> {
        Some(Scripts::default())
    }
}

fn ask(name: &str, ask: &Value) -> std::result::Result<Value, Value> {
    let parse = |text: String| serde_json::from_str(&text).unwrap();
    FIGHTS.call(name, &ask.to_string(), "[]", &NoHost).unwrap().map(parse).map_err(parse)
}

#[test]
fn every_option_of_every_form_is_one_that_its_game_takes() {
    let catalog = ask("catalog", &Value::Null).unwrap();
    for (form, game, within) in [
        ("convoy", "convoy", ""),
        ("boat", "convoy", "/boats/0"),
        ("battle", "battle", ""),
        ("regiment", "battle", "/defenders/1"),
        ("call", "reinforcement", ""),
        ("unit", "reinforcement", "/units/0"),
    ] {
        let fields = ["main", "more"].map(|part| catalog["forms"][form][part].as_array().unwrap());
        // A force of one unit cannot have it carried.
        for field in fields.into_iter().flatten().filter(|field| field["key"] != "carried") {
            let input = &field["input"];
            let values = match input["kind"].as_str().unwrap() {
                "choice" => {
                    input["options"].as_array().unwrap().iter().map(|option| option[0].clone()).collect()
                }
                "whole" => vec![input["least"].clone()],
                "flag" => vec![true.into()],
                _ => vec!["2".into()],
            };
            for value in values.into_iter().filter(|value| value != "") {
                let mut setup = catalog["starters"][game].clone();
                *field["key"]
                    .as_str()
                    .unwrap()
                    .split('.')
                    .fold(setup.pointer_mut(within).unwrap(), |table, key| &mut table[key]) = value;
                assert!(ask("check", &setup).is_ok(), "{setup}");
            }
        }
    }
}

#[test]
fn a_problem_names_its_field() {
    let mut setup = ask("catalog", &Value::Null).unwrap()["starters"]["battle"].take();
    setup["defenders"][1]["units"]["cavalry"] = "lots".into();
    assert_eq!(ask("check", &setup).unwrap_err()["key"], "defenders.1.units.cavalry");
}
