//! A war that is ready to be fought, and reading one from a scenario.

use std::sync::Arc;

use itertools::Itertools;

use super::calendar::{DAYS_IN_YEAR, Date, YEAR_LIMIT};
use super::coalition::{Coalitions, Diplomacy};
use super::goal::{Ambition, Claims, Goal};
use super::muster::{Muster, muster};
use super::options::{CommonWarKeys, WarKeys};
use super::rules::WarRules;
use super::territories::{Territory, territories};
use super::theatre::Theatre;
use crate::games::battle::{BySide, Side, UNIT_LIMIT};
use crate::input::{Error, Fields, Node, Result};
use crate::keys::{Key, Keys, changed_values};
use crate::text::{join, thousands};
use crate::world::{Atlas, CellId, LoadedMap, Politics, StateId, World};

pub fn all_keys() -> Vec<Key> {
    [WarKeys::keys(), CommonWarKeys::keys()].concat()
}

/// What a war is begun with.
pub struct WarPlan {
    pub coalitions: Coalitions,
    pub ambition: Ambition,
    pub year: i64,
    /// How long after the first day of spring it begins.
    pub delay: i64,
    pub extra_troops: BySide<u64>,
    pub strength_factor: BySide<f64>,
    /// How many wars its leaders have had before, in one history.
    pub earlier_wars: usize,
    /// When the history that it is part of ends.
    pub deadline: Option<Date>,
}

pub struct War {
    pub rules: Arc<WarRules>,
    /// The world before the war.
    pub politics: Politics,
    pub coalitions: Coalitions,
    pub theatre: Theatre,
    pub territories: Vec<Territory>,
    pub goal: Goal,
    /// By burg.
    pub is_goal: Vec<bool>,
    pub muster: Muster,
    pub start: Date,
    /// It ends on this day, if it has not before.
    pub deadline: Date,
    /// Whether its seasons are those of the southern half of the world.
    pub is_southern: bool,
    pub strength_factor: BySide<f64>,
    pub extra_troops: BySide<u64>,
    pub earlier_wars: usize,
    /// Words for the keys that are not at their defaults.
    pub changed_values: Vec<String>,
}

impl War {
    /// `map` is the one that the scenario names, and `numbers` the rules file with any house rules.
    pub fn read(scenario: Fields, numbers: &Node, map: Arc<LoadedMap>) -> Result<Self> {
        let keys = WarKeys::from_fields(scenario)?;
        let rules = Arc::new(WarRules::new(map, numbers, CommonWarKeys::from_fields(scenario)?)?);
        let (atlas, politics) = (&rules.atlas, &rules.atlas.politics);
        let named = read_states(&BySide::new(&keys.attackers[..], &keys.defenders), atlas)?;
        let ambition = Ambition::read(&keys.goal, atlas, &named.defenders)?;
        let neighbours = &politics.neighbours(atlas);
        let plan = WarPlan {
            coalitions: Diplomacy { rules: &rules, politics, neighbours, is_busy: &|_| false }
                .coalitions(named),
            ambition,
            year: keys.year.unwrap_or_else(|| first_free_year(atlas)),
            delay: 0,
            extra_troops: keys.extra_troops,
            strength_factor: keys.strength_factor,
            earlier_wars: 0,
            deadline: None,
        };
        let war = Self::new(rules.clone(), politics.clone(), plan)?;
        Ok(Self { changed_values: changed_values(&all_keys(), scenario.node(), None), ..war })
    }

