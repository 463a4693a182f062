//! Many years of a world: the wars that its states begin, and the peace between them.
//!
//! A state is in one war at a time, and a war touches only its own states. So wars that overlap in time are
//! independent, and each is fought to its end as soon as it is declared.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::calendar::{DAYS_IN_YEAR, Date, YEAR_LIMIT};
use super::coalition::{Coalitions, Diplomacy};
use super::goal::Ambition;
use super::options::CommonWarKeys;
use super::record::{Chronicle, WarRecord};
use super::rules::WarRules;
use super::setup::{War, WarPlan, first_free_year, present_year};
use super::situation::Situation;
use super::troops::Troops;
use crate::dice::Dice;
use crate::game::{Game, Line};
use crate::games::battle::{BySide, Side};
use crate::input::{Fields, Node, Result};
use crate::keys::{Key, Keys, keys, whole};
use crate::sorting::SharedSort;
use crate::world::{LoadedMap, Politics, Relation, StateId};

const HISTORY_YEARS_LIMIT: i64 = 1000;

/// A war begins within so many days of the start of spring.
const LATEST_START: f64 = 100.0;

/// No war is begun with less time than this before the history ends.
const FEWEST_DAYS: i64 = 180;

const FOLLOWS_ON: &str =
    "This map has wars from Sandtable already, so these follow them. The key `year` dates them otherwise.";

/// The generator's expansionism is about this for an ordinary state.
const USUAL_EXPANSIONISM: f64 = 2.0;

/// Neighbours move along this scale in peace.
const COOLING: [Relation; 4] = [Relation::Rival, Relation::Suspicion, Relation::Neutral, Relation::Friendly];

keys! {
    pub struct HistoryKeys {
        /// How many years it lasts.
        years: i64 = whole(1..=HISTORY_YEARS_LIMIT).default(50).on_main_form(),
        /// Its first year. If that is left out, it ends at the start of the map's own year, or follows the wars that Sandtable has written.
        year: Option<i64> = whole(-YEAR_LIMIT..=YEAR_LIMIT).optional().otherwise("usual").label("First year"),
    }
}

pub fn history_keys() -> Vec<Key> {
    [HistoryKeys::keys(), CommonWarKeys::keys()].concat()
}

pub struct History {
    pub chronicle: Chronicle,
    pub start: Date,
    pub end: Date,
    pub notes: Vec<String>,
}

struct HistoryRun<'a, D> {
    rules: Arc<WarRules>,
    world: Politics,
    dice: &'a mut D,
    end: Date,
    wars: Vec<WarRecord>,
    /// By state, when its last war ended.
    peace: Vec<Option<Date>>,
    /// By each two leaders, the lower first: when each of their wars ended.
    feuds: HashMap<(StateId, StateId), Vec<Date>>,
    /// By regiment, the units that it is brought back to in peace, for each of its state's people.
    peace_strengths: Vec<Vec<(String, f64)>>,
    /// For each state, the others that it could reach by sea. It is worked out again when borders change.
    overseas: Option<Vec<Vec<StateId>>>,
    /// In a history of the past, the states that the map has at war. They must live to see that.
    later_enemies: Vec<(StateId, StateId)>,
}

impl History {
    /// `progress` is told the share that is done.
    pub fn run(
        keys: Fields,
        numbers: &Node,
        map: Arc<LoadedMap>,
        dice: &mut impl Dice,
        progress: &dyn Fn(f64),
    ) -> Result<Self> {
        let HistoryKeys { years, year } = HistoryKeys::from_fields(keys)?;
        let rules = Arc::new(WarRules::new(map.clone(), numbers, CommonWarKeys::from_fields(keys)?)?);
        let (atlas, mut notes) = (rules.atlas.clone(), rules.notes());
        super::setup::check_counts(&atlas.politics)?;
        let follows_on = year.is_none() && atlas.last_peace.is_some();
        notes.extend(follows_on.then(|| FOLLOWS_ON.to_owned()));
        let present = present_year(&atlas.world);
        let first_year = year.unwrap_or(if follows_on { first_free_year(&atlas) } else { present - years });
        let pairs = atlas.politics.living().collect_vec().into_iter().tuple_combinations();
        let is_still_to_come = |&(one, other): &(StateId, StateId)| {
            first_year + years <= present && atlas.politics.relation(one, other) == Relation::Enemy
        };
        let mut run = HistoryRun {
            world: atlas.politics.clone(),
            end: Date::new_year(first_year + years),
            wars: Vec::new(),
            peace: vec![None; atlas.states.len()],
            feuds: HashMap::new(),
            peace_strengths: Vec::new(),
            overseas: None,
            later_enemies: pairs.filter(is_still_to_come).collect(),
            rules,
            dice,
        };
        run.note_peace_strengths();
        run.relate_later_enemies(Relation::Rival);
        for year in first_year..first_year + years {
            run.recover(year);
            run.begin_wars(year);
            progress((year + 1 - first_year) as f64 / years as f64);
        }
        run.relate_later_enemies(Relation::Enemy);
        let HistoryRun { mut wars, world: after, end, .. } = run;
        wars.shared_sort_by_key(|war| war.end);
        Ok(Self {
            chronicle: Chronicle { map, atlas, wars, after },
            start: Date::new_year(first_year),
            end,
            notes,
        })
    }
}

