//! A goal for a fight's odds, such as "a mean of 20 tons or more" or "an 80% chance of a win".

use std::ops::RangeInclusive;

use super::{Estimate, Odds};
use crate::game::Metric;
use crate::input::{Node, Result, argument};
use crate::text::{join, minus};

/// The two-character signs come first, so that `>=` is not read as `>` or `=`.
const SIGNS: [&str; 5] = [">=", "<=", "=", ">", "<"];

/// The largest numbers that a goal may name: for a mean, and for a value whose chance is wanted.
const MEAN_LIMIT: f64 = 1e15;
const VALUE_LIMIT: i64 = 1_000_000_000_000;

/// A figure of a fight's odds, and the level that it should reach.
pub struct Goal {
    metric: usize,
    /// The values whose chance is the figure. Without any, the figure is the mean.
    wanted: Option<Vec<RangeInclusive<i64>>>,
    pub level: f64,
    /// Whether the figure should be at most the level, rather than at least.
    is_ceiling: bool,
    /// Whether a figure that equals the level fails.
    is_strict: bool,
    /// The goal, as the object of a sentence.
    pub wording: String,
}

impl Goal {
    /// Reads `METRIC=WORD`, `METRIC>=NUMBER` and the like. With a `chance`, the goal is that this holds so
    /// often. Without one, the goal is about the mean. Errors show `flag`, which may be empty, before the
    /// text.
    pub fn parse(flag: &str, typed: &str, chance: Option<f64>, metrics: &[Metric]) -> Result<Self> {
        let place = format!("{flag} {typed}");
        let part =
            |key: &str, text: &str| argument(place.trim_start(), key, text.trim().trim_end_matches('%'));
        let whole_goal = part("goal", typed);

        let text = typed.replace('≥', ">=").replace('≤', "<=").replace("==", "=");
        let split = SIGNS.into_iter().find_map(|sign| Some((sign, text.split_once(sign)?)));
        let Some((sign, (name, value))) = split else {
            return Err(whole_goal
                .refusal()
                .hint("write METRIC=WORD, METRIC>=NUMBER or METRIC<=NUMBER")
                .command_hint("write METRIC=WORD, or in quotes \"METRIC>=NUMBER\" or \"METRIC<=NUMBER\""));
        };
        let position = part("metric", name).word(metrics.iter().map(|metric| metric.name.as_str()))?;
        let metric = &metrics[position];

        if metric.is_number() && chance.is_none() && sign != "=" {
            let level = part(&metric.name, value).number(-MEAN_LIMIT..=MEAN_LIMIT)?;
            return Ok(Self {
                metric: position,
                wanted: None,
                level,
                is_ceiling: sign.starts_with('<'),
                is_strict: !sign.ends_with('='),
                wording: format!("mean {} of {}", metric.prose, describe_bound(sign, minus(level))),
            });
        }
        let (wanted, description) = if metric.is_number() {
            wanted_numbers(sign, &part(&metric.name, value))?
        } else if sign == "=" {
            wanted_words(metric, value.split(',').map(|word| part(&metric.name, word)))?
        } else {
            return Err(whole_goal.refusal().hint(format!("`{}` is a word, so use =", metric.name)));
        };
        let level = chance.ok_or_else(|| {
            let error = whole_goal.error("say how likely this should be");
            error.hint("give a chance, such as 80%").command_hint("add --chance 80%")
        })?;
        let percent = (level * 1e6).round() / 1e4;
        Ok(Self {
            metric: position,
            wanted: Some(wanted),
            level,
            is_ceiling: false,
            is_strict: false,
            wording: format!("a chance of {percent}% that the {} will be {description}", metric.prose),
        })
    }

    pub fn is_chance(&self) -> bool {
        self.wanted.is_some()
    }

    /// The chance or the mean that the goal is about.
    pub fn figure(&self, odds: &Odds) -> Estimate {
        let (_, distribution) = &odds.metrics[self.metric];
        match &self.wanted {
            Some(wanted) => distribution.chance(|value| wanted.iter().any(|range| range.contains(&value))),
            None => distribution.mean(),
        }
    }

    /// By how much a figure passes the goal. It is negative if the figure falls short.
    pub fn surplus(&self, figure: Estimate) -> f64 {
        let surplus = if self.is_ceiling { self.level - figure.value } else { figure.value - self.level };
        if self.is_strict { surplus.next_down() } else { surplus }
    }
}

fn describe_bound(sign: &str, bound: String) -> String {
    match sign {
        ">=" => format!("{bound} or more"),
        "<=" => format!("{bound} or less"),
        ">" => format!("over {bound}"),
        "<" => format!("under {bound}"),
        _ => bound,
    }
}

/// The values of a number that meet a goal, and their description.
fn wanted_numbers(sign: &str, bound: &Node) -> Result<(Vec<RangeInclusive<i64>>, String)> {
    let bound: i64 = bound.whole(-VALUE_LIMIT..=VALUE_LIMIT)?;
    let range = match sign {
        ">=" => bound..=i64::MAX,
        ">" => bound + 1..=i64::MAX,
        "<=" => i64::MIN..=bound,
        "<" => i64::MIN..=bound - 1,
        _ => bound..=bound,
    };
    Ok((vec![range], describe_bound(sign, minus(bound))))
}

/// The values of a metric of words that meet a goal, and their description.
fn wanted_words(
    metric: &Metric,
    typed: impl Iterator<Item = Node>,
) -> Result<(Vec<RangeInclusive<i64>>, String)> {
    let (mut ranges, mut names) = (Vec::new(), Vec::new());
    for word in typed {
        let value = word.word(metric.words.iter().map(String::as_str))? as i64;
        ranges.push(value..=value);
        names.push(metric.show(value));
    }
    Ok((ranges, join(names, "or")))
}
