//! Finds line ends that git or an editor has changed, which make the generator refuse a map.

use std::ops::Range;

use itertools::Itertools;

use crate::world::{MapFile, MapSection};

const BETWEEN_SECTIONS: &str = "\r\n";
const WITHIN_THE_PICTURE: &str = "\n";

pub fn count_changed_line_ends(file: &MapFile) -> usize {
    changed_line_ends(file).count()
}

/// Where each wrong line end is, and what it should be.
pub fn changed_line_ends(file: &MapFile) -> impl Iterator<Item = (Range<usize>, &'static str)> {
    let sections = file.section_spans().iter().cloned();
    let picture_lines =
        file.get(MapSection::PICTURE).into_iter().flat_map(|picture| file.line_spans(picture));
    let section_ends = gaps(sections).map(|span| (span, BETWEEN_SECTIONS));
    let picture_line_ends = gaps(picture_lines).map(|span| (span, WITHIN_THE_PICTURE));
    section_ends.chain(picture_line_ends).filter(|(span, correct)| &file.text()[span.clone()] != *correct)
}

/// The range between each span and the next.
fn gaps(spans: impl Iterator<Item = Range<usize>>) -> impl Iterator<Item = Range<usize>> {
    spans.tuple_windows().map(|(before, after)| before.end..after.start)
}
