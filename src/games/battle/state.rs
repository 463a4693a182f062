//! All that changes during a battle.

use std::collections::HashSet;
use std::sync::Arc;

use super::army::Army;
use super::setup::Battle;
use super::stacks::Stacks;
use super::terms::{BattleType, BySide, Ending, Phase, Side, Winner};

#[derive(Clone)]
pub struct State {
    pub field: Field,
    /// The armies, once a regiment has been added by hand.
    pub armies: Option<Arc<BySide<Army>>>,
    /// What the game master has called the place, and the battle.
    pub place: Option<String>,
    pub name: Option<String>,
}

impl State {
    pub fn armies<'a>(&'a self, game: &'a Battle) -> &'a BySide<Army> {
        self.armies.as_deref().unwrap_or(&game.armies)
    }
}

#[derive(Clone)]
pub struct Field {
    pub battle_type: BattleType,
    /// Which of its two names an air battle has.
    pub is_dogfight: bool,
    pub iterations: u32,
    pub forces: BySide<Force>,
    pub end: Option<(Winner, Ending)>,
    /// Kept only for a battle that is being read.
    pub history: Vec<Passage>,
}

/// One side as it stands.
#[derive(Clone)]
pub struct Force {
    pub survivors: Stacks,
    pub heads: f64,
    /// The heads of all the regiments that have taken part.
    pub entered: f64,
    /// The regiments that have not come, as in `Army::late`.
    pub waiting: Vec<(u32, usize)>,
    /// The sum of the others' distances.
    pub distances: f64,
    pub phase: Phase,
    pub die: i32,
    pub strength: f64,
    pub morale: f64,
    /// The sum of its loss fractions, which may pass 1.
    pub nominal_loss: f64,
    /// The iterations that it has fought in a breaking phase.
    pub breaking: u32,
}

impl Force {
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
            nominal_loss: 0.0,
            breaking: 0,
        }
    }

    /// Of the regiments that have come.
    #[inline(always)]
    pub fn mean_distance(&self, army: &Army) -> f64 {
        self.distances / (army.regiments.len() - self.waiting.len()) as f64
    }

    pub fn absent(&self) -> HashSet<usize> {
        self.waiting.iter().map(|late| late.1).collect()
    }

    /// Its dead as a whole percentage, halves rounded up.
    pub fn losses(&self) -> u8 {
        let (dead, entered) =
            (u128::from((self.entered - self.heads) as u64), u128::from(self.entered as u64));
        ((200 * dead + entered) / (2 * entered)) as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    /// Some iterations in a row, in the same phases.
    Fought(BySide<Phase>, u32),
    Joined(Side, usize),
}

impl Field {
    /// How it has ended, or would if it stopped here.
    pub fn result(&self) -> (Winner, Ending) {
        self.end.unwrap_or((Winner::Neither, Ending::Stopped))
    }

    /// Whether not even a game master can take it further.
    pub fn is_final(&self) -> bool {
        matches!(self.end, Some((_, Ending::Annihilation)))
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
