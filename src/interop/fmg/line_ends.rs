//! Finds and repairs line ends that git or an editor has changed, which make the generator refuse a map.

use std::ops::Range;

use itertools::Itertools;

use super::splice::Splicer;
use crate::world::{MapFile, MapSection};

const BETWEEN_SECTIONS: &str = "\r\n";
const WITHIN_THE_PICTURE: &str = "\n";

pub fn count_changed_line_ends(file: &MapFile) -> usize {
    changed_line_ends(file).count()
}

/// The file's bytes, with the line ends that the generator writes.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn repair_line_ends(file: &MapFile) -> Vec<u8> {
    let mut splicer = Splicer::new(file);
    for (span, correct) in changed_line_ends(file) {
        splicer.replace(&file.text()[span], correct);
    }
    splicer.finish()
}

/// Where each wrong line end is, and what it should be.
fn changed_line_ends(file: &MapFile) -> impl Iterator<Item = (Range<usize>, &'static str)> {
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
