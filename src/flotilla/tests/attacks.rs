//! What an attack leaves behind, its correction, its undoing, and the diary's figures.

use super::*;
use crate::dice::Seed;
use crate::game::fight_with_log;
use crate::games::convoy::CombatRecord;

#[test]
fn each_result_goes_to_its_own_boat() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(2, "sunk, 1 ship, 4 tons"), (0, "7+5+11, damaged"), (1, "returning")]).unwrap();
    assert_eq!(standing(&flotilla), "damaged 1 23, returning 1 0, sunk 2 4");
    assert_eq!(flotilla.state().boats[2].lost_on, Some(flotilla.state().today));
}

#[test]
fn a_promotion_takes_three_ships_of_23_tons_a_survivor_and_a_skipper_below_the_best() {
    let skipper_after = |boat: usize, typed| {
        let mut flotilla = start("");
        record(&mut flotilla, &[(boat, typed)]).map(|()| flotilla.state().boats[boat].skipper)
    };
    for (boat, typed, skipper) in [
        (0, "3 ships, 23 tons", 1),
        (0, "3 ships, 22 tons", 0),
        (0, "2 ships, 30 tons", 0),
        (0, "3 ships, 23 tons, sunk", 0),
        (0, "3 ships, 23 tons, not promoted", 0),
        (0, "nothing, promoted", 1),
        (1, "3 ships, 23 tons, returning", 2),
        (2, "9 ships, 90 tons", 2),
    ] {
        assert_eq!(skipper_after(boat, typed).unwrap(), skipper, "{typed}");
    }
    assert_refused(skipper_after(2, "promoted"), "can go no higher");
    assert_refused(skipper_after(0, "promoted, sunk"), "both sunk and promoted");
}

#[test]
fn a_house_rule_changes_what_a_promotion_takes() {
    let mut flotilla = start("house_rules.promotion = { ships = 1, tons = 5 }");
    record(&mut flotilla, &[(0, "1 ship, 5 tons")]).unwrap();
    assert_eq!(flotilla.state().boats[0].skipper, 1);

    let stricter = engage(&flotilla, &[1], &[setting("house_rules.promotion.tons", "6")]).unwrap();
    flotilla.order(&stricter.recorded(&[result("1 ship, 5 tons")], Vec::new()).unwrap()).unwrap();
    assert_eq!(flotilla.state().boats[1].skipper, 1);
}

#[test]
fn only_a_ready_or_damaged_boat_attacks_and_only_a_survivor_is_repaired() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(0, "damaged"), (1, "returning"), (2, "sunk")]).unwrap();
    record(&mut flotilla, &[(0, "unharmed")]).unwrap();
    assert_eq!(standing(&flotilla), "damaged 0 0, returning 1 0, sunk 2 0");
    assert_refused(engage(&flotilla, &[1], &[]), "returning to base");
    assert_refused(engage(&flotilla, &[0, 2], &[]), "has been sunk");
    assert_refused(engage(&flotilla, &[0, 0], &[]), "named twice");
    assert_refused(flotilla.order(&Order::Repair(vec![0, 2])), "has been sunk");

    flotilla.order(&Order::Repair(Vec::new())).unwrap();
    assert_eq!(standing(&flotilla), "ready 0 0, ready 1 0, sunk 2 0");
    assert_refused(flotilla.order(&Order::Repair(Vec::new())), "no boat needs");
}

#[test]
fn an_attack_has_the_rosters_boats_and_the_standing_keys_unless_it_sets_its_own() {
    let mut flotilla =
        start("boats = [{ name = 'U-1', class = 'VIIC', skipper = 1, crew = 'green', state = 'damaged' }]");
    flotilla.order(&Order::Set(vec![setting("war_period", "3"), setting("torpedo", "1")])).unwrap();
    let own = engage(&flotilla, &[0], &[setting("target", "c1"), setting("date", "March 1941")]).unwrap();
    let summary = own.scenario.summary();
    for part in ["U-1", "skipper +1", "green", "damaged", "(C1)", "war period 3", "torpedo +1"] {
        assert!(summary.contains(part), "{part}: {summary}");
    }
    flotilla.order(&own.recorded(&[result("nothing")], Vec::new()).unwrap()).unwrap();
    assert_eq!(flotilla.state().today.to_string(), "1941-03-01");
    assert!(engage(&flotilla, &[0], &[]).unwrap().scenario.summary().contains("(C2)"));
    assert_refused(engage(&flotilla, &[0], &[setting("skipper", "2")]), "belongs to a boat");
}

