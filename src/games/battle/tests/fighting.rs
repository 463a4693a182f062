//! Morale, casualties, the endings, and regiments that join late.

use super::*;
use crate::dice::{Dice, Seed};
use crate::games::battle::stacks::{DynamicSimd, SideLosses, StackArithmetic, Stacks};
use crate::games::battle::terms::Phase::*;

#[test]
fn opening_morale_falls_with_the_odds_to_no_less_than_50() {
    let morale =
        |attackers: i32| open(&sides(&format!("infantry = {attackers}"), "infantry = 3600"), "").morale();
    assert_eq!([morale(3600), morale(1600), morale(900)], [[100.0, 100.0], [76.25, 100.0], [50.0, 100.0]]);
    assert_eq!(morale(8100), [100.0, 76.25]);
}

#[test]
fn distance_costs_morale_by_the_plain_mean_of_those_present_up_to_15() {
    let keys = "attackers = [{ name = 'A', units.infantry = 999, distance = 100.9 }, { name = 'B', units.infantry = 1, distance = 500 },
                             { name = 'C', units.infantry = 5000, distance = 9000, joins_after = 1 }]
                defenders = [{ name = 'D', units.infantry = 1000, distance = 751 }]";
    assert_eq!(open(keys, "").morale(), [94.0, 85.0]);
}

#[test]
fn the_dice_weigh_the_losses_but_not_the_morale_and_stand_for_the_whole_battle() {
    for (die, factor) in (1..).zip([5.0, 6.0, 7.0, 8.0, 9.0, 10.0]) {
        let game = battle("");
        let state = scripted(&format!("attackers={die}; defenders=6"), |dice| game.start(dice, &mut Silent));
        let mut fight = TestBattle { game, state };
        assert_eq!(fight.morale(), [100.0, 100.0]);
        let losses =
            fight.set_phases(Melee, Melee).step("0.5").each(|force| force.nominal_loss * (10.0 + factor));
        assert_eq!(losses, [1.0, factor / 10.0]);
        assert_eq!(fight.step("0").each(|force| force.die.into()), [die.into(), 6.0]);
    }
}

#[test]
fn an_iteration_takes_the_greater_rate_and_shares_it_by_the_enemys_strength() {
    // Melee is 2 a man at a rate of 0.2, and pursue 1 at 0.3: strengths of 3,000 and 1,000.
    let mut fight = open(&sides("infantry = 1500", "infantry = 1000"), "");
    let morale = fight.morale();
    fight.set_phases(Melee, Pursue).step("0.8");
    assert_eq!((fight.each(|force| force.nominal_loss), fight.heads()), ([0.06, 0.18], [1410.0, 820.0]));
    assert!((0..2).all(|side| (morale[side] - fight.morale()[side] - [7.0, 19.0][side]).abs() < 1e-5));
    assert_eq!(fight.strengths(), [2820.0, 1640.0]);
}

#[test]
fn casualties_are_reckoned_from_the_counts_entered_with() {
    let mut fight = open("", "");
    let heads = [(); 5].map(|()| {
        Side::ALL.into_iter().for_each(|side| fight.state.field.forces[side].morale = 100.0);
        fight.set_phases(Looting, Looting).step("0.8").heads()[0]
    });
    assert_eq!(heads, [800.0, 600.0, 400.0, 200.0, 0.0]);
}

/// The dead of each stack, when they all take this `share` of losses.
fn dead_by_stack(vectors: DynamicSimd, entered: &[f64], share: f64, trial: u64) -> Vec<f64> {
    let entered: Stacks = entered.iter().copied().collect();
    let [mut attackers, mut defenders] = [entered.clone(), entered.clone()];
    let mut dice = Seed::new(1).trial(trial);
    let mut losses_of = |survivors| SideLosses { survivors, entered: &entered, share, lanes: dice.lanes() };
    vectors.apply_losses(BySide::new(losses_of(&mut attackers), losses_of(&mut defenders)), 0.4);
    entered.all().iter().zip(attackers.all()).map(|(before, after)| before - after).collect()
}

