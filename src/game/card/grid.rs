//! Draws the best play as a grid, for a choice that hangs on two numbers.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::actions::{Candidate, candidates};
use super::features::{NumberFact, number_facts};
use super::learning::by_question;
use super::wording::heading;
use super::{Action, Example};
use crate::game::{ChoiceGrid, TextGrid};
use crate::sorting::{SharedSort, SharedSorted};
use crate::text::{capital, join, minus};

/// Two numbers decide a choice if going by them alone wins back this share of what going by nothing gives away.
const DECIDING_SHARE: f64 = 0.95;

/// The facts that are tried, two at a time.
const MOST_FACTS: usize = 24;

/// An axis with more values than these is drawn in steps.
const MOST_ROWS: usize = 24;
const MOST_COLUMNS: usize = 14;

/// An action's name is its own code if all are this short.
const LONGEST_CODE: usize = 4;

/// For each question that has one. The examples should cover every position, even those that best play avoids.
pub fn choice_grids(examples: &[Example]) -> Vec<ChoiceGrid> {
    by_question(examples)
        .into_iter()
        .filter_map(|(question, examples)| choice_grid(question, &examples))
        .collect()
}

/// For each cell, the action that gives away least there, and how much.
fn best_by_cell(
    actions: &[Candidate],
    cells: impl Iterator<Item = (usize, usize)>,
) -> BTreeMap<(usize, usize), (usize, f64)> {
    let mut losses: HashMap<(usize, usize), Vec<f64>> = HashMap::default();
    for (example, cell) in cells.enumerate() {
        let first_loss = actions[0].losses[example].unwrap_or(0.0);
        let sums = losses.entry(cell).or_insert_with(|| vec![0.0; actions.len()]);
        // An action that is not on offer must not win a tie.
        let loss = |action: &Candidate| {
            action.losses[example].unwrap_or(first_loss + f64::MIN_POSITIVE.max(first_loss * 1e-9))
        };
        sums.iter_mut().zip(actions).for_each(|(sum, action)| *sum += loss(action));
    }
    // The first action names no option, so it is the last resort.
    let least = |sums: Vec<f64>| {
        (usize::from(sums.len() > 1)..sums.len())
            .map(|action| (action, sums[action]))
            .min_by(|one, other| one.1.total_cmp(&other.1))
    };
    losses.into_iter().filter_map(|(cell, sums)| Some((cell, least(sums)?))).collect()
}

/// The cells whose action is beaten, or not on offer, in one of their examples, however rare that is.
fn cells_with_exceptions(
    actions: &[Candidate],
    examples: &[&Example],
    cells: impl Iterator<Item = (usize, usize)>,
    best: &BTreeMap<(usize, usize), (usize, f64)>,
) -> HashSet<(usize, usize)> {
    const ROUNDING: f64 = 1e-9;
    let is_exception = |(example, cell): &(usize, (usize, usize))| {
        let least = actions.iter().filter_map(|action| action.losses[*example]).fold(f64::MAX, f64::min);
        let own = actions[best[cell].0].losses[*example];
        own.is_none_or(|own| own > least + ROUNDING * examples[*example].weight)
    };
    cells.enumerate().filter(is_exception).map(|(_, cell)| cell).collect()
}

/// The values of a fact, in steps.
struct Axis {
    labels: Vec<String>,
    /// Of each example.
    steps: Vec<usize>,
}

impl Axis {
    fn new(fact: &NumberFact, most_steps: usize) -> Self {
        let values = fact
            .values
            .iter()
            .copied()
            .filter(|value| !value.is_nan())
            .shared_sorted_by(f64::total_cmp)
            .dedup()
            .collect_vec();
        let step_length = values.len().div_ceil(most_steps).max(1);
        let number = |value: f64| minus((value * 100.0).round() / 100.0);
        let label = |step: &[f64]| match *step {
            [first, .., last] => {
                format!("{}{}{}", number(first), if first < 0.0 { " to " } else { "–" }, number(last))
            }
            _ => number(step[0]),
        };
        let mut labels = values.chunks(step_length).map(label).collect_vec();
        if let (true, Some(last)) = (fact.is_capped, labels.last_mut()) {
            last.push('+');
        }
        let missing = labels.len();
        let step = |value: &f64| {
            if value.is_nan() { missing } else { values.partition_point(|own| own < value) / step_length }
        };
        let steps = fact.values.iter().map(step).collect_vec();
        labels.extend(steps.contains(&missing).then(|| "none".to_owned()));
        Self { labels, steps }
    }

