//! One column of results: whole numbers, or a few words.

use std::io::Read;

use unicode_normalization::UnicodeNormalization;

use super::cell::{self, Reading};
use super::sheet::Sheet;
use crate::input::{Error, Result};
use crate::tables::SourceOdds;
use crate::text::{fold, shorten, thousands};

/// The most tallies that a column may need: one for each different number in each case.
const VALUE_LIMIT: u64 = 5_000_000;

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
    /// The first and last numbers, and how many there have been. None once they have stopped counting up.
    counting: Option<(i64, i64, u64)>,
    /// Whether it has proved to name or number the rows, and is no longer read.
    is_label: bool,
}

impl Column {
    pub fn new(heading: &str) -> Self {
        Self {
            is_label: false,
            name: fold(heading),
            heading: heading.to_owned(),
            words: Vec::new(),
            first_word: None,
            has_numbers: false,
            values: 0,
            counting: Some((0, 0, 0)),
        }
    }

    /// Whether it is no result, but only tells the rows apart.
    pub fn is_label(&self) -> bool {
        self.is_label || self.counting.is_some_and(|counting| counting.2 >= COUNTING_PROOF)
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
        if let Some((first, last, run)) = self.counting {
            // A count may start again, as in the next file or case.
            let goes_on =
                run == 0 || number == last + 1 || number == first && (0..=1).contains(&first) && last >= 9;
            self.counting = goes_on.then_some((if run == 0 { number } else { first }, number, run + 1));
            self.is_label = self.name == "trial" || run > 1000;
        }
        if self.values > VALUE_LIMIT {
            let error = sheet.error(
                place,
                &format!(
                    "this column's different values, counted for each case, pass the limit of {}",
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
        let text = &sheet.text(place)?.nfkc().collect::<String>();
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
                self.is_label = self.words.len() > SourceOdds::FEW_VALUES;
                Ok(word as i64)
            }
        }
    }
}
