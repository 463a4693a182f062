//! Throws a pool once.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;

use super::describe::{CountWording, DieLabel, Legend, Story, or_default, with_reason};
use super::plain::total_for;
use super::{Group, Part, Pool, Reading};
use crate::dice::Dice;
use crate::input::{Error, Result};
use crate::text::{minus, signed, thousands};

/// The most re-rolls and added dice in one throw.
const MOST_EXTRA_ROLLS: u64 = 1_000_000;

/// A die on the table.
#[derive(Clone, Copy)]
pub(super) struct Rolled<'a> {
    pub group: &'a Group,
    /// The index of that group in its part.
    group_index: usize,
    pub side: usize,
}

impl Rolled<'_> {
    pub fn number(self) -> i64 {
        self.group.die.number(self.side)
    }
}

impl Pool {
    /// Throws the dice and reads them. `reason` is what a player is told of the throw, and may be empty.
    pub(crate) fn throw(
        &self,
        reading: &Reading,
        dice: &mut dyn Dice,
        reason: &str,
        log: Option<&mut dyn FnMut(String)>,
    ) -> Result<Vec<i64>> {
        self.throw_wording_counts(reading, None, dice, reason, log)
    }

    /// As [`Self::throw`]. The log gives a [`Reading::Counts`] in this wording, in place of the faces that are counted.
    pub(crate) fn throw_wording_counts(
        &self,
        reading: &Reading,
        wording: Option<CountWording>,
        dice: &mut dyn Dice,
        reason: &str,
        mut log: Option<&mut dyn FnMut(String)>,
    ) -> Result<Vec<i64>> {
        self.check_reading(reading)?;
        let mut thrower = Thrower { dice, reason, extra_rolls: 0, story: None };
        let mut result = self.read(reading, &[]);
        let parts = self.parts.iter().filter(|part| part.count() > 0);
        for part in parts.clone() {
            if *reading == Reading::Total && part.is_plain() {
                let Group { count, die, .. } = &part.groups[0];
                let total = total_for(*count, die.rolled_as().sides, thrower.dice, reason);
                result[0] += total;
                if let Some(log) = &mut log {
                    log(with_reason(reason, format!("{} rolls {total}", part.groups[0].dice())));
                }
                continue;
            }
            thrower.story = log.is_some().then(Story::default);
            let kept = thrower.throw(part)?;
            let of_part = self.read(reading, &kept);
            if let (Some(log), Some(story)) = (&mut log, &thrower.story) {
                log(with_reason(reason, story.tell(part, reading, wording, &kept, &of_part)));
            }
            match reading {
                Reading::Faces => result.extend(of_part),
                _ => result.iter_mut().zip(of_part).for_each(|(sum, number)| *sum += number),
            }
        }
        if self.modifier != 0 {
            result[0] += self.modifier;
        }
        match (reading, log) {
            (Reading::Faces, _) => self.sort_faces(&mut result),
            (Reading::Total, Some(log)) if self.modifier != 0 && self.count() > 0 => {
                log(with_reason(
                    reason,
                    format!("with {}, that makes {}", signed(self.modifier), minus(result[0])),
                ));
            }
            (Reading::Total, Some(log)) if parts.count() > 1 => {
                log(with_reason(reason, format!("that makes {}", minus(result[0]))));
            }
            _ => {}
        }
        Ok(result)
    }

    fn read(&self, reading: &Reading, kept: &[Rolled]) -> Vec<i64> {
        let sum = |score: &dyn Fn(&Rolled) -> i64| kept.iter().map(score).sum();
        match reading {
            Reading::Total => vec![sum(&|die| die.number())],
            Reading::Hits => vec![sum(&|die| die.group.hits_on(die.side))],
            Reading::Faces => {
                let value = self.face_values();
                kept.iter().map(|die| value(die.group, die.side)).collect()
            }
            Reading::Counts(sets) => {
                sets.iter().map(|set| sum(&|die| die.group.die.count_on(die.side, set))).collect()
            }
        }
    }

