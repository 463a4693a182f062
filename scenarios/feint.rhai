// Each day a besieger picks a gate to storm, and the defender a gate to guard. Neither knows the other's choice.
version(1);
title("Feint");

const STORMERS = input("stormers", 5, 1..=30, "Storming parties");
const DEFENCES = input("defences", 3, 1..=30, "Breaches that the town can stand");

// The least roll that makes a breach at a gate with no guard. A guard adds 4.
const NEEDED = #{ main: 2, river: 3, postern: 4 };

metric("winner", ["besieger", "defender"], "Who has the town at the end");

aim("besieger", "winner=besieger");
aim("defender", "winner=defender");

fn start() {
    #{ stormers: STORMERS, defences: DEFENCES }
}

fn one_round(fight) {
    let gates = choose_in_secret("besieger", NEEDED.keys(), "defender", NEEDED.keys(), "Which gate?");
    let needed = NEEDED[gates[0]] + if gates[0] == gates[1] { 4 } else { 0 };
    if roll(d6, "the storm") >= needed {
        fight.defences -= 1;
        say("A breach!");
    } else {
        fight.stormers -= 1;
        say("The storming party is thrown back.");
    }
    fight
}

fn is_over(fight) {
    fight.stormers == 0 || fight.defences == 0
}

fn outcome(fight) {
    #{ winner: if fight.defences == 0 { "besieger" } else { "defender" } }
}
