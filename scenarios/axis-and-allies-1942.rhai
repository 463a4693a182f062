// Axis & Allies 1942, second edition: a battle on land or at sea.

version(1);
title("Axis & Allies 1942");

const ATTACK = #{ infantry: 1, artillery: 2, tank: 3, fighter: 3, bomber: 4, submarine: 2, destroyer: 2, cruiser: 3, carrier: 1, battleship: 4 };
const DEFENCE = #{ infantry: 2, artillery: 2, tank: 3, fighter: 4, bomber: 1, submarine: 1, destroyer: 2, cruiser: 3, carrier: 2, battleship: 4 };
const IPC = #{
    infantry: 3, artillery: 4, tank: 6, aa_gun: 5, fighter: 10, bomber: 12,
    submarine: 6, destroyer: 8, cruiser: 12, carrier: 14, battleship: 20, transport: 7,
};
const SUPPORTED_ATTACK = 2;
const DICE_PER_GUN = 3;
const GUNS_HIT_ON = 1;

const LAND_UNITS = ["infantry", "artillery", "tank", "aa_gun"];
const AIRCRAFT = ["fighter", "bomber"];
const SHIPS = ["submarine", "destroyer", "cruiser", "carrier", "battleship", "transport"];

labels(#{
    tank: ["tank", "tanks"], aa_gun: ["AA gun", "AA guns"], fighter: ["fighter", "fighters"], bomber: ["bomber", "bombers"],
    submarine: ["submarine", "submarines"], destroyer: ["destroyer", "destroyers"], cruiser: ["cruiser", "cruisers"],
    carrier: ["carrier", "carriers"], battleship: ["battleship", "battleships"], transport: ["transport", "transports"],
    armour: ["hit to absorb", "hits to absorb"], attackers_ipc: "attackers' IPC lost", defenders_ipc: "defenders' IPC lost",
    profit: "attackers' profit", territory_ipc: "the territory's worth in IPC",
});

const ATTACKERS = input("attackers", #{
    infantry: 3, artillery: 1, tank: 2, fighter: 1, bomber: 0,
    submarine: 0, destroyer: 0, cruiser: 0, carrier: 0, battleship: 0, transport: 0,
}, 0..=200, "The attacking units. If either side has a ship, the battle is at sea");
const DEFENDERS = input("defenders", #{
    infantry: 5, artillery: 0, tank: 1, aa_gun: 0, fighter: 1, bomber: 0,
    submarine: 0, destroyer: 0, cruiser: 0, carrier: 0, battleship: 0, transport: 0,
}, 0..=200, "The defending units, with any AA guns");
costs(IPC);

