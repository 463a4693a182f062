//! A doctrine card: a few lines that say how a side makes its choices. For each question it is a decision list, of
//! which the first rule that applies is followed.

mod actions;
mod check;
mod example;
mod features;
mod grid;
mod learning;
mod neighbours;
mod reading;
mod rules;
mod situation;
#[cfg(test)]
mod tests;
mod wording;

pub use check::Seen;
pub use example::{Example, Payoffs, resample};
pub use grid::choice_grids;
pub use learning::{learn, refine};
pub use neighbours::neighbours;
pub use reading::at_line;
pub use situation::{Fact, ListFacts, ORDINALS, Situation};
pub use wording::{HOW_TO_FOLLOW, heading, plain_heading, title};

use self::situation::are_same_words;
use super::procedure::decisions::Play;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub question: String,
    pub rules: Vec<Rule>,
}

/// It applies if its action is on offer, and all its tests hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub action: Action,
    pub tests: Vec<Test>,
    /// The line that it was read from, counted from 0.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Option(String),
    First,
    /// Of options that are numbers.
    Highest,
    Lowest,
    /// A die, with how many of its faces each option has.
    Roll(Vec<(String, u32)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Word {
        fact: String,
        word: String,
        is_negated: bool,
    },
    /// Compares two sums.
    Number {
        left: Vec<Term>,
        relation: Relation,
        right: Vec<Term>,
    },
}

/// A multiple of a fact, or a plain number.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub weight: f64,
    pub fact: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    AtLeast,
    AtMost,
    MoreThan,
    LessThan,
    Equal,
    NotEqual,
}

impl Card {
    /// The card that says to take the first option, at the questions of another.
    pub fn of_first_options(other: Option<&Self>, lines: usize) -> Self {
        let rules = vec![Rule { action: Action::First, tests: Vec::new(), line: 0 }];
        let sections = other.into_iter().flat_map(|card| &card.sections).take(lines);
        Self {
            sections: sections
                .map(|own| Section { question: own.question.clone(), rules: rules.clone() })
                .collect(),
        }
    }

    /// Where no rule applies, it takes the first option.
    pub fn play(&self, situation: &Situation) -> Play {
        self.rule_that_applies(situation).map_or(Play::FIRST, |(_, play)| play)
    }

    /// The names that its tests use.
    pub fn facts(&self) -> impl Iterator<Item = &str> {
        let rules = self.sections.iter().flat_map(|section| &section.rules);
        rules.flat_map(|rule| &rule.tests).flat_map(|test| {
            // A word may be the name of another number.
            let word = if let Test::Word { word, .. } = test { Some(word.as_str()) } else { None };
            test.facts().into_iter().chain(word)
        })
    }

    pub fn rule_that_applies(&self, situation: &Situation) -> Option<(&Rule, Play)> {
        let sections = self.sections.iter().filter(|section| section.question == *situation.question);
        let rules = sections.flat_map(|section| &section.rules);
        let mut holding = rules.filter(|rule| rule.tests.iter().all(|test| test.holds(situation)));
        holding.find_map(|rule| Some((rule, rule.action.play(situation)?)))
    }
}

impl Action {
    /// `None` if it is not on offer.
    pub fn play(&self, situation: &Situation) -> Option<Play> {
        let options = &situation.options;
        let named = |name: &str| {
            let exact = options.iter().position(|option| **option == *name);
            exact.or_else(|| options.iter().position(|option| are_same_words(option, name)))
        };
        let extreme = |sign: f64| {
            let numbers: Vec<f64> =
                options.iter().map(|option| option.parse().ok()).collect::<Option<_>>()?;
            (0..numbers.len())
                .min_by(|&one, &other| (sign * numbers[one]).total_cmp(&(sign * numbers[other])))
        };
        match self {
            Self::Option(name) => named(name).map(Play::Option),
            Self::First => Some(Play::FIRST),
            Self::Highest => extreme(-1.0).map(Play::Option),
            Self::Lowest => extreme(1.0).map(Play::Option),
            Self::Roll(faces) => {
                let sides: u32 = faces.iter().map(|(_, count)| count).sum();
                let mut shares = vec![0.0; options.len()];
                for (name, count) in faces {
                    shares[named(name)?] += f64::from(*count) / f64::from(sides);
                }
                Some(Play::from_shares(shares))
            }
        }
    }
}

impl Test {
    /// A test of a fact that is not there never holds.
    pub fn holds(&self, situation: &Situation) -> bool {
        match self {
            Self::Word { fact, word, is_negated } => match situation.fact(fact) {
                Some(Fact::Word(own)) => are_same_words(own, word) != *is_negated,
                Some(own) => match own.number().zip(other_number(situation, word)) {
                    Some((own, other)) => Relation::Equal.holds(own, other) != *is_negated,
                    None => *is_negated,
                },
                None => false,
            },
            Self::Number { left, relation, right } => {
                let amount = |term: &Term| match &term.fact {
                    Some(fact) => Some(term.weight * situation.fact(fact)?.number()?),
                    None => Some(term.weight),
                };
                let [left, right] = [left, right].map(|terms| terms.iter().map(amount).sum::<Option<f64>>());
                left.zip(right).is_some_and(|(left, right)| relation.holds(left, right))
            }
        }
    }

    /// "At least" and "at most" the same amount make one test. Any others stay apart.
    fn joined(self, other: Self) -> Result<Self, (Self, Self)> {
        use Relation::{AtLeast, AtMost, Equal};
        match (&self, &other) {
            (
                Self::Number { left, relation: one @ (AtLeast | AtMost), right },
                Self::Number { left: other_left, relation: other @ (AtLeast | AtMost), right: other_right },
            ) if one != other && (left, right) == (other_left, other_right) => {
                Ok(Self::Number { left: left.clone(), relation: Equal, right: right.clone() })
            }
            _ => Err((self, other)),
        }
    }

    fn facts(&self) -> Vec<&str> {
        match self {
            Self::Word { fact, .. } => vec![fact],
            Self::Number { left, right, .. } => {
                left.iter().chain(right).filter_map(|term| term.fact.as_deref()).collect()
            }
        }
    }
}

/// In "attackers is defenders", the word names a number.
fn other_number(situation: &Situation, word: &str) -> Option<f64> {
    situation.fact(&Situation::name_of_word(word))?.number()
}

impl Relation {
    fn holds(self, left: f64, right: f64) -> bool {
        /// So that 0.7 × 10 is 7.
        const ROUNDING: f64 = 1e-12;
        let is_equal = (left - right).abs() <= ROUNDING * left.abs();
        match self {
            Self::AtLeast => is_equal || left > right,
            Self::AtMost => is_equal || left < right,
            Self::MoreThan => !is_equal && left > right,
            Self::LessThan => !is_equal && left < right,
            Self::Equal => is_equal,
            Self::NotEqual => !is_equal,
        }
    }
}
