//! The report that lists a map's regiments, with one table for each state.

use itertools::Itertools;

use crate::game::TextGrid;
use crate::report::{Block, Document};
use crate::text::{count, thousands};
use crate::world::{MapRegiment, World};

/// `regiments` are those to show, in the world's order.
pub fn list(world: &World, regiments: &[&MapRegiment]) -> Document {
    let title = if world.name.is_empty() {
        "Regiments".to_owned()
    } else {
        format!("The regiments of {}", world.name)
    };
    let mut blocks = vec![Block::Text(introduction(world, regiments.len()))];
    for of_one_state in regiments.chunk_by(|a, b| a.state == b.state) {
        blocks.push(Block::Grid(state_table(world, of_one_state)));
    }
    Document { title, blocks }
}

fn introduction(world: &World, shown: usize) -> String {
    let year = world.date().map(|date| format!("Year {date}. ")).unwrap_or_default();
    let all = count(world.regiments.len() as u64, "regiment");
    let how_many = if shown == world.regiments.len() { all } else { format!("{shown} of {all}") };
    format!("{year}Saved by version {}. {how_many}.", world.version)
}

fn state_table(world: &World, regiments: &[&MapRegiment]) -> TextGrid {
    let kinds = fielded_kinds(world, regiments);
    let head = [&["Id", &regiments[0].state_name][..], &kinds, &["Stands in"]].concat();
    let row = |regiment: &&MapRegiment| {
        let mut cells = vec![regiment.code(), regiment.name.clone()];
        for kind in &kinds {
            cells.push(match unit_count(regiment, kind) {
                0 => "–".to_owned(),
                count => thousands(count),
            });
        }
        cells.push(location(world, regiment));
        cells
    };
    let text_columns = [0, 1, head.len() - 1];
    TextGrid::new(head, regiments.iter().map(row), text_columns)
}

/// The kinds of unit that any of the regiments has: those in the roster first, in its order.
fn fielded_kinds<'a>(world: &'a World, regiments: &[&'a MapRegiment]) -> Vec<&'a str> {
    let in_roster = world.roster.iter().map(|kind| &kind.name);
    let in_regiments = regiments.iter().flat_map(|regiment| regiment.units.keys());
    let is_fielded = |kind: &&str| regiments.iter().any(|regiment| unit_count(regiment, kind) > 0);
    in_roster.chain(in_regiments).map(String::as_str).unique().filter(is_fielded).collect()
}

fn unit_count(regiment: &MapRegiment, kind: &str) -> u64 {
    regiment.units.get(kind).copied().unwrap_or(0)
}

/// The burg or biome where a regiment stands, with remarks: "Stonegate, walls".
fn location(world: &World, regiment: &MapRegiment) -> String {
    let mut text = world.burg_name(regiment).map_or_else(|| world.biome_name(regiment), str::to_owned);
    for (applies, remark) in [
        (regiment.terrain.walls, ", walls"),
        (regiment.terrain.citadel, ", citadel"),
        (regiment.naval, ", afloat"),
        (regiment.total == 0, ", destroyed"),
    ] {
        if applies {
            text += remark;
        }
    }
    text
}
