//! Reads dice notation: Foundry's, and Roll20's where the two agree.

mod dice;
mod tokens;

use winnow::Parser;
use winnow::ascii::{alpha0, alpha1};
use winnow::combinator::{alt, opt, peek, preceded, repeat};
use winnow::error::ErrMode;
use winnow::token::one_of;

pub use self::tokens::Mistake;
use self::tokens::{
    Failure, Input, Parsed, Read, column, comparison, digits, plain, refuse, skip_blanks, spaces, take, typed,
};
use super::expression::{Comparison, Expression, Function, Operator};
use super::fraction::Fraction;
use crate::input::Error;
use crate::text::shorten;

/// Both bound the depth of recursion.
const MOST_CHARACTERS: usize = 500;
const MOST_BRACKETS: usize = 20;

/// The chat commands that roll dice.
const COMMANDS: [&str; 10] = ["r", "roll", "gr", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr"];

const MODIFIERS_HINT: &str = "dice take kh, kl, dh, dl, r, rr, x, xo, cs, cf, min and max, and are joined by + - * /; put any other text in [ ]";

/// An expression, and the column of a division or a decimal in it that is not rounded.
struct Operand {
    expression: Expression,
    unrounded: Option<usize>,
}

pub fn parse(text: &str) -> Result<Expression, Mistake> {
    if text.chars().count() > MOST_CHARACTERS {
        let error = Error::new(format!("these dice are over the limit of {MOST_CHARACTERS} characters"));
        return Err(Mistake {
            column: MOST_CHARACTERS,
            error: error.hint("put like dice together, as in 3d6"),
        });
    }
    let plain = plain(text);
    let input = &mut Input { input: &plain, state: text };
    question(input).map_err(|failure| match failure {
        ErrMode::Cut(Failure(Some(mistake))) => *mistake,
        _ => Mistake { column: column(input), error: Error::new("these are not dice").hint(MODIFIERS_HINT) },
    })
}

/// Whether a name that no file has was meant as dice, even if it has a mistake.
pub fn looks_like_dice(name: &str) -> bool {
    let text = plain(name.trim());
    let words = || text.split(|character: char| !character.is_alphabetic());
    let has_a_die = text.match_indices('d').any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let is_counted = before.ends_with(|last: char| last.is_ascii_digit());
        let has_sides = after.starts_with(|next: char| next.is_ascii_digit() || "%f".contains(next));
        !before.ends_with(char::is_alphabetic) && (has_sides || is_counted && after.is_empty())
    });
    if !has_a_die || parse(name.trim()).is_ok() {
        return has_a_die;
    }
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    let has_signs = text.contains(['+', '*', '(', ')', '<', '>', '=', '!', '[', '{']);
    let starts_with_dice = words()
        .find(|word| !word.is_empty() && !COMMANDS.contains(word))
        .is_some_and(|word| word == "d" || word == "df");
    // No run of modifiers without a number is as long as a word.
    let is_one_name = !text.contains(' ') && (text.contains('_') || words().any(|word| word.len() > 3));
    !has_extension && (has_signs || starts_with_dice && !is_one_name)
}

fn question(input: &mut Input) -> Parsed<Expression> {
    let is_inline = take(input, "[[")?;
    opt(('/', alpha1.verify(|word: &str| COMMANDS.contains(&word)))).read(input)?;
    let Operand { expression, unrounded } = compared(input, 0)?;
    if is_inline && !take(input, "]]")? {
        return unexpected(input, "`]]`");
    }
    skip_blanks(input)?;
    if !input.is_empty() {
        return unexpected(input, "");
    }
    match unrounded {
        Some(column) => refuse(
            column,
            "this can give a fraction, and a result is a whole number",
            "say how to round it, with floor(…) for down, ceil(…) for up or round(…)",
        ),
        None => Ok(expression),
    }
}

/// The error for whatever comes next, or else for the lack of what is `wanted`.
fn unexpected<T>(input: &mut Input, wanted: &str) -> Parsed<T> {
    let start = column(input);
    let word = peek(alpha0).read(input)?;
    let found = shorten(&typed(input, start, start + word.len().max(1)));
    let hint = match input.chars().next() {
        None => {
            return refuse(
                start,
                format!("{wanted} is missing at the end"),
                "write dice as in 2d6 + 1 or (d8 + 2) * 3",
            );
        }
        Some('{') => "groups in { } are not supported; write one term, as in 2d20kh",
        Some('[') => "close the label with ]",
        Some(')') => "check that each ( has its ), with something between them",
        Some('@') => "write the number itself",
        Some(',' | ';') => "ask about one roll at a time",
        Some('0'..='9' | '(') => "put + - * or / before it",
        Some(_) if word == "d" => "put + before it; the number of dice is a plain number, as in 3d6",
        Some(_) => MODIFIERS_HINT,
    };
    refuse(start, format!("`{found}` cannot be read here"), hint)
}

