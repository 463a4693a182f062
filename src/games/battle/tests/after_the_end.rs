//! Orders that are given after the end count only if the battle goes on.

use super::*;
use crate::games::battle::terms::Phase::Melee;

/// Each side has lost 50, and time has run out.
fn finished() -> TestBattle {
    let mut fight = open("place = 'Ald'; max_iterations = 1", "");
    fight.set_phases(Melee, Melee).step("0.5");
    fight
}

/// The outcome, the story, the grids and the record.
fn result(fight: &TestBattle) -> String {
    let mut outcome = [0; 7];
    fight.game.outcome(&fight.state, &mut outcome);
    let account = fight.game.account(&fight.state).unwrap();
    let rows = account.grids.iter().map(|grid| &grid.rows).collect_vec();
    format!("{outcome:?} {:?} {rows:?} {}", account.story, account.details.to_json())
}

#[test]
fn no_order_for_the_next_iteration_changes_the_result() {
    let mut fight = finished();
    let before = result(&fight);
    for (order, script) in [
        ("add d Levy infantry=4000", ""),
        ("morale a 30", ""),
        ("die a 1", ""),
        ("phase d retreat", ""),
        ("reroll", "face 2; face 2"),
        ("type air", "yes"),
        ("add a Mob archers=5", ""),
        ("stop", ""),
    ] {
        assert_eq!(result(fight.order(order, script)), before, "{order}");
    }
}

#[test]
fn a_regiment_is_shown_as_not_having_fought_until_the_battle_goes_on() {
    let mut fight = finished();
    let gauges = |fight: &TestBattle| -> Vec<String> {
        let defenders = fight.game.board(&fight.state).unwrap().panels.remove(1);
        defenders.gauges.into_iter().map(|gauge| gauge.text).collect()
    };
    let at_the_end = gauges(&fight);
    assert!(fight.log_of("add d Levy infantry=950").starts_with("The result stands."));
    assert_eq!(gauges(&fight), at_the_end);
    let shown = |fight: &TestBattle| {
        let defenders = fight.game.board(&fight.state).unwrap().panels.remove(1);
        let levy = &defenders.troops[1];
        format!("{} {} {}, {}", levy.name, levy.is_absent, levy.fate, defenders.gauges[2].text)
    };
    assert_eq!(shown(&fight), "Levy true has not fought, 5%");
    assert_eq!(fight.game.screen(&fight.state)[1].rows[1], ["Levy", "", "", "", "", "has not fought"]);

    fight.step("0");
    assert_eq!(shown(&fight), "Levy false unscathed, 3%");
    let story = fight.story();
    assert!(story.contains("Levy came to the aid") && story.contains("defenders 50 of 1,950"), "{story}");
}

#[test]
fn the_second_result_is_kept_as_the_first_was() {
    let mut fight = finished();
    let second = result(fight.order("add d infantry=950", "").step("0"));
    assert_eq!(result(fight.order("add a infantry=5", "")), second);
}

#[test]
fn the_board_has_the_finished_battles_name_and_the_type_to_go_on_with() {
    let mut fight = finished();
    fight.order("type naval", "").order("place Oster", "");
    let board = fight.game.board(&fight.state).unwrap();
    assert_eq!([&board.title, &board.controls[0].value], ["Battle of Oster", "naval"]);
}

#[test]
fn a_withdrawal_gives_the_battle_another_ending_and_the_same_losses() {
    let mut fight = finished();
    let log = fight.order("add d Levy infantry=4000", "").log_of("withdraw d");
    assert_eq!(log, "The defenders withdrew, having lost 5%");
    let story = fight.story();
    assert!(story.contains("the defenders withdrew") && !story.contains("Levy"), "{story}");
}
