//! Files that appear whole or not at all, even if the program is interrupted.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::interrupt::{Temporary, Uninterrupted};
use super::links::real_path;

/// How the name of every temporary file and folder starts.
pub const TEMPORARY_PREFIX: &str = ".sandtable-";

/// A temporary file in its destination's folder. It is deleted unless it is committed.
pub struct AtomicFile {
    pub file: File,
    temporary: Temporary,
    destination: PathBuf,
}

impl AtomicFile {
    /// If the destination is a symbolic link, its target is written, and the link stays. A new file is no
    /// more widely readable than the `original` that it is made from.
    pub fn create(destination: &Path, original: Option<&Path>) -> io::Result<Self> {
        let destination = real_path(destination)?;
        let folder = destination.parent().unwrap_or(Path::new("."));
        let uninterrupted = Uninterrupted::begin();
        let (file, path) = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .disable_cleanup(true)
            .make_in(folder, |path| create_to_replace(path, &destination, original))?
            .into_parts();
        Ok(Self { file, temporary: uninterrupted.temporary(path.to_path_buf()), destination })
    }

    /// Renames the file to its destination.
    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        {
            let mut uninterrupted = Uninterrupted::begin();
            fs::rename(self.temporary.path(), &self.destination)?;
            uninterrupted.keep(&self.temporary);
        }
        sync_folder(&self.destination.with_file_name(""));
        Ok(())
    }
}

/// Makes a folder's new names last through a power cut, on the systems that let a folder be synced.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Makes a new file with the permissions of the one that it will replace, if there is one. It has them before
/// anything is written, so that nobody else can read it meanwhile.
pub fn create_to_replace(path: &Path, replaced: &Path, original: Option<&Path>) -> io::Result<File> {
    let old = replaced.metadata().ok();
    let model = old.clone().or_else(|| original?.metadata().ok().filter(Metadata::is_file));
    let file = create_like(path, model.as_ref())?;
    if let Some(old) = old {
        // Some file systems, such as a memory card's, have no permissions to set.
        let _ = file.set_permissions(old.permissions());
    }
    Ok(file)
}

#[cfg(unix)]
fn create_like(path: &Path, model: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    const OWNER: u32 = 0o600;
    const EVERYONE: u32 = 0o666;
    let Some(model) = model else { return File::create_new(path) };
    let file =
        File::options().write(true).create_new(true).mode(model.mode() & EVERYONE | OWNER).open(path)?;
    // What a group may read is meant for that group. Only its members may give it a file.
    let _ = fchown(&file, None, Some(model.gid()));
    Ok(file)
}

#[cfg(not(unix))]
fn create_like(path: &Path, _: Option<&Metadata>) -> io::Result<File> {
    File::create_new(path)
}
