//! The odds against brute force over `throw`, and against known answers where that would take too long.

use std::collections::BTreeMap;
use std::fmt;

use super::*;
use crate::dice::{Dice, Die, EnumeratingDice, Lanes, Seed, SeededDice, enumerate_rolls};

const AMPLE: u64 = 2_000_000_000;

/// Tries every fall of the first rolls. The rest are random, so that explosions end.
struct FirstRolls<'a> {
    enumerated: &'a mut EnumeratingDice,
    rest: &'a mut SeededDice,
    /// A path is cut short once it is less likely than this.
    least_chance: f64,
    is_cut: bool,
}

impl Dice for FirstRolls<'_> {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        self.is_cut |= self.enumerated.path_chance() < self.least_chance;
        if self.is_cut { self.rest.roll(die, reason) } else { self.enumerated.roll(die, reason) }
    }

    fn draw(&mut self, _: usize, _: &dyn Fn(usize) -> String) -> usize {
        unreachable!("a pool only rolls")
    }

    fn fraction(&mut self) -> f64 {
        unreachable!("a pool only rolls")
    }

    fn lanes(&mut self) -> Lanes {
        unreachable!("a pool only rolls")
    }
}

fn odds_of(pool: &Pool, reading: &Reading) -> BTreeMap<Vec<i64>, f64> {
    let odds = pool.odds(reading, AMPLE).unwrap().unwrap_or_else(|| panic!("{pool}: {reading:?}"));
    let by_result: BTreeMap<_, _> = odds.results.iter().cloned().collect();
    assert_eq!(by_result.len(), odds.results.len(), "{pool} repeats a result");
    assert!(by_result.values().all(|&chance| chance > 0.0), "{pool}");
    assert!((by_result.values().sum::<f64>() - 1.0).abs() < 1e-11, "{pool}: {reading:?}");
    by_result
}

/// Every result must have at least the chance that brute force finds. As both add up to 1, they can then
/// differ only by the chance of the paths that brute force cut short, which is returned.
fn check(pool: &Pool, reading: &Reading, least_chance: f64) -> f64 {
    let mut rest = Seed::new(1).trial(1);
    let (mut counted, mut cut) = (BTreeMap::new(), 0.0);
    let paths = enumerate_rolls(|enumerated| {
        let mut dice = FirstRolls { enumerated, rest: &mut rest, least_chance, is_cut: false };
        let result = pool.throw(reading, &mut dice, "", None).unwrap();
        (!dice.is_cut).then_some(result)
    });
    for (result, chance) in paths {
        *result.map_or(&mut cut, |result| counted.entry(result).or_insert(0.0)) += chance;
    }
    let odds = odds_of(pool, reading);
    for (result, chance) in &counted {
        assert!(
            odds.get(result).is_some_and(|odds| odds + 1e-12 > *chance),
            "{pool}: {reading:?} {result:?}"
        );
    }
    assert!(cut > 0.0 || odds.len() == counted.len(), "{pool}: {reading:?} has impossible results");
    cut
}

/// Makes small pools with any rules.
struct Generator {
    random: SeededDice,
    has_symbols: bool,
}

impl Generator {
    fn below(&mut self, count: usize) -> usize {
        self.random.draw(count, &|_| String::new())
    }

    fn faces(&mut self) -> FaceSet {
        let number = self.below(4) as i64 + 1;
        match (self.has_symbols, self.below(3)) {
            (true, 0) => FaceSet::Symbols(vec!["hit".to_owned(), "crit".to_owned()]),
            (true, which) => FaceSet::symbol(["hit", "crit"][which - 1]),
            (false, 0) => at_least(number),
            (false, 1) => at_most(number - 1),
            (false, _) => FaceSet::Numbers(vec![number..=number, -1..=-1]),
        }
    }

    fn group(&mut self) -> Pool {
        let die = match (self.has_symbols, self.below(5)) {
            (true, 0..3) => symbol_die(&["", "hit", "hit hit", "crit"]),
            (true, _) => symbol_die(&["hit crit", "", ""]),
            (false, 0) => number_die(&[3, -1, 3, 40]),
            (false, 1) => number_die(&[-1, 0, 1]),
            (false, sides) => dice(1, sides as i64),
        };
        let group = die.times([0, 1, 1, 2, 2, 3][self.below(6)]).unwrap().with_target(self.faces()).unwrap();
        if self.below(3) == 0 { self.with_rules(group) } else { group }
    }

