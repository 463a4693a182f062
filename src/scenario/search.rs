//! The values of one key that a search goes through, in order.

use super::range::NumberRange;
use super::{Draft, Loader, Scenario, Setting, Variation};
use crate::game::Metric;
use crate::input::{Node, Result, argument, number};

/// The widest range of whole numbers that is searched when no values are given.
const LEAST_TRIED: i64 = -100;
const MOST_TRIED: i64 = 1_000_000_000_000;

pub struct SearchValues<'a> {
    draft: &'a Draft,
    loader: &'a dyn Loader,
    key: String,
    values: Values,
}

enum Values {
    Listed(Variation),
    /// With the node in which the range was typed, for errors to point at.
    Range(NumberRange, Node),
}

impl<'a> SearchValues<'a> {
    /// Reads `KEY=VALUES` as given to `flag`, or `KEY` alone for every number that it can be.
    pub fn parse(flag: &str, typed: &str, draft: &'a Draft, loader: &'a dyn Loader) -> Result<Self> {
        let search = if typed.contains('=') {
            let Setting { key, value } = Setting::parse(flag, typed)?;
            let values = match NumberRange::read(&value) {
                Ok(Some(range)) => Values::Range(range.rising(), value),
                _ => Values::Listed(rising(Variation::parse(flag, typed)?)),
            };
            Self { draft, loader, key, values }
        } else {
            let Setting { key, .. } = Setting::parse(flag, &format!("{typed}=1"))?;
            let node = argument(format!("{flag} {typed}").trim(), &key, "1");
            let build = |number: f64| with_value(draft, &key, node.with_text(number.to_string()), loader);
            let values = Values::Range(valid_range(build)?, node);
            Self { draft, loader, key, values }
        };
        // An invalid value is refused at once, and not when the search happens to reach it.
        let checked = match search.values {
            Values::Listed(_) => (0..search.count()).collect(),
            Values::Range(..) => vec![0, search.count() - 1],
        };
        for index in checked {
            search.scenario(index)?;
        }
        Ok(search)
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn count(&self) -> u64 {
        match &self.values {
            Values::Listed(listed) => listed.values.len() as u64,
            Values::Range(range, _) => range.count(),
        }
    }

    /// The metrics that a goal can name.
    pub fn metrics(&self) -> Result<Vec<Metric>> {
        Ok(self.scenario(0)?.game.metrics().to_vec())
    }

    /// One of the values, as text.
    pub fn name(&self, index: u64) -> String {
        match &self.values {
            Values::Listed(listed) => listed.name(index as usize),
            Values::Range(range, _) => range.get(index),
        }
    }

    /// The scenario with one of the values.
    pub fn scenario(&self, index: u64) -> Result<Scenario> {
        let value = match &self.values {
            Values::Listed(listed) => listed.values[index as usize].clone(),
            Values::Range(range, typed) => typed.with_text(range.get(index)),
        };
        with_value(self.draft, &self.key, value, self.loader)
    }
}

/// Sorts a list of numbers or of percentages, and drops repeats. Any other list keeps the order that it
/// was typed in, since only the user knows which word is least.
fn rising(mut listed: Variation) -> Variation {
    let size = |value: &Node| {
        let text = value.as_text()?;
        text.strip_suffix('%').map_or_else(|| number(text), |percent| Some(number(percent)? / 100.0))
    };
    if listed.values.iter().all(|value| size(value).is_some()) {
        listed.values.sort_by(|one, other| size(one).partial_cmp(&size(other)).expect("numbers are finite"));
        listed.values.dedup_by_key(|value| size(value));
    }
    listed
}

fn with_value(draft: &Draft, key: &str, value: Node, loader: &dyn Loader) -> Result<Scenario> {
    let mut draft = draft.clone();
    draft.set(&Setting { key: key.to_owned(), value }, loader)?;
    draft.build(loader)
}

/// The numbers with which the scenario can be built: whole ones, or hundredths if it takes fractions.
/// They are found by trial, since a key's limits can depend on other keys and on house rules.
fn valid_range(build: impl Fn(f64) -> Result<Scenario>) -> Result<NumberRange> {
    let is_valid = |number: f64| build(number).is_ok();
    let Some(start) = [1_i64, 0, 2].into_iter().find(|&number| is_valid(number as f64)) else {
        // This gives the error that says why.
        return build(1.0).map(|_| NumberRange::whole(1, 1));
    };
    let last_valid_before = |mut invalid: i64| {
        let mut valid = start;
        while valid.abs_diff(invalid) > 1 {
            let middle = valid.midpoint(invalid);
            if is_valid(middle as f64) {
                valid = middle;
            } else {
                invalid = middle;
            }
        }
        valid
    };
    let least = last_valid_before(LEAST_TRIED - 1);
    let most = last_valid_before(MOST_TRIED + 1);
    if !is_valid(least as f64 + 0.5) {
        return Ok(NumberRange::whole(least, most));
    }
    let is_any_positive_number = least == 1 && is_valid(0.01);
    Ok(NumberRange::hundredths(if is_any_positive_number { 1 } else { 100 * least }, 100 * most))
}
