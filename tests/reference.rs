//! Holds the command against the original programs' own results, which lie outside the project.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../shared/samples", name].iter().collect()
}

fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

fn run(line: &str) -> Vec<u8> {
    let done =
        Command::new(env!("CARGO_BIN_EXE_sandtable")).args(shlex::split(line).unwrap()).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

fn sandtable(line: &str) -> Value {
    serde_json::from_slice(&run(&format!("{line} --format json"))).unwrap()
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

#[test]
fn tables_from_the_originals_files_beat_its_own() {
    let files = std::fs::read_dir(sample("convoy-csv")).unwrap().map(|file| file.unwrap().path());
    let files = files.filter(|file| file.extension().is_some_and(|end| end == "csv"));
    let files: Vec<_> =
        files.map(|file| shlex::try_quote(file.to_str().unwrap()).unwrap().into_owned()).collect();
    for (layout, distance, bias) in [("classic", 0.90, 0.03), ("percentile", 0.125, 0.01)] {
        let tables = sandtable(&format!("tables {} --layout {layout}", files.join(" ")));
        let variants = tables["pages"][0]["rows"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|row| row["variants"].as_array().unwrap());
        let errors: Vec<_> = variants
            .map(|one| ["distance", "bias"].map(|figure| one["error"][figure].as_f64().unwrap().abs()))
            .collect();
        let found = (
            errors.iter().map(|error| error[0]).sum::<f64>() / 12.0,
            errors.iter().map(|error| error[1]).fold(0.0, f64::max),
        );
        println!("{layout}: distance {:.3}, bias {:.2}%", found.0, 100.0 * found.1);
        assert!(errors.len() == 12 && found.0 <= distance && found.1 <= bias);
    }
}

const MAPS: [&str; 4] = ["donteia-1.61", "koberzar-1.99.12-lf", "pitviland-1.108.11", "sania-1.147.1"];

fn unpacked(path: &Path) -> String {
    std::io::read_to_string(flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap())).unwrap()
}

/// The sections of a map, whatever its line ends.
fn sections(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    let grid = lines.iter().position(|line| line.starts_with("{\"spacing\"")).unwrap();
    let each = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect::<Vec<_>>();
    [each(&lines[..5]), vec![lines[5..grid].join("\n")], each(&lines[grid..])].concat()
}

/// Whether all that is `expected` is found, with `1` and `1.0` alike.
fn holds(found: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(keys) => keys.iter().all(|(key, value)| holds(&found[key], value)),
        Value::Array(items) => found.as_array().is_some_and(|found| {
            found.len() == items.len() && found.iter().zip(items).all(|(a, b)| holds(a, b))
        }),
        Value::Number(number) => found.as_f64() == number.as_f64(),
        _ => found == expected,
    }
}

#[test]
fn every_sample_map_reads_as_the_generator_reads_it() {
    for map in MAPS {
        let expected: Value =
            serde_json::from_slice(&std::fs::read(sample(&format!("maps/{map}.expected.json"))).unwrap())
                .unwrap();
        let found = sandtable(&format!("map list {}", quoted(&sample(&format!("maps/{map}.map.gz")))));
        for (found, expected) in
            found["regiments"].as_array().unwrap().iter().zip(expected["regiments"].as_array().unwrap())
        {
            assert!(holds(found, expected), "{map}: {found} against {expected}");
        }
        assert!(holds(&found, &expected), "{map}");
    }
}

