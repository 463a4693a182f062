//! A script's text, and places in it.

use std::sync::Arc;

pub use rhai::Position;

use crate::input::{Error, Place, Source};

#[derive(Clone)]
pub struct ScriptText(pub Arc<Source>);

impl ScriptText {
    /// The byte at this line and column.
    pub fn offset(&self, position: Position) -> Option<usize> {
        let mut lines = self.0.text.split_inclusive('\n');
        let line_start: usize = lines.by_ref().take(position.line()? - 1).map(str::len).sum();
        let line = lines.next()?;
        let letter = line.char_indices().nth(position.position().unwrap_or(1) - 1);
        Some(line_start + letter.map_or(line.trim_end().len(), |(offset, _)| offset))
    }

    /// Gives an error this place, unless it has one. No position means the end of the script.
    pub fn at(&self, error: Error, position: Position) -> Error {
        let offset = self.offset(position).unwrap_or(self.0.text.trim_end().len());
        error.at(&Place::File(self.0.clone(), offset))
    }

    pub fn warning(&self, position: Position, advice: &str) -> String {
        let (line, column) = (position.line().unwrap_or(1), position.position().unwrap_or(1));
        format!("{}:{line}:{column}: {advice}", self.0.name)
    }
}
