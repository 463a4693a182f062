//! What a game is: rules that step a state, and end in an outcome.

mod account;
mod advice;
mod aim;
mod any;
pub mod board;
pub mod card;
mod card_line;
mod condition;
mod doctrines;
mod input;
mod kind;
mod log;
mod metric;
mod order;
pub mod procedure;
mod stack;
mod sum;
mod trials;
mod words;

pub use account::{Account, Story, TextGrid};
pub use advice::{
    AIMS, AdviceTerms, ChoiceGrid, PLAY_BY, PlayNotes, Player, SideAdvice, is_same_side, side_key,
};
pub use aim::Aim;
pub use any::{AnyGame, Position, fight_with_log};
pub use card_line::{KEEP_DOCTRINE, LineForm, apply_card};
pub use condition::{Condition, TypedCondition};
pub use doctrines::{
    Benchmark, CardTopic, Doctrines, LineScope, OWN_DOCTRINE, OrderOptions, Sides, card_notes,
    script_side_keys,
};
pub use input::{
    COUNTER_PREFIX, COUNTERATTACK, DiceLimits, DiceValue, InputField, InputKind, Labels, ScriptInput,
    ScriptInterface, WAVE_LIMIT, WAVES, find_noun, sequel_fights,
};
pub use kind::{GameKind, Label, NamedAxis};
pub use log::{Level, Line, Log, LogCell, Silent, Tone};
pub use metric::{Metric, MetricRole};
pub use order::{OrderText, OrderUsage};
pub use stack::with_large_stack;
pub use sum::Sum;
pub use trials::{
    ExactOutcomes, NoProgress, OutcomeBatch, RoundTotals, Solution, SolveBudget, SolveProgress, TrialSource,
};
pub(crate) use words::words;

use crate::dice::{Dice, EnumeratingDice, SeededDice, enumerate_rolls};
use crate::input::{Error, Node, Result};

/// What reports need to know of a fight that has been set up.
pub trait Describe: Send + Sync {
    /// What an outcome holds. The first is the one that players care most about.
    fn metrics(&self) -> &[Metric];

    /// What a game that a user wrote calls itself.
    fn title(&self) -> Option<&str> {
        None
    }

    /// What it declares for those who set it up.
    fn interface(&self) -> Option<&ScriptInterface> {
        None
    }

    /// The keys among that.
    fn inputs(&self) -> &[ScriptInput] {
        self.interface().map_or(&[], |interface| &interface.inputs)
    }

    /// The set-up in a sentence.
    fn summary(&self) -> String;

    /// The options that are not at their defaults, which a printed table must state.
    fn conditions(&self) -> Vec<String> {
        Vec::new()
    }

    /// What one fight is called: "attack", "battle".
    fn noun(&self) -> &str {
        "fight"
    }

    /// Warnings that belong beside every result.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The sums that a player would work out before rolling.
    fn workings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The assumptions that a booklet of this game states.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// The sides that have choices to make.
    fn players(&self) -> &[Player] {
        &[]
    }

    /// Works out how the sides make their choices. The first fight would do so too, but with no progress to show.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    fn prepare(&self, _: &dyn SolveProgress) -> Result<()> {
        Ok(())
    }

    /// How the choices are made, for a report to state. It may first have to work out the best play.
    fn play_notes(&self) -> PlayNotes {
        PlayNotes::default()
    }

    /// The advice for the player with this index, from a game that works out its own best play.
    fn advise(&self, _player: usize, _: AdviceTerms, _: &dyn SolveProgress) -> Result<Option<SideAdvice>> {
        Ok(None)
    }

    /// What to search for its best play, if it does not work that out itself.
    fn doctrines(&self) -> Option<&dyn Doctrines> {
        None
    }

    /// Whether its rules put choices to the dice, for a person to make. Other choices are orders between rounds.
    fn has_choices_in_rounds(&self) -> bool {
        false
    }

    /// What a player may order between rounds.
    fn orders(&self) -> &'static [OrderUsage] {
        &[]
    }

    /// Whether its dice can fall in few enough ways for every one to be tried.
    fn is_exact(&self) -> bool {
        false
    }

    /// Whether its odds give the mean number of rounds.
    fn counts_rounds(&self) -> bool {
        false
    }

    /// About how long one fight takes, as a multiple of a small built-in one. It sets the size of a batch of trials.
    fn weight(&self) -> u64 {
        1
    }

    /// How this set-up's value on one of the game's [`NamedAxis`] is written.
    fn label(&self, _axis: &str) -> Option<Label> {
        None
    }
}