    /// A rule that is refused is left out.
    fn with_rules(&mut self, mut pool: Pool) -> Pool {
        let count = self.below(3) as u32;
        let rerolls = [Rerolls::Once, Rerolls::Always, Rerolls::UpTo(count), Rerolls::UpTo(1)][self.below(4)];
        pool = match self.below(3) {
            0 => pool.reroll(self.faces(), rerolls).unwrap_or(pool),
            1 => pool.reroll_misses(rerolls).unwrap_or(pool),
            _ => pool,
        };
        pool = match self.below(8) {
            0 => pool.explode(None).unwrap_or(pool),
            1 => pool.explode(Some(self.faces())).unwrap_or(pool),
            2 => pool.explode_once(Some(self.faces())).unwrap_or(pool),
            _ => pool,
        };
        for _ in 0..[0, 0, 1, 1, 2][self.below(5)] {
            let keep = [Keep::Highest, Keep::Lowest, Keep::DropHighest, Keep::DropLowest][self.below(4)];
            pool = pool.keep(keep([0, 1, 1, 2, 2, 3][self.below(6)])).unwrap_or(pool);
        }
        pool
    }
}

#[test]
fn the_odds_of_any_small_pool_agree_with_brute_force() {
    let (mut complete, mut nearly_complete) = (0, 0);
    for trial in 0..400 {
        let mut generator = Generator { random: Seed::new(7).trial(trial), has_symbols: trial % 4 == 0 };
        let mixed = generator.group().plus(&generator.group()).unwrap();
        let pool = generator.with_rules(mixed);
        if pool.count() > 4 {
            continue;
        }
        let counts = Reading::Counts(vec![generator.faces(), generator.faces()]);
        let mut readings = vec![Reading::Hits, counts];
        readings.extend((!generator.has_symbols).then_some(Reading::Total));
        // Long chains of explosions make too many lists.
        let is_endless = pool.odds(&Reading::Hits, AMPLE).unwrap().unwrap().is_truncated;
        readings.extend((!is_endless).then_some(Reading::Faces));
        for reading in readings {
            let cut = check(&pool, &reading, 5e-4);
            complete += u32::from(cut == 0.0);
            nearly_complete += u32::from(cut > 0.0 && cut < 0.05);
        }
    }
    assert!(complete > 600 && nearly_complete > 50, "{complete}, {nearly_complete}");
}

#[test]
fn the_faces_that_are_kept_of_exploding_dice_agree_with_brute_force() {
    let pool = dice(2, 4).reroll(at_most(1), Rerolls::Once).unwrap().explode(None).unwrap();
    for keep in [Keep::Highest(3), Keep::Lowest(3), Keep::DropLowest(1)] {
        assert!(check(&pool.keep(keep).unwrap(), &Reading::Faces, 1e-4) < 0.01);
    }
}

fn mean(pool: &Pool, reading: &Reading) -> f64 {
    odds_of(pool, reading).iter().map(|(result, chance)| result[0] as f64 * chance).sum()
}

#[test]
fn explosions_are_followed_until_the_rest_is_negligible() {
    let exploding = dice(3, 6).explode(None).unwrap();
    assert!((mean(&exploding, &Reading::Total) - 12.6).abs() < 1e-13);
    assert!(exploding.odds(&Reading::Total, AMPLE).unwrap().unwrap().is_truncated);
    // Keeping them all takes the other method.
    let rerolled = dice(3, 6).reroll(at_most(2), Rerolls::Once).unwrap().explode(Some(at_least(5))).unwrap();
    for pool in [exploding, rerolled] {
        let ranked = odds_of(&pool.keep(Keep::DropLowest(0)).unwrap(), &Reading::Total);
        for (total, chance) in odds_of(&pool, &Reading::Total) {
            assert!((chance - ranked.get(&total).unwrap_or(&0.0)).abs() < 1e-15, "{total:?}");
        }
    }
}

