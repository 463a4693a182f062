//! Results for programs. Every key here is a promise: add, but never rename or remove.

use serde_json::{Map, Value, json};

use super::content::odds::PERCENTILES;
use super::{Contender, Fought};
use crate::game::Metric;
use crate::odds::{Comparison, Distribution, Odds};
use crate::scenario::Scenario;
use crate::tables::{Entry, Roll, Tables};

const VERSION: u32 = 1;

pub fn write(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports have only text for keys") + "\n"
}

fn outcome<'a>(values: impl Iterator<Item = (&'a Metric, i64)>) -> Map<String, Value> {
    values
        .map(|(metric, value)| (metric.name.clone(), metric.word(value).map_or(value.into(), Value::from)))
        .collect()
}

pub fn fight(scenario: &Scenario, fought: &Fought) -> Value {
    let metrics = scenario.game.metrics();
    let luck = &fought.luck;
    json!({
        "version": VERSION,
        "game": scenario.kind.name,
        "summary": scenario.summary(),
        "notes": scenario.game.notes(),
        "seed": fought.seed,
        "trial": fought.trial,
        "dice": fought.own_rolls,
        "outcome": outcome(metrics.iter().zip(fought.outcome.iter().copied())),
        "luck": {"metric": metrics[0].name, "below": luck.below.value, "level": luck.level.value, "above": luck.above.value},
        "log": fought.log,
    })
}

fn metric(metric: &Metric, all: &Distribution) -> Value {
    let distribution: Map<_, _> =
        all.shares().map(|(value, share)| (metric.spell(value), share.into())).collect();
    if !metric.is_number() {
        return json!({"distribution": distribution});
    }
    let percentiles = PERCENTILES.map(|percent| (percent.to_string(), all.percentile(percent.into())));
    let extreme = |(value, trial)| json!({"value": value, "trial": trial});
    json!({
        "mean": all.mean().value,
        "mean_interval": all.mean().interval(),
        "sd": all.sd().value,
        "sd_interval": all.sd().interval().map(|end| end.max(0.0)),
        "median": all.percentile(50.0).value,
        "percentiles": Map::from_iter(percentiles.iter().map(|(name, at)| (name.clone(), at.value.into()))),
        "percentile_intervals": Map::from_iter(percentiles.iter().map(|(name, at)| (name.clone(), json!([at.low, at.high])))),
        "lowest": extreme(all.lowest()),
        "highest": extreme(all.highest()),
        "distribution": distribution,
    })
}

pub fn odds(scenario: &Scenario, odds: &Odds) -> Value {
    json!({
        "version": VERSION,
        "game": scenario.kind.name,
        "summary": scenario.summary(),
        "notes": scenario.game.notes(),
        "exact": false,
        "trials": odds.trials,
        "seed": odds.seed,
        "metrics": Map::from_iter(odds.metrics.iter().map(|(about, all)| (about.name.clone(), metric(about, all)))),
    })
}

pub fn comparison(contenders: &[Contender], comparison: &Comparison) -> Value {
    let each = contenders.iter().zip(&comparison.odds).enumerate().map(|(number, (contender, its_odds))| {
        let mut entry = odds(&contender.scenario, its_odds);
        entry["name"] = contender.name.as_str().into();
        if let Some(differences) = number.checked_sub(1).map(|later| &comparison.differences[later]) {
            let differences = comparison.figures.iter().zip(differences).map(|(figure, difference)| {
                let (metric, _) = &its_odds.metrics[figure.metric];
                let name = figure.word.map_or(metric.name.clone(), |word| format!("{}.{}", metric.name, metric.spell(word)));
                let (interval, beyond_noise) = (difference.interval(), difference.is_beyond_noise());
                (name, json!({"difference": difference.value, "interval": interval, "beyond_noise": beyond_noise}))
            });
            entry["differences"] = Map::from_iter(differences).into();
        }
        entry
    });
    json!({"version": VERSION, "scenarios": each.collect::<Vec<_>>()})
}

pub fn rolled(tables: &Tables, entry: Entry, roll: Roll) -> Value {
    json!({
        "version": VERSION,
        "table": entry.table,
        "at": Map::from_iter(entry.at().map(|(axis, value)| (axis.clone(), value.as_str().into()))),
        "dice": [roll.first, roll.second],
        "modifier": entry.variant.modifier,
        "outcome": outcome(tables.metrics.iter().map(|metric| (metric, entry.row.read(entry.variant, metric, roll)))),
    })
}
