//! Draws documents as HTML: a self-contained page with nothing to fetch, or a part of one. Only a map's slider has a script.

mod booklet;
mod chart;
mod world_map;

pub use booklet::{booklet, excerpt};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Histogram, margin_start};
use super::{Block, Document};
use crate::game::{Level, Line, TextGrid, Tone};
use crate::text::printable;

/// Markup with its unprintable characters spelled out. Only users' text can have any.
fn to_printable(markup: &Markup) -> String {
    printable(&markup.0)
}

fn page(title: &str, style: &str, body: &Markup) -> String {
    page_with_script(title, style, None, body)
}

fn page_with_script(title: &str, style: &str, script: Option<&str>, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content=(concat!("Sandtable ", env!("CARGO_PKG_VERSION")));
                title { (printable(title)) }
                style { (PreEscaped(include_str!("base.css"))) (PreEscaped(style)) }
                @if let Some(script) = script { script { (PreEscaped(script)) } }
            }
            body { (PreEscaped(to_printable(body))) }
        }
    };
    page.into_string() + "\n"
}

pub fn document(document: &Document) -> String {
    let body = html! {
        header { p.brand { "Sandtable" } h1 { (document.title) } }
        main { (PreEscaped(fragment(&document.blocks))) }
    };
    let mut maps = document
        .blocks
        .iter()
        .filter_map(|block| if let Block::WorldMap(map) = block { Some(map) } else { None })
        .peekable();
    let map_style = if maps.peek().is_some() { include_str!("world_map.css") } else { "" };
    let script = maps.any(|map| !map.frames.is_empty()).then_some(include_str!("slider.js"));
    page_with_script(&document.title, &[include_str!("report.css"), map_style].concat(), script, &body)
}

/// Blocks without a page around them. Consecutive charts share a container, so that they can stand side by side.
pub fn fragment(blocks: &[Block]) -> String {
    let is_chart = |block: &&Block| {
        matches!(block, Block::Histogram(_) | Block::BarChart(_) | Block::Curves(_) | Block::HexMap(_))
    };
    let runs = blocks.iter().chunk_by(is_chart);
    let markup = html! {
        @for (are_charts, run) in &runs {
            div.charts[are_charts] { @for (index, next) in run.enumerate() { (block(next, index == 0)) } }
        }
    };
    to_printable(&markup)
}

fn block(block: &Block, is_first_chart: bool) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => h2 { (text) },
            Block::Text(text) => p { (text) },
            Block::Verdict(text) => p.verdict { (text) },
            Block::Aside(text) => p.aside { (text) },
            Block::Warning(text) => p.warning { (text) },
            Block::Command { purpose, command } => p.command { (purpose) ": " code { (command) } },
            Block::Log(lines) => div.log { @for line in lines { (log_line(line)) } },
            Block::Card { title, lines } => aside.doctrine { (card(title, lines)) },
            Block::Grid(figures) => (grid(figures)),
            Block::Histogram(histogram) => (chart::histogram(histogram, cumulative_grid(histogram, is_first_chart))),
            Block::HexMap(map) => (chart::hex_map(map)),
            Block::BarChart(bars) => (chart::bar_chart(bars)),
            Block::Curves(curves) => (chart::curves(curves)),
            Block::WorldMap(map) => (world_map::world_map(map)),
            Block::Timeline(timeline) => (world_map::timeline(timeline)),
            Block::ForHost(..) => {},
        }
    }
}

/// The figures under a chart, in a section that folds.
fn cumulative_grid(histogram: &Histogram, is_open: bool) -> Option<Markup> {
    histogram.cumulative.is_some().then(|| {
        html! { details open[is_open] { summary { "At least and at most" } (grid(&histogram.as_grid())) } }
    })
}

fn card(title: &str, lines: &[String]) -> Markup {
    html! { h3 { (title) } ol { @for line in lines { li { (line) } } } }
}

fn log_line(line: &Line) -> Markup {
    html! {
        @if line.level == Level::Heading {
            h2 { (line.text) }
        } @else {
            p.{"depth" (line.level as usize)}.good[line.tone == Tone::Good].bad[line.tone == Tone::Bad] { (line.text) }
        }
    }
}

fn grid(grid: &TextGrid) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table {
                thead { (head_row(grid)) }
                tbody { @for index in 0..grid.rows.len() { (body_row(grid, index)) } }
            }
        }
    }
}

fn head_row(grid: &TextGrid) -> Markup {
    html! {
        tr {
            @for (column, name) in grid.head.iter().enumerate() {
                @if name.is_empty() {
                    td {}
                } @else {
                    th.words[grid.words.contains(&column)] scope="col" { (name) }
                }
            }
        }
    }
}

fn body_row(grid: &TextGrid, row: usize) -> Markup {
    html! {
        tr {
            @for (column, text) in grid.rows[row].iter().enumerate() {
                @let shade = Some(grid.shade(row, column)).filter(|&shade| shade != 0);
                @let (is_word, tone) = (grid.words.contains(&column), grid.tone(column));
                @if column == 0 {
                    th.words[is_word] scope="row" { (text) }
                } @else {
                    td.words[is_word].good[tone == Tone::Good].bad[tone == Tone::Bad] data-shade=[shade] { (cell(text)) }
                }
            }
        }
    }
}

/// A cell's text, with any margin of error in small print.
fn cell(text: &str) -> Markup {
    match margin_start(text).map(|start| text.split_at(start)) {
        Some((figure, margin)) => html! { (figure) " " small.margin { (margin.trim_start()) } },
        None => html! { (text) },
    }
}
