//! Reports as Markdown, with the tables of its GitHub flavour.

use itertools::Itertools;

use super::{Block, Document};
use crate::game::{Level, Line, TextGrid, Tone};
use crate::text::printable;

pub fn document(document: &Document) -> String {
    let blocks = document.blocks.iter().filter_map(|block| {
        Some(match block {
            Block::Heading(text) => format!("## {}", escape(text)),
            Block::Text(text) => escape(text),
            Block::Verdict(text) => format!("**{}**", escape(text)),
            Block::Aside(text) => format!("*{}*", escape(text)),
            Block::Warning(text) => format!("> {}", escape(text)),
            Block::Command(what, command) => format!("{}:\n\n    {}", escape(what), printable(command)),
            Block::Log(lines) => lines.iter().map(line).join("\n").trim().to_owned(),
            Block::Grid(figures) => grid(figures),
            Block::Histogram(chart) => grid(&chart.as_grid()),
            Block::Hexes(map) => {
                format!("**{}**\n\n```\n{}```", escape(&map.title), map.drawn(|_, code| code))
            }
            Block::Means(_) | Block::Curves(_) => return None,
        })
    });
    [format!("# {}", escape(&document.title))].into_iter().chain(blocks).join("\n\n") + "\n"
}

/// CommonMark lets a backslash disarm any punctuation. Marks that only matter at the start of a
/// line are left alone elsewhere, to keep the source readable.
fn escape(text: &str) -> String {
    let text = printable(text.trim());
    let opening = text.find(|mark: char| !mark.is_ascii_digit());
    let mut escaped = String::new();
    for (at, mark) in text.char_indices() {
        let opens_a_list = Some(at) == opening
            && "+-=.)".contains(mark)
            && !text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        if opens_a_list || "\\`*_[]<>|~&#$".contains(mark) {
            escaped.push('\\');
        }
        escaped.push(mark);
    }
    escaped
}

fn line(line: &Line) -> String {
    let text = escape(&line.text);
    let text = if line.tone == Tone::Plain { text } else { format!("**{text}**") };
    match line.level {
        Level::Heading => format!("\n## {text}\n"),
        level => format!("{}- {text}", "  ".repeat(level as usize - 1)),
    }
}

fn grid(grid: &TextGrid) -> String {
    let row = |cells: &Vec<String>| format!("| {} |", cells.iter().map(|cell| escape(cell)).join(" | "));
    let rule =
        (0..grid.head.len()).map(|column| if grid.words.contains(&column) { "---" } else { "--:" }).join("|");
    [row(&grid.head), format!("|{rule}|")].into_iter().chain(grid.rows.iter().map(row)).join("\n")
}
