//! Results for programs. Every key here is a promise: add, but never rename or remove.

mod advice;
mod armies;
pub mod campaign;
mod choices;
mod envelope;
pub mod flotilla;
mod search;
pub mod war;

pub use advice::advice;
pub use armies::{balance, purchase};
pub use envelope::{to_line, versioned};
use itertools::Itertools;
pub use search::search;
use serde_json::{Map, Value, json};

use self::envelope::VERSION;
use super::content::odds::PERCENTILES;
use super::content::tables::reading;
use super::content::{FightResult, NamedSubject, ReportSubject};
use crate::game::Metric;
use crate::interop::trials::RecordedTrials;
use crate::odds::{Comparison, Distribution, Estimate, GivenChance, Odds, TooLarge};
use crate::scenario::Scenario;
use crate::tables::{TableCase, TableDice, TableRoll};
use crate::world::{MapRegiment, World};

/// Each metric's value, as a number or as its word.
fn outcome(metrics: &[Metric], values: impl IntoIterator<Item = i64>) -> Map<String, Value> {
    let mut outcome = Map::new();
    for (metric, value) in metrics.iter().zip(values) {
        outcome.insert(metric.name.clone(), metric.word(value).map_or(value.into(), Value::from));
    }
    outcome
}

pub fn fight(scenario: &Scenario, fight: &FightResult) -> Value {
    let metrics = scenario.game.metrics();
    let luck = fight.luck.map(|luck| {
        json!({
            "metric": metrics[0].name,
            "below": luck.below.value,
            "level": luck.level.value,
            "above": luck.above.value,
        })
    });
    let mut result = json!({
        "version": VERSION,
        "game": scenario.name,
        "summary": scenario.summary(),
        "notes": scenario.game.notes(),
        "seed": fight.seed,
        "trial": fight.trial,
        "dice": fight.own_rolls,
        "outcome": outcome(metrics, fight.outcome.iter().copied()),
        "luck": luck,
        "log": fight.log,
    });
    if !fight.choices.is_empty() {
        result["choices"] = choices::choices(&fight.choices);
        result["choice_costs"] = choices::costs(&fight.choices);
    }
    if let Some(story) = fight.story() {
        result["account"] = story.text.as_str().into();
    }
    if let Some(account) = &fight.account {
        result["details"] = account.details.to_json();
    }
    result
}

/// A metric's distribution, and its statistics if it is a number.
fn metric_odds(metric: &Metric, distribution: &Distribution) -> Value {
    let chances: Map<_, _> =
        distribution.chances().map(|(value, chance)| (metric.spell(value), chance.value.into())).collect();
    if !metric.is_number() {
        return json!({"distribution": chances});
    }
    let mut percentiles = Map::new();
    let mut percentile_intervals = Map::new();
    for percent in PERCENTILES {
        let percentile = distribution.percentile(percent.into());
        percentiles.insert(percent.to_string(), percentile.value.into());
        percentile_intervals.insert(percent.to_string(), json!([percentile.low, percentile.high]));
    }
    let (mut at_least, mut at_most) = (Map::new(), Map::new());
    for (value, this_or_more, this_or_less) in distribution.cumulative_chances() {
        at_least.insert(metric.spell(value), this_or_more.value.into());
        at_most.insert(metric.spell(value), this_or_less.value.into());
    }
    let extreme = |(value, _)| json!({"value": value, "trial": distribution.first_trial(value)});
    json!({
        "mean": distribution.mean().value,
        "mean_interval": distribution.mean().interval(),
        "sd": distribution.sd().is_known().then(|| distribution.sd().value),
        "sd_interval": distribution.sd().interval(),
        "median": distribution.percentile(50.0).value,
        "percentiles": percentiles,
        "percentile_intervals": percentile_intervals,
        "lowest": extreme(distribution.lowest()),
        "highest": extreme(distribution.highest()),
        "distribution": chances,
        "at_least": at_least,
        "at_most": at_most,
    })
}