impl<D: Dice> HistoryRun<'_, D> {
    fn is_at_war(&self, state: StateId, year: i64) -> bool {
        self.peace[state].is_some_and(|peace| peace.year() >= year)
    }

    fn relate_later_enemies(&mut self, relation: Relation) {
        self.later_enemies.iter().for_each(|&(one, other)| self.world.set_relation(one, other, relation));
    }

    /// Whether a war has time to be fought, and cannot put an end to a state that is at war later.
    fn fits(&self, war: &War) -> bool {
        let defender = war.coalitions.leader(Side::Defenders);
        let must_live = self.later_enemies.iter().any(|&(one, other)| [one, other].contains(&defender));
        war.start + FEWEST_DAYS < self.end && !(must_live && war.is_goal[self.world.states[defender].capital])
    }

    /// Notes those of the regiments that are new.
    fn note_peace_strengths(&mut self) {
        let people = self.world.people(&self.rules.atlas);
        for regiment in &self.world.regiments[self.peace_strengths.len()..] {
            let per_head = |(kind, &count): (&String, &u64)| {
                (kind.clone(), count as f64 / people[regiment.state].max(1.0))
            };
            self.peace_strengths.push(regiment.units.iter().map(per_head).collect());
        }
    }

    /// In a year of peace, regiments go back to their bases and fill their ranks, and feelings change.
    fn recover(&mut self, year: i64) {
        let (atlas, rule) = (&self.rules.atlas, &self.rules.numbers.history);
        let people = self.world.people(atlas);
        for index in 0..self.world.regiments.len() {
            let state = self.world.regiments[index].state;
            if self.peace[state].is_none() || self.is_at_war(state, year) {
                continue;
            }
            let regiment = &mut self.world.regiments[index];
            regiment.position = regiment.base;
            for (kind, per_head) in
                self.peace_strengths[index].iter().filter(|_| self.rules.options.recruiting)
            {
                let count = regiment.units.entry(kind.clone()).or_default();
                let missing = ((per_head * people[state]).round() - *count as f64).max(0.0);
                *count += (missing * rule.recovery).ceil() as u64;
            }
        }
        let neighbours = self.world.neighbours(atlas);
        for (state, other) in self.world.living().collect_vec().into_iter().tuple_combinations() {
            let Some(step) =
                COOLING.iter().position(|&relation| relation == self.world.relation(state, other))
            else {
                continue;
            };
            if self.is_at_war(state, year) || self.is_at_war(other, year) {
                continue;
            }
            if step < 2 && self.dice.chance(rule.cooling) {
                self.world.set_relation(state, other, COOLING[step + 1]);
            } else if step > 0 && neighbours[state].contains(&other) && self.dice.chance(rule.souring) {
                self.world.set_relation(state, other, COOLING[step - 1]);
            }
        }
    }

    /// The states take their turns from a random one, so that none always has the first chance.
    fn begin_wars(&mut self, year: i64) {
        let mut states =
            self.world.living().filter(|&state| self.world.states[state].capital != 0).collect_vec();
        let first = (self.dice.fraction() * states.len() as f64) as usize;
        states.rotate_left(first);
        let mut neighbours = self.world.neighbours(&self.rules.atlas);
        for attacker in states {
            let has_rested = self.peace[attacker]
                .is_none_or(|peace| peace.year() + self.rules.numbers.history.rest_years < year);
            if has_rested
                && self.world.is_living(attacker)
                && let Some(plan) = self.plan(attacker, year, &neighbours)
                && let Ok(war) = War::new(self.rules.clone(), self.world.clone(), plan)
                && self.fits(&war)
            {
                self.fight(&war);
                neighbours = self.world.neighbours(&self.rules.atlas);
            }
        }
    }

    /// The states that have a port near one of its own, if it has a fleet.
    fn across_the_water(&mut self, state: StateId) -> Vec<StateId> {
        let (rules, world) = (&self.rules, &self.world);
        let overseas = self.overseas.get_or_insert_with(|| {
            let ports = rules.atlas.burg_ids().filter_map(|burg| {
                Some((world.burg_owner(&rules.atlas, burg), rules.atlas.burg(burg).haven?))
            });
            let mut near = vec![Vec::new(); world.states.len()];
            for ((one, from), (other, to)) in ports.collect_vec().into_iter().tuple_combinations() {
                let is_near = rules.miles(from, to) <= rules.numbers.history.overseas_miles
                    && rules.sea().connects(from, to);
                if is_near && one != other && !near[one].contains(&other) {
                    near[one].push(other);
                    near[other].push(one);
                }
            }
            near
        });
        let has_fleet = world.regiments_of(state).any(|regiment| regiment.is_fleet && regiment.heads() > 0);
        if has_fleet { overseas[state].clone() } else { Vec::new() }
    }

    /// The war that a state begins this year, if any.
    fn plan(&mut self, attacker: StateId, year: i64, neighbours: &[Vec<StateId>]) -> Option<WarPlan> {
        let rules = self.rules.clone();
        let rule = &rules.numbers.history;
        let expansionism_factor = (rules.atlas.states[attacker].expansionism / USUAL_EXPANSIONISM).sqrt();
        let within_reach = neighbours[attacker]
            .iter()
            .copied()
            .chain(self.across_the_water(attacker))
            .unique()
            .collect_vec();
        for defender in within_reach {
            let feud = self
                .feuds
                .get(&(attacker.min(defender), attacker.max(defender)))
                .map_or(&[][..], Vec::as_slice);
            let (has_truce, earlier_wars) =
                (feud.last().is_some_and(|peace| peace.year() + rule.truce_years >= year), feud.len());
            if self.world.states[defender].capital == 0 || has_truce || self.is_at_war(defender, year) {
                continue;
            }
            let distance = if neighbours[attacker].contains(&defender) { 1.0 } else { rule.overseas };
            let even_chance =
                rule.chances.of(self.world.relation(attacker, defender)) * distance * expansionism_factor;
            // The odds take some working out, so that is done only for a roll that the best odds would pass.
            let roll = self.dice.fraction();
            if roll >= even_chance * rule.most_odds {
                continue;
            }
            let is_busy = &|state| self.is_at_war(state, year);
            let diplomacy = Diplomacy { rules: &rules, politics: &self.world, neighbours, is_busy };
            let coalitions = diplomacy.coalitions(BySide::new(vec![attacker], vec![defender]));
            let odds = self.strength(&coalitions, Side::Attackers)
                / self.strength(&coalitions, Side::Defenders).max(1.0);
            if odds >= rule.least_odds && roll < even_chance * odds {
                let is_conquest = odds >= rule.conquest_odds && self.dice.chance(rule.conquest);
                return Some(WarPlan {
                    coalitions,
                    ambition: if is_conquest { Ambition::Conquest } else { Ambition::Border },
                    year,
                    delay: (self.dice.fraction() * LATEST_START) as i64,
                    extra_troops: BySide::default(),
                    strength_factor: BySide::new(1.0, 1.0),
                    earlier_wars,
                    deadline: Some(self.end + -1),
                });
            }
        }
        None
    }

    /// Of its armies.
    fn strength(&self, coalitions: &Coalitions, side: Side) -> f64 {
        let regiments = coalitions.states[side].iter().flat_map(|&state| self.world.regiments_of(state));
        regiments
            .filter(|regiment| !regiment.is_fleet)
            .map(|regiment| Troops::of_regiment(&self.rules, 0, regiment).strength())
            .sum()
    }

    fn fight(&mut self, war: &War) {
        // The record is kept only for a war with a log, though nobody reads this one.
        let log = &mut |_: Line| {};
        let mut state = war.start(self.dice, log);
        while !war.is_over(&state) {
            war.step(&mut state, self.dice, log);
        }
        let employers = self.world.regiments.iter().map(|regiment| regiment.state).collect_vec();
        let record = Situation { war, state: &state }.conclude(&mut self.world);
        // The regiments of a state that is gone are kept up no further by the one that took them over.
        for (index, &employer) in employers.iter().enumerate() {
            if self.world.regiments[index].state != employer {
                self.peace_strengths[index].clear();
            }
        }
        self.note_peace_strengths();
        war.coalitions.all().into_iter().for_each(|state| self.peace[state] = Some(record.end));
        let [attacker, defender] = Side::ALL.map(|side| war.coalitions.leader(side));
        self.feuds.entry((attacker.min(defender), attacker.max(defender))).or_default().push(record.end);
        self.overseas.take_if(|_| record.treaty.as_ref().is_some_and(|treaty| !treaty.transfers.is_empty()));
        self.wars.push(record);
    }
}

impl History {
    pub fn years(&self) -> i64 {
        (self.end - self.start) / DAYS_IN_YEAR
    }
}
