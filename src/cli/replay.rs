//! The command that fights a fight again, as reports give it.

use std::io::{IsTerminal, stdout};
use std::path::Path;

use itertools::Itertools;

use super::options::RunArgs;
use super::output::Output;
use crate::scenario::{file_name, names_a_file};
use crate::text::shell_quoted;

pub struct Replay {
    /// For text on standard output, from which it is run again.
    pub printed: String,
    /// For a report that may be shared. It names files without their folders.
    saved: String,
}

impl Replay {
    /// `sandtable COMMAND FILE FLAGS`, followed by the run's settings, cards and limits, and the seed.
    pub fn new(command: &str, file: &str, flags: &[&str], run: &RunArgs, seed: u64) -> Self {
        let line = |file: &str, keeps_folders: &dyn Fn(&str) -> bool| {
            let mut words = vec![file.to_owned()];
            words.extend(flags.iter().map(|&flag| flag.to_owned()));
            for setting in &run.set {
                let shown = match setting.split_once('=') {
                    Some((key, path))
                        if names_a_file(key) && !is_structured(path) && !keeps_folders(path) =>
                    {
                        format!("{key}={}", file_name(path))
                    }
                    _ => setting.clone(),
                };
                words.extend(["--set".to_owned(), shown]);
            }
            for card in &run.card {
                words.extend(
                    ["--card", if keeps_folders(card) { card } else { file_name(card) }].map(str::to_owned),
                );
            }
            words.extend(run.limit.iter().flat_map(|limit| ["--limit".to_owned(), limit.clone()]));
            format!(
                "sandtable {command} {} --seed {seed}",
                words.iter().map(|word| shell_quoted(word)).join(" ")
            )
        };
        // Text that goes to no terminal may be on its way to a file.
        let is_safe_to_print = |path: &str| stdout().is_terminal() || Path::new(path).is_relative();
        Self { printed: line(file, &is_safe_to_print), saved: line(file_name(file), &|_| false) }
    }

    /// The same command with more flags, each after a space.
    pub fn with_flags(&self, flags: &str) -> Self {
        Self { printed: format!("{}{flags}", self.printed), saved: format!("{}{flags}", self.saved) }
    }

    /// The same command, with a key set to the path of a file.
    pub fn with_setting(&self, key: &str, path: &str) -> Self {
        let flag = |path: &str| format!(" --set {}", shell_quoted(&format!("{key}={path}")));
        Self {
            printed: self.printed.clone() + &flag(path),
            saved: self.saved.clone() + &flag(file_name(path)),
        }
    }

    pub fn for_output(&self, output: &Output) -> &str {
        if output.is_screen() { &self.printed } else { &self.saved }
    }
}

/// Whether a value is a group of keys, and so no path.
fn is_structured(value: &str) -> bool {
    value.trim_start().starts_with('{')
}
