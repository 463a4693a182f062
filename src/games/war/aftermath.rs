//! The world that a war leaves: its borders, its diplomacy, and where each regiment stands with how many men.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::about::METRICS;
use super::record::WarRecord;
use super::situation::Situation;
use super::story::Narrator;
use super::troops::Troops;
use crate::games::battle::{Side, Winner};
use crate::world::{Atlas, CellId, Politics, Relation, StateId};

impl Situation<'_> {
    /// The record of the war so far. If it is over, its results are written into `world`, which must be as it was
    /// before the war in the states that fought.
    pub fn conclude(self, world: &mut Politics) -> WarRecord {
        let (war, state, story) = (self.war, self.state, Narrator(self));
        let mut successions = Vec::new();
        if let Some(treaty) = &state.treaty {
            let places = self.count_survivors(world);
            self.restore_relations(world, treaty.winner);
            successions = world.cede(war.atlas(), &treaty.transfers);
            station(war.atlas(), world, places);
        }
        let value = |(metric, value): (&crate::game::Metric, i64)| {
            (metric.name.clone(), metric.word(value).map_or(value.into(), Into::into))
        };
        let occupied = state.record.occupations.iter().map(|&(_, burg, _)| burg).unique();
        WarRecord {
            name: war.name(),
            coalitions: war.coalitions.clone(),
            start: war.start,
            end: state.today,
            claim: war.claim(),
            districts: occupied.map(|burg| (burg, war.theatre.towns[burg].cells.clone())).collect(),
            record: state.record.clone(),
            forces: story.forces(),
            sides: state.sides,
            treaty: state.treaty.clone(),
            outcome: METRICS.iter().zip(self.outcome()).map(value).collect(),
            summary: story.summary(),
            terms: state.treaty.as_ref().map(|treaty| war.terms(treaty, true)).unwrap_or_default(),
            successions,
        }
    }

    /// Every body of troops, with its cell.
    fn all_troops(&self) -> impl Iterator<Item = (&Troops, CellId)> {
        let forces =
            self.state.armies.iter().chain(&self.state.fleets).map(|force| (&force.troops, force.cell));
        let aboard =
            self.state.fleets.iter().filter_map(|fleet| Some((&fleet.cargo.as_ref()?.troops, fleet.cell)));
        let garrisons = self.state.garrisons.iter().map(|(&burg, troops)| (troops, self.cell_of(burg)));
        forces.chain(aboard).chain(garrisons)
    }

    /// Gives each regiment the men that it has left. Returns, for each that has any, the cell in which most of them are.
    fn count_survivors(self, world: &mut Politics) -> BTreeMap<usize, CellId> {
        let (war, rules) = (self.war, &self.war.rules);
        for stack in war.muster.forces.iter().flat_map(|force| force.troops.stacks()) {
            world.regiments[stack.regiment].units[&rules.kind(stack.kind).name] = 0;
        }
        let mut heads: BTreeMap<usize, BTreeMap<CellId, u64>> = BTreeMap::new();
        for (troops, cell) in self.all_troops() {
            for stack in troops.stacks() {
                *heads.entry(stack.regiment).or_default().entry(cell).or_default() += stack.count;
            }
        }
        // A regiment that was made for recruits is kept only if it has any.
        let mut indices = BTreeMap::new();
        for &regiment in heads.keys().filter(|&&regiment| regiment >= war.muster.first_new_regiment) {
            indices.insert(regiment, world.regiments.len());
            world.regiments.push(war.politics.regiments[regiment].clone());
        }
        let index = |regiment: usize| indices.get(&regiment).copied().unwrap_or(regiment);
        for stack in self.all_troops().flat_map(|(troops, _)| troops.stacks()) {
            let units = &mut world.regiments[index(stack.regiment)].units;
            *units.entry(rules.kind(stack.kind).name.clone()).or_default() += stack.count;
        }
        let main_body = |cells: BTreeMap<CellId, u64>| {
            cells.into_iter().max_by_key(|&(_, heads)| heads).map(|(cell, _)| cell)
        };
        heads.into_iter().filter_map(|(regiment, cells)| Some((index(regiment), main_body(cells)?))).collect()
    }

    /// The leaders are rivals after the peace, and all others who fought each other are suspicious. A vassal is free
    /// only if its side has won.
    fn restore_relations(self, world: &mut Politics, winner: Winner) {
        let coalitions = &self.war.coalitions;
        let leaders = (coalitions.leader(Side::Attackers), coalitions.leader(Side::Defenders));
        for (&attacker, &defender) in
            coalitions.states.attackers.iter().cartesian_product(&coalitions.states.defenders)
        {
            let vassal = match world.relation(attacker, defender) {
                Relation::Vassal => Some(Side::Attackers),
                Relation::Suzerain => Some(Side::Defenders),
                _ => None,
            };
            if vassal.is_some() && vassal != winner.side() {
                continue;
            }
            let are_rivals =
                (attacker, defender) == leaders || world.relation(attacker, defender) == Relation::Rival;
            world.set_relation(
                attacker,
                defender,
                if are_rivals { Relation::Rival } else { Relation::Suspicion },
            );
        }
    }
}

/// Puts each regiment in its cell or, if that is not its state's, in the nearest of its own burgs or ports. Regiments
/// in one cell would hide each other, so they spread out over the cells around.
fn station(atlas: &Atlas, world: &mut Politics, places: BTreeMap<usize, CellId>) {
    let graph = &atlas.graph;
    let mut taken = HashSet::new();
    for (index, cell) in places {
        let regiment = &world.regiments[index];
        let (state, is_fleet): (StateId, _) = (regiment.state, regiment.is_fleet);
        let suits = |cell: CellId| if is_fleet { !graph.is_land(cell) } else { world.owners[cell] == state };
        if atlas.cell_for(regiment.position, is_fleet) == Some(cell) && suits(cell) {
            taken.insert(cell);
            continue;
        }
        let is_home = suits(cell) && !is_fleet;
        let home =
            if is_home { cell } else { world.nearest_home(atlas, state, cell, is_fleet).unwrap_or(cell) };
        let mut seen = HashSet::from([home]);
        let around = graph.flood(&[home], |from, to| taken.contains(&from) && suits(to) && seen.insert(to));
        let free = around.into_iter().find(|cell| !taken.contains(cell)).unwrap_or(home);
        taken.insert(free);
        world.regiments[index].position = graph.centres[free];
    }
}
