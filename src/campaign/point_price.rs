//! What a support point should buy. The fewer there are for the battles to come, the more each is worth keeping.

use jiff::civil::Date;

use super::CampaignSetup;
use super::state::CampaignState;
use crate::journal::dates::days_after;

const WEEK: f64 = 7.0;

#[derive(Clone, Copy)]
pub struct PointPrice {
    /// The battles to expect before the next negotiation, or the contract's end.
    pub battles: f64,
    /// What a point must add to the chance to win, for a call to be advised.
    pub least_gain: f64,
}

impl PointPrice {
    pub fn new(setup: &CampaignSetup, state: &CampaignState) -> Self {
        let is_a_refill = |day: &Date| *day > setup.contract.end || setup.is_negotiation_day(*day);
        let days = (1..).take_while(|&days| !is_a_refill(&days_after(state.today, days))).count();
        let each_week: f64 = state
            .sectors
            .iter()
            .map(|sector| {
                let (rolls, chance) = state.weekly_rolls(setup, sector);
                f64::from(rolls) * f64::from(chance.clamp(0, 100)) / 100.0
            })
            .sum();
        let battles = state.scenarios.len().max(1) as f64 + each_week * days as f64 / WEEK;

        let rule = &setup.numbers.advice;
        let share_without_a_point = (1.0 - f64::from(state.support_points) / battles).clamp(0.0, 1.0);
        Self {
            battles,
            least_gain: rule.least_gain + (rule.gain_if_scarce - rule.least_gain) * share_without_a_point,
        }
    }
}
