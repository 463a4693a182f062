//! One term of dice, such as `4d6kh3`: what its modifiers mean, as a pool and a reading of it.

use std::ops::RangeInclusive;

use super::notation::Mistake;
use crate::dice::Dice;
use crate::dice::pool::{Face, FaceSet, Keep, POOL_LIMIT, Pool, Reading, Rerolls};
use crate::input::{Error, Result};
use crate::text::{capital, thousands};

/// What a player is asked to roll for, if the dice have no label.
const USUAL_REASON: &str = "the result";

pub struct Term {
    pub pool: Pool,
    pub reading: Reading,
    /// The text in square brackets after it.
    pub label: Option<String>,
    /// Whether it gives the face of a single die.
    pub is_one_die: bool,
}

#[derive(Clone)]
pub enum Modifier {
    Reroll(RangeInclusive<i64>, Rerolls),
    Explode {
        faces: Option<RangeInclusive<i64>>,
        repeats: bool,
    },
    Keep(Keep),
    /// A face outside the range counts as its nearer end.
    Clamp(RangeInclusive<i64>),
    Count(RangeInclusive<i64>),
}

impl Term {
    /// So many dice with these `faces`, written at a `column`. Each modifier has its own column.
    pub fn new(
        column: usize,
        count: i64,
        faces: RangeInclusive<i64>,
        modifiers: &[(usize, Modifier)],
    ) -> std::result::Result<Self, Mistake> {
        let mut pool = dice(count, faces.clone(), modifiers).map_err(|error| Mistake { column, error })?;
        let is_clamped = modifiers.iter().any(|(_, modifier)| matches!(modifier, Modifier::Clamp(_)));
        for (column, modifier) in modifiers {
            pool = modified(&pool, &faces, is_clamped, modifier)
                .map_err(|error| Mistake { column: *column, error })?;
        }
        let is_one_die = match modifiers.last() {
            None => count == 1,
            Some((_, last)) => matches!(last, Modifier::Keep(Keep::Highest(1) | Keep::Lowest(1))),
        };
        let reading = if pool.has_target() { Reading::Hits } else { Reading::Total };
        Ok(Self { pool, reading, label: None, is_one_die })
    }

    pub fn in_words(&self) -> String {
        let words = self.pool.to_string();
        match self.reading {
            Reading::Hits => format!("[the hits of {words}]"),
            _ if words.contains(' ') => format!("[{words}]"),
            _ => words,
        }
    }

    pub fn throw(&self, dice: &mut dyn Dice, log: Option<&mut dyn FnMut(String)>) -> Result<i64> {
        let reason = self.label.as_deref().unwrap_or(USUAL_REASON);
        let Some(log) = log else { return Ok(self.pool.throw(&self.reading, dice, reason, None)?[0]) };
        // In the log, the usual reason would add nothing.
        let usual_start = format!("{}: ", capital(USUAL_REASON));
        let mut write = |line: String| log(line.strip_prefix(&usual_start).unwrap_or(&line).to_owned());
        Ok(self.pool.throw(&self.reading, dice, reason, Some(&mut write))?[0])
    }
}

/// The dice before any rule but `min` and `max`, which change their faces.
fn dice(count: i64, faces: RangeInclusive<i64>, modifiers: &[(usize, Modifier)]) -> Result<Pool> {
    Pool::new(count, 1)
        .map_err(|error| error.hint(format!("use up to the limit of {}", thousands(POOL_LIMIT.into()))))?;
    Pool::new(1, faces.end() - faces.start() + 1)?;
    let clamped = |face: i64| {
        modifiers.iter().fold(face, |face, (_, modifier)| match modifier {
            Modifier::Clamp(range) => face.clamp(*range.start(), *range.end()),
            _ => face,
        })
    };
    Pool::custom(faces.map(clamped).map(Face::Number).collect())?.times(count)
}

fn modified(pool: &Pool, faces: &RangeInclusive<i64>, is_clamped: bool, modifier: &Modifier) -> Result<Pool> {
    if pool.has_target() {
        return Err(
            Error::new("nothing can follow `cs` or `cf`").hint("count once, at the end, as in 5d6xcs>=5")
        );
    }
    let some_of = |chosen: &RangeInclusive<i64>, action: &str, hint: &str| {
        if chosen.start().max(faces.start()) > chosen.end().min(faces.end()) {
            return Err(Error::new(format!("no face of this die would {action}")).hint(hint));
        }
        Ok(FaceSet::numbers(chosen.clone()))
    };
    match modifier {
        Modifier::Reroll(..) | Modifier::Explode { .. } if is_clamped => {
            Err(Error::new("dice with `min` or `max` cannot be re-rolled or explode")
                .hint("leave one of the two out"))
        }
        Modifier::Reroll(chosen, rerolls) => pool
            .reroll(some_of(chosen, "be re-rolled", "name a face that it has, as in r1 or r<=2")?, *rerolls),
        Modifier::Explode { faces: chosen, repeats } => {
            let hint = "name a face that it has; to multiply, write *";
            let chosen = chosen.as_ref().map(|chosen| some_of(chosen, "explode", hint)).transpose()?;
            if *repeats { pool.explode(chosen) } else { pool.explode_once(chosen) }
        }
        Modifier::Keep(keep) => pool.keep(*keep),
        Modifier::Clamp(_) => Ok(pool.clone()),
        Modifier::Count(chosen) => pool.with_target(FaceSet::numbers(chosen.clone())),
    }
}
