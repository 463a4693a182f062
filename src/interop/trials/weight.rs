//! The weight column of a tally, which says how often each row's outcome comes up.

use itertools::Itertools;

use super::app_choices::{RESULT, WEIGHT, set_column};
use super::cell::{self, CellValue};
use super::csv_file::{CsvFile, IF_NO_TRIAL};
use crate::input::{Error, Result};
use crate::text::shorten;

const COUNT_WORDS: [&str; 8] =
    ["count", "counts", "frequency", "frequencies", "freq", "occurrences", "tally", "times"];
const CHANCE_WORDS: [&str; 9] =
    ["%", "percent", "percentage", "pct", "probability", "prob", "chance", "proportion", "likelihood"];
const RELATIVE_WORDS: [&str; 4] = ["weight", "weights", "ways", "combinations"];

/// These change nothing beside one of the words above, as in `% of total`.
const FILLER_WORDS: [&str; 10] =
    ["of", "in", "sum", "total", "number", "no", "trials", "rolls", "rolled", "relative"];

/// These may head a weight, and may as well head a result.
const DOUBTFUL_WORDS: [&str; 13] = [
    "n", "p", "number", "num", "total", "trials", "runs", "rolls", "games", "cases", "share", "fraction",
    "odds",
];

const RUNNING_TOTAL_PHRASES: [&str; 3] = ["cumulative", "at least", "at most"];

/// Rounded chances may add up to this share more or less than the whole.
pub const ROUNDING_TOLERANCE: f64 = 0.02;

/// In order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WeightKind {
    /// How many trials gave the outcome.
    Count,
    /// A percentage or a probability.
    Chance,
    /// In proportion to the chance, such as the ways of throwing a total.
    Relative,
}

/// A heading's words in lower case. `%` counts as a word.
fn words(heading: &str) -> Vec<String> {
    let spaced = heading.to_lowercase().replace('%', " % ");
    let parts = spaced.split(|character: char| !character.is_alphanumeric() && character != '%');
    parts.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether a heading speaks of an outcome together with all those beyond it.
pub fn mentions_running_total(heading: &str) -> bool {
    let name = words(heading).join(" ");
    RUNNING_TOTAL_PHRASES.iter().any(|phrase| name.contains(phrase))
}

/// Whether a heading may as well say how heavy something is.
pub fn may_be_mass(heading: &str) -> bool {
    heading.to_lowercase().contains("weight")
}

/// Whether a whole heading says how often, as `Cumulative %` does and `cumulative damage` does not.
pub fn is_surely_weight(heading: &str) -> bool {
    let names_weight = |heading: &str| WeightKind::of_heading(heading).is_some() && !may_be_mass(heading);
    let name = words(heading).join(" ");
    let is_running_total = |phrase: &&str| name == *phrase || names_weight(&name.replace(phrase, ""));
    names_weight(heading) || RUNNING_TOTAL_PHRASES.iter().any(is_running_total)
}

/// Whether a heading has a word that a weight's may have, as `n` and `hit count` do.
pub fn may_be_weight(heading: &str) -> bool {
    let is_doubtful = |word: &str| DOUBTFUL_WORDS.contains(&word) || WeightKind::of_word(word).is_some();
    words(heading).iter().any(|word| is_doubtful(word))
}

impl WeightKind {
    fn of_word(word: &str) -> Option<Self> {
        let lists = [
            (&COUNT_WORDS[..], Self::Count),
            (&CHANCE_WORDS, Self::Chance),
            (&RELATIVE_WORDS, Self::Relative),
        ];
        lists.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, kind)| kind)
    }

    /// The kind of weight that a whole heading names, if it names one.
    fn of_heading(heading: &str) -> Option<Self> {
        let words = words(heading);
        // A spreadsheet's pivot table writes `Count of hits`, `COUNTA of hits` or `Count - hits`.
        let lower_case = heading.to_lowercase();
        let is_pivot =
            matches!(lower_case.split(' ').next_array(), Some(["count" | "counta", "of" | "-", _]));
        if heading == "#" || is_pivot {
            return Some(Self::Count);
        }
        let telling = words.iter().filter(|word| !FILLER_WORDS.contains(&word.as_str()));
        let kinds: Vec<Self> = telling.map(|word| Self::of_word(word)).collect::<Option<_>>()?;
        // `Frequency (%)` is a chance.
        if kinds.contains(&Self::Chance) { Some(Self::Chance) } else { kinds.first().copied() }
    }
}

#[derive(Clone)]
pub struct WeightColumn {
    pub index: usize,
    pub heading: String,
    pub kind: WeightKind,
    /// Whether the user said that it is the weight.
    pub is_chosen: bool,
    pub flag_value: String,
    pub file: String,
    pub is_from_anydice: bool,
    pub has_percent_signs: bool,
}

