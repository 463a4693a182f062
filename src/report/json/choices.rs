//! A player's own choices in a fight, for programs.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::dice::{ChoiceOption, MadeChoice};

pub fn choices(made: &[MadeChoice]) -> Value {
    made.iter().map(choice).collect()
}

/// The total for each side. It is null if the options had no worths.
pub fn costs(made: &[MadeChoice]) -> Value {
    let total = |side: &String| {
        let cost = MadeChoice::total_cost(made.iter().filter(|one| one.choice.side == *side));
        (side.clone(), json!(cost.map(|cost| cost.value)))
    };
    made.iter().map(|one| &one.choice.side).unique().map(total).collect::<Map<_, _>>().into()
}

fn choice(made: &MadeChoice) -> Value {
    let choice = &made.choice;
    json!({
        "side": choice.side,
        "question": choice.question,
        "situation": choice.situation,
        "secret": choice.is_secret,
        "options": choice.options.iter().map(option).collect_vec(),
        "taken": made.taken().map(|taken| &choice.options[taken].name),
        "cost": made.cost().map(|cost| cost.value),
    })
}

fn option(option: &ChoiceOption) -> Value {
    json!({
        "name": option.name,
        "worth": option.worth.map(|worth| worth.value),
        "interval": option.worth.map(|worth| [worth.value - worth.margin, worth.value + worth.margin]),
        "share": option.share,
    })
}
