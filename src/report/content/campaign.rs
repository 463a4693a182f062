//! The reports of a campaign: its present state, what to do next, and its journal.

use std::collections::HashMap;

use itertools::Itertools;

use crate::campaign::{Campaign, CampaignScenario, CampaignState, Hex, JournalEntry, Owner, in_plain_words};
use crate::game::{Level, Line, TextGrid, Tone};
use crate::games::reinforcement::Administration;
use crate::report::document::{HexMap, HexMark};
use crate::report::{Block, Document};
use crate::text::{capital, count, minus};

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn status(campaign: &Campaign) -> Document {
    const MAP_KEY: &str =
        "# is a scenario, E an enemy facility, A an allied one, * an objective, and F a force.";
    let state = campaign.state();
    let unless_empty = |grid: TextGrid| (!grid.rows.is_empty()).then_some(Block::Grid(grid));

    let mut blocks = contract(campaign);
    blocks.extend(unless_empty(scenarios_grid(state)));
    blocks.extend(unless_empty(forces_grid(campaign)));
    for sector in 0..state.sectors.len() {
        blocks.push(Block::HexMap(sector_map(campaign, sector)));
    }
    blocks.push(Block::Aside(MAP_KEY.to_owned()));
    blocks.extend(unless_empty(facilities_grid(state)));
    blocks.extend(next_steps(campaign));
    Document { title: campaign.setup.title.clone(), blocks }
}

/// The day and the points, and then what each scenario needs, the most urgent first.
pub fn next_steps(campaign: &Campaign) -> Vec<Block> {
    let state = campaign.state();
    let mut blocks = vec![Block::Verdict(format!(
        "{}. Support points {}, victory points {}, enemy's morale {}.",
        state.today.strftime("%A %Y-%m-%d"),
        minus(state.support_points),
        minus(state.victory_points),
        state.morale
    ))];

    let due_date = |scenario: &&CampaignScenario| {
        if scenario.primary.is_some() { scenario.battle } else { scenario.deploy_by }
    };
    for scenario in state.scenarios.iter().sorted_by_key(due_date) {
        blocks.extend(next_step(campaign, scenario));
    }
    if state.scenarios.is_empty() {
        if let Some(is_success) = state.success {
            let ending = if is_success { "success" } else { "failure" };
            blocks.push(Block::Text(format!("The contract has ended in {ending}.")));
        } else {
            let commands = "`advance --days 7`, or `deploy` against an enemy facility";
            blocks.extend(with_commands("Nothing is waiting", commands));
        }
    }
    blocks
}

fn next_step(campaign: &Campaign, scenario: &CampaignScenario) -> [Block; 2] {
    let state = campaign.state();
    let CampaignScenario { id, deploy_by, battle, .. } = scenario;
    if scenario.primary.is_none() {
        let when = if *deploy_by == state.today { "today".to_owned() } else { format!("by {deploy_by}") };
        return with_commands(
            &format!("Scenario {id} needs a force {when}"),
            &format!("`deploy FORCE {id}`"),
        );
    }
    let call =
        if state.can_call(&campaign.setup, scenario) { format!("`reinforce {id}`, ") } else { String::new() };
    let (when, command) = if *battle == state.today {
        ("today".to_owned(), format!("`fight {id}` or `record {id} RESULT`"))
    } else {
        (format!("on {battle}"), "`advance --days 7`".to_owned())
    };
    with_commands(&format!("Scenario {id} is fought {when}"), &(call + &command))
}

/// A sentence, to which the command line adds the `commands` that would deal with it.
fn with_commands(sentence: &str, commands: &str) -> [Block; 2] {
    Block::Text(format!("{sentence}.")).or_for_command(Block::Text(format!("{sentence}: {commands}.")))
}

