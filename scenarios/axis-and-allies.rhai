// A short Axis & Allies land battle, to learn from. The whole game is Axis & Allies 1942.

version(1);
title("Axis & Allies land battle");

const ATTACK = #{ infantry: 1, artillery: 2, tanks: 3, fighters: 3, bombers: 4 };
const DEFENCE = #{ infantry: 2, artillery: 2, tanks: 3, fighters: 4, bombers: 1 };
const CHEAPEST_FIRST = ["infantry", "artillery", "tanks", "fighters", "bombers"];

const ATTACKERS = input("attackers", #{ infantry: 3, artillery: 1, tanks: 2, fighters: 1, bombers: 0 }, 0..=200, "The attacking units");
const DEFENDERS = input("defenders", #{ infantry: 5, artillery: 0, tanks: 1, fighters: 1, bombers: 0 }, 0..=200, "The defending units");
const ATTACKERS_LOSE = input("attackers_lose", CHEAPEST_FIRST, "The attackers' order of loss");
const DEFENDERS_LOSE = input("defenders_lose", CHEAPEST_FIRST, "The defenders' order of loss");
stop_after(input("retreat_after", 0, 0..=100, "The attackers retreat after this round; 0 is never"));

metric("winner", ["attackers", "defenders", "neither", "retreat"], "Who is left: neither if both sides are destroyed");
metric("attackers_left", "Attacking units that survive");
metric("defenders_left", "Defending units that survive");
metric("taken", ["no", "yes"], "Whether the attackers win with a land unit, since aircraft cannot take a territory");

fn start() {
    #{ attackers: ATTACKERS, defenders: DEFENDERS }
}

// Both sides fire before either takes a loss.
fn one_round(fight) {
    let scored = fire(with_support(fight.attackers), ATTACK, "the attackers");
    let suffered = fire(fight.defenders, DEFENCE, "the defenders");
    fight.attackers = lose(fight.attackers, suffered, ATTACKERS_LOSE);
    fight.defenders = lose(fight.defenders, scored, DEFENDERS_LOSE);
    say(`The attackers have ${fight.attackers}`);
    say(`The defenders have ${fight.defenders}`);
    fight
}

// Each artillery lets one infantry fire as if it were artillery too.
fn with_support(army) {
    let supported = min(army.infantry, army.artillery);
    army.infantry -= supported;
    army.artillery += supported;
    army
}

fn fire(army, values, side) {
    let scored = 0;
    for kind in army.keys() {
        scored += hits(at_most(values[kind], army[kind] * d6), side);
    }
    scored
}

fn is_over(fight) {
    total(fight.attackers) == 0 || total(fight.defenders) == 0
}

fn outcome(fight) {
    let attackers = total(fight.attackers);
    let defenders = total(fight.defenders);
    let winner = if attackers > 0 && defenders > 0 { "retreat" }
        else if attackers > 0 { "attackers" }
        else if defenders > 0 { "defenders" }
        else { "neither" };
    let aircraft = fight.attackers.fighters + fight.attackers.bombers;
    #{ winner: winner, attackers_left: attackers, defenders_left: defenders, taken: defenders == 0 && attackers > aircraft }
}
