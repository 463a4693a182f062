use super::*;

fn war() -> TestWar {
    TestWar::on(STRIP, &[(1, 4, 600), (2, 13, 5000)])
}

#[test]
fn an_army_keeps_to_its_order_until_it_is_freed() {
    let mut test = war();
    let [home, target] = [1, 10].map(|column| test.burg(column));
    let name = test.war.atlas().burg(home).name.to_uppercase();
    for (order, task) in [
        (format!("march army 1 to {name}"), Task::March(home)),
        (format!("besiege Avaria {target}"), Task::Take(target)),
        ("hold 1".into(), Task::Hold),
    ] {
        test.order(&order).unwrap();
        test.apply("", |war| war.plan_armies());
        assert_eq!((test.army(Attackers).task, test.army(Attackers).is_under_orders), (task, true));
    }
    test.order("free 1").unwrap();
    assert!(!test.army(Attackers).is_under_orders);
}

#[test]
fn an_order_that_cannot_be_obeyed_says_why() {
    let cases = [
        ("march 9 to Ashford", "there is no force `9`"),
        ("march 1 to Nowhere", "this map has no burg `Nowhere`"),
        ("besiege 1 Stonegate", "Stonegate is held by its own side"),
        ("besiege 1 Millwick", "600 men are too few to take Millwick"),
        ("hold 1 fast", "`hold` takes only a force"),
    ];
    for (order, cause) in cases {
        assert_eq!(war().order(order).unwrap_err().cause(), cause);
    }
}

#[test]
fn peace_is_as_things_stand_or_white() {
    for (order, burgs) in [("make peace", 1), ("stop", 1), ("peace", 1), ("Make White Peace", 0)] {
        let mut test = war();
        test.occupy(10, 1);
        test.order(order).unwrap();
        assert_eq!(test.state.treaty.as_ref().unwrap().burgs_taken, burgs);
        assert_eq!(test.order("hold 1").unwrap_err().cause(), "the war is over");
    }
}

#[test]
fn a_states_name_may_have_several_words() {
    let mut world = world(STRIP, &[(1, 4, 600), (2, 13, 5000)]);
    (world.states[1]["name"], world.states[2]["name"]) = ("New".into(), "New Belmont".into());
    let mut test = TestWar::new(&world, "", "");
    test.order("march new belmont to Thornholt").unwrap();
    assert_eq!(Side::ALL.map(|side| test.army(side).is_under_orders), [false, true]);
}

#[test]
fn an_army_that_is_too_weak_for_its_siege_keeps_its_order_and_says_so_once() {
    let mut test = TestWar::on(STRIP, &[(1, 13, 5000), (2, 13, 4000)]);
    test.order("besiege 1 Millwick").unwrap();
    (0..2).for_each(|_| test.apply("", |war| war.press_sieges(false)));
    assert_eq!(
        (test.army(Attackers).is_under_orders, test.told().matches("waits for more men").count()),
        (true, 1)
    );
}
