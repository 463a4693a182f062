//! Sharing the attack points once the markers are seen.

use std::fmt;

use super::*;
use crate::dice::{Choice, Dice, Die, Lanes};

const BOAT: &str = "boats = [{ rating = '4-2-3' }]";

/// Before points, the hit numbers are −3, 3 and 1. Seven faces sink the first two ships, and eight the third.
const SHIPS: &str = "entry=0; ship 8-0-0; ship 6-0-0; ship 4-0-0; marker 4; marker -2; marker 0";

#[test]
fn the_best_sharing_draws_every_marker_and_passes_over_a_hopeless_target() {
    let played =
        play(&format!("{BOAT}; doctrine.best_sharing = true"), &format!("{SHIPS}; hit=6; damage=3; hit=3"));
    assert_eq!((played.shots().as_str(), played.outcome.as_str()), ("3#2 1#3", "tons 6, ships_sunk 1"));
    // 6 × 0.7 × 0.7 + 4 × 0.3 × 0.8, and 8 × 0.2 × 0.7.
    assert_eq!(
        played.after("Shares its points ", &[]),
        ["for the most tons: 3 at #2, 1 at #3, for 3.90 expected tons, against 1.12 with all on the largest"]
    );
}

#[test]
fn the_best_sharing_counts_a_green_crew() {
    let keys = "boats = [{ rating = '4-2-3', green = true }]; doctrine.best_sharing = true";
    let played = play(keys, &format!("{SHIPS}; hit=9; hit=9"));
    // 6 × 0.6 × 0.7 + 4 × 0.2 × 0.8.
    assert_eq!(played.after(", for ", &[' ']), ["3.16"]);
}

#[test]
fn a_card_shares_by_its_own_numbers() {
    let shots = |for_one: i32, for_rest: i32, script: &str| {
        let line = super::super::card::SPREAD.line(&[for_one, for_rest]);
        play(&format!("{BOAT}; play_by.boats = ['{line}']"), &format!("{SHIPS}; {script}")).shots()
    };
    assert_eq!(shots(2, 1, "hit=9; hit=9"), "3#2 1#3");
    assert_eq!(shots(3, 1, "hit=9"), "4#2");
    assert_eq!(shots(3, 0, "hit=9; hit=9"), "3#1 1#2");
}

#[test]
fn a_boat_that_an_explosion_sinks_fires_no_more() {
    let script = format!("{SHIPS}; hit=0; damage=7; explosion=9; survival=9");
    assert_eq!(play(&format!("{BOAT}; doctrine.best_sharing = true"), &script).shots(), "3#2");
}

#[test]
fn there_is_nothing_to_share_if_every_shot_has_the_full_rating() {
    for keys in
        ["doctrine.best_sharing = true", "play_by.boats = ['Fire parcels of 1, largest target first']"]
    {
        let error = set_up(&format!("rules = 'published'; {keys}"), "").err().unwrap();
        assert!(error.cause().contains("no attack points to share"), "{error}");
    }
}

/// A person who takes the last option, and keeps what was asked.
struct Person(ScriptedDice, Vec<Choice>);

impl Dice for Person {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        self.0.roll(die, reason)
    }

    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        self.0.draw(chits, name)
    }

    fn fraction(&mut self) -> f64 {
        self.0.fraction()
    }

    fn lanes(&mut self) -> Lanes {
        self.0.lanes()
    }

    fn chooses_for(&self, side: &str) -> bool {
        side == "boats"
    }

    fn choose(&mut self, choice: &Choice) -> Option<usize> {
        self.1.push(choice.clone());
        Some(choice.options.len() - 1)
    }
}

#[test]
fn a_person_is_asked_only_under_the_best_sharing_and_is_obeyed() {
    let asked = |best_sharing: bool, script: &str| {
        let game =
            set_up(&format!("{BOAT}; doctrine.best_sharing = {best_sharing}"), &with_ships("", script));
        let (mut person, mut log) = (Person(ScriptedDice::new(script), Vec::new()), Vec::new());
        let start = std::sync::Arc::new(game.unwrap()).begin(&mut person, &mut |_| {}).unwrap();
        start.next(&mut person, &mut |line| log.push(line.text)).unwrap();
        (person.1, log.join("\n"))
    };
    assert!(asked(false, "entry=0; ship 8-0-0; ship 6-0-0; ship 4-0-0; marker 4; hit=9").0.is_empty());

    let (choices, log) = asked(true, &format!("{SHIPS}; hit=9"));
    let (options, best) = (&choices[0].options, &choices[0].options[0]);
    assert_eq!((options.len(), best.name.as_str(), best.worth.unwrap().value), (15, "3 at #2, 1 at #3", 3.9));
    assert!(
        log.contains("as ordered: 4 at #1, for 1.12") && log.contains("Fires 4 attack points at #1"),
        "{log}"
    );
}
