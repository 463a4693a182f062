//! Sharing a pack's totals among its boats.

use proptest::prelude::*;

use super::*;
use crate::dice::{Dice, ScriptedDice, Seed};
use crate::flotilla::attacks::PromotionRule;
use crate::flotilla::sharing::{EarlierDamage, share};
use crate::games::convoy::BoatFate;

/// Three boats with skippers of +0, +1 and +2. The second went in damaged if `has_earlier_damage`.
fn shared(
    totals: &TypedResult,
    has_earlier_damage: bool,
    earlier: EarlierDamage,
    dice: &mut impl Dice,
) -> Result<Vec<BoatResult>> {
    let mut results = (0..3)
        .map(|boat| BoatResult::uneventful(boat, boat as i32, has_earlier_damage && boat == 1))
        .collect_vec();
    let rule = PromotionRule::of(start("").state().conditions.numbers()?);
    share(totals, earlier, &mut results, &rule, dice).map(|()| results)
}

fn in_words(results: &[BoatResult]) -> Vec<String> {
    results.iter().map(|one| format!("{}/{} {}", one.ships_sunk, one.tons, one.fate_text())).collect()
}

fn shares(totals: &str, script: &str) -> Vec<String> {
    let mut dice = ScriptedDice::new(script);
    let results = shared(&result(totals), false, EarlierDamage::NotCounted, &mut dice).unwrap();
    assert_eq!(dice.left(), [""; 0]);
    in_words(&results)
}

#[test]
fn each_ship_and_each_harm_goes_to_the_boat_that_is_drawn() {
    assert_eq!(
        shares("3 ships, 20 tons, 1 sunk, 1 damaged", "boat 3; boat 1; boat 2; boat 2; boat 3"),
        ["0/0 damaged", "2/13 unharmed", "1/7 sunk"]
    );
}

#[test]
fn a_boat_that_returns_to_base_is_one_of_the_damaged() {
    assert_eq!(
        shares("2 damaged, 1 returning, 1 spotted", "boat 1; boat 3; boat 3; boat 1"),
        ["0/0 spotted and damaged", "0/0 unharmed", "0/0 damaged, returning to base"]
    );
}

#[test]
fn a_promoted_boat_gets_what_a_promotion_takes_and_is_not_sunk() {
    assert_eq!(
        shares("4 ships, 30 tons, 1 promoted, 2 sunk", "boat 2; boat 1; boat 3"),
        ["0/0 sunk", "3/23 unharmed; skipper promoted to +2", "1/7 sunk"]
    );
}

#[test]
fn a_ship_that_would_promote_a_boat_goes_elsewhere_only_if_the_promotions_are_given() {
    assert_eq!(
        shares("3 ships, 30 tons", "boat 1; boat 1; boat 1")[0],
        "3/30 unharmed; skipper promoted to +1"
    );
    assert_eq!(
        shares("3 ships, 30 tons, 0 promoted", "boat 1; boat 1; boat 2"),
        ["2/20 unharmed", "1/10 unharmed", "0/0 unharmed"]
    );
}

#[test]
fn a_table_made_for_the_attack_counts_the_damage_that_a_boat_came_with() {
    let fates = |earlier, script| {
        in_words(&shared(&result("1 damaged"), true, earlier, &mut ScriptedDice::new(script)).unwrap())
    };
    assert_eq!(fates(EarlierDamage::Counted, "")[..2], ["0/0 unharmed", "0/0 still damaged"]);
    assert_eq!(fates(EarlierDamage::NotCounted, "boat 1")[..2], ["0/0 damaged", "0/0 still damaged"]);
}

#[test]
fn new_damage_goes_to_a_boat_that_has_none_while_there_is_one() {
    let mut dice = ScriptedDice::new("boat 1");
    let results = shared(&result("2 damaged"), true, EarlierDamage::NotCounted, &mut dice).unwrap();
    assert!(results.iter().all(|one| one.fate == BoatFate::Damaged));
}

#[test]
fn a_promotion_that_no_skipper_can_take_is_refused() {
    let engagement = engage(&start(""), &[1, 2], &[]).unwrap();
    assert_refused(engagement.recorded_as_totals(&result("2 promoted"), Vec::new()), "can be promoted");
}

#[test]
fn totals_that_need_more_boats_are_refused() {
    let mut dice = ScriptedDice::new("");
    assert_refused(
        shared(&result("2 sunk, 2 damaged"), false, EarlierDamage::NotCounted, &mut dice),
        "3 boats",
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn the_shares_add_up_to_the_totals(
        ships in 0..12u16,
        more_tons in 0..80u16,
        (sunk, spotted, damaged, returning) in (0..2u16, 0..3u16, 0..3u16, 0..3u16),
        promoted in prop::option::of(0..3u16),
        seed: u64,
    ) {
        let tons = if ships == 0 { 0 } else { ships + more_tons };
        let totals = TypedResult {
            tons: Some(tons),
            ships_sunk: Some(ships),
            spotted: Some(spotted),
            damaged: Some(damaged),
            returning: Some(returning),
            sunk: Some(sunk),
            promoted,
            ..TypedResult::default()
        };
        let results = shared(&totals, false, EarlierDamage::NotCounted, &mut Seed::new(seed).trial(0)).unwrap();
        let sum = |figure: fn(&BoatResult) -> u16| results.iter().map(figure).sum::<u16>();
        prop_assert_eq!((sum(|one| one.tons), sum(|one| one.ships_sunk)), (tons, ships));
        prop_assert_eq!(sum(|one| (one.fate == BoatFate::Sunk).into()), sunk);
        prop_assert_eq!(sum(|one| (one.fate == BoatFate::Returning).into()), returning);
        prop_assert_eq!(sum(|one| (one.fate == BoatFate::Damaged).into()), damaged.saturating_sub(returning));
        prop_assert_eq!(sum(|one| one.spotted.into()), spotted);
        prop_assert!(promoted.is_none_or(|promoted| promoted == sum(|one| one.promoted.into())));
        prop_assert!(results.iter().all(|one| one.tons >= one.ships_sunk && (one.ships_sunk > 0 || one.tons == 0)));
    }
}
