//! A battle's result in full: its name, its verdict, and what became of each regiment.

use indexmap::IndexMap;
use serde::Serialize;

use super::names::NameAndState;
use super::numbers::Numbers;
use super::roster::Regiment;
use super::setup::Battle;
use super::state::{BattleState, Battlefield, HistoryEntry};
use super::terms::{BattleType, BySide, Ending, Fate, Phase, Side, Verdict, Winner};
use crate::text::capital;

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Serialize)]
pub struct BattleRecord {
    pub name: String,
    #[serde(rename = "type")]
    pub battle_type: BattleType,
    pub winner: Winner,
    pub ending: Ending,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub sides: BySide<SideRecord>,
    pub phases: Vec<PhaseRun>,
}

#[derive(Serialize)]
pub struct SideRecord {
    /// The whole percentage of its heads that it lost.
    pub losses: u8,
    pub morale: f64,
    /// The regiments that took part.
    pub regiments: Vec<RegimentRecord>,
    /// The regiments that did not come in time, at their full numbers.
    pub absent: Vec<RegimentRecord>,
}

#[derive(Serialize)]
pub struct RegimentRecord {
    pub name: String,
    pub state: Option<String>,
    pub id: Option<String>,
    pub fate: Fate,
    /// The count of each kind of unit with which it entered the battle.
    pub entered: IndexMap<String, u64>,
    /// The count of each kind that is left.
    pub survivors: IndexMap<String, u64>,
}

impl RegimentRecord {
    /// `survivors` has a count for each of the regiment's stacks.
    fn new(numbers: &Numbers, regiment: &Regiment, survivors: &[f64]) -> Self {
        let kinds = || regiment.units.iter().map(|&(kind, _)| numbers.roster.kind(kind).name.clone());
        let entered = regiment.units.iter().map(|&(_, count)| count);
        let survivors = survivors.iter().map(|&count| count as u64);
        Self {
            name: regiment.name.clone(),
            state: regiment.state.clone(),
            id: regiment.id.clone(),
            fate: fate(numbers, regiment.heads(), survivors.clone().sum()),
            entered: kinds().zip(entered).collect(),
            survivors: kinds().zip(survivors).collect(),
        }
    }

    pub fn name_and_state(&self) -> NameAndState<'_> {
        (&self.name, self.state.as_deref())
    }

    /// Each kind, with how many entered and how many survive.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        self.entered
            .iter()
            .zip(self.survivors.values())
            .map(|((kind, &entered), &left)| (kind.as_str(), entered, left))
    }
}

/// Adds up a list of kinds: how many units entered, and how many survive.
pub fn totals<'a>(kinds: impl Iterator<Item = (&'a str, u64, u64)>) -> (u64, u64) {
    kinds.fold((0, 0), |(all_entered, all_left), (_, entered, left)| (all_entered + entered, all_left + left))
}

/// Some iterations in a row, in the same phases.
#[derive(Serialize)]
pub struct PhaseRun {
    #[serde(flatten)]
    pub phases: BySide<Phase>,
    pub iterations: u32,
}

impl BattleRecord {
    pub fn new(game: &Battle, state: &BattleState) -> Self {
        let field = state.result_field();
        let (winner, ending) = field.result();
        Self {
            name: name(game, state),
            battle_type: field.battle_type,
            winner,
            ending,
            verdict: verdict(&game.numbers, field),
            sides: BySide::from_fn(|side| SideRecord::new(game, state, side)),
            phases: phase_runs(&field.history),
        }
    }
}

/// A regiment that joins splits a run in the history, and here the parts are put together again.
fn phase_runs(history: &[HistoryEntry]) -> Vec<PhaseRun> {
    let mut runs: Vec<PhaseRun> = Vec::new();
    for entry in history {
        let HistoryEntry::Fought(phases, iterations) = *entry else { continue };
        match runs.last_mut() {
            Some(last) if last.phases == phases => last.iterations += iterations,
            _ => runs.push(PhaseRun { phases, iterations }),
        }
    }
    runs
}

