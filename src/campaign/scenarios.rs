//! How scenarios appear, and what it costs to ignore one.
//!
//! Each Monday the week's scenarios are rolled for, and each is *booked* for a day. On that day it is
//! *opened*: it gets a hex, a last day to deploy and a battle date.

use jiff::civil::Weekday;

use super::hex::{Hex, Owner};
use super::sectors::{one_of, other_hex};
use super::state::{CampaignScenario, CampaignState, Sector};
use super::{CampaignSetup, Play, event};
use crate::dice::{D100, Dice};
use crate::game::{Level, Log, Tone};
use crate::journal::dates::days_after;

/// From 0 to `most`, each as likely as another.
fn random_days(dice: &mut impl Dice, most: i32, reason: &str) -> i32 {
    one_of(dice, most.max(0) as usize + 1, format_args!("{reason}")) as i32
}

/// The force of which a new scenario's enemy is a copy.
pub fn draw_enemy(setup: &CampaignSetup, dice: &mut impl Dice) -> usize {
    one_of(dice, setup.forces.len(), format_args!("the enemy's size"))
}

impl CampaignState {
    /// How many times a sector rolls for a scenario each Monday, and the chance of each in percent.
    pub(super) fn weekly_rolls(&self, setup: &CampaignSetup, sector: &Sector) -> (u32, i32) {
        let rule = &setup.numbers.weekly[self.morale as usize];
        // Rounded to the nearest, with a half going up.
        let rolls = (f64::from(sector.required_forces) * rule.rolls + 0.5) as u32;
        (rolls, sector.chance(setup) + rule.chance)
    }
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// Books the week's scenarios if it is Monday, and opens those that are booked for today.
    pub(super) fn generate_scenarios(&mut self) {
        let today = self.state.today;
        if today.weekday() == Weekday::Monday {
            self.book_the_week();
        }
        while let Some(booking) = self.state.booked.iter().position(|&day| day <= today) {
            self.state.booked.remove(booking);
            let sector = one_of(self.dice, self.state.sectors.len(), format_args!("a scenario's sector"));
            if let Some(hex) = self.draw_scenario_hex(sector, true) {
                self.open_scenario(sector, hex, false);
            } else {
                event(self.log, || {
                    format!("A scenario is dropped: {} has no room", self.state.sectors[sector].name)
                });
            }
        }
    }

    fn book_the_week(&mut self) {
        let numbers = &self.setup.numbers;
        let state = &mut *self.state;
        for sector in &state.sectors {
            let (rolls, chance) = state.weekly_rolls(self.setup, sector);
            for _ in 0..rolls {
                if self.dice.roll(D100, format_args!("a scenario in {}", sector.name)) <= chance {
                    let days = random_days(self.dice, numbers.sectors.latest_day, "its day");
                    state.booked.push(days_after(state.today, days));
                }
            }
        }
    }

    /// A random hex that has no scenario, and no facility other than an allied one if `may_be_allied`.
    pub(super) fn draw_scenario_hex(&mut self, sector_index: usize, may_be_allied: bool) -> Option<Hex> {
        let sector = &self.state.sectors[sector_index];
        let facilities =
            sector.facilities.iter().filter(|facility| facility.owner == Owner::Enemy || !may_be_allied);
        let scenarios = self.state.scenarios.iter().filter(|scenario| scenario.sector == sector_index);
        let taken = facilities.map(|facility| facility.hex).chain(scenarios.map(|scenario| scenario.hex));
        other_hex(self.dice, sector, taken)
    }

    /// Returns the new scenario's index. An interception is fought today.
    pub(super) fn open_scenario(&mut self, sector: usize, hex: Hex, is_interception: bool) -> usize {
        let numbers = &self.setup.numbers;
        let state = &mut *self.state;
        let mut days_to_deploy = 0;
        let mut days_to_battle = 0;
        if !is_interception {
            let deployment_days = state.sectors[sector].deployment_days;
            let latest = numbers.sectors.latest_day - deployment_days;
            days_to_deploy = random_days(self.dice, latest, "its deployment date");
            days_to_battle = random_days(self.dice, deployment_days - 1, "its battle date");
        }
        // A battle after the contract's last day would never be fought.
        let last_day = self.setup.contract.end;
        let deploy_by = days_after(state.today, days_to_deploy).min(last_day);
        let battle = days_after(deploy_by, days_to_battle).min(last_day);
        let required = match numbers.required[self.setup.contract.rights as usize] {
            0 => false,
            100 => true,
            chance => self.dice.roll(D100, format_args!("whether it is required")) <= chance,
        };

        let scenario = CampaignScenario {
            id: state.totals.scenarios + 1,
            is_interception,
            required,
            deploy_by,
            battle,
            enemy: draw_enemy(self.setup, self.dice),
            ..CampaignScenario::unopened(sector, hex, state.today)
        };
        self.add_scenario(scenario);
        self.state.scenarios.len() - 1
    }

    pub(super) fn add_scenario(&mut self, scenario: CampaignScenario) {
        event(self.log, || {
            let CampaignScenario { id, deploy_by, battle, .. } = scenario;
            let place = self.state.place(scenario.sector, scenario.hex);
            let power = self.setup.enemy_power(&scenario);
            let stake = if scenario.required { "; a victory point is at stake" } else { "" };
            format!(
                "Scenario {id} at {place}, against power {power:.0}: deploy by {deploy_by}, battle on {battle}{stake}"
            )
        });
        self.state.totals.scenarios = scenario.id;
        self.state.scenarios.push(scenario);
    }

    /// A scenario is ignored if its last day to deploy has passed with no force sent.
    pub(super) fn close_ignored_scenarios(&mut self) {
        let today = self.state.today;
        let is_ignored = |scenario: &CampaignScenario| scenario.is_waiting() && scenario.deploy_by < today;
        while let Some(index) = self.state.scenarios.iter().position(is_ignored) {
            let scenario = self.state.scenarios.remove(index);
            self.state.totals.ignored += 1;
            self.state.victory_points -= i32::from(scenario.required);
            self.log.write(|| {
                let cost = if scenario.required { ", which costs a victory point" } else { "" };
                let text = format!("Scenario {} has been ignored{cost}", scenario.id);
                Level::Event.line(text).toned(Tone::Bad, true)
            });
            self.lose_allied_facility(&scenario);
        }
    }

    /// Gives the enemy any allied facility in a scenario's hex.
    pub(super) fn lose_allied_facility(&mut self, scenario: &CampaignScenario) {
        let sector = &mut self.state.sectors[scenario.sector];
        let Some(index) = sector.facility_index(scenario.hex, Owner::Allied) else { return };
        let facility = &mut sector.facilities[index];
        facility.owner = Owner::Enemy;
        self.log.write(|| {
            Level::Event.line(format!("The enemy takes the {}", facility.noun())).toned(Tone::Bad, true)
        });
    }
}
