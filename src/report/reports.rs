//! Every report that a format can render. Each pairs a document from `content` with JSON from `json`.

use serde_json::Value;

use super::content::tables::reading;
use super::content::{self, ChartChoice, FightResult, Medium, NamedSubject, ReportSubject};
use super::document::Document;
use super::sheet::{self, Sheet};
use super::{army_sheets, json, search_sheet};
use crate::analysis::{Balance, PlayAdvice, Purchase, Search, Study};
use crate::campaign::{Campaign, Candidate, OrderAdvice};
use crate::game::{Account, Metric};
use crate::interop::mekhq::Advice;
use crate::interop::trials::RecordedTrials;
use crate::odds::{Comparison, Odds};
use crate::scenario::Scenario;
use crate::tables::{TableCase, TableRoll, Tables};
use crate::world::{MapRegiment, World};

/// A result that can be written out. A format asks only for the form that it needs.
pub trait Report {
    /// For people.
    fn document(&self, medium: Medium) -> Document;

    /// For programs.
    fn json(&self) -> Value;

    /// For spreadsheets, if the result suits one.
    fn sheet(&self) -> Option<Sheet> {
        None
    }
}

fn metrics_of(odds: &Odds) -> impl Iterator<Item = &Metric> {
    odds.metrics.iter().map(|(metric, _)| metric)
}

/// One fight, with its log.
pub struct FightReport<'a> {
    pub scenario: &'a Scenario,
    pub fight: &'a FightResult,
    /// The command that resolves the scenario with this seed, if the host has commands.
    pub replay: Option<&'a str>,
}

impl Report for FightReport<'_> {
    fn document(&self, medium: Medium) -> Document {
        match self.fight.account.as_ref().and_then(Account::details) {
            Some(chronicle) => {
                content::war::chronicle(self.scenario, self.fight, chronicle, medium, self.replay)
            }
            None => content::fight::document(self.scenario, self.fight, self.replay),
        }
    }

    fn json(&self) -> Value {
        json::fight(self.scenario, self.fight)
    }
}

/// The odds of one scenario.
pub struct OddsReport<'a> {
    pub subject: &'a ReportSubject,
    pub odds: &'a Odds,
    pub charts: &'a ChartChoice,
    /// The command that resolves the scenario with this seed, if the host has commands.
    pub replay: Option<&'a str>,
}

impl Report for OddsReport<'_> {
    fn document(&self, medium: Medium) -> Document {
        let charts = self.charts.for_medium(medium, metrics_of(self.odds));
        content::odds::document(self.subject, self.odds, &charts, self.replay)
    }

    fn json(&self) -> Value {
        json::odds(self.subject, self.odds)
    }

    fn sheet(&self) -> Option<Sheet> {
        Some(sheet::distributions(self.odds))
    }
}

/// The odds of each case in a file of trials.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct RecordedOddsReport<'a> {
    pub trials: &'a RecordedTrials,
    pub charts: &'a ChartChoice,
}

impl Report for RecordedOddsReport<'_> {
    fn document(&self, medium: Medium) -> Document {
        content::odds::recorded(self.trials, &self.charts.for_medium(medium, self.trials.metrics.iter()))
    }

    fn json(&self) -> Value {
        json::recorded(self.trials)
    }

    fn sheet(&self) -> Option<Sheet> {
        Some(sheet::recorded(self.trials))
    }
}

/// Several scenarios' odds side by side.
pub struct ComparisonReport<'a> {
    pub scenarios: &'a [NamedSubject],
    pub comparison: &'a Comparison,
    pub charts: &'a ChartChoice,
}

impl Report for ComparisonReport<'_> {
    fn document(&self, medium: Medium) -> Document {
        let charts = self.charts.for_medium(medium, metrics_of(&self.comparison.odds[0]));
        content::compare::document(self.scenarios, self.comparison, &charts)
    }

    fn json(&self) -> Value {
        json::comparison(self.scenarios, self.comparison)
    }

    fn sheet(&self) -> Option<Sheet> {
        Some(sheet::comparison(self.scenarios, self.comparison))
    }
}

impl Report for Search {
    fn document(&self, _: Medium) -> Document {
        content::find::document(self)
    }

    fn json(&self) -> Value {
        json::search(self)
    }

