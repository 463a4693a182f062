//! Functions that say which dice are to be rolled, and how. They roll nothing themselves.

use itertools::Itertools;

use super::Action::Compute;
use super::tables::{closed_range, count_of};
use super::{Arguments, Builtin};
use crate::dice::pool::{Face, FaceSet, Keep, POOL_LIMIT, Pool, Rerolls};
use crate::games::script::runtime::operators::pool_of;
use crate::games::script::runtime::{Fault, PlainDice, Ran, Store, Value};
use crate::input::{self, Error};

const DIE_USAGE: &str =
    r#"die([0, 0, 1, 1, 2, 3]), die(["hit", "hit", "miss"]) or die(#{ hit: 2, miss: 4 })"#;

pub static ALL: &[Builtin] = &[
    Builtin::new("d", 1..=1, "d(sides)", Compute(|given, _| plain_die(given.whole(0)?))),
    Builtin::new("die", 1..=1, DIE_USAGE, Compute(custom_die)),
    Builtin::new("at_least", 2..=2, "at_least(5, 3 * d6)", Compute(at_least)).reading_dice(1),
    Builtin::new("at_most", 2..=2, "at_most(2, 3 * d6)", Compute(at_most)).reading_dice(1),
    Builtin::new(
        "showing",
        2..=2,
        r#"showing([1, 6], 3 * d6) or showing("hit", 3 * ATTACK_DIE)"#,
        Compute(showing),
    )
    .reading_dice(1),
    Builtin::new(
        "reroll",
        2..=3,
        "reroll(1, 3 * d6), or reroll(1..=2, 3 * d6, 2) for at most 2 dice",
        Compute(reroll),
    )
    .reading_dice(1),
    Builtin::new("reroll_always", 2..=2, "reroll_always(1, 3 * d6)", Compute(reroll_always)).reading_dice(1),
    Builtin::new("reroll_misses", 1..=2, "reroll_misses(at_least(4, 3 * d6))", Compute(reroll_misses))
        .reading_dice(0),
    Builtin::new("explode", 1..=1, "explode(3 * d6) or explode(5..=6, 3 * d6)", Compute(explode))
        .reading_dice(0),
    Builtin::new("explode", 2..=2, "explode(3 * d6) or explode(5..=6, 3 * d6)", Compute(explode))
        .reading_dice(1),
    keeping("keep_highest", "keep_highest(3, 4 * d6)", |given, store| keep(Keep::Highest, given, store)),
    keeping("keep_lowest", "keep_lowest(3, 4 * d6)", |given, store| keep(Keep::Lowest, given, store)),
    keeping("drop_highest", "drop_highest(1, 4 * d6)", |given, store| keep(Keep::DropHighest, given, store)),
    keeping("drop_lowest", "drop_lowest(1, 4 * d6)", |given, store| keep(Keep::DropLowest, given, store)),
];

const fn keeping(
    name: &'static str,
    usage: &'static str,
    keep: fn(Arguments, &mut Store) -> Ran<Value>,
) -> Builtin {
    Builtin::new(name, 2..=2, usage, Compute(keep)).reading_dice(1)
}

pub fn plain_die(sides: i64) -> Ran<Value> {
    if !(1..=POOL_LIMIT.into()).contains(&sides) {
        Pool::new(1, sides)?;
    }
    Ok(Value::Dice(PlainDice { count: 1, sides: sides as u16 }))
}

/// Some dice, or a list of dice that are rolled together.
pub fn pool(dice: &Value, store: &mut Store) -> Ran<Pool> {
    let Some(list) = dice.as_list() else { return pool_of(dice, store) };
    store.count_items(list.len() * list.len());
    let mut pools = list.iter().map(|dice| pool_of(dice, store));
    let first = pools.next().unwrap_or_else(|| Ok(Pool::new(0, 1)?))?;
    pools.try_fold(first, |all, pool| Ok(all.plus(&pool?)?))
}

/// A count of dice. Below 0 is none.
pub fn dice_count(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}

fn symbols(items: &[Value], store: &Store) -> Option<Vec<String>> {
    items
        .iter()
        .map(|item| if let Value::Word(word) = *item { Some(store.text(word).to_owned()) } else { None })
        .collect()
}

