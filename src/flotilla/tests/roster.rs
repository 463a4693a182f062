//! Finding, adding and changing boats, and reading them from CSV.

use super::*;
use crate::interop::roster;

fn import(flotilla: &mut Flotilla, csv: &str) -> Result<()> {
    flotilla.order(&Order::Import(roster::read(Source::new("boats.csv", csv))?)).map(drop)
}

fn change(flotilla: &mut Flotilla, boat: usize, keys: &str) -> Result<()> {
    flotilla.order(&Order::Change { boat, keys: toml(keys) }).map(drop)
}

#[test]
fn a_boat_is_found_by_its_name_in_any_spelling_or_by_a_number_that_only_it_has() {
    let mut flotilla = start("");
    for typed in ["U-2", "u2", "U 2", "2"] {
        assert_eq!(flotilla.state().boat_named(&text(typed)).unwrap(), 1, "{typed}");
    }
    flotilla.order(&Order::Add(toml("name = 'UB-2'; class = 'IXB'"))).unwrap();
    assert_refused(flotilla.state().boat_named(&text("2")), "no boat `2`");
    assert_refused(
        flotilla.order(&Order::Add(toml("name = 'u 1'; class = 'IXB'"))),
        "two boats would be called",
    );
    assert_refused(change(&mut flotilla, 0, "name = 'U2'"), "two boats would be called");
}

#[test]
fn a_changed_boat_keeps_its_attacks_and_one_that_has_attacked_stays() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(0, "2 ships, 9 tons")]).unwrap();
    change(&mut flotilla, 0, "name = 'U-100'; rating = '5-3-3'; tons = 30").unwrap();
    let boat = &flotilla.state().boats[0];
    assert_eq!((boat.kind().as_str(), boat.earlier_tons, flotilla.state().total().tons), ("5-3-3", 21, 30));
    assert_refused(change(&mut flotilla, 0, "tons = 8"), "correct an attack");
    assert_refused(change(&mut flotilla, 0, "class = 'VIIB'; rating = '1-1-1'"), "is rated 4-2-3");
    assert_refused(flotilla.order(&Order::Remove(0)), "in the war diary");
}

#[test]
fn an_ace_joins_with_any_score_but_tons_that_are_not_in_thousands_are_refused() {
    let mut flotilla = start("");
    import(&mut flotilla, "name,class,tons,ships_sunk\nU-48,VIIB,7000,1100\nU-99,VIIB,999,").unwrap();
    assert_eq!(flotilla.state().total(), Score { tons: 7999, ships: 1100, attacks: 0 });
    assert_refused(change(&mut flotilla, 0, "tons = 23000; ships_sunk = 3"), "23000 from 3 ships");
    assert_refused(change(&mut flotilla, 0, "tons = 1000"), "in thousands");
}

#[test]
fn a_class_that_is_only_a_label_and_its_rating_change_apart() {
    let mut flotilla = start("");
    for (keys, kind) in [
        ("class = 'Walter'", "Walter (4-2-3)"),
        ("rating = '5-5-4'", "Walter (5-5-4)"),
        ("class = 'IXB'", "IXB"),
    ] {
        change(&mut flotilla, 2, keys).unwrap();
        assert_eq!(flotilla.state().boats[2].kind(), kind);
    }
}

#[test]
fn an_earlier_roster_cannot_bring_back_a_boat_that_was_sunk_in_an_attack() {
    let mut flotilla = start("");
    record(&mut flotilla, &[(0, "sunk")]).unwrap();
    assert_refused(import(&mut flotilla, "name,state\nU-1,ready"), "U-1 was sunk in attack 1");
    change(&mut flotilla, 1, "state = 'sunk'").unwrap();
    change(&mut flotilla, 1, "state = 'ready'").unwrap();
}

#[test]
fn a_row_that_only_looks_like_a_header_or_like_marked_text_is_a_boat() {
    let mut flotilla = start("boats = []");
    import(&mut flotilla, "name,class,commander,notes\nSub,VIIC,Captain,\"One,\ntwo\"\nO 21,VIIC,'t Hart,")
        .unwrap();
    let commanders = flotilla.state().boats.iter().map(|boat| boat.commander.as_deref().unwrap());
    assert_eq!(commanders.collect_vec(), ["Captain", "'t Hart"]);
}

#[test]
fn a_roster_reads_the_same_however_a_spreadsheet_saves_it() {
    let boats_from = |csv| {
        let mut flotilla = start("boats = []");
        import(&mut flotilla, csv).unwrap_or_else(|error| panic!("{error}"));
        flotilla.state().boats.clone()
    };
    let clean = boats_from("name,class,skipper,state,tons\nU-37,IXB,1,returning,42\nU-552,VIIC,0,ready,\n");
    assert_eq!((clean.len(), clean[0].state, clean[0].earlier_tons), (2, BoatState::Returning, 42));
    for csv in [
        "My boats;;;;\r\n\r\nBoat;Type;Bonus;Status;Tonnage\r\nU-37;ix b;+1;RTB;42\r\n;;;;\r\nU-552;VIIC;;;\r\nTotal;;;;42\r\n",
        "TONS\tNAME\tCLASS\tSKIPPER\tSTATE\t\n42\t\"U-37\"\t IXB \t1\tReturning to base\t\n\tU-552\tVIIC",
    ] {
        assert_eq!(boats_from(csv), clean, "{csv}");
    }
}

#[test]
fn an_import_changes_the_boats_that_it_names_and_a_bad_one_changes_nothing() {
    let mut flotilla = start("");
    import(&mut flotilla, "name,class,state\nu2,,damaged\nU-9,IXB,\n").unwrap();
    let after = "ready 0 0, damaged 1 0, ready 2 0, ready 0 0";
    for (csv, cause) in [
        ("name,state\nU-1,sunk\nU-2,asleep", "row 3, column 2"),
        ("name,class,skiper\nU-1,IXB,1", "did you mean `skipper`"),
        ("name,class\nU-7,IXB\nU 7,IXB", "two boats would be called"),
        ("name,skipper\nU-1,Prien", "under `commander`"),
        ("name,class\nU-1,IXB,1", "under no heading"),
        ("name,skipper\nU-8,1", "no `class` or `rating`"),
        ("U-1,IXB", "no header"),
        ("name,class,base\nU-1,IXB,Kiel", "head its column `notes`"),
        ("name,tons\nU-1,42000", "in thousands"),
        ("name,rating\nU-1,4/2/2003", "formatted as text"),
        ("name,class,notes\nU-1,IXB,\"A note\nU-7,IXB", "quotation mark is not closed"),
    ] {
        assert_refused(import(&mut flotilla, csv), cause);
        assert_eq!(standing(&flotilla), after);
    }
}
