//! The layout of the sectors, and what each day brings: scenarios, support points, morale and the end.

use itertools::Itertools;

use super::*;
use crate::games::reinforcement::Morale;

#[test]
fn a_contract_has_a_sector_for_every_three_forces_and_its_facilities_shared_among_them() {
    // A layout has each sector's forces, size and facilities: A is allied, E an objective, e another enemy one.
    for (kind, required, chances, layout) in [
        ("garrison_duty", 7, &[10, 20, 30][..], "3 16x15 AAA, 3 16x15 AA, 1 9x9 AA"),
        ("objective_raid", 5, &[22, 32, 42], "3 16x15 Ee, 2 14x12 Ee"),
        ("objective_raid", 1, &[22, 32, 42], "1 9x9 E"),
        ("planetary_assault", 3, &[20, 30, 40], "3 16x15 EEE"),
    ] {
        let setup = CampaignSetup::read(&starter(&format!(
            "sectors = ''; contract = {{ type = '{kind}', required_forces = {required} }}"
        )))
        .unwrap();
        let sectors =
            crate::campaign::calendar::begin(&setup, &mut Seed::new(1).trial(1), &mut Silent).sectors;
        let each = sectors.iter().map(|sector| {
            let marks = sector.facilities.iter().map(|facility| match facility.owner {
                Owner::Allied => 'A',
                Owner::Enemy if facility.objective => 'E',
                Owner::Enemy => 'e',
            });
            format!("{} {}x{} {}", sector.required_forces, sector.width, sector.height, marks.format(""))
        });
        assert_eq!(each.format(", ").to_string(), layout);
        assert!(sectors.iter().all(|sector| chances.contains(&sector.scenario_chance)
            && sector.facilities.iter().map(|facility| facility.hex).all_unique()));
    }
}

#[test]
fn mondays_rolls_go_by_the_enemys_morale_in_number_and_in_chance() {
    // North requires 3 forces at 30%, and South 1 at 20%.
    for (morale, north, south, more) in
        [(1, 3, 1, 0), (2, 3, 1, -5), (3, 4, 1, 0), (4, 5, 2, 5), (5, 6, 2, 10), (6, 9, 3, 25)]
    {
        let mut game = begin("", "");
        game.state.morale = Morale::ALL[morale];
        let misses = format!("North={};", 31 + more).repeat(north - 1)
            + &format!("South={};", 21 + more).repeat(south);
        game.wake_on("3025-01-10", &format!("North={}; day=7; {misses}", 30 + more));
        assert_eq!(game.state.booked, ["3025-01-16".parse().unwrap()]);
    }
}

#[test]
fn only_an_enemy_data_centre_raises_the_chance_and_only_allied_facilities_pay() {
    let facilities = |owner: &str| {
        ["data_centre", "industrial centre", "Spaceport"]
            .map(|kind| format!("{{ kind = '{kind}', owner = '{owner}' }}"))
            .join(",")
    };
    for (owner, chance, points) in [("enemy", 35, 0), ("allied", 30, 3)] {
        let keys = format!(
            "sectors = [{{ width = 3, height = 1, scenario_chance = 30, deployment_days = 4, facilities = [{}] }}]",
            facilities(owner)
        );
        let mut game = begin(&keys, "hex=1; hex=1");
        game.wake_on("3025-02-01", "morale=6; fresh=26");
        assert_eq!((game.state.sectors[0].chance(&game.setup), game.points()[0]), (chance, points));
    }
}

#[test]
fn a_booked_scenario_takes_a_free_or_allied_hex_and_its_dates_from_the_sector() {
    let appear = |game: &mut Game, script: &str| {
        game.state.booked.push("3025-01-05".parse().unwrap());
        game.wake_on("3025-01-05", script)
            .state
            .scenarios
            .last()
            .map(|new| format!("{} {} {}", new.hex, new.deploy_by.day(), new.battle.day()))
    };
    let game = &mut begin("", "");
    assert_eq!(appear(game, "sector=1; hex=1; deployment=3; battle=4; size=1").unwrap(), "B1 7 10");
    assert_eq!(appear(game, "sector=1; hex=4; deployment=1; battle=1; size=1").unwrap(), "C2 5 5");
    assert_eq!(appear(game, "sector=2; hex=2; battle=7; size=1").unwrap(), "B1 5 11");
    assert_eq!(appear(game, "sector=2; battle=1; size=1").unwrap(), "A1 5 5");
    appear(game, "sector=2");
    assert_eq!(game.state.scenarios.len(), 4, "South is full, so the last is dropped");
}

