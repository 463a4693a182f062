//! What a call can reach beside its question: the files that came with it, and the worker that runs it.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Deserialize;

use super::Cache;
use crate::analysis;
use crate::game::SolveProgress;
use crate::games::dice::DiceQuestions;
use crate::games::script::Scripts;
use crate::input::{Error, FileKind, HEAD_BYTES, Result, Source, decode_packed};
use crate::odds::{Progress, Sampler};
use crate::scenario::{File, Loader};

/// The worker's side of a call.
pub trait Host: Sync {
    /// Fills `buffer` from an offset in one of the call's files, and says how much it filled.
    fn read(&self, file: usize, offset: u64, buffer: &mut [u8]) -> usize;

    /// Takes the file that the call has made.
    fn give(&self, bytes: &[u8]);

    /// Is told how much of a long call is done, from 0 to 1.
    fn progress(&self, share: f64);

    /// The script engine, once it has been loaded.
    fn scripts(&self) -> Option<Scripts>;

    /// The reader of dice notation, once it has been loaded.
    fn dice_questions(&self) -> Option<DiceQuestions> {
        Some(DiceQuestions::default())
    }

    /// May be a new, empty one for each call.
    fn cache(&self) -> &Cache;
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileInfo {
    /// Two files with the same id have the same contents.
    pub id: u64,
    pub name: String,
    pub size: u64,
}

pub struct CallContext<'a> {
    pub host: &'a dyn Host,
    pub files: Vec<FileInfo>,
    work_expected: AtomicU64,
    work_done: AtomicU64,
}

impl<'a> CallContext<'a> {
    pub fn new(host: &'a dyn Host, files: Vec<FileInfo>) -> Self {
        Self { host, files, work_expected: AtomicU64::new(0), work_done: AtomicU64::new(0) }
    }

    /// Reads a file piece by piece, and counts each byte as progress.
    pub fn stream(&self, file: usize) -> FileReader<'_> {
        FileReader { context: self, file, offset: 0 }
    }

    /// A file's name and bytes.
    pub fn read_bytes(&self, file: usize, limit: usize) -> Result<(&str, Vec<u8>)> {
        let FileInfo { name, size, .. } =
            self.files.get(file).ok_or_else(|| Error::new("choose a file first"))?;
        if *size > limit as u64 {
            return Err(Error::too_large(name, limit));
        }
        let mut bytes = vec![0; *size as usize];
        self.stream(file).read_exact(&mut bytes).map_err(|error| Error::unreadable(name, error))?;
        Ok((name, bytes))
    }

    pub fn text(&self, file: usize, limit: usize) -> Result<Source> {
        let (name, bytes) = self.read_bytes(file, limit)?;
        decode_packed(name, &bytes, limit)
    }

    /// Refuses a file that is known to be of another kind.
    pub fn check_kind(&self, file: usize, wanted: FileKind) -> Result<()> {
        let (name, head) = self.head(file).ok_or_else(|| Error::new("choose a file first"))?;
        analysis::check_kind(name, &head, wanted)
    }

    pub fn kind(&self, file: usize) -> Option<FileKind> {
        self.head(file).and_then(|(name, head)| analysis::identify(name, &head))
    }

    /// A file's name and first bytes.
    fn head(&self, file: usize) -> Option<(&str, Vec<u8>)> {
        let FileInfo { name, size, .. } = self.files.get(file)?;
        let mut head = vec![0; (*size).min(HEAD_BYTES as u64) as usize];
        let length = self.host.read(file, 0, &mut head);
        head.truncate(length);
        Some((name, head))
    }

    /// Stands for the call's files in a key of the cache.
    pub fn files_key(&self) -> String {
        self.files.iter().map(|file| format!("{} ", file.id)).collect()
    }

    pub fn sampler(&self, seed: u64) -> Sampler<'_> {
        Sampler::new(seed, self)
    }
}

pub struct FileReader<'a> {
    context: &'a CallContext<'a>,
    file: usize,
    offset: u64,
}

impl Read for FileReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.context.host.read(self.file, self.offset, buffer);
        self.offset += length as u64;
        self.context.advance(length as u64);
        let is_at_end = length == 0 && !buffer.is_empty();
        if is_at_end && self.offset < self.context.files[self.file].size {
            return Err(io::Error::other("it has changed or gone since it was chosen"));
        }
        Ok(length)
    }
}

impl SolveProgress for CallContext<'_> {
    fn explored(&self, _: u64, share_of_budget: f64) {
        self.host.progress(share_of_budget);
    }
}

impl Progress for CallContext<'_> {
    fn expect(&self, work: u64) {
        self.work_expected.fetch_add(work, Ordering::Relaxed);
    }

    fn advance(&self, work: u64) {
        let expected = self.work_expected.load(Ordering::Relaxed);
        if expected > 0 {
            let done = self.work_done.fetch_add(work, Ordering::Relaxed) + work;
            self.host.progress(done as f64 / expected as f64);
        }
    }
}

impl Loader for CallContext<'_> {
    fn dice_questions(&self) -> Result<DiceQuestions> {
        self.host.dice_questions().ok_or_else(DiceQuestions::missing)
    }

    fn scripts(&self) -> Result<Scripts> {
        self.host.scripts().ok_or_else(Scripts::missing)
    }

    /// A browser gives no folders, so only the last part of the path counts.
    fn load_bytes(&self, path: &str, _: Option<&str>, limit: usize) -> Result<Option<File>> {
        let wanted = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let Some(file) = self.files.iter().position(|file| file.name == wanted) else { return Ok(None) };
        let (name, bytes) = self.read_bytes(file, limit)?;
        Ok(Some(File { name: name.to_owned(), bytes }))
    }
}
