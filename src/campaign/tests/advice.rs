//! The chances to win, the order that is recommended, and how the contract stands.

use super::*;
use crate::campaign::advice::{OrderAdvice, Recommendation};
use crate::campaign::goals::Goal;
use crate::campaign::point_price::PointPrice;
use crate::dice::Worth;

fn advice(game: &Game, place: &str) -> OrderAdvice {
    OrderAdvice::new(&game.setup, &game.state, 0, hex(place)).unwrap()
}

/// With scenario 1 open at C1 and no force sent. Its enemy is a copy of the force with this number.
fn against(enemy: usize, keys: &str) -> Game {
    let mut game = begin(keys, "");
    game.play(&format!("size={enemy}"), |play| play.open_scenario(0, hex("C1"), true));
    game
}

/// The share of wins in scenario 1 when these orders are really given, with many seeds.
fn played_out(game: &Game, orders: &[Order]) -> Worth {
    const TRIALS: u64 = 4000;
    let is_won = |&trial: &u64| {
        let mut state = game.state.clone();
        let mut play = Play {
            setup: &game.setup,
            state: &mut state,
            dice: &mut Seed::new(9).trial(trial),
            log: &mut Silent,
        };
        orders.iter().for_each(|order| play.obey(order).unwrap());
        let first = play.state.scenarios.iter().position(|scenario| scenario.id == 1).unwrap();
        play.fight_battle(first);
        state.victory_points > 0
    };
    let value = (0..TRIALS).filter(is_won).count() as f64 / TRIALS as f64;
    Worth { value, margin: 2.0 * (value * (1.0 - value) / TRIALS as f64).sqrt() }
}

#[track_caller]
fn assert_agree(advised: Worth, played: Worth) {
    assert!((advised.value - played.value).abs() < advised.margin + played.margin, "{advised:?}, {played:?}");
}

#[test]
fn the_chances_are_those_of_the_orders_when_they_are_given() {
    for rules in ["legacy", "amended", "current"] {
        let keys = format!("rules = '{rules}'; staff.0.administration = 10; forces.1.troops.armor = 130");
        let mut game = against(2, &keys);
        let alone = advice(&game, "C1").deployments.iter().find(|option| option.force == 0).unwrap().alone;
        assert_agree(alone, played_out(&game, &[deploy(0, 0, "C1")]));

        (game.state.support_points, game.state.totals.support_earned) = (1, 1);
        let advised = advice(game.order(deploy(0, 0, "C1"), ""), "C1");
        assert_eq!(advised.as_it_stands.unwrap().value, alone.value);
        let plain = advised.calls.iter().find(|call| call.force == 1 && call.odds.cost <= 1).unwrap();
        assert!(plain.gain > 0.05, "{rules}: {}", plain.gain);
        assert_agree(plain.wins, played_out(&game, &[call(1, &[1])]));
    }
}

#[test]
fn the_weakest_force_that_is_nearly_as_good_as_the_best_is_sent() {
    let sent = |keys| {
        let advised = advice(&against(4, keys), "C1");
        let Some(Order::Deploy { force, .. }) = advised.order() else {
            panic!("{:?}", advised.recommendation)
        };
        force
    };
    assert_eq!(sent("forces.0.troops.armor = 2000; forces.1.troops.armor = 1000"), 1);
    assert_eq!(sent("forces.0.troops.armor = 2000; forces.1.troops.armor = 110"), 0);
}

#[test]
fn a_likely_loss_is_fought_only_if_something_is_at_stake() {
    let recommendation = |rights| {
        let keys = format!("forces.3.troops.armor = 900; contract.command_rights = '{rights}'");
        advice(&against(4, &keys), "C1").recommendation
    };
    assert_eq!(recommendation("independent"), Recommendation::StayAway);
    assert!(matches!(recommendation("house"), Recommendation::Deploy(_)));
}

#[test]
fn an_unlikely_attack_on_an_objective_waits_while_there_is_time_to_recover() {
    let mut game = begin("", "");
    assert_eq!(game.state.places_to_advise_on().collect::<Vec<_>>(), [(0, hex("A1"))]);
    game.state.forces.iter_mut().for_each(|force| force.troops[0] = 50.0);
    assert_eq!(advice(&game, "A1").recommendation, Recommendation::Wait);
    game.state.today = crate::journal::dates::days_after(game.setup.contract.end, -21);
    assert!(matches!(advice(&game, "A1").recommendation, Recommendation::Deploy(_)));
}

#[test]
fn a_call_is_advised_only_if_it_can_be_paid_for_and_buys_enough() {
    let order = |armor: u32, points: i32| {
        let mut game = against(2, &format!("forces.0.troops.armor = {armor}"));
        (game.state.support_points, game.state.totals.support_earned) = (points, points as u32);
        advice(game.order(deploy(0, 0, "C1"), ""), "C1").order()
    };
    assert!(matches!(order(90, 1), Some(Order::Reinforce { scenario: 1, .. })));
    assert!(order(90, 0).is_none() && order(300, 9).is_none());
}

#[test]
fn a_point_must_buy_more_as_the_points_run_short() {
    // No scenario can appear, so the two that are open are all the battles to come.
    let least_gain = |points| {
        let mut game = against(1, "sectors.0.scenario_chance = 0; sectors.1.scenario_chance = 0");
        game.play("size=1", |play| play.open_scenario(0, hex("C2"), true));
        game.state.support_points = points;
        (100.0 * PointPrice::new(&game.setup, &game.state).least_gain).round()
    };
    assert_eq!([0, 1, 2, 5].map(least_gain), [25.0, 15.0, 5.0, 5.0]);
}

#[test]
fn only_a_scenario_or_an_enemy_facility_has_advice() {
    let game = begin("", "");
    assert_eq!(advice(&game, "A1").deployments.len(), 3, "all but the reserve");
    assert!(OrderAdvice::new(&game.setup, &game.state, 0, hex("B1")).is_err());
}

#[test]
fn the_goals_are_those_that_decide_the_contract() {
    let goals = |game: &Game| game.state.goals(&game.setup);
    let mut game = begin("sectors.0.facilities.1.objective = true", "").with_a_battle("A1", 0);
    assert_eq!(goals(&game), [Goal::Destroy(1), Goal::Hold { held: 1, lost: 0 }, Goal::VictoryPoints(0)]);
    game.order(record(1, Grade::Win), "");
    assert!(goals(&game).into_iter().all(Goal::is_met));

    let mut game = game.with_a_battle("B1", 0);
    game.order(record(2, Grade::Loss), "");
    assert_eq!(goals(&game), [Goal::Destroy(0), Goal::Hold { held: 0, lost: 1 }, Goal::VictoryPoints(0)]);
    assert_eq!(goals(&begin("contract.command_rights = 'independent'", "")), [Goal::Destroy(1)]);
}
