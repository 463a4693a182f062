//! The [`Roller`] of a single fight, which rolls each die and writes it in the log.

use std::any::Any;
use std::ops::RangeInclusive;
use std::rc::Rc;

use itertools::Itertools;

use super::roller::{CachedCall, Kept, Pool, Roller, RuleResult, Shots};
use crate::dice::Dice;
use crate::game::{Level, Line};
use crate::text::{capital, count};

pub struct RandomRoller<'a> {
    pub dice: &'a mut dyn Dice,
    pub log: Option<&'a mut dyn FnMut(Line)>,
    /// Those that the fight has used so far.
    pub operations: u64,
}

impl RandomRoller<'_> {
    /// Rolls a pool's dice one at a time.
    fn faces(&mut self, pool: Pool, reason: &str) -> Vec<i64> {
        let reason = or_default(reason);
        let roll = |number| match pool.count {
            1 => self.dice.roll(pool.die(), format_args!("{reason}")),
            count => self.dice.roll(pool.die(), format_args!("{reason}, {number} of {count}")),
        };
        (1..=pool.count).map(roll).map(i64::from).collect()
    }

    fn log_action(&mut self, reason: &str, text: impl FnOnce() -> String) {
        let Some(log) = &mut self.log else { return };
        let text = if reason.is_empty() { text() } else { format!("{}: {}", capital(reason), text()) };
        log(Level::Action.line(text));
    }

    /// A pool of no dice is left out of the log.
    fn log_roll(&mut self, pool: Pool, reason: &str, text: impl FnOnce() -> String) {
        if pool.count > 0 {
            self.log_action(reason, text);
        }
    }
}

/// A player who is asked for a roll is always given a reason.
fn or_default(reason: &str) -> &str {
    if reason.is_empty() { "the fight" } else { reason }
}

fn describe_faces(faces: &RangeInclusive<i64>) -> String {
    match (*faces.start(), *faces.end()) {
        (least, i64::MAX) => format!("{least} or more"),
        (i64::MIN, most) => format!("{most} or less"),
        (least, most) => format!("{least} to {most}"),
    }
}

impl Roller for RandomRoller<'_> {
    fn total(&mut self, pool: Pool, reason: &str) -> RuleResult<i64> {
        let total = match pool.count {
            0 | 1 => self.faces(pool, reason).iter().sum(),
            count => self.dice.total(count, pool.die(), format_args!("{}", or_default(reason))).into(),
        };
        self.log_roll(pool, reason, || format!("{pool} rolls {total}"));
        Ok(total)
    }

    fn keep(&mut self, pool: Pool, kept: Kept, reason: &str) -> RuleResult<Vec<i64>> {
        let mut faces = self.faces(pool, reason);
        let (Kept::Highest(most) | Kept::Lowest(most)) = kept;
        faces.sort_unstable_by_key(|&face| if kept == Kept::Highest(most) { -face } else { face });
        let dropped = faces.split_off(faces.len().min(most as usize));
        self.log_roll(pool, reason, || {
            let mut text = format!("{pool} rolls {}", faces.iter().join(", "));
            if !dropped.is_empty() {
                text += &format!(", dropping {}", dropped.iter().join(", "));
            }
            text
        });
        Ok(faces)
    }

    fn hits(&mut self, shots: &[Shots], reason: &str) -> RuleResult<i64> {
        let mut total = 0;
        for Shots { pool, faces } in shots {
            let rolled = self.faces(*pool, reason);
            let hits = rolled.iter().filter(|face| faces.contains(face)).count() as u64;
            self.log_roll(*pool, reason, || {
                let rolled = rolled.iter().join(", ");
                format!("{pool} needing {} rolls {rolled}, for {}", describe_faces(faces), count(hits, "hit"))
            });
            total += hits as i64;
        }
        Ok(total)
    }

    fn draw(&mut self, cup: &[u32], name: &dyn Fn(usize) -> String, reason: &str) -> RuleResult<usize> {
        // The chits are numbered kind by kind, so the running totals show which kind a chit is of.
        let mut chits = 0;
        let mut running_totals = Vec::with_capacity(cup.len());
        for &of_this_kind in cup {
            chits += of_this_kind as usize;
            running_totals.push(chits);
        }
        let kind_of = |chit: usize| running_totals.partition_point(|&total| total <= chit);
        let drawn = kind_of(self.dice.draw(chits, &|chit| name(kind_of(chit))));
        self.log_action(reason, || format!("{} is drawn from {}", name(drawn), count(chits as u64, "chit")));
        Ok(drawn)
    }

    fn is_read(&self) -> bool {
        self.log.is_some()
    }

    fn say(&mut self, text: String) {
        if let Some(log) = &mut self.log {
            log(Level::Event.line(text));
        }
    }

    fn recall(
        &mut self,
        _: &[u8],
        run: &mut dyn FnMut(&mut dyn Roller) -> RuleResult<CachedCall>,
    ) -> RuleResult<Rc<dyn Any>> {
        run(self).map(|(_, value)| value)
    }

    fn spend(&mut self, operations: u64) -> RuleResult<()> {
        self.operations += operations;
        Ok(())
    }
}