    fn sheet(&self) -> Option<Sheet> {
        Some(search_sheet::values_tried(self))
    }
}

impl Report for Purchase {
    fn document(&self, _: Medium) -> Document {
        content::purchase::document(self)
    }

    fn json(&self) -> Value {
        json::purchase(self)
    }

    fn sheet(&self) -> Option<Sheet> {
        Some(army_sheets::armies(self))
    }
}

impl Report for Balance {
    fn document(&self, _: Medium) -> Document {
        content::balance::document(self)
    }

    fn json(&self) -> Value {
        json::balance(self)
    }

    fn sheet(&self) -> Option<Sheet> {
        Some(army_sheets::duels(self))
    }
}

impl Report for PlayAdvice {
    fn document(&self, _: Medium) -> Document {
        content::advice::document(self)
    }

    fn json(&self) -> Value {
        json::advice(self)
    }
}

/// One roll on one case of a table.
pub struct RollReport<'a> {
    pub tables: &'a Tables,
    pub case: TableCase<'a>,
    pub roll: TableRoll,
}

impl Report for RollReport<'_> {
    fn document(&self, _: Medium) -> Document {
        reading::document(self.tables, self.case, self.roll)
    }

    fn json(&self) -> Value {
        json::roll(self.case, self.roll)
    }
}

/// Some or all of a world's regiments.
pub struct RegimentsReport<'a> {
    pub world: &'a World,
    pub regiments: &'a [&'a MapRegiment],
}

impl Report for RegimentsReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::map::list(self.world, self.regiments)
    }

    fn json(&self) -> Value {
        json::regiments(self.world, self.regiments)
    }
}

impl Report for Advice {
    fn document(&self, _: Medium) -> Document {
        content::mekhq::document(self)
    }

    fn json(&self) -> Value {
        json::versioned("save", self)
    }
}

/// A campaign's sectors, forces and scenarios.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct CampaignStatusReport<'a> {
    pub campaign: &'a Campaign,
}

impl Report for CampaignStatusReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::campaign::status(self.campaign)
    }

    fn json(&self) -> Value {
        json::campaign::status(self.campaign)
    }
}

/// Some of the orders that were given in a campaign.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct JournalReport<'a> {
    pub campaign: &'a Campaign,
    /// How many of the latest entries it gives.
    pub count: usize,
    /// Whether the document lists every roll. The JSON always does.
    pub with_rolls: bool,
}

impl Report for JournalReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::campaign::journal(self.campaign, self.count, self.with_rolls)
    }

    fn json(&self) -> Value {
        json::campaign::journal(self.campaign.latest_entries(self.count))
    }
}

/// The forces that could reinforce one scenario of a campaign, best first.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct CallRankingReport<'a> {
    pub scenario_id: u32,
    pub support_points: i32,
    pub candidates: &'a [Candidate],
    /// A force is in time if it arrives by this turn.
    pub by_turn: i32,
    pub advice: OrderAdviceReport<'a>,
}

impl Report for CallRankingReport<'_> {
    fn document(&self, _: Medium) -> Document {
        let OrderAdviceReport { campaign, advice } = self.advice;
        let mut document =
            content::calls::document(self.scenario_id, self.support_points, self.candidates, self.by_turn);
        document.blocks.extend(advice.iter().flat_map(|one| content::order_advice::blocks(campaign, one)));
        document.blocks.extend(content::order_advice::small_print(campaign, advice));
        document
    }

    fn json(&self) -> Value {
        let mut json = json::versioned("forces", &self.candidates);
        json["advice"] = self.advice.json()["advice"].take();
        json
    }
}

/// The options for some of a campaign's battles, with the order to give for each.
pub struct OrderAdviceReport<'a> {
    pub campaign: &'a Campaign,
    pub advice: &'a [OrderAdvice],
}

impl Report for OrderAdviceReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::order_advice::document(self.campaign, self.advice)
    }

    fn json(&self) -> Value {
        json::campaign::advice(self.campaign, self.advice)
    }
}

impl Report for Study {
    fn document(&self, _: Medium) -> Document {
        content::study::document(self)
    }

    fn json(&self) -> Value {
        json::campaign::study(self)
    }
}
