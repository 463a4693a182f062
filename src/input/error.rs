//! Bad input: what is wrong, where, and a likely fix.

use std::fmt;
use std::sync::Arc;

use crate::text::{join, nearest, printable, shorten};

/// The result of reading input.
pub type Result<T> = std::result::Result<T, Error>;

/// A named piece of text, usually a file.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let error =
                Error::new("this is not UTF-8 text").at(&Place::File(Self::new(name, text).into(), offset));
            return Err(error.hint("save the file as plain text, with the encoding UTF-8"));
        }
        Ok(Self::new(name, text))
    }
}

/// Where a value was written.
#[derive(Clone, Debug)]
pub enum Place {
    /// At a byte of a file.
    File(Arc<Source>, usize),
    /// In an argument, such as `--set torpedo=1`.
    Argument(Arc<str>),
}

impl Place {
    /// The name of the file, which the paths written in it are relative to.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::File(source, _) => Some(&source.name),
            Self::Argument(_) => None,
        }
    }
}

/// Input that Sandtable cannot use. It displays as the place, the cause and a likely fix.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    place: Option<Place>,
    hint: Option<String>,
    nature: Nature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Nature {
    Plain,
    /// Values that are each allowed, but not together.
    Clash,
    /// A game's rules failed in a fight, with this seed and trial if they are known yet.
    Fault(Option<(u64, u64)>),
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, hint: None, nature: Nature::Plain }
    }

    pub(crate) fn too_large(name: &str, limit: usize) -> Self {
        Self::new(format!("{name} is over the limit of {} MiB", limit >> 20))
    }

    pub(crate) fn at(self, place: &Place) -> Self {
        Self { place: self.place.or_else(|| Some(place.clone())), ..self }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Hints at the words that are allowed, and at the one that `word` may have meant.
    pub(crate) fn choices<'a>(self, word: &str, allowed: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 30;
        let allowed: Vec<&str> = allowed.into_iter().collect();
        let more = (allowed.len() > LISTED).then(|| format!("{} more", allowed.len() - LISTED));
        let is_lone = allowed.len() == 1;
        let list = join(allowed.iter().take(LISTED).map(|word| shorten(word)).chain(more), "or");
        self.hint(match nearest(word, allowed) {
            Some(near) if is_lone => format!("did you mean `{near}`?"),
            Some(near) => format!("did you mean `{near}`? Use {list}"),
            None => format!("use {list}"),
        })
    }

    pub(crate) fn clash(self) -> Self {
        Self { nature: Nature::Clash, ..self }
    }

    pub(crate) fn is_clash(&self) -> bool {
        self.nature == Nature::Clash
    }

    pub(crate) fn fault(self) -> Self {
        Self { nature: Nature::Fault(None), ..self }
    }

    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.nature, Nature::Fault(_))
    }

    /// Says which fight a fault came in. Any other error is left as it is.
    pub(crate) fn in_trial(self, seed: u64, trial: u64) -> Self {
        if self.nature == Nature::Fault(None) {
            Self { nature: Nature::Fault(Some((seed, trial))), ..self }
        } else {
            self
        }
    }

    /// The cause alone, without place or hint.
    pub(crate) fn cause(&self) -> &str {
        &self.message
    }

    pub(crate) fn advice(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub(crate) fn argument(&self) -> Option<&str> {
        if let Some(Place::Argument(argument)) = &self.place { Some(argument) } else { None }
    }

    pub(crate) fn line_and_column(&self) -> Option<(usize, usize)> {
        let Some(Place::File(source, offset)) = &self.place else { return None };
        let before = &source.text[..source.text.floor_char_boundary(*offset)];
        Some((before.matches('\n').count() + 1, before.rsplit('\n').next()?.chars().count() + 1))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = printable(&self.message);
        match &self.place {
            None => write!(f, "{message}")?,
            Some(Place::Argument(argument)) => write!(f, "{}: {message}", printable(&shorten(argument)))?,
            Some(Place::File(source, offset)) => {
                let (before, after) = source.text.split_at(source.text.floor_char_boundary(*offset));
                let (line, column) = self.line_and_column().unwrap_or_default();
                let before = before.rsplit('\n').next().unwrap_or_default();
                write!(f, "{}:{line}:{column}: {message}", printable(&source.name))?;
                excerpt(f, line, before, after.lines().next().unwrap_or_default())?;
            }
        }
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {}", printable(hint)))?;
        match self.nature {
            Nature::Fault(Some((seed, trial))) => {
                write!(f, "\n  to see this fight, resolve it with --seed {seed} --trial {trial}")
            }
            _ => Ok(()),
        }
    }
}

/// Shows the line with a caret between `before` and `after`.
fn excerpt(f: &mut fmt::Formatter<'_>, line: usize, before: &str, after: &str) -> fmt::Result {
    if before.trim().is_empty() && (after.trim().is_empty() || after.starts_with('#')) {
        return Ok(());
    }
    let show = |text: &str| printable(&text.replace('\t', " "));
    let before = match before.char_indices().nth_back(40) {
        Some((start, _)) => format!("…{}", show(&before[start..])),
        None => show(before),
    };
    let lead = format!("  {line} | {before}");
    write!(f, "\n{lead}{}\n{}^", show(&shorten(after)), " ".repeat(textwrap::core::display_width(&lead)))
}

impl std::error::Error for Error {}
