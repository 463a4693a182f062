//! The kinds of input, and how each is read.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::nouns::{counts_in_text, find_noun, listed_words};
use super::{DiceLimits, Labels};
use crate::input::{Node, Result};
use crate::keys::{self, Declaration, Shape};
use crate::sorting::SharedSorted;
use crate::text::shorten;

#[derive(Clone, Debug)]
pub enum InputKind {
    Flag,
    Whole(RangeInclusive<i64>),
    Decimal(RangeInclusive<f64>),
    /// One of these words.
    Word(Vec<String>),
    /// A whole number, or text such as `D6+1`.
    Dice(DiceLimits),
    /// A count of each kind. A kind that is left out has the least.
    Counts {
        kinds: Vec<String>,
        allowed: RangeInclusive<i64>,
        /// A kind may be typed as it is shown.
        labels: Arc<Labels>,
    },
    /// These words in any order. Those left out come last.
    Order(Vec<String>),
    /// Any of these words. They are kept in this order.
    Set(Vec<String>),
    /// A field that is left out has its default.
    Record(Vec<InputField>),
    List {
        fields: Vec<InputField>,
        length: RangeInclusive<usize>,
    },
}

/// An input, or a field of a record.
#[derive(Clone, Debug)]
pub struct InputField {
    pub name: String,
    pub help: String,
    pub kind: InputKind,
    pub default: Value,
}

impl InputField {
    pub(super) fn declaration(&self) -> Declaration<Value> {
        self.kind.declaration().default(self.default.clone()).named(&self.name, &self.help)
    }
}

impl InputKind {
    /// Those of an army. Any other input has none.
    pub fn unit_kinds(&self) -> &[String] {
        if let Self::Counts { kinds, .. } = self { kinds } else { &[] }
    }

    /// Whether it is a number or an army.
    pub fn can_be_a_side(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Decimal(_) | Self::Counts { .. })
    }

    pub fn declaration(&self) -> Declaration<Value> {
        match self.clone() {
            Self::Flag => keys::flag().map(Value::from),
            Self::Whole(allowed) => whole(allowed),
            Self::Decimal(allowed) => decimal(allowed),
            Self::Word(words) => keys::one_of(as_strs(&words)).map(move |index| words[index].as_str().into()),
            Self::Dice(limits) => {
                let shape = Shape::Whole(limits.number.clone()).or(Shape::Dice(limits.dice_wording()));
                Declaration::new(shape, move |node| Ok(limits.read(node)?.to_json()))
            }
            Self::Counts { kinds, allowed, labels } => counts(kinds, allowed, labels),
            Self::Order(words) => {
                word_list(words, |listed, all| listed.into_iter().chain(0..all).unique().collect())
            }
            Self::Set(words) => word_list(words, |listed, _| listed.into_iter().shared_sorted().collect()),
            Self::Record(fields) => record(fields),
            Self::List { fields, length } => {
                let (item, wanted) = (record(fields), format!("{} to {}", length.start(), length.end()));
                let list = item.list(length, wanted).map(Value::from);
                let shape = list.key().shape.clone();
                Declaration::new(shape, move |node| match listed_words(node).is_empty() {
                    true => list.read(&node.with_json(&Value::Array(Vec::new()))),
                    false => list.read(node),
                })
            }
        }
    }
}

fn as_strs(words: &[String]) -> impl Iterator<Item = &str> + Clone {
    words.iter().map(String::as_str)
}

/// A roll that is needed may be written as on a unit's card: `3+`, or `4++`.
fn whole(allowed: RangeInclusive<i64>) -> Declaration<Value> {
    let number = keys::whole(allowed).map(Value::from);
    Declaration::new(number.key().shape.clone(), move |node| {
        let without_plus =
            node.as_text().and_then(|text| number.read(&node.with_text(text.trim_end_matches('+'))).ok());
        without_plus.map_or_else(|| number.read(node), Ok)
    })
}

/// It may have a decimal comma, unless that could mark thousands.
fn decimal(allowed: RangeInclusive<f64>) -> Declaration<Value> {
    Declaration::new(Shape::Number(allowed.clone()), move |node| {
        let with_point = match node.as_text().and_then(|text| text.split_once(',')) {
            Some((whole, decimals)) if decimals.len() != 3 => node.with_text(format!("{whole}.{decimals}")),
            _ => node.clone(),
        };
        let number = with_point.number(allowed.clone())?;
        Ok(if number.fract() == 0.0 { Value::from(number as i64) } else { Value::from(number) })
    })
}

fn counts(kinds: Vec<String>, allowed: RangeInclusive<i64>, labels: Arc<Labels>) -> Declaration<Value> {
    let count = keys::whole(allowed.clone()).default(*allowed.start());
    let shape = keys::table_of(&as_strs(&kinds).collect_vec(), |_| count.clone()).into_shape();
    // A script spells its kinds as it likes, so they are matched as words and not as keys.
    Declaration::new(shape, move |node| {
        let find_kind = |typed: &str| labels.find_kind(typed, &kinds);
        let entries = match node.is_table() {
            true => node.entries()?.cloned().collect(),
            false => counts_in_text(node, |typed| find_kind(typed).is_some())?,
        };
        let mut counts = vec![None; kinds.len()];
        for entry in &entries {
            let kind = find_kind(entry.key()).ok_or_else(|| {
                let error =
                    entry.key_error(format!("`{}` has no kind `{}`", node.key(), shorten(entry.key())));
                error.choices(entry.key(), as_strs(&kinds))
            })?;
            if counts[kind].replace(count.read(entry)?).is_some() {
                return Err(entry.key_error(format!("`{}` is given twice", kinds[kind])).hint("keep one"));
            }
        }
        Ok(kinds
            .iter()
            .cloned()
            .zip(counts.into_iter().map(|count| count.unwrap_or(*allowed.start())))
            .collect())
    })
}

/// `arrange` is given the positions of the words that are listed, and how many words there are.
fn word_list(words: Vec<String>, arrange: fn(Vec<usize>, usize) -> Vec<usize>) -> Declaration<Value> {
    let shape = Shape::list(Shape::Word(words.clone()), 0..=words.len());
    Declaration::new(shape, move |node| {
        let position = |word: &Node| {
            let text = word.as_text().unwrap_or_default();
            find_noun(text, &words).ok_or_else(|| word.refusal().choices(text, as_strs(&words)))
        };
        // One of the words may be `none`, or have a separator in it.
        let listed: Vec<usize> = match node.comma_separated().iter().map(position).try_collect() {
            Ok(listed) => listed,
            Err(_) => listed_words(node).iter().map(position).try_collect()?,
        };
        if let Some(&twice) = listed.iter().duplicates().next() {
            return Err(node.error(format!("`{}` is listed twice", words[twice])).hint("list each once"));
        }
        Ok(arrange(listed, words.len()).into_iter().map(|index| words[index].as_str()).collect())
    })
}

fn record(fields: Vec<InputField>) -> Declaration<Value> {
    let names = fields.iter().map(|field| field.name.clone()).collect_vec();
    let table = keys::table_of(&as_strs(&names).collect_vec(), |index| fields[index].declaration());
    table.then(move |values, _| -> Result<Value> { Ok(names.iter().cloned().zip(values).collect()) })
}
