//! The start of a booklet: three steps, one worked roll, and what the results mean.

use itertools::Itertools;
use maud::html;

use super::classic::die;
use super::pagination::{BODY, PAGE_HEIGHT, PAGE_WIDTH, Part, TextStyle, under_heading};
use super::{example, table};
use crate::report::content::tables::instructions::{self, Step};
use crate::report::content::tables::{self as words, reading, sampling};
use crate::tables::{Layout, TableCase, TableDice, TableRoll, Tables};

const TITLE: TextStyle = TextStyle { size: 36, line_height: 40 };
const HEADER_PADDING: usize = 30;

/// The header's padding and rule, and its lines above and below the title.
const HEADER_HEIGHT: usize = 90;

const STEP_INDENT: usize = 56;
const STEP_GAP: usize = 5;

/// More assumptions than this are set in small print, so that they fit on the cover.
const FEW_ASSUMPTIONS: usize = 2;

/// The worked example shows its table only if that takes no more than this.
const MAX_EXCERPT_HEIGHT: usize = PAGE_HEIGHT / 2;

pub fn parts(tables: &Tables) -> Vec<Part> {
    let mut parts = vec![header(tables)];
    let steps = (1..)
        .zip(instructions::steps(tables))
        .map(|(number, Step { title, text })| step(&html! { span.step-number { (number) } }, title, &text));
    parts.extend(under_heading("How to use a table", steps.collect()));
    parts.extend(example::choose(tables).map(|(case, roll)| worked_example(tables, case, roll)));

    let explained = words::metrics(tables).filter(|metric| !metric.help.is_empty());
    parts.extend(under_heading(
        "What the results mean",
        explained.map(|metric| Part::definition(&metric.heading, &metric.help)).collect(),
    ));
    let style = if tables.assumptions.len() > FEW_ASSUMPTIONS { Part::small_print } else { Part::paragraph };
    let assumptions = tables.assumptions.iter().map(|assumption| style(assumption));
    let warning = sampling::too_few_trials(tables).map(|warning| Part::warning(&warning));
    parts.extend(under_heading("What the tables assume", assumptions.chain(warning).collect()));
    parts
}

fn header(tables: &Tables) -> Part {
    let dice = match tables.dice {
        TableDice::D100 => "two ten-sided dice".to_owned(),
        TableDice::D10 if instructions::has_ranges(tables) => "two ten-sided dice".to_owned(),
        dice => dice.to_string(),
    };
    let markup = html! {
        header.cover { p.brand { "Player aid" } h1 { (tables.title) } p.tagline { "A whole " (tables.noun) " on a roll of " (dice) } }
    };
    Part { markup, height: HEADER_HEIGHT + TITLE.height(&tables.title, PAGE_WIDTH - 2 * HEADER_PADDING) }
}

/// A line of text beside a mark, such as its number or its dice.
fn step(mark: &maud::Markup, title: &str, text: &str) -> Part {
    let markup =
        html! { div.step { span { (mark) } p { @if !title.is_empty() { b { (title) } " " } (text) } } };
    Part { markup, height: BODY.height(&format!("{title} {text}"), PAGE_WIDTH - STEP_INDENT) + STEP_GAP }
}

fn worked_example(tables: &Tables, case: TableCase, roll: TableRoll) -> Part {
    let mut parts = vec![
        Part::heading("A worked example"),
        Part::paragraph(&format!("You are on table {}: {}.", case.table, words::case_title(tables, case))),
    ];
    let excerpt = table::excerpt(tables, case, Some(roll));
    parts.extend((excerpt.height <= MAX_EXCERPT_HEIGHT).then_some(excerpt));
    if tables.layout != Layout::Classic {
        parts.extend(words::key(tables, case.page).map(|key| Part::paragraph(&key)));
    }

    let numbers = reading::numbers(case, roll);
    let [first, second] = [0, 1].map(|throw| die(throw == 0, numbers.get(throw).copied()));
    let marks = match case.reader().usual_throws() {
        2 => vec![first.clone(), html! { (second) (first) }],
        _ => Vec::new(),
    };
    let marks = marks.into_iter().pad_using(usize::MAX, |_| html! {});
    parts.extend(reading::steps(case, roll).iter().zip(marks).map(|(text, mark)| step(&mark, "", text)));
    parts.push(step(&html! {}, &reading::verdict(case, roll), ""));
    Part::joined(parts)
}
