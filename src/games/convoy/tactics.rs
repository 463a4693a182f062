//! The doctrine that goes by how the combat stands: when to break off, whether to move, and how to share points.

use super::rounds::Combat;
use super::sharing::Sharing;
use super::state::{Boat, NO_COLUMN};
use super::story;
use crate::dice::Dice;
use crate::game::Log;

/// The default is the plain doctrine, which uses none of these.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tactics {
    pub sharing: Sharing,
    /// The counterattack margins at which any boat, a spotted one and a damaged one break off after a round.
    pub margin_limit: Option<i32>,
    pub margin_limit_if_spotted: Option<i32>,
    pub margin_limit_if_damaged: Option<i32>,
    /// Whether a boat holds its column if it would face more escorts in the next one.
    pub avoids_escorts: bool,
}

impl Tactics {
    fn margin_limit_of(&self, boat: &Boat) -> Option<i32> {
        let limits = [
            self.margin_limit,
            self.margin_limit_if_spotted.filter(|_| boat.spotted),
            self.margin_limit_if_damaged.filter(|_| boat.is_damaged()),
        ];
        limits.into_iter().flatten().min()
    }
}

impl<D: Dice, L: Log> Combat<'_, D, L> {
    /// Each boat goes by the margin as the round left it, before any other has broken off.
    pub fn break_off_on_margins(&mut self) {
        let (game, mut leaving) = (self.game, self.state.in_columns);
        for number in self.state.in_columns {
            let margin = self.state.margin_in_place(number);
            let leaves =
                game.tactics.margin_limit_of(&self.state.boats[number]).is_some_and(|limit| margin >= limit);
            if leaves {
                self.log.write(|| story::breaks_off_on_margin(game, number, margin));
            }
            leaving.set(number, leaves);
        }
        for number in leaving {
            self.state.remove(&game.formation, number);
        }
    }

    /// An order for this round overrules the doctrine.
    pub fn wants_to_move_inward(&mut self, number: usize) -> bool {
        let (game, state) = (self.game, &*self.state);
        if state.ordered_inward.contains(number) {
            return true;
        }
        if state.ordered_to_hold.contains(number) || !game.doctrine.move_inward {
            return false;
        }
        let to = state.inward_column(&game.formation, number);
        if !game.tactics.avoids_escorts || to == NO_COLUMN {
            return true;
        }
        let mut moved = *state;
        moved.place(&game.formation, number, to);
        let faces_more = moved.margin_in_place(number) > state.margin_in_place(number);
        if faces_more {
            self.log.write(|| story::avoids_escorts(game, number, to));
        }
        !faces_more
    }
}
