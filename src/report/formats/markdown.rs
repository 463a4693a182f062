//! Markdown, with the tables of its GitHub flavour.

use itertools::Itertools;

use crate::game::{Level, Line, TextGrid, Tone};
use crate::report::content::tables::columns::PAGE_WIDTH;
use crate::report::content::{Medium, tables};
use crate::report::document::{Block, Document};
use crate::report::format::{Format, ReportRenderer, TablesRenderer};
use crate::text::printable;

pub static MARKDOWN: Format = Format {
    name: "markdown",
    aliases: &["md"],
    extension: "md",
    label: "Markdown",
    help: None,
    is_for_people: true,
    reports: Some(ReportRenderer::Any(|report, options| render(&options.document(report, Medium::Text)))),
    tables: Some(TablesRenderer::AllCases(|all, _| render(&tables::document(all, PAGE_WIDTH)))),
    trials: None,
};

fn render(document: &Document) -> String {
    let mut parts = vec![format!("# {}", escape(&document.title))];
    parts.extend(document.blocks.iter().filter_map(block));
    parts.join("\n\n") + "\n"
}

/// `None` for a block that this format leaves out.
fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading(text) => format!("## {}", escape(text)),
        Block::Text(text) => escape(text),
        Block::Verdict(text) => format!("**{}**", escape(text)),
        Block::Aside(text) => format!("*{}*", escape(text)),
        Block::Warning(text) => format!("> {}", escape(text)),
        Block::Command { purpose, command } => format!("{}:\n\n    {}", escape(purpose), printable(command)),
        Block::Log(lines) => lines.iter().map(log_line).join("\n").trim().to_owned(),
        Block::Card { title, lines } => {
            let mut items =
                (1..).zip(lines).map(|(number, line): (usize, _)| format!("{number}. {}", escape(line)));
            format!("**{}**\n\n{}", escape(title), items.join("\n"))
        }
        Block::Grid(cells) => grid(cells),
        Block::Histogram(chart) => grid(&chart.as_grid()),
        Block::HexMap(map) => {
            format!("**{}**\n\n```\n{}```", escape(&map.title), map.as_text(|_, code| code))
        }
        Block::BarChart(_)
        | Block::Curves(_)
        | Block::WorldMap(_)
        | Block::Timeline(_)
        | Block::ForHost(..) => return None,
    })
}

/// CommonMark lets a backslash escape any punctuation. Characters that matter only at the start of
/// a line are left alone elsewhere, to keep the source readable.
fn escape(text: &str) -> String {
    let text = printable(text.trim());
    let first_non_digit = text.find(|character: char| !character.is_ascii_digit());
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        let opens_a_list = Some(index) == first_non_digit
            && "+-=.)".contains(character)
            && !text[index + 1..].starts_with(|next: char| next.is_ascii_digit());
        if opens_a_list || "\\`*_[]<>|~&#$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn log_line(line: &Line) -> String {
    let text = escape(&line.text);
    let text = if line.tone == Tone::Plain { text } else { format!("**{text}**") };
    match line.level {
        Level::Heading => format!("\n## {text}\n"),
        level => format!("{}- {text}", "  ".repeat(level as usize - 1)),
    }
}

fn grid(grid: &TextGrid) -> String {
    let row = |cells: &Vec<String>| format!("| {} |", cells.iter().map(|cell| escape(cell)).join(" | "));
    let alignment = |column| if grid.words.contains(&column) { "---" } else { "--:" };
    let mut lines = vec![row(&grid.head), format!("|{}|", (0..grid.head.len()).map(alignment).join("|"))];
    lines.extend(grid.rows.iter().map(row));
    lines.join("\n")
}
