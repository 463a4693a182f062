//! The game's numbers, checked once and laid out so that a combat only has to look them up.

mod counters;
mod doctrine;
mod formation;
mod period;
mod rating;
mod results;

use std::ops::RangeInclusive;

pub use counters::{Counter, Kind, Sort};
pub use doctrine::Doctrine;
pub use formation::{COLUMN_LIMIT, Columns, Formation, ROW_LIMIT};
pub use period::{CUPS, Cup, PERIODS, Period};
pub use rating::{Classes, Rating};
pub use results::{DamageRow, Harm, Results};

use crate::input::{Node, Result, whole_number};

/// A roll, a modifier or a level. The range is wide, but keeps every sum small.
const SMALL: RangeInclusive<i32> = -20..=20;

/// The most that the counterattack roll gains from one modifier.
const ROLL_BONUS: i32 = 5;

pub struct Numbers {
    pub classes: Classes,
    pub promotion: Promotion,
    pub loners: Formation,
    pub c1: Formation,
    pub c2: Formation,
    pub third_round_skipper: i32,
    pub straggle: Straggle,
    pub scatter: Scatter,
    pub adjacent_column: i32,
    pub damaged_target: i32,
    /// By the ship's tons.
    pub damage: [DamageRow; 256],
    pub explosion: Explosion,
    pub aircraft_absent_on: i32,
    pub diligent: Diligent,
    pub counterattack: Counterattack,
    pub grave_sinks_on: i32,
    pub dire_sinks_on: i32,
    /// The scenario's war period. The others are checked, and dropped.
    pub period: Period,
}

pub struct Promotion {
    pub ships: u16,
    pub tons: u16,
    pub best_skipper: i32,
}

pub struct Straggle {
    pub start: i32,
    pub falls_on: i32,
    pub rises_on: i32,
}

pub struct Scatter {
    pub ships_sunk: u16,
    pub straggle: i32,
    pub loners: Formation,
}

pub struct Explosion {
    pub tons: RangeInclusive<u8>,
    pub damage_roll: i32,
    pub results: Results,
}

pub struct Diligent {
    pub crash_dive: i32,
    pub dive_failed: Results,
    pub dive_succeeded: Results,
}

pub struct Counterattack {
    pub later_round: i32,
    pub damaged: i32,
    pub spotted: i32,
    /// By margin. The last row serves every greater margin.
    pub margins: Vec<Results>,
}

impl Numbers {
    pub fn read(node: &Node, war_period: usize) -> Result<Self> {
        let all = node.fields(&[
            "version",
            "rule_sets",
            "classes",
            "promotion",
            "loners",
            "c1",
            "c2",
            "rounds",
            "straggle",
            "scatter",
            "shot",
            "explosion",
            "aircraft",
            "diligent",
            "counterattack",
            "sinks_on",
            "counters",
            "periods",
        ])?;
        let [ships, tons, best_skipper] =
            all.need("promotion")?.exactly(["ships", "tons", "best_skipper"])?;
        let [loner_counters] = all.need("loners")?.exactly(["counters"])?;
        let [third_round_skipper] = all.need("rounds")?.exactly(["third_round_skipper"])?;
        let [start, falls_on, rises_on] = all.need("straggle")?.exactly(["start", "falls_on", "rises_on"])?;
        let [adjacent_column, damaged_target, damage] =
            all.need("shot")?.exactly(["adjacent_column", "damaged_target", "damage"])?;
        let [absent_on] = all.need("aircraft")?.exactly(["absent_on"])?;
        let [grave, dire] = all.need("sinks_on")?.exactly(["grave", "dire"])?;

        let loners = Formation::loners(period::LONER_CUP, loner_counters)?;
        let (c1, c2) = (Formation::convoy(all.need("c1")?)?, Formation::convoy(all.need("c2")?)?);
        let scatter = Scatter::read(all.need("scatter")?)?;
        let formations = [&loners, &c1, &c2, &scatter.loners];
        let period = Period::read(all.need("periods")?, all.need("counters")?, &formations, war_period)?;
        Ok(Self {
            classes: Classes::read(all.need("classes")?)?,
            promotion: Promotion {
                ships: ships.whole(1..=1000)?,
                tons: tons.whole(1..=10_000)?,
                best_skipper: best_skipper.whole(SMALL)?,
            },
            third_round_skipper: third_round_skipper.whole(SMALL)?,
            straggle: Straggle {
                start: start.whole(0..=20)?,
                falls_on: falls_on.whole(SMALL)?,
                rises_on: rises_on.whole(SMALL)?,
            },
            adjacent_column: adjacent_column.whole(SMALL)?,
            damaged_target: damaged_target.whole(SMALL)?,
            damage: results::damage_table(damage)?,
            explosion: Explosion::read(all.need("explosion")?)?,
            aircraft_absent_on: absent_on.whole(SMALL)?,
            diligent: Diligent::read(all.need("diligent")?)?,
            counterattack: Counterattack::read(all.need("counterattack")?)?,
            grave_sinks_on: grave.whole(SMALL)?,
            dire_sinks_on: dire.whole(SMALL)?,
            loners,
            c1,
            c2,
            scatter,
            period,
        })
    }
}

impl Scatter {
    fn read(node: &Node) -> Result<Self> {
        let [ships_sunk, straggle, cup, counters] =
            node.exactly(["ships_sunk", "straggle", "cup", "counters"])?;
        Ok(Self {
            ships_sunk: ships_sunk.whole(0..=1000)?,
            straggle: straggle.whole(SMALL)?,
            loners: Formation::loners(cup.word(CUPS)?, counters)?,
        })
    }
}

impl Explosion {
    fn read(node: &Node) -> Result<Self> {
        let [tons, damage_roll, results] = node.exactly(["tons", "damage_roll", "results"])?;
        Ok(Self {
            tons: spread(tons, 0..=255)?,
            damage_roll: damage_roll.whole(SMALL)?,
            results: Results::read(results)?,
        })
    }
}

impl Diligent {
    fn read(node: &Node) -> Result<Self> {
        let [crash_dive, failed, succeeded] =
            node.exactly(["crash_dive", "dive_failed", "dive_succeeded"])?;
        Ok(Self {
            crash_dive: crash_dive.whole(SMALL)?,
            dive_failed: Results::read(failed)?,
            dive_succeeded: Results::read(succeeded)?,
        })
    }
}

impl Counterattack {
    fn read(node: &Node) -> Result<Self> {
        let [later_round, damaged, spotted, margins] =
            node.exactly(["later_round", "damaged", "spotted", "margins"])?;
        let bonus = |node: &Node| node.whole(-ROLL_BONUS..=ROLL_BONUS);
        Ok(Self {
            later_round: bonus(later_round)?,
            damaged: bonus(damaged)?,
            spotted: bonus(spotted)?,
            margins: Results::by_margin(margins)?,
        })
    }
}

/// One whole number, or a range such as "1-3".
fn spread(node: &Node, allowed: RangeInclusive<u8>) -> Result<RangeInclusive<u8>> {
    let ends =
        node.range_of(whole_number).map(|(low, high)| [low, high].map(|end| node.with_text(end.to_string())));
    let [low, high] =
        ends.as_ref().map_or([node; 2], <[Node; 2]>::each_ref).map(|end| end.whole(allowed.clone()));
    match (low, high) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err(node.refusal().hint(format!(
            "use a whole number from {} to {}, or a rising range such as \"1-3\"",
            allowed.start(),
            allowed.end()
        ))),
    }
}
