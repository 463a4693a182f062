//! One side's regiments, laid out as stacks. All that a battle does not change is worked out here, once.

use std::ops::Range;

use itertools::Itertools;

use super::numbers::{Numbers, PhaseRow};
use super::roster::Regiment;
use super::stacks::Stacks;
use super::terms::{Phase, UnitType};

#[derive(Clone)]
pub struct Army {
    /// The first is the lead.
    pub regiments: Vec<Regiment>,
    /// The index of each regiment's first stack, and then the number of stacks.
    starts: Vec<usize>,
    /// Each stack's type of unit.
    types: Vec<UnitType>,
    /// The count with which each stack enters the battle.
    pub entered: Stacks,
    /// The same, but with 0 for the regiments that are still to come.
    pub at_the_start: Stacks,
    pub heads_at_the_start: f64,
    /// The regiments that join after a fixed number of iterations. The first to be due is last.
    pub late: Vec<LateRegiment>,
    /// The indices of the regiments that come only if their call succeeds.
    pub called: Vec<usize>,
    /// The sum of the distances from home of the regiments that are there from the start.
    pub distances: f64,
    /// For each phase, the strength of one unit of each stack.
    pub strengths: [Stacks; Phase::COUNT],
    /// 1 for each ranged stack, and 0 for the others. Used as weights, these count the ranged units.
    pub ranged: Stacks,
    /// The same for machinery.
    pub machinery: Stacks,
}

/// A regiment that has not joined the battle yet. These sort by when they are due.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LateRegiment {
    /// The iterations after which it joins.
    pub due: u32,
    /// Its index in the army.
    pub regiment: usize,
}

impl Army {
    pub fn new(regiments: Vec<Regiment>, numbers: &Numbers, strength_factor: f64) -> Self {
        // Each stack's regiment, kind and count.
        let mut stacks = Vec::new();
        let mut starts = vec![0];
        let mut late = Vec::new();
        for (index, regiment) in regiments.iter().enumerate() {
            for &(kind, count) in &regiment.units {
                stacks.push((regiment, numbers.roster.kind(kind), count as f64));
            }
            starts.push(stacks.len());
            if regiment.joins_after > 0 {
                late.push(LateRegiment { due: regiment.joins_after, regiment: index });
            }
        }
        late.sort_unstable_by(|a, b| b.cmp(a));

        let strengths_in = |phase: &PhaseRow| {
            let strengths = stacks.iter().map(|(regiment, kind, _)| {
                let vigor = regiment.vigor * strength_factor;
                kind.power * phase.multipliers[kind.unit_type as usize] * vigor
            });
            strengths.collect()
        };
        let is_of_type =
            |wanted| stacks.iter().map(|(_, kind, _)| f64::from(kind.unit_type == wanted)).collect();
        let at_the_start: Stacks =
            stacks.iter().map(|&(regiment, _, count)| if regiment.is_late() { 0.0 } else { count }).collect();
        let early = regiments.iter().filter(|regiment| !regiment.is_late());
        Self {
            starts,
            types: stacks.iter().map(|(_, kind, _)| kind.unit_type).collect(),
            entered: stacks.iter().map(|&(.., count)| count).collect(),
            heads_at_the_start: at_the_start.sum(),
            at_the_start,
            late,
            called: regiments.iter().positions(|regiment| regiment.call.is_some()).collect(),
            distances: early.map(|regiment| regiment.distance).sum(),
            strengths: numbers.phases.each_ref().map(strengths_in),
            ranged: is_of_type(UnitType::Ranged),
            machinery: is_of_type(UnitType::Machinery),
            regiments,
        }
    }

    /// The indices of a regiment's stacks.
    pub fn stacks(&self, regiment: usize) -> Range<usize> {
        self.starts[regiment]..self.starts[regiment + 1]
    }

    /// Whether all the units that the lead enters with are of this type.
    #[inline(always)]
    pub fn lead_has_only(&self, only: UnitType) -> bool {
        self.count_in_lead(&self.entered, |other| other != only) == 0.0
    }

    /// How many of the lead's survivors are of the types `wanted`.
    #[inline(always)]
    pub fn count_in_lead(&self, survivors: &Stacks, wanted: impl Fn(UnitType) -> bool) -> f64 {
        let stacks = self.types[self.stacks(0)].iter().zip(survivors.all());
        stacks.filter(|&(&unit_type, _)| wanted(unit_type)).map(|(_, count)| count).sum()
    }
}
