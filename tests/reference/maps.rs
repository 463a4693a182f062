use super::*;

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
