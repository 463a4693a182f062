mod columns;
mod layout;
mod tallies;
mod totals;

use super::*;
use crate::game::MetricRole;
use crate::input::argument;
use crate::odds::JointCoverage;
use crate::tables::TableStyle;

const CLEAN: &str = "ground,hits,winner,fled\nhill,2,Red,0\nhill,1200,Blue,1\nwood,-3,Red,0\n";

fn read_all(files: &[(&str, &[u8])], axes: &[&str], rounds: bool) -> Result<RecordedTrials> {
    let axes = axes.iter().map(|axis| argument("--axis", "axis", axis)).collect();
    let mut import = CsvImport::new(ColumnChoices { axes, rounds, ..ColumnChoices::default() }, files.len());
    files.iter().try_for_each(|(name, bytes)| import.read(name, *bytes))?;
    import.finish()
}

/// Reads a file with choices that are written as the command's flags, and lists each case's trials and chances.
fn chances(text: &str, flags: &str) -> Result<String> {
    let mut choices = ColumnChoices::default();
    for (flag, column) in flags.split_whitespace().tuples() {
        let column = argument(flag, flag, column);
        match flag {
            "--axis" => choices.axes.push(column),
            "--ignore" => choices.ignored.push(column),
            "--result" => choices.results.push(column),
            "--words" => choices.words.push(column),
            "--weight" => choices.weight = Some(column),
            _ => panic!("{flag}"),
        }
    }
    let mut import = CsvImport::new(choices, 1);
    import.read("a.csv", text.as_bytes())?;
    let recorded = import.finish()?;
    let mut cases = recorded.odds().map(|(case, odds)| {
        let metrics = odds.metrics.iter().map(|(metric, all)| {
            let shares =
                all.shares().map(|(value, share)| format!("{}={:.0}", metric.spell(value), 100.0 * share));
            format!("{} {}", metric.name, shares.format(" "))
        });
        let trials = if odds.is_exact() { "exact".to_owned() } else { odds.trials.to_string() };
        format!("{case} {trials}: {}", metrics.format(", ")).trim().to_owned()
    });
    Ok(cases.join("; "))
}

#[track_caller]
fn assert_read(text: &str, flags: &str, expected: &str) {
    assert_eq!(chances(text, flags).unwrap_or_else(|error| error.to_string()), expected, "{text}");
}

/// The command's message has each of these parts, and that of the other hosts has no flag.
#[track_caller]
fn assert_refused(text: &str, flags: &str, parts: &[&str]) {
    let error = chances(text, flags).expect_err(text);
    let message = error.for_command();
    assert!(parts.iter().all(|part| message.contains(part)), "{text}: {message}");
    assert!(!error.to_string().contains(" --"), "{error}");
}

/// Reads a file, and lists each case with each metric's values.
fn describe(bytes: impl AsRef<[u8]>) -> Result<String> {
    let recorded = read_all(&[("a.csv", bytes.as_ref())], &["ground"], false)?;
    let cases = recorded.odds().map(|(case, odds)| {
        let metrics = odds.metrics.iter().map(|(metric, all)| {
            format!("{}={}", metric.name, all.shares().map(|bar| metric.spell(bar.0)).format("|"))
        });
        format!("{case}: {}", metrics.format(" "))
    });
    Ok(cases.collect_vec().join("; ").to_lowercase())
}

#[test]
fn a_file_reads_the_same_however_a_spreadsheet_saved_it() {
    let clean = describe(CLEAN).unwrap();
    assert_eq!(
        clean,
        "ground hill: hits=2|1200 winner=blue|red fled=0|1; ground wood: hits=-3 winner=red fled=0"
    );
    let wide: Vec<u8> =
        format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(describe(wide).unwrap(), clean);
    for variant in [
        CLEAN.replace(',', ";").replace("1200", "1.200,00").replace(";2;", ";2,0;"),
        CLEAN.replace(',', " , ").replace("-3", "−3"),
        CLEAN.replace("1200", "\"1,200\"").replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(",0\n", ",FALSE\n").replace(",1\n", ",TRUE\n").replace("1200", "$1200"),
        CLEAN.replace('\n', ",,\n,,,\n\n"),
        CLEAN.to_uppercase().replacen("HILL", "Hill", 1),
        format!("\u{feff}{}", CLEAN.trim_end()),
        format!("Trials of 3 May, 2024\n\n{CLEAN}"),
        format!("sep=;\nTrials;;;\n{}", CLEAN.replace(',', ";")),
        CLEAN.replace("wood", "ground,hits,winner,fled\nwood"),
        CLEAN
            .lines()
            .enumerate()
            .map(|(row, line)| format!("{},{line}\n", if row == 0 { String::new() } else { row.to_string() }))
            .collect(),
    ] {
        assert_eq!(describe(&variant).unwrap_or_else(|error| panic!("{variant}{error}")), clean, "{variant}");
    }
}

