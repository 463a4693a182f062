//! An outcome is the models slain, whether all are, and the wounds lost.

use super::*;

const GAME: &str = "wh40k";

fn volley(inputs: &str, throws: &str) -> String {
    fought(GAME, inputs, throws)
}

#[test]
fn an_attack_hits_wounds_and_fails_a_save() {
    assert_eq!(volley("attacks = 4", "hit: 2 3 3 6; wound: 3 4 6; saves: 2 3"), "0 no 1");
}

#[test]
fn the_need_to_wound_follows_strength_and_toughness() {
    for (strength, need) in [(12, 2), (11, 3), (7, 3), (6, 4), (5, 5), (4, 5), (3, 6)] {
        let inputs = format!("attacks = 2; torrent = true; save = 7; toughness = 6; strength = {strength}");
        assert_eq!(volley(&inputs, &format!("wound: {} {need}", need - 1)), "0 no 1", "{strength}");
    }
}

#[test]
fn modifiers_count_as_one_and_a_1_fails_and_a_critical_passes() {
    assert_eq!(volley("attacks = 3; hit_modifier = -3", "hit: 3 4 1; wound: 1"), "0 no 0");
    assert_eq!(volley("attacks = 2; skill = 2; hit_modifier = 1", "hit: 1 2; wound: 1"), "0 no 0");
    assert_eq!(volley("attacks = 2; skill = 6; hit_modifier = -1", "hit: 5 6; wound: 1"), "0 no 0");
    assert_eq!(
        volley(
            "attacks = 2; torrent = true; save = 7; strength = 1; anti = 3; wound_modifier = -1",
            "wound: 2 3"
        ),
        "0 no 1"
    );
}

#[test]
fn rerolls_take_ones_or_all_failures_and_the_second_roll_stands() {
    assert_eq!(volley("attacks = 2; reroll_hits = 'ones'", "hit: 1 2 1"), "0 no 0");
    assert_eq!(
        volley("attacks = 3; reroll_hits = 'all'; hit_modifier = 1", "hit: 1 2 3 1; wound: 1 1"),
        "0 no 0"
    );
    assert_eq!(volley("attacks = 2; torrent = true; save = 7; twin_linked = true", "wound: 3 4 4"), "1 no 2");
}

#[test]
fn a_lethal_hit_wounds_itself_and_its_sustained_hits_must_roll() {
    let inputs = "attacks = 1; save = 7; lethal_hits = true; sustained_hits = 'D3'";
    assert_eq!(volley(inputs, "hit: 6; sustained: 2; wound: 1 4"), "1 no 2");
    assert_eq!(volley(&format!("{inputs}; torrent = true"), "wound: 4"), "0 no 1");
}

#[test]
fn only_a_critical_wound_roll_is_devastating() {
    let inputs = "attacks = 3; lethal_hits = true; devastating_wounds = true; invulnerable = 2";
    assert_eq!(volley(inputs, "hit: 6 3 3; wound: 6 5; saves: 2; lethal: 2"), "0 no 1");
}

#[test]
fn the_save_is_the_better_of_armour_with_cover_and_the_invulnerable_one() {
    let cases = [
        ("ap = -2", 5),
        ("ap = 2; cover = true", 4),
        ("cover = true", 3),
        ("save = 4; cover = true", 3),
        ("ap = 3; invulnerable = 4", 4),
        ("save = 7; cover = true", 6),
    ];
    for (inputs, need) in cases {
        assert_eq!(
            volley(
                &format!("attacks = 2; torrent = true; {inputs}"),
                &format!("wound: 4 4; saves: {} {need}", need - 1)
            ),
            "0 no 1",
            "{inputs}"
        );
    }
}

#[test]
fn feel_no_pain_comes_before_the_excess_is_wasted() {
    let inputs = "attacks = 3; torrent = true; save = 7; damage = 'D3'; feel_no_pain = 5; models = 2";
    let throws = "wound: 4 4 4; damage: 1; Pain: 4; damage: 3; Pain: 4 4 4; damage: 3; Pain: 5 1 1";
    assert_eq!(volley(inputs, throws), "2 yes 4");
}

#[test]
fn each_weapon_has_its_own_attacks_and_blast() {
    let inputs = "weapons = 2; attacks = 'D3+1'; blast = true; models = 14; torrent = true";
    assert_eq!(volley(inputs, "attacks: 3; wound: 1 1 1 1 1 1 1 1 1"), "0 no 0");
}

#[test]
fn a_later_profile_meets_the_hurt_model_and_the_order_can_be_chosen() {
    let profiles =
        "save = 7; attacks = 1; torrent = true; more_weapons = { attacks = 1, torrent = true, damage = 2 }";
    assert_eq!(volley(profiles, "wound: 4; wound: 4"), "1 no 2");
    let aim = "choose_order = true; aims.attacker = 'most wounds_lost'";
    assert_eq!([mean(GAME, profiles, 2), mean(GAME, &format!("{profiles}; {aim}"), 2)], [1.25, 1.5]);
}

#[test]
fn many_weapons_with_random_attacks_and_random_sustained_hits_are_exact() {
    let inputs = "weapons = 20; attacks = '2D6'; sustained_hits = 'D3'; save = 7; models = 50; wounds = 100";
    // 140 attacks give 4/6 of a hit each, and 2 more for each sixth. Half of those wound.
    assert!((mean(GAME, inputs, 2) - 70.0).abs() < 1e-9);
}
