use super::*;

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

/// The original's means are from 4,000 trials each. Prints the packs' table of `docs/convoy.md` as it goes.
#[test]
fn published_packs_are_within_a_tenth_of_the_originals_mean_tons() {
    for (target, period, torpedo, pack, rating, skipper, original) in [
        ("c2", 2, 0, 6, "4-2-3", 1, 34.3),
        ("c2", 2, 0, 4, "4-2-3", 0, 19.4),
        ("c1", 1, -1, 4, "5-3-3", 1, 26.7),
    ] {
        let [published, standard] = ["published", "standard"].map(|rules| {
            let odds = sandtable(&format!(
                "odds convoy --set target={target} --set war_period={period} --set torpedo={torpedo} \
                 --set pack={pack} --set rating={rating} --set skipper={skipper} --set rules={rules} \
                 --seed 1 --trials 1e5"
            ));
            odds["metrics"]["tons"]["mean"].as_f64().unwrap()
        });
        let gap = 100.0 * (published / original - 1.0);
        println!(
            "| {target} | {period} | {torpedo} | {pack} × {rating} | +{skipper} | {original} | {published:.1} | {gap:+.1}% | {standard:.1} |"
        );
        assert!(gap.abs() <= 10.0, "{pack} × {rating} against {target}: {gap}%");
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