/// The contract's terms, and how it is going.
pub fn contract(campaign: &Campaign) -> Vec<Block> {
    let (setup, state) = (&campaign.setup, campaign.state());
    let senior = match &setup.senior {
        None => "There is no senior administrator".to_owned(),
        Some(senior) => match senior.administration {
            Administration::Target(target) => {
                format!(
                    "{} makes the calls, with Administration {}",
                    senior.name,
                    Administration::target_label(target)
                )
            }
            _ => format!("{} makes the calls, unskilled", senior.name),
        },
    };
    let terms = format!(
        "{} until {}, with {} rights, against enemy skill {}, under the {} rules{}. {senior}.",
        capital(&setup.contract.kind.replace('_', " ")),
        setup.contract.end,
        setup.contract.rights,
        setup.contract.enemy_skill,
        setup.rules.name,
        if setup.has_house_rules { " and house rules" } else { "" }
    );
    let progress = format!(
        "Won {} of {}, and ignored {}. Objectives not met: {}.",
        state.totals.wins,
        count(state.totals.battles, "battle"),
        count(state.totals.ignored, "scenario"),
        state.unmet().count() as u32 + state.lost_objectives
    );
    vec![Block::Text(terms), Block::Text(progress)]
}

pub fn scenario_kind(state: &CampaignState, scenario: &CampaignScenario) -> &'static str {
    match state.sectors[scenario.sector].facility(scenario.hex).map(|facility| facility.owner) {
        Some(Owner::Enemy) => "assault",
        Some(Owner::Allied) => "defense",
        None if scenario.is_interception => "interception",
        None => "field",
    }
}

fn scenarios_grid(state: &CampaignState) -> TextGrid {
    let rows = state.scenarios.iter().map(|scenario| {
        let mut forces = vec![match scenario.primary {
            Some(force) => state.forces[force].name.clone(),
            None => format!("none; by {}", scenario.deploy_by),
        }];
        for arrival in &scenario.reinforcements {
            forces.push(format!("{} (turn {})", state.forces[arrival.force].name, arrival.turn));
        }
        if scenario.complications > 0 {
            forces.push(count(scenario.complications, "complication"));
        }
        vec![
            format!("#{} {}", scenario.id, scenario_kind(state, scenario)),
            state.place(scenario.sector, scenario.hex),
            scenario.battle.to_string(),
            if scenario.required { "yes" } else { "no" }.to_owned(),
            forces.join(", "),
        ]
    });
    TextGrid::new(["Scenario", "Where", "Battle", "Required", "Forces"], rows, 0..5)
}

/// Where a force is, in words.
pub fn force_location(state: &CampaignState, force: usize) -> String {
    match (state.commitment(force), state.forces[force].post) {
        (Some(scenario), _) => format!("scenario {}", scenario.id),
        (_, Some(post)) => format!("{} until {}", state.place(post.sector, post.hex), post.until),
        _ => "at home".to_owned(),
    }
}

fn forces_grid(campaign: &Campaign) -> TextGrid {
    let (setup, state) = (&campaign.setup, campaign.state());
    let rows = state.forces.iter().enumerate().map(|(index, force)| {
        vec![
            force.name.clone(),
            setup.forces[index].leader.clone().unwrap_or_default(),
            force.role.to_string(),
            setup.forces[index].speed.to_string(),
            format!("{:.0}%", 100.0 * state.strength(setup, index)),
            force.fatigue.to_string(),
            force_location(state, index),
        ]
    });
    TextGrid::new(["Force", "Leader", "Role", "Speed", "Strength", "Fatigue", "Where"], rows, [0, 1, 2, 6])
}

fn facilities_grid(state: &CampaignState) -> TextGrid {
    let mut rows = Vec::new();
    for (index, sector) in state.sectors.iter().enumerate() {
        for facility in &sector.facilities {
            let objective = match facility.owner {
                _ if !facility.objective => "",
                _ if !facility.was_allied => "destroy",
                Owner::Allied => "hold",
                Owner::Enemy => "lost",
            };
            rows.push(vec![
                capital(&facility.kind.replace('_', " ")),
                state.place(index, facility.hex),
                facility.owner.to_string(),
                objective.to_owned(),
            ]);
        }
    }
    TextGrid::new(["Facility", "Where", "Owner", "Objective"], rows, 0..4)
}

