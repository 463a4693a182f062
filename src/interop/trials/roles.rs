//! Decides what each column of a file is for, from the user's choices and from the headings.

use itertools::Itertools;

use super::app_choices::{RESULT, WEIGHT};
use super::csv_file::CsvFile;
use super::numbering::is_id_heading;
use super::weight::{WeightColumn, WeightKind, is_surely_weight, mentions_running_total, weight_or_result};
use crate::input::{Error, Node, Result, check_name, whole_number};
use crate::text::{fold, join, shorten, thousands};

/// The most columns of results. Each case keeps two whole rows for each.
const RESULT_LIMIT: usize = 250;

/// Sandtable's own files number their rows under this heading. A file that has it is no tally.
const TRIAL: &str = "trial";

const NOTES_HEADINGS: [&str; 6] = ["note", "notes", "comment", "comments", "remark", "remarks"];

/// The metric of a tally whose outcomes have no heading.
const UNNAMED_RESULT: &str = "result";

/// How the user wants the columns read. A column is named by its heading, or by its number from 1.
#[derive(Default)]
pub struct ColumnChoices {
    /// The columns that tell cases apart.
    pub axes: Vec<Node>,
    pub ignored: Vec<Node>,
    /// Columns that are results, whatever they look like.
    pub results: Vec<Node>,
    /// Results whose cells are all words, even those that look like numbers.
    pub words: Vec<Node>,
    /// The column that says how often each row's outcome comes up.
    pub weight: Option<Node>,
    /// Whether to round fractions to whole numbers.
    pub rounds: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Axis,
    Ignored,
    Result,
    Words,
    Weight,
}

pub struct ResultColumn {
    pub index: usize,
    pub heading: String,
    /// Whether the user said that it is a result.
    pub is_chosen: bool,
    pub is_words: bool,
}

/// What one file's columns are for.
pub struct Roles {
    pub axes: Vec<usize>,
    pub ignored: Vec<usize>,
    pub results: Vec<ResultColumn>,
    /// The results that the user wants read as they stand, even where a cell says `total`.
    pub chosen_results: Vec<usize>,
    /// Only a tally has one.
    pub weight: Option<WeightColumn>,
    /// Whether the first column has no heading, or `#`, and so must number the rows.
    pub has_row_numbers: bool,
    /// With this column, the rows are known to be single trials.
    pub trial_column: Option<usize>,
    /// On the columns that are left out.
    pub notes: Vec<String>,
}

impl ColumnChoices {
    /// Each column that the user has named, with its role, in the order given.
    fn find(&self, headings: &[String], file: &str) -> Result<Vec<(usize, Role)>> {
        let lists = [
            (&self.axes[..], Role::Axis),
            (&self.ignored[..], Role::Ignored),
            (&self.words[..], Role::Words),
            (&self.results[..], Role::Result),
            (self.weight.as_slice(), Role::Weight),
        ];
        let mut chosen: Vec<(usize, Role)> = Vec::new();
        for (name, role) in lists.iter().flat_map(|&(names, role)| names.iter().map(move |name| (name, role)))
        {
            let column = find_column(name, headings, file, role)?;
            match chosen.iter().find(|(other, _)| *other == column) {
                None => chosen.push((column, role)),
                Some(&(_, earlier)) if earlier == role => {}
                Some((_, Role::Words)) if role == Role::Result => chosen.push((column, role)),
                Some(_) => {
                    let error =
                        name.error(format!("the column `{}` is given two uses", shorten(name.text()?)));
                    return Err(error.hint("keep one of them"));
                }
            }
        }
        Ok(chosen)
    }
}

fn find_column(name: &Node, headings: &[String], file: &str, role: Role) -> Result<usize> {
    let typed = name.text()?;
    let by_number = whole_number(typed).and_then(|number| usize::try_from(number - 1).ok());
    // Only a column that is left out needs no heading.
    let by_number = by_number.filter(|&column| {
        role == Role::Ignored || headings.get(column).is_some_and(|heading| !heading.is_empty())
    });
    headings.iter().position(|heading| fold(heading) == fold(typed)).or(by_number).ok_or_else(|| {
        let known = headings.iter().filter(|heading| !heading.is_empty()).map(String::as_str);
        name.error(format!("{file} has no column `{}`", shorten(typed))).choices(typed, known)
    })
}

