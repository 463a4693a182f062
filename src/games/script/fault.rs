//! Rhai's errors, in a player's words and with their place in the script.

use std::sync::Arc;

use itertools::Itertools;
use rhai::{EvalAltResult as Failure, ParseError, ParseErrorType, Position};

use super::engine::BARRED;
use super::functions::{DIVIDE, USAGE};
use super::guard::{DEPTH_LIMIT, NESTING_LIMIT, VARIABLE_LIMIT, too_large};
use super::value::shown;
use crate::game::procedure::Halt;
use crate::input::{Error, Place, Source};
use crate::text::{nearest, shorten};

const ROUND: &str = "make a fraction whole with round_down(…) or round_up(…)";
const ROLL: &str = "roll the dice first, as in roll(2 * d6) + 1";

/// Rhai's names for types, as a player would say them.
fn in_plain_words(text: &str) -> String {
    let names = [
        ("&str | ImmutableString | String", "text"),
        ("core::ops::range::RangeInclusive<i64>", "range"),
        ("core::ops::range::Range<i64>", "range"),
        ("sandtable::game::procedure::table::Pool", "dice"),
        ("sandtable::game::procedure::table::Shots", "dice with a target"),
        ("range=", "range"),
        ("i64", "whole number"),
        ("f64", "fraction"),
        ("bool", "true or false"),
        ("array", "list"),
        ("string", "text"),
        ("()", "nothing"),
        (DIVIDE, "/"),
    ];
    names.iter().fold(text.to_owned(), |text, (rhai, plain)| text.replace(rhai, plain))
}

/// A script's text, and the names in it that a slip may have meant.
pub struct Text {
    pub source: Arc<Source>,
    pub keys: Vec<String>,
    pub variables: Vec<String>,
    pub functions: Vec<(String, usize)>,
}

impl Text {
    fn offset(&self, position: Position) -> Option<usize> {
        let mut lines = self.source.text.split_inclusive('\n');
        let before: usize = lines.by_ref().take(position.line()? - 1).map(str::len).sum();
        let line = lines.next()?;
        Some(
            before
                + line
                    .char_indices()
                    .nth(position.position().unwrap_or(1) - 1)
                    .map_or(line.trim_end().len(), |letter| letter.0),
        )
    }

    pub fn place(&self, position: Position) -> Option<Place> {
        self.offset(position).map(|offset| Place::File(self.source.clone(), offset))
    }

    pub fn at(&self, error: Error, position: Position) -> Error {
        error.at(&self
            .place(position)
            .unwrap_or_else(|| Place::File(self.source.clone(), self.source.text.trim_end().len())))
    }

    pub fn misreading(&self, ParseError(cause, position): ParseError) -> Error {
        let (before, after) = self.source.text.split_at(self.offset(position).unwrap_or(0));
        let barred = BARRED.iter().find(|(word, _)| {
            after.strip_prefix(word).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        });
        let word = |letter: char| letter.is_alphanumeric();
        let whole = &self.source.text[before.trim_end_matches(word).len()..];
        let is_dice = whole.starts_with(|digit: char| digit.is_ascii_digit())
            && whole.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with(['d', 'D']);
        let said = |hint: &str| {
            Error::new(format!("this cannot be read: {}", shorten(&lowered(&cause.to_string())))).hint(hint)
        };
        let error = match (&*cause, barred) {
            (_, Some((word, instead))) => Error::new(format!("scripts have no `{word}`")).hint(*instead),
            (ParseErrorType::ExprTooDeep, _) => {
                Error::new(format!("this is nested deeper than the limit of {NESTING_LIMIT}"))
                    .hint("move a part of it into a function or a variable")
            }
            (ParseErrorType::LiteralTooLarge(..), _) => too_large(),
            _ if after.starts_with('#') && !after.starts_with("#{") => said("a comment starts with //"),
            _ if after.starts_with("fn ") && before.matches('{').count() > before.matches('}').count() => {
                Error::new("this function starts inside another").hint("look above it for a missing }")
            }
            (ParseErrorType::Reserved(word), _) => {
                Error::new(format!("Rhai keeps the word `{word}` for itself")).hint("choose another name")
            }
            _ if is_dice => Error::new("dice are not written like this").hint("write 2 * d6"),
            _ if after.starts_with(['“', '”', '‘', '’', '\'']) => {
                said("put words in straight double quotes: \"word\"")
            }
            _ if after.starts_with(':') => said("a map starts with #{, as in #{ steps: 3 }"),
            _ if ["and ", "or ", "not "].iter().any(|word| after.starts_with(word)) => {
                said("write && for and, || for or, and ! for not")
            }
            _ => said("look here and just before for a missing ; , or bracket"),
        };
        self.at(error, position)
    }

