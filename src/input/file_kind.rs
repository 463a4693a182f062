//! What kind of file a user has named. Every host asks here.

use std::path::Path;

use toml::de::DeTable;

use super::{Error, text_of_head, unpacked_head};

/// How much of a file [`FileKind::of`] needs. It leaves room for a long opening comment.
pub const HEAD_BYTES: usize = 1 << 16;

/// The start of a zip file, which is what an .xlsx or .ods workbook is.
pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// TOML or JSON that a user writes. Only its keys show which of the next five it is.
    Keys,
    Scenario,
    Booklet,
    HouseRules,
    /// What a campaign starts from.
    Starter,
    /// What a flotilla starts from.
    FlotillaStarter,
    Script,
    /// CSV with a row for each trial.
    Trials,
    /// A spreadsheet that has not been saved as CSV.
    Workbook,
    Map,
    MekhqSave,
    SavedTables,
    SavedCampaign,
    SavedFlotilla,
    /// Advice as JSON, which holds a card for each side.
    Cards,
    /// Other results, as a web page or as JSON, which no command reads.
    Report,
}

/// The first extension of each kind is its usual one.
const EXTENSIONS: [(&str, FileKind); 9] = [
    (".toml", FileKind::Keys),
    (".json", FileKind::Keys),
    (".rhai", FileKind::Script),
    (".csv", FileKind::Trials),
    (".tsv", FileKind::Trials),
    (".tab", FileKind::Trials),
    (".xlsx", FileKind::Workbook),
    (".map", FileKind::Map),
    (".cpnx", FileKind::MekhqSave),
];

/// Notepad may add this to any name, and spreadsheets give it to tab-separated text.
const TEXT: &str = ".txt";
const GZIP: &str = ".gz";
const BACKUP: &str = ".bak";

impl FileKind {
    pub const HOW_TO_MAKE_CARDS: &str = "make one with: sandtable advise SCENARIO -o card.json";

    /// The value of `format` at the top of saved tables.
    pub const TABLES_TAG: &str = "sandtable tables";
    /// The value of `format` at the top of a saved campaign.
    pub const CAMPAIGN_TAG: &str = "sandtable campaign";
    /// The value of `format` at the top of a saved flotilla.
    pub const FLOTILLA_TAG: &str = "sandtable flotilla";

    /// The kind of a file with this name and these first bytes.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn of(name: &str, head: &[u8]) -> Self {
        let text = &text_of_head(&unpacked_head(head));
        let may_be_either = [TEXT, GZIP].iter().any(|ending| strip_ending(name, ending).is_some());
        match (Self::tagged(text), Self::named(name)) {
            (Some(kind), _) | (None, Some(kind)) => kind,
            (None, None) if may_be_either && !looks_like_keys(text) => Self::Trials,
            (None, None) => Self::Keys,
        }
    }

    /// The kind that a name's extension stands for, if any.
    pub fn named(name: &str) -> Option<Self> {
        Self::split(name).map(|(_, kind)| kind)
    }

    /// A name without any extension that stands for a kind.
    pub fn stem(name: &str) -> &str {
        Self::split(name).map_or(name, |(stem, _)| stem)
    }

    fn split(name: &str) -> Option<(&str, Self)> {
        let (name, is_packed) = match strip_ending(name, GZIP) {
            Some(inner) => (inner, true),
            None => (strip_ending(name, TEXT).unwrap_or(name), false),
        };
        let (stem, kind) = EXTENSIONS
            .into_iter()
            .find_map(|(extension, kind)| Some((strip_ending(name, extension)?, kind)))?;
        let can_be_packed = matches!(kind, Self::Map | Self::MekhqSave | Self::Trials);
        (can_be_packed || !is_packed).then_some((stem, kind))
    }

    /// Whether a name suits a map that is to be written: a map's, a packed one's, a backup's, or one with no extension.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_name_for_a_map(name: &Path) -> bool {
        let mut endings = Self::Map.extensions().chain([GZIP, BACKUP]);
        name.extension().is_none()
            || endings.any(|ending| strip_ending(&name.to_string_lossy(), ending).is_some())
    }

    /// Each with its dot, the usual one first.
    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        EXTENSIONS.into_iter().filter(move |&(_, kind)| kind == self).map(|(extension, _)| extension)
    }

    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Keys => "a file of keys",
            Self::Scenario => "a scenario",
            Self::Booklet => "a booklet",
            Self::HouseRules => "a file of house rules",
            Self::Starter => "a campaign's starter",
            Self::FlotillaStarter => "a flotilla's starter",
            Self::Script => "a script",
            Self::Trials => "a file of trials",
            Self::Workbook => "a workbook",
            Self::Map => "a map",
            Self::MekhqSave => "a MekHQ save",
            Self::SavedTables => "a file of saved tables",
            Self::SavedCampaign => "a campaign",
            Self::SavedFlotilla => "a flotilla",
            Self::Cards => "a file of cards",
            Self::Report => "a report",
        }
    }

    /// The error for a file of this kind that is given where another is `wanted`.
    pub fn in_place_of(self, wanted: Self, name: &str) -> Error {
        let error = Error::new(format!("{name} is {}, not {}", self.noun(), wanted.noun()));
        let other = format!("choose {}", wanted.noun());
        let advice = match self {
            _ if wanted == Self::Cards => Self::HOW_TO_MAKE_CARDS,
            Self::Script if Self::named(name) != Some(Self::Script) => {
                return error.hint("end its name in .rhai");
            }
            Self::Keys | Self::Report => return error.hint(other),
            Self::Workbook => {
                let hint = "in the spreadsheet, save it as CSV";
                return error.hint(hint).command_hint(format!("{hint}, and give that to `sandtable tables`"));
            }
            Self::Scenario | Self::Script => "give it to `sandtable resolve`, `odds` or `tables`",
            Self::Booklet => "give it to `sandtable tables`",
            Self::HouseRules => "name it as `house_rules` in a scenario, or with --set house_rules=FILE",
            Self::Starter => "give it to `sandtable campaign new`",
            Self::Trials => "give it to `sandtable tables` or `odds`",
            Self::Map => "give it to `sandtable map list`, `map odds` or `map fight`",
            Self::MekhqSave => "give it to `sandtable mekhq` or `campaign new`",
            Self::FlotillaStarter => "give it to `sandtable flotilla new`",
            Self::SavedFlotilla => "give it to `sandtable flotilla status --file`",
            Self::SavedTables => "give it to `sandtable roll` or `tables`",
            Self::Cards => "name a scenario, and give this with --card",
            Self::SavedCampaign => {
                "give it to `sandtable campaign status --file` or `campaign advise --file`"
            }
        };
        error.hint(other).command_hint(advice)
    }

    /// The kind that a file which Sandtable saved gives itself. An editor may have sorted its keys.
    pub fn tagged(text: &str) -> Option<Self> {
        let top = Some(&text[..text.floor_char_boundary(HEAD_BYTES)]).filter(|top| is_json(top))?;
        let value = top.split_once("\"format\"")?.1.trim_start().strip_prefix(':')?;
        match value.trim_start().strip_prefix('"')?.split_once('"')?.0 {
            Self::TABLES_TAG => Some(Self::SavedTables),
            Self::CAMPAIGN_TAG => Some(Self::SavedCampaign),
            Self::FLOTILLA_TAG => Some(Self::SavedFlotilla),
            _ => None,
        }
    }
}

