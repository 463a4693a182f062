//! A LaTeX document. It needs only packages that come with every TeX.

use itertools::Itertools;

use crate::game::{Level, Line, TextGrid, Tone};
use crate::report::content::tables::columns::PAGE_WIDTH;
use crate::report::content::{Medium, tables};
use crate::report::document::{Block, Document};
use crate::report::format::{Format, ReportRenderer, TablesRenderer};
use crate::sorting::SharedSorted;
use crate::text::printable;

pub static LATEX: Format = Format {
    name: "latex",
    aliases: &["tex"],
    extension: "tex",
    label: "LaTeX",
    help: None,
    is_for_people: true,
    reports: Some(ReportRenderer::Any(|report, options| render(&options.document(report, Medium::Text)))),
    tables: Some(TablesRenderer::AllCases(|all, _| render(&tables::document(all, PAGE_WIDTH)))),
    trials: None,
};

/// A grid is cut into parts of at most this many rows, since a scaled grid cannot break over pages.
const ROWS_PER_PAGE: usize = 56;

const PREAMBLE: &str = r"\documentclass[10pt]{article}
\usepackage[margin=15mm]{geometry}
\usepackage{iftex,graphicx,booktabs}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
\setlength{\parindent}{0pt}\setlength{\parskip}{4pt}\setlength{\tabcolsep}{4pt}
\raggedright\raggedbottom\setcounter{secnumdepth}{0}
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\small #1}\par\medskip}
";

fn render(document: &Document) -> String {
    let mut parts = vec![format!(r"{{\LARGE\bfseries {}\par}}\medskip", escape(&document.title))];
    parts.extend(document.blocks.iter().filter_map(block));
    let body = parts.join("\n\n");
    let non_ascii = body.chars().filter(|character| !character.is_ascii()).shared_sorted().dedup();
    let fallbacks: String = non_ascii.map(fallback).collect();
    format!("{PREAMBLE}\\ifPDFTeX\n{fallbacks}\\fi\n\\begin{{document}}\n{body}\n\\end{{document}}\n")
}

/// pdfTeX stops at a character that it does not know. This makes it print the code point and go on.
fn fallback(character: char) -> String {
    let code = u32::from(character);
    format!(
        "\\ifcsname u8:\\detokenize{{{character}}}\\endcsname\\else\\DeclareUnicodeCharacter{{{code:04X}}}{{[U+{code:04X}]}}\\fi\n"
    )
}

/// `None` for a block that this format leaves out.
fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading(text) => format!(r"\section*{{{}}}", escape(text)),
        Block::Text(text) => escape(text),
        Block::Verdict(text) => format!(r"\textbf{{{}}}\par\nobreak", escape(text)),
        Block::Aside(text) => format!(r"{{\small {}\par}}", escape(text)),
        Block::Warning(text) => format!(r"\emph{{{}}}", escape(text)),
        Block::Command { purpose, command } => {
            format!(r"{}: \texttt{{{}}}", escape(purpose), escape(command))
        }
        Block::Log(lines) => lines.iter().map(log_line).join("\n"),
        Block::Card { title, lines } => card(title, lines),
        Block::Grid(cells) => grid(cells),
        Block::Histogram(chart) => grid(&chart.as_grid()),
        // No user's text is in a map's marks, so they cannot end the verbatim block.
        Block::HexMap(map) => format!(
            "\\textbf{{{}}}\n\\begin{{verbatim}}\n{}\\end{{verbatim}}",
            escape(&map.title),
            map.as_text(|_, code| code).replace('·', ".")
        ),
        Block::BarChart(_)
        | Block::Curves(_)
        | Block::WorldMap(_)
        | Block::Timeline(_)
        | Block::ForHost(..) => return None,
    })
}

/// It is not a list, since an empty one is an error.
fn card(title: &str, lines: &[String]) -> String {
    let item = |(number, line): (usize, &String)| {
        format!("\\hangindent=2em\\makebox[2em][l]{{{number}.}}{}\\par\n", escape(line))
    };
    let items: String = (1..).zip(lines).map(item).collect();
    format!("\\textbf{{{}}}\\par\\nobreak\n{items}\\medskip", escape(title))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            // Braces keep these from forming ligatures, and from being read as arguments after a line break.
            '-' | '[' | ']' | '*' => escaped.extend(['{', character, '}']),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            '"' => escaped += r"\textquotedbl{}",
            '`' => escaped += r"\textasciigrave{}",
            '−' => escaped += "$-$",
            '↳' => escaped += r"$\hookrightarrow$",
            '▲' => escaped += r"$\uparrow$",
            '▼' => escaped += r"$\downarrow$",
            _ => escaped.push(character),
        }
    }
    escaped
}

fn log_line(line: &Line) -> String {
    let text = escape(&line.text);
    let text = if line.tone == Tone::Plain { text } else { format!(r"\textbf{{{text}}}") };
    match line.level {
        Level::Heading => format!(r"\subsection*{{{text}}}"),
        level => format!(r"{{\parskip=0pt\leftskip={}em {text}\par}}", level as usize),
    }
}

fn grid(grid: &TextGrid) -> String {
    let alignment: String =
        (0..grid.head.len()).map(|column| if grid.words.contains(&column) { 'l' } else { 'r' }).collect();
    let head = grid.head.iter().map(|name| format!(r"\textbf{{{}}}", escape(name))).join(" & ");
    let tabular = |rows: &[Vec<String>]| {
        format!(
            "\\fitted{{\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{head} \\\\\n\\midrule\n{}\\bottomrule\n\\end{{tabular}}}}",
            rows.iter().map(|cells| grid_row(cells)).format("")
        )
    };
    let parts = grid.rows.len().div_ceil(ROWS_PER_PAGE).max(1);
    let rows_per_part = grid.rows.len().div_ceil(parts).max(1);
    grid.rows.chunks(rows_per_part).map(tabular).join("\n")
}

/// An empty row becomes a rule.
fn grid_row(cells: &[String]) -> String {
    if cells.iter().all(String::is_empty) {
        "\\midrule\n".to_owned()
    } else {
        format!("{{}}{} \\\\\n", cells.iter().map(|cell| escape(cell)).join(" & "))
    }
}
