//! The player's orders. Each is carried out, or refused with the rule that forbids it.

use itertools::Itertools;

use super::hex::{Hex, Owner};
use super::state::{CampaignState, Grade, Post};
use super::{Play, event};
use crate::dice::Dice;
use crate::game::{Level, Log};
use crate::games::reinforcement::Role;
use crate::input::{Error, Result};
use crate::journal::dates::days_after;
use crate::text::{count, join, shorten};

/// A force or a sector is given by its index, and a scenario by its id.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Sends a force to a scenario, an enemy facility or an empty hex.
    Deploy { force: usize, sector: usize, hex: Hex },
    /// Calls forces to a scenario. Each makes its own call, in turn.
    Reinforce { scenario: u32, forces: Vec<usize>, extra_support: i32, instant: bool },
    /// Fights a scenario's battle by the battle game.
    Fight { scenario: u32 },
    /// Gives the result of a battle that was played elsewhere. Each of the `losses` is a force, and the
    /// share of its troops that it lost.
    Record { scenario: u32, grade: Grade, losses: Vec<(usize, f64)> },
    /// Moves the calendar on by at most this many days.
    Advance { days: u32 },
    /// Turns a victory point into a support point.
    Convert,
    /// Changes a force's role.
    Assign { force: usize, role: Role },
}

/// The key of the app's field for a force's recorded losses.
pub fn loss_field(force: &str) -> String {
    format!("losses.{force}")
}

impl CampaignState {
    /// The index of an open scenario, which must have its primary force.
    fn deployed_scenario(&self, id: u32) -> Result<usize> {
        let index = self.scenario_index(id)?;
        if self.scenarios[index].is_waiting() {
            return Err(Error::new(format!("scenario {id} has no primary force"))
                .hint("a scenario needs its primary force before a call or a battle: deploy one"));
        }
        Ok(index)
    }

    /// The index of an open scenario, whose battle must be due.
    fn due_scenario(&self, id: u32) -> Result<usize> {
        let index = self.deployed_scenario(id)?;
        let date = self.scenarios[index].battle;
        if date > self.today {
            return Err(Error::new(format!("the battle of scenario {id} is on {date}"))
                .hint("a battle is fought on its date: advance first"));
        }
        Ok(index)
    }
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// If it fails, the state may be half changed, and must be thrown away.
    pub fn obey(&mut self, order: &Order) -> Result<()> {
        if self.state.success.is_some() {
            return Err(Error::new("the contract is over")
                .hint("start another campaign, or undo")
                .command_hint("start another with `campaign new`, or undo"));
        }
        match *order {
            Order::Deploy { force, sector, hex } => self.deploy(force, sector, hex),
            Order::Reinforce { scenario, ref forces, extra_support, instant } => {
                self.reinforce(scenario, forces, extra_support, instant)
            }
            Order::Fight { scenario } => self.fight(scenario),
            Order::Record { scenario, grade, ref losses } => self.record(scenario, grade, losses),
            Order::Advance { days } => self.advance(days),
            Order::Convert => self.convert(),
            Order::Assign { force, role } => self.assign(force, role),
        }
    }

    /// A force's name, cut to fit in a message.
    fn short_name(&self, force: usize) -> String {
        shorten(&self.state.forces[force].name)
    }

    fn deploy(&mut self, force: usize, sector: usize, hex: Hex) -> Result<()> {
        if let Some(reason) = self.state.why_not_deploy(force, sector) {
            return Err(Error::new(format!("{} cannot deploy: {reason}", self.short_name(force)))
                .hint("a force must be free, out of reserve, and at home or in that sector"));
        }
        let facility = self.state.sectors[sector].facility(hex);
        let is_assault = facility.is_some_and(|facility| facility.owner == Owner::Enemy);
        match self.state.scenario_at(sector, hex) {
            Some(index) => self.make_primary(force, index),
            None if is_assault => {
                let index = self.open_scenario(sector, hex, false);
                self.make_primary(force, index)
            }
            None => {
                self.send_to_the_field(force, sector, hex);
                Ok(())
            }
        }
    }

    fn make_primary(&mut self, force: usize, index: usize) -> Result<()> {
        const RULE: &str =
            "a scenario has one primary force; any other is a reinforcement, and must be called";
        let id = self.state.scenarios[index].id;
        if let Some(primary) = self.state.scenarios[index].primary {
            return Err(Error::new(format!("scenario {id} already has {}", self.short_name(primary)))
                .hint(RULE)
                .command_hint(format!("{RULE} with `campaign reinforce`")));
        }
        self.state.scenarios[index].primary = Some(force);
        self.state.forces[force].post = None;
        event(self.log, || {
            format!("{} is the primary force of scenario {id}", self.state.forces[force].name)
        });
        Ok(())
    }

