//! Notices a weight whose heading does not say that it is one, and which would be misread as a result.

use itertools::Itertools;

use super::app_choices::{LEAVE_OUT, RESULT, set_column};
use super::case::{CaseRows, RecordedCase};
use super::case_tally::CaseTally;
use super::column::ColumnReader;
use super::two_way::{self, CaseColumn};
use super::weight::{may_be_weight, weight_or_result};
use super::weighted_outcomes::WeightedOutcomes;
use crate::input::{Error, Result};
use crate::odds::{Distribution, JointCoverage};
use crate::sorting::SharedSorted;
use crate::text::shorten;

/// With fewer rows, trials would too often be in order by chance.
const MIN_ORDERED_ROWS: u64 = 3;

/// What suggests that a column has weights, from the weakest sign to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// It is the second of two columns, and the rows are sorted by either.
    Sorted,
    /// It is one of two columns, and falls from row to row, as counts do when the commonest comes first.
    Falling,
    /// The other columns list outcomes one by one.
    BesideList,
    /// It adds up to 100, 1,000 or the like.
    RoundSum,
    Heading,
}

/// One case's rows, as they were read as trials.
struct Rows<'a> {
    tally: &'a CaseTally,
    by_column: Vec<Distribution>,
}

impl Rows<'_> {
    fn sum(&self, column: usize) -> f64 {
        self.by_column[column].counts().map(|(value, count, _)| value as f64 * count as f64).sum()
    }

    fn distinct_values(&self, column: usize) -> u64 {
        self.by_column[column].counts().count() as u64
    }

    fn is_unique(&self, column: usize) -> bool {
        self.distinct_values(column) == self.tally.rows
    }

    /// Whether most rows have a value of their own, as counts do and small results do not.
    fn is_varied(&self, column: usize) -> bool {
        2 * self.distinct_values(column) > self.tally.rows
    }

    /// Whether a column has each number from its least to its greatest once.
    fn is_range(&self, column: usize) -> bool {
        let values = &self.by_column[column];
        self.is_unique(column) && values.highest().0.abs_diff(values.lowest().0) + 1 == self.tally.rows
    }

    /// Whether each new value in a column is greater than the one before, or each is less.
    fn is_in_order(&self, column: usize) -> bool {
        let first_rows = self.by_column[column].counts().map(|(_, _, first_row)| first_row).collect_vec();
        first_rows.is_sorted() || first_rows.iter().rev().is_sorted()
    }

    fn falls(&self, column: usize) -> bool {
        self.is_varied(column)
            && self.by_column[column].counts().map(|(_, _, first_row)| first_row).is_sorted_by(|a, b| a > b)
    }

    fn has_round_sum(&self, column: usize) -> bool {
        let sum = self.sum(column);
        (2..15).any(|power| sum == 10_f64.powi(power))
    }

    /// Whether a column has counts, and no two rows are alike in the other columns.
    fn could_weigh(&self, column: usize) -> bool {
        let (weights, joint) = (&self.by_column[column], self.tally.joint_odds());
        let others = (0..self.by_column.len()).filter(|&other| other != column).collect_vec();
        weights.lowest().0 >= 0
            && weights.highest().0 > 1
            && joint.coverage() == JointCoverage::AllTrials(self.tally.rows)
            && joint.marginal(&others).len() as u64 == self.tally.rows
    }
}

/// The columns and cases of an import of trials.
struct Sheet<'a> {
    columns: &'a [ColumnReader],
    cases: Vec<Rows<'a>>,
    most_rows: u64,
}

impl Sheet<'_> {
    fn in_every_case(&self, test: impl Fn(&Rows) -> bool) -> bool {
        self.cases.iter().all(test)
    }

    fn sign_of_weight(&self, column: usize) -> Option<Sign> {
        if may_be_weight(&self.columns[column].heading) {
            return Some(Sign::Heading);
        }
        // By making any column of numbers a result, the user has said that the shape of the file is no sign.
        if self.columns.iter().any(|column| column.has_numbers && column.is_chosen) {
            return None;
        }
        let is_last = column == self.columns.len() - 1;
        let is_long = self.most_rows >= MIN_ORDERED_ROWS;
        let is_sorted =
            |rows: &Rows| rows.is_in_order(0) || rows.is_in_order(column) && rows.is_varied(column);
        if self.in_every_case(|rows| {
            rows.has_round_sum(column) && (is_last || is_long && rows.is_varied(column))
        }) {
            Some(Sign::RoundSum)
        } else if self.is_beside_list(column) {
            Some(Sign::BesideList)
        } else if self.columns.len() > 2 || !is_long {
            None
        } else if self.in_every_case(|rows| rows.falls(column)) {
            Some(Sign::Falling)
        } else {
            (is_last && self.in_every_case(is_sorted)).then_some(Sign::Sorted)
        }
    }

    /// Whether the other columns list outcomes one by one: as words, or as every number in a range.
    fn is_beside_list(&self, column: usize) -> bool {
        let others = (0..self.columns.len()).filter(|&other| other != column);
        let (numbers, words): (Vec<_>, Vec<_>) = others.partition(|&other| self.columns[other].has_numbers);
        let is_long = self.most_rows >= MIN_ORDERED_ROWS;
        let lists = |rows: &Rows| match numbers[..] {
            // Two trials often differ in a word, so two rows must also have the usual order of a tally's columns.
            [] => matches!(words[..], [word] if is_long || word < column),
            [only] => is_long && rows.is_range(only) && words.iter().all(|&word| word > only),
            // Beside several columns of numbers, a range from 1 more likely numbers the trials.
            [first, ..] => {
                is_long
                    && first == 0
                    && rows.is_range(0)
                    && rows.is_in_order(0)
                    && rows.by_column[0].lowest().0 != 1
            }
        };
        self.in_every_case(|rows| lists(rows) && words.iter().all(|&word| rows.is_unique(word)))
    }

    /// The error for a column that may have weights.
    fn error(&self, files: &str, column: usize, sign: Sign) -> Error {
        let case_column = |index| case_column(&self.columns[index], self.cases[0].sum(index));
        let beside = open_numbers(self.columns).filter(|&index| index > 0).map(case_column).collect_vec();
        let has_outcomes_first = column > 0 && self.in_every_case(|rows| rows.is_unique(0));
        let is_two_way = two_way::has_matching_sums(&beside) || sign == Sign::BesideList && beside.len() > 1;
        let ColumnReader { heading, flag_value, .. } = &self.columns[column];
        if has_outcomes_first && is_two_way {
            return two_way::error(files, &beside, flag_value);
        }
        weight_or_result(files, heading, flag_value, "each row has a different outcome in the other columns")
    }
}