#[test]
fn a_resolved_attack_gives_each_boat_what_the_fight_did() {
    let mut ships = 0;
    for seed in 0..8 {
        let mut flotilla = start("war_period = 4");
        let engagement = Engagement::new(flotilla.state(), &[2, 0, 1], &[], seed, &NoFiles).unwrap();
        let (fight, _) = fight_with_log(&engagement.scenario.game, &mut Seed::new(seed).trial(1)).unwrap();
        flotilla.order(&engagement.resolve().unwrap()).unwrap();

        let (state, account) = (flotilla.state(), fight.account().unwrap());
        assert_eq!(state.attacks[0].outcome()[..], fight.outcome());
        let fought = &account.details::<CombatRecord>().unwrap().boats;
        for ((boat, fought), entered) in [2, 0, 1].into_iter().zip(fought).zip(&state.attacks[0].results) {
            assert_eq!((entered.boat, entered.fate), (boat, fought.fate));
            assert_eq!(state.scores()[boat].tons, u64::from(fought.tons));
            assert_eq!(entered.ships.iter().map(|ship| ship.tons).sum::<u16>(), fought.tons);
            ships += entered.ships.len();
        }
    }
    assert!(ships > 0);
}

#[test]
fn a_correction_changes_only_what_it_gives_and_the_boat_follows() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(0, "3 ships, 23 tons, damaged"), (1, "sunk")]).unwrap();
    correct(&mut flotilla, 0, 0, "unharmed").unwrap();
    correct(&mut flotilla, 0, 1, "1 ship, 6 tons").unwrap();
    assert_eq!(standing(&flotilla), "ready 1 23, sunk 1 6, ready 2 0");
    correct(&mut flotilla, 0, 0, "17 tons").unwrap();
    correct(&mut flotilla, 0, 1, "returning").unwrap();
    assert_eq!(standing(&flotilla), "ready 0 17, returning 1 6, ready 2 0");
    assert_eq!(flotilla.state().boats[1].lost_on, None);
    assert_refused(correct(&mut flotilla, 0, 2, "sunk"), "was not in attack 1");
}

#[test]
fn a_correction_leaves_later_repairs_and_attacks_standing() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(0, "damaged"), (1, "nothing")]).unwrap();
    flotilla.order(&Order::Repair(vec![0])).unwrap();
    record(&mut flotilla, &[(1, "nothing")]).unwrap();
    correct(&mut flotilla, 0, 0, "returning").unwrap();
    correct(&mut flotilla, 0, 1, "damaged").unwrap();
    assert_eq!(standing(&flotilla), "ready 0 0, ready 1 0, ready 2 0");
    assert_refused(correct(&mut flotilla, 0, 1, "sunk"), "has attacked since");
}

#[test]
fn a_correction_cannot_take_a_skipper_past_the_best() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(1, "nothing")]).unwrap();
    record(&mut flotilla, &[(1, "promoted")]).unwrap();
    assert_refused(correct(&mut flotilla, 0, 1, "promoted"), "+3");
}

#[test]
fn an_optional_key_goes_back_to_its_usual_value_at_any_depth() {
    let mut flotilla = start("red_boxes = 2; house_rules.promotion.tons = 5");
    let usual = [
        setting("red_boxes", ""),
        setting("house_rules.promotion.tons", "usual"),
        setting("max_rounds", "usual"),
    ];
    flotilla.order(&Order::Set(usual.into())).unwrap();
    record(&mut flotilla, &[(0, "3 ships, 22 tons")]).unwrap();
    assert_eq!(
        (flotilla.state().boats[0].skipper, flotilla.state().conditions.options.get("red_boxes")),
        (0, None)
    );
}

