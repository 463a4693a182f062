//! A game with its type hidden, for the code that knows no game by name.

use std::ops::Range;

use super::board::Board;
use super::{About, Account, Game, Grid, Line, Metric, Order, Silent};
use crate::dice::{Dice, Falls, Seed, Seeded, every_fall};
use crate::input::Result;

/// The outcomes of consecutive trials, a row of values for each.
#[derive(Clone, Debug, Default)]
pub struct Outcomes {
    pub first_trial: u64,
    pub width: usize,
    pub values: Vec<i64>,
    /// How many rounds they took in all.
    pub rounds: u64,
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

    fn run(&self, seed: Seed, trials: Range<u64>) -> Outcomes;

    /// Every outcome with its chance, where they can all be worked out.
    fn solve(&self) -> Option<Vec<(Vec<i64>, f64)>> {
        None
    }
}

/// A game that is ready to start.
pub trait AnyGame: About + Trials {
    fn begin(&self, dice: &mut dyn Dice, log: &mut dyn FnMut(Line)) -> Box<dyn Position + '_>;
}

/// A fight under way. Its trials are the ways in which it may go on from here.
pub trait Position: Trials {
    /// The fight a round later. This one is left as it is, which is all that undo needs.
    fn next<'a>(&self, dice: &mut dyn Dice, log: &mut dyn FnMut(Line)) -> Box<dyn Position + 'a>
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
) -> Outcomes {
    let (width, mut rounds) = (game.metrics().len(), 0);
    let mut values = vec![0; (trials.end - trials.start) as usize * width];
    for (trial, row) in trials.clone().zip(values.chunks_exact_mut(width)) {
        let mut dice = seed.trial(trial);
        let mut state = start(&mut dice);
        while !game.is_over(&state) {
            game.step(&mut state, &mut dice, &mut Silent);
            rounds += 1;
        }
        game.outcome(&state, row);
    }
    Outcomes { first_trial: trials.start, width, values, rounds }
}

fn solve<G: Game>(game: &G, start: impl Fn(&mut Falls) -> G::State) -> Option<Vec<(Vec<i64>, f64)>> {
    let fight = |dice: &mut Falls| {
        let (mut state, mut values) = (start(dice), vec![0; game.metrics().len()]);
        while !game.is_over(&state) {
            game.step(&mut state, dice, &mut Silent);
        }
        game.outcome(&state, &mut values);
        values
    };
    game.is_exact().then(|| every_fall(fight))
}

impl<G: Game> Trials for G {
    fn solve(&self) -> Option<Vec<(Vec<i64>, f64)>> {
        solve(self, |dice| self.start(dice, &mut Silent))
    }

    fn columns(&self) -> &[Metric] {
        self.metrics()
    }

    fn cost(&self) -> u64 {
        self.weight()
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Outcomes {
        run(self, seed, trials, |dice| self.start(dice, &mut Silent))
    }
}

impl<G: Game> AnyGame for G {
    fn begin(&self, mut dice: &mut dyn Dice, mut log: &mut dyn FnMut(Line)) -> Box<dyn Position + '_> {
        Box::new(Underway { game: self, state: self.start(&mut dice, &mut log) })
    }
}

struct Underway<'g, G: Game> {
    game: &'g G,
    state: G::State,
}

impl<G: Game> Trials for Underway<'_, G> {
    fn solve(&self) -> Option<Vec<(Vec<i64>, f64)>> {
        solve(self.game, |_| self.state.clone())
    }

    fn columns(&self) -> &[Metric] {
        self.game.metrics()
    }

    fn cost(&self) -> u64 {
        self.game.weight()
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Outcomes {
        run(self.game, seed, trials, |_| self.state.clone())
    }
}

impl<G: Game> Position for Underway<'_, G> {
    fn next<'a>(&self, mut dice: &mut dyn Dice, mut log: &mut dyn FnMut(Line)) -> Box<dyn Position + 'a>
    where
        Self: 'a,
    {
        let mut state = self.state.clone();
        self.game.step(&mut state, &mut dice, &mut log);
        Box::new(Underway { game: self.game, state })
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
        Ok(Box::new(Underway { game: self.game, state }))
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
