//! An outcome is the winner, whether it is taken, each side's IPC lost, and the profit.

use super::*;

const GAME: &str = "axis-and-allies-1942";

fn battle(attackers: &str, defenders: &str, more: &str, throws: &str) -> String {
    fought(GAME, &format!("attackers = '{attackers}'; defenders = '{defenders}'; {more}"), throws)
}

#[test]
fn each_kind_hits_on_its_number_and_not_one_more_and_costs_its_ipc() {
    let land = [
        ("infantry", 1, 2, 3),
        ("artillery", 2, 2, 4),
        ("tank", 3, 3, 6),
        ("fighter", 3, 4, 10),
        ("bomber", 4, 1, 12),
    ];
    let sea = [("submarine", 2, 1, 6), ("destroyer", 2, 2, 8), ("cruiser", 3, 3, 12), ("carrier", 1, 2, 14)];
    for (kind, attack, defence, ipc) in land.into_iter().chain(sea) {
        let one = format!("1 {kind}");
        let throws = format!(
            "attackers: {}; defenders: {}; attackers: {attack}; defenders: {defence}",
            attack + 1,
            defence + 1
        );
        assert_eq!(battle(&one, &one, "", &throws), format!("neither no {ipc} {ipc} 0"));
    }
    let throws = "attackers: 5; defenders: 5; attackers: 4; defenders: 4; attackers: 4; defenders: 5";
    assert_eq!(battle("1 battleship", "1 battleship", "", throws), "attackers no 0 20 20");
}

#[test]
fn support_is_counted_afresh_in_every_round() {
    let throws = "infantry: 2 2; artillery: 6; defenders: 1 6 6; infantry: 2 2; defenders: 1 1";
    assert_eq!(
        battle("2 infantry, 1 artillery", "3 infantry", "attackers_lose = ['artillery']", throws),
        "defenders no 10 3 -7"
    );
}

#[test]
fn guns_fire_three_dice_once_at_no_more_than_the_aircraft_and_alone_they_are_lost() {
    let throws = "anti-aircraft: 1 2 2; fighter: 6 6; bomber: 6; defenders: 6";
    assert_eq!(
        battle("3 fighters, 1 bomber", "1 AA gun, 1 infantry", "retreat_after = 1", throws),
        "undecided no 10 0 -10"
    );
    assert_eq!(battle("1 bomber", "2 AA guns, 1 tank", "", "anti-aircraft: 1"), "defenders no 12 0 -12");
    assert_eq!(battle("1 tank, 1 fighter", "2 AA guns", "", ""), "attackers yes 0 10 10");
    let last = "defenders_lose = ['infantry']";
    assert_eq!(
        battle("1 tank", "1 AA gun, 1 infantry", last, "tank: 1; defenders: 6"),
        "attackers yes 0 8 8"
    );
    assert_eq!(
        battle("1 tank", "1 AA gun, 1 infantry", last, "tank: 1; defenders: 1"),
        "defenders no 6 3 -3"
    );
}

#[test]
fn ships_bombard_in_round_one_and_their_victims_fire_back() {
    let throws = "infantry: 6 6; battleship: 4; cruiser: 4; defenders: 1 6; infantry: 1; defenders: 6";
    assert_eq!(
        battle("2 infantry", "2 infantry", "bombarding = '1 cruiser, 1 battleship'", throws),
        "attackers yes 3 6 3"
    );
}

#[test]
fn with_must_take_the_last_land_unit_is_lost_last() {
    let throws = "infantry: 6; tank: 1; fighter: 1; defenders: 1 1";
    assert_eq!(battle("1 infantry, 1 tank, 1 fighter", "2 infantry", "", throws), "attackers no 9 6 -3");
    assert_eq!(
        battle("1 infantry, 1 tank, 1 fighter", "2 infantry", "must_take = true", throws),
        "attackers yes 13 6 -7"
    );
    assert_eq!(
        battle("1 tank", "1 infantry", "must_take = true", "tank: 6; defenders: 1"),
        "defenders no 6 0 -6"
    );
}

#[test]
fn submarines_strike_first_unless_the_enemy_has_a_destroyer() {
    assert_eq!(battle("1 submarine", "1 cruiser", "", "submarine: 2"), "attackers no 0 12 12");
    assert_eq!(battle("1 submarine", "1 destroyer", "", "submarine: 2; destroyer: 2"), "neither no 6 8 2");
    // Both roll before either takes a loss.
    let throws = "attackers' submarine: 1; defenders' submarine: 6; cruiser: 6";
    assert_eq!(
        battle("1 submarine", "1 submarine, 1 cruiser", "retreat_after = 1", throws),
        "undecided no 0 6 6"
    );
    let throws = "defenders' submarine: 6; fighter: 1; attackers' submarine: 6; destroyer: 6";
    assert_eq!(
        battle("1 submarine, 1 fighter", "1 submarine, 1 destroyer", "retreat_after = 1", throws),
        "undecided no 0 8 8"
    );
}

