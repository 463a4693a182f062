//! Turns TOML and JSON text into nodes.

use std::sync::Arc;

use indexmap::IndexMap;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use toml::Spanned;
use toml::de::DeValue;

use super::file_kind::is_json;
use super::node::Value;
use super::separators::number_with_separators;
use super::{Error, Node, Place, Result, Source};
use crate::text::{fold, shorten};

/// The most bytes in a scenario, booklet or rules file.
pub const FILE_LIMIT: usize = 4 << 20;

/// No valid file nests nearly this deeply, and trees are walked by recursion.
const NESTING_LIMIT: usize = 32;

/// With this key a file names its JSON Schema, for editors alone.
pub const SCHEMA_KEY: &str = "$schema";

/// Reads a file of keys. It is JSON if it opens as JSON does, whatever its name, and TOML otherwise.
pub fn parse(source: Source) -> Result<Node> {
    if source.text.len() > FILE_LIMIT {
        return Err(Error::too_large(&source.name, FILE_LIMIT));
    }
    let source = Arc::new(source.normalized());
    if let Some(fence) = source.text.find("```").filter(|&at| source.text[..at].trim().is_empty()) {
        let error = Error::new("this file starts with a Markdown code fence").at(&Place::File(source, fence));
        return Err(error.hint("delete the lines of ``` at the top and the bottom"));
    }
    let converter = TreeConverter { place: &|offset| Place::File(source.clone(), offset), depth: 0 };
    let mut node = if is_json(&source.text) {
        converter.json_text("the file", &source.text)?
    } else {
        let table = toml::de::DeTable::parse(&source.text)
            .map_err(|error| converter.toml_error(&error, &source.text))?;
        converter.toml("the file", &Spanned::new(0..0, DeValue::Table(table.into_inner())))?
    };
    if let Value::Table(table) = &mut node.value {
        table.retain(|_, entry| entry.key() != SCHEMA_KEY);
    }
    if node.entries()?.len() == 0 {
        return Err(node
            .error("the file is empty")
            .hint("start from a bundled example")
            .command_hint("`sandtable new` lists files to start from"));
    }
    Ok(node)
}

/// Plain text that was `typed` as part of an argument or an order.
pub fn argument(typed: &str, key: &str, text: &str) -> Node {
    Node::new(key, Place::Argument(typed.into()), Value::Text(text.to_owned()))
}

/// Reads the value of an argument: a list or table as in TOML or JSON, or else plain text.
pub fn parse_argument(key: &str, text: &str, place: &Place) -> Result<Node> {
    let text = text.trim();
    if !text.starts_with(['[', '{', '"']) {
        return Ok(Node::new(key, place.clone(), Value::Text(text.to_owned())));
    }
    let converter = TreeConverter { place: &|_| place.clone(), depth: 0 };
    match DeValue::parse(text) {
        Ok(value) => converter.toml(key, &value),
        Err(error) => converter.json_text(key, text).map_err(|_| converter.toml_error(&error, text)),
    }
}

/// The value around an offset, if it follows `=` and has no quotes.
fn bare_word(text: &str, at: usize) -> Option<String> {
    let ends = ['=', ',', '#', '\n', '{', '}', '[', ']', '"', '\''];
    let start = text[..at].rfind(ends).filter(|&mark| text[mark..].starts_with('='))? + 1;
    let word = text[start..].split(ends).next()?.trim();
    (!word.is_empty()).then(|| shorten(word))
}

/// Converts a parser's tree into nodes.
struct TreeConverter<'a> {
    /// Gives the place of a byte offset.
    place: &'a dyn Fn(usize) -> Place,
    /// How many lists and tables lie around the value that is being converted.
    depth: usize,
}