impl SideRecord {
    fn new(game: &Battle, state: &BattleState, side: Side) -> Self {
        let army = &state.result_armies(game)[side];
        let force = &state.result_field().forces[side];
        let absent = force.absent();
        let mut record =
            Self { losses: force.losses(), morale: force.morale, regiments: Vec::new(), absent: Vec::new() };
        for (index, regiment) in army.regiments.iter().enumerate() {
            let (list, counts) = if absent.contains(&index) {
                (&mut record.absent, &army.entered)
            } else {
                (&mut record.regiments, &force.survivors)
            };
            list.push(RegimentRecord::new(&game.numbers, regiment, &counts.all()[army.stacks(index)]));
        }
        record
    }

    /// The ids of those of its regiments that are from a map, whether they came or not.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.regiments.iter().chain(&self.absent).filter_map(|regiment| regiment.id.as_deref())
    }

    /// Each kind, with how many entered and how many survive in all the regiments.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        let mut totals: IndexMap<&str, (u64, u64)> = IndexMap::new();
        for (kind, entered, left) in self.regiments.iter().flat_map(RegimentRecord::kinds) {
            let (all_entered, all_left) = totals.entry(kind).or_default();
            *all_entered += entered;
            *all_left += left;
        }
        totals.into_iter().map(|(kind, (entered, left))| (kind, entered, left))
    }
}

/// The regiments that have been added to a side since the battle ended. They are no part of its record.
pub fn added_after_the_end(game: &Battle, state: &BattleState, side: Side) -> Vec<RegimentRecord> {
    let army = &state.armies(game)[side];
    let added = state.result_armies(game)[side].regiments.len()..army.regiments.len();
    let at_full_numbers = |index: usize| {
        RegimentRecord::new(&game.numbers, &army.regiments[index], &army.entered.all()[army.stacks(index)])
    };
    added.map(at_full_numbers).collect()
}

/// Grades the battle by the defenders' part of both sides' losses.
#[inline(always)]
pub fn verdict(numbers: &Numbers, field: &Battlefield) -> Verdict {
    // Each side's losses as a fraction, so that the part takes one division and is exact on a threshold.
    let BySide { attackers: (attackers_lost, attackers_had), defenders: (defenders_lost, defenders_had) } =
        BySide::from_fn(|side| {
            let force = &field.forces[side];
            if numbers.verdict.by_nominal_losses {
                (force.nominal_loss, 1.0)
            } else {
                (force.dead(), force.entered)
            }
        });
    if attackers_lost + defenders_lost == 0.0 {
        return Verdict::Standoff;
    }
    let minor = numbers.verdict.minor;
    if attackers_lost / attackers_had < minor && defenders_lost / defenders_had < minor {
        return Verdict::MinorSkirmishes;
    }
    let (attackers, defenders) = (attackers_lost * defenders_had, defenders_lost * attackers_had);
    let share = defenders / (attackers + defenders);
    let grade = numbers.verdict.shares.iter().position(|&least| share > least);
    grade.map_or(Verdict::DefendersFlawless, |grade| Verdict::ALL[grade])
}

/// Grades a regiment by the share of its heads that it lost.
pub fn fate(numbers: &Numbers, entered: u64, survivors: u64) -> Fate {
    if survivors == 0 {
        return Fate::Annihilated;
    }
    let lost = (entered - survivors) as f64 / entered as f64;
    // The thresholds start at the fate after annihilation.
    let grade = numbers.fates.iter().position(|&least| lost > least);
    grade.map_or(Fate::Unscathed, |grade| Fate::ALL[1 + grade])
}

/// The game master's name for the battle, or else one made from its type and place.
pub fn name(game: &Battle, state: &BattleState) -> String {
    let Battlefield { battle_type, is_dogfight, .. } = *state.result_field();
    match (&state.name, state.place.as_ref().or(game.options.place.as_ref())) {
        (Some(name), _) => name.clone(),
        (None, None) => capital(battle_type.noun()),
        (None, Some(place)) => match battle_type {
            BattleType::Field => format!("Battle of {place}"),
            BattleType::Naval => format!("Naval Battle of {place}"),
            BattleType::Siege => format!("Siege of {place}"),
            BattleType::Ambush => format!("{place} Ambush"),
            BattleType::Landing => format!("{place} Landing"),
            BattleType::Air if is_dogfight => format!("{place} Dogfight"),
            BattleType::Air => format!("{place} Air Battle"),
        },
    }
}
