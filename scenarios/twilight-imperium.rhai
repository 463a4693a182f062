// Twilight Imperium, fourth edition: a space combat, with space cannon and anti-fighter barrage.

version(1);
title("Twilight Imperium");

// Each is the number to hit on a d10, and how many dice a unit rolls. A flagship's are inputs.
const COMBAT = #{ fighter: [9, 1], destroyer: [9, 1], cruiser: [7, 1], carrier: [9, 1], dreadnought: [5, 1], war_sun: [3, 3] };
const UPGRADED_COMBAT = #{ fighter: [8, 1], destroyer: [8, 1], cruiser: [6, 1] };
const BARRAGE = #{ plain: [9, 2], upgraded: [6, 3] };
const CANNON = #{ plain: [6, 1], upgraded: [5, 1] };

const RESOURCES = #{ fighter: 0.5, destroyer: 1, cruiser: 2, carrier: 3, dreadnought: 4, flagship: 8, war_sun: 12 };
const CAPACITY = #{ carrier: 4, dreadnought: 1, flagship: 3, war_sun: 6 };
const UPGRADED_CAPACITY = #{ cruiser: 1, carrier: 6 };
const IN_THE_BOX = #{ destroyer: 8, cruiser: 8, carrier: 4, dreadnought: 5, flagship: 1, war_sun: 2, pds: 6 };

const SHIPS = ["fighter", "destroyer", "cruiser", "carrier", "dreadnought", "flagship", "war_sun"];
const UPGRADES = ["fighter", "destroyer", "cruiser", "carrier", "dreadnought", "pds"];
// In a fight, a fleet counts the undamaged ships of each kind that sustains under a name of their own.
const SUSTAINS = #{ dreadnought: "dreadnought_sustain", flagship: "flagship_sustain", war_sun: "war_sun_sustain" };
const UNDAMAGED = #{ dreadnought: 0, flagship: 0, war_sun: 0 };

labels(#{
    fighter: ["fighter", "fighters"], destroyer: ["destroyer", "destroyers"], cruiser: ["cruiser", "cruisers"],
    carrier: ["carrier", "carriers"], dreadnought: ["dreadnought", "dreadnoughts"], flagship: ["flagship", "flagships"],
    war_sun: ["war sun", "war suns"], pds: "PDS", profit: "attackers' profit in half resources",
    // On a card, a side's total counts a ship twice if it can still sustain damage.
    total_attackers: "total attacking hit points", total_defenders: "total defending hit points",
});

const ATTACKERS = input("attackers", #{ fighter: 3, destroyer: 0, cruiser: 1, carrier: 1, dreadnought: 2, flagship: 0, war_sun: 0, pds: 0 },
    0..=50, "The attacking ships, and the attackers' PDS that are in range");
const DEFENDERS = input("defenders", #{ fighter: 2, destroyer: 0, cruiser: 3, carrier: 1, dreadnought: 1, flagship: 0, war_sun: 0, pds: 0 },
    0..=50, "The defending ships, and the defenders' PDS that are in range");
costs(RESOURCES);

section("Upgrades, damage and flagships");
const ATTACKERS_UPGRADES = input("attackers_upgrades", [], any_of(UPGRADES), "The attackers' kinds that have their upgrade");
const DEFENDERS_UPGRADES = input("defenders_upgrades", [], any_of(UPGRADES), "The same for the defenders");
const ATTACKERS_DAMAGED = input("attackers_damaged", UNDAMAGED, 0..=50, "The attackers' ships that start damaged");
const DEFENDERS_DAMAGED = input("defenders_damaged", UNDAMAGED, 0..=50, "The same for the defenders");
const ATTACKERS_FLAGSHIP = [
    input("attackers_flagship_combat", 7, 1..=10, "What the attackers' flagship needs to hit"),
    input("attackers_flagship_dice", 2, 1..=6, "How many dice the attackers' flagship rolls"),
];
const DEFENDERS_FLAGSHIP = [
    input("defenders_flagship_combat", 7, 1..=10, "What the defenders' flagship needs to hit"),
    input("defenders_flagship_dice", 2, 1..=6, "How many dice the defenders' flagship rolls"),
];
const LEGAL_FLEETS = input("legal_fleets", false, "Refuse a fleet with more fighters than it can carry, or more ships than the box has");

