//! The values behind the odds, and what to set where one is not known.

use itertools::Itertools;
use serde_json::Value;

use crate::game::TextGrid;
use crate::interop::mekhq::{CallValues, UsedValue, ValueSource, allowed_words};
use crate::report::{Audience, Block};
use crate::text::join;

pub fn value_text(used: &UsedValue) -> String {
    match &used.value {
        Value::String(text) => text.clone(),
        Value::Null => "?".to_owned(),
        other => other.to_string(),
    }
}

/// Each value and its source. Only the command names the flag that overrode one.
pub fn values_grid(values: &CallValues) -> Vec<Block> {
    let grid = |setting: &str| {
        let rows = values.0.iter().map(|(key, used)| {
            let source = match (used.from, &used.saved) {
                (ValueSource::Setting, _) => setting.to_owned(),
                (from, Some(text)) => format!("{from}: `{text}`"),
                (from, None) => from.to_string(),
            };
            vec![key.clone(), value_text(used), source]
        });
        Block::Grid(TextGrid::new(["Key", "Value", "From"], rows, 0..3))
    };
    let mut blocks = Vec::from(grid("your setting").or_for_command(grid(ValueSource::Setting.word())));
    for (key, used) in values.0.iter().filter(|(_, used)| used.from == ValueSource::Assumed) {
        let cause = match key.as_str() {
            "scenario_chance" => {
                "The save does not give every facility's effect on the scenario chance; 0 is taken for it."
                    .to_owned()
            }
            _ => format!("The save does not give `{key}`; {} is taken for it.", value_text(used)),
        };
        blocks.extend(advise_setting(&format!("{cause} To correct it,"), std::slice::from_ref(key)));
    }
    blocks
}

/// A warning that starts with `opening`, and goes on to say how to set these keys.
pub fn advise_setting(opening: &str, keys: &[String]) -> [Block; 3] {
    let settings = keys.iter().map(|key| setting_form(key)).collect_vec();
    let flags = settings.iter().map(|setting| format!("--set {setting}"));
    let mut lists = String::new();
    for key in keys.iter().map(|key| without_team(key)).unique().filter(|key| !allowed_words(key).is_empty())
    {
        lists += &format!(" `{key}` is {}.", join(allowed_words(key), "or"));
    }
    let warning = |advice: String| Block::Warning(format!("{opening} {advice}.{lists}"));
    [
        warning(format!("set {}", join(&settings, "and"))),
        Block::ForHost(Audience::Command, warning(format!("add {}", join(flags, "and"))).into()),
        Block::ForHost(Audience::App, warning(format!("type {} into “What if”", settings.join(" "))).into()),
    ]
}

/// A key without the team's id in front of it.
fn without_team(key: &str) -> &str {
    key.trim_start_matches(|character: char| character.is_ascii_digit() || "-.".contains(character))
}

fn setting_form(key: &str) -> String {
    let placeholder = match without_team(key) {
        "edge" | "coordinator" => "true|false",
        bare if allowed_words(bare).is_empty() => "N",
        _ => "WORD",
    };
    format!("{key}={placeholder}")
}