impl WeightColumn {
    fn new(file: &CsvFile, index: usize, kind: WeightKind, is_chosen: bool) -> Self {
        let heading = shorten(&file.headings[index]);
        Self {
            index,
            heading,
            kind,
            is_chosen,
            flag_value: file.flag_value(index),
            file: file.name.clone(),
            is_from_anydice: file.output.is_some(),
            has_percent_signs: false,
        }
    }

    pub fn chosen(file: &CsvFile, index: usize) -> Self {
        let heading = &file.headings[index];
        let by_any_word = || words(heading).iter().find_map(|word| WeightKind::of_word(word));
        let kind = WeightKind::of_heading(heading).or_else(by_any_word).unwrap_or(WeightKind::Count);
        Self::new(file, index, kind, true)
    }

    /// The column as a weight, if its heading says that it is one.
    pub fn named(file: &CsvFile, index: usize) -> Option<Self> {
        WeightKind::of_heading(&file.headings[index]).map(|kind| Self::new(file, index, kind, false))
    }

    /// The weight of the file's current row. A percent sign or a fraction shows that the column has no counts.
    pub fn read(&mut self, file: &CsvFile) -> Result<f64> {
        let text = file
            .text(self.index)
            .map_err(|error| error.hint(format!("fill it in, with 0 if it never came up; {IF_NO_TRIAL}")))?;
        if text.contains('%') {
            self.kind = WeightKind::Chance;
            self.has_percent_signs = true;
        }
        let error = |cause: &str| file.error(self.index, &format!("`{}` {cause}", shorten(text)));
        let weight = match cell::read(text, file.decimal_mark) {
            CellValue::Number(weight) if weight >= 0.0 => weight,
            // No chance is in the thousands.
            CellValue::Ambiguous(weight) if self.kind == WeightKind::Chance && weight >= 0.0 => weight,
            CellValue::Ambiguous(_) => {
                return Err(error("could have a decimal mark or a thousands mark")
                    .hint("save the numbers with neither"));
            }
            CellValue::TooLarge => {
                return Err(error("is over the limit of 15 digits").hint("give percentages"));
            }
            _ => match fraction(text) {
                Some(chance) => chance,
                None => {
                    return Err(self.advise(error("is not a count or a chance"), "give a number from 0 up"));
                }
            },
        };
        if self.kind == WeightKind::Count && weight.fract() != 0.0 {
            self.kind = if self.is_chosen { WeightKind::Relative } else { WeightKind::Chance };
        }
        Ok(weight)
    }

    /// A sum of chances as a share of the whole. Without percent signs, that is the nearer in ratio of 1 and 100.
    pub fn share_of_whole(&self, sum: f64) -> f64 {
        if sum < 10.0 && !self.has_percent_signs { sum } else { sum / 100.0 }
    }

    /// Whether chances with this sum are all that there are.
    pub fn is_whole(&self, sum: f64) -> bool {
        (self.share_of_whole(sum) - 1.0).abs() <= ROUNDING_TOLERANCE + f64::EPSILON
    }

    /// Adds a hint, and unless the user chose this column, how to have it read as a result instead.
    pub fn advise(&self, error: Error, advice: &str) -> Error {
        if self.is_chosen {
            return error.hint(advice);
        }
        error
            .hint(format!("{advice}; or, if each row is one trial, make `{}` a result", self.heading))
            .app_hint(format!(
                "{advice}; or, if each row is one trial, {}",
                set_column(&self.heading, RESULT)
            ))
            .command_hint(format!("{advice}; or, if each row is one trial, add --result {}", self.flag_value))
    }
}

/// A chance such as `5/36`.
fn fraction(text: &str) -> Option<f64> {
    let (ways, all) = text.split_once('/')?;
    let (ways, all) = (cell::digits(ways.trim().as_bytes())?, cell::digits(all.trim().as_bytes())?);
    (all > 0).then(|| ways as f64 / all as f64)
}

/// The error for a column that may be a weight or a result. `sign` says what makes that unclear.
pub fn weight_or_result(file: &str, heading: &str, flag_value: &str, sign: &str) -> Error {
    let heading = shorten(heading);
    Error::new(format!(
        "in {file}, `{heading}` may be a result, or may say how often each row comes up: {sign}"
    ))
    .hint("make it the weight if the file is a tally, or a result if each row is one trial")
    .app_hint(format!(
        "set it to “{WEIGHT}” if the file is a tally, or to “{RESULT}” if each row is one trial"
    ))
    .command_hint(format!(
        "add --weight {flag_value} if the file is a tally, or --result {flag_value} if each row is one trial"
    ))
}
