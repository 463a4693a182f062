//! Reads the files that the user names.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;

use super::options::{CardSideArgs, RunArgs, flag_value};
use crate::analysis;
use crate::game::procedure::Limits;
use crate::games::dice::DiceQuestions;
use crate::games::script::Scripts;
use crate::input::{
    Error, FILE_LIMIT, FileKind, HEAD_BYTES, Node, Result, Source, UNPACKED_LIMIT, argument, decode_packed,
};
use crate::interop::trials::{ColumnChoices, RecordedTrials};
use crate::scenario::{self, Draft, Loader, SavedCard, Setting, kind_by_signature};
use crate::tables::Tables;
use crate::text::shorten;
use crate::world::LoadedMap;

/// The file system. It remembers what was read, so that nothing is written over an input.
#[derive(Default)]
pub struct Files {
    inputs: Mutex<BTreeSet<PathBuf>>,
    /// The files that were named from outside their folders, and so are not to be quoted.
    private: Mutex<BTreeSet<PathBuf>>,
    /// The last map that was read, with its path. A search sets up many wars on one.
    map: Mutex<Option<(PathBuf, Arc<LoadedMap>)>>,
    limits: Limits,
    /// The sides whose cards are wanted, or none for all.
    card_sides: Vec<String>,
}

impl Files {
    pub fn for_run(run: &RunArgs) -> Result<Self> {
        Ok(Self { limits: run.limits()?, ..Self::default() })
    }

    pub fn with_cards_of(self, cards: &CardSideArgs) -> Self {
        Self { card_sides: cards.side.clone(), ..self }
    }

    /// The run's cards, and then the keys that it sets.
    pub fn settings(&self, run: &RunArgs) -> Result<Vec<Setting>> {
        let mut cards = Vec::new();
        for name in &run.card {
            let hint = FileKind::HOW_TO_MAKE_CARDS;
            let source = self.read(Path::new(name), FileKind::Cards, FILE_LIMIT)?;
            cards.extend(SavedCard::all_in(source.ok_or_else(|| missing(&shorten(name)).hint(hint))?)?);
        }
        let sides = cards.iter().map(|card| card.side.clone()).unique().collect_vec();
        let place = |typed: &String| flag_value("side", typed).word(sides.iter().map(String::as_str));
        let wanted: Vec<usize> = self.card_sides.iter().map(place).try_collect()?;
        cards.retain(|card| wanted.is_empty() || wanted.iter().any(|&side| sides[side] == card.side));

        let settings = cards.into_iter().map(|card| card.setting).chain(run.settings()?).collect_vec();
        scenario::refuse_overruled(&settings, &[], None, None)?;
        Ok(settings)
    }

    fn inputs(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        locked(&self.inputs)
    }

