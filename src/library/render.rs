//! Output formats, which the library knows by name.

use crate::input::{Error, Result};
use crate::report::{self, Format, RenderOptions, Report};
use crate::text::shorten;

/// The name of every output format, such as `html`. Each `render` method takes one of these.
///
/// All of them suit dice tables, and `csv` also suits odds, comparisons and searches. A format gives an
/// error for a result that it does not suit.
///
/// ```
/// let odds = sandtable::Scenario::bundled("reinforcement")?.solve()?.expect("a call is small");
/// assert!(odds.render("markdown")?.starts_with("# Reinforcement odds"));
/// assert!(odds.render("csv")?.starts_with("metric,value,chance,margin"));
/// assert!(sandtable::formats().any(|name| name == "foundry-v13"));
/// assert!(odds.render("foundry-v13").is_err());
/// # Ok::<(), sandtable::Error>(())
/// ```
pub fn formats() -> impl Iterator<Item = &'static str> {
    report::formats::ALL.iter().map(|format| format.name)
}

pub fn format_named(name: &str) -> Result<&'static Format> {
    report::formats::named(name)
        .ok_or_else(|| Error::new(format!("there is no format `{}`", shorten(name))).choices(name, formats()))
}

pub fn render(report: &dyn Report, format: &str) -> Result<String> {
    format_named(format)?.render(report, RenderOptions::default())
}
