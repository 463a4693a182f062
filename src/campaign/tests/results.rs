//! Battles and their results, and the study.

use super::*;
use crate::campaign::Findings;
use crate::campaign::battles::grade;
use crate::games::battle::{BySide, Regiment, Side, Verdict};
use crate::odds::{NoProgress, Sampler};

#[test]
fn each_result_moves_the_points_and_the_months_record() {
    let after = Grade::ALL.map(|grade| {
        let mut game = begin("fatigue_rate = 2", "").with_a_battle("C1", 0);
        let state = &game.order(record(1, grade), "").state;
        assert!(state.forces[0].fatigue == 2 && state.commitment(0).is_none());
        [state.victory_points, state.month_wins, state.month_losses]
    });
    assert_eq!(after, [[1, 2, 0], [1, 1, 0], [1, 0, 0], [0, 0, 0], [-1, 0, 1], [-1, 0, 2]]);
    assert_eq!(
        begin("contract.command_rights = 'independent'", "")
            .with_a_battle("C1", 0)
            .order(record(1, Grade::Win), "")
            .points()[1],
        0
    );
}

#[test]
fn sending_a_force_to_an_enemy_facility_makes_a_scenario_that_waits_for_its_date() {
    let mut game = begin("", "");
    game.order(deploy(0, 0, "A1"), "deployment=1; battle=3; size=1");
    assert!(game.refusal(Order::Fight { scenario: 1 }).contains("is on 3025-01-06"));
    assert_eq!(game.order(Order::Advance { days: 9 }, "").state.today.day(), 6);
    assert!(
        game.refusal(Order::Record { scenario: 1, grade: Grade::Win, losses: vec![(1, 0.5)] })
            .contains("Baker is not in scenario 1")
    );
    game.order(Order::Record { scenario: 1, grade: Grade::Win, losses: vec![(0, 0.3)] }, "");
    assert_eq!((game.state.unmet().count(), game.state.forces[0].troops[0]), (0, 70.0));
}

#[test]
fn only_a_win_destroys_a_facility_and_only_a_loss_hands_one_over() {
    let facilities = |place, grade| {
        let mut game = begin("", "").with_a_battle(place, 0);
        game.order(record(1, grade), "");
        Owner::ALL.map(|owner| game.state.sectors[0].facility_count(owner))
    };
    assert_eq!(
        [Grade::PyrrhicWin, Grade::Draw, Grade::Loss].map(|grade| facilities("A1", grade)),
        [[1, 0], [1, 1], [1, 1]]
    );
    assert_eq!(
        [Grade::Win, Grade::Draw, Grade::Loss].map(|grade| facilities("B1", grade)),
        [[1, 1], [1, 1], [0, 2]]
    );
}

#[test]
fn a_lost_allied_objective_is_not_met_by_destroying_it() {
    let mut game = begin(
        "sectors.0.facilities = [{ kind = 'base', owner = 'allied', objective = true, hex = 'B1' }]",
        "",
    )
    .with_a_battle("B1", 0);
    game.order(record(1, Grade::Loss), "");
    let mut game = game.with_a_battle("B1", 0);
    game.order(record(2, Grade::Win), "").state.victory_points = 9;
    assert_eq!(game.wake_on("3025-07-05", "").state.success, Some(false));
}

/// Fights scenario 1 with seeded dice, and returns the log.
fn fight(game: &mut Game) -> Vec<String> {
    let mut lines = Vec::new();
    let mut play = Play {
        setup: &game.setup,
        state: &mut game.state,
        dice: &mut Seed::new(1).trial(1),
        log: &mut |line: Line| lines.push(line.text),
    };
    play.obey(&Order::Fight { scenario: 1 }).unwrap();
    lines
}

