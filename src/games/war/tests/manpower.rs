use super::*;
use crate::games::war::calendar::Season;

fn attrition(column: usize, season: Season, change: impl FnOnce(&mut Made)) -> f64 {
    let mut world = world(STRIP, &[(1, column, 1000)]);
    world.temperature = 8;
    change(&mut world);
    let mut test = TestWar::new(&world, "", "");
    test.state.season = season;
    test.now().attrition(test.army(Attackers))
}

#[test]
fn attrition_grows_with_distance_barren_country_and_winter() {
    assert_near(attrition(4, Season::Winter, |_| {}), 0.001);
    assert_near(attrition(5, Season::Summer, |_| {}), 0.004);
    assert_near(attrition(12, Season::Summer, |_| {}), 0.004 + 0.003);
    assert_near(attrition(17, Season::Summer, |_| {}), 0.004 + 0.006);
    assert_near(attrition(5, Season::Summer, |world| world.biomes.fill(1)), 0.004 * 3.0);
    assert_near(attrition(5, Season::Winter, |_| {}), 0.004 * 2.5);
    assert_near(attrition(5, Season::Winter, |world| world.temperature = 22), 0.004);
    assert_near(attrition(17, Season::Winter, |world| world.biomes.fill(11)), 0.1);
}

#[test]
fn a_weeks_loss_is_rounded_by_a_roll() {
    for (roll, lost) in [("0.4", 4), ("0.7", 5)] {
        let mut test = TestWar::on(STRIP, &[(1, 5, 1100)]);
        test.apply(&format!("{roll}; 0.5"), |war| war.wear_down());
        assert_eq!(
            (test.state.sides.attackers.lost_to_attrition, test.army(Attackers).troops.heads()),
            (lost, 1100 - lost)
        );
    }
}

/// Each state has 27 cells of 8,000 people, and 36,000 in its burgs.
#[test]
fn a_state_raises_a_share_of_its_free_people_up_to_a_limit() {
    let raised = |army: u64, keys: &str, occupied: &[usize]| {
        let mut test =
            TestWar::new(&world(STRIP, &[(1, 4, 1000), (2, 13, army)]), keys, "recruiting.a_season = 0.001");
        occupied.iter().for_each(|&column| test.occupy(column, 1));
        test.apply("", |war| war.recruit());
        assert_eq!(test.army(Defenders).troops.heads(), army + test.state.sides.defenders.raised);
        test.state.sides.defenders.raised
    };
    assert_eq!(raised(5000, "", &[]), 252);
    assert!((60..200).contains(&raised(5000, "", &[10])));
    assert_eq!(raised(1000, "", &[]), 200);
    assert_eq!(raised(100, "", &[]), 152);
    assert_eq!(raised(5000, "recruiting = false", &[]), 0);
}

#[test]
fn extra_troops_join_on_the_first_day_and_count_as_raised() {
    let test = TestWar::new(
        &world(STRIP, &[(1, 4, 1000)]),
        "extra_troops = { attackers = 500, defenders = 70 }",
        "",
    );
    assert_eq!(
        Side::ALL.map(|side| (test.army(side).troops.heads(), test.state.sides[side].raised)),
        [(1500, 500), (70, 70)]
    );
    assert_eq!(test.army(Defenders).cell, test.cell(13));
}

#[test]
fn grave_attrition_is_told_once_with_its_cause() {
    let mut world = world(STRIP, &[(1, 17, 1000)]);
    world.biomes.fill(11);
    let mut test = TestWar::new(&world, "", "");
    (0..2).for_each(|_| test.apply("0.5; 0.5", |war| war.wear_down()));
    assert_eq!(test.told().matches("is wasting away in harsh country").count(), 1);
}
