//! What a script can do in a fight. None changes what it is given; each gives its result back.

use std::cell::Cell;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, EvalContext, Expression, ImmutableString, Map, Module};
use scoped_tls_hkt::scoped_thread_local;

use super::declare::open_range;
use super::guard::{Ran, halt, spend};
use super::pools::{Pool, Shots};
use super::value::shown;
use crate::dice::pool::{Keep, Reading};
use crate::game::procedure::{Roller, RuleResult};
use crate::input::{Error, Result};
use crate::text::shorten;

/// What `/` is read as, since Rhai's own drops the remainder.
pub const DIVIDE: &str = "÷";

/// How each function is called, for a script that calls one otherwise.
pub const USAGE: [(&str, &str); 18] = [
    ("version", "version(1)"),
    ("title", r#"title("Ambush")"#),
    (
        "input",
        r#"input("tanks", 3, 0..=20, "help"), input("ground", "clear", ["clear", "woods"], "help") or input("night", false, "help")"#,
    ),
    ("metric", r#"metric("tanks_left", "help") or metric("winner", ["red", "blue"], "help")"#),
    ("stop_after", "stop_after(3)"),
    ("d", "d(sides)"),
    ("roll", r#"roll(2 * d6) or roll(d10, "morale")"#),
    ("highest", "highest(2, 3 * d6)"),
    ("lowest", "lowest(1, 2 * d6)"),
    ("at_least", "at_least(5, 3 * d6)"),
    ("at_most", "at_most(2, 3 * d6)"),
    ("hits", "hits(at_least(5, 3 * d6)), or with a list of such dice"),
    ("draw", "draw(#{ hit: 3, miss: 7 }), or with a list of chits"),
    ("look_up", r#"look_up([[1..=4, "miss"], [5..=6, "hit"]], number)"#),
    ("lose", r#"army = lose(army, 2, ["infantry", "tanks"])"#),
    ("total", "total(army), or with a list of numbers"),
    ("round_down", "round_down(7 / 2)"),
    ("round_up", "round_up(7 / 2)"),
];

scoped_thread_local!(pub static mut TABLE: for<'a> &'a mut (dyn Roller + 'a));

thread_local!(static DICE_BARRED: Cell<Option<&'static str>> = const { Cell::new(None) });

/// Runs a part of a script that the odds must not depend on.
pub fn without_dice<T>(part: &'static str, work: impl FnOnce() -> T) -> T {
    let outer = DICE_BARRED.replace(Some(part));
    (work(), DICE_BARRED.set(outer)).0
}

fn throw<T>(dice: u64, action: impl FnOnce(&mut dyn Roller) -> RuleResult<T>) -> Ran<T> {
    if let Some(part) = DICE_BARRED.get() {
        return Err(halt(
            Error::new(format!("dice cannot be rolled in {part}"))
                .hint("roll in `start` or `one_round`, and keep the result in a variable or in the fight"),
        ));
    }
    spend(dice / 2)?;
    TABLE.with(|table| action(table)).map_err(halt)
}

pub fn say(context: &mut EvalContext, words: &[Expression]) -> Ran<Dynamic> {
    if TABLE.is_set() && TABLE.with(|table| table.is_read()) {
        // The odds never run this, so it must leave no trace.
        let before = context.scope().clone();
        let words = without_dice("`say`", || context.eval_expression_tree(&words[0]));
        *context.scope_mut() = before;
        let text = shown(&words?);
        // The log is kept, so its length counts as work.
        spend(20 + text.len() as u64)?;
        TABLE.with(|table| table.say(text));
    }
    Ok(Dynamic::UNIT)
}

fn keep(which: fn(u32) -> Keep, count: i64, pool: Pool, reason: &str) -> Ran<Array> {
    let kept = which(count.clamp(0, pool.count.into()) as u32);
    Ok(throw(pool.count.into(), |table| table.throw(&pool.dice().keep(kept)?, &Reading::Faces, reason))?
        .into_iter()
        .map(Dynamic::from)
        .collect())
}

fn hits(shots: &[Shots], reason: &str) -> Ran<i64> {
    throw(shots.iter().map(|one| u64::from(one.pool.count)).sum(), |table| {
        Ok(table.throw(&Shots::together(shots)?, &Reading::Hits, reason)?[0])
    })
}

fn mixed_hits(list: Array, reason: &str) -> Ran<i64> {
    let shots: Option<Vec<Shots>> = list.into_iter().map(Dynamic::try_cast).collect();
    let stray = || {
        halt(
            Error::new("this list holds something other than dice with a target")
                .hint("fill it with at_least(5, 3 * d6) or at_most(2, 3 * d6)"),
        )
    };
    hits(&shots.ok_or_else(stray)?, reason)
}

fn count_of(kind: &str, count: &Dynamic) -> Result<u32> {
    let whole =
        count.as_int().ok().and_then(|count| u32::try_from(count).ok()).filter(|&count| count <= 1_000_000);
    whole.ok_or_else(|| {
        Error::new(format!("there cannot be {} of `{}`", shorten(&shown(count)), shorten(kind)))
            .hint("give each kind a whole number from 0 to a million")
    })
}

fn draw(chits: Vec<Dynamic>, counts: Result<Vec<u32>>, reason: &str) -> Ran<Dynamic> {
    let counts = counts.map_err(halt)?;
    if counts.iter().all(|&count| count == 0) {
        return Err(halt(
            Error::new("the cup is empty").hint("end the fight, or put chits back, before the next draw"),
        ));
    }
    throw(counts.len() as u64, |table| table.draw(&counts, &|chit| shown(&chits[chit]), reason))
        .map(|drawn| chits[drawn].clone())
}

fn draw_kind(cup: Map, reason: &str) -> Ran<Dynamic> {
    draw(
        cup.keys().map(|kind| kind.as_str().into()).collect(),
        cup.iter().map(|(kind, count)| count_of(kind, count)).collect(),
        reason,
    )
}

fn draw_item(cup: Array, reason: &str) -> Ran<Dynamic> {
    let counts = vec![1; cup.len()];
    draw(cup, Ok(counts), reason)
}

/// A number beyond either end reads that end's row, as on a printed table.
fn look_up(rows: Array, number: i64) -> Result<Dynamic> {
    let row = |row: Dynamic| {
        let misshapen = || {
            Error::new("a row of this table is not [NUMBERS, RESULT]")
                .hint(r#"write rows such as [1..=4, "miss"] or [6, "hit"]"#)
        };
        let [key, result] = row
            .try_cast::<Array>()
            .and_then(|row| <[Dynamic; 2]>::try_from(row).ok())
            .ok_or_else(misshapen)?;
        match key.as_int() {
            Ok(one) => Ok((one..=one, result)),
            Err(_) if key.is::<Range<i64>>() => Err(open_range()),
            Err(_) => Ok((key.try_cast::<RangeInclusive<i64>>().ok_or_else(misshapen)?, result)),
        }
    };
    let rows = rows.into_iter().map(row).collect::<Result<Vec<_>>>()?;
    let (least, most) =
        (rows.iter().map(|row| *row.0.start()).min(), rows.iter().map(|row| *row.0.end()).max());
    let number = number.max(least.unwrap_or(number)).min(most.unwrap_or(i64::MAX));
    let mut found = rows.into_iter().filter(|row| row.0.contains(&number));
    match (found.next(), found.next()) {
        (Some(row), None) => Ok(row.1),
        (first, _) => Err(Error::new(format!(
            "this table has {} for {number}",
            if first.is_some() { "two rows" } else { "no row" }
        ))
        .hint("give each number one row")),
    }
}

fn lose(mut army: Map, losses: i64, order: Array) -> Result<Map> {
    let mut owed = losses.max(0);
    for kind in order {
        let kind = kind.into_immutable_string().unwrap_or_default();
        let Some(count) = army.get_mut(kind.as_str()) else {
            return Err(Error::new(format!(
                "the order of loss has `{}`, and the army does not",
                shorten(&kind)
            ))
            .choices(&kind, army.keys().map(|kind| kind.as_str())));
        };
        let had = i64::from(count_of(&kind, count)?);
        *count = (had - had.min(owed)).into();
        owed -= had.min(owed);
    }
    Ok(army)
}

fn total<'a>(mut numbers: impl Iterator<Item = &'a Dynamic>) -> Ran<i64> {
    let sum = numbers.try_fold(0_i64, |sum, number| sum.checked_add(number.as_int().ok()?));
    sum.ok_or_else(|| halt(Error::new("`total` adds whole numbers, and this holds something else")))
}

/// Whole if it comes out even, and otherwise with its fraction.
fn divide(one: Dynamic, other: Dynamic) -> Result<Dynamic> {
    let number = |value: &Dynamic| {
        value
            .as_float()
            .or(value.as_int().map(|whole| whole as f64))
            .map_err(|_| Error::new("only numbers can be divided"))
    };
    match (one.as_int(), other.as_int()) {
        _ if number(&other)? == 0.0 => {
            Err(Error::new("this divides by 0").hint("test for 0 with `if` first"))
        }
        (Ok(one), Ok(other)) if one.checked_rem(other) == Some(0) => Ok((one / other).into()),
        _ => Ok((number(&one)? / number(&other)?).into()),
    }
}

/// Registers a function of dice twice: with a reason for the log as its last argument, and without.
macro_rules! with_reason {
    ($module:ident, $name:literal, |$($argument:ident: $type:ty),+; $reason:ident| $body:expr) => {
        $module.set_native_fn($name, |$($argument: $type,)+ $reason: &str| $body);
        $module.set_native_fn($name, |$($argument: $type),+| {
            let $reason = "";
            $body
        });
    };
}

pub fn register(module: &mut Module) {
    module.set_custom_type::<Pool>("dice").set_custom_type::<Shots>("dice with a target");
    let times = |count: i64, pool: Pool| {
        Pool::new(count.saturating_mul(pool.count.into()), pool.sides.into()).map_err(halt)
    };
    module.set_native_fn("d", |sides: i64| Pool::new(1, sides).map_err(halt));
    module.set_native_fn("*", times);
    module.set_native_fn("*", move |pool: Pool, count: i64| times(count, pool));
    module.set_native_fn("to_string", |pool: Pool| Ok(pool.to_string()));
    module.set_native_fn("to_string", |number: f64| Ok(shown(&number.into())));
    module.set_native_fn("at_least", |least: i64, pool: Pool| Ok(Shots { pool, faces: least..=i64::MAX }));
    module.set_native_fn("at_most", |most: i64, pool: Pool| Ok(Shots { pool, faces: i64::MIN..=most }));
    with_reason!(module, "roll", |pool: Pool; reason| throw(pool.count.into(), |table| Ok(table.throw(&pool.dice(), &Reading::Total, reason)?[0])));
    with_reason!(module, "highest", |count: i64, pool: Pool; reason| keep(Keep::Highest, count, pool, reason));
    with_reason!(module, "lowest", |count: i64, pool: Pool; reason| keep(Keep::Lowest, count, pool, reason));
    with_reason!(module, "hits", |shots: Shots; reason| hits(&[shots], reason));
    with_reason!(module, "hits", |list: Array; reason| mixed_hits(list, reason));
    with_reason!(module, "draw", |cup: Map; reason| draw_kind(cup, reason));
    with_reason!(module, "draw", |cup: Array; reason| draw_item(cup, reason));

    module.set_native_fn("look_up", |rows: Array, number: i64| look_up(rows, number).map_err(halt));
    module.set_native_fn("lose", |army: Map, losses: i64, order: Array| {
        lose(army, losses, order).map_err(halt)
    });
    module.set_native_fn("total", |army: Map| total(army.values()));
    module.set_native_fn("total", |list: Array| total(list.iter()));
    module.set_native_fn(DIVIDE, |one: Dynamic, other: Dynamic| divide(one, other).map_err(halt));
    for (name, round) in [("round_down", f64::floor as fn(f64) -> f64), ("round_up", f64::ceil)] {
        module.set_native_fn(name, |whole: i64| Ok(whole));
        module.set_native_fn(name, move |number: f64| {
            // Thirds and sixths are not exact, and 5 to 1 must not become 4 to 1.
            let is_whole = (number - number.round()).abs() <= 1e-12 * number.abs().max(1.0);
            Ok(if is_whole { number.round() } else { round(number) } as i64)
        });
    }
    // Rhai would call these false, in silence.
    for sign in ["==", "!=", "<", "<=", ">", ">="] {
        let unlike = |what: &str, hint: &str| -> Ran<bool> {
            Err(halt(Error::new(format!("{what} cannot be compared with a number")).hint(hint)))
        };
        let (unquote, throw) = ("leave the quotes off the number", "roll them first, as in roll(d6) >= 5");
        module.set_native_fn(sign, move |_: i64, _: &str| unlike("text", unquote));
        module.set_native_fn(sign, move |_: &str, _: i64| unlike("text", unquote));
        module.set_native_fn(sign, move |_: i64, _: Pool| unlike("dice", throw));
        module.set_native_fn(sign, move |_: Pool, _: i64| unlike("dice", throw));
        let bare = || -> Ran<bool> {
            let error = Error::new("yes or no cannot be compared with a number or a word");
            Err(halt(error.hint("test it by itself, as in `if NIGHT { … }` or `if !NIGHT { … }`")))
        };
        module.set_native_fn(sign, move |_: bool, _: i64| bare());
        module.set_native_fn(sign, move |_: i64, _: bool| bare());
        module.set_native_fn(sign, move |_: bool, _: &str| bare());
        module.set_native_fn(sign, move |_: &str, _: bool| bare());
        module.set_native_fn(sign, move |_: Array, _: i64| {
            unlike("a list", "take its first item, as in highest(1, 2 * d6)[0]")
        });
        module.set_native_fn(sign, move |_: Map, _: i64| {
            unlike("a map", "take one of its keys, or its total(…)")
        });
    }
    module.set_native_fn("+", |text: ImmutableString, value: Dynamic| Ok(text + shown(&value).as_str()));
    module.set_native_fn("+", |number: f64, text: &str| Ok(shown(&number.into()) + text));
    module.set_native_fn("+", |number: i64, text: &str| Ok(format!("{number}{text}")));
}
