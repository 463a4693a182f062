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
        blocks.push(Block::Aside(
            "At each choice, follow the first line that applies, and whose option is on offer.".to_owned(),
        ));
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
    let mut blocks = vec![
        Block::Heading(format!("{}: {}", capital(&advice.side.replace('_', " ")), advice.aim.text)),
        card(&advice.side, &advice.card),
        Block::Grid(TextGrid::new(["Play".to_owned(), figure_heading(measure)], rows, [0])),
        Block::Verdict(verdict(advice)),
    ];
    blocks.extend(advice.findings.iter().cloned().map(Block::Text));
    for ChoiceGrid { title, grid, key } in &advice.grids {
        blocks.extend([Block::Heading(title.clone()), Block::Grid(grid.clone()), Block::Aside(key.clone())]);
    }
    blocks
}

pub fn card(side: &str, lines: &[String]) -> Block {
    Block::Card { title: card::title(side), lines: lines.to_vec() }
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

/// What the card keeps of the gain of best play, and what it gives away.
fn verdict(SideAdvice { aim, best, first, card_figure, first_name, .. }: &SideAdvice) -> String {
    let measure = &aim.measure;
    let (gain, loss) = (measure.gain(best.value, first.value), measure.gain(best.value, card_figure.value));
    let rounding = NO_GAIN * best.value.abs().max(first.value.abs());
    let naive = if *first_name == SideAdvice::FIRST_OPTION {
        "always taking the first option".to_owned()
    } else {
        first_name.to_lowercase()
    };
    if gain <= rounding.max(best.margin.min(first.margin)) {
        let beyond = if best.margin > 0.0 { " by more than the margins" } else { "" };
        return format!("No play beats {naive}{beyond}.");
    }
    if loss <= rounding {
        let found = if best.margin > 0.0 { " that was found" } else { "" };
        return format!("The card is as good as the best play{found}.");
    }
    let amount = Estimate::new(loss, card_figure.margin);
    let amount = if measure.is_chance { amount.points().rounded() + " points" } else { amount.rounded() };
    let kept = (100.0 * (1.0 - loss / gain)).floor().max(0.0);
    format!("The card gives away {amount}, and keeps {kept}% of what best play gains over {naive}.")
}