#[test]
fn each_stack_loses_from_0_8_to_1_2_of_its_share_and_a_fraction_is_a_chance() {
    let dead = dead_by_stack(DynamicSimd::widest(), &[1e6; 20_000], 0.1, 1);
    let tenths = dead.iter().map(|dead| ((dead - 80_000.0) / 4000.001).floor() as i32).counts();
    assert_eq!(tenths.keys().copied().sorted().collect_vec(), (0..10).collect_vec());
    assert!(tenths.values().all(|count| (1850..2150).contains(count)), "{tenths:?}");

    let lone = dead_by_stack(DynamicSimd::widest(), &[1.0; 20_000], 0.3, 2);
    assert!(
        lone.iter().all(|dead| [0.0, 1.0].contains(dead))
            && (lone.iter().sum::<f64>() - 6000.0).abs() < 200.0
    );
    assert_eq!(dead_by_stack(DynamicSimd::widest(), &[7.0; 4], 2.0, 3), [7.0; 4]);
}

#[test]
fn defect_10_casualties_do_not_wrap_at_32_bits() {
    let mut fight = open(&sides("infantry = 1000000000000", "infantry = 1000000000000"), "");
    assert_eq!(fight.set_phases(Melee, Melee).step("0.5").heads(), [95e10; 2]);
}

#[test]
fn the_pick_sees_the_ratio_from_before_the_casualties() {
    // At exactly 2 to 1 a chase is only a chance. After these losses it would be certain.
    let mut fight = open(&format!("type = 'naval'; {}", sides("fleet = 2000", "fleet = 1000")), "");
    assert_eq!(fight.step("0.9; no").phases(), "shelling/shelling");
    assert!(fight.state.field.ratio(Side::Attackers) > 2.0);
}

#[test]
fn defect_1_a_side_with_no_strength_fights_on_and_inflicts_nothing() {
    let mut fight = open(&format!("type = 'naval'; {}", sides("infantry = 1000", "fleet = 10")), "");
    assert_eq!(fight.morale(), [50.0, 100.0]);
    assert_eq!((fight.step("0.5").heads(), fight.end()), ([950.0, 10.0], String::new()));
}

#[test]
fn defect_2_with_no_strength_on_either_side_nobody_dies_and_morale_drops_by_1() {
    let mut fight = open("type = 'naval'", "");
    assert_eq!((fight.strengths(), fight.state.field.ratio(Side::Attackers)), ([0.0; 2], 1.0));
    assert_eq!((fight.step("0.9").heads(), fight.morale()), ([1000.0; 2], [99.0; 2]));
}

#[test]
fn a_rout_takes_two_iterations_fought_in_a_breaking_phase_in_a_row_or_not() {
    for phase in Phase::ALL {
        let mut fight = open("", "");
        fight.set_phases(phase, Melee).step("0").step("0");
        assert_eq!(fight.end(), "");
        let breaks = [Retreat, Withdrawal, Flee, Surrendering].contains(&phase);
        assert_eq!(
            fight.set_phases(phase, Melee).step("0").end(),
            if breaks { "defenders by rout" } else { "" },
            "{phase}"
        );
    }
    assert_eq!(
        open("rout_iterations = 1", "").set_phases(Melee, Retreat).step("0").end(),
        "attackers by rout"
    );
    assert_eq!(
        open("rout_iterations = 1", "").set_phases(Retreat, Retreat).step("0").end(),
        "neither by rout"
    );
}

/// Leaves a side one man, whose next losses are reckoned from a thousand.
fn leave_one_man(fight: &mut TestBattle, side: Side) {
    fight.state.field.forces[side].survivors = [1.0].into_iter().collect();
}

#[test]
fn annihilation_comes_before_a_rout_and_a_rout_before_time() {
    let keys = "rout_iterations = 1; max_iterations = 1";
    let mut fight = open(keys, "");
    leave_one_man(&mut fight, Side::Defenders);
    assert_eq!(fight.set_phases(Retreat, Melee).step("0.9").end(), "attackers by annihilation");
    assert!(!fight.game.can_go_on(&fight.state));

    let mut fight = open(keys, "");
    Side::ALL.into_iter().for_each(|side| leave_one_man(&mut fight, side));
    assert_eq!(fight.set_phases(Melee, Melee).step("0.9").end(), "neither by annihilation");
    assert_eq!(open(keys, "").set_phases(Retreat, Melee).step("0").end(), "defenders by rout");
    assert_eq!(open(keys, "").set_phases(Melee, Melee).step("0").end(), "neither by time");
}

