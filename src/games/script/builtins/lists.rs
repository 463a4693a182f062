//! Functions of lists and maps. Those that take a function are in `syntax/library.rhai`.

use super::Action::{Change, Compute};
use super::{Arguments, Builtin};
use crate::games::script::runtime::fault::{SIZE_LIMIT, too_large};
use crate::games::script::runtime::operators::{are_alike, are_equal, order, set_key, unlike};
use crate::games::script::runtime::{Fault, Ran, Shape, Store, Value, Values};
use crate::input::Error;
use crate::text::shorten;

pub static ALL: &[Builtin] = &[
    Builtin::new(
        "len",
        1..=1,
        "list.len()",
        Compute(|given, _| Ok(Value::Whole(values(&given[0])?.len() as i64))),
    )
    .ignoring_items(),
    Builtin::new(
        "is_empty",
        1..=1,
        "list.is_empty()",
        Compute(|given, _| Ok(Value::Flag(values(&given[0])?.is_empty()))),
    )
    .ignoring_items(),
    Builtin::new("keys", 1..=1, "map.keys()", Compute(keys)).ignoring_items(),
    Builtin::new("values", 1..=1, "map.values()", Compute(|given, store| listed(values(&given[0])?, store)))
        .ignoring_items(),
    Builtin::new("contains", 2..=2, "item in list", Compute(contains)),
    Builtin::new("index_of", 2..=2, "list.index_of(item)", Compute(index_of)),
    Builtin::new("get", 2..=2, "map.get(word)", Compute(get)),
    Builtin::new("extract", 2..=3, "list.extract(first, count)", Compute(extract)),
    Builtin::new("order", 1..=1, "list.order()", Compute(|given, store| sorted(&given[0], store))),
    Builtin::new(
        "push",
        2..=2,
        "list.push(item)",
        Change(|list, given, store| push(list, given[0].clone(), store).map(|()| Value::Nothing)),
    )
    .ignoring_items(),
    Builtin::new(
        "pop",
        1..=1,
        "list.pop()",
        Change(|list, _, store| change(list, store, |items| items.pop())),
    )
    .ignoring_items(),
    Builtin::new("shift", 1..=1, "list.shift()", Change(shift)).ignoring_items(),
    Builtin::new(
        "reverse",
        1..=1,
        "list.reverse()",
        Change(|list, _, store| rearrange(list, store, |items| items.reverse())),
    )
    .ignoring_items(),
    Builtin::new(
        "clear",
        1..=1,
        "list.clear()",
        Change(|list, _, store| rearrange(list, store, Values::clear)),
    ),
    Builtin::new("insert", 3..=3, "list.insert(index, item)", Change(insert)),
    Builtin::new("remove", 2..=2, "list.remove(index) or map.remove(word)", Change(remove)),
    Builtin::new("append", 2..=2, "list.append(other_list)", Change(append)),
    Builtin::new("truncate", 2..=2, "list.truncate(count)", Change(truncate)),
    Builtin::new("pad", 3..=3, "list.pad(count, item)", Change(pad)),
    Builtin::new("sort", 1..=1, "list.sort(), or list.sort(|a, b| a.speed - b.speed)", Change(sort)),
    Builtin::new("dedup", 1..=1, "list.dedup()", Change(dedup)),
];

#[inline(always)]
fn values(list_or_map: &Value) -> Ran<&[Value]> {
    list_or_map.as_list().or(list_or_map.as_map().map(|(_, values)| values)).ok_or(Fault::Misuse)
}

fn listed(values: &[Value], store: &mut Store) -> Ran<Value> {
    store.count_items(values.len());
    Value::list(values.iter().cloned())
}

fn keys(given: Arguments, store: &mut Store) -> Ran<Value> {
    let (keys, _) = given[0].as_map().ok_or(Fault::Misuse)?;
    store.count_items(keys.len());
    Value::list(keys.iter().copied().map(Value::Word))
}

