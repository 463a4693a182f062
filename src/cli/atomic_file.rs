//! Files that appear whole or not at all, even if the program is interrupted.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use tempfile::TempPath;

/// The temporary files that exist now. Dropping an entry deletes its file.
static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub fn clean_up_when_interrupted() {
    /// What shells report for a command stopped by Ctrl-C.
    const INTERRUPTED: i32 = 130;
    // Without a handler the signal still ends the program, so a failure here is no reason to stop.
    let _ = ctrlc::set_handler(|| {
        // The lock is held to the end, so that no file is begun or finished meanwhile.
        let mut files = unfinished();
        files.clear();
        super::progress::clear();
        std::process::exit(INTERRUPTED);
    });
}

/// A temporary file in its destination's folder. It is deleted unless it is committed.
pub struct AtomicFile {
    pub file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl AtomicFile {
    pub fn create(destination: &Path) -> io::Result<Self> {
        // If the destination is a symbolic link, its target is replaced, and the link stays.
        let destination = fs::canonicalize(destination).or_else(|_| std::path::absolute(destination))?;
        let folder = destination.parent().unwrap_or(Path::new("."));
        let mut files = unfinished();
        // `create_new` gives the permissions of an ordinary file, which `tempfile` by itself would not.
        let (file, path) = tempfile::Builder::new()
            .prefix(".sandtable-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        let atomic = Self { file, path: path.to_path_buf(), destination };
        files.push(path);
        Ok(atomic)
    }

    /// Renames the file to its destination, whose permissions it keeps.
    pub fn commit(self) -> io::Result<()> {
        if let Ok(old) = fs::metadata(&self.destination) {
            self.file.set_permissions(old.permissions())?;
        }
        self.file.sync_all()?;
        let mut files = unfinished();
        if let Some(temporary) = files.extract_if(.., |path| **path == self.path).next() {
            temporary.persist(&self.destination).map_err(|failed| failed.error)?;
        }
        // This makes the new name last through a power cut, on the systems that let a folder be synced.
        let _ = File::open(self.destination.with_file_name("")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        unfinished().retain(|path| **path != self.path);
    }
}
