//! Reads a result as a player types it: `3 ships, 23 tons, damaged`, or `7+5+11, promoted`.

use itertools::Itertools;

use super::keys::IN_THOUSANDS;
use crate::input::{Error, Node, Result};
use crate::text::{count, narrow, shorten};

const USAGE: &str = "write it as in \"3 ships, 23 tons, damaged\", or each ship's tons as in 7+5+11. The other words are nothing, \
    unharmed, spotted, returning, sunk and promoted";

/// Far above what any attack sinks, in thousands of tons or in ships.
const FIGURE_LIMIT: u16 = 999;

/// Whatever was not typed is `None`. A count of boats is 1 if its word stands alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypedResult {
    pub tons: Option<u16>,
    pub ships_sunk: Option<u16>,
    /// Empty unless the ships were given one by one.
    pub each_ship: Vec<u16>,
    pub ships_damaged: Option<u16>,
    pub spotted: Option<u16>,
    pub damaged: Option<u16>,
    pub returning: Option<u16>,
    pub sunk: Option<u16>,
    pub promoted: Option<u16>,
    /// Whether a number was typed before a word about boats, as in `1 damaged`.
    pub counts_boats: bool,
}

/// Splits at commas and semicolons, but not at a comma that marks thousands.
fn split_parts(text: &str) -> impl Iterator<Item = &str> {
    let marks_thousands = |at: usize| {
        let digits_after = text[at + 1..].chars().take_while(char::is_ascii_digit).count();
        text[..at].ends_with(|last: char| last.is_ascii_digit()) && digits_after == 3
    };
    let ends = text.match_indices([',', ';']).map(|(at, _)| at).filter(move |&at| !marks_thousands(at));
    std::iter::once(0).chain(ends).chain([text.len()]).tuple_windows().map(|(start, end)| &text[start..end])
}

#[derive(PartialEq)]
enum TokenKind {
    Number,
    Word,
    Plus,
}

impl TokenKind {
    /// A point or a minus stays with its number, so that the error can quote it.
    fn of(character: char) -> Option<Self> {
        match character {
            '0'..='9' | '.' | '-' | '−' => Some(Self::Number),
            '+' => Some(Self::Plus),
            _ => character.is_alphabetic().then_some(Self::Word),
        }
    }
}

fn is_number(token: &str) -> bool {
    token.contains(|digit: char| digit.is_ascii_digit())
}

fn of_ships_or_boat(word: &str) -> Error {
    Error::new(format!("`{word}` could be about the ships or the boat"))
        .hint(format!("for the boat, put it between commas. For ships, write as in \"2 ships {word}\""))
}

/// Words, whole numbers and plus signs. Any other mark only separates them.
fn tokens(text: &str) -> Vec<String> {
    let lowercase = narrow(text).to_lowercase();
    let runs = lowercase.chars().chunk_by(|&character| TokenKind::of(character));
    let kept = runs.into_iter().filter(|(kind, _)| kind.is_some());
    let texts = kept.map(|(_, run)| run.collect::<String>().trim_end_matches('.').to_owned());
    texts
        .filter(|token| !["", "-", "and", "boat", "boats", "skipper", "skippers"].contains(&token.as_str()))
        .collect()
}

impl TypedResult {
    pub fn read(typed: &Node) -> Result<Self> {
        let text = typed.text().map_err(|error| error.hint(USAGE))?;
        let mut result = Self::default();
        // In "2 ships damaged" the ships are, and in "2 ships, damaged" the boat is.
        let mut parts = split_parts(text);
        let read = parts.try_for_each(|part| result.read_tokens(&tokens(part)));
        read.map_err(|error| error.at(typed.place()))?;
        Ok(result)
    }

    /// From a convoy attack's score, and whichever of its other metrics have a `figure`.
    pub fn of_metrics(tons: u16, ships: u16, figure: impl Fn(&str) -> Option<u16>) -> Self {
        Self {
            tons: Some(tons),
            // A table of an earlier release may give tons without a ship, or a ship without tons.
            ships_sunk: Some(ships.clamp(tons.min(1), tons)),
            ships_damaged: figure("ships_damaged"),
            spotted: figure("boats_spotted"),
            damaged: figure("boats_damaged"),
            returning: figure("boats_rtb"),
            sunk: figure("boats_sunk"),
            promoted: figure("boats_promoted"),
            ..Self::default()
        }
    }

