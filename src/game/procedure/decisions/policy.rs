//! How each choice is played.

use std::ops::ControlFlow;

use foldhash::HashMap;
use itertools::Either;

use crate::game::procedure::chain::{Chain, ChoiceNode, Cursor, Graph};

/// How one seat at a choice is played.
#[derive(Clone, Debug, PartialEq)]
pub enum Play {
    Option(usize),
    /// The chance of each option.
    Mix(Vec<f64>),
}

impl Play {
    pub const FIRST: Self = Self::Option(0);

    pub fn from_shares(shares: Vec<f64>) -> Self {
        let mut taken = shares.iter().enumerate().filter(|&(_, &share)| share > 0.0);
        match (taken.next(), taken.next()) {
            (Some((only, _)), None) => Self::Option(only),
            _ => Self::Mix(shares),
        }
    }

    /// The options that it may take, each with its chance.
    #[inline]
    pub fn shares(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        match self {
            Self::Option(option) => Either::Left(std::iter::once((*option, 1.0))),
            Self::Mix(shares) => {
                Either::Right(shares.iter().copied().enumerate().filter(|&(_, share)| share > 0.0))
            }
        }
    }

    pub fn share(&self, option: usize) -> f64 {
        self.shares().find(|&(own, _)| own == option).map_or(0.0, |(_, share)| share)
    }

    /// The option that it takes. Only a mix asks for a uniform `fraction`.
    pub fn pick(&self, fraction: impl FnOnce() -> f64) -> usize {
        let mut left = if let Self::Mix(_) = self { fraction() } else { 0.0 };
        let mut last = 0;
        for (option, share) in self.shares() {
            (last, left) = (option, left - share);
            if left < 0.0 {
                break;
            }
        }
        last
    }
}

/// In place of an option, for a seat that mixes.
const MIXED: u16 = u16::MAX;

pub struct Policy {
    /// By node and seat.
    options: Vec<[u16; 2]>,
    mixes: HashMap<(usize, usize), Vec<f64>>,
}

impl Policy {
    pub fn new(nodes: usize) -> Self {
        Self { options: vec![[0; 2]; nodes], mixes: HashMap::default() }
    }

    #[inline]
    pub fn set(&mut self, node: usize, plays: [Play; 2]) {
        for (seat, play) in plays.into_iter().enumerate() {
            self.options[node][seat] = match play {
                Play::Option(option) => option as u16,
                Play::Mix(shares) => {
                    self.mixes.insert((node, seat), shares);
                    MIXED
                }
            };
        }
    }

    #[inline]
    pub fn play(&self, node: usize, seat: usize) -> Play {
        match self.options[node][seat] {
            MIXED => Play::Mix(self.mixes[&(node, seat)].clone()),
            option => Play::Option(option.into()),
        }
    }
}

/// A chain with its choices made by a policy.
pub struct PlayedChain<'a> {
    pub chain: &'a Chain,
    pub policy: &'a Policy,
}

impl Graph for PlayedChain<'_> {
    fn chain(&self) -> &Chain {
        self.chain
    }

    #[inline(always)]
    fn for_each_transition(&self, node: usize, visit: impl FnMut(usize, f64)) {
        match self.chain.choice(node) {
            Some(choice) => for_each_target(choice, &[0, 1].map(|seat| self.policy.play(node, seat)), visit),
            None => self.chain.for_each_transition(node, visit),
        }
    }

    #[inline(always)]
    fn resume(
        &self,
        node: usize,
        cursor: &mut Cursor,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<usize> {
        if self.chain.choice(node).is_none() {
            return self.chain.resume(node, cursor, visit);
        }
        let (mut passed, mut found) = (0, None);
        self.for_each_transition(node, |to, _| {
            if found.is_none() && passed >= cursor.column {
                cursor.column += 1;
                found = visit(to).is_break().then_some(to);
            }
            passed += 1;
        });
        found
    }
}

/// The nodes that a choice leads to, each with its chance, if its seats play so.
#[inline(always)]
pub fn for_each_target(choice: ChoiceNode, plays: &[Play; 2], mut visit: impl FnMut(usize, f64)) {
    if let &[Play::Option(row), Play::Option(column)] = plays {
        return visit(choice.target(0, row, column), 1.0);
    }
    for (row, row_share) in plays[0].shares() {
        for (column, column_share) in plays[1].shares() {
            visit(choice.target(0, row, column), row_share * column_share);
        }
    }
}
