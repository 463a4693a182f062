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
    let child = in_the_scenarios_folder(SANDTABLE)
        .args(shlex::split(line).expect("the quotes match"))
        .stderr(Stdio::null())
        .spawn()
        .expect("the command starts");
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

fn quoted(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy()).expect("a plain path").into_owned()
}

/// Opens each map that is named after `cargo bench --`, and fights its first regiment against its last.
fn maps() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for map in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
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

fn campaigns() {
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

fn trial_files() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("trials.csv");
    cost(&format!("odds convoy-solo.toml --seed 1 --trials 1e7 -o {}", quoted(&path)));
    let runs = (0..3).map(|_| cost(&format!("tables {} --layout percentile", quoted(&path))));
    let (seconds, megabytes) = runs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("three runs");
    let size = path.metadata().expect("the trials").len() as f64 / 1e6;
    report("tables from 10 million rows of CSV", format!("{:.0} MB/s", size / seconds), "about 100");
    report("tables from 10 million rows of CSV: memory", format!("{megabytes:.0} MB"), "under 50");
}

fn booklets() {
    for layout in ["classic", "percentile"] {
        let line = format!("tables convoy --threads 2 --format html --layout {layout}");
        let (seconds, megabytes) = cost(&line);
        report(
            &format!("the convoy booklet, {layout}, on two threads"),
            format!("{seconds:.1} s"),
            "about 30",
        );
        report(&format!("the convoy booklet, {layout}: memory"), format!("{megabytes:.0} MB"), "");
        // All but the trials costs the same with fewer of them, once there are enough to fill the pool of outcomes.
        let (few, _) = cost(&format!("{line} --trials 6000"));
        let rest = few - (seconds - few) * 6.0 / 94.0;
        report(
            &format!("the convoy booklet, {layout}: all but its trials"),
            format!("{:.0}%", 100.0 * rest / seconds),
            "under 10",
        );
    }
}

fn main() {
    report("", "measured".to_owned(), "goal");
    maps();
    campaigns();
    trial_files();
    for (name, trials, goal) in [
        ("convoy-solo", 5e6, "4,500"),
        ("convoy-pack", 1e6, "20,000"),
        ("battle-one", 1e6, "14,000"),
        ("battle-ten", 5e5, "90,000"),
    ] {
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
    booklets();
}
