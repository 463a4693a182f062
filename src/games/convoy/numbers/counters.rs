//! The kinds of counter, and the values that each can turn out to have.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use itertools::iproduct;
use num_integer::Integer;

use super::{PERIODS, spread};
use crate::input::{Fields, Node, Result};
use crate::text::{fold, thousands};

/// The most chits that one kind's values may take to write out.
const CHIT_LIMIT: u64 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Ship,
    /// Attacks the boat that reveals it.
    Diligent,
    Aircraft,
    Blank,
}

/// A counter's values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counter {
    pub tons: u8,
    pub defense: u8,
    pub half_asw: u8,
    /// The order in which boats want ships: it rises from 1 with tonnage, and then as defense falls.
    /// It is 0 for what is no ship.
    pub worth: u8,
}

pub struct Kind {
    pub name: String,
    pub sort: Sort,
    /// Whether its ASW counts from any column.
    pub covers: bool,
    /// Every set of values, repeated in proportion to its chance, so that one draw picks them all.
    pub values: Vec<Counter>,
}

/// One line of a kind's mix.
struct Variety {
    weights: [u64; PERIODS],
    tons: RangeInclusive<u8>,
    defense: RangeInclusive<u8>,
    half_asw: Vec<u8>,
}

impl Variety {
    /// A value that the `line` leaves out is the `kind`'s.
    fn read(line: Fields, kind: Fields, is_ship: bool) -> Result<Self> {
        let value = |key| line.get(key).or(kind.get(key)).map_or_else(|| line.need(key), Ok);
        let asw = line.get("asw").or(kind.get("asw"));
        Ok(Self {
            weights: line.read("weight", weights)?.unwrap_or([1; PERIODS]),
            tons: if is_ship { spread(value("tons")?, 1..=255)? } else { 0..=0 },
            defense: if is_ship { spread(value("defense")?, 0..=20)? } else { 0..=0 },
            half_asw: if is_ship || asw.is_some() { halves(value("asw")?)? } else { vec![0] },
        })
    }

    fn counters(&self) -> impl Iterator<Item = Counter> + Clone {
        iproduct!(self.tons.clone(), self.defense.clone(), &self.half_asw)
            .map(|(tons, defense, &half_asw)| Counter { tons, defense, half_asw, worth: 0 })
    }

    fn size(&self) -> u64 {
        (self.tons.len() * self.defense.len() * self.half_asw.len()) as u64
    }
}

fn weights(node: &Node) -> Result<[u64; PERIODS]> {
    let listed = node.items();
    if listed.len() != 1 {
        node.list(
            PERIODS..=PERIODS,
            &format!("{PERIODS} weights, one for each war period, or one weight for all"),
        )?;
    }
    let listed = listed.iter().map(|weight| weight.whole(0..=1000)).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|period| listed[period % listed.len()]))
}

/// An ASW value or range, in half points.
fn halves(node: &Node) -> Result<Vec<u8>> {
    match node.number(0.0..=20.0) {
        Ok(asw) if (2.0 * asw).fract() == 0.0 => Ok(vec![(2.0 * asw) as u8]),
        _ => spread(node, 0..=20).map(|range| range.map(|asw| 2 * asw).collect()).map_err(|error| {
            error.hint("use 0 to 20 in halves, such as 0.5 or 2, or a range such as \"1-3\"")
        }),
    }
}

impl Kind {
    fn read(node: &Node, period: usize) -> Result<Self> {
        let sort = match fold(node.key()).as_str() {
            "blank" => Sort::Blank,
            "aircraft" => Sort::Aircraft,
            _ => Sort::Ship,
        };
        let (keys, line_keys): (&[&str], &[&str]) = match sort {
            Sort::Blank => (&[], &[]),
            Sort::Aircraft => (&["asw", "mix"], &["weight", "asw"]),
            _ => (
                &["tons", "defense", "asw", "diligent", "carrier", "mix"],
                &["weight", "tons", "defense", "asw"],
            ),
        };
        let fields = node.fields(keys)?;
        let mix = match fields.get("mix") {
            None => vec![Variety::read(fields, fields, sort == Sort::Ship)?],
            Some(mix) => {
                let lines = mix.list(1..=100, "1 to 100 lines")?;
                if let Some(key) = ["tons", "defense", "asw"]
                    .into_iter()
                    .find(|key| lines.iter().all(|line| line.entry(key).is_some()))
                {
                    node.without(
                        &[key],
                        &format!("every line of this counter's `mix` has its own `{key}`; change those"),
                    )?;
                }
                let variety =
                    |line: &Node| Variety::read(line.fields(line_keys)?, fields, sort == Sort::Ship);
                lines.iter().map(variety).collect::<Result<_>>()?
            }
        };
        if let Some(empty) = (0..PERIODS).find(|&period| mix.iter().all(|line| line.weights[period] == 0)) {
            let message = format!("`{}` has no weight in war period {}", node.key(), empty + 1);
            return Err(node.error(message).hint("give one line of its mix a weight above 0"));
        }
        Ok(Self {
            name: node.key().replace('_', " "),
            sort: if fields.is_set("diligent")? { Sort::Diligent } else { sort },
            covers: sort == Sort::Aircraft || fields.is_set("carrier")?,
            values: write_out(&mix, period).ok_or_else(|| {
                let limit = thousands(CHIT_LIMIT);
                node.error(format!("the mix of `{}` is finer than the limit of {limit} chits", node.key()))
                    .hint("use smaller weights, or narrower ranges")
            })?,
        })
    }
}

fn write_out(mix: &[Variety], period: usize) -> Option<Vec<Counter>> {
    let within_limit = |chits: u64| (chits <= CHIT_LIMIT).then_some(chits);
    let unit = mix.iter().try_fold(1, |unit: u64, line| within_limit(unit.lcm(&line.size())))?;
    within_limit(mix.iter().map(|line| line.weights[period] * unit).sum())?;
    Some(
        mix.iter()
            .flat_map(|line| line.counters().cycle().take((line.weights[period] * unit) as usize))
            .collect(),
    )
}

/// Reads every kind, with its values in one war period (counted from 0).
pub(super) fn read_kinds(node: &Node, period: usize) -> Result<Vec<Kind>> {
    let over_limit = |what: &str| node.error(format!("there are more {what} than the limit of {}", u8::MAX));
    if node.entries()?.len() > u8::MAX.into() {
        return Err(over_limit("kinds of counter"));
    }
    let mut kinds = node.entries()?.map(|kind| Kind::read(kind, period)).collect::<Result<Vec<_>>>()?;

    let order = |counter: &Counter| (counter.tons, Reverse(counter.defense));
    let mut ranking = BTreeSet::new();
    ranking.extend(kinds.iter().flat_map(|kind| &kind.values).filter(|counter| counter.tons > 0).map(order));
    let ranking = Vec::from_iter(ranking);
    for counter in kinds.iter_mut().flat_map(|kind| &mut kind.values) {
        let worth = ranking.partition_point(|other| *other <= order(counter));
        counter.worth = u8::try_from(worth).map_err(|_| over_limit("pairs of tons and defense"))?;
    }
    Ok(kinds)
}
