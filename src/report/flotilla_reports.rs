//! A flotilla's reports, each as a document, as JSON and, where it suits, as a spreadsheet's rows.

use serde_json::Value;

use super::content::{self, Medium};
use super::document::Document;
use super::json;
use super::reports::Report;
use super::sheet::{Sheet, header};
use crate::flotilla::{Attack, BoatResult, Flotilla, FlotillaState, RosterKeys};
use crate::game::Line;
use crate::keys::{Keys, names};

/// The roster and the score. Its sheet can be read back as a roster.
pub struct RosterReport<'a>(pub &'a FlotillaState);

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl Report for RosterReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::flotilla::status(self.0)
    }

    fn json(&self) -> Value {
        json::flotilla::status(self.0)
    }

    fn sheet(&self) -> Option<Sheet> {
        let columns = names(RosterKeys::keys());
        let boats = self.0.boats.iter().zip(self.0.scores()).map(|(boat, score)| boat.keys(score));
        let rows = boats.map(|keys| columns.iter().map(|&column| cell(&keys[column])).collect());
        Some(std::iter::once(header(&columns)).chain(rows).collect())
    }
}

/// The war diary. Its sheet has a row for each boat in each attack.
pub struct DiaryReport<'a>(pub &'a FlotillaState);

impl Report for DiaryReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::diary::document(self.0)
    }

    fn json(&self) -> Value {
        json::flotilla::diary(self.0)
    }

    fn sheet(&self) -> Option<Sheet> {
        const COLUMNS: [&str; 15] = [
            "attack",
            "year",
            "month",
            "day",
            "target",
            "method",
            "boat",
            "skipper",
            "tons",
            "ships_sunk",
            "expected_tons",
            "state",
            "spotted",
            "promoted",
            "ships",
        ];
        let yes_or_no = |flag| if flag { "yes" } else { "no" }.to_owned();
        let row = |(number, attack, result): (usize, &Attack, &BoatResult)| {
            vec![
                number.to_string(),
                attack.date.year().to_string(),
                attack.date.month().to_string(),
                attack.date.day().to_string(),
                attack.target.word().to_owned(),
                attack.method.word().to_owned(),
                self.0.boats[result.boat].name.clone(),
                result.skipper.to_string(),
                result.tons.to_string(),
                result.ships_sunk.to_string(),
                // An equal share, so that the column adds up.
                format!("{:.2}", attack.expected.tons / attack.results.len() as f64),
                result.state().word().to_owned(),
                yes_or_no(result.spotted),
                yes_or_no(result.promoted),
                content::flotilla::ships(result),
            ]
        };
        Some(std::iter::once(header(&COLUMNS)).chain(self.0.all_results().map(row)).collect())
    }
}

/// One attack, and how the flotilla stands.
pub struct AttackReport<'a> {
    pub state: &'a FlotillaState,
    pub index: usize,
    /// Empty for the short form.
    pub log: &'a [Line],
}

impl Report for AttackReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::flotilla::attack(self.state, self.index, self.log)
    }

    fn json(&self) -> Value {
        json::flotilla::attack(self.state, self.index, self.log)
    }
}

/// The latest of a flotilla's orders.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct FlotillaJournalReport<'a> {
    pub flotilla: &'a Flotilla,
    pub count: usize,
}

impl Report for FlotillaJournalReport<'_> {
    fn document(&self, _: Medium) -> Document {
        content::flotilla::journal(self.flotilla, self.count)
    }

    fn json(&self) -> Value {
        json::campaign::journal(self.flotilla.latest_entries(self.count))
    }
}
