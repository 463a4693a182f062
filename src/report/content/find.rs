//! The report of a search for the least value of a key that reaches a goal.

use itertools::Itertools;

use super::subject::{TrialOrigin, method};
use crate::analysis::Search;
use crate::game::TextGrid;
use crate::odds::{Estimate, SearchResult};
use crate::report::{Block, Document};
use crate::text::signs;

pub fn document(search: &Search) -> Document {
    let Search { key, goal, result, best, .. } = search;
    let value = |index| signs(search.value(index));
    let figure = |index| {
        let estimate = result.tried[&index];
        if goal.is_chance() { estimate.percent().with_unit("%") } else { estimate.to_string() }
    };

    let mut blocks = vec![Block::Text(format!("The least {key} that gives {}.", goal.wording))];
    blocks.extend(method(&search.odds, TrialOrigin::RunPerValue));

    let mut listed = vec![*best];
    listed.extend(values_to_list(search, result.tried.range(..best).rev()));
    listed.extend(values_to_list(search, result.tried.range(best + 1..)));
    let rows = listed.into_iter().sorted().map(|index| {
        let is_enough = goal.surplus(result.tried[&index]) >= 0.0;
        vec![value(index), figure(index), if is_enough { "yes" } else { "no" }.to_owned()]
    });
    let head = [key.as_str(), if goal.is_chance() { "Chance" } else { "Mean" }, "Enough?"];
    blocks.push(Block::Grid(TextGrid::new(head, rows, [2])));

    blocks.push(Block::Verdict(match result.least {
        Some(least) => format!("{key} = {} gives {}.", value(least), figure(*best)),
        None => format!(
            "No value tried from {} to {} is enough. The nearest, {}, gives {}.",
            value(0),
            value(search.value_count - 1),
            value(*best),
            figure(*best)
        ),
    }));
    blocks.push(Block::Text(search.scenario.summary()));

    if let Some(perhaps) = result.perhaps.filter(|&perhaps| Some(perhaps) != result.surely) {
        let surely = result.surely.map_or("no value".to_owned(), value);
        blocks.push(Block::Aside(format!(
            "Within noise, {} may be enough; {surely} is beyond doubt. More trials narrow this.",
            value(perhaps)
        )));
    }
    Document { title: "The least that will do".to_owned(), blocks }
}

/// Picks a few of the values that were `tried` on one side of the best, which come nearest first.
/// In a long range, it skips those whose figures differ by little more than noise, and so show no trend.
fn values_to_list<'a>(search: &Search, tried: impl Iterator<Item = (&'a u64, &'a Estimate)>) -> Vec<u64> {
    const MAX_LISTED: usize = 4;
    const MIN_GAP_IN_MARGINS: f64 = 4.0;
    let is_short_range = search.value_count <= SearchResult::ONE_BY_ONE;
    let mut last_listed = search.result.tried[&search.best].value;
    let mut listed = Vec::new();
    for (&index, figure) in tried {
        if is_short_range || (figure.value - last_listed).abs() > MIN_GAP_IN_MARGINS * figure.margin {
            listed.push(index);
            last_listed = figure.value;
        }
    }
    listed.truncate(MAX_LISTED);
    listed
}
