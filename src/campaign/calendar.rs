//! The first day of a contract, the sequence of each later day, and the contract's end.

use jiff::civil::{Date, Weekday};

use super::state::{CampaignState, ForceState, Totals};
use super::{CampaignSetup, Goal, Play, event, sectors};
use crate::dice::Dice;
use crate::game::{Level, Log, Tone};
use crate::games::reinforcement::Morale;
use crate::journal::dates::days_after;

/// Recovered troops are rounded to thousandths, so that ten tenths make a whole.
const THOUSANDTHS: f64 = 1e3;

/// Lays out the sectors, and plays the first day.
pub fn begin(setup: &CampaignSetup, dice: &mut impl Dice, log: &mut impl Log) -> CampaignState {
    let forces = setup.forces.iter().map(|force| ForceState {
        name: force.name.clone(),
        role: force.role,
        troops: force.troops.iter().map(|&(_, count)| count as f64).collect(),
        fatigue: 0,
        edge: force.edge,
        post: None,
    });
    let mut state = CampaignState {
        today: setup.contract.start,
        success: None,
        morale: setup.opening.morale,
        enemy_returns: None,
        support_points: 0,
        victory_points: setup.opening.victory_points,
        month_wins: 0,
        month_losses: 0,
        lost_objectives: 0,
        totals: Totals::default(),
        booked: Vec::new(),
        scenarios: Vec::new(),
        forces: forces.collect(),
        sectors: sectors::lay_out(setup, dice),
    };
    let mut play = Play { setup, state: &mut state, dice, log };
    play.log_date();
    event(play.log, || "The contract begins".to_owned());
    play.take_up_opening();
    play.generate_scenarios();
    state
}

impl CampaignSetup {
    pub(super) fn is_negotiation_day(&self, day: Date) -> bool {
        if self.rule_set.weekly { day.weekday() == Weekday::Monday } else { day.day() == 1 }
    }
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    fn log_date(&mut self) {
        self.log.write(|| Level::Heading.line(self.state.today.strftime("%A %Y-%m-%d").to_string()));
    }

    pub fn next_day(&mut self) {
        let setup = self.setup;
        let yesterday = self.state.today;
        self.state.today = days_after(yesterday, 1);
        self.log_date();
        if self.state.morale == Morale::Routed && setup.contract_type().rout_ends_it {
            return self.end_contract(true, "the enemy is routed");
        }
        if yesterday >= setup.contract.end {
            // A scenario whose last day was also the contract's still counts as ignored.
            self.close_ignored_scenarios();
            return self.judge_contract();
        }

        let is_monday = self.state.today.weekday() == Weekday::Monday;
        let is_first_of_month = self.state.today.day() == 1;
        if is_first_of_month {
            self.roll_morale();
        }
        if setup.is_negotiation_day(self.state.today) {
            self.negotiate(&setup.rule_set.later);
        }
        if is_first_of_month {
            self.collect_from_facilities();
        }
        self.recover_and_return(is_monday);
        self.close_ignored_scenarios();
        self.generate_scenarios();
    }

    /// Ends a contract that has run its full term.
    fn judge_contract(&mut self) {
        match self.state.goals(self.setup).into_iter().find(|goal| !goal.is_met()) {
            Some(Goal::VictoryPoints(_)) => self.end_contract(false, "the victory points are not above 0"),
            Some(_) => self.end_contract(false, "an objective is not met"),
            None => self.end_contract(true, "its objectives are met"),
        }
    }

    fn end_contract(&mut self, success: bool, reason: &str) {
        self.state.success = Some(success);
        self.state.scenarios.clear();
        self.state.booked.clear();
        for force in &mut self.state.forces {
            force.post = None;
        }
        let (word, tone) = if success { ("success", Tone::Good) } else { ("failure", Tone::Bad) };
        self.log
            .write(|| Level::Event.line(format!("The contract ends in {word}: {reason}")).toned(tone, true));
    }

    /// Forces that spent the night at home recover, and forces whose time in the field is up come home.
    fn recover_and_return(&mut self, is_monday: bool) {
        let rule = &self.setup.numbers.recovery;
        let today = self.state.today;
        for (index, listed) in self.setup.forces.iter().enumerate() {
            let is_at_home = self.state.is_at_home(index);
            let force = &mut self.state.forces[index];
            if is_at_home {
                for (troops, &(_, full)) in force.troops.iter_mut().zip(&listed.troops) {
                    let recovered = *troops + rule.troops_a_day * full as f64;
                    *troops = ((recovered * THOUSANDTHS).round() / THOUSANDTHS).min(full as f64);
                }
                if is_monday {
                    force.fatigue = (force.fatigue - rule.fatigue_a_week).max(0);
                }
            }
            if force.post.take_if(|post| post.until <= today).is_some() {
                event(self.log, || format!("{} comes home", force.name));
            }
        }
    }
}