#[test]
fn a_bad_cell_is_reported_with_its_row_and_column() {
    for (file, message) in [
        (CLEAN.replace("1200", "12OO"), "row 3, column 2 (`hits`): `12OO` is not a number"),
        (CLEAN.replace(",2,", ",n/a,"), "row 2, column 2 (`hits`): `n/a` is not a number"),
        (
            format!("Title\n\n{}", CLEAN.replace("-3", "")).replace('\n', "\r\n"),
            "row 6, column 2 (`hits`): this cell is empty",
        ),
        (CLEAN.replace("Blue,1", "Blue"), "row 3, column 4 (`fled`): this cell is empty"),
        (CLEAN.replace("Blue,1", "Blue,1,5"), "row 3, column 5: this column has no heading"),
        (CLEAN.replace("1200", "1.5"), "`1.5` is not a whole number"),
        (CLEAN.replace(',', ";").replace("1200", "1.200"), "a decimal mark or a thousands mark"),
        (CLEAN.replace("1200", "1e99"), "limit of 15 digits"),
        (CLEAN.replace("fled", "Hits"), "an earlier column has the same name"),
        (CLEAN.replace("ground", "grund"), "did you mean `grund`?"),
        (CLEAN.split_once('\n').unwrap().1.to_owned(), "has no header"),
        (CLEAN.lines().next().unwrap().to_owned(), "no trials"),
        (format!("{CLEAN}hill,\"{}", "1,2\n".repeat(400_000)), "limit of 1 MiB"),
        (String::new(), "is empty"),
        ("ground,hits\nhill,NA\nwood,2\nhill,4".to_owned(), "row 2, column 2"),
        (format!("{CLEAN}Total,1190,Red,1"), "not a trial"),
    ] {
        let error = describe(file).unwrap_err().to_string();
        assert!(error.contains(message), "{message}: {error}");
    }
    assert!(
        describe(b"ground,hits\nh\xfcgel,1\n")
            .unwrap_err()
            .to_string()
            .contains("row 2, column 1 (`ground`): this is not UTF-8")
    );
}

#[test]
fn columns_that_name_or_number_the_rows_are_left_out_with_a_note() {
    let rows = (0..300).map(|row| format!("{row},boat {row},{},{}.4\n", row % 2, row % 7)).join("");
    let recorded =
        read_all(&[("a.csv", format!("id,name,lost,score\n{rows}").as_bytes())], &[], true).unwrap();
    let metrics = recorded.metrics.iter().map(|metric| (metric.name.as_str(), metric.role)).collect_vec();
    assert_eq!(metrics, [("score", MetricRole::Result), ("lost", MetricRole::Effect)]);
    assert!(
        recorded.notes[0].contains("`id` is left out") && recorded.notes[1].contains("`name` is left out")
    );
}

#[test]
fn the_original_programs_names_give_the_axes_and_its_promoted_column_is_dropped() {
    let file = b"# name, tgt sunk, tgt tons, subsDmgd, subsSunk, subsSpotted, subsRTB, subsPromoted\nU-0(4-2-3),1,5,1,0,0,1,1\n";
    let names = ["old/c1.533.wp2.torp0.wolfpack4.csv", "c2.423.wp1.torp-1.solo1.csv"];
    let recorded = read_all(&names.map(|name| (name, &file[..])), &[], false).unwrap();
    let tables = recorded.tables(&TableStyle::default(), &[]).unwrap();
    let cases = tables.cases().map(|entry| entry.at().sorted().map(|at| at.1).join(" ")).collect_vec();
    assert_eq!(cases, ["1 4-2-3 1 c2 -1 1", "4 5-3-3 0 c1 0 2"]);
    assert_eq!(
        recorded.metrics.iter().map(|metric| &metric.name).join(" "),
        "tons ships_sunk boats_spotted boats_damaged boats_rtb boats_sunk"
    );
    assert!(recorded.notes[0].contains("promoted column only repeats"));
    assert!(
        read_all(&[("a.csv", file), ("b.csv", file)], &[], false)
            .err()
            .unwrap()
            .to_string()
            .contains("does not say which case")
    );
}

#[test]
fn a_long_sorted_file_is_sampled_fairly_and_its_one_rare_row_is_kept() {
    let rows = (0..100_000).map(|row| format!("{},{}\n", row / 1000, u8::from(row == 77_777))).join("");
    let recorded = read_all(&[("a.csv", format!("score,lost\n{rows}").as_bytes())], &[], false).unwrap();
    let joint = recorded.source_odds(0).joint;
    assert!(matches!(joint.coverage(), JointCoverage::Sample { kept: ..=20_000, trials: 100_000 }));
    assert!((joint.mean(|outcome| outcome[0] as f64).value - 49.5).abs() < 1.0);
    assert!(joint.outcomes().any(|(outcome, _)| outcome == [77, 1]));
}

#[test]
fn a_short_file_keeps_every_whole_outcome_in_the_order_of_its_metrics() {
    let file = b"fled,winner,hits\nno,Red,2\nyes,Blue,9\nno,Red,2\nno,Blue,2\n";
    let recorded = read_all(&[("a.csv", file)], &[], false).unwrap();
    assert_eq!(recorded.metrics.iter().map(|metric| &metric.name).join(" "), "winner hits fled");
    assert_eq!(recorded.metrics[0].words, ["Red", "Blue"]);
    let joint = recorded.source_odds(0).joint;
    assert_eq!(joint.coverage(), JointCoverage::AllTrials(4));
    assert_eq!(
        joint.outcomes().collect_vec(),
        [(&[0, 2, 0][..], 0.5), (&[1, 2, 0], 0.25), (&[1, 9, 1], 0.25)]
    );
}

#[test]
fn only_the_command_advises_flags_for_a_bad_cell() {
    for bad_cell in ["12OO", "1.5", "1e99"] {
        let error = describe(CLEAN.replace("1200", bad_cell)).unwrap_err();
        assert!(error.for_command().contains("--ignore hits"), "{bad_cell}");
        assert!(error.advice().is_some_and(|hint| !hint.contains("--")), "{bad_cell}");
    }
}
