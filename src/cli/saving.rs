//! Where a changed map goes, without anything being lost.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::failure::{Outcome, aside, note};
use super::files::Files;
use super::format::Format;
use super::output::Destination;
use super::player::ask;
use crate::input::{Result, UNPACKED_LIMIT};

pub struct Saving<'a> {
    input: &'a Path,
    files: &'a Files,
    /// The input is the last, if it is to be replaced.
    pub maps: Vec<Destination>,
    pub backup: Option<Destination>,
    opened: Option<(u64, SystemTime)>,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)))
}

fn destination(path: &Path) -> Result<Destination> {
    Destination::new(Format::Text, Some(path))
}

/// `world.map.END`, or else `world.map.2.END` and so on: a name that no file has and no output is to have.
fn beside(input: &Path, end: &str, outputs: &[PathBuf]) -> Result<Destination> {
    let names = (1..).map(|number| {
        input.with_added_extension(if number == 1 { end.to_owned() } else { format!("{number}.{end}") })
    });
    let mut free = names.filter(|path| {
        path.symlink_metadata().is_err()
            && outputs.iter().all(|output| output.file_name() != path.file_name())
    });
    destination(&free.next().unwrap_or_default())
}

impl<'a> Saving<'a> {
    pub fn new(input: &'a Path, copies: &[PathBuf], in_place: bool, files: &'a Files) -> Result<Self> {
        let hint = "write to another file, or use --in-place, which keeps a backup";
        copies.iter().try_for_each(|copy| files.refuse_an_input(copy, hint))?;
        let paths = copies.iter().map(PathBuf::as_path).chain(in_place.then_some(input));
        let backup = in_place.then(|| beside(input, "bak", copies)).transpose()?;
        Ok(Self {
            input,
            files,
            maps: paths.map(destination).collect::<Result<_>>()?,
            backup,
            opened: stamp(input),
        })
    }

    /// A battle that was run by hand cannot be had again, so this is the last chance to keep it.
    pub fn asked(input: &'a Path, files: &'a Files) -> Outcome<Self> {
        loop {
            let name = ask("Write the map to (Enter for no file):")?
                .filter(|name| !name.is_empty())
                .map(PathBuf::from);
            match Self::new(input, name.as_slice(), false, files) {
                Ok(_) if name.is_some_and(|name| name.exists()) => aside("That file is already there.\n"),
                Ok(saving) => return Ok(saving),
                Err(error) => aside(&format!("{}\n", error.for_command())),
            }
        }
    }

    pub fn save(&mut self, map: &[u8]) -> Outcome {
        if self.backup.is_some() && stamp(self.input) != self.opened {
            note("the map has been saved again since it was opened, so it is left as it is now");
            self.backup = None;
            self.maps.pop();
            self.maps.push(beside(self.input, "fought.map", &[])?);
        }
        if let Some(backup) = &self.backup
            && let Some(old) = self.files.read_bytes(self.input, UNPACKED_LIMIT)?
        {
            backup.write_bytes(&old)?;
        }
        for destination in &self.maps {
            // Another world, or an earlier battle, may be in the way.
            if let Some(path) =
                destination.path.as_deref().filter(|path| path.is_file() && !self.files.has_read(path))
                && let Some(old) = Files::default()
                    .read_bytes(path, UNPACKED_LIMIT)?
                    .filter(|old| !old.is_empty() && old != map)
            {
                beside(path, "bak", &[])?.write_bytes(&old)?;
            }
            destination.write_bytes(map)?;
        }
        Ok(())
    }
}
