//! Gives an attack's results to its boats, and corrects them afterwards.

use itertools::Itertools;

use super::state::{Attack, BoatResult, BoatState, FlotillaState, SunkShip};
use super::typed_result::TypedResult;
use crate::games::convoy::{BEST_SKIPPER, BoatFate, NumberKeys, Promotion};
use crate::input::{Error, Result};
use crate::text::{shorten, signed};

/// The convoy game's rule, within the bonuses that a boat can have.
pub struct PromotionRule(Promotion);

impl PromotionRule {
    pub fn of(numbers: NumberKeys) -> Self {
        Self(numbers.promotion)
    }

    pub fn is_open_to(&self, skipper: i32) -> bool {
        skipper < BEST_SKIPPER && skipper <= self.0.best_skipper
    }

    pub fn is_earned(&self, result: &BoatResult) -> bool {
        result.fate != BoatFate::Sunk
            && self.is_open_to(result.skipper)
            && self.0.is_earned(result.skipper, result.ships_sunk, result.tons)
    }

    /// The ships and the tons that it takes.
    pub fn least_score(&self) -> (u16, u16) {
        (self.0.ships, self.0.tons)
    }
}

impl BoatResult {
    pub(super) fn add_ship(&mut self, kind: Option<String>, tons: u16) {
        self.ships.push(SunkShip { kind, tons });
        (self.ships_sunk, self.tons) = (self.ships_sunk + 1, self.tons + tons);
    }

    /// Applies what was typed for this boat. Its score stays if none was typed, and so does its fate. A promotion follows
    /// the rule, unless it was typed.
    pub(super) fn apply(&mut self, typed: &TypedResult, name: &str, rule: &PromotionRule) -> Result<()> {
        let name = shorten(name);
        if typed.counts_boats {
            return Err(Error::new(format!("the result of {name} has a count that could be of boats or of ships"))
                .hint("for the boat, write only the word, such as damaged. For ships, write as in \"1 ship damaged\""));
        }
        let earned_before = rule.is_earned(self);
        let earlier_score = (self.tons, self.ships_sunk);
        let score = typed.score(earlier_score).map_err(|error| error.about(&name))?;
        if score != earlier_score || !typed.each_ship.is_empty() {
            (self.tons, self.ships_sunk) = score;
            self.ships = typed.each_ship.iter().map(|&tons| SunkShip { kind: None, tons }).collect();
        }
        if typed.harms().iter().any(Option::is_some) {
            let [spotted, damaged, returning, sunk] = typed.harms().map(|boats| boats == Some(1));
            let fates = [
                (sunk, BoatFate::Sunk),
                (returning, BoatFate::Returning),
                (damaged || self.was_damaged, BoatFate::Damaged),
                (spotted, BoatFate::Spotted),
            ];
            self.fate = fates
                .into_iter()
                .find_map(|(applies, fate)| applies.then_some(fate))
                .unwrap_or(BoatFate::Unharmed);
            self.spotted = spotted && !sunk;
        }
        self.promoted = match typed.promoted {
            Some(1) if self.fate == BoatFate::Sunk => {
                return Err(
                    Error::new(format!("{name} cannot be both sunk and promoted")).hint("leave one out")
                );
            }
            Some(1) if self.skipper >= BEST_SKIPPER => {
                return Err(Error::new(format!(
                    "the skipper of {name} is {} already, and can go no higher",
                    signed(BEST_SKIPPER)
                ))
                .hint("leave out promoted"));
            }
            Some(boats) => boats == 1,
            None if self.fate != BoatFate::Sunk && rule.is_earned(self) == earned_before => self.promoted,
            None => rule.is_earned(self),
        };
        Ok(())
    }
}

impl FlotillaState {
    /// Refuses boats that cannot attack together.
    pub(super) fn check_pack(&self, boats: &[usize]) -> Result<()> {
        if boats.is_empty() {
            return Err(Error::new("no boat is named").hint("choose the boats that attack"));
        }
        if let Some(&twice) = boats.iter().duplicates().next() {
            return Err(Error::new(format!("{} is named twice", shorten(&self.boats[twice].name)))
                .hint("name each boat once"));
        }
        let Some(boat) = boats.iter().map(|&boat| &self.boats[boat]).find(|boat| !boat.can_attack()) else {
            return Ok(());
        };
        let name = shorten(&boat.name);
        Err(match boat.state {
            BoatState::Sunk => {
                Error::new(format!("{name} has been sunk, and cannot attack")).hint("choose another boat")
            }
            _ => Error::new(format!("{name} is returning to base, and cannot attack"))
                .hint("repair it first")
                .command_hint("`flotilla repair` makes it ready again"),
        })
    }

    pub(super) fn enter(&mut self, attack: Attack) -> Result<()> {
        self.check_pack(&attack.results.iter().map(|result| result.boat).collect_vec())?;
        self.today = attack.date;
        for result in &attack.results {
            let boat = &mut self.boats[result.boat];
            boat.set_state(result.state(), attack.date);
            boat.skipper += i32::from(result.promoted);
        }
        self.attacks.push(attack);
        Ok(())
    }

    /// Changes one boat's result in the attack with this index. The boat follows, as far as later orders allow.
    pub(super) fn correct(&mut self, index: usize, boat: usize, typed: &TypedResult) -> Result<()> {
        let rule = PromotionRule::of(self.conditions.numbers()?);
        let has_boat = |attack: &Attack| attack.results.iter().position(|result| result.boat == boat);
        let has_attacked_since = self.attacks[index + 1..].iter().any(|later| has_boat(later).is_some());
        let attack = &mut self.attacks[index];
        let name = shorten(&self.boats[boat].name);
        let Some(position) = has_boat(attack) else {
            let names = attack.results.iter().map(|result| self.boats[result.boat].name.as_str());
            return Err(Error::new(format!("{name} was not in attack {}", index + 1)).choices("", names));
        };
        let old = attack.results[position].clone();
        let new = &mut attack.results[position];
        new.apply(typed, &name, &rule)?;
        if new.fate == BoatFate::Sunk && has_attacked_since {
            return Err(Error::new(format!("{name} has attacked since, so it cannot have been sunk then"))
                .hint("undo its later attacks first"));
        }
        let own = &mut self.boats[boat];
        own.skipper += i32::from(new.promoted) - i32::from(old.promoted);
        if !(0..=BEST_SKIPPER).contains(&own.skipper) {
            return Err(Error::new(format!("that would make the skipper of {name} {}", signed(own.skipper)))
                .hint("first correct its other promotion, or change its skipper"));
        }
        // A boat that has been repaired since stays so, unless it turns out to have been lost.
        if !has_attacked_since && (own.state == old.state() || new.fate == BoatFate::Sunk) {
            own.set_state(new.state(), attack.date);
        }
        attack.ships_damaged = typed.ships_damaged.unwrap_or(attack.ships_damaged);
        attack.is_shared = false;
        Ok(())
    }
}
