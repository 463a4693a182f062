//! The output formats. To add one, write a file here that declares a [`Format`], and give it a line in
//! the list below. The command's help and completions and the app's menu all come from that list.

use super::format::{Format, OutputKind};

/// Declares each module, and gathers the formats that it defines into `ALL`.
/// `cargo fmt` does not find modules that a macro declares, so `scripts/test` names these files to rustfmt.
macro_rules! formats {
    ($($module:ident: $($format:ident),+;)+) => {
        $(pub mod $module;)+

        /// Every format, in the order in which they are offered.
        pub static ALL: &[&Format] = &[$($(&$module::$format),+),+];
    };
}

formats! {
    text: TEXT;
    json: JSON;
    html: HTML;
    markdown: MARKDOWN;
    latex: LATEX;
    csv: CSV;
    foundry: FOUNDRY_V12, FOUNDRY_V13;
}

/// The format with this name or alias, in any letter case.
pub fn named(name: &str) -> Option<&'static Format> {
    let is_match = |spelling: &&str| spelling.eq_ignore_ascii_case(name);
    ALL.iter().copied().find(|format| is_match(&format.name) || format.aliases.iter().any(is_match))
}

/// The format that a file's extension stands for. Where formats share an extension, the first has it.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn with_extension(extension: &str) -> Option<&'static Format> {
    let owner = ALL.iter().copied().find(|format| format.extension.eq_ignore_ascii_case(extension));
    owner.or_else(|| named(extension))
}

/// The formats that support any of `kinds`.
pub fn supporting(kinds: &[OutputKind]) -> impl Iterator<Item = &'static Format> {
    ALL.iter().copied().filter(|format| kinds.iter().any(|&kind| format.supports(kind)))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_spelling_names_its_own_format() {
        for &format in ALL {
            for spelling in format.aliases.iter().chain([&format.name]) {
                assert!(named(&spelling.to_uppercase()) == Some(format), "{spelling}");
            }
        }
    }

    /// The manual has a row for each format, with its extension and the commands that write it.
    #[test]
    fn the_manual_lists_every_format() {
        let manual = include_str!("../../../docs/reference.md");
        let table = manual.lines().skip_while(|line| !line.starts_with("| Format | Extension | Commands |"));
        let lines = table.take_while(|line| line.starts_with('|')).skip(2);
        let rows = lines.map(|line| line.split('|').skip(1).map(str::trim).collect_vec()).collect_vec();

        let listed = rows.iter().flat_map(|row| row[0].split(", ")).collect_vec();
        assert_eq!(listed, ALL.iter().map(|format| format!("`{}`", format.name)).collect_vec());
        for &format in ALL {
            let row = rows.iter().find(|row| row[0].contains(&format!("`{}`", format.name))).unwrap();
            let has_own_extension = with_extension(format.extension) == Some(format);
            assert_eq!(row[1] == format!("`.{}`", format.extension), has_own_extension, "{row:?}");

            let is_for_all = row[2].starts_with("all");
            assert_eq!(is_for_all, format.supports(OutputKind::Report), "{row:?}");
            assert_eq!(
                is_for_all || row[2].contains("`tables`"),
                format.supports(OutputKind::Tables),
                "{row:?}"
            );
            assert_eq!(row[2].contains("`odds`"), format.supports(OutputKind::Trials), "{row:?}");
        }
    }
}
