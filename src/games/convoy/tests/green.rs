//! Green crews.

use super::*;

const GREEN: &str = "boats = [{ rating = '4-2-1', green = true }]";

#[test]
fn a_green_crew_adds_1_to_its_hit_roll_and_nothing_to_its_damage_roll() {
    let shot = |rolls: &str| play(GREEN, &format!("entry=0; ship 3-1-0; marker 0; {rolls}"));
    assert_eq!(shot("hit=5").after("Hit roll ", &[]), ["5 + 1 green crew = 6: miss"]);
    assert_eq!(shot("hit=4; damage=1").outcome, "ships_damaged 1");
}

#[test]
fn a_green_crew_adds_1_to_its_crash_dive() {
    let fate = |dive: i32| {
        let keys = format!("{GREEN}; target = 'loners'");
        play(&keys, &format!("diligent destroyer; 2 t; dive={dive}; attack=9")).fates()
    };
    assert_eq!([0, 1].map(fate), ["Spotted", "Sunk"]);
}

#[test]
fn a_green_crew_has_1_less_defense_in_the_margin_and_against_repeated_damage() {
    let played = play(&format!("{GREEN}; red_boxes = 1"), "entry=0; blank; counterattack=0");
    assert_eq!(played.after("Margin ", &[]), ["0 escorts + 1 red boxes − 2 defense + 1 green crew = 0"]);
    let fate = |die: i32| {
        let keys = "red_boxes = 1; boats = [{ rating = '4-2-1', green = true, damaged = true }]";
        play(keys, &format!("entry=0; blank; counterattack=9; repeated={die}")).fates()
    };
    assert_eq!([1, 2].map(fate), ["Damaged", "Sunk"]);
}

#[test]
fn only_the_green_boats_of_a_pack_take_the_modifiers_which_house_rules_can_change() {
    let played = play_with(
        "boats = [{ rating = '4-5-1', green = true }, { rating = '4-5-1' }]",
        "green_crew = { hit_roll = 3, defense = -2 }",
        "entry=0; entry=0; ship 3-1-0; marker 0; hit=6; blank; marker 0; hit=6",
    );
    assert_eq!((played.totals("Hit roll"), played.totals("Margin")), (vec![9, 6], vec![-3, -5]));
}
