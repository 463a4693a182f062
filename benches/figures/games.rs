//! The ready-made games, and buying and balancing their armies.

use std::path::Path;

use serde_json::Value;

use crate::measure::{best_seconds, quoted, report};

const ANSWERS: &str = "../shared/reference/ready-made/answers.json";

const MOST_SECONDS: f64 = 3.0;
/// A case that aacalc2 has timed may take so many times as long, or else the floor.
const TIMES_PEER: f64 = 3.0;
const FLOOR_SECONDS: f64 = 0.05;

const ARMY_JOBS: [&str; 4] = [
    "buy axis-and-allies-1942 --points 40",
    "buy axis-and-allies-1942 --points 100 --set 'defenders=20 infantry, 2 tanks, 2 fighters'",
    "balance axis-and-allies-1942",
    "balance twilight-imperium",
];

fn reference_cases() {
    let Ok(answers) = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(ANSWERS)) else {
        return println!("{ANSWERS} is missing, so its cases are left out.");
    };
    let folder = tempfile::tempdir().expect("a scratch folder");
    let scenario = folder.path().join("scenario.json");
    for case in serde_json::from_slice::<Vec<Value>>(&answers).expect("a list of cases") {
        std::fs::write(&scenario, case["scenario"].to_string()).expect("room for the scenario");
        let [seconds, _] = best_seconds(&format!("odds {} --format json", quoted(&scenario)));
        let beside_peer = case["peer_seconds"].as_f64().map(|peer| (TIMES_PEER * peer).max(FLOOR_SECONDS));
        let goal = format!("at most {:.2}", beside_peer.unwrap_or(MOST_SECONDS));
        report(case["name"].as_str().expect("a name"), format!("{seconds:.3} s"), &goal);
    }
}

pub fn ready_made() {
    reference_cases();
    for job in ARMY_JOBS {
        let [one, two] = best_seconds(job);
        report(job, format!("{two:.2} s"), &format!("a few seconds ({one:.2} s on one thread)"));
    }
}