/// The name without this ending, in any letter case.
fn strip_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

/// Whether a file of keys is JSON, which opens with a brace or a comment. Otherwise it is TOML.
pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '/'])
}

/// Whether text is meant as TOML or JSON, and not as a spreadsheet's rows. Several lines are tried, so that a
/// slip in the first is reported as a slip, and not read as a header.
fn looks_like_keys(text: &str) -> bool {
    const LINES_TRIED: usize = 10;
    let is_skipped = |line: &&str| line.is_empty() || line.starts_with('#');
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !is_skipped(line)).peekable();
    lines.peek().is_none() || lines.take(LINES_TRIED).any(is_line_of_keys)
}

/// Whether the first line that is not a comment is valid TOML, or opens JSON.
pub fn opens_like_keys(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| line.starts_with('{') || DeTable::parse(line).is_ok())
}

fn is_line_of_keys(line: &str) -> bool {
    // Only the key is tried: its value may go on over more lines, or hold a slip.
    let statement =
        line.split_once('=').map_or_else(|| line.to_owned(), |(key, _)| format!("{} = 0", key.trim()));
    is_json(line) || line.starts_with("```") || DeTable::parse(&statement).is_ok()
}

#[cfg(test)]
mod tests {
    use super::FileKind::{self, *};

    #[test]
    fn an_extension_decides_in_any_case_and_under_txt_or_gz() {
        for (name, kind) in [
            ("duel.RHAI", Script),
            ("duel.rhai.txt", Script),
            ("attack.toml.txt", Keys),
            ("runs.tsv", Trials),
            ("runs.csv.TXT", Trials),
            ("world.map.gz", Map),
            ("raid.cpnx.gz", MekhqSave),
            ("runs.csv.gz", Trials),
            ("runs.gz", Trials),
            ("runs.txt.gz", Trials),
            ("convoy", Keys),
            ("é", Keys),
        ] {
            assert_eq!(FileKind::of(name, b"a,b"), kind, "{name}");
        }
        assert_eq!(["Duel.Rhai.txt", "duel.v2"].map(FileKind::stem), ["Duel", "duel.v2"]);
    }

    #[test]
    fn a_plain_text_file_holds_keys_if_one_of_its_first_lines_is_toml_or_json() {
        let long_comment = format!("# {}\r\ngame = convoy", "words ".repeat(50));
        for text in ["game = \"battle\"", &long_comment, "[[boats]]\n", "boats = [\n", " {\"game\": 1}", ""] {
            assert_eq!(FileKind::of("a.txt", text.as_bytes()), Keys, "{text}");
        }
        for slip in
            ["game: convoy\ntarget = 'c1'", "My attack\n\n[[boats]]", "Here it is:\n```toml", "Mine\n{"]
        {
            assert_eq!(FileKind::of("a.txt", slip.as_bytes()), Keys, "{slip}");
        }
        for text in
            ["tons\tships\n1\t0", "#\ttons\n1\t7", "# tons\n7", "Runs with skill = 2\ntons", "tons,hit=1\n"]
        {
            assert_eq!(FileKind::of("a.txt", text.as_bytes()), Trials, "{text}");
        }
    }

    #[test]
    fn a_saved_file_is_known_by_its_tag_whatever_its_name() {
        let campaign = "\u{feff}{\n  \"format\": \"sandtable campaign\",";
        let utf16: Vec<u8> = campaign.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(FileKind::of("report.csv", campaign.as_bytes()), SavedCampaign);
        assert_eq!(FileKind::of("campaign.json", &utf16), SavedCampaign);
        assert_eq!(FileKind::of("a.txt", br#"{"format":"sandtable tables""#), SavedTables);
        let sorted = format!(r#"{{"assumptions": ["{}"], "format": "sandtable tables""#, "word ".repeat(50));
        assert_eq!(FileKind::of("a.json", sorted.as_bytes()), SavedTables);
        assert_eq!(FileKind::of("a.toml", br#"title = "sandtable tables""#), Keys);
    }
}
