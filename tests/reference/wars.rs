//! The cell graphs of real maps, and wars on them.

use itertools::Itertools;

use super::integrity::{CELL_STATES, EVENTS, STATES, Sections, id};
use super::maps::{LATER_MAPS, MAPS, later_map, unpacked};
use super::*;

#[test]
fn the_cells_are_the_generators_own() {
    for map in MAPS {
        let expected: Value =
            serde_json::from_str(&unpacked(&sample(&format!("graphs/{map}.graph.json.gz")))).unwrap();
        let found =
            sandtable(&format!("map states {} --cells", quoted(&sample(&format!("maps/{map}.map.gz")))));
        let cells = found["cells"].as_array().unwrap();
        assert_eq!(cells.len(), expected["points"].as_array().unwrap().len());
        for (index, cell) in cells.iter().enumerate() {
            let [point, height, neighbours] =
                ["points", "height", "neighbours"].map(|key| &expected[key][index]);
            let expected =
                serde_json::json!({"x": point[0], "y": point[1], "height": height, "neighbours": neighbours});
            assert!(holds(cell, &expected), "{map}, cell {index}: {cell} against {expected}");
        }
    }
}

fn all_maps() -> impl Iterator<Item = PathBuf> {
    MAPS.map(|map| sample(&format!("maps/{map}.map.gz"))).into_iter().chain(LATER_MAPS.map(later_map))
}

fn troops(map: &Path) -> i64 {
    let listed = sandtable(&format!("map list {}", quoted(map)));
    listed["regiments"].as_array().unwrap().iter().map(|regiment| regiment["total"].as_i64().unwrap()).sum()
}

/// The strongest state that has a neighbour, and the weakest of its neighbours.
fn unequal_neighbours(map: &Path) -> [usize; 2] {
    let listed = sandtable(&format!("map states {}", quoted(map)));
    let states = listed["states"]
        .as_array()
        .unwrap()
        .iter()
        .sorted_by_key(|state| id(&state["strength"]))
        .collect_vec();
    let attacker = states.iter().rfind(|state| state["neighbours"][0].is_number()).unwrap();
    let defender = states
        .iter()
        .find(|state| attacker["neighbours"].as_array().unwrap().contains(&state["id"]))
        .unwrap();
    [attacker, defender].map(|state| id(&state["id"]))
}

#[test]
fn a_war_is_written_soundly_into_every_version_of_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("after.map.gz");
    for (map, goal) in all_maps().cartesian_product(["border", "conquest"]) {
        let [attacker, defender] = unequal_neighbours(&map);
        let keys = format!("--goal {goal} --set allies=false --set strength_factor.attackers=5 --seed 1");
        let result = sandtable(&format!(
            "war fight {} --attacker {attacker} --defender {defender} {keys} -o {} --force",
            quoted(&map),
            quoted(&path)
        ));
        let outcome = |name: &str| result["outcome"][name].as_i64().unwrap();
        let [before, after] = [&map, &path].map(|map| Sections::of(&unpacked(map)));
        println!("{}, {goal}: {}", map.file_name().unwrap().display(), result["outcome"]);
        after.assert_as_sound_as(&before);

        let moved = before
            .by_cell(CELL_STATES)
            .into_iter()
            .zip(after.by_cell(CELL_STATES))
            .filter(|(old, new)| old != new)
            .collect_vec();
        assert!(!moved.is_empty() && moved == vec![(defender, attacker); outcome("cells_taken") as usize]);
        let change = outcome("attacker_raised") + outcome("defender_raised")
            - outcome("attacker_dead")
            - outcome("defender_dead");
        assert_eq!(troops(&path) - troops(&map), change);

        // The two states have between them what the generator itself had counted.
        for key in ["cells", "burgs", "area"] {
            let sum = |map: &Sections| {
                [attacker, defender].map(|state| id(&map.list(STATES)[state][key])).iter().sum::<usize>()
                    as f64
            };
            assert!(
                (sum(&after) / sum(&before) - 1.0).abs() < 0.01,
                "{key}: {} against {}",
                sum(&after),
                sum(&before)
            );
        }
        let name = result["details"]["name"].as_str().unwrap();
        assert!(after.0[if before.list(EVENTS).is_empty() { STATES } else { EVENTS }].contains(name));
    }
}

#[test]
fn a_long_history_is_written_soundly_into_every_version_of_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("after.map.gz");
    for map in all_maps() {
        let history = sandtable(&format!(
            "war history {} --years 100 --seed 1 -o {} --force",
            quoted(&map),
            quoted(&path)
        ));
        assert!(history["wars"].as_array().unwrap().len() > 5);
        Sections::of(&unpacked(&path)).assert_as_sound_as(&Sections::of(&unpacked(&map)));
    }
}
