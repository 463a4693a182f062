//! The text that the parser reads, its errors, and its smallest pieces.

use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, repeat};
use winnow::error::{ErrMode, ModalResult, ParserError};
use winnow::stream::Stateful;
use winnow::token::{rest, take_till};

use crate::games::dice::expression::Comparison;
use crate::input::Error;
use crate::text::{narrow, shorten};

/// No number in the notation has more digits.
const MOST_DIGITS: usize = 9;

/// What is wrong, and at which character, counting from 0.
#[derive(Debug)]
pub struct Mistake {
    pub column: usize,
    pub error: Error,
}

/// What is left of the [`plain`] text, and the whole text as it was typed.
pub type Input<'a> = Stateful<&'a str, &'a str>;

/// A parser that does not match has no mistake to report, since another may.
#[derive(Debug)]
pub struct Failure(pub Option<Box<Mistake>>);

pub type Parsed<T> = ModalResult<T, Failure>;

impl<'a> ParserError<Input<'a>> for Failure {
    type Inner = Self;

    fn from_input(_: &Input<'a>) -> Self {
        Self(None)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// As [`Parser::parse_next`], but it settles the type of the error, which `?` would leave open.
pub trait Read<'a, T>: Parser<Input<'a>, T, ErrMode<Failure>> {
    fn read(&mut self, input: &mut Input<'a>) -> Parsed<T> {
        self.parse_next(input)
    }
}

impl<'a, T, P: Parser<Input<'a>, T, ErrMode<Failure>>> Read<'a, T> for P {}

impl From<Mistake> for ErrMode<Failure> {
    fn from(mistake: Mistake) -> Self {
        Self::Cut(Failure(Some(Box::new(mistake))))
    }
}

pub fn refuse<T>(column: usize, cause: impl Into<String>, hint: impl Into<String>) -> Parsed<T> {
    Err(Mistake { column, error: Error::new(cause).hint(hint) }.into())
}

/// In lower case, with a keyboard's signs for the typographic ones. Each character stays in its column.
pub fn plain(text: &str) -> String {
    let plain_character = |character: char| match character {
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '×' | '·' | '⋅' => '*',
        '÷' => '/',
        _ if character.is_whitespace() => ' ',
        _ => character.to_ascii_lowercase(),
    };
    narrow(text).chars().map(plain_character).collect()
}

pub fn column(input: &Input) -> usize {
    input.state.chars().count() - input.input.chars().count()
}

/// The text between two columns, as it was typed.
pub fn typed(input: &Input, start: usize, end: usize) -> String {
    input.state.chars().take(end).skip(start).collect()
}

/// Takes this text if it comes next.
pub fn take(input: &mut Input, text: &'static str) -> Parsed<bool> {
    Ok(opt(text).read(input)?.is_some())
}

/// Takes any spaces, and says whether there were some.
pub fn spaces(input: &mut Input) -> Parsed<bool> {
    repeat(0.., ' ').map(|count: usize| count > 0).read(input)
}

pub fn label<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    delimited('[', take_till(0.., ['[', ']']), ']').read(input)
}

/// Skips spaces, labels, and a comment after `#`.
pub fn skip_blanks(input: &mut Input) -> Parsed<()> {
    repeat(0.., alt((' '.void(), label.void(), ('#', rest).void()))).read(input)
}

pub fn digits<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let start = column(input);
    let digits: &str = digit1.read(input)?;
    if digits.len() > MOST_DIGITS {
        return refuse(
            start,
            format!("{} is too long a number", shorten(digits)),
            format!("use up to {MOST_DIGITS} digits"),
        );
    }
    Ok(digits)
}

pub fn whole_number(input: &mut Input) -> Parsed<i64> {
    digits.parse_to().read(input)
}

pub fn comparison(input: &mut Input) -> Parsed<Comparison> {
    alt((
        alt((">=", "=>", "≥")).value(Comparison::AtLeast),
        alt(("<=", "=<", "≤")).value(Comparison::AtMost),
        '>'.value(Comparison::Greater),
        '<'.value(Comparison::Less),
        ('=', opt('=')).value(Comparison::Equal),
    ))
    .read(input)
}
