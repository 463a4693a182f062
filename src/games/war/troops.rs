//! The men or ships of an army, a fleet or a garrison. Each still belongs to one of the map's regiments.

use super::rules::WarRules;
use crate::games::battle::UnitType;
use crate::world::StandingRegiment;

/// One regiment's units of one kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stack {
    /// Its index among the world's regiments.
    pub regiment: usize,
    /// Its number in the battles' roster.
    pub kind: usize,
    pub count: u64,
    /// Of one unit.
    power: f64,
    unit_type: UnitType,
}

impl Stack {
    pub fn new(rules: &WarRules, regiment: usize, kind: usize, count: u64) -> Self {
        Self { regiment, kind, count, power: rules.kind(kind).power, unit_type: rules.kind(kind).unit_type }
    }
}

/// It keeps its totals, which commanders ask for all the time.
#[derive(Clone, Debug, Default)]
pub struct Troops {
    stacks: Vec<Stack>,
    heads: u64,
    strength: f64,
}

impl FromIterator<Stack> for Troops {
    fn from_iter<I: IntoIterator<Item = Stack>>(stacks: I) -> Self {
        let mut troops = Self { stacks: stacks.into_iter().collect(), ..Self::default() };
        troops.add_up();
        troops
    }
}

impl Troops {
    /// Its units of the kinds that the map's roster has.
    pub fn of_regiment(rules: &WarRules, index: usize, regiment: &StandingRegiment) -> Self {
        let stack =
            |(name, &count): (&String, _)| Some(Stack::new(rules, index, rules.kind_number(name)?, count));
        regiment.units.iter().filter_map(stack).collect()
    }

    fn add_up(&mut self) {
        self.stacks.retain(|stack| stack.count > 0);
        self.heads = self.stacks.iter().map(|stack| stack.count).sum();
        self.strength = self.stacks.iter().map(|stack| stack.count as f64 * stack.power).sum();
    }

    pub fn stacks(&self) -> &[Stack] {
        &self.stacks
    }

    pub fn heads(&self) -> u64 {
        self.heads
    }

    pub fn is_empty(&self) -> bool {
        self.heads == 0
    }

    /// Each kind's count times its power.
    pub fn strength(&self) -> f64 {
        self.strength
    }

    fn of_type(&self, wanted: UnitType) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().filter(move |stack| stack.unit_type == wanted)
    }

    pub fn ships(&self) -> u64 {
        self.of_type(UnitType::Naval).map(|stack| stack.count).sum()
    }

    pub fn strength_of_guns(&self) -> f64 {
        self.of_type(UnitType::Machinery).map(|stack| stack.count as f64 * stack.power).sum()
    }

    pub fn add(&mut self, more: Self) {
        self.stacks.extend(more.stacks);
        self.stacks.sort_by_key(|stack| (stack.regiment, stack.kind));
        self.stacks.dedup_by(|later, earlier| {
            let is_same = (later.regiment, later.kind) == (earlier.regiment, earlier.kind);
            earlier.count += if is_same { later.count } else { 0 };
            is_same
        });
        self.add_up();
    }

    /// Each stack's part of so many heads. The parts add up exactly, since it is their running total that is rounded.
    /// `offset`, from 0 to 1, decides which stacks are rounded up.
    fn parts_of(&self, heads: u64, offset: f64) -> impl Iterator<Item = u64> {
        let total = u128::from(self.heads.max(1));
        let mut running = ((offset * total as f64) as u128).min(total - 1);
        self.stacks.iter().map(move |stack| {
            running += u128::from(stack.count) * u128::from(heads);
            let part = running / total;
            running %= total;
            part as u64
        })
    }

    /// So many heads, in the same proportions as these.
    pub fn scaled_to(&self, heads: u64) -> Self {
        self.stacks
            .iter()
            .zip(self.parts_of(heads, 0.5))
            .map(|(&stack, count)| Stack { count, ..stack })
            .collect()
    }

    /// Takes away so many heads, evenly, and gives them. `offset` is as for [`Self::parts_of`].
    pub fn detach(&mut self, heads: u64, offset: f64) -> Self {
        let parts: Vec<u64> = self.parts_of(heads.min(self.heads), offset).collect();
        let detach = |(stack, count): (&mut Stack, u64)| {
            stack.count -= count;
            Stack { count, ..*stack }
        };
        let detached = self.stacks.iter_mut().zip(parts).map(detach).collect();
        self.add_up();
        detached
    }

    /// Gives each stack its next count, and says how many heads that has taken away.
    pub fn keep(&mut self, survivors: &mut impl Iterator<Item = u64>) -> u64 {
        let before = self.heads;
        self.stacks.iter_mut().zip(survivors).for_each(|(stack, count)| stack.count = count);
        self.add_up();
        before - self.heads
    }
}
