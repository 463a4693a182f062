//! What an output may replace, and how it gets there: backups, locks, links, pipes and interruptions.

use std::io::Read;

use super::*;

const FIGHT: &str = "map fight world.map --attacker 1:0 --defender 3:0 --seed 1";

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

impl TestFolder {
    fn unpacked(&self, name: &str) -> String {
        let packed = std::fs::File::open(self.path(name)).unwrap();
        std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap()
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A line for `sh`, in which `$0` is the command.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_sandtable")]).current_dir(self.path(""));
        shell
    }
}

#[cfg(unix)]
fn signal(name: &str, child: &std::process::Child) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

#[test]
fn a_report_replaces_a_users_work_only_by_force() {
    let folder = TestFolder::with_map_and_save();
    folder.run("campaign new -f war.sav");
    folder.write("world.gz", packed(folder.read("world.map").as_bytes()));
    folder.write("save", packed(folder.read("my.cpnx").as_bytes()));
    folder.write("attack.json", r#"{"title": "Mine", "game": "convoy"}"#);
    folder.write("slip.json", r#"{"game": "convoy" "target": "c1"}"#);
    folder.write("attack.txt", folder.run("new convoy"));
    folder.write("notes.toml", "half = written [");
    folder.write("rules.json", r#"{"promotion": {"tons": 30}}"#);
    folder.write("booklet.json", r#"{"scenario": "loners"}"#);
    folder.write("duel.rhai", "// to do");
    folder.write("misspelt.json", r#"{"version": 1, "promoton": {"tons": 30}}"#);
    folder.write("no-comma.json", r#"{"scenario": "loners" "dice": "2d6"}"#);
    folder.write("rules.txt", "[promotion]\ntons 30");
    for (name, kind) in [
        ("misspelt.json", "a file of keys"),
        ("no-comma.json", "a file of keys"),
        ("rules.txt", "a file of keys"),
        ("world.map", "a map"),
        ("world.gz", "a map"),
        ("my.cpnx", "a MekHQ save"),
        ("save", "a MekHQ save"),
        ("war.sav", "a campaign"),
        ("attack.json", "a scenario"),
        ("slip.json", "a scenario"),
        ("attack.txt", "a scenario"),
        ("notes.toml", "a file of keys"),
        ("rules.json", "a file of house rules"),
        ("booklet.json", "a booklet"),
        ("duel.rhai", "a script"),
    ] {
        let bytes = || std::fs::read(folder.path(name)).unwrap();
        let (before, line) = (bytes(), format!("resolve loners --format json -o {name}"));
        folder.assert_refused(&line, &format!("{name} is {kind}, and would be lost"));
        assert_eq!(bytes(), before);
        folder.run(&format!("{line} --force"));
        assert_ne!(bytes(), before);
        let backup = std::fs::read(folder.path(&format!("{name}.bak"))).ok();
        assert_eq!(backup, (kind == "a map").then_some(before), "{name}");
    }
}

#[test]
fn results_replace_earlier_results() {
    let folder = TestFolder::with_map_and_save();
    for line in [
        "resolve loners",
        "odds loners --trials 10",
        "compare loners --vary skipper=0,1 --trials 10",
        "map list world.map",
        "mekhq my.cpnx",
        "tables loners --trials 100",
        "resolve loners",
    ] {
        folder.run(&format!("{line} -o a.json -o a.txt -o a.md -o a.html -o a.tex"));
    }
    for _ in 0..2 {
        folder.run("tables loners --trials 100 --format foundry -o a.json");
    }
}

#[test]
fn a_packed_report_is_not_given_the_map_and_packed_trials_can_be_read_back() {
    let folder = TestFolder::with_map_and_save();
    folder.run(&format!("{FIGHT} -o story.html.gz -o world-1.2.gz"));
    assert!(folder.unpacked("story.html.gz").starts_with("<!DOCTYPE html>"));
    assert!(folder.unpacked("world-1.2.gz").starts_with("1.108.11|"));
    let asked = folder.run_with_input(&format!("{FIGHT} --step"), "r\na\nstory.html\nkept.map\n");
    assert!(asked.errors.contains("is a name for a report") && !folder.path("story.html").exists());

    folder.run("odds loners --trials 10 --format csv -o trials.gz");
    assert_eq!(folder.json("odds trials.gz")["trials"], 10);
    folder.assert_refused("compare trials.gz mising.csv", "there is no file");
}

#[test]
fn a_newer_map_that_is_not_understood_is_not_repaired() {
    let folder = TestFolder::with_map_and_save();
    let newer = folder.read("world.map").replace("1.108.11", "1.170.0").replace("\r\n", "\n");
    folder.write("world.map", newer.replace("\"u\":", "\"units\":"));
    folder.assert_refused("map repair world.map -o repaired.map", "not understood");
}

#[test]
fn a_map_is_backed_up_whatever_replaces_it_and_replaces_no_save() {
    let folder = TestFolder::with_map_and_save();
    let world = folder.read("world.map");
    for (line, backup) in [("new convoy -o", "other.map.bak"), ("campaign new -f", "other.map.2.bak")] {
        folder.write("other.map", &world);
        folder.assert_refused(&format!("{line} other.map"), "is a map");
        folder.run(&format!("{line} other.map --force"));
        assert_eq!(folder.read(backup), world);
    }
    folder.write("my.cpnx.gz", packed(folder.read("my.cpnx").as_bytes()));
    folder.assert_refused(&format!("{FIGHT} -o my.cpnx.gz"), "is a MekHQ save");
    folder.assert_refused("map repair world.map -o my.cpnx", "is a MekHQ save");
}

#[test]
fn battles_fought_in_place_at_once_are_all_in_the_map() {
    let [at_once, in_turn] = [(); 2].map(|()| TestFolder::with_map_and_save());
    let (first, second) = (
        format!("{FIGHT} --in-place"),
        "map fight world.map --attacker 1:2 --defender 3:1 --seed 1 --in-place",
    );
    let mut stepped = at_once.command(&format!("{first} --step")).spawn().unwrap();
    stepped.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let mut waiting = at_once.command(second).spawn().unwrap();
    let mut notice = [0; "note: waiting".len()];
    waiting.stderr.as_mut().unwrap().read_exact(&mut notice).unwrap();
    assert_eq!(&notice, b"note: waiting");
    stepped.stdin.take().unwrap().write_all(b"r\na\n").unwrap();
    assert!([stepped, waiting].into_iter().all(|child| child.wait_with_output().unwrap().status.success()));

    in_turn.run(&first);
    in_turn.run(second);
    assert_eq!(at_once.read("world.map"), in_turn.read("world.map"));
    assert_eq!(at_once.names_in(""), ["my.cpnx", "world.map", "world.map.2.bak", "world.map.bak"]);
}

#[test]
fn a_name_that_ends_in_gz_gets_gzip_and_opens_again() {
    let folder = TestFolder::with_map_and_save();
    folder.run(&format!("{FIGHT} -o after.map -o after.gz"));
    folder.run("map repair after.gz -o again.map.gz");
    assert_eq!(
        [folder.unpacked("after.gz"), folder.unpacked("again.map.gz")],
        [(); 2].map(|()| folder.read("after.map"))
    );
    folder.run("odds loners --trials 50 -o trials.csv -o trials.csv.gz");
    assert_eq!(folder.unpacked("trials.csv.gz"), folder.read("trials.csv"));
    for (write, read, name) in [
        ("new loners -o", "resolve", "attack.toml.gz"),
        ("tables loners --trials 100 -o", "roll", "tables.json.gz"),
        ("campaign new -f", "campaign advance -f", "war.json.gz"),
    ] {
        folder.run(&format!("{write} {name}"));
        folder.run(&format!("{read} {name}"));
        assert!(folder.unpacked(name).contains("version"), "{name}");
    }
}

#[test]
fn a_campaign_whose_starter_could_not_be_read_again_is_not_saved() {
    let folder = TestFolder::new();
    // JSON needs two characters for each of these.
    let starter =
        folder.run("new campaign").replacen("title =", &format!("title = '{}' #", "\\".repeat(3 << 20)), 1);
    folder.write("long.toml", starter);
    folder.assert_refused("campaign new long.toml", "limit");
    assert_eq!(folder.names_in(""), ["long.toml"]);
}

#[test]
fn files_are_written_before_a_pipe_that_closes() {
    let folder = TestFolder::new();
    for (line, name) in [
        ("odds loners --trials 20000 --format csv", "trials.csv"),
        ("resolve loners", "fight.html"),
        ("compare loners --vary skipper=0,1 --trials 10", "both.md"),
        ("tables loners --trials 100", "tables.json"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished = folder.command(&format!("{line} -o - -o {name}")).stdout(writer).output().unwrap();
        assert!(finished.status.success() && folder.path(name).is_file(), "{line}");
    }
    assert_eq!(folder.read("trials.csv").lines().count(), 20_001);

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let finished =
        folder.command("resolve battle --step -o - -o steps.html").stdout(writer).output().unwrap();
    assert_eq!(finished.status.code(), Some(1));
    assert!(String::from_utf8(finished.stderr).unwrap().contains("nothing was written"));
}

#[cfg(unix)]
#[test]
fn an_open_descriptor_is_added_to_and_never_replaced() {
    let folder = TestFolder::new();
    let report = folder.run("resolve loners --seed 1");
    for output in ["/dev/stdout >>", "/dev/fd/1 >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        folder.write("log.txt", "before\n");
        let line = format!("\"$0\" resolve loners --seed 1 -o {output} log.txt");
        assert!(folder.shell(&line).status().unwrap().success());
        assert_eq!(folder.read("log.txt"), format!("before\n{report}"), "{output}");
    }
    assert!(
        folder
            .shell("{ echo a; \"$0\" new loners -o /dev/stdout; echo b; } > log.txt")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(folder.read("log.txt"), format!("a\n{}b\n", folder.run("new loners")));
    folder.assert_refused("campaign new -f /dev/stdout", "not a plain file");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_even_if_its_file_is_not_there_yet() {
    let folder = TestFolder::new();
    folder.write("shared/other", "");
    for (link, target) in
        [("latest.md", "shared/fight.md"), ("lost.md", "nowhere/fight.md"), ("loop.md", "loop.md")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder.run("resolve loners -o latest.md");
    assert!(folder.path("latest.md").is_symlink() && folder.read("shared/fight.md").starts_with('#'));
    folder.assert_refused("resolve loners -o lost.md", "its folder does not exist");
    folder.assert_refused("resolve loners -o loop.md", "in a circle");
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_a_hang_up_and_can_still_be_ended() {
    let folder = TestFolder::new();
    for (name, status) in [("HUP", 0), ("TERM", 130)] {
        let mut shell = folder.shell("trap '' HUP; exec \"$0\" resolve loners --step -o fight.md");
        let mut child = shell.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        signal(name, &child);
        let mut answers = child.stdin.take().unwrap();
        if status == 0 {
            // A handler's thread would need a moment to end the run.
            std::thread::sleep(std::time::Duration::from_millis(200));
            answers.write_all(b"r\na\n").unwrap();
        }
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(status));
    }
}

#[cfg(unix)]
#[test]
fn an_export_that_stops_partway_leaves_its_folder_as_it_was() {
    let folder = TestFolder::new();
    let rows =
        |hits: u32| (0..600).map(|row| format!("{},{}\n", row / 2, hits * (row % 2))).collect::<String>();
    for (name, hits) in [("old", 1), ("new", 2)] {
        folder.write("trials.csv", format!("range,hits\n{}", rows(hits)));
        folder.run(&format!("tables trials.csv --axis range --layout percentile -o {name}.json"));
    }
    let contents = |name: &str| -> Vec<String> {
        folder.names_in(name).iter().map(|file| folder.read(&format!("{name}/{file}"))).collect()
    };
    let export = |tables: &str, to: &str| format!("tables {tables}.json --format foundry -o {to}");
    folder.run(&export("old", "vtt"));
    folder.run(&export("new", "whole"));
    let (old, names) = (contents("vtt"), folder.names_in("vtt"));

    let mut child = folder.command(&export("new", "vtt")).spawn().unwrap();
    while folder.names_in("vtt") == names && child.try_wait().unwrap().is_none() {}
    let _ = Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).output();
    child.wait().unwrap();
    assert!([old, contents("whole")].contains(&contents("vtt")));

    folder.run(&export("old", "vtt"));
    folder.write(&format!("vtt/{}", names[200]), "game = 'convoy'");
    let before = contents("vtt");
    folder.assert_refused(&export("new", "vtt"), "is a scenario");
    assert_eq!(contents("vtt"), before);
    folder.run(&format!("{} --force", export("new", "vtt")));
    assert_eq!(contents("vtt"), contents("whole"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_order_that_cannot_be_printed_says_that_it_is_saved() {
    let folder = TestFolder::new();
    folder.run("campaign new --seed 1");
    let before = folder.read("campaign.json");
    let finished = folder.shell("\"$0\" campaign advance >/dev/full").output().unwrap();
    assert!(String::from_utf8(finished.stderr).unwrap().contains("has been saved"));
    assert!(finished.status.code() == Some(1) && folder.read("campaign.json") != before);
}

#[cfg(unix)]
#[test]
fn the_backups_and_copies_of_a_private_map_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TestFolder::with_map_and_save();
    std::fs::set_permissions(folder.path("world.map"), PermissionsExt::from_mode(0o600)).unwrap();
    folder.run(&format!("{FIGHT} --in-place -o after.map"));
    folder.run("resolve loners --format json -o after.map --force");
    for name in ["world.map", "world.map.bak", "after.map", "after.map.bak"] {
        assert_eq!(folder.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    }
}
