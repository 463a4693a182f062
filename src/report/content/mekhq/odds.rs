//! The odds of a call to one scenario, or in one sector.

use itertools::Itertools;

use super::values::{advise_setting, values_grid};
use crate::game::TextGrid;
use crate::games::reinforcement::CheckOdds;
use crate::interop::mekhq::{CallAdvice, CheckAdvice, Team, TeamOdds};
use crate::report::Block;
use crate::report::content::calls;
use crate::report::document::labelled_row;
use crate::text::join;

const FACILITIES_NOTE: &str = "Facilities are given only as their balance, so that none that is hidden is \
                               given away. To override it, set both numbers.";
const UNKNOWN_NOTE: &str = "Where a value is not known, a range covers all that it could be, and ? stands \
                            for no figure. For one figure,";

/// Unless it `always_shows_check`, it gives the odds of the check alone only where no team can be called.
pub fn blocks(call: &CallAdvice, by_turn: i32, always_shows_check: bool) -> Vec<Block> {
    let mut blocks = call.notes.iter().cloned().map(Block::Warning).collect_vec();
    blocks.extend(values_grid(&call.values));
    if call.values.0.contains_key("enemy_facilities") {
        blocks.push(Block::Aside(FACILITIES_NOTE.to_owned()));
    }
    blocks.extend(targets(call));

    let callable = call.forces.iter().filter(|team| team.barred.is_none()).collect_vec();
    let shows_check = (always_shows_check || callable.is_empty()) && call.check.one_roll.is_some();
    if shows_check {
        blocks.extend(check_odds(&call.check));
    }
    if !callable.is_empty() {
        blocks.extend(ranking(&callable, by_turn));
    }
    let unknown_keys = unknown_keys(call, shows_check);
    if !unknown_keys.is_empty() {
        blocks.extend(advise_setting(UNKNOWN_NOTE, &unknown_keys));
    } else if shows_check || !callable.is_empty() {
        let basis = match call.has_assumptions {
            true => "The odds rest on what is assumed above, so MekHQ's may differ.",
            false => "The odds are exact.",
        };
        blocks.push(Block::Aside(basis.to_owned()));
    }

    if callable.is_empty() && !call.forces.is_empty() {
        blocks.push(Block::Verdict(calls::NO_FORCE.to_owned()));
    }
    blocks.extend(call.forces.iter().filter_map(|team| Some(calls::cannot_go(&team.force, team.barred?))));
    blocks
}

/// The target number term by term, and then that of each team whose own settings change it.
fn targets(call: &CallAdvice) -> Vec<Block> {
    let mut blocks = vec![Block::Text(format!("{}.", call.check.target_sum))];
    for team in &call.forces {
        let own = team.range.as_ref().and_then(|[least, _]| least.target_sum.as_ref());
        if let Some(sum) = own.filter(|&sum| *sum != call.check.target_sum) {
            blocks.push(Block::Text(format!("For {}: {sum}.", team.force)));
        }
    }
    blocks
}

/// The keys that would settle the figures that are shown. A team's own key has its id in front.
fn unknown_keys(call: &CallAdvice, shows_check: bool) -> Vec<String> {
    let mut keys = call.check.depends_on.clone();
    if shows_check && call.check.interception_range.is_some_and(|[lowest, highest]| lowest < highest) {
        let unknown = ["morale", "scenario_chance"].into_iter().filter(|key| call.values.get(key).is_none());
        keys.extend(unknown.map(str::to_owned));
    }
    for team in &call.forces {
        let with_id =
            |key: &String| if Team::has_key(key) { format!("{}.{key}", team.id) } else { key.clone() };
        keys.extend(team.depends_on.iter().map(with_id));
    }
    keys.into_iter().unique().collect()
}

/// The odds that do not depend on the team's leader or speed.
fn check_odds(check: &CheckAdvice) -> Vec<Block> {
    let row = |label: String, [easiest, hardest]: [CheckOdds; 2]| {
        let least = [hardest.passed, easiest.missed, hardest.critical_failure];
        let most = [easiest.passed, hardest.missed, easiest.critical_failure];
        labelled_row(&label, calls::result_cells(&least, &most))
    };
    let once = check.one_roll.map(|odds| row("rolls once".to_owned(), odds));
    let roles = join(&check.best_of_two_roles, "or");
    let twice = check.best_of_two.map(|odds| row(format!("keeps the better of two ({roles})"), odds));
    let head = ["A team that", "Passes the check", "Misses it", "Fails on a 2"];
    let mut blocks = vec![Block::Grid(TextGrid::new(head, once.into_iter().chain(twice), [0]))];
    if let Some([lowest, highest]) = check.interception_range {
        let percent = [lowest, highest].iter().dedup().join("–");
        blocks.push(Block::Text(format!("Interception chance {percent}%.")));
    }
    blocks
}

fn ranking(teams: &[&TeamOdds], by_turn: i32) -> Vec<Block> {
    let rows =
        teams.iter().map(|team| calls::row(&team.force, team.range.as_ref().map(|ends| ends.each_ref())));
    let mut blocks = vec![calls::grid(rows), Block::Aside(calls::legend(by_turn))];
    blocks.extend(calls::cost(teams.iter().filter_map(|team| team.range.as_ref()).flatten()));
    blocks
}