pub fn odds(subject: &ReportSubject, odds: &Odds) -> Value {
    let mut metrics = Map::new();
    for (metric, distribution) in &odds.metrics {
        metrics.insert(metric.name.clone(), metric_odds(metric, distribution));
    }
    let mut result = json!({
        "version": VERSION,
        "game": subject.game,
        "summary": subject.summary,
        "notes": subject.notes,
        "exact": odds.is_exact(),
        "trials": odds.trials,
        "seed": (!subject.is_recorded).then_some(odds.seed),
        "metrics": metrics,
    });
    if let Some(rounds) = odds.rounds {
        result["rounds"] = json!({"mean": rounds.value, "mean_margin": rounds.margin});
    }
    if let Some(endless) = odds.endless {
        result["endless"] = endless.value.into();
        result["endless_interval"] = json!(endless.interval());
    }
    if let Some(GivenChance { name, chance, trials, .. }) = &odds.given {
        result["given"] = json!({"condition": name, "chance": chance.value, "interval": chance.interval(), "trials": trials});
    }
    if let Some(TooLarge { cause, line, column, hint, .. }) = &odds.too_large {
        result["too_large"] = json!({"cause": cause, "line": line, "column": column, "hint": hint});
    }
    if let Some(stop) = odds.early_stop {
        result["stopped"] = json!(stop);
    }
    result
}

/// A file with one case gives the shape of [`odds`], and a file with several that of a [`comparison`].
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn recorded(trials: &RecordedTrials) -> Value {
    let cases = trials.odds().map(|(name, case_odds)| {
        let mut case = odds(&ReportSubject::recorded(trials, &name), &case_odds);
        case["name"] = name.into();
        case
    });
    cases.exactly_one().unwrap_or_else(|cases| json!({"version": VERSION, "scenarios": cases.collect_vec()}))
}

pub fn comparison(scenarios: &[NamedSubject], comparison: &Comparison) -> Value {
    let mut entries = Vec::new();
    for (index, (named, scenario_odds)) in scenarios.iter().zip(&comparison.odds).enumerate() {
        let mut entry = odds(&named.subject, scenario_odds);
        entry["name"] = named.name.as_str().into();
        if index > 0 {
            entry["differences"] = differences(comparison, &comparison.differences[index - 1]).into();
        }
        entries.push(entry);
    }
    json!({"version": VERSION, "scenarios": entries})
}

/// One scenario's differences from the first, by `METRIC` for a mean and `METRIC.WORD` for a chance.
fn differences(comparison: &Comparison, estimates: &[Estimate]) -> Map<String, Value> {
    let mut differences = Map::new();
    for (statistic, difference) in comparison.statistics.iter().zip(estimates) {
        let (metric, _) = &comparison.odds[0].metrics[statistic.metric];
        let name = match statistic.word {
            Some(word) => format!("{}.{}", metric.name, metric.spell(word)),
            None => metric.name.clone(),
        };
        let entry = json!({
            "difference": difference.value,
            "interval": difference.interval(),
            "beyond_noise": difference.is_beyond_noise(),
        });
        differences.insert(name, entry);
    }
    differences
}

pub fn roll(case: TableCase, roll: TableRoll) -> Value {
    // The dice are listed as a player gives them, so a d100 is its two d10.
    let mut dice = Vec::new();
    for number in reading::numbers(case, roll) {
        if case.dice == TableDice::D100 {
            dice.extend([number / 10, number % 10]);
        } else {
            dice.push(number);
        }
    }
    json!({
        "version": VERSION,
        "table": case.table,
        "at": Map::from_iter(case.at().map(|(axis, value)| (axis.clone(), value.as_str().into()))),
        "dice": dice,
        "modifier": case.variant.modifier,
        "outcome": outcome(&case.page.metrics, case.reader().outcome(roll)),
        "reading": reading::steps(case, roll),
    })
}

/// Here `version` is that of the map's generator, so ours is `format_version`.
pub fn regiments(world: &World, regiments: &[&MapRegiment]) -> Value {
    json!({
        "format_version": VERSION,
        "version": world.version,
        "map_name": world.name,
        "year": world.year.map(|year| if year.fract() == 0.0 { json!(year as i64) } else { json!(year) }),
        "era_short": world.era,
        "distance_unit": world.distance_unit,
        "distance_scale": world.distance_scale,
        "cell_count": world.cell_count(),
        "roster": world.roster,
        "states": world.states,
        "regiment_count": world.regiments.len(),
        "regiments": regiments,
    })
}