section("Orders of loss");
const ATTACKERS_LOSE = input("attackers_lose", SHIPS, "The kinds that the attackers lose first. The rest follow in the usual order");
const DEFENDERS_LOSE = input("defenders_lose", SHIPS, "The same for the defenders");
const ATTACKERS_SUSTAIN = input("attackers_sustain", "first", ["first", "last"], "Whether the attackers sustain damage before any loss, or only when that kind is next to be lost");
const DEFENDERS_SUSTAIN = input("defenders_sustain", "first", ["first", "last"], "The same for the defenders");

section("Best play");
const ATTACKERS_CHOOSE = input("attackers_choose", [], any_of(["retreat", "casualties"]), "What the attackers decide as the combat goes, to come out the most resources ahead");
const DEFENDERS_CHOOSE = input("defenders_choose", [], any_of(["retreat", "casualties"]), "The same for the defenders");
const SYSTEM_WORTH = input("system_worth", 0, 0..=1000, "What holding the system is worth to either side, in resources");
for_advice(#{ attackers_choose: ["retreat"] });
const HAS_CHOICES = ATTACKERS_CHOOSE.len() + DEFENDERS_CHOOSE.len() > 0;

metric("winner", ["attackers", "defenders", "neither"], "Who has ships left in the system");
metric("attackers_left", "Attacking ships that survive, with fighters and damaged ones");
metric("defenders_left", "Defending ships that survive");
if HAS_CHOICES {
    // A metric is a whole number, and a fighter costs half a resource.
    metric("profit", "What the defenders lose less what the attackers lose, in half resources");
    add_up(["profit"]);
    let stake = if SYSTEM_WORTH > 0 { `profit + ${2 * SYSTEM_WORTH}*(winner=attackers)` } else { "profit" };
    if !ATTACKERS_CHOOSE.is_empty() { aim("attackers", `most ${stake}`); }
    if !DEFENDERS_CHOOSE.is_empty() { aim("defenders", `least ${stake}`); }
}

require(ships(ATTACKERS) > 0, "attackers", "the attackers have no ship", "give them at least one");
require(total(DEFENDERS) > 0 || !is_first_fight(), "defenders", "the defenders have no ship and no PDS", "give them at least one");
check_fleet("attackers", ATTACKERS, ATTACKERS_DAMAGED, ATTACKERS_UPGRADES);
check_fleet("defenders", DEFENDERS, DEFENDERS_DAMAGED, DEFENDERS_UPGRADES);

fn check_fleet(name, fleet, damaged, upgrades) {
    for kind in damaged.keys() {
        require(damaged[kind] <= fleet[kind], `${name}_damaged`, `more ${label(kind, 2)} are damaged than the ${name} have`, "give fewer");
    }
    // Survivors may have lost what carried their fighters.
    if !LEGAL_FLEETS || name == "defenders" && !is_first_fight() { return; }
    for kind in IN_THE_BOX.keys() {
        require(fleet[kind] <= IN_THE_BOX[kind], name, `the box has only ${IN_THE_BOX[kind]} of the ${label(kind)}`, "give fewer");
    }
    let room = with_upgrades(CAPACITY, UPGRADED_CAPACITY, upgrades);
    let capacity = room.keys().reduce(|sum, kind| sum + room[kind] * fleet[kind], 0);
    require(fleet.fighter <= capacity || "fighter" in upgrades, name, `the ${name} can carry only ${capacity} fighters`, "give fewer, or add a carrier");
}

const ATTACKER = side_for("attackers", ATTACKERS_UPGRADES, ATTACKERS_FLAGSHIP, ATTACKERS_LOSE, ATTACKERS_SUSTAIN, ATTACKERS_CHOOSE);
const DEFENDER = side_for("defenders", DEFENDERS_UPGRADES, DEFENDERS_FLAGSHIP, DEFENDERS_LOSE, DEFENDERS_SUSTAIN, DEFENDERS_CHOOSE);
const PICKS_CASUALTIES = ATTACKER.picks || DEFENDER.picks;

fn with_upgrades(plain, upgraded, upgrades) {
    for kind in upgrades.filter(|kind| kind in upgraded) { plain[kind] = upgraded[kind]; }
    plain
}

// All that is fixed about a side.
fn side_for(name, upgrades, flagship, lose_first, sustain, chooses) {
    let first = [];
    let later = [];
    for kind in lose_first {
        if kind in SUSTAINS {
            let sustains_first = sustain == "first" || kind == "dreadnought" && kind in upgrades;
            if sustains_first { first.push(SUSTAINS[kind]); } else { later.push(SUSTAINS[kind]); }
        }
        later.push(kind);
    }
    #{
        name: name, order: first + later, picks: "casualties" in chooses,
        combat: with_upgrades(COMBAT, UPGRADED_COMBAT, upgrades) + #{ flagship: flagship },
        barrage: if "destroyer" in upgrades { BARRAGE.upgraded } else { BARRAGE.plain },
        cannon: if "pds" in upgrades { CANNON.upgraded } else { CANNON.plain },
    }
}

