//! A MekHQ save's calls, with every value that went into them.

use indexmap::IndexMap;
use itertools::Itertools;

use super::calls::ranking;
use crate::game::TextGrid;
use crate::interop::mekhq::{Advice, MekhqPerson, Team, Used};
use crate::report::{Block, Document};
use crate::text::{count, join};

fn shown(used: &Used) -> String {
    used.value.as_str().map_or_else(
        || if used.value.is_null() { "none".to_owned() } else { used.value.to_string() },
        str::to_owned,
    )
}

fn values(values: &IndexMap<String, Used>) -> Block {
    Block::Grid(TextGrid::new(
        ["Key", "Value", "From"],
        values.iter().map(|(key, used)| vec![key.clone(), shown(used), used.from.to_owned()]),
        0..3,
    ))
}

fn administrator(person: &MekhqPerson) -> String {
    let skill = person
        .administration
        .map_or("unskilled".to_owned(), |skill| format!("{}+, {}", skill.target, skill.experience));
    format!("{} ({skill})", person.name)
}

pub fn document(advice: &Advice) -> Document {
    let save = &advice.save;
    let or_none = |names: String| if names.is_empty() { "none".to_owned() } else { names };
    let mut blocks = vec![
        Block::Text(format!(
            "{}Saved by MekHQ {}, and read under the {} rules.",
            save.date.as_ref().map(|date| format!("{date}. ")).unwrap_or_default(),
            save.version,
            save.rules
        )),
        Block::Text(format!(
            "Senior administrator: {}. Admin/Transport: {}.",
            or_none(save.senior_admin_command.iter().map(administrator).collect()),
            or_none(join(save.admin_transport.iter().map(administrator), "and"))
        )),
    ];
    blocks.extend(
        save.warnings
            .iter()
            .cloned()
            .chain(save.missing.iter().map(|what| format!("Not found: {what}.")))
            .map(Block::Warning),
    );
    blocks.push(values(&advice.values));

    let team = |(team, used): (&Team, &IndexMap<String, Used>)| {
        let Team { id, name, leader, units, arrival_turn_at_strategy_0: turn, .. } = team;
        let key = |key: &str| used.get(key).map_or("–".to_owned(), shown);
        let moves = units.iter().map(|unit| {
            unit.walk.zip(unit.jump).map_or("?".to_owned(), |(walk, jump)| format!("{walk}/{jump}"))
        });
        let is_set = used.keys().any(|key| key.ends_with("walk") || key.ends_with("jump"));
        let moves = if is_set { "as set".to_owned() } else { moves.format(" ").to_string() };
        let first =
            [id.to_string(), name.clone(), leader.as_ref().map_or("none", |leader| &leader.name).to_owned()];
        let rest = [moves, turn.map_or("?".to_owned(), |turn| turn.to_string())];
        first
            .into_iter()
            .chain(["role", "tactics", "leader_attributes", "edge"].map(key))
            .chain(rest)
            .collect()
    };
    let teams = save.combat_teams.iter().zip(&advice.team_values);
    if !save.combat_teams.is_empty() {
        blocks.push(Block::Grid(TextGrid::new(
            ["Id", "Team", "Leader", "role", "tactics", "Int+Wil", "edge", "Walk/jump", "Turn*"],
            teams.clone().map(team),
            1..8,
        )));
        blocks.push(Block::Aside("Walk and jump are estimates from the engines and jump jets, which ignore damage and special equipment. * Before any Strategy is taken off.".to_owned()));
    }
    blocks.extend(teams.filter_map(|(team, used)| {
        let set = used
            .iter()
            .filter(|used| used.1.from == "--set")
            .map(|(key, used)| format!("{key} = {}", shown(used)))
            .join(", ");
        (!set.is_empty()).then(|| Block::Text(format!("Set for {}: {set}.", team.name)))
    }));

    for scenario in &advice.scenarios {
        let battle = scenario.battle.as_ref().map(|date| format!(", battle on {date}")).unwrap_or_default();
        blocks.push(Block::Heading(scenario.name.clone()));
        blocks.push(Block::Text(format!(
            "{}, {}{battle}{}.",
            scenario.contract,
            scenario.sector,
            if scenario.required { ", required" } else { "" }
        )));
        blocks.extend(scenario.notes.iter().cloned().map(Block::Warning));
        blocks.push(values(&scenario.values));
        blocks.extend(scenario.values.contains_key("enemy_facilities").then(|| Block::Aside(
            "Facilities are given only as their balance, so that none that is hidden is given away. To override it, set both numbers."
                .to_owned(),
        )));
        blocks.extend(ranking(&scenario.forces, advice.by_turn));
    }
    if advice.scenarios.is_empty() {
        let contracts = count(save.counts.active_contracts as u64, "active contract");
        blocks.push(Block::Verdict(format!("There is no open StratCon scenario: the save has {contracts}.")));
        let offers =
            save.contract_offers.iter().filter_map(|offer| Some((&offer.name, offer.target_if_accepted?)));
        blocks.extend(offers.map(|(name, target)| {
            Block::Text(format!("On offer: {name}, where a call would need {target}+."))
        }));
    }
    Document { title: save.name.clone(), blocks }
}
