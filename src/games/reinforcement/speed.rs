//! A force's units, and the speed that they give it.

use super::numbers::CallRules;
use super::terms::MovementKind;
use crate::keys::{Declaration, flag, keys, table, text, whole};

keys! {
    pub struct Unit {
        /// What the unit is called. It is only a reminder for you.
        _name as "name": Option<String> = text().optional().example("'Griffin'"),
        /// Its walking movement points.
        walk: i32 = movement_points().short_name("walk", "Walk").on_main_form(),
        /// Its jumping movement points.
        jump: i32 = movement_points().default(0).short_name("jump", "Jump").on_main_form(),
        /// Decides how its movement points make its speed.
        kind: MovementKind = MovementKind::declare().default("ground"),
        /// Another unit carries it, so it does not slow the force.
        carried: bool = flag().default(false),
    }
}

fn movement_points() -> Declaration<i32> {
    whole(0..=1000)
}

/// A force's units, of which at least one moves by itself.
pub fn units() -> Declaration<Vec<Unit>> {
    let listed = table::<Unit>().list(1..=usize::MAX, "one unit or more, such as [{ walk = 5, jump = 5 }]");
    listed.then(|units, node| match units.iter().all(|unit| unit.carried) {
        true => Err(node.error("every unit is carried").hint("at least one must move by itself")),
        false => Ok(units),
    })
}

/// The speed of a force's slowest unit that is not carried.
pub fn speed(units: &[Unit], rules: &CallRules) -> i32 {
    let moving = units.iter().filter(|unit| !unit.carried);
    moving.map(|unit| unit.speed(rules)).min().expect("some unit is not carried")
}

impl Unit {
    fn speed(&self, rules: &CallRules) -> i32 {
        let speed = match self.kind {
            _ if self.jump == 0 => self.walk,
            MovementKind::Infantry => self.jump,
            _ => self.walk + 1,
        };
        let factor = if self.kind == MovementKind::Aerospace { rules.options.aerospace_factor } else { 1 };
        (speed * factor).max(1)
    }
}
