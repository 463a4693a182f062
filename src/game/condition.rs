//! A condition on one metric, such as `tons>=20` or `winner=attackers`.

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
    /// All of it, for errors to point at.
    pub node: Node,
    place: String,
}

/// A condition that one fight meets or does not.
#[derive(Clone, Debug)]
pub struct Condition {
    pub metric: usize,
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
        Ok(Self { position, metric: &metrics[position], sign, value: value.to_owned(), node, place })
    }

    fn value_node(&self, text: &str) -> Node {
        part(&self.place, &self.metric.name, text)
    }

    /// The bound that it sets on a mean, and its wording. `None` if it can only be about one fight.
    pub fn on_the_mean(&self) -> Result<Option<(f64, String)>> {
        if !self.metric.is_number() || self.sign == "=" {
            return Ok(None);
        }
        let level = self.value_node(&self.value).number(-MEAN_LIMIT..=MEAN_LIMIT)?;
        Ok(Some((
            level,
            format!("mean {} of {}", self.metric.prose, describe_bound(self.sign, minus(level))),
        )))
    }

    pub fn on_each_fight(&self) -> Result<Condition> {
        let metric = self.metric;
        let (wanted, description) = if metric.is_number() {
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
        Ok(Condition { metric: self.position, wanted, wording, as_fact })
    }
}

impl Condition {
    pub fn allows(&self, value: i64) -> bool {
        self.wanted.iter().any(|range| range.contains(&value))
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