/// The columns of numbers that the user has not said are results.
fn open_numbers(columns: &[ColumnReader]) -> impl Iterator<Item = usize> {
    columns.iter().positions(|column| column.has_numbers && !column.is_chosen)
}

fn case_column(column: &ColumnReader, sum: f64) -> CaseColumn<'_> {
    CaseColumn { heading: &column.heading, flag_value: &column.flag_value, sum }
}

/// Refuses trials that look like a tally: no outcome has two rows, and one column could hold their weights.
pub fn refuse(files: &str, columns: &[ColumnReader], cases: &[RecordedCase]) -> Result<()> {
    let tallies = cases.iter().filter_map(|case| match &case.rows {
        CaseRows::Trials(tally) => Some(tally),
        CaseRows::Weighted(_) => None,
    });
    let most_rows = tallies.clone().map(|tally| tally.rows).max().unwrap_or(0);
    if columns.iter().any(ColumnReader::is_row_id) || columns.len() < 2 || most_rows < 2 {
        return Ok(());
    }
    let cases = tallies.map(|tally| Rows { tally, by_column: tally.distributions() }).collect();
    let sheet = Sheet { columns, cases, most_rows };
    let signs = open_numbers(columns).filter_map(|column| Some((sheet.sign_of_weight(column)?, column)));
    match signs.shared_sorted().rfind(|&(_, column)| sheet.in_every_case(|rows| rows.could_weigh(column))) {
        Some((sign, column)) => Err(sheet.error(files, column, sign)),
        None => Ok(()),
    }
}

/// Refuses a result of a tally whose values show that it is another column of weights.
pub fn refuse_second_weight(files: &str, columns: &[ColumnReader], cases: &[RecordedCase]) -> Result<()> {
    let tallies = cases.iter().filter_map(|case| match &case.rows {
        CaseRows::Weighted(outcomes) => Some(outcomes),
        CaseRows::Trials(_) => None,
    });
    let tallies = tallies.collect_vec();
    if tallies.is_empty() || columns.len() < 2 {
        return Ok(());
    }
    let weight = &tallies[0].column.heading;
    let has_varied_weights = tallies.iter().any(|tally| tally.has_varied_weights());
    for index in open_numbers(columns) {
        let ColumnReader { heading, flag_value, .. } = &columns[index];
        let is_telling = may_be_weight(heading) || has_varied_weights;
        if is_telling && tallies.iter().all(|tally| tally.is_in_proportion_to(index)) {
            return Err(weight_or_result(
                files,
                heading,
                flag_value,
                &format!("it is in proportion to `{weight}`"),
            ));
        }
        if is_telling && tallies.iter().all(|tally| tally.is_running_total(index)) {
            return Err(Error::new(format!(
                "in {files}, `{}` is a running total of `{weight}`",
                shorten(heading)
            ))
            .hint("leave it out, or make it a result")
            .app_hint(format!("{} or to “{RESULT}”", set_column(heading, LEAVE_OUT)))
            .command_hint(format!(
                "add --ignore {flag_value} to leave it out, or --result {flag_value} to keep it"
            )));
        }
    }
    refuse_two_way(files, columns, tallies[0])
}

/// Refuses a two-way table of which the user has made one column the weight, and left the others as results.
fn refuse_two_way(files: &str, columns: &[ColumnReader], tally: &WeightedOutcomes) -> Result<()> {
    let weight = &tally.column;
    let mut beside =
        vec![CaseColumn { heading: &weight.heading, flag_value: &weight.flag_value, sum: tally.total() }];
    let others = open_numbers(columns).filter(|&index| index > 0);
    beside.extend(others.map(|index| case_column(&columns[index], tally.column_sum(index))));
    if weight.is_chosen && two_way::has_matching_sums(&beside) {
        return Err(two_way::error(
            files,
            &beside,
            &beside[1..].iter().map(|column| column.flag_value).join(","),
        ));
    }
    Ok(())
}
