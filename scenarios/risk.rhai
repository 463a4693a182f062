// Risk: one territory attacks another, until one side has no army left or the attackers stop.

version(1);
title("Risk");

const ATTACKERS = input("attackers", 10, 1..=1000, "Armies that attack, without the one that stays at home");
const DEFENDERS = input("defenders", 10, 1..=1000, "Armies that defend the territory");
stop_after(input("retreat_after", 0, 0..=1000, "The attackers stop after this round; 0 is never"));

metric("winner", ["attackers", "defenders"], "Who holds the territory at the end");
metric("attackers_left", "Attacking armies that survive");
metric("defenders_left", "Defending armies that survive");

fn start() {
    #{ attackers: ATTACKERS, defenders: DEFENDERS }
}

// The highest dice are paired off, and the attackers lose ties.
fn one_round(fight) {
    let attack = highest(2, min(fight.attackers, 3) * d6, "the attackers");
    let defence = highest(2, min(fight.defenders, 2) * d6, "the defenders");
    for pair in 0..min(attack.len(), defence.len()) {
        if attack[pair] > defence[pair] { fight.defenders -= 1; } else { fight.attackers -= 1; }
    }
    say(`That leaves ${fight.attackers} against ${fight.defenders}`);
    fight
}

fn is_over(fight) {
    fight.attackers == 0 || fight.defenders == 0
}

fn outcome(fight) {
    #{
        winner: if fight.defenders == 0 { "attackers" } else { "defenders" },
        attackers_left: fight.attackers,
        defenders_left: fight.defenders,
    }
}