#[test]
fn a_fought_sample_map_differs_only_where_it_should_and_can_be_fought_on_again() {
    let folder = tempfile::tempdir().unwrap();
    for map in MAPS {
        let mut before = sample(&format!("maps/{map}.map.gz"));
        for battle in ["first", "second"] {
            let after = folder.path().join(format!("{map}-{battle}.gz"));
            let regiments = |path: &Path| {
                sandtable(&format!("map list {}", quoted(path)))["regiments"].as_array().unwrap().clone()
            };
            let (old, code) =
                (regiments(&before), |regiment: &Value| format!("{}:{}", regiment["state"], regiment["id"]));
            let mut ashore =
                (0..old.len()).filter(|&number| old[number]["naval"] == false && old[number]["total"] != 0);
            let (attacker, defender) = (ashore.next().unwrap(), ashore.next_back().unwrap());
            let fight = sandtable(&format!(
                "map fight {} --attacker {} --defender {} --seed 1 -o {}",
                quoted(&before),
                code(&old[attacker]),
                code(&old[defender]),
                quoted(&after)
            ));

            let (was, is) = (sections(&unpacked(&before)), sections(&unpacked(&after)));
            let changed: Vec<usize> =
                (0..was.len().max(is.len())).filter(|&number| was.get(number) != is.get(number)).collect();
            assert_eq!(changed, if was.len() > 35 { &[4, 5, 14, 35][..] } else { &[4, 5, 14] }, "{map}");
            // Some of the generator's own notes hold half a surrogate pair, which a `Value` cannot.
            serde_json::from_str::<serde::de::IgnoredAny>(&is[4]).unwrap();
            for (number, new) in regiments(&after).iter().enumerate() {
                match [(attacker, "attackers"), (defender, "defenders")].iter().find(|side| side.0 == number)
                {
                    Some((_, side)) => {
                        assert!(holds(&new["units"], &fight["details"][side]["regiments"][0]["survivors"]))
                    }
                    None => assert_eq!(*new, old[number]),
                }
            }
            before = after;
        }
    }
}

#[test]
fn repair_restores_the_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let repaired = |map: &Path, name: &str| {
        let mended = folder.path().join(name);
        run(&format!("map repair {} -o {}", quoted(map), quoted(&mended)));
        mended
    };
    let lf = sample("maps/koberzar-1.99.12-lf.map.gz");
    assert!(unpacked(&repaired(&lf, "mended.gz")) == sections(&unpacked(&lf)).join("\r\n"));

    let (saved, changed) = (unpacked(&sample("maps/sania-1.147.1.map.gz")), folder.path().join("git.map"));
    std::fs::write(&changed, saved.replace("\r\n", "\n")).unwrap();
    assert!(std::fs::read_to_string(repaired(&changed, "mended.map")).unwrap() == saved);
}

#[test]
fn the_sample_save_reads_as_expected() {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(sample("mekhq/learning-ropes.expected.json")).unwrap())
            .unwrap();
    let found = &sandtable(&format!("mekhq {}", quoted(&sample("mekhq/learning-ropes.cpnx.gz"))))["save"];
    for (key, expected) in expected.as_object().unwrap() {
        assert!(holds(&found[key], expected), "{key}: {} against {expected}", found[key]);
    }
}

#[test]
fn the_format_sheets_example_gives_its_stated_odds() {
    let sheet = std::fs::read_to_string(sample("../formats/mekhq-save.md")).unwrap();
    let save = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&save, sheet.split("```xml").nth(1).unwrap().split("```").next().unwrap()).unwrap();
    let baker = |settings: &str| {
        sandtable(&format!("mekhq {} {settings}", quoted(save.path())))["save"]["scenarios"][0]["forces"][0]["odds"].take()
    };
    let odds = baker("");
    let chances = ["arrived", "delayed", "intercepted", "failed"]
        .map(|answer| format!("{:.2}", 100.0 * odds[answer].as_f64().unwrap()));
    assert_eq!(
        (chances, &odds["target"], &odds["turn"]),
        (["47.84", "43.40", "8.68", "0.08"].map(String::from), &9.into(), &Value::Null)
    );
    let moving = baker("--set Baker.walk=5 --set Baker.jump=5");
    assert_eq!(format!("{} {}", moving["turn"], moving["delayed_turns"]), "3 [7,11]");
}
