//! Trait objects for a game and for a fight under way, for the code that knows no game by name.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use super::board::Board;
use super::trials::{OutcomeBatch, RoundTotals, Solution, SolveBudget, SolveProgress, TrialSource};
use super::{
    Account, Describe, Game, Line, Metric, OrderOptions, OrderText, PLAY_BY, TextGrid, with_large_stack,
};
use crate::dice::{Dice, Seed};
use crate::input::{Result, argument};

/// A game that is ready to start.
pub trait AnyGame: Any + Describe + TrialSource {
    fn begin(self: Arc<Self>, dice: &mut dyn Dice, log: &mut dyn FnMut(Line)) -> Result<Box<dyn Position>>;

    /// As [`Game::with_card`].
    fn playing_by(&self, player: usize, lines: &[String]) -> Result<Box<dyn AnyGame>>;
}

/// Fights to the end, and returns that with the whole log.
pub fn fight_with_log(
    game: &Arc<dyn AnyGame>,
    dice: &mut dyn Dice,
) -> Result<(Box<dyn Position>, Vec<Line>)> {
    let mut log = Vec::new();
    let mut write = |line| log.push(line);
    let mut position = game.clone().begin(dice, &mut write)?;
    while !position.is_over() {
        position = position.next(dice, &mut write)?;
    }
    Ok((position, log))
}

/// A fight under way. It shares its game, so it can be stored or sent to another thread.
/// Its trials are the ways in which the fight may go on from here.
pub trait Position: TrialSource + Send {
    /// The fight a round later. This one is left as it is, which is all that undo needs.
    fn next(&self, dice: &mut dyn Dice, log: &mut dyn FnMut(Line)) -> Result<Box<dyn Position>>;

    /// The fight after an order.
    fn after_order(
        &self,
        order: &str,
        dice: &mut dyn Dice,
        log: &mut dyn FnMut(Line),
    ) -> Result<Box<dyn Position>>;

    /// The same fight, with these lines laid over a player's doctrine from here on.
    fn playing_by(&self, player: usize, lines: &[String]) -> Result<Box<dyn Position>>;

    fn options(&self, player: usize) -> Option<OrderOptions>;

    fn is_over(&self) -> bool;

    fn can_go_on(&self) -> bool;

    fn screen(&self) -> Vec<TextGrid>;

    fn board(&self) -> Option<Board>;

    fn account(&self) -> Option<Account>;

    fn outcome(&self) -> Vec<i64>;
}

#[inline(always)]
fn with_stack_for<G: Game, T>(rules: impl FnOnce() -> T) -> T {
    if G::NEEDS_LARGE_STACK { with_large_stack(rules) } else { rules() }
}

/// Fights each trial to its end, from a state or from the start.
#[inline(always)]
fn run_trials<G: Game>(
    game: &G,
    seed: Seed,
    trials: Range<u64>,
    from: Option<&G::State>,
) -> Result<OutcomeBatch> {
    let width = game.metrics().len();
    let mut rounds = RoundTotals::default();
    let mut values = vec![0; (trials.end - trials.start) as usize * width];
    let mut rows = values.chunks_exact_mut(width);
    let (mut endless, mut operations) = (Vec::new(), 0);
    let earlier_operations = from.map_or(0, |state| game.operations(state));
    let mut next_trial = trials.start;
    game.fight_many(from, trials.clone().map(|trial| seed.trial(trial)), |state, fought| {
        let trial = next_trial;
        next_trial += 1;
        operations += game.operations(state) - earlier_operations;
        if game.is_cut_off(state) {
            endless.push(trial);
            return Ok(());
        }
        rounds.all += fought;
        if let Some(error) = game.fault(state) {
            return Err(error.clone().in_trial(seed.number, trial));
        }
        if game.counts_rounds() {
            rounds.squares += u128::from(fought).pow(2);
        }
        game.outcome(state, rows.next().expect("there is room for every trial"));
        Ok(())
    })?;
    values.truncate(values.len() - endless.len() * width);
    Ok(OutcomeBatch { first_trial: trials.start, width, values, rounds, endless, operations })
}

