//! One side's regiments, laid out as stacks with their weights worked out.

use std::ops::Range;

use itertools::Itertools;

use super::numbers::Numbers;
use super::roster::{Regiment, UnitKind};
use super::stacks::Stacks;
use super::terms::{Phase, UnitType};

#[derive(Clone)]
pub struct Army {
    /// The first is the lead.
    pub regiments: Vec<Regiment>,
    /// Where each regiment's stacks start, and then where they all end.
    starts: Vec<usize>,
    types: Vec<UnitType>,
    pub entered: Stacks,
    /// The same, with nothing for the regiments that are still to come.
    pub at_the_start: Stacks,
    pub heads_at_the_start: f64,
    /// The other regiments, each with the iterations after which it is due. The first due is last.
    pub late: Vec<(u32, usize)>,
    /// Those of them that a call must bring.
    pub called: Vec<usize>,
    /// The sum of the early ones' distances.
    pub distances: f64,
    /// By phase: the strength of one unit.
    pub strengths: [Stacks; Phase::COUNT],
    /// 1 for each stack of the type.
    pub ranged: Stacks,
    pub machinery: Stacks,
}

impl Army {
    pub fn new(regiments: Vec<Regiment>, numbers: &Numbers, strength_factor: f64) -> Self {
        let units =
            || regiments.iter().flat_map(|regiment| regiment.units.iter().map(move |unit| (regiment, unit)));
        let kinds: Vec<&UnitKind> = units().map(|(_, unit)| numbers.roster.kind(unit.0)).collect();
        let vigor = units().map(|(regiment, _)| regiment.vigor * strength_factor).collect_vec();
        let of_type = |wanted| kinds.iter().map(|kind| f64::from(kind.unit_type == wanted)).collect();
        let early = || regiments.iter().filter(|regiment| !regiment.is_late());
        let ends = regiments.iter().scan(0, |end, regiment| {
            *end += regiment.units.len();
            Some(*end)
        });
        let at_the_start: Stacks =
            units().map(|(regiment, unit)| if regiment.is_late() { 0.0 } else { unit.1 as f64 }).collect();
        Self {
            starts: [0].into_iter().chain(ends).collect(),
            types: kinds.iter().map(|kind| kind.unit_type).collect(),
            entered: units().map(|(_, unit)| unit.1 as f64).collect(),
            heads_at_the_start: at_the_start.sum(),
            at_the_start,
            distances: early().map(|regiment| regiment.distance).sum(),
            late: regiments
                .iter()
                .positions(|regiment| regiment.joins_after > 0)
                .map(|number| (regiments[number].joins_after, number))
                .sorted()
                .rev()
                .collect(),
            called: regiments.iter().positions(|regiment| regiment.call.is_some()).collect(),
            strengths: numbers.phases.map(|phase| {
                kinds
                    .iter()
                    .zip(&vigor)
                    .map(|(kind, vigor)| kind.power * phase.multipliers[kind.unit_type as usize] * vigor)
                    .collect()
            }),
            ranged: of_type(UnitType::Ranged),
            machinery: of_type(UnitType::Machinery),
            regiments,
        }
    }

    pub fn stacks(&self, regiment: usize) -> Range<usize> {
        self.starts[regiment]..self.starts[regiment + 1]
    }

    /// How many of the lead's survivors are of the types `wanted`.
    #[inline(always)]
    pub fn in_the_lead(&self, survivors: &Stacks, wanted: impl Fn(UnitType) -> bool) -> f64 {
        let stacks = self.types[self.stacks(0)].iter().zip(survivors.all());
        stacks.filter(|stack| wanted(*stack.0)).map(|stack| stack.1).sum()
    }
}