section("Bombardment and retreat");
const BOMBARDING = input("bombarding", #{ battleship: 0, cruiser: 0 }, 0..=200, "Ships that fire in round 1 of a landing");
const MUST_TAKE = input("must_take", false, "The attackers keep one land unit to the end");
stop_after(input("retreat_after", 0, 0..=100, "The attackers retreat after this round; 0 is never"));

section("Orders of loss");
const ATTACKERS_LOSE = input("attackers_lose",
    ["infantry", "artillery", "tank", "carrier", "submarine", "destroyer", "fighter", "cruiser", "bomber", "battleship"],
    "The kinds that the attackers lose first. The rest follow in the usual order, and transports come last");
const DEFENDERS_LOSE = input("defenders_lose",
    ["aa_gun", "infantry", "artillery", "tank", "bomber", "submarine", "destroyer", "carrier", "cruiser", "fighter", "battleship"],
    "The same for the defenders");

section("Best play");
const ATTACKERS_CHOOSE = input("attackers_choose", [], any_of(["retreat", "casualties"]), "What the attackers decide as the battle goes, to make the most profit");
const DEFENDERS_CHOOSE = input("defenders_choose", [], any_of(["casualties"]), "What the defenders decide as the battle goes, to give the least");
const TERRITORY_IPC = input("territory_ipc", 0, 0..=1000, "What taking the territory adds to the profit that the sides play for");
for_advice(#{ attackers_choose: ["retreat"] });

metric("winner", ["attackers", "defenders", "neither", "undecided"], "Who alone has units left. It is undecided after a retreat or a stand-off");
metric("taken", ["no", "yes"], "Whether the attackers win with a land unit");
metric("attackers_ipc", "The worth of the units that the attackers lose");
metric("defenders_ipc", "The worth of the units that the defenders lose");
metric("profit", "What the defenders lose, less what the attackers lose");
add_up(["attackers_ipc", "defenders_ipc", "profit"]);

const STAKE = if TERRITORY_IPC > 0 { `profit + ${TERRITORY_IPC}*taken` } else { "profit" };
if !ATTACKERS_CHOOSE.is_empty() { aim("attackers", `most ${STAKE}`); }
if !DEFENDERS_CHOOSE.is_empty() { aim("defenders", `least ${STAKE}`); }

const AT_SEA = number_of(ATTACKERS, SHIPS) + number_of(DEFENDERS, SHIPS) > 0;
// On a card, a side's total counts an undamaged battleship twice.
if AT_SEA { labels(#{ total_attackers: "total attacking hit points", total_defenders: "total defending hit points" }); }
const SEA_HINT = "a battle with a ship is at sea, so leave out the ships or these units";
require(total(ATTACKERS) > 0, "attackers", "the attackers have no units", "give them at least one");
require(total(DEFENDERS) > 0 || !is_first_fight(), "defenders", "the defenders have no units", "give them at least one");
require(!AT_SEA || number_of(ATTACKERS, LAND_UNITS) == 0, "attackers", "land units cannot attack at sea", SEA_HINT);
require(!AT_SEA || number_of(DEFENDERS, LAND_UNITS) == 0, "defenders", "land units cannot defend at sea", SEA_HINT);
require(!AT_SEA || DEFENDERS.bomber == 0, "defenders", "bombers cannot defend at sea", SEA_HINT);
require(!AT_SEA || total(BOMBARDING) == 0, "bombarding", "ships cannot bombard a battle at sea", "list them among the attackers");
require(total(BOMBARDING) <= number_of(ATTACKERS, LAND_UNITS), "bombarding",
    "more ships bombard than there are attacking land units", "each land unit allows one ship");

const ATTACKER = side_for("attackers", ATTACK, ATTACKERS_LOSE, MUST_TAKE, ATTACKERS_CHOOSE);
const DEFENDER = side_for("defenders", DEFENCE, DEFENDERS_LOSE, false, DEFENDERS_CHOOSE);
const PICKS_CASUALTIES = ATTACKER.picks || DEFENDER.picks;

// All that is fixed about a side. An undamaged battleship takes a hit before any unit is lost.
fn side_for(name, values, lose_first, must_take, chooses) {
    let order = ["armour"] + lose_first + ["transport"];
    #{
        name: name, values: values, must_take: must_take, picks: "casualties" in chooses, order: order,
        but_aircraft: order.filter(|kind| !(kind in AIRCRAFT)),
        but_submarines: order.filter(|kind| kind != "submarine"),
        only_aircraft: order.filter(|kind| kind in AIRCRAFT),
    }
}

fn number_of(army, kinds) {
    let number = 0;
    for kind in kinds {
        if kind in army { number += army[kind]; }
    }
    number
}

fn has_only(army, kinds) {
    total(army) > 0 && total(army) == number_of(army, kinds)
}

fn start() {
    let fight = #{
        attackers: ATTACKERS + #{ armour: ATTACKERS.battleship },
        defenders: DEFENDERS + #{ armour: DEFENDERS.battleship },
        bombarding: total(BOMBARDING) > 0,
        retreated: false,
    };
    if is_defenceless(fight) { return fight; }
    let shots = min(DICE_PER_GUN * DEFENDERS.aa_gun, number_of(ATTACKERS, AIRCRAFT));
    let shot_down = hits(at_most(GUNS_HIT_ON, shots * d6), "anti-aircraft fire");
    fight.attackers = take(fight.attackers, shot_down, ATTACKER.only_aircraft, ATTACKER);
    if shot_down > 0 { say(`The attackers have ${fight.attackers}`); }
    fight
}

fn one_round(fight) {
    // A destroyer denies the enemy's submarines their surprise strike, and lets its side's aircraft hit them.
    let attackers_escorted = fight.attackers.destroyer > 0;
    let defenders_escorted = fight.defenders.destroyer > 0;
    if AT_SEA {
        let scored = if defenders_escorted { 0 } else { fire(fight.attackers, "submarine", ATTACKER, ", in a surprise strike") };
        let suffered = if attackers_escorted { 0 } else { fire(fight.defenders, "submarine", DEFENDER, ", in a surprise strike") };
        fight.defenders = take(fight.defenders, scored, DEFENDER.but_aircraft, DEFENDER);
        fight.attackers = take(fight.attackers, suffered, ATTACKER.but_aircraft, ATTACKER);
        if scored > 0 { say(`The defenders have ${fight.defenders}`); }
        if suffered > 0 { say(`The attackers have ${fight.attackers}`); }
    }

    let scored = main_fire(fight.attackers, ATTACKER, attackers_escorted, defenders_escorted);
    if fight.bombarding {
        for kind in BOMBARDING.keys() { scored.others += fire(BOMBARDING, kind, ATTACKER, ", bombarding"); }
        fight.bombarding = false;
    }
    let suffered = main_fire(fight.defenders, DEFENDER, defenders_escorted, attackers_escorted);
    fight.defenders = take_all(fight.defenders, scored, DEFENDER);
    fight.attackers = take_all(fight.attackers, suffered, ATTACKER);
    say(`The attackers have ${fight.attackers}`);
    say(`The defenders have ${fight.defenders}`);
    if "retreat" in ATTACKERS_CHOOSE && !is_over(fight) {
        fight.retreated = choose("attackers", ["fight on", "retreat"], "Another round?") == "retreat";
    }
    fight
}

fn fire(army, kind, side, how) {
    // Each attacking artillery supports one infantry.
    let supported = if kind == "infantry" && side.name == "attackers" { min(army.infantry, army.artillery) } else { 0 };
    let dice = [at_most(SUPPORTED_ATTACK, supported * d6), at_most(side.values[kind], (army[kind] - supported) * d6)];
    hits(dice, `the ${side.name}' ${label(kind, army[kind])}${how}${if supported > 0 { `, ${supported} with support` } else { "" }}`)
}

// The hits of submarines, those of aircraft that cannot hit submarines, and all others.
fn main_fire(army, side, is_escorted, is_enemy_escorted) {
    let scored = #{ submarines: 0, aircraft: 0, others: 0 };
    for kind in side.values.keys() {
        if army[kind] == 0 { continue; }
        if kind == "submarine" {
            if is_enemy_escorted { scored.submarines += fire(army, kind, side, ""); }
        } else if AT_SEA && kind in AIRCRAFT && !is_escorted {
            scored.aircraft += fire(army, kind, side, "");
        } else {
            scored.others += fire(army, kind, side, "");
        }
    }
    scored
}

// The hits that fewer units can take go first.
fn take_all(army, scored, side) {
    if AT_SEA {
        if number_of(army, AIRCRAFT) > 0 {
            army = take(army, scored.submarines, side.but_aircraft, side);
            army = take(army, scored.aircraft, side.but_submarines, side);
        } else {
            army = take(army, scored.aircraft, side.but_submarines, side);
            army = take(army, scored.submarines, side.but_aircraft, side);
        }
    }
    take(army, scored.others, side.order, side)
}

// `order` has the kinds that may take these hits.
fn take(army, number, order, side) {
    if PICKS_CASUALTIES && side.picks && number < number_of(army, order) {
        for hit in 0..number {
            let options = casualty_options(army, order, side);
            army[if options.len() > 1 { choose(side.name, options, "Which casualty?") } else { options[0] }] -= 1;
        }
        return army;
    }
    if !(MUST_TAKE && side.must_take) || number >= total(army) { return lose(army, number, order); }
    let land_units = order.filter(|kind| kind in LAND_UNITS && army[kind] > 0);
    if land_units.is_empty() { return lose(army, number, order); }
    // The last land unit stands aside.
    army[land_units[-1]] -= 1;
    army = lose(army, number, order);
    army[land_units[-1]] += 1;
    army
}

fn casualty_options(army, order, side) {
    let keeps_land_unit = side.must_take && number_of(army, LAND_UNITS) == 1;
    let options = order.filter(|kind| army[kind] > 0 && !(keeps_land_unit && kind in LAND_UNITS));
    if options[0] == "armour" { return ["armour"]; }
    if options.len() > 1 { options.filter(|kind| kind != "transport") } else { options }
}

// Guns or transports that are alone are destroyed without a roll.
fn is_defenceless(fight) {
    let helpless = max(fight.defenders.aa_gun, fight.defenders.transport);
    helpless > 0 && helpless == total(fight.defenders) && total(fight.attackers) > fight.attackers.transport
}

fn at_the_end(fight) {
    if is_defenceless(fight) {
        say(`The defenders lose ${fight.defenders}, which cannot fight back`);
        fight.defenders.aa_gun = 0;
        fight.defenders.transport = 0;
    }
    fight
}

fn is_over(fight) {
    fight.retreated || total(fight.attackers) == 0 || total(fight.defenders) == 0 || is_defenceless(fight)
        || AT_SEA && is_stand_off(fight.attackers, fight.defenders)
}

fn is_stand_off(attackers, defenders) {
    has_only(attackers, ["submarine"]) && has_only(defenders, AIRCRAFT)
        || has_only(attackers, AIRCRAFT) && has_only(defenders, ["submarine"])
        || has_only(attackers, ["transport"]) && has_only(defenders, ["transport"])
}

fn is_taken(fight) {
    total(fight.defenders) == 0 && number_of(fight.attackers, LAND_UNITS) > 0
}

fn ipc_lost(before, after) {
    before.keys().reduce(|sum, kind| sum + IPC[kind] * (before[kind] - after[kind]), 0)
}

fn outcome(fight) {
    fight = at_the_end(fight);
    let winner = if total(fight.attackers) > 0 {
        if total(fight.defenders) > 0 { "undecided" } else { "attackers" }
    } else {
        if total(fight.defenders) > 0 { "defenders" } else { "neither" }
    };
    let lost = ipc_lost(ATTACKERS, fight.attackers);
    let destroyed = ipc_lost(DEFENDERS, fight.defenders);
    #{ winner: winner, taken: is_taken(fight), attackers_ipc: lost, defenders_ipc: destroyed, profit: destroyed - lost }
}

fn only(army, kinds) {
    let kept = #{};
    for kind in kinds.filter(|kind| kind in army) { kept[kind] = army[kind]; }
    kept
}

// Another wave attacks until the territory is taken, or the sea zone is clear. Battleships are repaired.
fn next_wave(fight) {
    fight = at_the_end(fight);
    if total(fight.defenders) > 0 || !AT_SEA && !is_taken(fight) {
        #{ defenders: only(fight.defenders, IPC.keys()), bombarding: #{}, retreat_after: 0 }
    }
}

// The winners stay to be attacked, but for the aircraft that must fly home. At sea, a carrier keeps two fighters.
fn counterattack(fight) {
    fight = at_the_end(fight);
    let staying = only(fight.attackers, if AT_SEA { SHIPS } else { LAND_UNITS });
    staying["fighter"] = min(fight.attackers.fighter, 2 * fight.attackers.carrier);
    if total(fight.defenders) == 0 && total(staying) > 0 {
        #{ attackers: #{}, defenders: staying, bombarding: #{}, must_take: false, retreat_after: 0 }
    }
}
