//! Reads the files that the user names.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::options::Run;
use crate::game::procedure::Limits;
use crate::games::script::Scripts;
use crate::input::{Error, FileKind, HEAD_BYTES, Result, Source, UNPACKED_LIMIT, decode};
use crate::interop::trials::{ColumnChoices, CsvImport, RecordedTrials};
use crate::scenario::{self, Draft, Loader, Setting};
use crate::tables::Tables;
use crate::text::shorten;

/// The file system. It remembers what was read, so that nothing is written over an input.
#[derive(Default)]
pub struct Files {
    read: Mutex<BTreeSet<PathBuf>>,
    limits: Limits,
}

impl Files {
    pub fn for_run(run: &Run) -> Result<Self> {
        Ok(Self { limits: run.limits()?, ..Self::default() })
    }

    /// A file of at most `limit` bytes, or `None` if there is no such file.
    pub fn read_bytes(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
        let name = path.display().to_string();
        let unreadable = |error: io::Error| Error::new(format!("could not read {name}: {error}"));
        let too_large = || Error::too_large(&name, limit);
        let file = match File::open(path) {
            _ if path.is_dir() => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file.map_err(unreadable)?,
        };
        if file.metadata().map_err(unreadable)?.len() > limit as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        if file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)? > limit {
            return Err(too_large());
        }
        self.read.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).insert(path.to_owned());
        Ok(Some(bytes))
    }

    /// A map or a save, which must be there.
    pub fn whole(&self, path: &Path) -> Result<Vec<u8>> {
        let missing = || {
            Error::new(format!("there is no file `{}`", path.display())).hint("check the name and the folder")
        };
        self.read_bytes(path, UNPACKED_LIMIT)?.ok_or_else(missing)
    }

    /// A file of at most `limit` bytes as text, or `None` if there is no such file.
    pub fn read(&self, path: &Path, limit: usize) -> Result<Option<Source>> {
        self.read_bytes(path, limit)?.map(|bytes| decode(&path.display().to_string(), &bytes)).transpose()
    }

    /// What a file is. Only its name counts if it cannot be read, or is a pipe, which can be read only once.
    pub fn kind(&self, path: impl AsRef<Path>) -> FileKind {
        let path = path.as_ref();
        let mut head = Vec::new();
        if path.is_file() {
            let _ = File::open(path).and_then(|file| file.take(HEAD_BYTES as u64).read_to_end(&mut head));
        }
        FileKind::of(&path.to_string_lossy(), &head)
    }

    pub fn tables(&self, name: &str) -> Result<Tables> {
        Tables::from_json(self.read(Path::new(name), Tables::FILE_LIMIT)?.ok_or_else(|| {
            Error::new(format!("there is no file `{}`", shorten(name)))
                .hint("save tables first, as in: sandtable tables convoy -o convoy.json")
        })?)
    }

    /// Streams files of trials. `check` runs before the long part, when it is known what the inputs are.
    pub fn trials(
        &self,
        names: &[String],
        choices: ColumnChoices,
        check: impl FnOnce() -> Result<()>,
    ) -> Result<RecordedTrials> {
        for name in names {
            if !Path::new(name).exists() {
                return Err(Error::new(format!("there is no file `{}`", shorten(name)))
                    .hint("check the name and the folder"));
            }
            if self.has_read(Path::new(name)) {
                return Err(Error::new(format!("{name} is named twice"))
                    .hint("name it once, or its trials would count double"));
            }
            self.read.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).insert(name.into());
        }
        check()?;
        let mut import = CsvImport::new(choices, names.len());
        for name in names {
            import.read(
                name,
                File::open(name).map_err(|error| Error::new(format!("could not read {name}: {error}")))?,
            )?;
        }
        import.finish()
    }

    pub fn has_read(&self, path: &Path) -> bool {
        let read = self.read.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        path.is_file()
            && read
                .iter()
                .any(|input| input.is_file() && same_file::is_same_file(input, path).unwrap_or(false))
    }

    pub fn refuse_an_input(&self, output: &Path, hint: &str) -> Result<()> {
        match self.has_read(output) {
            true => {
                Err(Error::new(format!("{} is an input, and would be lost", output.display())).hint(hint))
            }
            false => Ok(()),
        }
    }

    /// Opens a scenario and makes the changes.
    pub fn draft(&self, name: &str, settings: &[Setting]) -> Result<Draft> {
        let mut draft = Draft::open(name, None, self)?;
        settings.iter().try_for_each(|setting| draft.set(setting, self))?;
        Ok(draft)
    }
}

impl Loader for Files {
    fn scripts(&self) -> Result<Scripts> {
        Ok(Scripts::new(self.limits))
    }

    fn load_bytes(&self, path: &str, named_in: Option<&str>, limit: usize) -> Result<Option<scenario::File>> {
        let folder = named_in.and_then(|file| Path::new(file).parent()).unwrap_or(Path::new(""));
        let path = folder.join(path);
        let name = path.display().to_string();
        Ok(self.read_bytes(&path, limit)?.map(|bytes| scenario::File { name, bytes }))
    }
}
