// Risk as the Dutch play it: the defender sees the attack before choosing one die or two.
version(1);
title("Dutch Risk");

const ATTACKERS = input("attackers", 10, 1..=1000, "Attacking armies");
const DEFENDERS = input("defenders", 10, 1..=1000, "Defending armies");

metric("winner", ["attackers", "defenders"], "Who holds the territory");

aim("defenders", "winner=defenders");

fn start() {
    #{ attackers: ATTACKERS, defenders: DEFENDERS }
}

fn one_round(fight) {
    let attack = highest(2, min(3, fight.attackers) * d6, "the attack");
    let dice = 1;
    if fight.defenders >= 2 {
        dice = choose("defenders", [2, 1], "How many dice?");
    }
    let defence = highest(2, dice * d6, "the defence");
    for i in 0..min(attack.len(), defence.len()) {
        // The defender wins a tie.
        if defence[i] >= attack[i] {
            fight.attackers -= 1;
        } else {
            fight.defenders -= 1;
        }
    }
    say(`${fight.attackers} attacking and ${fight.defenders} defending armies are left.`);
    fight
}

fn is_over(fight) {
    fight.attackers == 0 || fight.defenders == 0
}

fn outcome(fight) {
    #{ winner: if fight.attackers == 0 { "defenders" } else { "attackers" } }
}