impl TreeConverter<'_> {
    /// The converter for what lies inside the list or table at this offset.
    fn inside(&self, offset: usize) -> Result<Self> {
        if self.depth == NESTING_LIMIT {
            let error = Error::new(format!("this lies inside more than {NESTING_LIMIT} lists and tables"));
            return Err(error.at(&(self.place)(offset)).hint("look for brackets that are not closed"));
        }
        Ok(Self { depth: self.depth + 1, ..*self })
    }

    fn toml_error(&self, error: &toml::de::Error, text: &str) -> Error {
        let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        if let Some(error) = number_with_separators(text, at, '=') {
            return error.at(&(self.place)(at));
        }
        let (cause, hint) = match bare_word(text, at) {
            Some(word) => (
                format!("`{word}` has no straight quotes"),
                format!("write \"{}\"", word.trim_matches(['“', '”', '‘', '’'])),
            ),
            None if text[..at].ends_with(',') && text[at..].starts_with('0') => (
                "a number cannot start with 0".to_owned(),
                "commas separate values, so write a thousand as 1000".to_owned(),
            ),
            None => (
                error.message().to_owned(),
                "write each key once, as `key = value`, with words in straight quotes: name = \"word\""
                    .to_owned(),
            ),
        };
        Error::new(format!("this is not valid TOML: {cause}")).at(&(self.place)(at)).hint(hint)
    }

    fn toml(&self, key: &str, value: &Spanned<DeValue>) -> Result<Node> {
        let read = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) => Value::Text(number.to_string()),
            DeValue::Float(number) => Value::Text(number.to_string()),
            DeValue::Boolean(flag) => Value::Text(flag.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                let inner = self.inside(value.span().start)?;
                Value::List(items.iter().map(|item| inner.toml(key, item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => {
                let inner = self.inside(value.span().start)?;
                self.table(
                    table
                        .iter()
                        .map(|(key, value)| Ok((key.span().start, inner.toml(key.get_ref(), value)?))),
                )?
            }
        };
        Ok(Node::new(key, (self.place)(value.span().start), read))
    }

    fn json_text(&self, key: &str, text: &str) -> Result<Node> {
        // Comments and trailing commas are harmless, but `[1 000]` must not become two numbers.
        let options = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
        let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &options).map_err(|error| {
            let at = text.floor_char_boundary(error.range().start);
            let invalid = || {
                Error::new(format!("this is not valid JSON: {}", error.kind().to_string().to_lowercase()))
                    .hint("look for a missing comma, straight quote or bracket here or just before")
            };
            number_with_separators(text, at, ':').unwrap_or_else(invalid).at(&(self.place)(at))
        })?;
        match parsed.value {
            Some(value) => self.json(key, &value),
            None => Ok(Node::new(key, (self.place)(0), Value::Table(IndexMap::new()))),
        }
    }

    fn json(&self, key: &str, value: &ast::Value) -> Result<Node> {
        let read = match value {
            ast::Value::StringLit(text) => Value::Text(text.value.to_string()),
            ast::Value::NumberLit(number) => Value::Text(number.value.to_owned()),
            ast::Value::BooleanLit(flag) => Value::Text(flag.value.to_string()),
            ast::Value::NullKeyword(_) => Value::Text(String::new()),
            ast::Value::Array(array) => {
                let inner = self.inside(value.start())?;
                Value::List(array.elements.iter().map(|item| inner.json(key, item)).collect::<Result<_>>()?)
            }
            ast::Value::Object(object) => {
                let inner = self.inside(value.start())?;
                let entries = object.properties.iter();
                self.table(
                    entries.map(|entry| Ok((entry.start(), inner.json(entry.name.as_str(), &entry.value)?))),
                )?
            }
        };
        Ok(Node::new(key, (self.place)(value.start()), read))
    }

    /// Gathers entries, each with the offset of its key.
    fn table(&self, entries: impl Iterator<Item = Result<(usize, Node)>>) -> Result<Value> {
        let mut table = IndexMap::new();
        for entry in entries {
            let (offset, mut node) = entry?;
            node.key_place = (self.place)(offset);
            let key = fold(&node.key);
            if table.contains_key(&key) {
                let message = format!("`{}` is given twice", shorten(&node.key));
                return Err(node.key_error(message).hint("keep one; keys match in any letter case"));
            }
            table.insert(key, node);
        }
        Ok(Value::Table(table))
    }
}
