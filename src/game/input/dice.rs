//! An input whose value is a whole number, or like dice and a modifier: `3`, `D6`, `2D3+1`.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::input::{Node, Result, whole_number};
use crate::text::{join, narrow};

/// What such an input allows.
#[derive(Clone, Debug)]
pub struct DiceLimits {
    /// In place of dice.
    pub number: RangeInclusive<i64>,
    pub count: RangeInclusive<i64>,
    /// Empty for any.
    pub sides: Vec<i64>,
    pub modifier: RangeInclusive<i64>,
}

/// A whole number has no dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiceValue {
    pub count: i64,
    pub sides: i64,
    pub modifier: i64,
}

impl DiceLimits {
    const ANY_SIDES: RangeInclusive<i64> = 2..=1000;

    /// Any dice that a rulebook is likely to have.
    pub fn or_number(number: RangeInclusive<i64>) -> Self {
        Self { number, count: 1..=100, sides: Vec::new(), modifier: -100..=100 }
    }

    pub(super) fn read(&self, node: &Node) -> Result<DiceValue> {
        let value = node.as_text().and_then(DiceValue::parse).filter(|value| self.allows(value));
        value.ok_or_else(|| {
            node.refusal().hint(format!("use {}, or {}", span(&self.number), self.dice_wording()))
        })
    }

    fn allows(&self, &DiceValue { count, sides, modifier }: &DiceValue) -> bool {
        let has_its_sides = if self.sides.is_empty() {
            Self::ANY_SIDES.contains(&sides)
        } else {
            self.sides.contains(&sides)
        };
        match count {
            0 => self.number.contains(&modifier),
            _ => self.count.contains(&count) && has_its_sides && self.modifier.contains(&modifier),
        }
    }

    pub(super) fn dice_wording(&self) -> String {
        let dice = match self.sides.is_empty() {
            true => "dice".to_owned(),
            false => join(self.sides.iter().map(|sides| format!("D{sides}")), "or"),
        };
        let example = DiceValue { count: 2, sides: self.sides.last().copied().unwrap_or(6), modifier: 1 };
        let example = DiceValue {
            count: example.count.min(*self.count.end()).max(*self.count.start()),
            modifier: example.modifier.min(*self.modifier.end()).max(*self.modifier.start()),
            ..example
        };
        format!("{} {dice} plus {}, as in {example}", span(&self.count), span(&self.modifier))
    }
}

fn span(range: &RangeInclusive<i64>) -> String {
    format!("{} to {}", range.start(), range.end())
}

impl DiceValue {
    pub fn parse(typed: &str) -> Option<Self> {
        let text = narrow(typed).to_lowercase().replace(['−', '–'], "-");
        let Some((count, rest)) = text.split_once('d') else {
            return Some(Self { count: 0, sides: 1, modifier: whole_number(&text)? });
        };
        let digits =
            |text: &str| text.trim().parse::<u32>().ok().filter(|_| !text.contains('+')).map(i64::from);
        let (sides, modifier) = match rest.split_once(['+', '-']) {
            Some((sides, size)) => (sides, if rest.contains('-') { -digits(size)? } else { digits(size)? }),
            None => (rest, 0),
        };
        let count = if count.trim().is_empty() { 1 } else { digits(count).filter(|&count| count > 0)? };
        Some(Self { count, sides: digits(sides)?, modifier })
    }

    pub(super) fn to_json(self) -> Value {
        if self.count == 0 { self.modifier.into() } else { self.to_string().into() }
    }
}

impl std::fmt::Display for DiceValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let count = if self.count == 1 { String::new() } else { self.count.to_string() };
        let modifier = if self.modifier == 0 { String::new() } else { format!("{:+}", self.modifier) };
        write!(f, "{count}D{}{modifier}", self.sides)
    }
}
