//! A map's states, each burg's odds in a war, and a history, for programs.

use itertools::Itertools;
use serde_json::{Value, json};

use super::envelope::VERSION;
use crate::games::war::{BurgCounts, History, War};
use crate::report::content::war::StateFigures;
use crate::sorting::SharedSorted;
use crate::world::Atlas;

/// Here `version` is that of the map's generator, so ours is `format_version`.
pub fn states(atlas: &Atlas, with_cells: bool) -> Value {
    let (world, graph) = (&atlas.world, &atlas.graph);
    let mut json = json!({"format_version": VERSION, "version": world.version, "map_name": world.name, "states": StateFigures::all(atlas)});
    let cell = |cell: usize| {
        let ([x, y], neighbours) = (graph.centres[cell], graph.neighbours(cell).collect_vec());
        json!({"x": x, "y": y, "height": graph.heights[cell], "state": atlas.politics.owners[cell], "neighbours": neighbours})
    };
    if with_cells {
        json["cells"] = graph.cells().map(cell).collect();
    }
    json
}

pub fn burg_odds(war: &War, counts: &BurgCounts) -> Value {
    let (atlas, wars) = (war.atlas(), counts.wars as f64);
    let burg = |burg: usize| {
        let (falls, ceded) = (counts.fell[burg] as f64 / wars, counts.ceded[burg] as f64 / wars);
        json!({"id": burg, "name": atlas.burg(burg).name, "state": war.politics.burg_owner(atlas, burg), "falls": falls, "ceded": ceded})
    };
    counts.at_risk().into_iter().map(burg).collect()
}

pub fn history(history: &History, seed: u64) -> Value {
    let chronicle = &history.chronicle;
    let wars =
        chronicle.wars.iter().shared_sorted_by_key(|war| war.start).map(|war| war.to_json(&chronicle.atlas));
    json!({
        "version": VERSION,
        "map_name": chronicle.atlas.world.name,
        "seed": seed,
        "first_year": history.start.year(),
        "years": history.years(),
        "notes": history.notes,
        "wars": wars.collect_vec(),
    })
}
