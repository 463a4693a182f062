//! A key's declaration together with its reader, built up a method at a time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::key::{IfMissing, Key, Mention, Placement, Shape, ShortName};
use crate::input::{Fields, Node, Result};
use crate::text::fold;

type Reader<T> = Arc<dyn Fn(&Node) -> Result<T> + Send + Sync>;

/// Declares a key whose value is read as a `T`. Unless told otherwise, the key must be given.
pub struct Declaration<T> {
    key: Key,
    read: Reader<T>,
    /// Gives the `None` of an optional key that is left out.
    absent: Option<fn() -> T>,
}

impl<T> Clone for Declaration<T> {
    fn clone(&self) -> Self {
        Self { key: self.key.clone(), read: self.read.clone(), absent: self.absent }
    }
}

/// Reading.
impl<T: 'static> Declaration<T> {
    /// A value with a reader of its own, which must accept all that has the `shape`.
    pub fn new(shape: Shape, read: impl Fn(&Node) -> Result<T> + Send + Sync + 'static) -> Self {
        Self { key: Key::new("", shape), read: Arc::new(read), absent: None }
    }

    pub fn key(&self) -> &Key {
        &self.key
    }

    pub fn into_shape(self) -> Shape {
        self.key.shape
    }

    /// Reads a value that has been given.
    pub fn read(&self, value: &Node) -> Result<T> {
        (self.read)(value)
    }

    /// Reads the key from its table, or gives what holds if it is left out.
    pub fn read_from(&self, table: Fields) -> Result<T> {
        let name = &self.key.name;
        if let Some(given) = table.get(name) {
            refuse_both(&self.key, given, table)?;
            return self.read(given);
        }
        match (self.absent, self.key.default()) {
            (Some(absent), _) => Ok(absent()),
            (None, Some(default)) => self.read(&Node::from_json(name, name, default)),
            (None, None) => self.read(table.need(name)?),
        }
    }
}

fn refuse_both(key: &Key, given: &Node, table: Fields) -> Result<()> {
    match key.alternative.filter(|other| table.get(other).is_some()) {
        Some(other) => Err(given
            .key_error(format!("both `{other}` and `{}` are given", key.name))
            .hint("keep one of them")),
        None => Ok(()),
    }
}

/// Changing how the value is read. These come before [`Declaration::optional`].
impl<T: 'static> Declaration<T> {
    fn with_reader<U>(key: Key, read: impl Fn(&Node) -> Result<U> + Send + Sync + 'static) -> Declaration<U> {
        Declaration { key, read: Arc::new(read), absent: None }
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U + Send + Sync + 'static) -> Declaration<U> {
        self.then(move |value, _| Ok(convert(value)))
    }

    /// Adds a step that may fail. It is given the value's node too, to point an error at.
    pub fn then<U>(self, step: impl Fn(T, &Node) -> Result<U> + Send + Sync + 'static) -> Declaration<U> {
        let Self { key, read, .. } = self;
        Self::with_reader(key, move |node| step(read(node)?, node))
    }

    /// Replaces the hint of any error in the value.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        let Self { key, read, .. } = self;
        let hint = hint.into();
        Self::with_reader(key, move |node| read(node).map_err(|error| error.hint(&hint)))
    }

    /// Leaves the value to be read later, by code that needs other keys or the game's numbers for it.
    pub fn unread(self) -> Declaration<Node> {
        Self::with_reader(self.key, |node| Ok(node.clone()))
    }

    /// A list of such values. `wanted` finishes the hint "use a list of".
    pub fn list(self, length: RangeInclusive<usize>, wanted: impl Into<String>) -> Declaration<Vec<T>> {
        let Self { key, read, .. } = self;
        let wanted = wanted.into();
        let key = Key { shape: Shape::list(key.shape, length.clone()), ..key };
        Self::with_reader(key, move |node| node.list(length.clone(), &wanted)?.iter().map(&*read).collect())
    }

    /// A list of any number of such values.
    pub fn any_number(self) -> Declaration<Vec<T>> {
        self.list(0..=usize::MAX, "")
    }

    /// A table of such values under names that the user chooses. The names are folded.
    pub fn by_name(self) -> Declaration<IndexMap<String, T>> {
        let Self { key, read, .. } = self;
        let key = Key { shape: Shape::map(key.shape), ..key };
        Self::with_reader(key, move |node| {
            node.entries()?.map(|entry| Ok((fold(entry.key()), read(entry)?))).collect()
        })
    }
}

