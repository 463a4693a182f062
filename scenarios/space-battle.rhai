// A battle in the manner of Twilight Imperium, with no barrage, capacity or faction abilities.

version(1);
title("Space battle");

const HITS_ON = #{ fighters: 9, infantry: 7, cruisers: 7, carriers: 9, mechs: 6, dreadnoughts: 5 };
const CHEAPEST_FIRST = ["fighters", "infantry", "cruisers", "carriers", "mechs", "dreadnoughts"];

const ATTACKERS = input("attackers", #{ fighters: 3, cruisers: 1, carriers: 1, dreadnoughts: 2, infantry: 0, mechs: 0 }, 0..=100, "The attacking units");
const DEFENDERS = input("defenders", #{ fighters: 2, cruisers: 3, carriers: 1, dreadnoughts: 1, infantry: 0, mechs: 0 }, 0..=100, "The defending units");
const ATTACKERS_LOSE = input("attackers_lose", CHEAPEST_FIRST, "The attackers' order of loss");
const DEFENDERS_LOSE = input("defenders_lose", CHEAPEST_FIRST, "The defenders' order of loss");
stop_after(input("retreat_after", 0, 0..=100, "The attackers retreat after this round; 0 is never"));

metric("winner", ["attackers", "defenders", "neither", "retreat"], "Who is left: neither if both sides are destroyed");
metric("attackers_left", "Attacking units that survive");
metric("defenders_left", "Defending units that survive");

// Each dreadnought and mech absorbs one hit. That comes before any loss, so a count is enough.
fn muster(units) {
    #{ units: units, armour: units.dreadnoughts + units.mechs }
}

fn start() {
    #{ attackers: muster(ATTACKERS), defenders: muster(DEFENDERS) }
}

fn one_round(fight) {
    let scored = fire(fight.attackers.units, "the attackers");
    let suffered = fire(fight.defenders.units, "the defenders");
    fight.attackers = take(fight.attackers, suffered, ATTACKERS_LOSE);
    fight.defenders = take(fight.defenders, scored, DEFENDERS_LOSE);
    say("The attackers have " + fight.attackers.units + ", and can absorb " + fight.attackers.armour);
    say("The defenders have " + fight.defenders.units + ", and can absorb " + fight.defenders.armour);
    fight
}

fn fire(units, side) {
    let scored = 0;
    for kind in CHEAPEST_FIRST {
        scored += hits(at_least(HITS_ON[kind], units[kind] * d10), side);
    }
    scored
}

fn take(side, damage, order) {
    let absorbed = min(damage, side.armour);
    side.armour -= absorbed;
    side.units = lose(side.units, damage - absorbed, order);
    side
}

fn is_over(fight) {
    total(fight.attackers.units) == 0 || total(fight.defenders.units) == 0
}

fn outcome(fight) {
    let left = #{ attackers_left: total(fight.attackers.units), defenders_left: total(fight.defenders.units) };
    left.winner = if !is_over(fight) { "retreat" }
        else if left.attackers_left > 0 { "attackers" }
        else if left.defenders_left > 0 { "defenders" }
        else { "neither" };
    left
}
