//! Running the command, and printing what it cost.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::{ResourceUsage, Wait4};

pub const SANDTABLE: &str = env!("CARGO_BIN_EXE_sandtable");

pub fn in_the_scenarios_folder(program: &str) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scenarios"))
        .stdout(Stdio::null());
    command
}

fn run(line: &str, output: Stdio) -> ResourceUsage {
    let child = in_the_scenarios_folder(SANDTABLE)
        .args(shlex::split(line).expect("the quotes match"))
        .stdout(output)
        .stderr(Stdio::null())
        .spawn()
        .expect("the command starts");
    let used = child.wait4().expect("the command ends");
    assert!(used.status.success(), "{line} failed");
    used.rusage
}

/// Seconds, and megabytes at the peak.
pub fn cost(line: &str) -> (f64, f64) {
    let start = Instant::now();
    let used = run(line, Stdio::null());
    (start.elapsed().as_secs_f64(), used.maxrss as f64 / 1e6)
}

/// As [`cost`], but in CPU seconds. What the command prints goes to a file.
pub fn cpu_cost(line: &str, output: &Path) -> (f64, f64) {
    let used = run(line, File::create(output).expect("room for the output").into());
    ((used.utime + used.stime).as_secs_f64(), used.maxrss as f64 / 1e6)
}

/// On one thread and on two, taken in turns. Other work on the machine only ever adds time, so the
/// best run is the truest.
pub fn best_seconds(line: &str) -> [f64; 2] {
    let pairs = (0..7).map(|_| [1, 2].map(|threads| cost(&format!("{line} --threads {threads}")).0));
    pairs.fold([f64::INFINITY; 2], |best, pair| [best[0].min(pair[0]), best[1].min(pair[1])])
}

pub fn report(what: &str, figure: String, goal: &str) {
    println!("{what:<58}{figure:>14}   {goal}");
}

pub fn quoted(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy()).expect("a plain path").into_owned()
}
