//! An outcome is the winner, and the ships that each side has left.

use super::*;

const GAME: &str = "twilight-imperium";

fn combat(attackers: &str, defenders: &str, more: &str, throws: &str) -> String {
    fought(GAME, &format!("attackers = '{attackers}'; defenders = '{defenders}'; {more}"), throws)
}

#[test]
fn each_ship_hits_on_its_number_and_not_one_less() {
    let ships =
        [("fighter", 9, 8), ("destroyer", 9, 8), ("cruiser", 7, 6), ("carrier", 9, 9), ("dreadnought", 5, 5)];
    for (kind, plain, upgraded) in ships {
        for (more, need) in [(String::new(), plain), (format!("attackers_upgrades = '{kind}'"), upgraded)] {
            let throws = format!("attackers: {}; defenders: 1; attackers: {need}; defenders: 1", need - 1);
            assert_eq!(combat(&format!("1 {kind}"), "1 carrier", &more, &throws), "attackers 1 0");
        }
    }
    assert_eq!(combat("1 war sun", "2 carriers", "", "war sun: 2 3 3; defenders: 9 9"), "neither 0 0");
    let flagship = "attackers_flagship_combat = 4; attackers_flagship_dice = 3";
    assert_eq!(
        combat("1 flagship", "2 carriers", flagship, "flagship: 3 4 4; defenders: 9 8"),
        "attackers 1 0"
    );
}

#[test]
fn space_cannon_fires_once_before_the_barrage() {
    assert_eq!(combat("2 cruisers", "2 PDS", "", "cannon: 5 6"), "attackers 1 0");
    assert_eq!(combat("1 cruiser", "1 PDS", "defenders_upgrades = 'pds'", "cannon: 5"), "neither 0 0");
    assert_eq!(combat("1 destroyer", "1 fighter, 1 PDS", "", "cannon: 6"), "defenders 0 1");
}

#[test]
fn the_barrage_takes_only_fighters() {
    assert_eq!(
        combat("1 destroyer", "1 fighter, 1 cruiser", "", "barrage: 9 9; destroyer: 1; cruiser: 7"),
        "defenders 0 1"
    );
    assert_eq!(
        combat("1 destroyer", "2 fighters", "attackers_upgrades = 'destroyer'", "barrage: 5 6 6"),
        "attackers 1 0"
    );
}

#[test]
fn ships_sustain_first_or_only_when_their_kind_is_next() {
    let fleet = |more| {
        combat("1 fighter, 1 dreadnought", "1 cruiser", more, "fighter: 1; dreadnought: 5; cruiser: 7")
    };
    assert_eq!(fleet(""), "attackers 2 0");
    assert_eq!(fleet("attackers_sustain = 'last'"), "attackers 1 0");
    assert_eq!(fleet("attackers_sustain = 'last'; attackers_upgrades = 'dreadnought'"), "attackers 2 0");
    assert_eq!(fleet("attackers_sustain = 'last'; attackers_lose = 'dreadnought'"), "attackers 2 0");
    assert_eq!(fleet("attackers_damaged = '1 dreadnought'"), "attackers 1 0");
}

#[test]
fn damage_lasts_into_the_next_wave() {
    let throws = "cruiser: 7; dreadnought: 5; cruiser: 7; dreadnought: 1";
    assert_eq!(combat("1 cruiser", "1 dreadnought", "waves = {}", throws), "attackers 1 0 2");
}

#[test]
fn a_retreat_is_made_after_the_round_and_the_ships_survive() {
    let more = "attackers_choose = 'retreat'";
    assert_eq!(combat("2 carriers", "1 war sun", more, "carrier: 1 1; war sun: 1 1 3"), "defenders 1 1 -6");
}

#[test]
fn casualties_that_are_chosen_with_no_aim_follow_the_order() {
    let choosing = "attackers_choose = 'casualties'; aims.attackers = 'first'";
    assert!((mean(GAME, choosing, 1) - mean(GAME, "", 1)).abs() < 1e-12);
}

#[test]
fn a_fleet_that_the_rules_do_not_allow_is_refused() {
    for (inputs, cause) in [
        ("attackers = '2 PDS'", "the attackers have no ship"),
        ("defenders = {}", "the defenders have no ship and no PDS"),
        ("attackers_damaged = '3 dreadnoughts'", "more dreadnoughts are damaged than the attackers have"),
        ("attackers_upgrades = ['war_sun']", "`attackers_upgrades` cannot be `war_sun`"),
        (
            "legal_fleets = true; attackers = '1 carrier, 5 fighters'",
            "the attackers can carry only 4 fighters",
        ),
        ("legal_fleets = true; attackers = '2 flagships'", "the box has only 1 of the flagship"),
    ] {
        assert_eq!(refusal(GAME, inputs), cause);
    }
}
