//! What a player is told of their own choices: what each option is worth, and afterwards what the choices cost.

use itertools::Itertools;

use crate::dice::{Choice, MadeChoice, Measure, Worth};
use crate::game::TextGrid;
use crate::odds::{Estimate, chance_text};
use crate::report::Block;
use crate::sorting::SharedSorted;
use crate::text::{capital, count};

/// A side's name in a sentence.
pub fn side_name(side: &str) -> String {
    side.replace('_', " ")
}

/// An option's name, as the log has it.
pub fn option_name(choice: &Choice, option: usize) -> String {
    choice.options[option].name.replace('_', " ")
}

/// The rules' own question, or a plain one if they give none.
pub fn question(choice: &Choice) -> String {
    if choice.question.is_empty() { "Which option?".to_owned() } else { capital(&choice.question) }
}

/// An amount of an aim's figure, which for a chance is in percentage points.
pub fn amount(measure: &Measure, Worth { value, margin }: Worth) -> String {
    let estimate = if margin == 0.0 { Estimate::exact(value) } else { Estimate::new(value, margin) };
    if !measure.is_chance {
        return estimate.with_unit("");
    }
    let points = estimate.points().with_unit("");
    format!("{points} point{}", if points == "1" { "" } else { "s" })
}

/// How often the game's own play takes an option of a secret choice.
pub fn share(choice: &Choice, option: usize) -> String {
    chance_text(Estimate::exact(choice.options[option].share), 0)
}

/// What the player must know to read the worths of a secret choice.
pub const SECRET: &str = "The other side chooses at the same time, unseen. Each figure is against its own play, \
    so all the options that best play mixes are worth the same.";

pub const NO_WORTHS: &str =
    "The options have no figures, since the side has no aim or they take too long to estimate.";

/// A situation is too long for a grid, so only those of the costliest choices are told.
const SITUATIONS_TOLD: usize = 3;

/// A choice that gave something away.
struct CostlyChoice<'a> {
    /// Among its side's, from 1.
    number: usize,
    made: &'a MadeChoice,
    cost: Worth,
}

/// For each side that the player chose for, the choices that gave something away and their total.
pub fn costs(made: &[MadeChoice]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for side in made.iter().map(|one| &one.choice.side).unique() {
        blocks.extend(costs_of_side(side, &made.iter().filter(|one| one.choice.side == *side).collect_vec()));
    }
    blocks
}

fn costs_of_side(side: &str, made: &[&MadeChoice]) -> Vec<Block> {
    let opening = format!("You made {} for {}", count(made.len() as u64, "choice"), side_name(side));
    let measure = made.iter().find_map(|one| one.choice.measure.as_ref());
    let (Some(measure), Some(total)) = (measure, MadeChoice::total_cost(made.iter().copied())) else {
        return vec![Block::Text(format!("{opening}. {NO_WORTHS}"))];
    };
    let costly = (1..).zip(made).filter_map(|(number, made)| {
        let cost = made.cost().filter(|cost| cost.value > 0.0)?;
        Some(CostlyChoice { number, made, cost })
    });
    let costly = costly.collect_vec();
    if costly.is_empty() {
        return vec![Block::Text(format!("{opening}, and gave nothing away."))];
    }
    let which = match (costly.len(), made.len()) {
        (1, 1) => "It".to_owned(),
        (costly, all) if costly == all => "They".to_owned(),
        (costly, _) => format!("{costly} of them"),
    };
    let in_all = if costly.len() > 1 { " in all" } else { "" };
    let sum =
        format!("{opening}. {which} cost {}{in_all}, in the {}.", amount(measure, total), measure.wording);
    let rows = costly.iter().map(|choice| choice.row(measure));
    let mut blocks =
        vec![Block::Text(sum), Block::Grid(TextGrid::new(["Choice", "Taken", "Best", "Cost"], rows, [1, 2]))];
    let costliest = costly.iter().shared_sorted_by(|one, other| other.cost.value.total_cmp(&one.cost.value));
    blocks.extend(costliest.take(SITUATIONS_TOLD).map(|choice| Block::Aside(choice.situation())));
    blocks
}

impl CostlyChoice<'_> {
    fn row(&self, measure: &Measure) -> Vec<String> {
        let name = |option| option_name(&self.made.choice, option);
        vec![
            self.number.to_string(),
            self.made.taken().map_or_else(|| "(left to the game)".to_owned(), name),
            name(self.made.choice.ranking()[0]),
            amount(measure, self.cost),
        ]
    }

    fn situation(&self) -> String {
        let choice = &self.made.choice;
        format!("Choice {}: {} {}", self.number, question(choice), capital(&choice.situation))
            .trim_end()
            .to_owned()
    }
}
