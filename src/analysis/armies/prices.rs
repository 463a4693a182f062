//! Points, and what each kind of unit costs.

use std::fmt;

use crate::game::InputKind;
use crate::input::{Node, Result};
use crate::text::shorten;

/// In millionths, so that costs such as 0.1 add up exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub(super) i128);

impl Points {
    const SCALE: f64 = 1e6;
    const LEAST: f64 = 0.001;
    pub(super) const MOST: f64 = 1e12;

    pub(super) fn new(points: f64) -> Self {
        Self((points.clamp(Self::LEAST, Self::MOST) * Self::SCALE).round() as i128)
    }

    pub(super) fn read(typed: &Node) -> Result<Self> {
        let points = InputKind::Decimal(Self::LEAST..=Self::MOST).declaration().read(typed)?;
        Ok(Self::new(points.as_f64().expect("it is a number")))
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / Self::SCALE
    }

    /// How many of a unit at this cost they pay for.
    pub(super) fn buy(self, cost: Self) -> u64 {
        (self.0.max(0) / cost.0) as u64
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// A kind of unit that can be bought.
#[derive(Clone, Debug)]
pub struct PricedKind {
    pub name: String,
    pub cost: Points,
    /// The most that an army may have.
    pub most: u64,
}

/// How many there are of each of some [`PricedKind`]s.
pub type Army = Vec<u64>;

pub fn cost_of(army: &[u64], kinds: &[PricedKind]) -> Points {
    Points(army.iter().zip(kinds).map(|(&count, kind)| i128::from(count) * kind.cost.0).sum())
}

/// Reads costs that were typed as `KIND=N`, with commas between any that share a text. `name_of` gives a kind's own spelling.
pub fn typed_costs(
    typed: &[Node],
    name_of: impl Fn(&Node, &str) -> Result<String>,
) -> Result<Vec<(String, Points)>> {
    let mut costs: Vec<(String, Points)> = Vec::new();
    for text in typed {
        // A comma before a digit is a decimal comma.
        let whole = text.text()?;
        let is_separator = |&(at, mark): &(usize, &str)| {
            mark == ";" || !whole[at + 1..].starts_with(|next: char| next.is_ascii_digit())
        };
        let ends =
            whole.match_indices([',', ';']).filter(is_separator).map(|(at, _)| at).chain([whole.len()]);
        let mut start = 0;
        for end in ends {
            let part = whole[start..end].trim();
            start = end + 1;
            let Some((kind, cost)) = part.split_once('=').filter(|(kind, _)| !kind.trim().is_empty()) else {
                if part.is_empty() {
                    continue;
                }
                return Err(text
                    .error(format!("`{}` is not a kind and its cost", shorten(part)))
                    .hint("write KIND=N, as in tanks=5.5"));
            };
            let cost = text.with_text(cost).with_key(kind.trim());
            let name = name_of(&cost, cost.key())?;
            if costs.iter().any(|(other, _)| *other == name) {
                return Err(cost.error(format!("`{name}` has two costs")).hint("keep one"));
            }
            costs.push((name, Points::read(&cost)?));
        }
    }
    Ok(costs)
}
