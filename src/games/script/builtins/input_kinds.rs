//! Reads what a script says of an input's kind. `decimal`, `field` and the like only wrap their arguments in a map of
//! one key, which `input` then reads.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde_json::Value as Json;

use super::Action::Compute;
use super::declarations::{check_name, words};
use super::tables::closed_range;
use super::{Arguments, Builtin};
use crate::game::{DiceLimits, InputField, InputKind};
use crate::games::script::runtime::{Fault, PortableValue, Ran, Shape, Store, Value};
use crate::input::Error;
use crate::text::shorten;

const FIELD: &str = "field(…)";
const DECIMAL: &str = "decimal(…)";
const DICE: &str = "dice_or(…)";
const SET: &str = "any_of(…)";
const LIST: &str = "list_of(…)";

const FIELD_USAGE: &str = r#"field(3, 2..=6, "help") or field(false, "help")"#;
const DECIMAL_USAGE: &str = "decimal(0, 12.5)";
const DICE_USAGE: &str =
    "dice_or(1..=30), or dice_or(1..=30, #{ count: 1..=20, sides: [3, 6], plus: 0..=20 })";
const SET_USAGE: &str = r#"any_of(["armour", "radar"])"#;
const LIST_USAGE: &str = r#"list_of(#{ skill: field(3, 2..=6, "help") }, 0..=12)"#;
const DEFAULTS_USAGE: &str = r#"defaults(#{ skill: field(3, 2..=6, "help") })"#;

/// No decimal is larger, so that a whole one is held exactly.
const DECIMAL_LIMIT: f64 = 1e15;
/// The most lists and records inside one another.
const NESTING_LIMIT: usize = 4;

pub static ALL: &[Builtin] = &[
    Builtin::new("field", 2..=3, FIELD_USAGE, Compute(|given, store| wrapped(FIELD, given, store)))
        .yielding(),
    Builtin::new("decimal", 2..=2, DECIMAL_USAGE, Compute(|given, store| wrapped(DECIMAL, given, store)))
        .yielding(),
    Builtin::new("dice_or", 1..=2, DICE_USAGE, Compute(|given, store| wrapped(DICE, given, store)))
        .yielding(),
    Builtin::new("any_of", 1..=1, SET_USAGE, Compute(|given, store| wrapped(SET, given, store))).yielding(),
    Builtin::new("list_of", 2..=2, LIST_USAGE, Compute(|given, store| wrapped(LIST, given, store)))
        .yielding(),
    Builtin::new("defaults", 1..=1, DEFAULTS_USAGE, Compute(defaults)).yielding(),
];

fn defaults(given: Arguments, store: &mut Store) -> Ran<Value> {
    let default = |field: InputField| {
        Ok((field.name.as_str().into(), PortableValue::of_input(&field.kind, &field.default)?))
    };
    PortableValue::Map(fields_of(&given[0], store)?.into_iter().map(default).collect::<Ran<_>>()?)
        .to_value(store)
}

fn wrapped(tag: &str, given: Arguments, store: &mut Store) -> Ran<Value> {
    Value::items(Shape::map(vec![store.word(tag)]), [Value::list(given.iter().cloned())?])
}

/// The tag and the arguments of a value that [`wrapped`] has made.
fn unwrapped<'a>(value: &'a Value, store: &'a Store) -> Option<(&'a str, &'a [Value])> {
    let (&[tag], [arguments]) = value.as_map()? else { return None };
    Some((store.text(tag), arguments.as_list()?))
        .filter(|(tag, _)| [FIELD, DECIMAL, DICE, SET, LIST].contains(tag))
}

fn misused(usage: &str) -> Fault {
    let name = usage.split('(').next().unwrap_or_default();
    Error::new(format!("`{name}` cannot be used with these values")).hint(format!("write {usage}")).into()
}

/// `arguments` are the default, the values that are allowed unless the default shows them, and the help.
pub fn field_of(name: &str, arguments: &[Value], store: &Store) -> Ran<InputField> {
    let [usual, allowed @ .., Value::Word(help)] = arguments else { return Err(Fault::Misuse) };
    let mut default = PortableValue::of(usual, store).to_json();
    let kind = match (allowed, usual) {
        ([], Value::Flag(_)) => InputKind::Flag,
        ([], _) if let Some(list) = usual.as_list() => InputKind::Order(words(list, store)?),
        ([], _) => {
            default = Json::Object(serde_json::Map::new());
            InputKind::Record(fields_of(usual, store)?)
        }
        ([allowed, ..], _) => kind_of(usual, allowed, store)?,
    };
    if nesting(&kind) > NESTING_LIMIT {
        return Err(Error::new(format!(
            "this is over the limit of {NESTING_LIMIT} records inside one another"
        ))
        .into());
    }
    Ok(InputField::new(name, store.text(*help), kind, &default)?)
}

fn nesting(kind: &InputKind) -> usize {
    match kind {
        InputKind::Record(fields) | InputKind::List { fields, .. } => {
            1 + fields.iter().map(|field| nesting(&field.kind)).max().unwrap_or(0)
        }
        _ => 0,
    }
}

