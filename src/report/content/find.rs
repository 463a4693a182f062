//! The report of a search for the least value of a key that reaches some goals.

use std::collections::BTreeSet;

use super::left_out::{CUT_OFF, endless_cell};
use super::subject::{TrialOrigin, method};
use crate::analysis::Search;
use crate::game::TextGrid;
use crate::odds::{Dip, Goal, Measurement};
use crate::report::{Block, Document};
use crate::text::{capital, count, join, signs, thousands};

pub fn document(search: &Search) -> Document {
    let goals = join(search.result.goals.iter().map(|goal| &goal.wording), "and");
    let mut blocks = vec![Block::Text(format!("Looking for the least {} that gives {goals}.", search.key))];
    if search.odds.is_exact() && search.result.tried.values().any(|found| found.trials > 0) {
        blocks.push(Block::Aside("Some values were sampled. ± is a 95% confidence interval.".to_owned()));
    } else {
        blocks.extend(method(&[("", &search.odds)], TrialOrigin::RunPerValue));
    }
    blocks.extend(endless_warning(search));
    blocks.push(Block::Grid(grid(search)));
    blocks.push(Block::Verdict(answer(search)));
    blocks.push(Block::Text(coverage(search)));
    blocks.extend(noise(search).map(Block::Text));
    blocks.extend(dips(search).map(Block::Warning));
    blocks.push(Block::Aside(super::ReportSubject::from(&search.scenario).summary_with_play()));
    Document { title: "The least that will do".to_owned(), blocks }
}

fn endless_warning(search: &Search) -> Option<Block> {
    const RULE: &str = "Some fights never end. They count against a chance, and are left out of a mean.";
    let endless: Vec<_> = search.result.tried.values().filter(|found| found.endless.is_some()).collect();
    let is_sampled = endless.iter().any(|found| found.trials > 0);
    (!endless.is_empty())
        .then(|| Block::Warning(if is_sampled { format!("{RULE} {CUT_OFF}") } else { RULE.to_owned() }))
}

/// "yes", "no", or "perhaps" if the trials cannot tell.
pub fn is_enough(found: &Measurement, goals: &[Goal]) -> &'static str {
    if found.is_within_noise(goals) {
        "perhaps"
    } else if found.is_enough(goals) {
        "yes"
    } else {
        "no"
    }
}

fn value(search: &Search, index: u64) -> String {
    signs(search.value(index))
}

/// Each goal's figure for one value.
fn figures(search: &Search, index: u64) -> Vec<String> {
    let pairs = search.result.goals.iter().zip(&search.result.tried[&index].figures);
    pairs
        .map(
            |(goal, figure)| {
                if goal.is_chance() { figure.percent().with_unit("%") } else { figure.to_string() }
            },
        )
        .collect()
}

/// "chance", or with several goals "chance for winner=attackers".
fn figure_name(goal: &Goal, goals: &[Goal]) -> String {
    if goals.len() == 1 { goal.noun().to_owned() } else { format!("{} for {}", goal.noun(), goal.name) }
}

fn grid(search: &Search) -> TextGrid {
    let Search { result, best, .. } = search;
    let goals = &result.goals;
    let mut listed = BTreeSet::from([*best]);
    listed.extend(neighbours(search, &mut result.tried.range(..best).rev()));
    listed.extend(neighbours(search, &mut result.tried.range(best + 1..)));
    listed.extend([result.perhaps(), result.surely(), result.fails_again()].into_iter().flatten());
    listed.extend(result.dips().flat_map(|dip| [dip.from, dip.to]));

    let mut head = vec![search.key.clone()];
    head.extend(goals.iter().map(|goal| capital(&figure_name(goal, goals))));
    let has_endless = listed.iter().any(|index| result.tried[index].endless.is_some());
    head.extend(has_endless.then(|| "Never ends".to_owned()));
    head.push("Enough?".to_owned());
    let last_column = head.len() - 1;
    let rows = listed.into_iter().map(|index| {
        let mut row = vec![value(search, index)];
        row.extend(figures(search, index));
        let found = &result.tried[&index];
        row.extend(has_endless.then(|| endless_cell(found.endless, found.trials)));
        row.push(is_enough(found, goals).to_owned());
        row
    });
    TextGrid::new(head, rows, [last_column])
}

