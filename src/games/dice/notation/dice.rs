//! Reads one term of dice with its modifiers, such as `4d6r1kh3`.

use std::ops::RangeInclusive;

use winnow::Parser;
use winnow::combinator::{alt, fail, opt, peek, preceded, repeat};

use super::tokens::{
    Input, Parsed, Read, column, comparison, label, refuse, spaces, take, typed, whole_number,
};
use crate::dice::pool::{Keep, Rerolls};
use crate::games::dice::expression::Comparison;
use crate::games::dice::term::{Modifier, Term};

pub fn term(input: &mut Input) -> Parsed<Term> {
    let start = column(input);
    let (count, ..) = (opt(whole_number), spaces, 'd').read(input)?;
    let sides = alt((whole_number.map(|sides| 1..=sides), '%'.value(1..=100), 'f'.value(-1..=1)));
    let Some(faces) = opt(sides).read(input)? else {
        return refuse(
            column(input),
            "the number of sides is missing after `d`",
            "write dice as in 2d6, d20, d% or 4dF",
        );
    };
    let modifiers: Vec<_> = repeat(0.., modifier).read(input)?;
    let term = Term::new(start, count.unwrap_or(1), faces, &modifiers)?;

    let label_length = opt(preceded(spaces, label)).read(input)?.map(|label| label.chars().count());
    let label_end = column(input) - 1;
    let label = label_length.map(|length| typed(input, label_end - length, label_end).trim().to_owned());
    Ok(Term { label: label.filter(|label| !label.is_empty()), ..term })
}

/// A modifier, and its column.
fn modifier(input: &mut Input) -> Parsed<(usize, Modifier)> {
    let is_spaced = spaces(input)?;
    let start = column(input);
    let name = alt((
        alt(("kh", "kl", "k", "dh", "dl")),
        alt(("rr", "ro", "r", "xo", "x", "!")),
        alt(("cs", "cf", "min", "max", "d")),
    ))
    .read(input)?;
    if input.starts_with(|next: char| next.is_ascii_alphabetic()) && !["x", "xo", "!"].contains(&name) {
        // Another modifier may follow, but a word such as "drop" or "damage" is none.
        peek(alt(("k", "dh", "dl", "x", "cs", "cf", "min", "max"))).read(input)?;
    }
    let modifier = match name {
        "kh" | "k" => Modifier::Keep(Keep::Highest(number_of_dice(input)?)),
        "kl" => Modifier::Keep(Keep::Lowest(number_of_dice(input)?)),
        "dh" => Modifier::Keep(Keep::DropHighest(number_of_dice(input)?)),
        "d" if is_spaced || input.starts_with(['%', 'f']) => return fail(input),
        "dl" | "d" => Modifier::Keep(Keep::DropLowest(number_of_dice(input)?)),
        "rr" => Modifier::Reroll(faces(input, name)?.unwrap_or(1..=1), Rerolls::Always),
        "r" | "ro" => Modifier::Reroll(faces(input, name)?.unwrap_or(1..=1), Rerolls::Once),
        "x" | "xo" | "!" => explosion(input, name, start, is_spaced)?,
        "cs" | "cf" => match preceded(spaces, |input: &mut Input| faces(input, name)).read(input)? {
            Some(faces) => Modifier::Count(faces),
            None => {
                return refuse(
                    start,
                    format!("`{name}` needs the faces to count"),
                    format!("write as in {name}>=5 or {name}=1"),
                );
            }
        },
        _ => match opt(preceded(spaces, whole_number)).read(input)? {
            Some(least) if name == "min" => Modifier::Clamp(least..=i64::MAX),
            Some(most) => Modifier::Clamp(i64::MIN..=most),
            None => {
                return refuse(start, format!("`{name}` needs a number"), format!("write as in 4d6{name}3"));
            }
        },
    };
    Ok((start, modifier))
}

fn number_of_dice(input: &mut Input) -> Parsed<u32> {
    Ok(opt(preceded(spaces, whole_number)).read(input)?.unwrap_or(1) as u32)
}

fn explosion(input: &mut Input, name: &str, start: usize, is_spaced: bool) -> Parsed<Modifier> {
    if name == "!" && input.starts_with(['!', 'p']) {
        let hint = "use ! alone; the total of dice that compound, with none dropped, is the same";
        return refuse(start, "dice that compound or penetrate are not supported", hint);
    }
    let next_number = opt(peek((spaces, whole_number))).read(input)?;
    if name == "x" && next_number.is_some_and(|(is_apart, _)| is_apart || is_spaced) {
        let hint = "write * to multiply, or join the x to the dice to explode, as in 2d6x6";
        return refuse(start, "this `x` could multiply or explode", hint);
    }
    Ok(Modifier::Explode { faces: faces(input, name)?, repeats: name != "xo" })
}

/// The faces that the modifier of this `name` applies to, if they are given.
fn faces(input: &mut Input, name: &str) -> Parsed<Option<RangeInclusive<i64>>> {
    let start = column(input);
    let Some(comparison) = opt(comparison).read(input)? else {
        return Ok(opt(whole_number).read(input)?.map(|face| face..=face));
    };
    spaces(input)?;
    let sign = if take(input, "-")? { -1 } else { 1 };
    let Some(face) = opt(whole_number).read(input)?.map(|size| sign * size) else {
        return refuse(column(input), "a number is missing here", format!("write as in {name}>=5"));
    };
    // Only Roll20 has these two, and its < and > include the number itself.
    if ["ro", "!"].contains(&name) && matches!(comparison, Comparison::Less | Comparison::Greater) {
        let (sign, strict) = if comparison == Comparison::Less { ('<', face - 1) } else { ('>', face + 1) };
        let hint =
            format!("write {name}{sign}={face} to include it, or {name}{sign}={strict} to leave it out");
        return refuse(start, format!("`{sign}{face}` includes {face} in Roll20, but not in Foundry"), hint);
    }
    Ok(Some(match comparison {
        Comparison::Less => i64::MIN..=face - 1,
        Comparison::AtMost => i64::MIN..=face,
        Comparison::Equal => face..=face,
        Comparison::AtLeast => face..=i64::MAX,
        Comparison::Greater => face + 1..=i64::MAX,
    }))
}
