//! Sampled fights, alone and by the booklet.

use std::hint::black_box;
use std::time::Instant;

use rand_xoshiro::Xoroshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::measure::{SANDTABLE, best_seconds, cost, in_the_scenarios_folder, report};

/// The difference between two runs, of so many trials, leaves out the cost of starting. `None` if there is no
/// Valgrind.
pub fn instructions_a_fight(scenario: &str, runs: [u64; 2]) -> Option<u64> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [fewer, more] = runs.map(|trials| {
        let done = in_the_scenarios_folder("valgrind")
            .args([
                "--tool=callgrind",
                &format!("--callgrind-out-file={}", folder.path().join("calls").display()),
            ])
            .args([SANDTABLE, "odds"])
            .args(shlex::split(scenario).expect("the quotes match"))
            .args(["--seed=1", "--threads=1", &format!("--trials={trials}")])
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
    Some((more? - fewer?) / (runs[1] - runs[0]))
}

/// Fights a second, if a fight were nothing but so many dice from the same generator.
fn bare_dice(dice: u32) -> f64 {
    let (mut generator, fights) = (Xoroshiro128PlusPlus::seed_from_u64(1), 100_000_000 / dice);
    let rates = (0..7).map(|_| {
        let start = Instant::now();
        black_box((0..fights * dice).map(|_| ((generator.next_u64() >> 32) * 10) >> 32).sum::<u64>());
        f64::from(fights) / start.elapsed().as_secs_f64()
    });
    rates.fold(0.0, f64::max)
}

pub fn fights() {
    // The dice are the random numbers that a mean fight takes, with two for each stack's casualties.
    for (name, trials, goal, dice) in [
        ("convoy-solo", 5e6, "3,500", 30),
        ("convoy-pack", 1e6, "16,000", 121),
        ("battle-one", 1e6, "9,000", 346),
        ("battle-ten", 5e5, "30,000", 3231),
    ] {
        let count = instructions_a_fight(&format!("{name}.toml"), [10_000, 30_000]);
        let count = count.map_or("needs Valgrind".to_owned(), |count| count.to_string());
        report(&format!("{name}: instructions a fight"), count, &format!("at most {goal}"));
        let [one, two] = best_seconds(&format!("odds {name}.toml --trials {trials}"));
        report(
            &format!("{name}: fights a second on one thread"),
            format!("{:.2} million", trials / one / 1e6),
            &format!("bare dice: {:.2} million", bare_dice(dice) / 1e6),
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
}

pub fn booklets() {
    /// The convoy booklet's cases for one war period and one torpedo value.
    const CASES: f64 = 816.0;
    for layout in ["classic", "percentile"] {
        let part = "--only war_period=2 --only torpedo=0";
        let (seconds, megabytes) =
            cost(&format!("tables convoy {part} --threads 2 --format html --layout {layout}"));
        let name = format!("a sixth of the convoy booklet, {layout}");
        report(&format!("{name}, on two threads"), format!("{seconds:.1} s"), "");
        report(&format!("{name}: each case"), format!("{:.0} ms", 1000.0 * seconds / CASES), "under 50");
        report(&format!("{name}: memory"), format!("{megabytes:.0} MB"), "");
    }
}
