//! The best play at one choice, given the values of what it leads to.

use super::equilibrium::{Bimatrix, is_better};
use super::policy::{Play, for_each_target};
use super::values::{Control, Controls, Values};
use crate::game::procedure::chain::ChoiceNode;

pub struct Decision<'a> {
    pub choice: ChoiceNode<'a>,
    /// For each seat, the column that it maximises, unless its play is fixed.
    pub columns: [Option<usize>; 2],
    pub plays: [Play; 2],
    /// Whether the seats have another equilibrium, which one of them prefers.
    pub is_disputed: bool,
    /// Whether rounding has left its mix short of an equilibrium.
    pub is_imprecise: bool,
}

impl<'a> Decision<'a> {
    #[inline]
    pub fn new(node: usize, choice: ChoiceNode<'a>, controls: &mut Controls) -> Self {
        let (mut columns, mut plays) = ([None; 2], [Play::FIRST; 2]);
        for seat in 0..2 {
            match choice.players[seat].map(|player| controls(node, seat, player)) {
                Some(Control::Maximises(column)) => columns[seat] = Some(column),
                Some(Control::Fixed(play)) => plays[seat] = play,
                None => {}
            }
        }
        Self { choice, columns, plays, is_disputed: false, is_imprecise: false }
    }

    /// What improving it counts as, in operations.
    pub fn work(&self) -> u64 {
        let (cells, options) = (self.choice.targets.len(), self.choice.options(0) + self.choice.options(1));
        (if let [Some(_), Some(_)] = self.columns { cells * options * options } else { cells }) as u64
    }

    #[inline(always)]
    pub fn for_each_target(&self, visit: impl FnMut(usize, f64)) {
        for_each_target(self.choice, &self.plays, visit);
    }

    /// What an option is worth against the other seat's play.
    #[inline(always)]
    fn worth(&self, seat: usize, option: usize, column: usize, values: &Values) -> f64 {
        let cell = |reply| values.get(self.choice.target(seat, option, reply), column);
        match &self.plays[1 - seat] {
            &Play::Option(reply) => cell(reply),
            mix => mix.shares().map(|(reply, share)| share * cell(reply)).sum(),
        }
    }

    /// The options of a seat that no other beats. There are none if its play is fixed.
    pub fn best_options(&self, seat: usize, values: &Values) -> impl Iterator<Item = usize> {
        self.columns[seat].into_iter().flat_map(move |column| {
            let options = 0..self.choice.options(seat);
            let worth = move |option| self.worth(seat, option, column, values);
            let best = options.clone().map(worth).fold(f64::MIN, f64::max);
            options.filter(move |&option| !is_better(best, worth(option)))
        })
    }

    /// Changes the play only for a better one, so that a side never gives up progress for a wait of equal worth. It
    /// says whether it has changed, and fails if no equilibrium is found.
    #[inline(always)]
    pub fn improve(&mut self, values: &Values) -> Option<bool> {
        let (seat, column) = match self.columns {
            [None, None] => return Some(false),
            [Some(column), None] => (0, column),
            [None, Some(column)] => (1, column),
            [Some(one), Some(other)] => return self.find_equilibrium([one, other], values),
        };
        let Play::Option(taken) = self.plays[seat] else {
            unreachable!("a seat that chooses alone never mixes")
        };
        let present = self.worth(seat, taken, column, values);
        let (mut best, mut best_worth) = (taken, present);
        for option in 0..self.choice.options(seat) {
            let worth = self.worth(seat, option, column, values);
            if is_better(worth, best_worth) {
                (best, best_worth) = (option, worth);
            }
        }
        self.plays[seat] = Play::Option(best);
        Some(best != taken)
    }

    /// For a seat that chooses alone. It says whether that is a change.
    #[inline(never)]
    pub fn take_first_best(&mut self, values: &Values) -> bool {
        let seat = match self.columns {
            [Some(_), None] => 0,
            [None, Some(_)] => 1,
            _ => return false,
        };
        if self.plays[seat] == Play::FIRST {
            return false;
        }
        let first = Play::Option(self.best_options(seat, values).next().unwrap_or(0));
        std::mem::replace(&mut self.plays[seat], first.clone()) != first
    }

    #[inline(never)]
    fn find_equilibrium(&mut self, columns: [usize; 2], values: &Values) -> Option<bool> {
        let payoffs = columns
            .map(|column| self.choice.targets.iter().map(|&to| values.get(to as usize, column)).collect());
        let game = Bimatrix { columns: self.choice.options(1), payoffs };
        let (plays, is_disputed) = game.equilibrium()?;
        self.is_disputed = is_disputed;
        let is_kept =
            game.is_equilibrium(&self.plays) && !is_better(game.welfare(&plays), game.welfare(&self.plays));
        if !is_kept {
            self.plays = plays;
        }
        self.is_imprecise = !game.is_precise_equilibrium(&self.plays);
        Some(!is_kept)
    }
}
