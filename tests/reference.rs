//! Holds the command against the original programs' own results, which lie outside the project.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../shared/samples", name].iter().collect()
}

fn sandtable(line: &str) -> Value {
    let done = Command::new(env!("CARGO_BIN_EXE_sandtable"))
        .args(line.split(' '))
        .args(["--format", "json"])
        .output()
        .unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    serde_json::from_slice(&done.stdout).unwrap()
}

/// Prints the table of `docs/convoy.md` as it goes.
#[test]
fn the_published_rules_are_within_a_tenth_of_the_originals_mean_tons() {
    for rating in ["2-1-2", "3-3-2", "4-2-3", "5-3-3"] {
        for skipper in 0..=2 {
            let file = format!("convoy-csv/c2.{}.wp1.torp-1.solo{skipper}.csv", rating.replace('-', ""));
            let rows: Vec<_> =
                csv::Reader::from_path(sample(&file)).unwrap().into_records().map(Result::unwrap).collect();
            let mean = |field: usize| {
                rows.iter().map(|row| row[field].parse::<f64>().unwrap()).sum::<f64>() / rows.len() as f64
            };
            let [published, standard] = ["published", "standard"].map(|rules| {
                let odds = sandtable(&format!(
                    "odds convoy --set rating={rating} --set skipper={skipper} --set rules={rules} --seed 1 --trials 1e6"
                ));
                ["tons", "boats_sunk"].map(|metric| odds["metrics"][metric]["mean"].as_f64().unwrap())
            });
            let (tons, lost) = (mean(2), mean(4));
            let gap = 100.0 * (published[0] / tons - 1.0);
            let [lost, lost_published, lost_standard] =
                [lost, published[1], standard[1]].map(|share| 100.0 * share);
            println!(
                "| {rating} | +{skipper} | {tons:.2} | {:.2} | {gap:+.1}% | {:.2} | {lost:.1}% | {lost_published:.1}% | {lost_standard:.1}% |",
                published[0], standard[0]
            );
            assert!(gap.abs() <= 10.0, "{file}: {gap}%");
        }
    }
}
