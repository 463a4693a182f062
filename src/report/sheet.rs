//! Reports as the rows of a spreadsheet.

use super::NamedSubject;
use crate::interop::trials::{COMPARISON_COLUMNS, DISTRIBUTION_COLUMNS, ENDLESS, RecordedTrials};
use crate::odds::{Comparison, Estimate, Odds};

/// A header, and then rows of the same length.
pub type Sheet = Vec<Vec<String>>;

pub fn header(columns: &[&str]) -> Vec<String> {
    columns.iter().map(|&column| column.to_owned()).collect()
}

/// A figure and its margin. A margin that one trial cannot give is left empty.
pub fn cells(Estimate { value, margin, .. }: Estimate) -> [String; 2] {
    [value.to_string(), if margin.is_finite() { margin.to_string() } else { String::new() }]
}

/// The chances of the fights that some odds leave out or keep: a name, any conditions, and the chance.
fn left_out(odds: &Odds) -> impl Iterator<Item = (&str, &str, Estimate)> {
    let endless = odds.endless.map(|chance| (ENDLESS, "", chance));
    let given = odds.given.as_ref().map(|given| ("(given)", given.name.as_str(), given.chance));
    endless.into_iter().chain(given)
}

/// A row for each value of each metric, with its chance.
pub fn distributions(odds: &Odds) -> Sheet {
    let mut sheet = vec![header(&DISTRIBUTION_COLUMNS)];
    for (metric, distribution) in &odds.metrics {
        for (value, chance) in distribution.chances() {
            let [chance, margin] = cells(chance);
            sheet.push(vec![metric.name.clone(), metric.spell(value), chance, margin]);
        }
    }
    for (name, conditions, chance) in left_out(odds) {
        let [chance, margin] = cells(chance);
        sheet.push(vec![name.to_owned(), conditions.to_owned(), chance, margin]);
    }
    sheet
}

/// The [`distributions`] of each case in a file of trials. If the cases have names, those come first.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn recorded(trials: &RecordedTrials) -> Sheet {
    let mut sheet = Sheet::new();
    for (name, odds) in trials.odds() {
        let mut rows = distributions(&odds);
        if !name.is_empty() {
            for (index, row) in rows.iter_mut().enumerate() {
                row.insert(0, if index == 0 { "case".to_owned() } else { name.clone() });
            }
        }
        let repeated_headers = usize::from(!sheet.is_empty());
        sheet.extend(rows.into_iter().skip(repeated_headers));
    }
    sheet
}

/// For each scenario, a row for the mean of each number and for the chance of each word.
pub fn comparison(scenarios: &[NamedSubject], comparison: &Comparison) -> Sheet {
    let mut sheet = vec![header(&COMPARISON_COLUMNS)];
    for (index, (named, odds)) in scenarios.iter().zip(&comparison.odds).enumerate() {
        for (position, statistic) in comparison.statistics.iter().enumerate() {
            let (metric, _) = &odds.metrics[statistic.metric];
            let (kind, word) = match statistic.word {
                Some(word) => ("chance", metric.spell(word)),
                None => ("mean", String::new()),
            };
            let difference = match index.checked_sub(1) {
                Some(later) => comparison.differences[later][position],
                None => Estimate::exact(0.0),
            };
            let mut row = vec![named.name.clone(), metric.name.clone(), kind.to_owned(), word];
            row.extend(cells(statistic.in_odds(odds)));
            row.extend(cells(difference));
            sheet.push(row);
        }
        for (name, conditions, chance) in left_out(odds) {
            let mut row = header(&[&named.name, name, "chance", conditions]);
            row.extend(cells(chance));
            row.resize(COMPARISON_COLUMNS.len(), String::new());
            sheet.push(row);
        }
    }
    sheet
}