#[test]
fn the_enemy_is_its_drawn_force_at_full_strength_by_its_skill_and_fatigue_weakens_a_force() {
    // A thousand armor have a strength of 200 in the skirmish.
    let strengths = |skill: &str, place, fatigue, complications| {
        let mut game = begin(&format!("contract.enemy_skill = '{skill}'; forces.0.troops.armor = 1000"), "")
            .with_a_battle(place, 0);
        game.state.forces[0].troops[0] = 500.5;
        game.state.forces[0].fatigue = fatigue;
        game.state.scenarios[0].complications = complications;
        let first = fight(&mut game).into_iter().find(|line| line.starts_with("Iteration 1:")).unwrap();
        first
            .split("strength ")
            .skip(1)
            .map(|rest| rest.split(',').next().unwrap().parse().unwrap())
            .collect::<Vec<i32>>()
    };
    assert_eq!(strengths("elite", "A1", 4, 0), [100, 240], "it attacks an enemy facility");
    assert_eq!(strengths("green", "B1", 9, 0), [180, 90], "and defends an allied one");
    assert_eq!(strengths("regular", "A1", 50, 1), [70, 220]);
}

#[test]
fn the_enemy_is_drawn_with_the_scenario_and_does_not_depend_on_the_force_that_is_sent() {
    for (sent, drawn, power) in [(0, 4, 700.0), (1, 4, 700.0), (0, 2, 100.0)] {
        let mut game = begin("forces.3.troops.armor = 700", "");
        game.play(&format!("the enemy's size={drawn}"), |play| play.open_scenario(0, hex("C1"), true));
        game.order(deploy(sent, 0, "C1"), "");
        assert_eq!(game.setup.enemy_power(&game.state.scenarios[0]), power);
    }
}

#[test]
fn a_reinforcement_joins_for_its_turn_and_losses_carry_over() {
    let mut game = begin("", "").with_a_battle("A1", 2);
    game.order(call(1, &[1, 2]), "check=5; check=5; second=5").state.scenarios[0].reinforcements[1].turn =
        900;
    let log = fight(&mut game);
    let joins = log.iter().position(|line| line.starts_with("Baker, 100 strong, joins")).unwrap();
    assert!(log[joins + 1].starts_with("Iteration 3:"));
    assert!(log.iter().any(|line| line.contains("having given way in 1 iteration")));
    let forces =
        [0, 1, 2].map(|force| (game.state.forces[force].troops[0] < 100.0, game.state.forces[force].fatigue));
    assert_eq!((forces, game.state.totals.reinforced), ([(true, 1), (true, 1), (false, 0)], 1));
}

#[test]
fn the_verdict_makes_a_result_decisive_or_pyrrhic() {
    let sides = BySide::new(1000, 10);
    let sides = BySide::from_fn(|side| vec![Regiment::new("R", vec![(0, sides[side])])]);
    let mut record =
        begin("", "").setup.battle_rules.field_battle(sides, 1, &mut Seed::new(1).trial(1), &mut Silent);
    let verdicts = [
        Verdict::AttackersFlawless,
        Verdict::AttackersDecisive,
        Verdict::Attackers,
        Verdict::Stalemate,
        Verdict::DefendersDecisive,
    ];
    let grades = verdicts.map(|verdict| {
        record.verdict = verdict;
        Side::ALL.map(|side| grade(&record, side).word()).join("/")
    });
    assert_eq!(
        grades,
        [
            "decisive_win/decisive_loss",
            "decisive_win/decisive_loss",
            "win/loss",
            "win/loss",
            "pyrrhic_win/loss"
        ]
    );
}

#[test]
fn the_study_counts_what_the_rules_allow_and_repeats_on_any_threads() {
    let on = |threads, rules: &str| {
        let setup = starter("").under(rules).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Findings::of(&setup, Sampler::new(1, &NoProgress), 150).unwrap())
    };
    // With no transport staff there are no points, so only the legacy rules reinforce.
    let (amended, legacy) = (on(1, "amended"), on(1, "legacy"));
    assert_eq!((amended.battles_reinforced.unwrap().value, amended.support_points.len()), (0.0, 6));
    assert!(
        legacy.battles_reinforced.unwrap().value > 0.3
            && legacy.battles_won.unwrap().value > amended.battles_won.unwrap().value + 0.1
    );
    assert_eq!(
        (legacy.spiral(), legacy.contracts_won),
        (on(3, "legacy").spiral(), on(3, "legacy").contracts_won)
    );
}
