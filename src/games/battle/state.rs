//! All that changes during a battle.

use std::collections::HashSet;
use std::sync::Arc;

use super::army::{Army, LateRegiment};
use super::numbers::{MoraleRules, Numbers};
use super::setup::Battle;
use super::stacks::Stacks;
use super::terms::{BattleType, BySide, Ending, Phase, Side, Winner};

/// The fighting, and what a game master has changed of the set-up.
#[derive(Clone)]
pub struct BattleState {
    pub field: Battlefield,
    /// The armies, once a regiment has been added by hand.
    pub armies: Option<Arc<BySide<Army>>>,
    /// What the game master has called the place, and the battle.
    pub place: Option<String>,
    pub name: Option<String>,
    /// The battle as it last ended, if a game master has changed it since.
    pub as_it_ended: Option<Box<FinishedBattle>>,
}

/// What a result is read from, kept apart from the orders that prepare for another iteration.
#[derive(Clone)]
pub struct FinishedBattle {
    pub field: Battlefield,
    armies: Option<Arc<BySide<Army>>>,
}

impl BattleState {
    #[inline(always)]
    pub fn new(field: Battlefield) -> Self {
        Self { field, armies: None, place: None, name: None, as_it_ended: None }
    }

    pub fn armies<'a>(&'a self, game: &'a Battle) -> &'a BySide<Army> {
        self.armies.as_deref().unwrap_or(&game.armies)
    }

    /// The result that has been kept. It lapses with the next iteration, so the rules never have to clear it.
    #[inline(always)]
    fn kept_result(&self) -> Option<&FinishedBattle> {
        self.as_it_ended.as_deref().filter(|ended| ended.field.iterations == self.field.iterations)
    }

    /// Keeps a finished battle's result from the orders that follow. Returns whether it had not been kept yet.
    pub fn keep_result(&mut self) -> bool {
        let is_needed = self.field.end.is_some() && self.kept_result().is_none();
        if is_needed {
            let ended = FinishedBattle { field: self.field.clone(), armies: self.armies.clone() };
            self.as_it_ended = Some(Box::new(ended));
        }
        is_needed
    }

    /// The field that the result is read from. It has none of the changes made since the battle ended.
    #[inline(always)]
    pub fn result_field(&self) -> &Battlefield {
        self.kept_result().map_or(&self.field, |ended| &ended.field)
    }

    /// The armies of [`Self::result_field`].
    pub fn result_armies<'a>(&'a self, game: &'a Battle) -> &'a BySide<Army> {
        let armies = self.kept_result().map_or(&self.armies, |ended| &ended.armies);
        armies.as_deref().unwrap_or(&game.armies)
    }

    /// Ends the battle, or gives a finished one another ending.
    pub fn set_end(&mut self, end: (Winner, Ending)) {
        self.field.end = Some(end);
        if let Some(ended) = &mut self.as_it_ended {
            ended.field.end = Some(end);
        }
    }
}

/// The part of the state that the rules change.
#[derive(Clone)]
pub struct Battlefield {
    pub battle_type: BattleType,
    /// Whether an air battle is named a "Dogfight". It affects nothing else.
    pub is_dogfight: bool,
    pub iterations: u32,
    pub forces: BySide<SideState>,
    pub end: Option<(Winner, Ending)>,
    /// Empty unless the battle has a log.
    pub history: Vec<HistoryEntry>,
    pub by_hand: BySide<SetByHand>,
}

/// Which of a side's values a game master has set. Other orders and arrivals leave these as they are.
#[derive(Clone, Copy, Default)]
pub struct SetByHand {
    /// From then on, only the fighting changes it.
    pub morale: bool,
    /// The iteration that each was set for, counted from 1.
    pub phase_for: Option<u32>,
    pub die_for: Option<u32>,
}

/// One side as it stands.
#[derive(Clone)]
pub struct SideState {
    pub survivors: Stacks,
    /// The head count: its surviving units of all kinds.
    pub heads: f64,
    /// The heads of all the regiments that have taken part.
    pub entered: f64,
    /// The regiments that have not come. The first to be due is last.
    pub waiting: Vec<LateRegiment>,
    /// The sum of the distances from home of the regiments that have come.
    pub distances: f64,
    pub phase: Phase,
    pub die: i32,
    pub strength: f64,
    pub morale: f64,
    /// The morale that it loses for each whole share of losses. Its nerve decides this.
    pub morale_per_loss: f64,
    /// The sum of the shares that it was to lose in each iteration, which may pass 1.
    pub nominal_loss: f64,
    /// The iterations that it has fought in a breaking phase, such as retreat. Enough of them make a rout.
    pub breaking: u32,
}

