//! The report on a MekHQ save: who could reinforce each scenario, with every value behind the odds.

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::calls::ranking;
use crate::game::TextGrid;
use crate::interop::mekhq::{Advice, MekhqPerson, ScenarioAdvice, Team, UsedValue};
use crate::report::{Block, Document};
use crate::text::{count, join};

const MOVEMENT_NOTE: &str = "Walk and jump are estimates from the engines and jump jets, which ignore damage \
                             and special equipment. * Before any Strategy is taken off.";
const FACILITIES_NOTE: &str = "Facilities are given only as their balance, so that none that is hidden is \
                               given away. To override it, set both numbers.";

/// The values that went into the odds, by key.
type UsedValues = IndexMap<String, UsedValue>;

pub fn document(advice: &Advice) -> Document {
    let mut blocks = introduction(advice);
    blocks.extend(values_grid(&advice.values));
    blocks.extend(teams(advice));
    for briefing in &advice.scenarios {
        blocks.extend(scenario(briefing, advice.by_turn));
    }
    if advice.scenarios.is_empty() {
        blocks.extend(offers(advice));
    }
    Document { title: advice.save.name.clone(), blocks }
}

fn introduction(Advice { save, .. }: &Advice) -> Vec<Block> {
    let date = save.date.as_ref().map(|date| format!("{date}. ")).unwrap_or_default();
    let mut blocks = vec![
        Block::Text(format!(
            "{date}Saved by MekHQ {}, and read under the {} rules.",
            save.version, save.rules
        )),
        Block::Text(format!(
            "Senior administrator: {}. Admin/Transport: {}.",
            administrators(save.senior_admin_command.as_slice()),
            administrators(&save.admin_transport)
        )),
    ];
    blocks.extend(save.warnings.iter().cloned().map(Block::Warning));
    blocks.extend(save.missing.iter().map(|what| Block::Warning(format!("Not found: {what}."))));
    blocks
}

fn administrators(people: &[MekhqPerson]) -> String {
    let with_skill = |person: &MekhqPerson| match person.administration {
        Some(skill) => format!("{} ({}+, {})", person.name, skill.target, skill.experience),
        None => format!("{} (unskilled)", person.name),
    };
    if people.is_empty() { "none".to_owned() } else { join(people.iter().map(with_skill), "and") }
}

fn value_text(used: &UsedValue) -> String {
    match &used.value {
        Value::String(text) => text.clone(),
        Value::Null => "none".to_owned(),
        other => other.to_string(),
    }
}

/// Each value and its source. Only the command names the flag that overrode one.
fn values_grid(values: &UsedValues) -> [Block; 2] {
    let grid = |overridden: &str| {
        let rows = values.iter().map(|(key, used)| {
            let source = if used.from == UsedValue::OVERRIDDEN { overridden } else { used.from };
            vec![key.clone(), value_text(used), source.to_owned()]
        });
        Block::Grid(TextGrid::new(["Key", "Value", "From"], rows, 0..3))
    };
    grid("your setting").or_for_command(grid(UsedValue::OVERRIDDEN))
}

/// A grid of the combat teams, and then what the user overrode for each.
fn teams(advice: &Advice) -> Vec<Block> {
    let teams = advice.save.combat_teams.iter().zip(&advice.team_values).collect_vec();
    if teams.is_empty() {
        return Vec::new();
    }
    let head = ["Id", "Team", "Leader", "role", "tactics", "Int+Wil", "edge", "Walk/jump", "Turn*"];
    let rows = teams.iter().map(|(team, values)| team_row(team, values));
    let mut blocks =
        vec![Block::Grid(TextGrid::new(head, rows, 1..8)), Block::Aside(MOVEMENT_NOTE.to_owned())];

    for (team, values) in teams {
        let overridden = values.iter().filter(|(_, used)| used.from == UsedValue::OVERRIDDEN);
        let settings = overridden.map(|(key, used)| format!("{key} = {}", value_text(used))).join(", ");
        if !settings.is_empty() {
            blocks.push(Block::Text(format!("Set for {}: {settings}.", team.name)));
        }
    }
    blocks
}

fn team_row(team: &Team, values: &UsedValues) -> Vec<String> {
    let value = |key: &str| values.get(key).map_or("–".to_owned(), value_text);
    let is_movement_set = values.keys().any(|key| key.ends_with("walk") || key.ends_with("jump"));
    let mut movement_by_unit = team.units.iter().map(|unit| match (unit.walk, unit.jump) {
        (Some(walk), Some(jump)) => format!("{walk}/{jump}"),
        _ => "?".to_owned(),
    });
    vec![
        team.id.to_string(),
        team.name.clone(),
        team.leader.as_ref().map_or("none", |leader| &leader.name).to_owned(),
        value("role"),
        value("tactics"),
        value("leader_attributes"),
        value("edge"),
        if is_movement_set { "as set".to_owned() } else { movement_by_unit.join(" ") },
        team.arrival_turn_at_strategy_0.map_or("?".to_owned(), |turn| turn.to_string()),
    ]
}

fn scenario(briefing: &ScenarioAdvice, by_turn: i32) -> Vec<Block> {
    let battle = briefing.battle.as_ref().map(|date| format!(", battle on {date}")).unwrap_or_default();
    let required = if briefing.required { ", required" } else { "" };
    let mut blocks = vec![
        Block::Heading(briefing.name.clone()),
        Block::Text(format!("{}, {}{battle}{required}.", briefing.contract, briefing.sector)),
    ];
    blocks.extend(briefing.notes.iter().cloned().map(Block::Warning));
    blocks.extend(values_grid(&briefing.values));
    if briefing.values.contains_key("enemy_facilities") {
        blocks.push(Block::Aside(FACILITIES_NOTE.to_owned()));
    }
    blocks.extend(ranking(&briefing.forces, by_turn));
    blocks
}

/// For a save with no open scenario: what a call would need under each contract that is on offer.
fn offers(Advice { save, .. }: &Advice) -> Vec<Block> {
    let contracts = count(save.counts.active_contracts as u64, "active contract");
    let mut blocks =
        vec![Block::Verdict(format!("There is no open StratCon scenario: the save has {contracts}."))];
    for offer in &save.contract_offers {
        if let Some(target) = offer.target_if_accepted {
            blocks.push(Block::Text(format!("On offer: {}, where a call would need {target}+.", offer.name)));
        }
    }
    blocks
}
