//! A set of files that appear in a folder together, so that it never holds some old ones and some new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::atomic_file::{TEMPORARY_PREFIX, create_to_replace, sync_folder};
use super::interrupt::{Temporary, Uninterrupted};
use super::links::real_path;

/// Inside the temporary folder: the files that have been written, and those that they replace.
const NEW: &str = "new";
const OLD: &str = "old";

/// Files in a temporary folder. They are deleted unless they are committed.
pub struct AtomicFolder {
    folder: PathBuf,
    temporary: Temporary,
    names: Vec<String>,
}

impl AtomicFolder {
    pub fn create(folder: &Path) -> io::Result<Self> {
        folder.parent().map_or(Ok(()), fs::create_dir_all)?;
        let folder = real_path(folder)?;
        // A file can be renamed only within one file system.
        let parent = if folder.is_dir() { &folder } else { folder.parent().unwrap_or(&folder) };
        let uninterrupted = Uninterrupted::begin();
        let path = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(parent)?.keep();
        let temporary = uninterrupted.temporary(path);
        let _uninterrupted = Uninterrupted::begin();
        [NEW, OLD].iter().try_for_each(|part| fs::create_dir(temporary.path().join(part)))?;
        Ok(Self { folder, temporary, names: Vec::new() })
    }

    fn staged(&self, part: &str, name: &str) -> PathBuf {
        self.temporary.path().join(part).join(name)
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = {
            let _uninterrupted = Uninterrupted::begin();
            create_to_replace(&self.staged(NEW, name), &self.folder.join(name), None)?
        };
        self.names.push(name.to_owned());
        file.write_all(bytes)?;
        file.sync_all()
    }

    /// Puts every file in its place, or else none.
    pub fn commit(self) -> io::Result<()> {
        let renames = self.renames()?;
        let mut uninterrupted = Uninterrupted::begin();
        for (done, (from, to)) in renames.iter().enumerate() {
            let Err(error) = fs::rename(from, to) else { continue };
            if renames[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from)).is_err() {
                // Some of the old files are still in it.
                uninterrupted.keep(&self.temporary);
            }
            return Err(error);
        }
        sync_folder(&self.folder);
        Ok(())
    }

    /// Every old file goes before any new one comes, so that not even a power cut leaves a mixture.
    fn renames(&self) -> io::Result<Vec<(PathBuf, PathBuf)>> {
        if !self.folder.exists() {
            return Ok(vec![(self.temporary.path().join(NEW), self.folder.clone())]);
        }
        let (mut removals, mut additions) = (Vec::new(), Vec::new());
        for name in &self.names {
            let destination = real_path(&self.folder.join(name))?;
            if destination.is_file() {
                removals.push((destination.clone(), self.staged(OLD, name)));
            }
            additions.push((self.staged(NEW, name), destination));
        }
        Ok([removals, additions].concat())
    }
}
