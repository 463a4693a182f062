//! Makes pools, and refuses those whose rules are out of order or would never end.

use std::iter::repeat_n;

use super::faces::DieFaces;
use super::{Explosion, Face, FaceSet, Group, Keep, POOL_LIMIT, Part, Pool, Reroll, Rerolls};
use crate::input::{Error, Result};
use crate::text::thousands;

const ORDER_HINT: &str = "re-roll first, then explode, then keep or drop";

impl Pool {
    /// Dice whose faces count from 1. There can be up to 10,000 dice, of up to 10,000 sides.
    pub fn new(count: i64, sides: i64) -> Result<Self> {
        Ok(Self::of(checked_count(count)?, DieFaces::plain(sides)?))
    }

    /// One die with these faces, which are all numbers or all symbols.
    pub fn custom(faces: Vec<Face>) -> Result<Self> {
        Ok(Self::of(1, DieFaces::custom(faces)?))
    }

    fn of(count: u32, die: DieFaces) -> Self {
        let group = Group { count, die, target: None, reroll: None, explosion: None };
        Self { parts: vec![Part { groups: vec![group], most_rerolls: None, keeps: Vec::new() }], modifier: 0 }
    }

    /// So many of these dice. Dice that are kept, or share a limit on re-rolls, do so in each copy apart.
    pub fn times(&self, copies: i64) -> Result<Self> {
        checked_count(copies.saturating_mul(self.count().into()))?;
        let mut parts = Vec::new();
        for part in &self.parts {
            if part.is_open() || copies == 0 || part.count() == 0 {
                let mut part = part.clone();
                for group in &mut part.groups {
                    group.count = (i64::from(group.count) * copies) as u32;
                }
                parts.push(part);
            } else {
                parts.extend(repeat_n(part.clone(), copies as usize));
            }
        }
        Ok(Self { parts, modifier: checked_modifier(self.modifier.saturating_mul(copies))? })
    }

    /// These dice and the `other` ones, each with the rules that they have.
    pub fn plus(&self, other: &Self) -> Result<Self> {
        checked_count((self.count() + other.count()).into())?;
        // A part with no dice only lends its symbols, so one of each is enough.
        let added = other.parts.iter().filter(|part| part.count() > 0 || !self.parts.contains(part));
        Self { parts: self.parts.iter().chain(added).cloned().collect(), modifier: self.modifier }
            .plus_number(other.modifier)
    }

    /// These dice, with a number added to their total.
    pub(crate) fn plus_number(self, number: i64) -> Result<Self> {
        Ok(Self { modifier: checked_modifier(self.modifier.saturating_add(number))?, ..self })
    }

    /// Says which faces hit.
    pub fn with_target(&self, faces: FaceSet) -> Result<Self> {
        self.check_faces(&faces)?;
        if self.groups().any(|group| group.target.is_some()) {
            return Err(Error::new("these dice have a target already").hint("give each die one target"));
        }
        self.clone().with_each_group(|group| group.target = Some(faces.clone()))
    }

    /// Re-rolls the dice that show these faces.
    pub fn reroll(&self, faces: FaceSet, rerolls: Rerolls) -> Result<Self> {
        self.check_faces(&faces)?;
        self.with_reroll(Some(faces), rerolls)
    }

    /// Re-rolls the dice that miss their target.
    pub fn reroll_misses(&self, rerolls: Rerolls) -> Result<Self> {
        self.with_reroll(None, rerolls)
    }

    fn with_reroll(&self, faces: Option<FaceSet>, rerolls: Rerolls) -> Result<Self> {
        self.refuse_if_kept("be re-rolled")?;
        if self.groups().any(|group| group.explosion.is_some()) {
            return Err(Error::new("dice cannot be re-rolled after they explode").hint(ORDER_HINT));
        }
        if self.groups().any(|group| group.reroll.is_some()) {
            return Err(
                Error::new("these dice are re-rolled already").hint("name all the faces to re-roll at once")
            );
        }
        let pool = match rerolls {
            Rerolls::UpTo(most) => {
                Self { parts: vec![Part { most_rerolls: Some(most), ..self.joined() }], ..*self }
            }
            Rerolls::Once | Rerolls::Always => self.clone(),
        };
        let reroll = Reroll { faces, repeats: rerolls == Rerolls::Always };
        pool.with_each_group(|group| group.reroll = Some(reroll.clone()))
    }

