//! Writes a card's lines. `reading` reads them back.

use itertools::Itertools;

use super::{Action, Card, Relation, Rule, Section, Term, Test};
use crate::input::number;
use crate::text::{QUOTES, capital, fold_characters, minus, narrow};

/// The actions that name no option.
pub const FIXED_ACTIONS: [(&str, Action); 3] =
    [("the first option", Action::First), ("the highest", Action::Highest), ("the lowest", Action::Lowest)];

/// The words that stand before the right-hand side. The relation that has none comes last.
pub const RELATIONS: [(&str, Relation); 6] = [
    ("at least", Relation::AtLeast),
    ("at most", Relation::AtMost),
    ("more than", Relation::MoreThan),
    ("less than", Relation::LessThan),
    ("not", Relation::NotEqual),
    ("", Relation::Equal),
];

/// The words that may stand after a plain number in their place.
pub const BOUNDS: [(&str, Relation); 2] = [("or more", Relation::AtLeast), ("or less", Relation::AtMost)];

/// The words that have a meaning of their own in a test, and those that have one in an action.
const TEST_WORDS: [&str; 20] = [
    "if", "when", "unless", "and", "is", "are", "not", "or", "the", "at", "than", "-", "−", "–", "x", "more",
    "less", "fewer", "least", "most",
];
const ACTION_WORDS: [&str; 8] = ["if", "when", "unless", "otherwise", "else", "then", "the", "a"];

/// It follows an action that may not be on offer, and is no test.
pub const IF_ON_OFFER: &str = "if you can";

pub const HOW_TO_FOLLOW: &str = "At each choice, follow the first line that applies, and whose option is on offer. If there is none, take the first option.";

/// A user's name as it is shown.
fn plain_name(text: &str) -> String {
    text.replace(QUOTES, "").replace('_', " ").split_whitespace().join(" ")
}

/// The same, in quotation marks if it could be taken for the card's own words.
fn name(text: &str, keywords: &[&str]) -> String {
    let plain = plain_name(text);
    let has_keyword = plain.split(' ').any(|word| keywords.contains(&word.to_lowercase().as_str()));
    let has_signs = narrow(&plain)
        .contains([';', ',', ':', '?', '<', '>', '=', '≤', '≥', '*', '×', '+', '/', '÷', '→'])
        || plain.ends_with('.');
    if has_keyword || has_signs || plain.is_empty() { format!("“{plain}”") } else { plain }
}

impl Action {
    pub fn wording(&self) -> String {
        match self {
            Self::Option(option) => name(option, &ACTION_WORDS),
            Self::Roll(faces) => {
                // Faces and options that are both numbers would run together.
                let has_numbers = faces.iter().any(|(option, _)| !option.starts_with(char::is_alphabetic));
                let gap = if has_numbers { " → " } else { " " };
                let mut last = 0;
                let mut ranges = faces.iter().map(|(option, count)| {
                    let first = last + 1;
                    last += count;
                    let range = if *count == 1 { first.to_string() } else { format!("{first}–{last}") };
                    format!("{range}{gap}{}", name(option, &ACTION_WORDS))
                });
                let ranges = ranges.join(", ");
                format!("{ranges} on a d{last}")
            }
            fixed => {
                FIXED_ACTIONS.iter().find(|(_, own)| own == fixed).map_or("", |(words, _)| words).to_owned()
            }
        }
    }
}

fn sum(terms: &[Term]) -> String {
    let mut text = String::new();
    for Term { weight, fact } in terms {
        let weight = if text.is_empty() {
            *weight
        } else {
            text += if *weight < 0.0 { " − " } else { " + " };
            weight.abs()
        };
        text += &match fact {
            Some(fact) if weight == 1.0 => fact_wording(fact),
            Some(fact) => format!("{} × {}", minus(weight), fact_wording(fact)),
            None => minus(weight),
        };
    }
    text
}

fn word_wording(word: &str) -> String {
    if number(word).is_some() { format!("“{word}”") } else { name(word, &TEST_WORDS) }
}

/// An item of a list takes an article, which is no part of its name.
fn fact_wording(fact: &str) -> String {
    let is_item = fact.split_once(' ').is_some_and(|(first, _)| super::ORDINALS.contains(&first));
    if is_item { format!("the {}", word_wording(fact)) } else { word_wording(fact) }
}

impl Test {
    fn wording(&self) -> String {
        match self {
            Self::Word { fact, word, is_negated } => {
                format!(
                    "{} is {}{}",
                    fact_wording(fact),
                    if *is_negated { "not " } else { "" },
                    word_wording(word)
                )
            }
            Self::Number { left, relation, right } => {
                let words = |all: &[(&'static str, Relation)]| {
                    all.iter().find(|(_, own)| own == relation).map(|&(words, _)| words)
                };
                let right = match (&right[..], words(&BOUNDS)) {
                    ([Term { fact: None, .. }], Some(bound)) => format!("{} {bound}", sum(right)),
                    _ => format!("{} {}", words(&RELATIONS).unwrap_or_default(), sum(right)),
                };
                format!("{} is {}", sum(left), right.trim_start())
            }
        }
    }
}

impl Rule {
    fn wording(&self) -> String {
        match &self.tests[..] {
            [] => self.action.wording(),
            tests => {
                format!("{} if {}", self.action.wording(), tests.iter().map(Test::wording).join(" and "))
            }
        }
    }
}

pub fn title(side: &str) -> String {
    format!("Card for {}", side.replace('_', " "))
}

/// A question as it stands at the start of its first line.
pub fn heading(question: &str) -> String {
    let question = capital(question.trim().trim_end_matches(['.', ':']));
    if question.ends_with('?') { question } else { question + ":" }
}

/// The form in which headings are told apart.
pub fn plain_heading(heading: &str) -> String {
    fold_characters(heading).split_whitespace().collect()
}

impl Section {
    /// A rule with no tests shares the line before it.
    fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (place, rule) in self.rules.iter().enumerate() {
            let mut wording = rule.wording();
            if rule.tests.is_empty() && place + 1 < self.rules.len() {
                wording += &format!(" {IF_ON_OFFER}");
            }
            match lines.last_mut() {
                None => lines.push(format!("{} {}", heading(&self.question), capital(&wording))),
                Some(line) if rule.tests.is_empty() => *line += &format!("; otherwise {wording}"),
                Some(_) => lines.push(capital(&wording)),
            }
        }
        lines.into_iter().map(|line| line + ".").collect()
    }
}

impl Card {
    pub fn lines(&self) -> Vec<String> {
        self.sections.iter().flat_map(Section::lines).collect()
    }
}