    /// `fallback` is the place of an error that has none of its own.
    pub fn halt(&self, failure: Failure, fallback: Position) -> Halt {
        let position = Some(failure.position()).filter(|&own| self.offset(own).is_some()).unwrap_or(fallback);
        let error = match failure {
            Failure::ErrorInFunctionCall(.., inner, _) => return self.halt(*inner, position),
            Failure::ErrorRuntime(thrown, _) | Failure::ErrorTerminated(thrown, _) => {
                match thrown.try_cast_result::<Halt>() {
                    Ok(Halt::Fault(error)) => error,
                    Ok(halt) => return halt,
                    Err(other) => other.try_cast_result().unwrap_or_else(|words| Error::new(shown(&words))),
                }
            }
            other => self.worded(other),
        };
        self.at(error, position).into()
    }

    fn worded(&self, mut failure: Failure) -> Error {
        let or_else = |error: Error, name: &str, names: &[String], hint: &str| match nearest(
            name,
            names.iter().map(String::as_str).filter(|other| *other != name),
        ) {
            Some(near) => error.hint(format!("did you mean `{near}`?")),
            None => error.hint(hint),
        };
        match &failure {
            Failure::ErrorVariableNotFound(name, _) => or_else(
                Error::new(format!("nothing here is called `{name}`")),
                name,
                &self.variables,
                "make it with `let`, or pass it in as an argument; a word needs \"quotes\"",
            ),
            Failure::ErrorPropertyNotFound(key, _) => or_else(
                Error::new(format!("this has no `{}`", shorten(key))),
                key,
                &self.keys,
                "give it a first value, as `start` does for the fight",
            ),
            Failure::ErrorFunctionNotFound(call, _) => self.no_function(call),
            Failure::ErrorAssignmentToConstant(..) | Failure::ErrorNonPureMethodCallOnConstant(..) => {
                Error::new("what is named at the top of a script cannot be changed")
                    .hint("copy it with `let`, or keep it in the fight")
            }
            Failure::ErrorArrayBounds(length, index, _) => {
                Error::new(format!("a list of {length} has no item {index}")).hint("the first item is [0]")
            }
            Failure::ErrorMismatchDataType(wanted, found, _)
            | Failure::ErrorMismatchOutputType(wanted, found, _) => {
                let error = Error::new(in_plain_words(&format!("this is: {found}; it should be: {wanted}")));
                if found == "f64" { error.hint(ROUND) } else { error }
            }
            Failure::ErrorFor(_) => Error::new("`for` cannot go through this")
                .hint("give it a list, a range such as 1..=3, or army.keys()"),
            Failure::ErrorStackOverflow(_) => {
                Error::new(format!("functions call one another deeper than the limit of {DEPTH_LIMIT}"))
                    .hint("look for one that calls itself without end, or use a loop")
            }
            Failure::ErrorTooManyVariables(_) => {
                Error::new(format!("there are more than the limit of {VARIABLE_LIMIT} variables here"))
                    .hint("gather some in a map")
            }
            Failure::ErrorDataTooLarge(..) => too_large(),
            _ => Error::new(in_plain_words(&lowered(&failure.clear_position().to_string()))),
        }
    }

    fn no_function(&self, call: &str) -> Error {
        let (name, given) = call
            .split_once(" (")
            .map_or((call, ""), |(name, rest)| (name, rest.strip_suffix(')').unwrap_or(rest)));
        let given = in_plain_words(given);
        let misuse = Error::new(format!(
            "`{name}` cannot be used with: {}",
            if given.is_empty() { "no arguments" } else { &given }
        ));
        let names = || {
            USAGE
                .iter()
                .map(|usage| usage.0)
                .chain(["say", "min", "max"])
                .chain(self.functions.iter().map(|own| own.0.as_str()))
        };
        match (self.functions.iter().find(|own| own.0 == name), USAGE.iter().find(|usage| usage.0 == name)) {
            (Some((_, count)), _) => misuse.hint(format!("it takes {count}, in brackets after its name")),
            _ if given.contains("fraction") || ["floor", "ceil", "ceiling", "round"].contains(&name) => {
                misuse.hint(ROUND)
            }
            _ if name == "look_up" && given.ends_with("dice") => misuse.hint(ROLL),
            (_, Some((_, usage))) => misuse.hint(format!("write {usage}")),
            _ if given.contains("nothing") => {
                misuse.hint("a function gives nothing back if its last line is not its result")
            }
            _ if name.starts_with(char::is_alphabetic) && !names().contains(&name) => {
                let error = Error::new(format!("there is no function `{name}` for: {given}"));
                error.hint(
                    nearest(name, names())
                        .map_or("check its spelling and its arguments".to_owned(), |near| {
                            format!("did you mean `{near}`?")
                        }),
                )
            }
            _ if given.contains("dice") => misuse.hint(ROLL),
            _ => misuse,
        }
    }
}

fn lowered(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
