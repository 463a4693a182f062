//! How the engine gets the files that a scenario names, without touching a file system itself.

use std::sync::Arc;

use super::bundled::{SAMPLE_MAP, SAMPLE_MAP_NAME};
use super::file_kinds::kind_by_signature;
use crate::game::AnyGame;
use crate::games::dice::DiceQuestions;
use crate::games::script::Scripts;
use crate::games::war::{MAP_KEY, War};
use crate::input::{
    Error, FILE_LIMIT, Fields, FileKind, HEAD_BYTES, Node, Result, Source, UNPACKED_LIMIT, decode_packed,
};
use crate::text::{fold, shorten};
use crate::world::LoadedMap;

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

    /// The map that a scenario names. A host may keep it, since a search sets up many wars on one map.
    fn map(&self, name: &Node) -> Result<Arc<LoadedMap>> {
        read_map(self, name).map(Arc::new)
    }

    /// Sets up a war. It is a method so that the app can leave wars out of its first download.
    fn war(&self, scenario: Fields, numbers: &Node) -> Result<Arc<dyn AnyGame>> {
        Ok(Arc::new(War::read(scenario, numbers, self.map(scenario.need(MAP_KEY)?)?)?))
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

/// Reads the map of this name or, if there is no such file, the bundled one.
pub fn read_map(loader: &(impl Loader + ?Sized), name: &Node) -> Result<LoadedMap> {
    let (path, named_in) = (name.text()?, name.place().file());
    let file = match loader.load_bytes(path, named_in, UNPACKED_LIMIT)? {
        Some(file) => file,
        None if fold(path) == SAMPLE_MAP_NAME => {
            File { name: "the sample map".to_owned(), bytes: SAMPLE_MAP.into() }
        }
        None if loader.is_folder(path, named_in) => return Err(Error::folder(path).at(name.place())),
        None => {
            let folder =
                named_in.map(|file| format!("; a path starts from the folder of {file}")).unwrap_or_default();
            return Err(name
                .error(format!("there is no file `{}`", shorten(path)))
                .hint(format!("check the name{folder}")));
        }
    };
    let head = &file.bytes[..file.bytes.len().min(HEAD_BYTES)];
    if let Some(other) = kind_by_signature(head).filter(|&kind| kind != FileKind::Map) {
        return Err(other.in_place_of(FileKind::Map, path));
    }
    let is_private = loader.is_private(path, named_in);
    LoadedMap::read(&file.name, file.bytes).map_err(|error| if is_private { error.private() } else { error })
}

/// A host with no files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok(None)
    }
}

/// Has no files, but one map.
#[derive(Clone)]
pub struct OnMap(pub Arc<LoadedMap>);

impl Loader for OnMap {
    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok(None)
    }

    fn map(&self, name: &Node) -> Result<Arc<LoadedMap>> {
        if name.text()? == self.0.file.name.trim() { Ok(self.0.clone()) } else { NoFiles.map(name) }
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
