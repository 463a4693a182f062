//! What a throw asks for, gives and writes in the log, and what is refused.

use super::*;
use crate::dice::{Dice, ScriptedDice, Seed};

/// The result and the log. The same rolls must be asked for with no log.
fn thrown(pool: Result<Pool>, reading: Reading, script: &str) -> (Vec<i64>, String) {
    let pool = pool.unwrap();
    let mut lines = Vec::new();
    let [mut logged, mut silent] = [script; 2].map(ScriptedDice::new);
    let result = pool.throw(&reading, &mut logged, "attack", Some(&mut |line| lines.push(line))).unwrap();
    assert_eq!(pool.throw(&reading, &mut silent, "attack", None).unwrap(), result);
    assert!(logged.left().is_empty() && silent.left().is_empty());
    (result, lines.join("\n").replace("Attack: ", ""))
}

#[track_caller]
fn check(pool: Result<Pool>, reading: Reading, script: &str, result: &[i64], log: &str) {
    assert_eq!(thrown(pool, reading, script), (result.to_vec(), log.to_owned()));
}

#[test]
fn plain_dice_are_totalled_at_once_and_otherwise_rolled_one_by_one() {
    check(Pool::new(2, 6), Reading::Total, "attack=7", &[7], "2d6 rolls 7");
    check(Pool::new(0, 6), Reading::Total, "", &[0], "");
    check(Pool::new(2, 6), Reading::Faces, "attack, 1 of 2=2; 2 of 2=5", &[5, 2], "2d6 rolls 5, 2");
    let log = "2d6 needing 5 or more rolls 2, 5, for 1 hit";
    check(dice(2, 6).with_target(at_least(5)), Reading::Hits, "=2; =5", &[1], log);
    let log = "2d6 rolls 7\nd8 rolls 3\nthat makes 10";
    check(dice(2, 6).plus(&dice(1, 8)), Reading::Total, "=7; =3", &[10], log);
}

#[test]
fn dice_are_kept_or_dropped() {
    let script = "=2; =6; =1; =4";
    let kept = |keep| dice(4, 6).keep(keep);
    check(kept(Keep::Highest(3)), Reading::Total, script, &[12], "4d6 rolls 6, 4, 2, dropping 1, for 12");
    check(kept(Keep::Lowest(2)), Reading::Faces, script, &[1, 2], "4d6 rolls 1, 2, dropping 4, 6");
    check(kept(Keep::Highest(9)), Reading::Faces, script, &[6, 4, 2, 1], "4d6 rolls 6, 4, 2, 1");
    check(
        kept(Keep::DropLowest(9)),
        Reading::Total,
        script,
        &[0],
        "4d6 rolls 2, 6, 1, 4, dropping all, for 0",
    );
    let middle = kept(Keep::DropHighest(1)).unwrap().keep(Keep::DropLowest(1));
    check(middle, Reading::Faces, script, &[4, 2], "4d6 rolls 4, 2, dropping 6, 1");
    let twice = dice(2, 6).keep(Keep::Highest(1)).unwrap().times(2);
    assert_eq!(thrown(twice, Reading::Faces, "=5; =6; =1; =2").0, [6, 2]);
}

#[test]
fn dice_are_rerolled_once_or_until_the_face_is_gone() {
    let ones = |rerolls| dice(2, 6).reroll(at_most(1), rerolls);
    let log = "2d6 rolls 1, 3; re-rolls 1 as 1; ends with 1, 3, for 4";
    check(ones(Rerolls::Once), Reading::Total, "=1; =3; attack, re-rolling the 1=1", &[4], log);
    let log = "2d6 rolls 1, 3; re-rolls 1 as 1, 1 as 5; ends with 5, 3, for 8";
    check(ones(Rerolls::Always), Reading::Total, "=1; =3; =1; =5", &[8], log);
}