#[test]
fn command_rights_decide_which_scenarios_are_required() {
    for (rights, script, required) in [
        ("house", "", true),
        ("integrated", "", true),
        ("independent", "", false),
        ("liaison", "required=25", true),
        ("liaison", "required=26", false),
    ] {
        let mut game = begin(&format!("contract.command_rights = '{rights}'"), "");
        game.play(&format!("{script}; size=1"), |play| play.open_scenario(0, hex("C1"), true));
        assert_eq!(game.state.scenarios[0].required, required, "{rights}");
    }
}

#[test]
fn an_ignored_scenario_costs_its_point_and_its_facility_the_day_after_its_deadline() {
    for (rights, points) in [("house", -1), ("independent", 0)] {
        let mut game = begin(&format!("contract.command_rights = '{rights}'"), "");
        game.play("deployment=2; battle=1; size=1", |play| play.open_scenario(0, hex("B1"), false));
        assert_eq!(
            game.order(Order::Advance { days: 9 }, "").state.today.day(),
            5,
            "it stops on the last day to deploy"
        );
        assert_eq!(game.points()[1], 0);
        game.order(Order::Advance { days: 1 }, "");
        assert_eq!(
            (
                game.points()[1],
                game.state.scenarios.len(),
                game.state.sectors[0].facility_count(Owner::Allied)
            ),
            (points, 0, 0)
        );
    }
}

#[test]
fn a_force_is_away_for_the_deployment_time_and_recovers_only_at_home() {
    let mut game = begin("", "");
    game.order(deploy(0, 0, "C2"), "");
    for force in &mut game.state.forces {
        (force.troops[0], force.fatigue) = (75.0, 2);
    }
    assert!(game.order(Order::Advance { days: 3 }, "").state.forces[0].post.is_some());
    assert!(game.order(Order::Advance { days: 1 }, "").state.forces[0].post.is_none());
    game.order(Order::Advance { days: 2 }, &"scenario=99;".repeat(5));
    assert_eq!(
        [0, 1].map(|force| (game.state.forces[force].troops[0], game.state.forces[force].fatigue)),
        [(95.0, 1), (100.0, 1)]
    );
}

const TRANSPORT_STAFF: &str = "staff = [{ name = 'Slow', role = 'transport', administration = 9 }, { name = 'Nil', role = 'transport', administration = 'unskilled' },
    { name = 'Quick', role = 'Admin/Transport', administration = 6 }, { name = 'Middling', role = ['command', 'transport'], administration = 7 }]";

#[test]
fn the_most_skilled_negotiate_first_for_up_to_a_point_a_sector_each_month() {
    assert_eq!(begin(&format!("{TRANSPORT_STAFF}; rules = 'legacy'"), "").points()[0], 0);
    let mut game = begin(TRANSPORT_STAFF, "Quick=6; Middling=7");
    assert_eq!(game.points()[0], 2);
    assert_eq!(game.wake_on("3025-01-10", &"scenario=99;".repeat(5)).points()[0], 2);
    assert_eq!(game.wake_on("3025-02-01", "morale=6; fresh=99; Quick=5; Middling=12; Slow=8").points()[0], 3);
}

#[test]
fn under_the_current_rules_each_rolls_three_times_weekly_until_the_pool_is_full() {
    let keys = format!("{TRANSPORT_STAFF}; rules = 'current'; contract.required_forces = 2");
    let mut game = begin(&keys, &("Quick=6;".repeat(3) + &"Middling=7;".repeat(3)));
    assert_eq!(game.wake_on("3025-02-01", "morale=6; fresh=99").points()[0], 6);
    game.state.support_points = 0;
    assert_eq!(
        game.wake_on(
            "3025-02-07",
            &format!("Quick=2; Quick=2; Quick=6; Middling=7; {}", "scenario=99;".repeat(4))
        )
        .points()[0],
        2
    );
}

