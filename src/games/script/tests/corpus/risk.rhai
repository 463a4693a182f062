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

fn one_round(fight) {
    let losses = clash(min(fight.attackers, 3), min(fight.defenders, 2));
    fight.attackers -= losses[0];
    fight.defenders -= losses[1];
    say(`That leaves ${fight.attackers} against ${fight.defenders}`);
    fight
}

// The highest dice are paired off, and the attackers lose ties. It gives each side's losses.
fn clash(attacking, defending) {
    let pairs = min(attacking, defending);
    let attack = highest(pairs, attacking * d6, "the attackers");
    let defence = highest(pairs, defending * d6, "the defenders");
    let won = 0;
    for pair in 0..pairs {
        if attack[pair] > defence[pair] { won += 1; }
    }
    say(`The attackers lose ${pairs - won}, and the defenders ${won}`);
    [pairs - won, won]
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
