//! Odds as a player adds them up: count times power, attackers to defenders.

use std::fmt;

use itertools::Itertools;

use super::roster::{Regiment, Roster, UNIT_LIMIT};
use super::terms::BySide;
use crate::input::{Node, Result, number};
use crate::text::{join, thousands};

pub struct OddsRatio {
    terms: [f64; 2],
    /// The attackers before they were scaled.
    pub model: String,
}

/// A side's units, kind by kind.
pub fn muster(regiments: &[Regiment], roster: &Roster) -> String {
    let units =
        regiments.iter().flat_map(|regiment| regiment.units.iter().copied()).into_grouping_map().sum();
    join(
        units
            .into_iter()
            .sorted()
            .map(|(kind, count)| format!("{} {}", thousands(count), roster.kind(kind).name)),
        "and",
    )
}

impl OddsRatio {
    /// Reads `3:2` or `1.5`, and scales every stack of the attackers to it, as near as whole units allow.
    pub fn impose(node: &Node, sides: &mut BySide<Vec<Regiment>>, roster: &Roster) -> Result<Self> {
        let text = node.as_text().unwrap_or_default().replace(" to ", ":").replace(['-', '/'], ":");
        let terms = text.split_once(':').map_or([&text[..], "1"], <[&str; 2]>::from);
        let [Some(ours), Some(theirs)] =
            terms.map(|term| number(term).filter(|term| (0.001..=1000.0).contains(term)))
        else {
            return Err(node
                .refusal()
                .hint("use the attackers' strength to the defenders', such as \"3:2\""));
        };
        let strength = |regiments: &[Regiment]| -> f64 {
            regiments
                .iter()
                .flat_map(|regiment| &regiment.units)
                .map(|&(kind, count)| count as f64 * roster.kind(kind).power)
                .sum()
        };
        let factor = ours / theirs * strength(&sides.defenders) / strength(&sides.attackers);
        let model = muster(&sides.attackers, roster);
        for (_, count) in sides.attackers.iter_mut().flat_map(|regiment| &mut regiment.units) {
            *count = ((*count as f64 * factor).round() as u64).clamp(1, UNIT_LIMIT);
        }
        let miss = strength(&sides.attackers) / strength(&sides.defenders) * theirs / ours - 1.0;
        match miss.abs() <= 0.1 {
            true => Ok(Self { terms: [ours, theirs], model }),
            false => Err(node
                .error(format!("whole units cannot bring these attackers within a tenth of {ours}:{theirs}"))
                .hint("use larger armies, with some power on each side")),
        }
    }
}

impl fmt::Display for OddsRatio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.terms[0], self.terms[1])
    }
}