/// Saying what holds if the key is left out.
impl<T: 'static> Declaration<T> {
    /// The default is written as in a file, and read like any other value.
    pub fn default(mut self, value: impl Into<Value>) -> Self {
        self.key.if_missing = IfMissing::Default(value.into());
        self
    }

    /// For a table whose own keys may all be left out.
    pub fn default_empty(self) -> Self {
        self.default(Map::new())
    }

    /// Reads a key that is left out as `None`.
    pub fn optional(self) -> Declaration<Option<T>> {
        let mut optional = self.map(Some);
        optional.key.if_missing = IfMissing::Described("");
        optional.absent = Some(|| None);
        optional
    }

    /// Says that an optional key, if it is left out, keeps the value that the rules give it.
    pub fn inherited(mut self, built_in: &Node) -> Self {
        self.key.if_missing = IfMissing::Inherited(built_in.to_json());
        self
    }

    /// Says in a word or two what holds if an optional key is left out, such as "generated".
    pub fn otherwise(mut self, description: &'static str) -> Self {
        self.key.if_missing = IfMissing::Described(description);
        self
    }
}

/// Describing the key. [`Key`] says what each part is for.
impl<T: 'static> Declaration<T> {
    /// `help` is the lines of a doc comment. If it is empty, the help that the key has already stays.
    pub fn named(mut self, name: &str, help: &str) -> Self {
        name.clone_into(&mut self.key.name);
        if !help.is_empty() {
            help.trim().clone_into(&mut self.key.help);
        }
        self
    }

    pub fn example(mut self, toml: &'static str) -> Self {
        self.key.example = Some(toml);
        self
    }

    pub fn short_name(mut self, name: &'static str, title: &'static str) -> Self {
        self.key.short_name = Some(ShortName { name, title, is_item_count: false });
        self
    }

    /// A short name for the key that says how many there are of a list's item.
    pub fn item_count(mut self, name: &'static str, title: &'static str) -> Self {
        self.key.short_name = Some(ShortName { name, title, is_item_count: true });
        self
    }

    pub fn alternative_to(mut self, other: &'static str) -> Self {
        self.key.alternative = Some(other);
        self
    }

    pub fn mention(mut self, wording: &'static str) -> Self {
        self.key.mention = Mention::As(wording);
        self
    }

    /// For a key that the game's summary words itself.
    pub fn not_mentioned(mut self) -> Self {
        self.key.mention = Mention::Never;
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.key.label = Some(label.into());
        self
    }

    /// Puts the key in the main part of the app's form. Others are under "More".
    pub fn on_main_form(mut self) -> Self {
        self.key.placement = Placement::Main;
        self
    }

    pub fn not_on_form(mut self) -> Self {
        self.key.placement = Placement::Hidden;
        self
    }

    /// Adds values for the app to offer, each with its label.
    pub fn choices(mut self, choices: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Self {
        self.key
            .choices
            .extend(choices.into_iter().map(|(value, label)| (value.to_string(), label.to_string())));
        self
    }

    /// Lists other values that the reader takes, each with the word that the app shows in its place.
    pub fn synonyms(mut self, synonyms: impl IntoIterator<Item = (impl ToString, &'static str)>) -> Self {
        self.key.synonyms.extend(synonyms.into_iter().map(|(synonym, word)| (synonym.to_string(), word)));
        self
    }

    /// Has the app offer every number in the key's range, with these labels.
    pub fn each_number(self, label: fn(i64) -> String) -> Self {
        let Shape::Whole(range) = self.key.shape.clone() else { panic!("only whole numbers can be listed") };
        self.choices(range.map(|number| (number, label(number))))
    }
}
