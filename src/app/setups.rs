//! Set-ups, which the app holds as a scenario's JSON.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{CallContext, FileInfo};
use crate::games::script;
use crate::input::{Error, FILE_LIMIT, FORMAT_VERSION, FileKind, Node, Result, parse};
use crate::scenario::{self, BundledKind, Draft, Scenario};
use crate::text::fold;

pub fn scenario(setup: &Value, context: &CallContext) -> Result<Scenario> {
    Draft::new(Node::from_json("the set-up", "", setup)).build(context)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetupSummary {
    game: String,
    summary: String,
    notes: Vec<String>,
    /// What the log says before the first roll.
    workings: Vec<String>,
}

pub fn check(setup: Value, context: &CallContext) -> Result<SetupSummary> {
    let scenario = scenario(&setup, context)?;
    Ok(SetupSummary {
        game: scenario.kind.name.to_owned(),
        summary: scenario.summary(),
        notes: scenario.game.notes(),
        workings: scenario.game.workings(),
    })
}

/// The one spelling that the app's forms know.
pub fn tidied(key: &str, value: Value) -> Value {
    const LISTS: [&str; 4] = ["boats", "attackers", "defenders", "roster"];
    match value {
        _ if key == "house_rules" => value,
        Value::Object(entries) => {
            let has_kinds = key == "units" && entries.keys().all(|key| fold(key) != "walk");
            let entry = |(inner, value): (String, Value)| {
                let inner = match fold(&inner) {
                    _ if has_kinds => inner,
                    folded if folded == "rating" => "class".to_owned(),
                    folded => folded,
                };
                let is_a_list = key.is_empty() && (LISTS.contains(&inner.as_str()) || inner == "units");
                let value = if is_a_list && value.is_object() { vec![value].into() } else { value };
                (inner.clone(), tidied(&inner, value))
            };
            entries.into_iter().map(entry).collect::<Map<_, _>>().into()
        }
        Value::Array(items) => items.into_iter().map(|item| tidied(key, item)).collect(),
        _ => value,
    }
}

/// A script that is only a draft may be opened, to be mended in the editor.
fn with_its_script(scenario: &Node, context: &CallContext) -> Result<Value> {
    let script = scenario::script_of(scenario, context)
        .map_err(|error| error.hint("choose the scenario and its script together"))?;
    let mut setup = scenario::scenario_with_script(&script.text);
    let own = |entry: &&Node| !["game", "version", script::KEY].contains(&fold(entry.key()).as_str());
    if scenario.entries()?.any(|entry| own(&entry)) {
        let game = Draft::new(scenario.clone()).build(context)?;
        game.game.inputs().iter().for_each(|input| setup[&input.key.name] = input.value.clone());
        game.title.into_iter().for_each(|title| setup["title"] = title.into());
    }
    Ok(setup)
}

/// The scenario among the files. Any other is its script or its house rules, which are written into it.
pub fn open((): (), context: &CallContext) -> Result<Value> {
    let is_a_script = |file: &FileInfo| FileKind::named(&file.name) == Some(FileKind::Script);
    let read = |(number, file): (usize, &FileInfo)| match is_a_script(file) {
        true => scenario::open(&file.name, None, &[BundledKind::Script], context),
        false => parse(context.text(number, FILE_LIMIT)?),
    };
    let files = context.files.iter().enumerate().sorted_by_key(|file| is_a_script(file.1));
    let nodes = files.map(read).collect::<Result<Vec<_>>>()?;
    let node = nodes
        .iter()
        .find(|node| node.entry("game").is_some())
        .or(nodes.first())
        .ok_or_else(|| Error::new("choose a file first"))?;
    if Draft::new(node.clone()).kind()?.name == script::KIND.name {
        return with_its_script(node, context);
    }
    let mut setup = tidied("", node.to_json());
    if let Some(rules) =
        node.entry("house_rules").filter(|rules| rules.as_text().is_some_and(|name| name.contains('.')))
    {
        let rules = scenario::open(rules.text()?, Some(rules.place()), &[], context);
        setup["house_rules"] =
            rules.map_err(|error| error.hint("choose the scenario and its house rules together"))?.to_json();
    }
    setup["game"] = Draft::new(node.clone()).build(context)?.kind.name.into();
    Ok(setup)
}

/// Gives a scenario file.
pub fn save(mut setup: Value, context: &CallContext) -> Result<()> {
    scenario(&setup, context)?;
    setup["version"] = FORMAT_VERSION.into();
    let text = toml::to_string(&setup)
        .map_err(|error| Error::new(format!("this set-up cannot be written as TOML: {error}")))?;
    context.host.give(text.as_bytes());
    Ok(())
}
