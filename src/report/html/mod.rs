//! Reports as one self-contained page: no script, and nothing to fetch.

mod booklet;
mod chart;

pub use booklet::booklet;
pub use booklet::excerpt;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Document};
use crate::game::{Level, Line, TextGrid, Tone};

fn page(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content=(concat!("Sandtable ", env!("CARGO_PKG_VERSION")));
                title { (title) }
                style { (PreEscaped(include_str!("base.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

pub fn document(document: &Document) -> String {
    let body = html! {
        header { p.brand { "Sandtable" } h1 { (document.title) } }
        main { (PreEscaped(fragment(&document.blocks))) }
    };
    page(&document.title, include_str!("report.css"), &body)
}

/// Blocks with no page round them.
pub fn fragment(blocks: &[Block]) -> String {
    let is_chart = |block: &&Block| {
        matches!(block, Block::Histogram(_) | Block::Means(_) | Block::Curves(_) | Block::Hexes(_))
    };
    let runs = blocks.iter().chunk_by(is_chart);
    html! { @for (are_charts, run) in &runs { div.charts[are_charts] { @for one in run { (block(one)) } } } }
        .into_string()
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => h2 { (text) },
            Block::Text(text) => p { (text) },
            Block::Verdict(text) => p.verdict { (text) },
            Block::Aside(text) => p.aside { (text) },
            Block::Warning(text) => p.warning { (text) },
            Block::Command(what, command) => p.command { (what) ": " code { (command) } },
            Block::Log(lines) => div.log { @for one in lines { (line(one)) } },
            Block::Grid(figures) => (grid(figures)),
            Block::Histogram(histogram) => (chart::histogram(histogram)),
            Block::Hexes(map) => (chart::hexes(map)),
            Block::Means(means) => (chart::means(means)),
            Block::Curves(curves) => (chart::curves(curves)),
        }
    }
}

fn line(line: &Line) -> Markup {
    html! {
        @if line.level == Level::Heading {
            h2 { (line.text) }
        } @else {
            p.{"depth" (line.level as usize)}.good[line.tone == Tone::Good].bad[line.tone == Tone::Bad] { (line.text) }
        }
    }
}

fn grid(grid: &TextGrid) -> Markup {
    let cell = |text: &str| match text.split_once(" ± ") {
        Some((figure, margin)) => html! { (figure) " " small.margin { "± " (margin) } },
        None => html! { (text) },
    };
    html! {
        div.scroll tabindex="0" { table {
            thead { tr { @for (column, name) in grid.head.iter().enumerate() {
                @if name.is_empty() { td {} } @else { th.words[grid.words.contains(&column)] scope="col" { (name) } }
            } } }
            tbody { @for row in &grid.rows { tr { @for (column, text) in row.iter().enumerate() {
                @let (is_word, tone) = (grid.words.contains(&column), grid.tone(column));
                @if column == 0 {
                    th.words[is_word] scope="row" { (text) }
                } @else {
                    td.words[is_word].good[tone == Tone::Good].bad[tone == Tone::Bad] { (cell(text)) }
                }
            } } } }
        } }
    }
}
