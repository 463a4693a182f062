//! The words for pools: their names, the reasons for their rolls, and their lines in the log.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::faces::DieFaces;
use super::throw::Rolled;
use super::{FaceSet, Group, Keep, Part, Pool, Reading};
use crate::dice::Die;
use crate::sorting::SharedSort;
use crate::text::{capital, count, join, minus};

/// A die with more faces than this does not have them listed in its name.
const MOST_FACES_IN_A_NAME: usize = 12;

/// Words how often the set with an index has shown: "2 criticals".
pub(super) type CountWording<'a> = &'a dyn Fn(usize, i64) -> String;

/// A player who is asked for a roll is always given a reason.
#[inline]
pub(super) fn or_default(reason: &str) -> &str {
    if reason.is_empty() { "the fight" } else { reason }
}

pub(super) fn with_reason(reason: &str, text: String) -> String {
    if reason.is_empty() { text } else { format!("{}: {text}", capital(reason)) }
}

/// The reason for one of several like dice.
pub(super) struct DieLabel<'a> {
    pub reason: &'a str,
    pub number: u32,
    pub count: u32,
}

impl Display for DieLabel<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(or_default(self.reason))?;
        if self.count == 1 { Ok(()) } else { write!(f, ", {} of {}", self.number, self.count) }
    }
}

/// Tells a player which number to give for each face of a custom die.
pub(super) struct Legend<'a>(pub &'a DieFaces);

impl Display for Legend<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            die if die.is_plain() => Ok(()),
            DieFaces::Consecutive(die) => {
                write!(f, " (from {} to {})", minus(die.lowest), minus(die.highest()))
            }
            die => {
                let runs = die.sides().map(|side| die.face_name(side)).dedup_with_count();
                let mut last = 0;
                let mut entries = runs.map(|(length, name)| {
                    let first = last + 1;
                    last += length;
                    if length == 1 {
                        format!("{first} = {name}")
                    } else {
                        format!("{first}–{last} = {name}")
                    }
                });
                write!(f, " ({})", entries.join(", "))
            }
        }
    }
}

impl DieFaces {
    fn face_name(&self, side: usize) -> String {
        match self.symbol_faces().get(side) {
            Some(symbols) if symbols.is_empty() => "blank".to_owned(),
            Some(symbols) => symbols.join(" + "),
            None => minus(self.number(side)),
        }
    }
}

impl Display for DieFaces {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Consecutive(die @ Die { lowest: 1, .. }) => die.fmt(f),
            Self::Consecutive(Die { sides: 3, lowest: -1 }) => f.write_str("dF"),
            Self::Consecutive(die) => write!(f, "d[{} to {}]", minus(die.lowest), minus(die.highest())),
            Self::Numbers(numbers) if numbers.len() <= MOST_FACES_IN_A_NAME => {
                write!(f, "d[{}]", numbers.iter().map(minus).join(", "))
            }
            Self::Numbers(_) => write!(f, "{} with custom faces", self.rolled_as()),
            Self::Symbols(_) => write!(f, "{} with symbols", self.rolled_as()),
        }
    }
}

impl Display for Rolled<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.group.die.face_name(self.side))
    }
}

impl Display for FaceSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names = match self {
            Self::Symbols(names) => names.clone(),
            Self::Numbers(ranges) => {
                Vec::from_iter(ranges.iter().map(|range| match (*range.start(), *range.end()) {
                    (least, i64::MAX) => format!("{least} or more"),
                    (i64::MIN, most) => format!("{most} or less"),
                    (least, most) if least == most => least.to_string(),
                    (least, most) => format!("{least} to {most}"),
                }))
            }
        };
        f.write_str(&if names.is_empty() { "no face".to_owned() } else { join(names, "or") })
    }
}

impl Group {
    /// Its dice, without their rules.
    pub(super) fn dice(&self) -> String {
        if self.count == 1 { self.die.to_string() } else { format!("{}{}", self.count, self.die) }
    }

    fn dice_and_target(&self) -> String {
        match &self.target {
            Some(target) => format!("{} needing {target}", self.dice()),
            None => self.dice(),
        }
    }
}

