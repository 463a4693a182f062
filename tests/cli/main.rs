//! The command, run as a user runs it.

#![cfg(feature = "cli")]

mod advice;
mod advice_built_in;
mod answers;
mod armies;
mod battles;
mod best_play;
mod campaigns;
mod conditional;
mod dice;
mod docs;
mod endless;
mod files;
mod flags;
mod flotilla;
mod formats;
mod library;
mod long_runs;
mod names;
mod own_choices;
mod own_dice;
mod privacy;
mod replacing;
mod results;
mod scripts;
mod shell;
mod spreadsheets;
mod tables;
mod wars;
mod wrong_files;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// An empty folder to run commands in.
struct TestFolder(tempfile::TempDir);

struct CommandOutput {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl TestFolder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the test map in it, as `world.map`, and the test save, as `my.cpnx`.
    fn with_map_and_save() -> Self {
        let folder = Self::new();
        std::fs::copy(project("tests/fixtures/isles.map"), folder.path("world.map")).unwrap();
        std::fs::copy(project("tests/fixtures/raid.cpnx"), folder.path("my.cpnx")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a command with `answers` on its standard input.
    fn run_with_input(&self, line: &str, answers: &str) -> CommandOutput {
        let mut child = self.command(line).spawn().unwrap();
        // A command that asks nothing may have ended already.
        let _ = child.stdin.take().unwrap().write_all(answers.as_bytes());
        let finished = child.wait_with_output().unwrap();
        let [output, errors] =
            [finished.stdout, finished.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        CommandOutput { status: finished.status.code(), output, errors }
    }

    /// The output of a command that must succeed.
    fn run(&self, line: &str) -> String {
        let result = self.run_with_input(line, "");
        assert_eq!(result.status, Some(0), "{line}: {}", result.errors);
        result.output
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json"))).unwrap()
    }

    /// Checks that a command is refused as bad input, with nothing on standard output.
    fn assert_refused(&self, line: &str, cause: &str) {
        let result = self.run_with_input(line, "");
        assert_eq!((result.status, result.output.as_str()), (Some(2), ""), "{line}: {}", result.errors);
        assert!(result.errors.contains(cause), "{line}: {}", result.errors);
    }

    /// A limit on the size of files stops an order's save partway: with a fatal signal, or else as a full disk does.
    #[cfg(unix)]
    fn assert_a_failed_save_loses_nothing(&self, order: &str, save: &str) {
        let saved = self.read(save);
        for (trap, status) in [("", None), ("trap '' XFSZ;", Some(1))] {
            let line = format!("{trap} ulimit -c 0; ulimit -f 2; exec \"$0\" {order}");
            let finished = Command::new("sh")
                .args(["-c", &line, env!("CARGO_BIN_EXE_sandtable")])
                .current_dir(self.path(""))
                .output()
                .unwrap();
            assert_eq!(
                (finished.status.code(), finished.stdout.len(), self.read(save)),
                (status, 0, saved.clone())
            );
        }
        self.run(order);
    }
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64) {
    assert!((figure.as_f64().unwrap() - expected).abs() < 1e-9, "{figure} is not {expected}");
}
