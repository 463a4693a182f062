//! Dice for tests, which take their results from a script and panic if the rules ask for another roll.

use std::collections::VecDeque;
use std::fmt;

use super::{Dice, Die, Lanes};

/// The entries of a script are separated by semicolons:
///
/// - A roll is `reason=face`, where `reason` is part of the reason that the rules give.
/// - A draw is the start of a chit's name. One with only one possible result takes no entry.
/// - A chance is `yes` or `no`. One that is certain either way takes no entry.
/// - A fraction is a number.
///
/// [`Lanes`] cannot be scripted, and are always the same.
pub struct ScriptedDice(VecDeque<String>);

impl ScriptedDice {
    pub fn new(script: &str) -> Self {
        Self(script.split(';').map(str::trim).filter(|entry| !entry.is_empty()).map(str::to_owned).collect())
    }

    /// The entries that the rules never asked for.
    pub fn left(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }
}

impl Dice for ScriptedDice {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        let reason = reason.to_string();
        let entry = self.0.pop_front().unwrap_or_else(|| panic!("the script ends before: {reason}"));
        let face = entry
            .split_once('=')
            .filter(|(word, _)| reason.contains(word))
            .and_then(|(_, face)| face.parse().ok());
        face.filter(|face| die.faces().contains(face))
            .unwrap_or_else(|| panic!("`{entry}` is not a roll for: {reason}"))
    }

    fn total(&mut self, count: u32, die: Die, reason: fmt::Arguments) -> i32 {
        self.roll(die.totals(count), reason)
    }

    fn fraction(&mut self) -> f64 {
        let entry = self.0.pop_front().expect("the script ends before a fraction");
        entry.parse().unwrap_or_else(|_| panic!("`{entry}` is not a fraction"))
    }

    fn chance(&mut self, chance: f64) -> bool {
        if chance <= 0.0 || chance >= 1.0 {
            return chance > 0.0;
        }
        self.draw(2, &|chit| ["no", "yes"][chit].to_owned()) == 1
    }

    fn lanes(&mut self) -> Lanes {
        Lanes(0x1234_5678_9abc_def0)
    }

    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        if (1..chits).all(|chit| name(chit) == name(0)) {
            return 0;
        }
        let entry =
            self.0.pop_front().unwrap_or_else(|| panic!("the script ends before a draw like {}", name(0)));
        // The shortest name wins, so that "marker 1" does not draw "marker 10".
        (0..chits)
            .filter(|&chit| name(chit).starts_with(&entry))
            .min_by_key(|&chit| name(chit).len())
            .unwrap_or_else(|| panic!("`{entry}` is not in the cup that holds {}", name(0)))
    }
}
