//! Parses a save's XML into a tree, and looks up elements in it by path.
//!
//! A path has names separated by `/`. A name matches in any letter case, and may list the spellings of
//! several versions, as in `forces|formations/force|formation`.

use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::values::{Reading, Unknown};
use crate::input::{Error, Result, cut_name, decode, gunzip, is_gzip};

/// Far deeper than any order of battle, and shallow enough that dropping the tree cannot overflow the stack.
const DEPTH_LIMIT: usize = 200;

/// A number of this size or more is not understood, so that a sum of a few cannot overflow an `i32`.
const NUMBER_LIMIT: u32 = 10_000_000;

/// The one text that is read whole. Any other may be repeated in a report, so it is cut to the limit on names.
pub const ADVANTAGES: &str = "advantages";

#[derive(Default)]
pub struct Element {
    name: Box<str>,
    attributes: Vec<(Box<str>, Box<str>)>,
    /// The text before its first child.
    text: String,
    children: Vec<Element>,
}

impl Element {
    /// Gives the root of a save, which may be gzipped. Of the root's children it keeps those that are `wanted`.
    pub fn parse(name: &str, bytes: Vec<u8>, wanted: impl Fn(&Self) -> bool) -> Result<Self> {
        let text = save_text(name, bytes)?;
        let mut reader = Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        // The elements that have started and not yet ended, from the root down.
        let mut stack = Vec::<Self>::new();
        loop {
            let event = reader.read_event();
            let damaged_here = |cause: &dyn Display| damaged(name, &text, reader.buffer_position(), cause);
            match event {
                Err(_) | Ok(Event::Eof) if stack.is_empty() => return Err(not_a_save(name)),
                Err(quick_xml::Error::Syntax(_)) | Ok(Event::Eof) => {
                    return Err(Error::cut_off(name, "its XML ends early"));
                }
                Err(error) => return Err(damaged_here(&error)),
                Ok(Event::Start(tag)) => {
                    stack.push(Self::from_start_tag(&tag).map_err(|error| damaged_here(&error))?);
                    if !stack[0].is("campaign") {
                        return Err(not_a_save(name));
                    }
                    if stack.len() > DEPTH_LIMIT {
                        return Err(damaged_here(&format!(
                            "it nests deeper than the limit of {DEPTH_LIMIT}"
                        )));
                    }
                }
                Ok(Event::End(_)) => {
                    let mut element = stack.pop().ok_or_else(|| not_a_save(name))?;
                    let text = element.text.trim().to_owned();
                    element.text = if element.is(ADVANTAGES) { text } else { cut_name(text) };
                    element.children.shrink_to_fit();
                    match &mut stack[..] {
                        [] => return Ok(element),
                        [_root] if !wanted(&element) => {}
                        [.., parent] => parent.children.push(element),
                    }
                }
                Ok(event) => {
                    if let Some(element) = stack.last_mut()
                        && element.children.is_empty()
                    {
                        element.append_text(&event);
                    }
                }
            }
        }
    }

