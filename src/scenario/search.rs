//! The values of one key that a search goes through, in order.

use super::range::NumberRange;
use super::{Draft, Loader, Scenario, Setting, Variation};
use crate::input::{Node, Result, argument};

pub struct SearchValues<'a> {
    draft: &'a Draft,
    loader: &'a dyn Loader,
    key: String,
    rungs: Rungs,
}

enum Rungs {
    Listed(Variation),
    /// With a node that stands where the range was typed.
    Range(NumberRange, Node),
}

impl<'a> SearchValues<'a> {
    /// Reads `KEY=VALUES` as given to `flag`, or `KEY` alone for every number that it can be.
    pub fn parse(flag: &str, typed: &str, draft: &'a Draft, loader: &'a dyn Loader) -> Result<Self> {
        let has_values = typed.contains('=');
        let Setting { key, value } =
            Setting::parse(flag, &if has_values { typed.to_owned() } else { format!("{typed}=1") })?;
        let value = if has_values { value } else { argument(&format!("{flag} {typed}"), &key, "1") };
        let mut ladder =
            Self { draft, loader, key, rungs: Rungs::Range(NumberRange::whole(1, 1), value.clone()) };
        ladder.rungs = match NumberRange::read(&value).ok().flatten() {
            Some(steps) => Rungs::Range(steps.rising(), value),
            None if has_values => Rungs::Listed(Variation::parse(flag, typed)?),
            None => Rungs::Range(ladder.allowed(&value)?, value),
        };
        // A slip shows at once, and not when the search happens to reach it.
        let checked = match ladder.rungs {
            Rungs::Listed(_) => (0..ladder.count()).collect(),
            Rungs::Range(..) => vec![0, ladder.count() - 1],
        };
        checked.into_iter().try_for_each(|rung| ladder.scenario(rung).map(drop))?;
        Ok(ladder)
    }

    /// Asks the game, which alone knows, by trying values.
    fn allowed(&self, typed: &Node) -> Result<NumberRange> {
        const FARTHEST: i64 = 1_000_000_000_000;
        let with = |number: i64| self.build(typed.with_text(number.to_string()));
        let Some(inside) = [1, 0, 2].into_iter().find(|&number| with(number).is_ok()) else {
            return with(1).map(|_| NumberRange::whole(1, 1));
        };
        let edge = |mut outside: i64| {
            let mut inside = inside;
            while inside.abs_diff(outside) > 1 {
                let middle = inside.midpoint(outside);
                *if with(middle).is_ok() { &mut inside } else { &mut outside } = middle;
            }
            inside
        };
        let (least, most) = (edge(-101), edge(FARTHEST + 1));
        let takes = |number: f64| self.build(typed.with_text(number.to_string())).is_ok();
        Ok(match takes(least as f64 + 0.5) {
            true => {
                NumberRange::hundredths(if least == 1 && takes(0.01) { 1 } else { 100 * least }, 100 * most)
            }
            false => NumberRange::whole(least, most),
        })
    }

    fn build(&self, value: Node) -> Result<Scenario> {
        let mut draft = self.draft.clone();
        draft.set(&Setting { key: self.key.clone(), value }, self.loader)?;
        draft.build(self.loader)
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn count(&self) -> u64 {
        match &self.rungs {
            Rungs::Listed(listed) => listed.values.len() as u64,
            Rungs::Range(steps, _) => steps.count(),
        }
    }

    pub fn name(&self, rung: u64) -> String {
        match &self.rungs {
            Rungs::Listed(listed) => listed.name(rung as usize),
            Rungs::Range(steps, _) => steps.get(rung),
        }
    }

    pub fn scenario(&self, rung: u64) -> Result<Scenario> {
        self.build(match &self.rungs {
            Rungs::Listed(listed) => listed.values[rung as usize].clone(),
            Rungs::Range(steps, typed) => typed.with_text(steps.get(rung)),
        })
    }
}
