use super::*;
use crate::games::battle::Winner;
use crate::games::war::peace::Ending;
use crate::world::{Relation, Succession};

fn even() -> TestWar {
    TestWar::on(STRIP, &[(1, 4, 1000), (2, 13, 1000)])
}

#[test]
fn weariness_is_the_sum_of_time_losses_land_and_odds() {
    let weariness = |change: fn(&mut TestWar)| {
        let mut test = even();
        change(&mut test);
        test.now().weariness(Defenders)
    };
    assert_eq!(weariness(|_| {}), 0.0);
    assert_near(weariness(|test| test.state.today = test.state.today + 730), 0.4);
    assert_near(weariness(|test| test.state.sides.defenders.lost_to_attrition = 500), 0.45);
    assert_near(
        weariness(|test| [10, 13, 16].into_iter().for_each(|column| test.occupy(column, 1))),
        2.0 + 0.5,
    );
    assert_near(weariness(|test| test.state.armies[0].vigor = 3.01), 0.3);
}

#[test]
fn envoys_meet_on_the_first_of_a_month_and_a_lost_goal_may_be_given_up() {
    let mut test = even();
    test.war.goal.burgs.clone().into_iter().for_each(|burg| test.state.holders[burg] = 1);
    test.state.sides.defenders.resolve = 10.0;
    assert_eq!(test.apply("no", |war| war.ending()), None);
    assert_eq!(test.apply("yes", |war| war.ending()), Some(Ending::GoalReached));
    test.state.today = test.state.today + 1;
    assert_eq!(test.apply("", |war| war.ending()), None);
}

#[test]
fn a_war_ends_by_weariness_stalemate_or_time() {
    let ending = |keys: &str, days: i64, losses: [u64; 2]| {
        let mut test = TestWar::new(&world(STRIP, &[(1, 4, 1000), (2, 13, 1000)]), keys, "");
        test.state.today = test.state.today + days;
        (test.state.sides.attackers.killed, test.state.sides.defenders.killed) = losses.into();
        test.apply("", |war| war.ending())
    };
    assert_eq!(ending("", 306, [0, 0]), None);
    assert_eq!(ending("", 365, [0, 0]), Some(Ending::Stalemate));
    assert_eq!(ending("max_years = 1", 365, [0, 0]), Some(Ending::Time));
    assert_eq!(ending("", 365, [900, 880]), Some(Ending::AttackersWeary));
    assert_eq!(ending("", 365, [880, 900]), Some(Ending::DefendersWeary));
    assert_eq!(ending("", 365, [900, 900]), Some(Ending::BothWeary));
}

/// The winner, and the burgs taken.
fn terms(mut test: TestWar, occupied: &[(usize, usize)], ending: Ending) -> (Winner, i64) {
    occupied.iter().for_each(|&(column, state)| test.occupy(column, state));
    test.apply("", |war| war.make_peace(ending));
    let treaty = test.state.treaty.unwrap();
    (treaty.winner, treaty.burgs_taken)
}

#[test]
fn the_side_with_the_upper_hand_keeps_land_and_all_else_is_given_back() {
    assert_eq!(terms(even(), &[(10, 1)], Ending::Time), (Winner::Attackers, 1));
    assert_eq!(terms(even(), &[(10, 1)], Ending::WhitePeace), (Winner::Neither, 0));
    assert_eq!(terms(even(), &[], Ending::AttackersWeary), (Winner::Defenders, 0));
    assert_eq!(terms(even(), &[], Ending::DefendersWeary), (Winner::Attackers, 1));
    assert_eq!(terms(even(), &[], Ending::Stalemate), (Winner::Neither, 0));
    // A capital's own province is never kept as spoils.
    assert_eq!(terms(even(), &[(7, 2)], Ending::Time), (Winner::Neither, 0));

    let long = "111111111111111111222222 ".repeat(3);
    let test = TestWar::on(&long, &[(1, 4, 1000), (2, 19, 1000)]);
    assert_eq!(terms(test, &[(13, 2), (16, 2)], Ending::AttackersWeary), (Winner::Defenders, -2));
}

#[test]
fn a_conquered_state_is_gone_and_its_regiments_serve_the_conqueror() {
    let mut test = TestWar::new(&world(STRIP, &[(1, 4, 1000), (2, 16, 300)]), "goal = 'conquest'", "");
    [10, 13, 16].into_iter().for_each(|column| test.occupy(column, 1));
    let ending = test.apply("", |war| war.ending()).unwrap();
    test.apply("", |war| war.make_peace(ending));
    let mut after = test.war.atlas().politics.clone();
    let record = test.now().conclude(&mut after);
    assert!(matches!(record.successions[..], [Succession::Annexed { state: 2, by: 1 }]));
    assert_eq!((after.cells_of(1).count(), after.troops(1), after.is_living(2)), (54, 1300, false));
}

#[test]
fn a_state_that_cedes_its_capital_gets_a_new_one() {
    let mut test = TestWar::new(&world(STRIP, &[(1, 4, 1000)]), "goal = 'Millwick'", "");
    assert_eq!(test.war.goal.burgs, [test.burg(10), test.burg(13)]);
    [10, 13].into_iter().for_each(|column| test.occupy(column, 1));
    test.apply("", |war| war.make_peace(Ending::GoalReached));
    let mut after = test.war.atlas().politics.clone();
    test.now().conclude(&mut after);
    assert_eq!(after.states[2].capital, test.burg(16));
}

#[test]
fn a_vassal_is_free_only_if_it_wins() {
    for (ending, relation) in
        [(Ending::DefendersWeary, Relation::Rival), (Ending::WhitePeace, Relation::Vassal)]
    {
        let mut test = TestWar::new(world(STRIP, &[(1, 4, 1000)]).relate(1, 2, "Vassal"), "", "");
        test.apply("", |war| war.make_peace(ending));
        let mut after = test.war.atlas().politics.clone();
        test.now().conclude(&mut after);
        assert_eq!(after.relation(1, 2), relation);
    }
}

#[test]
fn a_capital_that_has_not_fallen_is_not_ceded() {
    let test = TestWar::new(&world(STRIP, &[(1, 4, 1000)]), "goal = 'Millwick'", "");
    assert_eq!(terms(test, &[(10, 1), (16, 1)], Ending::GoalReached), (Winner::Attackers, 1));
}

#[test]
fn a_lost_goal_is_given_up_after_a_season_with_no_fighting() {
    let mut test = even();
    test.war.goal.burgs.clone().into_iter().for_each(|burg| test.state.holders[burg] = 1);
    test.state.sides.defenders.resolve = 10.0;
    test.state.today = test.state.today + 92;
    assert_eq!(test.apply("", |war| war.ending()), Some(Ending::GoalReached));
}
