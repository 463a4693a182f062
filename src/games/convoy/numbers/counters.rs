//! The kinds of counter, and the values that each can turn out to have.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use itertools::iproduct;
use num_integer::Integer;

use super::values::{PERIODS, range, weight};
use crate::input::{Node, Result};
use crate::keys::{Declaration, Keys, Shape, flag, keys, table};
use crate::text::{fold, thousands};

/// The most chits that one kind's values may take to write out.
const CHIT_LIMIT: u64 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CounterRole {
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

#[derive(Clone)]
pub struct CounterKind {
    pub name: String,
    pub role: CounterRole,
    /// Whether its ASW counts from any column.
    pub covers: bool,
    /// Every set of values, repeated in proportion to its chance, so that one draw picks them all.
    pub values: Vec<Counter>,
}

keys! {
    /// A kind of counter. A ship needs tons, defense and ASW, either here or on each line of its mix.
    pub(super) struct CounterKeys {
        tons: Option<RangeInclusive<u8>> = tons(),
        defense: Option<RangeInclusive<u8>> = defense(),
        half_asw as "asw": Option<Vec<u8>> = asw_in_halves().optional(),
        diligent: bool = flag().default(false),
        carrier: bool = flag().default(false),
        mix: Option<Vec<Node>> = table::<MixLineKeys>().unread().list(1..=100, "1 to 100 lines").optional(),
    }

    struct MixLineKeys {
        weights as "weight": [u64; PERIODS] = weights_by_period().default(1),
        tons: Option<RangeInclusive<u8>> = tons(),
        defense: Option<RangeInclusive<u8>> = defense(),
        half_asw as "asw": Option<Vec<u8>> = asw_in_halves().optional(),
    }
}

fn tons() -> Declaration<Option<RangeInclusive<u8>>> {
    range(1..=u8::MAX).optional()
}

fn defense() -> Declaration<Option<RangeInclusive<u8>>> {
    range(0..=20).optional()
}

/// One weight for all war periods, or a list with one for each.
fn weights_by_period() -> Declaration<[u64; PERIODS]> {
    let wanted = format!("{PERIODS} weights, one for each war period, or one weight for all");
    let (single, each) = (weight(), weight().list(PERIODS..=PERIODS, wanted));
    Declaration::new(single.key().shape.clone().or(each.key().shape.clone()), move |node| {
        match node.items() {
            [only] => Ok([single.read(only)? as u64; PERIODS]),
            _ => each.read(node).map(|weights| std::array::from_fn(|period| weights[period] as u64)),
        }
    })
}

/// An ASW value or a range of them, in half points.
fn asw_in_halves() -> Declaration<Vec<u8>> {
    const MOST: u8 = 20;
    let whole_points =
        range(0..=MOST).hint("use 0 to 20 in halves, such as 0.5 or 2, or a range such as \"1-3\"");
    Declaration::new(Shape::Number(0.0..=MOST.into()).or(Shape::Text), move |node| {
        match node.number(0.0..=MOST.into()) {
            Ok(asw) if (2.0 * asw).fract() == 0.0 => Ok(vec![(2.0 * asw) as u8]),
            _ => Ok(whole_points.read(node)?.map(|asw| 2 * asw).collect()),
        }
    })
}

/// One line of a kind's mix: every combination of these values, each as likely as another.
struct MixLine {
    weights: [u64; PERIODS],
    tons: RangeInclusive<u8>,
    defense: RangeInclusive<u8>,
    half_asw: Vec<u8>,
}

impl MixLine {
    /// A value that the `line` leaves out is the `kind`'s. `node` is where the line is written.
    fn new(line: MixLineKeys, kind: &CounterKeys, role: CounterRole, node: &Node) -> Result<Self> {
        let weights = line.weights;
        let half_asw = line.half_asw.or_else(|| kind.half_asw.clone());
        if role != CounterRole::Ship {
            return Ok(Self {
                weights,
                tons: 0..=0,
                defense: 0..=0,
                half_asw: half_asw.unwrap_or_else(|| vec![0]),
            });
        }
        Ok(Self {
            weights,
            tons: line.tons.or_else(|| kind.tons.clone()).ok_or_else(|| node.missing("tons"))?,
            defense: line.defense.or_else(|| kind.defense.clone()).ok_or_else(|| node.missing("defense"))?,
            half_asw: half_asw.ok_or_else(|| node.missing("asw"))?,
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

/// The lines of a kind's mix. A kind that lists none is a mix of one line.
fn read_mix(node: &Node, kind: &CounterKeys, role: CounterRole) -> Result<Vec<MixLine>> {
    let Some(lines) = &kind.mix else {
        return Ok(vec![MixLine::new(MixLineKeys::read(&Node::empty_table())?, kind, role, node)?]);
    };
    // A value that every line gives would override the kind's own, so setting that is a mistake.
    let is_on_every_line = |key: &&str| lines.iter().all(|line| line.entry(key).is_some());
    for key in ["tons", "defense", "asw"].into_iter().filter(is_on_every_line) {
        node.refuse_keys(
            &[key],
            &format!("every line of this counter's `mix` has its own `{key}`; change those"),
        )?;
    }
    let read_line = |line: &Node| {
        if role == CounterRole::Aircraft {
            line.fields(&["weight", "asw"])?;
        }
        MixLine::new(MixLineKeys::read(line)?, kind, role, line)
    };
    lines.iter().map(read_line).collect()
}

impl CounterKind {
    fn read(node: &Node, period: usize) -> Result<Self> {
        let role = match fold(node.key()).as_str() {
            "blank" => CounterRole::Blank,
            "aircraft" => CounterRole::Aircraft,
            _ => CounterRole::Ship,
        };
        // Blanks and aircraft may have only some of the keys.
        match role {
            CounterRole::Blank => _ = node.fields(&[])?,
            CounterRole::Aircraft => _ = node.fields(&["asw", "mix"])?,
            CounterRole::Ship | CounterRole::Diligent => {}
        }
        let keys = CounterKeys::read(node)?;
        let mix = read_mix(node, &keys, role)?;
        if let Some(empty) = (0..PERIODS).find(|&period| mix.iter().all(|line| line.weights[period] == 0)) {
            let message = format!("`{}` has no weight in war period {}", node.key(), empty + 1);
            return Err(node.error(message).hint("give one line of its mix a weight above 0"));
        }
        Ok(Self {
            name: node.key().replace('_', " "),
            role: if keys.diligent { CounterRole::Diligent } else { role },
            covers: role == CounterRole::Aircraft || keys.carrier,
            values: to_chits(&mix, period).ok_or_else(|| {
                let limit = thousands(CHIT_LIMIT);
                node.error(format!("the mix of `{}` is finer than the limit of {limit} chits", node.key()))
                    .hint("use smaller weights, or narrower ranges")
            })?,
        })
    }
}

/// Every counter of a mix, repeated in proportion to its chance. `None` if that takes too many.
fn to_chits(mix: &[MixLine], period: usize) -> Option<Vec<Counter>> {
    let within_limit = |chits: u64| (chits <= CHIT_LIMIT).then_some(chits);
    // With this many chits for each point of weight, every line's counters come equally often.
    let per_weight =
        mix.iter().try_fold(1, |multiple: u64, line| within_limit(multiple.lcm(&line.size())))?;
    let chits_of = |line: &MixLine| line.weights[period] * per_weight;
    within_limit(mix.iter().map(chits_of).sum())?;
    Some(mix.iter().flat_map(|line| line.counters().cycle().take(chits_of(line) as usize)).collect())
}

/// Reads every kind, with its values in one war period (counted from 0).
pub(super) fn read_kinds(node: &Node, period: usize) -> Result<Vec<CounterKind>> {
    let over_limit = |what: &str| node.error(format!("there are more {what} than the limit of {}", u8::MAX));
    if node.entries()?.len() > u8::MAX.into() {
        return Err(over_limit("kinds of counter"));
    }
    let mut kinds =
        node.entries()?.map(|kind| CounterKind::read(kind, period)).collect::<Result<Vec<_>>>()?;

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
