//! The map's regiments as the armies and fleets with which a war begins.

use indexmap::IndexMap;

use super::coalition::Coalitions;
use super::routes::Route;
use super::rules::WarRules;
use super::theatre::Theatre;
use super::troops::{Stack, Troops};
use crate::games::battle::{BySide, Side};
use crate::world::{BurgId, CellId, Politics, StandingRegiment, StateId};

pub struct Muster {
    /// Those of a state in one cell are one force.
    pub forces: Vec<FirstForce>,
    /// For each state at war, in the coalitions' order.
    pub establishments: Vec<Establishment>,
    /// The regiments that take no part, since they have no way to any burg of the war.
    pub stranded: Vec<usize>,
    /// The regiments from this index on have been made for recruits.
    pub first_new_regiment: usize,
}

pub struct FirstForce {
    pub side: Side,
    pub state: StateId,
    pub cell: CellId,
    pub is_fleet: bool,
    pub troops: Troops,
    /// If it is in a neutral state, the nearest of its own burgs and the way there.
    pub way_home: Option<(BurgId, Route)>,
}

/// A state's army before the war.
pub struct Establishment {
    pub state: StateId,
    pub side: Side,
    pub heads: u64,
    pub people: f64,
    /// Recruits join its regiments and kinds in these proportions.
    pub pattern: Troops,
}

impl Muster {
    /// The cells of the fleets that have ships.
    pub fn transports(&self) -> BySide<Vec<CellId>> {
        let fleets = self.forces.iter().filter(|force| force.is_fleet && force.troops.ships() > 0);
        BySide::from_fn(|side| {
            fleets.clone().filter(|fleet| fleet.side == side).map(|fleet| fleet.cell).collect()
        })
    }

    pub fn heads(&self, side: Side) -> u64 {
        self.forces.iter().filter(|force| force.side == side).map(|force| force.troops.heads()).sum()
    }
}

/// A state with no army is given an empty regiment, for any recruits to join.
pub fn muster(
    rules: &WarRules,
    politics: &mut Politics,
    coalitions: &Coalitions,
    theatre: &Theatre,
) -> Muster {
    let mut forces: IndexMap<(StateId, CellId), FirstForce> = IndexMap::new();
    let mut stranded = Vec::new();
    for (index, regiment) in politics.regiments.iter().enumerate() {
        let Some(side) = theatre.sides[regiment.state] else { continue };
        let troops = Troops::of_regiment(rules, index, regiment);
        if troops.is_empty() {
            continue;
        }
        match place(rules, politics, theatre, regiment, side) {
            Some(force) => forces.entry((force.state, force.cell)).or_insert(force).troops.add(troops),
            None => stranded.push(index),
        }
    }
    let forces: Vec<FirstForce> = forces.into_values().collect();

    let first_new_regiment = politics.regiments.len();
    let people = politics.people(&rules.atlas);
    let mut establishments = Vec::new();
    for side in Side::ALL {
        for &state in &coalitions.states[side] {
            let armies = forces.iter().filter(|force| force.state == state && !force.is_fleet);
            let mut pattern: Troops = armies.flat_map(|army| army.troops.stacks()).copied().collect();
            let heads = pattern.heads();
            if let Some(kind) = rules.foot_soldiers.filter(|_| heads == 0) {
                pattern =
                    Troops::from_iter([Stack::new(rules, add_regiment(rules, politics, state), kind, 1)]);
            }
            establishments.push(Establishment { state, side, heads, people: people[state], pattern });
        }
    }
    Muster { forces, establishments, stranded, first_new_regiment }
}

/// A force with no troops yet, where a regiment stands. `None` if it cannot get to the war.
fn place(
    rules: &WarRules,
    politics: &Politics,
    theatre: &Theatre,
    regiment: &StandingRegiment,
    side: Side,
) -> Option<FirstForce> {
    let (atlas, &StandingRegiment { state, is_fleet, position, .. }) = (&rules.atlas, regiment);
    let cell = atlas.cell_for(position, is_fleet)?;
    let cell_of = |burg: BurgId| atlas.burg(burg).cell;
    let mut way_home = None;
    if !is_fleet && !theatre.burgs.iter().any(|&burg| theatre.land.connects(cell, cell_of(burg))) {
        let routes = rules.all_land();
        let homes = politics.burgs_of(atlas, state).filter(|&burg| routes.connects(cell, cell_of(burg)));
        match atlas.nearest_burg(homes, cell) {
            Some(home) => way_home = Some((home, routes.route(cell, cell_of(home)))),
            None => return None,
        }
    }
    Some(FirstForce { side, state, cell, is_fleet, troops: Troops::default(), way_home })
}

/// Gives its index.
fn add_regiment(rules: &WarRules, politics: &mut Politics, state: StateId) -> usize {
    let capital = rules.atlas.burg(politics.states[state].capital);
    politics.regiments.push(StandingRegiment {
        name: format!("{} Levy", capital.name),
        state,
        units: IndexMap::new(),
        is_fleet: false,
        position: capital.position,
        base: capital.position,
    });
    politics.regiments.len() - 1
}
