//! The grammar of `sandtable tables` and `sandtable roll`.

use clap::Args;

use super::options::{
    CardSideArgs, DEFAULT_TRIALS, RunArgs, flag_value, flag_values, given_flags, optional_flag_value,
    refuse_flags, seed, trials, variations,
};
use super::output_args::{OutputArgs, WritesTables};
use crate::input::{Error, Node, Result};
use crate::interop::trials::ColumnChoices;
use crate::scenario::Variation;
use crate::tables::{Plan, TableStyle, Tables};
use crate::text::fold;

#[derive(Args)]
pub struct TablesArgs {
    /// A booklet or a scenario, by file or bundled name; dice in quotes; CSV files of trials; or saved tables, for another format
    #[arg(required = true, value_name = "SOURCE")]
    pub sources: Vec<String>,
    /// Replace an axis's values in every section, or add an axis
    #[arg(long, value_name = "AXIS=VALUES")]
    pub vary: Vec<String>,
    /// Keep only the booklet's cases that have this value
    #[arg(long, value_name = "AXIS=VALUE")]
    pub only: Vec<String>,
    /// classic, percentile or crt [default: the booklet's, or classic]
    #[arg(long)]
    pub layout: Option<String>,
    /// d6, 2d6, 3d6, d10, d20, d66 or the like [default: the booklet's, or d10]
    #[arg(long)]
    pub dice: Option<String>,
    /// Make the smallest tables with no more error than this, as in distance=1,bias=3%,chance=2%
    #[arg(long, value_name = "LIMITS")]
    pub budget: Option<String>,
    /// The metrics to give, the main one first [default: the usual ones for the layout]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub metric: Vec<String>,
    /// Trials for each case, unless its odds are exact [default: 100000]
    #[arg(long, value_name = "N", value_parser = trials, allow_negative_numbers = true)]
    trials: Option<u64>,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub cards: CardSideArgs,
    #[command(flatten)]
    pub output: OutputArgs<WritesTables>,
    #[command(flatten)]
    pub columns: ColumnArgs,
}

#[derive(Args)]
#[command(next_help_heading = "For CSV files of trials or tallies")]
pub struct ColumnArgs {
    /// The columns that tell cases apart. In tables, the last gives the modifiers or columns, and the one before it the rows
    #[arg(long, alias = "axes", value_name = "COLUMN", value_delimiter = ',')]
    pub axis: Vec<String>,
    /// Columns to leave out
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// The column of a tally that says how often each row comes up: a count, a percentage or a probability
    #[arg(long, value_name = "COLUMN")]
    pub weight: Option<String>,
    /// Columns that are results, though they look like a weight, row numbers or notes
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    pub result: Vec<String>,
    /// Columns of results to read as words, even where they look like numbers, as in 1/0, 1R and 2
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    pub words: Vec<String>,
    /// Round results to whole numbers
    #[arg(long)]
    pub round: bool,
}

#[derive(Args)]
pub struct RollArgs {
    /// A JSON file that `tables` wrote
    pub tables: String,
    /// Which case to read. An axis with only one value may be left out
    #[arg(long, alias = "set", value_name = "AXIS=VALUE")]
    pub at: Vec<String>,
    /// Your own throws, in order: the dark die, the light die, and any follow-up. A d10 reads 0 to 9. Any that you leave out is rolled for you
    #[arg(long, value_name = "FIRST,SECOND", allow_hyphen_values = true)]
    pub dice: Option<String>,
    /// Make the roll repeatable
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl ColumnArgs {
    pub fn choices(&self) -> Result<ColumnChoices> {
        let is_ignored = |axis: &&String| self.ignore.iter().any(|ignored| fold(ignored) == fold(axis));
        if let Some(column) = self.axis.iter().find(is_ignored) {
            let error = Error::new(format!("the column `{column}` is given to both --axis and --ignore"));
            return Err(error.hint("keep one of them"));
        }
        Ok(ColumnChoices {
            axes: flag_values("axis", &self.axis),
            ignored: flag_values("ignore", &self.ignore),
            results: flag_values("result", &self.result),
            words: flag_values("words", &self.words),
            weight: optional_flag_value("weight", &self.weight),
            rounds: self.round,
        })
    }

    /// The names of the flags that were given.
    pub fn given(&self) -> Vec<&'static str> {
        given_flags(&[
            ("--axis", !self.axis.is_empty()),
            ("--ignore", !self.ignore.is_empty()),
            ("--weight", self.weight.is_some()),
            ("--result", !self.result.is_empty()),
            ("--words", !self.words.is_empty()),
            ("--round", self.round),
        ])
    }
}

/// What `sandtable tables` was given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TablesSource {
    /// A booklet, or a scenario.
    Booklet,
    Trials,
    SavedTables,
}

impl TablesArgs {
    pub fn style(&self) -> Result<TableStyle> {
        let mut style = TableStyle::default();
        for (flag, typed) in [("layout", &self.layout), ("dice", &self.dice), ("budget", &self.budget)] {
            if let Some(typed) = typed {
                style.set(&flag_value(flag, typed))?;
            }
        }
        Ok(style)
    }

    pub fn metrics(&self) -> Vec<Node> {
        flag_values("metric", &self.metric)
    }

    pub fn trials(&self) -> u64 {
        self.trials.unwrap_or(DEFAULT_TRIALS)
    }

    /// Refuses a flag that would have no effect on this kind of source.
    pub fn check_flags_apply_to(&self, source: TablesSource) -> Result<()> {
        let (is_booklet, is_trials) = (source == TablesSource::Booklet, source == TablesSource::Trials);
        let makes_tables = is_booklet || is_trials;
        // Each flag, whether it was given, and whether it applies.
        let flags = [
            ("--vary", !self.vary.is_empty(), is_booklet),
            ("--only", !self.only.is_empty(), is_booklet),
            ("--set", !self.run.set.is_empty(), is_booklet),
            ("--trials", self.trials.is_some(), is_booklet),
            ("--seed", self.run.seed.is_some(), is_booklet),
            ("--limit", !self.run.limit.is_empty(), is_booklet),
            ("--card", !self.run.card.is_empty(), is_booklet),
            ("--layout", self.layout.is_some(), makes_tables),
            ("--dice", self.dice.is_some(), makes_tables),
            ("--budget", self.budget.is_some(), makes_tables),
            ("--metric", !self.metric.is_empty(), makes_tables),
        ];
        let described = match source {
            TablesSource::Booklet => "a booklet",
            TablesSource::Trials => "files of trials",
            TablesSource::SavedTables => "tables that have been made already",
        };
        if !is_trials {
            refuse_flags(&self.columns.given(), described)?;
        }
        let unused = flags.map(|(flag, is_given, applies)| (flag, is_given && !applies));
        refuse_flags(&given_flags(&unused), described)
    }

    /// Refuses a `--set`, `--vary` or `--limit` that would have no effect on a booklet.
    pub fn check_changes_to(&self, plan: &Plan) -> Result<()> {
        let varied = Variation::first_settings(&variations(&self.vary)?);
        plan.outline.kind.map_or(Ok(()), |kind| self.run.check_for_game(kind, None, &varied))
    }

    /// Says so if `--trials` or `--seed` was given, and no case of the booklet's tables was sampled.
    pub fn note_unused_sampling(&self, tables: &Tables) {
        if tables.cases().all(|case| case.variant.error.trials == 0) {
            self.run.note_unused_sampling(self.trials);
        }
    }
}
