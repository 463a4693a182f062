//! What a player may do, and the rule that forbids it when they may not.

use itertools::Itertools;

use super::dates::after;
use super::state::{CampaignState, Grade, Hex, Owner, Post};
use super::{CampaignSetup, Candidate, Play, event};
use crate::dice::Dice;
use crate::game::{Level, Log};
use crate::games::reinforcement::{Call, Role};
use crate::input::{Error, Node, Result};
use crate::text::{count, fold, join, shorten};

/// Forces and sectors go by their places in their lists, and scenarios by their ids.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// To a scenario, an enemy facility or an empty hex.
    Deploy {
        force: usize,
        sector: usize,
        hex: Hex,
    },
    /// Each force makes its own call, in turn.
    Reinforce {
        scenario: u32,
        forces: Vec<usize>,
        extra_support: i32,
        instant: bool,
    },
    Fight {
        scenario: u32,
    },
    /// With the share of its troops that each force lost.
    Record {
        scenario: u32,
        grade: Grade,
        losses: Vec<(usize, f64)>,
    },
    /// By at most this many days.
    Advance {
        days: u32,
    },
    Convert,
    Assign {
        force: usize,
        role: Role,
    },
}

fn refusal(cause: String, rule: &str) -> Error {
    Error::new(cause).hint(rule)
}

impl CampaignState {
    /// A force, by its name or the start of it.
    pub fn force_named(&self, typed: &Node) -> Result<usize> {
        by_name(self.forces.iter().map(|force| force.name.as_str()), typed)
    }

    pub fn scenario_named(&self, typed: &Node) -> Result<u32> {
        let id = typed.with_text(typed.text()?.trim_start_matches(['#', 's', 'S'])).whole(1..=u32::MAX);
        let id =
            id.map_err(|_| typed.refusal().hint("use a scenario's number, as `campaign status` lists them"))?;
        self.listed(id).map(|_| id)
    }

    /// A scenario's number, or a hex, as in `C4` or with several sectors `Alpha:C4`.
    pub fn place_named(&self, typed: &Node) -> Result<(usize, Hex)> {
        let text = typed.text()?;
        if text.trim_start_matches('#').parse::<u32>().is_ok() {
            let scenario = &self.scenarios[self.listed(self.scenario_named(typed)?)?];
            return Ok((scenario.sector, scenario.hex));
        }
        let (sector, hex) = match text.rsplit_once([':', ' ']) {
            Some((sector, hex)) => (
                by_name(self.sectors.iter().map(|sector| sector.name.as_str()), &typed.with_text(sector))?,
                hex,
            ),
            None if self.sectors.len() == 1 => (0, text),
            None => {
                return Err(typed.refusal().hint(format!(
                    "use a scenario's number, or a sector and a hex, as in {}:C4",
                    self.sectors[0].name
                )));
            }
        };
        let own = &self.sectors[sector];
        let last = Hex { column: own.width - 1, row: own.height - 1 };
        let hex = Hex::parse(hex).filter(|&hex| own.holds(hex));
        Ok((
            sector,
            hex.ok_or_else(|| {
                typed.refusal().hint(format!("the hexes of {} run from A1 to {last}", own.name))
            })?,
        ))
    }

    /// An open scenario's place in the list.
    fn listed(&self, id: u32) -> Result<usize> {
        self.scenarios.iter().position(|scenario| scenario.id == id).ok_or_else(|| {
            let open = match self.scenarios.len() {
                0 => "none is open".to_owned(),
                _ => format!("use {}", join(self.scenarios.iter().map(|scenario| scenario.id), "or")),
            };
            refusal(
                if id <= self.totals.scenarios {
                    format!("scenario {id} is over")
                } else {
                    format!("there is no scenario {id}")
                },
                &open,
            )
        })
    }

    /// The same, and its primary force.
    fn manned(&self, id: u32) -> Result<(usize, usize)> {
        let number = self.listed(id)?;
        let rule = "a scenario needs its primary force before a call or a battle: deploy one";
        Ok((
            number,
            self.scenarios[number]
                .primary
                .ok_or_else(|| refusal(format!("scenario {id} has no primary force"), rule))?,
        ))
    }

