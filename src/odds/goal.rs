//! A goal, and the search for the least value of a key that reaches it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Estimate, Odds};
use crate::game::Metric;
use crate::input::{Result, argument};
use crate::text::{join, minus};

/// A figure of a fight's odds, and the level that it should reach.
pub struct Goal {
    metric: usize,
    /// The values whose chance is the figure. Without any, the figure is the mean.
    wanted: Option<Vec<RangeInclusive<i64>>>,
    pub level: f64,
    /// Whether the figure should be at most the level, rather than at least.
    is_ceiling: bool,
    /// Whether the level itself falls short.
    is_strict: bool,
    /// The goal, as the object of a sentence.
    pub wording: String,
}

impl Goal {
    /// Reads `METRIC=WORD`, `METRIC>=NUMBER` and the like. With a `chance`, that is how often it
    /// should hold; without, it is about the mean.
    pub fn parse(typed: &str, chance: Option<f64>, metrics: &[Metric]) -> Result<Self> {
        let part = |key: &str, text: &str| {
            argument(&format!("--goal {typed}"), key, text.trim().trim_end_matches('%'))
        };
        let text = typed.replace('≥', ">=").replace('≤', "<=").replace("==", "=");
        let split =
            [">=", "<=", "=", ">", "<"].into_iter().find_map(|sign| Some((sign, text.split_once(sign)?)));
        let Some((sign, (name, value))) = split else {
            let hint = "write METRIC=WORD, or in quotes \"METRIC>=NUMBER\" or \"METRIC<=NUMBER\"";
            return Err(part("goal", typed).refusal().hint(hint));
        };
        let number = part("metric", name).word(metrics.iter().map(|metric| metric.name.as_str()))?;
        let metric = &metrics[number];
        let bound = |level: &dyn ToString| {
            let level = minus(level.to_string());
            match sign {
                ">=" => format!("{level} or more"),
                "<=" => format!("{level} or less"),
                ">" => format!("over {level}"),
                "<" => format!("under {level}"),
                _ => level,
            }
        };
        let (wanted, what) = if !metric.is_number() {
            if sign != "=" {
                return Err(part("goal", typed)
                    .refusal()
                    .hint(format!("`{}` is a word, so use =", metric.name)));
            }
            let word =
                |word| Ok(part(&metric.name, word).word(metric.words.iter().map(String::as_str))? as i64);
            let words = value.split(',').map(word).collect::<Result<Vec<_>>>()?;
            (
                words.iter().map(|&word| word..=word).collect(),
                join(words.iter().map(|&word| metric.show(word)), "or"),
            )
        } else if chance.is_none() && sign != "=" {
            let level = part(&metric.name, value).number(-1e15..=1e15)?;
            let wording = format!("mean {} of {}", metric.prose, bound(&level));
            return Ok(Self {
                metric: number,
                wanted: None,
                level,
                is_ceiling: sign.starts_with('<'),
                is_strict: sign.len() == 1,
                wording,
            });
        } else {
            let level: i64 = part(&metric.name, value).whole(-1_000_000_000_000..=1_000_000_000_000)?;
            let wanted = match sign {
                ">=" => level..=i64::MAX,
                ">" => level + 1..=i64::MAX,
                "<=" => i64::MIN..=level,
                "<" => i64::MIN..=level - 1,
                _ => level..=level,
            };
            (vec![wanted], bound(&level))
        };
        let level = chance.ok_or_else(|| {
            part("goal", typed).error("say how likely this should be").hint("add --chance 80%")
        })?;
        let wording =
            format!("a chance of {}% that the {} will be {what}", (level * 1e6).round() / 1e4, metric.prose);
        Ok(Self { metric: number, wanted: Some(wanted), level, is_ceiling: false, is_strict: false, wording })
    }

    pub fn is_chance(&self) -> bool {
        self.wanted.is_some()
    }

    pub fn figure(&self, odds: &Odds) -> Estimate {
        let (_, all) = &odds.metrics[self.metric];
        match &self.wanted {
            Some(wanted) => all.chance(|value| wanted.iter().any(|range| range.contains(&value))),
            None => all.mean(),
        }
    }

    /// How far a figure is beyond the level, or short of it if negative.
    pub fn lead(&self, figure: Estimate) -> f64 {
        let lead = if self.is_ceiling { self.level - figure.value } else { figure.value - self.level };
        if self.is_strict { lead.next_down() } else { lead }
    }
}

/// What a search over numbered values has found.
pub struct SearchResult {
    /// The first value that reaches the goal.
    pub least: Option<u64>,
    /// The first that may reach it, and the first that surely does, by their confidence intervals.
    pub perhaps: Option<u64>,
    pub surely: Option<u64>,
    pub tried: BTreeMap<u64, Estimate>,
}

impl SearchResult {
    /// Up to this many values are tried in turn. Beyond it, more is taken to be better.
    pub const ONE_BY_ONE: u64 = 24;

    /// The value that reaches the goal, or else the one that came nearest.
    pub fn best(&self, goal: &Goal) -> u64 {
        let nearest = self.tried.iter().rev().max_by(|a, b| goal.lead(*a.1).total_cmp(&goal.lead(*b.1)));
        self.least.or(nearest.map(|nearest| *nearest.0)).unwrap_or(0)
    }

    pub fn search(goal: &Goal, values: u64, mut figure: impl FnMut(u64) -> Result<Estimate>) -> Result<Self> {
        let mut tried = BTreeMap::new();
        let mut first = |doubt: f64| {
            first_that(values, |value| {
                let found = match tried.get(&value) {
                    Some(&known) => known,
                    None => figure(value)?,
                };
                tried.insert(value, found);
                Ok(goal.lead(found) >= if doubt == 0.0 { 0.0 } else { doubt * found.margin })
            })
        };
        let least = first(0.0)?;
        let perhaps = first(-1.0)?;
        let surely = if least.is_some() { first(1.0)? } else { None };
        Ok(Self { least, perhaps, surely, tried })
    }
}

/// Doubles until it passes the first value that `holds`, and then halves the gap.
fn first_that(values: u64, mut holds: impl FnMut(u64) -> Result<bool>) -> Result<Option<u64>> {
    let (mut low, mut high) = (0, 0);
    while !holds(high)? {
        low = high + 1;
        if low == values {
            return Ok(None);
        }
        high = if values <= SearchResult::ONE_BY_ONE { low } else { (2 * low).min(values - 1) };
    }
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(Some(high))
}
