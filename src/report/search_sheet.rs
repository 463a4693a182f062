//! A search as the rows of a spreadsheet.

use super::content::find::is_enough;
use super::sheet::{Sheet, cells};
use crate::analysis::Search;

/// A row for each value that was tried. The columns of each goal after the first are numbered.
pub fn values_tried(search: &Search) -> Sheet {
    let goals = &search.result.goals;
    let mut header = vec!["value".to_owned()];
    for (number, goal) in (1..).zip(goals) {
        let suffix = if number == 1 { String::new() } else { format!("_{number}") };
        header.extend([format!("{}{suffix}", goal.noun()), format!("margin{suffix}")]);
    }
    header.extend(["trials", "enough"].map(str::to_owned));
    let has_endless = search.result.tried.values().any(|found| found.endless.is_some());
    header.extend(has_endless.then(|| "endless".to_owned()));

    let mut sheet = vec![header];
    for (&index, found) in &search.result.tried {
        let mut row = vec![search.value(index).to_owned()];
        row.extend(found.figures.iter().copied().flat_map(cells));
        row.extend([found.trials.to_string(), is_enough(found, goals).to_owned()]);
        row.extend(has_endless.then(|| found.endless.map_or(0.0, |chance| chance.value).to_string()));
        sheet.push(row);
    }
    sheet
}
