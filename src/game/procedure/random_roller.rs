//! The table of one fight: each die is rolled, and told.

use std::any::Any;
use std::rc::Rc;

use itertools::Itertools;

use super::roller::{CachedCall, Kept, Pool, Roller, RuleResult, Shots};
use crate::dice::{Dice, Die};
use crate::game::{Level, Line};
use crate::text::{capital, count};

pub struct RandomRoller<'a> {
    pub dice: &'a mut dyn Dice,
    pub log: Option<&'a mut dyn FnMut(Line)>,
    pub operations: u64,
}

impl RandomRoller<'_> {
    fn faces(&mut self, pool: Pool, reason: &str) -> Vec<i64> {
        let (die, reason) = (Die { sides: pool.sides, lowest: 1 }, or_plain(reason));
        let roll = |number| match pool.count {
            1 => self.dice.roll(die, format_args!("{reason}")),
            all => self.dice.roll(die, format_args!("{reason}, {number} of {all}")),
        };
        (1..=pool.count).map(roll).map(i64::from).collect()
    }

    fn tell(&mut self, pool: Option<Pool>, reason: &str, what: impl FnOnce() -> String) {
        if let Some(log) = self.log.as_mut().filter(|_| pool.is_none_or(|pool| pool.count > 0)) {
            log(Level::Action.line(if reason.is_empty() {
                what()
            } else {
                format!("{}: {}", capital(reason), what())
            }));
        }
    }
}

fn or_plain(reason: &str) -> &str {
    if reason.is_empty() { "the fight" } else { reason }
}

impl Roller for RandomRoller<'_> {
    fn total(&mut self, pool: Pool, reason: &str) -> RuleResult<i64> {
        let total = match pool.count {
            0 | 1 => self.faces(pool, reason).iter().sum(),
            _ => self
                .dice
                .total(pool.count, Die { sides: pool.sides, lowest: 1 }, format_args!("{}", or_plain(reason)))
                .into(),
        };
        self.tell(Some(pool), reason, || format!("{pool} rolls {total}"));
        Ok(total)
    }

    fn keep(&mut self, pool: Pool, kept: Kept, reason: &str) -> RuleResult<Vec<i64>> {
        let mut faces = self.faces(pool, reason);
        let (Kept::Highest(most) | Kept::Lowest(most)) = kept;
        faces.sort_unstable_by_key(|&face| if kept == Kept::Highest(most) { -face } else { face });
        let dropped = faces.split_off(faces.len().min(most as usize));
        self.tell(Some(pool), reason, || match dropped.is_empty() {
            true => format!("{pool} rolls {}", faces.iter().join(", ")),
            false => {
                format!("{pool} rolls {}, dropping {}", faces.iter().join(", "), dropped.iter().join(", "))
            }
        });
        Ok(faces)
    }

    fn hits(&mut self, shots: &[Shots], reason: &str) -> RuleResult<i64> {
        let score = |Shots { pool, faces }: &Shots| {
            let rolled = self.faces(*pool, reason);
            let hits = rolled.iter().filter(|face| faces.contains(face)).count() as u64;
            self.tell(Some(*pool), reason, || {
                let target = match (*faces.start(), *faces.end()) {
                    (least, i64::MAX) => format!("{least} or more"),
                    (i64::MIN, most) => format!("{most} or less"),
                    (least, most) => format!("{least} to {most}"),
                };
                format!(
                    "{pool} needing {target} rolls {}, for {}",
                    rolled.iter().join(", "),
                    count(hits, "hit")
                )
            });
            hits as i64
        };
        Ok(shots.iter().map(score).sum())
    }

    fn draw(&mut self, cup: &[u32], name: &dyn Fn(usize) -> String, reason: &str) -> RuleResult<usize> {
        let ends = cup.iter().scan(0, |passed, &chits| {
            *passed += chits as usize;
            Some(*passed)
        });
        let ends = ends.collect_vec();
        let (all, kind) = (ends[ends.len() - 1], |chit: usize| ends.partition_point(|&end| end <= chit));
        let drawn = kind(self.dice.draw(all, &|chit| name(kind(chit))));
        self.tell(None, reason, || format!("{} is drawn from {}", name(drawn), count(all as u64, "chit")));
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
        run(self).map(|answer| answer.1)
    }

    fn spend(&mut self, operations: u64) -> RuleResult<()> {
        self.operations += operations;
        Ok(())
    }
}
