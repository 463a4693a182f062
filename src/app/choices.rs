//! A choice as the app shows it: its options, each with its worth and the orders that take it.

use serde::Serialize;

use crate::dice::Choice;
use crate::report::choices;
use crate::sorting::SharedSort;
use crate::text::capital;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChoiceView {
    /// As a heading.
    side: String,
    question: String,
    situation: String,
    /// In the order of the rules.
    options: Vec<OptionView>,
    /// The indices of the options, best first.
    ranking: Vec<usize>,
    /// How to read the worths.
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OptionView {
    name: String,
    /// Empty if the side has no aim.
    worth: String,
    /// How it stands beside the best option, or how often to take it.
    remark: String,
    /// To add to the fight's orders.
    orders: Vec<String>,
}

impl ChoiceView {
    /// `orders` has those of each option.
    pub fn new(choice: &Choice, orders: impl IntoIterator<Item = Vec<String>>) -> Self {
        let option = |(index, orders): (usize, _)| OptionView {
            name: capital(&choices::option_name(choice, index)),
            worth: choice.worth_text(index).unwrap_or_default(),
            remark: remark(choice, index),
            orders,
        };
        Self {
            side: capital(&choices::side_name(&choice.side)),
            question: choices::question(choice),
            situation: capital(&choice.situation),
            options: orders.into_iter().enumerate().map(option).collect(),
            ranking: ranking(choice),
            notes: notes(choice),
        }
    }

    pub fn with_note(mut self, note: &str) -> Self {
        self.notes.push(note.to_owned());
        self
    }
}

/// Of options that are worth the same, the one that the game's own play takes most often is first.
fn ranking(choice: &Choice) -> Vec<usize> {
    let (cost, share) =
        (|option| choice.cost(option).unwrap_or(0.0), |option: usize| choice.options[option].share);
    let mut ranking = choice.ranking();
    ranking.shared_sort_by(|&one, &other| {
        cost(one).total_cmp(&cost(other)).then(share(other).total_cmp(&share(one)))
    });
    ranking
}

fn remark(choice: &Choice, option: usize) -> String {
    let (Some(measure), Some(cost)) = (&choice.measure, choice.cost_with_margin(option)) else {
        return String::new();
    };
    if cost.value > 0.0 {
        format!("Gives away {}", choices::amount(measure, cost))
    } else if choice.is_secret {
        format!("Take it {} of the time", choices::share(choice, option))
    } else {
        "Best".to_owned()
    }
}

fn notes(choice: &Choice) -> Vec<String> {
    let Some(measure) = &choice.measure else {
        return vec![choices::NO_WORTHS.to_owned()];
    };
    let mut notes = vec![format!("Each figure is the {}, if you take that option.", measure.wording)];
    if choice.options.iter().any(|option| option.worth.is_some_and(|worth| worth.margin > 0.0)) {
        notes.push("They are estimates, and ± is a 95% confidence interval.".to_owned());
    }
    notes.extend(choice.is_secret.then(|| choices::SECRET.to_owned()));
    notes
}
