//! Battles: fought by the battle game, and their results, however they came about.

use itertools::Itertools;

use super::state::{Coming, Grade, Owner};
use super::{Play, event};
use crate::dice::Dice;
use crate::game::{Level, Log, Tone};
use crate::games::battle::{BattleRecord, BySide, Regiment, Side, Verdict};
use crate::games::reinforcement::Skill;

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// Fights the scenario at this place in the list, which has its `primary` force.
    pub(super) fn fight(&mut self, number: usize, primary: usize) {
        let (setup, scenario) = (self.setup, &self.state.scenarios[number]);
        let rule = &setup.numbers.battles;
        let side =
            match self.state.sectors[scenario.sector].facility(scenario.hex).map(|facility| facility.owner) {
                Some(Owner::Enemy) => Side::Attackers,
                Some(Owner::Allied) => Side::Defenders,
                None => Side::ALL[super::sectors::one_of(self.dice, 2, format_args!("who attacks"))],
            };
        let ours = [Coming { force: primary, turn: 1 }]
            .into_iter()
            .chain(scenario.reinforcements.iter().copied())
            .collect_vec();
        let skill = f64::from(setup.contract.enemy_skill as i32 - Skill::Regular as i32);
        let vigor = (1.0 + rule.power_per_skill * skill).max(0.0)
            * (1.0 + rule.complication * f64::from(scenario.complications));
        let mut sides = BySide::new(Vec::new(), Vec::new());
        sides[side] = ours.iter().map(|&coming| self.regiment(coming)).collect();
        sides[side.enemy()] =
            vec![Regiment { vigor, ..Regiment::new("The enemy", setup.forces[primary].troops.clone()) }];
        event(self.log, || format!("Your forces are the {side}"));

        let record = setup.battle_rules.field_battle(sides, rule.rout_iterations, self.dice, self.log);
        let mut present = Vec::new();
        for Coming { force, .. } in ours {
            let own = &mut self.state.forces[force];
            let Some(fought) = record.sides[side].regiments.iter().find(|regiment| regiment.name == own.name)
            else {
                continue;
            };
            let fielded = own.troops.iter_mut().filter(|troops| **troops >= 1.0);
            fielded
                .zip(fought.kinds())
                .for_each(|(troops, (_, entered, left))| *troops -= (entered - left) as f64);
            present.push(force);
        }
        self.settle(number, grade(&record, side), &present);
    }

    fn regiment(&self, Coming { force, turn }: Coming) -> Regiment {
        let (own, rule) = (&self.state.forces[force], &self.setup.numbers.recovery);
        let units = self.setup.forces[force]
            .troops
            .iter()
            .zip(&own.troops)
            .map(|(kind, &troops)| (kind.0, troops as u64));
        let weariness = (rule.power_per_fatigue * f64::from((own.fatigue - rule.free_fatigue).max(0)))
            .min(rule.most_for_fatigue);
        Regiment {
            joins_after: turn - 1,
            vigor: 1.0 - weariness,
            ..Regiment::new(&own.name, units.filter(|unit| unit.1 > 0).collect())
        }
    }

    /// Closes the scenario at this place in the list. The forces `present` took part in it.
    pub(super) fn settle(&mut self, number: usize, grade: Grade, present: &[usize]) {
        let state = &mut *self.state;
        let scenario = state.scenarios.remove(number);
        let (wins, losses, points) = match grade {
            Grade::DecisiveWin => (2, 0, 1),
            Grade::Win => (1, 0, 1),
            Grade::PyrrhicWin => (0, 0, 1),
            Grade::Draw => (0, 0, 0),
            Grade::Loss => (0, 1, -1),
            Grade::DecisiveLoss => (0, 2, -1),
        };
        state.month_wins += wins;
        state.month_losses += losses;
        state.victory_points += points * i32::from(scenario.required);
        state.totals.battles += 1;
        state.totals.wins += u32::from(points > 0);
        state.totals.reinforced += u32::from(present.len() > 1);
        self.log.write(|| Level::Heading.line("The result"));
        self.log.write(|| {
            let stake = if scenario.required {
                ["; it costs a victory point", "", "; it earns a victory point"][(points + 1) as usize]
            } else {
                ""
            };
            Level::Event
                .line(format!("Scenario {} is a {grade}{stake}", scenario.id))
                .toned(Tone::Good, points > 0)
                .toned(Tone::Bad, points < 0)
        });
        for &force in present {
            state.forces[force].fatigue += self.setup.fatigue_rate;
            event(self.log, || {
                let own = &state.forces[force];
                format!(
                    "{} comes home at {:.0}% strength, with fatigue {}",
                    own.name,
                    100.0 * state.strength(self.setup, force),
                    own.fatigue
                )
            });
        }

        let facilities = &mut state.sectors[scenario.sector].facilities;
        let target = facilities
            .iter()
            .position(|facility| facility.hex == scenario.hex && facility.owner == Owner::Enemy);
        if let Some(target) = target.filter(|_| points > 0) {
            let facility = facilities.remove(target);
            // An objective that was to be held is not met by destroying it.
            state.lost_objectives += u32::from(facility.objective && facility.was_allied);
            self.log.write(|| {
                Level::Event
                    .line(format!("The {} is destroyed", facility.kind.replace('_', " ")))
                    .toned(Tone::Good, true)
            });
        } else if points < 0 {
            self.hand_over(&scenario);
        }
    }
}

/// How a battle went for one side.
pub(super) fn grade(record: &BattleRecord, side: Side) -> Grade {
    let Some(winner) = record.winner.side() else { return Grade::Draw };
    let favoured = record.verdict.grade().map(|grade| grade.0);
    let is_decisive =
        favoured == Some(winner) && !matches!(record.verdict, Verdict::Attackers | Verdict::Defenders);
    match (winner == side, is_decisive) {
        (true, true) => Grade::DecisiveWin,
        (true, false) if favoured == Some(side.enemy()) => Grade::PyrrhicWin,
        (true, false) => Grade::Win,
        (false, true) => Grade::DecisiveLoss,
        (false, false) => Grade::Loss,
    }
}