    fn due_today(&self, id: u32) -> Result<(usize, usize)> {
        let (number, primary) = self.manned(id)?;
        match self.scenarios[number].battle {
            day if day > self.today => Err(refusal(
                format!("the battle of scenario {id} is on {day}"),
                "a battle is fought on its date: advance first",
            )),
            _ => Ok((number, primary)),
        }
    }

    fn with_extras(
        &self,
        setup: &CampaignSetup,
        force: usize,
        number: usize,
        extra_support: i32,
        instant: bool,
    ) -> Result<Call> {
        if (extra_support > 0 || instant) && !setup.rules.options.extras {
            return Err(refusal(
                format!("the {} rules have no extra support or instant arrival", setup.rules.name),
                "they come with the current rules",
            ));
        }
        if extra_support > 0 && extra_support >= self.support_points {
            let cause = format!("there are not enough support points for {extra_support} extra");
            return Err(refusal(cause, "each force pays one point for its call, and its extra ones besides"));
        }
        Ok(Call { extra_support, instant, ..self.attempt(setup, force, &self.scenarios[number]) })
    }

    /// Every force's odds for a call, the best first.
    pub fn ranking(
        &self,
        setup: &CampaignSetup,
        id: u32,
        extra_support: i32,
        instant: bool,
        by_turn: i32,
    ) -> Result<Vec<Candidate>> {
        let number = self.listed(id)?;
        let attempts: Vec<_> = (0..self.forces.len())
            .map(|force| self.with_extras(setup, force, number, extra_support, instant))
            .try_collect()?;
        Ok(self.candidates(setup, &self.scenarios[number], by_turn, |force| attempts[force].clone()))
    }
}