/// Picks a few of the values that were `tried` on one side of the best, which come nearest first.
/// In a long range, it skips those whose figures differ by little more than noise, and so show no trend.
fn neighbours(search: &Search, tried: &mut dyn Iterator<Item = (&u64, &Measurement)>) -> Vec<u64> {
    const MAX_LISTED: usize = 4;
    const SHORT_RANGE: u64 = 24;
    const MIN_GAP_IN_MARGINS: f64 = 4.0;
    let mut last_listed = &search.result.tried[&search.best];
    let mut listed = Vec::new();
    for (&index, found) in tried {
        let mut pairs = found.figures.iter().zip(&last_listed.figures);
        let differs =
            pairs.any(|(own, last)| (own.value - last.value).abs() > MIN_GAP_IN_MARGINS * own.margin);
        if differs || search.result.value_count <= SHORT_RANGE {
            listed.push(index);
            last_listed = found;
        }
    }
    listed.truncate(MAX_LISTED);
    listed
}

fn answer(search: &Search) -> String {
    let Search { key, result, best, .. } = search;
    let (name, gives) = (value(search, *best), join(figures(search, *best), "and"));
    let is_within_noise = result.tried[best].is_within_noise(&result.goals);
    let doubt = if is_within_noise { ", which is within noise of the goal" } else { "" };
    if result.least.is_some() {
        return format!("{key} = {name} gives {gives}{doubt}.");
    }
    let (first, last) = (value(search, 0), value(search, result.value_count - 1));
    let enough = if result.perhaps().is_some() { "clearly enough" } else { "enough" };
    format!("No value tried from {first} to {last} is {enough}. The nearest, {name}, gives {gives}{doubt}.")
}

/// Says how many of the values that could change the answer were tried.
fn coverage(search: &Search) -> String {
    let result = &search.result;
    let (all, untried) = (result.lower_count(), result.untried_count());
    let noun = if result.least.is_some() { "lower value" } else { "value" };
    match (all, untried) {
        (0, _) => "It is the first of the values.".to_owned(),
        (_, 0) => format!("Every {noun} was tried."),
        _ => format!(
            "Of {}, {} were tried. One of the others may be enough: give a narrower range to try them all.",
            count(all, noun),
            thousands(all - untried)
        ),
    }
}

/// Names the values that the trials cannot judge, if they matter to the answer.
fn noise(search: &Search) -> Option<String> {
    let (perhaps, surely) = (search.result.perhaps()?, search.result.surely());
    let surely = match surely {
        Some(surely) if surely == perhaps => return None,
        Some(surely) => format!("{} is enough beyond noise", value(search, surely)),
        None => "no value is enough beyond noise".to_owned(),
    };
    Some(format!(
        "Within noise, {} may be enough; {surely}. More trials narrow this.",
        value(search, perhaps)
    ))
}

fn dips(search: &Search) -> Option<String> {
    let result = &search.result;
    let mut sentences = Vec::new();
    for Dip { goal, from, to } in result.dips() {
        let at = |index| format!("{} at {}", figures(search, index)[goal], value(search, index));
        let name = figure_name(&result.goals[goal], &result.goals);
        sentences.push(format!("The {name} goes from {} to {}.", at(from), at(to)));
    }
    if let Some(index) = result.fails_again() {
        sentences.push(format!("{} = {} is not enough.", search.key, value(search, index)));
    }
    (!sentences.is_empty()).then(|| format!("More is not always better. {}", sentences.join(" ")))
}
