//! A boat's three ratings, and the classes that have them.

use std::fmt;

use crate::input::{Node, Result};
use crate::keys::{Declaration, Shape};
use crate::text::fold;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    pub attack: i32,
    pub defense: i32,
    pub tactical: i32,
}

impl Rating {
    /// The most that any of the three can be.
    pub const HIGHEST: usize = 9;

    /// Reads "4-2-3", with other separators or none.
    fn parse(text: &str) -> Option<Self> {
        let digits = text.chars().filter(|mark| !" -–−/.,".contains(*mark));
        let digits = digits.map(|digit| digit.to_digit(10).filter(|&digit| digit > 0).map(u32::cast_signed));
        let [attack, defense, tactical] = digits.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        // Two digits together, as in "12-3", are a rating over 9 rather than two ratings.
        let groups =
            text.split(|mark: char| !mark.is_ascii_digit()).filter(|group| !group.is_empty()).count();
        (groups != 2).then_some(Self { attack, defense, tactical })
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.attack, self.defense, self.tactical)
    }
}

const RATING_HINT: &str = "use attack-defense-tactical, each from 1 to 9, as in \"4-2-3\"";

/// Each class's name and rating.
#[derive(Clone)]
pub struct Classes(Vec<(String, Rating)>);

impl Classes {
    pub(super) fn declare() -> Declaration<Self> {
        let class = |entry: &Node| {
            let rating =
                entry.as_text().and_then(Rating::parse).ok_or_else(|| entry.refusal().hint(RATING_HINT))?;
            Ok((entry.key().to_owned(), rating))
        };
        Declaration::new(Shape::Text, class).by_name().map(|classes| Self(classes.into_values().collect()))
    }

    /// Reads a rating or a class, and gives the class's name if it was one.
    pub fn boat(&self, node: &Node) -> Result<(Rating, Option<String>)> {
        let text = node.as_text().unwrap_or_default();
        let folded = fold(text);
        let name = folded.strip_prefix("type_").unwrap_or(&folded);
        let exactly = self.0.iter().find(|(class, _)| [name, &folded].contains(&fold(class).as_str()));
        let but_for_spaces = || self.0.iter().find(|(class, _)| fold(class) == name.replace('_', ""));
        if let Some((class, rating)) = exactly.or_else(but_for_spaces) {
            return Ok((*rating, Some(class.clone())));
        }
        Rating::parse(text).map(|rating| (rating, None)).ok_or_else(|| {
            match text.contains(char::is_alphabetic) {
                true => node.refusal().choices(text, self.0.iter().map(|(class, _)| class.as_str())),
                false => node.refusal().hint(format!("{RATING_HINT}, or a class, as in \"VIIC\"")),
            }
        })
    }

    /// The classes that have this rating.
    pub fn rated(&self, rating: Rating) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, own)| *own == rating).map(|(class, _)| class.as_str())
    }
}
