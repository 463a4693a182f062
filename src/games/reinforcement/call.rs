//! The rules of one call for reinforcements: payment, the check, interception, evasion and the journey.
//!
//! A single call, its exact odds, battles and campaigns all run this code.

use super::setup::{Administration, Call, Tactics};
use super::story;
use super::terms::{
    CallOutcome, CallResult, Check, Delay, Interception, Morale, PlainFailure, Rights, Role, Rounding,
    UntrainedEvasion,
};
use crate::dice::{D6, D100, Dice, Die};
use crate::game::{Level, Log, Sum};
use crate::text::capital;

/// A term of a [`Sum`]: its value, and its name in the log.
type Term = (i32, &'static str);

/// Logs why a call ends as it does, and returns that result.
fn explained(result: CallResult, reason: &str, log: &mut impl Log) -> CallResult {
    log.write(|| Level::Event.line(reason));
    result
}

impl Call {
    pub fn make(&self, dice: &mut impl Dice, log: &mut impl Log) -> CallOutcome {
        let mut outcome = CallOutcome::NONE;
        outcome.result = self.pay_and_roll(&mut outcome, dice, log);
        match outcome.result {
            CallResult::Arrived if self.is_instant() && outcome.support_spent > 0 => {
                outcome.turn = 1;
                log.write(story::instant_arrival);
            }
            CallResult::Arrived => {
                outcome.turn = self.undelayed_turn();
                log.write(|| story::journey(self, None, outcome.turn));
            }
            CallResult::Delayed => {
                let delay = self.roll_delay(dice);
                outcome.turn = self.turn(delay);
                log.write(|| story::journey(self, Some(delay), outcome.turn));
            }
            CallResult::Intercepted | CallResult::Failed => {}
        }
        log.write(|| story::outcome(&outcome));
        outcome
    }

    /// Decides whether the force comes, and notes in `outcome` what that costs.
    fn pay_and_roll(
        &self,
        outcome: &mut CallOutcome,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> CallResult {
        let options = &self.rules.options;
        if let Some(obstacle) = self.obstacle() {
            log.write(|| Level::Event.line(capital(obstacle)));
            return CallResult::Failed;
        }
        outcome.converted = self.converts();
        if self.situation.support_points < 1 && !outcome.converted {
            return explained(CallResult::Arrived, "A Fight force comes even with no point to pay", log);
        }
        outcome.support_spent = 1 + self.extra_points() + i32::from(self.is_instant());
        log.write(|| story::payment(self, outcome));

        let Some(target) = self.target() else {
            let result = if options.check == Check::None { CallResult::Arrived } else { CallResult::Failed };
            return explained(result, self.why_no_check(), log);
        };
        log.write(|| story::target(self, target));
        let rolls_twice = options.best_of_two.contains(&self.situation.role);
        let Some(passes) = self.roll_check(target.total(), rolls_twice, dice, log) else {
            return CallResult::Failed;
        };

        let this_case = if passes { Interception::AfterSuccess } else { Interception::AfterFailure };
        if options.interception == this_case && self.meets_the_enemy(dice, log) {
            self.evade(outcome, dice, log)
        } else if passes {
            CallResult::Arrived
        } else if options.plain_failure == PlainFailure::Delayed {
            CallResult::Delayed
        } else {
            CallResult::Failed
        }
    }

    /// Whether the check is passed. `None` for a critical failure.
    pub(super) fn roll_check(
        &self,
        target: i32,
        rolls_twice: bool,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Option<bool> {
        let first = dice.total(2, D6, format_args!("the check"));
        let second = rolls_twice.then(|| dice.total(2, D6, format_args!("the second try at the check")));
        let kept = first.max(second.unwrap_or(first));
        let is_critical = kept <= self.rules.numbers.target.critical_failure;
        let passes = (!is_critical).then_some(kept >= target);
        log.write(|| story::check(first, second, passes));
        passes
    }

    /// For a call that has no [`Self::target`].
    pub fn why_no_check(&self) -> &'static str {
        match (self.rules.options.check, self.situation.administration) {
            (Check::None, _) => "These rules have no check",
            (_, Administration::Absent) => "There is no administrator to ask",
            _ => "The senior administrator lacks Administration",
        }
    }

    /// Why the call fails before anything is paid or rolled.
    pub fn obstacle(&self) -> Option<&'static str> {
        let situation = &self.situation;
        if situation.role == Role::Reserve {
            Some("a force in reserve cannot be called")
        } else if self.rules.options.check == Check::Skill
            && situation.administration == Administration::Absent
        {
            Some("there is no administrator to ask")
        } else if situation.support_points < 1 && !self.converts() && !self.may_come_unpaid() {
            Some("there is no support point to pay with")
        } else {
            None
        }
    }

    /// Whether a victory point would pay for it.
    pub fn converts(&self) -> bool {
        self.situation.support_points < 1
            && self.rules.options.convert_victory
            && self.situation.victory_points >= 1
    }

    /// Whether the force comes even if there is nothing to pay with.
    fn may_come_unpaid(&self) -> bool {
        self.rules.options.check == Check::None && self.situation.role == Role::Fight
    }

    /// The extra support that counts under these rules.
    pub(super) fn extra_points(&self) -> i32 {
        if self.rules.options.extras { self.situation.extra_support } else { 0 }
    }

    pub(super) fn is_instant(&self) -> bool {
        self.rules.options.extras && self.situation.instant
    }

    /// The check's target number, if there is a check that can be made.
    pub fn target(&self) -> Option<Sum<8>> {
        let options = &self.rules.options;
        let rule = &self.rules.numbers.target;
        let situation = &self.situation;
        let check_terms = match (options.check, situation.administration) {
            (Check::Skill, Administration::Target(base)) => self.skill_check_terms(base),
            (Check::Flat, _) => self.flat_check_terms(),
            _ => return None,
        };
        let has_coordinator =
            options.extras && situation.coordinator && situation.administration != Administration::Absent;
        let coordinator = (rule.coordinator * i32::from(has_coordinator), "Coordinator");
        let extra_support = (rule.extra_support * self.extra_points(), "extra support");
        let [a, b, c, d, e, f] = check_terms;
        Some(Sum([a, b, c, d, e, f, coordinator, extra_support]))
    }

    /// A check that starts from the administrator's own target number.
    fn skill_check_terms(&self, base: i32) -> [Term; 6] {
        let rule = &self.rules.numbers.target;
        let situation = &self.situation;
        let friendly_skill = match situation.own_skill {
            Some(own) if situation.command_rights == Rights::Independent => (-(own as i32), "own skill"),
            _ => (-(situation.employer_skill as i32), "employer's skill"),
        };
        [
            (base, "Administration"),
            (-rule.facility * situation.allied_facilities, "allied facilities"),
            (rule.facility * situation.enemy_facilities, "enemy facilities"),
            (situation.enemy_skill as i32, "enemy's skill"),
            friendly_skill,
            (rule.skill_rights[situation.command_rights as usize], "command rights"),
        ]
    }

    /// A check that starts from a fixed number. It has a term fewer than the other, so its last is 0.
    fn flat_check_terms(&self) -> [Term; 6] {
        let rule = &self.rules.numbers.target;
        let situation = &self.situation;
        let experience = match situation.administration {
            Administration::Target(target) => {
                situation.admin_experience.unwrap_or(self.rules.experience(target))
            }
            Administration::Unskilled | Administration::Absent => rule.par_administrator,
        };
        [
            (self.rules.options.base_target, "base"),
            (rule.par_administrator as i32 - experience as i32, "administrator"),
            (situation.morale.step(), "enemy's morale"),
            (situation.enemy_skill as i32 - rule.par_enemy as i32, "enemy's skill"),
            (rule.flat_rights[situation.command_rights as usize], "command rights"),
            (0, ""),
        ]
    }

    /// In percent, and not clamped to 0 to 100. `None` for a routed enemy, which cannot intercept.
    pub fn interception_chance(&self) -> Option<Sum<2>> {
        let morale = self.situation.morale;
        if morale == Morale::Routed {
            return None;
        }
        let for_morale = self.rules.numbers.interception[morale as usize - Morale::Critical as usize];
        Some(Sum([(self.situation.scenario_chance, "sector"), (for_morale, "enemy's morale")]))
    }

    fn meets_the_enemy(&self, dice: &mut impl Dice, log: &mut impl Log) -> bool {
        let Some(chance) = self.interception_chance() else {
            log.write(|| Level::Event.line("A routed enemy cannot intercept"));
            return false;
        };
        let roll = dice.roll_against(D100, chance.total(), format_args!("interception"));
        log.write(|| story::interception(roll, chance));
        roll <= chance.total()
    }

    /// The evasion roll's target, if the leader can make one.
    pub fn evasion_target(&self) -> Option<Sum<2>> {
        match self.situation.tactics {
            Tactics::Level(level) => Some(Sum([(self.rules.options.evasion_base, ""), (-level, "Tactics")])),
            Tactics::Untrained if self.rules.options.untrained_evasion == UntrainedEvasion::Attributes => {
                Some(Sum([
                    (self.rules.numbers.evasion.untrained_base, ""),
                    (-self.situation.leader_attributes, "Intelligence and Willpower"),
                ]))
            }
            _ => None,
        }
    }

    /// A force that has met the enemy tries to get past. If it does, it is delayed and gains fatigue.
    fn evade(&self, outcome: &mut CallOutcome, dice: &mut impl Dice, log: &mut impl Log) -> CallResult {
        let Some(target) = self.evasion_target() else {
            return match self.situation.tactics {
                Tactics::NoLeader => explained(CallResult::Failed, "A force with no leader turns back", log),
                _ => explained(CallResult::Intercepted, "A leader without Tactics cannot evade", log),
            };
        };
        let mut roll_to_evade = |what: &str| {
            let roll = dice.total(2, D6, format_args!("{what}"));
            log.write(|| story::evasion(what, roll, target));
            roll >= target.total()
        };
        let mut evades = roll_to_evade("evasion");
        if !evades && self.rules.options.extras && self.situation.edge {
            outcome.used_edge = true;
            evades = roll_to_evade("evasion with Edge");
        }
        if !evades {
            return CallResult::Intercepted;
        }
        outcome.fatigue = self.situation.fatigue_rate;
        CallResult::Delayed
    }

    /// How many times as long a delayed journey takes.
    fn roll_delay(&self, dice: &mut impl Dice) -> i32 {
        let rule = &self.rules.numbers.evasion;
        let die = Die { sides: (rule.most_delay - rule.least_delay + 1) as u32, lowest: 1 };
        dice.roll(die, format_args!("the delay")) + rule.least_delay - 1
    }

    /// The turn of arrival of a force that is not delayed, and has not paid to arrive at once.
    pub fn undelayed_turn(&self) -> i32 {
        self.turn(1)
    }

    /// The turn of arrival, for a journey that takes `delay` times as long.
    pub(super) fn turn(&self, delay: i32) -> i32 {
        let options = &self.rules.options;
        let (distance_factor, turn_factor) = match options.delay_multiplies {
            Delay::Distance => (delay, 1),
            Delay::Turn => (1, delay),
        };
        // Adding this before the division rounds to the nearest, with an exact half going down.
        let rounding = if options.arrival_rounding == Rounding::Nearest { (self.speed - 1) / 2 } else { 0 };
        let turns = (distance_factor * options.arrival_scale + rounding) / self.speed;
        turn_factor * (turns - self.situation.strategy).max(1)
    }
}
