//! Battles on a Fantasy Map Generator world, which is the call's file.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::replay::StoredFight;
use super::{CallContext, setups};
use crate::games::battle::{BattleRecord, BySide};
use crate::input::{Error, Result, argument};
use crate::interop::UNPACKED_LIMIT;
use crate::interop::fmg::{Engagement, MapFile, World};
use crate::text::thousands;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Muster {
    name: String,
    warnings: Vec<String>,
    regiments: Vec<Listed>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    id: String,
    name: String,
    state: String,
    total: u64,
    units: String,
}

/// By their ids, the leads first.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sides {
    attackers: Vec<String>,
    defenders: Vec<String>,
}

fn with_world<T>(context: &CallContext, work: impl FnOnce(&World) -> Result<T>) -> Result<T> {
    let (name, bytes) = context.whole(0, UNPACKED_LIMIT)?;
    work(&World::read(&MapFile::open(name, bytes)?)?)
}

fn engaged<T>(
    context: &CallContext,
    ids: BySide<Vec<String>>,
    work: impl FnOnce(&Engagement) -> Result<T>,
) -> Result<T> {
    let typed = BySide::from_fn(|side| ids[side].iter().map(|id| argument(id, "regiment", id)).collect());
    with_world(context, |world| work(&Engagement::new(world, &typed)?))
}

pub fn regiments((): (), context: &CallContext) -> Result<Muster> {
    with_world(context, |world| {
        let regiments = world.regiments.iter().map(|one| Listed {
            id: one.code(),
            name: one.name.clone(),
            state: one.state_name.clone(),
            total: one.total,
            units: one
                .units
                .iter()
                .filter(|unit| *unit.1 > 0)
                .map(|(kind, &count)| format!("{} {kind}", thousands(count)))
                .join(", "),
        });
        Ok(Muster { name: world.name.clone(), warnings: world.warnings(), regiments: regiments.collect() })
    })
}

pub fn engage(sides: Sides, context: &CallContext) -> Result<Value> {
    engaged(context, BySide::new(sides.attackers, sides.defenders), |engagement| engagement.scenario())
}

/// Gives the map with the battle's result in it.
pub fn apply(fight: StoredFight, context: &CallContext) -> Result<()> {
    let scenario = setups::scenario(&fight.setup, context)?;
    let end = fight.replay(&scenario.game)?.position;
    if fight.outcome_has_changed(scenario.game.metrics(), &end.outcome()) {
        return Err(Error::new("this battle came out otherwise in the version of Sandtable that fought it")
            .hint("undo, and fight it to the end again"));
    }
    let account = end.account();
    let record = account.as_ref().and_then(|account| account.details::<BattleRecord>());
    let record = record.ok_or_else(|| Error::new("only a battle can be fought on a map"))?;
    let ids = BySide::from_fn(|side| {
        let own = &record.sides[side];
        own.regiments.iter().chain(&own.absent).filter_map(|regiment| regiment.id.clone()).collect()
    });
    engaged(context, ids, |engagement| engagement.apply(record)).map(|map| context.host.give(&map))
}
