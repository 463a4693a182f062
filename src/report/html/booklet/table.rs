//! One printed table: its banner, its blocks, and a foot with its accuracy.

use itertools::Itertools;
use maud::html;

use super::classic::RowWriter;
use super::columns;
use super::pagination::{self, BODY, PAGE_WIDTH, Part, SMALL, TextStyle};
use crate::report::content::tables::accuracy::Errors;
use crate::report::content::tables::{self as words, Highlight, instructions};
use crate::tables::{Layout, Page, PageCard, RowGroup, TableCase, TableRoll, Tables};

const TITLE: TextStyle = TextStyle { size: 16, line_height: 19 };
const ABOVE_TITLE: TextStyle = TextStyle { size: 13, line_height: 12 };
const TITLE_WIDTH: usize = PAGE_WIDTH - 80;
const BANNER_PADDING: usize = 7;

const BLOCK_NAME: TextStyle = TextStyle { size: 14, line_height: 17 };
const BLOCK_GAP: usize = 5;

/// The gaps above a table's foot and after it.
const FOOT_GAPS: usize = 8;

/// A table, as one part if it fits in this much room. A longer one becomes several whole tables, lettered from a.
pub fn parts(tables: &Tables, number: usize, page: &Page, room: usize) -> Vec<Part> {
    let notes = Part::joined(page.notes.iter().map(|note| Part::warning(note)));
    let foot = foot(tables, page);
    let room = room.saturating_sub(banner(tables, page, "").height + notes.height + foot.height);

    let writer = (tables.layout == Layout::Classic).then(|| RowWriter::new(tables, page));
    let groups = page.row_groups();
    let blocks = groups.iter().flat_map(|group| blocks(tables, page, writer.as_ref(), group, None, room));
    let bodies = pagination::fill(blocks.collect(), room);

    let is_divided = bodies.len() > 1;
    let table = |(index, body): (usize, Part)| {
        let label = if is_divided { format!("{number}{}", letters(index)) } else { number.to_string() };
        let id = (index == 0).then(|| format!("table-{number}"));
        Part::joined([banner(tables, page, &label), notes.clone(), body, foot.clone()])
            .wrapped(0, |table| html! { section.table id=[id] { (table) } })
    };
    bodies.into_iter().enumerate().map(table).chain(page.cards.iter().map(|own| card(tables, own))).collect()
}

fn card(tables: &Tables, card: &PageCard) -> Part {
    /// Its border and its padding across, and those with its margins down.
    const FRAME: (usize, usize) = (24, 28);
    const NUMBER_WIDTH: usize = 24;
    let (width, title) = (PAGE_WIDTH - FRAME.0, card.title(tables));
    let lines: usize = card.lines.iter().map(|line| BODY.height(line, width - NUMBER_WIDTH)).sum();
    let height = FRAME.1 + BLOCK_NAME.height(&title, width) + lines + SMALL.height(&card.note, width);
    let content = crate::report::html::card(&title, &card.lines);
    let markup = html! { aside.doctrine { (content) p.small { (card.note) } } };
    Part { markup, height }
}

/// a to z, and then aa, ab and so on.
fn letters(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

/// The part of a table that holds one case, with a roll on it highlighted.
pub fn excerpt(tables: &Tables, case: TableCase, roll: Option<TableRoll>) -> Part {
    let writer = (tables.layout == Layout::Classic).then(|| RowWriter::new(tables, case.page));
    let groups = case.page.row_groups();
    let of_case = groups.iter().filter(|group| group.names().contains(&case.row.at));
    let highlight = roll.map(|roll| (case.variant, roll));
    Part::joined(
        of_case.flat_map(|group| blocks(tables, case.page, writer.as_ref(), group, highlight, usize::MAX)),
    )
}

/// A group of rows under its name. It is divided, with the name repeated, only if it needs more than `room`.
fn blocks(
    tables: &Tables,
    page: &Page,
    writer: Option<&RowWriter>,
    group: &RowGroup,
    highlight: Highlight,
    room: usize,
) -> Vec<Part> {
    let (name, other_names) = words::group_names(tables, group);
    let name_height =
        if name.is_empty() { 0 } else { BLOCK_NAME.height(&format!("{name}  {other_names}"), PAGE_WIDTH) };
    let room = room.saturating_sub(name_height + BLOCK_GAP);
    let parts = match writer {
        Some(writer) => match pagination::whole_if_it_fits(writer.rows(group, highlight, false), room) {
            whole if whole.len() == 1 => whole,
            _ => writer.rows(group, highlight, true),
        },
        None => columns::parts(tables, page, group, highlight),
    };
    let block = |part: Part| {
        part.wrapped(name_height + BLOCK_GAP, |rows| {
            html! {
                div.block { @if !name.is_empty() { h3 { (name) " " span { (other_names) } } } (rows) }
            }
        })
    };
    pagination::fill(parts, room).into_iter().map(block).collect()
}

fn banner(tables: &Tables, page: &Page, label: &str) -> Part {
    let page_labels = words::page_labels(tables, page);
    let labels = page_labels.iter().map(|label| &label.text).join(" · ");
    let other_names = page_labels.iter().flat_map(|label| &label.also).join(", ");
    let (section, title) = match (page.section.is_empty(), labels.is_empty()) {
        (true, true) => ("", &tables.title),
        (false, true) => ("", &page.section),
        _ => (page.section.as_str(), &labels),
    };
    let above = &words::join_with_dots([section, &other_names]);
    // A long title is set smaller, so that it usually stays on one line.
    let is_long = TITLE.width(title) > TITLE_WIDTH;
    let style = if is_long { TextStyle { size: 13, ..TITLE } } else { TITLE };
    let height = ABOVE_TITLE.height(above, TITLE_WIDTH) + style.height(title, TITLE_WIDTH) + BANNER_PADDING;
    let markup = html! {
        header.banner.long[is_long] {
            a.number href="#contents" title="Contents" { small { "Table" } (label) }
            div { @if !above.is_empty() { p.brand { (above) } } h2 { (title) } }
        }
    };
    Part { markup, height }
}

fn foot(tables: &Tables, page: &Page) -> Part {
    // A classic table's key is the same on every page, and is in the reminder.
    let key = words::key(tables, page).filter(|_| tables.layout != Layout::Classic);
    let lines =
        key.into_iter().chain([Errors::of_page(tables, page).line()]).map(|line| Part::small_print(&line));
    Part::joined(lines).wrapped(FOOT_GAPS, |lines| html! { footer { (lines) } })
}

/// A short form of the instructions, for each page of tables, so that it can be used without the cover.
pub fn reminder(tables: &Tables) -> Part {
    let (dice, [first, second]) = (tables.dice, instructions::throw_names(tables.dice));
    let roll = match tables.layout {
        Layout::Classic if instructions::has_ranges(tables) => {
            format!("Row: {first} + modifier. Line: {second}, then {first}, read as one number.")
        }
        Layout::Classic => format!("Roll {dice}, and add the modifier."),
        _ => format!("Roll {dice}."),
    };
    let key = words::classic::key(&tables.pages).filter(|_| tables.layout == Layout::Classic);
    Part::small_print(&[roll].into_iter().chain(key).join(" "))
        .wrapped(0, |text| html! { div.reminder { (text) } })
}
