//! Small pieces of wording that every layer shares.

use std::borrow::Cow;
use std::fmt::Display;

/// The form in which two words are compared: letter case, full width, and the choice of space, hyphen or
/// underscore, make no difference. Saved files hold names in this form, so it must not change.
pub fn fold(word: &str) -> String {
    narrow(word.trim()).to_lowercase().replace([' ', '-'], "_")
}

/// The form in which typed text is searched for: letter case, full width, and the curly apostrophes and
/// quotation marks that phones type, make no difference.
pub fn fold_characters(text: &str) -> String {
    let straightened = |character| match character {
        '‘' | '’' | '‚' | '‛' | 'ʼ' | '‹' | '›' => '\'',
        '“' | '”' | '„' | '‟' | '«' | '»' => '"',
        _ => character,
    };
    let lowercase = narrow(text).to_lowercase();
    if lowercase.is_ascii() { lowercase } else { lowercase.chars().map(straightened).collect() }
}

/// Straight and curly quotation marks and apostrophes.
pub const QUOTES: [char; 10] = ['"', '\'', '‘', '’', '‚', '“', '”', '„', '«', '»'];

/// As [`fold`], and without quotation marks or apostrophes, which a phone curls as they are typed.
pub fn fold_name(name: &str) -> String {
    fold(&name.replace(QUOTES, ""))
}

/// As [`fold_name`], and without spaces or hyphens, so that "U-124", "U 124" and "u124" are one name.
pub fn fold_compact(name: &str) -> String {
    fold_name(name).replace(['_', '–', '‑'], "")
}

/// Whether `typed` is the name from its first digit on, as "124" is of "U-124".
pub fn is_number_in_name(typed: &str, name: &str) -> bool {
    let name = fold_compact(name);
    let number = name.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    !number.is_empty() && number == fold_compact(typed)
}

/// With ASCII for the full-width letters, digits and signs that East Asian keyboards type.
pub fn narrow(text: &str) -> Cow<'_, str> {
    /// Unicode has the full-width forms in ASCII's order.
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrowed = |character| match character {
        '！'..='～' => char::from((character as u32 - OFFSET) as u8),
        '\u{3000}' => ' ',
        _ => character,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrowed).collect() }
}

/// The option that `word` most likely stands for, if any is near enough to suggest.
pub fn nearest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// A shorter text is part of too many words to suggest one.
    const SHORTEST_PART: usize = 3;
    /// A word may have one slip in this many letters.
    const LETTERS_PER_EDIT: usize = 3;
    let word = fold(&shorten(word));
    // Lower is likelier. A part of a word is a likelier slip than several wrong letters, and its start the likeliest part.
    let rank = |option: &str| {
        let option = fold(option);
        let edits = strsim::damerau_levenshtein(&word, &option);
        let (typed, known) = (word.chars().count(), option.chars().count());
        let (shorter, longer) = (typed.min(known), typed.max(known));
        let is_part = shorter >= SHORTEST_PART && (option.contains(&word) || word.contains(&option));
        let is_close = edits < longer && edits <= longer.div_ceil(LETTERS_PER_EDIT);
        (is_part || is_close).then_some((edits > 1 && !is_part, edits, !option.starts_with(&word)))
    };
    let candidates = options.into_iter().filter_map(|option| Some((rank(option)?, option)));
    candidates.min_by_key(|&(rank, _)| rank).map(|(_, option)| option)
}

/// Joins items as a sentence does: "a, b or c".
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Cuts a user's text to a length that a message can quote.
pub fn shorten(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether a terminal or a page would act on a character instead of showing it.
pub fn is_unprintable(character: char) -> bool {
    let changes_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || changes_direction
}

/// Spells out control characters and text-direction marks.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// JSON that decodes to the same value, with escapes for the unprintable characters that JSON allows raw. Those
/// can only be inside its strings.
pub fn printable_json(json: String) -> String {
    let is_raw = |character: char| character > ' ' && is_unprintable(character);
    if !json.contains(is_raw) {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_raw(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Quotes a word for the user's shell, if it needs that.
pub fn shell_quoted(word: &str) -> String {
    if !word.is_empty()
        && word.chars().all(|character| character.is_alphanumeric() || "=+-_./,:".contains(character))
    {
        word.to_owned()
    } else if cfg!(windows) {
        // Both cmd and PowerShell take these quotes, and neither treats a backslash as an escape.
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
    }
}

/// A whole number with its thousands marked: "100,000".
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A count and its noun: "1 ship", "2 ships".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// False for a printed figure that has been rounded to 0.
pub fn has_nonzero_digit(figure: &str) -> bool {
    figure.contains(|digit| matches!(digit, '1'..='9'))
}

/// A number with a true minus sign.
pub fn minus(number: impl Display) -> String {
    number.to_string().replace('-', "−")
}

/// A number with a true minus sign, and any other value as it is.
pub fn signs(value: &str) -> String {
    if value.parse::<f64>().is_ok() { minus(value) } else { value.to_owned() }
}

/// A modifier, which always shows its sign: "+0", "−2".
pub fn signed(number: impl Into<i64>) -> String {
    minus(format_args!("{:+}", number.into()))
}

/// A share that a user gave, as a percentage with no rounding noise: "12.5%".
pub fn percentage(share: f64) -> String {
    format!("{}%", (share * 1e14).round() / 1e12)
}

/// The text with a capital first letter.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_is_suggested_and_a_far_one_is_not() {
        let keys = ["target", "war_period", "torpedo"];
        assert_eq!(nearest("Torpedoe", keys), Some("torpedo"));
        assert_eq!(nearest("period", keys), Some("war_period"));
        assert_eq!(nearest("period", ["version", "war_period"]), Some("war_period"));
        assert_eq!(nearest("one", ["none", "ones"]), Some("ones"));
        assert_eq!([nearest("weather", keys), nearest("3", ["1", "2"])], [None, None]);
    }

    #[test]
    fn curly_apostrophes_and_quotation_marks_compare_as_straight_ones() {
        for typed in ["Duke’s “Own”", "duke‘s „own“", "Dukeʼs «Own»", "DUKE'S \"OWN\""] {
            assert_eq!(fold_characters(typed), "duke's \"own\"");
        }
    }

    #[test]
    fn escape_sequences_are_spelled_out() {
        assert_eq!(printable("U\u{1b}[2J\n47"), "U\\u{1b}[2J\\n47");
    }

    #[test]
    fn json_has_no_unprintable_character_and_decodes_to_the_same_text() {
        let value = serde_json::json!({"a\u{202e}": "\\\u{9b}\u{7f}\u{1b}é"});
        let json = printable_json(value.to_string());
        assert!(!json.contains(is_unprintable), "{json}");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap(), value);
    }

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!(thousands(1_002_003), "1,002,003");
        assert_eq!([count(1u8, "ship"), count(0u8, "ship")], ["1 ship", "0 ships"]);
        assert_eq!([signed(0), signed(-2)], ["+0", "−2"]);
        assert_eq!([join([1], "or"), join([1, 2, 3], "or")], ["1", "1, 2 or 3"]);
    }
}
