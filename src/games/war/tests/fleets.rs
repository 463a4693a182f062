use super::*;

#[test]
fn an_island_is_out_of_reach_without_a_fleet() {
    let error = read(&world(STRAIT, &[(1, 4, 5000)]), "", "").err().unwrap();
    assert!(error.cause().contains("no fleet of the attackers can sail there"), "{error}");
}

fn embarked(regiments: &[(usize, usize, u64)]) -> TestWar {
    let mut test = TestWar::on(STRAIT, regiments);
    test.apply("", |war| {
        war.plan_armies();
        war.plan_fleets();
        war.sail();
    });
    test
}

#[test]
fn a_fleet_takes_what_it_has_room_for_from_a_port_and_lands_it() {
    let mut test = embarked(&[(1, 7, 5000), (1, 8, 4)]);
    assert_eq!(test.state.fleets[0].cargo.as_ref().unwrap().troops.heads(), 2000);
    assert_eq!(test.army(Attackers).troops.heads(), 3000);
    // The strait is 80 miles from haven to haven, and a fleet sails 60 a day.
    test.apply("", |war| war.sail());
    assert!(test.state.fleets[0].cargo.is_some());
    test.apply("", |war| war.sail());
    assert!(
        test.state.fleets[0].cargo.is_none() && test.told().contains("2,000 men of Avaria land"),
        "{}",
        test.told()
    );
}

#[test]
fn no_army_sails_past_a_stronger_fleet() {
    let test = embarked(&[(1, 7, 5000), (1, 8, 7), (2, 12, 10)]);
    assert!(test.state.fleets.iter().all(|fleet| fleet.cargo.is_none()));
    assert!(crate::game::Describe::notes(&test.war)[0].ends_with("with 7 ships against 10 ships."));
}

#[test]
fn the_men_aboard_go_down_with_their_ships() {
    let mut test = embarked(&[(1, 7, 10_000), (1, 8, 20)]);
    let mut enemy = test.state.fleets[0].clone();
    (enemy.id, enemy.side, enemy.state, enemy.cargo) = (99, Defenders, 2, None);
    enemy.troops = enemy.troops.scaled_to(200);
    test.state.fleets.push(enemy);
    test.state.fleets[0].hours = 1.0;
    test.apply_seeded(|war| war.plan_fleets());
    let fleet = &test.state.fleets[0];
    let (ships, aboard) = (fleet.troops.ships(), fleet.cargo.as_ref().unwrap().troops.heads());
    assert!(ships < 20 && aboard == 500 * ships, "{}", test.told());
    assert_eq!(test.state.sides.attackers.killed, 501 * (20 - ships));
}

#[test]
fn the_stronger_fleet_blockades_and_the_weaker_stays_in_harbour() {
    let mut test = TestWar::on(STRAIT, &[(1, 4, 10), (1, 8, 20), (2, 12, 5)]);
    test.apply("", |war| {
        war.plan_fleets();
        (0..3).for_each(|_| war.sail());
    });
    assert!(test.now().is_blockaded(test.burg(13)) && test.state.battles == 0);
}

#[test]
fn a_beaten_army_sails_home_and_not_to_the_port_that_it_has_just_left() {
    let mut test = TestWar::on(STRAIT, &[(1, 13, 1000), (1, 12, 5), (2, 13, 5000)]);
    test.occupy(13, 1);
    assert_eq!(test.apply("", |war| war.evacuate(0)), Some(test.burg(7)));
}
