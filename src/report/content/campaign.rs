//! The reports of a campaign: its present state, what to do next, and its journal.

use std::collections::HashMap;

use itertools::Itertools;

use super::journal;
use crate::campaign::{Campaign, CampaignScenario, CampaignState, Goal, Hex, Owner, in_plain_words};
use crate::game::{TextGrid, Tone};
use crate::games::reinforcement::{Administration, Morale};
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
    blocks.push(Block::Text(how_it_is_won(campaign)));
    blocks.extend(unless_empty(goals_grid(campaign)));
    blocks.extend(unless_empty(scenarios_grid(campaign)));
    blocks.extend(unless_empty(forces_grid(campaign)));
    for sector in 0..state.sectors.len() {
        blocks.push(Block::HexMap(sector_map(campaign, sector)));
    }
    blocks.push(Block::Aside(MAP_KEY.to_owned()));
    blocks.extend(unless_empty(facilities_grid(state)));
    blocks.extend(notes(campaign));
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

    for scenario in state.by_urgency() {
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
    if let Some(warning) = last_day_warning(state, scenario) {
        return Block::Warning(warning.clone())
            .or_for_command(Block::Warning(format!("{warning} To send a force: `deploy FORCE {id}`.")));
    }
    if scenario.is_waiting() {
        return with_commands(
            &format!("Scenario {id} needs a force by {deploy_by}"),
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

/// Says what ending the day would cost, if that would leave this scenario ignored.
pub fn last_day_warning(state: &CampaignState, scenario: &CampaignScenario) -> Option<String> {
    if !scenario.is_on_its_last_day(state.today) {
        return None;
    }
    let facility =
        state.sectors[scenario.sector].facility(scenario.hex).filter(|one| one.owner == Owner::Allied);
    let lost = facility
        .map(|one| format!("the {}{}", one.noun(), if one.objective { ", an objective" } else { "" }));
    let costs = scenario.required.then(|| "a victory point".to_owned()).into_iter().chain(lost).join(" and ");
    let cost =
        if costs.is_empty() { "loses no point or facility".to_owned() } else { format!("loses {costs}") };
    Some(format!("Today is the last day to deploy to scenario {}. Ignoring it {cost}.", scenario.id))
}

/// The starter's remarks, such as what was assumed of a MekHQ save.
pub fn notes(campaign: &Campaign) -> Vec<Block> {
    let notes = &campaign.setup.notes;
    let heading = (!notes.is_empty()).then(|| Block::Heading("Notes and assumptions".to_owned()));
    heading.into_iter().chain(notes.iter().cloned().map(Block::Text)).collect()
}

fn is_won_by_a_rout(campaign: &Campaign) -> bool {
    let state = campaign.state();
    state.success != Some(false) && state.morale == Morale::Routed && campaign.setup.is_won_by_a_rout()
}

/// None once a rout has settled the contract.
pub fn goals(campaign: &Campaign) -> Vec<Goal> {
    if is_won_by_a_rout(campaign) { Vec::new() } else { campaign.state().goals(&campaign.setup) }
}

pub fn how_it_is_won(campaign: &Campaign) -> String {
    let (setup, state) = (&campaign.setup, campaign.state());
    let (end, goals) = (setup.contract.end, state.goals(setup));
    let at_the_end = match goals.len() {
        0 => format!("The contract is won by lasting until {end}"),
        1 => format!("The contract is won if this holds on {end}"),
        _ => format!("The contract is won if all of these hold on {end}"),
    };
    if is_won_by_a_rout(campaign) {
        let ending = if state.success.is_none() { " It ends tomorrow." } else { "" };
        return format!("The contract has been won, by routing the enemy.{ending}");
    }
    let steps = count((state.morale.step() - Morale::Routed.step()).unsigned_abs(), "step");
    let by_a_rout = match setup.is_won_by_a_rout() {
        true => format!(", or sooner if the enemy's morale falls to routed, which is {steps} away"),
        false => String::new(),
    };
    let days_left = match (end - state.today).get_days() {
        ..=0 => "This is its last day".to_owned(),
        days => format!("It has {} left", count(days.unsigned_abs(), "day")),
    };
    let standing = match state.success {
        Some(true) => "It has been won".to_owned(),
        Some(false) => "It has been lost".to_owned(),
        None if goals.iter().all(|goal| goal.is_met()) => {
            format!("{days_left}, and would be won as it stands")
        }
        None => format!("{days_left}, and would be lost as it stands"),
    };
    format!("{at_the_end}{by_a_rout}. {standing}.")
}

/// What a goal asks, and how it stands.
pub fn goal_words(goal: Goal) -> [String; 2] {
    let (asked, standing) = match goal {
        Goal::Destroy(left) => ("Every enemy objective is destroyed", format!("{left} left")),
        Goal::Hold { held, lost } => {
            ("Every allied objective is held", format!("{held} of {} held", held + lost))
        }
        Goal::VictoryPoints(points) => ("Victory points are above 0", minus(points)),
    };
    [asked.to_owned(), standing]
}

fn goals_grid(campaign: &Campaign) -> TextGrid {
    let rows = goals(campaign).into_iter().map(|goal| {
        let [asked, standing] = goal_words(goal);
        vec![asked, standing, if goal.is_met() { "yes" } else { "no" }.to_owned()]
    });
    TextGrid::new(["To win", "Now", "Met"], rows, 0..3)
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
        "Won {} of {}, and ignored {}.",
        state.totals.wins,
        count(state.totals.battles, "battle"),
        count(state.totals.ignored, "scenario")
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

fn scenarios_grid(campaign: &Campaign) -> TextGrid {
    let state = campaign.state();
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
            format!(
                "#{} {}",
                scenario.id,
                scenario.name.as_deref().unwrap_or(scenario_kind(state, scenario))
            ),
            state.place(scenario.sector, scenario.hex),
            scenario.battle.to_string(),
            if scenario.required { "yes" } else { "no" }.to_owned(),
            format!("{:.0}", campaign.setup.enemy_power(scenario)),
            forces.join(", "),
        ]
    });
    TextGrid::new(["Scenario", "Where", "Battle", "Required", "Enemy", "Forces"], rows, [0, 1, 2, 3, 5])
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
            format!("{:.0}", state.power(setup, index)),
            format!("{:.0}%", 100.0 * state.strength(setup, index)),
            force.fatigue.to_string(),
            force_location(state, index),
        ]
    });
    TextGrid::new(
        ["Force", "Leader", "Role", "Speed", "Power", "Strength", "Fatigue", "Where"],
        rows,
        [0, 1, 2, 7],
    )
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
                capital(&facility.noun()),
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
        mark(facility.hex, code, format!("{} {}", facility.owner, facility.noun()), tone);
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

/// The last `count` entries. Only the command gives their orders as commands.
pub fn journal(campaign: &Campaign, count: usize, with_rolls: bool) -> Document {
    let (entries, state) = (campaign.latest_entries(count), campaign.state());
    let dates_after = entries.iter().skip(1).map(|next| next.date).chain([state.today]);
    let plain =
        entries.iter().zip(dates_after).map(|(entry, date)| (entry, in_plain_words(entry, date, state)));
    let commands = entries.iter().map(|entry| (entry, entry.order.clone()));
    let blocks = if entries.is_empty() {
        Vec::new()
    } else {
        Block::Log(journal::lines(plain, with_rolls))
            .or_for_command(Block::Log(journal::lines(commands, with_rolls)))
            .into()
    };
    Document { title: format!("{}: the journal", campaign.setup.title), blocks }
}
