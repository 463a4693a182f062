//! Generates the app's TypeScript types from the calls' Rust types.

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
