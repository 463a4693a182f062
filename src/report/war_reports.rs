//! The reports of wars, other than one war's chronicle, which is its [`FightReport`](super::FightReport).

use serde_json::Value;

use super::content::Medium;
use super::content::war::{self, PAGE_MAP_WIDTH};
use super::document::{Block, Document};
use super::json;
use super::reports::{OddsReport, Report};
use super::sheet::Sheet;
use crate::games::war::{BurgCounts, History, War};
use crate::world::Atlas;

fn map_width(medium: Medium) -> Option<f64> {
    (medium == Medium::Graphics).then_some(PAGE_MAP_WIDTH)
}

/// The living states of a map.
pub struct StatesReport<'a> {
    pub atlas: &'a Atlas,
    /// Whether the JSON has every cell too.
    pub with_cells: bool,
    pub with_burgs: bool,
}

impl Report for StatesReport<'_> {
    fn document(&self, medium: Medium) -> Document {
        let mut document = war::states(self.atlas, map_width(medium));
        document.blocks.extend(self.with_burgs.then(|| war::burgs(self.atlas)));
        document
    }

    fn json(&self) -> Value {
        let mut json = json::war::states(self.atlas, self.with_cells);
        if self.with_burgs {
            json["burgs"] = serde_json::json!(war::BurgFigures::all(self.atlas));
        }
        json
    }
}

/// A scenario's odds, with those of each burg if it is a war.
pub struct OddsWithBurgs<'a> {
    pub odds: OddsReport<'a>,
    pub burgs: Option<(&'a War, &'a BurgCounts)>,
}

impl Report for OddsWithBurgs<'_> {
    fn document(&self, medium: Medium) -> Document {
        let mut document = self.odds.document(medium);
        if let Some((war, counts)) = self.burgs {
            // The burgs follow the tables, and come before the charts.
            let place = document
                .blocks
                .iter()
                .rposition(|block| matches!(block, Block::Grid(_)))
                .map_or(0, |last| last + 1);
            document.blocks.splice(place..place, war::burg_odds(war, counts, map_width(medium)));
        }
        document
    }

    fn json(&self) -> Value {
        let mut json = self.odds.json();
        if let Some((war, counts)) = self.burgs {
            json["burgs"] = json::war::burg_odds(war, counts);
        }
        json
    }

    fn sheet(&self) -> Option<Sheet> {
        self.odds.sheet()
    }
}

pub struct HistoryReport<'a> {
    pub history: &'a History,
    pub seed: u64,
    /// The command that makes it again, if the host has commands.
    pub replay: Option<&'a str>,
}

impl Report for HistoryReport<'_> {
    fn document(&self, medium: Medium) -> Document {
        war::history(self.history, self.seed, map_width(medium), self.replay)
    }

    fn json(&self) -> Value {
        json::war::history(self.history, self.seed)
    }
}
