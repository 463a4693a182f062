//! A campaign as it stands, and its journal.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::campaign::{Campaign, CampaignScenario, CampaignState, Hex, JournalEntry, Owner};
use crate::game::{Level, TextGrid, Tone};
use crate::games::reinforcement::Administration;
use crate::report::document::{Hexes, Mark};
use crate::report::{Block, Document};
use crate::text::{capital, count, minus};

/// The day and the points, and what is to be done next.
pub fn standing(campaign: &Campaign) -> Vec<Block> {
    let state = campaign.state();
    let today = format!(
        "{}. Support points {}, victory points {}, enemy's morale {}.",
        state.today.strftime("%A %Y-%m-%d"),
        minus(state.support_points),
        minus(state.victory_points),
        state.morale
    );
    let step = |scenario: &CampaignScenario| {
        let CampaignScenario { id, deploy_by, battle, .. } = scenario;
        let call = if state.can_call(&campaign.setup, scenario) {
            format!("`reinforce {id}`, ")
        } else {
            String::new()
        };
        match (scenario.primary, *deploy_by == state.today, *battle == state.today) {
            (None, true, _) => format!("Scenario {id} needs a force today: `deploy FORCE {id}`."),
            (None, ..) => format!("Scenario {id} needs a force by {deploy_by}: `deploy FORCE {id}`."),
            (_, _, true) => {
                format!("Scenario {id} is fought today: {call}`fight {id}` or `record {id} RESULT`.")
            }
            _ => format!("Scenario {id} is fought on {battle}: {call}`advance --days 7`."),
        }
    };
    let by_urgency = state
        .scenarios
        .iter()
        .sorted_by_key(|one| if one.primary.is_some() { one.battle } else { one.deploy_by });
    let steps = by_urgency.map(step).pad_using(1, |_| match state.success {
        Some(success) => {
            format!("The contract has ended in {}.", if success { "success" } else { "failure" })
        }
        None => "Nothing is waiting: `advance --days 7`, or `deploy` against an enemy facility.".to_owned(),
    });
    [Block::Verdict(today)].into_iter().chain(steps.map(Block::Text)).collect()
}

/// What a player may know, by name. Unlike the save's own state, it is a promise.
pub fn json(campaign: &Campaign) -> Value {
    let (setup, state) = (&campaign.setup, campaign.state());
    let (force, sector) =
        (|force: usize| &state.forces[force].name, |sector: usize| &state.sectors[sector].name);
    let scenarios = state.scenarios.iter().map(|one| {
        let coming = one
            .reinforcements
            .iter()
            .map(|coming| json!({"force": force(coming.force), "turn": coming.turn}));
        json!({
            "id": one.id, "kind": kind(state, one), "sector": sector(one.sector), "hex": one.hex,
            "required": one.required, "deploy_by": one.deploy_by, "battle": one.battle,
            "primary": one.primary.map(force), "reinforcements": coming.collect_vec(),
        })
    });
    let forces = state.forces.iter().enumerate().map(|(number, one)| {
        json!({
            "name": one.name, "role": one.role, "strength": state.strength(setup, number), "fatigue": one.fatigue,
            "scenario": state.commitment(number).map(|scenario| scenario.id),
            "post": one.post.map(|post| json!({"sector": sector(post.sector), "hex": post.hex, "until": post.until})),
        })
    });
    let sectors = state.sectors.iter().map(|one| {
        let facilities = one.facilities.iter().map(|one| json!({"kind": one.kind, "hex": one.hex, "owner": one.owner, "objective": one.objective}));
        json!({"name": one.name, "width": one.width, "height": one.height, "facilities": facilities.collect_vec()})
    });
    json!({
        "today": state.today, "success": state.success, "morale": state.morale,
        "support_points": state.support_points, "victory_points": state.victory_points,
        "scenarios": scenarios.collect_vec(), "forces": forces.collect_vec(), "sectors": sectors.collect_vec(),
    })
}

/// The contract, and how it is going.
pub fn contract(campaign: &Campaign) -> Vec<Block> {
    let (setup, state) = (&campaign.setup, campaign.state());
    let (contract, totals) = (&setup.contract, &state.totals);
    let senior = setup.senior.as_ref().map_or("There is no senior administrator".to_owned(), |senior| {
        match senior.administration {
            Administration::Target(target) => {
                format!("{} makes the calls, with Administration {target}+", senior.name)
            }
            _ => format!("{} makes the calls, unskilled", senior.name),
        }
    });
    vec![
        Block::Text(format!(
            "{} until {}, with {} rights, against enemy skill {}, under the {} rules{}. {senior}.",
            capital(&contract.kind.replace('_', " ")),
            contract.end,
            contract.rights,
            contract.enemy_skill,
            setup.rules.name,
            if setup.has_house_rules { " and house rules" } else { "" }
        )),
        Block::Text(format!(
            "Won {} of {}, and ignored {}. Objectives not met: {}.",
            totals.wins,
            count(totals.battles, "battle"),
            count(totals.ignored, "scenario"),
            state.unmet().count() as u32 + state.lost_objectives
        )),
    ]
}

pub fn status(campaign: &Campaign) -> Document {
    let (setup, state, mut blocks) = (&campaign.setup, campaign.state(), contract(campaign));
    let grid = |grid: TextGrid| (!grid.rows.is_empty()).then_some(Block::Grid(grid));
    blocks.extend([scenarios(state), forces(campaign)].into_iter().filter_map(grid));
    blocks.extend((0..state.sectors.len()).map(|sector| Block::Hexes(sector_map(campaign, sector))));
    blocks.push(Block::Aside(
        "# is a scenario, E an enemy facility, A an allied one, * an objective, and F a force.".to_owned(),
    ));
    blocks.extend(grid(facilities(state)));
    blocks.extend(standing(campaign));
    Document { title: setup.title.clone(), blocks }
}

