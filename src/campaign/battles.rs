//! Fights a scenario by the battle game, and applies a result, whether it was fought here or recorded.

use std::cmp::Ordering;

use itertools::Itertools;

use super::hex::{Hex, Owner};
use super::sectors::one_of;
use super::state::{Arrival, CampaignScenario, CampaignState, Grade};
use super::{CampaignSetup, Play, event};
use crate::dice::Dice;
use crate::game::{Level, Log, Tone};
use crate::games::battle::{BattleRecord, BySide, Regiment, Side, Verdict};
use crate::games::reinforcement::Skill;

/// In a log, what a battle means for the campaign stands under this.
pub const RESULT_HEADING: &str = "The result";

/// All that decides a battle, but for its dice and for which side attacks.
#[derive(Clone)]
pub struct Lineup {
    /// The primary force first.
    pub ours: Vec<Regiment>,
    pub enemy: Regiment,
}

impl Lineup {
    pub fn sides(self, our_side: Side) -> BySide<Vec<Regiment>> {
        let mut sides = BySide::new(Vec::new(), Vec::new());
        sides[our_side] = self.ours;
        sides[our_side.enemy()] = vec![self.enemy];
        sides
    }
}

impl CampaignScenario {
    /// The primary force, which is there from the first turn, and then the reinforcements.
    fn arrivals(&self) -> impl Iterator<Item = Arrival> {
        let primary = self.primary.map(|force| Arrival { force, turn: 1 });
        primary.into_iter().chain(self.reinforcements.iter().copied())
    }
}

impl CampaignState {
    /// The sides that the player may have in a battle at this hex, each as likely as another.
    pub(super) fn possible_sides(&self, sector: usize, hex: Hex) -> &'static [Side] {
        match self.sectors[sector].facility(hex).map(|facility| facility.owner) {
            Some(Owner::Enemy) => &[Side::Attackers],
            Some(Owner::Allied) => &[Side::Defenders],
            None => &Side::ALL,
        }
    }

    pub(super) fn lineup(&self, setup: &CampaignSetup, scenario: &CampaignScenario) -> Lineup {
        Lineup {
            ours: scenario.arrivals().map(|arrival| self.regiment(setup, arrival, 0)).collect(),
            enemy: setup.enemy_regiment(scenario.enemy, scenario.complications),
        }
    }

    /// A force as the battle game sees it: its whole troops, weakened by its fatigue and any that it gains on the way.
    pub(super) fn regiment(&self, setup: &CampaignSetup, arrival: Arrival, more_fatigue: i32) -> Regiment {
        let force = &self.forces[arrival.force];
        let kinds = setup.forces[arrival.force].troops.iter().map(|&(kind, _)| kind);
        let counts = force.troops.iter().map(|&troops| troops as u64);
        let units = kinds.zip(counts).filter(|&(_, count)| count > 0).collect_vec();
        Regiment {
            joins_after: arrival.turn - 1,
            vigor: setup.vigor(force.fatigue + more_fatigue),
            ..Regiment::new(&force.name, units)
        }
    }

    /// The power that a force would bring to a battle today.
    pub fn power(&self, setup: &CampaignSetup, force: usize) -> f64 {
        let own = &self.forces[force];
        let kinds = setup.forces[force].troops.iter().map(|&(kind, _)| kind);
        setup.power_of(kinds.zip(own.troops.iter().map(|&troops| troops as u64))) * setup.vigor(own.fatigue)
    }
}

impl CampaignSetup {
    /// The share of its power that a force keeps with this fatigue.
    fn vigor(&self, fatigue: i32) -> f64 {
        let rule = &self.numbers.recovery;
        let excess_fatigue = (fatigue - rule.free_fatigue).max(0);
        1.0 - (rule.power_per_fatigue * f64::from(excess_fatigue)).min(rule.most_for_fatigue)
    }

    fn power_of(&self, units: impl Iterator<Item = (usize, u64)>) -> f64 {
        units.map(|(kind, count)| self.battle_rules.roster().kind(kind).power * count as f64).sum()
    }

    pub(super) fn full_power(&self, force: usize) -> f64 {
        self.power_of(self.forces[force].troops.iter().copied())
    }

    /// The enemy is a copy of a force at full strength, scaled by skill and complications.
    pub(super) fn enemy_regiment(&self, copied: usize, complications: u8) -> Regiment {
        let rule = &self.numbers.battles;
        let skill_above_regular = f64::from(self.contract.enemy_skill as i32 - Skill::Regular as i32);
        let for_skill = (1.0 + rule.power_per_skill * skill_above_regular).max(0.0);
        let for_complications = 1.0 + rule.complication * f64::from(complications);
        let troops = self.forces[copied].troops.clone();
        Regiment { vigor: for_skill * for_complications, ..Regiment::new("The enemy", troops) }
    }

    pub fn enemy_power(&self, scenario: &CampaignScenario) -> f64 {
        self.full_power(scenario.enemy) * self.enemy_regiment(scenario.enemy, scenario.complications).vigor
    }
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// Fights the scenario at this index, which must have its primary force.
    pub(super) fn fight_battle(&mut self, index: usize) {
        let setup = self.setup;
        let scenario = &self.state.scenarios[index];
        let possible_sides = self.state.possible_sides(scenario.sector, scenario.hex);
        let our_side = possible_sides[one_of(self.dice, possible_sides.len(), format_args!("who attacks"))];
        let arrivals = scenario.arrivals().collect_vec();
        let sides = self.state.lineup(setup, scenario).sides(our_side);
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
