//! All that changes during a campaign. A force or a sector is referred to by its index in its list.
//!
//! The JSON of these types is part of the save. A change to it needs a new version, and a step in
//! `LongGame::migrate` (see save.rs).

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::CampaignSetup;
use super::hex::{Hex, Owner};
use crate::game::words;
use crate::games::reinforcement::{Morale, Role};
use crate::sorting::SharedSorted;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignState {
    pub today: Date,
    /// Once the contract is over, whether it was a success.
    pub success: Option<bool>,
    /// The enemy's morale.
    pub morale: Morale,
    /// When an enemy that has been routed from a garrison comes back.
    pub enemy_returns: Option<Date>,
    pub support_points: i32,
    pub victory_points: i32,
    /// Wins and losses since the last morale roll. A decisive result counts twice.
    pub month_wins: i32,
    pub month_losses: i32,
    /// Allied objectives that fell to the enemy, and have since been destroyed.
    pub lost_objectives: u32,
    pub totals: Totals,
    /// The days on which scenarios are to appear.
    pub booked: Vec<Date>,
    /// The open scenarios, oldest first.
    pub scenarios: Vec<CampaignScenario>,
    /// In the same order as the set-up's forces.
    pub forces: Vec<ForceState>,
    pub sectors: Vec<Sector>,
}

/// Running counts since the contract began.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Totals {
    /// Scenarios opened, which is also the latest id.
    pub scenarios: u32,
    /// Scenarios that no force was deployed to in time.
    pub ignored: u32,
    pub battles: u32,
    pub wins: u32,
    /// Battles in which a second force took part.
    pub reinforced: u32,
    pub support_earned: u32,
    pub support_spent: u32,
    /// Victory points that were made into support points.
    pub converted: u32,
}

/// The part of a force that changes. The set-up has the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForceState {
    pub name: String,
    pub role: Role,
    /// A count for each of its kinds of troops. Recovery comes in fractions, but only whole troops fight.
    pub troops: Vec<f64>,
    pub fatigue: i32,
    /// Its points of Edge that are left.
    pub edge: i32,
    /// Where it is in the field. `None` if it is at home, or committed to a scenario.
    pub post: Option<Post>,
}

/// A deployment to a hex that has no scenario.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    pub sector: usize,
    pub hex: Hex,
    pub until: Date,
}

/// One of the contract's hex maps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sector {
    pub name: String,
    pub required_forces: i32,
    pub width: u8,
    pub height: u8,
    /// In percent, without what facilities add.
    pub scenario_chance: i32,
    pub deployment_days: i32,
    pub facilities: Vec<Facility>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facility {
    pub kind: String,
    /// What it is called, if not by its kind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub hex: Hex,
    pub owner: Owner,
    /// Whether the contract wants it held, or else destroyed. Either way it must not stay the enemy's.
    pub objective: bool,
    /// Whether it was allied when the contract began.
    pub was_allied: bool,
}

/// A battle that is offered at a hex, and has not been fought yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignScenario {
    pub id: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub sector: usize,
    pub hex: Hex,
    pub is_interception: bool,
    /// Whether a victory point is at stake.
    pub required: bool,
    pub deploy_by: Date,
    pub battle: Date,
    /// The force of which the enemy is a copy.
    pub enemy: usize,
    /// The turns that it takes off the journey of each force that is called.
    pub turns_saved: i32,
    /// The force that was deployed to it.
    pub primary: Option<usize>,
    pub reinforcements: Vec<Arrival>,
    /// The forces that may not be called to it again.
    pub failed: Vec<usize>,
    /// Each makes the enemy stronger. A call that costs nothing risks one.
    pub complications: u8,
}

/// A force that is coming to a battle, and the turn on which it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub force: usize,
    pub turn: u32,
}

words!(
    /// How a battle went for the player.
    Grade {
        DecisiveWin "decisive_win", Win "win", PyrrhicWin "pyrrhic_win", Draw "draw", Loss "loss", DecisiveLoss "decisive_loss",
    }
);

impl CampaignScenario {
    /// One that has no number, no stake and no forces yet, and whose dates are today.
    pub(super) fn unopened(sector: usize, hex: Hex, today: Date) -> Self {
        Self {
            id: 0,
            name: None,
            sector,
            hex,
            is_interception: false,
            required: false,
            deploy_by: today,
            battle: today,
            enemy: 0,
            turns_saved: 0,
            primary: None,
            reinforcements: Vec::new(),
            failed: Vec::new(),
            complications: 0,
        }
    }

