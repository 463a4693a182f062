//! A map's regiments.

use itertools::Itertools;

use crate::game::TextGrid;
use crate::interop::fmg::{Regiment, World};
use crate::report::{Block, Document};
use crate::text::{count, thousands};

pub fn list(world: &World, regiments: &[&Regiment]) -> Document {
    let year = world.year.map(|year| format!("Year {year} {}. ", world.era)).unwrap_or_default();
    let all = count(world.regiments.len() as u64, "regiment");
    let shown =
        if regiments.len() == world.regiments.len() { all } else { format!("{} of {all}", regiments.len()) };
    let mut blocks = vec![Block::Text(format!("{year}Saved by version {}. {shown}.", world.file.version()))];
    for regiments in regiments.chunk_by(|a, b| a.state == b.state) {
        let has_any = |kind: &&String| {
            regiments.iter().any(|regiment| regiment.units.get(*kind).is_some_and(|&count| count > 0))
        };
        let kinds = world
            .roster
            .iter()
            .map(|kind| &kind.name)
            .chain(regiments.iter().flat_map(|one| one.units.keys()));
        let kinds = kinds.unique().filter(has_any).collect_vec();
        let row = |regiment: &&Regiment| {
            let counts = kinds.iter().map(|kind| {
                regiment
                    .units
                    .get(*kind)
                    .filter(|&&count| count > 0)
                    .map_or("–".to_owned(), |&count| thousands(count))
            });
            [regiment.code(), regiment.name.clone()]
                .into_iter()
                .chain(counts)
                .chain([ground(world, regiment)])
                .collect()
        };
        let head = ["Id", &regiments[0].state_name]
            .into_iter()
            .chain(kinds.iter().map(|kind| kind.as_str()))
            .chain(["Stands in"]);
        blocks.push(Block::Grid(TextGrid::new(head, regiments.iter().map(row), [0, 1, kinds.len() + 2])));
    }
    Document {
        title: if world.name.is_empty() {
            "Regiments".to_owned()
        } else {
            format!("The regiments of {}", world.name)
        },
        blocks,
    }
}

fn ground(world: &World, regiment: &Regiment) -> String {
    let place = world.burg_name(regiment).map_or_else(|| world.biome_name(regiment), str::to_owned);
    let marks = [
        (regiment.walls, "walls"),
        (regiment.citadel, "citadel"),
        (regiment.naval, "afloat"),
        (regiment.total == 0, "destroyed"),
    ];
    [place.as_str()].into_iter().chain(marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1)).join(", ")
}
