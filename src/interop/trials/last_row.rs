//! Notices a last row of totals by its numbers, whatever its label.

use itertools::Itertools;

use super::app_choices::RESULT;
use super::column::ColumnReader;
use super::csv_file::{CsvFile, IF_NO_TRIAL};
use super::roles::Roles;
use super::totals::Totals;
use super::weight::WeightKind;
use crate::input::{Error, Result};
use crate::text::fold;

/// How many values other than 0 must add up to a row's before that is unlikely to be chance. A label that no
/// other row has is a sign in itself.
const MIN_TERMS_WITH_LABEL: u64 = 2;
const MIN_TERMS_WITHOUT_LABEL: u64 = 5;

/// Refuses a file that has been read to its end, if its last row has the sums of the others.
pub fn refuse_totals(file: &CsvFile, roles: &Roles, columns: &[ColumnReader], totals: &Totals) -> Result<()> {
    let results = columns.iter().positions(|column| column.has_numbers && !column.is_row_id());
    // The weight is added up after the results.
    let summed = results.chain(roles.weight.as_ref().map(|_| columns.len())).collect_vec();
    let Some(terms) = totals.terms_of_last_row(&summed) else { return Ok(()) };

    // Chances are checked by their sum, which a row of totals would double.
    let has_chances = roles.weight.as_ref().is_some_and(|weight| weight.kind == WeightKind::Chance);
    if !has_chances
        && terms.iter().any(|&terms| terms >= MIN_TERMS_WITH_LABEL)
        && let Some(error) = label_error(file, roles, columns)
    {
        return Err(error.clone());
    }

    // A weight may well be half of all, so it shows nothing alone.
    let telling = summed.iter().zip(terms).filter(|&(_, terms)| terms >= MIN_TERMS_WITHOUT_LABEL);
    let telling =
        telling.filter_map(|(&position, _)| columns.get(position)).filter(|column| !column.is_chosen);
    let flag_values = telling.map(|column| &column.flag_value).join(",");
    if flag_values.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!("the last row of {} is the total of the rows above it", file.name))
        .hint(format!("{IF_NO_TRIAL}; or, if it is a trial, make its columns results"))
        .app_hint(format!("{IF_NO_TRIAL}; or, if it is a trial, set its columns to “{RESULT}”"))
        .command_hint(format!("{IF_NO_TRIAL}; or, if it is a trial, add --result {flag_values}")))
}

/// The error that names the last row's label, if it shares no word with another row and the user has not said
/// that the label is a result.
fn label_error<'a>(file: &CsvFile, roles: &Roles, columns: &'a [ColumnReader]) -> Option<&'a Error> {
    let is_confirmed = |column: &ColumnReader| {
        roles.chosen_results.iter().any(|&chosen| fold(&file.headings[chosen]) == column.name)
    };
    let of_words = columns.iter().filter(|column| !column.words.is_empty());
    let errors: Option<Vec<_>> = of_words
        .map(|column| column.label_error(file.value_rows).filter(|_| !is_confirmed(column)))
        .collect();
    errors?.first().copied()
}