/// The map of the sector with this index. In one hex, a scenario hides a force, and a force a facility.
pub fn sector_map(campaign: &Campaign, index: usize) -> HexMap {
    let state = campaign.state();
    let sector = &state.sectors[index];
    let mut marks = HashMap::new();
    let mut mark = |hex: Hex, code: String, meaning: String, tone| {
        marks.insert((hex.column.into(), hex.row.into()), HexMark { code, meaning, tone });
    };
    for facility in &sector.facilities {
        let (letter, tone) =
            if facility.owner == Owner::Enemy { ("E", Tone::Bad) } else { ("A", Tone::Good) };
        let code = format!("{letter}{}", if facility.objective { "*" } else { "" });
        mark(facility.hex, code, format!("{} {}", facility.owner, facility.kind.replace('_', " ")), tone);
    }
    for force in &state.forces {
        if let Some(post) = force.post.filter(|post| post.sector == index) {
            mark(post.hex, "F".to_owned(), force.name.clone(), Tone::Good);
        }
    }
    for scenario in state.scenarios.iter().filter(|scenario| scenario.sector == index) {
        let meaning = format!("{} on {}", scenario_kind(state, scenario), scenario.battle);
        mark(scenario.hex, format!("#{}", scenario.id), meaning, Tone::Plain);
    }
    let title = format!(
        "{}: scenario chance {}%, deployments of {}",
        sector.name,
        sector.chance(&campaign.setup),
        count(sector.deployment_days as u32, "day")
    );
    HexMap { title, columns: (0..sector.width).map(Hex::letter).collect(), rows: sector.height.into(), marks }
}

/// The last `count` entries of the journal, or all if there are fewer.
pub fn latest_entries(campaign: &Campaign, count: usize) -> &[JournalEntry] {
    let journal = campaign.entries();
    &journal[journal.len().saturating_sub(count)..]
}

/// The last `count` entries. Only the command gives their orders as commands.
pub fn journal(campaign: &Campaign, count: usize, with_rolls: bool) -> Document {
    let (entries, state) = (latest_entries(campaign, count), campaign.state());
    let dates_after = entries.iter().skip(1).map(|next| next.date).chain([state.today]);
    let plain =
        entries.iter().zip(dates_after).map(|(entry, date)| (entry, in_plain_words(entry, date, state)));
    let commands = entries.iter().map(|entry| (entry, entry.order.clone()));
    let blocks = if entries.is_empty() {
        Vec::new()
    } else {
        Block::Log(journal_lines(plain, with_rolls))
            .or_for_command(Block::Log(journal_lines(commands, with_rolls)))
            .into()
    };
    Document { title: format!("{}: the journal", campaign.setup.title), blocks }
}

/// Each entry comes with the wording of its order.
fn journal_lines<'a>(
    entries: impl Iterator<Item = (&'a JournalEntry, String)>,
    with_rolls: bool,
) -> Vec<Line> {
    let mut lines = Vec::new();
    for (entry, order) in entries {
        lines.push(Level::Heading.line(format!("{}: {order}", entry.date)));
        for text in &entry.log {
            // The save keeps a line's level only as its indent.
            let level = if text.starts_with(' ') { Level::Action } else { Level::Event };
            lines.push(level.line(text.trim_start()));
        }
        if with_rolls && !entry.rolls.is_empty() {
            lines.push(Level::Detail.line(format!("Rolls: {}", entry.rolls)));
        }
    }
    lines
}

/// Says that an order has been undone.
pub fn undone(order: &str) -> Line {
    Level::Event.line(format!("Taken back: {order}"))
}
