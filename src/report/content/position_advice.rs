//! The options in a fight that is under way, best first.

use crate::analysis::RankedOptions;
use crate::game::TextGrid;
use crate::report::Block;
use crate::text::capital;

pub fn ranked_options(RankedOptions { choice, orders }: &RankedOptions) -> Vec<Block> {
    let row = |option: usize| {
        let typed = if orders[option].is_empty() { "Enter".to_owned() } else { orders[option].join(", ") };
        vec![choice.options[option].name.clone(), choice.worth_text(option).unwrap_or_default(), typed]
    };
    let measure = choice.measure.as_ref().map_or("", |measure| &measure.wording);
    vec![
        Block::Text(format!("{} {}", choice.situation, choice.question)),
        Block::Grid(TextGrid::new(
            ["Best first", "Worth", "Type"],
            choice.ranking().into_iter().map(row),
            [0, 2],
        )),
        Block::Aside(format!(
            "{}, with good orders later. ± is a 95% confidence interval.",
            capital(measure)
        )),
    ]
}
