//! How a contract stands on the first day of play, if it is taken up when it is already under way.

use itertools::Itertools;
use jiff::civil::Date;

use super::hex::Hex;
use super::numbers::count;
use super::scenarios::draw_enemy;
use super::sector_plan::SectorPlan;
use super::setup::{Contract, Force};
use super::state::{Arrival, CampaignScenario, Post};
use super::{Play, event};
use crate::dice::Dice;
use crate::game::Log;
use crate::games::reinforcement::{Morale, POINT_LIMIT};
use crate::input::{Node, Result};
use crate::journal::dates;
use crate::keys::{Declaration, Shape, flag, keys, table, text, unread, whole};
use crate::text::shorten;

keys! {
    pub struct OpeningKeys {
        /// The enemy's morale.
        morale: Morale = Morale::declare().default("stalemate"),
        /// The support points in hand.
        support_points: Option<i32> = points().optional().otherwise("negotiated"),
        /// The victory points.
        victory_points: i32 = points().default(0),
        /// The scenarios that are open. Their sectors must be among your `sectors`.
        scenarios: Option<Vec<ScenarioKeys>> = table().list(0..=1000, "at most 1,000 scenarios").optional(),
        /// The forces that are in the field, each with its `force`, `sector`, `hex` and the date `until` which it is there.
        in_the_field: Option<Vec<PostKeys>> = table().any_number().optional(),
    }

    pub struct ScenarioKeys {
        /// What the reports call it, beside its number.
        name: Option<String> = text().optional(),
        /// The name of its sector.
        sector: Node = unread(Shape::Text),
        /// Its hex, such as `C4`.
        hex: Node = unread(Shape::Text),
        /// The last day to deploy a force to it.
        deploy_by: Node = dates::declare().unread(),
        /// The day of its battle.
        battle: Node = dates::declare().unread(),
        /// A victory point is at stake.
        required: bool = flag().default(false),
        /// The turns that it takes off the journey of each force that is called.
        turns_saved: i32 = count().default(0),
        /// The forces that are committed to it, the primary force first. The others arrive with no delay.
        forces: Option<Vec<Node>> = unread(Shape::Text).any_number().optional(),
        /// The forces that have failed a call to it.
        failed: Option<Vec<Node>> = unread(Shape::Text).any_number().optional(),
    }

    pub struct PostKeys {
        /// The name of the force.
        force: Node = unread(Shape::Text),
        /// The name of its sector.
        sector: Node = unread(Shape::Text),
        /// Its hex, such as `C4`.
        hex: Node = unread(Shape::Text),
        /// The day on which it comes home.
        until: Date = dates::declare(),
    }
}

fn points() -> Declaration<i32> {
    whole(-POINT_LIMIT..=POINT_LIMIT)
}

pub struct Opening {
    pub morale: Morale,
    pub support_points: Option<i32>,
    pub victory_points: i32,
    /// Their enemies, and the turns of their reinforcements, are filled in when play begins.
    pub scenarios: Vec<CampaignScenario>,
    /// Each with its force.
    pub posts: Vec<(usize, Post)>,
}

/// Reads an opening against the rest of its starter.
pub struct OpeningReader<'a> {
    pub contract: &'a Contract,
    pub forces: &'a [Force],
    pub sectors: &'a [SectorPlan],
    /// The forces that have been given a place so far.
    pub placed: Vec<usize>,
}

