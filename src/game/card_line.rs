//! The lines of a built-in game's cards. One form both writes a line and reads it back.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::input::{Error, Node, Result, number};
use crate::text::{fold_characters, shorten};

/// A line that every built-in game takes, and that changes nothing.
pub const KEEP_DOCTRINE: &str = "Keep to the scenario's own doctrine.";

/// Stands for a number in the text of a form.
const BLANK: &str = "#";

/// A sentence that a card may have, and what it does to a `T`.
pub struct LineForm<T> {
    /// What it settles, as in "two lines say ...". A card has one line at most on each topic.
    pub topic: &'static str,
    pub text: &'static str,
    /// What each blank may be.
    pub ranges: &'static [RangeInclusive<i32>],
    pub apply: fn(&mut T, &[i32]) -> Result<()>,
}

impl<T> LineForm<T> {
    pub fn line(&self, numbers: &[i32]) -> String {
        fill(self.text, numbers)
    }

    /// The line for each of these values of its one blank.
    pub fn lines(&self, values: impl IntoIterator<Item = i32>) -> Vec<String> {
        values.into_iter().map(|value| self.line(&[value])).collect()
    }
}

/// A blank that has no number becomes `N`.
fn fill(text: &str, numbers: &[impl ToString]) -> String {
    let mut numbers = numbers.iter().map(ToString::to_string);
    let parts = text.split(BLANK).map(str::to_owned);
    Itertools::intersperse_with(parts, || numbers.next().unwrap_or("N".to_owned())).collect()
}

/// A line's words, without case or punctuation and with a blank for each number, and then the numbers.
fn words_and_numbers(line: &str) -> (String, Vec<String>) {
    let line = fold_characters(line).replace('\'', "");
    let (mut words, mut numbers) = (Vec::new(), Vec::new());
    for word in line.split(|character: char| character.is_whitespace() || ",;:!%()".contains(character)) {
        let word = word.trim_end_matches('.');
        if number(word).is_some() {
            numbers.push(word.to_owned());
            words.push(BLANK);
        } else if !word.is_empty() {
            words.push(word);
        }
    }
    (words.join(" "), numbers)
}

/// Changes `target` as each of a card's lines says.
pub fn apply_card<T>(target: &mut T, forms: &[&LineForm<T>], card: &[Node]) -> Result<()> {
    let mut topics = Vec::new();
    for line in card {
        let (words, typed_numbers) = words_and_numbers(line.text()?);
        if words == words_and_numbers(KEEP_DOCTRINE).0 {
            continue;
        }
        let Some(form) = forms.iter().find(|form| words_and_numbers(form.text).0 == words) else {
            let error = line.error(format!("`{}` is not a line that this game knows", shorten(line.text()?)));
            return Err(
                error.hint(format!("did you mean `{}`?", fill(nearest(forms, &words), &typed_numbers)))
            );
        };
        if topics.contains(&form.topic) {
            return Err(line.error(format!("two lines say {}", form.topic)).hint("keep one of them"));
        }
        topics.push(form.topic);
        let mut numbers = Vec::new();
        for (blank, range) in form.ranges.iter().enumerate() {
            let typed = typed_numbers.get(blank).map_or(BLANK, String::as_str);
            let unfit = |error: Error| {
                line.error(format!("this line cannot have the number {typed}"))
                    .hint(error.advice().unwrap_or_default())
            };
            numbers.push(line.with_text(typed).whole(range.clone()).map_err(unfit)?);
        }
        (form.apply)(target, &numbers).map_err(|error| error.at(line.place()))?;
    }
    Ok(())
}

/// The text of the first form that starts with these words, or else of the one that has the most pairs of letters in
/// common with them.
fn nearest<T>(forms: &[&LineForm<T>], words: &str) -> &'static str {
    let likeness = |text: &str| strsim::sorensen_dice(&words_and_numbers(text).0, words);
    let texts = forms.iter().map(|form| form.text);
    let completion = texts.clone().find(|text| words_and_numbers(text).0.starts_with(words));
    completion
        .or_else(|| texts.max_by(|one, other| likeness(one).total_cmp(&likeness(other))))
        .unwrap_or(KEEP_DOCTRINE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::argument;

    const FORMS: [&LineForm<Vec<i32>>; 2] = [
        &LineForm {
            topic: "when to run",
            text: "Run at #% lost, or if the enemy's die is #.",
            ranges: &[1..=100, 1..=6],
            apply: |read, numbers| {
                read.extend(numbers);
                Ok(())
            },
        },
        &LineForm { topic: "when to run", text: "Never run.", ranges: &[], apply: |_, _| Ok(()) },
    ];

    fn read(lines: &[&str]) -> Result<Vec<i32>> {
        let (mut numbers, card) = (Vec::new(), lines.iter().map(|line| argument("", "line", line)));
        apply_card(&mut numbers, &FORMS, &card.collect_vec()).map(|()| numbers)
    }

    #[test]
    fn a_line_is_read_back_whatever_its_case_spacing_and_punctuation() {
        for typed in [&FORMS[0].line(&[40, 6]), " RUN at  40 % lost or if the enemy’s die is 6"] {
            assert_eq!(read(&[typed, KEEP_DOCTRINE]).unwrap(), [40, 6]);
        }
    }

    #[test]
    fn a_bad_line_gets_a_hint() {
        let cases: [(&[&str], &str); 6] = [
            (&["Run at 40% dead or if their die is 5"], "`Run at 40% lost, or if the enemy's die is 5.`"),
            (&["Do not ever run"], "`Never run.`"),
            (&["Run at -40% lost, or if the enemy's die is 5."], "from 1 to 100"),
            (&["Run at 40% lost, or if the enemy's die is 2.5."], "from 1 to 6"),
            (&["Run at #% lost, or if the enemy's die is 2."], "from 1 to 6"),
            (&["Never run", "Run at 40% lost, or if the enemy's die is 5."], "keep one"),
        ];
        for (card, hint) in cases {
            let error = read(card).unwrap_err();
            assert!(error.advice().unwrap().contains(hint), "{error}");
        }
    }
}