    fn cells<'a>(&'a self, columns: &'a Self) -> impl Iterator<Item = (usize, usize)> {
        self.steps.iter().copied().zip(columns.steps.iter().copied())
    }
}

fn choice_grid(question: &str, examples: &[&Example]) -> Option<ChoiceGrid> {
    let mut actions = candidates(examples, []);
    // A grid keeps to one die.
    actions.retain(|own| !matches!(&own.action, Action::Roll(faces) if faces.iter().map(|(_, count)| count).sum::<u32>() != 6));
    let facts = number_facts(examples);
    let axes = facts.iter().take(MOST_FACTS).map(|fact| Axis::new(fact, usize::MAX)).collect_vec();
    let loss = |cells: &mut dyn Iterator<Item = (usize, usize)>| {
        best_by_cell(&actions, cells).values().map(|(_, loss)| loss).sum::<f64>()
    };
    let (blind_loss, least_loss) =
        (loss(&mut examples.iter().map(|_| (0, 0))), loss(&mut (0..examples.len()).map(|own| (own, 0))));
    let pairs = (0..axes.len())
        .tuple_combinations()
        .map(|(one, other)| (loss(&mut axes[one].cells(&axes[other])), [one, other]));
    // Of pairs that tell the same, the first has the plainest facts.
    let rounding = 1e-9 * blind_loss.abs();
    let (pair_loss, mut pair) =
        pairs.reduce(|best, other| if other.0 < best.0 - rounding { other } else { best })?;
    let share = (blind_loss - pair_loss) / (blind_loss - least_loss);
    let is_needed = |&fact: &usize| loss(&mut axes[fact].cells(&axes[fact])) > pair_loss + rounding;
    if share < DECIDING_SHARE || !pair.iter().all(is_needed) {
        return None;
    }

    pair.shared_sort_by_key(|&fact| std::cmp::Reverse(axes[fact].labels.len()));
    let [row_fact, column_fact] = pair.map(|fact| &facts[fact]);
    let (rows, columns) = (Axis::new(row_fact, MOST_ROWS), Axis::new(column_fact, MOST_COLUMNS));
    let best = best_by_cell(&actions, rows.cells(&columns));
    let used = best.values().map(|&(action, _)| action).shared_sorted().dedup().collect_vec();
    let names =
        used.iter().map(|&action| actions[action].action.wording().replace(['“', '”'], "")).collect_vec();
    let codes = codes(&names);
    let with_exceptions = cells_with_exceptions(&actions, examples, rows.cells(&columns), &best);
    let cell = |row: usize, column: usize| {
        let Some((action, _)) = best.get(&(row, column)) else { return String::new() };
        let mark = if with_exceptions.contains(&(row, column)) { "*" } else { "" };
        format!("{}{mark}", codes[used.partition_point(|own| own < action)])
    };
    let cells = rows.labels.iter().enumerate().map(|(row, label)| {
        std::iter::once(label.clone())
            .chain((0..columns.labels.len()).map(|column| cell(row, column)))
            .collect()
    });

    let mut key = format!("Down: {}. Across: {}.", row_fact.name, column_fact.name);
    let coded = codes.iter().zip(&names).filter(|(code, name)| code != name).shared_sorted();
    key += &coded.map(|(code, name)| format!(" {code}: {name}.")).join("");
    if !with_exceptions.is_empty() {
        key += " A star marks what is best on the whole, but not in every position that the cell covers.";
    }
    Some(ChoiceGrid {
        title: format!(
            "{} The best option, by {}",
            heading(question),
            join([&row_fact.name, &column_fact.name], "and")
        ),
        grid: TextGrid::new(std::iter::once("").chain(columns.labels.iter().map(String::as_str)), cells, [0]),
        key,
    })
}

/// The names themselves if all are short, or else their initials if those differ, or else letters for all but numbers.
fn codes(names: &[String]) -> Vec<String> {
    let initials = names
        .iter()
        .map(|name| {
            capital(&name.chars().filter(|letter| letter.is_alphabetic()).take(1).collect::<String>())
        })
        .collect_vec();
    if names.iter().all(|name| name.chars().count() <= LONGEST_CODE) {
        names.to_vec()
    } else if initials.iter().all_unique()
        && !names.iter().any(|name| name.starts_with(|first: char| !first.is_alphabetic()))
    {
        initials
    } else {
        let mut letters = ('A'..='Z').chain('a'..='z').map(String::from);
        let code = |name: &String| match name.parse::<f64>() {
            Ok(_) => name.clone(),
            Err(_) => letters.next().unwrap_or(name.clone()),
        };
        names.iter().map(code).collect()
    }
}