    /// A file of at most `limit` bytes, or `None` if there is no such file.
    fn read_bytes(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
        let name = path.display().to_string();
        let failed = |error| Error::unreadable(&name, error);
        let too_large = || Error::too_large(&name, limit);
        let file = match File::open(path) {
            _ if path.is_dir() => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            // Dice are tried as a file first, and Windows allows no `*` or `>` in the name of one.
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return Ok(None),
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

    /// Like [`Self::read_bytes`], but a folder or a file of another kind is refused as that.
    fn read_kind(&self, path: &Path, wanted: FileKind, limit: usize) -> Result<Option<Vec<u8>>> {
        check_kind(path, wanted)?;
        self.read_bytes(path, limit)
    }

    /// The bytes of a map or a save, which must exist.
    pub fn whole(&self, path: &Path, wanted: FileKind) -> Result<Vec<u8>> {
        self.read_kind(path, wanted, UNPACKED_LIMIT)?.ok_or_else(|| missing(&path.display().to_string()))
    }

    /// A file of at most `limit` bytes as text, or `None` if there is no such file.
    pub fn read(&self, path: &Path, wanted: FileKind, limit: usize) -> Result<Option<Source>> {
        let text = |bytes: Vec<u8>| decode_packed(&path.display().to_string(), &bytes, limit);
        self.read_kind(path, wanted, limit)?.map(text).transpose()
    }

    /// A small file of any kind that must exist, as text.
    pub fn text(&self, path: &Path, limit: usize) -> Result<Source> {
        let name = path.display().to_string();
        if let Some(kind) = kind_by_signature(&head_of(path, HEAD_BYTES)) {
            return Err(kind.in_place_of(FileKind::Keys, &name));
        }
        decode_packed(&name, &self.read_bytes(path, limit)?.ok_or_else(|| missing(&name))?, limit)
    }

    /// The map that is named on the command line, which may be the bundled one.
    pub fn map_at(&self, path: &Path) -> Result<Arc<LoadedMap>> {
        let name = path.display().to_string();
        self.kept_map(path, || match self.read_kind(path, FileKind::Map, UNPACKED_LIMIT)? {
            Some(bytes) => LoadedMap::read(&name, bytes),
            None => scenario::read_map(&scenario::NoFiles, &argument(&name, "map", &name))
                .map_err(|_| missing(&name)),
        })
    }

    fn kept_map(&self, path: &Path, read: impl FnOnce() -> Result<LoadedMap>) -> Result<Arc<LoadedMap>> {
        let mut kept = locked(&self.map);
        match &*kept {
            Some((kept_path, map)) if kept_path == path => Ok(map.clone()),
            _ => Ok(kept.insert((path.to_owned(), Arc::new(read()?))).1.clone()),
        }
    }

    /// What a file is. Only its name counts if it cannot be read, or is a pipe, which can be read only once.
    pub fn kind(&self, path: impl AsRef<Path>) -> FileKind {
        let (name, head) = (path.as_ref().to_string_lossy(), head_of(path.as_ref(), HEAD_BYTES));
        kind_by_signature(&head).unwrap_or_else(|| FileKind::of(&name, &head))
    }

    pub fn tables(&self, name: &str) -> Result<Tables> {
        let hint = "save tables first, as in: sandtable tables convoy -o convoy.json";
        let source = self.read(Path::new(name), FileKind::SavedTables, Tables::FILE_LIMIT)?;
        Tables::from_json(source.ok_or_else(|| missing(&shorten(name)).hint(hint))?)
    }

    /// Marks files of trials as inputs, without reading them yet. The outputs can then be checked first.
    pub fn trial_files<'a>(&self, names: &'a [String]) -> Result<TrialFiles<'a>> {
        for name in names {
            if !Path::new(name).exists() {
                return Err(missing(&shorten(name)));
            }
            check_kind(Path::new(name), FileKind::Trials)?;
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
        let settings = self.settings(run)?;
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
        let open =
            |index: usize| File::open(names[index]).map_err(|error| Error::unreadable(names[index], error));
        analysis::read_trials(&names, open, choices)
    }
}

fn locked<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// The first bytes of a plain file. There are none if it cannot be read, or is a pipe.
pub fn head_of(path: &Path, length: usize) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(length as u64).read_to_end(&mut head));
    }
    head
}

fn check_kind(path: &Path, wanted: FileKind) -> Result<()> {
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(Error::folder(&name));
    }
    if path.is_file() { analysis::check_kind(&name, &head_of(path, HEAD_BYTES), wanted) } else { Ok(()) }
}

/// The folder that the paths in a file start from.
fn folder_of(named_in: Option<&str>) -> &Path {
    named_in.and_then(|file| Path::new(file).parent()).unwrap_or(Path::new(""))
}

fn missing(name: &str) -> Error {
    Error::new(format!("there is no file `{name}`")).hint("check the name and the folder")
}

impl Loader for Files {
    fn dice_questions(&self) -> Result<DiceQuestions> {
        Ok(DiceQuestions::default())
    }

    fn scripts(&self) -> Result<Scripts> {
        Ok(Scripts::new(self.limits))
    }

    fn load_bytes(&self, path: &str, named_in: Option<&str>, limit: usize) -> Result<Option<scenario::File>> {
        let path = folder_of(named_in).join(path);
        let name = path.display().to_string();
        Ok(self.read_bytes(&path, limit)?.map(|bytes| scenario::File { name, bytes }))
    }

    fn map(&self, name: &Node) -> Result<Arc<LoadedMap>> {
        self.kept_map(&folder_of(name.place().file()).join(name.text()?), || scenario::read_map(self, name))
    }

    fn head(&self, path: &str, named_in: Option<&str>) -> Vec<u8> {
        head_of(&folder_of(named_in).join(path), HEAD_BYTES)
    }

    fn is_folder(&self, path: &str, named_in: Option<&str>) -> bool {
        folder_of(named_in).join(path).is_dir()
    }

    /// Links are followed. A file stays private when it is read again, and so is all that it names.
    fn is_private(&self, path: &str, named_in: Option<&str>) -> bool {
        let folder = folder_of(named_in);
        let path = folder.join(path);
        let mut private = locked(&self.private);
        if let Some(namer) = named_in {
            let is_inside = match (path.canonicalize(), folder.join(".").canonicalize()) {
                (Ok(file), Ok(folder)) => file.starts_with(folder),
                _ => false,
            };
            if !is_inside || private.contains(Path::new(namer)) {
                private.insert(path.clone());
            }
        }
        private.contains(&path)
    }
}
