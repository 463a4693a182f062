//! What marks Sandtable's own spreadsheets: the columns of results, which must not be taken for trials, and
//! the fights that never end.

use crate::input::{Error, Result};
use crate::text::fold;

/// Stands for every result of a trial that never ended, and names the chance of that among odds.
pub const ENDLESS: &str = "(endless)";

pub const DISTRIBUTION_COLUMNS: [&str; 4] = ["metric", "value", "chance", "margin"];

pub const COMPARISON_COLUMNS: [&str; 8] =
    ["scenario", "metric", "statistic", "value", "figure", "margin", "difference", "difference_margin"];

/// The columns that identify each kind of spreadsheet, even if a user has deleted or added others.
const SIGNATURES: [(&str, &[&str]); 4] = [
    ("odds", DISTRIBUTION_COLUMNS.split_at(3).0),
    ("a comparison", COMPARISON_COLUMNS.split_at(3).0),
    ("a search", &["value", "margin", "trials", "enough"]),
    ("dice tables", &["dice", "roll", "from", "to"]),
];

pub fn refuse_results(name: &str, headings: &[String]) -> Result<()> {
    let has = |column: &&str| headings.iter().any(|heading| fold(heading) == *column);
    // A script may have metrics of any name, but then its trials are numbered.
    let found = SIGNATURES.iter().find(|(_, columns)| columns.iter().all(has)).filter(|_| !has(&"trial"));
    let Some((content, _)) = found else { return Ok(()) };
    Err(Error::new(format!("{name} holds {content}, and not trials"))
        .hint("use the scenario itself, or a file with a row for each trial")
        .command_hint(
            "use the scenario itself, or write its trials with `odds SCENARIO --sample -o FILE.csv`",
        ))
}
