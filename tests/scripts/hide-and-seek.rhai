// A search of the right place always succeeds in the barn, and half the time in the wood. So both sides
// do best to go to the barn one time in three, and the seeker then wins one time in three.
title("Hide and seek");
metric("winner", ["seeker", "hider"], "Who wins");
aim("seeker", "winner=seeker");
aim("hider", "winner=hider");

fn start() { #{ winner: "" } }

fn one_round(fight) {
    let places = choose_in_secret("seeker", ["barn", "wood"], "hider", ["barn", "wood"], "Where to?");
    let is_found = places[0] == places[1] && (places[0] == "barn" || roll(d6, "the search") <= 3);
    fight.winner = if is_found { "seeker" } else { "hider" };
    fight
}

fn is_over(fight) { fight.winner != "" }
fn outcome(fight) { #{ winner: fight.winner } }
