//! What every layout's fitter is given: the dice, the budget, a page's metrics, and the cases of a row.

use super::source_odds::CaseOdds;
use super::style::{Budget, TableForm};
use super::{Accuracy, At, Row, TableReader, Variant, accuracy};
use crate::game::Metric;

/// The cases that share a row's name: each one's value on the variants' axis, and its odds.
pub type RowCases = [(At, CaseOdds)];

/// The settings for fitting one page in one form.
pub struct FitSettings {
    pub form: TableForm,
    pub budget: Option<Budget>,
    /// The metrics that the page gives, each with its role there.
    pub metrics: Vec<Metric>,
}

impl FitSettings {
    /// How far a table's mean may be from the source's, as a share of it.
    pub fn tolerance(&self) -> f64 {
        self.budget.and_then(|budget| budget.bias).unwrap_or(self.form.layout.tolerance())
    }

    /// The error of one variant of a row.
    pub fn measure(&self, row: &Row, variant: &Variant, source: &CaseOdds) -> Accuracy {
        accuracy::measure(TableReader { dice: self.form.dice, metrics: &self.metrics, row, variant }, source)
    }
}