/// The steps that the enemy's morale moves, with no fresh troops.
fn morale_steps(keys: &str, (wins, losses): (i32, i32), roll: i32) -> i32 {
    let mut game = begin(keys, "");
    (game.state.month_wins, game.state.month_losses) = (wins, losses);
    game.play(&format!("morale={roll}; fresh=26"), |play| play.roll_morale());
    assert_eq!((game.state.month_wins, game.state.month_losses), (0, 0));
    game.state.morale.step()
}

#[test]
fn every_line_and_modifier_of_the_morale_roll() {
    assert_eq!([3, 4, 6, 7, 11, 12].map(|roll| morale_steps("", (3, 1), roll)), [-2, -1, -1, 0, 0, 1]);
    assert_eq!([10, 11].map(|roll| morale_steps("", (1, 3), roll)), [1, 2]);
    // The modifier is what it takes to reach 10, the least total that raises morale.
    let modifier =
        |keys: &str, month| 10 - (2..=12).find(|&roll| morale_steps(keys, month, roll) > 0).unwrap();
    assert_eq!([(3, 1), (2, 1), (0, 0), (1, 2), (1, 3)].map(|month| modifier("", month)), [-2, -1, 1, 1, 2]);
    let enemies = ["pirates", "rebels", "mercenaries", "minor power", "clan"];
    assert_eq!(
        enemies.map(|enemy| modifier(&format!("contract.enemy = '{enemy}'"), (0, 0))),
        [-1, 0, 0, 0, 3]
    );
    assert_eq!(modifier("contract = { enemy_skill = 'elite', employer_skill = 'green' }", (0, 0)), 4);

    let mut game = begin("", "");
    game.play("morale=12; fresh=25", |play| play.roll_morale());
    game.play("morale=12; fresh=1", |play| play.roll_morale());
    assert_eq!(game.state.morale, Morale::Overwhelming);
}

#[test]
fn a_rout_ends_the_contract_the_next_day_except_on_garrison_duty() {
    let routed = |kind: &str, script: &str| {
        let mut game = begin(&format!("contract.type = '{kind}'"), "");
        game.state.morale = Morale::Critical;
        game.wake_on("3025-02-01", &format!("morale=2; {script}"));
        game
    };
    let mut raid = routed("objective_raid", "");
    assert_eq!((raid.state.success, raid.wake_on("3025-02-02", "").state.success), (None, Some(true)));
    assert!(raid.refusal(Order::Advance { days: 1 }).contains("the contract is over"));

    let mut garrison = routed("garrison_duty", "absence=5");
    let morale = ["3025-02-07", "3025-03-01", "3025-04-01"].map(|day| garrison.wake_on(day, "").state.morale);
    assert_eq!(morale, [Morale::Routed, Morale::Routed, Morale::Stalemate]);
    assert_eq!(routed("garrison_duty", "absence=1").state.enemy_returns, "3025-03-01".parse().ok());
}

#[test]
fn success_at_the_end_takes_the_objectives_and_victory_points_unless_independent() {
    for (rights, is_met, points, success) in [
        ("house", true, 1, true),
        ("house", true, 0, false),
        ("house", false, 5, false),
        ("independent", true, 0, true),
    ] {
        let mut game = begin(&format!("contract.command_rights = '{rights}'"), "");
        game.state.victory_points = points;
        game.state.sectors[0].facilities.retain(|facility| !(is_met && facility.objective));
        assert_eq!(game.wake_on("3025-07-05", "").state.success, Some(success));
    }
}

#[test]
fn a_listed_sector_takes_its_share_of_the_facilities_unless_it_lists_its_own() {
    let setup =
        CampaignSetup::read(&starter("sectors = [{ name = 'A' }, { name = 'B', facilities = [] }]")).unwrap();
    let sectors = crate::campaign::sectors::lay_out(&setup, &mut Seed::new(1).trial(1));
    assert!(sectors[0].facilities.iter().any(|facility| facility.objective));
    assert_eq!(sectors[1].facilities, []);
}

#[test]
fn no_battle_falls_after_the_contracts_last_day() {
    let mut game = begin("", "");
    game.state.today = game.setup.contract.end;
    game.order(deploy(0, 0, "A1"), "deployment date=3; battle date=4; size=1");
    assert_eq!(game.state.scenarios[0].battle, game.setup.contract.end);
}
