//! Measures the release build of the command, and prints each figure beside its goal.

mod cases;
mod choices;
mod exact;
mod fights;
mod files;
mod games;
mod growth;
mod measure;
mod peer;
mod wars;
#[path = "../../tests/worlds/mod.rs"]
mod worlds;

const PARTS: [(&str, fn()); 9] = [
    ("fights", fights::fights),
    ("exact", exact::beside_icepool),
    ("choices", choices::beside_storm),
    ("games", games::ready_made),
    ("campaigns", files::campaigns),
    ("wars", wars::on_made_up_worlds),
    ("csv", files::trial_files),
    ("booklets", fights::booklets),
    ("growth", growth::tenfold),
];

/// Runs the parts that are named, or all. Any other argument is a map to measure.
fn main() {
    let asked = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (parts, maps): (Vec<_>, Vec<_>) = asked.partition(|word| PARTS.iter().any(|part| part.0 == word));
    measure::report("", "measured".to_owned(), "goal");
    files::maps(&maps);
    maps.iter().for_each(|map| wars::on(&std::path::absolute(map).expect("a path")));
    for (name, run) in PARTS {
        if parts.is_empty() || parts.iter().any(|part| part == name) {
            run();
        }
    }
}