#[test]
fn limited_rerolls_go_where_a_player_would_put_them() {
    let lowest_first = dice(3, 6).reroll(at_most(3), Rerolls::UpTo(2));
    assert_eq!(thrown(lowest_first, Reading::Faces, "=3; =2; =1; the 1=1; the 2=6").0, [6, 3, 1]);
    let larger_die_first = dice(1, 4).plus(&dice(1, 12)).unwrap().reroll(at_most(1), Rerolls::UpTo(1));
    assert_eq!(thrown(larger_die_first, Reading::Total, "=1; =1; =12").0, [13]);

    let [poor, good] = [6, 3].map(|least| dice(1, 6).with_target(at_least(least)).unwrap());
    let best_chance_first = poor.plus(&good).unwrap().reroll_misses(Rerolls::UpTo(1));
    assert_eq!(thrown(best_chance_first, Reading::Hits, "=1; =2; the 2=3").0, [1]);
    let target_last = dice(1, 6).reroll_misses(Rerolls::Once).unwrap().with_target(at_least(4));
    assert_eq!(thrown(target_last, Reading::Hits, "=3; =4").0, [1]);
}

#[test]
fn an_explosion_adds_a_die_which_is_not_rerolled_but_can_be_dropped() {
    let pool = dice(2, 6).reroll(at_most(1), Rerolls::Once).unwrap().explode(None).unwrap();
    let log = "2d6 rolls 1, 3; re-rolls 1 as 6; 6 explodes and adds 6; 6 explodes and adds 1; \
               ends with 6, 6, 3, dropping 1, for 15";
    check(pool.keep(Keep::Highest(3)), Reading::Total, "=1; =3; =6; exploding the 6=6; =1", &[15], log);
    assert_eq!(thrown(dice(1, 6).explode_once(None), Reading::Total, "=6; =6").0, [12]);
}

#[test]
fn symbols_count_as_often_as_they_show() {
    let pool = symbol_die(&["", "", "hit", "hit hit", "hit crit"]).times(3).unwrap();
    assert_eq!(pool.symbols(), ["hit", "crit"]);
    let script = "1 of 3=5; =2; =4";
    let counts = Reading::Counts(vec![FaceSet::symbol("hit"), FaceSet::symbol("crit")]);
    let log = "3d5 with symbols rolls hit + crit, blank, hit + hit, for 3 × hit and 1 × crit";
    check(Ok(pool.clone()), counts, script, &[3, 1], log);
    assert_eq!(thrown(pool.with_target(FaceSet::symbol("hit")), Reading::Hits, script).0, [3]);
    let (faces, _) = thrown(Ok(pool.clone()), Reading::Faces, script);
    let faces = faces.into_iter().map(|face| pool.symbol_face(face).join(" ")).collect_vec();
    assert_eq!(faces, ["", "hit hit", "hit crit"]);
}

#[test]
fn a_player_is_told_which_number_stands_for_each_custom_face() {
    let legend = |pool: Pool| describe::Legend(&pool.parts[0].groups[0].die).to_string();
    assert_eq!(legend(symbol_die(&["", "", "hit", "hit crit"])), " (1–2 = blank, 3 = hit, 4 = hit + crit)");
    assert_eq!(legend(number_die(&[2, 3, 3, 5])), " (1 = 2, 2–3 = 3, 4 = 5)");
    check(
        number_die(&[-1, 0, 1]).times(2),
        Reading::Total,
        "(from −1 to 1)=-1; =0",
        &[-1],
        "2dF rolls −1, 0, for −1",
    );
}

