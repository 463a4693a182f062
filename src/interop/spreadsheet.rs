//! Reads a small table that a player has typed into a spreadsheet, and saved as CSV.

use csv::{ReaderBuilder, StringRecord};

use crate::input::Source;

pub const SEPARATORS: [u8; 4] = *b",;\t|";

/// A cell's text, without the apostrophe that marks it as text.
pub fn text(cell: &str) -> &str {
    let unmarked = cell.trim().strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    unmarked.unwrap_or(cell.trim())
}

/// The header, and the rows under it. Whatever stands above the header is a title.
pub fn rows_from_header(
    source: &Source,
    is_header: fn(&StringRecord) -> bool,
) -> Option<(StringRecord, impl Iterator<Item = StringRecord>)> {
    SEPARATORS.into_iter().find_map(|separator| {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(source.text.as_bytes());
        // Text with any number of cells cannot fail to be read.
        let mut rows = reader.into_records().flatten();
        Some((rows.find(is_header)?, rows))
    })
}
