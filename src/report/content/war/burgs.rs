//! The list of a map's burgs, whose names goals and orders need.

use serde::Serialize;

use crate::game::TextGrid;
use crate::report::Block;
use crate::sorting::SharedSorted;
use crate::text::{join, thousands};
use crate::world::{Atlas, BurgId, StateId};

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Serialize)]
pub struct BurgFigures<'a> {
    id: BurgId,
    name: &'a str,
    state: StateId,
    province: Option<&'a str>,
    people: u64,
    walls: bool,
    citadel: bool,
    port: bool,
}

impl<'a> BurgFigures<'a> {
    /// By state, and then by province.
    pub fn all(atlas: &'a Atlas) -> Vec<Self> {
        let figures = |id: BurgId| {
            let (burg, politics) = (atlas.burg(id), &atlas.politics);
            let province = Some(politics.provinces[burg.cell]).filter(|&province| province != 0);
            Self {
                id,
                name: &burg.name,
                state: politics.burg_owner(atlas, id),
                province: province.map(|province| atlas.provinces[province].full_name.as_str()),
                people: atlas.townspeople(id).round() as u64,
                walls: burg.walls,
                citadel: burg.citadel,
                port: burg.haven.is_some(),
            }
        };
        atlas.burg_ids().map(figures).shared_sorted_by_key(|burg| (burg.state, burg.province)).collect()
    }
}

pub fn burgs(atlas: &Atlas) -> Block {
    let row = |burg: BurgFigures| {
        let features = [(burg.walls, "walls"), (burg.citadel, "a citadel"), (burg.port, "a port")];
        let has = join(features.into_iter().filter_map(|(has, feature)| has.then_some(feature)), "and");
        let (state, province) = (atlas.state_name(burg.state), burg.province.unwrap_or("–"));
        vec![
            burg.id.to_string(),
            burg.name.to_owned(),
            state.to_owned(),
            province.to_owned(),
            thousands(burg.people),
            has,
        ]
    };
    let head = ["Id", "Burg", "State", "Province", "People", "Has"];
    Block::Grid(TextGrid::new(head, BurgFigures::all(atlas).into_iter().map(row), [1, 2, 3, 5]))
}