impl SideState {
    #[inline(always)]
    pub fn new(army: &Army) -> Self {
        Self {
            survivors: army.at_the_start.clone(),
            heads: army.heads_at_the_start,
            entered: army.heads_at_the_start,
            waiting: army.late.clone(),
            distances: army.distances,
            phase: Phase::Melee,
            die: 1,
            strength: 0.0,
            morale: 0.0,
            morale_per_loss: 0.0,
            nominal_loss: 0.0,
            breaking: 0,
        }
    }

    /// The morale that it loses for the distance from home of the regiments that have come.
    #[inline(always)]
    pub fn distance_cost(&self, army: &Army, rule: &MoraleRules) -> f64 {
        if rule.distance_by_heads {
            return self.distance_cost_by_heads(army, rule);
        }
        let mean_distance = self.distances / (army.regiments.len() - self.waiting.len()) as f64;
        rule.cost_of(mean_distance)
    }

    /// The mean of the regiments' own costs, weighted by their heads.
    fn distance_cost_by_heads(&self, army: &Army, rule: &MoraleRules) -> f64 {
        let absent = self.absent();
        let present = army.regiments.iter().enumerate().filter(|(index, _)| !absent.contains(index));
        let costs = present.map(|(_, regiment)| regiment.heads() as f64 * rule.cost_of(regiment.distance));
        costs.sum::<f64>() / self.entered
    }

    /// Its strength, times its die's factor.
    #[inline(always)]
    pub fn rolled_strength(&self, numbers: &Numbers) -> f64 {
        self.strength * numbers.dice.factors[self.die as usize - 1]
    }

    /// The indices of the regiments that have not come.
    pub fn absent(&self) -> HashSet<usize> {
        self.waiting.iter().map(|late| late.regiment).collect()
    }

    #[inline(always)]
    pub fn dead(&self) -> f64 {
        self.entered - self.heads
    }

    /// Its dead as a whole percentage, halves rounded up.
    pub fn losses(&self) -> u8 {
        /// Below this, floats give the same result as wide integers, and are quicker.
        const EXACT_AS_FLOAT: f64 = 1e12;
        if self.entered < EXACT_AS_FLOAT {
            return ((200.0 * self.dead() + self.entered) / (2.0 * self.entered)) as u8;
        }
        let dead = u128::from(self.dead() as u64);
        let entered = u128::from(self.entered as u64);
        // This is 100 × dead ÷ entered + ½, in whole numbers so that a half is exact.
        ((200 * dead + entered) / (2 * entered)) as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HistoryEntry {
    /// Some iterations in a row, in the same phases.
    Fought(BySide<Phase>, u32),
    /// The regiment with this index joined this side.
    Joined(Side, usize),
}

impl Battlefield {
    /// How it has ended, or would if it stopped here.
    pub fn result(&self) -> (Winner, Ending) {
        self.end.unwrap_or((Winner::Neither, Ending::Stopped))
    }

    /// Whether a side has been wiped out. A game master may fight on past any other ending.
    pub fn is_final(&self) -> bool {
        matches!(self.end, Some((_, Ending::Annihilation)))
    }

    /// The number of the iteration that is to be fought, counted from 1.
    pub fn next_iteration(&self) -> u32 {
        self.iterations + 1
    }

    /// The phase that a game master has given a side for the next iteration.
    pub fn phase_set_by_hand(&self, side: Side) -> Option<Phase> {
        (self.by_hand[side].phase_for == Some(self.next_iteration())).then_some(self.forces[side].phase)
    }

    pub fn phases(&self) -> BySide<Phase> {
        BySide::from_fn(|side| self.forces[side].phase)
    }

    /// One side's strength over the other's. With none on either side, they are even.
    #[inline(always)]
    pub fn ratio(&self, side: Side) -> f64 {
        let (own, enemy) = (self.forces[side].strength, self.forces[side.enemy()].strength);
        if own == enemy { 1.0 } else { own / enemy }
    }
}