/// Of a map whose values are each a `field(…)`.
pub fn fields_of(record: &Value, store: &Store) -> Ran<Vec<InputField>> {
    let (names, values) = record.as_map().filter(|(names, _)| !names.is_empty()).ok_or(Fault::Misuse)?;
    let mut fields: Vec<InputField> = Vec::new();
    for (name, value) in names.iter().map(|&name| store.text(name)).zip(values) {
        let Some((FIELD, arguments)) = unwrapped(value, store) else {
            let hint = format!(
                "give each field of a record as {FIELD_USAGE}; for an army, give the counts that are allowed, as in 0..=20"
            );
            return Err(Error::new(format!("`{}` does not say which values it allows", shorten(name)))
                .hint(hint)
                .into());
        };
        check_name(name, "field", fields.iter().map(|field| &field.name), &[])?;
        let field = field_of(name, arguments, store);
        fields.push(
            field.map_err(|fault| if let Fault::Misuse = fault { misused(FIELD_USAGE) } else { fault })?,
        );
    }
    Ok(fields)
}

fn range(value: &Value) -> Ran<Option<RangeInclusive<i64>>> {
    Ok(closed_range(value)?.map(|(least, most)| least..=most))
}

fn kind_of(usual: &Value, allowed: &Value, store: &Store) -> Ran<InputKind> {
    if let Some(range) = range(allowed)? {
        return whole_or_counts(usual, range, store);
    }
    let kind = match unwrapped(allowed, store) {
        Some((DECIMAL, [least, most])) => {
            let end = |end: &Value| {
                end.as_number().filter(|end| end.abs() <= DECIMAL_LIMIT).ok_or_else(|| misused(DECIMAL_USAGE))
            };
            InputKind::Decimal(end(least)?..=end(most)?)
        }
        Some((DICE, arguments)) => InputKind::Dice(dice_limits(arguments, store)?),
        Some((SET, [list])) => {
            return Ok(InputKind::Set(words(list.as_list().ok_or_else(|| misused(SET_USAGE))?, store)?));
        }
        Some((LIST, [record, length])) => {
            let length = range(length)?.filter(|length| *length.start() >= 0 && !length.is_empty());
            let length = length.filter(|_| record.as_map().is_some()).ok_or_else(|| misused(LIST_USAGE))?;
            let [least, most] =
                [length.start(), length.end()].map(|&end| usize::try_from(end).unwrap_or(usize::MAX));
            return Ok(InputKind::List { fields: fields_of(record, store)?, length: least..=most });
        }
        _ if matches!(usual, Value::Word(_)) => {
            return Ok(InputKind::Word(words(allowed.as_list().ok_or(Fault::Misuse)?, store)?));
        }
        _ => return Err(Fault::Misuse),
    };
    // A map as the default has a decimal, or dice, under each of its keys.
    let Some((names, defaults)) = usual.as_map() else { return Ok(kind) };
    let mut fields: Vec<InputField> = Vec::new();
    for (name, default) in names.iter().map(|&name| store.text(name)).zip(defaults) {
        check_name(name, "field", fields.iter().map(|field| &field.name), &[])?;
        fields.push(InputField::new(name, "", kind.clone(), &PortableValue::of(default, store).to_json())?);
    }
    Ok(InputKind::Record(fields))
}

fn whole_or_counts(usual: &Value, allowed: RangeInclusive<i64>, store: &Store) -> Ran<InputKind> {
    let (kinds, counts) = match (usual, usual.as_map()) {
        (_, Some(army)) => army,
        (Value::Whole(_), _) => return Ok(InputKind::Whole(allowed)),
        (Value::Fraction(_), _) => {
            return Err(Error::new("a range allows only whole numbers")
                .hint(format!("write {DECIMAL_USAGE} in its place"))
                .into());
        }
        _ if usual.is_dice() => {
            return Err(Error::new("a range allows no dice")
                .hint("write dice_or(1..=30) in its place")
                .into());
        }
        _ => return Err(Fault::Misuse),
    };
    if !counts.iter().all(|count| matches!(count, Value::Whole(_))) {
        let error = Error::new("each kind needs a whole number");
        return Err(error.hint("write a default such as #{ infantry: 3, tanks: 0 }").into());
    }
    Ok(InputKind::Counts {
        labels: store.labels.clone(),
        kinds: words(&kinds.iter().copied().map(Value::Word).collect_vec(), store)?,
        allowed,
    })
}

fn dice_limits(arguments: &[Value], store: &Store) -> Ran<DiceLimits> {
    let range = |value: &Value| range(value)?.ok_or_else(|| misused(DICE_USAGE));
    let mut limits = DiceLimits::or_number(range(&arguments[0])?);
    let Some(more) = arguments.get(1) else { return Ok(limits) };
    let (names, values) = more.as_map().ok_or_else(|| misused(DICE_USAGE))?;
    for (name, value) in names.iter().map(|&name| store.text(name)).zip(values) {
        match name {
            "count" => limits.count = range(value)?,
            "plus" => limits.modifier = range(value)?,
            "sides" => {
                let whole = |sides: &Value| if let Value::Whole(sides) = *sides { Some(sides) } else { None };
                let sides = value.as_list().unwrap_or(std::slice::from_ref(value)).iter().map(whole);
                limits.sides = sides.collect::<Option<_>>().ok_or_else(|| misused(DICE_USAGE))?;
            }
            _ => {
                let error = Error::new(format!("dice have no limit called `{}`", shorten(name)));
                return Err(error.choices(name, ["count", "sides", "plus"]).into());
            }
        }
    }
    Ok(limits)
}
