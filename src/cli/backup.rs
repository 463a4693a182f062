//! Copies a file that is about to be replaced.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::atomic_file::AtomicFile;
use super::failure::{CommandResult, Failure, announce_written};

/// Copies a file to its first free `.bak` name, which it returns. The caller holds the file's lock.
pub fn back_up(path: &Path, reserved: &[PathBuf]) -> CommandResult<PathBuf> {
    let backup = unused_name(path, "bak", reserved);
    let copy = || {
        let mut atomic = AtomicFile::create(&backup, Some(path))?;
        io::copy(&mut File::open(path)?, &mut atomic.file)?;
        atomic.commit()
    };
    copy().map_err(|error| Failure::system(format!("back up {}", path.display()), error))?;
    announce_written(&backup);
    Ok(backup)
}

/// `world.map.EXTENSION`, or else `world.map.2.EXTENSION` and so on: the first name that no file has, and
/// that is not one of the `reserved`.
pub fn unused_name(original: &Path, extension: &str, reserved: &[PathBuf]) -> PathBuf {
    let is_taken = |path: &Path| {
        path.symlink_metadata().is_ok() || reserved.iter().any(|other| other.file_name() == path.file_name())
    };
    let mut path = original.with_added_extension(extension);
    let mut number = 1;
    while is_taken(&path) {
        number += 1;
        path = original.with_added_extension(format!("{number}.{extension}"));
    }
    path
}
