//! Fleets at sea: sailing, carrying armies, and fighting.

use itertools::Itertools;

use super::admiral::Admiral;
use super::battles::Clash;
use super::fighting::Fighting;
use super::force::{Crossing, Force, Task};
use super::marches::take_step;
use super::record::Move;
use super::routes::HOURS_IN_DAY;
use super::situation::least_by;
use super::story::{BattleReport, Fate};
use super::theatre::Landing;
use crate::dice::Dice;
use crate::game::Log;
use crate::games::battle::{BattleType, Biome, BySide, Ground, Side, Works};
use crate::world::BurgId;

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    pub fn plan_fleets(&mut self) {
        for index in 0..self.state.fleets.len() {
            let fleet = &self.state.fleets[index];
            let is_free =
                fleet.cargo.is_none() && !fleet.is_under_orders && self.state.today >= fleet.rests_until;
            if is_free && !fleet.troops.is_empty() {
                let task = Admiral { now: self.now(), fleet }.decide();
                self.assign_fleet(index, task);
            }
            self.meet_at_sea(index);
        }
    }

    pub fn assign_fleet(&mut self, index: usize, task: Task) {
        let (fleets, atlas) = (&self.state.fleets, self.war.atlas());
        let destination = match task {
            Task::March(port) | Task::Fetch(port) | Task::Blockade(port) => atlas.burg(port).haven,
            Task::Join(id) => fleets.iter().find(|other| other.id == id).map(Force::destination),
            Task::Carry(landing) => Some(landing.water),
            Task::Hunt(cell) => Some(cell),
            _ => None,
        };
        let fleet = &mut self.state.fleets[index];
        fleet.task = task;
        fleet.head_for(destination.unwrap_or(fleet.cell), self.war.rules.sea());
    }

    pub fn sail(&mut self) {
        for index in 0..self.state.fleets.len() {
            if self.state.fleets[index].is_moving() {
                self.state.fleets[index].hours += HOURS_IN_DAY;
            }
            while !self.state.fleets[index].troops.is_empty()
                && take_step::<L>(self.state, |state| &mut state.fleets[index])
            {
                self.meet_at_sea(index);
            }
            let fleet = &self.state.fleets[index];
            match fleet.task {
                _ if fleet.is_moving() || fleet.troops.is_empty() => {}
                Task::Fetch(port) => self.embark(index, port),
                Task::Carry(landing) => self.land(index, landing),
                Task::Blockade(port) if L::IS_READ && self.now().is_news_of_blockade(fleet, port) => {
                    self.tell(|story| story.blockade(index, port));
                }
                _ => {}
            }
        }
    }

    /// A fleet joins the friends in its cell, and fights the enemies.
    fn meet_at_sea(&mut self, index: usize) {
        for other in 0..self.state.fleets.len() {
            let Ok([one, another]) = self.state.fleets.get_disjoint_mut([index, other]) else { continue };
            let is_meeting =
                one.cell == another.cell && one.side == another.side && !another.troops.is_empty();
            if is_meeting && one.task == Task::Join(another.id) {
                another.hours = another.hours.min(one.hours);
                another.absorb(std::mem::take(&mut one.troops), one.vigor);
            }
        }
        let (now, fleet) = (self.now(), &self.state.fleets[index]);
        let can_fight = |other: &Force| {
            other.cell == fleet.cell && !other.troops.is_empty() && now.state.today >= other.rests_until
        };
        let of_side = |side| {
            now.state.fleets.iter().positions(|other| other.side == side && can_fight(other)).collect_vec()
        };
        if !can_fight(fleet) || !now.state.fleets_of(fleet.side.enemy()).any(can_fight) {
            return;
        }
        let present = BySide::from_fn(of_side);
        let power = BySide::from_fn(|side| {
            now.total_power(present[side].iter().map(|&index| &now.state.fleets[index]))
        });
        // A fleet in harbour cannot be got at, and comes out only if it is the stronger.
        let stays_in = |side: Side| {
            let lead = &now.state.fleets[present[side][0]];
            now.harbour_of(lead).is_some() && !lead.is_moving() && power[side] < power[side.enemy()]
        };
        if !Side::ALL.into_iter().any(stays_in) {
            let attacker = if power.attackers >= power.defenders { Side::Attackers } else { Side::Defenders };
            self.fight_at_sea(attacker, &present);
        }
    }

    fn fight_at_sea(&mut self, attacker: Side, present: &BySide<Vec<usize>>) {
        let fleets = &self.state.fleets;
        let cell = fleets[present[attacker][0]].cell;
        let all = present.attackers.iter().chain(&present.defenders);
        let ships_before = all.map(|&index| (index, fleets[index].troops.ships())).collect_vec();
        let ground = Ground {
            battle_type: Some(BattleType::Naval),
            biome: Biome::Marine as u32,
            works: Works::None,
            walls: false,
            citadel: false,
        };
        let Clash { winner, battle_type, heads, lost } =
            self.clash(|state| &mut state.fleets, attacker, present, ground);
        let mut drowned = 0;
        for (index, ships) in ships_before {
            let fleet = &mut self.state.fleets[index];
            let aboard = drown(fleet, ships);
            self.state.sides[fleet.side].killed += aboard;
            drowned += aboard;
        }
        let fates = present[winner.enemy()].iter().map(|&index| self.run_for_port(index)).collect_vec();
        self.tell(|story| {
            let leads = BySide::from_fn(|side| &story.0.state.fleets[present[side][0]]);
            let report = BattleReport {
                cell,
                battle_type,
                attacker,
                winner,
                leads,
                heads,
                lost,
                is_dug_in: false,
                fate: fates[0],
                relieved: None,
            };
            story.sea_battle(report, drowned)
        });
    }

    /// A beaten fleet makes for its nearest port, with any army that it has aboard.
    fn run_for_port(&mut self, index: usize) -> Fate {
        let fleet = &self.state.fleets[index];
        if fleet.troops.is_empty() {
            return Fate::Destroyed;
        }
        let port = Admiral { now: self.now(), fleet }.nearest_port();
        let voyage = port.map_or(0.0, |(_, haven)| self.war.rules.sea().days(fleet.cell, haven));
        let shore = port.map(|(port, water)| Landing { water, shore: self.now().cell_of(port) });
        let fleet = &mut self.state.fleets[index];
        fleet.rests_until =
            self.state.today + (voyage as i64 + self.war.rules.numbers.battles.rest_days.max(1));
        fleet.is_under_orders = false;
        let Some(((port, _), landing)) = port.zip(shore) else { return Fate::Scatters };
        let task = if fleet.cargo.is_some() { Task::Carry(landing) } else { Task::March(port) };
        if let Some(army) = &mut fleet.cargo {
            (army.task, army.is_under_orders) = (Task::Hold, false);
        }
        self.assign_fleet(index, task);
        Fate::FallsBack(port)
    }

    /// A fleet at a port takes aboard as much as it can carry of the army that waits for it there.
    fn embark(&mut self, fleet: usize, port: BurgId) {
        let (now, id) = (self.now(), self.state.fleets[fleet].id);
        let waiting = |army: &Force| match army.task {
            Task::Embark(crossing) if crossing.fleet == id && army.cell == now.cell_of(port) => {
                Some(crossing)
            }
            _ => None,
        };
        let armies = self.state.armies.iter().enumerate().filter(|(_, army)| army.is_in_play());
        let Some((index, crossing)) =
            armies.into_iter().find_map(|(index, army)| Some((index, waiting(army)?)))
        else {
            return;
        };
        let Crossing { landing, target, .. } = crossing;
        let side = self.state.armies[index].side;
        if now.holds(side, port) && now.capacity(&self.state.fleets[fleet]) > 0 {
            let task = if now.holds(side, target) { Task::March(target) } else { Task::Take(target) };
            self.take_aboard(fleet, index, task, landing);
            self.tell(|story| story.sets_sail(fleet, port));
        }
    }

    /// What does not fit stays ashore, as an army of its own.
    fn take_aboard(&mut self, fleet: usize, index: usize, task: Task, landing: Landing) {
        let capacity = self.now().capacity(&self.state.fleets[fleet]);
        let army = &mut self.state.armies[index];
        army.halt();
        let troops = army.troops.detach(capacity, 0.5);
        let cargo = Force { troops, task, ..army.clone() };
        army.is_under_orders = false;
        if !army.troops.is_empty() {
            self.state.last_id += 1;
            army.id = self.state.last_id;
        }
        if L::IS_READ {
            self.state.record.moves.push(Move::of(&cargo, self.state.fleets[fleet].cell, self.state.today));
        }
        self.state.fleets[fleet].cargo = Some(Box::new(cargo));
        self.assign_fleet(fleet, Task::Carry(landing));
    }

    /// An army that has nowhere to fall back on is taken off by a fleet beside it that has room for all of it, to
    /// the nearest port that has no enemy before it.
    pub fn evacuate(&mut self, index: usize) -> Option<BurgId> {
        let (now, army) = (self.now(), &self.state.armies[index]);
        let is_at_hand = |fleet: &Force| {
            let is_beside = self.war.atlas().graph.neighbours(army.cell).contains(&fleet.cell);
            is_beside
                && fleet.side == army.side
                && fleet.cargo.is_none()
                && now.capacity(fleet) >= army.troops.heads()
        };
        let fleet = self.state.fleets.iter().position(is_at_hand)?;
        let is_safe =
            |&(port, _): &(BurgId, _)| now.armies_in(army.side.enemy(), now.cell_of(port)).next().is_none();
        let ports = now.ports(army.side, self.state.fleets[fleet].cell).filter(is_safe);
        let (port, water) = least_by(ports, |&(_, haven)| self.war.rules.miles(army.cell, haven))?;
        let landing = Landing { water, shore: now.cell_of(port) };
        self.take_aboard(fleet, index, Task::Hold, landing);
        Some(port)
    }

    fn land(&mut self, fleet: usize, Landing { water, shore }: Landing) {
        self.state.fleets[fleet].halt();
        let Some(cargo) = self.state.fleets[fleet].cargo.take() else { return };
        let (side, task, today) = (cargo.side, cargo.task, self.state.today);
        let is_invasion = !self.now().holds_land(side, shore);
        if L::IS_READ {
            self.state.record.moves.push(Move { from: water, ..Move::of(&cargo, shore, today) });
        }
        self.state.armies.push(Force { cell: shore, arrived: today, is_abroad: is_invasion, ..*cargo });
        let index = self.state.armies.len() - 1;
        self.assign(index, task);
        if is_invasion {
            self.state.last_action = today;
            self.tell(|story| story.landing(index));
        }
        self.fight_in(shore, side, is_invasion.then_some(BattleType::Landing));
    }
}

/// The army aboard loses the same share as the fleet has of the `ships` that it had. Gives how many that is.
fn drown(fleet: &mut Force, ships: u64) -> u64 {
    let Some(army) = &mut fleet.cargo else { return 0 };
    let sunk = u128::from(ships - fleet.troops.ships());
    let heads = u128::from(army.troops.heads()) * sunk / u128::from(ships.max(1));
    let drowned = army.troops.detach(heads as u64, 0.5).heads();
    fleet.cargo.take_if(|army| army.troops.is_empty());
    drowned
}
