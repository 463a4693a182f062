//! Shares a pack's totals among its boats by dice, since a table gives only the totals.

use itertools::Itertools;

use super::attacks::PromotionRule;
use super::state::BoatResult;
use super::typed_result::TypedResult;
use crate::dice::Dice;
use crate::games::convoy::BoatFate;
use crate::input::{Error, Result};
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
    let mut sharer = Sharer { results, rule, dice };
    sharer.promote(promoted);
    sharer.sink(sunk);
    sharer.damage(damaged.max(returning), returning, earlier_damage);
    sharer.spot(spotted);
    sharer.share_ships(totals);
    if totals.promoted.is_none() {
        for result in results {
            result.promoted = rule.is_earned(result);
        }
    }
    Ok(())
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
        let mut hit = match earlier {
            EarlierDamage::Counted => self.draw(damaged, |result| result.fate == BoatFate::Damaged),
            EarlierDamage::NotCounted => Vec::new(),
        };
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
    fn share_ships(&mut self, totals: &TypedResult) {
        let (mut tons, mut ships) = (totals.tons.unwrap_or(0), totals.ships_sunk.unwrap_or(0));
        let mut sizes = totals.each_ship.iter().copied().sorted().collect_vec();
        let (least_ships, least_tons) = self.rule.least_score();
        for result in self.results.iter_mut().filter(|result| result.promoted) {
            if sizes.is_empty() {
                result.ships_sunk = least_ships.min(ships);
                // Every ship that is left keeps a ton, and the last ships take all the tons.
                let spare_tons = tons - (ships - result.ships_sunk);
                result.tons = if result.ships_sunk == ships {
                    tons
                } else {
                    least_tons.max(result.ships_sunk).min(spare_tons)
                };
            }
            while (result.ships_sunk < least_ships || result.tons < least_tons)
                && let Some(size) = sizes.pop()
            {
                result.add_ship(None, size);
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
