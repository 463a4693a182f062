//! What every layout's fitter is given: the dice, the budget, a page's metrics, and the cases of a row.

use itertools::Itertools;

use super::source_odds::CaseOdds;
use super::style::{Budget, TableForm};
use super::table::result_of;
use super::{Accuracy, At, Row, TableReader, Variant, accuracy};
use crate::game::Metric;

/// Sharing a row, or keeping a mean, may multiply a distance by this much, and add a negligible one.
pub const DISTANCE_RATIO: f64 = 1.5;

/// A distance of less than this many standard deviations is too small to notice.
pub const NEGLIGIBLE_SDS: f64 = 0.15;

/// An error in a word's chance is worth correcting from this size.
pub const WORD_TOLERANCE: f64 = 0.03;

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

    /// How far a table's mean of one metric may be from the source's, in the metric's own units.
    pub fn allowed_mean_error(&self, source: &CaseOdds, metric: usize) -> f64 {
        /// A fit aims just inside the tolerance, so that rounding cannot take a mean outside it.
        const TOLERANCE_SHARE: f64 = 0.99;
        TOLERANCE_SHARE * self.tolerance() * source.size_of_mean(metric)
    }

    /// The position of the main result among the metrics.
    pub fn result(&self) -> usize {
        result_of(&self.metrics)
    }

    /// The positions of the metrics that are numbers, and not effects.
    pub fn plain_numbers(&self) -> impl Iterator<Item = usize> {
        self.metrics.iter().positions(|metric| metric.is_number() && !metric.role.is_effect())
    }

    /// The error of one variant of a row.
    pub fn measure(&self, row: &Row, variant: &Variant, source: &CaseOdds) -> Accuracy {
        accuracy::measure(self.reader(row, variant), source)
    }

    pub fn reader<'a>(&'a self, row: &'a Row, variant: &'a Variant) -> TableReader<'a> {
        TableReader { dice: self.form.dice, metrics: &self.metrics, row, variant }
    }
}