    fn read_tokens(&mut self, tokens: &[String]) -> Result<()> {
        let tokens = tokens.iter().map(String::as_str).collect_vec();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            rest = match rest {
                ["0"] => self.read_word(None, &["nothing"])?,
                [first, "+", ..] if is_number(first) => self.read_ships(rest)?,
                [first, second, ..] if is_number(first) && is_number(second) => {
                    return Err(too_large(&format!("{first} {second}")));
                }
                [first, words @ ..] if is_number(first) => self.read_word(Some(figure(first)?), words)?,
                ["nothing" | "none", "sunk", others @ ..] => {
                    self.read_word(None, &["nothing"])?;
                    others
                }
                [word @ ("sunk" | "damaged"), next, ..] if is_number(next) => {
                    return Err(of_ships_or_boat(word));
                }
                ["no" | "not" | "none", words @ ..] if !words.is_empty() => self.read_word(Some(0), words)?,
                words => self.read_word(None, words)?,
            };
        }
        Ok(())
    }

    /// Reads `7 + 5 + 11`, with or without its unit, and returns what follows.
    fn read_ships<'a>(&mut self, mut tokens: &'a [&'a str]) -> Result<&'a [&'a str]> {
        while let [number, rest @ ..] = tokens {
            self.each_ship.push(figure(number)?);
            tokens = rest.strip_prefix(&["+"]).unwrap_or(rest);
            if tokens.len() == rest.len() {
                break;
            }
        }
        if self.each_ship.contains(&0) {
            return Err(
                Error::new("a ship has at least 1 ton").hint("tons are in thousands, as on the counters")
            );
        }
        let tons = self.each_ship.iter().map(|&tons| u64::from(tons)).sum::<u64>();
        set_once(&mut self.tons, figure(&tons.to_string())?, "tons")?;
        set_once(&mut self.ships_sunk, self.each_ship.len() as u16, "ships")?;
        match tokens {
            ["t" | "ton" | "tons"] => Ok(&[]),
            [word @ ("sunk" | "damaged"), ..] => Err(of_ships_or_boat(word)),
            rest => Ok(rest),
        }
    }

    /// Reads the words that a `number` may stand before, and returns what follows.
    fn read_word<'a>(&mut self, number: Option<u16>, words: &'a [&'a str]) -> Result<&'a [&'a str]> {
        let (value, name, rest) = match words {
            ["nothing" | "none" | "miss", rest @ ..] if number.is_none() => {
                set_once(&mut self.tons, 0, "tons")?;
                return set_once(&mut self.ships_sunk, 0, "ships").map(|()| rest);
            }
            ["unharmed", rest @ ..] if number.is_none() => {
                for harm in [&mut self.spotted, &mut self.damaged, &mut self.returning, &mut self.sunk] {
                    set_once(harm, 0, "the harm")?;
                }
                return Ok(rest);
            }
            ["t" | "ton" | "tons" | "kt", "sunk", ..] if number.is_some() => {
                return Err(of_ships_or_boat("sunk"));
            }
            ["t" | "ton" | "tons" | "kt", rest @ ..] if number.is_some() => (&mut self.tons, "tons", rest),
            ["ship" | "ships", "damaged", rest @ ..] if number.is_some() => {
                (&mut self.ships_damaged, "ships damaged", rest)
            }
            ["ship" | "ships", "sunk", rest @ ..] | ["ship" | "ships", rest @ ..] if number.is_some() => {
                (&mut self.ships_sunk, "ships", rest)
            }
            ["spotted", rest @ ..] => (&mut self.spotted, "spotted", rest),
            ["damaged", rest @ ..] => (&mut self.damaged, "damaged", rest),
            ["returning", "to", "base", rest @ ..] | ["returning" | "rtb", rest @ ..] => {
                (&mut self.returning, "returning", rest)
            }
            ["sunk" | "lost", rest @ ..] => (&mut self.sunk, "sunk", rest),
            ["promoted", rest @ ..] => (&mut self.promoted, "promoted", rest),
            [] => return Err(Error::new("a number stands alone, and could be tons or ships").hint(USAGE)),
            [word, ..] => {
                return Err(Error::new(format!("`{}` is not understood here", shorten(word))).hint(USAGE));
            }
        };
        set_once(value, number.unwrap_or(1), name)?;
        let is_about_ships = ["tons", "ships", "ships damaged"].contains(&name);
        self.counts_boats |= !is_about_ships && number.is_some_and(|boats| boats > 0);
        Ok(rest)
    }

    /// The tons and the ships, with those of the `earlier` score for any that was not typed.
    pub(super) fn score(&self, earlier: (u16, u16)) -> Result<(u16, u16)> {
        let (tons, ships) = match (self.tons, self.ships_sunk) {
            (None, None) => earlier,
            (Some(0), None) | (None, Some(0)) => (0, 0),
            (Some(tons), Some(ships)) => (tons, ships),
            _ if earlier == (0, 0) => {
                return Err(Error::new("this needs both the ships and their tons").hint(USAGE));
            }
            (tons, ships) => (tons.unwrap_or(earlier.0), ships.unwrap_or(earlier.1)),
        };
        if tons < ships || ships == 0 && tons > 0 {
            return Err(Error::new(format!("{} cannot make {}", count(ships, "ship"), count(tons, "ton")))
                .hint("each ship has at least 1 ton; tons are in thousands"));
        }
        Ok((tons, ships))
    }

    /// The counts of the boats that came to each harm.
    pub(super) fn harms(&self) -> [Option<u16>; 4] {
        [self.spotted, self.damaged, self.returning, self.sunk]
    }
}

fn set_once(value: &mut Option<u16>, number: u16, name: &str) -> Result<()> {
    match value.replace(number) {
        Some(earlier) if earlier != number => {
            Err(Error::new(format!("this gives {name} twice")).hint("give each once"))
        }
        _ => Ok(()),
    }
}

fn figure(token: &str) -> Result<u16> {
    token.parse().ok().filter(|&number| number <= FIGURE_LIMIT).ok_or_else(|| too_large(token))
}

fn too_large(typed: &str) -> Error {
    Error::new(format!("`{}` is not a whole number from 0 to {FIGURE_LIMIT}", shorten(typed)))
        .hint(IN_THOUSANDS)
}