fn position<G: Game>(game: Arc<G>, state: G::State) -> Result<Box<dyn Position>> {
    match game.fault(&state) {
        Some(error) => Err(error.clone()),
        None => Ok(Box::new(GamePosition { game, state })),
    }
}

fn with_lines<G: Game>(game: &G, player: usize, lines: &[String]) -> Result<G> {
    let card: Vec<_> = lines.iter().map(|line| argument(line, PLAY_BY, line)).collect();
    game.with_card(player, &card)
}

impl<G: Game> TrialSource for G {
    fn solve(&self, budget: SolveBudget, progress: &dyn SolveProgress) -> Result<Solution> {
        with_stack_for::<G, _>(|| self.solve_exactly(None, budget, progress))
    }

    fn about(&self) -> Option<&dyn Describe> {
        Some(self)
    }

    fn columns(&self) -> &[Metric] {
        self.metrics()
    }

    fn cost(&self) -> u64 {
        self.weight()
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        with_stack_for::<G, _>(|| run_trials(self, seed, trials, None))
    }
}

impl<G: Game> AnyGame for G {
    fn begin(
        self: Arc<Self>,
        mut dice: &mut dyn Dice,
        mut log: &mut dyn FnMut(Line),
    ) -> Result<Box<dyn Position>> {
        let state = with_stack_for::<G, _>(|| self.start(&mut dice, &mut log));
        position(self, state)
    }

    fn playing_by(&self, player: usize, lines: &[String]) -> Result<Box<dyn AnyGame>> {
        Ok(Box::new(with_lines(self, player, lines)?))
    }
}

struct GamePosition<G: Game> {
    game: Arc<G>,
    state: G::State,
}

impl<G: Game> TrialSource for GamePosition<G> {
    fn solve(&self, budget: SolveBudget, progress: &dyn SolveProgress) -> Result<Solution> {
        with_stack_for::<G, _>(|| self.game.solve_exactly(Some(&self.state), budget, progress))
    }

    fn about(&self) -> Option<&dyn Describe> {
        Some(&*self.game)
    }

    fn columns(&self) -> &[Metric] {
        self.game.metrics()
    }

    fn cost(&self) -> u64 {
        self.game.weight()
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        with_stack_for::<G, _>(|| run_trials(&*self.game, seed, trials, Some(&self.state)))
    }
}

impl<G: Game> Position for GamePosition<G> {
    fn next(&self, mut dice: &mut dyn Dice, mut log: &mut dyn FnMut(Line)) -> Result<Box<dyn Position>> {
        let mut state = self.state.clone();
        with_stack_for::<G, _>(|| self.game.step(&mut state, &mut dice, &mut log));
        position(self.game.clone(), state)
    }

    fn after_order(
        &self,
        order: &str,
        mut dice: &mut dyn Dice,
        mut log: &mut dyn FnMut(Line),
    ) -> Result<Box<dyn Position>> {
        let mut state = self.state.clone();
        self.game.obey(&mut state, OrderText::new(order), &mut dice, &mut log)?;
        position(self.game.clone(), state)
    }

    fn playing_by(&self, player: usize, lines: &[String]) -> Result<Box<dyn Position>> {
        position(Arc::new(with_lines(&*self.game, player, lines)?), self.state.clone())
    }

    fn options(&self, player: usize) -> Option<OrderOptions> {
        if self.is_over() { None } else { self.game.options(&self.state, player) }
    }

    fn can_go_on(&self) -> bool {
        self.game.can_go_on(&self.state)
    }

    fn screen(&self) -> Vec<TextGrid> {
        self.game.screen(&self.state)
    }

    fn board(&self) -> Option<Board> {
        self.game.board(&self.state)
    }

    fn account(&self) -> Option<Account> {
        self.game.account(&self.state)
    }

    fn is_over(&self) -> bool {
        self.game.is_over(&self.state)
    }

    fn outcome(&self) -> Vec<i64> {
        let mut values = vec![0; self.game.metrics().len()];
        self.game.outcome(&self.state, &mut values);
        values
    }
}
