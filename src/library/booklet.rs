//! The description of some dice tables, from which they are made.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::{DiceTables, LibraryLoader, Scenario, named, sampler};
use crate::analysis::{self, BookletChanges};
use crate::input::{Error, Node, Source, parse};
use crate::interop::trials::{ColumnChoices, RecordedTrials};
use crate::scenario::{Draft, Setting, Variation};
use crate::tables::{self, ListedCases, Plan, Tables};
use crate::text::fold;

/// Says which dice tables to make: for which cases, in which layout and on which dice.
///
/// A **case** is one scenario, and an **axis** is a key whose values make the cases.
///
/// ```
/// use sandtable::{Booklet, Scenario};
///
/// let tables = Booklet::of(&Scenario::bundled("loners")?)
///     .vary("class", "VIIC,IXB")?
///     .vary("skipper", "0..2")?
///     .make(1, 2_000)?;
/// assert_eq!(tables.cases().count(), 6);
///
/// let case = tables.case(&[("class", "IXB"), ("skipper", "1")])?;
/// println!("This line's mean is {:.1}% off.", 100.0 * case.accuracy().bias);
/// let roll = case.read(&[7, 3])?;
/// println!("A 7 and a 3 sink {:?} tons.", roll.outcome().number("tons"));
///
/// assert!(tables.render("html")?.contains("<table"));
/// # Ok::<(), sandtable::Error>(())
/// ```
#[derive(Clone)]
pub struct Booklet {
    cases: Cases,
    changes: BookletChanges,
}

#[derive(Clone)]
enum Cases {
    Bundled(String),
    File(Node),
    Scenario(Draft),
    Listed(ListedCases),
    Recorded(Arc<RecordedTrials>),
}

impl Booklet {
    fn new(cases: Cases) -> Self {
        Self { cases, changes: BookletChanges::default() }
    }

    /// A booklet that is built in, such as `convoy`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn bundled(name: &str) -> Result<Self, Error> {
        tables::Booklet::open(name, &LibraryLoader)?;
        Ok(Self::new(Cases::Bundled(name.to_owned())))
    }

    /// Reads a booklet's file from TOML or JSON. No other file is opened, so its `scenario` must be a
    /// bundled name or a table of keys.
    ///
    /// # Errors
    /// If the text is not a valid booklet.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let keys = parse(Source::new("booklet", text))?;
        tables::Booklet::read(&keys, &LibraryLoader)?;
        Ok(Self::new(Cases::File(keys)))
    }

    /// A booklet of one case, until [`Self::vary`] adds axes.
    pub fn of(scenario: &Scenario) -> Self {
        Self::new(match &scenario.draft {
            Some(draft) => Cases::Scenario(draft.clone()),
            None => Cases::Listed(ListedCases::one(scenario.ready.clone())),
        })
    }

    /// A booklet with one axis, and a scenario for each of its values. This suits a [`Game`](crate::Game) that
    /// is written in Rust, which has no keys to vary.
    ///
    /// # Errors
    /// If there is no case, or two have the same value, or their metrics differ.
    pub fn of_cases(axis: &str, cases: &[(&str, &Scenario)]) -> Result<Self, Error> {
        let cases = cases.iter().map(|&(value, scenario)| (value.to_owned(), scenario.ready.clone()));
        Ok(Self::new(Cases::Listed(ListedCases::along(axis, cases.collect())?)))
    }

    /// A booklet of another simulator's trials: CSV with a header, and a row for each trial or, in a tally, for
    /// each outcome. It may be packed with gzip. `name` is what errors and the tables' title call the file.
    /// [`Self::make`] then has no use for its seed and trials.
    ///
    /// # Errors
    /// If the CSV cannot be read as trials.
    pub fn of_trials(name: &str, csv: impl Read, columns: &TrialColumns) -> Result<Self, Error> {
        let mut csv = Some(csv);
        let open = |_| Ok(csv.take().expect("the one file is opened once"));
        let trials = analysis::read_trials(&[name], open, columns.choices())?;
        Ok(Self::new(Cases::Recorded(Arc::new(trials))))
    }

    /// Gives a key one value in every case, as by the command's `--set KEY=VALUE`.
    ///
    /// # Errors
    /// If the key or the value is missing. [`Self::make`] checks what they mean.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self, Error> {
        self.changes.settings.push(Setting::parse("", &format!("{key}={value}"))?);
        Ok(self)
    }

    /// Adds an axis, or replaces its values, as by the command's `--vary KEY=VALUES`. In a booklet of a
    /// scenario, the last axis gives the modifiers or the columns, and the one before it the rows.
    ///
    /// # Errors
    /// If the key or the values are missing. [`Self::make`] checks what they mean.
    pub fn vary(mut self, key: &str, values: &str) -> Result<Self, Error> {
        let variation = Variation::parse("", &format!("{key}={values}"))?;
        let variations = &mut self.changes.variations;
        match variations.iter_mut().find(|earlier| fold(&earlier.key) == fold(key)) {
            Some(earlier) => *earlier = variation,
            None => variations.push(variation),
        }
        Ok(self)
    }

    /// Keeps only the cases that have this value on an axis, as by the command's `--only AXIS=VALUE`.
    #[must_use]
    pub fn only(mut self, axis: &str, value: &str) -> Self {
        self.changes.only.push(Setting { key: axis.to_owned(), value: named(axis, value) });
        self
    }

    /// Chooses the layout: `classic`, `percentile` or `crt`.
    ///
    /// # Errors
    /// If there is no such layout.
    pub fn layout(mut self, layout: &str) -> Result<Self, Error> {
        self.changes.style.set(&named("layout", layout))?;
        Ok(self)
    }

    /// Chooses the dice, such as `d10` or `2d6`.
    ///
    /// # Errors
    /// If tables cannot be rolled with them.
    pub fn dice(mut self, dice: &str) -> Result<Self, Error> {
        self.changes.style.set(&named("dice", dice))?;
        Ok(self)
    }

    /// Sets the most error that any case may have, such as `distance=1,chance=2%`. The smallest tables that
    /// keep to it are then made.
    ///
    /// # Errors
    /// If the text is not a budget.
    pub fn budget(mut self, budget: &str) -> Result<Self, Error> {
        self.changes.style.set(&named("budget", budget))?;
        Ok(self)
    }

    /// Chooses the metrics that the tables give, the main one first.
    #[must_use]
    pub fn metrics(mut self, names: &[&str]) -> Self {
        self.changes.metrics = names.iter().map(|name| named("metric", name)).collect();
        self
    }

    /// Makes the tables, on rayon's current pool. They are fitted to exact odds where a case can be solved,
    /// and otherwise to `trials` trials of it. The command uses seed 1 and 100,000 trials.
    ///
    /// # Errors
    /// If a case is not valid, or no table is within the budget, or as for [`Scenario::sample`].
    pub fn make(&self, seed: u64, trials: u64) -> Result<DiceTables, Error> {
        let BookletChanges { settings, variations, style, metrics, only } = &self.changes;
        let from_keys = |booklet| -> Result<Tables, Error> {
            let booklet = self.changes.clone().apply(booklet, &LibraryLoader)?;
            Plan::new(&booklet, &LibraryLoader)?.compile(sampler(seed), trials)
        };
        let tables = match &self.cases {
            Cases::Bundled(name) => from_keys(tables::Booklet::open(name, &LibraryLoader)?),
            Cases::File(keys) => from_keys(tables::Booklet::read(keys, &LibraryLoader)?),
            Cases::Scenario(draft) => from_keys(tables::Booklet::of_scenario(draft.clone())?),
            _ if !settings.is_empty() || !variations.is_empty() || !only.is_empty() => {
                Err(Error::new("these cases are ready-made, so their keys cannot be changed")
                    .hint("give each case as you want it"))
            }
            Cases::Listed(cases) => cases.compile(style, metrics, sampler(seed), trials),
            Cases::Recorded(recorded) => recorded.tables(style, metrics),
        };
        tables.map(DiceTables)
    }
}

