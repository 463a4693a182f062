//! Makes a [`Game`](super::Game) of rules that a user has written, as a script or in Rust.
//!
//! Unlike a built-in game's rules, these may fail or never end, so they run within [`Limits`]. Their
//! states can be compared, so a fight can also be solved exactly.

pub mod chain;
pub mod decisions;
mod enumerating_roller;
mod fights;
mod random_roller;
mod roller;
mod rust_rules;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub use fights::ProcedureState;
pub use random_roller::RandomRoller;
pub use roller::{Halt, Roller, RuleResult};
pub use rust_rules::RustRules;

use self::chain::{Absorption, Chain, Explorer};
use super::{
    AdviceTerms, Describe, Metric, PlayNotes, Player, ScriptInterface, SideAdvice, Solution, SolveBudget,
    SolveProgress, with_large_stack,
};
use crate::input::Error;
use crate::text::thousands;

/// A whole fight may use the operations of this many rounds at their limit.
const FULL_ROUNDS_IN_A_FIGHT: u64 = 20;

/// A fight with fewer states than this is solved whole, however rare some of them are.
const LEAST_STATES: usize = 2000;

/// A user's rules.
pub trait Procedure: Send + Sync + 'static {
    /// A fight between two rounds, in a form that can be kept.
    type State: Clone + Send + Sync;

    fn runner(&self, has_log: bool) -> impl Runner<State = Self::State>;

    /// The exact odds from a state, or from the start.
    fn solve(&self, from: Option<&Self::State>, terms: &SolveTerms) -> Result<Solution, Error>;

    /// As in [`Describe`].
    fn prepare(&self, _: &dyn SolveProgress) -> Result<(), Error> {
        Ok(())
    }

    /// As in [`Describe`].
    fn play_notes(&self) -> PlayNotes {
        PlayNotes::default()
    }

    /// As in [`Describe`].
    fn advise(
        &self,
        _player: usize,
        _: AdviceTerms,
        _: &dyn SolveProgress,
    ) -> Result<Option<SideAdvice>, Error> {
        Ok(None)
    }
}

/// Runs the rules on one thread, for any number of fights: how each starts, goes on and ends.
pub trait Runner {
    type State;

    /// A fight between two rounds, in a form that only this runner can use.
    type Fight;

    type Fault: Into<Error>;

    fn start(&mut self, roller: &mut RandomRoller) -> Result<Self::Fight, Self::Fault>;

    fn one_round(
        &mut self,
        fight: Self::Fight,
        roller: &mut RandomRoller,
    ) -> Result<Self::Fight, Self::Fault>;

    fn is_over(&mut self, fight: &Self::Fight, roller: &mut RandomRoller) -> Result<bool, Self::Fault>;

    /// The value of each metric.
    fn outcome(&mut self, fight: &Self::Fight, roller: &mut RandomRoller) -> Result<Vec<i64>, Self::Fault>;

    /// Makes ready for another fight, or for one that is loaded.
    fn reset(&mut self) {}

    /// The operations that the rules have counted since then.
    fn operations(&self) -> u64 {
        0
    }

    fn save(&self, fight: &Self::Fight) -> Self::State;

    fn load(&mut self, state: &Self::State) -> Self::Fight;

    /// The error for a fight that does not end from here. A script adds how it stands to the `cause`.
    fn endless_error(&self, _: &Self::Fight, cause: String) -> Error {
        Error::new(cause)
    }
}

/// What a solve is held to.
pub struct SolveTerms<'a> {
    pub limits: Limits,
    /// The rounds until the last, if the fight has one.
    pub rounds_left: Option<u64>,
    pub progress: &'a dyn SolveProgress,
}

impl SolveTerms<'_> {
    /// Where the fight ends, once the chain's source has its transitions.
    pub fn absorb<E: Explorer>(&self, chain: &mut Chain, explorer: &mut E) -> Result<Absorption, E::Halt> {
        match self.rounds_left {
            Some(rounds) => chain::absorb_within(chain, explorer, rounds),
            None => chain::absorb(chain, explorer, LEAST_STATES, self.limits.rounds),
        }
    }

    /// The error for a game in which no fight ends, and so there are no odds. `worded` may add to its cause.
    pub fn never_ends(&self, absorption: &Absorption, worded: impl FnOnce(String) -> Error) -> Error {
        if absorption.is_cut_off {
            return not_over(self.limits.rounds, "rounds", "rounds", worded);
        }
        worded("the fight never ends".to_owned())
            .hint("make `is_over` true where neither side can do any more")
    }
}