impl Roles {
    /// `headings` are the file's own, or our names for those of a known program.
    pub fn of(file: &CsvFile, headings: &[String], choices: &ColumnChoices) -> Result<Self> {
        let chosen = choices.find(headings, &file.name)?;
        let with_role = |wanted: Role| {
            chosen.iter().filter(|(_, role)| *role == wanted).map(|&(column, _)| column).collect_vec()
        };
        let role_of =
            |column: usize| chosen.iter().find(|(other, _)| *other == column).map(|&(_, role)| role);
        let mut roles = Self {
            axes: with_role(Role::Axis),
            ignored: with_role(Role::Ignored),
            results: Vec::new(),
            chosen_results: with_role(Role::Result),
            weight: with_role(Role::Weight).first().map(|&column| WeightColumn::chosen(file, column)),
            has_row_numbers: false,
            trial_column: None,
            notes: Vec::new(),
        };
        let is_first_unnamed = matches!(file.headings[0].as_str(), "" | "#") && role_of(0).is_none();
        for (index, heading) in headings.iter().enumerate().skip(is_first_unnamed.into()) {
            let role = role_of(index);
            match (role, fold(heading).as_str()) {
                (Some(Role::Axis | Role::Ignored | Role::Weight), _) | (None, "") => {}
                (None, TRIAL) => roles.trial_column = Some(index),
                (None, name) if NOTES_HEADINGS.contains(&name) => {
                    roles.note_left_out(heading, "is for remarks")
                }
                _ => roles.results.push(ResultColumn {
                    index,
                    heading: heading.clone(),
                    is_chosen: role.is_some(),
                    is_words: role == Some(Role::Words),
                }),
            }
        }

        let has_outcome_and_weight = roles.results.len() + usize::from(is_first_unnamed) > 1;
        if roles.weight.is_none() && roles.trial_column.is_none() && has_outcome_and_weight {
            roles.weight = roles.weight_by_heading(file)?;
        }
        if roles.weight.is_some() {
            roles.remove_weights_from_results();
        }
        roles.has_row_numbers = is_first_unnamed && !roles.results.is_empty();
        if is_first_unnamed && roles.results.is_empty() {
            let heading = UNNAMED_RESULT.to_owned();
            roles.results.push(ResultColumn { index: 0, heading, is_chosen: true, is_words: false });
        }
        roles.check(file)?;
        Ok(roles)
    }

    fn note_left_out(&mut self, heading: &str, reason: &str) {
        self.notes.push(format!("The column `{}` is left out, since it {reason}.", shorten(heading)));
    }

    /// The column whose heading says that it is a weight. Counts are preferred, since they give margins.
    fn weight_by_heading(&self, file: &CsvFile) -> Result<Option<WeightColumn>> {
        let open = self.results.iter().filter(|column| !column.is_chosen);
        let named = open.filter_map(|column| WeightColumn::named(file, column.index));
        let mut best = named.min_set_by_key(|weight| weight.kind);
        if let [first, _, ..] = &best[..] {
            let names = shorten(&join(best.iter().map(|weight| format!("`{}`", weight.heading)), "or"));
            return Err(Error::new(format!(
                "in {}, {names} could say how often each row comes up",
                file.name
            ))
            .hint("choose one as the weight")
            .app_hint(format!("set one to “{WEIGHT}”"))
            .command_hint(format!("choose one, as in --weight {}", first.flag_value)));
        }
        let numbers_rows =
            |column: &&ResultColumn| !column.is_chosen && is_id_heading(&fold(&column.heading));
        match (best.pop(), self.results.iter().find(numbers_rows)) {
            // Chances are checked by their sum, but nothing would show that counts are not results.
            (Some(weight), Some(ids)) if weight.kind != WeightKind::Chance => {
                let sign = format!("`{}` suggests a row for each trial", shorten(&ids.heading));
                Err(weight_or_result(&file.name, &weight.heading, &weight.flag_value, &sign))
            }
            (weight, _) => Ok(weight),
        }
    }

    /// A tally may give its weights in several forms, such as a count, a percentage and a running total.
    fn remove_weights_from_results(&mut self) {
        let weight = self.weight.as_ref().map(|weight| weight.index);
        self.results.retain(|column| Some(column.index) != weight);
        let is_weight = |column: &mut ResultColumn| !column.is_chosen && is_surely_weight(&column.heading);
        for column in self.results.extract_if(.., is_weight).collect_vec() {
            self.note_left_out(&column.heading, "also says how often each row comes up");
        }
    }

    fn check(&self, file: &CsvFile) -> Result<()> {
        let name = &file.name;
        if self.results.is_empty() {
            return Err(Error::new(format!("{name} has no column of results"))
                .hint("leave at least one that is not an axis or the weight, and not ignored")
                .app_hint(format!("set at least one to “{RESULT}”")));
        }
        if let Some(weight) = self.weight.as_ref().filter(|weight| mentions_running_total(&weight.heading)) {
            let error = file.error(weight.index, "a running total cannot be the weight");
            return Err(error.hint("give each outcome's own count or chance"));
        }
        if self.results.len() > RESULT_LIMIT {
            let columns = thousands(self.results.len() as u64);
            let message =
                format!("{name} has {columns} columns of results, over the limit of {RESULT_LIMIT}");
            return Err(Error::new(message).hint("give a row for each trial, and a column for each result"));
        }
        for column in self.axes.iter().copied().chain(self.results.iter().map(|column| column.index)) {
            check_name(&file.headings[column])
                .map_err(|error| file.error(column, error.cause()).hint("shorten it"))?;
        }
        Ok(())
    }
}
