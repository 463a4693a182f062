//! One column of results: whole numbers, or a few words.

use std::io::Read;

use super::cell::{self, Reading};
use super::sheet::Sheet;
use crate::input::{Error, Result};
use crate::tables::Truth;
use crate::text::{fold, shorten, thousands};

/// The most different numbers in a column, counted case by case.
const VALUE_LIMIT: u64 = 250_000;

/// With fewer rows, a column could count them by chance.
const COUNTING_PROOF: u64 = 20;

pub struct Column {
    pub name: String,
    pub heading: String,
    /// As first spelled, in the order met.
    pub words: Vec<String>,
    /// What to say of the first word, should a number come after it.
    first_word: Option<Error>,
    has_numbers: bool,
    values: u64,
    /// The last number, and how many have been one more than the one before. None once one has not.
    counting: Option<(i64, u64)>,
    /// Whether it has proved to name or number the rows, and is no longer read.
    is_label: bool,
}

impl Column {
    pub fn new(heading: &str) -> Self {
        let name = fold(heading);
        Self {
            is_label: name == "trial",
            name,
            heading: heading.to_owned(),
            words: Vec::new(),
            first_word: None,
            has_numbers: false,
            values: 0,
            counting: Some((i64::MIN, 0)),
        }
    }

    /// Whether it is no result, but only tells the rows apart.
    pub fn is_label(&self) -> bool {
        self.is_label || self.counting.is_some_and(|counting| counting.1 >= COUNTING_PROOF)
    }

    pub fn note_a_new_value(&mut self) {
        self.values += 1;
    }

    /// A number, or a word's place among the words.
    #[inline]
    pub fn read(&mut self, sheet: &Sheet<impl Read>, place: usize, rounds: bool) -> Result<i64> {
        let text = sheet.cell(place);
        if self.is_label {
            return Ok(0);
        }
        let number = match cell::digits(text) {
            Some(number) => number,
            None => match self.words.iter().position(|word| word.as_bytes() == text) {
                Some(word) => return Ok(word as i64),
                None => return self.read_slowly(sheet, place, rounds),
            },
        };
        self.take(number, sheet, place)
    }

    #[inline]
    fn take(&mut self, number: i64, sheet: &Sheet<impl Read>, place: usize) -> Result<i64> {
        if let Some(error) = &self.first_word {
            return Err(error.clone());
        }
        self.has_numbers = true;
        if let Some((last, run)) = self.counting {
            // A count may start again, as in the next file or case, once it has shown what it is.
            self.counting = (last == i64::MIN || number == last + 1).then_some((number, run + 1));
            self.is_label = run >= COUNTING_PROOF && (self.counting.is_none() && number <= 1 || run > 1000);
        }
        if self.values > VALUE_LIMIT {
            let error = sheet.error(
                place,
                &format!(
                    "this column has more different values than the limit of {}",
                    thousands(VALUE_LIMIT)
                ),
            );
            return Err(
                error.hint(format!("give it in larger units, or leave it out with --ignore {}", self.name))
            );
        }
        Ok(number)
    }

    #[cold]
    fn read_slowly(&mut self, sheet: &Sheet<impl Read>, place: usize, rounds: bool) -> Result<i64> {
        let text = sheet.text(place)?;
        let refusal =
            |cause: &str, hint: &str| sheet.error(place, &format!("`{}` {cause}", shorten(text))).hint(hint);
        let stray = || {
            refusal(
                "is no number, as others in its column are",
                &format!("mend it, or leave the column out with --ignore {}", self.name),
            )
        };
        match cell::read(text, sheet.separator) {
            Reading::Number(number) if number.fract() == 0.0 || rounds => {
                self.take(number.round() as i64, sheet, place)
            }
            Reading::Number(_) => Err(refusal(
                "is not a whole number",
                &format!(
                    "add --round, give it in smaller units, or leave it out with --ignore {}",
                    self.name
                ),
            )),
            Reading::Ambiguous => {
                Err(refusal("could have a decimal mark or a thousands mark", "save the numbers with neither"))
            }
            Reading::TooLarge => Err(refusal(
                "is over the limit of 15 digits",
                &format!("leave the column out with --ignore {}", self.name),
            )),
            Reading::Word if self.has_numbers => Err(stray()),
            Reading::Word => {
                let (folded, first) = (fold(text), self.first_word.is_none().then(stray));
                self.first_word = self.first_word.take().or(first);
                let word = self.words.iter().position(|word| fold(word) == folded).unwrap_or_else(|| {
                    self.words.push(text.to_owned());
                    self.words.len() - 1
                });
                self.is_label = self.words.len() > Truth::FEW_VALUES;
                Ok(word as i64)
            }
        }
    }
}