pub fn kind(state: &CampaignState, scenario: &CampaignScenario) -> &'static str {
    match state.sectors[scenario.sector].facility(scenario.hex).map(|facility| facility.owner) {
        Some(Owner::Enemy) => "assault",
        Some(Owner::Allied) => "defense",
        None if scenario.is_interception => "interception",
        None => "field",
    }
}

fn scenarios(state: &CampaignState) -> TextGrid {
    let row = |scenario: &CampaignScenario| {
        let coming = scenario
            .reinforcements
            .iter()
            .map(|coming| format!("{} (turn {})", state.forces[coming.force].name, coming.turn));
        let primary = scenario
            .primary
            .map_or(format!("none; by {}", scenario.deploy_by), |force| state.forces[force].name.clone());
        vec![
            format!("#{} {}", scenario.id, kind(state, scenario)),
            state.place(scenario.sector, scenario.hex),
            scenario.battle.to_string(),
            (if scenario.required { "yes" } else { "no" }).to_owned(),
            [primary]
                .into_iter()
                .chain(coming)
                .chain((scenario.complications > 0).then(|| count(scenario.complications, "complication")))
                .join(", "),
        ]
    };
    TextGrid::new(
        ["Scenario", "Where", "Battle", "Required", "Forces"],
        state.scenarios.iter().map(row),
        0..5,
    )
}

pub fn whereabouts(state: &CampaignState, force: usize) -> String {
    match (state.commitment(force), state.forces[force].post) {
        (Some(scenario), _) => format!("scenario {}", scenario.id),
        (_, Some(post)) => format!("{} until {}", state.place(post.sector, post.hex), post.until),
        _ => "at home".to_owned(),
    }
}

fn forces(campaign: &Campaign) -> TextGrid {
    let (setup, state) = (&campaign.setup, campaign.state());
    let row = |number: usize| {
        let (force, own) = (&state.forces[number], &setup.forces[number]);
        let strength = format!("{:.0}%", 100.0 * state.strength(setup, number));
        vec![
            force.name.clone(),
            own.leader.clone().unwrap_or_default(),
            force.role.to_string(),
            own.speed.to_string(),
            strength,
            force.fatigue.to_string(),
            whereabouts(state, number),
        ]
    };
    TextGrid::new(
        ["Force", "Leader", "Role", "Speed", "Strength", "Fatigue", "Where"],
        (0..state.forces.len()).map(row),
        [0, 1, 2, 6],
    )
}

fn facilities(state: &CampaignState) -> TextGrid {
    let rows = state.sectors.iter().enumerate().flat_map(|(number, sector)| {
        sector.facilities.iter().map(move |facility| {
            let goal = match (facility.objective, facility.was_allied, facility.owner) {
                (false, ..) => "",
                (_, false, _) => "destroy",
                (_, _, Owner::Allied) => "hold",
                (_, _, Owner::Enemy) => "lost",
            };
            vec![
                capital(&facility.kind.replace('_', " ")),
                state.place(number, facility.hex),
                facility.owner.to_string(),
                goal.to_owned(),
            ]
        })
    });
    TextGrid::new(["Facility", "Where", "Owner", "Objective"], rows, 0..4)
}

pub fn sector_map(campaign: &Campaign, number: usize) -> Hexes {
    let (state, mut marks) = (campaign.state(), HashMap::new());
    let sector = &state.sectors[number];
    // A later mark covers an earlier one.
    let mut mark = |hex: Hex, code: String, meaning: String, tone| {
        marks.insert((hex.column.into(), hex.row.into()), Mark { code, meaning, tone })
    };
    for facility in &sector.facilities {
        let (letter, tone) =
            if facility.owner == Owner::Enemy { ("E", Tone::Bad) } else { ("A", Tone::Good) };
        mark(
            facility.hex,
            format!("{letter}{}", if facility.objective { "*" } else { "" }),
            format!("{} {}", facility.owner, facility.kind.replace('_', " ")),
            tone,
        );
    }
    for (force, post) in state
        .forces
        .iter()
        .filter_map(|force| Some((force, force.post.filter(|post| post.sector == number)?)))
    {
        mark(post.hex, "F".to_owned(), force.name.clone(), Tone::Good);
    }
    for scenario in state.scenarios.iter().filter(|scenario| scenario.sector == number) {
        mark(
            scenario.hex,
            format!("#{}", scenario.id),
            format!("{} on {}", kind(state, scenario), scenario.battle),
            Tone::Plain,
        );
    }
    Hexes {
        title: format!(
            "{}: scenario chance {}%, deployments of {}",
            sector.name,
            sector.chance(&campaign.setup),
            count(sector.deployment_days as u32, "day")
        ),
        columns: (0..sector.width).map(Hex::letter).collect(),
        rows: sector.height.into(),
        marks,
    }
}

pub fn journal(title: &str, entries: &[JournalEntry], with_rolls: bool) -> Document {
    let lines = entries.iter().flat_map(|entry| {
        let log = entry.log.iter().map(|line| {
            if line.starts_with(' ') { Level::Action } else { Level::Event }.line(line.trim_start())
        });
        let rolls = (with_rolls && !entry.rolls.is_empty())
            .then(|| Level::Detail.line(format!("Rolls: {}", entry.rolls)));
        [Level::Heading.line(format!("{}: {}", entry.date, entry.order))].into_iter().chain(log).chain(rolls)
    });
    let lines = lines.collect_vec();
    Document {
        title: format!("{title}: the journal"),
        blocks: (!lines.is_empty()).then_some(Block::Log(lines)).into_iter().collect(),
    }
}
