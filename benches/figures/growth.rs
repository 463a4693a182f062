//! Each job at its usual size and at ten times that. Time and memory should grow no faster.

use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::measure::{cost, quoted, report};

/// Makes the files of a job that is `times` the usual in a folder, and gives its command.
type Job = fn(folder: &Path, times: usize) -> String;

const JOBS: [(&str, Job); 8] = [
    ("trials", |_, times| format!("odds convoy-solo.toml --seed 1 --trials {}", times * 1_000_000)),
    ("regiments", regiments),
    ("booklet", |_, times| {
        let cases = format!("--vary house_rules.promotion.tons=1..{}", times * 20);
        format!("tables convoy-solo.toml {cases} --trials 20000 --format html")
    }),
    ("map", map),
    ("CSV", |folder, times| {
        let path = quoted(&folder.join("trials.csv"));
        cost(&format!("odds convoy-solo.toml --seed 1 --trials {} -o {path}", times * 500_000));
        format!("tables {path}")
    }),
    ("campaign", |folder, times| {
        let path = folder.join("campaign.json");
        let file = format!("--file {}", quoted(&path));
        cost(&format!(
            "campaign new --seed 1 --set contract.type=garrison_duty --set contract.months=1200 {file}"
        ));
        // Some years have far more orders than others, so it goes by the size of the save.
        while path.metadata().expect("the save").len() < times as u64 * 3_000_000 {
            cost(&format!("campaign auto --days 180 {file}"));
        }
        format!("campaign undo {file}")
    }),
    ("orders of auto", campaign_by_policy),
    ("flotilla", |folder, times| {
        let file = format!("--file {}", quoted(&folder.join("flotilla.json")));
        cost(&format!("flotilla new --seed 1 {file}"));
        for _ in 0..times * 100 {
            cost(&format!("flotilla record U-47=7+5 U-48=nothing {file}"));
        }
        format!("flotilla diary --format html {file}")
    }),
];

fn regiments(folder: &Path, times: usize) -> String {
    let regiment =
        |number| json!({"name": format!("R{number}"), "units": {"infantry": 2400, "archers": 900}});
    let side: Value = (0..times * 500).map(regiment).collect();
    let path = folder.join("battle.json");
    std::fs::write(&path, json!({"game": "battle", "attackers": side, "defenders": side}).to_string())
        .expect("room for the scenario");
    format!("odds {} --seed 1 --trials 10000", quoted(&path))
}

/// A campaign of 200 forces. A day brings more battles as the enemy's morale rises, so this plays the number of days
/// that fills the save to a given size.
fn campaign_by_policy(folder: &Path, times: usize) -> String {
    let forces: Value = (0..200).map(|n| json!({"name": format!("F{n}"), "units": {"walk": 5}})).collect();
    let contract =
        json!({"type": "garrison_duty", "start": "3025-01-03", "months": 120, "required_forces": 100});
    let [starter, save] = ["starter.json", "campaign.json"].map(|name| folder.join(name));
    std::fs::write(&starter, json!({"contract": contract, "forces": forces}).to_string())
        .expect("room for the starter");
    let start = format!("campaign new {} --seed 1 --force --file {}", quoted(&starter), quoted(&save));
    let play = |days| format!("campaign auto --days {days} --file {}", quoted(&save));

    cost(&start);
    let mut days = 0;
    while save.metadata().expect("the save").len() < times as u64 * 5_000_000 {
        cost(&play(2 * times));
        days += 2 * times;
    }
    cost(&start);
    play(days)
}

/// The test map, with its notes and its picture grown to some 4 MB in all.
fn map(folder: &Path, times: usize) -> String {
    let small = include_str!("../../tests/fixtures/isles.map");
    let [notes, shapes] = ["{\"id\"", "</svg>"].map(|mark| small.find(mark).expect("the map has both"));
    let [before, after] = ["world.map", "after.map"].map(|name| folder.join(name));
    // A piece at a time, since this program's own peak of memory would count in every command's.
    let note = |n| format!(r#"{{"id":"marker{n}","name":"Inn","legend":"A quiet one"}},"#);
    let shape = |_| "<path d=\"M0,0L10,10L20,0L30,10L40,0L50,10Z\"/>\n".to_owned();
    let pieces = itertools::chain!(
        [small[..notes].to_owned()],
        (0..times * 20_000).map(note),
        [small[notes..shapes].to_owned()],
        (0..times * 60_000).map(shape),
        [small[shapes..].to_owned()],
    );
    let mut file = BufWriter::new(std::fs::File::create(&before).expect("room for the map"));
    pieces.for_each(|piece| file.write_all(piece.as_bytes()).expect("room for the map"));
    format!("map fight {} --attacker 1:0 --defender 3:0 --seed 1 -o {}", quoted(&before), quoted(&after))
}

pub fn tenfold() {
    for (name, job) in JOBS {
        let [usual, large] = [1, 10].map(|times| {
            let folder = tempfile::tempdir().expect("a scratch folder");
            let line = job(folder.path(), times);
            (0..3).map(|_| cost(&line)).min_by(|a, b| a.0.total_cmp(&b.0)).expect("three runs")
        });
        for (what, usual, large, unit) in
            [("time", usual.0, large.0, "s"), ("memory", usual.1, large.1, "MB")]
        {
            report(
                &format!("ten times the {name}: {what}, from {usual:.2} {unit}"),
                format!("{:.1} times", large / usual),
                "at most 10",
            );
        }
    }
}
