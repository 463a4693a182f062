//! The report of advice: for each side its card, and what that gives away.

use super::ReportSubject;
use crate::analysis::PlayAdvice;
use crate::dice::{Measure, Worth};
use crate::game::{ChoiceGrid, SideAdvice, TextGrid, card};
use crate::odds::Estimate;
use crate::report::{Block, Document};
use crate::text::{capital, count};

/// A gain below this share of the figures is only rounding.
const NO_GAIN: f64 = 1e-9;

const THREAT: &str = "A figure beats best play here only because another side, if it is sure of that play, changes its own. Best play makes no threat or promise that it would not want to keep.";

pub fn document(advice: &PlayAdvice) -> Document {
    let subject = ReportSubject::from(&advice.scenario);
    let mut blocks = subject.introduction();
    blocks.push(Block::Aside(match advice.sides.iter().map(|side| side.trials).max() {
        Some(0) | None => "These figures are exact. A card's figure comes from playing by it.".to_owned(),
        Some(trials) => format!(
            "These figures are estimates, from {} each that the search did not see, seed {}. ± is a 95% confidence interval.",
            count(trials, "trial"),
            advice.seed
        ),
    }));
    // A built-in game's lines are standing orders, which all hold at once.
    if advice.sides.iter().any(|side| side.first_name == SideAdvice::FIRST_OPTION) {
        blocks.push(Block::Aside(card::HOW_TO_FOLLOW.to_owned()));
    }
    blocks.extend(advice.sides.iter().flat_map(side));
    Document { title: subject.title("advice"), blocks }
}

fn side(advice: &SideAdvice) -> Vec<Block> {
    let measure = &advice.aim.measure;
    let best = if advice.trials == 0 { "Best play" } else { "Best play found" };
    let given = advice.given_card.map(|worth| ("The card that you gave", worth));
    let plays = [(best, advice.best), ("This card", advice.card_figure)]
        .into_iter()
        .chain(given)
        .chain([(advice.first_name, advice.first)]);
    let rows = plays.map(|(play, worth)| vec![play.to_owned(), figure(measure, worth)]);
    let heading = format!("{}: {}", capital(&advice.side.replace('_', " ")), advice.aim.text);
    let mut blocks = vec![Block::Heading(heading)];
    if !advice.card.is_empty() {
        blocks.push(Block::Card { title: card::title(&advice.side), lines: advice.card.clone() });
    }
    blocks.push(Block::Grid(TextGrid::new(["Play".to_owned(), figure_heading(measure)], rows, [0])));
    blocks.push(Block::Verdict(verdict(advice)));
    blocks.extend(advice.given_card.map(|given| Block::Text(given_cards_verdict(advice, given))));
    let is_exact = advice.trials == 0;
    if is_exact && [advice.first, advice.card_figure].iter().any(|&own| loss(measure, own, advice.best) > 0.0)
    {
        blocks.push(Block::Text(THREAT.to_owned()));
    }
    blocks.extend(advice.findings.iter().cloned().map(Block::Text));
    for ChoiceGrid { title, grid, key } in &advice.grids {
        blocks.extend([Block::Heading(title.clone()), Block::Grid(grid.clone()), Block::Aside(key.clone())]);
    }
    blocks
}

/// The side's heading has the aim already, so a long one is not spelled out again.
fn figure_heading(measure: &Measure) -> String {
    const MOST_CHARACTERS: usize = 60;
    let is_short = measure.wording.chars().count() <= MOST_CHARACTERS;
    capital(if is_short {
        &measure.wording
    } else if measure.is_chance {
        "chance"
    } else {
        "mean"
    })
}

fn figure(measure: &Measure, Worth { value, margin }: Worth) -> String {
    let estimate = if margin == 0.0 { Estimate::exact(value) } else { Estimate::new(value, margin) };
    if measure.is_chance {
        estimate.within(0.0, 1.0).percent().with_unit("%")
    } else {
        estimate.with_unit("")
    }
}

/// How much worse a figure is than a better one. It is 0 if that is only rounding.
fn loss(measure: &Measure, better: Worth, figure: Worth) -> f64 {
    let loss = measure.gain(better.value, figure.value);
    if loss.abs() <= NO_GAIN * better.value.abs().max(figure.value.abs()) { 0.0 } else { loss }
}

fn amount(measure: &Measure, loss: f64, margin: f64) -> String {
    let amount = Estimate::new(loss, margin);
    if measure.is_chance { amount.points().rounded() + " points" } else { amount.rounded() }
}

/// What the card keeps of the gain of best play, and what it gives away.
fn verdict(SideAdvice { aim, best, first, card_figure, first_name, trials, .. }: &SideAdvice) -> String {
    let measure = &aim.measure;
    let [gain, loss] = [first, card_figure].map(|&figure| loss(measure, *best, figure));
    let naive = if *first_name == SideAdvice::FIRST_OPTION {
        "always taking the first option".to_owned()
    } else {
        first_name.to_lowercase()
    };
    let is_a_threat = *trials == 0 && gain < 0.0;
    if !is_a_threat && gain <= best.margin.min(first.margin) {
        let beyond = if best.margin > 0.0 { " by more than the margins" } else { "" };
        return format!("No play beats {naive}{beyond}.");
    }
    if loss <= 0.0 {
        let found = if best.margin > 0.0 { " that was found" } else { "" };
        return format!("The card is as good as the best play{found}.");
    }
    let amount = amount(measure, loss, card_figure.margin);
    if is_a_threat {
        return format!("The card gives away {amount}.");
    }
    let kept = (100.0 * (1.0 - loss / gain + NO_GAIN)).floor().clamp(0.0, 99.0);
    format!("The card gives away {amount}, and keeps {kept}% of what best play gains over {naive}.")
}

fn given_cards_verdict(SideAdvice { aim, best, .. }: &SideAdvice, given: Worth) -> String {
    let loss = loss(&aim.measure, *best, given);
    if loss <= given.margin {
        let within = if given.margin > 0.0 { ", within the margins" } else { "" };
        return format!("Your own card gives nothing away{within}.");
    }
    format!("Your own card gives away {}.", amount(&aim.measure, loss, given.margin))
}