impl Display for Group {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.dice_and_target())?;
        if let Some(reroll) = &self.reroll {
            let faces = reroll.faces.as_ref().map_or("misses".to_owned(), FaceSet::to_string);
            write!(f, " re-rolling {faces}{}", if reroll.repeats { " every time" } else { "" })?;
        }
        if let Some(explosion) = &self.explosion {
            write!(f, " exploding {}on {}", if explosion.repeats { "" } else { "once " }, explosion.faces)?;
        }
        Ok(())
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.groups[..] {
            [group] => group.fmt(f)?,
            groups => write!(f, "({})", groups.iter().join(" + "))?,
        }
        if let Some(most) = self.most_rerolls {
            write!(f, " with at most {}", count(most, "re-roll"))?;
        }
        self.keeps.iter().try_for_each(|keep| match keep {
            Keep::Highest(dice) => write!(f, " keeping the highest {dice}"),
            Keep::Lowest(dice) => write!(f, " keeping the lowest {dice}"),
            Keep::DropHighest(dice) => write!(f, " dropping the highest {dice}"),
            Keep::DropLowest(dice) => write!(f, " dropping the lowest {dice}"),
        })
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let dice = self.parts.iter().join(" + ");
        match self.modifier {
            0 => f.write_str(&dice),
            modifier if self.count() == 0 => f.write_str(&minus(modifier)),
            modifier => write!(f, "{dice} {} {}", if modifier < 0 { "−" } else { "+" }, modifier.abs()),
        }
    }
}

/// What happened to the dice of one part.
#[derive(Default)]
pub(super) struct Story<'a> {
    pub first: Vec<Rolled<'a>>,
    /// Each die, and what it became.
    pub rerolls: Vec<(Rolled<'a>, Rolled<'a>)>,
    /// Each die, and the one that it added.
    pub explosions: Vec<(Rolled<'a>, Rolled<'a>)>,
    pub dropped: Vec<Rolled<'a>>,
}

impl Story<'_> {
    /// Its line in the log, given the dice that were `kept` and their `result`.
    pub fn tell(
        &self,
        part: &Part,
        reading: &Reading,
        wording: Option<CountWording>,
        kept: &[Rolled],
        result: &[i64],
    ) -> String {
        let name = if *reading == Reading::Hits { Group::dice_and_target } else { Group::dice };
        let dice = part.groups.iter().filter(|group| group.count > 0).map(name).join(" + ");
        let ending = self.ending(part, reading, kept);
        let mut steps = Vec::new();
        if !self.rerolls.is_empty() {
            let mut changes = self.rerolls.iter().map(|(old, new)| format!("{old} as {new}"));
            steps.push(format!("re-rolls {}", changes.join(", ")));
        }
        steps.extend(
            self.explosions.iter().map(|(cause, added)| format!("{cause} explodes and adds {added}")),
        );
        let story = match &steps[..] {
            [] if kept.is_empty() => format!("{}, dropping all", self.first.iter().join(", ")),
            [] => ending,
            _ => format!("{}; {}; ends with {ending}", self.first.iter().join(", "), steps.join("; ")),
        };
        let is_obvious = kept.len() == 1 && self.dropped.is_empty();
        let score = match reading {
            Reading::Total if !is_obvious => minus(result[0]),
            Reading::Hits => count(result[0] as u64, "hit"),
            Reading::Counts(sets) if !sets.is_empty() => {
                let count = |(set, &times): (usize, &i64)| match wording {
                    Some(wording) => wording(set, times),
                    None => format!("{times} × {}", sets[set]),
                };
                join(result.iter().enumerate().map(count), "and")
            }
            _ => return format!("{dice} rolls {story}"),
        };
        format!("{dice} rolls {story}, for {score}")
    }

    /// The dice that count, and those that do not.
    fn ending(&self, part: &Part, reading: &Reading, kept: &[Rolled]) -> String {
        let list = |dice: &[Rolled]| {
            let mut dice = dice.to_vec();
            if *reading == Reading::Faces || !part.keeps.is_empty() {
                dice.shared_sort_by_key(
                    |die| if part.reads_lowest_first() { die.number() } else { -die.number() },
                );
            }
            if dice.is_empty() { "none".to_owned() } else { dice.iter().join(", ") }
        };
        match &self.dropped[..] {
            [] => list(kept),
            dropped => format!("{}, dropping {}", list(kept), list(dropped)),
        }
    }
}
