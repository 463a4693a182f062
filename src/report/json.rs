//! Results for programs. Every key here is a promise: add, but never rename or remove.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::content::odds::PERCENTILES;
use super::content::tables::reading;
use super::find::SearchReport;
use super::{FightResult, NamedScenario, ReportSubject};
use crate::game::Metric;
use crate::interop::trials::RecordedTrials;
use crate::odds::{Comparison, Distribution, Odds};
use crate::scenario::Scenario;
use crate::tables::{TableCase, TableDice, TableRoll};
use crate::world::{MapRegiment, World};

const VERSION: u32 = 1;

pub fn write(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports have only text for keys") + "\n"
}

fn outcome<'a>(values: impl Iterator<Item = (&'a Metric, i64)>) -> Map<String, Value> {
    values
        .map(|(metric, value)| (metric.name.clone(), metric.word(value).map_or(value.into(), Value::from)))
        .collect()
}

pub fn fight(scenario: &Scenario, fought: &FightResult) -> Value {
    let metrics = scenario.game.metrics();
    let luck = fought.luck.map(|luck| {
 json!({"metric": metrics[0].name, "below": luck.below.value, "level": luck.level.value, "above": luck.above.value})
});
    let mut fight = json!({
        "version": VERSION,
        "game": scenario.name,
        "summary": scenario.summary(),
        "notes": scenario.game.notes(),
        "seed": fought.seed,
        "trial": fought.trial,
        "dice": fought.own_rolls,
        "outcome": outcome(metrics.iter().zip(fought.outcome.iter().copied())),
        "luck": luck,
        "log": fought.log,
    });
    if let Some(account) = &fought.account {
        fight["account"] = account.story.as_str().into();
        fight["details"] = account.details.to_json();
    }
    fight
}

fn metric(metric: &Metric, all: &Distribution) -> Value {
    let distribution: Map<_, _> =
        all.shares().map(|(value, share)| (metric.spell(value), share.into())).collect();
    if !metric.is_number() {
        return json!({"distribution": distribution});
    }
    let percentiles = PERCENTILES.map(|percent| (percent.to_string(), all.percentile(percent.into())));
    let extreme = |(value, _)| json!({"value": value, "trial": all.first_trial(value)});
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

pub fn odds(subject: &ReportSubject, odds: &Odds) -> Value {
    let mut whole = json!({
        "version": VERSION,
        "game": subject.game,
        "summary": subject.summary,
        "notes": subject.notes,
        "exact": odds.is_exact(),
        "trials": odds.trials,
        "seed": (!subject.is_recorded).then_some(odds.seed),
        "metrics": Map::from_iter(odds.metrics.iter().map(|(about, all)| (about.name.clone(), metric(about, all)))),
    });
    if let Some(rounds) = odds.rounds {
        whole["rounds"] = json!({"mean": rounds.value, "mean_margin": rounds.margin});
    }
    whole
}

/// One case is as any odds are, and several are as a comparison is.
pub fn recorded(recorded: &RecordedTrials) -> Value {
    let each = recorded.odds().map(|(case, its_odds)| {
        let mut entry = odds(&ReportSubject::recorded(recorded, &case), &its_odds);
        entry["name"] = case.into();
        entry
    });
    each.exactly_one().unwrap_or_else(|all| json!({"version": VERSION, "scenarios": all.collect_vec()}))
}

pub fn comparison(contenders: &[NamedScenario], comparison: &Comparison) -> Value {
    let each = contenders.iter().zip(&comparison.odds).enumerate().map(|(number, (contender, its_odds))| {
        let mut entry = odds(&ReportSubject::from(&contender.scenario), its_odds);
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

pub fn rolled(entry: TableCase, roll: TableRoll) -> Value {
    // As `--dice` takes them.
    let dice = reading::numbers(entry, roll).into_iter().flat_map(|number| {
        if entry.dice == TableDice::D100 { vec![number / 10, number % 10] } else { vec![number] }
    });
    json!({
        "version": VERSION,
        "table": entry.table,
        "at": Map::from_iter(entry.at().map(|(axis, value)| (axis.clone(), value.as_str().into()))),
        "dice": dice.collect::<Vec<_>>(),
        "modifier": entry.variant.modifier,
        "outcome": outcome(entry.page.metrics.iter().zip(entry.reader().outcome(roll))),
        "reading": reading::steps(entry, roll),
    })
}

pub fn search(SearchReport { ladder, goal, found, scenario, odds: its_odds }: &SearchReport) -> Value {
    let value = |rung: u64| {
        let name = ladder.name(rung);
        name.parse::<serde_json::Number>().map_or(name.as_str().into(), Value::Number)
    };
    let tried = found.tried.iter().map(|(&rung, figure)| json!({"value": value(rung), "figure": figure.value, "interval": figure.interval().map(|end| if goal.is_chance() { end.clamp(0.0, 1.0) } else { end })}));
    json!({
        "version": VERSION,
        "key": ladder.key(),
        "goal": {"wording": goal.wording, "figure": if goal.is_chance() { "chance" } else { "mean" }, "level": goal.level},
        "least": found.least.map(value),
        "perhaps": found.perhaps.map(value),
        "surely": found.surely.map(value),
        "tried": tried.collect::<Vec<_>>(),
        "odds": odds(&scenario.into(), its_odds),
    })
}

/// Here `version` is the generator's.
pub fn map(world: &World, regiments: &[&MapRegiment]) -> Value {
    json!({
        "format_version": VERSION,
        "version": world.version,
        "map_name": world.name,
        "year": world.year.map(|year| if year.fract() == 0.0 { json!(year as i64) } else { json!(year) }),
        "era_short": world.era,
        "distance_unit": world.distance_unit,
        "distance_scale": world.distance_scale,
        "cell_count": world.cell_count,
        "roster": world.roster,
        "states": world.states,
        "regiment_count": world.regiments.len(),
        "regiments": regiments,
    })
}

/// Any other result, with the version that every result has.
pub fn versioned(key: &str, value: &impl serde::Serialize) -> Value {
    json!({"version": VERSION, key: value})
}
