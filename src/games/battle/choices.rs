//! What a side may choose: the lines to try on its card, and its options between two iterations.

use itertools::iproduct;

use super::about::Outcome;
use super::card::{
    AT_ONCE, BREAKING, DIE_GAP, DIE_LEAD, FIGHT_ON, ITERATIONS, LOSSES, LOW_MORALE, MORALE_GAP, STRENGTH,
};
use super::setup::Battle;
use super::state::Battlefield;
use super::terms::{BattleType, Ending, Side, Verdict, Winner};
use crate::game::{Aim, CardTopic, Describe, Doctrines, LineScope, OrderOptions};

// The values that the search tries. A card that is written by hand may have any.
const MORALE_GAPS: [i32; 7] = [5, 10, 15, 20, 25, 30, 40];
const LOW_MORALES: [i32; 5] = [20, 30, 40, 50, 65];
const GAPS_AT_LOW_MORALE: [i32; 4] = [2, 5, 10, 15];
const STRENGTH_PERCENTS: [i32; 13] = [20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 125, 150, 200];
const LAST_ITERATIONS: [i32; 7] = [1, 2, 3, 5, 10, 20, 40];
const LOSS_PERCENTS: [i32; 10] = [5, 10, 15, 20, 30, 40, 50, 60, 70, 80];

impl Doctrines for Battle {
    fn topics(&self, player: usize, scope: LineScope) -> Vec<CardTopic> {
        let side = Side::ALL[player];
        let (rules, withdraw_at) = (self.withdrawal_rules(side), self.options.withdraw_at[side]);
        let low_morale =
            iproduct!(LOW_MORALES, GAPS_AT_LOW_MORALE).map(|(most, gap)| LOW_MORALE.line(&[most, gap]));
        let die_gaps = 1..self.numbers.die().highest();
        let topic = |lines| CardTopic { lines, usual: None };
        let losses = CardTopic {
            lines: [LOSSES.lines(LOSS_PERCENTS), vec![FIGHT_ON.line(&[])]].concat(),
            usual: match withdraw_at {
                None => Some(FIGHT_ON.line(&[])),
                Some(share) => whole_percent(share).map(|percent| LOSSES.line(&[percent])),
            },
        };
        let topics = [
            (rules.when_breaking, topic(vec![BREAKING.line(&[])])),
            (rules.morale_gap.is_some(), topic(MORALE_GAP.lines(MORALE_GAPS))),
            (rules.low_morale.is_some(), topic(low_morale.collect())),
            (rules.strength_share.is_some(), topic(STRENGTH.lines(STRENGTH_PERCENTS))),
            (
                rules.die_gap.is_some(),
                topic([DIE_GAP.lines(die_gaps.clone()), DIE_LEAD.lines(die_gaps)].concat()),
            ),
            (
                rules.iterations.is_some(),
                topic([vec![AT_ONCE.line(&[])], ITERATIONS.lines(LAST_ITERATIONS)].concat()),
            ),
            (withdraw_at.is_some(), losses),
        ];
        // Orders cannot keep a side in the field once its doctrine takes it off.
        let is_open = |is_settled: bool| !is_settled || scope != LineScope::Orders;
        topics.into_iter().filter_map(|(is_settled, topic)| is_open(is_settled).then_some(topic)).collect()
    }

    fn is_moot(&self, _: &str, others: &[String]) -> bool {
        others.contains(&AT_ONCE.line(&[]))
    }

    fn trial_cost(&self) -> u64 {
        self.weight()
    }

    /// The defenders, if the aim prefers their clear win to the attackers'.
    fn likely_player(&self, aim: &Aim) -> usize {
        let utility = |winner, losses, verdict| {
            let (ending, battle_type) = (Ending::Rout, BattleType::Field);
            aim.utility(&Outcome { winner, losses, iterations: 1, verdict, ending, battle_type }.values())
        };
        let attackers_win = utility(Winner::Attackers, [0, 100], Verdict::AttackersFlawless);
        let defenders_win = utility(Winner::Defenders, [100, 0], Verdict::DefendersFlawless);
        (if defenders_win > attackers_win { Side::Defenders } else { Side::Attackers }) as usize
    }
}

fn whole_percent(share: f64) -> Option<i32> {
    (1..=100).find(|&percent| f64::from(percent) / 100.0 == share)
}

pub fn options(field: &Battlefield, side: Side) -> OrderOptions {
    let (own, enemy) = (&field.forces[side], &field.forces[side.enemy()]);
    OrderOptions {
        question: "Fight on, or withdraw?".to_owned(),
        situation: format!(
            "The {side} have lost {}%, and their morale is {} against {}.",
            own.losses(),
            own.morale.round_ties_even(),
            enemy.morale.round_ties_even()
        ),
        options: vec![
            ("Fight on".to_owned(), Vec::new()),
            ("Withdraw now".to_owned(), vec![format!("withdraw {side}")]),
        ],
    }
}
