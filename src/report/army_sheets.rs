//! The best armies, and the balance of the kinds, as the rows of a spreadsheet.

use itertools::iproduct;

use super::sheet::{Sheet, header};
use crate::analysis::{Balance, BoughtArmy, FairCost, Purchase};

/// A row for each army, with a column for each kind.
pub fn armies(purchase: &Purchase) -> Sheet {
    let kinds = || purchase.costs.iter().map(|(kind, _)| kind);
    let row = |army: &BoughtArmy| {
        let count =
            |kind| army.units.iter().find(|(own, _)| own == kind).map_or(0, |&(_, count)| count).to_string();
        let figures =
            [army.cost.value(), army.figure.value, army.figure.margin].map(|figure| figure.to_string());
        kinds().map(count).chain(figures).collect()
    };
    let head = kinds().cloned().chain(header(&["cost", "figure", "margin"])).collect();
    std::iter::once(head).chain(purchase.armies.iter().map(row)).collect()
}

/// A row for each two kinds that can meet.
pub fn duels(Balance { kinds, chances, fair_chances, .. }: &Balance) -> Sheet {
    let mut sheet = vec![header(&[
        "attackers",
        "defenders",
        "chance",
        "attackers_cost",
        "attackers_fair_cost",
        "fair_chance",
    ])];
    let cell = |figure: Option<f64>| figure.map(|figure| figure.to_string()).unwrap_or_default();
    for (row, column) in
        iproduct!(0..kinds.len(), 0..kinds.len()).filter(|&(row, column)| chances[row][column].is_some())
    {
        let fair_cost = if let FairCost::At(cost) = kinds[row].fair_cost { Some(cost) } else { None };
        let figures =
            [chances[row][column], Some(kinds[row].cost.value()), fair_cost, fair_chances[row][column]];
        sheet.push(
            [row, column].map(|kind| kinds[kind].name.clone()).into_iter().chain(figures.map(cell)).collect(),
        );
    }
    sheet
}
