//! Writes a changed map to the files that the user named, with a backup of anything that it replaces.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::destination::Destination;
use super::failure::{CommandResult, note, print_stderr};
use super::files::Files;
use super::player::ask;
use crate::input::{Result, UNPACKED_LIMIT};

pub struct MapOutput<'a> {
    input: &'a Path,
    files: &'a Files,
    /// Where the changed map goes. The input is the last, if it is to be replaced.
    pub maps: Vec<Destination>,
    /// Where the input is copied first, if it is to be replaced.
    pub backup: Option<Destination>,
    /// The input's size and time when it was opened, which show whether it has been saved again since.
    input_version: Option<(u64, SystemTime)>,
}

impl<'a> MapOutput<'a> {
    pub fn new(input: &'a Path, copies: &[PathBuf], in_place: bool, files: &'a Files) -> Result<Self> {
        let mut maps = Vec::new();
        for copy in copies {
            files
                .check_not_an_input(copy, "write to another file, or use --in-place, which keeps a backup")?;
            maps.push(Destination::file(copy)?);
        }
        let mut backup = None;
        if in_place {
            backup = Some(unused_name(input, "bak", copies)?);
            maps.push(Destination::file(input)?);
        }
        Ok(Self { input, files, maps, backup, input_version: size_and_time(input) })
    }

    /// Asks the player for a file. A battle that was run by hand cannot be replayed, so it would else be lost.
    pub fn asked(input: &'a Path, files: &'a Files) -> CommandResult<Self> {
        loop {
            let answer = ask("Write the map to (Enter for no file):")?;
            let path = answer.filter(|name| !name.is_empty()).map(PathBuf::from);
            match Self::new(input, path.as_slice(), false, files) {
                Ok(_) if path.is_some_and(|path| path.exists()) => {
                    print_stderr("That file is already there.\n")
                }
                Ok(output) => return Ok(output),
                Err(error) => print_stderr(&format!("{}\n", error.for_command())),
            }
        }
    }

    pub fn save(&mut self, map: &[u8]) -> CommandResult {
        if self.backup.is_some() && size_and_time(self.input) != self.input_version {
            note("the map has been saved again since it was opened, so it is left as it is now");
            self.backup = None;
            self.maps.pop();
            self.maps.push(unused_name(self.input, "fought.map", &[])?);
        }
        if let Some(backup) = &self.backup
            && let Some(old) = self.files.read_bytes(self.input, UNPACKED_LIMIT)?
        {
            backup.write(&old)?;
        }
        for destination in &self.maps {
            if let Some(path) = &destination.path {
                self.back_up_other_file(path, map)?;
            }
            destination.write(map)?;
        }
        Ok(())
    }

    /// Copies a file that `map` is about to replace, such as another world or an earlier battle's result.
    fn back_up_other_file(&self, path: &Path, map: &[u8]) -> CommandResult {
        if !path.is_file() || self.files.has_read(path) {
            return Ok(());
        }
        // Reading it through `self.files` would mark it as an input.
        match Files::default().read_bytes(path, UNPACKED_LIMIT)? {
            Some(old) if !old.is_empty() && old != map => unused_name(path, "bak", &[])?.write(&old),
            _ => Ok(()),
        }
    }
}

fn size_and_time(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// `world.map.EXTENSION`, or else `world.map.2.EXTENSION` and so on: the first name that no file has, and
/// that is not one of the `reserved`.
fn unused_name(original: &Path, extension: &str, reserved: &[PathBuf]) -> Result<Destination> {
    let is_taken = |path: &Path| {
        path.symlink_metadata().is_ok() || reserved.iter().any(|other| other.file_name() == path.file_name())
    };
    let mut path = original.with_added_extension(extension);
    let mut number = 1;
    while is_taken(&path) {
        number += 1;
        path = original.with_added_extension(format!("{number}.{extension}"));
    }
    Destination::file(&path)
}
