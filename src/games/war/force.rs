//! An army or a fleet, and what it has been told to do.

use super::calendar::Date;
use super::routes::{Route, Routes};
use super::theatre::Landing;
use super::troops::Troops;
use crate::games::battle::Side;
use crate::world::{BurgId, CellId, StateId};

/// The number by which orders name a force. It is never used twice in a war.
pub type ForceId = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Hold,
    /// It was in a neutral state when the war began, and has leave to go home.
    GoHome(BurgId),
    /// To a burg or, for a fleet, to its harbour.
    March(BurgId),
    /// It marches to fight an invader there.
    Meet(BurgId),
    Join(ForceId),
    Take(BurgId),
    /// It has broken contact, and cannot be brought to battle until it is there.
    Retreat(BurgId),
    Embark(Crossing),
    /// The rest are for fleets.
    Fetch(BurgId),
    Carry(Landing),
    Blockade(BurgId),
    /// It sails to fight the enemy's fleet in this cell.
    Hunt(CellId),
}

/// How an army is to get over the water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub fleet: ForceId,
    pub port: BurgId,
    pub landing: Landing,
    pub target: BurgId,
}

#[derive(Clone, Debug)]
pub struct Force {
    pub id: ForceId,
    pub side: Side,
    pub state: StateId,
    pub is_fleet: bool,
    pub troops: Troops,
    /// What its strength is multiplied by. It is under 1 for a while after a battle.
    pub vigor: f64,
    pub cell: CellId,
    /// When it came into its cell.
    pub arrived: Date,
    pub route: Route,
    /// How long it has been on its way to the next cell.
    pub hours: f64,
    pub task: Task,
    /// Whether a player gave it that task, so that its commander keeps to it.
    pub is_under_orders: bool,
    /// It begins nothing before then, and a fleet is not found by the enemy.
    pub rests_until: Date,
    /// Whether it has entered the enemy's land since it last stood in its own.
    pub is_abroad: bool,
    /// The army that a fleet has aboard. Its task is what it will do ashore.
    pub cargo: Option<Box<Force>>,
}

impl Force {
    pub fn is_moving(&self) -> bool {
        !self.route.is_empty()
    }

    pub fn destination(&self) -> CellId {
        self.route.first().map_or(self.cell, |step| step.cell)
    }

    /// Whether it can fight, and be fought.
    pub fn is_in_play(&self) -> bool {
        !self.troops.is_empty() && !matches!(self.task, Task::Retreat(_) | Task::GoHome(_))
    }

    /// It keeps what it has marched only if its next cell stays the same.
    pub fn head_for(&mut self, destination: CellId, routes: &Routes) {
        if destination != self.destination() {
            let next = |route: &Route| route.last().map(|step| step.cell);
            let route = routes.route(self.cell, destination);
            if next(&route) != next(&self.route) {
                self.hours = 0.0;
            }
            self.route = route;
        }
    }

    pub fn halt(&mut self) {
        (self.task, self.hours) = (Task::Hold, 0.0);
        self.route.clear();
    }

    /// Takes over another's troops, and its weariness with them.
    pub fn absorb(&mut self, troops: Troops, vigor: f64) {
        let (own, added) = (self.troops.heads() as f64, troops.heads() as f64);
        self.vigor = (self.vigor * own + vigor * added) / (own + added).max(1.0);
        self.troops.add(troops);
    }
}
