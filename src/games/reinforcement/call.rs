//! One attempt, step by step. The single call, its exact odds, battles and campaigns all run this.

use super::setup::{Administration, Call, Tactics};
use super::story;
use super::terms::{
    CallOutcome, CallResult, Check, Delay, Interception, Morale, PlainFailure, Rights, Role, Rounding,
    UntrainedEvasion,
};
use crate::dice::{D6, D100, Dice, Die};
use crate::game::{Level, Log, Sum};
use crate::text::capital;

impl Call {
    pub fn make(&self, dice: &mut impl Dice, log: &mut impl Log) -> CallOutcome {
        let mut reply = CallOutcome::NONE;
        reply.answer = self.answer(&mut reply, dice, log);
        let journey = match reply.answer {
            CallResult::Arrived => Some(1),
            CallResult::Delayed => {
                let rule = &self.rules.numbers.evasion;
                let die = Die { sides: (rule.most_delay - rule.least_delay + 1) as u32, lowest: 1 };
                Some(dice.roll(die, format_args!("the delay")) + rule.least_delay - 1)
            }
            CallResult::Intercepted | CallResult::Failed => None,
        };
        if let Some(times) = journey {
            let is_instant =
                reply.answer == CallResult::Arrived && self.is_instant() && reply.support_spent > 0;
            reply.turn = if is_instant { 1 } else { self.turn(times) };
            log.write(|| {
                story::journey(
                    self,
                    (reply.answer == CallResult::Delayed).then_some(times),
                    is_instant,
                    reply.turn,
                )
            });
        }
        log.write(|| story::reply(&reply));
        reply
    }

    fn answer(&self, reply: &mut CallOutcome, dice: &mut impl Dice, log: &mut impl Log) -> CallResult {
        let options = &self.rules.options;
        let mut end = |answer, why: &str| {
            log.write(|| Level::Event.line(why));
            answer
        };
        if let Some(obstacle) = self.obstacle() {
            return end(CallResult::Failed, &capital(obstacle));
        }
        reply.converted = self.converts();
        if self.support_points < 1 && !reply.converted {
            return end(CallResult::Arrived, "A Fight force comes even with no point to pay");
        }
        reply.support_spent = 1 + self.extra_points() + i32::from(self.is_instant());
        log.write(|| story::payment(self, reply));
        let Some(target) = self.target() else {
            let has_no_check = options.check == Check::None;
            log.write(|| {
                Level::Event.line(if has_no_check {
                    "These rules have no check"
                } else {
                    "The senior administrator lacks Administration"
                })
            });
            return if has_no_check { CallResult::Arrived } else { CallResult::Failed };
        };
        log.write(|| story::target(target));

        let first = dice.total(2, D6, format_args!("the check"));
        let second = options
            .best_of_two
            .contains(&self.role)
            .then(|| dice.total(2, D6, format_args!("the second try at the check")));
        let kept = first.max(second.unwrap_or(first));
        let is_critical = kept <= self.rules.numbers.target.critical_failure;
        let passes = kept >= target.total();
        log.write(|| story::check(first, second, (!is_critical).then_some(passes)));
        if is_critical {
            return CallResult::Failed;
        }

        let is_at_risk = options.interception
            == if passes { Interception::AfterSuccess } else { Interception::AfterFailure };
        match passes {
            _ if is_at_risk && self.meets_the_enemy(dice, log) => self.evade(reply, dice, log),
            true => CallResult::Arrived,
            false if options.plain_failure == PlainFailure::Delayed => CallResult::Delayed,
            false => CallResult::Failed,
        }
    }