/// It is an error to look for something that is unlike every item.
fn position(items: &[Value], wanted: &Value, store: &mut Store) -> Ran<Option<usize>> {
    store.count_items(2 * items.len());
    for (place, item) in items.iter().enumerate() {
        if are_equal(item, wanted, store)? {
            return Ok(Some(place));
        }
    }
    match items.first() {
        Some(first) if !items.iter().any(|item| are_alike(item, wanted)) => {
            Err(unlike(wanted, first, store).into())
        }
        _ => Ok(None),
    }
}

fn contains(given: Arguments, store: &mut Store) -> Ran<Value> {
    let (within, wanted) = (&given[0], &given[1]);
    // Words are what is looked for most.
    if let (Some(items @ ([] | [Value::Word(_), ..])), Value::Word(wanted)) = (within.as_list(), wanted)
        && !within.has_stand_in()
    {
        store.count_items(items.len());
        return Ok(Value::Flag(items.iter().any(|item| matches!(item, Value::Word(word) if word == wanted))));
    }
    let is_in = match (within.as_list(), within.as_range(), wanted) {
        (Some(items), ..) => position(items, wanted, store)?.is_some(),
        (_, Some((start, end, 1)), &Value::Whole(number)) => (start..end).contains(&number),
        (_, Some(_), Value::Whole(_) | Value::Fraction(_)) => return Err(Fault::Misuse),
        (_, Some(_), _) => return Err(unlike(wanted, &Value::Whole(0), store).into()),
        (.., Value::Word(word)) => within.as_map().ok_or(Fault::Misuse)?.0.contains(word),
        _ => return Err(Fault::Misuse),
    };
    Ok(Value::Flag(is_in))
}

fn index_of(given: Arguments, store: &mut Store) -> Ran<Value> {
    Ok(Value::Whole(position(given.list(0)?, &given[1], store)?.map_or(-1, |place| place as i64)))
}

/// An index or a count, which may be past the end of the list.
fn not_below_zero(given: Arguments, argument: usize) -> Ran<usize> {
    let number = given.whole(argument)?;
    if number < 0 {
        return Err(below_zero(number).into());
    }
    Ok(usize::try_from(number).unwrap_or(usize::MAX))
}

#[cold]
pub fn below_zero(index: i64) -> Error {
    Error::new(format!("this comes to {index}, and a list has no item below 0"))
        .hint("keep it in range with max(0, …); for the last item, write [-1]")
}

#[cold]
pub fn no_such_item(length: usize, index: i64) -> Error {
    Error::new(format!("a list of {length} has no item {index}")).hint("the first item is [0]")
}

/// The item, or nothing if there is none.
fn get(given: Arguments, _: &mut Store) -> Ran<Value> {
    if given[0].as_map().is_none() || !matches!(given[1], Value::Word(_)) {
        given.list(0).and(not_below_zero(given, 1))?;
    }
    Ok(given[0].part(&given[1]).map(|(_, item)| item.clone()).unwrap_or_default())
}

fn extract(given: Arguments, store: &mut Store) -> Ran<Value> {
    let items = given.list(0)?;
    let rest = &items[not_below_zero(given, 1)?.min(items.len())..];
    let count = if given.count() == 3 { not_below_zero(given, 2)? } else { usize::MAX };
    listed(&rest[..count.min(rest.len())], store)
}

fn sorted(list: &Value, store: &mut Store) -> Ran<Value> {
    let mut items: Values = list.as_list().filter(|_| !list.has_stand_in()).ok_or(Fault::Misuse)?.into();
    store.count_items(16 * items.len());
    items.windows(2).try_for_each(|pair| order(&pair[0], &pair[1], store).map(drop))?;
    // Exact order, since a tolerance would not be a total order.
    items.sort_by(|one, other| match (one.as_number(), other.as_number()) {
        (Some(one), Some(other)) => one.total_cmp(&other),
        _ => order(one, other, store).expect("all are alike"),
    });
    Value::list(items)
}