    fn send_to_the_field(&mut self, force: usize, sector: usize, hex: Hex) {
        let state = &mut *self.state;
        let days = state.sectors[sector].deployment_days;
        state.forces[force].post = Some(Post { sector, hex, until: days_after(state.today, days) });
        event(self.log, || {
            let name = &state.forces[force].name;
            format!("{name} goes to {} for {}", state.place(sector, hex), count(days as u32, "day"))
        });
    }

    fn reinforce(&mut self, id: u32, forces: &[usize], extra_support: i32, instant: bool) -> Result<()> {
        let index = self.state.deployed_scenario(id)?;
        for (position, &force) in forces.iter().enumerate() {
            if forces[..position].contains(&force) {
                return Err(Error::new(format!("{} is named twice", self.short_name(force)))
                    .hint("each force pays and rolls for itself, once"));
            }
            if let Some(reason) = self.state.why_not_call(self.setup, force, &self.state.scenarios[index]) {
                return Err(Error::new(format!("{} cannot be called: {reason}", self.short_name(force)))
                    .command_hint(format!("`campaign reinforce {id}` ranks those that can")));
            }
        }
        for (position, &force) in forces.iter().enumerate() {
            // Earlier calls may have spent the points. They stand, and this force is passed over.
            match self.state.call_with_extras(self.setup, force, index, extra_support, instant) {
                Err(error) if position == 0 => return Err(error),
                Err(error) => self.log_not_called(force, error.cause()),
                Ok(call) => match call.obstacle() {
                    Some(obstacle) => self.log_not_called(force, obstacle),
                    None => self.make_call(index, force, &call),
                },
            }
        }
        Ok(())
    }

    fn log_not_called(&mut self, force: usize, reason: &str) {
        event(self.log, || format!("{} is not called: {reason}", self.state.forces[force].name));
    }

    fn fight(&mut self, id: u32) -> Result<()> {
        let index = self.state.due_scenario(id)?;
        self.log.write(|| Level::Heading.line(format!("The battle of scenario {id}")));
        self.fight_battle(index);
        Ok(())
    }

    fn record(&mut self, id: u32, grade: Grade, losses: &[(usize, f64)]) -> Result<()> {
        let index = self.state.due_scenario(id)?;
        let present = self.state.scenarios[index].forces().collect_vec();
        for (position, &(force, share)) in losses.iter().enumerate() {
            if !present.contains(&force) {
                let names = join(present.iter().map(|&force| self.short_name(force)), "and");
                return Err(Error::new(format!("{} is not in scenario {id}", self.short_name(force)))
                    .hint(format!("it has {names}"))
                    .app_field(loss_field(&self.state.forces[force].name)));
            }
            if losses[..position].iter().any(|&(earlier, _)| earlier == force) {
                return Err(Error::new(format!("{} is named twice", self.short_name(force)))
                    .hint("give its losses as one share")
                    .app_field(loss_field(&self.state.forces[force].name)));
            }
            for troops in &mut self.state.forces[force].troops {
                *troops -= (troops.floor() * share).round();
            }
        }
        self.close_scenario(index, grade, &present);
        Ok(())
    }

    /// Stops early on a day that asks something of the player.
    fn advance(&mut self, days: u32) -> Result<()> {
        if let Some(scenario) = self.state.battle_due() {
            return Err(Error::new(format!("the battle of scenario {} is today", scenario.id))
                .hint("a day ends only when its battles are over: fight it, or record its result"));
        }
        for _ in 0..days {
            let scenarios_before = self.state.totals.scenarios;
            self.next_day();
            let state = &*self.state;
            let has_new_scenario = state.totals.scenarios > scenarios_before;
            let is_last_day_to_deploy =
                state.scenarios.iter().any(|scenario| scenario.is_on_its_last_day(state.today));
            if state.success.is_some()
                || state.battle_due().is_some()
                || is_last_day_to_deploy
                || has_new_scenario
            {
                break;
            }
        }
        Ok(())
    }

    fn convert(&mut self) -> Result<()> {
        let rules = &self.setup.rules;
        if !rules.options.convert_victory {
            return Err(Error::new(format!("the {} rules do not convert victory points", rules.name))
                .hint("only the legacy and proposed rules do"));
        }
        if self.state.victory_points < 1 {
            return Err(
                Error::new("there is no victory point to convert").hint("win a required scenario first")
            );
        }
        self.convert_victory_point();
        event(self.log, || "A victory point becomes a support point".to_owned());
        Ok(())
    }

    fn assign(&mut self, force: usize, role: Role) -> Result<()> {
        if !self.state.is_at_home(force) {
            return Err(Error::new(format!("{} is away", self.short_name(force)))
                .hint("a force changes its role only at home"));
        }
        self.state.forces[force].role = role;
        event(self.log, || format!("{} takes the {role} role", self.state.forces[force].name));
        Ok(())
    }
}
