// Two throws of a die, each of which may be rolled again once. A throw is worth 4.25 with best play.
title("Second chance");
metric("score", "The sum of both throws");
aim("thrower", "most score");

fn start() { #{ score: 0, throws: 0 } }

fn one_round(fight) {
    let die = roll(d6, "the throw");
    if choose("thrower", ["keep", "roll again"], "Keep the die?") == "roll again" {
        die = roll(d6, "the second chance");
    }
    fight.score += die;
    fight.throws += 1;
    fight
}

fn is_over(fight) { fight.throws == 2 }
fn outcome(fight) { #{ score: fight.score } }
