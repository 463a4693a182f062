use super::*;

const FIGHT: &str = "map fight world.map --attacker 1:0 --defender 3:0 --seed 1";

#[test]
fn a_battle_is_told_and_charted() {
    let desk = Desk::new();
    insta::assert_snapshot!("told", desk.run("resolve battle --seed 2"));
    insta::assert_snapshot!("odds", desk.run("odds siege --seed 1 --trials 20000"));
    let html = desk.run("resolve battle --seed 2 --format html");
    assert_eq!((html.matches("<polyline").count(), html.matches("<figure").count()), (4, 2));
    assert!(
        desk.run("resolve battle --seed 2 --format md")
            .contains("| Iter. | Attackers | Strength | Lost | Morale |")
    );
}

#[test]
fn the_battle_screen_takes_orders_survives_slips_and_undoes() {
    let desk = Desk::new();
    let orders =
        "n\nphase d retreat\ndie a 9\nadd a Militia infantry=500\nrename Red Day\nr\nu\nu\nu\nu\nu\nr\na\n";
    let ran = desk.answering("resolve battle --seed 2 --step --format json", orders);
    for shown in [
        "Winner from here: attackers",
        "defenders in retreat",
        "from 1 to 6",
        "Militia, 500 strong, joins",
        "Red Day",
    ] {
        assert!(ran.errors.contains(shown), "{shown}: {}", ran.errors);
    }
    assert_eq!(ran.output, desk.run("resolve battle --seed 2 --format json"));

    let stopped: Value =
        serde_json::from_str(&desk.answering("resolve battle --step --format json", "\n\na\n").output)
            .unwrap();
    assert_eq!(
        [&stopped["outcome"]["ending"], &stopped["outcome"]["iterations"], &stopped["luck"]],
        [&"stopped".into(), &2.into(), &Value::Null]
    );
}

#[test]
fn casualties_are_red_and_survivors_green() {
    let done = Desk::new()
        .command("resolve battle --seed 2")
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    let text = String::from_utf8(done.stdout).unwrap();
    let line = text.lines().find(|line| line.starts_with("Red Host") && line.contains("all")).unwrap();
    assert!(line.find("\x1b[31m").unwrap() < line.find("\x1b[32m").unwrap(), "{line:?}");
}

#[test]
fn find_gives_a_value_that_odds_bears_out() {
    let desk = Desk::new();
    let run = "--seed 1 --trials 2000";
    let found = desk.json(&format!(
        "find battle --least attackers.0.units.infantry --goal winner=attackers --chance 80% {run}"
    ));
    let chance = |infantry: u64| {
        let odds = desk.json(&format!("odds battle --set attackers.0.units.infantry={infantry} {run}"));
        odds["metrics"]["winner"]["distribution"]["attackers"].as_f64().unwrap()
    };
    let least = found["least"].as_u64().unwrap();
    assert!(chance(least - 1) < 0.8 && chance(least) >= 0.8);
    assert_eq!(desk.json(&format!("find convoy --least torpedo --goal tons>=1 {run}"))["least"], -1);
    assert_eq!(
        desk.json(&format!("find convoy --least class=IIC,IXB,XXI --goal tons>=10 {run}"))["least"],
        "IXB"
    );
    let factor = |values: &str| {
        desk.json(&format!(
            "find battle --least strength_factor.attackers{values} --goal winner=attackers --chance 80% {run}"
        ))["least"]
            .as_f64()
            .unwrap()
    };
    assert!((1.1..1.9).contains(&factor("")) && (factor("=2..1:0.01") - factor("")).abs() < 0.02);
    assert!(
        desk.run(&format!("find convoy --least pack --goal tons>=999 {run}"))
            .contains("No value tried from 1 to 16 is enough")
    );
    desk.refuses("find battle --least attackers.0.units.infantry --goal winner=attackers", "--chance");
    desk.refuses(
        "find battle --least attackers.0.units.infantri --goal winner=us --chance 50%",
        "did you mean `infantry`?",
    );
    desk.refuses("find convoy --least pack=1..99 --goal tons>=9", "from 1 to 16");
}

#[test]
fn a_map_is_listed_by_state_or_name() {
    let desk = Desk::with_files();
    insta::assert_snapshot!(desk.run("map list world.map"));
    let count = |filter: &str| {
        desk.json(&format!("map list world.map {filter}"))["regiments"].as_array().unwrap().len()
    };
    assert_eq!(["", "--state avaria", "--name 1ST", "--state 3 --name 1st"].map(count), [8, 3, 3, 1]);
}

