// Risk, with the variants of its editions: leaders, fortresses, eight-sided dice, a third defence die and more.

version(1);
title("Risk and its variants");

labels(#{ attackers_d8: "attackers' d8", defenders_d8: "defenders' d8" });

const ATTACKERS = input("attackers", 10, 1..=1000, "Armies that attack, without the one that stays at home");
const DEFENDERS = input("defenders", 10, 1..=1000, "Armies that defend the territory");

section("When to stop");
const STOP_AT = input("stop_at", 0, 0..=999, "The attackers stop once they have this many armies or fewer");
stop_after(input("retreat_after", 0, 0..=1000, "The attackers stop after this round; 0 is never"));
require(STOP_AT < ATTACKERS, "stop_at", "the attackers would stop before they roll", "give fewer than `attackers`");

section("Variants");
const ATTACKER = dice_of("attackers", 3);
const DEFENDER = dice_of("defenders", 2);
const TIES = input("ties", "defenders", ["defenders", "attackers"], "Who wins a tie");

fn dice_of(side, usual_dice) {
    #{
        name: side,
        most: input(`${side}_dice`, usual_dice, 1..=5, `The most dice that the ${side} roll`),
        d8: input(`${side}_d8`, 0, 0..=5, `How many of the ${side}' dice have eight sides, as for a commander`),
        to_highest: input(`${side}_highest`, 0, -3..=3, `Added to the ${side}' highest die, as for a leader or a bunker`),
        to_each: input(`${side}_each`, 0, -3..=3, `Added to each of the ${side}' dice, as for a fortification`),
    }
}
const CAPPED = input("capped", false, "What is added cannot take a die below 1 or above 6");
require(!CAPPED || ATTACKER.d8 + DEFENDER.d8 == 0, "capped", "eight-sided dice cannot be held to 6", "leave out the one or the other");

section("Best play");
const DEFENDERS_CHOOSE = input("defenders_choose", false, "The defenders see the attack, and then choose how many dice to roll");
for_advice(#{ defenders_choose: true });

metric("winner", ["attackers", "defenders"], "Who holds the territory at the end");
metric("attackers_lost", "Attacking armies that are lost");
metric("defenders_lost", "Defending armies that are lost");
add_up(["attackers_lost", "defenders_lost"]);
if DEFENDERS_CHOOSE { aim("defenders", "winner=defenders"); }

fn start() {
    #{ attackers: ATTACKERS, defenders: DEFENDERS }
}

fn one_round(fight) {
    let attack = highest(DEFENDER.most, dice_for(min(fight.attackers, ATTACKER.most), ATTACKER), "the attackers");
    let dice = min(fight.defenders, DEFENDER.most);
    if DEFENDERS_CHOOSE && dice > 1 {
        dice = choose("defenders", range(dice, 0, -1), "How many dice?");
    }
    let defence = highest(ATTACKER.most, dice_for(dice, DEFENDER), "the defenders");
    // The highest dice are paired off.
    for pair in 0..min(attack.len(), defence.len()) {
        let ours = score(attack[pair], pair, ATTACKER);
        let theirs = score(defence[pair], pair, DEFENDER);
        if ours != attack[pair] || theirs != defence[pair] { say(`${attack[pair]} against ${defence[pair]} counts as ${ours} against ${theirs}`); }
        if ours > theirs || ours == theirs && TIES == "attackers" { fight.defenders -= 1; } else { fight.attackers -= 1; }
    }
    say(`That leaves ${fight.attackers} against ${fight.defenders}`);
    fight
}

fn dice_for(number, side) {
    if side.d8 == 0 { number * d6 } else { min(number, side.d8) * d8 + max(0, number - side.d8) * d6 }
}

fn score(face, pair, side) {
    let sum = face + side.to_each + if pair == 0 { side.to_highest } else { 0 };
    if CAPPED { max(1, min(6, sum)) } else { sum }
}

fn is_over(fight) {
    fight.attackers <= STOP_AT || fight.defenders == 0
}

fn outcome(fight) {
    #{
        winner: if fight.defenders == 0 { "attackers" } else { "defenders" },
        attackers_lost: ATTACKERS - fight.attackers,
        defenders_lost: DEFENDERS - fight.defenders,
    }
}

// Other armies make the next attack, without the leaders of these or their plan to stop.
const NEW_ATTACKERS = #{ attackers_d8: 0, attackers_highest: 0, attackers_each: 0, stop_at: 0, retreat_after: 0 };

fn next_wave(fight) {
    if fight.defenders > 0 { NEW_ATTACKERS + #{ defenders: fight.defenders } }
}

// Every army that attacked and survived has moved in, with its commanders.
fn counterattack(fight) {
    if fight.defenders == 0 {
        NEW_ATTACKERS + #{ defenders: fight.attackers, defenders_d8: ATTACKER.d8, defenders_highest: 0, defenders_each: 0 }
    }
}
