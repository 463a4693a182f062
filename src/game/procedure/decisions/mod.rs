//! Best play in a chain that has choices: a Markov decision process, or with several sides a stochastic game.
//! docs/methods.md explains the method.

mod cycle;
mod decision;
mod equilibrium;
mod evaluation;
mod exploration;
mod policy;
mod scale;
mod stalling;
#[cfg(test)]
mod tests;
mod values;

use std::borrow::Cow;

pub use equilibrium::Bimatrix;
pub use exploration::explore_all;
pub use policy::Play;

use self::policy::{PlayedChain, Policy};
use self::scale::Scale;
use self::values::{Control, Solved, Values};
use super::chain::{Chain, ChoiceNode, Components, Flow, Meter, SOURCE, Transitions};
use crate::dice::Dice;
use crate::game::{Aim, ExactOutcomes};

/// Why there is no best play to give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unsolved {
    TooMuchWork,
    /// From this node on, each side's best reply keeps changing the other's.
    Unstable(usize),
    /// At this secret choice a side does ever better by waiting ever longer, so no mix is its best.
    Unattained(usize),
    /// The stakes of this secret choice differ so widely that its mix is lost in rounding.
    IllConditioned(usize),
}

/// The work that a solve may yet do, in a script's operations. It tells `report` of that now and then.
pub struct WorkLimit<'a> {
    left: u64,
    next_report: u64,
    report: &'a dyn Fn(u64),
}

impl<'a> WorkLimit<'a> {
    pub fn new(operations: u64, report: &'a dyn Fn(u64)) -> Self {
        Self { left: operations, next_report: operations, report }
    }

    fn take(&mut self, operations: u64) -> Result<(), Unsolved> {
        const REPORT_INTERVAL: u64 = 1_000_000;
        self.left = self.left.checked_sub(operations).ok_or(Unsolved::TooMuchWork)?;
        if self.left < self.next_report {
            self.next_report = self.left.saturating_sub(REPORT_INTERVAL);
            (self.report)(self.left);
        }
        Ok(())
    }
}

impl Meter for WorkLimit<'_> {
    type Halt = Unsolved;

    fn spend(&mut self, operations: u64, _: &Chain) -> Result<(), Unsolved> {
        self.take(operations)
    }
}

pub struct DecisionProcess {
    chain: Chain,
    components: Components,
    /// Each final node, in order, with the index of its outcome.
    final_nodes: Vec<(u32, u32)>,
    outcomes: Vec<Vec<i64>>,
    /// Whether it leaves out what no play is likely to come to.
    is_truncated: bool,
}

/// How a seat at a choice is played, if that is settled beforehand. It is given the node, the seat and the player.
pub type FixedPlay<'a> = dyn FnMut(usize, usize, usize) -> Option<Play> + 'a;

/// Every side's play, and what each node is then worth to each side that has an aim.
pub struct BestPlay {
    solved: Solved,
    /// By player: its column of the values, and their scale.
    scales: Vec<Option<(usize, Scale)>>,
}

/// What comes of a policy.
pub struct Played {
    pub outcomes: ExactOutcomes,
    /// The mean number of visits to each node.
    pub visits: Vec<f64>,
    /// A node from which no fight ends.
    pub trap: Option<usize>,
}

impl DecisionProcess {
    /// `outcome` is asked for that of each final node.
    pub fn new<H>(
        chain: Chain,
        is_truncated: bool,
        mut outcome: impl FnMut(usize) -> Result<Vec<i64>, H>,
    ) -> Result<Self, H> {
        let (mut outcomes, mut final_nodes) = (indexmap::IndexSet::new(), Vec::new());
        for node in (0..chain.len()).filter(|&node| matches!(chain.transitions(node), Transitions::Final)) {
            final_nodes.push((node as u32, outcomes.insert_full(outcome(node)?).0 as u32));
        }
        let (components, outcomes) = (Components::from(SOURCE, &chain), outcomes.into_iter().collect());
        Ok(Self { chain, components, final_nodes, outcomes, is_truncated })
    }

