//! Bad input: what is wrong, where, and a likely fix.

use std::fmt;
use std::sync::Arc;

use crate::text::{join, nearest, printable, shorten};

/// The result of reading input.
pub type Result<T> = std::result::Result<T, Error>;

/// A named piece of text, usually a file.
pub struct Source {
    pub name: String,
    pub text: String,
    /// Whether errors must quote none of it. A scenario from a stranger can name any file as its house rules.
    is_private: bool,
}

/// An error is often shown by `Debug`, which must not show the whole file.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), is_private: false }
    }

    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    /// With plain spaces and line feeds. Text copied from a page has no-break spaces, and the parsers
    /// do not know a line that ends in CR alone.
    pub fn normalized(self) -> Self {
        Self { text: self.text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "), ..self }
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

    /// Whether both are in one reading of one file. Two files may have the same name.
    pub fn is_in_same_file(&self, other: &Self) -> bool {
        matches!((self, other), (Self::File(ours, _), Self::File(theirs, _)) if Arc::ptr_eq(ours, theirs))
    }
}

/// Input that Sandtable cannot use. It displays as the place, the cause and a likely fix.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    place: Option<Place>,
    hint: Option<String>,
    for_hosts: Box<HostAdvice>,
    kind: ErrorKind,
}

/// What only the command or only the app shows of an error.
#[derive(Clone, Debug, Default)]
struct HostAdvice {
    /// May name flags and commands.
    command_hint: Option<String>,
    /// May name the app's controls.
    app_hint: Option<String>,
    /// The key of the app's field that is to be changed.
    app_field: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ErrorKind {
    Plain,
    /// Values that are each allowed, but not together.
    Clash,
    /// A game's rules failed in a fight, with this seed and trial if they are known yet.
    Fault(Option<(u64, u64)>),
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            place: None,
            hint: None,
            for_hosts: Box::default(),
            kind: ErrorKind::Plain,
        }
    }

    pub(crate) fn too_large(name: &str, limit: usize) -> Self {
        Self::new(format!("{name} is over the limit of {} MiB", limit >> 20))
    }

    /// A file that ends too soon. `sign` says how that shows.
    pub(crate) fn cut_off(name: &str, sign: &str) -> Self {
        Self::new(format!("{name} is cut off: {sign}")).hint("save or copy it again")
    }

    /// A file that was not written, since it could not have been opened again.
    pub(crate) fn too_large_to_save(what: &str, limit: usize) -> Self {
        let limit = limit >> 20;
        Self::new(format!("{what} would be over the limit of {limit} MiB, and could not be opened again"))
    }

    pub(crate) fn unreadable(name: &str, cause: std::io::Error) -> Self {
        Self::new(format!("could not read {name}: {cause}"))
    }

    pub(crate) fn folder(name: &str) -> Self {
        Self::new(format!("{name} is a folder, not a file")).hint("name a file in it")
    }

    pub(crate) fn at(self, place: &Place) -> Self {
        let error = Self { place: self.place.or_else(|| Some(place.clone())), ..self };
        if error.is_in_private_file() { error.unquoted() } else { error }
    }

    /// For an error in a value that a script made, and no file holds.
    pub(crate) fn without_place(self) -> Self {
        Self { place: None, ..self }
    }

    fn is_in_private_file(&self) -> bool {
        matches!(&self.place, Some(Place::File(source, _)) if source.is_private)
    }

    /// Without its cause and hints, any of which may quote the file.
    fn unquoted(self) -> Self {
        let message = "there is a mistake here, which is not shown, since this file lies outside the folder of \
                       the one that names it";
        let hint = "if it is the file that you meant, copy it into that folder to see the mistake";
        Self { message: message.to_owned(), hint: Some(hint.to_owned()), for_hosts: Box::default(), ..self }
    }

    /// The same error, for a file that has turned out to be [private](Source::private).
    pub(crate) fn private(self) -> Self {
        let Some(Place::File(source, offset)) = &self.place else { return self };
        let place = Place::File(Source::new(&source.name, &source.text).private().into(), *offset);
        Self { place: None, ..self }.at(&place)
    }

    /// Sets the likely fix. Every host shows it, so it must name no flag, command or control.
    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        if self.is_in_private_file() {
            return self;
        }
        (self.for_hosts.command_hint, self.for_hosts.app_hint) = (None, None);
        Self { hint: Some(hint.into()), ..self }
    }

    /// Sets the fix that the command shows in place of the [`Self::hint`]. Call it after that.
    pub(crate) fn command_hint(mut self, hint: impl Into<String>) -> Self {
        if !self.is_in_private_file() {
            self.for_hosts.command_hint = Some(hint.into());
        }
        self
    }

    /// Sets the fix that the app shows in place of the [`Self::hint`]. Call it after that.
    pub(crate) fn app_hint(mut self, hint: impl Into<String>) -> Self {
        if !self.is_in_private_file() {
            self.for_hosts.app_hint = Some(hint.into());
        }
        self
    }

    /// Names the field that the app shows the error under, where its place does not.
    pub(crate) fn app_field(mut self, key: impl Into<String>) -> Self {
        self.for_hosts.app_field = Some(key.into());
        self
    }

    /// The error with the app's advice as its hint.
    pub(crate) fn for_app(mut self) -> Self {
        Self { hint: self.for_hosts.app_hint.take().or(self.hint), ..self }
    }

    /// The key of the app's field that the error is about.
    pub(crate) fn field_key(&self) -> Option<&str> {
        self.for_hosts.app_field.as_deref().or(self.argument())
    }

    /// The message for the command line, with its advice on flags.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn for_command(&self) -> String {
        let hint = self.for_hosts.command_hint.clone().or_else(|| self.hint.clone());
        let mut message = Self { hint, kind: ErrorKind::Plain, ..self.clone() }.to_string();
        if let ErrorKind::Fault(Some((seed, trial))) = self.kind {
            message += &format!("\n  to see this fight, resolve it with --seed {seed} --trial {trial}");
        }
        message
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

    /// Marks the error as one of values that are each allowed, but not together. A booklet skips such cases.
    pub(crate) fn clash(self) -> Self {
        Self { kind: ErrorKind::Clash, ..self }
    }

    pub(crate) fn is_clash(&self) -> bool {
        self.kind == ErrorKind::Clash
    }

    /// Marks the error as a failure of a game's rules during a fight.
    pub(crate) fn fault(self) -> Self {
        Self { kind: ErrorKind::Fault(None), ..self }
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.kind, ErrorKind::Fault(_))
    }

    /// Says which fight a fault came in. Any other error is left as it is.
    pub(crate) fn in_trial(self, seed: u64, trial: u64) -> Self {
        if self.kind == ErrorKind::Fault(None) {
            Self { kind: ErrorKind::Fault(Some((seed, trial))), ..self }
        } else {
            self
        }
    }

    /// Says which of several scenarios or cases it is about, unless that has no name.
    pub(crate) fn about(self, name: &str) -> Self {
        if name.is_empty() {
            self
        } else {
            Self { message: format!("{}: {}", shorten(name), self.message), ..self }
        }
    }

    /// The cause alone, without place or hint.
    pub(crate) fn cause(&self) -> &str {
        &self.message
    }

    pub(crate) fn advice(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub(crate) fn command_advice(&self) -> Option<&str> {
        self.for_hosts.command_hint.as_deref().or(self.advice())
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
                if !source.is_private {
                    excerpt(f, line, before, after.lines().next().unwrap_or_default())?;
                }
            }
        }
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {}", printable(hint)))?;
        match self.kind {
            ErrorKind::Fault(Some((seed, trial))) => {
                write!(f, "\n  this happened in trial {trial} of seed {seed}")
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
    /// The most characters that are shown before the caret.
    const CONTEXT: usize = 40;
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((start, _)) => format!("…{}", show(&before[start..])),
        None => show(before),
    };
    let lead = format!("  {line} | {before}");
    write!(f, "\n{lead}{}\n{}^", show(&shorten(after)), " ".repeat(textwrap::core::display_width(&lead)))
}

impl std::error::Error for Error {}