#[test]
fn a_saved_scenario_has_the_maps_own_odds() {
    let desk = Desk::with_files();
    let (sides, run) = ("world.map --attacker 1:0 --defender 3:1 --defender 3:0", "--seed 1 --trials 500");
    for name in ["battle.toml", "battle.json"] {
        desk.run(&format!("map scenario {sides} -o {name}"));
        assert_eq!(desk.json(&format!("odds {name} {run}")), desk.json(&format!("map odds {sides} {run}")));
    }
}

#[test]
fn the_input_is_replaced_only_when_told_to_and_then_with_a_backup() {
    let desk = Desk::with_files();
    let original = desk.read("world.map");
    desk.refuses(&format!("{FIGHT} -o ./world.map"), "--in-place");
    desk.refuses("map repair world.map -o world.map", "--in-place");
    desk.refuses("map scenario world.map --attacker 1:0 --defender 3:0 -o world.map --force", "is an input");
    assert!(desk.answering(FIGHT, "").errors.contains("the map is unchanged"));
    desk.write("after.map", "another world");
    desk.run(&format!("{FIGHT} -o after.map -o report.html"));
    assert_eq!(desk.read("after.map.bak"), "another world");
    assert!(desk.read("world.map") == original && desk.read("report.html").contains("Siege of Stonegate"));

    desk.run(&format!("{FIGHT} --in-place"));
    assert_eq!(
        [desk.read("world.map"), desk.read("world.map.bak")],
        [desk.read("after.map"), original.clone()]
    );
    desk.run("map fight world.map --attacker 1:2 --defender 3:1 --in-place");
    assert_eq!(
        [desk.read("world.map.bak"), desk.read("world.map.2.bak")],
        [original, desk.read("after.map")]
    );
}

#[test]
fn a_stepped_battle_is_written_only_on_apply_and_takes_regiments_from_the_map() {
    let desk = Desk::with_files();
    for answers in ["r\nc\n", "r\n"] {
        assert!(
            desk.answering(&format!("{FIGHT} --step -o after.map"), answers)
                .errors
                .contains("Nothing was written")
        );
        assert!(!desk.path("after.map").exists());
    }
    let ran = desk.answering(
        &format!("{FIGHT} --step -o after.map"),
        "n\nadd d Royal Guard\nadd a 1:2\nadd a Mob infantry=5\nr\na\n",
    );
    assert!(ran.errors.contains("in the battle already"), "{}", ran.errors);
    assert!(desk.json("map list after.map --name Guard")["regiments"][0]["total"].as_u64().unwrap() < 800);
}

#[test]
fn only_the_dead_of_the_regiments_that_fought_leave_the_map() {
    let desk = Desk::with_files();
    desk.refuses(&format!("{FIGHT} --set attackers.0.id=1:2"), "comes from the map");
    desk.refuses(&format!("{FIGHT} -o report.htlm"), "no format");
    let ran = desk.answering(
        &format!("{FIGHT} --set attackers.0.units.infantry=0 --step"),
        "add a Mob infantry=1 id=1:2\nr\na\nworld.map\nkept.map\n",
    );
    assert!(ran.errors.contains("cannot have an id") && ran.errors.contains("is an input"), "{}", ran.errors);
    let regiments = desk.json("map list kept.map")["regiments"].take();
    assert_eq!([&regiments[0]["units"]["infantry"], &regiments[1]["total"]], [2000, 800]);
    assert!(regiments[0]["units"]["archers"].as_u64().unwrap() < 600);
}

#[test]
fn neither_the_backup_nor_a_map_saved_meanwhile_is_written_over() {
    let desk = Desk::with_files();
    let original = desk.read("world.map");
    desk.run(&format!("{FIGHT} --in-place -o world.map.bak"));
    assert_eq!(desk.read("world.map.2.bak"), original);

    desk.write("world.map", &original);
    let mut child = desk.command(&format!("{FIGHT} --in-place --step")).spawn().unwrap();
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    desk.write("world.map", "saved again");
    child.stdin.take().unwrap().write_all(b"r\na\n").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(
        [desk.read("world.map"), desk.read("world.map.fought.map")],
        ["saved again".to_owned(), desk.read("world.map.bak")]
    );
}

#[test]
fn changed_line_ends_are_noticed_and_mended() {
    let desk = Desk::with_files();
    desk.write("git.map", desk.read("world.map").replace('\r', ""));
    assert!(desk.answering("map list git.map", "").errors.contains("map repair"));
    desk.run("map repair git.map --in-place");
    assert_eq!(desk.read("git.map"), desk.read("world.map"));
}

#[test]
fn a_map_that_unpacks_past_the_limit_is_refused() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    let desk = Desk::new();
    desk.write("bomb.map", packer.finish().unwrap().repeat(513));
    desk.refuses("map list bomb.map", "limit of 512 MiB");
}
