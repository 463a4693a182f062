// A bomber raid that draws its troubles from a cup of chits, one for each leg of the flight.

version(1);
title("Bomber raid");

const BOMBERS = input("bombers", 6, 1..=24, "Bombers that set out");
const ESCORT = input("escort", 0, 0..=3, "Escort squadrons; each takes a fighters chit out of the cup");
const WEATHER = input("weather", "clear", ["clear", "cloud"], "Cloud spoils the aim of bombs and flak alike");
stop_after(input("legs", 4, 1..=10, "Legs of the flight to the target"));

metric("damage", "Damage to the target");
metric("bombers_lost", "Bombers shot down");

const AIM = #{ clear: 0, cloud: -2 };
// The bombers that a burst of flak brings down, on two dice.
const FLAK = [[2..=6, 0], [7..=10, 1], [11..=12, 2]];

fn start() {
    #{ bombers: BOMBERS, cup: #{ quiet: 6, flak: 4, fighters: 4 - ESCORT } }
}

// A chit that is drawn stays out of the cup.
fn one_round(fight) {
    let chit = draw(fight.cup, "the leg");
    fight.cup[chit] -= 1;
    let lost = switch chit {
        "flak" => look_up(FLAK, roll(2 * d6, "flak") + AIM[WEATHER]),
        "fighters" => hits(at_least(5, 4 * d6), "the fighters"),
        _ => 0,
    };
    fight.bombers = max(0, fight.bombers - lost);
    say(`Bombers still flying: ${fight.bombers}`);
    fight
}

fn is_over(fight) {
    fight.bombers == 0
}

fn outcome(fight) {
    #{ damage: round_up(fight.bombers * (5 + AIM[WEATHER]) / 2), bombers_lost: BOMBERS - fight.bombers }
}