#[test]
fn large_pools_take_little_work() {
    let hits_and_criticals = Reading::Counts(vec![at_least(3), at_least(6)]);
    let limited = dice(60, 6).with_target(at_least(4)).unwrap().reroll_misses(Rerolls::UpTo(10)).unwrap();
    for (pool, reading, results) in [
        (dice(100, 6).keep(Keep::Highest(50)).unwrap(), Reading::Total, 251),
        (dice(200, 6), hits_and_criticals, 201 * 202 / 2),
        (dice(10, 10).explode(None).unwrap().keep(Keep::Highest(5)).unwrap(), Reading::Total, 46),
        (dice(5, 20), Reading::Faces, 42_504),
        (dice(10_000, 6).keep(Keep::Lowest(2)).unwrap(), Reading::Faces, 21),
        (dice(20, 2).plus(&dice(1, 100)).unwrap(), Reading::Faces, 22 + 21 * 98),
        (dice(2, 40), Reading::Counts((1..=40).map(|face| FaceSet::numbers(face..=face)).collect()), 820),
        (number_die(&[0, 1, 1_000_000_000]).times(30).unwrap(), Reading::Total, 31 * 32 / 2),
        (limited, Reading::Hits, 61),
    ] {
        assert_eq!(odds_of(&pool, &reading).len(), results, "{pool}");
        assert!(pool.odds(&reading, 4_000_000).unwrap().is_some(), "{pool}");
    }
}

#[test]
fn the_highest_and_lowest_halves_make_up_the_whole() {
    let half = |keep| mean(&dice(100, 6).keep(keep).unwrap(), &Reading::Total);
    assert!((half(Keep::Highest(50)) + half(Keep::Lowest(50)) - 350.0).abs() < 1e-10);
}

#[test]
fn a_result_too_unlikely_for_a_float_is_still_possible() {
    let odds = odds_of(&dice(500, 6), &Reading::Total);
    assert_eq!(odds.len(), 2501);
    assert!(odds[&vec![3000]] < 1e-290);
}

#[test]
fn too_much_work_is_given_up() {
    for (pool, reading) in [
        (dice(10_000, 10_000), Reading::Total),
        (dice(10, 100), Reading::Faces),
        (dice(10_000, 100).keep(Keep::Highest(5000)).unwrap(), Reading::Total),
        (dice(100, 10_000).explode(Some(at_least(2))).unwrap(), Reading::Total),
    ] {
        assert!(pool.odds(&reading, 100_000_000).unwrap().is_none(), "{pool}");
    }
    let needed = dice(9, 6).odds(&Reading::Total, AMPLE).unwrap().unwrap().operations;
    let fits = |most| dice(9, 6).odds(&Reading::Total, most).unwrap().is_some();
    assert!(fits(needed) && !fits(needed - 1));
}

#[test]
fn the_odds_of_a_hand_agree_with_brute_force() {
    for (deck, cards) in [(&[2, 0, 3, 1][..], 0..=6), (&[4], 2..=2), (&[], 0..=0), (&[1, 1, 1, 1, 0], 2..=3)]
    {
        for cards in cards {
            let mut counted = BTreeMap::new();
            for (hand, chance) in
                enumerate_rolls(|dice| deal(deck, cards, dice, "", &|_| String::new(), None))
            {
                *counted.entry(hand.unwrap().into_iter().map(i64::from).collect_vec()).or_insert(0.0) +=
                    chance;
            }
            let results = deal_odds(deck, cards, AMPLE).unwrap().unwrap().results;
            assert_eq!(results.len(), counted.len());
            assert!(results.iter().all(|(hand, chance)| (chance - counted[hand]).abs() < 1e-14));
        }
    }
    let aces = deal_odds(&[4, 48], 5, AMPLE).unwrap().unwrap().results;
    assert!(aces[4].0 == [4, 1] && (aces[4].1 * 54_145.0 - 1.0).abs() < 1e-13);
    assert!(deal_odds(&[1; 52], 13, AMPLE).unwrap().is_none());
}
