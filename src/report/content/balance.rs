//! The report of every kind of unit against every other.

use crate::analysis::{Balance, Chances, FairCost};
use crate::game::TextGrid;
use crate::report::document::labelled_row;
use crate::report::{Block, Document};
use crate::text::{capital, count};

const NO_FIGURE: &str = "–";

/// A side with less than this chance has as good as lost.
const FOREGONE: f64 = 0.01;

const FAIR: &str = "A kind's score is its mean chance of success against the other kinds, in attack and in defence. At the fair costs every score is 50%. \
Each army here is of one kind, so a unit that is bought to help others is worth more than this shows.";

pub fn document(balance: &Balance) -> Document {
    let mut blocks = vec![
        Block::Text(format!(
            "Each row attacks each column, with {} points on either side. A cell is the {}.",
            balance.points, balance.wording
        )),
        Block::Aside(method(balance)),
        Block::Grid(grid(balance, &balance.chances)),
        Block::Heading("Fair costs".to_owned()),
        Block::Grid(costs(balance)),
        Block::Text(FAIR.to_owned()),
    ];
    let chances = || balance.chances.iter().flatten().flatten();
    if chances().all(|&chance| chance < FOREGONE) || chances().all(|&chance| chance > 1.0 - FOREGONE) {
        let warning = "The same side wins whatever the kinds are, so these fights say little about costs. Try another aim, or another set-up.";
        blocks.push(Block::Warning(warning.to_owned()));
    }
    if !balance.is_settled {
        blocks.push(Block::Warning(
            "No costs were found that bring every score to 50%. These are the last that were tried."
                .to_owned(),
        ));
    }
    blocks.extend([
        Block::Heading("At the fair costs".to_owned()),
        Block::Grid(grid(balance, &balance.fair_chances)),
    ]);
    Document { title: format!("{}: balance", balance.title), blocks }
}

fn method(balance: &Balance) -> String {
    let figures = match balance.is_exact {
        true => "These figures are exact.".to_owned(),
        false => {
            let margin = count((100.0 * balance.margin).ceil() as u64, "percentage point");
            format!("These figures are from trials with seed {}, and are good to {margin}.", balance.seed)
        }
    };
    format!("{figures} Points for 3.4 units buy 3 in 60% of the fights, and 4 in the rest.")
}

fn percent(chance: Option<f64>) -> String {
    match chance.map(|chance| (100.0 * chance).round()) {
        None => NO_FIGURE.to_owned(),
        Some(0.0) => "<1%".to_owned(),
        Some(100.0) => ">99%".to_owned(),
        Some(percent) => format!("{percent}%"),
    }
}

fn grid(balance: &Balance, chances: &Chances) -> TextGrid {
    let name = |kind: usize| capital(&balance.labels.plural(&balance.kinds[kind].name));
    let rows = (0..chances.len()).filter(|&row| chances[row].iter().any(Option::is_some));
    let columns = (0..chances.len()).filter(|&column| chances.iter().any(|row| row[column].is_some()));
    let cells = |row: usize| columns.clone().map(move |column| chances[row][column]);
    let shades = |row| {
        [0.0]
            .into_iter()
            .chain(cells(row).map(|chance| chance.map_or(0.0, |chance| 2.0 * chance - 1.0)))
            .collect()
    };
    TextGrid {
        shades: rows.clone().map(shades).collect(),
        ..TextGrid::new(
            labelled_row("Attackers", columns.clone().map(name)),
            rows.map(|row| labelled_row(&name(row), cells(row).map(percent))),
            [0],
        )
    }
}

/// To two or three figures, which is as closely as it is found.
fn rounded(cost: f64) -> String {
    let decimals = (1.0 - (cost / 2.0).log10().floor()).max(0.0) as usize;
    format!("{cost:.decimals$}")
}

fn costs(balance: &Balance) -> TextGrid {
    let rows = balance.kinds.iter().map(|kind| {
        let fair_cost = match kind.fair_cost {
            FairCost::At(cost) => rounded(cost),
            FairCost::Below(cost) => format!("under {}", rounded(cost)),
            FairCost::Above(cost) => format!("over {}", rounded(cost)),
            FairCost::None => "none".to_owned(),
        };
        vec![
            capital(&balance.labels.singular(&kind.name)),
            kind.cost.to_string(),
            percent(kind.score),
            fair_cost,
        ]
    });
    TextGrid::new(["Kind", "Cost", "Score", "Fair cost"], rows, [0])
}
