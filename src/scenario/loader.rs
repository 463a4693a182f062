//! How the engine gets the files that a scenario names, without touching a file system itself.

use super::file_kinds::kind_by_signature;
use crate::games::dice::DiceQuestions;
use crate::games::script::Scripts;
use crate::input::{Error, FILE_LIMIT, FileKind, Result, Source, decode_packed};

/// A file's contents, with the name that messages give it.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What a host (the command, the app or the library) supplies.
pub trait Loader: Sync {
    /// Reads `path`, relative to the file that names it, if any. `None` means there is no such file.
    /// A file of more than `limit` bytes is an error.
    fn load_bytes(&self, path: &str, named_in: Option<&str>, limit: usize) -> Result<Option<File>>;

    /// The reader of dice notation, if this host has it.
    fn dice_questions(&self) -> Result<DiceQuestions> {
        Err(DiceQuestions::missing())
    }

    /// The script engine, if this host has it.
    fn scripts(&self) -> Result<Scripts> {
        Err(Scripts::missing())
    }

    /// The first bytes of a file that is too large to load, if the host can give them.
    fn head(&self, _path: &str, _named_in: Option<&str>) -> Vec<u8> {
        Vec::new()
    }

    fn is_folder(&self, _path: &str, _named_in: Option<&str>) -> bool {
        false
    }

    /// Whether a file lies outside the folder of the one that names it. No error then quotes it.
    fn is_private(&self, _path: &str, _named_in: Option<&str>) -> bool {
        false
    }

    /// Reads a file of keys or a script, as text. `wanted` is for the error if it is neither.
    fn load(&self, path: &str, named_in: Option<&str>, wanted: FileKind) -> Result<Option<Source>> {
        let by_name = FileKind::named(path).filter(|kind| ![FileKind::Keys, FileKind::Script].contains(kind));
        let check_kind = |head: &[u8]| match kind_by_signature(head).or(by_name) {
            Some(other) => Err(other.in_place_of(wanted, path)),
            None => Ok(()),
        };
        let file = match self.load_bytes(path, named_in, FILE_LIMIT) {
            Ok(Some(file)) => file,
            Ok(None) => return Ok(None),
            Err(error) => return check_kind(&self.head(path, named_in)).and(Err(error)),
        };
        check_kind(&file.bytes)?;
        let source = decode_packed(&file.name, &file.bytes, FILE_LIMIT);
        if self.is_private(path, named_in) {
            source.map(Source::private).map_err(Error::private).map(Some)
        } else {
            source.map(Some)
        }
    }
}

/// A host with no files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok(None)
    }
}

/// Has no files, but runs scripts.
#[cfg(test)]
pub struct WithScripts;

#[cfg(test)]
impl Loader for WithScripts {
    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok(None)
    }

    fn scripts(&self) -> Result<Scripts> {
        Ok(Scripts::default())
    }
}
