//! Taking burgs: sieges, storms and surrenders, and the garrisons that are left behind.

use itertools::Itertools;

use super::battles::{as_regiment, force_as_regiment};
use super::fighting::Fighting;
use super::force::Task;
use super::state::Siege;
use super::story::{Capture, StormReport};
use super::troops::Troops;
use crate::dice::Dice;
use crate::game::Log;
use crate::games::battle::{BattleType, BySide, Ground, Side, Works};
use crate::world::{BurgId, StateId};

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    /// Lays any new sieges, and presses each for a day. Storms are tried once a week.
    pub fn press_sieges(&mut self, may_storm: bool) {
        (0..self.state.armies.len()).for_each(|index| self.lay_siege(index));
        let mut next = 0;
        while let Some(&siege) = self.state.sieges.get(next) {
            // It is taken off the list first, so that the commanders who decide at its end see it as over.
            self.state.sieges.remove(next);
            if let Some(pressed) = self.press(siege, may_storm) {
                self.state.sieges.insert(next, pressed);
                next += 1;
            }
        }
    }

    fn lay_siege(&mut self, index: usize) {
        let (now, army) = (self.now(), &self.state.armies[index]);
        let Task::Take(burg) = army.task else { return };
        if army.is_moving() || army.troops.is_empty() || self.state.siege_of(burg).is_some() {
            return;
        }
        let (side, besiegers) = (army.side, now.total_power(now.armies_in(army.side, army.cell)));
        let is_open_to_siege = army.cell == now.cell_of(burg) && now.holds(side.enemy(), burg);
        if !is_open_to_siege || besiegers < now.defence(burg) * now.numbers().sieges.needs_odds {
            if is_open_to_siege && army.is_under_orders {
                if L::IS_READ && now.is_news_of_weakness(side, burg) {
                    self.tell(|story| story.too_weak_to_besiege(index, burg));
                }
                return;
            }
            let army = &mut self.state.armies[index];
            army.halt();
            army.is_under_orders = false;
            return;
        }
        let is_fortress = now.is_fortress(burg);
        let luck = self.vary(self.war.rules.numbers.sieges.luck);
        self.state.sieges.push(Siege {
            burg,
            side,
            state: self.state.armies[index].state,
            began: self.state.today,
            progress: 0.0,
            luck,
        });
        if is_fortress {
            self.state.sieges_laid += 1;
            self.armies_in(side.enemy(), self.now().cell_of(burg))
                .into_iter()
                .for_each(|inside| self.state.armies[inside].halt());
            self.tell(|story| story.siege_begins(index, burg));
        }
    }

    /// The siege a day later, unless it is over.
    fn press(&mut self, siege: Siege, may_storm: bool) -> Option<Siege> {
        let Siege { burg, side, .. } = siege;
        let (now, rule) = (self.now(), &self.war.rules.numbers.sieges);
        let besiegers =
            now.armies_in(side, now.cell_of(burg)).filter(|army| army.task == Task::Take(burg)).collect_vec();
        let (power, defence) = (now.total_power(besiegers.iter().copied()), now.defence(burg));
        if power <= defence {
            if now.is_fortress(burg) {
                self.tell(|story| story.siege_lifted(&siege));
            }
            return None;
        }
        let mut speed = 1.0 / (now.days_to_take(burg) * siege.luck).max(1.0);
        if now.is_fortress(burg) {
            let strength: f64 = besiegers.iter().map(|army| army.troops.strength()).sum();
            let guns: f64 = besiegers.iter().map(|army| army.troops.strength_of_guns()).sum();
            let is_supplied = self.war.atlas().burg(burg).haven.is_some() && !now.is_blockaded(burg);
            speed *=
                (1.0 + rule.guns_speed * guns / strength) / (1.0 + rule.garrison_delay * defence / power);
            speed *= if is_supplied { rule.open_port } else { 1.0 };
        }
        let mut siege = Siege { progress: siege.progress + speed, ..siege };
        let can_storm = may_storm && now.is_fortress(burg) && siege.progress >= rule.breach_at;
        self.state.last_action = self.state.today;
        if siege.progress >= 1.0 {
            self.capture(&siege, None);
            return None;
        }
        if can_storm
            && defence > 0.0
            && power >= defence * rule.storm_odds
            && self.dice.chance(rule.storm_chance)
        {
            let storm = self.storm(&siege);
            if storm.is_won {
                self.capture(&siege, Some(storm));
                return None;
            }
            self.tell(|story| story.storm_fails(&siege, storm));
            // The breach is made good.
            siege.progress = siege.progress.min(rule.breach_at) / 2.0;
        }
        Some(siege)
    }

    /// The besiegers attack the walls, which are held by the armies inside, the garrison and the militia.
    fn storm(&mut self, &Siege { burg, side, .. }: &Siege) -> StormReport {
        let (war, now) = (self.war, self.now());
        let (facts, holder) = (war.atlas().burg(burg), side.enemy());
        let present = BySide::from_fn(|side| self.armies_in(side, facts.cell));
        let armies =
            |side: Side| present[side].iter().map(|&index| force_as_regiment(war, &now.state.armies[index]));
        let mut militia = now.militia(burg);
        let mut garrison = self.state.garrisons.get(&burg).cloned().unwrap_or_default();
        let on_the_walls = [&garrison, &militia].into_iter().filter(|troops| !troops.is_empty());
        let defenders =
            armies(holder).chain(on_the_walls.map(|troops| as_regiment(troops, war.strength_factor[holder])));
        let ground = Ground {
            battle_type: Some(BattleType::Siege),
            biome: war.atlas().cells[facts.cell].biome,
            works: Works::None,
            walls: facts.walls,
            citadel: facts.citadel,
        };
        let sides = BySide::new(armies(side).collect(), defenders.collect());
        let result = war.rules.battles.fight(sides, ground, self.dice);

        let mut survivors = BySide::from_fn(|role| result.survivors[role].iter().copied());
        let mut keep = |side: Side, role: Side| -> u64 {
            present[side]
                .iter()
                .map(|&index| self.state.armies[index].troops.keep(&mut survivors[role]))
                .sum()
        };
        let (besiegers_lost, armies_lost) = (keep(side, Side::Attackers), keep(holder, Side::Defenders));
        let soldiers_lost = armies_lost + garrison.keep(&mut survivors.defenders);
        self.state.garrisons.insert(burg, garrison);
        self.state.sides[side].killed += besiegers_lost;
        self.state.sides[holder].killed += soldiers_lost;
        StormReport {
            is_won: result.winner.side() == Some(Side::Attackers)
                && !self.armies_in(side, facts.cell).is_empty(),
            besiegers_lost,
            defenders_lost: soldiers_lost + militia.keep(&mut survivors.defenders),
        }
    }

    /// The burg changes hands, and the soldiers in it are prisoners.
    fn capture(&mut self, siege: &Siege, storm: Option<StormReport>) {
        let &Siege { burg, side, .. } = siege;
        let cell = self.now().cell_of(burg);
        let besiegers = self.armies_in(side, cell);
        let mut prisoners = self.state.garrisons.remove(&burg).map_or(0, |garrison| garrison.heads());
        if self.now().is_fortress(burg) {
            for inside in self.armies_in(side.enemy(), cell) {
                prisoners += std::mem::take(&mut self.state.armies[inside].troops).heads();
            }
        }
        self.state.sides[side.enemy()].captured += prisoners;

        let (taker, loser) = (self.state.armies[besiegers[0]].state, self.state.holders[burg]);
        let submitted = self.submitting_with(burg, side);
        submitted.iter().chain([&burg]).for_each(|&burg| self.hand_over(burg, taker));
        if self.now().is_fortress(burg) {
            self.tell(|story| {
                story.capture(Capture {
                    siege,
                    army: besiegers[0],
                    loser,
                    storm,
                    prisoners,
                    submitted: &submitted,
                })
            });
            self.leave_garrison(besiegers[0], burg);
        } else {
            self.tell_advance(besiegers[0], [vec![burg], submitted].concat());
        }
        for index in besiegers {
            let army = &mut self.state.armies[index];
            if army.task == Task::Take(burg) {
                army.halt();
                army.is_under_orders = false;
                self.plan_army(index);
            }
        }
    }

    /// When a province's seat falls, so do its burgs that have no walls, no citadel and no soldiers.
    fn submitting_with(&self, seat: BurgId, side: Side) -> Vec<BurgId> {
        let (now, provinces) = (self.now(), &self.war.politics.provinces);
        let submits = |&burg: &BurgId| {
            let cell = now.cell_of(burg);
            let is_undefended = !now.is_fortress(burg) && now.armies_in(side.enemy(), cell).next().is_none();
            let is_at_hand = self.war.theatre.land.connects(cell, now.cell_of(seat));
            burg != seat && provinces[cell] == provinces[now.cell_of(seat)] && is_undefended && is_at_hand
        };
        let is_seat = self.war.theatre.towns[seat].is_seat;
        if is_seat { now.held_by(side.enemy()).filter(submits).collect_vec() } else { Vec::new() }
    }

    /// A burg that is won back returns to its own state.
    fn hand_over(&mut self, burg: BurgId, taker: StateId) {
        let theatre = &self.war.theatre;
        let is_won_back = theatre.home_side(burg) == theatre.sides[taker];
        let holder = if is_won_back { theatre.towns[burg].owner } else { taker };
        self.state.holders[burg] = holder;
        self.state.has_fallen[burg] |= !is_won_back;
        if L::IS_READ {
            self.state.record.occupations.push((self.state.today, burg, holder));
        }
    }

    pub fn leave_garrison(&mut self, index: usize, burg: BurgId) {
        let rule = &self.war.rules.numbers.sieges;
        let troops = &mut self.state.armies[index].troops;
        let garrison: &mut Troops = self.state.garrisons.entry(burg).or_default();
        if garrison.is_empty() {
            let wanted = (self.war.atlas().townspeople(burg) * rule.garrison).max(rule.least_garrison);
            *garrison = troops.detach(wanted.min(troops.heads() as f64 * rule.most_left) as u64, 0.5);
        }
    }
}
