//! Lists regiments in a sentence.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::text::{count, join};

/// A regiment's name, and its state's if it has one.
pub type NameAndState<'a> = (&'a str, Option<&'a str>);

/// A summary counts more regiments than this, and does not name them.
const MOST_IN_A_SUMMARY: usize = 3;

/// A list of more names than this is too long to read aloud.
const MOST_IN_A_STORY: usize = 40;

/// A few regiments by their names, or more by their number.
pub fn names_or_count(regiments: &[NameAndState]) -> String {
    if regiments.len() <= MOST_IN_A_SUMMARY {
        return all_names(regiments);
    }
    of_state(&count(regiments.len() as u64, "regiment"), shared_state(regiments))
}

/// Every regiment by its name. A state that they all share is named once, and so is a name that several have.
/// Too many to name are grouped by state.
pub fn all_names(regiments: &[NameAndState]) -> String {
    let mut namesakes: IndexMap<NameAndState, u64> = IndexMap::new();
    for &regiment in regiments {
        *namesakes.entry(regiment).or_default() += 1;
    }
    if namesakes.len() > MOST_IN_A_STORY {
        return by_state(regiments);
    }
    let shared_state = shared_state(regiments);
    let names = namesakes.into_iter().map(|((name, state), number)| {
        let name = of_state(name, state.filter(|_| shared_state.is_none()));
        if number == 1 { name } else { format!("{} called {name}", count(number, "regiment")) }
    });
    of_state(&join(names, "and"), shared_state)
}

/// Names the first regiment of each state, and counts the rest: "Red Host with 59 other regiments of Avaria".
fn by_state(regiments: &[NameAndState]) -> String {
    let mut states: IndexMap<Option<&str>, Vec<&str>> = IndexMap::new();
    for &(name, state) in regiments {
        states.entry(state).or_default().push(name);
    }
    let others = |number: usize| count(number as u64, "other regiment");
    let mut groups = Vec::new();
    for (&state, names) in states.iter().take(MOST_IN_A_STORY) {
        let group = match names.len() - 1 {
            0 => names[0].to_owned(),
            rest => format!("{} with {}", names[0], others(rest)),
        };
        groups.push(of_state(&group, state));
    }
    let left_out: usize = states.values().skip(MOST_IN_A_STORY).map(Vec::len).sum();
    if left_out > 0 {
        groups.push(others(left_out));
    }
    join(groups, "and")
}

fn shared_state<'a>(regiments: &[NameAndState<'a>]) -> Option<&'a str> {
    regiments.iter().map(|&(_, state)| state).all_equal_value().ok().flatten()
}

/// As in "Red Host of Avaria".
pub fn of_state(names: &str, state: Option<&str>) -> String {
    state.map_or_else(|| names.to_owned(), |state| format!("{names} of {state}"))
}