/// The error for a fight that has come to a limit of so many of a `unit`.
fn not_over(limit: u64, unit: &str, limit_name: &str, worded: impl FnOnce(String) -> Error) -> Error {
    let error = worded(format!("the fight is not over after the limit of {} {unit}", thousands(limit)));
    let hint = "make sure that it can end";
    error.hint(hint).command_hint(format!("{hint}, or raise --limit {limit_name}=N"))
}

/// What a fight may use. Only the host can raise these, never a file.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most operations in a round.
    pub operations: u64,
    /// The most rounds in a fight.
    pub rounds: u64,
    /// The most states in an exact solve.
    pub states: u64,
    /// The same, for best play. It is higher, since sampling is a poorer stand-in for that.
    pub states_with_choices: u64,
}

impl Default for Limits {
    fn default() -> Self {
        const STATES: u64 = 500_000;
        // A phone would end the page before it gave that much memory.
        let states_with_choices = if cfg!(target_family = "wasm") { STATES } else { 3 * STATES };
        Self { operations: 1_000_000, rounds: 10_000, states: STATES, states_with_choices }
    }
}

impl Limits {
    /// The operations that a solve may spend for each state that it may have.
    pub const OPERATIONS_PER_STATE: u64 = 1200;

    pub fn for_budget(self, budget: SolveBudget) -> Self {
        /// The limit on states is divided by this for a brief solve.
        const BRIEF_DIVISOR: u64 = 20;
        if budget == SolveBudget::Brief { Self { states: self.states / BRIEF_DIVISOR, ..self } } else { self }
    }

    pub fn operations_in_a_solve(self) -> u64 {
        self.states.saturating_mul(Self::OPERATIONS_PER_STATE)
    }

    pub fn operations_in_a_fight(self) -> u64 {
        self.operations.saturating_mul(FULL_ROUNDS_IN_A_FIGHT)
    }
}

/// What a game declares about itself, apart from its rules.
#[derive(Clone, Default)]
pub struct GameInfo {
    pub title: String,
    pub metrics: Vec<Metric>,
    pub interface: ScriptInterface,
    pub players: Vec<Player>,
    pub warnings: Vec<String>,
    /// The round after which the fight ends, over or not.
    pub last_round: Option<u64>,
}

/// Implements [`Game`](super::Game) for a [`Procedure`].
pub struct ProcedureGame<P> {
    rules: P,
    info: GameInfo,
    limits: Limits,
    weight: OnceLock<u64>,
}

impl<P> ProcedureGame<P> {
    pub fn new(rules: P, info: GameInfo, limits: Limits) -> Self {
        Self { rules, info, limits, weight: OnceLock::new() }
    }
}

impl<P: Procedure> Describe for ProcedureGame<P> {
    fn metrics(&self) -> &[Metric] {
        &self.info.metrics
    }

    fn title(&self) -> Option<&str> {
        Some(&self.info.title)
    }

    fn summary(&self) -> String {
        let conditions = self.conditions();
        if conditions.is_empty() {
            self.info.title.clone()
        } else {
            format!("{}: {}", self.info.title, conditions.join("; "))
        }
    }

    fn conditions(&self) -> Vec<String> {
        let ScriptInterface { inputs, labels, .. } = &self.info.interface;
        inputs.iter().filter_map(|input| input.summary_part(labels)).collect()
    }

    fn notes(&self) -> Vec<String> {
        self.info.warnings.clone()
    }

    fn interface(&self) -> Option<&ScriptInterface> {
        Some(&self.info.interface)
    }

    fn players(&self) -> &[Player] {
        &self.info.players
    }

    fn has_choices_in_rounds(&self) -> bool {
        !self.info.players.is_empty()
    }

    fn prepare(&self, progress: &dyn SolveProgress) -> Result<(), Error> {
        with_large_stack(|| self.rules.prepare(progress))
    }

    fn play_notes(&self) -> PlayNotes {
        with_large_stack(|| self.rules.play_notes())
    }

    fn advise(
        &self,
        player: usize,
        terms: AdviceTerms,
        progress: &dyn SolveProgress,
    ) -> Result<Option<SideAdvice>, Error> {
        with_large_stack(|| self.rules.advise(player, terms, progress))
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn counts_rounds(&self) -> bool {
        true
    }

    fn weight(&self) -> u64 {
        *self.weight.get_or_init(|| self.measure_weight())
    }
}
