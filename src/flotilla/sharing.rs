//! Shares a pack's totals among its boats by dice, since a table gives only the totals.

use itertools::Itertools;

use super::attacks::PromotionRule;
use super::state::BoatResult;
use super::typed_result::TypedResult;
use crate::dice::Dice;
use crate::games::convoy::BoatFate;
use crate::input::{Error, Result};
use crate::sorting::SharedSorted;
use crate::text::count;

/// Whether a total of damaged boats counts those that were damaged before the attack.
#[derive(Clone, Copy, PartialEq)]
pub enum EarlierDamage {
    Counted,
    NotCounted,
}

struct Sharer<'a, D> {
    results: &'a mut [BoatResult],
    rule: &'a PromotionRule,
    dice: &'a mut D,
}

/// `results` are the boats' as they went in. A boat that returns to base is among the `damaged`, however few those
/// are said to be. If the totals give no number of promotions, those follow from the shares.
pub fn share(
    totals: &TypedResult,
    earlier_damage: EarlierDamage,
    results: &mut [BoatResult],
    rule: &PromotionRule,
    dice: &mut impl Dice,
) -> Result<()> {
    let [spotted, damaged, returning, sunk] = totals.harms().map(|boats| usize::from(boats.unwrap_or(0)));
    let promoted = usize::from(totals.promoted.unwrap_or(0));
    if sunk + spotted.max(damaged).max(returning).max(promoted) > results.len() {
        let boats = count(results.len() as u64, "boat");
        return Err(Error::new(format!("those totals need more than this attack's {boats}"))
            .hint("a boat that is sunk counts as nothing else"));
    }
    let score = totals.score((0, 0))?;
    let mut sharer = Sharer { results, rule, dice };
    sharer.promote(promoted);
    sharer.sink(sunk);
    sharer.damage(damaged.max(returning), returning, earlier_damage);
    sharer.spot(spotted);
    sharer.share_ships(score, totals);
    if totals.promoted.is_none() {
        for result in results {
            result.promoted = rule.is_earned(result);
        }
    }
    Ok(())
}

/// The tons and the ships that a promotion takes, as far as these allow.
fn share_for_a_promotion(rule: &PromotionRule, tons: u16, ships: u16) -> (u16, u16) {
    let (least_ships, least_tons) = rule.least_score();
    if ships <= least_ships {
        return (tons, ships);
    }
    // Every ship that is left keeps a ton.
    let spare_tons = tons - (ships - least_ships);
    (least_tons.max(least_ships).min(spare_tons), least_ships)
}

impl<D: Dice> Sharer<'_, D> {
    /// Draws up to `wanted` of the boats that `qualify`, each as likely as another.
    fn draw(&mut self, wanted: usize, qualify: impl Fn(&BoatResult) -> bool) -> Vec<usize> {
        let mut cup = self.results.iter().positions(qualify).collect_vec();
        let mut drawn = Vec::new();
        while drawn.len() < wanted && !cup.is_empty() {
            let chit = if cup.len() == 1 {
                0
            } else {
                self.dice.draw(cup.len(), &|chit| format!("boat {}", cup[chit] + 1))
            };
            drawn.push(cup.remove(chit));
        }
        drawn
    }

    fn promote(&mut self, boats: usize) {
        let rule = self.rule;
        for boat in self.draw(boats, |result| rule.is_open_to(result.skipper)) {
            self.results[boat].promoted = true;
        }
    }

    fn sink(&mut self, boats: usize) {
        for boat in self.draw(boats, |result| !result.promoted) {
            self.results[boat].fate = BoatFate::Sunk;
        }
    }

    fn damage(&mut self, damaged: usize, returning: usize, earlier: EarlierDamage) {
        // New damage to a boat that had some already would not show, so such a boat comes last.
        let drawn_first = |result: &BoatResult| result.was_damaged == (earlier == EarlierDamage::Counted);
        let mut hit = self.draw(damaged, |result| result.fate != BoatFate::Sunk && drawn_first(result));
        let taken = hit.iter().map(|&boat| self.results[boat].boat).collect_vec();
        hit.extend(self.draw(damaged - hit.len(), |result| {
            result.fate != BoatFate::Sunk && !taken.contains(&result.boat)
        }));
        for &boat in &hit {
            self.results[boat].fate = BoatFate::Damaged;
        }
        let hit = hit.iter().map(|&boat| self.results[boat].boat).collect_vec();
        for boat in self.draw(returning, |result| hit.contains(&result.boat)) {
            self.results[boat].fate = BoatFate::Returning;
        }
    }

    fn spot(&mut self, boats: usize) {
        for boat in self.draw(boats, |result| result.fate != BoatFate::Sunk) {
            let result = &mut self.results[boat];
            (result.spotted, result.fate) = (true, result.fate.max(BoatFate::Spotted));
        }
    }

    /// A promoted boat first gets what a promotion takes. Each other ship goes to a boat that is drawn for it.
    fn share_ships(&mut self, (mut tons, mut ships): (u16, u16), totals: &TypedResult) {
        let mut sizes = totals.each_ship.iter().copied().shared_sorted().collect_vec();
        for result in self.results.iter_mut().filter(|result| result.promoted) {
            if totals.each_ship.is_empty() {
                (result.tons, result.ships_sunk) = share_for_a_promotion(self.rule, tons, ships);
            }
            let (least_ships, least_tons) = self.rule.least_score();
            while (result.ships_sunk < least_ships || result.tons < least_tons)
                && let Some(largest) = sizes.pop()
            {
                result.add_ship(None, largest);
            }
            (tons, ships) = (tons - result.tons, ships - result.ships_sunk);
        }
        for ships_left in (1..=ships).rev() {
            let size = sizes.pop().unwrap_or(tons / ships_left);
            let boat = self.draw_for_ship(size, totals.promoted.is_some());
            let result = &mut self.results[boat];
            if totals.each_ship.is_empty() {
                (result.ships_sunk, result.tons) = (result.ships_sunk + 1, result.tons + size);
            } else {
                result.add_ship(None, size);
            }
            tons -= size;
        }
    }

    /// If the promotions `are_settled`, a boat that this ship would promote is passed over while any other can take it.
    fn draw_for_ship(&mut self, tons: u16, are_settled: bool) -> usize {
        let rule = self.rule;
        let would_be_promoted = |result: &BoatResult| {
            !result.promoted
                && rule.is_earned(&BoatResult {
                    ships_sunk: result.ships_sunk + 1,
                    tons: result.tons + tons,
                    ..result.clone()
                })
        };
        let fitting = self.draw(1, |result| !(are_settled && would_be_promoted(result))).pop();
        fitting.unwrap_or_else(|| self.draw(1, |_| true)[0])
    }
}
