//! What the app shows of a war, beyond what it shows of any fight.

use std::collections::HashMap;

use serde::Serialize;

use super::forms::Choices;
use super::world::{burg_choices, drawing_width};
use crate::game::TextGrid;
use crate::games::war::{Chronicle, ForceMark};
use crate::report::war::campaign_map;
use crate::report::{Block, html};
use crate::text::{count, thousands};
use crate::world::Atlas;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WarView {
    title: String,
    notes: Vec<String>,
    /// For the app to store with the fight.
    checksum: u32,
    /// These two are HTML.
    map: String,
    figures: String,
    /// What an order may name.
    forces: Choices,
    burgs: Choices,
}

impl WarView {
    pub fn new(chronicle: &Chronicle, screen: Vec<TextGrid>, notes: Vec<String>, width: f64) -> Self {
        let (atlas, war) = (&*chronicle.atlas, &chronicle.wars[0]);
        let occupiers: HashMap<_, _> =
            war.record.occupations.iter().map(|&(_, burg, holder)| (burg, holder)).collect();
        let holder = |burg| {
            (burg, occupiers.get(&burg).copied().unwrap_or_else(|| atlas.politics.burg_owner(atlas, burg)))
        };
        let at_war =
            atlas.burg_ids().map(holder).filter(|&(_, state)| war.coalitions.side_of(state).is_some());
        Self {
            title: format!("The {}", war.name),
            notes,
            checksum: chronicle.map.checksum(),
            map: html::fragment(&[Block::WorldMap(
                campaign_map(atlas, war, &chronicle.after, drawing_width(width)).into(),
            )]),
            figures: html::fragment(&Vec::from_iter(screen.into_iter().map(Block::Grid))),
            forces: war.forces.iter().map(|force| force_choice(atlas, force)).collect(),
            burgs: burg_choices(atlas, at_war),
        }
    }
}

fn force_choice(atlas: &Atlas, force: &ForceMark) -> (String, String) {
    let (kind, size) =
        if force.is_fleet { ("Fleet", count(force.heads, "ship")) } else { ("Army", thousands(force.heads)) };
    (force.id.to_string(), format!("{kind} {} of {} ({size})", force.id, atlas.state_name(force.state)))
}
