//! Where a path leads, through symbolic links.

use std::io;
use std::path::{Path, PathBuf};

/// The path, and then each link's target in turn. A loop of links ends it early.
fn chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// As many as Linux follows.
    const LINK_LIMIT: usize = 40;
    let target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(LINK_LIMIT + 1)
}

/// The full path of the file that writing to `path` makes or replaces. Its folder must exist.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let end = std::path::absolute(chain(path).last().unwrap_or_default())?;
    if end.is_symlink() {
        return Err(io::Error::other("its links lead in a circle"));
    }
    match (end.parent(), end.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => end.canonicalize(),
    }
}

/// The number of the open file descriptor that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
pub fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    let step = chain(path).find(|step| {
        step.parent().and_then(|folder| folder.canonicalize().ok()).as_ref() == Some(&descriptors)
    })?;
    step.file_name()?.to_str()?.parse().ok()
}
