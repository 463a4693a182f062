//! Exact odds of scripts and dice, beside icepool's for the same fights, and the cost of sampling scripts.

use serde_json::Value;

use crate::cases::{Case, Reference, land_battle, risk};
use crate::fights::instructions_a_fight;
use crate::measure::{cpu_cost, report};
use crate::peer::{self, PeerOdds};

/// Each time is the best of this many runs.
const RUNS: usize = 5;
const GOAL_MEGABYTES: u32 = 500;
/// How far a chance may be from icepool's.
const TOLERANCE: f64 = 1e-8;

struct OurOdds {
    odds: Value,
    /// Of the CPU, with starting the command and reading the script.
    seconds: f64,
    megabytes: f64,
}

fn solve(case: &Case) -> OurOdds {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let output = folder.path().join("odds.json");
    // The trials are run only if the solve gives up.
    let line = format!("odds {} --threads 1 --trials 100 --format json", case.arguments());
    let runs = (0..RUNS).map(|_| cpu_cost(&line, &output));
    let (seconds, megabytes) = runs.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).expect("several runs");
    let odds = serde_json::from_slice(&std::fs::read(output).expect("the odds")).expect("JSON");
    OurOdds { odds, seconds, megabytes }
}

/// Prints our time and memory. `None` if the odds are not exact.
fn report_ours(case: &Case) -> Option<OurOdds> {
    let ours = solve(case);
    let is_exact = ours.odds["exact"] == true;
    let time = if is_exact { format!("{:.4} s", ours.seconds) } else { "not exact".to_owned() };
    let goal = case.goal_seconds.map(|seconds| format!("at most {seconds} s")).unwrap_or_default();
    report(&format!("{}: exact odds", case.name), time, &goal);
    let memory = format!("{:.0} MB", ours.megabytes);
    report(&format!("{}: memory", case.name), memory, &format!("under {GOAL_MEGABYTES}"));
    is_exact.then_some(ours)
}

/// Every value of every metric must have the same chance.
fn assert_same(name: &str, ours: &Value, theirs: &PeerOdds) {
    for (metric, figures) in ours["metrics"].as_object().expect("metrics") {
        let our_chances = figures["distribution"].as_object().expect("a distribution");
        let their_chances = theirs.chances.get(metric).unwrap_or_else(|| panic!("{name}: no {metric}"));
        for value in our_chances.keys().chain(their_chances.keys()) {
            let our_chance = our_chances.get(value).map_or(0.0, |chance| chance.as_f64().expect("a chance"));
            let their_chance = their_chances.get(value).copied().unwrap_or(0.0);
            assert!(
                (our_chance - their_chance).abs() <= TOLERANCE,
                "{name}: {metric} is {value} with a chance of {our_chance}, but icepool gives {their_chance}"
            );
        }
    }
}

fn report_icepools(case: &Case, ours: Option<&OurOdds>) {
    let what = format!("{}: icepool", case.name);
    let runs = (0..RUNS).map_while(|_| peer::solve(case));
    let Some(theirs) = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)) else {
        return report(&what, format!("over {} s", peer::LIMIT_SECONDS), "(stopped)");
    };
    let ratio = ours.map(|ours| {
        assert_same(&case.name, &ours.odds, &theirs);
        format!("({:.2} times ours, with the same odds)", theirs.seconds / ours.seconds)
    });
    report(&what, format!("{:.4} s", theirs.seconds), &ratio.unwrap_or_default());
}

fn report_sampling(reference: &Reference) {
    /// The goal is this many times fewer instructions than before scripts were compiled.
    const GAIN: u64 = 20;
    /// Fewer than for a built-in game, since Valgrind is slow and these fights are long.
    const TRIALS: [u64; 2] = [2_000, 6_000];
    for (case, earlier) in reference.earlier_instructions() {
        let count = instructions_a_fight(&format!("{} --sample", case.arguments()), TRIALS);
        report(
            &format!("{}: instructions a sampled fight", case.name),
            count.map_or("needs Valgrind".to_owned(), |count| count.to_string()),
            &format!("at most {}", earlier / GAIN),
        );
    }
}

pub fn beside_icepool() {
    let reference = Reference::open();
    if reference.is_none() {
        println!("There is no {}, so its scripts are not measured.", Reference::FOLDER);
    }
    let has_icepool = peer::is_installed("icepool");
    if !has_icepool {
        println!("icepool is not installed, so nothing is compared with it.");
    }

    let mut cases = reference.iter().flat_map(Reference::cases).collect::<Vec<_>>();
    cases.extend(["4d6kh3", "100d6kh50", "10d10xkh5"].map(Case::plain));
    cases.push(land_battle([8, 3, 3, 2, 0], [11, 2, 1, 2, 0]));
    cases.push(land_battle([20, 6, 8, 4, 2], [28, 4, 4, 4, 0]));
    cases.push(risk(100));
    for case in &cases {
        let ours = report_ours(case);
        if has_icepool {
            report_icepools(case, ours.as_ref());
        }
    }
    report_ours(&risk(1000));
    if let Some(reference) = &reference {
        report_sampling(reference);
    }
}
