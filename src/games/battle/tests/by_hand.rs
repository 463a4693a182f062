//! What a game master has set by hand stays through other orders and arrivals.

use super::*;
use crate::games::battle::terms::Phase::Melee;

#[test]
fn morale_stays_through_a_new_type_and_the_other_sides_is_set_afresh() {
    let mut fight = open("", "");
    assert_eq!(fight.order("morale d 12", "").order("type ambush", "").morale(), [50.0, 12.0]);
}

#[test]
fn morale_stays_when_a_regiment_is_added_to_either_side_at_any_time() {
    let mut fight = open("", "");
    fight.order("morale a 40", "");
    assert_eq!(fight.order("add d infantry=1000", "").morale(), [40.0, 100.0]);
    assert_eq!(fight.order("add a infantry=7000", "").morale(), [40.0, 50.0]);
    assert_eq!(fight.set_phases(Melee, Melee).step("0").morale(), [39.0, 49.0]);
    assert_eq!(
        fight.log_of("add a Levy infantry=8000"),
        "Levy, 8,000 strong, joins the attackers; their morale was set by hand, and stays at 39"
    );
    assert_eq!(fight.order("add d infantry=2000", "").morale(), [39.0, 74.5]);
}

#[test]
fn morale_falls_with_the_fighting_and_is_not_raised_by_a_scheduled_arrival() {
    let late = "defenders = [{ name = 'D', units.infantry = 1000 }, { name = 'E', units.infantry = 1000, joins_after = 1 }]";
    let mut fight = open(late, "");
    fight.order("morale d 40", "").set_phases(Melee, Melee).step("0.5");
    assert_eq!((fight.heads(), fight.morale()), ([950.0, 1950.0], [94.0, 34.0]));
}

#[test]
fn a_die_and_a_phase_stay_through_an_arrival_and_a_type_that_has_the_phase() {
    let mut fight = open("", "");
    fight.order("die a 2", "").order("phase a melee", "").order("add a infantry=1000", "");
    fight.order("type ambush", "").order("type landing", "yes");
    assert_eq!(fight.phases(), "melee/defense");
    assert_eq!((fight.each(|force| force.die.into()), fight.strengths()), ([2.0, 6.0], [4000.0, 2000.0]));
}

#[test]
fn the_log_says_when_the_new_type_lacks_the_phase() {
    let mut fight = open("", "");
    let log = fight.order("phase a melee", "").order("phase d pursue", "").log_of("type siege");
    assert!(
        log.starts_with("The attackers cannot stay in melee, since a siege has no such phase for them\nSet")
    );
    assert_eq!(fight.phases(), "blockade/pursue");
    assert!(!fight.log_of("type field").contains("cannot"), "the blockade was not set by hand");
}

#[test]
fn a_phase_is_the_rules_own_again_after_an_iteration_or_a_reroll() {
    let mut fight = open("", "");
    fight.order("phase a melee", "").step("0");
    assert_eq!(fight.order("type ambush", "").phases(), "shock/surprise");
    let mut fight = open("", "");
    fight.order("phase a melee", "").order("reroll", "face 1; face 1");
    assert!(!fight.log_of("type ambush").contains("cannot"));
}

#[test]
fn a_die_set_after_the_end_is_not_rolled_again_before_it_is_used() {
    let mut fight = open("reroll_dice = true; max_iterations = 1", "");
    fight.set_phases(Melee, Melee).step("0").order("die a 2", "");
    assert_eq!(fight.step("defenders=3; 0").each(|force| force.die.into()), [2.0, 3.0]);
    assert_eq!(fight.step("attackers=4; defenders=5; 0").each(|force| force.die.into()), [4.0, 5.0]);
}

#[test]
fn the_log_says_that_a_name_stays_at_a_new_place() {
    let log = open("", "").order("rename Long Day", "").log_of("place Ald");
    assert_eq!(log, "The place is now Ald, and the battle is still called Long Day");
}
