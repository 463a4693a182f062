//! Making dice tables, exporting them and rolling on them.

use super::*;

const LABELS: [&str; 6] = ["=1+1", "<b>", "50% & $_", "a|b", "[[/r 1d6]]", "4-2-3"];

fn with_odd_labels() -> TestFolder {
    let folder = TestFolder::new();
    let rows: String = LABELS
        .iter()
        .zip(1..)
        .map(|(label, step)| format!("{label},{step},@win\n{label},{},loss\n", 9 * step))
        .collect();
    folder.write("odd.csv", format!("unit,hits,end\n{rows}"));
    folder
}

#[test]
fn a_label_is_escaped_in_every_format_of_every_layout() {
    let folder = with_odd_labels();
    for layout in ["classic", "percentile", "crt"] {
        folder.run(&format!("tables odd.csv --axis unit --layout {layout} -o t.json"));
        let made = |format: &str| folder.run(&format!("tables t.json --format {format}"));
        assert!(LABELS.iter().all(|label| made("text").contains(label)));
        assert!(made("html").contains("&lt;b&gt;") && made("html").contains("50% &amp; $_"));
        assert!([r"\<b\>", r"50% \& \$\_", r"a\|b"].iter().all(|label| made("markdown").contains(label)));
        assert!(
            [r"\textless{}b\textgreater{}", r"50\% \& \$\_", r"a\textbar{}b"]
                .iter()
                .all(|label| made("latex").contains(label))
        );
        assert!([",'=1+1,", ",'4-2-3,", ",'@win,", ",a|b,"].iter().all(|label| made("csv").contains(label)));
    }
}

#[test]
fn foundry_tables_cover_every_total_once_and_give_what_roll_gives() {
    let folder = TestFolder::new();
    folder.run("tables convoy --vary war_period=1 --vary torpedo=0 --vary target=c2 --vary rating=4-2-3 --vary pack=1 --vary red_boxes=1 --trials 2000 -o t.json");
    folder.assert_refused("tables t.json --format foundry", "name a folder");
    // Each stamp is its version's first stable release, which no later one refuses.
    for (version, stamp, words) in [("12", "12.324", "text"), ("13", "13.341", "description")] {
        folder.run(&format!("tables t.json --format foundry-v{version} -o v{version}"));
        let files: Vec<_> = std::fs::read_dir(folder.path(&format!("v{version}")))
            .unwrap()
            .map(|file| file.unwrap().path())
            .collect();
        let table: Value =
            serde_json::from_slice(&std::fs::read(files.iter().max().unwrap()).unwrap()).unwrap();
        assert_eq!((files.len(), table["formula"].as_str()), (3, Some("(1d10 - 1) * 10 + (1d10 - 1)")));
        assert_eq!(table["_stats"]["coreVersion"], stamp);
        let results = table["results"].as_array().unwrap();
        assert_eq!(results.iter().map(|result| result["weight"].as_i64().unwrap()).sum::<i64>(), 100);
        for total in (-20..130).step_by(7) {
            let holds = |result: &&Value| {
                (result["range"][0].as_i64().unwrap()..=result["range"][1].as_i64().unwrap()).contains(&total)
            };
            let [result] = results.iter().filter(holds).collect::<Vec<_>>()[..] else { panic!("{total}") };
            let roll = total.clamp(0, 99);
            let told = folder.run(&format!("roll t.json --at skipper=2 --dice {},{}", roll / 10, roll % 10));
            assert_eq!(result[words], format!("<p>{}</p>", told.lines().last().unwrap()));
        }
    }
    let folder = with_odd_labels();
    let table = folder.run("tables odd.csv --ignore end --format foundry");
    assert!(!table.contains("<b>") && !table.contains("[[/r") && table.contains("&lt;b&gt;"));
}

