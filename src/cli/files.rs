//! Reads the files that the user names.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use itertools::Itertools;

use super::options::RunArgs;
use crate::analysis;
use crate::game::procedure::Limits;
use crate::games::script::Scripts;
use crate::input::{Error, FileKind, HEAD_BYTES, Result, Source, UNPACKED_LIMIT, decode};
use crate::interop::trials::{ColumnChoices, RecordedTrials};
use crate::scenario::{self, Draft, Loader};
use crate::tables::Tables;
use crate::text::shorten;

/// The file system. It remembers what was read, so that nothing is written over an input.
#[derive(Default)]
pub struct Files {
    inputs: Mutex<BTreeSet<PathBuf>>,
    limits: Limits,
}

impl Files {
    pub fn for_run(run: &RunArgs) -> Result<Self> {
        Ok(Self { limits: run.limits()?, ..Self::default() })
    }

    fn inputs(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.inputs.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    /// A file of at most `limit` bytes, or `None` if there is no such file.
    pub fn read_bytes(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
        let name = path.display().to_string();
        let failed = |error| unreadable(&name, error);
        let too_large = || Error::too_large(&name, limit);
        let file = match File::open(path) {
            _ if path.is_dir() => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file.map_err(failed)?,
        };
        if file.metadata().map_err(failed)?.len() > limit as u64 {
            return Err(too_large());
        }
        // A pipe has no length, so the limit is checked again while reading.
        let mut bytes = Vec::new();
        if file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)? > limit {
            return Err(too_large());
        }
        self.inputs().insert(path.to_owned());
        Ok(Some(bytes))
    }

    /// The bytes of a map or a save, which must exist.
    pub fn whole(&self, path: &Path) -> Result<Vec<u8>> {
        self.read_bytes(path, UNPACKED_LIMIT)?.ok_or_else(|| missing(&path.display().to_string()))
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
        let hint = "save tables first, as in: sandtable tables convoy -o convoy.json";
        let source = self.read(Path::new(name), Tables::FILE_LIMIT)?;
        Tables::from_json(source.ok_or_else(|| missing(&shorten(name)).hint(hint))?)
    }

    /// Marks files of trials as inputs, without reading them yet. The outputs can then be checked first.
    pub fn trial_files<'a>(&self, names: &'a [String]) -> Result<TrialFiles<'a>> {
        for name in names {
            if !Path::new(name).exists() {
                return Err(missing(&shorten(name)));
            }
            if self.has_read(Path::new(name)) {
                let error = Error::new(format!("{name} is named twice"));
                return Err(error.hint("name it once, or its trials would count double"));
            }
            self.inputs().insert(name.into());
        }
        Ok(TrialFiles { names })
    }

    /// Whether this file is an input, under this name or any other.
    pub fn has_read(&self, path: &Path) -> bool {
        let is_same =
            |input: &PathBuf| input.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
        path.is_file() && self.inputs().iter().any(is_same)
    }

    pub fn check_not_an_input(&self, output: &Path, hint: &str) -> Result<()> {
        if self.has_read(output) {
            return Err(Error::new(format!("{} is an input, and would be lost", output.display())).hint(hint));
        }
        Ok(())
    }

    /// Opens a scenario, and changes the keys that the run sets.
    pub fn draft(&self, name: &str, run: &RunArgs) -> Result<Draft> {
        let settings = run.settings()?;
        let mut draft = Draft::open(name, None, self)?;
        settings.iter().try_for_each(|setting| draft.set(setting, self))?;
        run.check_for(&draft, &[])?;
        Ok(draft)
    }
}

/// CSV files of trials, which are known to exist.
pub struct TrialFiles<'a> {
    names: &'a [String],
}

impl TrialFiles<'_> {
    pub fn read(self, choices: ColumnChoices) -> Result<RecordedTrials> {
        let names = self.names.iter().map(String::as_str).collect_vec();
        let open = |index: usize| File::open(names[index]).map_err(|error| unreadable(names[index], error));
        analysis::read_trials(&names, open, choices)
    }
}

fn missing(name: &str) -> Error {
    Error::new(format!("there is no file `{name}`")).hint("check the name and the folder")
}

fn unreadable(name: &str, error: io::Error) -> Error {
    Error::new(format!("could not read {name}: {error}"))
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