impl OpeningReader<'_> {
    pub fn read(mut self, keys: OpeningKeys) -> Result<Opening> {
        let mut scenarios = Vec::new();
        for listed in keys.scenarios.unwrap_or_default() {
            scenarios.push(self.scenario(listed, &scenarios)?);
        }
        let mut posts = Vec::new();
        for PostKeys { force, sector, hex, until } in keys.in_the_field.unwrap_or_default() {
            let (sector, hex) = self.place(&sector, &hex, &[])?;
            posts.push((self.unplaced_force(&force)?, Post { sector, hex, until }));
        }
        let OpeningKeys { morale, support_points, victory_points, .. } = keys;
        Ok(Opening { morale, support_points, victory_points, scenarios, posts })
    }

    fn scenario(&mut self, keys: ScenarioKeys, earlier: &[CampaignScenario]) -> Result<CampaignScenario> {
        let (sector, hex) = self.place(&keys.sector, &keys.hex, earlier)?;
        let forces: Vec<usize> =
            keys.forces.iter().flatten().map(|name| self.unplaced_force(name)).try_collect()?;
        let deploy_by = self.date_from(self.contract.start, &keys.deploy_by)?;
        Ok(CampaignScenario {
            id: earlier.len() as u32 + 1,
            name: keys.name,
            required: keys.required,
            deploy_by,
            battle: self.date_from(deploy_by, &keys.battle)?,
            turns_saved: keys.turns_saved,
            primary: forces.first().copied(),
            reinforcements: forces.iter().skip(1).map(|&force| Arrival { force, turn: 1 }).collect(),
            failed: keys.failed.iter().flatten().map(|name| self.force(name)).try_collect()?,
            ..CampaignScenario::unopened(sector, hex, deploy_by)
        })
    }

    fn date_from(&self, earliest: Date, node: &Node) -> Result<Date> {
        let end = self.contract.end;
        let date = Some(dates::read(node)?).filter(|date| (earliest..=end).contains(date));
        date.ok_or_else(|| node.refusal().hint(format!("use a date from {earliest} to {end}")))
    }

    /// A sector's index, and a hex of it that none of the `scenarios` has.
    fn place(&self, sector: &Node, hex: &Node, scenarios: &[CampaignScenario]) -> Result<(usize, Hex)> {
        if self.sectors.is_empty() {
            return Err(sector
                .error("this names a sector, and the starter lists none")
                .hint("add it to `sectors`"));
        }
        let index = sector.word(self.sectors.iter().map(|plan| plan.name.as_str()))?;
        let is_free = |hex| scenarios.iter().all(|other| (other.sector, other.hex) != (index, hex));
        Ok((index, self.sectors[index].hex(hex, "scenario", is_free)?))
    }

    fn force(&self, name: &Node) -> Result<usize> {
        name.word(self.forces.iter().map(|force| force.name.as_str()))
    }

    fn unplaced_force(&mut self, name: &Node) -> Result<usize> {
        let force = self.force(name)?;
        if self.placed.contains(&force) {
            let cause = format!("{} is in two places", shorten(&self.forces[force].name));
            return Err(name.error(cause).hint("a force is in one scenario, or in the field, or at home"));
        }
        self.placed.push(force);
        Ok(force)
    }
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// Gives the first day its support points, its open scenarios and its forces in the field.
    pub(super) fn take_up_opening(&mut self) {
        let setup = self.setup;
        match setup.opening.support_points {
            Some(points) => {
                self.state.support_points = points;
                self.state.totals.support_earned = points.max(0).unsigned_abs();
                self.state.totals.support_spent = points.min(0).unsigned_abs();
            }
            None => self.negotiate(&setup.rule_set.opening),
        }
        if setup.opening.morale == Morale::Routed {
            self.rout_enemy();
        }
        for listed in &setup.opening.scenarios {
            let mut scenario = CampaignScenario { enemy: draw_enemy(setup, self.dice), ..listed.clone() };
            for arrival in &mut scenario.reinforcements {
                arrival.turn = self.state.plain_call(setup, arrival.force, listed).undelayed_turn() as u32;
            }
            self.add_scenario(scenario);
        }
        for &(force, post) in &setup.opening.posts {
            self.state.forces[force].post = Some(post);
            event(self.log, || {
                let place = self.state.place(post.sector, post.hex);
                format!("{} is at {place} until {}", setup.forces[force].name, post.until)
            });
        }
    }
}
