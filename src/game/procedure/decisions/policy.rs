//! How each choice is played.

use foldhash::HashMap;
use itertools::Either;

use crate::game::procedure::chain::{Chain, SOURCE};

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

    pub fn play(&self, node: usize, seat: usize) -> Play {
        match self.options[node][seat] {
            MIXED => Play::Mix(self.mixes[&(node, seat)].clone()),
            option => Play::Option(option.into()),
        }
    }

    /// The chain with its choices made. Its nodes have the same numbers, and those that it never comes to are unexplored.
    pub fn played(&self, whole: &Chain, from: Option<usize>) -> Chain {
        let mut chain = whole.without_transitions();
        if let Some(from) = from {
            chain.set_transitions(SOURCE, [(from as u32, 1.0)]);
        }
        let mut waiting = vec![from.unwrap_or(SOURCE)];
        let mut is_found = vec![false; whole.len()];
        is_found[waiting[0]] = true;
        while let Some(node) = waiting.pop() {
            match whole.choice(node) {
                Some(choice) => {
                    let [rows, columns] = [0, 1].map(|seat| self.play(node, seat));
                    let cells = itertools::iproduct!(rows.shares(), columns.shares());
                    let edges = cells.map(|((row, one), (column, other))| {
                        (choice.target(0, row, column) as u32, one * other)
                    });
                    chain.set_transitions(node, edges);
                }
                None => chain.copy_transitions(node, whole),
            }
            chain.for_each_transition(node, |to, _| {
                if !std::mem::replace(&mut is_found[to], true) {
                    waiting.push(to);
                }
            });
        }
        chain
    }
}