/// Says how to read the columns of a file of trials. By default, every column is a metric, except one whose
/// heading, such as `count` or `%`, says that the file is a tally.
#[derive(Clone, Debug, Default)]
pub struct TrialColumns {
    axes: Vec<String>,
    ignored: Vec<String>,
    results: Vec<String>,
    words: Vec<String>,
    weight: Option<String>,
    rounds: bool,
}

impl TrialColumns {
    /// Makes a column an axis, whose values tell cases apart.
    #[must_use]
    pub fn axis(mut self, column: &str) -> Self {
        self.axes.push(column.to_owned());
        self
    }

    /// Leaves a column out.
    #[must_use]
    pub fn ignore(mut self, column: &str) -> Self {
        self.ignored.push(column.to_owned());
        self
    }

    /// Reads the file as a tally, in which this column has each row's count, percentage or probability.
    #[must_use]
    pub fn weight(self, column: &str) -> Self {
        Self { weight: Some(column.to_owned()), ..self }
    }

    /// Makes a column a metric, though it looks like a weight, row numbers or notes.
    #[must_use]
    pub fn result(mut self, column: &str) -> Self {
        self.results.push(column.to_owned());
        self
    }

    /// Makes a column a metric of words, even where they look like numbers, as in `1/0`, `1R` and `2`.
    #[must_use]
    pub fn words(mut self, column: &str) -> Self {
        self.words.push(column.to_owned());
        self
    }

    /// Rounds fractions to whole numbers. Otherwise a fraction is an error.
    #[must_use]
    pub fn rounded(self) -> Self {
        Self { rounds: true, ..self }
    }

    fn choices(&self) -> ColumnChoices {
        let nodes = |key, columns: &[String]| columns.iter().map(|column| named(key, column)).collect();
        ColumnChoices {
            axes: nodes("axis", &self.axes),
            ignored: nodes("ignore", &self.ignored),
            results: nodes("result", &self.results),
            words: nodes("words", &self.words),
            weight: self.weight.as_ref().map(|column| named("weight", column)),
            rounds: self.rounds,
        }
    }
}

impl fmt::Debug for Booklet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Booklet").finish_non_exhaustive()
    }
}
