//! What a side can see when it makes a choice.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::text::{QUOTES, minus};

/// What the items of a list are called. Later ones are not shown.
pub const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

#[derive(Clone, Debug)]
pub struct Situation {
    pub question: Arc<str>,
    pub options: Vec<Arc<str>>,
    /// Each with its name, in small letters and with single spaces.
    pub facts: Vec<(Arc<str>, Fact)>,
    /// In the order of their facts.
    pub lists: Vec<ListFacts>,
}

/// The facts that tell all of one short list: first its items, and then its total and its length.
#[derive(Clone, Debug)]
pub struct ListFacts {
    pub name: Arc<str>,
    pub facts: Range<usize>,
    pub items: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Number(f64),
    /// A counter that is this or more.
    AtLeast(f64),
    Word(Arc<str>),
}

impl Fact {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) | Self::AtLeast(number) = *self { Some(number) } else { None }
    }

    fn text(&self) -> String {
        match self {
            Self::Number(number) => minus((number * 100.0).round() / 100.0),
            Self::AtLeast(number) => format!("{} or more", minus(number)),
            Self::Word(word) => word.to_string(),
        }
    }
}

impl Situation {
    /// The form in which a fact is named.
    pub fn fact_name(typed: &str) -> String {
        typed.to_lowercase().replace(QUOTES, "").replace('_', " ").split_whitespace().join(" ")
    }

    /// The same, for a word that may start with an article.
    pub fn name_of_word(word: &str) -> String {
        let name = Self::fact_name(word);
        name.strip_prefix("the ").map_or(name.clone(), str::to_owned)
    }

    pub fn fact(&self, name: &str) -> Option<&Fact> {
        self.facts.iter().find(|(own, _)| **own == *name).map(|(_, fact)| fact)
    }

    /// Its facts in a line, with each short list as one.
    pub fn summary(&self) -> String {
        const MOST_FACTS: usize = 24;
        (0..self.facts.len()).filter_map(|index| self.shown(index)).take(MOST_FACTS).join(", ")
    }

    /// A list is shown in place of its first fact, and its others are left out.
    fn shown(&self, index: usize) -> Option<String> {
        if let Some(list) = self.lists.iter().find(|list| list.facts.contains(&index)) {
            let mut items = self.facts[list.facts.start..][..list.items].iter().map(|(_, item)| item.text());
            return (index == list.facts.start).then(|| format!("{} [{}]", list.name, items.join(", ")));
        }
        let (name, fact) = &self.facts[index];
        let gap = if matches!(fact, Fact::Word(_)) { ": " } else { " " };
        Some(format!("{name}{gap}{}", fact.text()))
    }
}

/// Letter case, quotation marks, and the choice of spaces or underscores, make no difference.
pub fn are_same_words(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let is_ignored = |letter: &char| letter.is_whitespace() || *letter == '_' || QUOTES.contains(letter);
        let plain = |letter| if letter == '−' { '-' } else { letter };
        text.chars().filter(move |letter| !is_ignored(letter)).map(plain).flat_map(char::to_lowercase)
    }
    one == other || letters(one).eq(letters(other))
}
