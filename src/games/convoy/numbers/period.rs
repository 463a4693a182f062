//! What changes with the war period: the cups, the markers and the danger of the sea area.

use std::ops::RangeInclusive;

use super::counters::read_kinds;
use super::{Formation, Kind, Sort, spread};
use crate::dice::Dice;
use crate::input::{Node, Result};
use crate::text::{fold, nearest};

pub const PERIODS: usize = 5;
pub const CUPS: [&str; 4] = ["loner", "outer", "inner", "center"];
pub(super) const LONER_CUP: usize = 0;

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
    pub fn draw(&mut self, dice: &mut impl Dice, kinds: &[Kind]) -> u8 {
        let drawn = dice.draw(self.left.into(), &|chit| kinds[usize::from(self.kinds[chit])].name.clone());
        self.left -= 1;
        let last = self.kinds[usize::from(self.left)];
        std::mem::replace(&mut self.kinds[drawn], last)
    }

    pub fn contents(&self) -> &[u8] {
        &self.kinds[..self.left.into()]
    }
}

pub struct Period {
    pub provisional: bool,
    /// Each of these three is a list of chits, drawn with replacement.
    pub general_asw: Vec<i32>,
    pub red_boxes: Vec<i32>,
    pub tdc: Vec<i32>,
    pub kinds: Vec<Kind>,
    pub cups: [Cup; CUPS.len()],
}

impl Period {
    pub const RED_BOXES: RangeInclusive<i32> = 0..=3;
    pub const TDC: RangeInclusive<i32> = -4..=4;

    /// Checks every period, and gives the one `wanted`, counted from 1.
    pub(super) fn read(
        periods: &Node,
        counters: &Node,
        formations: &[&Formation],
        wanted: usize,
    ) -> Result<Self> {
        let kinds = read_kinds(counters, wanted - 1)?;
        let periods: [_; PERIODS] = periods.exactly(["1", "2", "3", "4", "5"])?;
        let mut all = periods
            .iter()
            .map(|period| Self::read_one(period, &kinds, formations))
            .collect::<Result<Vec<_>>>()?;

        // A misspelt counter would otherwise pass as a new one, and change nothing.
        let is_used = |kind: &Node| {
            periods
                .iter()
                .any(|period| period.entry("cups").and_then(|cups| cups.entry(kind.key())).is_some())
        };
        if let Some(unused) = counters.entries()?.find(|kind| !is_used(kind)) {
            let message = format!("the new counter `{}` is in no period's cups", unused.key());
            let known = counters.entries()?.filter(|kind| is_used(kind)).map(Node::key);
            let near = nearest(unused.key(), known)
                .map(|near| format!("did you mean `{near}`? If not, "))
                .unwrap_or_default();
            let hint = format!("{near}add a line for it under a heading such as [periods.1.cups]");
            return Err(unused.key_error(message).hint(hint));
        }
        Ok(Self { kinds, ..all.swap_remove(wanted - 1) })
    }

    fn read_one(node: &Node, kinds: &[Kind], formations: &[&Formation]) -> Result<Self> {
        let fields = node.fields(&["provisional", "general_asw", "red_boxes", "tdc", "cups"])?;
        Ok(Self {
            provisional: fields.is_set("provisional")?,
            general_asw: spread(fields.need("general_asw")?, 0..=20)?.map(i32::from).collect(),
            red_boxes: chits(fields.need("red_boxes")?, Self::RED_BOXES)?,
            tdc: chits(fields.need("tdc")?, Self::TDC)?,
            cups: cups(fields.need("cups")?, kinds, formations)?,
            kinds: Vec::new(),
        })
    }
}

/// Writes out a list of weights, one for each of the `values`.
fn chits(node: &Node, values: RangeInclusive<i32>) -> Result<Vec<i32>> {
    let length = values.clone().count();
    let weights =
        node.list(length..=length, &format!("{length} weights, for {} to {}", values.start(), values.end()))?;
    let mut chits = Vec::new();
    for (value, weight) in values.zip(weights) {
        chits.extend(std::iter::repeat_n(value, weight.whole(0..=1000)?));
    }
    match chits.is_empty() {
        true => Err(node
            .error(format!("every weight of `{}` is 0", node.key()))
            .hint("make one of them 1 or more")),
        false => Ok(chits),
    }
}

fn cups(node: &Node, kinds: &[Kind], formations: &[&Formation]) -> Result<[Cup; CUPS.len()]> {
    let names: Vec<String> = kinds.iter().map(|kind| fold(&kind.name)).collect();
    node.fields(&names.iter().map(String::as_str).collect::<Vec<_>>())?;

    let mut cups = [Cup::EMPTY; CUPS.len()];
    for (kind, name) in (0..=u8::MAX).zip(&names) {
        let Some(line) = node.entry(name) else { continue };
        let counts =
            line.list(CUPS.len()..=CUPS.len(), "4 counts, for the loner, outer, inner and center cup")?;
        for ((cup, count), cup_name) in cups.iter_mut().zip(counts).zip(CUPS) {
            let filled = usize::from(cup.left)..usize::from(cup.left) + count.whole(0..=CUP_LIMIT)?;
            let Some(places) = cup.kinds.get_mut(filled.clone()) else {
                let message = format!("the {cup_name} cup is over the limit of {CUP_LIMIT} counters");
                return Err(node.key_error(message).hint("scale all of its counts down"));
            };
            places.fill(kind);
            cup.left = filled.end as u8;
        }
    }

    for (number, cup) in cups.iter().enumerate() {
        // An aircraft may be set aside and replaced, so it cannot be counted on.
        let held =
            cup.contents().iter().filter(|&&kind| kinds[usize::from(kind)].sort != Sort::Aircraft).count();
        let needed = formations.iter().map(|formation| formation.needs(number)).max().unwrap_or(0);
        if held < needed {
            let message =
                format!("the {} cup could run dry: it has {held} counters besides aircraft", CUPS[number]);
            return Err(node
                .key_error(message)
                .hint(format!("a combat may draw {needed}; add counters, or draw fewer")));
        }
    }
    Ok(cups)
}
