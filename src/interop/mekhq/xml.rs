//! A save as a tree of elements, whose names match in any letter case.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::input::{Error, Result, decode, gunzip, is_gzip};

/// Far deeper than any order of battle, and shallow enough to walk by recursion.
const DEPTH_LIMIT: usize = 200;

#[derive(Default)]
pub struct Element {
    name: Box<str>,
    attributes: Vec<(Box<str>, Box<str>)>,
    text: String,
    children: Vec<Element>,
}

pub fn foreign(name: &str) -> Error {
    Error::new(format!("{name} is not a MekHQ campaign save"))
        .hint("use a .cpnx or .cpnx.gz file from MekHQ's campaigns folder")
}

/// Only a file that starts as XML is worth mending. Any other is the wrong file.
fn not_text(name: &str, bytes: &[u8], error: Error) -> Error {
    match bytes.trim_ascii_start().starts_with(b"<") {
        true => error.hint("an editor may have changed it; save the campaign again from MekHQ"),
        false => foreign(name),
    }
}

impl Element {
    /// Keeps only the root's children that are `wanted`, by their names or by what they hold.
    pub fn parse(name: &str, bytes: Vec<u8>, wanted: impl Fn(&Self) -> bool) -> Result<Self> {
        let bytes = if is_gzip(&bytes) { gunzip(name, &bytes)? } else { bytes };
        let text = decode(name, &bytes).map_err(|error| not_text(name, &bytes, error))?.text;
        drop(bytes);
        let (mut reader, mut open) = (Reader::from_str(&text), Vec::<Self>::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            let damaged = |at: u64, cause: &dyn std::fmt::Display| {
                let line = text.as_bytes()[..(at as usize).min(text.len())]
                    .iter()
                    .filter(|&&byte| byte == b'\n')
                    .count()
                    + 1;
                Error::new(format!("{name} is damaged at line {line}: {cause}"))
                    .hint("save the campaign again from MekHQ")
            };
            let (event, at) = (reader.read_event(), reader.buffer_position());
            match event {
                Err(_) | Ok(Event::Eof) if open.is_empty() => return Err(foreign(name)),
                Err(quick_xml::Error::Syntax(_)) | Ok(Event::Eof) => {
                    return Err(Error::cut_off(name, "its XML ends early"));
                }
                Err(error) => return Err(damaged(at, &error)),
                Ok(Event::Start(tag)) => {
                    open.push(Self::opened(&tag).map_err(|error| damaged(at, &error))?);
                    if !open[0].is("campaign") {
                        return Err(foreign(name));
                    }
                    if open.len() > DEPTH_LIMIT {
                        return Err(damaged(at, &format!("it nests deeper than the limit of {DEPTH_LIMIT}")));
                    }
                }
                Ok(Event::End(_)) => {
                    let mut done = open.pop().ok_or_else(|| foreign(name))?;
                    done.text = done.text.trim().to_owned();
                    done.children.shrink_to_fit();
                    let is_top = open.len() == 1;
                    match open.last_mut() {
                        None => return Ok(done),
                        Some(parent) => parent.children.extend((!is_top || wanted(&done)).then_some(done)),
                    }
                }
                Ok(event) => {
                    let part = match &event {
                        Event::Text(_) | Event::CData(_) => owned(&*event),
                        Event::GeneralRef(entity) => plain(&format!("&{};", owned(&**entity))),
                        _ => continue,
                    };
                    open.last_mut()
                        .filter(|element| element.children.is_empty())
                        .into_iter()
                        .for_each(|element| element.text += &part);
                }
            }
        }
    }

    fn opened(tag: &BytesStart) -> quick_xml::Result<Self> {
        let mut attributes = tag.attributes();
        let attributes = attributes
            .with_checks(false)
            .map(|one| one.map(|one| (owned(one.key.as_ref()).into(), plain(&owned(&*one.value)).into())));
        Ok(Self {
            name: owned(tag.name().as_ref()).into(),
            attributes: attributes.collect::<std::result::Result<_, _>>()?,
            ..Self::default()
        })
    }

    pub fn is(&self, names: &str) -> bool {
        names.split('|').any(|name| self.name.eq_ignore_ascii_case(name))
    }

    /// Every element at a path. A step may give several spellings, as in `forces|formations/force|formation`.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |found, step| {
            found.into_iter().flat_map(|one| &one.children).filter(|child| child.is(step)).collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Self> {
        self.all(path).first().copied()
    }

    /// The element and all below it.
    pub fn descendants(&self) -> Vec<&Self> {
        let mut found = vec![self];
        for next in 0.. {
            let Some(&element) = found.get(next) else { break };
            found.extend(&element.children);
        }
        found
    }

    pub fn own_text(&self) -> &str {
        &self.text
    }

    /// The text at a path, unless it is empty.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.first(path).map(Self::own_text).filter(|text| !text.is_empty())
    }

    /// The text at a path, in capitals.
    pub fn word(&self, path: &str) -> Option<String> {
        self.text(path).map(str::to_uppercase)
    }

    /// A number that is small enough to add up safely.
    pub fn number(&self, path: &str) -> Option<i32> {
        self.text(path)?.parse().ok().filter(|number: &i32| number.unsigned_abs() < 10_000_000)
    }

    pub fn flag(&self, path: &str) -> Option<bool> {
        self.text(path).map(|text| text.eq_ignore_ascii_case("true"))
    }

    pub fn attribute(&self, name: &str) -> &str {
        self.attributes
            .iter()
            .find(|attribute| attribute.0.eq_ignore_ascii_case(name))
            .map_or("", |attribute| attribute.1.trim())
    }

    /// Whether its `type` attribute ends so.
    pub fn has_type(&self, end: &str) -> bool {
        self.attribute("type").to_lowercase().ends_with(&end.to_lowercase())
    }
}

/// A part of the decoded text, which the parser hands back as bytes.
fn owned(part: &(impl AsRef<[u8]> + ?Sized)) -> String {
    str::from_utf8(part.as_ref()).expect("XML is split only at ASCII marks").to_owned()
}

/// An entity that XML does not define stays as it was written.
fn plain(escaped: &str) -> String {
    unescape(escaped).map_or_else(|_| escaped.to_owned(), Into::into)
}
