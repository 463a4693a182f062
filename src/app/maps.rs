//! The app's calls for battles on a Fantasy Map Generator map. The map is each call's first file.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::replay::replay;
use super::stored_fight::StoredFight;
use super::{CallContext, setups};
use crate::games::battle::{BattleRecord, BySide, Side};
use crate::input::{Error, FileKind, Result, UNPACKED_LIMIT};
use crate::interop::fmg::{MapBattle, battle_record};
use crate::text::thousands;
use crate::world::LoadedMap;
use crate::world::MapRegiment;

/// A map's name and its regiments, for the user to choose from.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapRegiments {
    name: String,
    warnings: Vec<String>,
    has_changed_line_ends: bool,
    regiments: Vec<ListedRegiment>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedRegiment {
    id: String,
    name: String,
    state: String,
    total: u64,
    units: String,
}

/// The ids of each side's regiments, with its lead first.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChosenRegiments {
    attackers: Vec<String>,
    defenders: Vec<String>,
}

/// The regiments of a battle whose result can be written into the map.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RegimentsInBattle {
    /// The ids of the map's own.
    on_map: Vec<String>,
    /// The names of the others, whose survivors are not written.
    made_up: Vec<String>,
}

/// The call's map, from the cache if it has been read before.
pub fn load_map(context: &CallContext) -> Result<Arc<LoadedMap>> {
    context.host.cache().maps.get_or_build(context.files_key(), || {
        context.check_kind(0, FileKind::Map)?;
        let (name, bytes) = context.read_bytes(0, UNPACKED_LIMIT)?;
        LoadedMap::read(name, bytes).map(Arc::new)
    })
}

/// Lists the map's regiments.
pub fn regiments((): (), context: &CallContext) -> Result<MapRegiments> {
    let map = load_map(context)?;
    Ok(MapRegiments {
        name: map.world().name.clone(),
        warnings: map.warnings().into_iter().map(|warning| warning.message).collect(),
        has_changed_line_ends: map.has_changed_line_ends(),
        regiments: map.world().regiments.iter().map(ListedRegiment::new).collect(),
    })
}

impl ListedRegiment {
    fn new(regiment: &MapRegiment) -> Self {
        let mut units = regiment.fielded_units().map(|(kind, count)| format!("{} {kind}", thousands(count)));
        Self {
            id: regiment.code(),
            name: regiment.name.clone(),
            state: regiment.state_name.clone(),
            total: regiment.total,
            units: units.join(", "),
        }
    }
}

/// Gives the scenario of a battle between the chosen regiments.
pub fn engage(sides: ChosenRegiments, context: &CallContext) -> Result<Value> {
    let sides = BySide::new(sides.attackers, sides.defenders);
    MapBattle::from_names(load_map(context)?, &sides)?.scenario_json()
}

/// Refuses a battle whose result could not be written into the map. Only the map's contents decide that.
pub fn check_writable(fight: StoredFight, context: &CallContext) -> Result<RegimentsInBattle> {
    let scenario = setups::scenario(&fight.setup, context)?;
    let account = replay(&fight, &scenario.game, context.host.cache())?.position.account();
    let record = battle_record(account.as_ref())?;
    if let Some(side) = Side::ALL.into_iter().find(|&side| record.sides[side].ids().next().is_none()) {
        return Err(Error::new(format!("none of the {side} is from this map")));
    }
    MapBattle::from_record(load_map(context)?, record)?.check_record(record)?;

    let sides = Side::ALL.map(|side| &record.sides[side]);
    let everyone = sides.iter().flat_map(|side| side.regiments.iter().chain(&side.absent));
    let (on_map, made_up) =
        everyone.map(|regiment| regiment.id.clone().ok_or_else(|| regiment.name.clone())).partition_result();
    Ok(RegimentsInBattle { on_map, made_up })
}

/// Gives the host the map with its line ends restored.
pub fn repair((): (), context: &CallContext) -> Result<()> {
    context.host.give(&load_map(context)?.repaired());
    Ok(())
}

/// Replays a battle, and gives the host the map with the result written into it.
pub fn apply(fight: StoredFight, context: &CallContext) -> Result<()> {
    with_result(&fight, context, |battle, record| {
        context.host.give(&battle.write_result(record)?);
        Ok(())
    })
}

/// The same, with the winners on the battlefield. It answers with what they have done there.
pub fn apply_and_take_the_field(fight: StoredFight, context: &CallContext) -> Result<Vec<String>> {
    with_result(&fight, context, |battle, record| {
        let changes = battle.with_field_taken(record)?;
        context.host.give(&changes.write()?);
        Ok(changes.news)
    })
}

fn with_result<T>(
    fight: &StoredFight,
    context: &CallContext,
    write: impl FnOnce(MapBattle, &BattleRecord) -> Result<T>,
) -> Result<T> {
    let scenario = setups::scenario(&fight.setup, context)?;
    let end = replay(fight, &scenario.game, context.host.cache())?.position;
    if fight.outcome_has_changed(scenario.game.metrics(), &end.outcome()) {
        return Err(Error::new(
            "this battle had a different result in the version of Sandtable that fought it",
        )
        .hint("undo, and fight it to the end again"));
    }
    let account = end.account();
    let record = battle_record(account.as_ref())?;
    write(MapBattle::from_record(load_map(context)?, record)?, record)
}
