//! The wording of dice tables, shared by every format that prints them.

pub mod accuracy;
pub mod classic;
pub mod columns;
pub mod instructions;
mod left_out;
pub mod reading;
pub mod sampling;
mod shorthand;

use itertools::Itertools;

use crate::game::{Label, Metric};
use crate::report::{Block, Document};
use crate::tables::{
    At, Layout, Page, RowGroup, Span, TableCase, TableDice, TableReader, TableRoll, Tables, Variant,
};
use crate::text::join;
use accuracy::Errors;
use shorthand::Shorthand;

/// A case and a roll on it, to be highlighted in a printed table.
pub type Highlight<'a> = Option<(&'a Variant, TableRoll)>;

/// The labels of some axes' values, as a heading.
pub fn heading(tables: &Tables, at: &At) -> String {
    tables.labels(at).map(|label| label.text.as_str()).join(" · ")
}

/// A page's labels, without the empty ones, and without a default that goes without saying.
pub fn page_labels<'a>(tables: &'a Tables, page: &'a Page) -> Vec<&'a Label> {
    let is_default = |(axis, value): &(&String, &String)| {
        tables
            .axes
            .get(*axis)
            .is_some_and(|axis| !axis.default_is_shown && axis.default.as_ref() == Some(value))
    };
    let labels =
        page.at.iter().filter(|at| !is_default(at)).filter_map(|(axis, value)| tables.label(axis, value));
    labels.filter(|label| !label.text.is_empty()).collect()
}

/// Joins the parts that are not empty.
pub fn join_with_dots<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.as_ref().is_empty())
        .map(|part| part.as_ref().to_owned())
        .join(" · ")
}

pub fn page_title(tables: &Tables, page: &Page) -> String {
    join_with_dots(
        [&page.section].into_iter().chain(page_labels(tables, page).into_iter().map(|label| &label.text)),
    )
}

pub fn case_title(tables: &Tables, case: TableCase) -> String {
    join_with_dots([
        page_title(tables, case.page),
        heading(tables, &case.row.at),
        heading(tables, &case.variant.at),
    ])
}

/// A group's name, and its other names, such as a boat's classes.
pub fn group_names(tables: &Tables, group: &RowGroup) -> (String, String) {
    let others = group.names().flat_map(|at| tables.labels(at)).flat_map(|label| &label.also);
    (join(group.names().map(|at| heading(tables, at)), "or"), others.unique().join(", "))
}

/// The heading over a group's grids in a text document, if the group has a name.
fn group_heading(tables: &Tables, group: &RowGroup) -> Option<Block> {
    let (name, others) = group_names(tables, group);
    let heading = [name, others].into_iter().filter(|part| !part.is_empty()).join(": ");
    (!heading.is_empty()).then_some(Block::Verdict(heading))
}

/// A clause that says how to read the dice, or nothing if that is obvious.
pub fn dice_note(dice: TableDice) -> &'static str {
    match dice {
        TableDice::D10 => " (read as 0 to 9)",
        TableDice::D66 => " (two d6, read as tens and ones)",
        TableDice::D100 => " (two d10, read as tens and ones, 00 to 99)",
        _ => "",
    }
}

/// A range of rolls, such as "3–7".
pub fn range<T>(span: &Span<T>, show: impl Fn(u32) -> String) -> String {
    if span.from == span.to { show(span.from) } else { format!("{}–{}", show(span.from), show(span.to)) }
}

/// A label without its axis's title: "+1" from "Skipper +1".
pub fn without_title<'a>(name: &'a str, title: &str) -> &'a str {
    name.strip_prefix(title).filter(|rest| rest.starts_with(' ')).unwrap_or(name).trim()
}

/// The metrics of every page, each once.
pub fn metrics(tables: &Tables) -> impl Iterator<Item = &Metric> + Clone {
    tables.pages.iter().flat_map(|page| &page.metrics).unique_by(|metric| &metric.name)
}

/// What to do for a follow-up, and what each of its ranges gives: "roll d10 again: 0–3 → 2/1 + Sunk".
fn follow_up_note(reader: TableReader, shorthand: &Shorthand) -> String {
    let (dice, throws) = (reader.dice, reader.variant.follow_up_throws);
    let entry = |span: &Span<Vec<i64>>| {
        format!(
            "{} → {}",
            range(span, |number| dice.show_joined(number, throws)),
            shorthand.write(&span.value)
        )
    };
    let reading = match (throws, dice.base()) {
        (1, _) => "",
        (_, 10) => ", and read the throws in order",
        _ => ", and read the throws in order, with a dot between",
    };
    let entries = reader.variant.follow_up.iter().map(entry).join("; ");
    format!("roll again with {}{reading}: {entries}", instructions::repeated(dice, throws))
}

/// How to read a page's cells or ranges, where they are in shorthand.
pub fn key(tables: &Tables, page: &Page) -> Option<String> {
    if tables.layout == Layout::Classic {
        classic::key(std::slice::from_ref(page))
    } else {
        Some(Shorthand::new(page).key())
    }
}

/// The tables as a plain document, about `width` characters wide.
pub fn document(tables: &Tables, width: usize) -> Document {
    let mut blocks = instructions::numbered(tables).into_iter().map(Block::Text).collect_vec();
    let assumption = if tables.is_from_files() { Block::Warning } else { Block::Aside };
    blocks.extend(tables.assumptions.iter().cloned().map(assumption));
    blocks.extend(sampling::too_few_trials(tables).map(Block::Warning));
    for (number, page) in tables.printed_pages() {
        blocks.push(Block::Heading(
            format!("Table {number}: {}", page_title(tables, page)).trim_end_matches(": ").to_owned(),
        ));
        blocks.extend(page.notes.iter().cloned().map(Block::Warning));
        blocks.extend(key(tables, page).map(Block::Aside));
        blocks.extend(if tables.layout == Layout::Classic {
            classic::blocks(tables, page)
        } else {
            columns::blocks(tables, page, width)
        });
        blocks.push(Block::Aside(Errors::of_page(tables, page).line()));
        for card in &page.cards {
            blocks.extend([
                Block::Card { title: card.title(tables), lines: card.lines.clone() },
                Block::Aside(card.note.clone()),
            ]);
        }
    }

    blocks.extend([Block::Heading(accuracy::TITLE.to_owned()), Block::Text(accuracy::introduction(tables))]);
    let all_errors = Errors::of_booklet(tables);
    for errors in &all_errors {
        blocks.extend((all_errors.len() > 1).then(|| Block::Verdict(errors.title())));
        let figures = errors.figures().into_iter();
        blocks.extend(figures.map(|figure| Block::Text(format!("{}: {}", figure.heading, figure.sentence))));
        blocks.extend(errors.grid().map(Block::Grid));
    }
    Document { title: tables.title.clone(), blocks }
}
