//! Best play and its cards, and Dutch Risk beside the Storm model checker.

use serde::Deserialize;
use serde_json::Value;

use crate::measure::{cpu_cost, report};
use crate::peer;

/// Each time is the best of this many runs, or of one if that takes long.
const RUNS: usize = 5;
const LONG_SECONDS: f64 = 3.0;

/// The runs of each program beside Storm.
const TURNS: usize = 9;

const ARMIES: &str = "100";
const TIMES_STORM: f64 = 3.0;
/// How far our chance may be from Storm's.
const TOLERANCE: f64 = 1e-8;

const PIG: &str = "press-your-luck --set target=100";

#[derive(Deserialize)]
struct StormResult {
    chance: f64,
    seconds: f64,
}

struct Run {
    result: Value,
    seconds: f64,
    megabytes: f64,
}

fn run_once(line: &str) -> Run {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let output = folder.path().join("result.json");
    let (seconds, megabytes) = cpu_cost(&format!("{line} --threads 1 --format json"), &output);
    let result: Value = serde_json::from_slice(&std::fs::read(output).expect("the result")).expect("JSON");
    assert_eq!(result["exact"], true, "{line}");
    Run { result, seconds, megabytes }
}

fn best_run(line: &str) -> Run {
    let first = run_once(line);
    let others = (1..if first.seconds > LONG_SECONDS { 1 } else { RUNS }).map(|_| run_once(line));
    others.fold(first, |best, run| if run.seconds < best.seconds { run } else { best })
}

fn storm() -> StormResult {
    let done = peer::python().args(["storm.py", ARMIES, ARMIES]).output().expect("Python starts");
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    serde_json::from_slice(&done.stdout).expect("a chance and a time")
}

fn dutch_risk() {
    let line = format!("odds dutch-risk --set attackers={ARMIES} --set defenders={ARMIES}");
    let name = format!("Dutch Risk {ARMIES} v {ARMIES}");
    // They take turns, so that a busy spell on the machine slows both.
    let has_storm = peer::is_installed("stormpy");
    let (ours, theirs): (Vec<_>, Vec<_>) =
        (0..TURNS).map(|_| (run_once(&line), has_storm.then(storm))).unzip();
    let ours =
        ours.into_iter().min_by(|one, other| one.seconds.total_cmp(&other.seconds)).expect("several runs");
    report(
        &format!("{name}: best play"),
        format!("{:.3} s", ours.seconds),
        &format!("({:.0} MB)", ours.megabytes),
    );
    let Some(theirs) =
        theirs.into_iter().flatten().min_by(|one, other| one.seconds.total_cmp(&other.seconds))
    else {
        return println!("stormpy is not installed, so nothing is compared with Storm.");
    };
    let chance = ours.result["metrics"]["winner"]["distribution"]["defenders"].as_f64().expect("a chance");
    assert!((chance - theirs.chance).abs() <= TOLERANCE, "we give {chance}, and Storm {}", theirs.chance);
    report(&format!("{name}: Storm"), format!("{:.3} s", theirs.seconds), "(with the same chance)");
    report(
        &format!("{name}: times as fast as Storm"),
        format!("{:.1}", theirs.seconds / ours.seconds),
        &format!("at least {TIMES_STORM}"),
    );
}

fn cards(scenario: &str) {
    let advice = best_run(&format!("advise {scenario}"));
    report(
        &format!("{scenario}: advice"),
        format!("{:.2} s", advice.seconds),
        &format!("({:.0} MB)", advice.megabytes),
    );
    for (side, figures) in advice.result["sides"].as_object().expect("sides") {
        let [best, first, card] = [&figures["best"], &figures["first"], &figures["card"]["figure"]]
            .map(|figure| figure.as_f64().expect("a figure"));
        let kept = format!("{:.1}%", 100.0 * (card - first) / (best - first));
        report(
            &format!("  {side}: gain that the card keeps"),
            kept,
            &format!("at least 90% (it gives away {:.4})", best - card),
        );
    }
}

pub fn beside_storm() {
    dutch_risk();
    let pig = best_run(&format!("odds {PIG}"));
    report("Pig to 100: best play", format!("{:.1} s", pig.seconds), "at most 10 s");
    report("Pig to 100: memory", format!("{:.0} MB", pig.megabytes), "under 1000");
    ["dutch-risk", "assault", "feint", PIG].into_iter().for_each(cards);
}
