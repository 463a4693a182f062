//! The closing account tells of everyone who fought.

use super::*;
use crate::games::battle::all_names;
use crate::games::battle::terms::Phase::*;

/// The defenders D, and these others, each with the iterations after which it joins.
fn with_defenders(others: impl IntoIterator<Item = (String, u32)>) -> TestBattle {
    let regiment =
        |(name, after)| format!("{{ name = '{name}', units.infantry = 1, joins_after = {after} }}");
    let others = others.into_iter().map(regiment).join(", ");
    open(&format!("defenders = [{{ name = 'D', units.infantry = 1000 }}, {others}]"), "")
}

#[test]
fn an_arrival_is_told_in_its_place_however_many_events_there_are() {
    let mut fight = open("", "");
    for phase in [Flee, Looting, Storming, Landing, Bombardment, Blockade, Boarding, Shelling] {
        fight.state.field.forces.attackers.breaking = 0;
        fight.set_phases(phase, Melee).step("0");
    }
    let story = fight.order("add a Levy infantry=5", "").step("0").story();
    assert!(
        story.contains("the roads. After that Levy came to the aid of the attackers. Then the lines"),
        "{story}"
    );
}

#[test]
fn those_at_the_start_those_that_come_together_and_those_that_never_come_are_all_named() {
    let joins = [("E", 0), ("F", 0), ("G", 0), ("H", 1), ("I", 1), ("J", 9), ("K", 9)];
    let mut fight = with_defenders(joins.map(|(name, after)| (name.to_owned(), after)));
    let story = fight.set_phases(Melee, Melee).step("0").step("0").story();
    for told in ["attacked D, E, F and G, 1,003 strong", "H and I came to the aid", "J and K did not come"] {
        assert!(story.contains(told), "{told}: {story}");
    }
}

#[test]
fn a_long_run_of_arrivals_shares_a_sentence() {
    let mut fight = with_defenders((1..=6).map(|after| (format!("R{after}"), after)));
    for _ in 0..7 {
        fight.set_phases(Melee, Melee).step("0");
    }
    let story = fight.story();
    assert_eq!(story.matches("came to the aid").count(), 3);
    assert!(
        story.contains("R3, R4, R5 and R6 came to the aid of the defenders, one after another."),
        "{story}"
    );
}

#[test]
fn two_arrivals_of_one_name_are_both_told() {
    let mut fight = with_defenders([1, 2].map(|after| ("Levy".to_owned(), after)));
    fight.set_phases(Melee, Melee).step("0").step("0").step("0");
    assert_eq!(fight.story().matches("Levy came to the aid").count(), 2);
}

#[test]
fn namesakes_are_counted_and_very_many_regiments_are_grouped_by_state() {
    assert_eq!(all_names(&[("A", Some("X")), ("B", Some("X"))]), "A and B of X");
    assert_eq!(all_names(&[("A", Some("X")), ("B", None), ("B", None)]), "A of X and 2 regiments called B");

    let names = (0..1000).map(|number| format!("R{number}")).collect_vec();
    let mut host = names.iter().map(|name| (name.as_str(), Some("X"))).collect_vec();
    assert!(all_names(&host[..40]).ends_with("R38 and R39 of X"));
    host.push(("Guard", Some("Y")));
    assert_eq!(all_names(&host), "R0 with 999 other regiments of X and Guard of Y");
    let each_of_its_own_state = names.iter().map(|name| ("A", Some(name.as_str()))).collect_vec();
    assert!(all_names(&each_of_its_own_state).ends_with("A of R39 and 960 other regiments"));
}
