//! Finished dice tables: finding a case in them, rolling on it, and writing them out.

use std::fmt;

use super::render::{format_named, render};
use super::{Outcome, named};
use crate::analysis;
use crate::input::{Error, Source};
use crate::report::tables::reading;
use crate::report::{RenderOptions, RollReport};
use crate::scenario::Setting;
use crate::tables::{TableCase, TableRoll, Tables};

/// Dice tables that stand in for a fight, each with its measured error. A [`Booklet`](crate::Booklet) makes them.
///
/// ```
/// use sandtable::{Booklet, DiceTables, TrialColumns};
///
/// let trials = "guards,loot\n1,4\n1,6\n2,0\n2,2\n";
/// let columns = TrialColumns::default().axis("guards");
/// let tables = Booklet::of_trials("raids.csv", trials.as_bytes(), &columns)?.make(0, 0)?;
///
/// // Tables that are saved as JSON open again, here and in the command.
/// let tables = DiceTables::from_json(&tables.render("json")?)?;
/// let roll = tables.case(&[("guards", "1")])?.roll(7);
/// assert!(matches!(roll.outcome().number("loot"), Some(4..=6)));
/// # Ok::<(), sandtable::Error>(())
/// ```
pub struct DiceTables(pub(super) Tables);

impl DiceTables {
    /// Opens tables that were saved in the `json` format.
    ///
    /// # Errors
    /// If the text is not such tables, or they are from a later release.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Tables::from_json(Source::new("tables", text)).map(Self)
    }

    /// Every case, in the order printed.
    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        self.0.cases().map(|case| Case { tables: &self.0, case })
    }

    /// The case with these values of axes. An axis may be left out if the others leave it only one value, or if
    /// it has a default, as a convoy's `pack` has in 1.
    ///
    /// # Errors
    /// If no case has them, or several do.
    pub fn case(&self, at: &[(&str, &str)]) -> Result<Case<'_>, Error> {
        let setting =
            |&(axis, value): &(&str, &str)| Setting { key: axis.to_owned(), value: named(axis, value) };
        let case = self.0.find(&at.iter().map(setting).collect::<Vec<_>>())?;
        Ok(Case { tables: &self.0, case })
    }

    /// The tables as `sandtable tables` writes them, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or its files hold one case and there are more. Use [`Case::render`] for those.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        format_named(format)?.render_tables(&self.0, None, RenderOptions::default())
    }
}

impl fmt::Debug for DiceTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DiceTables").field(&self.0.title).finish()
    }
}

/// The part of some [`DiceTables`] that stands in for one scenario.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    tables: &'a Tables,
    case: TableCase<'a>,
}

/// How far a case's table is from the odds that it was fitted to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// The earth mover's distance between the two distributions of the main result, in its own units.
    pub distance: f64,
    /// The error of the main result's mean, as a share of the true mean. If that mean is near 0, it is a
    /// share of the mean absolute value.
    pub bias: f64,
    /// The worst error in any chance, from 0 to 1.
    pub chance: f64,
    /// The chance of a roll whose whole outcome the source does not have. `None` for tables saved in version 1,
    /// which did not measure this or the next.
    pub impossible: Option<f64>,
    /// The worst error in the chance of two events together. An event is a word, or a number's being above its
    /// median or not.
    pub together: Option<f64>,
}

impl<'a> Case<'a> {
    /// Each axis, with the case's value on it.
    pub fn at(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.case.at().map(|(axis, value)| (axis.as_str(), value.as_str()))
    }

    /// How close it is to its source, as measured.
    pub fn accuracy(self) -> Accuracy {
        let error = &self.case.variant.error;
        Accuracy {
            distance: error.distance,
            bias: error.bias,
            chance: error.chance,
            impossible: error.joint.map(|joint| joint.impossible),
            together: error.joint.map(|joint| joint.together),
        }
    }

    /// Rolls on it with random dice. A seed gives the same roll as in `sandtable roll`.
    pub fn roll(self, seed: u64) -> Roll<'a> {
        self.rolled(analysis::roll_on(self.case, &[], seed).expect("only given dice can be wrong").roll)
    }

    /// Looks up your own rolls. Each is a whole throw, such as the total of 2d6, or 0 to 99 for a d100.
    /// A second throw is ignored if the table does not need it. A follow-up's throws come last.
    /// A d10's 0 may be given as 10, and a d100's 00 as 100.
    ///
    /// # Errors
    /// If the dice cannot show them, or there are too many, or the table needs another, or two numbers could
    /// be either the dice of one throw or two throws.
    pub fn read(self, rolls: &[u32]) -> Result<Roll<'a>, Error> {
        let given = rolls.iter().map(|roll| named("die", &roll.to_string())).collect::<Vec<_>>();
        Ok(self.rolled(self.case.read(&given)?))
    }

    fn rolled(self, roll: TableRoll) -> Roll<'a> {
        Roll { case: self, roll, values: self.case.reader().outcome(roll) }
    }

    /// This case alone, in a format whose files hold one case, such as `foundry`.
    ///
    /// # Errors
    /// If the format is unknown, or holds whole tables. Use [`DiceTables::render`] for those.
    pub fn render(self, format: &str) -> Result<String, Error> {
        let format = format_named(format)?;
        if !format.has_one_case_per_file() {
            let message = format!("a {} file holds whole tables, and not one case", format.name);
            return Err(Error::new(message).hint("render the tables instead"));
        }
        format.render_tables(self.tables, Some(self.case), RenderOptions::default())
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.at()).finish()
    }
}

/// One roll on a [`Case`], and what the table gives for it.
#[derive(Clone)]
pub struct Roll<'a> {
    case: Case<'a>,
    roll: TableRoll,
    values: Vec<i64>,
}

impl Roll<'_> {
    /// Each throw that the table needed.
    pub fn dice(&self) -> Vec<u32> {
        reading::numbers(self.case.case, self.roll)
    }

    /// A value for each metric that the table gives.
    pub fn outcome(&self) -> Outcome<'_> {
        Outcome { metrics: &self.case.case.page.metrics, values: &self.values }
    }

    /// The report that `sandtable roll` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        render(&RollReport { tables: self.case.tables, case: self.case.case, roll: self.roll }, format)
    }
}

impl fmt::Debug for Roll<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Roll").field(&self.dice()).field(&reading::verdict(self.case.case, self.roll)).finish()
    }
}
