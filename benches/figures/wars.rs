//! Wars and histories: on any map, and on one made-up world in ever finer cells.

use std::path::Path;

use serde_json::Value;

use crate::measure::{cost, quoted, report};
use crate::worlds::Plan;

const WARS: &str = "--trials 1000 --seed 1 --threads 1";

fn best_cost(line: &str) -> (f64, f64) {
    (0..3).map(|_| cost(line)).min_by(|a, b| a.0.total_cmp(&b.0)).expect("three runs")
}

/// The two neighbours whose weaker army is the strongest, the stronger first. Theirs is about the longest war.
fn strongest_neighbours(map: &str) -> [u64; 2] {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("states.json");
    cost(&format!("map states {map} -o {}", quoted(&path)));
    let listed: Value = serde_json::from_slice(&std::fs::read(path).expect("the list")).expect("JSON");
    let states = listed["states"].as_array().expect("states");
    let strength = |state: &Value| state["strength"].as_u64().expect("a strength");
    let pairs = itertools::iproduct!(states, states).filter(|(one, other)| {
        strength(one) >= strength(other)
            && one["neighbours"].as_array().expect("neighbours").contains(&other["id"])
    });
    let (attacker, defender) = pairs.max_by_key(|(_, weaker)| strength(weaker)).expect("two states adjoin");
    [attacker, defender].map(|state| state["id"].as_u64().expect("an id"))
}

/// Of 1,000 wars, and of 50 years.
fn costs(map: &Path, [attacker, defender]: [u64; 2]) -> [(f64, f64); 2] {
    let map = quoted(map);
    [
        format!("war odds {map} --attacker {attacker} --defender {defender} {WARS}"),
        format!("war history {map} --years 50 --seed 1"),
    ]
    .map(|line| best_cost(&line))
}

pub fn on(map: &Path) {
    let name = map.file_name().unwrap_or_default().display();
    let [wars, history] = costs(map, strongest_neighbours(&quoted(map)));
    report(&format!("{name}: 1,000 wars on one thread"), format!("{:.2} s", wars.0), "at most 10");
    report(&format!("{name}: 50 years of history"), format!("{:.2} s", history.0), "at most 5");
}

/// The world has the same shape and about the same number of burgs at each size.
pub fn on_made_up_worlds() {
    const COLUMNS: [usize; 2] = [96, 304];
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [small, large] = COLUMNS.map(|columns| {
        let path = folder.path().join(format!("{}-cells.map", columns * (columns * 5 / 8)));
        std::fs::write(&path, Plan::random(1, columns, 8).make().armed().text()).expect("room for the map");
        path
    });
    on(&small);
    let sides = strongest_neighbours(&quoted(&small));
    let by_size = costs(&small, sides).into_iter().zip(costs(&large, sides));
    for (job, (usual, large)) in ["1,000 wars", "50 years"].into_iter().zip(by_size) {
        for (what, usual, large, unit) in
            [("time", usual.0, large.0, "s"), ("memory", usual.1, large.1, "MB")]
        {
            report(
                &format!("ten times the cells, {job}: {what}, from {usual:.2} {unit}"),
                format!("{:.1} times", large / usual),
                "at most 10",
            );
        }
    }
}