    /// Why the call fails before anything is paid or rolled.
    pub fn obstacle(&self) -> Option<&'static str> {
        if self.role == Role::Reserve {
            Some("a force in reserve cannot be called")
        } else if self.rules.options.check == Check::Skill && self.administration == Administration::Absent {
            Some("there is no administrator to ask")
        } else {
            (self.support_points < 1 && !self.converts() && !self.is_free())
                .then_some("there is no support point to pay with")
        }
    }

    /// Whether a victory point would pay for it.
    pub fn converts(&self) -> bool {
        self.support_points < 1 && self.rules.options.convert_victory && self.victory_points >= 1
    }

    /// Whether the force would come with nothing paid, if there were nothing to pay with.
    fn is_free(&self) -> bool {
        self.rules.options.check == Check::None && self.role == Role::Fight
    }

    pub(super) fn extra_points(&self) -> i32 {
        if self.rules.options.extras { self.extra_support } else { 0 }
    }

    pub(super) fn is_instant(&self) -> bool {
        self.rules.options.extras && self.instant
    }

    /// The check's target number, if there is a check that can be made.
    pub fn target(&self) -> Option<Sum<8>> {
        let (options, rule) = (&self.rules.options, &self.rules.numbers.target);
        let (enemy, rights) = (self.enemy_skill as i32, self.command_rights as usize);
        let [a, b, c, d, e, f] = match (options.check, self.administration) {
            (Check::Skill, Administration::Target(base)) => {
                let own = self.own_skill.filter(|_| self.command_rights == Rights::Independent);
                [
                    (base, "Administration"),
                    (-rule.facility * self.allied_facilities, "allied facilities"),
                    (rule.facility * self.enemy_facilities, "enemy facilities"),
                    (enemy, "enemy's skill"),
                    own.map_or((-(self.employer_skill as i32), "employer's skill"), |own| {
                        (-(own as i32), "own skill")
                    }),
                    (rule.skill_rights[rights], "command rights"),
                ]
            }
            (Check::Flat, administration) => {
                let experience = match administration {
                    Administration::Target(target) => {
                        self.admin_experience.unwrap_or(self.rules.experience(target))
                    }
                    _ => rule.par_administrator,
                };
                [
                    (options.base_target, "base"),
                    (rule.par_administrator as i32 - experience as i32, "administrator"),
                    (self.morale.step(), "enemy's morale"),
                    (enemy - rule.par_enemy as i32, "enemy's skill"),
                    (rule.flat_rights[rights], "command rights"),
                    (0, ""),
                ]
            }
            _ => return None,
        };
        let has_coordinator =
            options.extras && self.coordinator && self.administration != Administration::Absent;
        let coordinator = (rule.coordinator * i32::from(has_coordinator), "Coordinator");
        Some(Sum([
            a,
            b,
            c,
            d,
            e,
            f,
            coordinator,
            (rule.extra_support * self.extra_points(), "extra support"),
        ]))
    }

    /// In percent, before it is held to 0 to 100. `None` for a routed enemy.
    pub fn interception_chance(&self) -> Option<Sum<2>> {
        let by_morale = (self.morale != Morale::Routed)
            .then(|| self.rules.numbers.interception[self.morale as usize - 1])?;
        Some(Sum([(self.scenario_chance, "sector"), (by_morale, "enemy's morale")]))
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
        match self.tactics {
            Tactics::Level(level) => Some(Sum([(self.rules.options.evasion_base, ""), (-level, "Tactics")])),
            Tactics::Untrained if self.rules.options.untrained_evasion == UntrainedEvasion::Attributes => {
                Some(Sum([
                    (self.rules.numbers.evasion.untrained_base, ""),
                    (-self.leader_attributes, "Intelligence and Willpower"),
                ]))
            }
            _ => None,
        }
    }

    fn evade(&self, reply: &mut CallOutcome, dice: &mut impl Dice, log: &mut impl Log) -> CallResult {
        let Some(target) = self.evasion_target() else {
            let has_leader = self.tactics != Tactics::NoLeader;
            log.write(|| {
                Level::Event.line(if has_leader {
                    "A leader without Tactics cannot evade"
                } else {
                    "A force with no leader turns back"
                })
            });
            return if has_leader { CallResult::Intercepted } else { CallResult::Failed };
        };
        let mut evades = |what: &str| {
            let roll = dice.total(2, D6, format_args!("{what}"));
            log.write(|| story::evasion(what, roll, target));
            roll >= target.total()
        };
        let at_once = evades("evasion");
        reply.used_edge = !at_once && self.rules.options.extras && self.edge;
        if at_once || reply.used_edge && evades("evasion with Edge") {
            reply.fatigue = self.fatigue_rate;
            return CallResult::Delayed;
        }
        CallResult::Intercepted
    }

    /// The turn of arrival, for a journey that takes this many `times` as long.
    pub fn turn(&self, times: i32) -> i32 {
        let options = &self.rules.options;
        let (farther, slower) =
            if options.delay_multiplies == Delay::Distance { (times, 1) } else { (1, times) };
        // An exact half goes down.
        let half = if options.arrival_rounding == Rounding::Nearest { (self.speed - 1) / 2 } else { 0 };
        slower * ((farther * options.arrival_scale + half) / self.speed - self.strategy).max(1)
    }
}