    /// Each state that is named must have a burg.
    pub fn new(rules: Arc<WarRules>, mut politics: Politics, plan: WarPlan) -> Result<Self> {
        let WarPlan {
            coalitions,
            ambition,
            year,
            delay,
            extra_troops,
            strength_factor,
            earlier_wars,
            deadline,
        } = plan;
        let atlas = &rules.atlas;
        check_counts(&politics)?;
        let theatre = Theatre::new(&rules, &politics, &coalitions);
        let muster = muster(&rules, &mut politics, &coalitions, &theatre);
        let attackers =
            || join(coalitions.named(Side::Attackers).iter().map(|&state| atlas.state_name(state)), "and");
        let has_army = muster.forces.iter().any(|force| force.side == Side::Attackers && !force.is_fleet);
        let can_raise =
            rules.foot_soldiers.is_some() && (rules.options.recruiting || extra_troops.attackers > 0);
        if !has_army && !can_raise {
            return Err(Error::new(format!("{} has no army to attack with", attackers()))
                .hint("allow recruiting, give it extra_troops, or give it a regiment in the generator"));
        }

        let territories = territories(atlas, &politics, &theatre);
        let reach = &theatre.reach(&rules, &muster.transports()).attackers;
        let claims = Claims {
            rules: &rules,
            politics: &politics,
            coalitions: &coalitions,
            theatre: &theatre,
            territories: &territories,
            reach,
        };
        let Some(goal) = claims.goal(ambition) else {
            let target = match ambition {
                Ambition::Burg(burg) => &atlas.burg(burg).name,
                Ambition::Province(province) => &atlas.provinces[province].full_name,
                Ambition::Border | Ambition::Conquest => atlas.state_name(coalitions.leader(Side::Defenders)),
            };
            return Err(no_way(&attackers(), target));
        };
        let mut is_goal = vec![false; theatre.towns.len()];
        goal.burgs.iter().for_each(|&burg| is_goal[burg] = true);
        let is_southern = atlas.is_south_of_equator(atlas.burg(goal.burgs[0]).cell);
        let start = Date::first_of_spring(year, is_southern) + delay;
        let longest = start + rules.options.max_years * DAYS_IN_YEAR;
        Ok(Self {
            start,
            deadline: deadline.map_or(longest, |deadline| deadline.min(longest)),
            changed_values: Vec::new(),
            rules,
            politics,
            coalitions,
            theatre,
            territories,
            goal,
            is_goal,
            muster,
            is_southern,
            strength_factor,
            extra_troops,
            earlier_wars,
        })
    }

    /// The cells of the attackers' goal.
    pub fn claim(&self) -> Vec<CellId> {
        self.goal
            .territories
            .iter()
            .flat_map(|&index| self.territories[index].cells.iter().copied())
            .collect()
    }

    pub fn atlas(&self) -> &Atlas {
        &self.rules.atlas
    }
}

fn no_way(attackers: &str, target: &str) -> Error {
    Error::new(format!(
        "{attackers} has no way to reach {target}: water or neutral states lie between them, and no fleet of the attackers can sail there from one of their ports"
    ))
    .hint("add a state that lies between them to either side, or give the attackers a fleet in the generator")
}

/// Sums of counts within the limit cannot overflow.
pub fn check_counts(politics: &Politics) -> Result<()> {
    match politics.regiments.iter().find(|regiment| regiment.heads() > UNIT_LIMIT) {
        Some(regiment) => {
            let message =
                format!("{} has more units than the limit of {}", regiment.name, thousands(UNIT_LIMIT));
            Err(Error::new(message).hint("make it smaller in the generator"))
        }
        None => Ok(()),
    }
}

pub fn present_year(world: &World) -> i64 {
    (world.year.unwrap_or(1.0) as i64).clamp(-YEAR_LIMIT, YEAR_LIMIT)
}

/// A war that is written into a map leaves the map's year as it was, and the next one must still follow it.
pub fn first_free_year(atlas: &Atlas) -> i64 {
    let present = present_year(&atlas.world);
    atlas.last_peace.filter(|&peace| peace >= present).map_or(present, |peace| peace.min(YEAR_LIMIT) + 1)
}

fn read_states(typed: &BySide<&[Node]>, atlas: &Atlas) -> Result<BySide<Vec<StateId>>> {
    let mut all = Vec::new();
    BySide::try_from_fn(|side| {
        // A state's own name may have a comma in it.
        let split = |item: &Node| match item.comma_separated() {
            parts if parts.len() > 1 && atlas.world.find_state(item).is_err() => parts,
            _ => vec![item.clone()],
        };
        let read = |item: Node| {
            let state = atlas.world.find_state(&item)?;
            let name = atlas.state_name(state);
            if all.contains(&state) {
                return Err(item
                    .error(format!("{name} is named twice"))
                    .hint("a state can be on only one side, once"));
            }
            if atlas.politics.states[state].capital == 0 {
                return Err(item
                    .error(format!("{name} has no burg, and in a war land is held by its burgs"))
                    .hint("give it one in the generator, or choose another state"));
            }
            all.push(state);
            Ok(state)
        };
        typed[side].iter().flat_map(split).map(read).try_collect()
    })
}
