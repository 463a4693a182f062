//! The game master's orders.

use super::*;
use crate::dice::enumerate_rolls;
use crate::games::battle::record::name;
use crate::games::battle::terms::Phase::Melee;

#[test]
fn setting_a_phase_changes_that_sides_strength_alone_and_governs_one_iteration() {
    let mut fight = open("", "");
    fight.order("phase defenders retreat", "");
    assert_eq!(
        (fight.phases().as_str(), fight.strengths(), fight.morale()),
        ("skirmish/retreat", [200.0, 100.0], [100.0; 2])
    );
    assert_eq!(fight.step("0.5").heads(), [950.0, 900.0]);
    assert_eq!(fight.phases(), "melee/melee");
}

#[test]
fn each_side_may_be_put_only_in_its_types_phases() {
    for (battle_type, script, attackers, defenders) in [
        ("field", "", "melee pursue retreat skirmish", ""),
        ("naval", "", "boarding chase shelling withdrawal", ""),
        (
            "siege",
            "",
            "blockade bombardment looting retreat storming",
            "bombardment defense pursue sheltering sortie surrendering",
        ),
        ("ambush", "", "melee pursue retreat shock", "melee pursue retreat surprise"),
        ("landing", "yes", "flee landing melee pursue", "defense melee pursue retreat shock waiting"),
        ("air", "no", "dogfight maneuvering pursue retreat", ""),
    ] {
        let mut fight = open(&format!("type = '{battle_type}'"), script);
        let taken = Side::ALL.map(|side| {
            Phase::WORDS
                .iter()
                .filter(|phase| fight.try_order(&format!("phase {side} {phase}"), "").is_ok())
                .sorted()
                .join(" ")
        });
        assert_eq!(
            taken,
            [attackers, if defenders.is_empty() { attackers } else { defenders }],
            "{battle_type}"
        );
    }
}

#[test]
fn a_die_is_set_outright_or_rolled_to_one_of_its_other_faces() {
    let mut fight = open("", "");
    assert_eq!(fight.order("die d 2", "").each(|force| force.die.into()), [6.0, 2.0]);
    let results = enumerate_rolls(|dice| {
        let mut state = fight.state.clone();
        fight.game.obey(&mut state, OrderText::new("reroll defenders"), dice, &mut Silent).unwrap();
        (state.field.forces.attackers.die, state.field.forces.defenders.die)
    });
    assert_eq!(results, [1, 3, 4, 5, 6].map(|face| ((6, face), 0.2)));
}

#[test]
fn rerolling_everything_picks_the_phases_from_the_present_strengths_and_keeps_the_morale() {
    let mut fight = open(&format!("type = 'naval'; {}", sides("fleet = 2000", "fleet = 1000")), "");
    let morale = fight.step("0.9; no").morale();
    fight.order("reroll", "face 1; face 2");
    assert_eq!(
        (fight.phases().as_str(), fight.each(|force| force.die.into()), fight.morale()),
        ("chase/withdrawal", [1.0, 2.0], morale)
    );
    assert_eq!(fight.strengths(), [fight.heads()[0] * 5.0, fight.heads()[1] * 50.0]);
}

#[test]
fn defect_6_a_new_type_or_a_new_pick_at_the_start_uses_the_opening_table() {
    let mut fight = open(&sides("infantry = 1000", "infantry = 1000"), "");
    assert_eq!(
        (fight.order("type ambush", "").phases().as_str(), fight.morale()),
        ("shock/surprise", [50.0, 100.0])
    );
    assert_eq!(fight.order("reroll", "face 1; face 1").phases(), "shock/surprise");

    fight.set_phases(Melee, Melee).step("0");
    assert_eq!(
        (fight.order("type landing", "no").phases().as_str(), fight.strengths()),
        ("landing/shock", [800.0, 500.0])
    );
    assert_eq!((fight.morale(), fight.state.field.iterations), ([49.0, 99.0], 1));
}

#[test]
fn a_regiment_added_before_the_first_iteration_is_as_if_listed() {
    let listed = open(
        "defenders = [{ name = 'D', units.infantry = 1000 }, { name = 'Old Guard', units.archers = 90, distance = 300 }]",
        "",
    );
    let mut added = open("", "");
    added.order("add defenders Old Guard archers = 90, distance=300", "");
    assert_eq!(
        (added.morale(), added.strengths(), added.heads()),
        (listed.morale(), listed.strengths(), listed.heads())
    );
    assert_eq!(
        added.game.account(&added.state).unwrap().story,
        listed.game.account(&listed.state).unwrap().story
    );
}

#[test]
fn a_regiment_added_later_joins_as_a_late_one_does_and_only_once() {
    let mut fight = open("", "");
    let order = "add a { name = 'B', id = '1:1', distance = 500, units = { infantry = 900 } }";
    fight.set_phases(Melee, Melee).step("0.5").step("0.5").order(order, "");
    assert_eq!((fight.morale(), fight.strengths()), ([89.0, 88.0], [3600.0, 1800.0]));
    assert_eq!(fight.step("0.75").heads(), [1705.0, 800.0]);
    assert!(
        fight
            .try_order(&order.replace("add a", "add d"), "")
            .unwrap_err()
            .to_string()
            .contains("in the battle already")
    );
}

#[test]
fn a_kind_of_several_words_is_not_taken_for_part_of_the_name() {
    let mut fight = open("roster = [{ name = 'heavy infantry', type = 'armored', power = 3 }]", "");
    fight.order("add a Guard heavy infantry=500", "").order("add d Foot infantry=1 heavy infantry=100", "");
    assert_eq!(fight.strengths(), [500.0, 260.2]);
}

#[test]
fn a_new_place_or_type_rebuilds_the_name_and_a_new_name_stands() {
    let mut fight = open("place = 'Ald'", "");
    let mut after = |order: &str| {
        fight.order(order, "");
        name(&fight.game, &fight.state)
    };
    assert_eq!(after("place Can'jin Ford"), "Battle of Can'jin Ford");
    assert_eq!(after("type siege"), "Siege of Can'jin Ford");
    for order in ["rename The Red Day", "die a 1", "type naval", "place Ald"] {
        assert_eq!(after(order), "The Red Day");
    }
}

#[test]
fn a_stopped_battle_has_no_winner_and_a_faulty_order_says_what_would_do() {
    assert_eq!(open("", "").order("withdraw a", "").end(), "defenders by withdrawal");
    assert_eq!(open("", "").order("morale d 30", "").morale(), [100.0, 30.0]);
    let mut routed = open("rout_iterations = 1", "");
    assert_eq!(routed.order("phase a retreat", "").step("0").end(), "defenders by rout");
    assert_eq!(routed.step("0").end(), "", "it has rallied");
    assert_eq!(open("", "").order("stop", "").end(), "neither by stopped");
    for (order, cause) in [
        ("phaze a melee", "did you mean `phase`?"),
        ("phase melee", "attackers or defenders"),
        ("phase a looting", "skirmish, melee, pursue or retreat"),
        ("die a 7", "from 1 to 6"),
        ("die a 3 4", "leave it out"),
        ("add a Militia", "has no units"),
        ("add a Militia infantrie=5", "did you mean `infantry`?"),
        ("add a Militia infantry=1 500", "cannot be `1 500`"),
        ("add a infantry=5 infantry=7", "given twice"),
        ("rename", "cannot be empty"),
    ] {
        let error = open("", "").try_order(order, "").unwrap_err().to_string();
        assert!(error.contains(cause), "{order}: {error}");
    }
}
