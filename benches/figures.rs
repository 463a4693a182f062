//! Measures the release build of the command, and prints each figure beside its goal.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const SANDTABLE: &str = env!("CARGO_BIN_EXE_sandtable");

fn in_the_scenarios_folder(program: &str) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scenarios"))
        .stdout(Stdio::null());
    command
}

/// Seconds, and megabytes at the peak.
fn cost(line: &str) -> (f64, f64) {
    let start = Instant::now();
    let child = in_the_scenarios_folder(SANDTABLE).args(line.split(' ')).spawn().expect("the command starts");
    let used = child.wait4().expect("the command ends");
    assert!(used.status.success(), "{line} failed");
    (start.elapsed().as_secs_f64(), used.rusage.maxrss as f64 / 1e6)
}

/// On one thread and on two, taken in turns. Other work on the machine only ever adds time, so the
/// best run is the truest.
fn best_seconds(line: &str) -> [f64; 2] {
    let pairs = (0..7).map(|_| [1, 2].map(|threads| cost(&format!("{line} --threads {threads}")).0));
    pairs.fold([f64::INFINITY; 2], |best, pair| [best[0].min(pair[0]), best[1].min(pair[1])])
}

/// The difference between two runs leaves out the cost of starting. `None` if there is no Valgrind.
fn instructions_a_fight(scenario: &str) -> Option<u64> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [fewer, more] = [10_000, 30_000].map(|trials| {
        let done = in_the_scenarios_folder("valgrind")
            .args([
                "--tool=callgrind",
                &format!("--callgrind-out-file={}", folder.path().join("calls").display()),
            ])
            .args([SANDTABLE, "odds", scenario, "--seed=1", "--threads=1", &format!("--trials={trials}")])
            .output()
            .ok()?;
        assert!(done.status.success(), "{scenario} failed under Valgrind");
        String::from_utf8_lossy(&done.stderr)
            .split_once("Collected : ")?
            .1
            .lines()
            .next()?
            .parse::<u64>()
            .ok()
    });
    Some((more? - fewer?) / 20_000)
}

fn report(what: &str, figure: String, goal: &str) {
    println!("{what:<58}{figure:>14}   {goal}");
}

fn main() {
    report("", "measured".to_owned(), "goal");
    for (name, trials, goal) in [("convoy-solo", 5e6, "4,500"), ("convoy-pack", 1e6, "20,000")] {
        let count = instructions_a_fight(&format!("{name}.toml"));
        let count = count.map_or("needs Valgrind".to_owned(), |count| count.to_string());
        report(&format!("{name}: instructions a fight"), count, &format!("at most {goal}"));
        let [one, two] = best_seconds(&format!("odds {name}.toml --trials {trials}"));
        report(
            &format!("{name}: fights a second on one thread"),
            format!("{:.2} million", trials / one / 1e6),
            "",
        );
        report(
            &format!("{name}: two threads against one"),
            format!("{:.2} times", one / two),
            "at least 1.8",
        );
    }
    for (trials, format) in [("1e5", "json"), ("1e8", "json"), ("1e7", "csv")] {
        let (_, megabytes) =
            cost(&format!("odds convoy-solo.toml --seed 1 --trials {trials} --format {format}"));
        report(&format!("memory for {trials} trials, as {format}"), format!("{megabytes:.0} MB"), "under 50");
    }
    let (seconds, megabytes) = cost("tables convoy --threads 2 --format html");
    report("the convoy booklet on two threads", format!("{seconds:.1} s"), "about 30");
    report("the convoy booklet: memory", format!("{megabytes:.0} MB"), "under 50");
}
