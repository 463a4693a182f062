//! Maps, campaigns and files of trials.

use crate::measure::{best_seconds, cost, quoted, report};

/// Opens each map, and fights its first regiment against its last.
pub fn maps(named: &[String]) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for map in named {
        let map = std::path::absolute(map).expect("a path");
        let (name, bytes) =
            (map.file_name().unwrap_or_default().display(), std::fs::read(&map).expect("the map"));
        let size = std::io::copy(&mut flate2::read::GzDecoder::new(&bytes[..]), &mut std::io::sink())
            .unwrap_or(bytes.len() as u64) as f64
            / 1e6;
        let listed = folder.path().join("list.json");
        let opening = cost(&format!("map list {} -o {}", quoted(&map), quoted(&listed)));
        let listed: serde_json::Value =
            serde_json::from_slice(&std::fs::read(listed).expect("the list")).expect("JSON");
        let regiments = listed["regiments"].as_array().expect("regiments");
        let [first, last] =
            [0, regiments.len() - 1].map(|at| format!("{}:{}", regiments[at]["state"], regiments[at]["id"]));
        let fight = cost(&format!(
            "map fight {} --attacker {first} --defender {last} -o {}",
            quoted(&map),
            quoted(&folder.path().join("after.map"))
        ));
        for (what, (seconds, megabytes), goal) in
            [("open", opening, "about 0.2"), ("fight and write", fight, "")]
        {
            report(&format!("{name}, {size:.1} MB: {what}"), format!("{seconds:.2} s"), goal);
            report(
                &format!("{name}: memory over its size"),
                format!("{:.1} times", megabytes / size),
                "at most 10",
            );
        }
    }
}

pub fn campaigns() {
    // The difference between two comparisons leaves out the cost of starting.
    let [few, many] = ["0,1", "-99..100"].map(|values| {
        best_seconds(&format!("compare reinforcement --vary strategy={values} --format json"))[0]
    });
    report(
        "exact odds of a call, with reading and printing it",
        format!("{:.2} ms", 1e3 * (many - few) / 198.0),
        "about 1",
    );
    let (seconds, _) = cost("campaign study --contracts 2500 --seed 1 --threads 2");
    report("10,000 six-month contracts on two threads", format!("{seconds:.1} s"), "about 10");

    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("campaign.json");
    let order = |order: &str| cost(&format!("campaign {order} --file {}", quoted(&path))).0;
    order("new --seed 1 --set contract.type=garrison_duty --set contract.months=121");
    order("auto --days 3653");
    let megabytes = path.metadata().expect("the save").len() as f64 / 1e6;
    let seconds = (0..5).map(|_| order("undo")).fold(f64::INFINITY, f64::min);
    report(
        &format!("a ten-year campaign of {megabytes:.1} MB: open and save"),
        format!("{seconds:.3} s"),
        "about 0.1",
    );
}

pub fn trial_files() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("trials.csv");
    cost(&format!("odds convoy-solo.toml --seed 1 --trials 1e7 -o {}", quoted(&path)));
    let runs = (0..3).map(|_| cost(&format!("tables {} --layout percentile", quoted(&path))));
    let (seconds, megabytes) = runs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("three runs");
    let size = path.metadata().expect("the trials").len() as f64 / 1e6;
    report("tables from 10 million rows of CSV", format!("{:.0} MB/s", size / seconds), "about 100");
    report("tables from 10 million rows of CSV: memory", format!("{megabytes:.0} MB"), "under 50");
}