fn sort(list: &mut Value, _: Arguments, store: &mut Store) -> Ran<Value> {
    *list = sorted(list, store)?;
    Ok(Value::Nothing)
}

fn change(
    list: &mut Value,
    store: &mut Store,
    change: impl FnOnce(&mut Values) -> Option<Value>,
) -> Ran<Value> {
    store.count_items(list.as_list().ok_or(Fault::Misuse)?.len());
    Ok(list.change_items(|_, items| change(items))?.unwrap_or_default())
}

fn rearrange(list: &mut Value, store: &mut Store, rearrange: impl FnOnce(&mut Values)) -> Ran<Value> {
    change(list, store, |items| {
        rearrange(items);
        None
    })
}

pub fn push(list: &mut Value, item: Value, store: &mut Store) -> Ran<()> {
    if let Value::Unread = list {
        return Ok(());
    }
    list.as_list().ok_or(Fault::Misuse)?;
    store.count_items(list.shared_length());
    list.push(item)
}

fn shift(list: &mut Value, _: Arguments, store: &mut Store) -> Ran<Value> {
    change(list, store, |items| (!items.is_empty()).then(|| items.remove(0)))
}

fn insert(list: &mut Value, given: Arguments, store: &mut Store) -> Ran<Value> {
    let index = not_below_zero(given, 0)?;
    rearrange(list, store, |items| items.insert(index.min(items.len()), given[1].clone()))
}

fn remove(list_or_map: &mut Value, given: Arguments, store: &mut Store) -> Ran<Value> {
    let (Some((keys, items)), &Value::Word(removed)) = (list_or_map.as_map(), &given[0]) else {
        let index = not_below_zero(given, 0)?;
        let length = list_or_map.as_list().ok_or(Fault::Misuse)?.len();
        if index >= length {
            return Err(no_such_item(length, index as i64).into());
        }
        return change(list_or_map, store, |items| Some(items.remove(index)));
    };
    if !keys.contains(&removed) {
        let error = Error::new(format!("this has no `{}` to remove", shorten(store.text(removed))));
        return Err(error.choices(store.text(removed), keys.iter().map(|&key| store.text(key))).into());
    }
    let (mut rest, mut found) = (Value::items(Shape::map(Vec::new()), [])?, Value::Nothing);
    for (&key, item) in keys.iter().zip(items) {
        if key == removed {
            found = item.clone();
        } else {
            set_key(&mut rest, key, item.clone(), store)?;
        }
    }
    *list_or_map = rest;
    Ok(found)
}

fn append(list: &mut Value, given: Arguments, store: &mut Store) -> Ran<Value> {
    let more = given.list(0)?;
    rearrange(list, store, |items| items.extend(more.iter().cloned()))
}

fn truncate(list: &mut Value, given: Arguments, store: &mut Store) -> Ran<Value> {
    let count = usize::try_from(given.whole(0)?.max(0)).unwrap_or(usize::MAX);
    rearrange(list, store, |items| items.truncate(count))
}

fn pad(list: &mut Value, given: Arguments, store: &mut Store) -> Ran<Value> {
    let count = given.whole(0)?.max(0);
    if count > SIZE_LIMIT as i64 {
        return Err(too_large().into());
    }
    store.count_items(count as usize);
    rearrange(list, store, |items| items.resize(items.len().max(count as usize), given[1].clone()))
}

/// Takes out each item that is the same as the one before it.
fn dedup(list: &mut Value, _: Arguments, store: &mut Store) -> Ran<Value> {
    let mut kept: Vec<Value> = Vec::new();
    for item in list.as_list().ok_or(Fault::Misuse)? {
        if !kept.last().map_or(Ok(false), |last| are_equal(last, item, store))? {
            kept.push(item.clone());
        }
    }
    *list = listed(&kept, store)?;
    Ok(Value::Nothing)
}
