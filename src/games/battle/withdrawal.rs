//! When a side withdraws by its card. The tests are made before each iteration, where the order could be given.

use super::fighting::Fighting;
use super::numbers::Numbers;
use super::stacks::StackArithmetic;
use super::state::Battlefield;
use super::story;
use super::terms::{BySide, Ending, Side, Winner};
use crate::dice::Dice;
use crate::game::{Level, Log};

/// A side withdraws if any of these holds.
#[derive(Clone, Copy, Default)]
pub struct WithdrawalRules {
    /// Its next phase is one that counts towards a rout.
    pub when_breaking: bool,
    /// Its morale is this far below the enemy's, or further.
    pub morale_gap: Option<f64>,
    pub low_morale: Option<LowMorale>,
    /// Its strength with its die is under this share of the enemy's.
    pub strength_share: Option<f64>,
    /// Its die is this far below the enemy's, or further. A gap under 0 is a lead.
    pub die_gap: Option<i32>,
    /// This many iterations have been fought.
    pub iterations: Option<u32>,
}

/// A morale of `most` or less, that is also `gap` or more below the enemy's.
#[derive(Clone, Copy)]
pub struct LowMorale {
    pub most: f64,
    pub gap: f64,
}

impl WithdrawalRules {
    /// Why the side withdraws, if it does.
    fn reason(&self, numbers: &Numbers, field: &Battlefield, side: Side) -> Option<&'static str> {
        let (own, enemy) = (&field.forces[side], &field.forces[side.enemy()]);
        // A card goes by the whole numbers that a player reads.
        let (morale, gap) =
            (own.morale.round_ties_even(), enemy.morale.round_ties_even() - own.morale.round_ties_even());
        let is_outmatched = |share| own.rolled_strength(numbers) < share * enemy.rolled_strength(numbers);
        let tests = [
            (self.when_breaking && numbers.ending.breaking[own.phase as usize], "they are giving way"),
            (self.morale_gap.is_some_and(|least| gap >= least), "their morale is too far below the enemy's"),
            (
                self.low_morale.is_some_and(|low| morale <= low.most && gap >= low.gap),
                "their morale is too low",
            ),
            (self.strength_share.is_some_and(is_outmatched), "they are too weak"),
            (self.die_gap.is_some_and(|least| enemy.die - own.die >= least), "their die is too low"),
            (self.iterations.is_some_and(|most| field.iterations >= most), "it is time"),
        ];
        tests.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }
}

impl<D: Dice, L: Log, V: StackArithmetic> Fighting<'_, D, L, V> {
    #[inline(always)]
    pub fn withdraw_by_card(&mut self) {
        if let Some(rules) = &self.game.withdrawal {
            withdraw(rules, &self.game.numbers, self.field, self.log);
        }
    }
}

/// It is not inlined, so that the loop of iterations stays small.
#[inline(never)]
fn withdraw(rules: &BySide<WithdrawalRules>, numbers: &Numbers, field: &mut Battlefield, log: &mut impl Log) {
    let reasons = BySide::from_fn(|side| rules[side].reason(numbers, field, side));
    let Some(winner) = Winner::over(BySide::from_fn(|side| reasons[side].is_some())) else { return };
    for side in Side::ALL {
        if let Some(reason) = reasons[side] {
            log.write(|| Level::Event.line(format!("The {side}' card says to withdraw: {reason}")));
        }
    }
    let end = (winner, Ending::Withdrawal);
    field.end = Some(end);
    log.write(|| story::end(field, end));
}
