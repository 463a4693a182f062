//! How the engine gets the files that a scenario names, without touching a file system itself.

use crate::games::script::Scripts;
use crate::input::{Error, FILE_LIMIT, FileKind, Result, Source, decode};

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

    /// The script engine, if this host has it.
    fn scripts(&self) -> Result<Scripts> {
        Err(Scripts::missing())
    }

    /// Reads a file of keys or a script, as text.
    fn load(&self, path: &str, named_in: Option<&str>) -> Result<Option<Source>> {
        refuse_other_kinds(path)?;
        let file = self.load_bytes(path, named_in, FILE_LIMIT)?;
        file.map(|file| decode(&file.name, &file.bytes)).transpose()
    }
}

fn refuse_other_kinds(path: &str) -> Result<()> {
    let (kind, command) = match FileKind::named(path) {
        Some(kind @ (FileKind::Trials | FileKind::Workbook)) => (kind, "tables"),
        Some(kind @ FileKind::Map) => (kind, "map"),
        Some(kind @ FileKind::MekhqSave) => (kind, "mekhq"),
        _ => return Ok(()),
    };
    Err(Error::new(format!("{path} is {}, not a scenario", kind.noun()))
        .hint("choose a TOML or JSON file, or a script")
        .command_hint(format!("see `sandtable {command} --help`")))
}

/// A host with no files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok(None)
    }
}
