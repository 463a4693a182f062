use super::*;

fn plan(regiments: &[(usize, usize, u64)], side: Side) -> (TestWar, Task) {
    let mut test = TestWar::on(STRIP, regiments);
    let index = test.index(side);
    test.apply("", |war| war.plan_army(index));
    let task = test.army(side).task;
    (test, task)
}

#[test]
fn an_army_marches_on_the_goal_if_the_odds_allow() {
    let (test, task) = plan(&[(1, 4, 5000), (2, 13, 3000)], Attackers);
    assert_eq!((task, &test.war.goal.burgs[0]), (Task::Take(test.burg(10)), &test.burg(10)));
    let (_, task) = plan(&[(1, 4, 2000), (2, 13, 3000)], Attackers);
    assert!(!matches!(task, Task::Take(_)), "{task:?}");
}

#[test]
fn an_army_meets_a_weaker_invader_and_falls_back_from_a_much_stronger_one() {
    let (test, task) = plan(&[(1, 10, 2000), (2, 16, 3000)], Defenders);
    assert_eq!(task, Task::Meet(test.burg(10)));
    let (test, task) = plan(&[(1, 9, 6000), (2, 11, 3000)], Defenders);
    assert_eq!(task, Task::March(test.burg(13)));
}

#[test]
fn an_army_does_not_leave_its_capital_open_to_a_nearer_enemy() {
    let (test, task) = plan(&[(1, 9, 4000), (2, 4, 3000)], Attackers);
    assert_eq!(task, Task::Meet(test.burg(4)));
}

#[test]
fn no_campaign_is_begun_in_a_hard_winter() {
    let mut world = world(STRIP, &[(1, 4, 5000)]);
    world.temperature = 8;
    let mut test = TestWar::new(&world, "", "");
    test.state.season = crate::games::war::calendar::Season::Winter;
    test.apply("", |war| war.plan_army(0));
    assert_eq!(test.army(Attackers).task, Task::Hold);
}