fn by_name<'a>(names: impl Iterator<Item = &'a str> + Clone, typed: &Node) -> Result<usize> {
    let start = fold(typed.text()?);
    typed.word(names.clone()).or_else(|error| {
        names.positions(|name| fold(name).starts_with(&start)).exactly_one().map_err(|_| error)
    })
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// If it fails, the state may be half changed, and must be thrown away.
    pub fn obey(&mut self, order: &Order) -> Result<()> {
        if self.state.success.is_some() {
            return Err(refusal(
                "the contract is over".to_owned(),
                "start another with `campaign new`, or undo",
            ));
        }
        match *order {
            Order::Deploy { force, sector, hex } => self.deploy(force, sector, hex)?,
            Order::Reinforce { scenario, ref forces, extra_support, instant } => {
                self.reinforce(scenario, forces, extra_support, instant)?
            }
            Order::Fight { scenario } => {
                let (number, primary) = self.state.due_today(scenario)?;
                self.log.write(|| Level::Heading.line(format!("The battle of scenario {scenario}")));
                self.fight(number, primary);
            }
            Order::Record { scenario, grade, ref losses } => self.record(scenario, grade, losses)?,
            Order::Advance { days } => self.advance(days)?,
            Order::Convert if !self.setup.rules.options.convert_victory => {
                return Err(refusal(
                    format!("the {} rules do not convert victory points", self.setup.rules.name),
                    "only the legacy and proposed rules do",
                ));
            }
            Order::Convert if self.state.victory_points < 1 => {
                return Err(refusal(
                    "there is no victory point to convert".to_owned(),
                    "win a required scenario first",
                ));
            }
            Order::Convert => {
                self.convert();
                event(self.log, || "A victory point becomes a support point".to_owned());
            }
            Order::Assign { force, role } => {
                if self.state.commitment(force).is_some() || self.state.forces[force].post.is_some() {
                    return Err(refusal(
                        format!("{} is away", self.name(force)),
                        "a force changes its role only at home",
                    ));
                }
                self.state.forces[force].role = role;
                event(self.log, || format!("{} takes the {role} role", self.state.forces[force].name));
            }
        }
        Ok(())
    }

    fn name(&self, force: usize) -> String {
        shorten(&self.state.forces[force].name)
    }

    fn deploy(&mut self, force: usize, sector: usize, hex: Hex) -> Result<()> {
        if let Some(bar) = self.state.bar_to_sending(force, sector) {
            return Err(refusal(
                format!("{} cannot deploy: {bar}", self.name(force)),
                "a force must be free, out of reserve, and at home or in that sector",
            ));
        }
        let is_enemy =
            self.state.sectors[sector].facility(hex).is_some_and(|facility| facility.owner == Owner::Enemy);
        let Some(number) = self
            .state
            .scenario_at(sector, hex)
            .or_else(|| is_enemy.then(|| self.open_scenario(sector, hex, false)))
        else {
            let days = self.state.sectors[sector].deployment_days;
            self.state.forces[force].post = Some(Post { sector, hex, until: after(self.state.today, days) });
            event(self.log, || {
                format!(
                    "{} goes to {} for {}",
                    self.state.forces[force].name,
                    self.state.place(sector, hex),
                    count(days as u32, "day")
                )
            });
            return Ok(());
        };
        let id = self.state.scenarios[number].id;
        if let Some(primary) = self.state.scenarios[number].primary {
            let rule = "a scenario has one primary force; any other is a reinforcement, and must be called with `campaign reinforce`";
            return Err(refusal(format!("scenario {id} already has {}", self.name(primary)), rule));
        }
        self.state.scenarios[number].primary = Some(force);
        self.state.forces[force].post = None;
        event(self.log, || {
            format!("{} is the primary force of scenario {id}", self.state.forces[force].name)
        });
        Ok(())
    }

    fn reinforce(&mut self, id: u32, forces: &[usize], extra_support: i32, instant: bool) -> Result<()> {
        let (number, _) = self.state.manned(id)?;
        for (place, &force) in forces.iter().enumerate() {
            if forces[..place].contains(&force) {
                return Err(refusal(
                    format!("{} is named twice", self.name(force)),
                    "each force pays and rolls for itself, once",
                ));
            }
            if let Some(bar) = self.state.bar_to_calling(self.setup, force, &self.state.scenarios[number]) {
                return Err(refusal(
                    format!("{} cannot be called: {bar}", self.name(force)),
                    &format!("`campaign reinforce {id}` ranks those that can"),
                ));
            }
        }
        for &force in forces {
            // The calls before this one may have taken the points.
            let attempt = self.state.with_extras(self.setup, force, number, extra_support, instant);
            let obstacle = match &attempt {
                Err(error) if force == forces[0] => return Err(error.clone()),
                Err(error) => Some(error.cause()),
                Ok(attempt) => attempt.obstacle(),
            };
            let (Ok(attempt), None) = (&attempt, obstacle) else {
                event(self.log, || {
                    format!(
                        "{} is not called: {}",
                        self.state.forces[force].name,
                        obstacle.unwrap_or_default()
                    )
                });
                continue;
            };
            self.log.write(|| Level::Heading.line(format!("The call for {}", self.state.forces[force].name)));
            self.call(number, force, attempt);
        }
        Ok(())
    }

    fn record(&mut self, id: u32, grade: Grade, losses: &[(usize, f64)]) -> Result<()> {
        let (number, _) = self.state.due_today(id)?;
        let present = self.state.scenarios[number].forces().collect_vec();
        for (place, &(force, share)) in losses.iter().enumerate() {
            if !present.contains(&force) {
                let there = join(present.iter().map(|&force| self.name(force)), "and");
                return Err(refusal(
                    format!("{} is not in scenario {id}", self.name(force)),
                    &format!("it has {there}"),
                ));
            }
            if losses[..place].iter().any(|other| other.0 == force) {
                return Err(refusal(
                    format!("{} is named twice", self.name(force)),
                    "give its losses as one share",
                ));
            }
            self.state.forces[force]
                .troops
                .iter_mut()
                .for_each(|troops| *troops -= (troops.floor() * share).round());
        }
        self.settle(number, grade, &present);
        Ok(())
    }

    /// Stops early on a day that asks something of the player.
    fn advance(&mut self, days: u32) -> Result<()> {
        if let Some(due) = self.state.due() {
            return Err(refusal(
                format!("the battle of scenario {} is today", due.id),
                "a day ends only when its battles are over: fight it, or record its result",
            ));
        }
        for _ in 0..days {
            let known = self.state.totals.scenarios;
            self.next_day();
            let state = &*self.state;
            let is_last_call = state
                .scenarios
                .iter()
                .any(|scenario| scenario.primary.is_none() && scenario.deploy_by == state.today);
            if state.success.is_some()
                || state.due().is_some()
                || is_last_call
                || state.totals.scenarios > known
            {
                break;
            }
        }
        Ok(())
    }
}
