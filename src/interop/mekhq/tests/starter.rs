//! Starting a campaign from a save.

use super::*;

fn keys(save: &str) -> Value {
    starter_keys(&MekhqSave::open("raid.cpnx", save.into(), None).unwrap(), None, true).unwrap()
}

#[test]
fn the_starter_has_the_saves_contract_staff_teams_points_and_found_scenarios() {
    let keys = keys(RAID);
    assert_eq!(
        [&keys["rules"], &keys["contract"]["start"], &keys["contract"]["enemy_skill"]],
        ["amended", "3050-02-01", "veteran"]
    );
    assert_eq!(
        [&keys["staff"][0]["name"], &keys["forces"][1]["name"], &keys["forces"][1]["role"]],
        ["Sam Voss", "Baker", "fight"]
    );
    assert_eq!(
        [
            &keys["opening"]["support_points"],
            &keys["opening"]["victory_points"],
            &keys["forces"][1]["troops"]["armor"]
        ],
        [1, 2, 170]
    );
    let [scenario] = &keys["opening"]["scenarios"].as_array().unwrap()[..] else { panic!("{keys}") };
    assert_eq!(
        [&scenario["name"], &scenario["battle"], &scenario["forces"][0], &scenario["failed"][0]],
        ["Bridge", "3050-02-03", "Able", "Dog"]
    );
}

#[test]
fn whatever_is_assumed_is_in_the_notes() {
    let notes = keys(RAID)["notes"].to_string();
    for assumed in
        ["the contract's last day", "the width of North", "left out: George", "a known role for Charlie"]
    {
        assert!(notes.contains(assumed), "{assumed}");
    }
}

#[test]
fn a_hidden_facility_shows_only_as_far_as_it_changes_a_calls_target() {
    let enemy_facilities = |rules| {
        let save = MekhqSave::open("raid.cpnx", RAID.into(), Some(rules)).unwrap();
        starter_keys(&save, None, true).unwrap()["sectors"][0]["facilities"]
            .to_string()
            .matches("enemy")
            .count()
    };
    assert_eq!(["amended", "current"].map(enemy_facilities), [2, 0]);

    let text = keys(RAID).to_string();
    assert!(
        ["listening post", "data_centre", "Secret depot"].iter().all(|secret| !text.contains(secret)),
        "{text}"
    );
}
