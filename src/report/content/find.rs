//! The least value of a key that reaches a goal.

use itertools::Itertools;

use super::method;
use crate::game::TextGrid;
use crate::odds::{Estimate, Goal, Odds, SearchResult};
use crate::report::{Block, Document};
use crate::scenario::{Scenario, SearchValues};
use crate::text::signs;

/// A search that is over.
pub struct SearchReport<'a> {
    pub ladder: &'a SearchValues<'a>,
    pub goal: &'a Goal,
    pub found: SearchResult,
    /// With the value found, or else the one that came nearest.
    pub scenario: Scenario,
    pub odds: Odds,
}

pub fn document(SearchReport { ladder, goal, found, scenario, odds }: &SearchReport) -> Document {
    let (key, name) = (ladder.key(), |value| signs(&ladder.name(value)));
    let shown = |figure: Estimate| {
        if goal.is_chance() { figure.percent().with_unit("%") } else { figure.to_string() }
    };
    let best = found.best(goal);
    let mut blocks = vec![Block::Text(format!("The least {key} that gives {}.", goal.wording))];
    blocks.extend(method(odds, Some(" for each value")));

    // Values far apart show the slope, which neighbours cannot.
    let spaced = |values: &mut dyn Iterator<Item = (&u64, &Estimate)>| {
        let mut last = found.tried[&best].value;
        let apart = values.filter(|(_, figure)| {
            let is_apart = ladder.count() <= SearchResult::ONE_BY_ONE
                || (figure.value - last).abs() > 4.0 * figure.margin;
            last = if is_apart { figure.value } else { last };
            is_apart
        });
        apart.take(4).map(|tried| *tried.0).collect_vec()
    };
    let values = [
        spaced(&mut found.tried.range(..best).rev()),
        vec![best],
        spaced(&mut found.tried.range(best + 1..)),
    ]
    .concat();
    let row = |value: u64| {
        let figure = found.tried[&value];
        vec![name(value), shown(figure), (if goal.surplus(figure) >= 0.0 { "yes" } else { "no" }).to_owned()]
    };
    blocks.push(Block::Grid(TextGrid::new(
        [key, if goal.is_chance() { "Chance" } else { "Mean" }, "Enough?"],
        values.into_iter().sorted().map(row),
        [2],
    )));

    let figure = shown(found.tried[&best]);
    blocks.push(Block::Verdict(match found.least {
        Some(least) => format!("{key} = {} gives {figure}.", name(least)),
        None => format!(
            "No value tried from {} to {} is enough. The nearest, {}, gives {figure}.",
            name(0),
            name(ladder.count() - 1),
            name(best)
        ),
    }));
    blocks.push(Block::Text(scenario.summary()));
    if let Some(perhaps) = found.perhaps.filter(|&perhaps| Some(perhaps) != found.surely) {
        let surely = found.surely.map_or("no value is beyond doubt".to_owned(), |surely| {
            format!("{} is beyond doubt", name(surely))
        });
        blocks.push(Block::Aside(format!(
            "Within noise, {} may be enough; {surely}. More trials narrow this.",
            name(perhaps)
        )));
    }
    Document { title: "The least that will do".to_owned(), blocks }
}
