//! All that changes during a war.

use std::collections::BTreeMap;

use super::calendar::{Date, Season};
use super::force::{Force, ForceId, Task};
use super::record::Record;
use super::treaty::Treaty;
use super::troops::Troops;
use crate::games::battle::{BySide, Side};
use crate::world::{BurgId, CellId, StateId};

#[derive(Clone)]
pub struct WarState {
    pub today: Date,
    pub season: Season,
    /// A force with no troops left is removed at the end of the day.
    pub armies: Vec<Force>,
    pub fleets: Vec<Force>,
    pub last_id: ForceId,
    /// By burg, the state whose troops or officers are in it. 0 for a burg outside the war.
    pub holders: Vec<StateId>,
    /// By burg, whether the enemy has held it at any time.
    pub has_fallen: Vec<bool>,
    /// Each is of the burg's holder's side.
    pub garrisons: BTreeMap<BurgId, Troops>,
    pub sieges: Vec<Siege>,
    pub sides: BySide<SideState>,
    pub battles: u32,
    pub sieges_laid: u32,
    /// The last day with a battle, a siege or a capture.
    pub last_action: Date,
    pub treaty: Option<Treaty>,
    /// Empty unless the war has a log.
    pub record: Record,
}

/// An army before a burg. Before one with no walls and no citadel, it only waits for terms.
#[derive(Clone, Copy)]
pub struct Siege {
    pub burg: BurgId,
    pub side: Side,
    /// The one that laid it.
    pub state: StateId,
    pub began: Date,
    /// From 0 to 1, when the burg surrenders.
    pub progress: f64,
    /// What its length is multiplied by.
    pub luck: f64,
}

#[derive(Clone, Copy, Default)]
pub struct SideState {
    /// In battles and storms, or drowned after one.
    pub killed: u64,
    pub captured: u64,
    /// To sickness, hunger and desertion.
    pub lost_to_attrition: u64,
    pub raised: u64,
    /// The weariness at which it gives up.
    pub resolve: f64,
    /// What its commanders multiply their own strength by this season.
    pub confidence: f64,
}

impl SideState {
    /// The heads that its regiments have lost, from all causes.
    pub fn dead(&self) -> u64 {
        self.killed + self.captured + self.lost_to_attrition
    }
}

impl WarState {
    /// A force that stands where it is made, and has a new id.
    pub fn new_force(&mut self, side: Side, state: StateId, cell: CellId, troops: Troops) -> Force {
        self.last_id += 1;
        Force {
            id: self.last_id,
            side,
            state,
            is_fleet: false,
            troops,
            vigor: 1.0,
            cell,
            arrived: self.today,
            route: Vec::new(),
            hours: 0.0,
            task: Task::Hold,
            is_under_orders: false,
            rests_until: self.today,
            is_abroad: false,
            cargo: None,
        }
    }

    /// Its armies that can fight.
    pub fn armies_of(&self, side: Side) -> impl Iterator<Item = &Force> + Clone {
        self.armies.iter().filter(move |army| army.side == side && army.is_in_play())
    }

    pub fn fleets_of(&self, side: Side) -> impl Iterator<Item = &Force> + Clone {
        self.fleets.iter().filter(move |fleet| fleet.side == side && !fleet.troops.is_empty())
    }

    /// Every army, ashore or aboard.
    pub fn all_armies(&self) -> impl Iterator<Item = &Force> + Clone {
        let aboard = self.fleets.iter().filter_map(|fleet| fleet.cargo.as_deref());
        self.armies.iter().chain(aboard).filter(|army| !army.troops.is_empty())
    }

    pub fn siege_of(&self, burg: BurgId) -> Option<&Siege> {
        self.sieges.iter().find(|siege| siege.burg == burg)
    }
}
