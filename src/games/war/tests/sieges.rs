use super::*;

/// The days until a burg falls to the attackers' army, which stands before it. Its luck is this fraction.
fn days_to_take(test: &mut TestWar, column: usize, luck: f64) -> usize {
    let burg = test.burg(column);
    test.assign(Attackers, Task::Take(burg));
    test.apply(&luck.to_string(), |war| war.press_sieges(false));
    let has_fallen = |_: &usize| {
        let has_fallen = test.now().holds(Attackers, burg);
        if !has_fallen {
            test.apply("", |war| war.press_sieges(false));
        }
        has_fallen
    };
    (1..1000).find(has_fallen).unwrap()
}

#[test]
fn an_open_burg_comes_to_terms_in_two_days_and_is_no_siege() {
    let mut test = TestWar::on(STRIP, &[(1, 10, 4200)]);
    assert_eq!((days_to_take(&mut test, 10, 0.5), test.state.sieges_laid), (2, 0));
    assert!(
        test.now().holds_land(Attackers, test.cell(9)) && !test.now().holds_land(Attackers, test.cell(12))
    );
}

#[test]
fn a_siege_lasts_by_walls_citadel_garrison_guns_and_luck() {
    let days =
        |units: Value, citadel: u8, luck: f64| {
            let mut world = world(STRIP, &[]);
            world.burgs.iter_mut().skip(1).for_each(|burg| {
                burg["citadel"] = (citadel & burg["capital"].as_u64().unwrap() as u8).into()
            });
            world.add_regiment(1, cell(&world, 13), units);
            days_to_take(&mut TestWar::new(&world, "", ""), 13, luck)
        };
    // The militia is 420 strong, so it makes the siege 15% longer.
    assert_eq!(days(infantry(4200), 1, 0.5), (70.0_f64 * 1.15).ceil() as usize);
    assert_eq!(days(infantry(4200), 0, 0.75), (40.0_f64 * 1.15 * 1.25).ceil() as usize);
    assert_eq!(days(infantry(840), 1, 0.5), (70.0_f64 * 1.75).ceil() as usize);
    assert_eq!(
        days(json!({"infantry": 2100, "artillery": 175}), 1, 0.5),
        (70.0_f64 * 1.15 / 2.5).ceil() as usize
    );
}

#[test]
fn a_port_holds_out_longer_unless_it_is_blockaded() {
    let days = |is_blockaded: bool| {
        let mut world = world(STRAIT, &[(1, 13, 600), (1, 12, 5)]);
        world.burgs.iter_mut().skip(1).for_each(|burg| burg["walls"] = 1.into());
        let mut test = TestWar::new(&world, "", "");
        if is_blockaded {
            test.state.fleets[0].task = Task::Blockade(test.burg(13));
        }
        days_to_take(&mut test, 13, 0.75)
    };
    assert_eq!([days(true), days(false)], [63, 105]);
}

#[test]
fn too_few_men_lay_no_siege() {
    let mut test = TestWar::on(STRIP, &[(1, 13, 629)]);
    test.assign(Attackers, Task::Take(test.burg(13)));
    test.apply("", |war| war.press_sieges(true));
    assert!(test.state.sieges.is_empty() && test.army(Attackers).task == Task::Hold);
}

#[test]
fn when_a_seat_falls_it_gets_a_garrison_its_army_is_taken_and_its_open_burgs_submit() {
    let mut test = TestWar::on(STRIP, &[(1, 13, 10_000), (2, 13, 1000)]);
    days_to_take(&mut test, 13, 0.5);
    assert_eq!(
        (test.state.garrisons[&test.burg(13)].heads(), test.army(Attackers).troops.heads()),
        (560, 9440)
    );
    assert_eq!(test.state.sides.defenders.captured, 1000);
    assert_eq!(test.now().held_by(Defenders).count(), 0);
}

fn at_the_breach(besiegers: u64) -> TestWar {
    let mut test = TestWar::on(STRIP, &[(1, 13, besiegers)]);
    test.assign(Attackers, Task::Take(test.burg(13)));
    test.apply("0.5", |war| war.press_sieges(true));
    test.state.sieges[0].progress = 0.5;
    test
}

#[test]
fn a_storm_needs_a_breach_and_six_to_one() {
    at_the_breach(2519).apply("", |war| war.press_sieges(true));
    at_the_breach(2520).apply("no", |war| war.press_sieges(true));
    at_the_breach(2520).apply("", |war| war.press_sieges(false));

    let mut test =
        TestWar::new(&world(STRIP, &[(1, 13, 40_000)]), "", "sieges = { storm_chance = 1, breach_at = 0 }");
    test.assign(Attackers, Task::Take(test.burg(13)));
    test.apply_seeded(|war| war.press_sieges(true));
    assert!(
        test.told().contains("by storm") && test.now().holds(Attackers, test.burg(13)),
        "{}",
        test.told()
    );
    assert_eq!((test.state.battles, test.state.sieges_laid), (0, 1));
}

#[test]
fn a_siege_ends_when_the_besiegers_leave() {
    let mut test = at_the_breach(2000);
    test.assign(Attackers, Task::March(test.burg(7)));
    test.apply("", |war| war.press_sieges(false));
    assert!(test.state.sieges.is_empty() && test.told().contains("gives up the siege"));
}

#[test]
fn open_burgs_that_fall_one_after_another_are_told_together() {
    let mut test = TestWar::on(STRIP, &[(1, 10, 500)]);
    days_to_take(&mut test, 10, 0.5);
    let (index, next) = (test.index(Attackers), test.cell(16));
    test.state.armies[index].halt();
    (test.state.armies[index].cell, test.state.today) = (next, test.state.today + 21);
    days_to_take(&mut test, 16, 0.5);
    let [first, second] = [10, 16].map(|column| &test.war.atlas().burg(test.burg(column)).name);
    assert!(
        test.told().ends_with(&format!(".\nIn three weeks, Avaria occupies {first} and {second}.\n")),
        "{}",
        test.told()
    );
}
