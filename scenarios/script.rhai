// A game of your own: a script to start from, with every part explained.
//
//   sandtable resolve FILE.rhai    fights it once, with a log
//   sandtable odds FILE.rhai       gives its exact odds
//   sandtable tables FILE.rhai --vary red=2..6    makes a dice table of it
//
// What follows // is a comment.

version(1);
title("Firefight");

// What a player sets: its name, its usual value, what is allowed, and a line of help.
// Whatever is named here, outside the functions, can be read inside them all.
const RED = input("red", 5, 1..=30, "Red's squads");
const BLUE = input("blue", 4, 1..=30, "Blue's squads");
const COVER = input("cover", false, "Blue is in cover, and is hit only on a 6");

// What a fight ends in: one of some words, or a whole number. The first matters most.
metric("winner", ["red", "blue", "neither"], "Who is left standing");
metric("red_left", "Red's squads that survive");

// The fight at the start. It holds all that changes from round to round.
fn start() {
    #{ red: RED, blue: BLUE }
}

// One round. A function's last line is what it gives back: here, the changed fight.
// The dice: roll(2 * d6), highest(1, 2 * d6), lowest(1, 2 * d6), hits(at_most(2, 3 * d6)), draw(cup).
fn one_round(fight) {
    let target = if COVER { 6 } else { 5 };
    let red_hits = hits(at_least(target, fight.red * d6), "Red");
    let blue_hits = hits(at_least(5, fight.blue * d6), "Blue");
    fight.red = max(0, fight.red - blue_hits);
    fight.blue = max(0, fight.blue - red_hits);
    say(`Red has ${fight.red} left, and Blue ${fight.blue}`);
    fight
}

// Rounds are fought until this is true.
fn is_over(fight) {
    fight.red == 0 || fight.blue == 0
}

// A value for each metric.
fn outcome(fight) {
    #{
        winner: if fight.red > 0 { "red" } else if fight.blue > 0 { "blue" } else { "neither" },
        red_left: fight.red,
    }
}
