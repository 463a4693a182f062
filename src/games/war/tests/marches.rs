use super::*;
use crate::games::war::calendar::Season;

/// The days from column 2 to column 3.
fn days_with(change: impl FnOnce(&mut Made, [CellId; 2])) -> f64 {
    let mut world = world(STRIP, &[(1, 4, 1000)]);
    let cells = [2, 3].map(|column| cell(&world, column));
    change(&mut world, cells);
    read(&world, "", "").unwrap().rules.march_days(cells[0], cells[1])
}

#[test]
fn the_pace_goes_by_the_country() {
    assert_near(days_with(|_, _| {}), 2.0);
    assert_near(days_with(|world, _| world.biomes.fill(6)), 2.0 / 0.8);
    assert_near(days_with(|world, _| world.biomes.fill(12)), 2.0 / 0.45);
    assert_near(days_with(|world, [_, to]| world.biomes[to] = 12), 1.0 + 1.0 / 0.45);
    assert_near(days_with(|world, _| world.heights.fill(50)), 2.0 / 0.75);
    assert_near(days_with(|world, _| world.heights.fill(70)), 2.0 / 0.45);
}

#[test]
fn a_road_is_fast_even_in_a_marsh_and_bridges_a_river() {
    let with_road = days_with(|world, [from, to]| {
        world.biomes.fill(12);
        world.rivers[to] = 1;
        world.roads.push((from, to));
    });
    assert_near(with_road, 2.0 / 1.4);
}

#[test]
fn a_river_delays_those_who_cross_it_and_not_those_who_follow_it() {
    assert_near(days_with(|world, [_, to]| world.rivers[to] = 1), 2.0 + 1.5 / 2.0);
    assert_near(days_with(|world, _| world.rivers.fill(1)), 2.0);
}

#[test]
fn distances_are_in_the_maps_own_unit() {
    let world = world(STRIP, &[(1, 4, 1000)]);
    let days = |unit: &str| {
        let map =
            LoadedMap::read("test.map", world.text().replace("\nmi|", &format!("\n{unit}|")).into()).unwrap();
        let scenario = toml("map = 'test.map'; attackers = [1]; defenders = [2]");
        let war = War::read(checked(&scenario, &KIND).unwrap(), &KIND.numbers, Arc::new(map)).unwrap();
        (war.rules.march_days(cell(&world, 2), cell(&world, 3)), war.rules.notes().len())
    };
    assert_near(days("km").0, 2.0 * 0.6214);
    assert_near(days("lg").0, 6.0);
    assert_eq!((days("km").1, days("furlongs").1), (0, 1));
}

fn days_to_march(test: &mut TestWar, column: usize) -> f64 {
    test.assign(Attackers, Task::March(test.burg(column)));
    let days = (1..100).find(|_| {
        test.apply("", |war| war.march());
        test.army(Attackers).cell == test.cell(column)
    });
    f64::from(days.unwrap())
}

#[test]
fn an_army_takes_its_days_to_march_and_longer_in_winter() {
    let mut world = world(STRIP, &[(1, 1, 1000)]);
    world.temperature = 8;
    // Each step is rounded up to the hour, so 120 miles take a little over 12 days.
    assert_eq!(days_to_march(&mut TestWar::new(&world, "", ""), 7), 13.0);
    let mut in_winter = TestWar::new(&world, "", "");
    in_winter.state.season = Season::Winter;
    assert_eq!(days_to_march(&mut in_winter, 7), (12.1_f64 / 0.7).ceil());
}

#[test]
fn a_neutral_states_land_is_closed_and_unclaimed_land_is_open() {
    let between = |sign: char| format!("111111{0}{0}{0}222222 ", sign).repeat(3);
    let error = read(&world(&between('3'), &[(1, 1, 1000)]), "", "").err().unwrap();
    assert!(error.cause().starts_with("Avaria has no way to reach Belmont"), "{error}");
    assert!(read(&world(&between('3'), &[(1, 1, 1000)]), "attackers = [1, 3]", "").is_ok());
    assert!(read(&world(&between('.'), &[(1, 1, 1000)]), "", "").is_ok());
}

#[test]
fn a_small_army_joins_a_large_one() {
    let mut test = TestWar::on(STRIP, &[(1, 1, 2000), (1, 7, 5000), (2, 13, 20_000)]);
    for _ in 0..13 {
        test.apply("", |war| {
            war.plan_army(1);
            war.plan_army(0);
            war.march();
        });
    }
    // It has left a garrison in the capital on its way.
    assert_eq!(test.state.garrisons[&test.burg(4)].heads(), 200);
    assert_eq!(test.state.armies_of(Attackers).map(|army| army.troops.heads()).collect::<Vec<_>>(), [6800]);
}
