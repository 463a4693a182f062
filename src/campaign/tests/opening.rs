//! Taking up a contract that is already under way.

use super::*;
use crate::games::reinforcement::Morale;

const UNDER_WAY: &str = "
    [opening]
    morale = 'advancing'
    support_points = 3
    victory_points = -1
    scenarios = [{ sector = 'North', hex = 'C1', deploy_by = 3025-01-05, battle = 3025-01-06, required = true, forces = ['Able', 'Baker'], failed = ['Charlie'] }]
    in_the_field = [{ force = 'Dog', sector = 'South', hex = 'A1', until = 3025-01-09 }]";

#[test]
fn play_begins_with_the_points_the_scenarios_and_the_forces_of_the_opening() {
    let mut game = begin(UNDER_WAY, "size=3");
    let (state, scenario) = (&game.state, &game.state.scenarios[0]);
    assert_eq!((game.points(), state.morale), ([3, -1], Morale::Advancing));
    assert_eq!((scenario.primary, scenario.enemy, scenario.reinforcements[0].turn), (Some(0), 2, 3));
    assert_eq!(state.forces[3].post.unwrap().until.day(), 9);
    assert!(game.refusal(call(1, &[2])).contains("failed"));
}

#[test]
fn a_scenario_can_take_turns_off_a_journey() {
    let opening = UNDER_WAY.replace("forces = ['Able', 'Baker']", "forces = ['Able'], turns_saved = 2");
    assert_eq!(
        begin(&opening, "size=1").order(call(1, &[1]), "check=12").state.scenarios[0].reinforcements[0].turn,
        1
    );
}

#[test]
fn an_impossible_opening_is_refused() {
    for (old, new, cause) in [
        ("force = 'Dog'", "force = 'Able'", "in two places"),
        ("'C1'", "'Z9'", "Z9"),
        ("battle = 3025-01-06", "battle = 3025-01-04", "use a date from 3025-01-05"),
        ("'North'", "'Nort'", "did you mean `North`"),
    ] {
        let error = CampaignSetup::read(&starter(&UNDER_WAY.replace(old, new))).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_objective_keeps_its_place_in_a_sector_that_scenarios_fill() {
    let keys = "
        sectors = [{ name = 'North', width = 1, height = 1, scenario_chance = 0, deployment_days = 1, facilities = [{ kind = 'base', owner = 'enemy', objective = true }] }]
        opening.scenarios = [{ sector = 'North', hex = 'A1', deploy_by = 3025-01-05, battle = 3025-01-06 }]";
    assert_eq!(begin(keys, "size=1").state.unmet().count(), 1);
}
