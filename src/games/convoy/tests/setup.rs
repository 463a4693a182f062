//! Reading a scenario and its house rules.

use super::*;

#[test]
fn every_class_has_its_rating() {
    let classes = "IIC 212, IID 213, VIIB 423, VIIC 423, VIIC/41 433, IXB 533, IXC 533, IXC/40 633, IXD2 643, XI 453, \
        XXI 666, XXII 111, Marcello 423, Liuzzi 424, Marconi 523, Brin 413, Requin 413, Saphir 211, 1500-ton 532, \
        600-ton 312, Surcouf 553";
    for (class, rating) in classes.split(", ").filter_map(|class| class.split_once(' ')) {
        let game = set_up(&format!("boats = [{{ class = '{}' }}]", class.to_lowercase()), "").unwrap();
        assert_eq!(game.groups[0].rating.to_string().replace('-', ""), rating, "{class}");
    }
}

#[test]
fn a_rating_may_be_written_in_several_ways() {
    for typed in ["4-2-3", "423", "4/2/3", " 4 – 2 – 3 ", "Type VIIC"] {
        let game = set_up(&format!("boats = [{{ rating = '{typed}' }}]"), "").unwrap();
        assert_eq!(game.groups[0].rating.to_string(), "4-2-3", "{typed}");
    }
}

#[test]
fn the_rule_sets_are_defaults_that_the_doctrine_overrides() {
    let options = |keys: &str| {
        let scenario =
            toml(&format!("target = 'c1'; war_period = 1; torpedo = 0; boats.class = 'IIC'; {keys}"));
        let d = Convoy::read(checked(&scenario, &KIND).unwrap(), &KIND.numbers).unwrap().doctrine;
        let flags = [
            d.disengage_when_spotted,
            d.disengage_when_damaged,
            d.move_inward,
            d.target_defense,
            d.divide_attack,
            d.screening,
        ];
        (flags, d.parcel, d.reattack_bonus)
    };
    assert_eq!(options(""), ([true, true, true, false, true, true], 4, 1));
    assert_eq!(options("rules = 'published'"), ([false, true, false, false, false, false], 4, 0));
    assert_eq!(
        options("rules = 'published'; doctrine.move_inward = true").0,
        [false, true, true, false, false, false]
    );
}

#[test]
fn unknown_red_boxes_are_drawn() {
    let played = play("red_boxes = 'Unknown'", "red boxes 2; entry=0; blank; counterattack=0");
    assert_eq!(played.after("Red boxes ", &[',']), ["2 (drawn)"]);
}

#[test]
fn only_periods_4_and_5_say_that_their_cups_are_provisional() {
    let notes = |period| set_up(&format!("war_period = {period}"), "").unwrap().notes().concat();
    assert_eq!(
        [1, 2, 3, 4, 5].map(|period| notes(period).contains("provisional")),
        [false, false, false, true, true]
    );
}

#[test]
fn a_scenario_outside_the_rules_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("war_period = 6", "from 1 to 5"),
        ("torpedo = 3", "from -1 to 2"),
        ("red_boxes = 4", "from 0 to 3"),
        ("loners = 5", "from 1 to 4"),
        ("general_asw = -1", "from 0 to 3"),
        ("target = 'c3'", "loners, c1 or c2"),
        ("rules = 'publishd'", "did you mean `published`?"),
        ("boats = []", "1 to 16 boats"),
        ("boats = [{ rating = '4-2-3', count = 9 }, { class = 'IIC', count = 8 }]", "this makes 17 boats"),
        ("target = 'loners'; boats = [{ rating = '4-2-3', count = 2 }]", "only one boat"),
        ("boats = [{ rating = '4-0-3' }]", "each from 1 to 9"),
        ("boats = [{ rating = '12-3' }]", "each from 1 to 9"),
        ("boats = [{ class = 'VIC' }]", "did you mean `IIC`?"),
        ("boats = [{ class = 'IIC', rating = '4-2-3' }]", "both"),
        ("boats = [{ skipper = 1 }]", "no `rating` or `class`"),
        ("boats = [{ class = 'IIC', skipper = 3 }]", "from 0 to 2"),
        ("boats = [{ class = 'IIC', torpedo = 1 }]", "above the first [heading]"),
        ("doctrine.parcel = 0", "from 1 to 9"),
        ("doctrine.max_round = 2", "did you mean `max_rounds`?"),
    ] {
        let error = set_up(keys, "").err().unwrap_or_else(|| panic!("{keys} passed")).to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
}

#[test]
fn house_rules_that_could_break_a_fight_are_refused() {
    for (rules, cause) in [
        (
            "periods.2.cups = { heavy_merchant = [9, 5, 13, 0], light_merchant = [9, 9, 9, 0] }",
            "center cup could run dry",
        ),
        ("periods.1.cups.blank = [100, 0, 0, 0]", "limit of 127 counters"),
        ("periods.1.cups.tanker = [1, 1, 1, 1]", "unknown key `tanker`"),
        ("counters.destroyr_1 = { tons = 1, defense = 1, asw = 1 }", "did you mean `destroyer_1`?"),
        ("counters.aircraft.asw = 0.3", "in halves"),
        ("counters.heavy_merchant.tons = 9", "change those"),
        ("periods.3.tdc = [0, 0, 0, 0, 0, 0, 0, 0, 0]", "every weight"),
        ("periods.3.red_boxes = [1, 1]", "4 weights"),
        ("c1.counters = 9", "from 1 to 8"),
        ("counterattack.margins.3.grav = 9", "did you mean `grave`?"),
        ("shot.damage.2.tons = 5", "out of order"),
        ("rule_sets.mine.parcel = 10", "from 1 to 9"),
    ] {
        let error = set_up("", rules).err().unwrap_or_else(|| panic!("{rules} passed")).to_string();
        assert!(error.contains(cause), "{rules}: {error}");
    }
}

#[test]
fn a_house_rule_changes_one_number_and_leaves_its_neighbours() {
    let outcome = |roll| {
        play_with(
            "",
            "shot.damage.1.sunk = 6",
            &format!("entry=0; ship 5-1-0; marker 0; hit=0; damage={roll}"),
        )
        .outcome
    };
    assert_eq!([1, 2, 5, 6].map(outcome), ["", "ships_damaged 1", "ships_damaged 1", "tons 5, ships_sunk 1"]);
}

#[test]
fn a_house_rule_can_move_a_row_of_a_table() {
    let rows = "shot.damage = [{ tons = 1, damaged = 2, sunk = 3 }, { tons = 12, damaged = 3, sunk = 5 }]";
    assert_eq!(
        play_with("", rows, "entry=0; ship 11-1-0; marker 0; hit=0; damage=3").outcome,
        "tons 11, ships_sunk 1"
    );
}
