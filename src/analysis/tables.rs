//! The steps of making dice tables and rolling on them.
//!
//! From a booklet: [`BookletChanges::apply`], then [`Plan::new`](crate::tables::Plan::new), whose cases a host
//! may check before it calls `compile`. From files of trials: [`read_trials`], then [`RecordedTrials::tables`].

use std::io::Read;

use crate::dice::Seed;
use crate::input::{Node, Result};
use crate::interop::trials::{ColumnChoices, CsvImport, RecordedTrials};
use crate::scenario::{Loader, Setting, Variation};
use crate::tables::{Booklet, TableCase, TableStyle, TypedRoll};

/// What a user may change in a booklet before its tables are made. The default changes nothing.
#[derive(Clone, Default)]
pub struct BookletChanges {
    /// Keys to set in every section.
    pub settings: Vec<Setting>,
    /// Axes to add, or whose values to replace.
    pub variations: Vec<Variation>,
    pub style: TableStyle,
    /// The names of the metrics to give, the main one first. Empty for the usual ones.
    pub metrics: Vec<Node>,
    /// A case is left out if it has another value on one of these axes.
    pub only: Vec<Setting>,
}

impl BookletChanges {
    pub fn apply(self, mut booklet: Booklet, loader: &dyn Loader) -> Result<Booklet> {
        for setting in self.settings {
            booklet.set(setting, loader)?;
        }
        booklet.vary(&self.variations)?;
        booklet.restyle(&self.style, &self.metrics)?;
        booklet.narrow(&self.only, loader)?;
        Ok(booklet)
    }
}

/// Reads CSV files of trials, one after another. `open` is given each file's index in `names`.
pub fn read_trials<R: Read>(
    names: &[&str],
    mut open: impl FnMut(usize) -> Result<R>,
    choices: ColumnChoices,
) -> Result<RecordedTrials> {
    let mut import = CsvImport::new(choices, names.len());
    for (index, name) in names.iter().enumerate() {
        import.read(name, open(index)?)?;
    }
    import.finish()
}

/// Rolls a case's dice. `own_dice` are the player's first rolls, and the seed gives any that are missing.
pub fn roll_on(case: TableCase, own_dice: &[Node], seed: u64) -> Result<TypedRoll> {
    case.roll(own_dice, &mut Seed::new(seed).trial(1))
}
