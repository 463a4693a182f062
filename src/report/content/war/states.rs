//! The report that lists a map's states, with their strength, neighbours and relations.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::canvas::{ALWAYS, Canvas};
use crate::game::TextGrid;
use crate::games::battle::{UnitType, power_of, usable_roster};
use crate::report::drawing::WorldMap;
use crate::report::{Block, Document};
use crate::sorting::SharedSorted;
use crate::text::{count, join, thousands};
use crate::world::{Atlas, BurgId, Relation, StateId};

/// The relations that bear on a war, each with what the other states then are to this one.
const TOLD: [(Relation, &str); 5] = [
    (Relation::Enemy, "At war with"),
    (Relation::Rival, "Rival of"),
    (Relation::Ally, "Allied to"),
    (Relation::Vassal, "Vassal of"),
    (Relation::Suzerain, "Overlord of"),
];

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Serialize)]
pub struct StateFigures<'a> {
    pub id: StateId,
    pub name: &'a str,
    /// 0 if it has no burg.
    pub capital: BurgId,
    pub cells: usize,
    pub burgs: usize,
    pub people: u64,
    /// The heads of all its regiments and fleets.
    pub troops: u64,
    pub ships: u64,
    /// Each kind's count times its power, without the ships.
    pub strength: u64,
    pub neighbours: Vec<StateId>,
    /// What it is to each other state.
    pub relations: IndexMap<StateId, Relation>,
}

impl<'a> StateFigures<'a> {
    /// Of the living states.
    pub fn all(atlas: &'a Atlas) -> Vec<Self> {
        let politics = &atlas.politics;
        let (neighbours, people) = (politics.neighbours(atlas), politics.people(atlas));
        let (ships, others): (Vec<_>, Vec<_>) =
            usable_roster(&atlas.world).partition(|kind| kind.unit_type == UnitType::Naval.word());
        let figures = |id: StateId| {
            let count = |name: &String| {
                politics
                    .regiments_of(id)
                    .filter_map(|regiment| regiment.units.get(name))
                    .map(|&count| count as f64)
                    .sum::<f64>()
            };
            Self {
                id,
                name: atlas.state_name(id),
                capital: politics.states[id].capital,
                cells: politics.cells_of(id).count(),
                burgs: politics.burgs_of(atlas, id).count(),
                people: people[id].round() as u64,
                troops: politics.troops(id),
                ships: ships.iter().map(|kind| count(&kind.name)).sum::<f64>() as u64,
                strength: others
                    .iter()
                    .map(|kind| count(&kind.name) * power_of(kind).unwrap_or(0.0))
                    .sum::<f64>()
                    .round() as u64,
                neighbours: neighbours[id].iter().copied().filter(|&other| other != 0).collect(),
                relations: politics
                    .living()
                    .filter(|&other| other != id)
                    .map(|other| (other, politics.relation(id, other)))
                    .collect(),
            }
        };
        politics.living().map(figures).collect()
    }

    /// Its neighbours, and its ties to other states.
    pub fn in_words(&self, atlas: &Atlas) -> String {
        let names = |states: &mut dyn Iterator<Item = &StateId>| {
            join(states.map(|&state| atlas.state_name(state)), "and")
        };
        let neighbours = Some(names(&mut self.neighbours.iter())).filter(|names| !names.is_empty());
        let mut sentences = vec![format!("Borders {}.", neighbours.as_deref().unwrap_or("no other state"))];
        for (relation, words) in TOLD {
            let others = names(
                &mut self.relations.iter().filter(|&(_, &own)| own == relation).map(|(state, _)| state),
            );
            sentences.extend((!others.is_empty()).then(|| format!("{words} {others}.")));
        }
        sentences.join(" ")
    }
}

/// `map_width` is in pixels, or `None` for no map.
pub fn states(atlas: &Atlas, map_width: Option<f64>) -> Document {
    let (world, all) = (&atlas.world, StateFigures::all(atlas));
    let year = world.date().map(|date| format!("Year {date}. ")).unwrap_or_default();
    let mut blocks = vec![Block::Text(format!(
        "{year}Saved by version {}. {}.",
        world.version,
        count(all.len() as u64, "state")
    ))];
    blocks.extend(map_width.map(|width| Block::WorldMap(political_map(atlas, width).into())));
    let row = |state: &StateFigures| {
        let capital = if state.capital == 0 { "–" } else { &atlas.burg(state.capital).name };
        let figures =
            [state.cells as u64, state.burgs as u64, state.people, state.troops, state.ships, state.strength];
        [state.id.to_string(), state.name.to_owned(), capital.to_owned()]
            .into_iter()
            .chain(figures.map(thousands))
            .collect()
    };
    let head = ["Id", "State", "Capital", "Cells", "Burgs", "People", "Troops", "Ships", "Strength"];
    blocks.push(Block::Grid(TextGrid::new(head, all.iter().map(row), [1, 2])));
    blocks.push(Block::Aside(
        "Troops count ships too. Strength is each kind's count times its power, without the ships."
            .to_owned(),
    ));
    blocks.push(Block::Heading("Neighbours and relations".to_owned()));
    blocks.extend(all.iter().map(|state| Block::Text(format!("{}: {}", state.name, state.in_words(atlas)))));
    Document {
        title: if world.name.is_empty() {
            "States".to_owned()
        } else {
            format!("The states of {}", world.name)
        },
        blocks,
    }
}

/// The whole world as it stands.
pub fn political_map(atlas: &Atlas, width: f64) -> WorldMap {
    let (politics, mut canvas) = (&atlas.politics, Canvas::whole(atlas, width));
    let lands = politics.living().map(|state| (state, politics.cells_of(state).collect_vec())).collect_vec();
    lands.iter().for_each(|(state, cells)| canvas.add_state(*state, cells, false, ALWAYS));
    canvas.add_hills_and_rivers();
    // A small state has the fewest places for its name, so it chooses first.
    for (state, cells) in lands.iter().shared_sorted_by_key(|(_, cells)| cells.len()) {
        canvas.name_state(*state, cells, ALWAYS);
    }
    WorldMap {
        title: String::new(),
        size: canvas.size,
        items: canvas.items,
        frames: Vec::new(),
        legend: Vec::new(),
    }
}
