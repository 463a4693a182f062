//! The app's calls that show a map's world, and change it by hand. The map is each call's first file.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::forms::{Choices, Form};
use super::maps::load_map;
use super::{CallContext, field};
use crate::games::war::{self, history_keys};
use crate::input::{Error, FILE_LIMIT, Result};
use crate::interop::fmg::{MapChanges, losses_in};
use crate::report::war::{StateFigures, political_map, states};
use crate::report::{Block, html};
use crate::scenario::SAMPLE_MAP;
use crate::sorting::{SharedSort, SharedSorted};
use crate::text::{fold, thousands};
use crate::world::{Atlas, BurgId, LoadedMap, StateId};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorldView {
    /// A stored war or history has that of the map which it was fought on.
    checksum: u32,
    /// As HTML. Each state's land has its id as `data-state`.
    map: String,
    /// The table of the states, as HTML.
    report: String,
    states: Vec<StateView>,
    /// All of these two, each with its state.
    burgs: Choices,
    provinces: Choices,
    war_form: Form,
    history_form: Form,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StateView {
    id: StateId,
    name: String,
    /// How a set-up names it.
    reference: Value,
    about: String,
    /// Its provinces and burgs, as goals of a war.
    goals: Choices,
}

/// Gives the host the sample map.
pub fn sample((): (), context: &CallContext) -> Result<()> {
    context.host.give(SAMPLE_MAP.as_bytes());
    Ok(())
}

/// The call's map, if it is the one that has this checksum.
pub fn same_map(checksum: Option<u32>, context: &CallContext) -> Result<Arc<LoadedMap>> {
    let map = load_map(context)?;
    if checksum.is_some_and(|checksum| checksum != map.checksum()) {
        return Err(Error::new("this was fought on another map").hint("open that map again"));
    }
    Ok(map)
}

/// A drawing of a world, at a width that the app has asked for.
pub fn drawing_width(asked: f64) -> f64 {
    asked.clamp(280.0, 1200.0)
}

/// In the order of their names, each with a state.
pub fn burg_choices(atlas: &Atlas, burgs: impl Iterator<Item = (BurgId, StateId)>) -> Choices {
    let references = atlas.burg_references();
    let choice = |(burg, state): (BurgId, StateId)| {
        let state = if state == 0 { "no state" } else { atlas.state_name(state) };
        (references[&burg].clone(), format!("{} ({state})", atlas.burg(burg).name))
    };
    in_order(burgs.map(choice).collect())
}

fn provinces_of(atlas: &Atlas, state: StateId) -> impl Iterator<Item = &String> {
    let ids = atlas.politics.cells_of(state).map(|cell| atlas.politics.provinces[cell]).filter(|&id| id != 0);
    ids.unique().map(|id| &atlas.provinces[id].full_name)
}

fn goals_in(atlas: &Atlas, state: StateId, references: &HashMap<BurgId, String>) -> Choices {
    let provinces = provinces_of(atlas, state).map(|name| (name.clone(), name.clone()));
    let burgs = atlas
        .politics
        .burgs_of(atlas, state)
        .map(|burg| (references[&burg].clone(), atlas.burg(burg).name.clone()));
    in_order(provinces.chain(burgs).collect())
}

/// By their labels, and each value once.
fn in_order(mut choices: Choices) -> Choices {
    choices.shared_sort_by_key(|(_, label)| fold(label));
    choices.into_iter().unique_by(|(value, _)| value.clone()).collect()
}

pub fn view(width: f64, context: &CallContext) -> Result<WorldView> {
    let map = load_map(context)?;
    let atlas = map.atlas()?;
    let references = atlas.burg_references();
    let state = |figures: &StateFigures| StateView {
        id: figures.id,
        name: figures.name.to_owned(),
        reference: atlas.world.state_reference(figures.id),
        about: format!("{} troops. {}", thousands(figures.troops), figures.in_words(atlas)),
        goals: goals_in(atlas, figures.id, &references),
    };
    let provinces = atlas.politics.living().flat_map(|state| {
        provinces_of(atlas, state)
            .map(move |name| (name.clone(), format!("{name} ({})", atlas.state_name(state))))
    });
    Ok(WorldView {
        checksum: map.checksum(),
        map: html::fragment(&[Block::WorldMap(political_map(atlas, drawing_width(width)).into())]),
        report: html::fragment(&states(atlas, None).blocks),
        states: StateFigures::all(atlas)
            .iter()
            .map(state)
            .shared_sorted_by_cached_key(|state| fold(&state.name))
            .collect(),
        burgs: burg_choices(
            atlas,
            atlas.burg_ids().map(|burg| (burg, atlas.politics.burg_owner(atlas, burg))),
        ),
        provinces: in_order(provinces.collect()),
        war_form: Form::of(&war::KIND.keys),
        history_form: Form::of(&history_keys()),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ChangeByHand {
    Move {
        regiment: String,
        place: String,
    },
    Give {
        burg: String,
        state: String,
    },
    Losses {
        regiment: String,
        losses: String,
    },
    /// They are in the call's second file.
    ListedLosses,
}

/// Gives the host the changed map, and answers with what has been done.
pub fn change(change: ChangeByHand, context: &CallContext) -> Result<Vec<String>> {
    let mut changes = MapChanges::new(load_map(context)?)?;
    match change {
        ChangeByHand::Move { regiment, place } => {
            changes.move_regiment(&field("regiment", &regiment), &field("place", &place))?
        }
        ChangeByHand::Give { burg, state } => {
            changes.give_burg(&field("burg", &burg), &field("state", &state))?
        }
        ChangeByHand::Losses { regiment, losses } => {
            changes.take_losses(&field("regiment", &regiment), &field("losses", &losses))?
        }
        ChangeByHand::ListedLosses => {
            let listed = losses_in(context.text(1, FILE_LIMIT)?.normalized())?;
            listed.iter().try_for_each(|(regiment, losses)| changes.take_losses(regiment, losses))?;
        }
    }
    context.host.give(&changes.write()?);
    Ok(changes.news)
}
