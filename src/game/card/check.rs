//! Finds the names on a card that the game does not have. A rule with such a name would silently never apply.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::reading::at_line;
use super::situation::are_same_words;
use super::{Action, Card, Fact, ORDINALS, Rule, Situation, Test};
use crate::input::{Error, Node, Result};
use crate::text::{nearest, shorten};

/// The most words that are kept of one fact, and the most options of one question.
const MOST_WORDS: usize = 200;

/// The names that have come up at each question.
#[derive(Default)]
pub struct Seen(BTreeMap<Arc<str>, SeenAtQuestion>);

#[derive(Default)]
struct SeenAtQuestion {
    options: BTreeSet<Arc<str>>,
    facts: BTreeMap<Arc<str>, SeenFact>,
}

#[derive(Default)]
struct SeenFact {
    is_ever_a_number: bool,
    words: BTreeSet<Arc<str>>,
}

fn note(words: &mut BTreeSet<Arc<str>>, word: &Arc<str>) {
    if words.len() < MOST_WORDS {
        words.insert(word.clone());
    }
}

/// A list may be longer in another fight, so one of its items stands for all.
fn without_ordinal(name: &str) -> String {
    name.split(' ').map(|word| if ORDINALS.contains(&word) { ORDINALS[0] } else { word }).join(" ")
}

impl Seen {
    pub fn add(&mut self, situation: &Situation) {
        let seen = self.0.entry(situation.question.clone()).or_default();
        situation.options.iter().for_each(|option| note(&mut seen.options, option));
        for (name, fact) in &situation.facts {
            let seen = seen.facts.entry(name.clone()).or_default();
            match fact {
                Fact::Word(word) => note(&mut seen.words, word),
                _ => seen.is_ever_a_number = true,
            }
        }
    }

    /// An option or a word may come up only in a larger fight, so it is enough that the rules' text has it.
    pub fn check(&self, card: &Card, lines: &[Node], is_in_rules: &dyn Fn(&str) -> bool) -> Result<()> {
        for section in &card.sections {
            let Some(seen) = self.0.get(section.question.as_str()) else { continue };
            for rule in &section.rules {
                seen.check(rule, is_in_rules).map_err(|error| at_line(&lines[rule.line], error))?;
            }
        }
        Ok(())
    }
}

impl SeenAtQuestion {
    fn check(&self, rule: &Rule, is_in_rules: &dyn Fn(&str) -> bool) -> Result<()> {
        let is_among = |word: &str, words: &BTreeSet<Arc<str>>| {
            words.iter().any(|own| are_same_words(own, word) || is_alike_but_for_numbers(own, word))
                || is_in_rules(word)
        };
        let choices = |error: Error, word: &str, words: &BTreeSet<Arc<str>>| {
            error.choices(word, words.iter().map(|own| &**own))
        };
        let options = match &rule.action {
            Action::Option(option) => vec![option],
            Action::Roll(faces) => faces.iter().map(|(option, _)| option).collect(),
            Action::Highest | Action::Lowest
                if self.options.iter().all(|option| option.parse::<f64>().is_err()) =>
            {
                return Err(choices(Error::new("the options are not numbers"), "", &self.options));
            }
            _ => Vec::new(),
        };
        if let Some(unknown) = options.into_iter().find(|option| !is_among(option, &self.options)) {
            return Err(choices(
                Error::new(format!("`{}` is no option", shorten(unknown))),
                unknown,
                &self.options,
            ));
        }
        for (test, name) in
            rule.tests.iter().flat_map(|test| test.facts().into_iter().map(move |name| (test, name)))
        {
            let fact = self.fact(name)?;
            match test {
                Test::Word { word, .. }
                    if fact.is_ever_a_number
                        && self
                            .fact(&Situation::name_of_word(word))
                            .is_ok_and(|other| other.is_ever_a_number) => {}
                Test::Word { word, .. } if fact.words.is_empty() => {
                    let error = Error::new(format!("`{name}` is a number, and never `{}`", shorten(word)));
                    let hint = format!(
                        "write a test such as: {name} is 3 or more, or: {name} is at least 3 and {name} is at most 4"
                    );
                    return Err(match nearest(word, self.facts.keys().map(|own| &**own)) {
                        Some(near) => error.hint(format!("did you mean `{near}`?")),
                        None => error.hint(hint),
                    });
                }
                Test::Word { word, .. }
                    if !is_among(word, &fact.words)
                        && !["yes", "no"].iter().any(|flag| are_same_words(flag, word)) =>
                {
                    return Err(choices(
                        Error::new(format!("`{name}` is never `{}`", shorten(word))),
                        word,
                        &fact.words,
                    ));
                }
                Test::Number { .. } if !fact.is_ever_a_number => {
                    return Err(choices(
                        Error::new(format!("`{name}` is a word, and not a number")),
                        "",
                        &fact.words,
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn fact(&self, name: &str) -> Result<&SeenFact> {
        let alike = || {
            self.facts
                .iter()
                .find(|(own, _)| without_ordinal(own) == without_ordinal(name))
                .map(|(_, fact)| fact)
        };
        self.facts.get(name).or_else(alike).ok_or_else(|| {
            let error =
                Error::new(format!("nothing that bears on this choice is called `{}`", shorten(name)));
            error.choices(name, self.facts.keys().map(|own| &**own))
        })
    }
}

/// Such as "3 tanks" and "12 tanks".
fn is_alike_but_for_numbers(one: &str, other: &str) -> bool {
    let is_of_a_number = |letter: char| letter.is_ascii_digit() || "-−.".contains(letter);
    let [plain, other_plain] = [one, other].map(|text| text.replace(is_of_a_number, ""));
    plain != one && other_plain != other && are_same_words(&plain, &other_plain)
}
