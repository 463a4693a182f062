//! The report on a MekHQ save: who could reinforce each scenario, with every value behind the odds.

mod odds;
mod values;

use itertools::Itertools;

use self::values::{advise_setting, value_text, values_grid};
use crate::game::TextGrid;
use crate::games::reinforcement::Administration;
use crate::interop::mekhq::{
    Advice, CallValues, ContractAdvice, MekhqPerson, OfferAdvice, ScenarioAdvice, Team, ValueSource,
};
use crate::report::{Block, Document};
use crate::text::{count, join};

const MOVEMENT_NOTE: &str = "Walk and jump are estimates from the engines and jump jets, which ignore damage \
                             and special equipment. * Before any Strategy is taken off.";
const NO_TEAM: &str = "The save has no combat team, and only a combat team can be called as reinforcements.";

pub fn document(advice: &Advice) -> Document {
    let mut blocks = introduction(advice);
    blocks.extend(values_grid(&advice.values));
    blocks.extend(teams(advice));
    if advice.scenarios.is_empty() {
        let contracts = count(advice.active_contracts.len() as u64, "active contract");
        blocks.push(Block::Verdict(format!("There is no open StratCon scenario: the save has {contracts}.")));
    }
    for briefing in &advice.scenarios {
        blocks.extend(scenario(briefing, advice.by_turn));
    }
    for contract in advice.active_contracts.iter().filter(|contract| contract.open_scenarios == 0) {
        blocks.extend(contract_without_scenarios(contract, advice.by_turn));
    }
    blocks.extend(offers(advice));
    Document { title: advice.save.name.clone(), blocks }
}

fn introduction(Advice { save, values, .. }: &Advice) -> Vec<Block> {
    let date = save.date.as_ref().map(|date| format!("{date}. ")).unwrap_or_default();
    let release = format!("MekHQ {}", save.version);
    let rules = match values.get("rules") {
        Some(_) => format!("read under the {} rules", save.rules),
        None => "the rules of that version are not known".to_owned(),
    };
    let senior = match (&save.senior_admin_command, values.get("administration")) {
        (None, None) => "not known".to_owned(),
        (senior, _) => administrators(senior.as_slice()),
    };
    let mut blocks = vec![
        Block::Text(format!("{date}Saved by {}, and {rules}.", release.trim_end())),
        Block::Text(format!(
            "Senior administrator: {senior}. Admin/Transport: {}.",
            administrators(&save.admin_transport)
        )),
    ];
    blocks.extend(save.warnings.iter().cloned().map(Block::Warning));
    blocks.extend(save.missing.iter().map(|what| Block::Warning(format!("Not found: {what}."))));
    blocks
}

fn administrators(people: &[MekhqPerson]) -> String {
    let with_skill = |person: &MekhqPerson| {
        let Some(skill) = &person.administration else { return format!("{} (unskilled)", person.name) };
        let target = skill.target.clone().map_or("?".to_owned(), Administration::target_label);
        let experience = skill.experience.as_ref().map_or("?".to_owned(), ToString::to_string);
        format!("{} ({target}, {experience})", person.name)
    };
    if people.is_empty() { "none".to_owned() } else { join(people.iter().map(with_skill), "and") }
}

/// A grid of the combat teams, and then what the user overrode for each.
fn teams(advice: &Advice) -> Vec<Block> {
    let teams = advice.save.combat_teams.iter().zip(&advice.team_values).collect_vec();
    if teams.is_empty() {
        return vec![Block::Verdict(NO_TEAM.to_owned())];
    }
    let head = ["Id", "Team", "Leader", "role", "tactics", "Int+Wil", "edge", "Walk/jump", "Turn*"];
    let rows = teams.iter().map(|(team, values)| team_row(team, values));
    let mut blocks =
        vec![Block::Grid(TextGrid::new(head, rows, 1..8)), Block::Aside(MOVEMENT_NOTE.to_owned())];
    if let Some(Team { name, id, .. }) = advice.save.combat_teams.iter().find(|team| team.lacks_movement) {
        let opening =
            format!("A turn that is left out needs the movement of the team's slowest unit. For {name},");
        blocks.extend(advise_setting(&opening, &[format!("{id}.walk"), format!("{id}.jump")]));
    }

    for (team, values) in teams {
        let overridden = values.0.iter().filter(|(_, used)| used.from == ValueSource::Setting);
        let settings = overridden.map(|(key, used)| format!("{key} = {}", value_text(used))).join(", ");
        if !settings.is_empty() {
            blocks.push(Block::Text(format!("Set for {}: {settings}.", team.name)));
        }
    }
    blocks
}

fn team_row(team: &Team, values: &CallValues) -> Vec<String> {
    let value = |key: &str| values.0.get(key).map_or("–".to_owned(), value_text);
    let is_movement_set = values.0.keys().any(|key| key.ends_with("walk") || key.ends_with("jump"));
    let mut movement_by_unit = team.units.iter().map(|unit| match (unit.walk, unit.jump) {
        (Some(walk), Some(jump)) => format!("{walk}/{jump}"),
        _ => "?".to_owned(),
    });
    vec![
        team.id.to_string(),
        team.name.clone(),
        team.leader
            .as_ref()
            .map_or(if team.lacks_its_leader { "?" } else { "none" }, |leader| &leader.name)
            .to_owned(),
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
    blocks.extend(odds::blocks(&briefing.call, by_turn, false));
    blocks
}

/// What a call would need in each sector, once a scenario comes up there.
fn contract_without_scenarios(contract: &ContractAdvice, by_turn: i32) -> Vec<Block> {
    let name = &contract.terms.name;
    if contract.sectors.is_empty() {
        let text = "No StratCon sector is found in this contract, so there are no odds to give.";
        return vec![Block::Heading(name.clone()), Block::Text(text.to_owned())];
    }
    let mut blocks = Vec::new();
    for sector in &contract.sectors {
        blocks.push(Block::Heading(format!("{name}, {}", sector.name)));
        blocks.push(Block::Text(
            "No scenario is open here. This is a call to the next one, before any Strategy.".to_owned(),
        ));
        blocks.extend(odds::blocks(&sector.call, by_turn, true));
    }
    blocks
}

/// What a call would need under each contract that is on offer.
fn offers(Advice { contract_offers, save, .. }: &Advice) -> Vec<Block> {
    if contract_offers.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![Block::Heading("On offer".to_owned())];
    let mut unknown_keys = Vec::new();
    for OfferAdvice { terms, values, check, .. } in contract_offers {
        let is_hidden =
            |key: &&String| values.0.get(*key).is_some_and(|used| used.from == ValueSource::Hidden);
        let (hidden, missing): (Vec<_>, Vec<_>) = check.depends_on.iter().partition(is_hidden);
        let mut text = format!("{}. {}.", terms.name, check.target_sum);
        if !hidden.is_empty() {
            let keys = join(hidden.iter().map(|key| format!("`{key}`")), "and");
            text += &format!(" MekHQ hides {keys} until you accept.");
        }
        blocks.push(Block::Text(text));
        unknown_keys.extend(missing.into_iter().cloned());
    }
    if save.counts_facilities() {
        blocks.push(Block::Aside(
            "An offer has no sectors yet, so its target leaves out any facilities.".to_owned(),
        ));
    }
    if !unknown_keys.is_empty() {
        let keys = unknown_keys.into_iter().unique().collect_vec();
        blocks.extend(advise_setting("A value is not found or not understood. For one figure,", &keys));
    }
    blocks
}
