//! A search's result for programs.

use itertools::Itertools;
use serde_json::{Value, json};

use super::envelope::VERSION;
use crate::analysis::Search;
use crate::odds::{Dip, Estimate, Goal};
use crate::report::ReportSubject;

/// `goal`, and each value's `figure` and `interval`, are those of the first goal.
pub fn search(search: &Search) -> Value {
    let result = &search.result;
    let value = |index: u64| {
        let text = search.value(index);
        text.parse::<serde_json::Number>().map_or(text.into(), Value::Number)
    };
    let goal = |goal: &Goal| json!({"wording": goal.wording, "figure": goal.noun(), "level": goal.level});
    let figure = |figure: &Estimate| json!({"figure": figure.value, "interval": figure.interval()});
    let dip = |Dip { goal, from, to }| json!({"goal": goal, "from": value(from), "to": value(to)});

    let mut tried = Vec::new();
    for (&index, found) in &result.tried {
        tried.push(json!({
            "value": value(index),
            "figure": found.figures[0].value,
            "interval": found.figures[0].interval(),
            "figures": found.figures.iter().map(figure).collect_vec(),
            "endless": found.endless.map_or(0.0, |chance| chance.value),
            "trials": found.trials,
            "enough": found.is_enough(&result.goals),
            "within_noise": found.is_within_noise(&result.goals),
        }));
    }
    json!({
        "version": VERSION,
        "key": search.key,
        "goal": goal(&result.goals[0]),
        "goals": result.goals.iter().map(goal).collect_vec(),
        "least": result.least.map(value),
        "perhaps": result.perhaps().map(value),
        "surely": result.surely().map(value),
        "exhaustive": result.untried_count() == 0,
        "untried": result.untried_count(),
        "fails_again": result.fails_again().map(value),
        "dips": result.dips().map(dip).collect_vec(),
        "tried": tried,
        "odds": super::odds(&ReportSubject::from(&search.scenario), &search.odds),
    })
}
