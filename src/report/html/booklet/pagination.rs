//! Divides a booklet into printed pages, so that the contents can give page numbers and no table is cut.
//!
//! A browser does not tell where it will break a page. So every part has a height that is known beforehand: the
//! style sheet fixes the height of each kind of line, and the lines that a text wraps to are estimated generously.
//! All sizes are in CSS pixels, and must agree with `booklet.css`.

use maud::{Markup, html};

/// What A4 and Letter have in common inside the margins, less the page's footer.
pub const PAGE_WIDTH: usize = 700;
pub const PAGE_HEIGHT: usize = 930;

/// A size of type, and the height of its lines.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: usize,
    pub line_height: usize,
}

pub const BODY: TextStyle = TextStyle { size: 13, line_height: 18 };
pub const SMALL: TextStyle = TextStyle { size: 10, line_height: 13 };

const PARAGRAPH_GAP: usize = 6;
const HEADING_HEIGHT: usize = 46;

impl TextStyle {
    /// The width of a character is taken to be that of a digit, which is more than that of most text.
    pub fn width(self, text: &str) -> usize {
        const DIGIT_WIDTH: f64 = 0.56;
        (DIGIT_WIDTH * (self.size * textwrap::core::display_width(text)) as f64).ceil() as usize
    }

    /// The height of a text when it is wrapped to this width.
    pub fn height(self, text: &str, width: usize) -> usize {
        let characters = (100 * width / self.width(&"0".repeat(100))).max(1);
        self.line_height * textwrap::wrap(text, characters).len()
    }
}

/// Something that is printed whole on one page.
#[derive(Clone, Default)]
pub struct Part {
    pub markup: Markup,
    pub height: usize,
}

impl Part {
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole.markup.0 += &part.markup.0;
            whole.height += part.height;
        }
        whole
    }

    /// The same part inside an element that adds this much height.
    pub fn wrapped(self, height: usize, wrap: impl FnOnce(Markup) -> Markup) -> Self {
        Self { markup: wrap(self.markup), height: self.height + height }
    }

    pub fn heading(text: &str) -> Self {
        Self { markup: html! { h2.topic { (text) } }, height: HEADING_HEIGHT }
    }

    pub fn paragraph(text: &str) -> Self {
        Self { markup: html! { p { (text) } }, height: BODY.height(text, PAGE_WIDTH) + PARAGRAPH_GAP }
    }

    pub fn small_print(text: &str) -> Self {
        Self { markup: html! { p.small { (text) } }, height: SMALL.height(text, PAGE_WIDTH) }
    }

    pub fn warning(text: &str) -> Self {
        const INDENT: usize = 24;
        const PADDING: usize = 14;
        Self {
            markup: html! { p.warning { (text) } },
            height: BODY.height(text, PAGE_WIDTH - INDENT) + PADDING,
        }
    }

    /// A term, with its meaning beside it.
    pub fn definition(term: &str, meaning: &str) -> Self {
        const TERM_WIDTH: usize = 100;
        const GAP: usize = 1;
        let height =
            BODY.height(meaning, PAGE_WIDTH - TERM_WIDTH).max(BODY.height(term, TERM_WIDTH - BODY.size));
        Self { markup: html! { dl.key { dt { (term) } dd { (meaning) } } }, height: height + GAP }
    }
}

/// Some parts, with a heading that stays with the first. It is empty if there are none.
pub fn under_heading(heading: &str, mut parts: Vec<Part>) -> Vec<Part> {
    if let Some(first) = parts.first_mut() {
        *first = Part::joined([Part::heading(heading), first.clone()]);
    }
    parts
}

/// Packs items of these sizes, in order, into pages or lines that each have this much room. It gives the page or
/// line of each, from 0.
pub fn next_fit(sizes: impl IntoIterator<Item = usize>, room: usize) -> Vec<usize> {
    let (mut bin, mut used) = (0, 0);
    let place = |size: usize| {
        if used > 0 && used + size > room {
            (bin, used) = (bin + 1, 0);
        }
        used += size;
        bin
    };
    sizes.into_iter().map(place).collect()
}

/// The parts in order, joined into as few as fit in this much room each.
pub fn fill(parts: Vec<Part>, room: usize) -> Vec<Part> {
    let indices = next_fit(parts.iter().map(|part| part.height), room);
    let mut pages = vec![Vec::new(); indices.last().map_or(0, |last| last + 1)];
    for (part, index) in parts.into_iter().zip(indices) {
        pages[index].push(part);
    }
    pages.into_iter().map(Part::joined).collect()
}

/// The parts joined into one if that fits in this much room, and otherwise as they are.
pub fn whole_if_it_fits(parts: Vec<Part>, room: usize) -> Vec<Part> {
    if parts.iter().map(|part| part.height).sum::<usize>() <= room {
        vec![Part::joined(parts)]
    } else {
        parts
    }
}