    /// Each die that shows one of these faces, or its highest for `None`, adds a die. That die may
    /// explode too, but is not re-rolled.
    pub fn explode(&self, faces: Option<FaceSet>) -> Result<Self> {
        self.with_explosion(faces, true)
    }

    /// As [`Self::explode`], but the added dice do not explode.
    pub fn explode_once(&self, faces: Option<FaceSet>) -> Result<Self> {
        self.with_explosion(faces, false)
    }

    fn with_explosion(&self, faces: Option<FaceSet>, repeats: bool) -> Result<Self> {
        self.refuse_if_kept("explode")?;
        if self.groups().any(|group| group.explosion.is_some()) {
            return Err(
                Error::new("these dice explode already").hint("name all the faces that explode at once")
            );
        }
        match &faces {
            Some(faces) => self.check_faces(faces)?,
            None if self.groups().any(|group| group.die.has_symbols()) => {
                return Err(Error::new("dice with symbols have no highest face")
                    .hint("name the symbol that explodes"));
            }
            None => {}
        }
        self.clone().with_each_group(|group| {
            let highest = group.die.highest_number();
            let faces = faces.clone().unwrap_or_else(|| FaceSet::numbers(highest..=highest));
            group.explosion = Some(Explosion { faces, repeats });
        })
    }

    /// Keeps or drops some of the dice. A second call chooses among those that the first left.
    pub fn keep(&self, keep: Keep) -> Result<Self> {
        self.refuse_modifier()?;
        self.require_numbers("kept or dropped by their size")?;
        let mut part = match &self.parts[..] {
            [part] => part.clone(),
            parts if parts.iter().all(Part::is_open) => self.joined(),
            _ => {
                return Err(Error::new(
                    "some of these dice are kept, or have a limit on re-rolls, apart from the others",
                )
                .hint("put all the dice together first, and then re-roll and keep"));
            }
        };
        part.keeps.push(keep);
        Ok(Self { parts: vec![part], modifier: 0 })
    }

    /// All the dice as one part. Every part must be open.
    fn joined(&self) -> Part {
        let mut groups: Vec<Group> = Vec::new();
        for group in self.groups() {
            match groups.last_mut() {
                Some(last) if *last == (Group { count: last.count, ..group.clone() }) => {
                    last.count += group.count
                }
                _ => groups.push(group.clone()),
            }
        }
        Part { groups, most_rerolls: None, keeps: Vec::new() }
    }

    fn refuse_if_kept(&self, action: &str) -> Result<()> {
        if self.parts.iter().any(|part| !part.keeps.is_empty()) {
            return Err(
                Error::new(format!("dice cannot {action} after some are kept or dropped")).hint(ORDER_HINT)
            );
        }
        Ok(())
    }

    fn with_each_group(mut self, change: impl Fn(&mut Group)) -> Result<Self> {
        self.refuse_modifier()?;
        for group in self.parts.iter_mut().flat_map(|part| &mut part.groups) {
            change(group);
            group.check_that_it_ends()?;
        }
        Ok(self)
    }
}

impl Group {
    fn check_that_it_ends(&self) -> Result<()> {
        let rerolls_again = self.reroll.as_ref().is_some_and(|reroll| reroll.repeats);
        if rerolls_again && self.die.sides().all(|side| self.rerolls_on(side)) {
            return Err(Error::new("every face is re-rolled, so the re-rolls would never end")
                .hint("leave a face that stands, or re-roll only once"));
        }
        let explodes_again = self.explosion.as_ref().is_some_and(|explosion| explosion.repeats);
        if explodes_again && self.die.sides().all(|side| self.explodes_on(side)) {
            return Err(Error::new("every face explodes, so the explosions would never end")
                .hint("leave a face that does not explode"));
        }
        Ok(())
    }
}

fn checked_modifier(modifier: i64) -> Result<i64> {
    const LIMIT: u64 = 1_000_000_000;
    if modifier.unsigned_abs() > LIMIT {
        return Err(Error::new(format!(
            "what is added to these dice is over the limit of {}",
            thousands(LIMIT)
        )));
    }
    Ok(modifier)
}

fn checked_count(count: i64) -> Result<u32> {
    u32::try_from(count).ok().filter(|&count| count <= POOL_LIMIT).ok_or_else(|| {
        let limit = thousands(POOL_LIMIT.into());
        Error::new(format!("there cannot be {count} dice"))
            .hint(format!("use 0 to the limit of {limit}; max(0, N) keeps a count from going below 0"))
    })
}