/// A game's rules, bound to one valid set-up. The same code serves a logged fight, sampled odds and
/// exact odds: only the dice and the log that it is given differ.
pub trait Game: Describe + 'static {
    type State: Clone + Send + Sync;

    /// Whether its rules may recurse more deeply than an ordinary thread's stack allows.
    const NEEDS_LARGE_STACK: bool = false;

    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> Self::State;

    /// Fights one round.
    fn step(&self, state: &mut Self::State, dice: &mut impl Dice, log: &mut impl Log);

    fn is_over(&self, state: &Self::State) -> bool;

    /// Fights with no log, from a state or from the start, once for each of the `dice`. `finish` is given each fight's
    /// last state and the rounds that it took, and may stop them all with an error.
    #[inline(always)]
    fn fight_many(
        &self,
        from: Option<&Self::State>,
        dice: impl Iterator<Item = SeededDice>,
        mut finish: impl FnMut(&Self::State, u64) -> Result<()>,
    ) -> Result<()> {
        for mut dice in dice {
            let mut state = from.cloned().unwrap_or_else(|| self.start(&mut dice, &mut Silent));
            let rounds = self.fight_on(&mut state, &mut dice);
            finish(&state, rounds)?;
        }
        Ok(())
    }

    /// Fights to the end with no log, and says how many rounds that took.
    #[inline(always)]
    fn fight_on(&self, state: &mut Self::State, dice: &mut impl Dice) -> u64 {
        let mut rounds = 0;
        while !self.is_over(state) {
            self.step(state, dice, &mut Silent);
            rounds += 1;
        }
        rounds
    }

    /// Writes a value for each metric, in order. A word is written as its position.
    fn outcome(&self, state: &Self::State, values: &mut [i64]);

    /// What ended the fight, if its rules failed.
    fn fault<'a>(&self, _: &'a Self::State) -> Option<&'a Error> {
        None
    }

    /// Whether that fault is only that the fight was not over at the limit on rounds.
    fn is_cut_off(&self, _: &Self::State) -> bool {
        false
    }

    /// The work that the fight has taken so far, in a script's operations, if the game counts it.
    fn operations(&self, _: &Self::State) -> u64 {
        0
    }

    /// The exact odds of a game that has them, from a state or from the start.
    fn solve_exactly(
        &self,
        from: Option<&Self::State>,
        _: SolveBudget,
        _: &dyn SolveProgress,
    ) -> Result<Solution> {
        if !self.is_exact() {
            return Ok(Solution::NotExact);
        }
        let fight = |dice: &mut EnumeratingDice| {
            let mut state = from.cloned().unwrap_or_else(|| self.start(dice, &mut Silent));
            while !self.is_over(&state) {
                self.step(&mut state, dice, &mut Silent);
            }
            let mut values = vec![0; self.metrics().len()];
            self.outcome(&state, &mut values);
            values
        };
        Ok(Solution::Exact(ExactOutcomes { outcomes: enumerate_rolls(fight), ..ExactOutcomes::default() }))
    }

    /// Whether a player may have another round, even though the fight is over.
    fn can_go_on(&self, state: &Self::State) -> bool {
        !self.is_over(state)
    }

    /// Carries out one of the game's orders. If it fails, the state is thrown away.
    fn obey(
        &self,
        _: &mut Self::State,
        mut order: OrderText,
        _: &mut impl Dice,
        _: &mut impl Log,
    ) -> Result<()> {
        order.verb(self.orders()).map(drop)
    }

    /// The same game, with these lines laid over a player's doctrine. A game that has [`Doctrines`] gives it.
    fn with_card(&self, _player: usize, _: &[Node]) -> Result<Self>
    where
        Self: Sized,
    {
        Err(Error::new("this game's doctrine cannot be changed"))
    }

    /// What a player may order now, in a fight that is not over.
    fn options(&self, _: &Self::State, _player: usize) -> Option<OrderOptions> {
        None
    }

    /// How the fight stands between rounds.
    fn screen(&self, _: &Self::State) -> Vec<TextGrid> {
        Vec::new()
    }

    fn board(&self, _: &Self::State) -> Option<board::Board> {
        None
    }

    fn account(&self, _: &Self::State) -> Option<Account> {
        None
    }
}
