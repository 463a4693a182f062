//! Exact odds of the bundled scripts, beside icepool's for the same fights.

use serde_json::{Value, json};

use crate::measure::{cost, in_the_scenarios_folder, quoted, report};

/// The attackers' chance, seconds and megabytes, with starting the command and reading the script.
fn ours(scenario: &Value) -> (f64, f64, f64) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [input, output] = ["fight.json", "odds.json"].map(|name| folder.path().join(name));
    std::fs::write(&input, scenario.to_string()).expect("room for the scenario");
    let runs = (0..5).map(|_| cost(&format!("odds {} --threads 1 -o {}", quoted(&input), quoted(&output))));
    let (seconds, megabytes) = runs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("five runs");
    let odds: Value = serde_json::from_slice(&std::fs::read(output).expect("the odds")).expect("JSON");
    assert_eq!(odds["exact"], true);
    (odds["metrics"]["winner"]["distribution"]["attackers"].as_f64().expect("a chance"), seconds, megabytes)
}

/// The attackers' chance, and seconds after the import. `None` if there is no icepool.
fn icepools(scenario: &Value) -> Option<(f64, f64)> {
    let done = in_the_scenarios_folder("python3")
        .args(["../peer.py", &scenario.to_string()])
        .stdout(std::process::Stdio::piped())
        .output()
        .ok()?;
    serde_json::from_slice(&done.stdout).ok()
}

fn land_battle(attackers: [u32; 5], defenders: [u32; 5]) -> Value {
    let army = |[infantry, artillery, tanks, fighters, bombers]: [u32; 5]| json!({"infantry": infantry, "artillery": artillery, "tanks": tanks, "fighters": fighters, "bombers": bombers});
    json!({"game": "axis-and-allies", "attackers": army(attackers), "defenders": army(defenders)})
}

pub fn beside_icepool() {
    for (name, scenario, goal) in [
        ("Risk 100 v 100", json!({"game": "risk", "attackers": 100, "defenders": 100}), "at least 10"),
        ("Axis & Allies 16 v 16", land_battle([8, 3, 3, 2, 0], [11, 2, 1, 2, 0]), "at least 100"),
    ] {
        let (chance, seconds, _) = ours(&scenario);
        report(&format!("{name}: exact odds"), format!("{seconds:.3} s"), "");
        let runs = (0..3).filter_map(|_| icepools(&scenario));
        let Some((their_chance, theirs)) = runs.min_by(|a, b| a.1.total_cmp(&b.1)) else {
            report(&format!("{name}: icepool"), "needs icepool".to_owned(), "");
            continue;
        };
        assert!((chance - their_chance).abs() < 1e-9, "{name}: {chance} against {their_chance}");
        report(&format!("{name}: icepool"), format!("{theirs:.3} s"), "");
        report(&format!("{name}: against icepool"), format!("{:.1} times", theirs / seconds), goal);
    }
    let (_, seconds, megabytes) = ours(&land_battle([20, 6, 8, 4, 2], [28, 4, 4, 4, 0]));
    report("Axis & Allies 40 v 40: exact odds", format!("{seconds:.2} s"), "a few");
    report("Axis & Allies 40 v 40: memory", format!("{megabytes:.0} MB"), "under 200");
}
