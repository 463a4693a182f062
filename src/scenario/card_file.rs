//! Reads the cards out of advice that was saved as JSON.

use super::file_kinds::kind_of_keys;
use super::setting::Setting;
use crate::game::{PLAY_BY, side_key};
use crate::input::{FileKind, Node, Result, Source, parse};

/// A side, and the setting that makes it play by its card.
pub struct SavedCard {
    pub side: String,
    pub setting: Setting,
}

impl SavedCard {
    /// The rest of the file only reports on the cards, so it is not read.
    pub fn all_in(source: Source) -> Result<Vec<Self>> {
        let name = source.name.clone();
        let file = parse(source)?;
        file.check_version()?;
        match kind_of_keys(&file) {
            FileKind::Cards => file.open_fields()?.need("sides")?.entries()?.map(Self::of_side).collect(),
            kind => Err(kind.in_place_of(FileKind::Cards, &name)),
        }
    }

    fn of_side(side: &Node) -> Result<Self> {
        let lines =
            side.open_fields()?.need("card")?.fields(&["lines", "figure", "interval"])?.need("lines")?;
        let setting = Setting { key: side_key(PLAY_BY, side.key()), value: lines.clone() };
        Ok(Self { side: side.key().to_owned(), setting })
    }
}