#[test]
fn undo_restores_every_state_of_a_reopened_save_and_the_same_dice_fall_again() {
    let mut flotilla = start("");
    let orders: [fn(&Flotilla) -> Order; 7] = [
        |flotilla| engage(flotilla, &[1, 2], &[]).unwrap().resolve().unwrap(),
        |_| Order::Correct { attack: 0, results: vec![(1, result("damaged"))] },
        |_| Order::Remove(0),
        |_| Order::Add(toml("name = 'U-4'; class = 'IXB'")),
        |_| Order::Repair(vec![0]),
        |_| Order::Set(vec![setting("rules", "published")]),
        |_| Order::Advance { days: 40 },
    ];
    let mut past = Vec::new();
    for order in orders {
        past.push(flotilla.state().clone());
        flotilla.order(&order(&flotilla)).unwrap();
    }
    assert_eq!(flotilla.state().boats[flotilla.state().attacks[0].results[0].boat].name, "U-2");

    let mut saved = reopened(&flotilla.to_json()).unwrap();
    assert_eq!(saved.state(), flotilla.state());
    for before in past.iter().rev() {
        saved.undo().unwrap();
        assert_eq!(saved.state(), before);
    }
    assert!(saved.undo().is_err());
    saved.order(&orders[0](&saved)).unwrap();
    assert_eq!(saved.state(), &past[1]);
}

#[test]
fn the_diary_sums_by_month_and_ranks_the_luck_from_the_tenth_attack() {
    let mut flotilla = start("");
    for attack in 0..10 {
        assert_eq!(flotilla.state().luck().better_than, None);
        record(&mut flotilla, &[(0, if attack == 9 { "1 ship, 5 tons, sunk" } else { "1 ship, 5 tons" })])
            .unwrap();
        flotilla.order(&Order::Advance { days: 5 }).unwrap();
    }
    let mut state = flotilla.state().clone();
    let months = state.months().into_iter().map(|(month, (score, lost))| (month.month(), score.tons, lost));
    assert_eq!(months.collect_vec(), [(8, 35, 0), (9, 15, 1)]);

    // Ten tons short, which is one standard deviation of the total.
    for attack in &mut state.attacks {
        (attack.expected.tons, attack.expected.tons_deviation) = (6.0, 10f64.sqrt());
    }
    let luck = state.luck();
    assert_eq!((luck.tons, luck.expected_tons, luck.boats_sunk), (50, 60.0, 1));
    assert!((luck.better_than.unwrap() - 0.158_655).abs() < 1e-6);
}

#[test]
fn the_version_1_fixture_undoes_back_to_its_start() {
    let mut flotilla = reopened(include_str!("../../../tests/fixtures/v1/flotilla.json")).unwrap();
    let methods = flotilla.state().attacks.iter().map(|attack| attack.method).collect_vec();
    assert_eq!(methods, [Method::Resolved, Method::OwnDice, Method::Table, Method::Recorded]);
    flotilla.undo_several(flotilla.entries().len() - 1).unwrap();
    assert_eq!(standing(&flotilla), "ready 1 42, damaged 0 0, ready 0 0");
}

#[test]
fn a_damaged_foreign_or_newer_save_is_refused_as_such() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(0, "nothing")]).unwrap();
    let save = flotilla.to_json();
    for (changed, cause) in [
        (save[..save.len() / 2].to_owned(), "is damaged"),
        (include_str!("../../../tests/fixtures/v1/campaign.json").to_owned(), "not a Sandtable flotilla"),
        (save.replacen("\"version\": 1", "\"version\": 2", 1), "later Sandtable"),
        (save.replacen("\"boat\": 0", "\"boat\": 3", 1), "an attack is impossible"),
        (save.replacen("\"skipper\": 2", "\"skipper\": 3", 1), "a boat is impossible"),
        (save.replacen("U-2", "u1", 1), "one name"),
    ] {
        assert_refused(reopened(&changed), cause);
    }
}
