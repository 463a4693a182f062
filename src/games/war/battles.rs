//! Battles on land, which the battle game fights, and what becomes of the loser.

use itertools::Itertools;

use super::fighting::Fighting;
use super::force::{Force, Task};
use super::setup::War;
use super::state::{Siege, WarState};
use super::story::{BattleReport, Fate};
use super::strategy::Commander;
use super::troops::Troops;
use crate::dice::Dice;
use crate::game::Log;
use crate::games::battle::{BattleType, BySide, Ground, Regiment, Side, Works};
use crate::world::CellId;

/// Troops as the battle game takes them.
pub fn as_regiment(troops: &Troops, vigor: f64) -> Regiment {
    let units = troops.stacks().iter().map(|stack| (stack.kind, stack.count)).collect();
    Regiment { vigor, ..Regiment::new("", units) }
}

pub fn force_as_regiment(war: &War, force: &Force) -> Regiment {
    Regiment {
        is_naval: force.is_fleet,
        ..as_regiment(&force.troops, force.vigor * war.strength_factor[force.side])
    }
}

/// How a battle has gone. Its sides are those of the war.
pub struct Clash {
    pub winner: Side,
    pub battle_type: BattleType,
    /// Before it.
    pub heads: BySide<u64>,
    pub lost: BySide<u64>,
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    /// Fights a battle on land or at sea, and takes its losses. `present` has each side's indices among the `forces`.
    pub fn clash(
        &mut self,
        forces: fn(&mut WarState) -> &mut [Force],
        attacker: Side,
        present: &BySide<Vec<usize>>,
        ground: Ground,
    ) -> Clash {
        let (war, rule, forces) = (self.war, &self.war.rules.numbers.battles, forces(self.state));
        let in_role = BySide::new(attacker, attacker.enemy());
        let regiments =
            |side: Side| present[side].iter().map(|&index| force_as_regiment(war, &forces[index])).collect();
        let heads =
            BySide::from_fn(|side| present[side].iter().map(|&index| forces[index].troops.heads()).sum());
        let result =
            war.rules.battles.fight(BySide::from_fn(|role| regiments(in_role[role])), ground, self.dice);

        // Attackers who have not won must draw off.
        let winner = in_role[result.winner.side().unwrap_or(Side::Defenders)];
        let mut lost: BySide<u64> = BySide::default();
        for role in Side::ALL {
            let (side, survivors) = (in_role[role], &mut result.survivors[role].iter().copied());
            let vigor = if side == winner { rule.vigor_of_winner } else { rule.vigor_of_loser };
            for &index in &present[side] {
                let force = &mut forces[index];
                lost[side] += force.troops.keep(survivors);
                force.vigor = force.vigor.min(vigor);
            }
        }
        Side::ALL.into_iter().for_each(|side| self.state.sides[side].killed += lost[side]);
        self.state.battles += 1;
        self.state.last_action = self.state.today;
        Clash { winner, battle_type: result.battle_type, heads, lost }
    }

    /// The indices of a side's armies in a cell, the strongest first.
    pub fn armies_in(&self, side: Side, cell: CellId) -> Vec<usize> {
        let armies = &self.state.armies;
        let here =
            armies.iter().positions(|army| army.cell == cell && army.side == side && army.is_in_play());
        here.sorted_by_key(|&index| std::cmp::Reverse(armies[index].troops.heads())).collect()
    }

    /// Enemies can find themselves in one cell with neither arriving, as when a siege is given up. The stronger attacks.
    pub fn fight_where_enemies_stand(&mut self) {
        for index in 0..self.state.armies.len() {
            let (now, army) = (self.now(), &self.state.armies[index]);
            let power = |side| now.total_power(now.armies_in(side, army.cell));
            let is_rested = now.state.today >= army.rests_until;
            if army.is_in_play() && is_rested && power(army.side) > power(army.side.enemy()) {
                self.fight_in(army.cell, army.side, None);
            }
        }
    }