#[test]
fn a_game_master_may_fight_on_past_the_end() {
    let mut fight = open(&format!("max_iterations = 2; {LATE}"), "");
    assert_eq!(fight.set_phases(Melee, Melee).step("0").step("0").end(), "neither by time");
    assert!(fight.game.can_go_on(&fight.state));
    assert_eq!(fight.step("0").heads(), [1900.0, 1000.0], "those who were due arrive after all");
}

#[test]
fn a_side_withdraws_once_it_has_lost_its_share() {
    let end = |option: &str| {
        open(&format!("withdraw_at = {{ {option} }}"), "").set_phases(Melee, Melee).step("0.5").end()
    };
    assert_eq!(end("attackers = '5%'"), "defenders by withdrawal");
    assert_eq!(end("attackers = '5.1%', defenders = 0.05"), "attackers by withdrawal");
    assert_eq!(end("attackers = 5, defenders = 5"), "neither by withdrawal");
    assert_eq!(end("defenders = '6%'"), "");
}

#[test]
fn the_dice_can_be_rolled_again_for_each_iteration() {
    let mut fight = open("reroll_dice = true; max_iterations = 2", "");
    assert_eq!(
        fight.set_phases(Melee, Melee).step("0; attackers=2; defenders=3").each(|force| force.die.into()),
        [2.0, 3.0]
    );
    assert_eq!(fight.step("0").end(), "neither by time");
}

const LATE: &str = "attackers = [{ name = 'A', units.infantry = 1000 },
    { name = 'Later', units.infantry = 7, joins_after = 9 }, { name = 'Late', units.infantry = 900, distance = 500, joins_after = 2 }]";

#[test]
fn defect_5_a_late_regiment_blends_its_own_sides_morale_and_leaves_the_enemys() {
    let mut fight = open(LATE, "");
    assert_eq!(fight.set_phases(Melee, Melee).step("0.5").heads(), [950.0; 2]);
    assert_eq!(fight.step("0.5").heads(), [1800.0, 900.0]);
    assert_eq!((fight.morale(), fight.strengths()), ([89.0, 88.0], [3600.0, 1800.0]));
    assert_eq!(fight.each(|force| force.nominal_loss), [0.1; 2]);
    assert_eq!(fight.step("0.75").heads(), [1800.0 - 50.0 - 45.0, 800.0]);
}

#[test]
fn a_regiment_that_has_not_arrived_is_no_survivor_and_takes_no_part() {
    let mut fight = open(LATE, "");
    fight.set_phases(Melee, Melee).step("0");
    fight.state.field.forces.attackers.survivors = [1.0, 0.0, 0.0].into_iter().collect();
    assert_eq!(fight.step("0.5").end(), "defenders by annihilation");
    let record = crate::games::battle::BattleRecord::new(&fight.game, &fight.state).sides.attackers;
    assert_eq!(
        (
            record.losses,
            record.regiments.len(),
            record.absent.iter().map(|regiment| regiment.name.clone()).collect_vec()
        ),
        (100, 1, vec!["Later".to_owned(), "Late".to_owned()])
    );
}

#[test]
fn a_called_regiment_joins_for_the_iteration_of_its_turn_or_stays_away() {
    let keys = |walk: i32| {
        format!(
            "attackers = [{{ name = 'A', units.infantry = 1000 }}, {{ name = 'B', units.infantry = 500, distance = 200, call.units.walk = {walk} }}]"
        )
    };
    let attackers =
        |mut fight: TestBattle| [(); 3].map(|()| fight.set_phases(Melee, Melee).step("0").heads()[0]);
    assert_eq!(attackers(open(&keys(7), "check=7")), [1000.0, 1500.0, 1500.0]);
    assert_eq!(attackers(open(&keys(7), "check=2")), [1000.0; 3]);
    let at_once = open(&keys(20), "check=7");
    assert_eq!((at_once.heads()[0], at_once.morale()[0]), (1500.0, 98.0));
}
