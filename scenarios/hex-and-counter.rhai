// A hex-and-counter combat results table, with odds columns and column shifts. Copy it, and put in your game's table.

version(1);
title("Hex-and-counter odds table");

// Each column's odds, as attack and defence, and its results for a roll of 1 to 6.
const TABLE = [
    #{ odds: [1, 3], results: ["AE", "AE", "AE", "AR", "AR", "NE"] },
    #{ odds: [1, 2], results: ["AE", "AE", "AR", "AR", "NE", "EX"] },
    #{ odds: [1, 1], results: ["AE", "AR", "AR", "NE", "EX", "DR"] },
    #{ odds: [3, 2], results: ["AR", "AR", "NE", "EX", "DR", "DR"] },
    #{ odds: [2, 1], results: ["AR", "NE", "EX", "DR", "DR", "DE"] },
    #{ odds: [3, 1], results: ["NE", "EX", "DR", "DR", "DE", "DE"] },
    #{ odds: [4, 1], results: ["EX", "DR", "DR", "DE", "DE", "DE"] },
    #{ odds: [5, 1], results: ["DR", "DR", "DE", "DE", "DE", "DE"] },
    #{ odds: [6, 1], results: ["DR", "DE", "DE", "DE", "DE", "DE"] },
];
const MEANINGS = #{
    AE: "attacker eliminated", AR: "attacker retreats", NE: "no effect",
    EX: "exchange", DR: "defender retreats", DE: "defender eliminated",
};

// What the defence is multiplied by, and the columns to shift. A shift to the right favours the attacker.
const TERRAIN = #{
    clear: #{ times: 1, shift: 0 },
    woods: #{ times: 1, shift: -1 },
    hills: #{ times: 1.5, shift: 0 },
    town: #{ times: 2, shift: 0 },
    mountains: #{ times: 2, shift: -1 },
};
const SHIFTS = #{ river: -1, entrenched: -1, air_support: 1, armour: 1, surrounded: 2 };

const ATTACK = input("attack", 12, decimal(0.25, 1000), "Attack factors");
const DEFENCE = input("defence", 4, decimal(0.25, 1000), "Defence factors");
const GROUND = input("terrain", "clear", TERRAIN.keys(), "The defender's hex");
const CONDITIONS = input("conditions", [], any_of(SHIFTS.keys()), "Each shifts the column");
const SHIFT = input("shift", 0, -8..=8, "Further columns to the right, or to the left if it is below 0");
const MODIFIER = input("modifier", 0, -5..=5, "Added to the die");
sides("attack", "defence");

metric("result", MEANINGS.values(), "What the table gives");
metric("taken", ["no", "yes"], "Whether the attacker can advance into the hex");

fn start() {
    #{ result: "NE" }
}

stop_after(1);

fn one_round(fight) {
    // Odds are rounded in the defender's favour. Those beyond the table use its end.
    let defence = DEFENCE * TERRAIN[GROUND].times;
    let reached = TABLE.filter(|column| ATTACK * column.odds[1] >= defence * column.odds[0]).len();
    let unshifted = max(0, reached - 1);
    let shift = TERRAIN[GROUND].shift + total(CONDITIONS.map(|condition| SHIFTS[condition])) + SHIFT;
    let column = TABLE[within(unshifted + shift, TABLE)];
    say(`${ATTACK} against ${defence} starts in the column ${heading(TABLE[unshifted])}${if shift == 0 { "" } else { `, and shifts by ${shift} to ${heading(column)}` }}`);

    fight.result = column.results[within(roll(d6 + MODIFIER, "the combat") - 1, column.results)];
    fight
}

fn within(place, list) {
    max(0, min(list.len() - 1, place))
}

fn heading(column) {
    `${column.odds[0]}:${column.odds[1]}`
}

fn is_over(fight) {
    false
}

// In an exchange the defender is eliminated, and the attacker loses as many factors.
fn outcome(fight) {
    #{ result: MEANINGS[fight.result], taken: fight.result in ["DR", "DE"] || fight.result == "EX" && ATTACK > DEFENCE }
}
