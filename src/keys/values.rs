//! The plain kinds of value that a declaration starts from.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::declaration::Declaration;
use super::key::Shape;
use crate::input::Node;

/// A name or a title, within the limit on names.
pub fn text() -> Declaration<String> {
    Declaration::new(Shape::Text, |node| node.name().map(str::to_owned))
}

/// A text of any length.
pub fn long_text() -> Declaration<String> {
    Declaration::new(Shape::Text, |node| node.text().map(str::to_owned))
}

pub fn flag() -> Declaration<bool> {
    Declaration::new(Shape::Flag, Node::flag)
}

pub fn whole<T>(allowed: RangeInclusive<T>) -> Declaration<T>
where
    T: TryFrom<i64> + TryInto<i64> + PartialOrd + Display + Copy + Send + Sync + 'static,
{
    let widen = |end: &T| (*end).try_into().unwrap_or(i64::MAX);
    let shape = Shape::Whole(widen(allowed.start())..=widen(allowed.end()));
    Declaration::new(shape, move |node| node.whole(allowed.clone()))
}

pub fn number(allowed: RangeInclusive<f64>) -> Declaration<f64> {
    Declaration::new(Shape::Number(allowed.clone()), move |node| node.number(allowed.clone()))
}

/// Above 0 and up to 1, written as a percentage or a fraction.
pub fn share() -> Declaration<f64> {
    Declaration::new(Shape::Share, Node::share)
}

/// One of these words, read as its position among them.
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> Declaration<usize> {
    let words: Vec<String> = words.into_iter().map(str::to_owned).collect();
    Declaration::new(Shape::Word(words.clone()), move |node| node.word(words.iter().map(String::as_str)))
}

/// A value that is read later, by code that needs other keys or the game's numbers for it.
pub fn unread(shape: Shape) -> Declaration<Node> {
    Declaration::new(shape, |node| Ok(node.clone()))
}

/// The name of an entry of the table at `path` in the built-in `rules`. House rules may add entries, so
/// the name is looked up later.
pub fn name_from(rules: &Node, path: &[&str]) -> Declaration<Node> {
    unread(Shape::Name(rules.entries_at(path).map(|entry| entry.key().to_owned()).collect()))
}