fn ships(fleet) {
    SHIPS.reduce(|sum, kind| sum + fleet[kind], 0)
}

fn muster(units, damaged) {
    units.remove("pds");
    for kind in damaged.keys() { units[SUSTAINS[kind]] = units[kind] - damaged[kind]; }
    units
}

fn shoot(units, weapon, reason) {
    hits(at_least(weapon[0], units * weapon[1] * d10), reason)
}

fn start() {
    let scored = shoot(ATTACKERS.pds, ATTACKER.cannon, "the attackers' space cannon");
    let suffered = shoot(DEFENDERS.pds, DEFENDER.cannon, "the defenders' space cannon");
    let attackers = take(muster(ATTACKERS, ATTACKERS_DAMAGED), suffered, ATTACKER);
    let defenders = take(muster(DEFENDERS, DEFENDERS_DAMAGED), scored, DEFENDER);

    scored = barrage(attackers, defenders, ATTACKER);
    suffered = barrage(defenders, attackers, DEFENDER);
    let fight = #{ attackers: lose(attackers, suffered, ["fighter"]), defenders: lose(defenders, scored, ["fighter"]), retreated: "nobody" };
    say(`The attackers have ${in_words(fight.attackers)}`);
    say(`The defenders have ${in_words(fight.defenders)}`);
    fight
}

fn barrage(fleet, enemy, side) {
    if enemy.fighter == 0 { 0 } else { shoot(fleet.destroyer, side.barrage, `the ${side.name}' anti-fighter barrage`) }
}

fn one_round(fight) {
    // A retreat is announced before the dice, and made after them. If the defenders announce one, the attackers cannot.
    let leaving = if "retreat" in DEFENDERS_CHOOSE && announces_retreat("defenders") { "defenders" }
        else if "retreat" in ATTACKERS_CHOOSE && announces_retreat("attackers") { "attackers" }
        else { "nobody" };
    let scored = fire(fight.attackers, ATTACKER);
    let suffered = fire(fight.defenders, DEFENDER);
    fight.attackers = take(fight.attackers, suffered, ATTACKER);
    fight.defenders = take(fight.defenders, scored, DEFENDER);
    say(`The attackers have ${in_words(fight.attackers)}`);
    say(`The defenders have ${in_words(fight.defenders)}`);
    if HAS_CHOICES && !is_over(fight) { fight.retreated = leaving; }
    fight
}