    pub fn choice(&self, node: usize) -> Option<ChoiceNode<'_>> {
        self.chain.choice(node)
    }

    pub fn choices(&self) -> impl Iterator<Item = (usize, ChoiceNode<'_>)> {
        (0..self.chain.len()).filter_map(|node| Some((node, self.choice(node)?)))
    }

    pub fn is_explored(&self, node: usize) -> bool {
        self.chain.is_explored(node)
    }

    /// Of all outcomes that any play can come to.
    pub fn worst_figure(&self, aim: &Aim) -> f64 {
        let worst = self.outcomes.iter().min_by(|one, other| aim.utility(one).total_cmp(&aim.utility(other)));
        worst.map_or(0.0, |outcome| aim.figure(outcome))
    }

    pub fn node_count(&self) -> usize {
        self.chain.len()
    }

    /// Each player that has an aim plays for it, at the seats that are not `fixed`. The others take the first option.
    pub fn solve(
        &self,
        aims: &[Option<&Aim>],
        fixed: &mut FixedPlay,
        work: &mut WorkLimit,
    ) -> Result<BestPlay, Unsolved> {
        let mut columns = 0..;
        let scale = |aim: &Option<&Aim>| {
            let scale = Scale::of((*aim)?, &self.outcomes);
            Some((columns.next()?, scale))
        };
        let scales: Vec<Option<(usize, Scale)>> = aims.iter().map(scale).collect();
        let endless = scales.iter().flatten().map(|(_, scale)| scale.endless).collect();
        let mut values = Values::all_endless(self.chain.len(), endless);
        for (aim, &(column, scale)) in aims.iter().flatten().zip(scales.iter().flatten()) {
            let utilities: Vec<f64> =
                self.outcomes.iter().map(|outcome| scale.utility(aim.figure(outcome))).collect();
            for &(node, outcome) in &self.final_nodes {
                values.of_mut(node as usize)[column] = utilities[outcome as usize];
            }
        }
        let mut control = |node, seat, player: usize| match (fixed(node, seat, player), scales[player]) {
            (Some(play), _) => Control::Fixed(play),
            (None, Some((column, _))) => Control::Maximises(column),
            (None, None) => Control::Fixed(Play::FIRST),
        };
        let solved = Solved::of(&self.chain, &self.components, values, &mut control, work)?;
        Ok(BestPlay { solved, scales })
    }

    /// Follows one fight for at most so many steps, and gives how many it took. `own_play` may replace the play at a node
    /// and a seat.
    pub fn walk(
        &self,
        best: &BestPlay,
        most_steps: usize,
        dice: &mut impl Dice,
        mut own_play: impl FnMut(usize, usize) -> Option<Play>,
    ) -> usize {
        let next = |&node: &usize| {
            let Some(choice) = self.choice(node) else {
                return self.chain.sample_transition(node, || dice.fraction());
            };
            let mut pick = |seat: usize| {
                let play = choice.players[seat].and_then(|_| own_play(node, seat));
                play.unwrap_or_else(|| best.play_at(node, seat)).pick(|| dice.fraction())
            };
            Some(choice.target(0, pick(0), pick(1)))
        };
        std::iter::successors(Some(SOURCE), next).take(most_steps).count()
    }

    /// The odds from a node, or from the start.
    pub fn play(
        &self,
        best: &BestPlay,
        from: Option<usize>,
        work: &mut WorkLimit,
    ) -> Result<Played, Unsolved> {
        let (chain, start) =
            (PlayedChain { chain: &self.chain, policy: best.policy() }, from.unwrap_or(SOURCE));
        let components = match self.components.is_acyclic() {
            true => Cow::Borrowed(&self.components),
            false => Cow::Owned(Components::from(start, &chain)),
        };
        let flow = Flow::from(start, components, &chain, work)?;
        let mut absorption = flow.absorption(&chain, work, &[])?;
        absorption.final_nodes.retain(|&(_, chance)| chance > 0.0);
        let is_truncated = self.is_truncated || flow.has_dropped_a_chance();
        let outcome = |node: usize| {
            let place = self.final_nodes.partition_point(|&(own, _)| (own as usize) < node);
            Ok(self.outcomes[self.final_nodes[place].1 as usize].clone())
        };
        let outcomes = ExactOutcomes { is_truncated, ..absorption.outcomes(outcome)? };
        Ok(Played { outcomes, visits: flow.visits, trap: absorption.trap })
    }

    /// Whether what one of these players gains in any outcome is what the other loses.
    pub fn are_opposed(&self, best: &BestPlay, players: [usize; 2]) -> bool {
        let total =
            |&(node, _): &(u32, u32)| players.map(|own| best.utility(node as usize, own)).iter().sum();
        equilibrium::are_all_tied(self.final_nodes.iter().map(total))
    }
}

impl BestPlay {
    pub fn play_at(&self, node: usize, seat: usize) -> Play {
        self.policy().play(node, seat)
    }

    fn policy(&self) -> &Policy {
        &self.solved.policy
    }

    /// What a node is worth to a player, most often from 0 to 1. It is 0 for a player with no aim.
    pub fn utility(&self, node: usize, player: usize) -> f64 {
        self.scales[player].map_or(0.0, |(column, _)| self.solved.values.get(node, column))
    }

    pub fn utility_at_start(&self, player: usize) -> f64 {
        self.utility(SOURCE, player)
    }

    /// The utility of each of a seat's options to its player, against the other seat's play. Those that tie for the best
    /// have the very same.
    pub fn utilities(&self, node: usize, choice: ChoiceNode, seat: usize) -> Vec<f64> {
        let other = self.play_at(node, 1 - seat);
        let utility = |option: usize| {
            let cell =
                |reply: usize| Some(self.utility(choice.target(seat, option, reply), choice.players[seat]?));
            other.shares().filter_map(|(reply, share)| Some(share * cell(reply)?)).sum()
        };
        let mut utilities: Vec<f64> = (0..choice.options(seat)).map(utility).collect();
        let best = utilities.iter().copied().fold(f64::MIN, f64::max);
        let mut tied = utilities.iter_mut().filter(|utility| !equilibrium::is_better(best, **utility));
        if let Some(&mut first) = tied.next() {
            tied.for_each(|utility| *utility = first);
        }
        utilities
    }

    /// The figure of a player's aim that has this utility.
    pub fn figure(&self, player: usize, utility: f64) -> Option<f64> {
        self.scales[player].map(|(_, scale)| scale.figure(utility))
    }

    /// A choice at which two sides can each wait for the other for ever.
    pub fn standoff(&self) -> Option<usize> {
        self.solved.standoff
    }

    /// A secret choice with several equilibria, of which the sides prefer different ones.
    pub fn disputed_choice(&self) -> Option<usize> {
        self.solved.disputed
    }
}
