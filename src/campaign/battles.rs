//! Fights a scenario by the battle game, and applies a result, whether it was fought here or recorded.

use std::cmp::Ordering;

use itertools::Itertools;

use super::hex::Owner;
use super::sectors::one_of;
use super::state::{Arrival, CampaignScenario, Grade};
use super::{Play, event};
use crate::dice::Dice;
use crate::game::{Level, Log, Tone};
use crate::games::battle::{BattleRecord, BySide, Regiment, Side, Verdict};
use crate::games::reinforcement::Skill;

/// In a log, what a battle means for the campaign stands under this.
pub const RESULT_HEADING: &str = "The result";

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// Fights the scenario at this index, which must have its primary force.
    pub(super) fn fight_battle(&mut self, index: usize) {
        let setup = self.setup;
        let scenario = &self.state.scenarios[index];
        let primary = scenario.primary.expect("a battle has its primary force");
        let facility = self.state.sectors[scenario.sector].facility(scenario.hex);
        let our_side = match facility.map(|facility| facility.owner) {
            Some(Owner::Enemy) => Side::Attackers,
            Some(Owner::Allied) => Side::Defenders,
            None => Side::ALL[one_of(self.dice, Side::COUNT, format_args!("who attacks"))],
        };
        let mut arrivals = vec![Arrival { force: primary, turn: 1 }];
        arrivals.extend(&scenario.reinforcements);

        let mut sides = BySide::new(Vec::new(), Vec::new());
        sides[our_side] = arrivals.iter().map(|&arrival| self.our_regiment(arrival)).collect();
        sides[our_side.enemy()] = vec![self.enemy_regiment(primary, scenario.complications)];
        event(self.log, || format!("Your forces are the {our_side}"));
        let rout_iterations = setup.numbers.battles.rout_iterations;
        let record = setup.battle_rules.field_battle(sides, rout_iterations, self.dice, self.log);

        let mut present = Vec::new();
        for arrival in arrivals {
            let force = &mut self.state.forces[arrival.force];
            // A force that was due after the battle's end is not among those that took part.
            let took_part = &record.sides[our_side].regiments;
            let Some(regiment) = took_part.iter().find(|regiment| regiment.name == force.name) else {
                continue;
            };
            let fielded = force.troops.iter_mut().filter(|troops| **troops >= 1.0);
            for (troops, (_, entered, survivors)) in fielded.zip(regiment.kinds()) {
                *troops -= (entered - survivors) as f64;
            }
            present.push(arrival.force);
        }
        self.close_scenario(index, grade(&record, our_side), &present);
    }

    /// A force as the battle game sees it: its whole troops, weakened by fatigue.
    fn our_regiment(&self, arrival: Arrival) -> Regiment {
        let rule = &self.setup.numbers.recovery;
        let force = &self.state.forces[arrival.force];
        let kinds = self.setup.forces[arrival.force].troops.iter().map(|&(kind, _)| kind);
        let counts = force.troops.iter().map(|&troops| troops as u64);
        let units = kinds.zip(counts).filter(|&(_, count)| count > 0).collect_vec();

        let excess_fatigue = (force.fatigue - rule.free_fatigue).max(0);
        let power_lost = (rule.power_per_fatigue * f64::from(excess_fatigue)).min(rule.most_for_fatigue);
        Regiment {
            joins_after: arrival.turn - 1,
            vigor: 1.0 - power_lost,
            ..Regiment::new(&force.name, units)
        }
    }

    /// The enemy is a copy of the primary force at full strength, scaled by skill and complications.
    fn enemy_regiment(&self, primary: usize, complications: u8) -> Regiment {
        let rule = &self.setup.numbers.battles;
        let skill_above_regular = f64::from(self.setup.contract.enemy_skill as i32 - Skill::Regular as i32);
        let for_skill = (1.0 + rule.power_per_skill * skill_above_regular).max(0.0);
        let for_complications = 1.0 + rule.complication * f64::from(complications);
        let troops = self.setup.forces[primary].troops.clone();
        Regiment { vigor: for_skill * for_complications, ..Regiment::new("The enemy", troops) }
    }

    /// Removes the scenario at this index, and applies its result. The forces `present` took part.
    pub(super) fn close_scenario(&mut self, index: usize, grade: Grade, present: &[usize]) {
        let state = &mut *self.state;
        let scenario = state.scenarios.remove(index);
        // What the result adds to the month's record, and to the victory points if any are at stake.
        let (wins, losses, points) = match grade {
            Grade::DecisiveWin => (2, 0, 1),
            Grade::Win => (1, 0, 1),
            Grade::PyrrhicWin => (0, 0, 1),
            Grade::Draw => (0, 0, 0),
            Grade::Loss => (0, 1, -1),
            Grade::DecisiveLoss => (0, 2, -1),
        };
        let is_win = points > 0;
        let is_loss = points < 0;
        let victory_points = if scenario.required { points } else { 0 };
        state.month_wins += wins;
        state.month_losses += losses;
        state.victory_points += victory_points;
        state.totals.battles += 1;
        state.totals.wins += u32::from(is_win);
        state.totals.reinforced += u32::from(present.len() > 1);

        self.log.write(|| Level::Heading.line(RESULT_HEADING));
        self.log.write(|| {
            let stake = match victory_points.cmp(&0) {
                Ordering::Less => "; it costs a victory point",
                Ordering::Equal => "",
                Ordering::Greater => "; it earns a victory point",
            };
            let line = Level::Event.line(format!("Scenario {} is a {grade}{stake}", scenario.id));
            line.toned(Tone::Good, is_win).toned(Tone::Bad, is_loss)
        });
        for &force in present {
            state.forces[force].fatigue += self.setup.fatigue_rate;
            event(self.log, || {
                let percent = 100.0 * state.strength(self.setup, force);
                let force = &state.forces[force];
                format!("{} comes home at {percent:.0}% strength, with fatigue {}", force.name, force.fatigue)
            });
        }

        if is_win {
            self.destroy_enemy_facility(&scenario);
        } else if is_loss {
            self.lose_allied_facility(&scenario);
        }
    }

    fn destroy_enemy_facility(&mut self, scenario: &CampaignScenario) {
        let sector = &mut self.state.sectors[scenario.sector];
        let Some(index) = sector.facility_index(scenario.hex, Owner::Enemy) else { return };
        let facility = sector.facilities.remove(index);
        // An objective that was to be held is not met by destroying it.
        self.state.lost_objectives += u32::from(facility.objective && facility.was_allied);
        self.log.write(|| {
            Level::Event.line(format!("The {} is destroyed", facility.noun())).toned(Tone::Good, true)
        });
    }
}

/// How a battle went for one side. The winner holds the field, but the verdict goes by the losses, so a
/// win against the verdict is pyrrhic.
pub(super) fn grade(record: &BattleRecord, side: Side) -> Grade {
    let Some(winner) = record.winner.side() else { return Grade::Draw };
    let favoured = record.verdict.favoured_side();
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
