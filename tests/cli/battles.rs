//! The battle game, and battles on a map.

use super::*;

const FIGHT: &str = "map fight world.map --attacker 1:0 --defender 3:0 --seed 1";

#[test]
fn a_battle_has_a_log_odds_and_charts() {
    let folder = TestFolder::new();
    insta::assert_snapshot!("told", folder.run("resolve battle --seed 2"));
    insta::assert_snapshot!("odds", folder.run("odds siege --seed 1 --trials 20000"));
    let html = folder.run("resolve battle --seed 2 --format html");
    assert_eq!((html.matches("<polyline").count(), html.matches("<figure").count()), (4, 2));
    assert!(
        folder
            .run("resolve battle --seed 2 --format md")
            .contains("| Iter. | Attackers | Strength | Lost | Morale |")
    );
}

#[test]
fn a_stepped_battle_takes_orders_survives_typos_and_undoes() {
    let folder = TestFolder::new();
    let orders =
        "n\nphase d retreat\ndie a 9\nadd a Militia infantry=500\nrename Red Day\nr\nu\nu\nu\nu\nu\nr\na\n";
    let result = folder.run_with_input("resolve battle --seed 2 --step --format json", orders);
    for shown in [
        "Winner from here: attackers",
        "defenders in retreat",
        "from 1 to 6",
        "Militia, 500 strong, joins",
        "Red Day",
    ] {
        assert!(result.errors.contains(shown), "{shown}: {}", result.errors);
    }
    assert_eq!(result.output, folder.run("resolve battle --seed 2 --format json"));

    let stopped: Value =
        serde_json::from_str(&folder.run_with_input("resolve battle --step --format json", "\n\na\n").output)
            .unwrap();
    assert_eq!(
        [&stopped["outcome"]["ending"], &stopped["outcome"]["iterations"], &stopped["luck"]],
        [&"stopped".into(), &2.into(), &Value::Null]
    );
}

#[test]
fn casualties_are_red_and_survivors_green() {
    let finished = TestFolder::new()
        .command("resolve battle --seed 2")
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    let text = String::from_utf8(finished.stdout).unwrap();
    let line = text.lines().find(|line| line.starts_with("Red Host") && line.contains("all")).unwrap();
    assert!(line.find("\x1b[31m").unwrap() < line.find("\x1b[32m").unwrap(), "{line:?}");
}

#[test]
fn find_gives_a_value_that_odds_confirms() {
    let folder = TestFolder::new();
    let run = "--seed 1 --trials 2000";
    let found = folder.json(&format!(
        "find battle --least attackers.0.units.infantry --goal winner=attackers --chance 80% {run}"
    ));
    let chance = |infantry: u64| {
        let odds = folder.json(&format!("odds battle --set attackers.0.units.infantry={infantry} {run}"));
        odds["metrics"]["winner"]["distribution"]["attackers"].as_f64().unwrap()
    };
    let least = found["least"].as_u64().unwrap();
    assert!(chance(least - 1) < 0.8 && chance(least) >= 0.8);
    assert_eq!(folder.json(&format!("find convoy --least torpedo --goal tons>=1 {run}"))["least"], -1);
    assert_eq!(
        folder.json(&format!("find convoy --least class=IIC,IXB,XXI --goal tons>=10 {run}"))["least"],
        "IXB"
    );
    let factor = |values: &str| {
        folder.json(&format!(
            "find battle --least strength_factor.attackers{values} --goal winner=attackers --chance 80% {run}"
        ))["least"]
            .as_f64()
            .unwrap()
    };
    assert!((1.1..1.9).contains(&factor("")) && (factor("=2..1:0.01") - factor("")).abs() < 0.02);
    assert!(
        folder
            .run(&format!("find convoy --least pack --goal tons>=999 {run}"))
            .contains("No value tried from 1 to 16 is enough")
    );
    folder
        .assert_refused("find battle --least attackers.0.units.infantry --goal winner=attackers", "--chance");
    folder.assert_refused(
        "find battle --least attackers.0.units.infantri --goal winner=us --chance 50%",
        "did you mean `infantry`?",
    );
    folder.assert_refused("find convoy --least pack=1..99 --goal tons>=9", "from 1 to 16");
}

#[test]
fn a_map_is_listed_by_state_or_name() {
    let folder = TestFolder::with_map_and_save();
    insta::assert_snapshot!(folder.run("map list world.map"));
    let count = |filter: &str| {
        folder.json(&format!("map list world.map {filter}"))["regiments"].as_array().unwrap().len()
    };
    assert_eq!(["", "--state avaria", "--name 1ST", "--state 3 --name 1st"].map(count), [8, 3, 3, 1]);
}

#[test]
fn a_saved_scenario_has_the_maps_own_odds() {
    let folder = TestFolder::with_map_and_save();
    let (sides, run) = ("world.map --attacker 1:0 --defender 3:1 --defender 3:0", "--seed 1 --trials 500");
    for name in ["battle.toml", "battle.json"] {
        folder.run(&format!("map scenario {sides} -o {name}"));
        assert_eq!(
            folder.json(&format!("odds {name} {run}")),
            folder.json(&format!("map odds {sides} {run}"))
        );
    }
}