/// The faces that a number, a range, a word, or a list of those stands for.
pub fn face_set(faces: &Value, store: &Store) -> Ran<FaceSet> {
    let items = faces.as_list().unwrap_or(std::slice::from_ref(faces));
    if let Some(symbols) = symbols(items, store).filter(|symbols| !symbols.is_empty()) {
        return Ok(FaceSet::Symbols(symbols));
    }
    let numbers = |item: &Value| match *item {
        Value::Whole(number) => Ok(number..=number),
        _ => closed_range(item)?.map(|(first, last)| first..=last).ok_or(Fault::Misuse),
    };
    Ok(FaceSet::Numbers(items.iter().map(numbers).try_collect()?))
}

fn custom_die(given: Arguments, store: &mut Store) -> Ran<Value> {
    let mut faces = Vec::new();
    if let Some((kinds, counts)) = given[0].as_map() {
        for (&kind, count) in kinds.iter().zip(counts) {
            let count = count_of(kind, count, store)? as usize;
            Pool::new(1, (faces.len() + count).max(1) as i64)?;
            faces.extend(std::iter::repeat_n(Face::Symbols(vec![store.text(kind).to_owned()]), count));
        }
    } else {
        for face in given.list(0)? {
            let listed = face.as_list().unwrap_or(std::slice::from_ref(face));
            faces.push(match (face, symbols(listed, store)) {
                (&Value::Whole(number), _) => Face::Number(number),
                (_, Some(symbols)) => Face::Symbols(symbols),
                _ => {
                    let error =
                        Error::new("a face of this die is not a whole number, a word or a list of words");
                    return Err(error.hint(format!("write {DIE_USAGE}")).into());
                }
            });
        }
    }
    store.count_items(40 * faces.len());
    Ok(store.new_pool(Pool::custom(faces)?))
}

/// Changes the dice that are this argument.
fn changed(
    given: Arguments,
    argument: usize,
    store: &mut Store,
    change: impl FnOnce(&Pool) -> input::Result<Pool>,
) -> Ran<Value> {
    let pool = change(&pool(&given[argument], store)?)?;
    Ok(store.new_pool(pool))
}

fn at_least(given: Arguments, store: &mut Store) -> Ran<Value> {
    let least = given.whole(0)?;
    match (&given[1], i32::try_from(least)) {
        (&Value::Dice(dice), Ok(least)) => Ok(Value::AtLeast(dice, least)),
        _ => changed(given, 1, store, |pool| pool.with_target(FaceSet::Numbers(vec![least..=i64::MAX]))),
    }
}

fn at_most(given: Arguments, store: &mut Store) -> Ran<Value> {
    let most = given.whole(0)?;
    match (&given[1], i32::try_from(most)) {
        (&Value::Dice(dice), Ok(most)) => Ok(Value::AtMost(dice, most)),
        _ => changed(given, 1, store, |pool| pool.with_target(FaceSet::Numbers(vec![i64::MIN..=most]))),
    }
}

fn showing(given: Arguments, store: &mut Store) -> Ran<Value> {
    let faces = face_set(&given[0], store)?;
    changed(given, 1, store, |pool| pool.with_target(faces))
}

/// Once each, or only as many dice as this argument says, if it is given.
fn rerolls(given: Arguments, argument: usize) -> Ran<Rerolls> {
    if given.count() > argument {
        Ok(Rerolls::UpTo(dice_count(given.whole(argument)?)))
    } else {
        Ok(Rerolls::Once)
    }
}

fn reroll(given: Arguments, store: &mut Store) -> Ran<Value> {
    let (faces, rerolls) = (face_set(&given[0], store)?, rerolls(given, 2)?);
    changed(given, 1, store, |pool| pool.reroll(faces, rerolls))
}

fn reroll_always(given: Arguments, store: &mut Store) -> Ran<Value> {
    let faces = face_set(&given[0], store)?;
    changed(given, 1, store, |pool| pool.reroll(faces, Rerolls::Always))
}

fn reroll_misses(given: Arguments, store: &mut Store) -> Ran<Value> {
    let rerolls = rerolls(given, 1)?;
    changed(given, 0, store, |pool| pool.reroll_misses(rerolls))
}

fn explode(given: Arguments, store: &mut Store) -> Ran<Value> {
    let faces = if given.count() == 2 { Some(face_set(&given[0], store)?) } else { None };
    changed(given, given.count() - 1, store, |pool| pool.explode(faces))
}

fn keep(which: fn(u32) -> Keep, given: Arguments, store: &mut Store) -> Ran<Value> {
    let keep = which(dice_count(given.whole(0)?));
    changed(given, 1, store, |pool| pool.keep(keep))
}