#[test]
fn submarines_and_aircraft_cannot_hit_each_other_but_with_a_destroyer() {
    assert_eq!(
        battle("1 submarine", "1 fighter, 1 carrier", "", "submarine: 1; fighter: 1"),
        "undecided no 0 14 14"
    );
    let throws = "fighter: 1; destroyer: 6; submarine: 6";
    assert_eq!(battle("1 fighter, 1 destroyer", "1 submarine", "", throws), "attackers no 0 6 6");
}

#[test]
fn restricted_hits_are_taken_in_the_order_that_wastes_fewest() {
    let throws = "fighter: 1; submarine: 1; defenders' destroyer: 6";
    let (attackers, first) = ("1 fighter, 1 submarine", "retreat_after = 1; defenders_lose = ['destroyer']");
    assert_eq!(
        battle(attackers, "1 destroyer, 1 submarine", first, &format!("defenders' submarine: 6; {throws}")),
        "attackers no 0 14 14"
    );
    let throws = "fighter: 1; submarine: 1; defenders' fighter: 6; destroyer: 6";
    assert_eq!(battle(attackers, "1 destroyer, 1 fighter", first, throws), "attackers no 0 18 18");
}

#[test]
fn transports_go_last_and_alone_are_lost_to_any_unit_but_a_transport() {
    assert_eq!(battle("1 fighter", "2 transports", "", ""), "attackers no 0 14 14");
    assert_eq!(battle("1 transport", "2 transports", "", ""), "undecided no 0 0 0");
    assert_eq!(
        battle("1 cruiser", "1 transport, 1 carrier", "", "cruiser: 1; carrier: 6"),
        "attackers no 0 21 21"
    );
    assert_eq!(battle("1 transport", "1 cruiser", "", "cruiser: 6 1"), "defenders no 7 0 -7");
}

#[test]
fn a_battle_that_the_rules_do_not_allow_is_refused() {
    for (inputs, cause) in [
        ("attackers = {}", "the attackers have no units"),
        ("attackers = '1 AA gun'", "`attackers` has no kind `AA gun`"),
        ("defenders = '1 destroyer'", "land units cannot attack at sea, and `attackers` has its default"),
        ("attackers = '1 cruiser'; defenders = '1 bomber'", "bombers cannot defend at sea"),
        (
            "attackers = '1 cruiser'; defenders = '1 carrier'; bombarding = '1 cruiser'",
            "ships cannot bombard a battle at sea",
        ),
        (
            "attackers = '1 tank'; bombarding = '2 cruisers'",
            "more ships bombard than there are attacking land units",
        ),
        ("attackers_lose = ['transport']", "`attackers_lose` cannot be `transport`"),
    ] {
        assert_eq!(refusal(GAME, inputs), cause);
    }
}

#[test]
fn choices_gain_over_the_fixed_order_and_with_no_aim_they_are_that_order() {
    let profit = |inputs: &str| mean(GAME, inputs, 4);
    let (plain, retreating) = (profit(""), profit("attackers_choose = ['retreat']"));
    assert!(plain < -6.0 && retreating > 0.0);
    let sea = "attackers = '1 submarine, 1 fighter, 1 battleship'; defenders = '1 submarine, 1 destroyer, 1 carrier, 1 transport'";
    for fight in [sea, "must_take = true; attackers_lose = ['tank']"] {
        let choosing =
            format!("{fight}; attackers_choose = ['casualties']; defenders_choose = ['casualties']");
        assert!(
            (profit(&format!("{choosing}; aims = {{ attackers = 'first', defenders = 'first' }}"))
                - profit(fight))
            .abs()
                < 1e-12
        );
        assert!(profit(&format!("{choosing}; aims.defenders = 'first'")) > profit(fight) + 1e-6);
    }
}

#[test]
fn a_wave_walks_into_an_empty_territory_and_aircraft_fly_home_before_a_counterattack() {
    let more = "waves = { attackers = '1 tank, 1 bomber' }; counterattack = { attackers = '1 infantry' }";
    let throws = "fighter: 1; defenders: 6; attackers' infantry: 1; defenders' tank: 6";
    assert_eq!(battle("1 fighter", "1 infantry", more, throws), "attackers yes 0 3 3 attackers yes 0 6 6 2");
}
