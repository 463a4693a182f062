//! Writes a changed map to the files that the user named, with a backup of anything that it replaces.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::backup::{back_up, unused_name};
use super::destination::{Destination, extension, is_stdout, is_stream};
use super::failure::{CommandResult, note, print_stderr};
use super::file_lock::FileLock;
use super::files::{Files, head_of};
use super::overwrite::{check_replaceable, users_work};
use super::prompt::ask;
use crate::input::{Error, FileKind, Result, UNPACKED_LIMIT, is_gzip, unpacked_size};
use crate::report::formats;
use crate::scenario::SAMPLE_MAP_NAME;
use crate::text::fold;

/// The right to replace a map. It is taken before the map is read, so that no other command's battle is lost.
pub struct InPlace {
    lock: FileLock,
    /// The map's size and time. They show whether the generator, which takes no lock, has saved it since.
    size_and_time: Option<(u64, SystemTime)>,
}

impl InPlace {
    /// Waits for the lock if `--in-place` is given. A missing map is left for its reader to report.
    pub fn lock(map: &Path, is_given: bool) -> CommandResult<Option<Self>> {
        if is_given && !map.exists() && fold(&map.to_string_lossy()) == SAMPLE_MAP_NAME {
            return Err(Error::new("the sample map is built in, and cannot be replaced")
                .hint("write a copy, with -o NEW.map")
                .into());
        }
        if !is_given || !map.exists() || map.is_dir() {
            return Ok(None);
        }
        Destination::replaceable(map)?;
        let lock = FileLock::acquire(map)?;
        Ok(Some(Self { lock, size_and_time: size_and_time(map) }))
    }
}

pub struct MapOutput<'a> {
    input: &'a Path,
    in_place: Option<InPlace>,
    copies: Vec<PathBuf>,
    /// Whether the map goes to any file.
    pub is_wanted: bool,
    /// Where the input has been copied, once it has been replaced.
    pub backup: Option<PathBuf>,
}

impl<'a> MapOutput<'a> {
    pub fn new(
        input: &'a Path,
        copies: &[PathBuf],
        in_place: Option<InPlace>,
        is_forced: bool,
        files: &Files,
    ) -> Result<Self> {
        for copy in copies {
            files
                .check_not_an_input(copy, "write to another file, or use --in-place, which keeps a backup")?;
            check_replaceable(copy, is_forced || users_work(copy) == Some(FileKind::Map))?;
            Destination::file(copy)?;
        }
        let is_wanted = in_place.is_some() || !copies.is_empty();
        Ok(Self { input, in_place, copies: copies.to_vec(), is_wanted, backup: None })
    }

    /// Asks the player for a file. A battle that was run by hand cannot be replayed, so it would else be lost.
    pub fn asked(input: &'a Path, files: &Files) -> CommandResult<Self> {
        loop {
            let answer = ask("Write the map to (Enter for no file):")?;
            let path = answer.filter(|name| !name.is_empty()).map(PathBuf::from);
            match Self::new(input, path.as_slice(), None, true, files) {
                Ok(_) if path.as_deref().is_some_and(is_name_for_a_report) => {
                    print_stderr("That is a name for a report. End it in .map.\n")
                }
                Ok(_) if path.is_some_and(|path| path.exists()) => {
                    print_stderr("That file is already there.\n")
                }
                Ok(output) => return Ok(output),
                Err(error) => print_stderr(&format!("{}\n", error.for_command())),
            }
        }
    }

    /// One lock is held at a time, so that two commands cannot wait for each other.
    pub fn save(&mut self, map: &[u8]) -> CommandResult {
        check_size(map)?;
        if let Some(InPlace { lock: _lock, size_and_time: when_opened }) = self.in_place.take() {
            if size_and_time(self.input) == when_opened {
                self.backup = Some(back_up(self.input, &self.copies)?);
                Destination::file(self.input)?.backed_up().write(map)?;
            } else {
                note("the map has been saved again since it was opened, so it is left as it is now");
                self.write_copy(&unused_name(self.input, "fought.map", &self.copies), map)?;
            }
        }
        let (streams, files): (Vec<_>, Vec<_>) = self.copies.iter().partition(|path| is_stream(path));
        files.into_iter().chain(streams).try_for_each(|path| self.write_copy(path, map))
    }

    /// `is_repeatable` says whether the same seed would give the result again, to be written then.
    pub fn note_if_unchanged(&self, is_repeatable: bool) {
        let advice = "; to keep this result, give the same seed and add -o NEW.map or --in-place";
        if !self.is_wanted && self.input.exists() {
            note(&format!("the map is unchanged{}", if is_repeatable { advice } else { "" }));
        }
    }

    /// Backs up what the copy replaces, such as another world or an earlier battle's result.
    fn write_copy(&self, path: &Path, map: &[u8]) -> CommandResult {
        let destination = Destination::file(path)?.made_from(self.input).backed_up();
        if is_stream(path) {
            return destination.write(map);
        }
        let _lock = FileLock::acquire(path)?;
        let has_content = path.metadata().is_ok_and(|old| old.len() > 0);
        if has_content && head_of(path, map.len() + 1) != map {
            back_up(path, &self.copies)?;
        }
        destination.write(map)
    }
}

/// The outputs that are to get the map, and the others. An unknown extension counts as a report's, so that a mistyped
/// one is refused and not given a map.
pub fn maps_and_reports(paths: &[PathBuf], files: &Files) -> (Vec<PathBuf>, Vec<PathBuf>) {
    paths
        .iter()
        .cloned()
        .partition(|path| !is_stdout(path) && (is_name_for_a_map(path) || files.has_read(path)))
}

/// `story.html.gz` is a report's name, though it ends in `.gz`.
fn is_name_for_a_map(path: &Path) -> bool {
    FileKind::is_name_for_a_map(path) && !is_name_for_a_report(path)
}

pub fn is_name_for_a_report(path: &Path) -> bool {
    extension(path).is_some_and(|extension| formats::with_extension(&extension).is_some())
}

fn size_and_time(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Refuses a map that has grown too large to be read.
fn check_size(map: &[u8]) -> Result<()> {
    const WHAT: &str = "the changed map";
    let size = if is_gzip(map) { unpacked_size(WHAT, map, UNPACKED_LIMIT)? } else { map.len() };
    if size > UNPACKED_LIMIT {
        return Err(Error::too_large_to_save(WHAT, UNPACKED_LIMIT).hint("nothing has been written"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::gzip;

    #[test]
    fn a_map_that_could_not_be_read_again_is_refused_packed_or_not() {
        let mebibyte = gzip(&vec![0; 1 << 20]);
        assert!(check_size(&mebibyte).is_ok() && check_size(&vec![0; UNPACKED_LIMIT]).is_ok());
        for map in [vec![0; UNPACKED_LIMIT + 1], mebibyte.repeat(513)] {
            assert!(check_size(&map).unwrap_err().cause().contains("over the limit of 512 MiB"));
        }
    }
}
