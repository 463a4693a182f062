//! The best army for the money, and the balance of the kinds, for programs.

use serde_json::{Map, Value, json};

use super::envelope::VERSION;
use crate::analysis::{Balance, BoughtArmy, Chances, FairCost, Points, Purchase};

/// A whole number has no decimal point.
fn points(points: Points) -> Value {
    let value = points.value();
    if value.fract() == 0.0 { (value as u64).into() } else { value.into() }
}

fn army(army: &BoughtArmy) -> Value {
    let (figure, margin) = (army.figure.value, army.figure.margin);
    json!({
        "army": army.units.iter().cloned().collect::<Value>(),
        "cost": points(army.cost),
        "figure": figure,
        "interval": [figure - margin, figure + margin],
        "trials": army.trials,
    })
}

pub fn purchase(purchase: &Purchase) -> Value {
    let mut all = json!({
        "version": VERSION,
        "game": purchase.scenario.name,
        "key": purchase.key,
        "aim": purchase.aim.text,
        "points": purchase.points.map(points),
        "chance": purchase.chance,
        "costs": purchase.costs.iter().map(|(kind, cost)| (kind.clone(), points(*cost))).collect::<Value>(),
        "left_out": purchase.left_out,
        "exact": purchase.is_exact(),
        "exhaustive": purchase.is_exhaustive,
        "enough": purchase.is_enough,
        "tried": purchase.tried,
        "seed": purchase.seed,
    });
    json_patch::merge(&mut all, &army(&purchase.armies[0]));
    all["runners_up"] = purchase.armies[1..].iter().map(army).collect();
    all
}

pub fn balance(balance: &Balance) -> Value {
    let names = || balance.kinds.iter().map(|kind| kind.name.clone());
    let grid = |chances: &Chances| -> Value {
        names()
            .zip(chances)
            .map(|(name, row)| (name, names().zip(row.iter().copied()).collect::<Value>()))
            .collect()
    };
    let kinds: Map<_, _> = names()
        .zip(&balance.kinds)
        .map(|(name, kind)| {
            let (fair_cost, bound) = match kind.fair_cost {
                FairCost::At(cost) => (Some(cost), None),
                FairCost::Below(cost) => (Some(cost), Some("under")),
                FairCost::Above(cost) => (Some(cost), Some("over")),
                FairCost::None => (None, None),
            };
            (name, json!({"cost": points(kind.cost), "score": kind.score, "fair_cost": fair_cost, "bound": bound}))
        })
        .collect();
    json!({
        "version": VERSION,
        "game": balance.game,
        "points": points(balance.points),
        "figure": balance.wording,
        "exact": balance.is_exact,
        "margin": balance.margin,
        "seed": balance.seed,
        "settled": balance.is_settled,
        "kinds": kinds,
        "chances": grid(&balance.chances),
        "fair_chances": grid(&balance.fair_chances),
    })
}
