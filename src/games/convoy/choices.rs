//! What the boats may choose: the lines to try on their card, and their options between two rounds.

use std::ops::RangeInclusive;

use itertools::iproduct;

use super::card::{
    BEST_SHARING, DAMAGED, HOLD, INWARD, INWARD_IF_SAFE, LAST_ROUND, MARGIN, MarkForms, PARCELS, SPOTTED,
    SPREAD,
};
use super::setup::{Convoy, Target};
use super::sharing::Sharing;
use super::state::{CombatState, NO_COLUMN};
use super::story::BoatName;
use crate::game::{Benchmark, CardTopic, Doctrines, LineScope, OrderOptions};
use crate::text::{count, join, minus};

// The values that the search tries. A card that is written by hand may have any.
const MARGINS: [i32; 6] = [0, 1, 3, 5, 7, 8];
const HIT_NUMBERS_FOR_ONE_POINT: RangeInclusive<i32> = 0..=2;
const HIT_NUMBERS_FOR_THE_REST: [i32; 3] = [1, 3, 5];

const BOATS_PER_COST: usize = 2;

impl Doctrines for Convoy {
    fn topics(&self, _: usize, scope: LineScope) -> Vec<CardTopic> {
        let marks = [
            self.mark_topic(&SPOTTED, self.doctrine.disengage_when_spotted),
            self.mark_topic(&DAMAGED, self.doctrine.disengage_when_damaged),
        ];
        let margin = CardTopic { lines: MARGIN.lines(MARGINS), usual: None };
        let rounds = |most: u8| CardTopic { lines: LAST_ROUND.lines(1..=most.into()), usual: None };
        let movement = CardTopic {
            lines: [INWARD, HOLD, INWARD_IF_SAFE].map(|form| form.line(&[])).to_vec(),
            usual: Some(if self.doctrine.move_inward { INWARD } else { HOLD }.line(&[])),
        };
        match (scope, self.target) {
            (LineScope::Orders, Target::Loners) => Vec::new(),
            (_, Target::Loners) => marks.into(),
            (LineScope::Orders, _) => {
                // Moving is left out, since the options themselves differ in it.
                let margin = self.tactics.margin_limit.is_none().then_some(margin);
                margin.into_iter().chain([rounds(self.max_rounds)]).collect()
            }
            _ => {
                let between_rounds = [margin, rounds(self.rounds_allowed()), movement];
                self.sharing_topic(scope).into_iter().chain(marks).chain(between_rounds).collect()
            }
        }
    }

    fn is_moot(&self, line: &str, others: &[String]) -> bool {
        [INWARD, HOLD].iter().any(|form| form.text == line) && others.contains(&LAST_ROUND.line(&[1]))
    }

    fn trial_cost(&self) -> u64 {
        self.pack.div_ceil(BOATS_PER_COST) as u64
    }

    fn benchmark(&self) -> Option<Benchmark> {
        (self.shares_points() && self.tactics.sharing == Sharing::Parcels).then(|| Benchmark {
            habit: format!("Fixed parcels of {}", self.doctrine.parcel),
            better: "the best sharing of the attack points",
            line: BEST_SHARING.line(&[]),
        })
    }
}

impl Convoy {
    /// Without `divide_attack`, the size of a parcel sets the number of full shots, and so is a rule.
    pub(super) fn shares_points(&self) -> bool {
        self.target != Target::Loners && self.doctrine.divide_attack
    }

    fn sharing_topic(&self, scope: LineScope) -> Option<CardTopic> {
        let most_points = self.groups.iter().map(|group| group.rating.attack).max()?;
        let spreads = iproduct!(HIT_NUMBERS_FOR_ONE_POINT, HIT_NUMBERS_FOR_THE_REST);
        let mut lines = PARCELS.lines(1..=most_points);
        lines.extend(spreads.map(|(for_one, for_rest)| SPREAD.line(&[for_one, for_rest])));
        lines.extend((scope == LineScope::All).then(|| BEST_SHARING.line(&[])));
        let usual = match self.tactics.sharing {
            Sharing::Parcels => PARCELS.line(&[self.doctrine.parcel]),
            Sharing::Spread { least_for_one, least_for_rest } => {
                SPREAD.line(&[least_for_one, least_for_rest])
            }
            Sharing::Best => BEST_SHARING.line(&[]),
        };
        self.shares_points().then_some(CardTopic { lines, usual: Some(usual) })
    }

    fn mark_topic(&self, forms: &MarkForms, breaks_off: bool) -> CardTopic {
        let mut lines = vec![forms.break_off.line(&[]), forms.press_on.line(&[])];
        if self.target != Target::Loners {
            lines.extend(forms.press_on_under_margin.lines(MARGINS));
        }
        CardTopic {
            lines,
            usual: Some(if breaks_off { &forms.break_off } else { &forms.press_on }.line(&[])),
        }
    }
}

pub fn options(game: &Convoy, state: &CombatState) -> OrderOptions {
    let option = |name: &str, order: &str| (name.to_owned(), vec![order.to_owned()]);
    let go_on = if state.round == 0 { "Attack" } else { "Press on" };
    let mut options = vec![(go_on.to_owned(), Vec::new())];

    let can_move = |number| state.inward_column(&game.formation, number) != NO_COLUMN;
    if state.in_columns.into_iter().any(can_move) {
        let has_orders = !(state.ordered_inward.is_empty() && state.ordered_to_hold.is_empty());
        let is_mixed = has_orders || game.tactics.avoids_escorts;
        let (inward, hold) = ("Press on, and move inward", "Press on, and hold position");
        match game.doctrine.move_inward {
            _ if is_mixed => options.extend([option(inward, "inward"), option(hold, "hold")]),
            true => options = vec![(inward.to_owned(), Vec::new()), option(hold, "hold")],
            false => options = vec![(hold.to_owned(), Vec::new()), option(inward, "inward")],
        }
    }
    if state.remaining().len() == 1 {
        options.push(option("Break off", "leave"));
    } else {
        for number in state.remaining() {
            options.push(option(
                &format!("Break off with {}", BoatName(game, number)),
                &format!("leave {}", number + 1),
            ));
        }
        options.push(option("Break off with all", "leave"));
    }
    OrderOptions { question: format!("{go_on}, or break off?"), situation: situation(state), options }
}

fn situation(state: &CombatState) -> String {
    let margins = state.in_columns.into_iter().map(|number| minus(state.margin_in_place(number)));
    let boats = count(state.remaining().len() as u64, "boat");
    let margins = match state.in_columns.len() {
        0 => String::new(),
        1 => format!(", at a counterattack margin of {}", join(margins, "and")),
        _ => format!(", at counterattack margins of {}", join(margins, "and")),
    };
    format!("Round {} is next, with {boats}{margins}.", state.round + 1)
}
