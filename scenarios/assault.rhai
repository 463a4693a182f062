// An assault on a fort, which the attackers may call off after any round.
version(1);
title("Assault");

const ATTACKERS = input("attackers", 10, 1..=60, "Attacking companies");
const GARRISON = input("garrison", 6, 1..=60, "Companies in the fort");

metric("taken", ["no", "yes"], "Whether the fort falls");
metric("losses", "Attacking companies lost");

// The fort is worth twelve companies.
aim("attackers", "most 12*taken - losses");

fn start() {
    #{ attackers: ATTACKERS, garrison: GARRISON, called_off: false }
}

fn one_round(fight) {
    let inflicted = hits(at_least(6, fight.attackers * d6), "the attackers");
    let suffered = hits(at_least(5, fight.garrison * d6), "the garrison");
    fight.garrison = max(0, fight.garrison - inflicted);
    fight.attackers = max(0, fight.attackers - suffered);
    say(`Companies left: ${fight.attackers} outside, and ${fight.garrison} in the fort.`);
    if !is_over(fight) {
        fight.called_off = choose("attackers", ["press on", "call it off"], "Another round?") == "call it off";
    }
    fight
}

fn is_over(fight) {
    fight.called_off || fight.attackers == 0 || fight.garrison == 0
}

fn outcome(fight) {
    #{ taken: fight.garrison == 0 && fight.attackers > 0, losses: ATTACKERS - fight.attackers }
}