/// A raid of one roll. The alarm rings exactly when it fails, and 1 raid in 216 finds the treasury.
const RAID: &str = r#"
metric("loot", "Loot");
metric("end", ["NE", "DR", "EX"], "How it ends");
metric("alarm", ["no", "yes"], "The alarm rings");
stop_after(1);
fn start() { #{ total: 0 } }
fn one_round(raid) { raid.total = roll(3 * d6); raid }
fn is_over(raid) { false }
fn outcome(raid) {
    let loot = if raid.total == 18 { 500 } else if raid.total > 9 { 3 * raid.total } else { 0 };
    #{ loot: loot, end: if raid.total < 5 { "EX" } else if loot == 0 { "NE" } else { "DR" }, alarm: loot == 0 }
}"#;

#[test]
fn every_export_gives_only_real_outcomes_with_their_own_names_and_reaches_the_rare_ones() {
    let folder = TestFolder::new();
    folder.write("raid.rhai", RAID);
    let won = (10..18).map(|total| (3 * total, "DR", "no"));
    let real: Vec<_> = won.chain([(500, "DR", "no"), (0, "NE", "yes"), (0, "EX", "yes")]).collect();
    for form in ["--dice d10", "--dice 2d6", "--layout crt", "--layout crt --dice 2d6", "--layout percentile"]
    {
        folder.run(&format!("tables raid.rhai {form} -o t.json -o t.csv"));
        let text = folder.run("tables t.json");
        assert!(["NE", "DR", "EX", "500"].iter().all(|name| text.contains(name)), "{text}");

        let csv = folder.read("t.csv");
        let outcomes =
            csv.lines().skip(1).map(|line| line.split(',').skip(6).take(3).collect::<Vec<_>>().join(","));
        let in_csv: Vec<_> = outcomes.filter(|outcome| outcome != ",,").collect();
        let spelt: Vec<_> = real.iter().map(|(loot, end, alarm)| format!("{loot},{end},{alarm}")).collect();
        assert!(in_csv.iter().all(|outcome| spelt.contains(outcome)) && in_csv.contains(&spelt[8]), "{csv}");

        let foundry: Value = serde_json::from_str(&folder.run("tables t.json --format foundry")).unwrap();
        let (mut loot_sum, mut weights) = (0.0, 0.0);
        for result in foundry["results"].as_array().unwrap() {
            let is_told = |(loot, end, alarm): &&(i32, _, _)| {
                result["description"] == format!("<p>Loot: {loot}. End: {end}. Alarm: {alarm}.</p>")
            };
            let (loot, ..) = real.iter().find(is_told).unwrap_or_else(|| panic!("{result}"));
            let weight = result["weight"].as_f64().unwrap();
            (loot_sum, weights) = (loot_sum + f64::from(*loot) * weight, weights + weight);
        }
        // The totals 10 to 17 come up in 27, 27, 25, 21, 15, 10, 6 and 3 of the 216 ways.
        let true_mean = (3.0 * 1647.0 + 500.0) / 216.0;
        assert!((loot_sum / weights / true_mean - 1.0).abs() <= 0.03, "{form}: {}", loot_sum / weights);
    }
}

#[test]
fn our_own_trials_give_the_same_odds_and_tables_as_their_scenario() {
    let folder = TestFolder::new();
    for name in ["convoy", "siege"] {
        folder.run(&format!("odds {name} --seed 1 --trials 3000 -o trials.csv -o odds.json"));
        let own: Value = serde_json::from_str(&folder.read("odds.json")).unwrap();
        assert_eq!(folder.json("odds trials.csv")["metrics"], own["metrics"]);
    }
    let cells = |line| folder.json(line)["pages"][0]["rows"][0]["cells"]["attacker_losses"].clone();
    assert_eq!(cells("tables trials.csv"), cells("tables siege --trials 3000"));
    folder.assert_refused("tables trials.csv -o trials.csv", "is an input");
    folder.assert_refused("tables trials.csv --trials 5", "--trials does nothing");
}

#[test]
fn the_bundled_booklets_can_be_rolled_on() {
    let folder = TestFolder::new();
    folder.run("tables battle --trials 300 -o battle.json");
    folder.run("tables reinforcement -o calls.json");
    folder.assert_refused("roll battle.json --at type=air --at odds=2:1 --dice 3,4", "too many rolls");
    folder.assert_refused(
        "roll calls.json --at section=delayed --at speed=3 --at strategy=0 --dice 157",
        "TENS,ONES",
    );
    insta::assert_snapshot!(
        folder.run("tables battle --trials 300 --set type=siege --dice 2d6")
            + &folder.run("roll battle.json --at type=air --at odds=2:1 --dice 3")
            + &folder.run("roll calls.json --at role=fight --at target=3 --at tactics=2 --at scenario_chance=30 --dice 0,0,0,1")
            + &folder.run("roll calls.json --at section=delayed --at speed=3 --at strategy=0 --dice 5,7")
    );
}

#[test]
fn a_cases_results_are_not_distorted_by_other_cases_or_by_outliers() {
    let folder = TestFolder::new();
    let row = |row: i64| {
        format!(
            "B-,6\nB,{}\nbig,{}\njackpot,{}\n",
            row * 7 % 10,
            row * 37 % 1800,
            if row % 200 == 0 { 2000 } else { row * 7 % 10 }
        )
    };
    folder.write("a.csv", "side,hits\n".to_owned() + &(0..1000).map(row).collect::<String>());
    folder.run("tables a.csv --axis side -o classic.json");
    folder.run("tables a.csv --axis side --layout percentile -o percentile.json");
    let hits = |line: String| folder.json(&format!("roll {line}"))["outcome"]["hits"].as_i64().unwrap();
    // The jackpot's line has a second die, which must not be left to chance.
    for (side, second, results) in [("B-", "", [6, 6, 6]), ("B", "", [0, 4, 9]), ("jackpot", ",5", [0, 4, 9])]
    {
        assert_eq!(
            [0, 4, 9].map(|die| hits(format!("classic.json --at side={side} --dice {die}{second}"))),
            results
        );
    }
    assert_eq!(hits("percentile.json --at side=jackpot --dice 99,49".to_owned()), 2000);
}

#[test]
fn too_few_trials_are_warned_of_in_every_format() {
    let folder = TestFolder::new();
    for format in ["text", "html", "markdown", "latex", "json", "csv", "foundry"] {
        let result = folder.run_with_input(&format!("tables loners --trials 300 --format {format}"), "");
        assert!((result.output + &result.errors).contains("too few trials"), "{format}");
    }
    assert!(!folder.run("tables loners --trials 30000").contains("too few"));
}

#[test]
fn an_empty_layout_dice_or_budget_is_refused() {
    let folder = TestFolder::new();
    for flag in ["layout", "dice", "budget"] {
        folder.assert_refused(&format!("tables loners --{flag} ''"), &format!("`{flag}` cannot be empty"));
    }
}
