//! The report of the best army for the money.

use itertools::Itertools;

use super::ReportSubject;
use crate::analysis::{BoughtArmy, Purchase};
use crate::game::TextGrid;
use crate::report::{Audience, Block, Document};
use crate::text::{capital, count, join, percentage, thousands};

pub fn document(purchase: &Purchase) -> Document {
    let mut blocks =
        vec![Block::Text(question(purchase)), Block::Verdict(answer(purchase)), Block::Grid(grid(purchase))];
    blocks.extend(coverage(purchase));
    blocks.push(Block::Aside(method(purchase)));
    blocks.push(Block::Aside(costs(purchase)));
    let subject = ReportSubject::from(&purchase.scenario);
    blocks.push(Block::Aside(subject.summary_with_play()));
    blocks.extend(subject.notes.into_iter().map(Block::Warning));
    let title = if purchase.chance.is_some() {
        "The cheapest army that will do"
    } else {
        "The best army for the money"
    };
    Document { title: title.to_owned(), blocks }
}

pub fn units(purchase: &Purchase, army: &BoughtArmy) -> String {
    purchase.labels.army(army.units.iter().map(|(kind, count)| (kind.as_str(), *count as i64)))
}

fn question(Purchase { key, aim, points, chance, .. }: &Purchase) -> String {
    let budget = points.map(|points| format!(" with up to {points} points")).unwrap_or_default();
    let (wording, extreme) =
        (&aim.measure.wording, if aim.measure.is_less_better { "lowest" } else { "highest" });
    match chance {
        Some(chance) => format!("Buying {key}{budget}, for a {wording} of {} or more.", percentage(*chance)),
        None => format!("Buying {key}{budget}, for the {extreme} {wording}."),
    }
}

fn answer(purchase: &Purchase) -> String {
    let best = &purchase.armies[0];
    if purchase.aim.measure.is_chance && best.figure.value == 0.0 {
        return format!(
            "No army {}has a chance.",
            if purchase.is_exhaustive { "" } else { "that was tried " }
        );
    }
    let gives = format!(
        "{}, for {} points, gives {}.",
        units(purchase, best),
        best.cost,
        purchase.aim.measure.show(best.figure)
    );
    match (purchase.is_enough, purchase.is_exhaustive) {
        (true, _) => gives,
        (false, true) => format!("No army is enough. The nearest, {gives}"),
        (false, false) => format!("No army that was tried is enough. The nearest, {gives}"),
    }
}

fn grid(purchase: &Purchase) -> TextGrid {
    let measure = &purchase.aim.measure;
    let row =
        |army: &BoughtArmy| vec![units(purchase, army), army.cost.to_string(), measure.show(army.figure)];
    TextGrid::new(
        ["Army", "Cost", if measure.is_chance { "Chance" } else { "Mean" }],
        purchase.armies.iter().map(row),
        [0],
    )
}

/// Says whether the answer is known to be the best.
fn coverage(purchase: &Purchase) -> Vec<Block> {
    let (tried, best) =
        (thousands(purchase.tried), if purchase.chance.is_some() { "cheapest" } else { "best" });
    if purchase.is_exhaustive {
        let which = if purchase.chance.is_some() && purchase.is_enough { " that costs no more" } else { "" };
        let claim = match (purchase.is_enough, purchase.is_search_exact) {
            (false, _) => String::new(),
            (true, true) => format!(", so this is the {best} there is"),
            (true, false) => {
                format!(", but some only by trials, so one that is nearly level may be the true {best}")
            }
        };
        return vec![Block::Text(format!("Every army{which} was tried{claim}."))];
    }
    let text = format!(
        "There are too many armies to try all. This is the {best} of the {tried} that a search tried, and there may be a better."
    );
    let advising = |host, advice| Block::ForHost(host, Box::new(Block::Text(format!("{text} {advice}"))));
    vec![
        Block::Text(text.clone()),
        advising(Audience::Command, "--all tries every one."),
        advising(Audience::App, "“Try every army” takes longer, and makes sure."),
    ]
}

fn method(purchase: &Purchase) -> String {
    match purchase.armies.iter().map(|army| army.trials).max() {
        Some(trials @ 1..) => format!(
            "{} for each of these, seed {}. ± is a 95% confidence interval.",
            count(trials, "trial"),
            purchase.seed
        ),
        _ => "These figures are exact.".to_owned(),
    }
}

fn costs(Purchase { costs, left_out, labels, .. }: &Purchase) -> String {
    let costs = costs.iter().map(|(kind, cost)| format!("{} {cost}", labels.singular(kind))).join(", ");
    match left_out.is_empty() {
        true => format!("Costs: {costs}."),
        false => format!(
            "Costs: {costs}. {} cannot be in this fight.",
            capital(&join(left_out.iter().map(|kind| labels.plural(kind)), "and"))
        ),
    }
}