    fn from_start_tag(tag: &BytesStart) -> quick_xml::Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = cut_name(unescape_known(as_text(&*attribute.value)));
            attributes.push((as_text(attribute.key.as_ref()).into(), value.into()));
        }
        Ok(Self { name: as_text(tag.name().as_ref()).into(), attributes, ..Self::default() })
    }

    /// Comments and other events that hold no text are skipped.
    fn append_text(&mut self, event: &Event) {
        match event {
            Event::Text(_) | Event::CData(_) => self.text += as_text(&**event),
            Event::GeneralRef(entity) => self.text += &unescape_known(&format!("&{};", as_text(&**entity))),
            _ => {}
        }
    }

    /// Whether it has one of the `names`, which are separated by `|`.
    pub fn is(&self, names: &str) -> bool {
        is_one_of(names, &self.name)
    }

    /// Every element at a path.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        let mut found = vec![self];
        for names in path.split('/') {
            let children = found.into_iter().flat_map(|parent| &parent.children);
            found = children.filter(|child| child.is(names)).collect();
        }
        found
    }

    pub fn first(&self, path: &str) -> Option<&Self> {
        self.all(path).first().copied()
    }

    pub fn self_and_descendants(&self) -> Vec<&Self> {
        breadth_first(self, |element| &element.children)
    }

    pub fn children(&self) -> &[Self] {
        &self.children
    }

    pub fn own_number(&self) -> Reading<i32> {
        if self.text.is_empty() {
            return Err(Unknown::NotFound);
        }
        let number = self.text.parse().ok().filter(|number: &i32| number.unsigned_abs() < NUMBER_LIMIT);
        number.ok_or_else(|| Unknown::not_understood(&self.text))
    }

    /// The text at a path, unless it is empty.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.first(path).map(|element| element.text.as_str()).filter(|text| !text.is_empty())
    }

    /// The text at a path, in capitals.
    pub fn uppercase(&self, path: &str) -> Option<String> {
        self.text(path).map(str::to_uppercase)
    }

    pub fn number(&self, path: &str) -> Reading<i32> {
        self.first(path).ok_or(Unknown::NotFound)?.own_number()
    }

    pub fn flag(&self, path: &str) -> Reading<bool> {
        self.yes_or_no(path, "true", "false")
    }

    /// Whether the word at a path is one of `yes` or one of `no`, which are both separated by `|`.
    pub fn yes_or_no(&self, path: &str, yes: &str, no: &str) -> Reading<bool> {
        match self.text(path).ok_or(Unknown::NotFound)? {
            word if is_one_of(yes, word) => Ok(true),
            word if is_one_of(no, word) => Ok(false),
            word => Err(Unknown::not_understood(word)),
        }
    }

    /// An attribute's value, which is empty if there is no such attribute.
    pub fn attribute(&self, name: &str) -> &str {
        let attribute = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        attribute.map_or("", |(_, value)| value.trim())
    }

    /// Whether its `type` attribute, which is a Java class's full name, has this ending.
    pub fn has_type(&self, ending: &str) -> bool {
        self.attribute("type").to_lowercase().ends_with(&ending.to_lowercase())
    }
}

/// Whether a word, in any letter case, is among the `words`, which are separated by `|`.
pub fn is_one_of(words: &str, word: &str) -> bool {
    words.split('|').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// `root` and everything that can be reached from it through `children`, nearest first.
pub fn breadth_first<'a, Children: IntoIterator<Item = &'a Element>>(
    root: &'a Element,
    children: impl Fn(&'a Element) -> Children,
) -> Vec<&'a Element> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&element) = found.get(next) {
        found.extend(children(element));
        next += 1;
    }
    found
}

fn save_text(name: &str, bytes: Vec<u8>) -> Result<String> {
    let bytes = if is_gzip(&bytes) { gunzip(name, &bytes)? } else { bytes };
    let starts_as_xml = bytes.trim_ascii_start().starts_with(b"<");
    match decode(name, &bytes) {
        Ok(source) => Ok(source.text),
        Err(error) if starts_as_xml => {
            Err(error.hint("an editor may have changed it; save the campaign again from MekHQ"))
        }
        Err(_) => Err(not_a_save(name)),
    }
}

fn not_a_save(name: &str) -> Error {
    Error::new(format!("{name} is not a MekHQ campaign save"))
        .hint("use a .cpnx or .cpnx.gz file from MekHQ's campaigns folder")
}

fn damaged(name: &str, text: &str, byte_offset: u64, cause: &dyn Display) -> Error {
    let line = 1 + text.bytes().take(byte_offset as usize).filter(|&byte| byte == b'\n').count();
    Error::new(format!("{name} is damaged at line {line}: {cause}"))
        .hint("save the campaign again from MekHQ")
}

/// A part of the decoded text, which the parser hands back as bytes.
fn as_text(part: &(impl AsRef<[u8]> + ?Sized)) -> &str {
    str::from_utf8(part.as_ref()).expect("XML is split only at ASCII characters")
}

/// Replaces entities such as `&amp;`. Text with an entity that XML does not define stays as it was written.
fn unescape_known(escaped: &str) -> String {
    unescape(escaped).map_or_else(|_| escaped.to_owned(), Into::into)
}
