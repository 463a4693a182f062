// An Axis & Allies land battle, with no anti-aircraft fire or bombardment.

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

const ALL_ATTACKERS = total(ATTACKERS);
const ALL_DEFENDERS = total(DEFENDERS);

// The order of loss says which units are left, so the fight only counts them. That keeps exact odds quick.
fn start() {
    #{ attackers: ALL_ATTACKERS, defenders: ALL_DEFENDERS }
}

fn attacking(left) {
    lose(ATTACKERS, ALL_ATTACKERS - left, ATTACKERS_LOSE)
}

fn defending(left) {
    lose(DEFENDERS, ALL_DEFENDERS - left, DEFENDERS_LOSE)
}

// Both sides fire before either takes a loss.
fn one_round(fight) {
    let scored = attack(fight.attackers);
    let suffered = defend(fight.defenders);
    fight.attackers = max(0, fight.attackers - suffered);
    fight.defenders = max(0, fight.defenders - scored);
    say("The attackers have " + attacking(fight.attackers));
    say("The defenders have " + defending(fight.defenders));
    fight
}

// Each artillery lets one infantry fire as if it were artillery too.
fn attack(left) {
    let army = attacking(left);
    let supported = min(army.infantry, army.artillery);
    army.infantry -= supported;
    army.artillery += supported;
    fire(army, ATTACK, "the attackers")
}

fn defend(left) {
    fire(defending(left), DEFENCE, "the defenders")
}

// All the dice go to one call of hits.
fn fire(army, values, side) {
    let dice = [];
    for kind in CHEAPEST_FIRST {
        dice.push(at_most(values[kind], army[kind] * d6));
    }
    hits(dice, side)
}

fn is_over(fight) {
    fight.attackers == 0 || fight.defenders == 0
}

fn outcome(fight) {
    let winner = if fight.attackers > 0 && fight.defenders > 0 { "retreat" }
        else if fight.attackers > 0 { "attackers" }
        else if fight.defenders > 0 { "defenders" }
        else { "neither" };
    #{ winner: winner, attackers_left: fight.attackers, defenders_left: fight.defenders }
}
