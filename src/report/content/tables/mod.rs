//! The wording of dice tables, shared by every format that prints them.

pub mod accuracy;
pub mod classic;
pub mod columns;
pub mod reading;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::game::{Label, Metric};
use crate::report::{Block, Document};
use crate::tables::{At, Layout, Page, RowGroup, Span, TableCase, Tables};
use crate::text::join;

/// The labels of some axes' values, as a heading.
pub fn heading(tables: &Tables, at: &At) -> String {
    tables.labels(at).map(|label| label.text.as_str()).join(" · ")
}

/// A page's labels, less any that is only its axis's default.
pub fn page_labels<'a>(tables: &'a Tables, page: &'a Page) -> Vec<&'a Label> {
    let is_default = |(axis, value): &(&String, &String)| {
        tables.axes.get(*axis).is_some_and(|axis| axis.default.as_ref() == Some(value))
    };
    let labels =
        page.at.iter().filter(|at| !is_default(at)).filter_map(|(axis, value)| tables.label(axis, value));
    labels.filter(|label| !label.text.is_empty()).collect()
}

fn dotted<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.as_ref().is_empty())
        .map(|part| part.as_ref().to_owned())
        .join(" · ")
}

pub fn page_title(tables: &Tables, page: &Page) -> String {
    dotted([&page.section].into_iter().chain(page_labels(tables, page).into_iter().map(|label| &label.text)))
}

pub fn case_title(tables: &Tables, entry: TableCase) -> String {
    dotted([
        page_title(tables, entry.page),
        heading(tables, &entry.row.at),
        heading(tables, &entry.variant.at),
    ])
}

/// A band's name, and its other names, such as a boat's classes.
pub fn group_names(tables: &Tables, group: &RowGroup) -> (String, String) {
    let others = group.names().flat_map(|at| tables.labels(at)).flat_map(|label| &label.also);
    (join(group.names().map(|at| heading(tables, at)), "or"), others.unique().join(", "))
}

pub fn range<T>(span: &Span<T>, show: impl Fn(u32) -> String) -> String {
    if span.from == span.to { show(span.from) } else { format!("{}–{}", show(span.from), show(span.to)) }
}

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

/// The tables as a plain document, about `width` characters wide.
pub fn document(tables: &Tables, width: usize) -> Document {
    let errors = accuracy::all_error_columns(tables).map(|column| (column.heading, column.help)).fold(
        IndexMap::<_, Vec<_>>::new(),
        |mut all, (heading, help)| {
            all.entry(heading).or_default().push(help);
            all
        },
    );
    let errors = errors
        .iter()
        .map(|(heading, helps)| format!("{heading} is {}.", helps.join(", or in other tables ")))
        .join(" ");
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
    blocks.extend(tables.pages.iter().find_map(|page| accuracy::off_note(tables, page)).map(Block::Aside));
    Document { title: tables.title.clone(), blocks }
}
