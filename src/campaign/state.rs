//! All that changes during a campaign. Its JSON is part of the save, so a change needs a new version.

use std::fmt;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::CampaignSetup;
use crate::game::words;
use crate::games::reinforcement::{Morale, Role};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignState {
    pub today: Date,
    /// Once the contract is over, whether it was a success.
    pub success: Option<bool>,
    pub morale: Morale,
    /// When an enemy that has been routed from a garrison comes back.
    pub enemy_returns: Option<Date>,
    pub support_points: i32,
    pub victory_points: i32,
    /// Since the last morale roll, with a decisive result counted twice.
    pub month_wins: i32,
    pub month_losses: i32,
    /// Allied objectives that fell to the enemy, and have since been destroyed.
    pub lost_objectives: u32,
    pub totals: Totals,
    /// The days on which scenarios are to appear.
    pub booked: Vec<Date>,
    /// The open ones, oldest first.
    pub scenarios: Vec<CampaignScenario>,
    /// As the starter lists them.
    pub forces: Vec<Force>,
    pub sectors: Vec<Sector>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Totals {
    pub scenarios: u32,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub name: String,
    pub role: Role,
    /// Of each of its kinds. Recovery comes in fractions, and only whole ones fight.
    pub troops: Vec<f64>,
    pub fatigue: i32,
    pub edge: i32,
    /// Where it has been sent, if there was no battle there.
    pub post: Option<Post>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    pub sector: usize,
    pub hex: Hex,
    pub until: Date,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sector {
    pub name: String,
    pub required_forces: i32,
    pub width: u8,
    pub height: u8,
    /// Before facilities.
    pub scenario_chance: i32,
    pub deployment_days: i32,
    pub facilities: Vec<Facility>,
}

words!(Owner { Allied "allied", Enemy "enemy" });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facility {
    pub kind: String,
    pub hex: Hex,
    pub owner: Owner,
    /// Whether the contract wants it held, or else destroyed. Either way it must not stay the enemy's.
    pub objective: bool,
    pub was_allied: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignScenario {
    pub id: u32,
    pub sector: usize,
    pub hex: Hex,
    pub is_interception: bool,
    /// Whether a victory point is at stake.
    pub required: bool,
    pub deploy_by: Date,
    pub battle: Date,
    /// Forces go by their places in the list.
    pub primary: Option<usize>,
    pub reinforcements: Vec<Coming>,
    /// Those that may not be called again.
    pub failed: Vec<usize>,
    pub complications: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coming {
    pub force: usize,
    pub turn: u32,
}

words!(
    /// How a battle went for the player.
    Grade {
        DecisiveWin "decisive_win", Win "win", PyrrhicWin "pyrrhic_win", Draw "draw", Loss "loss", DecisiveLoss "decisive_loss",
    }
);

/// A column's letter and a row's number: C4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hex {
    pub column: u8,
    pub row: u8,
}

impl Hex {
    pub const COLUMNS: u8 = 26;

    pub fn letter(column: u8) -> char {
        char::from(b'A' + column)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (letter, row) = text.trim().split_at_checked(1)?;
        let column = letter.as_bytes()[0]
            .to_ascii_uppercase()
            .checked_sub(b'A')
            .filter(|&column| column < Self::COLUMNS)?;
        Some(Self { column, row: row.parse::<u8>().ok()?.checked_sub(1)? })
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::letter(self.column), self.row + 1)
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("this is no hex")
    }
}

impl CampaignScenario {
    /// The primary force, and then the reinforcements.
    pub fn forces(&self) -> impl Iterator<Item = usize> {
        self.primary.into_iter().chain(self.reinforcements.iter().map(|coming| coming.force))
    }
}

impl Sector {
    pub fn holds(&self, hex: Hex) -> bool {
        hex.column < self.width && hex.row < self.height
    }

    pub fn facility(&self, hex: Hex) -> Option<&Facility> {
        self.facilities.iter().find(|facility| facility.hex == hex)
    }

    pub fn count(&self, owner: Owner) -> i32 {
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
    pub fn commitment(&self, force: usize) -> Option<&CampaignScenario> {
        self.scenarios.iter().find(|scenario| scenario.forces().any(|other| other == force))
    }

    pub fn scenario_at(&self, sector: usize, hex: Hex) -> Option<usize> {
        self.scenarios.iter().position(|scenario| (scenario.sector, scenario.hex) == (sector, hex))
    }

    /// The share of its full numbers that a force can field.
    pub fn strength(&self, setup: &CampaignSetup, force: usize) -> f64 {
        let full: u64 = setup.forces[force].troops.iter().map(|kind| kind.1).sum();
        self.forces[force].troops.iter().map(|troops| troops.floor()).sum::<f64>() / full as f64
    }

    pub fn place(&self, sector: usize, hex: Hex) -> String {
        format!("{} {hex}", self.sectors[sector].name)
    }

    /// The objectives that the enemy holds.
    pub fn unmet(&self) -> impl Iterator<Item = (usize, &Facility)> {
        let all =
            self.sectors.iter().enumerate().flat_map(|(number, sector)| {
                sector.facilities.iter().map(move |facility| (number, facility))
            });
        all.filter(|(_, facility)| facility.objective && facility.owner == Owner::Enemy)
    }

    /// The first battle that must be fought before the day can end.
    pub fn due(&self) -> Option<&CampaignScenario> {
        self.scenarios.iter().find(|scenario| scenario.primary.is_some() && scenario.battle <= self.today)
    }
}
