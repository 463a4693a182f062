//! A game with its type hidden, for the code that knows no game by name.

use std::ops::Range;

use super::board::Board;
use super::{About, Account, Game, Grid, Line, Metric, Order, Silent};
use crate::dice::{Dice, Seed, Seeded};
use crate::input::Result;

/// The outcomes of consecutive trials, a row of values for each.
#[derive(Clone, Debug, Default)]
pub struct Outcomes {
    pub first_trial: u64,
    pub width: usize,
    pub values: Vec<i64>,
    pub rounds: Rounds,
}

/// How many rounds some trials took: in all, and as a sum of squares where the game counts them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rounds {
    pub all: u64,
    pub squares: u128,
}

impl std::ops::Add for Rounds {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self { all: self.all + more.all, squares: self.squares + more.squares }
    }
}

/// Exact odds.
pub struct Solution {
    /// Each with its chance.
    pub outcomes: Vec<(Vec<i64>, f64)>,
    /// The mean of those still to be fought, where the game counts them.
    pub rounds: Option<f64>,
}

/// How long exact odds are worth waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Brief,
    Full,
}

impl Outcomes {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, i64> {
        self.values.chunks_exact(self.width)
    }
}

/// Something that can be fought to its end many times over. The call is made once for a batch, so
/// the trials themselves run with no indirection.
pub trait Trials: Sync {
    fn columns(&self) -> &[Metric];

    /// About how many ordinary trials each of these costs.
    fn cost(&self) -> u64;

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<Outcomes>;

    /// Its exact odds, where they can be worked out.
    fn solve(&self, _: Patience) -> Result<Option<Solution>> {
        Ok(None)
    }

    /// The game that is fought, if it is just one.
    fn about(&self) -> Option<&dyn About> {
        None
    }
}

/// A game that is ready to start.
pub trait AnyGame: About + Trials {
    fn begin(&self, dice: &mut dyn Dice, log: &mut dyn FnMut(Line)) -> Result<Box<dyn Position + '_>>;
}

/// A fight under way. Its trials are the ways in which it may go on from here.
pub trait Position: Trials {
    /// The fight a round later. This one is left as it is, which is all that undo needs.
    fn next<'a>(&self, dice: &mut dyn Dice, log: &mut dyn FnMut(Line)) -> Result<Box<dyn Position + 'a>>
    where
        Self: 'a;

    /// The fight after an order.
    fn obeying<'a>(
        &self,
        order: &str,
        dice: &mut dyn Dice,
        log: &mut dyn FnMut(Line),
    ) -> Result<Box<dyn Position + 'a>>
    where
        Self: 'a;

    fn is_over(&self) -> bool;

    fn can_go_on(&self) -> bool;

    fn screen(&self) -> Vec<Grid>;

    fn board(&self) -> Option<Board>;

    fn account(&self) -> Option<Account>;

    fn outcome(&self) -> Vec<i64>;
}

fn run<G: Game>(
    game: &G,
    seed: Seed,
    trials: Range<u64>,
    start: impl Fn(&mut Seeded) -> G::State,
) -> Result<Outcomes> {
    let (width, mut rounds) = (game.metrics().len(), Rounds::default());
    let mut values = vec![0; (trials.end - trials.start) as usize * width];
    for (trial, row) in trials.clone().zip(values.chunks_exact_mut(width)) {
        let mut dice = seed.trial(trial);
        let mut state = start(&mut dice);
        let fought = game.fight_on(&mut state, &mut dice);
        rounds.all += fought;
        if let Some(error) = game.fault(&state) {
            return Err(error.clone().in_trial(seed.number, trial));
        }
        if game.counts_rounds() {
            rounds.squares += u128::from(fought).pow(2);
        }
        game.outcome(&state, row);
    }
    Ok(Outcomes { first_trial: trials.start, width, values, rounds })
}

fn underway<G: Game>(game: &G, state: G::State) -> Result<Box<dyn Position + '_>> {
    match game.fault(&state) {
        Some(error) => Err(error.clone()),
        None => Ok(Box::new(Underway { game, state })),
    }
}

impl<G: Game> Trials for G {
    fn solve(&self, patience: Patience) -> Result<Option<Solution>> {
        self.work_out(None, patience)
    }

    fn about(&self) -> Option<&dyn About> {
        Some(self)
    }

    fn columns(&self) -> &[Metric] {
        self.metrics()
    }

    fn cost(&self) -> u64 {
        self.weight()
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<Outcomes> {
        run(self, seed, trials, |dice| self.start(dice, &mut Silent))
    }
}

impl<G: Game> AnyGame for G {
    fn begin(
        &self,
        mut dice: &mut dyn Dice,
        mut log: &mut dyn FnMut(Line),
    ) -> Result<Box<dyn Position + '_>> {
        underway(self, self.start(&mut dice, &mut log))
    }
}

struct Underway<'g, G: Game> {
    game: &'g G,
    state: G::State,
}

impl<G: Game> Trials for Underway<'_, G> {
    fn solve(&self, patience: Patience) -> Result<Option<Solution>> {
        self.game.work_out(Some(&self.state), patience)
    }

    fn about(&self) -> Option<&dyn About> {
        Some(self.game)
    }

    fn columns(&self) -> &[Metric] {
        self.game.metrics()
    }

    fn cost(&self) -> u64 {
        self.game.weight()
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<Outcomes> {
        run(self.game, seed, trials, |_| self.state.clone())
    }
}

impl<G: Game> Position for Underway<'_, G> {
    fn next<'a>(
        &self,
        mut dice: &mut dyn Dice,
        mut log: &mut dyn FnMut(Line),
    ) -> Result<Box<dyn Position + 'a>>
    where
        Self: 'a,
    {
        let mut state = self.state.clone();
        self.game.step(&mut state, &mut dice, &mut log);
        underway(self.game, state)
    }

    fn obeying<'a>(
        &self,
        order: &str,
        mut dice: &mut dyn Dice,
        mut log: &mut dyn FnMut(Line),
    ) -> Result<Box<dyn Position + 'a>>
    where
        Self: 'a,
    {
        let mut state = self.state.clone();
        self.game.obey(&mut state, Order::new(order), &mut dice, &mut log)?;
        underway(self.game, state)
    }

    fn can_go_on(&self) -> bool {
        self.game.can_go_on(&self.state)
    }

    fn screen(&self) -> Vec<Grid> {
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
