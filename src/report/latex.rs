//! Reports as a LaTeX document. It needs only packages that come with every TeX.

use itertools::Itertools;

use super::{Block, Document};
use crate::game::{Level, Line, TextGrid, Tone};
use crate::text::printable;

/// A grid is cut into parts of at most this many lines, since one that is scaled cannot break over pages.
const LINES: usize = 56;

const PREAMBLE: &str = r"\documentclass[10pt]{article}
\usepackage[margin=15mm]{geometry}
\usepackage{iftex,graphicx,booktabs}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
\setlength{\parindent}{0pt}\setlength{\parskip}{4pt}\setlength{\tabcolsep}{4pt}
\raggedright\raggedbottom\setcounter{secnumdepth}{0}
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\small #1}\par\medskip}
";

pub fn document(document: &Document) -> String {
    let blocks = document.blocks.iter().filter_map(|block| {
        Some(match block {
            Block::Heading(text) => format!(r"\section*{{{}}}", escape(text)),
            Block::Text(text) => escape(text),
            Block::Verdict(text) => format!(r"\textbf{{{}}}\par\nobreak", escape(text)),
            Block::Aside(text) => format!(r"{{\small {}\par}}", escape(text)),
            Block::Warning(text) => format!(r"\emph{{{}}}", escape(text)),
            Block::Command(what, command) => format!(r"{}: \texttt{{{}}}", escape(what), escape(command)),
            Block::Log(lines) => lines.iter().map(line).join("\n"),
            Block::Grid(figures) => grid(figures),
            Block::Histogram(chart) => grid(&chart.as_grid()),
            // A map's marks are only letters and digits.
            Block::Hexes(map) => format!(
                "\\textbf{{{}}}\n\\begin{{verbatim}}\n{}\\end{{verbatim}}",
                escape(&map.title),
                map.drawn(|_, code| code).replace('·', ".")
            ),
            Block::Means(_) | Block::Curves(_) => return None,
        })
    });
    let body = [format!(r"{{\LARGE\bfseries {}\par}}\medskip", escape(&document.title))]
        .into_iter()
        .chain(blocks)
        .join("\n\n");
    // pdfTeX stops at a letter that it does not know, where it could show its number and go on.
    let unknown = body.chars().filter(|letter| !letter.is_ascii()).sorted().dedup().map(|letter| {
        format!("\\ifcsname u8:\\detokenize{{{letter}}}\\endcsname\\else\\DeclareUnicodeCharacter{{{0:04X}}}{{[U+{0:04X}]}}\\fi\n", u32::from(letter))
    });
    format!(
        "{PREAMBLE}\\ifPDFTeX\n{}\\fi\n\\begin{{document}}\n{body}\n\\end{{document}}\n",
        unknown.format("")
    )
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for mark in printable(text).chars() {
        match mark {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', mark]),
            // Braces keep these from forming ligatures, and from being read as arguments after a line break.
            '-' | '[' | ']' | '*' => escaped.extend(['{', mark, '}']),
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
            _ => escaped.push(mark),
        }
    }
    escaped
}

fn line(line: &Line) -> String {
    let text = if line.tone == Tone::Plain {
        escape(&line.text)
    } else {
        format!(r"\textbf{{{}}}", escape(&line.text))
    };
    match line.level {
        Level::Heading => format!(r"\subsection*{{{text}}}"),
        level => format!(r"{{\parskip=0pt\leftskip={}em {text}\par}}", level as usize),
    }
}

fn grid(grid: &TextGrid) -> String {
    let align: String =
        (0..grid.head.len()).map(|column| if grid.words.contains(&column) { 'l' } else { 'r' }).collect();
    let head = grid.head.iter().map(|name| format!(r"\textbf{{{}}}", escape(name))).join(" & ");
    let row = |cells: &Vec<String>| match cells.iter().all(String::is_empty) {
        true => "\\midrule\n".to_owned(),
        false => format!("{{}}{} \\\\\n", cells.iter().map(|cell| escape(cell)).join(" & ")),
    };
    let part = |rows: &[Vec<String>]| {
        format!(
            "\\fitted{{\\begin{{tabular}}{{{align}}}\n\\toprule\n{head} \\\\\n\\midrule\n{}\\bottomrule\n\\end{{tabular}}}}",
            rows.iter().map(row).format("")
        )
    };
    grid.rows
        .chunks(grid.rows.len().div_ceil(grid.rows.len().div_ceil(LINES).max(1)).max(1))
        .map(part)
        .join("\n")
}
