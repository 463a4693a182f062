//! What changes with the war period: the cups, the markers and the danger of the sea area.

use std::ops::RangeInclusive;

use super::counters::{CounterKind, CounterRole, read_kinds};
use super::formation::Formation;
use super::values::{CUPS, PERIODS, range, weight};
use crate::dice::Dice;
use crate::input::{Node, Result};
use crate::keys::{Declaration, Keys, flag, keys, table, table_of, whole};
use crate::text::{fold, nearest};

const PERIOD_KEYS: [&str; PERIODS] = ["1", "2", "3", "4", "5"];

/// The most counters in a cup. A combat's state holds its cups in place, so that it never allocates.
const CUP_LIMIT: usize = 127;

/// Counters that are drawn without replacement, each by the number of its kind.
#[derive(Clone, Copy)]
pub struct Cup {
    kinds: [u8; CUP_LIMIT],
    left: u8,
}

impl Cup {
    const EMPTY: Self = Self { kinds: [0; CUP_LIMIT], left: 0 };

    #[inline(always)]
    pub fn draw(&mut self, dice: &mut impl Dice, kinds: &[CounterKind]) -> u8 {
        let drawn = dice.draw(self.left.into(), &|chit| kinds[usize::from(self.kinds[chit])].name.clone());
        self.left -= 1;
        let last = self.kinds[usize::from(self.left)];
        std::mem::replace(&mut self.kinds[drawn], last)
    }

    pub fn contents(&self) -> &[u8] {
        &self.kinds[..self.left.into()]
    }
}

#[derive(Clone)]
pub struct Period {
    pub provisional: bool,
    /// Each of these three is a list of chits, drawn with replacement.
    pub general_asw: Vec<i32>,
    pub red_boxes: Vec<i32>,
    pub tdc: Vec<i32>,
    pub kinds: Vec<CounterKind>,
    pub cups: [Cup; CUPS.len()],
}

impl Period {
    pub const RED_BOXES: RangeInclusive<i32> = 0..=3;
    pub const TDC: RangeInclusive<i32> = -4..=4;

    /// A table with every period. It is read later, with the counters.
    pub(super) fn declare_all() -> Declaration<Node> {
        table_of(&PERIOD_KEYS, |_| table::<PeriodKeys>()).unread()
    }

    /// Checks every period, and gives the one `wanted`, counted from 1.
    pub(super) fn read(
        periods: &Node,
        counters: &Node,
        formations: &[&Formation],
        wanted: usize,
    ) -> Result<Self> {
        let kinds = read_kinds(counters, wanted - 1)?;
        let table = periods.fields(&PERIOD_KEYS)?;
        let mut all = Vec::new();
        for key in PERIOD_KEYS {
            all.push(Self::read_one(table.need(key)?, &kinds, formations)?);
        }
        refuse_unused(counters, periods)?;
        Ok(Self { kinds, ..all.swap_remove(wanted - 1) })
    }

    fn read_one(node: &Node, kinds: &[CounterKind], formations: &[&Formation]) -> Result<Self> {
        let PeriodKeys { provisional, general_asw, red_boxes, tdc, cups } = PeriodKeys::read(node)?;
        let filled = fill_cups(&cups, kinds)?;
        refuse_shallow(&filled, &cups, kinds, formations)?;
        Ok(Self { provisional, general_asw, red_boxes, tdc, cups: filled, kinds: Vec::new() })
    }
}

keys! {
    struct PeriodKeys {
        provisional: bool = flag().default(false),
        general_asw: Vec<i32> = range(0..=20).map(|levels| levels.map(i32::from).collect()),
        red_boxes: Vec<i32> = chits(Period::RED_BOXES),
        tdc: Vec<i32> = chits(Period::TDC),
        cups: Node = cup_counts().by_name().unread(),
    }
}

/// How many counters of one kind each cup holds.
fn cup_counts() -> Declaration<Vec<usize>> {
    whole(0..=CUP_LIMIT).list(CUPS.len()..=CUPS.len(), "4 counts, for the loner, outer, inner and center cup")
}

/// A weight for each of the `values`, read as that many chits of it.
fn chits(values: RangeInclusive<i32>) -> Declaration<Vec<i32>> {
    let length = values.clone().count();
    let wanted = format!("{length} weights, for {} to {}", values.start(), values.end());
    weight().list(length..=length, wanted).then(move |weights, node| {
        let chits: Vec<i32> = values
            .clone()
            .zip(weights)
            .flat_map(|(value, weight)| std::iter::repeat_n(value, weight))
            .collect();
        match chits.is_empty() {
            true => Err(node
                .error(format!("every weight of `{}` is 0", node.key()))
                .hint("make one of them 1 or more")),
            false => Ok(chits),
        }
    })
}

/// A misspelt counter would otherwise pass as a new one, and change nothing.
fn refuse_unused(counters: &Node, periods: &Node) -> Result<()> {
    let cups: Vec<&Node> = periods.entries()?.filter_map(|period| period.entry("cups")).collect();
    let is_used = |kind: &&Node| cups.iter().any(|cups| cups.entry(kind.key()).is_some());
    let Some(unused) = counters.entries()?.find(|kind| !is_used(kind)) else { return Ok(()) };
    let near = nearest(unused.key(), counters.entries()?.filter(is_used).map(Node::key));
    let guess = near.map(|near| format!("did you mean `{near}`? If not, ")).unwrap_or_default();
    Err(unused
        .key_error(format!("the new counter `{}` is in no period's cups", unused.key()))
        .hint(format!("{guess}add a line for it under a heading such as [periods.1.cups]")))
}

fn fill_cups(node: &Node, kinds: &[CounterKind]) -> Result<[Cup; CUPS.len()]> {
    let names: Vec<String> = kinds.iter().map(|kind| fold(&kind.name)).collect();
    node.fields(&names.iter().map(String::as_str).collect::<Vec<_>>())?;

    let counts = cup_counts();
    let mut cups = [Cup::EMPTY; CUPS.len()];
    for (kind, name) in (0..=u8::MAX).zip(&names) {
        let Some(line) = node.entry(name) else { continue };
        for ((cup, count), cup_name) in cups.iter_mut().zip(counts.read(line)?).zip(CUPS) {
            let filled = usize::from(cup.left)..usize::from(cup.left) + count;
            let Some(places) = cup.kinds.get_mut(filled.clone()) else {
                let message = format!("the {cup_name} cup is over the limit of {CUP_LIMIT} counters");
                return Err(node.key_error(message).hint("scale all of its counts down"));
            };
            places.fill(kind);
            cup.left = filled.end as u8;
        }
    }
    Ok(cups)
}

/// Refuses a cup that a combat could empty. `node` is where the cups are written.
fn refuse_shallow(cups: &[Cup], node: &Node, kinds: &[CounterKind], formations: &[&Formation]) -> Result<()> {
    for (number, cup) in cups.iter().enumerate() {
        // An aircraft may be set aside and replaced, so it cannot be counted on.
        let held = cup
            .contents()
            .iter()
            .filter(|&&kind| kinds[usize::from(kind)].role != CounterRole::Aircraft)
            .count();
        let needed = formations.iter().map(|formation| formation.needs(number)).max().unwrap_or(0);
        if held < needed {
            let message =
                format!("the {} cup could run dry: it has {held} counters besides aircraft", CUPS[number]);
            return Err(node
                .key_error(message)
                .hint(format!("a combat may draw {needed}; add counters, or draw fewer")));
        }
    }
    Ok(())
}
