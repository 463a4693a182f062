//! A condition such as `tons>=20` or `winner=attackers`, or one that compares two metrics, such as `kills>losses`.

use std::ops::RangeInclusive;

use super::Metric;
use crate::input::{Node, Result, argument};
use crate::text::{join, minus};

/// The two-character signs come first, so that `>=` is not read as `>` or `=`.
const SIGNS: [&str; 5] = [">=", "<=", "=", ">", "<"];

/// The largest numbers that a condition may name: for a mean, and for one fight's value.
const MEAN_LIMIT: f64 = 1e15;
const VALUE_LIMIT: i64 = 1_000_000_000_000;

/// A condition that has been split at its sign. It may be meant for a mean or for each fight.
pub struct TypedCondition<'a> {
    pub position: usize,
    pub metric: &'a Metric,
    pub sign: &'static str,
    value: String,
    /// The metric that it is compared with, and its position.
    pub other: Option<(usize, &'a Metric)>,
    /// All of it, for errors to point at.
    pub node: Node,
    place: String,
}

/// A condition that one fight meets or does not.
#[derive(Clone, Debug)]
pub struct Condition {
    metric: usize,
    /// With this, what is wanted is the difference between the two.
    other: Option<usize>,
    wanted: Vec<RangeInclusive<i64>>,
    /// As a clause: "the winner will be attackers".
    pub wording: String,
    /// As a clause in the present tense: "the winner is attackers".
    pub as_fact: String,
}

fn part(place: &str, key: &str, text: &str) -> Node {
    argument(place, key, text.trim().trim_end_matches('%'))
}

impl<'a> TypedCondition<'a> {
    /// Reads `METRIC=WORD`, `METRIC>=NUMBER` and the like. Errors show `flag`, which may be empty, before the
    /// text.
    pub fn parse(flag: &str, typed: &str, metrics: &'a [Metric]) -> Result<Self> {
        let place = format!("{flag} {typed}").trim_start().to_owned();
        let node = part(&place, "goal", typed);
        let text = typed.replace('≥', ">=").replace('≤', "<=").replace("==", "=");
        let split = SIGNS.into_iter().find_map(|sign| Some((sign, text.split_once(sign)?)));
        let Some((sign, (name, value))) = split else {
            return Err(node
                .refusal()
                .hint("write METRIC=WORD, METRIC>=NUMBER or METRIC<=NUMBER")
                .command_hint("write METRIC=WORD, or in quotes \"METRIC>=NUMBER\" or \"METRIC<=NUMBER\""));
        };
        let position =
            part(&place, "metric", name).word(metrics.iter().map(|metric| metric.name.as_str()))?;
        let numbers = metrics.iter().enumerate().filter(|(_, other)| other.is_number());
        let other = match metrics[position].is_number() && value.trim_start().starts_with(char::is_alphabetic)
        {
            true => {
                let names = numbers.clone().map(|(_, other)| other.name.as_str());
                let named = part(&place, &metrics[position].name, value).word(names).map_err(|error| {
                    let others = error.advice().unwrap_or_default().to_owned();
                    error.hint(format!("compare it with a number, or with another metric: {others}"))
                })?;
                numbers.clone().nth(named)
            }
            false => None,
        };
        Ok(Self { position, metric: &metrics[position], sign, value: value.to_owned(), other, node, place })
    }

    fn value_node(&self, text: &str) -> Node {
        part(&self.place, &self.metric.name, text)
    }

    /// The bound that it sets on a mean, and its wording. `None` if it can only be about one fight.
    pub fn on_the_mean(&self) -> Result<Option<(f64, String)>> {
        if !self.metric.is_number() || self.sign == "=" {
            return Ok(None);
        }
        if let Some((_, other)) = self.other {
            let wording =
                format!("mean {} {} mean {}", self.metric.prose, describe_comparison(self.sign), other.prose);
            return Ok(Some((0.0, wording)));
        }
        let level = self.value_node(&self.value).number(-MEAN_LIMIT..=MEAN_LIMIT)?;
        Ok(Some((
            level,
            format!("mean {} of {}", self.metric.prose, describe_bound(self.sign, minus(level))),
        )))
    }

    pub fn on_each_fight(&self) -> Result<Condition> {
        let metric = self.metric;
        let (wanted, description) = if let Some((_, other)) = self.other {
            let (wanted, _) = wanted_numbers(self.sign, &self.value_node("0"))?;
            (wanted, format!("{} the {}", describe_comparison(self.sign), other.prose))
        } else if metric.is_number() {
            wanted_numbers(self.sign, &self.value_node(&self.value))?
        } else if self.sign == "=" {
            wanted_words(metric, self.value.split(',').map(|word| self.value_node(word)))?
        } else {
            return Err(self.node.refusal().hint(format!("`{}` is a word, so use =", metric.name)));
        };
        let name = &metric.prose;
        let subject = if metric.is_yes_or_no() { format!("“{name}”") } else { format!("the {name}") };
        let wording = format!("{subject} will be {description}");
        let as_fact = format!("{subject} is {description}");
        Ok(Condition {
            metric: self.position,
            other: self.other.map(|(other, _)| other),
            wanted,
            wording,
            as_fact,
        })
    }
}

impl Condition {
    pub fn is_met_by(&self, outcome: &[i64]) -> bool {
        self.allows(outcome[self.metric].saturating_sub(self.other.map_or(0, |other| outcome[other])))
    }

    /// The metric that it is about, unless it compares two.
    pub fn only_metric(&self) -> Option<usize> {
        self.other.is_none().then_some(self.metric)
    }

    /// For a value of its [`Self::only_metric`].
    pub fn allows(&self, value: i64) -> bool {
        self.wanted.iter().any(|range| range.contains(&value))
    }
}

fn describe_comparison(sign: &str) -> &'static str {
    match sign {
        ">=" => "at least",
        "<=" => "at most",
        ">" => "over",
        "<" => "under",
        _ => "equal to",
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

/// The values of a number that meet a condition, and their description.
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

/// The values of a metric of words that meet a condition, and their description.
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
