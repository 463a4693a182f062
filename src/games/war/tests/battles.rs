use super::*;
use crate::games::battle::BattleType;

const STANDS: &str = "battles.slips_away = 0";

fn fight(test: &mut TestWar, column: usize) {
    let cell = test.cell(column);
    test.apply_seeded(|war| war.fight_in(cell, Attackers, None));
}

#[test]
fn the_loser_falls_back_on_a_friendly_burg_and_both_are_tired() {
    let mut test = TestWar::new(&world(STRIP, &[(1, 11, 30_000), (2, 11, 3000)]), "", STANDS);
    fight(&mut test, 11);
    let (winner, loser) = (test.army(Attackers), test.army(Defenders));
    assert_eq!((loser.task, loser.is_in_play()), (Task::Retreat(test.burg(13)), false));
    assert_eq!((winner.vigor, loser.vigor, winner.rests_until - test.state.today), (0.9, 0.7, 10));
    assert_eq!(
        Side::ALL.map(|side| test.army(side).troops.heads() + test.state.sides[side].killed),
        [30_000, 3000]
    );
    assert!(test.state.battles == 1 && loser.troops.heads() < 3000);
}

#[test]
fn a_loser_with_nowhere_to_go_surrenders() {
    let mut test = TestWar::new(&world(STRIP, &[(1, 11, 30_000), (2, 11, 3000)]), "", STANDS);
    [10, 13, 16].into_iter().for_each(|column| test.occupy(column, 1));
    fight(&mut test, 11);
    assert_eq!(test.state.sides.defenders.dead(), 3000);
    assert!(test.state.sides.defenders.captured > 0 && test.told().contains("lay down their arms"));
}

#[test]
fn a_much_weaker_army_may_slip_away() {
    let mut test = TestWar::on(STRIP, &[(1, 11, 6001), (2, 11, 3000)]);
    let cell = test.cell(11);
    test.apply("yes", |war| war.fight_in(cell, Attackers, None));
    assert!(test.state.battles == 0 && matches!(test.army(Defenders).task, Task::Retreat(_)));

    let mut test = TestWar::new(&world(STRIP, &[(1, 11, 6000), (2, 11, 3000)]), "", "battles.slips_away = 1");
    fight(&mut test, 11);
    assert_eq!(test.state.battles, 1);
}

#[test]
fn an_army_that_is_caught_at_over_ten_to_one_surrenders() {
    let mut test = TestWar::on(STRIP, &[(1, 11, 30_000), (2, 11, 2999)]);
    let cell = test.cell(11);
    test.apply("no", |war| war.fight_in(cell, Attackers, None));
    assert_eq!((test.state.battles, test.state.sides.defenders.captured), (0, 2999));
}

#[test]
fn a_weaker_army_behind_walls_cannot_be_brought_to_battle() {
    let mut test = TestWar::on(STRIP, &[(1, 13, 3001), (2, 13, 3000)]);
    let cell = test.cell(13);
    test.apply("", |war| war.fight_in(cell, Attackers, None));
    assert_eq!(test.state.battles, 0);
}

#[test]
fn an_army_that_has_stood_two_weeks_has_dug_in_and_lays_no_ambush() {
    for (days, is_dug_in) in [(13, false), (14, true)] {
        let mut world = world(STRIP, &[(1, 11, 3000), (2, 11, 3000)]);
        world.biomes.fill(6);
        let mut test = TestWar::new(&world, "", "");
        test.state.today = test.state.today + days;
        fight(&mut test, 11);
        assert_eq!(test.told().contains("who have dug in"), is_dug_in, "{}", test.told());
        let battle = test.state.record.events.last().unwrap().engagement.as_ref().unwrap();
        assert!(!is_dug_in || battle.battle_type == BattleType::Field);
    }
}

#[test]
fn a_victory_before_a_besieged_burg_relieves_it() {
    let mut test = TestWar::new(&world(STRIP, &[(1, 13, 3000), (2, 16, 25_000)]), "", STANDS);
    test.assign(Attackers, Task::Take(test.burg(13)));
    test.apply("0.5", |war| war.press_sieges(false));
    test.apply("", |war| war.plan_army(1));
    assert_eq!(test.army(Defenders).task, Task::Meet(test.burg(13)));
    test.apply_seeded(|war| (0..7).for_each(|_| war.march()));
    assert!(test.state.sieges.is_empty() && test.told().contains("is relieved"), "{}", test.told());
}