#[test]
fn the_input_is_replaced_only_when_told_to_and_then_with_a_backup() {
    let folder = TestFolder::with_map_and_save();
    let original = folder.read("world.map");
    folder.assert_refused(&format!("{FIGHT} -o ./world.map"), "--in-place");
    folder.assert_refused("map repair world.map -o world.map", "--in-place");
    folder.assert_refused(
        "map scenario world.map --attacker 1:0 --defender 3:0 -o world.map --force",
        "is an input",
    );
    assert!(folder.run_with_input(FIGHT, "").errors.contains("the map is unchanged"));
    folder.write("after.map", "another world");
    folder.run(&format!("{FIGHT} -o after.map -o report.html"));
    assert_eq!(folder.read("after.map.bak"), "another world");
    assert!(
        folder.read("world.map") == original && folder.read("report.html").contains("Siege of Stonegate")
    );

    folder.run(&format!("{FIGHT} --in-place"));
    assert_eq!(
        [folder.read("world.map"), folder.read("world.map.bak")],
        [folder.read("after.map"), original.clone()]
    );
    folder.run("map fight world.map --attacker 1:2 --defender 3:1 --in-place");
    assert_eq!(
        [folder.read("world.map.bak"), folder.read("world.map.2.bak")],
        [original, folder.read("after.map")]
    );
}

#[test]
fn a_stepped_battle_is_written_only_on_apply_and_takes_regiments_from_the_map() {
    let folder = TestFolder::with_map_and_save();
    for answers in ["r\nc\n", "r\n"] {
        assert!(
            folder
                .run_with_input(&format!("{FIGHT} --step -o after.map"), answers)
                .errors
                .contains("Nothing was written")
        );
        assert!(!folder.path("after.map").exists());
    }
    let result = folder.run_with_input(
        &format!("{FIGHT} --step -o after.map"),
        "n\nadd d Royal Guard\nadd a 1:2\nadd a Mob infantry=5\nr\na\n",
    );
    assert!(result.errors.contains("in the battle already"), "{}", result.errors);
    assert!(folder.json("map list after.map --name Guard")["regiments"][0]["total"].as_u64().unwrap() < 800);
}

#[test]
fn orders_after_the_end_change_nothing_in_the_map() {
    let folder = TestFolder::with_map_and_save();
    let fight = format!("{FIGHT} --set max_iterations=3 --step");
    folder.run_with_input(&format!("{fight} -o plain.map"), "r\na\n");
    let result = folder.run_with_input(&format!("{fight} -o later.map"), "r\nadd a 1:2\ntype ambush\na\n");
    assert!(result.output.contains("has not fought"), "{}", result.output);
    assert_eq!(folder.read("later.map"), folder.read("plain.map"));
}

#[test]
fn only_casualties_of_the_regiments_that_fought_are_taken_off_the_map() {
    let folder = TestFolder::with_map_and_save();
    folder.assert_refused(&format!("{FIGHT} --set attackers.0.id=1:2"), "comes from the map");
    folder.assert_refused(&format!("{FIGHT} -o report.htlm"), "no format");
    let result = folder.run_with_input(
        &format!("{FIGHT} --step"),
        "add a Mob infantry=1 id=1:2\nr\na\nworld.map\nkept.map\n",
    );
    assert!(
        result.errors.contains("cannot have an id") && result.errors.contains("is an input"),
        "{}",
        result.errors
    );
    let regiments = folder.json("map list kept.map")["regiments"].take();
    assert_eq!(regiments[1]["total"], 800);
    assert!(regiments[0]["units"]["archers"].as_u64().unwrap() < 600);
}

#[test]
fn a_battle_with_changed_counts_is_told_but_never_written() {
    let folder = TestFolder::with_map_and_save();
    folder.assert_refused(
        &format!("{FIGHT} --set ratio=3:1 -o after.map"),
        "has other units than regiment 1:0",
    );
    assert!(!folder.path("after.map").exists());
    let told = folder.run_with_input(&format!("{FIGHT} --set ratio=3:1"), "");
    assert!(told.errors.contains("the map is unchanged") && !told.errors.contains("--in-place"));
    let stepped = folder.run_with_input(&format!("{FIGHT} --set ratio=3:1 --step"), "r\na\nafter.map\n");
    assert!(stepped.errors.contains("cannot be written") && !folder.path("after.map").exists());
}

#[test]
fn the_winner_is_told_when_the_report_goes_to_a_file() {
    let folder = TestFolder::with_map_and_save();
    let winner = folder.json(FIGHT)["outcome"]["winner"].take();
    let errors = folder.run_with_input(&format!("{FIGHT} -o after.map -o report.html"), "").errors;
    assert!(errors.contains(&format!("Winner: {}", winner.as_str().unwrap())), "{errors}");
}

#[test]
fn neither_the_backup_nor_a_map_saved_meanwhile_is_written_over() {
    let folder = TestFolder::with_map_and_save();
    let original = folder.read("world.map");
    folder.run(&format!("{FIGHT} --in-place -o world.map.bak"));
    assert_eq!(folder.read("world.map.2.bak"), original);

    folder.write("world.map", &original);
    let mut child = folder.command(&format!("{FIGHT} --in-place --step")).spawn().unwrap();
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    folder.write("world.map", "saved again");
    child.stdin.take().unwrap().write_all(b"r\na\n").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(
        [folder.read("world.map"), folder.read("world.map.fought.map")],
        ["saved again".to_owned(), folder.read("world.map.bak")]
    );
}

#[test]
fn changed_line_ends_are_noticed_and_mended() {
    let folder = TestFolder::with_map_and_save();
    folder.write("git.map", folder.read("world.map").replace('\r', ""));
    assert!(folder.run_with_input("map list git.map", "").errors.contains("map repair"));
    folder.run("map repair git.map --in-place");
    assert_eq!(folder.read("git.map"), folder.read("world.map"));
}

#[test]
fn a_map_that_unpacks_past_the_limit_is_refused() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    let folder = TestFolder::new();
    folder.write("bomb.map", packer.finish().unwrap().repeat(513));
    folder.assert_refused("map list bomb.map", "limit of 512 MiB");
}
