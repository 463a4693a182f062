//! The wording of dice tables, shared by every format that prints them.

pub mod accuracy;
pub mod classic;
pub mod columns;
pub mod reading;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::game::{Label, Metric};
use crate::report::{Block, Document};
use crate::tables::{At, Layout, Page, RowGroup, Span, TableCase, TableDice, TableRoll, Tables, Variant};
use crate::text::join;

/// A case and a roll on it, to be highlighted in a printed table.
pub type Highlight<'a> = Option<(&'a Variant, TableRoll)>;

/// The labels of some axes' values, as a heading.
pub fn heading(tables: &Tables, at: &At) -> String {
    tables.labels(at).map(|label| label.text.as_str()).join(" · ")
}

/// A page's labels, without those that are empty or are their axis's default.
pub fn page_labels<'a>(tables: &'a Tables, page: &'a Page) -> Vec<&'a Label> {
    let is_default = |(axis, value): &(&String, &String)| {
        tables.axes.get(*axis).is_some_and(|axis| axis.default.as_ref() == Some(value))
    };
    let labels =
        page.at.iter().filter(|at| !is_default(at)).filter_map(|(axis, value)| tables.label(axis, value));
    labels.filter(|label| !label.text.is_empty()).collect()
}

/// Joins the parts that are not empty.
fn join_with_dots<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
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
        TableDice::D10 => ", which reads 0 to 9",
        TableDice::D66 => ", which is two d6 read as tens and ones",
        TableDice::D100 => ", which is two d10 read as tens and ones, 00 to 99",
        _ => "",
    }
}

/// A range of rolls, such as "3–7".
pub fn range<T>(span: &Span<T>, show: impl Fn(u32) -> String) -> String {
    if span.from == span.to { show(span.from) } else { format!("{}–{}", show(span.from), show(span.to)) }
}

/// The metrics' headings, as a list in a sentence.
pub fn names<'a>(metrics: impl Iterator<Item = &'a Metric>) -> String {
    join(metrics.map(|metric| &metric.heading), "and")
}

/// The metrics of every page, each once.
pub fn metrics(tables: &Tables) -> impl Iterator<Item = &Metric> + Clone {
    let all = tables.pages.iter().flat_map(|page| page.cell_metrics().chain(page.effect_metrics()));
    all.unique_by(|metric| &metric.name)
}

pub fn instructions(tables: &Tables) -> Vec<String> {
    if tables.layout == Layout::Classic {
        classic::instructions(tables)
    } else {
        columns::instructions(tables)
    }
}

/// How to read a page's cells, where they are in shorthand.
pub fn key(tables: &Tables, page: &Page) -> Option<String> {
    (tables.layout != Layout::Classic).then(|| columns::Shorthand::new(page).key())
}

/// A sentence for each heading of an error figure, saying what it means.
fn error_key(tables: &Tables) -> String {
    let mut meanings = IndexMap::<String, Vec<String>>::new();
    for column in accuracy::all_error_columns(tables) {
        meanings.entry(column.heading).or_default().push(column.help);
    }
    meanings
        .iter()
        .map(|(heading, helps)| format!("{heading} is {}.", helps.join(", or in other tables ")))
        .join(" ")
}

/// The tables as a plain document, about `width` characters wide.
pub fn document(tables: &Tables, width: usize) -> Document {
    let errors = error_key(tables);
    let mut blocks = vec![
        Block::Text(instructions(tables).join(" ")),
        Block::Aside(format!(
            "{} {} Each case's own error is printed with it. {errors}",
            accuracy::method(tables),
            accuracy::summary(tables)
        )),
    ];
    blocks.extend(tables.assumptions.iter().cloned().map(Block::Aside));
    blocks.extend(accuracy::too_few_trials(tables).map(Block::Warning));
    for (number, page) in (1..).zip(&tables.pages) {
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
    }
    blocks.extend(
        tables.pages.iter().find_map(|page| accuracy::tolerance_footnote(tables, page)).map(Block::Aside),
    );
    Document { title: tables.title.clone(), blocks }
}