    /// The primary force, and then the reinforcements.
    pub fn forces(&self) -> impl Iterator<Item = usize> {
        self.primary.into_iter().chain(self.reinforcements.iter().map(|arrival| arrival.force))
    }

    /// Whether it still needs a primary force.
    pub fn is_waiting(&self) -> bool {
        self.primary.is_none()
    }

    /// Whether it will be ignored if `today` ends as it stands.
    pub fn is_on_its_last_day(&self, today: Date) -> bool {
        self.is_waiting() && self.deploy_by == today
    }

    /// The last day on which the player can do what it needs next.
    pub fn due_date(&self) -> Date {
        if self.is_waiting() { self.deploy_by } else { self.battle }
    }

    /// Whether its battle must be fought before `today` can end.
    pub fn is_due(&self, today: Date) -> bool {
        !self.is_waiting() && self.battle <= today
    }
}

impl ForceState {
    pub fn has_troops(&self) -> bool {
        self.troops.iter().any(|&troops| troops >= 1.0)
    }
}

impl Facility {
    /// What the log calls it.
    pub fn noun(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.kind.replace('_', " "))
    }
}

impl Sector {
    pub fn contains(&self, hex: Hex) -> bool {
        hex.column < self.width && hex.row < self.height
    }

    pub fn facility(&self, hex: Hex) -> Option<&Facility> {
        self.facilities.iter().find(|facility| facility.hex == hex)
    }

    /// The index of the facility in this hex, if it has this owner.
    pub fn facility_index(&self, hex: Hex, owner: Owner) -> Option<usize> {
        self.facilities.iter().position(|facility| facility.hex == hex && facility.owner == owner)
    }

    pub fn facility_count(&self, owner: Owner) -> i32 {
        self.facilities.iter().filter(|facility| facility.owner == owner).count() as i32
    }

    /// Its scenario chance, with what the enemy's facilities add.
    pub fn chance(&self, setup: &CampaignSetup) -> i32 {
        let enemy = self.facilities.iter().filter(|facility| facility.owner == Owner::Enemy);
        self.scenario_chance
            + enemy.map(|facility| setup.numbers.facilities[&facility.kind].chance).sum::<i32>()
    }
}

impl CampaignState {
    /// The scenario that a force is deployed to, or is reinforcing.
    pub fn commitment(&self, force: usize) -> Option<&CampaignScenario> {
        self.scenarios.iter().find(|scenario| scenario.forces().any(|other| other == force))
    }

    pub fn is_at_home(&self, force: usize) -> bool {
        self.forces[force].post.is_none() && self.commitment(force).is_none()
    }

    /// The index of the open scenario in this hex.
    pub fn scenario_at(&self, sector: usize, hex: Hex) -> Option<usize> {
        self.scenarios.iter().position(|scenario| (scenario.sector, scenario.hex) == (sector, hex))
    }

    /// The share of its full strength that a force can field.
    pub fn strength(&self, setup: &CampaignSetup, force: usize) -> f64 {
        let full: u64 = setup.forces[force].troops.iter().map(|&(_, count)| count).sum();
        self.forces[force].troops.iter().map(|troops| troops.floor()).sum::<f64>() / full as f64
    }

    /// A hex with its sector's name, as in "Alpha C4".
    pub fn place(&self, sector: usize, hex: Hex) -> String {
        format!("{} {hex}", self.sectors[sector].name)
    }

    /// The objectives that the enemy holds, each with its sector.
    pub fn unmet(&self) -> impl Iterator<Item = (usize, &Facility)> {
        let is_unmet = |facility: &&Facility| facility.objective && facility.owner == Owner::Enemy;
        self.sectors.iter().enumerate().flat_map(move |(index, sector)| {
            sector.facilities.iter().filter(is_unmet).map(move |facility| (index, facility))
        })
    }

    /// The open scenarios, with the one that needs the player soonest first.
    pub fn by_urgency(&self) -> Vec<&CampaignScenario> {
        // An interception comes before the battle that led to it, since its force may then be called again.
        self.scenarios
            .iter()
            .shared_sorted_by_key(|scenario| (scenario.due_date(), !scenario.is_interception))
            .collect()
    }

    /// The first battle that must be fought before the day can end.
    pub fn battle_due(&self) -> Option<&CampaignScenario> {
        self.scenarios.iter().find(|scenario| scenario.is_due(self.today))
    }
}