fn in_words(fleet) {
    let words = "";
    for kind in SHIPS.filter(|kind| fleet[kind] > 0) {
        let damaged = if kind in SUSTAINS { fleet[kind] - fleet[SUSTAINS[kind]] } else { 0 };
        words = `${words}${if words == "" { "" } else { ", " }}${fleet[kind]} ${label(kind, fleet[kind])}${if damaged > 0 { ` (${damaged} damaged)` } else { "" }}`;
    }
    if words == "" { "none" } else { words }
}

fn announces_retreat(name) {
    choose(name, ["stay", "retreat"], "Announce a retreat?") == "retreat"
}

fn fire(fleet, side) {
    let scored = 0;
    for kind in SHIPS {
        scored += shoot(fleet[kind], side.combat[kind], `the ${side.name}' ${label(kind, fleet[kind])}`);
    }
    scored
}

fn take(fleet, number, side) {
    if !(PICKS_CASUALTIES && side.picks) || number >= total(fleet) { return lose(fleet, number, side.order); }
    for hit in 0..number {
        // Only a damaged ship of a kind that sustains is offered as a loss.
        let options = side.order.filter(|kind| fleet[kind] > if kind in SUSTAINS { fleet[SUSTAINS[kind]] } else { 0 });
        fleet[if options.len() > 1 { choose(side.name, options, "Which takes the hit?") } else { options[0] }] -= 1;
    }
    fleet
}

fn is_over(fight) {
    fight.retreated != "nobody" || total(fight.attackers) == 0 || total(fight.defenders) == 0
}

fn winner(fight) {
    if total(fight.attackers) > 0 && fight.retreated != "attackers" && (total(fight.defenders) == 0 || fight.retreated == "defenders") { "attackers" }
    else if total(fight.defenders) > 0 { "defenders" }
    else { "neither" }
}

fn resources_lost(before, after) {
    SHIPS.reduce(|sum, kind| sum + RESOURCES[kind] * (before[kind] - after[kind]), 0)
}

fn outcome(fight) {
    let result = #{ winner: winner(fight), attackers_left: ships(fight.attackers), defenders_left: ships(fight.defenders) };
    if HAS_CHOICES {
        result.profit = 2 * (resources_lost(DEFENDERS, fight.defenders) - resources_lost(ATTACKERS, fight.attackers));
    }
    result
}

// A fleet as the inputs for the defenders of another combat. Its damage is not repaired.
fn as_defenders(fleet, pds) {
    let units = #{ pds: pds };
    let damaged = #{};
    for kind in SHIPS { units[kind] = fleet[kind]; }
    for kind in SUSTAINS.keys() { damaged[kind] = fleet[kind] - fleet[SUSTAINS[kind]]; }
    #{ defenders: units, defenders_damaged: damaged, attackers_damaged: #{} }
}

fn next_wave(fight) {
    if winner(fight) != "attackers" { as_defenders(fight.defenders, DEFENDERS.pds) }
}

// Each side keeps its PDS, its upgrades, its flagship and its ways of taking hits.
fn counterattack(fight) {
    if winner(fight) == "attackers" {
        as_defenders(fight.attackers, ATTACKERS.pds) + #{
            attackers: #{ pds: DEFENDERS.pds },
            attackers_upgrades: DEFENDERS_UPGRADES, defenders_upgrades: ATTACKERS_UPGRADES,
            attackers_flagship_combat: DEFENDERS_FLAGSHIP[0], defenders_flagship_combat: ATTACKERS_FLAGSHIP[0],
            attackers_flagship_dice: DEFENDERS_FLAGSHIP[1], defenders_flagship_dice: ATTACKERS_FLAGSHIP[1],
            attackers_lose: DEFENDERS_LOSE, defenders_lose: ATTACKERS_LOSE,
            attackers_sustain: DEFENDERS_SUSTAIN, defenders_sustain: ATTACKERS_SUSTAIN,
        }
    }
}
