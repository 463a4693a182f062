//! The game's numbers, checked once and laid out so that a combat only has to look them up.
//! `rules/convoy.toml` says what each key means.

mod counters;
mod doctrine;
mod formation;
mod period;
mod rating;
mod results;
mod values;

use std::ops::RangeInclusive;

use counters::CounterKeys;
pub use counters::{Counter, CounterRole};
pub use doctrine::Doctrine;
use formation::column_length;
pub use formation::{COLUMN_LIMIT, Columns, Formation, ROW_LIMIT};
pub use period::{Cup, Period};
pub use rating::{Classes, Rating};
pub use results::{DamageRow, DamageTable, Harm, HarmTable};
use results::{damage_table, roll_bonus};
pub use values::{CUPS, PERIODS};
use values::{LONER_CUP, crew_modifier, cup, range, round_count, small};

use crate::input::{Node, Result};
use crate::keys::{keys, read_rules, table, whole};

keys! {
    /// The rules file, as it is written.
    pub struct NumberKeys {
        classes: Classes = Classes::declare(),
        green_crew: CrewModifiers = table(),
        promotion: Promotion = table(),
        loners: LonerKeys = table(),
        c1: Formation = Formation::declare_convoy(),
        c2: Formation = Formation::declare_convoy(),
        rounds: Rounds = table(),
        straggle: Straggle = table(),
        scatter: Scatter = table().map(Scatter::new),
        shot: ShotKeys = table(),
        explosion: Explosion = table(),
        aircraft: AircraftKeys = table(),
        diligent: Diligent = table(),
        counterattack: Counterattack = table(),
        cumulative_damage: CumulativeDamage = table(),
        sinks_on: SinkingKeys = table(),
        counters: Node = table::<CounterKeys>().by_name().unread(),
        periods: Node = Period::declare_all(),
    }

    /// They are 0 for any crew but a green one.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct CrewModifiers {
        hit_roll: i8 = crew_modifier(),
        crash_dive: i8 = crew_modifier(),
        defense: i8 = crew_modifier(),
    }

    #[derive(Clone)]
    pub struct Promotion {
        ships: u16 = whole(1..=1000),
        tons: u16 = whole(1..=10_000),
        best_skipper: i32 = small(),
    }

    pub struct LonerKeys {
        counters: u8 = column_length(),
    }

    #[derive(Clone)]
    pub struct Rounds {
        one_boat: u8 = round_count(),
        pack: u8 = round_count(),
        third_round_skipper: i32 = small(),
        second_round_damaged: i32 = small(),
    }

    #[derive(Clone)]
    pub struct Straggle {
        start: i32 = whole(0..=20),
        falls_on: i32 = small(),
        rises_on: i32 = small(),
    }

    struct ScatterKeys {
        ships_sunk: u16 = whole(0..=1000),
        straggle: i32 = small(),
        cup: usize = cup(),
        counters: u8 = column_length(),
    }

    pub struct ShotKeys {
        adjacent_column: i32 = small(),
        damaged_target: i32 = small(),
        damage: DamageTable = damage_table(),
    }

    #[derive(Clone)]
    pub struct Explosion {
        tons: RangeInclusive<u8> = range(0..=u8::MAX),
        damage_roll: i32 = small(),
        results: HarmTable = HarmTable::declare(),
    }

    pub struct AircraftKeys {
        absent_on: i32 = small(),
    }

    #[derive(Clone)]
    pub struct Diligent {
        crash_dive: i32 = small(),
        dive_failed: HarmTable = HarmTable::declare(),
        dive_succeeded: HarmTable = HarmTable::declare(),
    }

    #[derive(Clone)]
    pub struct Counterattack {
        later_round: i32 = roll_bonus(),
        damaged: i32 = roll_bonus(),
        spotted: i32 = roll_bonus(),
        /// The results by margin. The last row serves every greater margin.
        margins: Vec<HarmTable> = HarmTable::declare_by_margin(),
    }

    #[derive(Clone)]
    pub struct CumulativeDamage {
        counterattack: i32 = roll_bonus(),
        sinks_at: u8 = whole(2..=20),
    }

    pub struct SinkingKeys {
        grave: i32 = small(),
        dire: i32 = small(),
    }
}

impl Promotion {
    /// Whether a boat that survives has its skipper promoted, for what it sank in one combat.
    #[inline(always)]
    pub fn is_earned(&self, skipper: i32, ships: u16, tons: u16) -> bool {
        (skipper <= self.best_skipper) & (ships >= self.ships) & (tons >= self.tons)
    }
}

#[derive(Clone)]
pub struct Scatter {
    pub ships_sunk: u16,
    pub straggle: i32,
    /// What each boat meets once the convoy has scattered.
    pub loners: Formation,
}

impl Scatter {
    fn new(ScatterKeys { ships_sunk, straggle, cup, counters }: ScatterKeys) -> Self {
        Self { ships_sunk, straggle, loners: Formation::loners(cup, counters) }
    }
}

/// The numbers of one war period.
#[derive(Clone)]
pub struct Numbers {
    pub classes: Classes,
    pub green_crew: CrewModifiers,
    pub promotion: Promotion,
    pub loners: Formation,
    pub c1: Formation,
    pub c2: Formation,
    pub rounds: Rounds,
    pub straggle: Straggle,
    pub scatter: Scatter,
    pub adjacent_column: i32,
    pub damaged_target: i32,
    pub damage: DamageTable,
    pub explosion: Explosion,
    pub aircraft_absent_on: i32,
    pub diligent: Diligent,
    pub counterattack: Counterattack,
    pub cumulative_damage: CumulativeDamage,
    pub grave_sinks_on: i32,
    pub dire_sinks_on: i32,
    /// The scenario's war period. The others are checked, and dropped.
    pub period: Period,
}

impl Numbers {
    /// `loners` is the scenario's number of them, if it gives one.
    pub fn read(rules_file: &Node, war_period: usize, loners: Option<u8>) -> Result<Self> {
        let keys: NumberKeys = read_rules(rules_file)?;
        let loners = Formation::loners(LONER_CUP, loners.unwrap_or(keys.loners.counters));
        let formations = [&loners, &keys.c1, &keys.c2, &keys.scatter.loners];
        Ok(Self {
            period: Period::read(&keys.periods, &keys.counters, &formations, war_period)?,
            classes: keys.classes,
            green_crew: keys.green_crew,
            promotion: keys.promotion,
            loners,
            c1: keys.c1,
            c2: keys.c2,
            rounds: keys.rounds,
            straggle: keys.straggle,
            scatter: keys.scatter,
            adjacent_column: keys.shot.adjacent_column,
            damaged_target: keys.shot.damaged_target,
            damage: keys.shot.damage,
            explosion: keys.explosion,
            aircraft_absent_on: keys.aircraft.absent_on,
            diligent: keys.diligent,
            counterattack: keys.counterattack,
            cumulative_damage: keys.cumulative_damage,
            grave_sinks_on: keys.sinks_on.grave,
            dire_sinks_on: keys.sinks_on.dire,
        })
    }
}
