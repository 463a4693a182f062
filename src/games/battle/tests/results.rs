//! The verdict, the regiments' fates, and the closing account.

use super::*;
use crate::games::battle::BattleRecord;
use crate::games::battle::record::{fate, verdict};
use crate::games::battle::terms::Phase::{Melee, Pursue, Retreat};
use crate::games::battle::terms::Verdict;

/// The verdict when each side of 1,000 has lost this share.
fn verdict_of(attackers: f64, defenders: f64) -> Verdict {
    let mut fight = open("", "");
    fight.state.field.forces.attackers.heads -= (1000.0 * attackers).round();
    fight.state.field.forces.defenders.heads -= (1000.0 * defenders).round();
    verdict(&fight.game.numbers, &fight.state.field)
}

fn verdict_at_percent(share: i32) -> Verdict {
    verdict_of(f64::from(100 - share) / 100.0, f64::from(share) / 100.0)
}

#[test]
fn the_verdict_goes_by_the_dead_unless_the_rules_are_the_apps() {
    let verdict_under = |rules: &str, attackers_left: f64, defenders_left: f64| {
        let game = battle(&format!("rules = '{rules}'; {}", sides("infantry = 3", "infantry = 2")));
        let mut field = game.start(&mut crate::dice::Seed::new(1).trial(1), &mut Silent).field;
        let BySide { attackers, defenders } = &mut field.forces;
        (attackers.heads, attackers.nominal_loss) = (attackers_left, 0.35);
        (defenders.heads, defenders.nominal_loss) = (defenders_left, 0.65);
        verdict(&game.numbers, &field)
    };
    assert_eq!(verdict_under("wiki", 0.0, 2.0), Verdict::DefendersFlawless);
    assert_eq!(verdict_under("wiki", 3.0, 2.0), Verdict::Standoff);
    // 2 of 3 against 2 of 2 is a part of exactly 0.6, which is not over it.
    assert_eq!(verdict_under("wiki", 1.0, 0.0), Verdict::Stalemate);
    assert_eq!(verdict_under("app", 0.0, 2.0), Verdict::Attackers);
}

#[test]
fn every_line_of_the_verdict_at_its_edges() {
    use Verdict::*;
    assert_eq!(
        [verdict_of(0.0, 0.0), verdict_of(0.049, 0.0), verdict_of(0.0, 0.05)],
        [Standoff, MinorSkirmishes, AttackersFlawless]
    );
    let grades = [96, 95, 71, 70, 61, 60, 41, 40, 31].map(verdict_at_percent);
    let expected = [
        AttackersFlawless,
        AttackersDecisive,
        AttackersDecisive,
        Attackers,
        Attackers,
        Stalemate,
        Stalemate,
        Defenders,
        Defenders,
    ];
    assert_eq!(grades, expected);
}

#[test]
fn defect_4_the_defenders_have_a_decisive_victory_too() {
    use Verdict::*;
    assert_eq!([30, 6, 5].map(verdict_at_percent), [DefendersDecisive, DefendersDecisive, DefendersFlawless]);
}

#[test]
fn the_loser_reads_the_verdict_its_own_way() {
    let told = [
        Verdict::Defenders,
        Verdict::DefendersDecisive,
        Verdict::DefendersFlawless,
        Verdict::Attackers,
        Verdict::Stalemate,
    ];
    let expected = ["a defeat", "a disastrous defeat", "a disorderly retreat", "a victory", "a stalemate"];
    assert_eq!(told.map(|verdict| verdict.told_by(Some(Side::Attackers))), expected);
}

#[test]
fn every_fate_at_its_edges() {
    let numbers = battle("").numbers;
    for (name, least, most) in [
        ("annihilated", 1000, 1000),
        ("all but wiped out", 901, 999),
        ("nearly destroyed", 751, 900),
        ("devastated", 601, 750),
        ("catastrophic", 451, 600),
        ("severe", 301, 450),
        ("heavy", 201, 300),
        ("considerable", 101, 200),
        ("noticeable", 51, 100),
        ("minor", 1, 50),
        ("unscathed", 0, 0),
    ] {
        assert_eq!([least, most].map(|dead| fate(&numbers, 1000, 1000 - dead).to_string()), [name; 2]);
    }
}

#[test]
fn defect_8_losses_are_the_real_share_of_heads_with_halves_rounded_up() {
    let mut fight = open("", "");
    fight.state.field.forces.attackers.nominal_loss = 1.7;
    let losses = [996.0, 995.0, 6.0, 5.0].map(|heads| {
        fight.state.field.forces.attackers.heads = heads;
        BattleRecord::new(&fight.game, &fight.state).sides.attackers.losses
    });
    assert_eq!(losses, [0, 1, 99, 100]);
}

#[test]
fn the_account_tells_the_course_and_both_the_winner_and_a_verdict_that_differs() {
    let mut fight = open(
        "place = 'Ald'; attackers = [{ name = 'A', units.infantry = 1000 }, { name = 'B', units.cavalry = 9, joins_after = 9 }]",
        "",
    );
    fight
        .set_phases(Melee, Melee)
        .step("0.5")
        .set_phases(Pursue, Retreat)
        .step("0")
        .step("0")
        .step("0")
        .set_phases(Pursue, Retreat)
        .step("0");
    let account = fight.game.account(&fight.state).unwrap();
    assert_eq!(
        account.story.as_ref().unwrap().text,
        "A, 1,000 strong, attacked D, 1,000 strong. First the lines met hand to hand. Then the defenders fell back under \
         pursuit. Next the defenders rallied. After that the defenders fell back under pursuit. In the end the defenders were routed. The attackers lost 50 of 1,000 (5%), \
         and the defenders 50 of 1,000 (5%). Judged by the losses, it was a stalemate. B did not come in time."
    );
    let phases = &account.details::<BattleRecord>().unwrap().phases;
    assert_eq!(phases.iter().map(|run| run.iterations).collect_vec(), [1, 1, 2, 1]);
}