    /// The `attacker`'s armies in a cell fight the enemy's, unless those are behind walls or slip away.
    pub fn fight_in(&mut self, cell: CellId, attacker: Side, battle_type: Option<BattleType>) {
        let (now, defender) = (self.now(), attacker.enemy());
        let Some(first_defender) = now.armies_in(defender, cell).next() else { return };
        let power = BySide::from_fn(|side| now.total_power(now.armies_in(side, cell)));
        if now.shelter_of(first_defender).is_some() && power[defender] < power[attacker] {
            return;
        }
        let rule = &self.war.rules.numbers.battles;
        let present = BySide::from_fn(|side| self.armies_in(side, cell));
        let lead = &self.state.armies[present[defender][0]];
        let wants_to_leave =
            power[defender] < power[attacker] * rule.slips_away_under && !lead.is_under_orders;
        let refuge = wants_to_leave.then(|| Commander::new(now, lead).refuge()).flatten();
        if let Some(refuge) = refuge.filter(|_| self.dice.chance(rule.slips_away)) {
            let lead = present[defender][0];
            if L::IS_READ && self.now().is_news_of_falling_back(&self.state.armies[lead]) {
                self.tell(|story| story.falls_back(lead, refuge));
            }
            present[defender].iter().for_each(|&index| self.assign(index, Task::Retreat(refuge)));
            return;
        }
        match Side::ALL.into_iter().find(|&side| power[side] < power[side.enemy()] * rule.surrenders_under) {
            Some(weaker) => self.overrun(&present, weaker),
            None => self.fight_battle(cell, attacker, &present, battle_type),
        }
    }

    /// A side that is hopelessly outnumbered surrenders without a battle.
    fn overrun(&mut self, present: &BySide<Vec<usize>>, weaker: Side) {
        let take = |&index: &usize| std::mem::take(&mut self.state.armies[index].troops).heads();
        let prisoners = present[weaker].iter().map(take).sum();
        self.state.sides[weaker].captured += prisoners;
        self.tell(|story| story.overrun(present[weaker.enemy()][0], present[weaker][0], prisoners));
    }

    /// `present` has the armies of each side of the war.
    fn fight_battle(
        &mut self,
        cell: CellId,
        attacker: Side,
        present: &BySide<Vec<usize>>,
        battle_type: Option<BattleType>,
    ) {
        let (war, rule, today) = (self.war, &self.war.rules.numbers.battles, self.state.today);
        let armies = &self.state.armies;
        let is_dug_in = today - armies[present[attacker.enemy()][0]].arrived >= rule.digs_in_days;
        // An army that is at a burg or behind earthworks is not hidden.
        let is_in_sight = is_dug_in || war.atlas().cells[cell].burg != 0;
        let ground = Ground {
            battle_type: battle_type.or(is_in_sight.then_some(BattleType::Field)),
            biome: war.atlas().cells[cell].biome,
            works: if is_dug_in { Works::Prepared } else { Works::None },
            walls: false,
            citadel: false,
        };
        let Clash { winner, battle_type, heads, lost } =
            self.clash(|state| &mut state.armies, attacker, present, ground);
        for side in Side::ALL {
            let rest_days = if side == winner { rule.winner_rest_days } else { rule.rest_days };
            present[side].iter().for_each(|&index| self.state.armies[index].rests_until = today + rest_days);
        }

        let is_raised = |siege: &mut Siege| war.atlas().burg(siege.burg).cell == cell && siege.side != winner;
        let relieved = self.state.sieges.extract_if(.., is_raised).next();
        let fates = present[winner.enemy()].iter().map(|&index| self.flee(index)).collect_vec();
        self.tell(|story| {
            story.battle(BattleReport {
                cell,
                battle_type,
                attacker,
                winner,
                leads: BySide::from_fn(|side| &story.0.state.armies[present[side][0]]),
                heads,
                lost,
                is_dug_in,
                fate: fates[0],
                relieved,
            })
        });
    }

    /// A beaten army falls back on a friendly burg, or else to its ships. With neither, it surrenders.
    fn flee(&mut self, index: usize) -> Fate {
        let army = &mut self.state.armies[index];
        army.is_under_orders = false;
        if army.troops.is_empty() {
            return Fate::Destroyed;
        }
        let army = &self.state.armies[index];
        if let Some(refuge) = Commander::new(self.now(), army).refuge() {
            if self.now().cell_of(refuge) == army.cell {
                self.state.armies[index].halt();
                return Fate::Shelters(refuge);
            }
            self.assign(index, Task::Retreat(refuge));
            return Fate::FallsBack(refuge);
        }
        if let Some(port) = self.evacuate(index) {
            return Fate::TakesShip(port);
        }
        let army = &mut self.state.armies[index];
        let prisoners = std::mem::take(&mut army.troops).heads();
        self.state.sides[army.side].captured += prisoners;
        Fate::Surrenders(prisoners)
    }
}
