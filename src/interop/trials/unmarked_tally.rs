//! Notices a weight whose heading does not say that it is one, and which would be misread as a result.

use itertools::Itertools;

use super::case::{CaseRows, RecordedCase};
use super::case_tally::CaseTally;
use super::column::ColumnReader;
use super::weight::{may_be_weight, weight_or_result};
use crate::input::Result;
use crate::odds::JointCoverage;

/// With fewer rows, trials would too often be in order by chance.
const MIN_ORDERED_ROWS: u64 = 3;

/// Refuses trials that look like a tally: no outcome has two rows, and one column could hold their weights.
pub fn refuse(files: &str, columns: &[ColumnReader], cases: &[RecordedCase]) -> Result<()> {
    let tallies = cases.iter().filter_map(|case| match &case.rows {
        CaseRows::Trials(tally) => Some(tally),
        CaseRows::Weighted(_) => None,
    });
    let tallies = tallies.collect_vec();
    let most_rows = tallies.iter().map(|tally| tally.rows).max().unwrap_or(0);
    if columns.iter().any(ColumnReader::is_row_id) || columns.len() < 2 || most_rows < 2 {
        return Ok(());
    }
    for (index, column) in
        columns.iter().enumerate().filter(|(_, column)| column.has_numbers && !column.is_chosen)
    {
        let is_last = index == columns.len() - 1;
        let is_last_of_two = is_last && columns.len() == 2 && !columns[0].is_chosen;
        let has_sign = may_be_weight(&column.heading)
            || is_last && tallies.iter().all(|tally| has_round_sum(tally, index))
            || is_last_of_two
                && most_rows >= MIN_ORDERED_ROWS
                && tallies.iter().all(|tally| is_in_order(tally));
        if has_sign && tallies.iter().all(|tally| could_weigh(tally, index, columns.len())) {
            let sign = "each row has a different outcome in the other columns";
            return Err(weight_or_result(files, &column.heading, &column.flag_value, sign));
        }
    }
    Ok(())
}

/// Refuses a result of a tally that is in proportion to the weights, as counts beside their percentages are.
pub fn refuse_second_weight(files: &str, columns: &[ColumnReader], cases: &[RecordedCase]) -> Result<()> {
    let tallies = cases.iter().filter_map(|case| match &case.rows {
        CaseRows::Weighted(outcomes) => Some(outcomes),
        CaseRows::Trials(_) => None,
    });
    let tallies = tallies.collect_vec();
    if tallies.is_empty() || columns.len() < 2 {
        return Ok(());
    }
    for (index, column) in
        columns.iter().enumerate().filter(|(_, column)| column.has_numbers && !column.is_chosen)
    {
        let is_telling =
            may_be_weight(&column.heading) || tallies.iter().any(|tally| tally.has_varied_weights());
        if is_telling && tallies.iter().all(|tally| tally.is_in_proportion_to(index)) {
            let sign = format!("it is in proportion to `{}`", tallies[0].column.heading);
            return Err(weight_or_result(files, &column.heading, &column.flag_value, &sign));
        }
    }
    Ok(())
}

/// Whether a column adds up to 100, 1,000 or the like.
fn has_round_sum(tally: &CaseTally, column: usize) -> bool {
    let sum: f64 =
        tally.distributions()[column].counts().map(|(value, count, _)| value as f64 * count as f64).sum();
    (2..15).any(|power| sum == 10_f64.powi(power))
}

/// Whether the first column only rises or only falls. Words are numbered as they are met, so they rise.
fn is_in_order(tally: &CaseTally) -> bool {
    let first_rows = tally.distributions()[0].counts().map(|(_, _, first_row)| first_row).collect_vec();
    first_rows.is_sorted() || first_rows.iter().rev().is_sorted()
}

/// Whether a column has counts, and no two rows are alike in the other columns.
fn could_weigh(tally: &CaseTally, column: usize, columns: usize) -> bool {
    let (weights, joint) = (&tally.distributions()[column], tally.joint_odds());
    let others = (0..columns).filter(|&other| other != column).collect_vec();
    weights.lowest().0 >= 0
        && weights.highest().0 > 1
        && joint.coverage() == JointCoverage::AllTrials(tally.rows)
        && joint.marginal(&others).len() as u64 == tally.rows
}
