//! A choice that a card is fitted to: what the side sees, how much it counts, and what each option is worth.

use super::Situation;
use crate::game::procedure::decisions::{Bimatrix, Play};

#[derive(Clone)]
pub struct Example {
    pub situation: Situation,
    /// About how often it comes up in a fight.
    pub weight: f64,
    pub payoffs: Payoffs,
}

/// More is better.
#[derive(Clone)]
pub enum Payoffs {
    /// Of each option.
    Open(Vec<f64>),
    /// Against a side that will come to know the card, and make its best reply.
    Secret { game: Bimatrix, seat: usize, equilibrium: [Play; 2] },
}

impl Example {
    pub fn is_secret(&self) -> bool {
        matches!(self.payoffs, Payoffs::Secret { .. })
    }
}

impl Payoffs {
    pub fn secret(game: Bimatrix, seat: usize) -> Self {
        let equilibrium = game.equilibrium().map_or([Play::FIRST; 2], |(plays, _)| plays);
        Self::Secret { game, seat, equilibrium }
    }

    pub fn best_play(&self) -> Play {
        match self {
            Self::Open(worths) => {
                let best = worths.iter().copied().fold(f64::MIN, f64::max);
                Play::Option(worths.iter().position(|&worth| worth == best).unwrap_or(0))
            }
            Self::Secret { seat, equilibrium, .. } => equilibrium[*seat].clone(),
        }
    }

    pub fn worth(&self, play: &Play) -> f64 {
        match self {
            Self::Open(worths) => play.shares().map(|(option, share)| share * worths[option]).sum(),
            Self::Secret { game, seat, .. } => game.payoff_if_known(*seat, play),
        }
    }

    pub fn best_worth(&self) -> f64 {
        self.worth(&self.best_play())
    }

    /// What is at stake between the options of the best mixes. One that is never played does not count.
    pub fn stake_of_mix(&self) -> f64 {
        match self {
            Self::Open(_) => self.stake(),
            Self::Secret { game, seat, equilibrium } => game.payoff_range(*seat, equilibrium),
        }
    }

    /// The most that a wrong play can give away.
    pub fn stake(&self) -> f64 {
        let worths = match self {
            Self::Open(worths) => worths,
            Self::Secret { game, seat, .. } => &game.payoffs[*seat],
        };
        worths.iter().copied().fold(f64::MIN, f64::max) - worths.iter().copied().fold(f64::MAX, f64::min)
    }
}

/// Picks about `count` of some items, each with a chance that goes by its importance. It gives each one's index, and
/// how many items it stands for. This is systematic sampling, so it needs no dice.
pub fn resample(importances: &[f64], count: usize) -> Vec<(usize, f64)> {
    let important = || importances.iter().copied().enumerate().filter(|&(_, importance)| importance > 0.0);
    if important().count() <= count {
        return important().map(|(index, _)| (index, 1.0)).collect();
    }
    let step = important().map(|(_, importance)| importance).sum::<f64>() / count as f64;
    let mut credit = 0.5;
    let pick = |(index, importance): (usize, f64)| {
        let chance = (importance / step).min(1.0);
        credit += chance;
        (credit >= 1.0).then(|| {
            credit -= 1.0;
            (index, 1.0 / chance)
        })
    };
    important().filter_map(pick).collect()
}
