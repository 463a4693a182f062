//! Odds as a player adds them up: count times power, attackers to defenders.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::roster::{Regiment, Roster, UNIT_LIMIT};
use super::terms::BySide;
use crate::input::{Node, Result, number};
use crate::keys::{Declaration, Shape, unread};
use crate::text::{join, thousands};

/// What either side of a ratio may be.
const TERM: RangeInclusive<f64> = 0.001..=1000.0;

/// How far from the ratio whole units may leave the attackers, as a share of it.
const TOLERANCE: f64 = 0.1;

#[derive(Clone)]
pub struct OddsRatio {
    terms: BySide<f64>,
    /// The attackers' units before they were scaled, in words.
    pub unscaled_attackers: String,
}

/// A side's units in words, kind by kind.
pub fn units_in_words(regiments: &[Regiment], roster: &Roster) -> String {
    let by_kind =
        regiments.iter().flat_map(|regiment| regiment.units.iter().copied()).into_grouping_map().sum();
    let in_roster_order = by_kind.into_iter().sorted();
    join(
        in_roster_order.map(|(kind, count)| format!("{} {}", thousands(count), roster.kind(kind).name)),
        "and",
    )
}

fn strength(regiments: &[Regiment], roster: &Roster) -> f64 {
    let units = regiments.iter().flat_map(|regiment| &regiment.units);
    units.map(|&(kind, count)| count as f64 * roster.kind(kind).power).sum()
}

/// Reads `3:2`, `3 to 2` or `1.5`.
fn read_terms(node: &Node) -> Result<BySide<f64>> {
    let text = node.as_text().unwrap_or_default().replace(" to ", ":").replace(['-', '/'], ":");
    let (attackers, defenders) = text.split_once(':').unwrap_or((&text, "1"));
    match [attackers, defenders].map(|term| number(term).filter(|term| TERM.contains(term))) {
        [Some(attackers), Some(defenders)] => Ok(BySide::new(attackers, defenders)),
        _ => Err(node.refusal().hint("use the attackers' strength to the defenders', such as \"3:2\"")),
    }
}

impl OddsRatio {
    pub fn declare() -> Declaration<Node> {
        unread(Shape::Text.or(Shape::Number(TERM))).example("'3:2'")
    }

    /// Reads a ratio, and scales every stack of the attackers to it, as near as whole units allow.
    pub fn impose(node: &Node, sides: &mut BySide<Vec<Regiment>>, roster: &Roster) -> Result<Self> {
        let terms = read_terms(node)?;
        let ratio = Self { terms, unscaled_attackers: units_in_words(&sides.attackers, roster) };
        let defenders = strength(&sides.defenders, roster);
        let factor = terms.attackers / terms.defenders * defenders / strength(&sides.attackers, roster);
        for (_, count) in sides.attackers.iter_mut().flat_map(|regiment| &mut regiment.units) {
            *count = ((*count as f64 * factor).round() as u64).clamp(1, UNIT_LIMIT);
        }
        let miss = strength(&sides.attackers, roster) / defenders * terms.defenders / terms.attackers - 1.0;
        match miss.abs() <= TOLERANCE {
            true => Ok(ratio),
            false => Err(node
                .error(format!("whole units cannot bring these attackers within a tenth of {ratio}"))
                .hint("use larger armies, with some power on each side")),
        }
    }
}

impl fmt::Display for OddsRatio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.terms.attackers, self.terms.defenders)
    }
}
