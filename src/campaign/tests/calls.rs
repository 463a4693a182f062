//! Who may be deployed or called, and what a call does to the campaign.

use super::*;
use crate::games::reinforcement::Administration;

#[test]
fn the_senior_administrator_is_chosen_by_rank_then_skill_then_list_order() {
    let senior = |people: &[(&str, i32, &str)]| {
        let each = people.iter().map(|(name, rank, more)| {
            format!("{{ name = '{name}', role = 'command', rank = {rank}, administration = {more} }}")
        });
        begin(&format!("staff = [{}]", each.collect::<Vec<_>>().join(",")), "")
            .setup
            .senior
            .map(|senior| (senior.name, senior.administration))
    };
    assert_eq!(
        senior(&[("A", 1, "3"), ("B", 2, "'unskilled'"), ("C", 3, "3, active = false")]),
        Some(("B".into(), Administration::Unskilled))
    );
    assert_eq!(senior(&[("A", 1, "8"), ("B", 1, "6"), ("C", 1, "6")]).unwrap().0, "B");
    assert_eq!(senior(&[]), None);
}

#[test]
fn a_scenario_has_one_primary_force() {
    let mut game = begin("", "").with_a_battle("C1", 1);
    assert!(game.refusal(deploy(1, 0, "C1")).contains("a scenario has one primary force"));
}

#[test]
fn each_force_pays_and_rolls_for_itself_with_the_points_that_are_left() {
    let mut game = begin("", "").with_a_battle("C1", 1);
    game.order(call(1, &[1, 2]), "check=5");
    let scenario = &game.state.scenarios[0];
    assert_eq!((game.points()[0], &scenario.failed, scenario.reinforcements.len()), (0, &vec![], 1));
    assert_eq!(scenario.reinforcements[0].turn, 3, "20 over speed 5, less the primary commander's Strategy");
    assert!(game.refusal(call(1, &[2])).contains("no support point to pay with"));
    assert!(
        begin("", "").with_a_battle("C1", 2).refusal(call(1, &[1, 1])).contains("pays and rolls for itself")
    );
}

#[test]
fn a_refused_call_gives_its_reason() {
    let mut game = begin("", "").with_a_battle("C1", 3);
    game.play("size=1", |play| play.open_scenario(0, hex("C2"), true));
    assert!(game.refusal(call(2, &[1])).contains("no primary force"));
    assert!(game.refusal(call(1, &[0])).contains("committed to scenario 1"));
    assert!(game.refusal(call(1, &[3])).contains("in reserve"));
    assert!(game.order(deploy(2, 1, "A1"), "").refusal(call(1, &[2])).contains("in another sector"));
    assert!(game.order(call(1, &[1]), "check=2").refusal(call(1, &[1])).contains("has failed a call"));
    game.order(record(1, Grade::Draw), "").order(deploy(0, 0, "C2"), "");
    assert!(game.refusal(call(1, &[1])).contains("scenario 1 is over"));
    game.state.forces[1].troops[0] = 0.9;
    assert!(game.refusal(call(2, &[1])).contains("no troops"));
    game.state.forces[1].troops[0] = 1.0;
    game.order(call(2, &[1]), "check=5");
}

#[test]
fn a_force_in_the_field_may_be_called_in_its_own_sector_except_under_the_current_rules() {
    let fielded = |rules: &str| {
        let mut game = begin(&format!("rules = '{rules}'"), "").with_a_battle("C1", 1);
        game.order(deploy(1, 0, "C2"), "");
        game
    };
    assert_eq!(fielded("amended").order(call(1, &[1]), "check=5").state.forces[1].post, None);
    assert!(fielded("current").refusal(call(1, &[1])).contains("only forces at home"));
}

const INTERCEPTED: &str = "check=3; interception=30; evasion=6";

#[test]
fn an_interception_is_a_battle_today_that_can_be_reinforced_and_frees_its_force_to_try_again() {
    let mut game = begin("", "").with_a_battle("C1", 3);
    game.order(call(1, &[1]), &format!("{INTERCEPTED}; hex=1; size=1"));
    let interception = game.state.scenarios[1].clone();
    assert_eq!(
        (interception.hex, interception.primary, interception.battle, interception.required),
        (hex("A2"), Some(1), game.state.today, true)
    );
    assert!(game.refusal(Order::Advance { days: 1 }).contains("is today"));
    game.order(call(2, &[2]), "check=5; second=2")
        .order(record(2, Grade::Win), "")
        .order(call(1, &[1]), "check=5");
    assert_eq!((game.points(), game.state.scenarios[0].reinforcements[0].force), ([0, 1], 1));
}

#[test]
fn an_interception_forbids_a_second_call_under_the_current_rules_and_fails_with_no_free_hex() {
    let mut game = begin("rules = 'current'", "").with_a_battle("C1", 3);
    game.order(call(1, &[1]), &format!("{INTERCEPTED}; hex=1; size=1")).order(record(2, Grade::Win), "");
    assert!(game.refusal(call(1, &[1])).contains("has failed a call"));

    let mut game = begin("", "").with_a_battle("C1", 3);
    game.state.sectors[0].height = 1;
    game.order(call(1, &[1]), INTERCEPTED);
    assert_eq!((&game.state.scenarios[0].failed, game.state.scenarios.len()), (&vec![1], 1));
}

#[test]
fn evading_tires_the_force_and_edge_and_extras_are_used_up() {
    let mut game = begin("rules = 'current'; forces.1.edge = 1", "").with_a_battle("C1", 2);
    game.order(
        Order::Reinforce { scenario: 1, forces: vec![1], extra_support: 1, instant: true },
        &format!("{INTERCEPTED}; Edge=7; delay=1"),
    );
    assert_eq!((game.points()[0], game.state.forces[1].fatigue, game.state.forces[1].edge), (-1, 1, 0));
    let plain = &mut begin("", "").with_a_battle("C1", 2);
    assert!(
        plain
            .refusal(Order::Reinforce { scenario: 1, forces: vec![1], extra_support: 0, instant: true })
            .contains("amended rules have no")
    );
}

#[test]
fn victory_points_convert_only_where_the_rules_allow_and_a_free_call_risks_a_complication() {
    let mut game = begin("rules = 'legacy'", "").with_a_battle("C1", 0);
    game.state.victory_points = 2;
    assert_eq!(game.order(Order::Convert, "").points(), [1, 1]);
    assert_eq!(game.order(call(1, &[1, 2]), "").points(), [0, 0]);
    assert!(game.refusal(Order::Convert).contains("no victory point"));
    assert!(begin("", "").refusal(Order::Convert).contains("do not convert"));

    let complications = |roll| {
        begin("rules = 'legacy'", "")
            .with_a_battle("C1", 0)
            .order(call(1, &[2]), &format!("complication={roll}"))
            .state
            .scenarios[0]
            .complications
    };
    assert_eq!([6, 7].map(complications), [1, 0]);
}

#[test]
fn forces_are_ranked_by_their_chance_to_be_in_time_and_those_that_cannot_go_come_last() {
    let game = begin("", "").with_a_battle("C1", 1);
    let ranked = |by_turn| {
        game.state
            .ranking(&game.setup, 1, 0, false, by_turn)
            .unwrap()
            .into_iter()
            .map(|candidate| candidate.force)
            .collect::<Vec<_>>()
    };
    assert_eq!(ranked(10), ["Charlie", "Baker", "Able", "Dog"]);
    assert_eq!(ranked(3)[..2], ["Baker", "Charlie"]);
}