#[test]
fn what_would_mislead_or_never_end_is_refused() {
    let (plain, symbols) = (dice(3, 6), symbol_die(&["hit", ""]));
    let kept = plain.keep(Keep::Highest(2)).unwrap();
    let exploding = plain.explode(None).unwrap();
    let aimed = plain.with_target(at_least(7)).unwrap();
    let read = |pool: &Pool, reading| pool.odds(&reading, 0).map(|_| pool.clone());
    for (refused, words) in [
        (Pool::new(-1, 6), "there cannot be -1 dice"),
        (plain.times(i64::MAX), "there cannot be"),
        (dice(10_000, 6).plus(&plain), "there cannot be 10003 dice"),
        (Pool::custom(Vec::new()), "a die cannot have 0 sides"),
        (Pool::custom(vec![Face::Number(i64::MIN)]), "a face cannot show"),
        (Pool::custom(vec![Face::Number(1), Face::Symbols(Vec::new())]), "numbers on some faces"),
        (kept.reroll(at_most(1), Rerolls::Once), "re-rolled after some are kept"),
        (kept.explode(None), "explode after some are kept"),
        (kept.plus(&plain).unwrap().keep(Keep::Highest(1)), "apart from the others"),
        (exploding.reroll_misses(Rerolls::Once), "after they explode"),
        (exploding.explode(None), "explode already"),
        (aimed.reroll_misses(Rerolls::Once).unwrap().reroll_misses(Rerolls::Once), "re-rolled already"),
        (aimed.with_target(at_least(2)), "a target already"),
        (aimed.reroll_misses(Rerolls::Always), "never end"),
        (plain.reroll_misses(Rerolls::Always).unwrap().with_target(at_least(7)), "never end"),
        (dice(1, 1).explode(None), "never end"),
        (symbols.with_target(FaceSet::symbol("hitt")), "did you mean `hit`?"),
        (symbols.with_target(at_least(1)), "name a symbol: `hit`"),
        (plain.with_target(FaceSet::symbol("hit")), "numbers, not symbols"),
        (symbols.explode(None), "no highest face"),
        (symbols.keep(Keep::Highest(1)), "cannot be kept"),
        (read(&symbols, Reading::Total), "cannot be added up"),
        (read(&aimed.plus(&plain).unwrap(), Reading::Hits), "some of these dice have no target"),
        (read(&plain.plus(&symbols).unwrap(), Reading::Faces), "cannot be listed together"),
        (read(&plain.reroll_misses(Rerolls::Once).unwrap(), Reading::Total), "have no target"),
    ] {
        let error = refused.unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("hint: "), "{error}");
    }
}

#[test]
fn a_throw_stops_at_a_limit() {
    let pool = dice(1000, 10_000).explode(Some(at_least(2))).unwrap();
    let error = pool.throw(&Reading::Total, &mut Seed::new(1).trial(1), "", None).unwrap_err();
    assert!(error.to_string().contains("still exploding after the limit of 1,000,000 rolls"));
}

#[test]
fn the_plain_functions_agree_with_a_throw_roll_for_roll() {
    let [mut ours, mut theirs] = [1, 1].map(|seed| Seed::new(seed).trial(1));
    for (count, sides) in (0..6).cartesian_product([1, 6, 20]) {
        let pool = dice(count.into(), sides.into()).with_target(FaceSet::numbers(2..=4)).unwrap();
        let mut throw = |reading| pool.throw(&reading, &mut theirs, "", None).unwrap();
        assert_eq!(throw(Reading::Total), [plain_total(count, sides, &mut ours)]);
        assert_eq!(throw(Reading::Hits), [plain_hits(count, sides, 2, 4, &mut ours)]);
        let mut faces = Vec::new();
        plain_faces(count, sides, &mut ours, |face| faces.push(face));
        assert_eq!(throw(Reading::Faces), faces.into_iter().sorted().rev().collect_vec());
    }
    assert_eq!(ours.fraction(), theirs.fraction());
}

#[test]
fn cards_are_dealt_without_being_put_back() {
    let name = |kind: usize| ["ace", "king", "jack"][kind].to_owned();
    let mut lines = Vec::new();
    let mut log = |line| lines.push(line);
    let dice = &mut ScriptedDice::new("jack; ace; jack; king");
    assert_eq!(deal(&[1, 2, 2], 3, dice, "battle", &name, Some(&mut log)).unwrap(), [1, 0, 2]);
    assert_eq!(draw(&[1, 2, 0], dice, "", &name, Some(&mut log)), 1);
    assert_eq!(lines, ["Battle: a hand of 3 from 5 cards has ace, 2 × jack", "king is drawn from 3 chits"]);
    let error = deal(&[1, 2], 4, dice, "", &name, None).unwrap_err();
    assert_eq!(error.cause(), "4 cards cannot be dealt from a deck of 3");
}
