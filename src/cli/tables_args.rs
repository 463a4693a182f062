//! The grammar of `sandtable tables` and `sandtable roll`.

use clap::Args;

use super::options::{Output, Run, USUAL_TRIALS, seed, trials};
use crate::input::{Error, Node, Result, argument};
use crate::interop::trials::ColumnChoices;
use crate::tables::TableStyle;

#[derive(Args)]
pub struct Tables {
    /// A booklet or a scenario, by file or bundled name; CSV files of trials; or saved tables, for another format
    #[arg(required = true, value_name = "SOURCE")]
    pub sources: Vec<String>,
    /// Replace an axis's values in every section, or add an axis
    #[arg(long, value_name = "AXIS=VALUES")]
    pub vary: Vec<String>,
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
    pub run: Run,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub columns: Columns,
}

#[derive(Args)]
#[command(next_help_heading = "For CSV files of trials")]
pub struct Columns {
    /// The columns that tell cases apart. In tables, the last gives the modifiers or columns, and the one before it the rows
    #[arg(long, alias = "axes", value_name = "COLUMN", value_delimiter = ',')]
    pub axis: Vec<String>,
    /// Columns to leave out
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// Round results to whole numbers
    #[arg(long)]
    pub round: bool,
}

#[derive(Args)]
pub struct Roll {
    /// A JSON file that `tables` wrote
    pub tables: String,
    /// Which case to read. An axis with only one value may be left out
    #[arg(long, alias = "set", value_name = "AXIS=VALUE")]
    pub at: Vec<String>,
    /// Your own rolls: each d10 from 0 to 9, or each total of other dice. Any that you leave out is rolled for you
    #[arg(long, value_name = "FIRST,SECOND", allow_hyphen_values = true)]
    pub dice: Option<String>,
    /// Make the roll repeatable
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub output: Output,
}

fn typed(flag: &str, text: &str) -> Node {
    argument(&format!("--{flag} {text}"), flag, text)
}

impl Columns {
    pub fn choices(&self) -> ColumnChoices {
        let nodes = |flag, names: &[String]| names.iter().map(|name| typed(flag, name)).collect();
        ColumnChoices {
            axes: nodes("axis", &self.axis),
            ignored: nodes("ignore", &self.ignore),
            rounds: self.round,
        }
    }

    pub fn are_given(&self) -> bool {
        !self.axis.is_empty() || !self.ignore.is_empty() || self.round
    }
}

impl Tables {
    /// Those that say what to make.
    pub const FLAGS: [&str; 11] = [
        "--vary", "--set", "--trials", "--seed", "--axis", "--ignore", "--round", "--layout", "--dice",
        "--budget", "--metric",
    ];

    pub fn style(&self) -> Result<TableStyle> {
        let nodes = [("layout", &self.layout), ("dice", &self.dice), ("budget", &self.budget)]
            .map(|(flag, text)| Some(typed(flag, text.as_ref()?)));
        TableStyle::of(nodes.each_ref().map(Option::as_ref))
    }

    pub fn metrics(&self) -> Vec<Node> {
        self.metric.iter().map(|name| typed("metric", name)).collect()
    }

    pub fn trials(&self) -> u64 {
        self.trials.unwrap_or(USUAL_TRIALS)
    }

    /// Refuses any of these `flags`, which would do nothing to `what` has been given.
    pub fn refuse(&self, flags: &[&str], what: &str) -> Result<()> {
        let Self { vary, run, columns, .. } = self;
        let are_given = [
            !vary.is_empty(),
            !run.set.is_empty(),
            self.trials.is_some(),
            run.seed.is_some(),
            !columns.axis.is_empty(),
            !columns.ignore.is_empty(),
            columns.round,
            self.layout.is_some(),
            self.dice.is_some(),
            self.budget.is_some(),
            !self.metric.is_empty(),
        ];
        match Self::FLAGS
            .into_iter()
            .zip(are_given)
            .find(|(flag, is_given)| *is_given && flags.contains(flag))
        {
            Some((flag, _)) => Err(Error::new(format!("{flag} does nothing to {what}")).hint("leave it out")),
            None => Ok(()),
        }
    }
}
