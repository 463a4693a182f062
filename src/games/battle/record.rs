//! A battle's result in full: its name, its verdict, and what became of each regiment.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::numbers::Numbers;
use super::roster::Regiment;
use super::setup::Battle;
use super::state::{Field, Passage, State};
use super::terms::{BattleType, BySide, Ending, Fate, Phase, Side, Verdict, Winner};
use crate::text::capital;

/// Its JSON is a promise: add, but never rename or remove.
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
    pub phases: Vec<Stretch>,
}

#[derive(Serialize)]
pub struct SideRecord {
    /// The whole percentage of its heads that it lost.
    pub losses: u8,
    pub morale: f64,
    /// Those that took part.
    pub regiments: Vec<RegimentRecord>,
    /// Those that did not come in time, as they stand.
    pub absent: Vec<RegimentRecord>,
}

#[derive(Serialize)]
pub struct RegimentRecord {
    pub name: String,
    pub state: Option<String>,
    pub id: Option<String>,
    pub fate: Fate,
    /// Both by kind.
    pub entered: IndexMap<String, u64>,
    pub survivors: IndexMap<String, u64>,
}

impl RegimentRecord {
    /// Each kind, with how many entered and how many survive.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        self.entered
            .iter()
            .zip(self.survivors.values())
            .map(|((kind, &entered), &left)| (kind.as_str(), entered, left))
    }
}

/// Some iterations in a row, in the same phases.
#[derive(Serialize)]
pub struct Stretch {
    #[serde(flatten)]
    pub phases: BySide<Phase>,
    pub iterations: u32,
}

impl BattleRecord {
    pub fn new(game: &Battle, state: &State) -> Self {
        let field = &state.field;
        let (winner, ending) = field.result();
        let stretches = field.history.iter().filter_map(|passage| match *passage {
            Passage::Fought(phases, iterations) => Some(Stretch { phases, iterations }),
            Passage::Joined(..) => None,
        });
        let joined = |a: Stretch, b: Stretch| match a.phases == b.phases {
            true => Ok(Stretch { iterations: a.iterations + b.iterations, ..a }),
            false => Err((a, b)),
        };
        Self {
            name: name(game, state),
            battle_type: field.battle_type,
            winner,
            ending,
            verdict: verdict(&game.numbers, field),
            sides: BySide::from_fn(|side| SideRecord::new(game, state, side)),
            phases: stretches.coalesce(joined).collect(),
        }
    }
}

impl SideRecord {
    fn new(game: &Battle, state: &State, side: Side) -> Self {
        let (army, force) = (&state.armies(game)[side], &state.field.forces[side]);
        let waiting = force.absent();
        let (present, absent): (Vec<_>, Vec<_>) =
            army.regiments.iter().enumerate().partition(|(number, _)| !waiting.contains(number));
        let record = |(number, regiment): (usize, &Regiment)| {
            let kinds = || regiment.units.iter().map(|unit| game.numbers.roster.kind(unit.0).name.clone());
            let counts = if waiting.contains(&number) { &army.entered } else { &force.survivors };
            let survivors = counts.all()[army.stacks(number)].iter().map(|&left| left as u64);
            RegimentRecord {
                name: regiment.name.clone(),
                state: regiment.state.clone(),
                id: regiment.id.clone(),
                fate: fate(&game.numbers, regiment.heads(), survivors.clone().sum()),
                entered: kinds().zip(regiment.units.iter().map(|unit| unit.1)).collect(),
                survivors: kinds().zip(survivors).collect(),
            }
        };
        Self {
            losses: force.losses(),
            morale: force.morale,
            regiments: present.into_iter().map(record).collect(),
            absent: absent.into_iter().map(record).collect(),
        }
    }

    /// Each kind, with how many entered and how many survive in all the regiments.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        let mut totals: IndexMap<&str, (u64, u64)> = IndexMap::new();
        for (kind, entered, left) in self.regiments.iter().flat_map(RegimentRecord::kinds) {
            let total = totals.entry(kind).or_default();
            *total = (total.0 + entered, total.1 + left);
        }
        totals.into_iter().map(|(kind, (entered, left))| (kind, entered, left))
    }
}

#[inline(always)]
pub fn verdict(numbers: &Numbers, field: &Field) -> Verdict {
    let BySide { attackers, defenders } = BySide::from_fn(|side| field.forces[side].nominal_loss);
    if attackers + defenders == 0.0 {
        return Verdict::Standoff;
    }
    if attackers.max(defenders) < numbers.verdict.minor {
        return Verdict::MinorSkirmishes;
    }
    let share = defenders / (attackers + defenders);
    let grade = numbers.verdict.shares.iter().position(|&least| share > least);
    grade.map_or(Verdict::DefendersFlawless, |grade| Verdict::ALL[grade])
}

pub fn fate(numbers: &Numbers, entered: u64, survivors: u64) -> Fate {
    if survivors == 0 {
        return Fate::Annihilated;
    }
    let lost = (entered - survivors) as f64 / entered as f64;
    numbers.fates.iter().position(|&least| lost > least).map_or(Fate::Unscathed, |grade| Fate::ALL[1 + grade])
}

pub fn name(game: &Battle, state: &State) -> String {
    let battle_type = state.field.battle_type;
    match (&state.name, state.place.as_ref().or(game.options.place.as_ref())) {
        (Some(name), _) => name.clone(),
        (None, None) => capital(battle_type.noun()),
        (None, Some(place)) => match battle_type {
            BattleType::Field => format!("Battle of {place}"),
            BattleType::Naval => format!("Naval Battle of {place}"),
            BattleType::Siege => format!("Siege of {place}"),
            BattleType::Ambush => format!("{place} Ambush"),
            BattleType::Landing => format!("{place} Landing"),
            BattleType::Air if state.field.is_dogfight => format!("{place} Dogfight"),
            BattleType::Air => format!("{place} Air Battle"),
        },
    }
}