    /// What [`Reading::Faces`] gives for a group's side.
    pub(super) fn face_values(&self) -> impl Fn(&Group, usize) -> i64 {
        let indices: foldhash::HashMap<&[String], i64> = self.symbol_faces().zip(0..).collect();
        move |group, side| match group.die.symbol_faces().get(side) {
            Some(symbols) => indices[&symbols[..]],
            None => group.die.number(side),
        }
    }
}

impl Part {
    fn is_plain(&self) -> bool {
        let Group { die, reroll, explosion, .. } = &self.groups[0];
        self.is_open() && die.is_plain() && reroll.is_none() && explosion.is_none()
    }
}

struct Thrower<'a, 'p> {
    dice: &'a mut dyn Dice,
    reason: &'a str,
    extra_rolls: u64,
    /// What has happened to the current part, if there is a log.
    story: Option<Story<'p>>,
}

impl<'p> Thrower<'_, 'p> {
    /// The dice that are kept.
    fn throw(&mut self, part: &'p Part) -> Result<Vec<Rolled<'p>>> {
        let mut table = Vec::with_capacity(part.count() as usize);
        for (group_index, group) in part.groups.iter().enumerate() {
            for number in 1..=group.count {
                let label = DieLabel { reason: self.reason, number, count: group.count };
                table.push(Rolled { group, group_index, side: self.roll(group, format_args!("{label}")) });
            }
        }
        self.note(|story| story.first.clone_from(&table));
        self.reroll(part, &mut table)?;
        self.explode(&mut table)?;
        if !part.keeps.is_empty() {
            table.sort_by_key(|die| (Reverse(die.number()), die.group_index));
            let places = part.kept_places(table.len());
            self.note(|story| story.dropped = [&table[..places.start], &table[places.end..]].concat());
            table.truncate(places.end);
            table.drain(..places.start);
        }
        Ok(table)
    }

    fn reroll(&mut self, part: &Part, table: &mut [Rolled<'p>]) -> Result<()> {
        let mut chosen = table.iter().positions(|die| die.group.rerolls_on(die.side)).collect_vec();
        if let Some(most) = part.most_rerolls {
            let priority = part.reroll_priority();
            chosen.sort_by_key(|&place| priority(table[place].group_index, table[place].side));
            chosen.truncate(most as usize);
        }
        for place in chosen {
            let die = &mut table[place];
            let repeats = die.group.reroll.as_ref().is_some_and(|reroll| reroll.repeats);
            loop {
                let new = self.roll_another(*die, "re-rolling")?;
                self.note(|story| story.rerolls.push((*die, new)));
                *die = new;
                if !(repeats && die.group.rerolls_on(die.side)) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn explode(&mut self, table: &mut Vec<Rolled<'p>>) -> Result<()> {
        let first_dice = table.len();
        let mut place = 0;
        while let Some(&die) = table.get(place) {
            let repeats = die.group.explosion.as_ref().is_some_and(|explosion| explosion.repeats);
            if (place < first_dice || repeats) && die.group.explodes_on(die.side) {
                let added = self.roll_another(die, "exploding")?;
                self.note(|story| story.explosions.push((die, added)));
                table.push(added);
            }
            place += 1;
        }
        Ok(())
    }

    /// Rolls a die like this one, because of what it shows.
    fn roll_another(&mut self, cause: Rolled<'p>, action: &str) -> Result<Rolled<'p>> {
        self.extra_rolls += 1;
        if self.extra_rolls > MOST_EXTRA_ROLLS {
            let limit = thousands(MOST_EXTRA_ROLLS);
            return Err(Error::new(format!(
                "these dice are still {action} after the limit of {limit} rolls"
            ))
            .hint("use fewer dice, or leave more faces that stand"));
        }
        let reason = or_default(self.reason);
        Ok(Rolled { side: self.roll(cause.group, format_args!("{reason}, {action} the {cause}")), ..cause })
    }

    /// The side that comes up.
    fn roll(&mut self, group: &Group, reason: fmt::Arguments) -> usize {
        let die = group.die.rolled_as();
        (self.dice.roll(die, format_args!("{reason}{}", Legend(&group.die))) - die.lowest) as usize
    }

    fn note(&mut self, record: impl FnOnce(&mut Story<'p>)) {
        if let Some(story) = &mut self.story {
            record(story);
        }
    }
}
