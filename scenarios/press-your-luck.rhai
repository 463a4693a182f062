// Two raiders race for plunder. Each may raid again and again, but a 1 loses all that is not yet safe.
version(1);
title("Press your luck");

const TARGET = input("target", 40, 2..=200, "The plunder that wins");

metric("winner", ["red", "blue"], "Who gets there first");

aim("red", "winner=red");
aim("blue", "winner=blue");

// `safe` and `haul` belong to the raider whose turn it is.
fn start() {
    #{ raider: "red", safe: 0, rival: 0, haul: 0 }
}

fn one_round(fight) {
    if fight.haul > 0 && choose(fight.raider, ["go home", "raid"], "Raid again?") == "go home" {
        fight.safe += fight.haul;
        return next_raider(fight);
    }
    let plunder = roll(d6, fight.raider);
    if plunder == 1 {
        say("The haul is lost.");
        return next_raider(fight);
    }
    fight.haul += plunder;
    say(`The haul is ${fight.haul}, with ${fight.safe} safe at home.`);
    fight
}

fn next_raider(fight) {
    let raider = if fight.raider == "red" { "blue" } else { "red" };
    #{ raider: raider, safe: fight.rival, rival: fight.safe, haul: 0 }
}

fn is_over(fight) {
    fight.safe + fight.haul >= TARGET
}

fn outcome(fight) {
    #{ winner: fight.raider }
}