/// A sum, or a comparison of two.
fn compared(input: &mut Input, depth: usize) -> Parsed<Operand> {
    let left = sum(input, depth)?;
    let start = column(input);
    let Some(comparison) = opt(comparison).read(input)? else { return Ok(left) };
    refuse_unclear_comparison(&left.expression, comparison, start)?;
    let right = sum(input, depth)?;
    Ok(Operand { unrounded: None, ..joined(left, Operator::Compare(comparison), right) })
}

/// Straight after dice, Roll20 compares each die and takes > for ≥.
fn refuse_unclear_comparison(left: &Expression, comparison: Comparison, column: usize) -> Parsed<()> {
    let mut last = left;
    while let Expression::Binary(_, _, inner) | Expression::Unary(Function::Negate, inner) = last {
        last = inner;
    }
    match (left, last) {
        (Expression::Dice(term), _) if term.is_one_die => match comparison {
            Comparison::Less | Comparison::Greater => refuse(
                column,
                "straight after dice, < and > include the number itself in Roll20",
                "write <= or >=",
            ),
            _ => Ok(()),
        },
        (_, Expression::Dice(_)) => refuse(
            column,
            "this could compare the total, or count the dice that make the number",
            "write brackets for the total, as in (3d6)>=10, or cs to count, as in 3d6cs>=5",
        ),
        _ => Ok(()),
    }
}

fn joined(left: Operand, operator: Operator, right: Operand) -> Operand {
    Operand {
        expression: Expression::Binary(left.expression.into(), operator, right.expression.into()),
        unrounded: left.unrounded.or(right.unrounded),
    }
}

fn sum(input: &mut Input, depth: usize) -> Parsed<Operand> {
    let mut sum = product(input, depth)?;
    let mut operator = opt(alt(('+'.value(Operator::Add), '-'.value(Operator::Subtract))));
    while let Some(operator) = operator.read(input)? {
        sum = joined(sum, operator, product(input, depth)?);
    }
    Ok(sum)
}

fn product(input: &mut Input, depth: usize) -> Parsed<Operand> {
    let mut product = signed(input, depth)?;
    let mut operator = opt(alt(('*'.value(Operator::Multiply), '/'.value(Operator::Divide))));
    while let Some(operator) = operator.read(input)? {
        let division = (operator == Operator::Divide).then(|| column(input) - 1);
        product = joined(product, operator, signed(input, depth)?);
        product.unrounded = product.unrounded.or(division);
    }
    Ok(product)
}

/// An operand with any signs before it, and the blanks around it.
fn signed(input: &mut Input, depth: usize) -> Parsed<Operand> {
    let signs: String = repeat(0.., preceded(skip_blanks, one_of(['+', '-']))).read(input)?;
    skip_blanks(input)?;
    let mut operand = operand(input, depth)?;
    skip_blanks(input)?;
    if signs.matches('-').count() % 2 == 1 {
        operand.expression = Expression::Unary(Function::Negate, operand.expression.into());
    }
    Ok(operand)
}

fn operand(input: &mut Input, depth: usize) -> Parsed<Operand> {
    let start = column(input);
    if let Some(term) = opt(dice::term).read(input)? {
        return Ok(Operand { expression: Expression::Dice(term), unrounded: None });
    }
    if let Some(number) = opt(number).read(input)? {
        return Ok(Operand {
            expression: Expression::Number(number),
            unrounded: (!number.is_whole()).then_some(start),
        });
    }
    let function_named = |name: &str| match name {
        "" => Some(Function::Brackets),
        _ => Function::NAMED.iter().find(|named| named.0 == name).map(|named| named.1),
    };
    let Some((function, ..)) = opt((alpha0.verify_map(function_named), spaces, '(')).read(input)? else {
        return unexpected(input, "a die or a number");
    };
    if depth == MOST_BRACKETS {
        return refuse(
            start,
            format!("these brackets are over the limit of {MOST_BRACKETS} deep"),
            "use fewer",
        );
    }
    let inner = compared(input, depth + 1)?;
    if !take(input, ")")? {
        return unexpected(input, "`)`");
    }
    Ok(Operand {
        expression: Expression::Unary(function, inner.expression.into()),
        unrounded: inner.unrounded.filter(|_| !function.rounds()),
    })
}

/// A whole number or a decimal.
fn number(input: &mut Input) -> Parsed<Fraction> {
    let start = column(input);
    peek((opt('.'), digits)).read(input)?;
    let (whole, decimals) = (opt(digits), opt(preceded('.', digits))).read(input)?;
    let decimals = decimals.unwrap_or_default();
    let numerator =
        format!("{}{decimals}", whole.unwrap_or_default()).parse().expect("it is up to 18 digits");
    Ok(Fraction::new(numerator, 10_i128.pow(decimals.len() as u32))
        .map_err(|error| Mistake { column: start, error })?)
}
